#include "tests/support/crowds.hpp"
#include "tests/support/shadertoy_json.hpp"
#include "tests/viewer/harness.hpp"

#include <csignal>
#include <cstring>

namespace {

const std::string ball = "param radius = 0.5 in [0.1, 1]\nbackground(#000)\ncamera(position=[0, 0, 5], "
                         "target=[0, 0, 0], fov=40deg)\n"
                         "sphere(radius).translate(1, 0, 0).paint(#f00)\n";

/// Where the red pixels are on average, from -1 at the left to 1 at the right.
double redPlace(const Image& image) {
  double sum = 0, count = 0;
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x)
      if (image.at(x, y)[0] > image.at(x, y)[2] + 40) {
        sum += (2.0 * x + 1) / image.width - 1;
        ++count;
      }
  return sum / count;
}

long fileCount(const Workplace& place) {
  return std::distance(std::filesystem::directory_iterator(place.path), {});
}

} // namespace

TEST_CASE("a picture follows the options") {
  const Workplace place;
  place.write("s.glsl", shaderOf("iTime, iMouse.x / iResolution.x, p.y > 2.0"));
  const Image shaded = place.picture({"s.glsl", "--size", "5x3", "--time", "0.2", "--mouse", "0.4,0"});
  CHECK((shaded.width == 5 && shaded.height == 3));
  CHECK(shaded.at(0, 0) == Rgb{51, 102, 255});
  place.write("s.glsl", shaderOf("vec3(p.x / iResolution.x < 0.5)"));
  CHECK(place.picture({"s.glsl", "--size", "1x1", "--samples", "2"}).at(0, 0)[0] == 188);

  place.write("ball.sdf", ball);
  const Words small{"ball.sdf", "--size", "96x96"};
  const Image plain = place.picture(small);
  CHECK(redPlace(plain) > 0.4);
  CHECK(shareOf(place.picture(small + Words{"-D", "radius=0.25"}), red) ==
        Approx(shareOf(plain, red) / 4).epsilon(0.15));
  CHECK(redPlace(place.picture(
            small + Words{"--camera", "position=[0, 0, -5], target=[0, 0, 0], fov=40deg"})) < -0.4);
  CHECK(shareOf(place.picture(small + Words{"--view", "silhouette"}), red) == 0);
  CHECK(differingShare(place.picture(small + Words{"-O0"}), plain) < 0.01);
}

TEST_CASE("variables start at zero, as in WebGL") {
  const Workplace place;
  place.write(
      "s.glsl",
      "void mainImage(out vec4 c, vec2 p) { vec4 v; for (float i; i < p.x + 1.0; i++) v += 0.1; c = v; }");
  CHECK(place.picture({"s.glsl", "--size", "1x1"}).at(0, 0) == Rgb{51, 51, 51});
}

TEST_CASE("numbered frames cover the range of time, and a turntable goes round once") {
  const Workplace place;
  place.write("s.glsl", shaderOf("iTime / 5.0, float(iFrame) / 255.0, 0"));
  place.must({viewer, "s.glsl", "-o", "f%03d.png", "--size", "1x1", "--time", "1", "--duration", "1.5",
              "--fps", "2"});
  CHECK(readPng(place / "f000.png").at(0, 0) == Rgb{51, 2, 0});
  CHECK(readPng(place / "f002.png").at(0, 0) == Rgb{102, 4, 0});
  CHECK(fileCount(place) == 4);

  place.write("ball.sdf", ball + "lamp(position=[0, 9, 0])");
  place.must({viewer, "ball.sdf", "-o", "t%d.png", "--size", "64x64", "--turntable", "--duration", "4",
              "--fps", "1"});
  CHECK(redPlace(readPng(place / "t0.png")) > 0.4);
  CHECK(std::abs(redPlace(readPng(place / "t1.png"))) < 0.1);
  CHECK(redPlace(readPng(place / "t2.png")) < -0.4);
}

