// `image`, `channel`, `audio` and `key`, as the CPU and the compiler's result have them.
#include "tests/support/images.hpp"
#include "compiler/analysis/slopes.hpp"
#include "tests/language/helpers.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {
namespace {

using namespace std::string_literals;

Vec4 valueOf(const std::string& formula) {
  Vec4 value;
  for (int i = 0; i < 4; ++i) value[i] = fieldAt(fmt::format("field(p => ({})[{}])", formula, i), {});
  return value;
}

void checkNear(Vec4 value, Vec4 expected, double margin) {
  CAPTURE(value.x, value.y, value.z, value.w, expected.x, expected.y, expected.z, expected.w);
  CHECK(glm::length(value - expected) <= margin);
}

/// Red and green above, blue and a half clear grey below.
Vec4 quarters(int x, int y) {
  return std::array<Vec4, 4>{{{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}, Vec4(128 / 255.0)}}.at(2 * y + x);
}

} // namespace

TEST_CASE("an image has [0, 0] at its bottom left, linear colours, and alpha") {
  const ShellFolder folder;
  const std::string file = folder.write("a.png", imageFile(ImageKind::Png, 2, 2, quarters));
  const auto at = [&](const std::string& options, const std::string& place) {
    return valueOf(fmt::format(R"(image("{}"{})({}))", file, options, place));
  };
  checkNear(at("", "[0.25, 0.75]"), {1, 0, 0, 1}, 1e-9);
  checkNear(at("", "[0.25, 0.25]"), {0, 0, 1, 1}, 1e-9);
  checkNear(at("", "[0.75, 0.25]"), {Vec3(0.21586), 0.50196}, 1e-4);
  checkNear(at(", raw=true", "[0.75, 0.25]"), Vec4(0.50196), 1e-4);
  checkNear(at("", "[0.5, 0.75]"), {0.5, 0.5, 0, 1}, 1e-9);
  checkNear(at("", "[1.25, 0.75]"), {0, 1, 0, 1}, 1e-9);
  checkNear(at(R"(, wrap="repeat")", "[-0.75, 0.75]"), {1, 0, 0, 1}, 1e-9);
  checkNear(at(R"(, wrap="mirror")", "[-0.75, 0.75]"), {0, 1, 0, 1}, 1e-9);
  CHECK(at(R"(, wrap="clear")", "[1.25, 0.75]").w == 0);
  // A panorama has -Z in its middle, and +X to the right of that.
  checkNear(at("", "[1, 1, 0]"), {0, 1, 0, 1}, 1e-9);
  checkNear(at("", "[0, 1, -1]"), {0.5, 0.5, 0, 1}, 1e-9);
}

TEST_CASE("what is clear in an image does not tint what is beside it") {
  const ShellFolder folder;
  const std::string file = folder.write("a.png", imageFile(ImageKind::Png, 2, 1, [](int x, int) {
                                          return x == 0 ? Vec4(1, 0, 0, 1) : Vec4(0, 1, 0, 0);
                                        }));
  checkNear(valueOf(fmt::format(R"(image("{}")([0.5, 0.5]))", file)), {1, 0, 0, 0.5}, 1e-3);
}

TEST_CASE("a photograph is turned as its EXIF data says") {
  const ShellFolder folder;
  const std::string plain =
      imageFile(ImageKind::Jpeg, 32, 16, [](int x, int y) { return quarters(x / 16, y / 8); });
  // From the standard: the side that the file's first row shows, and the side of its first column.
  const std::array<std::string, 8> sides{"tl", "tr", "br", "bl", "lt", "rt", "rb", "lb"};
  for (int orientation = 1; orientation <= 8; ++orientation)
    for (const bool isBigEndian : {false, true}) {
      const std::string own(1, static_cast<char>(orientation));
      const std::string tiff =
          isBigEndian ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + own + "\0\0\0\0\0\0"s
                      : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + own + "\0\0\0\0\0\0\0"s;
      const std::string file = folder.write("a.jpg", plain.substr(0, 2) + "\xff\xe1\0\x22"s + "Exif\0\0"s +
                                                         tiff + plain.substr(2));
      const auto cornerAt = [&](char first, bool isSecondFlipped) {
        const char second = sides.at(orientation - 1)[1];
        const auto share = [&](char low, char high) {
          return first == low || first == high         ? (first == high ? 0.8 : 0.2)
                 : (second == high) != isSecondFlipped ? 0.8
                                                       : 0.2;
        };
        return valueOf(fmt::format(R"(image("{}")([{}, {}]))", file, share('l', 'r'), share('b', 't')));
      };
      CAPTURE(orientation, isBigEndian);
      checkNear(cornerAt(sides.at(orientation - 1)[0], false), {1, 0, 0, 1}, 0.05);
      checkNear(cornerAt(sides.at(orientation - 1)[0], true), {0, 1, 0, 1}, 0.05);
    }
}

