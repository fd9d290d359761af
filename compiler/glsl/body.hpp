#pragma once

#include "compiler/glsl/text.hpp"

#include <map>
#include <set>

namespace sdfc {

/// The statements of one function. Its variables are reused once they are released, so their names depend on
/// nesting rather than on position, and a small edit of the scene gives a small diff.
class Body {
public:
  void line(std::string_view statement);
  /// Adds a comment to the last line.
  void remark(std::string_view comment);
  void open(std::string_view head);
  void close();
  /// `} else {`
  void otherwise();

  /// A variable named after `stem` that holds `value` until it is released. A stem always has one type.
  Text hold(std::string_view type, const std::string& stem, const Text& value);
  /// The same, unless `value` is a name already.
  Text named(std::string_view type, const std::string& stem, const Text& value) {
    return value.isName() ? value : hold(type, stem, value);
  }
  /// Takes a name that the caller declares.
  std::string reserve(const std::string& stem);
  void assign(const Text& variable, const Text& value);

  std::size_t mark() const { return held.size(); }
  void release(std::size_t mark);

  /// The whole function.
  std::string under(std::string_view signature) const;
  const std::string& statements() const { return text; }

private:
  std::string text;
  std::vector<std::set<std::string>> scopes{1};
  std::vector<std::string> held;
  std::map<std::string, int> heldCount;
};

} // namespace sdfc
