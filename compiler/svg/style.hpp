#pragma once

#include <pugixml.hpp>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace sdfc::svg {

/// Without the prefix `svg:`. Those of other programs keep theirs.
std::string_view nameOf(pugi::xml_node element);

/// Values by property.
struct Style : std::map<std::string, std::string, std::less<>> {
  /// Empty if it is not set.
  std::string_view operator()(std::string_view property) const;
};

/// The rules of a file's `<style>` elements. Selectors may name tags, classes and ids, within one another.
class StyleSheet {
public:
  void add(std::string_view css);
  /// From what is inherited, the element's attributes, the rules and its `style`, in that order.
  Style styleOf(pugi::xml_node element, const Style& inherited) const;
  /// The same, inheriting from where it stands in the file.
  Style styleInPlace(pugi::xml_node element) const;
  std::size_t size() const { return rules.size(); }

private:
  struct Rule {
    /// From the outermost element, with `>` as a part of its own.
    std::vector<std::string> parts;
    int weight = 0;
    std::string declarations;
  };
  std::vector<Rule> rules;
};

} // namespace sdfc::svg
