#pragma once

#include "compiler/library/builtin.hpp"
#include "compiler/source/faults.hpp"
#include "compiler/syntax/tree.hpp"

#include <map>

namespace sdfc {

/// Leaves a statement that cannot be run, for a reason that has been reported elsewhere.
struct Spoiled : std::exception {};

struct SceneModule;

/// One definition of a name.
struct Binding {
  std::string_view name;
  Span span;
  /// A builtin, a `fn`, or else the value in `slot`.
  const Builtin* builtin = nullptr;
  const Node* function = nullptr;
  std::uint32_t slot = 0;
  /// How many scopes are around it. At 0 it belongs to the file of its span.
  int depth = 0;
  /// The binding that it hides, which a call reaches if this one is no function.
  const Binding* hidden = nullptr;
  /// Another import's binding of the same name, which makes a use ambiguous.
  const Binding* rival = nullptr;
  /// An error has been reported that leaves its value in doubt.
  bool isFaulty = false;
  /// The text in which it is visible, unless it is hidden there.
  Span reach;
  /// The `let`, `param`, `fn`, parameter, `for` or `import` that makes it.
  const Node* definition = nullptr;
  /// For the name after an import's `as`: the file, unless that failed.
  const SceneModule* module = nullptr;

  bool namesImport() const { return definition && definition->kind == NodeKind::Import; }
};

/// A parsed file whose names are resolved.
struct SceneModule {
  SyntaxTree tree;
  struct Import {
    /// The string that names it.
    Span name;
    const SceneModule* module;
    /// Its names are then reached through that one.
    bool hasName = false;
  };
  std::vector<Import> imports;
  std::deque<Binding> bindings;
  std::vector<const Binding*> exports;
  /// For each `Name` that is a use or a definition, by node id. Null where the name is unknown.
  std::vector<const Binding*> uses;
  /// An import failed, so any name might have been defined.
  bool lacksImport = false;

  /// Whether the call is `parts.f()`, where `parts` names an import and is no argument.
  bool isQualified(const Node& call) const {
    return call.isDotCall() && uses[call[1].id] && uses[call[1].id]->namesImport();
  }
  std::uint32_t file() const { return tree.root->span.file; }
};

/// Binds every name in the module. Its imports are already resolved.
void resolve(SceneModule& module, FaultList& faults);

/// A scene file with all that it imports, and the pieces of source that come from the command line.
class Program {
public:
  /// Errors go to `found`, and what they spoil is left out. Only a limit in the main file is thrown.
  Program(Sources& files, std::uint32_t mainFile, const std::map<std::string, std::string>& defineTexts,
          const std::string& cameraText, FaultList& found);

  const SceneModule& moduleOf(std::uint32_t file) const { return *byFile[file]; }
  /// Throws `Spoiled` if the name has no sound meaning.
  const Binding& bindingOf(const Node& name) const {
    const Binding* binding = moduleOf(name.span.file).uses[name.id];
    if (!binding || binding->isFaulty || binding->rival) throw Spoiled();
    return *binding;
  }
  std::size_t fileCount() const { return byFile.size(); }

  /// Imports before their importers, so the main file is last.
  std::vector<const SceneModule*> order;
  /// The `param` statement that each name stands for. Where files share a name, the later one has it.
  std::map<std::string_view, const Node*> params;
  /// Expressions, or null for one with an error.
  std::map<std::string, const Node*, std::less<>> defines;
  const Node* camera = nullptr;

private:
  SceneModule& parseModule(std::uint32_t file);
  const SceneModule& load(std::uint32_t file);
  /// Null if it fails.
  const SceneModule* import(const Node& name);
  const Node* loadExpression(const std::string& label, std::string text);

  Sources& sources;
  FaultList& faults;
  std::vector<std::unique_ptr<SceneModule>> byFile;
  /// Null while the file's imports are loading.
  std::map<std::filesystem::path, const SceneModule*> byPath;
};

} // namespace sdfc
