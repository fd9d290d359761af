// The part of `Buffers` that keeps tables out of the picture's code.
#include "compiler/glsl/print.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/shader/buffers.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <bit>

namespace sdfc {
namespace {

Term number(std::size_t n) { return integer(static_cast<std::int64_t>(n)); }

/// As `texelOf` in buffers.glsl.
float partOf(std::uint32_t bits) { return std::bit_cast<float>(bits + 0x20000000); }

} // namespace

Reader Buffers::store(const std::string& name, Words words) {
  if (!plan.buffers.storesTables) return storeWords(module, name, std::move(words));
  const int width = words.width;
  const std::string reader = module.names.fresh(name + "Texel");
  tables.push_back({name, reader, std::move(words.all), width == 3 ? 3U : 2U});
  const Term i = variable("int", "i");
  const auto wordsAt = [&](const Term& index) { return call("wordsIn", {call("vec4", reader, {index})}); };
  Body body;
  if (width == 1) {
    const Term pair = body.hold("pair", wordsAt(infix(i, ">>", integer(1))).swizzle("xy"));
    body.give(choose(infix(infix(i, "&", integer(1)), "==", integer(0)), pair[0], pair[1]));
  } else if (width == 4) {
    body.give(call("uvec4", {wordsAt(integer(2) * i).swizzle("xy"),
                             wordsAt(integer(2) * i + integer(1)).swizzle("xy")}));
  } else {
    body.give(wordsAt(i).swizzle(width == 2 ? "xy" : "xyz"));
  }
  const Function function{vectorType(width, "uint"), module.names.fresh(name), {i}};
  module.add(Section::Scene, function, std::move(body));
  return [function](const Term& index) { return function({index}); };
}

void Buffers::putTablesInTexture() {
  constexpr std::size_t side = 256;
  std::vector<float>& texels = texture.emplace(Texture{.uniform = "sdfcTables", .channels = 4}).texels;
  for (Stored& table : tables) {
    const Term i = variable("int", "i");
    Body body;
    body.give(call("tableTexel", {i + number(texels.size() / 4)}));
    module.add(Section::Scene, {"vec4", table.reader, {i}}, std::move(body));
    table.words.resize(table.texels() * table.perTexel);
    for (std::size_t first = 0; first < table.words.size(); first += table.perTexel) {
      std::uint32_t tops = 0;
      for (std::size_t j = 0; j < 3; ++j) {
        const std::uint32_t word = j < table.perTexel ? table.words[first + j] : 0;
        texels.push_back(partOf(word & 0xffffff));
        tops |= word >> 24 << 8 * j;
      }
      texels.push_back(partOf(tops));
    }
  }
  const std::size_t rows = (texels.size() / 4 + side - 1) / side, height = std::min(rows, side),
                    layers = (rows + side - 1) / side;
  texture->size = {side, static_cast<int>(height), static_cast<int>(layers)};
  texels.resize(4 * side * height * layers);
}

void Buffers::addPiece(const Stored& table, std::size_t first, std::size_t end, Sheet& sheet) {
  const auto wordAt = [&](std::size_t texel) {
    return table.words.begin() +
           static_cast<std::ptrdiff_t>(std::min(texel * table.perTexel, table.words.size()));
  };
  const std::vector<Term> items = wordVectors({wordAt(first), wordAt(end)}, 4);
  const std::string worker = module.names.fresh(fmt::format("{}From{}", table.name, first));
  // Browsers on Windows would copy a global array for every pixel, in every frame.
  const std::string code = fmt::format("vec4 {0}(int i) {{\n  {1}\n  return texelOfWords(words[{2} * i / 4], "
                                       "words[min({2} * i / 4 + 1, {3})], {2} * i);\n}}",
                                       worker, printArray("words", items), table.perTexel, items.size() - 1);
  module.add(Section::Data, {code, {worker}, Definition::Kind::Data});
  sheet.jobs.push_back({.worker = worker, .texels = static_cast<int>(end - first)});
  sheet.slots += items.size();
  sheet.texels += sheet.jobs.back().texels;
}

std::vector<Buffers::Sheet> Buffers::putTablesInBuffers() {
  std::size_t words = 0;
  for (const Stored& table : tables) words += table.words.size();
  const auto count = static_cast<std::size_t>(plan.buffers.forTables);
  const std::size_t slotsEach = words / 4 / count + 1;
  std::vector<Sheet> sheets(1);
  for (const Stored& table : tables) {
    const Term i = variable("int", "i");
    Body reader;
    for (std::size_t first = 0; first < table.texels();) {
      if (sheets.back().slots >= slotsEach && sheets.size() < count) sheets.emplace_back();
      Sheet& sheet = sheets.back();
      const Term texel = texelAt(sheets.size() - 1, i + (integer(sheet.texels) - number(first)));
      while (first < table.texels() && (sheet.slots < slotsEach || sheets.size() == count)) {
        const std::size_t slots =
            sheets.size() == count ? longestArray : std::min(longestArray, slotsEach - sheet.slots);
        const std::size_t end = std::min(first + 4 * slots / table.perTexel, table.texels());
        addPiece(table, first, end, sheet);
        first = end;
      }
      if (first < table.texels())
        reader.giveIf(infix(i, "<", number(first)), texel);
      else
        reader.give(texel);
      if (sheet.texels > cost::bufferTexels)
        throw CompileError(
            {},
            fmt::format("the scene's tables take {} bytes, which Shadertoy's buffers cannot hold",
                        withCommas(4 * words)),
            "a `repeat` with a function of the cell varies its copies without a table; `sdfview` "
            "and `--target html` keep tables in textures, of any size");
    }
    module.add(Section::Scene, {"vec4", table.reader, {i}}, std::move(reader));
  }
  return sheets;
}

} // namespace sdfc
