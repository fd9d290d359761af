#include "compiler/editor/colors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sdfc::editor {
namespace {

std::optional<Srgb> readHex(std::string_view digits) {
  unsigned value = 0;
  const char* end = digits.data() + digits.size();
  if ((digits.size() != 3 && digits.size() != 6) || std::from_chars(digits.data(), end, value, 16).ptr != end)
    return std::nullopt;
  const unsigned bits = digits.size() == 3 ? 4 : 8, most = (1U << bits) - 1;
  const auto part = [&](unsigned index) {
    return static_cast<double>((value >> (bits * index)) & most) / most;
  };
  return Srgb{part(2), part(1), part(0)};
}

Srgb fromHsv(const Srgb& hsv) {
  const auto part = [&](double turn) {
    const double hue = hsv[0] + turn;
    const double pure = std::clamp(std::abs(6 * (hue - std::floor(hue)) - 3) - 1, 0.0, 1.0);
    return hsv[2] * (1 + hsv[1] * (pure - 1));
  };
  return {part(0), part(2.0 / 3), part(1.0 / 3)};
}

Srgb toHsv(const Srgb& color) {
  const auto [red, green, blue] = color;
  const double most = std::ranges::max(color), spread = most - std::ranges::min(color);
  if (spread == 0) return {0, 0, most};
  const double sixths = most == red     ? (green - blue) / spread
                        : most == green ? 2 + (blue - red) / spread
                                        : 4 + (red - green) / spread;
  return {sixths / 6 - std::floor(sixths / 6), spread / most, most};
}

void gatherCalls(const SceneModule& module, const Node& node, std::vector<Swatch>& swatches) {
  for (const Node* child : node.children) gatherCalls(module, *child, swatches);
  if (node.kind != NodeKind::Call || node.children.size() != 4 || node[0].kind != NodeKind::Name ||
      (node[0].text != "rgb" && node[0].text != "hsv") || node[0].span.begin > node[1].span.begin)
    return;
  const Binding* callee = module.uses[node[0].id];
  const auto isFraction = [](const Node* part) {
    return part->kind == NodeKind::Number && part->number <= 1;
  };
  if (!callee || !callee->builtin || !std::ranges::all_of(node.children.subspan(1), isFraction)) return;
  const Srgb parts{node[1].number, node[2].number, node[3].number};
  swatches.push_back({node.span, node[0].text == "hsv" ? fromHsv(parts) : parts});
}

} // namespace

std::vector<Swatch> swatchesOf(const Analysis& analysis) {
  std::vector<Swatch> swatches;
  for (const SourceToken& token : analysis.tokens)
    if (const std::optional<Srgb> color =
            token.kind == TokenKind::Color ? readHex(token.text.substr(1)) : std::nullopt)
      swatches.push_back({{Analysis::mainFile, token.begin, token.end()}, *color});
  if (analysis.program) {
    const SceneModule& module = analysis.program->moduleOf(Analysis::mainFile);
    gatherCalls(module, *module.tree.root, swatches);
  }
  return swatches;
}

std::vector<std::string> spellingsOf(const Srgb& color, std::string_view replaced) {
  Srgb rgb = color;
  for (double& part : rgb) part = std::clamp(part, 0.0, 1.0);
  const auto byte = [&](std::size_t index) { return std::lround(255 * rgb.at(index)); };
  const auto call = [](std::string_view name, Srgb parts) {
    for (double& part : parts) part = std::round(1000 * part) / 1000;
    return fmt::format("{}({}, {}, {})", name, parts[0], parts[1], parts[2]);
  };
  std::vector<std::string> spellings{fmt::format("#{:02x}{:02x}{:02x}", byte(0), byte(1), byte(2)),
                                     call("rgb", rgb), call("hsv", toHsv(rgb))};
  for (std::string& spelling : spellings)
    if (replaced.starts_with(spelling.substr(0, 3))) std::swap(spelling, spellings[0]);
  return spellings;
}

} // namespace sdfc::editor
