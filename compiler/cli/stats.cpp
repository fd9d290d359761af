#include "compiler/plan/stats.hpp"
#include "compiler/cli/console.hpp"
#include "compiler/pipeline.hpp"
#include "compiler/shader/shader.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace sdfc::cli {
namespace {

using Json = nlohmann::ordered_json;

Json partAt(const Sources& sources, Span span, const std::string& operation) {
  const bool isPlaced = span.file != Span::noFile;
  return {{"file", isPlaced ? sources[span.file].path.string() : ""},
          {"line", isPlaced ? sources[span.file].lineOf(span.begin) : 0},
          {"operation", operation}};
}

Json asJson(const Sources& sources, const Stats& stats, std::string_view shader, std::size_t slots) {
  Json json{{"shapes", std::llround(stats.shapes)},
            {"cost", std::llround(stats.cost)},
            {"flatCost", std::llround(stats.flatCost)},
            {"shaderBytes", shader.size()},
            {"shaderLines", std::ranges::count(shader, '\n')},
            {"tableBytes", stats.tableBytes},
            {"arraySlots", slots},
            {"groups", Json::array()},
            {"slow", Json::array()},
            {"unbounded", Json::array()}};
  for (const GroupStats& group : stats.groups)
    json["groups"]
        .emplace_back(partAt(sources, group.span, group.operation))
        .update({{"operands", group.operands},
                 {"form", group.form},
                 {"rows", group.rows},
                 {"kinds", group.kinds},
                 {"tableBytes", group.tableBytes}});
  for (const SlowPart& part : stats.slowParts)
    json["slow"]
        .emplace_back(partAt(sources, part.span, part.operation))
        .update({{"slope", part.slope}, {"proven", part.proven}});
  for (const UnboundedPart& part : stats.unbounded)
    json["unbounded"].push_back(partAt(sources, part.span, part.operation));
  return json;
}

std::string asText(const Sources& sources, const Stats& stats, std::string_view shader, std::size_t slots) {
  const auto count = [](double x) { return withCommas(static_cast<std::uint64_t>(std::round(x))); };
  std::string text =
      fmt::format("shapes  {}\ncost    about {} instructions a step; {} with no culling\nshader  {}, "
                  "{}\ntables  {}, {}\n",
                  count(stats.shapes), count(stats.cost), count(stats.flatCost),
                  counted(std::ranges::count(shader, '\n'), "line"), counted(shader.size(), "byte"),
                  counted(stats.tableBytes, "byte"), counted(slots, "array slot"));
  const auto section = [&](std::string_view title, const auto& parts, const auto& describe) {
    constexpr std::size_t mostShown = 20;
    if (!parts.empty()) text += fmt::format("\n{}\n", title);
    for (const auto& part : std::span(parts).first(std::min(parts.size(), mostShown))) {
      const Span span = part.span;
      const bool isPlaced = span.file != Span::noFile && span.end > 0;
      const std::string place = isPlaced ? fmt::format("{}:{}", printable(sources[span.file].path.string()),
                                                       sources[span.file].lineOf(span.begin))
                                         : "the scene";
      text += fmt::format("  {}: {}{}\n", place, part.operation, describe(part));
    }
    if (parts.size() > mostShown)
      text += fmt::format("  and {} more, which --json lists\n", parts.size() - mostShown);
  };
  section("Groups", stats.groups, [](const GroupStats& group) {
    return fmt::format(" of {}: {}", withCommas(group.operands), group.form) +
           (group.rows == 0 ? ""
                            : fmt::format(" ({} of {}, {})", counted(group.rows, "row"),
                                          counted(group.kinds, "kind"), counted(group.tableBytes, "byte")));
  });
  section("Small steps", stats.slowParts, [](const SlowPart& part) {
    return fmt::format(": {:.3g} times shorter{}", part.slope, part.proven ? "" : ", a guess");
  });
  section("Not bounded, so never culled", stats.unbounded, [](const UnboundedPart&) { return ""; });
  return text;
}

} // namespace

int runStats(const Request& request) {
  return deliver(request, withScene(inputsOf(request).front(), request.options, [&](Compilation& job) {
                   const Plan plan = planScene(job, request.options);
                   const Stats stats = statsOf(job.scene, plan);
                   const ShaderText text = printShader(job.scene, plan, request.options);
                   std::string shader = text.common + text.code;
                   for (const Buffer& buffer : text.buffers) shader += buffer.code;
                   job.result.output = request.json
                                           ? asJson(job.sources, stats, shader, text.slots)
                                                     .dump(2, ' ', false, Json::error_handler_t::replace) +
                                                 "\n"
                                           : asText(job.sources, stats, shader, text.slots);
                 }));
}

} // namespace sdfc::cli
