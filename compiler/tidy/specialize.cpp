#include "compiler/tidy/program.hpp"

#include <algorithm>

namespace sdfc {
namespace {

using Kind = Statement::Kind;

Term nameOf(const std::string& text) { return variable("", text); }

bool isLight(const Term& value) {
  const auto isLiteral = [](const Term& part) { return part->kind == Term::Kind::Literal; };
  return value.isTrivial() ||
         (value->text.starts_with("vec") && value->parts.size() == 1 && isLiteral(value->parts[0]));
}

/// A little arithmetic at most, on what is never assigned.
bool isSteady(const Term& value, const NameSet& assigned) {
  if (value->kind != Term::Kind::Infix) return isLight(value) && !assigned.contains(variableOf(value));
  return std::ranges::all_of(value->parts,
                             [&](const Term& part) { return part.isTrivial() && isSteady(part, assigned); });
}

/// A copy of a variable that is not needed again becomes that variable.
void reuseCopied(Statements& list) {
  for (auto copy = list.begin(); copy != list.end(); ++copy) {
    if (copy->kind != Kind::Declare || !copy->value || copy->value->kind != Term::Kind::Name) continue;
    const Term original = copy->value;
    const auto declares = [&](const Statement& own) {
      return own.kind == Kind::Declare && own.target->text == original->text;
    };
    Statements rest(copy + 1, list.end());
    if (std::none_of(list.begin(), copy, declares) || namesIn(rest).contains(original->text)) continue;
    fold(rest, {{copy->target->text, original}});
    list.erase(copy, list.end());
    std::ranges::move(rest, std::back_inserter(list));
    return;
  }
}

class Specializer {
public:
  Specializer(ShaderProgram& whole, const Kinds& known) : program(whole), kinds(known) {
    for (const Kinds::Kind& kind : kinds.all) ranks.emplace(kind.name, static_cast<int>(ranks.size()));
  }

  std::map<std::string, std::string> run() {
    std::vector<std::string> callers;
    for (const auto& [name, function] : program.functions) callers.push_back(name);
    std::erase_if(callers,
                  [&](const std::string& name) { return !callCopies(program.functions.at(name).body); });
    prune(program);
    for (const auto& [name, function] : program.functions)
      forEachTerm(function.body, [&](const Term& term) {
        if (term->kind == Term::Kind::Call && originals.contains(term->text)) ++calls[term->text];
      });
    effects = program.effects();
    for (const std::string& name : callers)
      if (program.functions.contains(name)) inlineCopies(program.functions.at(name));
    prune(program);
    return originals;
  }

private:
  /// Says whether it found any call with a known kind.
  bool callCopies(Statements& body) {
    bool isFound = false;
    rewrite(body, [&](const Term& term) {
      const auto callee =
          term->kind == Term::Kind::Call ? program.functions.find(term->text) : program.functions.end();
      if (callee == program.functions.end() || term->parts.empty() || !ranks.contains(term->parts[0]->text) ||
          callee->second.head.parameters[0].name->text != kinds.parameter)
        return term;
      isFound = true;
      return call("", copyOf(callee->second, term->parts[0]), {term->parts.begin() + 1, term->parts.end()});
    });
    return isFound;
  }

  std::string copyOf(const FunctionCode& original, const Term& kind) {
    std::string name = original.head.name + kinds.all[ranks.at(kind->text)].suffix;
    if (!originals.emplace(name, original.head.name).second) return name;
    FunctionCode copy = original;
    copy.head.name = name;
    copy.head.parameters.erase(copy.head.parameters.begin());
    fold(copy.body, {{kinds.parameter, kind}}, ranks);
    callCopies(copy.body);
    program.functions.emplace(name, std::move(copy));
    return name;
  }

  void inlineCopies(FunctionCode& caller) {
    NameSet taken = declaredIn(caller.body);
    for (const Function::Parameter& parameter : caller.head.parameters) taken.insert(parameter.name->text);
    inlineCalls(caller.body, taken);
    while (propagate(caller)) {
    }
    forEachList(caller.body, reuseCopied);
  }

  void inlineCalls(Statements& body, NameSet& taken) {
    forEachList(body, [&](Statements& list) {
      Statements result;
      for (Statement& statement : list) {
        const bool isWhole =
            statement.kind <= Kind::Do && statement.value && statement.value->kind == Term::Kind::Call;
        if (isWhole && calls.contains(statement.value->text) && expand(statement, taken, result)) continue;
        result.push_back(std::move(statement));
      }
      list = std::move(result);
    });
  }

