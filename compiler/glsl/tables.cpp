#include "compiler/glsl/tables.hpp"

#include "compiler/glsl/exprs.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

/// Drivers' time to compile an array grows with the square of its length.
constexpr std::size_t longestArray = 1024;
constexpr std::array<std::string_view, 11> suffixes{"Row",    "Field",  "Surface", "Box",   "List", "Entry",
                                                    "Shapes", "Paints", "Nodes",   "Cells", "Lists"};

std::string capitalized(std::string name) {
  name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return name;
}

std::string arrayOf(const std::string& name, int width, std::span<const std::uint32_t> words) {
  const std::string type = typeName(width, "uint", "uvec");
  const std::size_t count = words.size() / width, perLine = 12 / width;
  std::string text = fmt::format("const {0} {1}[{2}] = {0}[](", type, name, count);
  for (std::size_t i = 0; i < count; ++i)
    fmt::format_to(std::back_inserter(text), "{}{}({}u){}", i % perLine == 0 ? "\n  " : "", type,
                   fmt::join(words.subspan(i * width, width), "u,"), i + 1 < count ? "," : "");
  return text + ");\n\n";
}

/// Reads packed rows inside a function, and defines the arrays that hold them.
class Reader {
public:
  Reader(const Packed& rows, const std::string& name, const std::string& index, Body& body,
         std::string& definitions, std::size_t wordsInCode = 0)
      : packed(rows) {
    for (int first = 0; first < packed.width; first += 4) {
      const int width = std::min(packed.width - first, 4);
      std::vector<std::uint32_t> part;
      for (std::size_t at = first; at < packed.words.size(); at += packed.width)
        part.insert(part.end(), &packed.words[at], &packed.words[at] + width);
      const std::string array = first == 0 ? name : fmt::format("{}_{}", name, first / 4);
      const Text read = width == 1 ? singles(array, std::move(part), index, definitions, wordsInCode)
                                   : element(array, width, part, index, definitions);
      const Text held = body.hold(typeName(width, "uint", "uvec"), "w", read);
      for (int i = 0; i < width; ++i) words.push_back(width == 1 ? held : member(held, {&"xyzw"[i], 1}));
    }
  }

  /// Lone words go four to an element, since an element takes a whole slot of storage on many drivers.
  static Text singles(const std::string& name, std::vector<std::uint32_t> words, const std::string& index,
                      std::string& definitions, std::size_t wordsInCode = 0) {
    words.resize(std::max<std::size_t>((words.size() + 3) / 4 * 4, 4));
    const std::size_t stored = (words.size() - wordsInCode) / 4;
    const std::span<const std::uint32_t> all(words);
    if (wordsInCode == 0)
      return {fmt::format("{}[{} & 3]", element(name, 4, all, index + " >> 2", definitions).code, index)};
    Body body;
    const Text chosen = body.hold("uvec4", "w",
                                  element(name + "_stored", 4, all.first(4 * stored),
                                          fmt::format("min(i, {})", stored - 1), definitions));
    for (std::size_t i = stored; 4 * i < words.size(); ++i)
      body.line(fmt::format("{0} = i == {1} ? uvec4({2}u) : {0};", chosen.code, i,
                            fmt::join(all.subspan(4 * i, 4), "u,")));
    body.line(fmt::format("return {};", chosen.code));
    definitions += body.under(fmt::format("uvec4 {}(int i)", name)) + "\n\n";
    return {fmt::format("{0}({1} >> 2)[{1} & 3]", name, index)};
  }

  Text bits(int field) const {
    const PackedField& at = packed.fields[field];
    if (at.bits == 0) return {"0u"};
    std::string text =
        at.shift > 0 ? fmt::format("{} >> {}u", words[at.word].code, at.shift) : words[at.word].code;
    if (at.shift + at.bits < 32) text += fmt::format(" & {}u", (1U << at.bits) - 1);
    return {text, Precedence::Or};
  }

  Text whole(int field) const { return call("int", {bits(field)}); }

