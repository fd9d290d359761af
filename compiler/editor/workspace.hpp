#pragma once

#include "compiler/editor/analysis.hpp"

namespace sdfc::editor {

struct OpenDocument {
  std::string uri;
  std::filesystem::path path, identity;
  /// As the editor has it.
  std::string text;
  std::int64_t version = 0;
  std::unique_ptr<const Analysis> analysis;
};

/// The documents that the editor has open, which stand in for their files on the disk.
class Workspace {
public:
  /// Each of these gives the documents that it has analysed again.
  std::vector<const OpenDocument*> set(const std::string& uri, std::string text, std::int64_t version);
  std::vector<const OpenDocument*> catchUp();
  std::vector<const OpenDocument*> close(const std::string& uri);
  /// Tells it that a file on the disk has changed.
  std::vector<const OpenDocument*> touch(const std::string& uri);

  const OpenDocument* find(const std::string& uri) const;
  std::string uriOf(const std::filesystem::path& path) const;
  /// The text to analyse, if the file is open.
  std::optional<std::string> textOf(const std::filesystem::path& path) const;
  /// The scenes that may use a name from this file: those that are open, beside it, or under the roots.
  std::set<std::filesystem::path> scenesNear(const std::filesystem::path& path) const;

  std::vector<std::filesystem::path> roots;
  /// How many columns the editor counts for a byte order mark.
  std::size_t markWidth = 1;

  /// Changes an open document, which `catchUp` analyses.
  void edit(const std::string& uri, std::string text, std::int64_t version);

private:
  std::set<std::string> edited;
  const OpenDocument* withIdentity(const std::filesystem::path& identity) const;
  std::string textOf(const OpenDocument& document) const;
  /// Also any document that has no analysis yet.
  std::vector<const OpenDocument*> analyseReadersOf(const std::filesystem::path& identity);

  std::map<std::string, OpenDocument> documents;
  /// That of the latest document that had one.
  std::string drive;
};

} // namespace sdfc::editor