TEST_CASE("an HDR file keeps what is brighter than white") {
  const ShellFolder folder;
  for (const double peak : {0.5, 300.0, 4e5}) {
    const std::string file = folder.write("a.hdr", imageFile(ImageKind::Hdr, 16, 2, [&](int, int) {
                                            return Vec4(peak, peak / 2, peak / 4, 1);
                                          }));
    checkNear(valueOf(fmt::format(R"(image("{}")([0.5, 0.5]))", file)), {peak, peak / 2, peak / 4, 1},
              0.01 * peak);
  }
}

TEST_CASE("an EXR file is read from lines or tiles, in grey, in colour or with alpha") {
  const ShellFolder folder;
  const auto paint = [](char channel, int x, int y) {
    return channel == 'A' ? 0.5F : static_cast<float>(channel - 'A' + 3 * x + 16 * y);
  };
  for (const int tile : {0, 4})
    for (const std::string channels : {"Y", "BGR", "ABGRZ"}) {
      const std::string file = folder.write("a.exr", exrFile(channels, 6, 5, tile, paint));
      const double alpha = channels[0] == 'A' ? 0.5 : 1;
      for (const auto& [x, y] : {std::pair{0, 0}, {5, 0}, {3, 3}, {1, 4}, {5, 4}}) {
        CAPTURE(tile, channels, x, y);
        const auto part = [&, x = x, y = y](char own) {
          return paint(channels == "Y" ? 'Y' : own, x, y) / alpha;
        };
        checkNear(valueOf(fmt::format(R"(image("{}")([{} / 6, {} / 5]))", file, x + 0.5, 4.5 - y)),
                  {part('R'), part('G'), part('B'), alpha}, 0.01);
      }
    }
}

TEST_CASE("a height image is no steeper than is proved") {
  const ShellFolder folder;
  oracle::Dice dice;
  const std::string file = folder.write("h.png", imageFile(ImageKind::Png, 9, 5, [&](int, int) {
                                          return Vec4(dice.between(0, 1), 0, 0, dice.between(0, 1));
                                        }));
  for (const char* wrap : {"clamp", "repeat", "mirror", "clear"}) {
    const Scene scene = sceneOf(fmt::format(
        R"(let h = image("{}", raw=true, wrap="{}"); field(p => h(p.xy).r + h(p.xy).a))", file, wrap));
    Bounds bounds(scene, {});
    const Slope proved = Slopes(bounds).of(scene.root, infinity);
    FieldEvaluator field(scene, {});
    double steepest = 0;
    for (int i = 0; i < 5000; ++i) {
      const Vec3 p = dice.point(1.5, 2), q = p + dice.point(0.01, 2);
      steepest = std::max(steepest, std::abs(field.field(p) - field.field(q)) / glm::distance(p, q));
    }
    CAPTURE(wrap);
    CHECK_FALSE(proved.unproven);
    CHECK(steepest <= proved.value);
    CHECK(steepest > proved.value / 3);
  }
}

TEST_CASE("a missing, damaged or enormous image is an error that names it, and still a dependency") {
  const ShellFolder folder;
  const auto messageFor = [&](const std::string& path) {
    const Result result = dumped({"test.sdf", fmt::format(R"(rect(1).paint(image("{}")))", path)});
    CHECK(std::ranges::count(result.files, std::filesystem::path(path)) == 1);
    CHECK(has(errorOf(result).message, path));
    return errorOf(result).message;
  };
  CHECK(has(messageFor(folder / "none.png"), "No such file"));
  CHECK(has(messageFor("/dev/zero"), "cannot read"));
  CHECK(has(messageFor(folder.write("a.heic", "....ftypheic")), "is not a PNG"));
  CHECK(has(messageFor(folder.write("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9000 +X 9000\n")),
            "past the limit"));
  const auto even = [](char, int, int) { return 1.0F; };
  CHECK(has(messageFor(folder.write("a.exr", exrFile("UV", 4, 4, 0, even))), "no R, G and B"));
  oracle::Dice dice;
  const auto noise = [&](int, int) { return Vec4(dice.between(0, 1), dice.between(0, 1), 0.5, 1); };
  std::string huge = imageFile(ImageKind::Png, 4, 4, noise);
  huge.replace(16, 8, "\0\1\0\0\0\1\0\0"s);
  CHECK(has(messageFor(folder.write("a.png", huge)), "past the limit"));
  for (const std::string& whole :
       {imageFile(ImageKind::Png, 64, 64, noise), imageFile(ImageKind::Jpeg, 64, 64, noise),
        imageFile(ImageKind::Hdr, 64, 64, noise), exrFile("BGR", 20, 20, 8, even),
        contentsOf(SDFC_SOURCE_DIR "/examples/material/sky.exr")})
    for (const std::size_t size :
         {std::size_t{0}, std::size_t{5}, std::size_t{40}, whole.size() / 2, whole.size() - 200}) {
      CAPTURE(whole.substr(1, 3), size);
      messageFor(folder.write("cut", whole.substr(0, size)));
    }
}

