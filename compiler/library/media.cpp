#include "compiler/library/media.hpp"

#include "compiler/glsl/files.hpp"
#include "compiler/glsl/names.hpp"
#include "compiler/image/decode.hpp"
#include "compiler/library/call.hpp"
#include "compiler/scene/keys.hpp"
#include "compiler/source/recent.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

using Kind = Sampler::Kind;
using Content = Bitmap::Content;

/// Each takes one of the 16 textures that every driver offers.
constexpr Limit imagesInScene{"images", 8, " in a scene", "put several in one file, side by side"};
constexpr int mostMebibytes = 256;

std::shared_ptr<const Bitmap> bitmapOf(const Arg& file, Content content) {
  Context& context = file.call.context;
  const std::filesystem::path path = context.sources.relativeTo(file.span, file.text());
  context.spend(20 + file.text().size(), file.span);
  std::shared_ptr<const Bitmap>& known = context.bitmaps[{path, content}];
  if (known) return known;
  imagesInScene.check(static_cast<double>(context.bitmaps.size()), file.span);
  const std::string bytes = context.sources.bytesOf(path, mostMebibytes, file.span);
  static Recent<Bitmap> recent;
  return known = recent.get(digestOf(bytes, static_cast<std::uint64_t>(content)),
                            [&] { return decodeImage(bytes, content, ticked(file.text(), 200), file.span); });
}

/// Eight squares a side, which show how a channel is laid on.
std::shared_ptr<const Bitmap> chequerboard() {
  static const auto board = std::make_shared<const Bitmap>(
      Bitmap::Format::Srgb8, Int2(256),
      [](Int2 at) { return Vec4(Vec3((at.x / 32 + at.y / 32) % 2 == 0 ? 0.1 : 0.6), 1); }, Content::Picture);
  return board;
}

/// Its place in `Graph::samplers`, where an equal one may stand already.
int placeOf(Graph& graph, Sampler wanted, std::string_view ending) {
  for (int i = 0; i < std::ssize(graph.samplers); ++i) {
    const Sampler& known = graph.samplers[i];
    if (known.kind != wanted.kind || known.bitmap != wanted.bitmap || known.channel != wanted.channel)
      continue;
    if (known.wrap == wanted.wrap) return i;
    wanted.bitmapName = known.bitmapName;
  }
  const bool isChannel = wanted.kind == Kind::Channel;
  if (wanted.givesColor())
    wanted.name =
        samplerName(graph, isChannel ? fmt::format("channel{}", wanted.channel) : wanted.file, ending);
  if (wanted.bitmapName.empty()) wanted.bitmapName = wanted.name + "Map";
  graph.samplers.push_back(std::move(wanted));
  return static_cast<int>(graph.samplers.size()) - 1;
}

Value sampled(Call& call, int sampler, ExprId place) {
  const ExprId sample = call.context.graph.sample(sampler, {place});
  call.context.graph.annotate(sample, {call.span});
  return call.context.fromExpr(call.context.workedOut(sample));
}

Value readPicture(Call& call, int sampler) {
  Graph& graph = call.context.graph;
  const int width = call.context.widthOf(call[0].value);
  if (width != 2 && width != 3)
    call[0].reject("a place `[u, v]`, or a direction",
                   "`[0, 0]` is the bottom left, and `[1, 1]` the top right");
  if (width == 2) return sampled(call, sampler, call[0].vector(2));
  Sampler panorama = graph.samplers[sampler];
  panorama.wrap = Wrap::Panorama;
  return sampled(call, placeOf(graph, std::move(panorama), "Panorama"), call[0].vector(3));
}

Value functionOf(Call& call, Sampler wanted, const Arg& wrap) {
  if (wrap) wanted.wrap = static_cast<Wrap>(wrap.oneOf({"clamp", "repeat", "mirror", "clear"}));
  wanted.span = call.span;
  const int sampler = placeOf(call.context.graph, std::move(wanted), "Image");
  std::shared_ptr<const Builtin>& kept = call.context.samplerBuiltins[sampler];
  if (kept) return kept.get();
  Builtin made{.signature = call.builtin.name + "(uv)",
               .run = [sampler](Call& inner) { return readPicture(inner, sampler); },
               .sampler = sampler};
  readSignature(made);
  return (kept = std::make_shared<const Builtin>(std::move(made))).get();
}

Content contentOf(const Arg& raw) { return raw && raw.settledBoolean() ? Content::Data : Content::Picture; }

Value image(Call& call) {
  return functionOf(
      call, {.file = std::string(call[0].text()), .bitmap = bitmapOf(call[0], contentOf(call[2]))}, call[1]);
}