TEST_CASE("films decode to the frames that were drawn, whatever they are named") {
  const Workplace place;
  place.write("s.glsl", shaderOf("iTime < 0.45 ? 0.8 : 0.2, 0.4, 0.2"));
  for (const std::string name : {"a; $(b) 'c'.gif", "concat:x.MP4"}) {
    place.must({viewer, "s.glsl", "-o", name, "--size", "33x17", "--duration", "1", "--fps", "10"});
    const std::string bytes = place.must(
        {"ffmpeg", "-i", "file:" + name, "-vf", "scale=1:1", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"});
    REQUIRE(bytes.size() == 30);
    for (std::size_t i = 0; i < bytes.size(); ++i)
      CHECK(std::uint8_t(bytes[i]) == Approx(i % 3 == 1 ? 102 : i % 3 == 0 && i < 15 ? 204 : 51).margin(5));
  }
}

TEST_CASE("films are tagged and timed so that browsers play them as drawn") {
  const Workplace place;
  place.write("s.glsl", shaderOf("fract(iTime), 0, 0"));
  const auto probe = [&](const std::string& name, const std::string& entries) {
    place.must({viewer, "s.glsl", "-o", name, "--size", "8x8", "--duration", "0.2", "--fps", "120"});
    return place.must({"ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv=p=0", name});
  };
  std::string tenFrames;
  for (int frame = 0; frame < 10; ++frame) tenFrames += "0.020000\n";
  CHECK(probe("a.gif", "packet=duration_time") == tenFrames);
  CHECK(probe("a.mp4", "stream=color_space,color_transfer,color_primaries") == "bt709,iec61966-2-1,bt709\n");
}

TEST_CASE("a signal ends a film at once, and leaves nothing behind") {
  const Workplace place;
  place.write("s.glsl", shaderOf("p, 0"));
  // An encoder that takes no frames, and so holds sdfview in a write.
  std::filesystem::permissions(
      place.write("ffmpeg", "#!/bin/sh\necho $$ >id.new; mv id.new id; exec sleep 300\n"),
      std::filesystem::perms::owner_all);
  Process film(
      place.inside({"env", "--default-signal", "PATH=.:/usr/bin:/bin", viewer, "s.glsl", "-o", "a.mp4"}));
  REQUIRE(eventually([&] { return std::filesystem::exists(place.path / "id"); }));
  film.send(SIGINT);
  CHECK(film.wait() == 128 + SIGINT);
  const std::string state = "/proc/" + std::to_string(std::stoi(readFile(place / "id"))) + "/cmdline";
  CHECK(eventually([&] { return std::ifstream(state).peek() == EOF; }));
  CHECK(fileCount(place) == 3);
}

TEST_CASE("a comparison reports the share that differs, and fails past the tolerance") {
  const Workplace place;
  place.write("a.glsl", shaderOf("0, 0, 0"));
  place.write("b.glsl", shaderOf("0, p.x < 1.0 ? 0.2 : 0.0, 0"));
  place.picture({"a.glsl", "--size", "4x2"});
  const Words command{viewer, "b.glsl", "--compare", "picture.png"};
  const Outcome failed = place.run(command + Words{"-o", "diff.png"});
  CHECK(failed.status == 1);
  CHECK(failed.output.starts_with("25% of pixels differ"));
  CHECK(shareOf(readPng(place / "diff.png"), red) == 0.25);
  CHECK(place.run(command + Words{"--tolerance", "25"}).status == 0);
  CHECK(place.run(command + Words{"--threshold", "51"}).status == 0);
  place.write("a.sdf", "sphere(1)");
  place.write("b.sdf", "sphere(0.5).scale(2)");
  CHECK(place.run({viewer, "a.sdf", "--compare", "b.sdf", "--size", "32x32"}).status == 0);
  CHECK(place.run({viewer, "a.sdf", "--compare", "b.glsl", "--size", "32x32"}).status == 1);
}

TEST_CASE("bad input names its cause and leaves the output alone") {
  const Workplace place;
  place.write("ok.glsl", shaderOf("p, 0"));
  place.write("bad.glsl", "\n\nvoid mainImage(out vec4 c, vec2 p) { c = nope; }");
  place.write("ok.sdf", "sphere(1)");
  place.write("bad.sdf", "\nspere(1)");
  place.picture({"ok.glsl", "--size", "2x2"});
  place.write("cut.png", readFile(place / "picture.png").substr(0, 30));
  const std::tuple<Words, int, std::string> cases[]{
      {{viewer, "bad.sdf", "-o", "out.png"}, 1, "bad.sdf:2:1: error"},
      {{viewer, "bad.glsl", "-o", "out.png"}, 1, "bad.glsl:3: error"},
      {{viewer, "bad.sdf", "--ascii"}, 1, "bad.sdf:2:1: error"},
      {{viewer, "gone.glsl", "-o", "out.png"}, 1, "cannot read `gone.glsl`"},
      {{viewer, "gone.sdf"}, 1, "cannot read `gone.sdf`"},
      {{viewer, "ok.sdf", "-o", "out.png", "-D", "nope=1"}, 1, "nope"},
      {{viewer, "ok.sdf", "-o", "no/out.png"}, 1, "cannot write `no/out.png`"},
      {{viewer, "ok.sdf", "--compare", "out.png", "-o", "./out.png"}, 1, "own files"},
      {{viewer, "out.png", "--compare", "ok.sdf", "-o", "out.png"}, 1, "own files"},
      {{viewer, "ok.sdf", "-o", "link1.png"}, 1, "own files"},
      {{viewer, "ok.glsl", "-o", "link%d.png"}, 1, "place of a scene"},
      {{"sh", "-c", "\"$0\" ok.glsl --ascii >/dev/full", viewer}, 1, "No space left"},
      {{"sh", "-c", "\"$0\" picture.png --compare ok.glsl >/dev/full", viewer}, 1, "No space left"},
      {{viewer, "ok.sdf"}, 1, "`-o out.png` writes a picture, and `--ascii`"},
      {{"__EGL_VENDOR_LIBRARY_DIRS=.", viewer, "ok.sdf", "-o", "out.png"}, 1, "apt install"},
      {{"PATH=.", viewer, "ok.sdf", "-o", "out.gif"}, 1, "need ffmpeg"},
      {{viewer, "ok.glsl", "--compare", "cut.png", "-o", "out.png"}, 1, "not a whole PNG"},
      {{viewer, "ok.glsl", "--compare", "picture.png", "--size", "3x3"}, 1, "differ in size: 3x3 and 2x2"},
      {{viewer, "ok.sdf", "-o", "out.png", "--size", "0x5"}, 2, "WIDTHxHEIGHT"},
      {{viewer, "ok.sdf", "-o", "out.png", "--size", "99999x99999"}, 2, "limit"},
      {{viewer, "ok.sdf", "-o", "out.png", "--time", "nan"}, 2, "--time"},
      {{viewer, "ok.sdf", "-o", "out.png", "--turntable"}, 2, "one picture cannot move"},
      {{viewer, "ok.sdf", "-o", "out.jpg"}, 2, ".png, .exr, .gif or .mp4"},
      {{viewer, "ok.sdf", "-o", "out.gif", "--transparent"}, 2, "no alpha"},
      {{viewer, "ok.glsl", "-o", "out.png", "--transparent"}, 2, "for scenes"},
      {{viewer, "ok.glsl", "-o", "out.png", "--view", "depth"}, 2, "for scenes"},
  };
  place.write("out.png", "old");
  std::filesystem::create_symlink("ok.sdf", place.path / "link1.png");
  const long files = fileCount(place);
  for (const auto& [command, status, message] : cases) {
    const Outcome outcome = place.run(command);
    CAPTURE(command, outcome.errors);
    CHECK(outcome.status == status);
    CHECK(contains(outcome.errors, message));
    CHECK(readFile(place / "out.png") == "old");
    CHECK(fileCount(place) == files);
  }
}

TEST_CASE("a shader with feedback is played from its first frame, in either form of the JSON") {
  const Workplace place;
  for (const shadertoy::Form form : {shadertoy::Form::Export, shadertoy::Form::Api}) {
    place.write("s.json", shadertoy::jsonOf(shadertoy::counter(), form));
    CHECK(place.picture({"s.json", "--size", "4x4", "--time", "2", "--fps", "10"}).at(1, 1) == Rgb{21, 0, 0});
  }
  place.write("s.json",
              shadertoy::jsonOf({{"image", shadertoy::drawing(shadertoy::texel(2)), {{2, "webcam"}}}}));
  const Outcome outcome = place.run({viewer, "s.json", "-o", "s.png"});
  CHECK((contains(outcome.errors, "iChannel2") && contains(outcome.errors, "webcam")));
}

TEST_CASE("a scene with buffers looks as its single tab does, in tiles and at any time") {
  const Workplace place;
  place.write("s.sdf", crowds::still);
  const Words arguments{"s.sdf", "--size", "75x41", "--samples", "3", "--time", "1e6"};
  CHECK(differingShare(place.picture(arguments), place.picture(arguments + Words{"--single-tab"})) < 0.005);
  const char* compiler = SDFC_BINARY_DIR "/bin/sdfc";
  place.must({compiler, "s.sdf", "--target", "tabs", "-o", "s.json"});
  place.must({"timeout", "100", viewer, "s.json", "--compare", "s.sdf", "--size", "160x90", "--time", "1e6"});
  place.must({compiler, "s.sdf", "--target", "tabs", "-o", "tabs/"});
  for (const char* part : {"tabs", "tabs/image.glsl"})
    CHECK(contains(place.run({viewer, part, "-o", "s.png"}).errors, "-o x.json"));
}

TEST_CASE("paths give the same picture each time, as a PNG, an EXR or frames") {
  const Workplace place;
  place.write("s.sdf",
              "sphere(1).paint(#fff)\nsun(color=#000)\nbackground(d => [3, 0.5, 0.25] * step(-0.1, d.y))\n"
              "camera(position=[0, 0, 5], target=[0, 0, 0])\npost(exposure=-2, bloom=1)");
  const Words small{"s.sdf", "--size", "32x24"};
  const Image few = place.picture(small + Words{"--paths", "2"});
  CHECK((few.pixels == place.picture(small + Words{"--paths", "2"}).pixels));
  const Image many = place.picture(small + Words{"--paths", "512"});
  CHECK(differingShare(few, many) >
        4 * differingShare(place.picture(small + Words{"--render", "path"}), many));
  place.must(Words{viewer, "-o", "f%d.png", "--duration", "1", "--fps", "2", "--paths", "2"} + small);
  CHECK((readPng(place.path / "f1.png").pixels == few.pixels));

  // ffmpeg gives planes of green, blue and red, from the top left.
  for (const char* render : {"live", "path"}) {
    place.must(Words{viewer, "-o", "s.exr", "--samples", "2", "--render", render} + small);
    const std::string planes =
        place.must({"ffmpeg", "-v", "error", "-i", "s.exr", "-f", "rawvideo", "-pix_fmt", "gbrpf32le", "-"});
    std::array<std::array<float, std::size_t{32} * 24>, 3> values{};
    REQUIRE(planes.size() == sizeof values);
    std::memcpy(values.data(), planes.data(), sizeof values);
    CHECK(std::array{values[2][0], values[0][0], values[1][0], values[2].back()} ==
          std::array{3.0F, 0.5F, 0.25F, 0.0F});
  }
  for (const Words& clash : {Words{"--render", "live"}, Words{"--single-tab"}, Words{"--view", "normals"}})
    CHECK(place.run(Words{viewer, "-o", "x.png", "--paths", "2"} + small + clash).status == 2);
}

TEST_CASE("a transparent PNG's edges keep the shape's colour, and an EXR has alpha too") {
  const Workplace place;
  place.write("s.sdf",
              "sphere(1).translate(y=0.7).paint(material(unlit=true, color=#c83200))\nbackground(#00f)\n"
              "camera(position=[0, 0, 6], target=[0, 0, 0])");
  const auto decoded = [&](const std::string& name, const std::string& format) {
    return place.must({"ffmpeg", "-v", "error", "-i", name, "-f", "rawvideo", "-pix_fmt", format, "-"});
  };
  for (const Words& more : {Words{}, Words{"--samples", "2"}, Words{"--paths", "32"}}) {
    CAPTURE(more);
    place.must(Words{viewer, "s.sdf", "-o", "s.png", "--size", "32x32", "--transparent"} + more);
    const std::string bytes = decoded("s.png", "rgba");
    REQUIRE(bytes.size() == std::size_t{4} * 32 * 32);
    const auto at = [&](int pixel, int channel) { return int(std::uint8_t(bytes[4 * pixel + channel])); };
    CHECK(std::array{at(0, 3), at(32 * 10 + 16, 3), at(32 * 24 + 16, 3), at(32 * 32 - 1, 3)} ==
          std::array{0, 255, 0, 0});
    int partly = 0;
    for (int pixel = 0; pixel < 32 * 32; ++pixel) {
      if (at(pixel, 3) < 20) continue;
      partly += at(pixel, 3) < 235;
      CHECK(at(pixel, 0) == Approx(200).margin(4));
      CHECK(at(pixel, 2) < 4);
    }
    CHECK(partly > 20);
  }
  place.must({viewer, "s.sdf", "-o", "s.exr", "--size", "32x32", "--transparent"});
  const std::string planes = decoded("s.exr", "gbrapf32le");
  std::array<std::array<float, std::size_t{32} * 32>, 4> values{};
  REQUIRE(planes.size() == sizeof values);
  std::memcpy(values.data(), planes.data(), sizeof values);
  CHECK(std::array{values[3][0], values[1][0], values[3][32 * 10 + 16]} == std::array{0.0F, 0.0F, 1.0F});
}
