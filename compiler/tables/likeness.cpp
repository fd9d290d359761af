#include "compiler/tables/likeness.hpp"

#include "compiler/scene/replacer.hpp"

#include <algorithm>
#include <cmath>

namespace sdfc {
namespace {

constexpr double largestPattern = 48;
constexpr std::size_t longestSignature = 2000;

Role roleOf(const Shape& shape, std::size_t arg) { return shape.op->argument(shape, arg).role; }

/// Only these keep a small error in a length below them small.
bool keepsLengths(const Shape& shape) { return shape.op->effect < Operator::Effect::Rescales; }

/// A call whose arguments are all that a row needs, or null.
const UserCall* lightCallOf(const Graph& graph, ShapeId id) {
  const UserCall* call = graph.written.callOf(id);
  return call && graph.written.functions[call->function].isLight ? call : nullptr;
}

struct Constant {
  ExprId id;
  Role role;
};

/// Visits a shape as a tree: its structure goes in the signature, and its constants in a list.
class Outline {
public:
  Outline(const Graph& shapes, ShapeId id) : graph(shapes) {
    if (graph[id].nodes <= largestPattern) visit(id, true);
    if (signature.empty() || signature.size() > longestSignature) {
      signature = {static_cast<std::uintptr_t>(id)};
      constants.clear();
    }
  }

  std::vector<std::uintptr_t> signature;
  std::vector<Constant> constants;

  /// An exponent chooses code.
  static bool isStructure(const Expr& expr, std::size_t arg) { return expr.op == Op::Pow && arg == 1; }

private:
  template <class... Parts>
  void note(Parts... parts) {
    (signature.push_back(static_cast<std::uintptr_t>(parts)), ...);
  }

  void visit(ShapeId id, bool mayRound) {
    if (const UserCall* call = lightCallOf(graph, id)) {
      note(call->function);
      for (const ExprId arg : call->args) visit(arg, Role::Value);
      return;
    }
    const Shape& shape = graph[id];
    note(reinterpret_cast<std::uintptr_t>(shape.op), reinterpret_cast<std::uintptr_t>(shape.primitive),
         shape.blend, shape.level, shape.dimensions, shape.args.size(), shape.children.size());
    for (std::size_t i = 0; i < shape.args.size(); ++i) {
      const Role role = roleOf(shape, i);
      if (role == Role::Structure)
        note(shape.args[i]);
      else
        visit(shape.args[i], mayRound || role == Role::Paint ? role : Role::Value);
    }
    for (const ShapeId child : shape.children) visit(child, mayRound && keepsLengths(shape));
  }

  void visit(ExprId id, Role role) {
    const Expr& expr = graph[id];
    if (signature.size() > longestSignature) return;
    note(expr.op, expr.width, expr.index, expr.args.size(), expr.boolean ? 1 + expr.value.x : 0);
    if (expr.op == Op::State || expr.op == Op::Loop) note(expr.value.x, expr.value.y);
    if (expr.op == Op::Constant && !expr.boolean) constants.push_back({id, role});
    for (std::size_t i = 0; i < expr.args.size(); ++i) {
      if (isStructure(expr, i))
        note(expr.args[i]);
      else
        visit(expr.args[i], Role::Value);
    }
  }

  const Graph& graph;
};

/// Rebuilds a shape in the order of `Outline`, with the next of `constants` in place of each of its own.
class Substitution {
public:
  Substitution(Graph& shapes, std::vector<ExprId> replacements)
      : graph(shapes), constants(std::move(replacements)) {}

  ShapeId rebuild(ShapeId id) {
    if (const UserCall* call = lightCallOf(graph, id)) return rebuild(*call, graph.origin(id));
    Shape shape = graph[id];
    for (std::size_t i = 0; i < shape.args.size(); ++i)
      if (roleOf(shape, i) != Role::Structure) shape.args[i] = rebuild(shape.args[i]);
    for (ShapeId& child : shape.children) child = rebuild(child);
    const ShapeId pattern = graph.add(std::move(shape));
    graph.annotate(pattern, graph.origin(id));
    return pattern;
  }

private:
  ShapeId rebuild(UserCall call, const Origin& origin) {
    for (ExprId& arg : call.args) arg = rebuild(arg);
    const UserFunction& function = graph.written.functions[call.function];
    const ShapeId pattern = Replacer(graph, reads::column, [&](ExprId symbol) {
      return call.args[std::ranges::find(function.parameters, symbol) - function.parameters.begin()];
    })(function.shape.value());
    graph.annotate(pattern, {.span = origin.span, .name = function.name});
    graph.written.shapeCalls.emplace(pattern, std::move(call));
    return pattern;
  }

  ExprId rebuild(ExprId id) {
    const Expr& expr = graph[id];
    if (expr.op == Op::Constant && !expr.boolean) return constants[next++];
    std::vector<ExprId> args = expr.args;
    for (std::size_t i = 0; i < args.size(); ++i)
      if (!Outline::isStructure(expr, i)) args[i] = rebuild(args[i]);
    return graph.withArgs(id, std::move(args));
  }

  Graph& graph;
  std::vector<ExprId> constants;
  std::size_t next = 0;
};

/// Gives the constants of one kind their columns.
class KindLayout {
public:
  KindLayout(Graph& shapes, Patterns& table, std::span<const std::size_t> kindRows, std::size_t tableRows,
             double stepShare)
      : graph(shapes), patterns(table), members(kindRows), rowCount(tableRows), precision(stepShare) {}

