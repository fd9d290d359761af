#pragma once

#include "compiler/library/context.hpp"

namespace sdfc {

class Call;

struct BuiltinParameter {
  std::string name;
  bool byName = false, optional = false;
  /// It takes all the positional arguments that are left.
  bool rest = false;
  /// One number for each axis may stand in its place.
  bool spreads = false;
  /// Unset where the builtin works out its own default.
  Value fallback;
};

struct Builtin {
  /// As the manual shows it, such as `smin(shapes...; k, kind="quadratic")`; a constant has no brackets.
  /// Parameters after `;` are by name only. `name?` is optional, and `*name` spreads; that star is not shown.
  std::string signature;
  std::string doc;
  /// A whole scene that uses it.
  std::string example;
  std::function<Value(Call&)> run;

  /// These are filled in from the signature.
  std::string name;
  std::string_view topic;
  bool isConstant = false;
  std::vector<BuiltinParameter> parameters;
  /// How many arguments `paint` and its like give it.
  Context::Arity arity{1, 1};
  /// It is GLSL's function of that name.
  bool repeatsGlsl = false;
  /// For what `image` and `channel` give: the place in `Graph::samplers`.
  std::optional<int> sampler;
};

/// Fills in what the signature says.
void readSignature(Builtin& builtin);

/// In the manual's order.
std::span<const Builtin> builtins();
const Builtin* findBuiltin(std::string_view name);

/// The topics, each from its own file.
std::vector<Builtin> shapeBuiltins(int dimensions);
std::vector<Builtin> lookBuiltins();
std::vector<Builtin> mathsBuiltins();
std::vector<Builtin> formulaBuiltins();
std::vector<Builtin> outlineBuiltins();
std::vector<Builtin> listBuiltins();
Builtin glslBuiltin();
Builtin iterateBuiltin();

/// These come from modelling/.
Builtin hullBuiltin();
Builtin alignBuiltin();

/// These come from the records in operators/.
std::vector<Builtin> solidifierBuiltins();
Builtin sweepBuiltin();
Builtin loftBuiltin();
std::vector<Builtin> taperBuiltins();
std::vector<Builtin> combiningBuiltins();
std::vector<Builtin> transformBuiltins();
std::vector<Builtin> surfaceBuiltins();
std::vector<Builtin> deformationBuiltins();
std::vector<Builtin> repeatBuiltins();
std::vector<Builtin> paintBuiltins();

/// The linear value of sRGB components.
Value linearFromSrgb(const Maths& maths, const Value& srgb);

} // namespace sdfc
