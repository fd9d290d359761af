// Shapes that shine light the scene as they are in this frame.

#include "tests/render/equals.hpp"
#include "tests/render/radiance.hpp"

using namespace sdfc;

namespace {

/// `late` is 0 at first and 1 at the tests' moment.
const std::string stage = "let late = smoothstep(1, 1.3, time)\nplane().paint(#ccc)\nbackground(#000)\n"
                          "box(5, 2, 0.1).translate(0, 2, -3).paint(#ccc)\n"
                          "cylinder(0.25, 0.3).translate(-1, 0.3, 1).paint(#ccc)\n"
                          "camera(position=[0, 3, 5], target=[0, 0.4, 0])\n";

/// What a matte white floor shows at the origin, without the light from nowhere.
double onFloor(const std::string& lights, int paths = 0) {
  return seenFrom(
             lights +
                 "\nplane().paint(material(color=#fff, specular=0))\nbackground(#000)\nquality(ao_samples=0)",
             "[0, 0.2, 4]", "[0, 0, 0]", paths)
             .x -
         (paths > 0 ? 0 : 0.02);
}

} // namespace

TEST_CASE("a shape that changes gives the light of its frozen equal") {
  for (const char* lights :
       {"light(box(0.02 + 0.5 * late, 0.05, 0.2).rotate_z(late).scale(1, 1 + late, 2 - late).translate(y=1), "
        "9)",
        "light(torus(0.1 + 0.6 * late, 0.03).translate(0.8, 0.9, 0).symmetry(\"x\"), 12)",
        "light(smin(sphere(0.1), capsule([0, 0, 0], [late, 0, 0], 0.08), k=0.2).twist(late).translate(y=1), "
        "14)",
        "light(box(1, 0.05, 0.3) - box(1).translate(4 - 3 * late, 0, 0), 6).translate(y=1)",
        "light(box(1.5, 0.05, 0.1), p => 20 * step(0, p.x * (1 - 2 * late))).translate(y=0.7)",
        "light(if late > 0.5 then ngon(3 + 3 * late, 0.5).shell(0.05).extrude(0.03) else sphere(0.1), "
        "20).translate(y=1)",
        "repeat(c => light(sphere(0.08), 50 * step(2.5, c.x) * late), [0.6, 0, 0], count=2 + 3 * "
        "late).translate(y=0.5)",
        "light(sphere(0.06).translate(0.3 + 1.5 * late, 0.4, 0).repeat_radial(2 + 7 * late), 40)",
        "[light(sphere(0.01).translate(3 * late - 2 + random(i), 0.3 + random(i, 1), random(i, 2)), 40) for "
        "i in range(150)]"})
    checkLikeFrozen(stage + lights);
}

TEST_CASE("a slider moves the light as compiling with its value does") {
  const auto withCount = [](const char* count) {
    return shaderOf(
        fmt::format(
            "param n = {} in [1, 9] step 1\n{}light(sphere(0.1).translate(1.8, 0.4, 0).repeat_radial(n), 30)",
            count, stage),
        {});
  };
  std::string edited = withCount("2");
  const std::size_t at = edited.find("n = 2.0");
  REQUIRE(at != std::string::npos);
  edited[at + 4] = '5';
  const std::string folded =
      shaderOf(stage + "light(sphere(0.1).translate(1.8, 0.4, 0).repeat_radial(5), 30)", {});
  CHECK(shareOff(smallPictureOf(edited), smallPictureOf(folded)) <= 0.004);
}

TEST_CASE("repeated lamps cast the shadows of their union, in any order") {
  for (const int count : {4, 9})
    checkAlike(
        fmt::format("{}light(sphere(0.07).translate(2, 0.5, 0).repeat_radial({}), 40)", stage, count),
        fmt::format(
            "{0}[light(sphere(0.07).translate(2, 0.5, 0).rotate_y(-tau * i / {1}), 40) for i in range({1})]",
            stage, count));
}

TEST_CASE("endless lamps are gathered about what they light") {
  const std::string lamps = "light(sphere(0.1).translate(0.5, 1, 0).repeat([0, 0, 1.5]), "
                            "30)\nplane()\nbackground(#000)\nquality(ao_samples=0)\n";
  const auto seen = [&](const char* target) { return seenFrom(lamps, "[0, 1, 1]", target, 0); };
  checkColor(seenFrom(lamps, "[0, 1, 61]", "[0, -59, 1]", 0), seen("[0, 0, 0]"), 0.02);
  // Close together, their sum is an integral along the line.
  CHECK(onFloor("light(sphere(0.01).repeat([0.05, 0, 0]).translate(y=1), 100)") ==
        Approx(100 * 1e-4 / 0.05 * 2).epsilon(0.04));
}

TEST_CASE("panels and tubes give a floor what their closed forms say") {
  for (const int paths : {0, 64}) {
    CAPTURE(paths);
    // The form factor of a square that is as far off as it is half wide.
    CHECK(onFloor("light(box(1, 0.001, 1).translate(y=1), 1)", paths) == Approx(0.5541).epsilon(0.03));
    CHECK(onFloor("light(capsule([-30, 1, 0], [30, 1, 0], 0.05), 10)", paths) == Approx(0.5).epsilon(0.05));
  }
}

TEST_CASE("no kind of shape lights a floor far otherwise than paths say") {
  for (const char* shape :
       {"torus(0.6, 0.05)", "helix(0.4, 0.02, 0.3, 2)", "box_frame([0.5, 0.3, 0.4], 0.04)", "cone(0.3, 0.3)",
        "text(\"Hi\").extrude(0.02).rotate_x(90deg)",
        "rect(0.5, 0.3).shell(0.04).extrude(0.02).rotate_x(90deg)", "circle(0.05).revolve(offset=0.5)",
        "field(p => length(p - [0.3, 0, 0]) - 0.3)", "torus(0.6, 0.05) & plane(normal=[1, 0, 0])",
        "box(0.8, 0.03, 0.1).bend(0.6)"}) {
    CAPTURE(shape);
    const std::string light = fmt::format("light(({}).translate(y=1.5), 10)", shape);
    CHECK(onFloor(light) == Approx(onFloor(light, 32)).epsilon(0.25));
  }
}

TEST_CASE("a sky that changes lights the scene as its frozen equal does") {
  for (const char* sky :
       {"#012 + 3 * late * #fed", "d => #123 + [9, 7, 5] * late * step(0.9, dot(d, [0.6, 0.8, 0]))",
        "d => #123 + [90, 90, 90] * step(0.995, d.y) * late"})
    checkLikeFrozen(
        fmt::format("let late = smoothstep(0.02, 0, abs(time - {}))\nplane()\nsphere(0.5).translate(y=0.5)\n"
                    "sun(color=#111)\ncamera(position=[0, 2, 4], target=[0, 0.5, 0])\nbackground({})",
                    testTime, sky));
}