  /// Adds the body of the function that a statement calls, if only this calls it and it returns only at its
  /// end.
  bool expand(Statement& statement, NameSet& taken, Statements& result) {
    FunctionCode& callee = program.functions.at(statement.value->text);
    int returns = 0;
    forEachStatement(callee.body, [&](const Statement& own) { returns += own.kind == Kind::Return; });
    if ((calls.at(callee.head.name) > 1 && callee.body.size() > 1) ||
        returns > (callee.head.type == "void" ? 0 : 1)) {
      inlineCopies(callee);
      return false;
    }

    Statements body = callee.body, copies;
    const NameSet assigned = assignedIn(body, effects);
    std::map<std::string, Term> values;
    const auto rename = [&](const std::string& name) {
      std::string fresh = name;
      for (int number = 2; !taken.insert(fresh).second; ++number) fresh = name + std::to_string(number);
      return (values[name] = nameOf(fresh))->text;
    };
    for (std::size_t i = 0; i < callee.head.parameters.size(); ++i) {
      const auto& [own, qualifier] = callee.head.parameters[i];
      const Term& arg = statement.value->parts[i];
      if (callee.head.parameters[i].isOutput() || (isLight(arg) && !assigned.contains(own->text)))
        values[own->text] = arg;
      else
        copies.push_back({Kind::Declare, variable(own->type, rename(own->text)), arg});
    }
    forEachList(body, [&](Statements& list) {
      for (Statement& own : list)
        if (own.kind == Kind::Declare)
          own.target =
              variable(own.target->type, values.contains(own.target->text) ? values[own.target->text]->text
                                                                           : rename(own.target->text));
    });
    fold(body, values, ranks);
    if (returns > 0) {
      statement.value = body.back().value;
      body.back() = statement;
    }
    inlineCalls(body, taken);
    for (Statements* list : {&copies, &body}) std::ranges::move(*list, std::back_inserter(result));
    return true;
  }

  /// Puts each variable that only names something as short in its place. Says whether there was any.
  bool propagate(FunctionCode& function) const {
    forEachList(function.body, joinDeclarations);
    const NameSet assigned = assignedIn(function.body, effects), used = namesIn(function.body);
    std::map<std::string, int> declarations;
    std::map<std::string, Term> values, structs;
    forEachStatement(function.body, [&](const Statement& own) {
      if (own.kind != Kind::Declare) return;
      const std::string& name = own.target->text;
      if (++declarations[name] > 1 || !own.value || assigned.contains(name) || !used.contains(name)) return;
      if (isLight(own.value) && !assigned.contains(variableOf(own.value))) values[name] = own.value;
      if (program.structs.contains(own.value->text)) structs[name] = own.value;
    });
    for (auto* known : {&values, &structs})
      std::erase_if(*known, [&](const auto& entry) { return declarations[entry.first] > 1; });

    // A field gets a name for a moment, so that what it is in is folded.
    rewrite(function.body, [&](const Term& term) {
      const auto made = term->kind == Term::Kind::Member ? structs.find(term->parts[0]->text) : structs.end();
      if (made == structs.end() || term->parts[0]->kind != Term::Kind::Name) return term;
      const Statements& fields = program.structs.at(made->second->text).fields;
      const auto field =
          std::ranges::find_if(fields, [&](const Statement& own) { return own.target->text == term->text; });
      const Term& value = made->second->parts[field - fields.begin()];
      if (!isSteady(value, assigned)) return term;
      const std::string name = made->first + '.' + term->text;
      values[name] = value;
      return nameOf(name);
    });
    fold(function.body, values, ranks);
    const auto matters = [&](const std::string& name) { return !declarations.contains(name); };
    return dropDeadCode(function.body, effects, matters) || !values.empty();
  }

  ShaderProgram& program;
  const Kinds& kinds;
  std::map<std::string, int> ranks, calls;
  std::map<std::string, std::string> originals;
  CallEffects effects;
};

} // namespace

std::map<std::string, std::string> specialize(ShaderProgram& program, const Kinds& kinds) {
  return Specializer(program, kinds).run();
}

} // namespace sdfc
