#include "compiler/glsl/body.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sdfc {

void Body::line(std::string_view statement) { text.append(2 * scopes.size(), ' ').append(statement) += '\n'; }

void Body::remark(std::string_view comment) {
  if (!comment.empty() && (text.ends_with(");\n")))
    text.insert(text.size() - 1, fmt::format(" // {}", comment));
}

void Body::open(std::string_view head) {
  line(fmt::format("{} {{", head));
  scopes.emplace_back();
}

void Body::close() {
  scopes.pop_back();
  line("}");
}

void Body::otherwise() {
  scopes.pop_back();
  open("} else");
}

std::string Body::reserve(const std::string& stem) {
  held.push_back(stem);
  const int number = ++heldCount[stem];
  return number == 1 ? stem : fmt::format("{}{}", stem, number);
}

Text Body::hold(std::string_view type, const std::string& stem, const Text& value) {
  Text variable{reserve(stem)};
  if (std::ranges::any_of(scopes, [&](const auto& declared) { return declared.contains(variable.code); })) {
    assign(variable, value);
  } else {
    scopes.back().insert(variable.code);
    line(fmt::format("{} {} = {};", type, variable.code, value.code));
  }
  return variable;
}

void Body::assign(const Text& variable, const Text& value) {
  if (variable.code != value.code) line(fmt::format("{} = {};", variable.code, value.code));
}

void Body::release(std::size_t mark) {
  for (; held.size() > mark; held.pop_back()) --heldCount[held.back()];
}

std::string Body::under(std::string_view signature) const {
  return fmt::format("{} {{\n{}}}", signature, text);
}

} // namespace sdfc
