#include "compiler/editor/workspace.hpp"

#include "compiler/editor/places.hpp"

#include <algorithm>

namespace sdfc::editor {
namespace {

namespace fs = std::filesystem;

/// It stops after so many entries, since a root may be someone's whole home folder.
void gatherScenes(const fs::path& folder, bool goesDeep, std::set<fs::path>& scenes) {
  constexpr int mostEntries = 20'000;
  std::error_code failure;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, failure);
  for (int count = 0; !failure && entry != fs::recursive_directory_iterator() && count < mostEntries;
       ++count) {
    const std::string name = entry->path().filename().string();
    if (!goesDeep || name.starts_with('.') || name == "node_modules") entry.disable_recursion_pending();
    if (name.ends_with(".sdf") && entry->is_regular_file(failure)) scenes.insert(identityOf(entry->path()));
    entry.increment(failure);
  }
}

} // namespace

std::vector<const OpenDocument*> Workspace::set(const std::string& uri, std::string text,
                                                std::int64_t version) {
  const fs::path path = pathOfUri(uri);
  if (!driveOfUri(uri).empty()) drive = driveOfUri(uri);
  const OpenDocument& document = documents[uri] = {uri, path, identityOf(path), std::move(text), version};
  return analyseReadersOf(document.identity);
}

void Workspace::edit(const std::string& uri, std::string text, std::int64_t version) {
  OpenDocument& document = documents.at(uri);
  document.text = std::move(text);
  document.version = version;
  edited.insert(uri);
}

std::vector<const OpenDocument*> Workspace::catchUp() {
  std::vector<const OpenDocument*> analysed;
  for (const std::string& uri : std::exchange(edited, {})) {
    OpenDocument& document = documents.at(uri);
    document.analysis.reset();
    std::ranges::copy(analyseReadersOf(document.identity), std::back_inserter(analysed));
  }
  return analysed;
}

std::vector<const OpenDocument*> Workspace::close(const std::string& uri) {
  documents.erase(uri);
  return touch(uri);
}

std::vector<const OpenDocument*> Workspace::touch(const std::string& uri) {
  return analyseReadersOf(identityOf(pathOfUri(uri)));
}

std::vector<const OpenDocument*> Workspace::analyseReadersOf(const fs::path& identity) {
  const auto isIt = [&](const fs::path& path) { return identityOf(path) == identity; };
  std::vector<const OpenDocument*> analysed;
  for (auto& [uri, document] : documents) {
    if (document.analysis && std::ranges::none_of(document.analysis->sources.dependencies(), isIt)) continue;
    document.analysis = std::make_unique<const Analysis>(
        document.path, textOf(document), [this](const fs::path& path) { return textOf(path); });
    analysed.push_back(&document);
  }
  return analysed;
}

const OpenDocument* Workspace::find(const std::string& uri) const {
  const auto found = documents.find(uri);
  return found == documents.end() || !found->second.analysis ? nullptr : &found->second;
}

const OpenDocument* Workspace::withIdentity(const fs::path& identity) const {
  for (const auto& [uri, document] : documents)
    if (document.identity == identity) return &document;
  return nullptr;
}

std::string Workspace::uriOf(const fs::path& path) const {
  const OpenDocument* document = withIdentity(identityOf(path));
  return document ? document->uri : uriOfPath(path, drive);
}

// `Sources` would drop a byte order mark, and with it a column that the editor counts.
std::string Workspace::textOf(const OpenDocument& document) const {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return document.text.starts_with(mark) ? std::string(markWidth, ' ') + document.text.substr(mark.size())
                                         : document.text;
}

std::optional<std::string> Workspace::textOf(const fs::path& path) const {
  const OpenDocument* document = withIdentity(identityOf(path));
  return document ? std::optional(textOf(*document)) : std::nullopt;
}

std::set<fs::path> Workspace::scenesNear(const fs::path& path) const {
  std::set<fs::path> scenes{identityOf(path)};
  for (const auto& [uri, document] : documents) scenes.insert(document.identity);
  gatherScenes(path.parent_path(), false, scenes);
  for (const fs::path& root : roots) gatherScenes(root, true, scenes);
  return scenes;
}

} // namespace sdfc::editor
