#pragma once
// A plan's nodes as GLSL. Each operator writes its own shape, and this decides what becomes a function.

#include "compiler/shader/buffers.hpp"
#include "compiler/shader/formulas/exprs.hpp"

namespace sdfc {

/// The material channels that differ somewhere from the defaults. A `Surface` carries only these.
using Channels = std::vector<int>;

inline bool has(const Channels& channels, Channel channel) {
  return std::ranges::count(channels, indexOf(channel)) > 0;
}

/// The field of `Surface` for a channel.
std::string_view channelField(int channel);

/// What steep shapes lower to a safe step. Like `subset`, it has this name in every function that needs it.
inline Term stepLimit() { return variable("float", "limit"); }

/// A generated function. It is given all that it might need, and takes what it reads.
struct Callable {
  Function function;
  std::vector<bool> takes;
  /// `subset` and `limit`, which the caller must have.
  std::vector<Term> context;

  Term operator()(const std::vector<Term>& args) const;
  bool needs(const Term& name) const { return std::ranges::count(context, name) > 0; }
};

class ShapeWriter {
public:
  ShapeWriter(const Graph& shapes, const Plan& written, Module& target, ExprWriter& exprWriter, Channels used,
              bool counting);

  Term value(const PlanNode& node, const Scope& scope);
  /// A node's only operand, within its bounding volume.
  Term operand(const PlanNode& node, Scope scope);
  /// A shape's arguments, or those `chosen`. This names the scope's point and normal if they read them.
  std::vector<Term> arguments(const Shape& shape, Scope& scope,
                              const std::optional<std::vector<int>>& chosen = {});
  /// `body` is the plan of the function that it calls.
  Term userCall(const UserCall& call, const PlanNode& body, Scope& scope);
  /// A global that holds a paint's material, if the user has named that.
  Term namedMaterial(const Shape& paint);
  /// Adds the definitions of a primitive that was made while compiling.
  void include(const Primitive& primitive);

  /// Defines `<name>Word(i)`, which gives `each` of these at a time.
  void defineWords(const std::string& name, const std::vector<std::uint32_t>& words, int each);

  /// Asks for a fixed file, by its path without `.glsl`.
  void use(Section section, std::string_view path) { files.emplace(path, section); }

  /// The start of a function of `p`, or of `p` and `n` that gives a `Surface`.
  Scope entry(Body& body, bool painted) const;
  std::vector<Term> channelsOf(const Term& surface) const;
  Callable define(Function function, Body body);
  /// The function that `make` gave at the first call for this owner and role.
  const Callable& once(const void* owner, std::string_view role, const std::function<Callable()>& make);
  bool hasFunction(const PlanNode& node, const Scope& scope) const;

  const Graph& graph;
  const Plan& plan;
  Module& module;
  ExprWriter& exprs;
  Buffers buffers;
  const Channels channels;
  /// Their defaults.
  const std::vector<Term> plainChannels;
  /// The files that accelerators have asked for, and their own switches.
  std::map<std::string_view, Section> files;
  Switches switches;
  /// Whether `partField` limits the step.
  bool hasSteepParts = false;
  /// The names of the kinds in each plain table.
  std::map<const Table*, std::vector<Term>> kinds;

private:
  void countUses(const PlanNode& node);
  bool deservesFunction(const PlanNode& node, const Scope& scope);
  /// `args` are for the scope's `parameters`.
  Term viaFunction(const PlanNode& node, const Scope& scope, const std::vector<Term>& args);
  Term expand(const PlanNode& node, Scope scope);

  bool countsEvals;
  std::unordered_map<const PlanNode*, int> uses;
  std::map<std::pair<const void*, std::string_view>, Callable> functions;
  std::set<const Primitive*> included;
  /// Unpainted operands of what is painted, which the field and the materials both need.
  std::set<const PlanNode*> underPaint;
  std::map<const Origin*, Term> materials;
  /// By their text. Two plans of one shape are often written alike.
  std::map<std::string, Callable> byText;
};

} // namespace sdfc
