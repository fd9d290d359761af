#include "compiler/shader/tables.hpp"

#include "compiler/glsl/literals.hpp"
#include "compiler/glsl/print.hpp"
#include "compiler/plan/accelerator.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

bool holdsInstances(const ShapeWriter& writer, const Table& table) {
  return std::ranges::any_of(writer.plan.traversals, [&](const auto& own) { return own->table == &table; });
}

/// The fixed files call the instances' functions by name.
std::string nameFor(ShapeWriter& writer, const Table& table, const std::string& role) {
  return holdsInstances(writer, table) ? "instance" + role : writer.module.names.fresh("group" + role);
}

/// In a plain table it has a name, so that rows do not change when another kind is added.
Term kindOf(ShapeWriter& writer, const Table& table, int kind) {
  if (!table.plain) return integer(kind);
  const auto [known, isNew] = writer.kinds.try_emplace(&table);
  for (int at = 0; isNew && at < std::ssize(table.patterns); ++at) {
    known->second.push_back(
        variable("int", writer.module.names.fresh(capitalized(table.plain->kindNames[at]))));
    writer.module.add(Section::Scene, printGlobal("const", known->second.back(), integer(at)));
  }
  return known->second[kind];
}

/// Fills the fields of a row, and collects them for its struct.
struct RowBuilder {
  Body& body;
  Term row;
  std::vector<Term> fields;

  Term set(const std::string& name, const Term& value) {
    fields.push_back(variable(value->type, name));
    body.assign(row.member(value->type, name), value);
    return row.member(value->type, name);
  }
  void setColumns(const std::map<std::pair<int, int>, Term>& numbers, bool arePaintsRoots) {
    std::map<int, std::vector<Term>> columns;
    for (const auto& [slot, number] : numbers)
      columns.try_emplace(slot.first, 4, 0.0).first->second[slot.second] = number;
    for (const auto& [index, components] : columns) {
      const Term column = set(columnName(index), call("vec4", components));
      if (arePaintsRoots && index % roleCount == static_cast<int>(Role::Paint))
        body.assign(column, column * call("abs", {column}));
    }
  }
};

void unpackRow(ShapeWriter& writer, const Table& table, const std::string& stem, const Term& i,
               RowBuilder& made) {
  Body& body = made.body;
  const auto unpack = [&](const RowPart& part, PackedReader& reader) {
    std::map<std::pair<int, int>, Term> numbers;
    for (int field = 0; field < std::ssize(part.slots); ++field)
      numbers[part.slots[field]] = reader.number(field);
    made.setColumns(numbers, true);
  };
  PackedReader shapes(writer.buffers, table.shapes.packed, stem + "Shapes", i, body);
  // A struct may not be empty.
  if (table.patterns.size() > 1 || table.shapes.slots.empty())
    made.set("kind", shapes.whole(table.kindField));
  unpack(table.shapes, shapes);
  if (table.boxField) {
    const bool hasOffset = !table.shapes.slots.empty() && table.shapes.slots[0].first == 0;
    const Term offset = hasOffset ? made.row.member("vec4", columnName(0)).swizzle("xyz") : Term(Vec3(0));
    const Term centre = body.named("centre", offset + shapes.vector(*table.boxField));
    const Term extent = body.hold("extent", shapes.vector(*table.boxField + 3));
    made.set("box", call("mat2x3", "mat2x3", {centre - extent, centre + extent}));
  }
  const Term paint = table.paintField ? body.named("paint", shapes.whole(*table.paintField)) : i;
  PackedReader paints(writer.buffers, table.paints.packed, stem + "Paints", paint, body, table.paintsInCode);
  unpack(table.paints, paints);
}

void addHexes(const Graph& graph, ShapeId id, ShapeId pattern, std::string& hexes) {
  const Shape &shape = graph[id], &model = graph[pattern];
  if (!shape.painted || shape.children.size() != model.children.size()) return;
  if (isMaterial(shape) && isMaterial(model) && graph.isConstant(shape.args[0]) &&
      shape.args[0] != model.args[0])
    if (const Term color = colorTerm(graph[shape.args[0]].value); color->kind == Term::Kind::Noted)
      hexes += (hexes.empty() ? "" : " ") + color->text;
  for (std::size_t i = 0; i < shape.children.size(); ++i)
    addHexes(graph, shape.children[i], model.children[i], hexes);
}

std::string layoutOf(const PlainRows& plain) {
  std::map<int, std::string> parts;
  for (const auto& [column, component] : plain.slots) parts[column] += "xyzw"[component];
  std::vector<std::string> names;
  names.reserve(parts.size() + 2);
  for (const auto& [column, letters] : parts) names.push_back(columnName(column) + '.' + letters);
  if (plain.hasBoxes)
    names.emplace_back(plain.hasKinds ? "a corner of its box and its kind" : "a corner of its box");
  if (plain.hasBoxes || plain.hasKinds)
    names.emplace_back(plain.hasBoxes ? "and the other corner" : "and its kind");
  return fmt::format("A row for each shape: {}.", fmt::join(names, ", "));
}

