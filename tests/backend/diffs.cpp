// A small edit of a scene makes a small change to its shader.

#include "compiler/sdfc.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_scene.hpp"
#include "tests/support/shell.hpp"

#include <sstream>

using namespace sdfc;

namespace {

/// Some dozens of shapes on a floor, each written out with numbers of its own.
class Yard {
public:
  explicit Yard(unsigned seed) : isPainted(seed % 2 == 1), isTurned(seed % 4 > 1), hasCamera(seed % 8 > 3) {
    dice.engine.seed(seed);
    for (std::size_t count = 24 + dice.engine() % 37; shapes.size() < count;)
      shapes.push_back(anotherShape());
  }

  void changeNumber() {
    Member& member = shapes[dice.engine() % shapes.size()];
    member.numbers.at(dice.engine() % (isTurned ? 6 : 5)) += dice.chance(0.5) ? 0.1 : -0.1;
  }
  void addShape() {
    shapes.insert(shapes.begin() + std::ptrdiff_t(dice.engine() % (shapes.size() + 1)), anotherShape());
  }

  std::string shader() const {
    std::string source = hasCamera ? "camera(position=[6, 5, 9], target=[0, 0, 0])\nplane()\n" : "plane()\n";
    constexpr std::array kinds{"sphere({0:.2f} + {1:.2f} / 4)", "box({0:.2f}, {1:.2f}, {0:.2f})",
                               "cylinder({:.2f}, {:.2f})", "torus({:.2f}, {:.2f} / 4)"};
    for (const auto& [kind, n, color] : shapes) {
      source += fmt::format(fmt::runtime(kinds.at(kind)), n[0], n[1]);
      if (isTurned) source += fmt::format(".rotate_z({:.0f}deg)", 100 * n[5]);
      source += fmt::format(".translate({:.2f}, {:.2f}, {:.2f})", n[2], n[3], n[4]);
      source += isPainted ? fmt::format(".paint(#{:06x})\n", color) : "\n";
    }
    const Result result = compile({"s.sdf", source});
    REQUIRE(result.ok);
    return result.output;
  }

private:
  struct Member {
    std::size_t kind;
    std::array<double, 6> numbers;
    std::size_t color;
  };

  Member anotherShape() {
    return {dice.engine() % 4,
            {dice.between(0.15, 0.45), dice.between(0.15, 0.45), dice.between(-4, 4), dice.between(0.2, 1),
             dice.between(-4, 4), dice.between(0.15, 0.75)},
            dice.engine() % (1U << 24)};
  }

  oracle::Dice dice;
  bool isPainted, isTurned, hasCamera;
  std::vector<Member> shapes;
};

/// As `diff` counts them: those taken out or those put in, whichever are more.
int changedLines(const std::string& before, const std::string& after) {
  const ShellFolder folder;
  folder.write("a", before);
  folder.write("b", after);
  std::istringstream lines(folder.run("diff -d a b").out);
  int out = 0, in = 0;
  for (std::string line; std::getline(lines, line);) {
    out += line.starts_with('<');
    in += line.starts_with('>');
  }
  return std::max(out, in);
}

/// What the compiler chooses by thresholds: the table's columns and kinds, and whether the marcher is
/// specialized.
std::string formOf(const std::string& shader) {
  std::istringstream lines(shader);
  std::string form;
  for (std::string line; std::getline(lines, line);)
    if (line.starts_with("// A row for each") || line.starts_with("float castRay(") ||
        line.starts_with("  if (row.kind == "))
      form += line.substr(0, line.find(')'));
  return form;
}

void checkEdits(void (Yard::*edit)(), int most) {
  const unsigned seeds = std::getenv("SDFC_SEEDS") ? std::stoul(std::getenv("SDFC_SEEDS")) : 120;
  unsigned reformed = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    Yard yard(seed);
    const std::string before = yard.shader();
    (yard.*edit)();
    const std::string after = yard.shader();
    CAPTURE(seed);
    if (formOf(before) != formOf(after))
      ++reformed;
    else
      CHECK(changedLines(before, after) <= most);
  }
  CAPTURE(reformed);
  CHECK(reformed <= seeds / 20);
}

} // namespace

TEST_CASE("changing one number changes at most 10 lines", "[diffs]") { checkEdits(&Yard::changeNumber, 10); }

TEST_CASE("adding a shape changes at most 20 lines", "[diffs]") { checkEdits(&Yard::addShape, 20); }
