#include "compiler/shader/buffers.hpp"

#include "compiler/glsl/print.hpp"
#include "compiler/plan/inputs.hpp"
#include "compiler/shader/formulas/exprs.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

constexpr int tileSide = 4;

int leastTexelsOf(const BufferJob& job) { return job.texels - job.spare; }

/// Where the job at `index` starts, or where all end.
Term startOf(const std::vector<BufferJob>& jobs, std::size_t index) {
  int least = 0, allLeast = 0;
  double share = 0, spare = 0, allSpare = 0;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    allLeast += leastTexelsOf(jobs[i]);
    allSpare += jobs[i].spare;
    if (i >= index) continue;
    least += leastTexelsOf(jobs[i]);
    spare += jobs[i].spare;
    share += jobs[i].share;
  }
  const Term room = call("bufferRoom", {});
  const auto shareOf = [](double part, const Term& all) {
    return part >= 1 ? all : call("int", {part * call("float", {all})});
  };
  if (share > 0) return shareOf(share, room);
  if (spare == 0) return integer(least);
  const Term granted = call("min", {room - integer(allLeast), integer(static_cast<int>(allSpare))});
  return integer(least) + shareOf(spare / allSpare, granted);
}

} // namespace

int Buffers::channelOf(std::size_t buffer) const { return freeChannels(plan.channels).at(buffer); }

Term Buffers::channel(std::size_t buffer) const {
  return variable("sampler2D", fmt::format("iChannel{}", channelOf(buffer)));
}

Term Buffers::texelAt(std::size_t buffer, const Term& index) const {
  return call("texelAt", {channel(buffer), index});
}

Term Buffers::hashOf(const std::vector<Sheet>& sheets, std::size_t index, const std::set<std::string>& read,
                     const std::vector<Term>& params, Body& body) const {
  // Tabs are pasted one by one, so the stamp covers this tab, Common, and the buffers that this one reads.
  Term hash = body.hold("hash", call("hashBits", {variable("uint", "VERSION")}) + bitMask(digest));
  const auto stir = [&](const Term& value) { body.assign(hash, call("hashSeed", {hash, value})); };
  for (std::size_t earlier = 0; earlier < index; ++earlier)
    if (read.contains(channel(earlier)->text) && !sheets[earlier].jobs.back().isLive)
      stir(call("stampIn", {channel(earlier)})[0]);
  for (const Term& param : params)
    for (int part = 0; part < param.width() && read.contains(param->text); ++part)
      stir(call("float", {param[part]}));
  return hash;
}

std::string Buffers::defineEntry(std::size_t index, const std::string& function) {
  const Term color = variable("vec4", "fragColor"), place = variable("vec2", "fragCoord");
  Body body;
  body.assign(color, call("vec4", function, {call("ivec2", {place})}));
  std::string entry = module.names.fresh(fmt::format("mainBuffer{}", letterOf(index)));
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
      const Term stamp = body.hold(
          "stamp", call("stampFor", {hashOf(sheets, index, module.namesUnder(stillWorkers), params, body)}));
      body.giveIf(infix(i, ">=", startOf(own, own.size())), choose(call("isStampAt", {place}), stamp, blank));
      body.giveIf(infix(call("stampIn", {channel(index)}), "==", stamp),
                  call("pixelIn", {channel(index), place}));
    }
    const Term texel = call("vec4", own[at].worker, {i - startOf(own, at)});
    if (at + 1 == own.size() && !own[at].isLive)
      body.give(texel);
    else
      body.giveIf(infix(i, "<", startOf(own, at + 1)), texel);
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

void Buffers::stirInputs(const std::set<std::string>& read, const Term& hash, Body& body) const {
  for (std::size_t i = 0; i < plan.channels.size(); ++i) {
    const Term input = variable("sampler2D", fmt::format("iChannel{}", i));
    if (plan.channels.at(i) == ChannelInput::Kind::None || !read.contains(input->text)) continue;
    const bool isKeyboard = plan.channels.at(i) == ChannelInput::Kind::Keyboard;
    body.assign(hash, call("hashSeed", {hash, call(isKeyboard ? "keysHeldIn" : "glimpseOf", {input})}));
  }
}