  Text number(int field) const {
    const PackedField& at = packed.fields[field];
    if (at.bits == 0) return literal(at.low);
    if (at.exact()) return call("uintBitsToFloat", {bits(field)});
    return infix(infix(call("float", {whole(field)}), "*", literal(at.step)), "+", literal(at.low));
  }

  Text vector(int first) const { return call("vec3", {number(first), number(first + 1), number(first + 2)}); }

private:
  static Text element(const std::string& name, int width, std::span<const std::uint32_t> words,
                      const std::string& index, std::string& definitions) {
    const std::size_t chunk = longestArray * width;
    if (words.size() <= chunk) {
      definitions += arrayOf(name, width, words);
      return {fmt::format("{}[{}]", name, index)};
    }
    Body body;
    for (std::size_t at = 0; at < words.size(); at += chunk) {
      const std::string part = fmt::format("{}_part{}", name, at / chunk);
      const std::size_t size = std::min(chunk, words.size() - at), first = at / width;
      definitions += arrayOf(part, width, words.subspan(at, size));
      const std::string test =
          at + chunk < words.size() ? fmt::format("if (i < {}) ", first + longestArray) : "";
      body.line(fmt::format("{}return {}[i{}];", test, part, first > 0 ? fmt::format(" - {}", first) : ""));
    }
    definitions += body.under(fmt::format("{} {}(int i)", typeName(width, "uint", "uvec"), name)) + "\n\n";
    return call(name, {{index}});
  }

  const Packed& packed;
  std::vector<Text> words;
};

/// Sets the fields of `row` that a part of it holds, and lists them.
void unpackColumns(const RowPart& part, const Reader& reader, Body& body, std::string& fields) {
  std::map<int, std::vector<Text>> columns;
  for (int field = 0; field < std::ssize(part.slots); ++field) {
    const auto [index, component] = part.slots[field];
    columns.try_emplace(index, 4, literal(0)).first->second[component] = reader.number(field);
  }
  for (const auto& [index, components] : columns) {
    const Text field = member({"row"}, columnName(index));
    fields += fmt::format(" vec4 {};", columnName(index));
    body.assign(field, call("vec4", components));
    if (index % roleCount == static_cast<int>(Role::Paint))
      body.line(fmt::format("{0} *= abs({0});", field.code));
  }
}

void writeRows(const Table& table, TableText& text) {
  Body body;
  std::string fields = "int kind;";
  body.line(text.rowType + " row;");
  const Reader shapes(table.shapes.packed, text.name + "Shapes", "i", body, text.definitions);
  body.assign({"row.kind"}, shapes.whole(table.kindField));
  unpackColumns(table.shapes, shapes, body, fields);
  if (table.boxField) {
    const bool hasOffset = !table.shapes.slots.empty() && table.shapes.slots[0].first == 0;
    const Text centre = shapes.vector(*table.boxField);
    body.line(fmt::format("vec3 centre = {}, extent = {};",
                          (hasOffset ? infix({"row.offset.xyz"}, "+", centre) : centre).code,
                          shapes.vector(*table.boxField + 3).code));
    body.line("row.box = mat2x3(centre - extent, centre + extent);");
    fields += " mat2x3 box;";
  }
  if (table.paintField) body.assign({"i"}, shapes.whole(*table.paintField));
  unpackColumns(
      table.paints,
      Reader(table.paints.packed, text.name + "Paints", "i", body, text.definitions, table.paintsInCode),
      body, fields);
  body.line("return row;");
  text.definitions += fmt::format("// One of {} shapes that share their code.\nstruct {} {{ {} }};\n\n{}\n\n",
                                  table.rows.size(), text.rowType, fields,
                                  body.under(fmt::format("{} {}Row(int i)", text.rowType, text.name)));
}

void writeTree(const BoxTree& tree, TableText& text) {
  Body body;
  const Reader nodes(tree.nodes, text.name + "Nodes", "i", body, text.definitions);
  body.line(fmt::format("return mat2x3({},", nodes.vector(0).code));
  body.line(fmt::format("              {});", nodes.vector(3).code));
  text.definitions += fmt::format("// A box of the tree over them, level by level.\n{}\n\n",
                                  body.under(fmt::format("mat2x3 {}Box(int i)", text.name)));
}

