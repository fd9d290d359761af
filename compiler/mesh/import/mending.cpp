#include "compiler/mesh/import/mending.hpp"

#include "compiler/mesh/import/readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace sdfc {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n", padding{" \t\r\n\x1a\0", 6};

[[noreturn]] void refuseCutShort() { throw UnreadableModel{"it is cut short"}; }

std::string_view takeWord(std::string_view& text) {
  const auto isBlank = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  const auto* const start = std::ranges::find_if_not(text, isBlank);
  const std::string_view word(start, std::find_if(start, text.end(), isBlank));
  text = {word.end(), text.end()};
  return word;
}

/// Without its comment. A backslash joins it to the next.
std::string_view takeLine(std::string_view& text) {
  std::size_t end = 0;
  bool isComment = false;
  for (; end < text.size() && text[end] != '\n' && text[end] != '\r'; ++end) {
    isComment |= text[end] == '#';
    if (text[end] != '\\' || isComment) continue;
    end += text.substr(end + 1).starts_with("\r\n") ? 2 : text.substr(end + 1).starts_with('\n') ? 1 : 0;
  }
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return line.substr(0, line.find('#'));
}

std::uint64_t countIn(std::string_view word) {
  std::uint64_t count = UINT32_MAX;
  std::from_chars(word.data(), word.data() + word.size(), count);
  return std::min<std::uint64_t>(count, UINT32_MAX);
}

std::string_view unpadded(std::string_view text) {
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

std::string inLowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
  return lower;
}

/// What follows the third number is a weight or a colour.
void addVertex(std::string& obj, std::string_view numbers, bool isLast) {
  if (numbers.find(',') != nowhere) throw UnreadableModel{"its numbers have decimal commas"};
  obj += 'v';
  for (int axis = 0; axis < 3;) {
    std::string_view word = takeWord(numbers);
    if (word == "\\") continue;
    if (word.empty() && isLast) refuseCutShort();
    if (word.starts_with('+')) word.remove_prefix(1);
    double value = 0;
    word = {word.begin(), std::from_chars(word.begin(), word.end(), value).ptr};
    if (word.empty()) refuseDamaged("a vertex is not three numbers");
    // assimp counts a line's numbers by their first characters.
    obj.append(word.starts_with('.') ? " 0" : " ").append(word);
    ++axis;
  }
  obj += '\n';
}

std::string mendedObj(std::string_view text) {
  if (text.find('\0') != nowhere) throw UnreadableModel{"it is not the UTF-8 text of an OBJ file"};
  std::string obj = "# the geometry alone\n";
  bool hasFaces = false;
  while (!text.empty()) {
    std::string_view line = takeLine(text);
    const std::string_view kind = takeWord(line);
    if (kind == "v") addVertex(obj, line, text.empty());
    if (kind != "f") continue;
    std::string face = "f";
    int corners = 0;
    for (std::string_view word = takeWord(line); !word.empty(); word = takeWord(line)) {
      if (word == "\\") continue;
      if (text.empty() && word.ends_with('/') && !word.ends_with("//")) refuseCutShort();
      face.append(" ").append(word.substr(0, word.find_first_of("/\\")));
      ++corners;
    }
    if (corners < 3 && text.empty()) refuseCutShort();
    if (corners >= 3) obj.append(face).append("\n");
    hasFaces |= corners >= 3;
  }
  return hasFaces ? obj : "";
}

std::string objOfOff(std::string_view text) {
  const auto nextLine = [&] {
    while (!text.empty())
      if (const std::string_view line = takeLine(text); line.find_first_not_of(blanks) != nowhere)
        return line;
    refuseCutShort();
  };
  std::string_view line = nextLine();
  // The keyword is optional, and some files put the counts right after it.
  if (const std::size_t keyword = line.find("OFF"); keyword != nowhere) {
    if (line.substr(0, keyword).find_first_of("4n") != nowhere || line.find("BINARY") != nowhere)
      throw UnreadableModel{"it is a binary OFF file, or one that is not 3D"};
    line.remove_prefix(keyword + 3);
    if (line.find_first_not_of(blanks) == nowhere) line = nextLine();
  }
  const std::uint64_t vertices = countIn(takeWord(line)), faces = countIn(takeWord(line));
  if (vertices == UINT32_MAX || faces == UINT32_MAX) throw UnreadableModel{"it is no OFF file"};
  std::string obj = "# the geometry alone\n";
  for (std::uint64_t i = 0; i < vertices; ++i) {
    line = nextLine();
    addVertex(obj, line, text.empty());
  }
  bool hasFaces = false;
  for (std::uint64_t i = 0; i < faces; ++i) {
    line = nextLine();
    const std::uint64_t corners = countIn(takeWord(line));
    if (corners < 3) continue;
    obj += 'f';
    for (std::uint64_t corner = 0; corner < corners; ++corner) {
      const std::string_view word = takeWord(line);
      if (word.empty()) refuseCutShort();
      if (countIn(word) >= vertices) refuseDamaged("a face names a vertex that is not there");
      obj += fmt::format(" {}", countIn(word) + 1);
    }
    obj += '\n';
    hasFaces = true;
  }
  return hasFaces ? obj : "";
}