TEST_CASE("Shadertoy gets an image packed, with a note of its size, and other hosts get it whole") {
  const Input scene{"test.sdf",
                    R"(rect(1).paint(image(")" SDFC_SOURCE_DIR R"(/examples/material/label.png")))"};
  const Result one = compile(scene), tabs = compile(scene, {.target = Target::Tabs}),
               web = compile(scene, {.target = Target::Webgl});
  CHECK(has(one.diagnostics.at(0).message, "down from 512x256"));
  CHECK(tabs.diagnostics.at(0).message.ends_with("at 512x256"));
  CHECK(tabs.diagnostics.at(0).severity == Diagnostic::Severity::Note);
  CHECK((one.images.empty() && tabs.images.empty() && web.diagnostics.empty()));
  CHECK(web.images.at(0).size == std::array{512, 256});
  CHECK(web.images.at(0).levels.size() == 10);
  CHECK(has(web.output, "uniform highp sampler2D " + web.images.at(0).uniform));
}

TEST_CASE("sound and keys take free channels, buffers the rest, and the first lines say so") {
  using enum ChannelInput::Kind;
  const ShellFolder folder;
  folder.write("own.glsl", "float grain(vec3 p) { return texture(iChannel2, p.xy).x; }");
  const std::string ball = "sphere(if key(\"space\") then 1 else audio(0.1))";
  const Result result = compile(
      {folder.path / "a.sdf", ball + R"(.paint(p => channel(0)(p.xy).rgb * glsl("own.glsl", "grain")(p)))"});
  CHECK(std::array{result.channels[0].kind, result.channels[1].kind, result.channels[2].kind,
                   result.channels[3].kind} == std::array{Texture, Sound, Texture, Keyboard});
  CHECK(result.keys == std::vector{32});
  CHECK(has(result.output.substr(0, 300), "iChannel1 to music"));

  const Result tabs = compile({"a.sdf", ball + "\npost(bloom=1)"}, {.target = Target::Tabs});
  std::string names;
  for (const Tab& tab : tabs.tabs) names += tab.name + ';';
  CHECK(names == "Common;Buffer C;Buffer D;Image;");
  CHECK(has(tabs.tabs.at(1).code, "iChannel1 to the keyboard"));

  const std::string all = "[box(1).paint(p => channel(n)(p.xy)) for n in range(4)]\n";
  CHECK(has(errorOf(compile({"a.sdf", all + ball})).message, "all four"));
  CHECK(has(errorOf(compile({"a.sdf", all}, {.target = Target::Tabs, .render = Render::Path})).message,
            "all four"));
  CHECK(has(errorOf("sphere(if key(\"spacebar\") then 1 else 2)").help, "\"space\""));
}

TEST_CASE("on a solid, what an image leaves clear shows the paint that would be there") {
  const ShellFolder folder;
  const std::string label = fmt::format(R"(p => image("{}", wrap="clear")(p.xy))",
                                        folder.write("a.png", imageFile(ImageKind::Png, 2, 2, quarters)));
  for (const std::string& source : {fmt::format("box(2).paint({}).translate(z=1).paint(#ff0)", label),
                                    fmt::format("box(2).paint(#ff0).repaint({})", label)}) {
    const Scene scene = plainSceneOf(source);
    FieldEvaluator cpu(scene, {});
    checkNear(cpu.material({0.25, 0.25, 2}, {0, 0, 1})[0], {0, 0, 1, 0}, 1e-6);
    checkNear(cpu.material({-1, -1, 2}, {0, 0, 1})[0], {1, 1, 0, 0}, 1e-6);
  }
}

} // namespace sdfc
