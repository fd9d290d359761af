#pragma once

#include "compiler/library/builtin.hpp"
#include "compiler/syntax/tree.hpp"

#include <map>

namespace sdfc {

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
};

/// A parsed file whose names are resolved.
struct SceneModule {
  SyntaxTree tree;
  std::vector<const SceneModule*> imports;
  std::deque<Binding> bindings;
  std::vector<const Binding*> exports;
  /// For each `Name` that is a use, by node id.
  std::vector<const Binding*> uses;

  std::uint32_t file() const { return tree.root->span.file; }
};

/// Binds every name in the module, or throws. Its imports are already resolved.
void resolve(SceneModule& module);

/// A scene file with all that it imports, and the pieces of source that come from the command line.
class Program {
public:
  Program(Sources& files, std::uint32_t mainFile, const std::map<std::string, std::string>& defineTexts,
          const std::string& cameraText);

  const SceneModule& moduleOf(std::uint32_t file) const { return *byFile[file]; }
  const Binding& bindingOf(const Node& name) const { return *moduleOf(name.span.file).uses[name.id]; }
  std::size_t fileCount() const { return byFile.size(); }

  /// Imports before their importers, so the main file is last.
  std::vector<const SceneModule*> order;
  /// The `param` statement that each name stands for. Where files share a name, the later one has it.
  std::map<std::string_view, const Node*> params;
  /// Expressions.
  std::map<std::string, const Node*, std::less<>> defines;
  const Node* camera = nullptr;

private:
  SceneModule& parseModule(std::uint32_t file);
  const SceneModule& load(std::uint32_t file);
  const SceneModule& import(const Node& name);
  const Node& loadExpression(const std::string& label, std::string text);

  Sources& sources;
  std::vector<std::unique_ptr<SceneModule>> byFile;
  /// Null while the file's imports are loading.
  std::map<std::filesystem::path, const SceneModule*> byPath;
};

} // namespace sdfc
