#include "compiler/targets/tabs.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/crowds.hpp"
#include "tests/support/probing.hpp"
#include "tests/support/random_scene.hpp"

using namespace sdfc;

TEST_CASE("whatever a pruned group's rows are, each of its tabs is valid GLSL") {
  const std::array folds{"union(?)", "smin(?, k=0.1)", "subtract(box(2), ?).twist(0.2)"};
  const std::array moves{".translate(spot)", ".translate(spot * sin(time + r(4)))",
                         ".scale(1, 2, 1).rotate_y(time).translate(spot)"};
  int pruned = 0;
  for (unsigned seed = 0; seed < 45; ++seed) {
    const std::string member = seed < 9 ? "sphere(r(3))" : "(" + SceneMaker(seed).expand("$3", 1) + ")";
    const std::string source = "param amount = 0.3 in [-1, 2]\n" +
                               crowds::of(folds.at(seed % 3), member + moves.at(seed / 3 % 3), 12);
    CAPTURE(source);
    const Options options{.target = Target::Tabs, .view = static_cast<View>(seed % 7), .form = Form::Pruned};
    const Result result = compile({"s.sdf", source}, options);
    REQUIRE(result.ok);
    pruned += plannedOf(source, options).takes("pruned") ? 1 : 0;
    CHECK_THAT(faultsOfTabs(result.tabs), Catch::Equals(""));
  }
  CHECK(pruned >= 15);
}