void readPlainRow(ShapeWriter& writer, const Table& table, const std::string& stem, const Term& i,
                  RowBuilder& made) {
  const PlainRows& plain = table.plain.value();
  std::vector<NumberLine> lines;
  for (std::size_t row = 0; row < plain.rows.size(); ++row) {
    NumberLine& line = lines.emplace_back(NumberLine{{plain.rows[row].begin(), plain.rows[row].end()}});
    if (plain.hasKinds) line.numbers[plain.placeOfKind()] = kindOf(writer, table, table.kindOfRow[row]);
    addHexes(writer.graph, table.rows[row], table.patterns[table.kindOfRow[row]], line.remark);
  }
  std::vector<Term> numbers;
  for (const Term& vector : storeLines(writer.module, stem + "Numbers", layoutOf(plain), lines)(i)) {
    const Term held = made.body.hold("numbers", vector);
    for (int component = 0; component < 4; ++component) numbers.push_back(held[component]);
  }
  auto next = numbers.begin();
  std::map<std::pair<int, int>, Term> columns(plain.constants.begin(), plain.constants.end());
  for (const PlainRows::Slot& slot : plain.slots) columns[slot] = *next++;
  made.setColumns(columns, false);
  if (plain.hasKinds) made.set("kind", call("int", {numbers[plain.placeOfKind()]}));
  if (!plain.hasBoxes) return;
  const auto box = numbers.begin() + static_cast<std::ptrdiff_t>(plain.placeOfBox());
  made.set("box", call("mat2x3", "mat2x3", {call("vec3", {box, box + 3}), call("vec3", {box + 4, box + 7})}));
}

Callable defineRow(ShapeWriter& writer, const Table& table) {
  const std::string type = holdsInstances(writer, table) ? "Instance" : writer.module.names.fresh("Row");
  const std::string stem = holdsInstances(writer, table) ? "instance" : "group";
  const Term i = variable("int", "i");
  Body body;
  RowBuilder made{body, body.declare(type, "row")};
  (table.plain ? readPlainRow : unpackRow)(writer, table, stem, i, made);
  body.give(made.row);
  writer.module.add(Section::Scene,
                    printStruct(type, made.fields, "One of many shapes that share their code."));
  const Function function{type, nameFor(writer, table, "Row"), {i}};
  writer.module.add(Section::Scene, function, std::move(body));
  return {function, {true}};
}

} // namespace

PackedReader::PackedReader(Buffers& buffers, const Packed& rows, const std::string& name, const Term& index,
                           Body& target, std::size_t wordsInCode)
    : packed(rows), body(target) {
  const int each = buffers.wordsPerRead();
  for (int first = 0; first < packed.width; first += each) {
    const int width = std::min(packed.width - first, each);
    std::vector<std::uint32_t> part;
    for (std::size_t at = first; at < packed.words.size(); at += packed.width)
      part.insert(part.end(), &packed.words[at], &packed.words[at] + width);
    const Term held = body.hold("bits", buffers.store(name, {std::move(part), width, wordsInCode})(index));
    for (int i = 0; i < width; ++i) words.push_back(held[i]);
  }
}

Term PackedReader::bits(const PackedField& field) const {
  const Term shifted = infix(words[field.word], ">>", unsignedInteger(field.shift));
  return field.shift + field.bits < 32 ? infix(shifted, "&", unsignedInteger((1U << field.bits) - 1))
                                       : shifted;
}

Term PackedReader::whole(int field) const {
  const PackedField& at = packed.fields[field];
  return at.bits == 0 ? integer(0) : call("int", {bits(at)});
}

Term PackedReader::number(int field) {
  const PackedField& at = packed.fields[field];
  if (at.bits == 0) return at.low;
  Term& known = decoded[{at.word, at.shift}];
  if (known) return known;
  // Software renderers convert a signed number sooner.
  const Term value =
      at.exact() ? call("uintBitsToFloat", {bits(at)}) : call("float", {whole(field)}) * at.step + at.low;
  const auto sharesBits = [&](const PackedField& other) {
    return other.bits > 0 && other.word == at.word && other.shift == at.shift;
  };
  return known = std::ranges::count_if(packed.fields, sharesBits) > 1 ? body.hold("decoded", value) : value;
}

Callable defineRowValue(ShapeWriter& writer, const Table& table, const Term& row, const Term& kind,
                        bool painted, const std::function<void(Scope&, int kind)>& prepare) {
  Body body;
  Scope scope = writer.entry(body, painted);
  const Term base = variable("Surface", "base");
  if (painted) scope.base = writer.channelsOf(base);
  const std::size_t mark = body.mark();
  for (int at = 0; at < std::ssize(table.kindNodes); ++at) {
    const bool isLast = at + 1 == std::ssize(table.kindNodes);
    if (!isLast) body.openIf(infix(kind, "==", kindOf(writer, table, at)));
    prepare(scope, at);
    body.give(writer.value(*table.kindNodes[at], scope));
    if (isLast && table.plain) body.remark(legalName(table.plain->kindNames[at]));
    if (!isLast) body.close();
    body.release(mark);
  }
  return writer.define({painted ? "Surface" : "float",
                        nameFor(writer, table, painted ? "Surface" : "Field"),
                        {row, scope.point, scope.normal, scope.eye, base}},
                       std::move(body));
}

Term rowAt(ShapeWriter& writer, const Table& table, const Term& index) {
  return writer.once(&table, "row", [&] { return defineRow(writer, table); })({index});
}

Term rowValue(ShapeWriter& writer, const Table& table, const Term& row, const Scope& scope) {
  const bool painted = scope.base.has_value();
  return writer.once(&table, painted ? "surface" : "field", [&] {
    const Term own = variable(row->type, "row");
    return defineRowValue(writer, table, own, own.member("int", "kind"), painted,
                          [&](Scope& inside, int) { inside.row = own; });
  })({row, scope.point, scope.normal, scope.eye, scope.baseArgument()});
}

void forEachListed(Body& body, const Term& first, const Term& end,
                   const std::function<void(const Term& i)>& visit) {
  body.openIf(infix(first, "<", end));
  const Term i = body.openFor("i", first, end);
  visit(i);
  body.breakIf(infix(i + integer(1), "==", end));
  body.close();
  body.close();
}

} // namespace sdfc