  ShapeId lay(ShapeId first, const std::vector<Outline>& outlines, std::span<const Box> boxes) {
    const std::vector<Constant>& constants = outlines[members[0]].constants;
    if (members.size() == 1 || constants.empty()) return first;
    measure(outlines, boxes);
    std::vector<std::vector<std::optional<Slot>>> places;
    for (std::size_t n = 0; n < constants.size(); ++n) places.push_back(placeConstant(outlines, n));

    std::vector<ExprId> replacements;
    for (std::size_t n = 0; n < constants.size(); ++n) {
      const Expr& constant = graph[constants[n].id];
      std::vector<ExprId> parts;
      for (int i = 0; i < constant.width; ++i) {
        const auto& slot = places[n][i];
        parts.push_back(slot ? graph.component(graph.column(slot->first, ranges[slot->first]), slot->second)
                             : graph.constant(constant.value[i]));
      }
      replacements.push_back(graph.vector(std::move(parts), constant.width));
    }
    return Substitution(graph, std::move(replacements)).rebuild(first);
  }

private:
  using Slot = std::pair<int, int>;

  void measure(const std::vector<Outline>& outlines, std::span<const Box> boxes) {
    for (const std::size_t row : members) {
      double thin = infinity;
      for (int i = 0; i < 3; ++i)
        if (boxes[row].half()[i] > 0) thin = std::min(thin, boxes[row].half()[i]);
      // A thin wall or wire matters by itself, though less than the part's whole size does.
      for (const Constant& constant : outlines[row].constants)
        for (int i = 0; i < 4 && constant.role == Role::Size; ++i)
          if (const double length = std::abs(graph[constant.id].value[i]); length > 0)
            thin = std::min(thin, 4 * length);
      thinnest = std::min(thinnest, thin);
      slenderest = std::min(slenderest, thin / maxOf(boxes[row].half()));
    }
  }

  double stepFor(Role role, const std::vector<double>& values) const {
    if (!(thinnest < infinity)) return 0;
    switch (role) {
    case Role::Offset:
    case Role::Size: return precision * thinnest;
    case Role::Rotation: return precision * std::min(2 * slenderest, 1.0);
    // Paint is stored as its square root, which spaces the levels about as the eye does.
    case Role::Paint: return std::ranges::min(values) >= 0 ? 1.0 / 255 : 0;
    default: return 0;
    }
  }

  std::vector<std::optional<Slot>> placeConstant(const std::vector<Outline>& outlines, std::size_t n) {
    const auto [first, role] = outlines[members[0]].constants[n];
    const int width = graph[first].width;
    std::vector<std::vector<double>> values(width);
    for (const std::size_t row : members)
      for (int i = 0; i < width; ++i) values[i].push_back(graph[outlines[row].constants[n].id].value[i]);
    const auto varies = [](const std::vector<double>& column) {
      return std::ranges::count(column, column[0]) < std::ssize(column);
    };
    std::vector<std::optional<Slot>> slots(width);
    if (std::ranges::none_of(values, varies)) return slots;

    // Offsets and rotations keep their places in a vector, so that every kind reads them alike.
    const bool keepsPlaces = role == Role::Offset || role == Role::Rotation;
    int& next = used[static_cast<std::size_t>(role)];
    if (keepsPlaces) next = (next + 3) / 4 * 4;
    for (int i = 0; i < width; ++i) {
      const auto same = keepsPlaces ? known.end() : known.find({role, values[i]});
      if (same != known.end())
        slots[i] = same->second;
      else if (keepsPlaces || varies(values[i]))
        slots[i] = store(role, next++, values[i]);
    }
    return slots;
  }

  Slot store(Role role, int place, const std::vector<double>& values) {
    const Slot slot{static_cast<int>(role) + roleCount * (place / 4), place % 4};
    const double step = stepFor(role, values);
    const auto [entry, isNew] =
        patterns.columns.try_emplace(slot, ColumnValues{std::vector(rowCount, std::nan("")), step});
    entry->second.step = std::min(entry->second.step, step);
    for (std::size_t i = 0; i < members.size(); ++i) entry->second.values[members[i]] = values[i];
    ranges[slot.first].low[slot.second] = std::ranges::min(values);
    ranges[slot.first].high[slot.second] = std::ranges::max(values);
    return known[{role, values}] = slot;
  }

  Graph& graph;
  Patterns& patterns;
  std::span<const std::size_t> members;
  std::size_t rowCount;
  double precision, thinnest = infinity, slenderest = 1;
  std::array<int, roleCount> used{};
  std::map<std::pair<Role, std::vector<double>>, Slot> known;
  std::map<int, ArgumentRange> ranges;
};

} // namespace

std::vector<int> sortIntoKinds(const Graph& graph, std::span<const ShapeId> shapes) {
  std::map<std::vector<std::uintptr_t>, int> known;
  std::vector<int> kinds;
  for (const ShapeId id : shapes)
    kinds.push_back(
        known.try_emplace(Outline(graph, id).signature, static_cast<int>(known.size())).first->second);
  return kinds;
}

Patterns extractPatterns(Graph& graph, std::span<const ShapeId> rows, std::span<const int> kinds,
                         std::span<const Box> boxes, double precision) {
  std::vector<Outline> outlines;
  std::vector<std::vector<std::size_t>> members(std::ranges::max(kinds) + 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    outlines.emplace_back(graph, rows[row]).signature = std::vector<std::uintptr_t>();
    members[kinds[row]].push_back(row);
  }
  Patterns patterns;
  for (const auto& kind : members)
    patterns.shapes.push_back(
        KindLayout(graph, patterns, kind, rows.size(), precision).lay(rows[kind[0]], outlines, boxes));
  return patterns;
}

} // namespace sdfc
