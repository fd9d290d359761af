#include "tests/release/user.hpp"

#include <algorithm>

using namespace sdfc;

namespace {

std::string pictureOf(const ReleaseUser& user, const std::string& arguments) {
  return user.output("sdfview --size 32x24 -o out.png " + arguments + "; cat out.png");
}

std::pair<int, int> sizeOfPng(const std::string& bytes) {
  const auto numberAt = [&](std::size_t at) {
    return 256 * static_cast<unsigned char>(bytes.at(at)) + static_cast<unsigned char>(bytes.at(at + 1));
  };
  return {numberAt(18), numberAt(22)};
}

std::string greyShader(const std::string& level) {
  return "void mainImage(out vec4 c, vec2 p) { c = vec4(vec3(" + level + "), 1); }\n";
}

} // namespace

TEST_CASE("sdfview keeps the flags of a picture") {
  const ReleaseUser user;
  const std::string ball = pictureOf(user, "ball.sdf");
  CHECK(sizeOfPng(ball) == std::pair(32, 24));
  for (const std::string option : {"--samples 2", "-D size=0.5", "--camera 'position=[0, 1, 20], fov=40deg'",
                                   "--mouse 0.1,0.9", "--view silhouette", "--view normals", "--view depth",
                                   "--view steps", "--view slice", "--view evals"}) {
    CAPTURE(option);
    CHECK((pictureOf(user, "ball.sdf " + option) != ball));
  }
  CHECK((pictureOf(user, "ball.sdf --view shaded --form auto -O1 --packed-meshes") == ball));
  for (const std::string option :
       {"-O0", "--form flat", "--form guards", "--form masks", "--form tree", "--form grid"})
    CHECK(sizeOfPng(pictureOf(user, "ball.sdf " + option)) == std::pair(32, 24));

  user.write("grey.glsl", greyShader("0.25"));
  CHECK(sizeOfPng(user.output("sdfview grey.glsl --output a.png; cat a.png")) == std::pair(960, 540));
  for (const std::string name : {"a.glsl", "a.frag", "a.fs", "a.shadertoy"}) {
    user.write(name, greyShader("iTime / 8.0"));
    CHECK((pictureOf(user, name + " --time 2") == pictureOf(user, "grey.glsl")));
  }
}

TEST_CASE("sdfview keeps its films and its terminal view") {
  const ReleaseUser user;
  user.write("box.sdf", "box(1, 0.5, 0.2)");
  CHECK(user.output(
            "sdfview box.sdf --size 32x24 -o f%04d.png --duration 1 --fps 3 --turntable; echo f*.png") ==
        "f0000.png f0001.png f0002.png\n");
  CHECK((user.read("f0000.png") != user.read("f0001.png")));
  const std::string film = "sdfview ball.sdf --size 32x24 --duration 0.2 -o ";
  CHECK(user.output(film + "a.gif; cat a.gif").starts_with("GIF8"));
  CHECK(user.output(film + "a.mp4; cat a.mp4").substr(4, 4) == "ftyp");
  CHECK(std::ranges::count(user.output("sdfview ball.sdf --ascii"), '\n') == 24);
  CHECK(std::ranges::count(user.output("sdfview ball.sdf --ascii --size 20x7"), '\n') == 7);
  CHECK(mentions(user.output("sdfview ball.sdf --ascii --blocks --size 20x7"), "▀"));
}

TEST_CASE("sdfview keeps its comparisons and exit statuses") {
  const ReleaseUser user;
  user.write("dark.glsl", greyShader("0.2"));
  user.write("light.glsl", greyShader("0.4"));
  const std::string compare = "sdfview dark.glsl --size 8x8 --compare ";
  CHECK(mentions(user.output(compare + "dark.glsl"), "% of pixels differ"));
  user.expect(1, compare + "light.glsl -o marks.png");
  CHECK(sizeOfPng(user.read("marks.png")) == std::pair(8, 8));
  user.expect(0, compare + "light.glsl --threshold 60");
  user.expect(0, compare + "light.glsl --tolerance 100");
  user.expect(0, "sdfview ball.sdf --size 8x8 -o ball.png; sdfview ball.sdf --compare ball.png");

  CHECK(user.output("sdfview --version").starts_with("sdfview "));
  for (const std::string flag : {"-h", "--help"})
    CHECK(mentions(user.output("sdfview " + flag), "--compare"));
  user.write("wrong.glsl", greyShader("missing"));
  for (const std::string fault : {"wrong.sdf", "wrong.glsl", "missing.sdf"})
    CHECK(mentions(user.expect(1, "sdfview -o a.png " + fault).err, "error"));
  for (const std::string misuse :
       {"", "ball.sdf --no-such-flag", "ball.sdf -o a.txt", "ball.sdf -o a.png --size 0x0",
        "ball.sdf -o a.png --view none", "ball.sdf -o a.png --form none", "ball.sdf -o a.png --turntable",
        "ball.sdf -o a.png --ascii", "ball.sdf -o a.png --blocks", "ball.sdf -o a.png --tolerance 1",
        "dark.glsl -o a.png -D size=1"})
    CHECK(!user.expect(2, "sdfview " + misuse).err.empty());
}