Value channel(Call& call) {
  Sampler wanted{.kind = Kind::Channel, .channel = call[0].settledCount(0, 3), .bitmap = chequerboard()};
  const Content content = contentOf(call[3]);
  if (const Arg preview = call[1]) {
    wanted.file = preview.text();
    wanted.bitmap = bitmapOf(preview, content);
    if (wanted.bitmap->format > Bitmap::Format::Linear8)
      throw CompileError(preview.span, "a channel has 8 bits for each part, so its preview must too",
                         "give a JPEG or an 8-bit PNG");
  } else if (content == Content::Data) {
    static const auto board = std::make_shared<const Bitmap>(Bitmap::Format::Linear8, chequerboard()->size(),
                                                             chequerboard()->texture().levels[0], content);
    wanted.bitmap = board;
  }
  return functionOf(call, std::move(wanted), call[2]);
}

Value fromHost(Call& call, Kind kind, const Arg& place) {
  const Sampler wanted{
      .kind = kind, .name = kind == Kind::Keyboard ? "keyHeld" : call.builtin.name, .span = call.span};
  return sampled(call, placeOf(call.context.graph, wanted, ""), place.number());
}

Value key(Call& call) {
  std::string name(call[0].text());
  for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const auto found = keyCodes().find(name);
  if (found == keyCodes().end()) {
    std::vector<std::string_view> names;
    for (const auto& [own, code] : keyCodes())
      if (own.size() > 1) names.push_back(own);
    throw CompileError(
        call[0].span, "there is no key " + ticked(call[0].text()),
        fmt::format("the keys are the letters, the digits, and \"{}\"", fmt::join(names, "\", \"")));
  }
  return call.maths(Op::Less, 0.5, fromHost(call, Kind::Keyboard, call[0].with(1.0 * found->second)));
}

} // namespace

std::string samplerName(const Graph& graph, const std::filesystem::path& file, std::string_view ending) {
  std::string stem;
  for (const char c : file.stem().string().substr(0, 32))
    if (const char lower = static_cast<char>(c | 0x20); lower >= 'a' && lower <= 'z')
      stem += lower;
    else if (c >= '0' && c <= '9' && !stem.empty())
      stem += c;
  const std::string plain = joinedName(stem.empty() ? "own" : stem, ending);
  for (int number = 1;; ++number) {
    std::string name = number == 1 ? plain : fmt::format("own{}{}", number, ending);
    if (!isReserved(name) && !fixedReturnType(name) &&
        std::ranges::count(graph.samplers, name, &Sampler::name) == 0)
      return name;
  }
}

std::vector<Builtin> mediaBuiltins() {
  return {
      {R"(image(file; wrap="clamp", raw=false))",
       "A PNG, JPEG, HDR or EXR file as a function `uv => [r, g, b, a]`, with `[0, 0]` at the bottom left "
       "and `[1, 1]` "
       "at the top right. Given a direction, it reads the image as a panorama. Beyond its edges, `wrap` is "
       "`\"clamp\"`, `\"repeat\"`, `\"mirror\"` or `\"clear\"`. Colours are linear; `raw=true` reads heights "
       "as they are.",
       "let label = image(\"label.png\", wrap=\"clear\")\n"
       "box(1, 0.6, 0.3, round=0.1).paint(p => label(p.xy / [1.6, 0.8] + 0.5)).paint(#264)",
       image},
      {R"(channel(n; preview, wrap="clamp", raw=false))",
       "As `image`, from Shadertoy's `iChannel0` to `iChannel3`: one of its textures, a video or the webcam. "
       "Other "
       "hosts show the file `preview`, or a chequerboard.",
       "let video = channel(0)\nbox(0.8, 0.8, 0.1).paint(p => video(p.xy / 1.6 + 0.5))", channel},
      {"audio(x)",
       "How loud the sound is, from 0 to 1, at the frequency `x`: 0 is the lowest and 1 about 11 kHz. It "
       "takes the first "
       "channel that is free.",
       "repeat(cell => box(0.08, 0.1 + audio(cell.x / 40), 0.08), [0.2, 0, 0], count=12)",
       [](Call& call) { return fromHost(call, Kind::Spectrum, call[0]); }},
      {"waveform(x)",
       "The sound's wave, from 0 to 1, as `x` runs from 0 to 1 over about 12 ms. Silence is 0.5.",
       "repeat(cell => sphere(0.08).translate(y=waveform(cell.x / 12)), [0.2, 0, 0], count=12)",
       [](Call& call) { return fromHost(call, Kind::Waveform, call[0]); }},
      {"key(name)",
       "True while a key is held: a letter, a digit, `\"space\"`, `\"enter\"`, `\"left\"`, `\"shift\"` and "
       "so on. It takes "
       "the first channel that is free.",
       "if key(\"space\") then sphere(1) else box(0.8)", key},
      {"resolution", "The canvas's width and height, in pixels.",
       "box(0.5 * min(resolution.x / resolution.y, 3), 0.5, 0.1)",
       [](Call& call) -> Value { return call.context.graph.variable(Op::Resolution, 2); }}};
}

} // namespace sdfc