void Buffers::defineViewHash(const std::vector<Sheet>& sheets, const std::vector<Term>& params) {
  const std::set<std::string> read = module.namesUnder({"drawPicture"});
  Body body;
  const Term hash = hashOf(sheets, sheets.size(), read, params, body);
  for (const Term& input : {variable("vec3", "iResolution"), variable("float", "iTime"),
                            variable("vec2", "iMouse"), variable("vec3", "viewOrbit")})
    for (int part = 0; part < input.width() && read.contains(input->text); ++part)
      body.assign(hash, call("hashSeed", {hash, input[part]}));
  stirInputs(read, hash, body);
  // An author may make `extra` move, in a scene that did not.
  if (plan.room == Room::Tabs)
    body.assign(hash, call("hashSeed", {hash, call("float", "extra", {Vec3(0.37, 0.59, 0.71)})}));
  body.give(hash);
  module.add(Section::Picture, {"uint", "viewHash", {}, "Of all that the picture depends on."},
             std::move(body));
}

void Buffers::addReader(std::string_view head, std::string_view result, std::size_t buffer) {
  const std::string texel = fmt::format("pixelIn(iChannel{}, at)", channelOf(buffer));
  module.add(Section::Picture,
             fmt::format("{}(ivec2 at) {{ return {}; }}", head, fmt::format(fmt::runtime(result), texel)));
}

void Buffers::defineReaders(const std::vector<BufferJob>& own, std::size_t buffer) {
  int least = 0;
  for (std::size_t at = 0; at < own.size(); ++at) {
    least += leastTexelsOf(own[at]);
    if (own[at].reader.empty()) continue;
    const Term i = variable("int", "i");
    Body reader, room;
    reader.give(texelAt(buffer, i + startOf(own, at)));
    module.add(Section::Scene, {"vec4", own[at].reader, {i}}, std::move(reader));
    room.give(startOf(own, at + 1) - startOf(own, at));
    module.add(Section::Scene, {"int", own[at].reader + "Room", {}}, std::move(room));
  }
  leastPixels = std::max(leastPixels, least + 1);
}

std::vector<BufferPass> Buffers::finish(const ExprWriter& exprs, const std::vector<Term>& params,
                                        bool packsUnlit) {
  Body size;
  size.give(plan.room == Room::Host ? call("vec2", {1.0 * hostBufferSize[0], 1.0 * hostBufferSize[1]})
                                    : variable("vec3", "iResolution").swizzle("xy"));
  module.add(Section::Buffers, {"vec2", "bufferSize", {}}, std::move(size));

  std::vector<Sheet> sheets;
  if (!tables.empty() && plan.room == Room::Host) putTablesInTexture();
  if (!tables.empty() && plan.room == Room::Tabs) sheets = putTablesInBuffers();

  std::ranges::stable_sort(jobs, {}, [](const BufferJob& job) { return std::pair(job.round, !job.isLive); });
  for (std::size_t at = 0; at < jobs.size(); ++at) {
    if (at == 0 || jobs[at].round != jobs[at - 1].round) sheets.emplace_back();
    sheets.back().jobs.push_back(jobs[at]);
  }
  for (std::size_t i = 0; i < sheets.size(); ++i) defineReaders(sheets[i].jobs, i);

  std::vector<BufferPass> passes;
  const bool addsUp = plan.look.tracesPaths || plan.buffers.refines;
  if (!sheets.empty() || addsUp) {
    digest = module.digest();
    module.add(Section::Settings,
               printGlobal("const", variable("uint", "VERSION"), bitMask(digest),
                           "change it if you edit a shape, and the buffers are filled again"));
  }
  for (std::size_t i = 0; i < sheets.size(); ++i)
    passes.push_back({.entry = definePass(sheets, i, exprs, params), .slots = sheets[i].slots});
  if (plan.buffers.marchesCones) {
    module.add(Section::Settings, printGlobal("const", variable("int", "TILE"), integer(tileSide),
                                              "pixels along the side of a cone"));
    addReader("float clearAhead", "{}.x", passes.size());
    passes.push_back({.entry = defineEntry(passes.size(), "coneAt"), .tile = tileSide});
  }
  if (addsUp) defineViewHash(sheets, params);
  if (plan.buffers.forPicture > 0) {
    addReader("vec4 keptPicture", packsUnlit ? "withoutUnlit({})" : "{}", passes.size());
    if (packsUnlit) addReader("float keptUnlit", "unlitIn({})", passes.size());
    passes.push_back({.entry = "drawPicture", .tile = 1});
  }
  if (plan.buffers.blooms) {
    addReader("vec3 bloomCell", "{}.rgb", passes.size());
    passes.push_back({.entry = defineEntry(passes.size(), "gatherBloom"), .tile = 1});
  }
  return passes;
}

} // namespace sdfc
