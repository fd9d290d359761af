#include "compiler/shader/inputs/samplers.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/plan/inputs.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

using Kind = Sampler::Kind;

/// A fixed file, with the sampler's own names in it.
std::string copyFor(const Sampler& sampler, std::string_view path) {
  constexpr std::array wraps{"wrapClamp", "wrapRepeat", "wrapMirror", "wrapClear", "wrapPanorama"};
  return renamed(withSwitches(path, {}), [&](std::string_view word) {
    if (word == "imageWrap") return std::string(wraps.at(static_cast<std::size_t>(sampler.wrap)));
    if (word == "iChannel0") return fmt::format("iChannel{}", sampler.channel);
    for (const auto& [stem, name] : {std::pair{"image", &sampler.name}, {"bitmap", &sampler.bitmapName}})
      if (word.starts_with(stem)) return *name + std::string(word.substr(std::string_view(stem).size()));
    return std::string(word);
  });
}

void define(Module& module, const std::string& name, const Term& parameter, const Term& value) {
  Body body;
  body.give(value);
  module.add(Section::Shapes, {value->type, name, {parameter}}, std::move(body));
}

Term linearOf(const Term& encoded) {
  return call("vec4", {call("fromSrgb", {encoded.swizzle("xyz")}), encoded[3]});
}

void definePacked(ShapeWriter& writer, const Sampler& image) {
  const PackedBitmap& packed = *image.packed;
  const ColorCode& code = packed.colors;
  const std::string& name = image.bitmapName;
  Module& module = writer.module;
  const auto pair = [](Int2 v) { return call("ivec2", {integer(v.x), integer(v.y)}); };
  const auto bits = [](glm::uvec4 v) { return wordVectors({v.x, v.y, v.z, v.w}, 4)[0]; };
  std::vector<Term> starts;
  std::ranges::transform(packed.starts, std::back_inserter(starts), integer);
  module.add(Section::Shapes, printConstant(name + "FullSize", pair(packed.shown->size())) +
                                  printConstant(name + "Block", pair(packed.block)) +
                                  printConstant(name + "Bits", integer(packed.bitsPerTexel)) +
                                  printArray(name + "Starts", starts));
  const Term word = variable("uint", "word"), even = variable("vec4", "even");
  const Term parts = infix(infix(call("uvec4", {word}), ">>", bits(code.shift)), "&", bits(code.mask));
  define(module, name + "End", word,
         Numbers{code.low, 4} + Term(Numbers{code.unit, 4}) * call("vec4", {parts}));
  define(module, name + "Color", even,
         code.curve == ColorCode::Curve::Straight ? even
         : code.curve == ColorCode::Curve::Srgb
             ? linearOf(even)
             : call("vec4", {(call("exp2", {even.swizzle("xyz")}) - 1.0) * code.knee, even[3]}));
  writer.defineWords(name, packed.words, 4);
  module.add(Section::Shapes, copyFor(image, "image/blocks.glsl"));
}

void defineWhole(Module& module, const Sampler& image) {
  module.add(Section::Declarations, fmt::format("uniform highp sampler2D {};", uniformOf(image)));
  module.add(Section::Shapes,
             fmt::format("ivec2 {0}Size(int level) {{ return max(textureSize({1}, 0) >> level, 1); }}\n"
                         "vec4 {0}Texel(ivec2 at, int level) {{ return texelFetch({1}, at, level){2}; }}",
                         image.bitmapName, uniformOf(image),
                         image.bitmap->format == Bitmap::Format::Grey32 ? ".rrra" : ""));
}

void defineReader(Module& module, const Sampler& sampler, const ChannelKinds& channels) {
  const bool isKeyboard = sampler.kind == Kind::Keyboard;
  const auto channel =
      std::ranges::find(channels, isKeyboard ? ChannelInput::Kind::Keyboard : ChannelInput::Kind::Sound) -
      channels.begin();
  module.add(Section::Shapes,
             isKeyboard
                 ? fmt::format(
                       "float {}(float code) {{ return texelFetch(iChannel{}, ivec2(code + 0.5, 0), 0).x; }}",
                       sampler.name, channel)
                 : fmt::format("float {}(float x) {{\n  vec2 place = vec2(clamp(x, 0.001, 0.999), {});\n"
                               "  return clamp(textureLod(iChannel{}, place, 0.0).x, 0.0, 1.0);\n}}",
                               sampler.name, sampler.kind == Kind::Spectrum ? "0.25" : "0.75", channel));
}

} // namespace

