#include "compiler/shader/buffers.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/plan/cost.hpp"
#include "compiler/shader/exprs.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

#include <bit>

namespace sdfc {
namespace {

constexpr int tileSide = 4;

Term number(std::size_t n) { return integer(static_cast<std::int64_t>(n)); }
Term channel(std::size_t buffer) { return variable("sampler2D", fmt::format("iChannel{}", buffer)); }
Term texelAt(std::size_t buffer, const Term& index) { return call("texelAt", {channel(buffer), index}); }
/// As `texelOf` in buffers.glsl.
float partOf(std::uint32_t bits) { return std::bit_cast<float>(bits + 0x20000000); }
char letterOf(std::size_t buffer) { return static_cast<char>('A' + buffer); }

void giveIf(Body& body, const Term& condition, const Term& value) {
  body.openIf(condition);
  body.give(value);
  body.close();
}

/// Where the job at `index` starts, or where all end.
Term startOf(const std::vector<BufferJob>& jobs, std::size_t index) {
  int texels = 0;
  double share = 0;
  for (std::size_t i = 0; i < index; ++i) {
    texels += jobs[i].texels;
    share += jobs[i].share;
  }
  const Term room = call("bufferRoom", {});
  return share == 0 ? integer(texels) : share >= 1 ? room : call("int", {share * call("float", {room})});
}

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
  module.add(Section::Scene,
             fmt::format("vec4 {0}(int i) {{\n  {1}\n  return texelOfWords(words[{2} * i / 4], "
                         "words[min({2} * i / 4 + 1, {3})], {2} * i);\n}}",
                         worker, printArray("words", items), table.perTexel, items.size() - 1));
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
        giveIf(reader, infix(i, "<", number(first)), texel);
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

Term Buffers::stampOf(const std::vector<Sheet>& sheets, std::size_t index, const std::set<std::string>& read,
                      const std::vector<Term>& params, Body& body) const {
  // Tabs are pasted one by one, so the stamp covers this tab, Common, and the buffers that this one reads.
  const Term hash = body.hold("hash", call("hashBits", {variable("uint", "VERSION")}) + bitMask(digest));
  const auto stir = [&](const Term& value) { body.assign(hash, call("hashSeed", {hash, value})); };
  for (std::size_t earlier = 0; earlier < index; ++earlier)
    if (read.contains(channel(earlier)->text) && !sheets[earlier].jobs.back().isLive)
      stir(call("stampIn", {channel(earlier)})[0]);
  for (const Term& param : params)
    for (int part = 0; part < param.width() && read.contains(param->text); ++part)
      stir(call("float", {param[part]}));
  return body.hold("stamp", call("stampFor", {hash}));
}

std::string Buffers::defineEntry(std::size_t index, const std::string& function) {
  const Term color = variable("vec4", "fragColor"), place = variable("vec2", "fragCoord");
  Body body;
  body.assign(color, call("vec4", function, {call("ivec2", {place})}));
  const std::string entry = module.names.fresh(fmt::format("mainBuffer{}", letterOf(index)));
  module.add(Section::Picture, {"void", entry, {{color, "out"}, {place, "in"}}}, std::move(body));
  return entry;
}

std::string Buffers::definePass(const std::vector<Sheet>& sheets, std::size_t index, const ExprWriter& exprs,
                                const std::vector<Term>& params) {
  const std::vector<BufferJob>& own = sheets[index].jobs;
  std::vector<std::string> workers, stillWorkers;
  for (const BufferJob& job : own) {
    workers.push_back(job.worker);
    if (!job.isLive) stillWorkers.push_back(job.worker);
  }
  const std::size_t live = workers.size() - stillWorkers.size();
  const Term place = variable("ivec2", "pixel"), blank = call("vec4", {0.0});
  Body body;
  const Term i = body.hold("i", call("indexAt", {place}));
  if (exprs.animatesAnyOf(module.namesUnder(workers))) body.run(call("animate", {}));
  for (std::size_t at = 0; at < own.size(); ++at) {
    if (at == live) {
      if (exprs.animatesAnyOf(module.namesUnder(stillWorkers))) stillWorkers.emplace_back("animate");
      const Term stamp = stampOf(sheets, index, module.namesUnder(stillWorkers), params, body);
      giveIf(body, infix(i, ">=", startOf(own, own.size())),
             choose(call("isStampAt", {place}), stamp, blank));
      giveIf(body, infix(call("stampIn", {channel(index)}), "==", stamp),
             call("vec4", "texelFetch", {channel(index), place, integer(0)}));
    }
    const Term texel = call("vec4", own[at].worker, {i - startOf(own, at)});
    if (at + 1 == own.size() && !own[at].isLive)
      body.give(texel);
    else
      giveIf(body, infix(i, "<", startOf(own, at + 1)), texel);
  }
  if (live == own.size()) body.give(blank);
  const std::string name = module.names.fresh(fmt::format("buffer{}", letterOf(index)));
  module.add(Section::Picture,
             {"vec4",
              name,
              {place},
              live < own.size() ? "What does not move is kept for as long as its stamp holds." : ""},
             std::move(body));
  return defineEntry(index, name);
}

std::vector<BufferPass> Buffers::finish(const ExprWriter& exprs, const std::vector<Term>& params) {
  std::vector<Sheet> sheets;
  if (!tables.empty() && plan.room == Room::Host) putTablesInTexture();
  if (!tables.empty() && plan.room == Room::Tabs) sheets = putTablesInBuffers();

  std::ranges::stable_sort(jobs, {}, [](const BufferJob& job) { return std::pair(job.round, !job.isLive); });
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    if (at == 0 || jobs[at].round != jobs[at - 1].round) sheets.emplace_back();
    std::vector<BufferJob>& own = sheets.back().jobs;
    const Term i = variable("int", "i");
    Body body;
    body.give(texelAt(sheets.size() - 1, i + startOf(own, own.size())));
    module.add(Section::Scene, {"vec4", jobs[at].reader, {i}}, std::move(body));
    own.push_back(jobs[at]);
  }

  std::vector<BufferPass> passes;
  if (!sheets.empty()) {
    digest = module.digest();
    module.add(Section::Settings,
               printGlobal("const", variable("uint", "VERSION"), bitMask(digest),
                           "change it if you edit a shape, and the buffers are filled again"));
  }
  for (std::size_t i = 0; i < sheets.size(); ++i)
    passes.push_back({.entry = definePass(sheets, i, exprs, params), .slots = sheets[i].slots});
  if (!plan.buffers.marchesCones) return passes;
  module.add(Section::Settings, printGlobal("const", variable("int", "TILE"), integer(tileSide),
                                            "pixels along the side of a cone"));
  module.add(Section::Picture,
             fmt::format("float clearAhead(ivec2 tile) {{ return texelFetch(iChannel{}, tile, 0).x; }}",
                         passes.size()));
  passes.push_back({.entry = defineEntry(passes.size(), "coneAt"), .tile = tileSide});
  return passes;
}

} // namespace sdfc
