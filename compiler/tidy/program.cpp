#include "compiler/tidy/program.hpp"

namespace sdfc {

void ShaderProgram::dropUnreached() {
  NameSet reached;
  const auto reach = [&](const auto& self, const std::string& name) -> void {
    const auto found = functions.find(name);
    if (found == functions.end() || !reached.insert(name).second) return;
    forEachTerm(found->second.body, [&](const Term& term) {
      if (term->kind == Term::Kind::Call) self(self, term->text);
    });
  };
  for (const std::string& root : roots) reach(reach, root);
  std::erase_if(functions, [&](const auto& entry) { return !reached.contains(entry.first); });
}

CallEffects ShaderProgram::effects() const {
  CallEffects known;
  const auto find = [&](const auto& self, const std::string& name) -> void {
    const auto found = functions.find(name);
    if (found == functions.end() || known.contains(name)) return;
    const auto& [head, body] = found->second;
    forEachTerm(body, [&](const Term& term) {
      if (term->kind == Term::Kind::Call) self(self, term->text);
    });
    NameSet own = declaredIn(body);
    for (const Function::Parameter& parameter : head.parameters) own.insert(parameter.name->text);
    bool changesGlobals = false;
    forEachStatement(body, [&](const Statement& statement) {
      const bool changesMore = forEachWrite(
          statement, known, [&](const Term& place) { changesGlobals |= !own.contains(variableOf(place)); });
      changesGlobals |= changesMore;
    });
    known[name] = {&head, changesGlobals};
  };
  for (const auto& [name, function] : functions) find(find, name);
  return known;
}

} // namespace sdfc
