#include "compiler/glsl/names.hpp"
#include "compiler/tidy/program.hpp"

#include <algorithm>
#include <set>

namespace sdfc {
namespace {

using Kind = Statement::Kind;

bool mentions(const Term& term, const std::string& name) {
  bool found = false;
  forEachTerm(term, [&](const Term& part) { found |= part->kind == Term::Kind::Name && part->text == name; });
  return found;
}

/// The variables and the fields that some code reads, by name.
struct Reads {
  NameSet variables, fields;

  void add(const Statements& body, const CallEffects& effects) {
    forEachStatement(body, [&](const Statement& statement) {
      if (statement.kind == Kind::Assign) addPlace(statement.target, effects);
      addValue(statement.value, effects);
    });
  }

private:
  void addPlace(const Term& place, const CallEffects& effects) {
    if (place->kind == Term::Kind::Index) addValue(place->parts[1], effects);
    // Only the last field of a place goes unread.
    for (Term outer = place; !outer->parts.empty(); outer = outer->parts[0])
      if (outer->parts[0]->kind == Term::Kind::Member) fields.insert(outer->parts[0]->text);
  }

  void addValue(const Term& term, const CallEffects& effects) {
    if (!term) return;
    if (term->kind == Term::Kind::Name) variables.insert(term->text);
    if (term->kind == Term::Kind::Member) fields.insert(term->text);
    const auto effect = term->kind == Term::Kind::Call ? effects.find(term->text) : effects.end();
    for (std::size_t i = 0; i < term->parts.size(); ++i)
      if (effect != effects.end() && effect->second.head->parameters[i].qualifier == "out")
        addPlace(term->parts[i], effects);
      else
        addValue(term->parts[i], effects);
  }
};

class Pruner {
public:
  explicit Pruner(ShaderProgram& pruned) : program(pruned) {}

  /// Says whether it changed anything.
  bool round() {
    inlineForwarders();
    program.dropUnreached();
    effects = program.effects();
    for (const auto& [name, function] : program.functions) {
      Reads& own = reads[name];
      own.add(function.body, effects);
      all.fields.insert(own.fields.begin(), own.fields.end());
      const NameSet locals = localsOf(function);
      for (const std::string& variable : own.variables)
        if (!locals.contains(variable)) all.variables.insert(variable);
    }
    findDeadFields();
    findOutputs();
    for (auto& [name, function] : program.functions) dropStatements(function);
    for (auto& [name, function] : program.functions)
      if (!program.roots.contains(name)) findDeadParameters(function);
    dropArguments();
    return hasChanged;
  }

private:
  static NameSet localsOf(const FunctionCode& function) {
    NameSet locals = declaredIn(function.body);
    for (const Function::Parameter& parameter : function.head.parameters)
      if (!parameter.isOutput()) locals.insert(parameter.name->text);
    return locals;
  }

  /// Such as `float field(vec3 p) { return map(p); }`.
  void inlineForwarders() {
    std::map<std::string, std::string> targets;
    for (const auto& [name, function] : program.functions) {
      const auto& [head, body] = function;
      if (program.roots.contains(name) || !isOwnName(name) || body.size() != 1 ||
          body[0].kind != Kind::Return)
        continue;
      const Term& result = body[0].value;
      const auto isPassed = [](const Term& arg, const Function::Parameter& own) {
        return arg->kind == Term::Kind::Name && arg->text == own.name->text;
      };
      if (result->kind == Term::Kind::Call && program.functions.contains(result->text) &&
          std::ranges::equal(result->parts, head.parameters, isPassed))
        targets[name] = result->text;
    }
    if (targets.empty()) return;
    hasChanged = true;
    for (auto& [name, function] : program.functions)
      rewrite(function.body, [&](const Term& term) {
        const auto target = term->kind == Term::Kind::Call ? targets.find(term->text) : targets.end();
        return target == targets.end() ? term : call("", target->second, term->parts);
      });
  }

  bool isDeadField(const Term& place) const {
    return place->kind == Term::Kind::Member && deadFields.contains(place->text);
  }

  void findDeadFields() {
    NameSet kept;
    for (const auto& [name, structure] : program.structs) {
      const bool isPublic = std::ranges::any_of(program.roots, [&, &type = name](const std::string& root) {
        return program.functions.contains(root) && program.functions.at(root).head.type == type;
      });
      const auto isRead = [&](const Statement& field) { return all.fields.contains(field.target->text); };
      // A struct may not be empty.
      if (std::ranges::none_of(structure.fields, isRead)) kept.insert(structure.fields[0].target->text);
      for (const Statement& field : structure.fields) {
        const std::string& own = field.target->text;
        const bool isSwizzle = own.find_first_not_of("xyzwrgba") == std::string::npos;
        (isPublic || isSwizzle || program.opaqueWords.contains(name) || isRead(field) ? kept : deadFields)
            .insert(own);
      }
    }
    std::erase_if(deadFields, [&](const std::string& field) { return kept.contains(field); });
  }

