#include "compiler/plan/inputs.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <set>

namespace sdfc {
namespace {

using Kind = ChannelInput::Kind;

/// Array slots for all images, by the buffers that they may fill. With none, each pixel on Windows copies
/// them all. With more, the limit is the time that Direct3D takes to compile each.
constexpr std::array<std::size_t, 5> slotsByBuffers{2048, 3000, 5600, 6000, 6000};
constexpr std::size_t leastSlots = 256;

std::size_t slotsOfOutlinesAndMeshes(const Graph& graph) {
  std::set<const Primitive*> seen;
  std::size_t words = 0;
  for (std::size_t i = 0; i < graph.shapeCount(); ++i)
    if (const Primitive* own = graph[static_cast<ShapeId>(i)].primitive; own && seen.insert(own).second)
      words += own->words.size();
  for (const Sampler& sampler : graph.samplers) words += sampler.words.size();
  return words / 4;
}

Problem sizeNote(const Sampler& image, Int2 size, bool couldHaveBuffers) {
  const Int2 whole = image.bitmap->size();
  return {.span = image.span,
          .message = fmt::format("Shadertoy takes no uploads, so {} is packed into the code at {}x{}{}",
                                 ticked(image.file, 200), size.x, size.y,
                                 size == whole ? "" : fmt::format(", down from {}x{}", whole.x, whole.y)),
          .help = size != whole && couldHaveBuffers ? "`--target tabs` has about three times the room" : "",
          .isRemark = true};
}

} // namespace

ChannelKinds claimChannels(const Graph& graph) {
  ChannelKinds channels{};
  for (const Sampler& sampler : graph.samplers)
    if (sampler.kind == Sampler::Kind::Channel) channels.at(sampler.channel) = Kind::Texture;
  for (const ForeignFunction& function : graph.foreign)
    for (std::size_t i = 0; i < channels.size(); ++i)
      if (function.channels.at(i)) channels.at(i) = Kind::Texture;
  for (const Kind kind : {Kind::Sound, Kind::Keyboard}) {
    const auto reader = std::ranges::find_if(graph.samplers, [&](const Sampler& sampler) {
      return !sampler.givesColor() && (sampler.kind == Sampler::Kind::Keyboard) == (kind == Kind::Keyboard);
    });
    if (reader == graph.samplers.end()) continue;
    const auto free = static_cast<std::size_t>(std::ranges::find(channels, Kind::None) - channels.begin());
    if (free == channels.size())
      throw CompileError(
          reader->span, "this needs a channel, and the scene has taken all four",
          "sound takes one and the keys another, beside those of `channel` and of your own GLSL");
    channels.at(free) = kind;
  }
  return channels;
}

std::vector<int> freeChannels(const ChannelKinds& channels) {
  std::vector<int> free;
  for (int i = 0; i < std::ssize(channels); ++i)
    if (channels.at(i) == Kind::None) free.push_back(i);
  return free;
}

std::vector<int> samplersInUse(const Graph& graph) {
  std::set<int> used;
  for (std::size_t i = 0; i < graph.exprCount() && !graph.samplers.empty(); ++i)
    if (const Expr& expr = graph[static_cast<ExprId>(i)]; expr.op == Op::Sample && expr.reads != 0)
      used.insert(expr.index);
  return {used.begin(), used.end()};
}

void packImages(Graph& graph, int buffers, bool couldHaveBuffers, std::vector<Problem>& notes) {
  std::vector<Sampler> images;
  for (const int index : samplersInUse(graph))
    if (const Sampler& own = graph.samplers[index];
        own.kind == Sampler::Kind::Image &&
        std::ranges::count(images, own.bitmapName, &Sampler::bitmapName) == 0)
      images.push_back(own);
  if (images.empty()) return;
  // Equal shares, less what the small ones leave to the others. The blurred copy of a panorama needs little.
  const auto wanted = [](const Sampler& image) {
    return image.file.empty() ? 100 : blocksWanted(*image.bitmap);
  };
  std::ranges::stable_sort(images, {}, wanted);
  const std::size_t all = slotsByBuffers.at(buffers), others = slotsOfOutlinesAndMeshes(graph);
  std::size_t left =
      std::max(all - std::min(all, buffers == 0 ? others / 2 + others / 4 : others), leastSlots);
  for (std::size_t i = 0; i < images.size(); ++i) {
    const auto packed = std::make_shared<const PackedBitmap>(
        packBitmap(*images[i].bitmap, std::min(wanted(images[i]), left / (images.size() - i))));
    left -= packed->words.size() / 4;
    if (!images[i].file.empty())
      notes.push_back(sizeNote(images[i], packed->shown->size(), couldHaveBuffers));
    for (Sampler& sampler : graph.samplers) {
      if (sampler.bitmapName != images[i].bitmapName) continue;
      sampler.packed = packed;
      sampler.bitmap = packed->shown;
      sampler.slope.reset();
    }
  }
}

} // namespace sdfc
