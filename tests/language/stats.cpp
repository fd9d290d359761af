// What `sdfc stats` reports, and the planner's warnings.
#include "tests/language/helpers.hpp"
#include "tests/support/shell.hpp"

#include <nlohmann/json.hpp>

namespace sdfc {
namespace {

std::string balls(int count) {
  return "[sphere(0.1 + 0.1 * random(i)).translate(90 * random(i, 1), random(i, 2), 90 * random(i, 3)) for i "
         "in range(" +
         std::to_string(count) + ")]";
}

nlohmann::json statsOf(const std::string& scene) {
  const ShellFolder folder;
  folder.write("s.sdf", scene);
  return nlohmann::json::parse(folder.run("sdfc stats --json s.sdf").out);
}

} // namespace

TEST_CASE("stats names the lines that are endless, steep and packed") {
  const std::string scene = "plane()\nbox(1, 1, 0.1).twist(6)\n" + balls(500);
  const nlohmann::json stats = statsOf(scene);
  const auto only = [&](const char* list, int line, const char* operation) {
    REQUIRE(stats.at(list).size() == 1);
    CHECK(stats[list][0].at("line") == line);
    CHECK(stats[list][0].at("operation") == operation);
    return stats[list][0];
  };
  only("unbounded", 1, "plane");
  CHECK(only("slow", 2, "twist").at("slope") > 6);
  CHECK(only("groups", 3, "union").at("form") == "tree");
  CHECK(stats.at("shapes") == 502);
  CHECK(stats.at("shaderBytes") == compile({"s.sdf", scene}).output.size());
  CHECK(10 * stats.at("cost").get<int>() < stats.at("flatCost"));
}

TEST_CASE("both costs count each copy that a repeat visits") {
  const std::string wide = "box(2, 0.2, 0.2).rotate_z(0.5).translate(0.3, 0, 0)";
  const nlohmann::json one = statsOf(wide), many = statsOf(wide + ".repeat([1, 0, 0])");
  for (const char* cost : {"cost", "flatCost"}) CHECK(many.at(cost) > 3 * one.at(cost).get<int>());
}

TEST_CASE("a lamp inside a shape gets a warning, unless the shape only passes through it") {
  const auto warningsOf = [](const std::string& shapes) {
    return compile({"test.sdf", shapes + "\nlamp(position=[0, 2, 0])"}).diagnostics;
  };
  const std::vector<Diagnostic> buried = warningsOf("sphere(0.2).translate(0, 2, 0)");
  REQUIRE(buried.size() == 1);
  CHECK(buried[0].line == 2);
  CHECK(has(buried[0].message, "inside a shape"));
  CHECK(warningsOf("sphere(0.2).translate(0, 2.3, 0)").empty());
  CHECK(warningsOf("sphere(0.2).translate(sin(time), 2, 0)").empty());
}

TEST_CASE("a shader with too much code or too large a table gets a warning") {
  const auto warning = [](int count, bool optimize) {
    const Result result = compile({"s.sdf", balls(count)}, {.optimize = optimize});
    REQUIRE(result.ok);
    return result.diagnostics.empty() ? "" : result.diagnostics[0].message;
  };
  CHECK(warning(3000, true).empty());
  CHECK(has(warning(3000, false), "too big for a browser: its field"));
  CHECK(has(warning(6000, true), "Direct3D allows 4,096"));
}

TEST_CASE("stats counts an array slot for each element of a constant list") {
  CHECK(statsOf("sphere(1)").at("arraySlots") == 0);
  CHECK(statsOf("sphere([random(i) for i in range(37)][floor(time) % 37])").at("arraySlots") == 37);
}

TEST_CASE("a table of plain numbers takes a slot for every four, and little else") {
  for (const char* fold :
       {"union(parts)", "smin(parts, k=0.2)", "subtract(box(3), parts)", "union(parts).twist(0.1)"})
    for (const int count : {24, 63}) {
      CAPTURE(fold, count);
      // Each has 12 numbers, and at most a box and a share of an index.
      CHECK(
          statsOf("let parts = [box(0.1 + 0.1 * random(i), 0.1 + 0.1 * random(i, 4), 0.2).rotate(i, 2 * i, 0)"
                  ".translate(5 * random(i, 1), random(i, 2), 5 * random(i, 3)).paint([random(i, 5), "
                  "random(i, 6), 0.5])"
                  " for i in range(" +
                  std::to_string(count) + ")]\n" + fold)
              .at("arraySlots") <= 7 * count);
    }
}

} // namespace sdfc
