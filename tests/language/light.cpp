// What each target makes of light and matter.
#include "compiler/targets/tabs.hpp"
#include "tests/language/helpers.hpp"
#include "tests/support/shell.hpp"

namespace sdfc {

TEST_CASE("a volume is no part of the field, and a light is") {
  const ShellFolder folder;
  folder.write("s.sdf", "(volume(sphere(2)) | sphere(1)).translate(1, 0, "
                        "0).repaint(#f00)\nlight(sphere(0.5).translate(0, 5, 0), 1)");
  CHECK_THAT(folder.run("printf '1 0 0\\n2.5 0 0\\n0 5 0\\n' | sdfc eval s.sdf").out,
             Catch::Equals("-1\n0.5\n-0.5\n"));
  CHECK(compile({"s.sdf", "volume(box(2), density=time)\nsphere(1)"}, {.target = Target::Map})
            .output.find("sdBox") == std::string::npos);
}

TEST_CASE("a target says what it cannot do") {
  const std::string traced = "sphere(1)\nquality(render=\"path\")";
  for (const Target target : {Target::Shadertoy, Target::Glsl, Target::Spirv, Target::Map})
    CHECK(has(errorOf(compile({"s.sdf", "sphere(1)"}, {.target = target, .render = Render::Path})).text,
              "needs buffers"));
  const Result single = compile({"s.sdf", traced});
  REQUIRE(single.diagnostics.size() == 1);
  CHECK((single.ok && !single.tracesPaths && has(single.diagnostics[0].text, "draws the live picture")));
  for (const Options& options :
       {Options{.target = Target::Tabs}, Options{.target = Target::Html}, Options{.render = Render::Live}})
    CHECK(compile({"s.sdf", traced}, options).diagnostics.empty());
  CHECK(has(
      compile({"s.sdf", "sphere(1)\ncamera(aperture=0.1)"}, {.target = Target::Glsl}).diagnostics.at(0).text,
      "no `aperture`"));
  CHECK(has(compile({"s.sdf", "sphere(1)\npost(bloom=1)"}).note, "a halo"));
  CHECK(compile({"s.sdf", "sphere(1)\npost(bloom=1)"}, {.target = Target::Tabs}).note.empty());
}

TEST_CASE("each kind of light and matter compiles with the others, and only a scene that uses it pays") {
  const std::vector<std::pair<std::string, std::string>> features{
      {"box(1).twist(1).paint(material(transmission=1, roughness=0.3))", "glassAt"},
      {"light(torus(1, 0.1).rotate_x(time), 5)", "areaLightAt"},
      {"volume(sphere(1), density=p => 1 + noise(p), emission=1).translate(time, 0, 0)", "volumeAlong"},
      {"volume(plane())", "volumeAlong"},
      {"sphere(1).paint(material(subsurface=0.1))", "subsurface"},
      {"plane().bump(p => noise(p))", "bumped"},
      {"plane().paint((p, n, v) => material(color=fract(p) * v, reflect=0.5, roughness=0.5, specular=0.5))",
       "mirrorShare"},
      {"fog(height=1, shafts=true)", "shaftShare"},
      {"camera(aperture=0.1, ortho=true)", "APERTURE"},
      {"post((c, uv) => c * uv.x, exposure=time, tonemap=\"agx\", bloom=1, vignette=1)", "agx"},
      {"daylight([1, sin(time), 0]); lamp(power=1, position=[0, 9, 0])", "bulb"},
      {"[sphere(0.1).translate(i, 5, 0).paint([random(i), 0, 0]) for i in range(300)]", "meetInstances"}};
  const std::string plain = compile({"s.sdf", "sphere(1).paint(#f00)"}).output;
  for (std::size_t i = 0; i <= features.size(); ++i) {
    std::string source = "sphere(0.3).translate(3, 0, 0)\n";
    for (std::size_t j = 0; j < features.size(); ++j)
      if (i == j || i == features.size()) source += features[j].first + "\n";
    CAPTURE(source);
    if (i < features.size()) {
      CHECK(has(compile({"s.sdf", source}).output, features[i].second));
      CHECK(!has(plain, features[i].second));
    }
    for (const Options& options :
         {Options{.target = Target::Tabs}, Options{.target = Target::Tabs, .render = Render::Path},
          Options{.optimize = false, .target = Target::Tabs},
          Options{.target = Target::Tabs, .view = View::Normals}}) {
      const Result result = compile({"s.sdf", source}, options);
      REQUIRE(result.ok);
      CHECK_THAT(faultsOfTabs(result.tabs), Catch::Equals(""));
    }
    CHECK(compile({"s.sdf", source}, {.target = Target::Spirv}).ok);
  }
}

} // namespace sdfc