void writeGrid(const CellGrid& grid, TableText& text) {
  const auto [across, high, deep] = grid.counts;
  Body body;
  body.line(fmt::format("vec3 g = (p - {}) / {}, counts = vec3({}, {}, {});", literal(grid.low).code,
                        literal(grid.cellSize).code, across, high, deep));
  body.line("vec3 cell = clamp(floor(g), vec3(0.0), counts - 1.0), inside = clamp(g, vec3(0.0), counts);");
  body.line(fmt::format("int i = int(dot(cell, vec3(1, {}, {})));", across, across * high));
  const Reader cells(grid.cells, text.name + "Cells", "i", body, text.definitions);
  const std::string size = literal(grid.cellSize).code;
  body.line(fmt::format("float first = float({}), count = inside == g ? float({}) : 0.0;",
                        cells.whole(0).code, cells.whole(1).code));
  body.line(fmt::format("float spare = max({} - distance(inside, cell + 0.5) * {}, 0.0);",
                        cells.number(2).code, size));
  body.line(fmt::format("if (inside != g) spare = distance(inside, g) * {};", size));
  body.line(fmt::format("return vec3(first, count, {} + spare);", literal(grid.floor).code));
  text.definitions +=
      fmt::format("// Where the list of the shapes that matter at p starts, its length, and how "
                  "far away the rest are at least.\n{}\n\n",
                  body.under(fmt::format("vec3 {}List(vec3 p)", text.name)));

  Body entry;
  const int bits = 32 / grid.perWord;
  entry.line(fmt::format("int word = first + i / {};", grid.perWord));
  entry.line(fmt::format("if (i % {} == 0) unread = {};", grid.perWord,
                         Reader::singles(text.name + "Lists", grid.lists, "word", text.definitions).code));
  entry.line(fmt::format("int row = int(unread & {}u);", (std::uint64_t{1} << bits) - 1));
  if (grid.perWord > 1) entry.line(fmt::format("unread >>= {}u;", bits));
  entry.line("return row;");
  text.definitions +=
      entry.under(fmt::format("int {}Entry(int first, int i, inout uint unread)", text.name)) + "\n\n";
}

} // namespace

TableText writeTable(const Table& table, const std::string& name) {
  TableText text{name, capitalized(name) + "Row"};
  writeRows(table, text);
  if (table.tree) writeTree(*table.tree, text);
  if (table.grid) writeGrid(*table.grid, text);
  return text;
}

void takeTableNames(Names& names, const std::string& name) {
  for (const std::string_view suffix : suffixes) names.take(name + std::string(suffix));
  names.take(capitalized(name) + "Row");
}

std::string tableName(Names& names) {
  for (;;) {
    std::string name = names.fresh("group");
    if (std::ranges::any_of(
            suffixes, [&](std::string_view suffix) { return names.isTaken(name + std::string(suffix)); }))
      continue;
    takeTableNames(names, name);
    return name;
  }
}

std::vector<std::string> treeLoops(const Table& table, const TableText& text, const std::string& row,
                                   const std::function<std::string(const std::string& box)>& test) {
  const BoxTree& tree = *table.tree;
  std::vector<std::string> loops;
  std::string parent;
  const auto loop = [&](const std::string& child, std::size_t count) {
    const std::string first = parent.empty() ? "ZERO" : fmt::format("{} * {}", tree.fan, parent);
    const std::string end =
        parent.empty() ? std::to_string(count) : fmt::format("min({} + {}, {})", first, tree.fan, count);
    parent = child;
    return fmt::format("for (int {0} = {1}; {0} < {2}; {0}++)", child, first, end);
  };
  int start = 0;
  for (const int count : tree.levels) {
    const std::string node = fmt::format("node{}", loops.size() + 1);
    const std::string box =
        fmt::format("{}Box({}{})", text.name, node, start > 0 ? fmt::format(" + {}", start) : "");
    loops.push_back(fmt::format("{} if ({})", loop(node, count), test(box)));
    start += count;
  }
  loops.push_back(loop(row, table.rows.size()));
  return loops;
}

} // namespace sdfc
