#pragma once
// What a statement changes, and dropping those that change nothing that matters.

#include "compiler/glsl/code.hpp"

#include <unordered_map>

namespace sdfc {

/// What calling a function changes.
struct CallEffect {
  const Function* head = nullptr;
  bool changesGlobals = false;
};
/// By name. A call of any other function changes nothing. With none known, a call that is a statement is
/// kept.
using CallEffects = std::unordered_map<std::string, CallEffect>;

/// Visits the places that a statement assigns, without those inside a block. Says whether it changes more.
bool forEachWrite(const Statement& statement, const CallEffects& effects,
                  const std::function<void(const Term& place)>& visit);

/// The variables that are assigned after their declaration.
NameSet assignedIn(const Statements& statements, const CallEffects& effects);

/// Keeps what leads to a result, or to a variable that `matters`. Says whether it dropped anything.
bool dropDeadCode(Statements& statements, const CallEffects& effects,
                  const std::function<bool(const std::string&)>& matters);

} // namespace sdfc
