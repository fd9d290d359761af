#pragma once
// A plan's nodes as GLSL. shapes.cpp writes single shapes, transforms.cpp their points, groups.cpp
// combinations and repeats.cpp repeats.

#include "compiler/glsl/exprs.hpp"
#include "compiler/glsl/tables.hpp"

namespace sdfc {

/// The material channels that differ somewhere from the defaults. A `Surface` carries only these.
using Channels = std::vector<int>;

class ShapeWriter {
public:
  /// Where a node is written. With a `base`, the material of its unpainted parts, its value is a `Surface`.
  struct Place : Site {
    std::optional<std::vector<Text>> base;
    /// The functions that are open around it.
    int calls = 0;
  };

  ShapeWriter(const Graph& shapes, const Plan& written, ExprWriter& exprWriter, Names& shaderNames,
              Channels used, bool counting);

  Text value(int node, const Place& place);
  /// The start of a function of `p`, or of `p` and `n` that gives a `Surface`.
  Place entry(Body& body, bool painted) const;
  Text surface(const Text& distance, const Place& place) const;

  /// Writes a table and the function of its rows, once.
  const TableText& table(int index, bool painted);
  /// The value of the table's `row`.
  Text rowValue(int index, const Place& place);
  /// Calls `join` with each row of a tree whose box at `level` is within `reach` of the place's point.
  void walkTree(int index, const Place& place, const Text& reach, double level,
                const std::function<void(const Text&)>& join);

  /// Functions and tables, each after those that it uses.
  const std::string& definitions() const { return defined; }

private:
  void countUses(int node);
  Text viaFunction(int node, const Place& place);
  Text expand(const PlanNode& node, Place place);
  Text primitive(const Shape& shape, const Place& place);
  Text painted(const PlanNode& node, Place place);
  Text choice(const PlanNode& node, Place place);
  Text slowed(const Slowdown& slowdown, const Text& distance, const Place& place);
  /// Moves a long value into a variable.
  Text shortened(const Text& value, const Place& place);
  Text holdValue(const Text& value, const Place& place);
  void namePoint(Place& place);
  std::vector<Text> channelsOf(const Text& variable) const;

  Text transformed(const PlanNode& node, Place place);
  Text moved(const Shape& shape, const std::vector<Text>& args, const Text& point, const Text& vector) const;
  Text turnedBack(const Shape& shape, const std::vector<Text>& args, const Text& vector) const;
  Text scaleOf(const Shape& shape, const Text& scale) const;
  Text fromOperand(const Shape& shape, const std::vector<Text>& args, const Text& point, const Text& d) const;

  /// A combination while its operands are being folded in.
  struct Fold {
    const PlanNode& node;
    const Shape& shape;
    Place place;
    std::vector<Text> args;
    std::optional<Text> total;
  };
  Text group(const PlanNode& node, Place place);
  Text joined(const Fold& fold, const Text& a, const Text& b) const;
  void foldOperand(Fold& fold, int operand);
  void foldSteps(Fold& fold, const std::vector<Step>& steps);
  void foldRows(Fold& fold);
  const Text& startedTotal(Fold& fold);
  Text reachOf(const Fold& fold) const;

  Text repeated(const PlanNode& node, Place place);
  Text radialCopies(const PlanNode& node, Place place, const Text& count);
  Text gridCopies(const PlanNode& node, Place place, const std::vector<Text>& args);
  Text beyondWindow(const Window& window, const Text& gap, const Place& place);
  void foldCopy(const PlanNode& node, const Place& place, const Text& total);

  const Graph& graph;
  const Plan& plan;
  ExprWriter& exprs;
  Names& names;
  Channels channels;
  bool countsEvals;
  std::vector<int> uses;
  std::map<std::pair<int, bool>, std::string> functions;
  std::map<int, TableText> tables;
  std::set<std::pair<int, bool>> rowFunctions;
  std::string defined;
};

/// The field of `Surface` for a channel.
std::string_view channelField(int channel);
std::string blendSuffix(Blend blend);
/// The variable that holds one of a plan's bits, and the bit's value in it.
std::string maskName(int bit);
std::string maskValue(int bit);

} // namespace sdfc