std::string uniformOf(const Sampler& image) { return image.bitmapName; }

void defineSamplers(ShapeWriter& writer) {
  Module& module = writer.module;
  std::set<std::string> bitmaps;
  for (const int index : samplersInUse(writer.graph)) {
    const Sampler& sampler = writer.graph.samplers[index];
    if (sampler.kind == Kind::Image) {
      if (bitmaps.insert(sampler.bitmapName).second)
        sampler.packed ? definePacked(writer, sampler) : defineWhole(module, sampler);
      module.add(Section::Shapes, copyFor(sampler, "image/image.glsl"));
    } else if (sampler.kind == Kind::Channel) {
      const Term stored = variable("vec4", "stored");
      define(module, sampler.name + "Color", stored,
             sampler.bitmap->content == Bitmap::Content::Picture ? linearOf(stored) : stored);
      module.add(Section::Shapes, copyFor(sampler, "image/channel.glsl"));
    } else if (sampler.kind == Kind::Drawing) {
      module.add(Section::Shapes, sampler.definitions);
      writer.defineWords(sampler.name, sampler.words, 4);
    } else {
      defineReader(module, sampler, writer.plan.channels);
    }
  }
}

std::vector<ImageTexture> imageTexturesOf(const Graph& graph) {
  std::vector<ImageTexture> textures;
  for (const int index : samplersInUse(graph)) {
    const Sampler& image = graph.samplers[index];
    if (image.kind != Kind::Image || image.packed ||
        std::ranges::count(textures, uniformOf(image), &ImageTexture::uniform) > 0)
      continue;
    ImageTexture& texture = textures.emplace_back(image.bitmap->texture());
    texture.uniform = uniformOf(image);
    texture.file = image.file;
  }
  return textures;
}

std::array<ChannelInput, 4> channelInputsOf(const Graph& graph, const ChannelKinds& channels) {
  std::array<ChannelInput, 4> inputs;
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs.at(i).kind = channels.at(i);
  for (const Sampler& sampler : graph.samplers) {
    ImageTexture& preview = inputs.at(sampler.channel).preview;
    if (sampler.kind != Kind::Channel || !preview.file.empty()) continue;
    preview = sampler.bitmap->texture();
    // The site gives a shader the file's own bytes.
    preview.format = ImageTexture::Format::Linear8;
    preview.uniform = fmt::format("iChannel{}", sampler.channel);
    preview.file = sampler.file;
  }
  return inputs;
}

std::vector<int> keysReadIn(const Graph& graph) {
  std::vector<int> codes;
  for (std::size_t i = 0; i < graph.exprCount() && !graph.samplers.empty(); ++i)
    if (const Expr& expr = graph[static_cast<ExprId>(i)]; expr.op == Op::Sample &&
                                                          graph.samplers[expr.index].kind == Kind::Keyboard &&
                                                          graph.isConstant(expr.args[0]))
      codes.push_back(static_cast<int>(graph[expr.args[0]].value.x));
  return codes;
}

std::string channelSettings(std::string_view code, const ChannelKinds& channels) {
  constexpr std::array choices{"", "a texture or a video", "music or the microphone", "the keyboard"};
  const std::vector<Identifier> names = identifiersOf(code);
  std::vector<std::string> settings;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const std::string name = fmt::format("iChannel{}", i);
    if (std::ranges::count(names, name, &Identifier::name) == 0) continue;
    settings.push_back(
        channels.at(i) == ChannelInput::Kind::None
            ? fmt::format("{} to Buffer {}", name, static_cast<char>('A' + i))
            : fmt::format("{} to {}", name, choices.at(static_cast<std::size_t>(channels.at(i)))));
  }
  return fmt::format("{}", fmt::join(settings, ", "));
}

} // namespace sdfc
