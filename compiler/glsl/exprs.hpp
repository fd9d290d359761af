#pragma once
// Run-time expressions as GLSL.

#include "compiler/glsl/body.hpp"
#include "compiler/glsl/names.hpp"
#include "compiler/scene/scene.hpp"

namespace sdfc {

/// What the variables of an expression are called where it is written.
struct Site {
  Body* body = nullptr;
  Text point, normal;
  std::map<int, Text> cells;
};

/// The field of a table's row that holds a column.
std::string columnName(int index);

/// What changes only from frame to frame goes into globals, which one function sets before any marching.
class ExprWriter {
public:
  /// Params are written as `@` and their entry in `paramNames`, for `renamed` to finish.
  ExprWriter(const Graph& written, Names& shaderNames, std::vector<std::string> params);

  /// What they share goes into variables of the site's body. Its point must be a name if they read it.
  std::vector<Text> write(std::span<const ExprId> ids, const Site& site);
  Text write(ExprId id, const Site& site) { return write({&id, 1}, site).front(); }
  /// For one that reads only the time, the mouse and params.
  Text perFrame(ExprId id) { return write(id, {}); }

  bool isAnimated() const { return !animation.statements().empty(); }
  /// The globals and `void animate()`.
  std::string definitions() const;

private:
  struct Batch {
    const Site& site;
    std::unordered_map<ExprId, int> uses;
    std::unordered_map<ExprId, Text> held;
  };

  void countUses(ExprId id, Batch& batch);
  Text text(ExprId id, Batch& batch, bool parentVaries);
  Text spell(const Expr& expr, const std::vector<Text>& args, const Site& site);
  Text spellFunction(const Expr& expr, std::vector<Text> args) const;
  Text spellPower(const Expr& expr, const std::vector<Text>& args) const;
  Text global(const std::string& type, std::string_view name, const Text& value);

  const Graph& graph;
  Names& names;
  std::vector<std::string> paramNames;
  bool hasManySines;
  std::unordered_map<ExprId, Text> globals;
  std::unordered_map<ExprId, std::string> localNames;
  std::string declarations;
  Body animation;
};

} // namespace sdfc
