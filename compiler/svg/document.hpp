#pragma once

#include "compiler/svg/figure.hpp"
#include "compiler/svg/style.hpp"

namespace sdfc::svg {

/// A parsed file, with its ids and its style sheet.
class Document {
public:
  /// Throws unless it is SVG.
  Document(std::string_view bytes, const std::string& name, Span request);

  pugi::xml_node root() const { return xml.document_element(); }
  /// Null unless the reference is to an element of this file.
  pugi::xml_node find(std::string_view reference) const;
  static std::string_view linkOf(pugi::xml_node element);

  /// The ink that a `fill` or a `stroke` gives a shape with this box, if any.
  std::optional<Ink> inkOf(std::string_view paint, const Style& style, const Box& box, Vec2 viewport);

  StyleSheet sheet;
  std::set<std::string> leftOut;

private:
  void index(pugi::xml_node element, int depth, Span request);
  std::optional<Ink> gradientOf(pugi::xml_node gradient, const Box& box, Vec2 viewport) const;

  pugi::xml_document xml;
  std::map<std::string, pugi::xml_node> byId;
};

/// Takes the unit square to the box.
Transform spanning(const Box& box);

} // namespace sdfc::svg
