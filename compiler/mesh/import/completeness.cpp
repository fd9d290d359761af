#include "compiler/mesh/import/completeness.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

namespace sdfc {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr auto cutShort = "it is cut short";

std::string_view takeWord(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

std::uint64_t countIn(std::string_view word) {
  std::uint64_t count = UINT32_MAX;
  std::from_chars(word.data(), word.data() + word.size(), count);
  return std::min<std::uint64_t>(count, UINT32_MAX);
}

std::string missingFromObj(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return "it is not the UTF-8 text of an OBJ file";
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    const std::string_view kind = takeWord(line);
    if (kind == "v" && line.substr(0, line.find('#')).find(',') != std::string_view::npos)
      return "its numbers have decimal commas";
    if ((kind != "v" && kind != "f") || !rest.empty()) continue;
    takeWord(line);
    takeWord(line);
    if (const std::string_view third = takeWord(line); third.empty() || third.ends_with('/')) return cutShort;
  }
  return {};
}

std::string missingFromStl(std::string_view bytes) {
  constexpr std::size_t header = 84, facet = 50;
  std::uint32_t count = 0;
  if (bytes.size() >= header) std::memcpy(&count, bytes.data() + header - 4, 4);
  if (bytes.size() == header + facet * count) return {};
  std::string_view text = bytes;
  if (!takeWord(text).starts_with("solid") || bytes.find('\0') != std::string_view::npos)
    return "it is cut short or is no STL file: its size does not fit its count of triangles";
  const std::size_t end = bytes.rfind("endsolid");
  return end == std::string_view::npos || bytes.find("facet normal", end) != std::string_view::npos ? cutShort
                                                                                                    : "";
}

struct PlyElement {
  /// Bytes of a list's length, which are 0 for a lone value, and bytes of each value.
  struct Property {
    std::size_t lengthSize, valueSize;
  };
  std::uint64_t count = 0;
  std::vector<Property> properties;
};

std::size_t plyTypeSize(std::string_view type) {
  if (type.ends_with("char") || type.ends_with("8")) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  return type == "double" || type.ends_with("64") ? 8 : 4;
}

bool skipPlyProperty(std::string_view& body, PlyElement::Property property, std::string_view encoding) {
  if (encoding == "ascii") {
    for (std::uint64_t i = property.lengthSize > 0 ? countIn(takeWord(body)) : 1; i > 0; --i)
      if (takeWord(body).empty()) return false;
    return true;
  }
  if (body.size() < property.lengthSize) return false;
  std::uint64_t length = property.lengthSize > 0 ? 0 : 1;
  for (std::size_t i = 0; i < property.lengthSize; ++i)
    length = length << 8 | static_cast<unsigned char>(
                               body[encoding == "binary_big_endian" ? i : property.lengthSize - 1 - i]);
  body.remove_prefix(property.lengthSize);
  if (length > body.size() / property.valueSize) return false;
  body.remove_prefix(length * property.valueSize);
  return true;
}

std::string missingFromPly(std::string_view bytes) {
  if (!bytes.starts_with("ply")) return "it is no PLY file";
  std::vector<PlyElement> elements;
  std::string_view encoding;
  for (std::string_view kind; kind != "end_header";) {
    const std::size_t end = bytes.find('\n');
    if (end == std::string_view::npos) return cutShort;
    std::string_view line = bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    kind = takeWord(line);
    const std::string_view first = takeWord(line), second = takeWord(line), third = takeWord(line);
    if (kind == "format") encoding = first;
    if (kind == "element") elements.push_back({countIn(second)});
    if (kind == "property" && !elements.empty())
      elements.back().properties.push_back(
          {first == "list" ? plyTypeSize(second) : 0, plyTypeSize(first == "list" ? third : first)});
  }
  for (const PlyElement& element : elements) {
    if (element.count > bytes.size()) return cutShort;
    for (std::uint64_t i = 0; i < element.count; ++i)
      for (const PlyElement::Property property : element.properties)
        if (!skipPlyProperty(bytes, property, encoding)) return cutShort;
  }
  return {};
}

} // namespace

std::string missingPart(std::string_view bytes, MeshFormat format) {
  if (bytes.find_first_not_of(blanks) == std::string_view::npos) return "it is empty";
  switch (format) {
  case MeshFormat::Obj: return missingFromObj(bytes);
  case MeshFormat::Stl: return missingFromStl(bytes);
  case MeshFormat::Ply: return missingFromPly(bytes);
  default: return {};
  }
}

} // namespace sdfc
