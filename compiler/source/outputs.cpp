#include "compiler/source/outputs.hpp"

#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

namespace fs = std::filesystem;

/// This also follows a link to a file that is not there yet.
fs::path destinationOf(fs::path path) {
  constexpr int mostLinks = 40;
  std::error_code ignored;
  for (int i = 0; i < mostLinks && fs::is_symlink(path, ignored); ++i)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  const fs::path plain = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  return plain.empty() ? path.lexically_normal() : plain;
}

bool namesScene(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension == ".sdf";
}

} // namespace

bool isSameFile(const fs::path& a, const fs::path& b) {
  std::error_code missing;
  if (fs::exists(a, missing)) return fs::is_regular_file(a, missing) && fs::equivalent(a, b, missing);
  return !fs::exists(b, missing) && destinationOf(a) == destinationOf(b);
}

void refuseToReplace(const fs::path& output, std::span<const fs::path> inputs) {
  const std::string name = ticked(output.string(), 300);
  for (const fs::path& input : inputs)
    if (isSameFile(input, output))
      throw std::runtime_error(fmt::format("the output {} is one of the input's own files", name));
  if (namesScene(output) || namesScene(destinationOf(output)))
    throw std::runtime_error(fmt::format("the output {} would take the place of a scene", name));
}

} // namespace sdfc
