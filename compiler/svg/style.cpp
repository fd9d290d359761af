#include "compiler/svg/style.hpp"

#include "compiler/svg/values.hpp"

#include <algorithm>
#include <span>

namespace sdfc::svg {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find_first_of(separators, at), text.size());
    if (const std::string_view part = trimmed(text.substr(at, end - at)); !part.empty())
      parts.push_back(part);
  }
  return parts;
}

bool isInherited(std::string_view property) {
  return property.starts_with("fill") || property.starts_with("stroke") || property.starts_with("marker") ||
         property == "color" || property == "clip-rule" || property == "visibility" ||
         property == "paint-order";
}

void set(Style& style, std::string_view property, std::string_view value) {
  // A declaration that is not understood is dropped, and an earlier one serves as its fallback.
  const bool isPaint = property == "fill" || property == "stroke" || property.ends_with("color");
  const bool isUnknown = isPaint && value.ends_with(')') && !value.starts_with("url(") && !colorOf(value);
  if (value != "inherit" && !(isUnknown && style.contains(std::string(property))))
    style[std::string(property)] = value;
}

void declare(Style& style, std::string_view declarations, bool areImportant) {
  for (const std::string_view one : split(declarations, ";"))
    if (const std::size_t colon = one.find(':'), mark = one.find('!');
        colon != npos && (mark != npos) == areImportant)
      set(style, trimmed(one.substr(0, colon)),
          trimmed(one.substr(0, mark).substr(std::min(colon + 1, mark))));
}

/// For a part such as `path.dark#eye`.
bool matches(pugi::xml_node element, std::string_view part) {
  if (element.type() != pugi::node_element) return false;
  for (std::size_t at = 0, end = 0; at < part.size(); at = end) {
    end = std::min(part.find_first_of(".#", at + 1), part.size());
    const std::string_view test = part.substr(at, end - at);
    const bool holds =
        test[0] == '.'
            ? std::ranges::count(split(element.attribute("class").value(), " \t\r\n"), test.substr(1)) > 0
        : test[0] == '#' ? test.substr(1) == element.attribute("id").value()
                         : test == "*" || test == nameOf(element);
    if (!holds) return false;
  }
  return true;
}

/// Each ancestor is the nearest that fits, with no second try.
bool matches(pugi::xml_node element, std::span<const std::string> parts) {
  bool mustBeNext = true;
  for (std::size_t i = parts.size(); i-- > 0;) {
    if (parts[i] == ">") {
      mustBeNext = true;
      continue;
    }
    while (element && !mustBeNext && !matches(element, parts[i])) element = element.parent();
    if (!matches(element, parts[i])) return false;
    element = element.parent();
    mustBeNext = false;
  }
  return true;
}

std::string withoutComments(std::string_view css) {
  std::string text;
  for (std::size_t start = 0; (start = css.find("/*")) != npos;) {
    text.append(css.substr(0, start)) += ' ';
    css.remove_prefix(std::min(css.find("*/", start + 2), css.size() - 2) + 2);
  }
  return text.append(css);
}

} // namespace

std::string_view nameOf(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.starts_with("svg:") ? 4 : 0);
}

std::string_view Style::operator()(std::string_view property) const {
  const auto found = find(property);
  return found == end() ? std::string_view() : found->second;
}

void StyleSheet::add(std::string_view css) {
  const std::string text = withoutComments(css);
  for (std::size_t at = 0, open = 0; (open = text.find('{', at)) != npos;) {
    std::string_view selectors = std::string_view(text).substr(at, open - at);
    selectors.remove_prefix(selectors.rfind(';') + 1);
    at = open;
    for (int depth = 1; depth > 0 && ++at < text.size();) depth += (text[at] == '{') - (text[at] == '}');
    for (const std::string_view selector : split(selectors, ",")) {
      Rule rule{.declarations = text.substr(open + 1, at - open - 1)};
      for (const std::string_view between : split(selector, ">")) {
        if (!rule.parts.empty()) rule.parts.emplace_back(">");
        for (const std::string_view part : split(between, " \t\r\n")) {
          rule.parts.emplace_back(part);
          rule.weight +=
              static_cast<int>(10'000 * std::ranges::count(part, '#') + 100 * std::ranges::count(part, '.')) +
              (std::isalpha(static_cast<unsigned char>(part[0])) != 0);
        }
      }
      if (!rule.parts.empty()) rules.push_back(std::move(rule));
    }
    at = std::min(at + 1, text.size());
  }
  std::ranges::stable_sort(rules, {}, &Rule::weight);
}

Style StyleSheet::styleOf(pugi::xml_node element, const Style& inherited) const {
  Style style;
  for (const auto& entry : inherited)
    if (isInherited(entry.first)) style.insert(entry);
  for (const pugi::xml_attribute attribute : element.attributes())
    set(style, attribute.name(), trimmed(attribute.value()));
  std::vector<std::string_view> declarations;
  for (const Rule& rule : rules)
    if (matches(element, rule.parts)) declarations.push_back(rule.declarations);
  declarations.emplace_back(element.attribute("style").value());
  for (const bool areImportant : {false, true})
    for (const std::string_view own : declarations) declare(style, own, areImportant);
  return style;
}

Style StyleSheet::styleInPlace(pugi::xml_node element) const {
  return element ? styleOf(element, styleInPlace(element.parent())) : Style{};
}

} // namespace sdfc::svg
