#include "compiler/source/sources.hpp"

#include "compiler/source/limits.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>

namespace sdfc {
namespace {

constexpr std::size_t mostBytes = limits::sourceFile.most << 20;

void requireText(std::string_view text, std::uint32_t file) {
  const std::string help = "save it as UTF-8";
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw CompileError({file, 0, 0}, "the file is UTF-16, not UTF-8", help);
  if (text.find('\0') != std::string_view::npos)
    throw CompileError({file, 0, 0}, "the file has zero bytes: it is binary or UTF-16, not UTF-8 text",
                       "a scene is a text file; load a model with `mesh(\"file\")`");
  const std::size_t invalid = utf8::find_invalid(text);
  if (invalid == std::string_view::npos) return;
  const auto at = static_cast<std::uint32_t>(invalid);
  throw CompileError({file, at, at + 1}, "the file is not UTF-8 text", help);
}

} // namespace

int SourceFile::lineOf(std::uint32_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(lineStarts, offset) - lineStarts.begin());
}

LineColumn SourceFile::placeOf(std::uint32_t offset) const {
  const int line = lineOf(offset);
  const auto before =
      std::count_if(text.begin() + lineStarts[line - 1], text.begin() + offset, startsCharacter);
  return {line, static_cast<int>(before) + 1};
}

std::uint32_t Sources::add(std::filesystem::path path, std::string text) {
  const auto index = static_cast<std::uint32_t>(files.size());
  SourceFile& file = files.emplace_back(SourceFile{std::move(path), {}, {0}});
  if (text.size() > mostBytes) limits::sourceFile.refuse({index, 0, 0});
  if (utf8::starts_with_bom(text)) text.erase(0, 3);
  file.text = std::move(text);
  for (std::uint32_t i = 0; i < file.text.size(); ++i)
    if (file.text[i] == '\n' || (file.text[i] == '\r' && file.text[i + 1] != '\n'))
      file.lineStarts.push_back(i + 1);
  requireText(file.text, index);
  return index;
}

void Sources::dependOn(const std::filesystem::path& path) {
  if (std::ranges::find(touched, path) == touched.end()) touched.push_back(path);
}

std::ifstream Sources::open(const std::filesystem::path& path, Span request) {
  dependOn(path);
  std::ifstream stream(path, std::ios::binary);
  // A folder opens, and fails only when it is read.
  if (stream) stream.peek();
  if (stream.fail())
    throw CompileError(request, fmt::format("cannot read {}: {}", ticked(path.string(), 300),
                                            std::generic_category().message(errno)));
  return stream;
}

std::string Sources::bytesOf(const std::filesystem::path& path, int mostMebibytes, Span request) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  // A pipe or a device has no size, and might never end.
  if (failure) dependOn(path);
  if (failure)
    throw CompileError(request,
                       fmt::format("cannot read {}: {}", ticked(path.string(), 300), failure.message()));
  std::ifstream stream = open(path, request);
  if (size > static_cast<std::uintmax_t>(mostMebibytes) << 20)
    throw CompileError(request, fmt::format("{} is past the limit of {} MiB for such a file",
                                            ticked(path.string(), 300), mostMebibytes));
  std::string bytes(static_cast<std::size_t>(size), '\0');
  stream.read(bytes.data(), std::ssize(bytes));
  return bytes;
}

std::uint32_t Sources::read(const std::filesystem::path& path, Span request) {
  if (std::optional<std::string> text = provider ? provider(path) : std::nullopt) {
    dependOn(path);
    return add(path, std::move(*text));
  }
  std::ifstream stream = open(path, request);
  return add(path, readSourceText(stream));
}

std::filesystem::path Sources::relativeTo(Span span, std::string_view name) const {
  return files[span.file].path.parent_path() / name;
}

std::string_view Sources::textOf(Span span) const {
  if (span.file == Span::noFile) return {};
  return std::string_view(files[span.file].text).substr(span.begin, span.end - span.begin);
}

std::filesystem::path identityOf(const std::filesystem::path& path) {
  std::error_code failure;
  const std::filesystem::path real = std::filesystem::weakly_canonical(path, failure);
  return failure ? path.lexically_normal() : real;
}

std::string readSourceText(std::istream& stream) {
  std::string text;
  std::array<char, 1 << 16> buffer;
  while (stream && text.size() <= mostBytes) {
    stream.read(buffer.data(), buffer.size());
    text.append(buffer.data(), stream.gcount());
  }
  return text;
}

} // namespace sdfc
