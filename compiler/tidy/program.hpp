#pragma once
// A shader's functions and structs as trees, for passes that see all of it.

#include "compiler/glsl/dead_code.hpp"

#include <map>

namespace sdfc {

struct ShaderProgram {
  std::map<std::string, FunctionCode> functions;
  std::map<std::string, Struct> structs;
  /// The functions that keep their parameters, since hosts and authors call them.
  NameSet roots;
  /// The global variables that only these functions use.
  NameSet variables;
  /// The words in the code that is not here as trees.
  NameSet opaqueWords;

  /// Drops the functions that the roots do not reach.
  void dropUnreached();
  CallEffects effects() const;
};

/// Works out what is known: conditions on literals, sums with zero, and the branches that those decide.
/// `values` stand for names, and `ranks` order the names of kinds.
void fold(Statements& body, const std::map<std::string, Term>& values,
          const std::map<std::string, int>& ranks = {});

/// Joins a declaration with the statement that only sets it, or that only hands it on.
void joinDeclarations(Statements& list);

/// Drops the code, parameters and fields that nothing reads, and the functions that only call another.
void prune(ShaderProgram& program);

/// A parameter that callers set to one of a few names.
struct Kinds {
  std::string parameter;
  struct Kind {
    std::string name, suffix;
  };
  /// In the order of their values.
  std::vector<Kind> all;
};

/// Gives each kind its own copy of the functions that take one, and writes a copy that is called once into
/// its caller. Returns each remaining copy's original.
std::map<std::string, std::string> specialize(ShaderProgram& program, const Kinds& kinds);

} // namespace sdfc
