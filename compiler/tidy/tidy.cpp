#include "compiler/tidy/tidy.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/tidy/read.hpp"

namespace sdfc {

void tidy(Module& module, const std::vector<std::string>& roots, const std::map<std::string, Term>& values,
          const Kinds& kinds) {
  ShaderProgram program{.roots = {roots.begin(), roots.end()}};
  for (const Definition* definition : module.definitionsUnder(roots)) {
    const auto& [code, names, kind] = *definition;
    if (kind == Definition::Kind::Function) {
      fold(program.functions.emplace(names[0], readFunction(code)).first->second.body, values);
    } else if (kind == Definition::Kind::Struct) {
      program.structs.emplace(names[0], readStruct(code));
    } else if (kind == Definition::Kind::Variable) {
      program.variables.insert(names.begin(), names.end());
    } else {
      for (const Identifier& identifier : identifiersOf(code)) {
        program.opaqueWords.emplace(identifier.name);
        if (identifier.isCalled) program.roots.emplace(identifier.name);
      }
    }
  }
  prune(program);
  std::map<std::string, std::string> originals;
  if (!kinds.all.empty()) originals = specialize(program, kinds);

  for (const auto& [name, function] : program.functions)
    module.replace(originals.contains(name) ? originals[name] : name,
                   {print(function.head, function.body), {name}, Definition::Kind::Function});
  for (const auto& [name, structure] : program.structs)
    module.replace(name, {print(structure), {name}, Definition::Kind::Struct});
}

} // namespace sdfc