std::string mendedStl(std::string bytes) {
  constexpr std::size_t header = 84, facet = 50;
  std::uint32_t count = 0;
  if (bytes.size() >= header) std::memcpy(&count, bytes.data() + header - 4, 4);
  if (bytes.size() == header + facet * count) return count > 0 ? bytes : "";
  std::string_view text = unpadded(bytes);
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  if (inLowerCase(text.substr(0, 5)) == "solid" && text.find('\0') == nowhere) {
    std::string lower = inLowerCase(text) + '\n';
    const std::size_t end = std::min(lower.rfind("endsolid"), lower.rfind("end solid"));
    if (end == nowhere || lower.find("facet normal", end) != nowhere) refuseCutShort();
    if (lower[end + 3] == ' ') lower.erase(end + 3, 1);
    return lower;
  }
  // A writer that cannot go back leaves the count at 0.
  if (count == 0 && bytes.size() > header && (bytes.size() - header) % facet == 0) {
    count = static_cast<std::uint32_t>((bytes.size() - header) / facet);
    std::memcpy(bytes.data() + header - 4, &count, 4);
  }
  if (count == 0 || bytes.size() < header + facet * count)
    throw UnreadableModel{"it is cut short or is no STL file: its size does not fit its count of triangles"};
  bytes.resize(header + facet * count);
  return bytes;
}

struct PlyElement {
  /// Bytes of a list's length, which are 0 for a lone value, and bytes of each value.
  struct Property {
    std::size_t lengthSize, valueSize;
    bool isWanted;
  };
  std::uint64_t count = 0;
  bool isWanted = false;
  std::vector<Property> properties;
};

std::size_t plyTypeSize(std::string_view type) {
  if (type.ends_with("char") || type.ends_with("8")) return 1;
  if (type.ends_with("short") || type.ends_with("16")) return 2;
  return type == "double" || type.ends_with("64") ? 8 : 4;
}

void copyPlyProperty(std::string_view& body, PlyElement::Property property, std::string_view encoding,
                     std::string& to) {
  if (encoding == "ascii") {
    for (std::uint64_t i = 0, count = 1; i < count; ++i) {
      const std::string_view word = takeWord(body);
      if (word.empty()) refuseCutShort();
      if (i == 0 && property.lengthSize > 0) count += countIn(word);
      if (property.isWanted) to.append(word).append(" ");
    }
    return;
  }
  if (body.size() < property.lengthSize) refuseCutShort();
  std::uint64_t length = property.lengthSize > 0 ? 0 : 1;
  for (std::size_t i = 0; i < property.lengthSize; ++i)
    length = length << 8 | static_cast<unsigned char>(
                               body[encoding == "binary_big_endian" ? i : property.lengthSize - 1 - i]);
  if (length > (body.size() - property.lengthSize) / property.valueSize) refuseCutShort();
  const std::size_t size = property.lengthSize + length * property.valueSize;
  if (property.isWanted) to.append(body.substr(0, size));
  body.remove_prefix(size);
}

/// Moves the header from `bytes` to `to`, with only what the geometry needs.
std::vector<PlyElement> copyPlyHeader(std::string_view& bytes, std::string_view& encoding, std::string& to) {
  std::vector<PlyElement> elements;
  for (std::string_view kind; kind != "end_header";) {
    const std::size_t end = bytes.find('\n');
    if (end == nowhere) refuseCutShort();
    std::string_view line = bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    kind = takeWord(line);
    const std::string_view first = takeWord(line), second = takeWord(line), third = takeWord(line),
                           fourth = takeWord(line);
    if (kind == "format") to += fmt::format("ply\nformat {} 1.0\n", encoding = first);
    if (kind == "element") {
      elements.push_back({countIn(second), first == "vertex" || first == "face" || first == "tristrips"});
      // assimp skips any line breaks that the data starts with, so each row starts with something else.
      if (elements.back().isWanted)
        to += fmt::format("element {} {}\nproperty uchar padding\n", first, second);
    }
    if (kind != "property" || elements.empty()) continue;
    const bool isList = first == "list";
    const bool isWanted =
        elements.back().isWanted &&
        (isList ? fourth.starts_with("vertex_ind") : second == "x" || second == "y" || second == "z");
    elements.back().properties.push_back(
        {isList ? plyTypeSize(second) : 0, plyTypeSize(isList ? third : first), isWanted});
    if (isWanted)
      to += isList ? fmt::format("property list {} {} vertex_indices\n", second, third)
                   : fmt::format("property {} {}\n", first, second);
  }
  to += "end_header\n";
  return elements;
}

std::string mendedPly(std::string_view bytes) {
  if (inLowerCase(bytes.substr(0, 3)) != "ply") throw UnreadableModel{"it is no PLY file"};
  std::string ply;
  std::string_view encoding;
  bool hasFaces = false;
  for (const PlyElement& element : copyPlyHeader(bytes, encoding, ply)) {
    if (element.count > bytes.size()) refuseCutShort();
    for (std::uint64_t i = 0; i < element.count; ++i) {
      if (element.isWanted) ply += encoding == "ascii" ? "1 " : "1";
      for (const PlyElement::Property property : element.properties) {
        copyPlyProperty(bytes, property, encoding, ply);
        hasFaces |= property.isWanted && property.lengthSize > 0;
      }
      if (element.isWanted && encoding == "ascii") ply += '\n';
    }
  }
  return hasFaces ? ply : "";
}

} // namespace

std::string mended(std::string bytes, MeshFormat format) {
  switch (format) {
  case MeshFormat::Obj: return mendedObj(unpadded(bytes));
  case MeshFormat::Off: return objOfOff(unpadded(bytes));
  case MeshFormat::Stl: return mendedStl(std::move(bytes));
  case MeshFormat::Ply: return mendedPly(bytes);
  default: return bytes;
  }
}

} // namespace sdfc
