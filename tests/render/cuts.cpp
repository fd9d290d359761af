// A face that is cut away is gone from the picture, however close the cutter's own face lies to it.

#include "tests/render/oracles.hpp"

using namespace sdfc;

namespace {

const std::string fromAbove =
    "\nsun(direction=[0.2, 1, 0.1])\ncamera(position=[0, 3, 2.5], target=[0, 0, 0])";

/// `?` in the scene is how far the cutter reaches past the face: a constant, and then a slider that may draw
/// it back.
void checkAgainstLongCutter(const std::string& scene, const std::string& reach, double share) {
  const auto with = [&](const std::string& past) {
    std::string text = scene;
    for (std::size_t mark = 0; (mark = text.find('?')) != std::string::npos;) text.replace(mark, 1, past);
    return text + fromAbove;
  };
  checkSamePicture(with(reach), with("1"), share);
  const std::string live = fmt::format("param past = {0} in [-0.01, {0}]\n", reach) + with("past");
  checkSamePicture(live, with("1"), share);
}

} // namespace

TEST_CASE("a cut that ends flush with a face leaves no skin and no shadow") {
  for (const char* scene :
       {"box(1, 0.3, 1) - cylinder(0.6, 0.3 + ?)",
        "(box(1, 0.3, 1) - box(0.5, 0.3 + ?, 0.4)).rotate(20deg, 35deg, 10deg).translate(0.2, 0.1, 0)",
        "box(0.7, 0.3, 0.7) - box(0.7 + ?, 0.15 + ?, 0.35 + ?).translate(0, 0.15 + ?, 0.35 + ?)",
        "ssub(box(1, 0.3, 1), cylinder(0.6, 0.3 + ?), k=0.1)",
        "box(1, 0.3, 1).rotate_z(0.4) - prism(6, 0.5, 0.3 + ?).rotate_z(0.4)",
        "cylinder(1, 0.2) - cylinder(0.15, 0.2 + ?).translate(0.6, 0, 0).repeat_radial(7)",
        "box(1, 0.1, 1) - cylinder(0.12, 0.1 + ?).repeat([0.4, 0, 0.4])",
        "box(1, 0.3, 1) - box(0.5, 0.15 + ?, 0.5).translate(0, 0.15, 0) - box(0.5, 0.15 + ?, "
        "0.5).translate(0, -0.15, 0)",
        "subtract(box(1.2, 0.1, 1.2), [cylinder(0.06 + 0.04 * random(i), 0.1 + ?).translate(0.27 * (i % 8 - "
        "3.5), 0, 0.27 * (floor(i / 8) - 3.5)) for i in range(64)])"})
    checkAgainstLongCutter(scene + std::string("\nplane(offset=-0.9)"), "0", 0.02);
}

TEST_CASE("a curved cut that ends flush leaves no skin") {
  const std::string window = " & box(0.4, 2, 0.4).translate(0, 2, 0))";
  checkAgainstLongCutter("sphere(1) - (sphere(1 + ?)" + window, "0", 0.01);
}

TEST_CASE("the sun reaches the floor of a pocket whose cutter barely leaves the face") {
  checkAgainstLongCutter("box(1, 0.3, 1) - cylinder(0.6, 0.2 + ?).translate(0, 0.1 + ?, 0)", "0.005", 0.01);
}

TEST_CASE("a cutter that ends at or near the solid's box shades as a long one does") {
  for (const auto& [cut, same] : std::initializer_list<std::pair<std::string, std::string>>{
           {"box(0.6) - box(0.7, 0.6, 0.7).translate(0, 0.6, 0)", "box(0.6) - box(2).translate(0, 2, 0)"},
           {"box(0.6) - box(0.6).translate(0, 0.6, 0)", "box(0.6) - box(2).translate(0, 2, 0)"},
           {"box(0.6) - box(0.3).translate(0.3, 0.3, 0.3)", "box(0.6) - box(2).translate(2, 2, 2)"},
           {"(box(1, 0.1, 0.7) - cylinder(0.3, 0.1)).scale(1, 2, 0.7)",
            "(box(1, 0.1, 0.7) - cylinder(0.3, 2)).scale(1, 2, 0.7)"},
           {"(rect(0.6) - rect(0.3).translate(0.3, 0.3)).extrude(0.3)",
            "(rect(0.6) - rect(2).translate(2, 2)).extrude(0.3)"},
           {"box(0.6) - star(5, 0.5, 0.2).extrude(0.6).rotate_x(90deg).paint(#f40)",
            "box(0.6) - star(5, 0.5, 0.2).extrude(2).rotate_x(90deg).paint(#f40)"}}) {
    const std::string around = "\nplane(offset=-0.6)\ncamera(position=[2, 2, 3], target=[0, 0, 0])";
    checkSamePicture(cut + around, same + around, 0.002);
  }
}

TEST_CASE("lengthening a cutter keeps the solid, and map stays safe") {
  for (const char* cutter : {"box(0.3, 0.25, 0.5)", "cylinder(0.3, 0.25)", "prism(5, 0.3, 0.25)",
                             "box(0.3, 0.25, 0.5, round=0.1)", "(box(0.4, 0.25, 0.4) - cylinder(0.2, 0.25))"})
    for (const char* placed :
         {".translate(0.3, 0.25, 0)", ".translate(0, 0.24, 0)", ".rotate_z(0.3).translate(0, 0.3, 0)",
          ".translate(0, 0.25 + 0.1 * sin(time), 0)", ".translate(0, 0.25, 0).repeat([0, 0.7, 0])",
          ".translate(0.5, -0.25, 0).repeat_radial(3)", ".scale(2)"}) {
      const std::string source = fmt::format("box(0.6, 0.5, 0.5) - {}{}", cutter, placed);
      checkMap(source, {}, 1e-3, false);
    }
}

TEST_CASE("a plate 0.002 thick is drawn and casts its shadow, beside a flush cut") {
  const std::string drilled = "\n(box(0.3).rotate_z(0.1) - cylinder(0.2, 0.3).rotate_z(0.1)).translate(-1.2, "
                              "0, 0)\nplane(offset=-0.6)" +
                              fromAbove;
  checkSamePicture("box(0.7, 0.001, 0.7)" + drilled, "box(0.7, 0.003, 0.7)" + drilled, 0.01);
  checkSamePicture("box(0.7, 0.3, 0.7) - box(1, 0.3, 1).translate(0, 0.002, 0)" + drilled,
                   "box(0.7, 0.001, 0.7).translate(0, -0.299, 0)" + drilled, 0.01);
}

TEST_CASE("rays pass through a flush face that no cutter's end could be moved from") {
  const std::string look = "\nplane(offset=-0.6)" + fromAbove,
                    window = " & box(0.3, 1, 0.3).translate(0.8, 1, 0))";
  checkSamePicture("torus(0.8, 0.3) - (torus(0.8, 0.3)" + window + look,
                   "torus(0.8, 0.3) - (torus(0.8, 0.7)" + window + look, 0.012);
  // The slot is flush with the plate, but runs on under the boss.
  const std::string boss = "box(0.2, 0.4, 0.6).translate(0, 0.3, 0)",
                    slot = "box(0.8, 0.1, 0.2).translate(0, 0.1, 0)";
  checkSamePicture(
      fmt::format("(box(1, 0.2, 0.6) | {}) - {}{}", boss, slot, look),
      fmt::format("(box(1, 0.2, 0.6) - box(0.8, 1, 0.2).translate(0, 1, 0)) | ({} - {}){}", boss, slot, look),
      0.012);
}
