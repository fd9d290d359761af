// The real window on a virtual X server, driven by xdotool and judged by its pixels.

#include "tests/support/pictures.hpp"
#include "tests/support/shadertoy_json.hpp"
#include "tests/viewer/harness.hpp"

#include <optional>

namespace {

constexpr int width = 640, height = 300, panelEdge = 310;
/// The panel's rows, which start with the params.
constexpr int sliderLeft = 20, sliderRight = 196;
constexpr int rowMiddle(int row) { return 27 + 23 * row; }

std::string str(int number) { return std::to_string(number); }

class Desktop : public Workplace {
public:
  Desktop()
      : server({"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "640x300x24"},
               path / "display", path / "server.log") {
    REQUIRE(eventually([&] { return readFile(path / "display").ends_with('\n'); }));
    display = "DISPLAY=:" + str(std::stoi(readFile(path / "display")));
  }

  void open(const Words& arguments) {
    window.emplace(inside(Words{display, viewer, "--size", "640x300"} + arguments), "", path / "viewer.log");
    must({display, "timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name", "sdfview",
          "windowfocus", "--sync"});
    act({"mousemove", "630", "10"});
  }

  void act(const Words& words) const { must(Words{display, "xdotool"} + words); }
  void click(int x, int y) const { act({"mousemove", str(x), str(y), "click", "1"}); }
  void drag(int x, int y, int toX, int toY) const {
    act({"mousemove", str(x), str(y), "mousedown", "1", "mousemove", str(toX), str(toY), "mouseup", "1"});
  }
  std::string clipboard() const { return run({display, "xclip", "-o", "-selection", "clipboard"}).output; }

  /// Everything from column `left` on.
  Image screen(int left = 0) const {
    // The dump ends with the pixels, as blue, green, red and a spare byte.
    const std::string dump = must({display, "xwd", "-root", "-silent"});
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(dump.data() + dump.size()) - 4 * width * height;
    Image image(width - left, height);
    for (int y = 0; y < height; ++y)
      for (int x = left; x < width; ++x) {
        const std::uint8_t* pixel = bytes + 4 * (y * width + x);
        image.at(x - left, y) = {pixel[2], pixel[1], pixel[0]};
      }
    return image;
  }

  /// Waits until the window, to the right of `left`, is the picture that these arguments give without one.
  bool comesToShow(const Words& arguments, int left = panelEdge) const {
    const Image whole = picture(arguments + Words{"--size", "640x300"});
    Image expected(width - left, height);
    for (int y = 0; y < height; ++y) std::copy_n(&whole.at(left, y), expected.width, &expected.at(0, y));
    return eventually([&] { return differingShare(screen(left), expected) < 0.001; });
  }

  bool cornerBecomes(Rgb color) const {
    return eventually([&] { return screen().at(width - 1, 0) == color; });
  }

  std::string display;
  Process server;
  std::optional<Process> window;
};

const std::string stage = "background(#000)\ncamera(position=[0, 0, 5], target=[0, 0, 0], fov=40deg)\n"
                          "quality(antialias=1)\n";

} // namespace

TEST_CASE("dragging orbits, scrolling zooms, and the view can be copied") {
  Desktop desktop;
  desktop.write("s.sdf",
                stage + "box(1, 0.5, 0.3).translate(1, 0, 0).paint(#f00)\nsphere(0.5).translate(-1, 0, 1)");
  desktop.open({"s.sdf"});
  REQUIRE(desktop.comesToShow({"s.sdf"}));
  desktop.act({"key", "h"});
  CHECK(desktop.comesToShow({"s.sdf"}, 0));

  // A quarter of the width to the left is a quarter turn, and six clicks of the wheel halve the distance.
  desktop.drag(500, 100, 340, 100);
  CHECK(desktop.comesToShow({"s.sdf", "--camera", "position=[5, 0, 0], target=[0, 0, 0], fov=40deg"}, 0));
  desktop.act({"click", "--repeat", "6", "--delay", "1", "5"});
  CHECK(desktop.comesToShow({"s.sdf", "--camera", "position=[10, 0, 0], target=[0, 0, 0], fov=40deg"}, 0));
  desktop.drag(500, 100, 500, 150);
  desktop.act({"key", "k"});
  REQUIRE(eventually([&] { return !desktop.clipboard().empty(); }));
  CHECK(desktop.clipboard() == "camera(position=[8.6603, 5, 0], target=[0, 0, 0], fov=40deg)");

  desktop.act({"key", "r", "v"});
  CHECK(desktop.comesToShow({"s.sdf", "--view", "silhouette"}, 0));
  desktop.act({"key", "s", "q"});
  CHECK(desktop.window->wait() == 0);
  CHECK(differingShare(readPng(desktop / "s-1.png"), readPng(desktop / "picture.png")) < 0.001);
}

TEST_CASE("a picture at rest goes on improving, and a scene may keep the drag for itself") {
  Desktop desktop;
  const std::string scene = "box_frame(1, 0.01).rotate(1, 1, 0).paint(#fff)\nbackground(#000)\n"
                            "sphere(0.1).translate(mouse.x, 0, 2).paint(material(unlit=true, color=#f00))\n"
                            "camera(position=[0, 0, 5], target=[0, 0, 0], orbit=false)\n";
  desktop.write("s.sdf", scene);
  desktop.write("fine.sdf", scene + "quality(antialias=8)");
  desktop.open({"s.sdf"});
  desktop.act({"key", "h"});
  const auto improves = [&](const Words& more) {
    const Image truth = desktop.picture(Words{"fine.sdf", "--size", "640x300"} + more);
    const double first = rmsError(desktop.picture(Words{"s.sdf", "--size", "640x300"} + more), truth);
    return eventually([&] { return rmsError(desktop.screen(), truth) < 0.4 * first; });
  };
  REQUIRE(improves({}));
  desktop.drag(320, 150, 480, 150);
  CHECK(improves({"--mouse", "0.75,0.5"}));
}

TEST_CASE("a slider changes a ranged param without a compile, and a structural one with") {
  Desktop desktop;
  const std::string scene =
      "param radius = 0.2 in [0.1, 0.6]\nparam count = 1 in [1, 3] step 1\nparam lifted = false\n" + stage +
      "[sphere(radius).translate(1 + i, if lifted then 1 else 0, 0) for i in range(count)]\n";
  desktop.write("s.sdf", scene);
  desktop.open({"s.sdf"});
  REQUIRE(desktop.comesToShow({"s.sdf"}));
  desktop.drag(sliderLeft + 40, rowMiddle(1), sliderRight + 50, rowMiddle(1));
  CHECK(desktop.comesToShow({"s.sdf", "-D", "count=3"}));
  desktop.click(sliderLeft + 5, rowMiddle(2));
  CHECK(desktop.comesToShow({"s.sdf", "-D", "count=3", "-D", "lifted=true"}));

  // While the file is broken, no compile can change the picture.
  const Words edited{"good.sdf", "-D", "count=3", "-D", "lifted=true", "-D", "radius=0.6"};
  desktop.write("good.sdf", scene);
  desktop.saveByRename("s.sdf", "broken(");
  REQUIRE(eventually([&] { return shareOf(desktop.screen(), red) > 0.05; }));
  const Image before = desktop.screen(panelEdge);
  desktop.drag(sliderLeft + 40, rowMiddle(0), sliderRight + 50, rowMiddle(0));
  CHECK(eventually([&] { return differingShare(desktop.screen(panelEdge), before) > 0.05; }));
  desktop.saveByRename("s.sdf", scene);
  CHECK(desktop.comesToShow(edited));

  desktop.act({"key", "c"});
  REQUIRE(eventually([&] { return contains(desktop.clipboard(), "mainImage"); }));
  desktop.write("copied.glsl", desktop.clipboard());
  CHECK(desktop.comesToShow({"copied.glsl"}));

  // A value that the file changes, or no longer has, goes back to the file.
  desktop.saveByRename("s.sdf",
                       "param radius = 0.3 in [0.1, 0.6]\n" + stage + "sphere(radius).translate(1, 0, 0)");
  CHECK(desktop.comesToShow({"s.sdf"}));
}

TEST_CASE("saves reload the scene, and a broken one keeps the last picture under its error") {
  Desktop desktop;
  const auto scene = [](const std::string& color) {
    return "import \"size.sdf\"\n" + stage + "sphere(size).translate(1.5, 1, 0).paint(" + color + ")\n";
  };
  desktop.write("s.sdf", scene("#fff"));
  desktop.open({"s.sdf"});
  // The import is missing at first.
  REQUIRE(eventually([&] { return shareOf(desktop.screen(), red) > 0.05; }));
  desktop.write("size.sdf", "let size = 0.5");
  REQUIRE(desktop.comesToShow({"s.sdf"}));
  for (const auto& [color, channel] : {std::pair{"#f00", red}, {"#00f", blue}, {"#0f0", green}}) {
    desktop.saveByRename("s.sdf", scene(color));
    CHECK(desktop.comesToShow({"s.sdf"}));
    CHECK(shareOf(desktop.screen(panelEdge), channel) > 0.02);
  }

  const double lastGood = shareOf(desktop.screen(panelEdge), green);
  desktop.saveByRename("s.sdf", scene("oops"));
  CHECK(eventually([&] { return shareOf(desktop.screen(), red) > 0.05; }));
  CHECK(shareOf(desktop.screen(panelEdge), green) == lastGood);
  CHECK(contains(readFile(desktop / "viewer.log"), "`oops`"));
  desktop.saveByRename("s.sdf", scene("#00f"));
  CHECK(desktop.comesToShow({"s.sdf"}));
  desktop.saveByRename("size.sdf", "let size = 0.8");
  CHECK(desktop.comesToShow({"s.sdf"}));
}

TEST_CASE("iMouse follows Shadertoy's rules") {
  Desktop desktop;
  // The click's place is shown only while its signs are right for a held or a released button.
  desktop.write("s.glsl", shaderOf("(iMouse.x - 400.0) / 255.0, iMouse.y / 255.0, "
                                   "iMouse == vec4(0) ? 1.0 : iMouse.zw == vec2(410, -200) ? 0.2 : iMouse.zw "
                                   "== vec2(-410, -200) ? 0.4 : 0.0"));
  desktop.open({"s.glsl"});
  REQUIRE(desktop.cornerBecomes({0, 0, 255}));
  desktop.act({"mousemove", "410", "100", "mousedown", "1"});
  CHECK(desktop.cornerBecomes({10, 200, 51}));
  desktop.act({"mousemove", "450", "220"});
  CHECK(desktop.cornerBecomes({50, 80, 51}));
  desktop.act({"mouseup", "1", "mousemove", "500", "50"});
  CHECK(desktop.cornerBecomes({50, 80, 102}));
}

TEST_CASE("a shader's buffer remembers the keys, until a rewind") {
  Desktop desktop;
  // Red is whether Q is down, and green counts its presses.
  const std::string key = "texelFetch(iChannel0, ivec2(81, 0), 0).x",
                    press = "texelFetch(iChannel0, ivec2(81, 1), 0).x";
  desktop.write("s.json",
                shadertoy::jsonOf({{"A",
                                    shadertoy::drawing("vec4(" + key + ", " + shadertoy::texel(1) +
                                                       ".y + 0.2 * " + press + ", 1, 1)"),
                                    {{0, "keyboard"}, {1, "A"}}},
                                   {"image", shadertoy::drawing(shadertoy::texel(0)), {{0, "A"}}}}));
  desktop.open({"s.json"});
  REQUIRE(desktop.cornerBecomes({0, 0, 255}));
  desktop.act({"keydown", "q"});
  CHECK(desktop.cornerBecomes({255, 51, 255}));
  desktop.act({"keyup", "q"});
  CHECK(desktop.cornerBecomes({0, 51, 255}));
  desktop.act({"key", "ctrl+BackSpace"});
  CHECK(desktop.cornerBecomes({0, 0, 255}));
}

TEST_CASE("time can be scrubbed, played and rewound") {
  Desktop desktop;
  desktop.write("s.glsl", shaderOf("iTime > 4.5, iTime / 5.0, 1"));
  desktop.open({"s.glsl", "--time", "2"});
  REQUIRE(desktop.cornerBecomes({0, 102, 255}));
  desktop.act(
      {"mousemove", "50", str(rowMiddle(0)), "mousedown", "1", "mousemove", "150", str(rowMiddle(0))});
  CHECK(desktop.cornerBecomes({0, 204, 255}));
  desktop.act({"mouseup", "1", "key", "space"});
  CHECK(desktop.cornerBecomes({255, 255, 255}));
  desktop.act({"key", "space", "BackSpace"});
  CHECK(desktop.cornerBecomes({0, 0, 255}));
}

TEST_CASE("a slow shader is drawn small while it moves, and whole at rest") {
  Desktop desktop;
  desktop.write("s.glsl", "void mainImage(out vec4 c, vec2 p) {\n  float x = p.x + p.y + iTime;\n"
                          "  for (int i = min(iFrame, 0); i < 1500; i++) x = sin(x) + 0.1;\n"
                          "  c = vec4(iResolution.x < 640.0, iResolution.x == 640.0, x > 2.0, 1);\n}");
  desktop.open({"s.glsl"});
  CHECK(desktop.cornerBecomes({255, 0, 0}));
  desktop.act({"key", "space"});
  CHECK(desktop.cornerBecomes({0, 255, 0}));
}

TEST_CASE("the window adds up paths, and starts again after a save") {
  Desktop desktop;
  const Words traced{"s.sdf", "--paths", "6"};
  desktop.write("s.sdf", stage + "sphere(1).translate(1.5, 0, 0)\nplane(offset=-1)");
  desktop.open(traced);
  CHECK(desktop.comesToShow(traced));
  desktop.saveByRename("s.sdf", stage + "box(0.7).translate(1.5, 0, 0)\nplane(offset=-1)");
  CHECK(desktop.comesToShow(traced));
}