  /// Finds the outputs that some caller reads.
  void findOutputs() {
    for (const auto& [name, function] : program.functions) {
      const NameSet locals = localsOf(function), &read = reads[name].variables;
      forEachTerm(function.body, [&](const Term& term) {
        for (std::size_t i = 0; term->kind == Term::Kind::Call && i < term->parts.size(); ++i) {
          const Term& arg = term->parts[i];
          const bool isUnread =
              arg->kind == Term::Kind::Name && locals.contains(arg->text) && !read.contains(arg->text);
          if (!isUnread && !isDeadField(arg) && effects.contains(term->text))
            readOutputs.emplace(term->text, i);
        }
      });
    }
  }

  void dropStatements(FunctionCode& function) {
    forEachList(function.body, [&](Statements& list) {
      for (Statement& statement : list)
        if (statement.kind == Kind::Assign && isDeadField(statement.target)) {
          statement.kind = Kind::Do;
          statement.target = {};
        }
    });
    const NameSet locals = localsOf(function);
    hasChanged |= dropDeadCode(function.body, effects, [&](const std::string& name) {
      const bool isOutput = std::ranges::any_of(
          function.head.parameters, [&](const Function::Parameter& own) { return own.name->text == name; });
      return !locals.contains(name) &&
             (isOutput || !program.variables.contains(name) || all.variables.contains(name));
    });
    forEachList(function.body, joinDeclarations);
  }

  void findDeadParameters(FunctionCode& function) {
    const NameSet used = namesIn(function.body);
    for (std::size_t i = 0; i < function.head.parameters.size(); ++i) {
      const Function::Parameter& parameter = function.head.parameters[i];
      const bool isUnread = parameter.qualifier == "out" && !readOutputs.contains({function.head.name, i});
      if (used.contains(parameter.name->text) && !isUnread) continue;
      dropped[function.head.name].insert(i);
      if (used.contains(parameter.name->text))
        function.body.insert(function.body.begin(), {Kind::Declare, parameter.name});
    }
  }

  template <class Item>
  static std::vector<Item> without(const std::vector<Item>& items, const std::set<std::size_t>& places) {
    std::vector<Item> kept;
    for (std::size_t i = 0; i < items.size(); ++i)
      if (!places.contains(i)) kept.push_back(items[i]);
    return kept;
  }

  void dropArguments() {
    for (const auto& [name, places] : dropped) {
      Function& head = program.functions.at(name).head;
      head.parameters = without(head.parameters, places);
    }
    for (auto& [name, structure] : program.structs) {
      for (std::size_t i = 0; i < structure.fields.size(); ++i)
        if (deadFields.contains(structure.fields[i].target->text)) dropped[name].insert(i);
      if (dropped.contains(name)) structure.fields = without(structure.fields, dropped[name]);
    }
    if (dropped.empty()) return;
    hasChanged = true;
    for (auto& [name, function] : program.functions)
      rewrite(function.body, [&](const Term& term) {
        const auto places = term->kind == Term::Kind::Call ? dropped.find(term->text) : dropped.end();
        return places == dropped.end() ? term : term.withParts(without(term->parts, places->second));
      });
  }

  ShaderProgram& program;
  CallEffects effects;
  std::map<std::string, Reads> reads;
  Reads all;
  NameSet deadFields;
  std::set<std::pair<std::string, std::size_t>> readOutputs;
  /// The arguments to leave out of the calls of a function or a constructor.
  std::map<std::string, std::set<std::size_t>> dropped;
  bool hasChanged = false;
};

} // namespace

void joinDeclarations(Statements& list) {
  for (std::size_t i = list.size(); i-- > 0;) {
    if (list[i].kind != Kind::Declare) continue;
    const std::string name = list[i].target->text;
    std::size_t next = i + 1;
    while (!list[i].value && next < list.size() && !namesIn({list[next]}).contains(name)) ++next;
    if (next == list.size()) continue;
    Statement& use = list[next];
    const auto isIt = [&](const Term& term) {
      return term && term->kind == Term::Kind::Name && term->text == name;
    };
    const auto isLastUse = [&] {
      return (!use.target || !mentions(use.target, name)) &&
             !namesIn({list.begin() + static_cast<std::ptrdiff_t>(next) + 1, list.end()}).contains(name);
    };
    const bool isPlain = !list[i].value || list[i].value.isTrivial() || list[i].value->length < 12;
    if (use.kind == Kind::Assign && isIt(use.target) && !mentions(use.value, name) && isPlain) {
      use.kind = Kind::Declare;
      use.target = list[i].target;
    } else if (use.kind <= Kind::Return && isIt(use.value) && list[i].value && isOwnName(name) &&
               isLastUse()) {
      use.value = list[i].value;
      if (use.comment.empty()) use.comment = list[i].comment;
    } else {
      continue;
    }
    if (use.above.empty()) use.above = list[i].above;
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void prune(ShaderProgram& program) {
  while (Pruner(program).round()) {
  }
}

} // namespace sdfc
