#include "compiler/cli/tab_files.hpp"

#include "compiler/source/outputs.hpp"
#include "compiler/source/wording.hpp"

#include <algorithm>
#include <fstream>

namespace sdfc::cli {
namespace {

namespace fs = std::filesystem;

std::string fileNameOf(std::string tab) {
  for (char& c : tab) c = c == ' ' ? '_' : char(std::tolower(c));
  return tab + ".glsl";
}

/// An author may keep a tab of their own beside ours, which name sdfc in their opening comment.
bool isOurs(const fs::path& path) {
  if (!fs::is_regular_file(path)) return false;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line) && (line.empty() || line.starts_with("//"));)
    if (line.find("sdfc") != std::string::npos) return true;
  return false;
}

} // namespace

bool namesFolder(const std::string& output) {
  std::error_code missing;
  return output != "-" && (output.ends_with('/') || fs::is_directory(output, missing));
}

std::vector<FileContents> tabFiles(const fs::path& folder, const std::vector<Tab>& tabs) {
  std::vector<FileContents> files;
  files.reserve(tabs.size());
  for (const Tab& tab : tabs) files.push_back({folder / fileNameOf(tab.name), tab.code});
  return files;
}

void writeTabFolder(const fs::path& folder, const std::vector<FileContents>& files,
                    const std::vector<fs::path>& inputs) {
  std::error_code failure;
  const bool made = fs::create_directory(folder, failure);
  if (failure) throw std::system_error(failure, "cannot make the folder " + ticked(folder.string(), 300));
  try {
    writeFiles(files);
  } catch (const std::system_error&) {
    if (made) fs::remove(folder, failure);
    throw;
  }
  for (const char* tab : {"Common", "Buffer A", "Buffer B", "Buffer C", "Buffer D"}) {
    const fs::path path = folder / fileNameOf(tab);
    const auto isThis = [&](const fs::path& other) { return isSameFile(path, other); };
    if (isOurs(path) && std::ranges::none_of(files, isThis, &FileContents::path) &&
        std::ranges::none_of(inputs, isThis))
      fs::remove(path);
  }
}

} // namespace sdfc::cli
