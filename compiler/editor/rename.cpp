#include "compiler/editor/rename.hpp"

#include "compiler/source/wording.hpp"
#include "compiler/std/standard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace sdfc::editor {
namespace {

namespace fs = std::filesystem;

std::string readScene(const Workspace& workspace, const fs::path& path) {
  if (std::optional<std::string> text = workspace.textOf(path)) return std::move(*text);
  std::ifstream stream(path, std::ios::binary);
  return readSourceText(stream);
}

/// The scenes that can see one definition, and its mentions in them.
class UseSearch {
public:
  UseSearch(const Workspace& open, const Analysis& analysis, const Binding& binding)
      : workspace(open), name(binding.name), home(identityOf(analysis.sources[binding.span.file].path)),
        start(binding.span.begin) {
    add(analysis);
    // The parameters of a file's own functions are named in calls, so they are seen from outside too.
    if (binding.depth > (binding.definition->kind == NodeKind::Parameter ? 1 : 0)) return;
    const fs::path own = identityOf(analysis.sources[Analysis::mainFile].path);
    for (const fs::path& path : workspace.scenesNear(home)) {
      if (path == own || path == home) continue;
      std::string text = readScene(workspace, path);
      if (text.find("import") == std::string::npos || text.find(name) == std::string::npos) continue;
      add(others.emplace_back(path, std::move(text),
                              [&](const fs::path& file) { return workspace.textOf(file); }));
    }
  }

  void checkRename(std::string_view newName) const {
    for (const Analysis* scene : scenes) {
      requireAllSeen(*scene);
      const auto provide = [&](const fs::path& path) {
        const auto found = uses.find(identityOf(path));
        return found == uses.end() ? workspace.textOf(path) : renamed(found->second, newName);
      };
      const SourceFile& main = scene->sources[Analysis::mainFile];
      const Analysis after(main.path, provide(main.path).value_or(main.text), provide);
      if (meaningsOf(after) != meaningsOf(*scene) || after.faults.found.size() > scene->faults.found.size())
        throw RenameRefusal(fmt::format("renaming {} to {} would change the meaning of {}", ticked(name),
                                        ticked(newName), ticked(main.path.filename().string())));
    }
  }

  UsesByFile uses;

private:
  void add(const Analysis& scene) {
    if (!scene.program) return;
    const auto isHome = [&](const SceneModule* module) {
      return identityOf(scene.sources[module->file()].path) == home;
    };
    const auto found = std::ranges::find_if(scene.program->order, isHome);
    if (found == scene.program->order.end()) return;
    scenes.push_back(&scene);
    std::map<std::uint32_t, std::vector<std::uint32_t>> offsets;
    for (const Mention& mention : scene.mentions)
      if (mention.binding && mention.binding->span.file == (*found)->file() &&
          mention.binding->span.begin == start)
        offsets[mention.span.file].push_back(mention.span.begin);
    for (const auto& [file, places] : offsets) {
      NameUses& known = uses[identityOf(scene.sources[file].path)];
      known.file = scene.sources[file];
      known.offsets.insert(places.begin(), places.end());
    }
  }

  /// Throws where the name is also written in a way that renaming would miss or spoil.
  void requireAllSeen(const Analysis& scene) const {
    for (const SceneModule* module : scene.program.value().order)
      if (module->tree.unreadNames.contains(name))
        throw RenameRefusal(fmt::format("{} is in a statement of {} that has a syntax error; mend that first",
                                        ticked(name),
                                        ticked(scene.sources[module->file()].path.filename().string())));
  }

  std::string renamed(const NameUses& known, std::string_view newName) const {
    std::string text;
    std::size_t copied = 0;
    for (const std::uint32_t offset : known.offsets) {
      text.append(known.file.text, copied, offset - copied).append(newName);
      copied = offset + name.size();
    }
    return text.append(known.file.text, copied);
  }

  /// For each mention, what it means, in terms that do not depend on any name of the scene's.
  static std::vector<std::tuple<const Builtin*, std::uint32_t, std::uint32_t>>
  meaningsOf(const Analysis& scene) {
    std::vector<std::tuple<const Builtin*, std::uint32_t, std::uint32_t>> meanings;
    for (const Mention& mention : scene.mentions) {
      const Binding binding = mention.binding ? *mention.binding : Binding();
      meanings.emplace_back(binding.builtin, binding.span.file,
                            binding.definition ? binding.definition->id : 0);
    }
    return meanings;
  }

  const Workspace& workspace;
  std::string_view name;
  fs::path home;
  std::uint32_t start;
  std::deque<Analysis> others;
  std::vector<const Analysis*> scenes;
};

} // namespace

const Mention& renamable(const Analysis& analysis, std::uint32_t offset) {
  const Mention* mention = analysis.mentionAt(offset);
  if (!mention || !mention->binding) throw RenameRefusal("only a name that a scene defines can be renamed");
  const Binding& binding = *mention->binding;
  if (binding.builtin || isStandard(analysis.sources[binding.span.file].path))
    throw RenameRefusal(ticked(analysis.sources.textOf(mention->span)) + " is built in");
  const Node& value = *binding.definition->children.back();
  if (value.kind == NodeKind::Swizzle && value[0].isPattern())
    throw RenameRefusal(ticked(binding.name) + " takes its name from a record's field");
  return *mention;
}

UsesByFile usesOf(const Workspace& workspace, const Analysis& analysis, const Binding& binding) {
  return UseSearch(workspace, analysis, binding).uses;
}

UsesByFile usesToRename(const Workspace& workspace, const Analysis& analysis, const Binding& binding,
                        std::string_view newName) {
  const SourceToken token = tokenFrom(newName, 0);
  if (token.kind != TokenKind::Name || token.text != newName)
    throw RenameRefusal(
        ticked(newName) +
        (token.is(newName) && (token.kind == TokenKind::Keyword || token.kind == TokenKind::Boolean)
             ? " is a keyword"
             : " is no name: a name is ASCII letters, digits and `_`, and starts with no digit"));
  UseSearch search(workspace, analysis, binding);
  search.checkRename(newName);
  return std::move(search.uses);
}

} // namespace sdfc::editor
