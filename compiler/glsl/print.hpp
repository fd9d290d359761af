#pragma once
// The one place where generated GLSL becomes text.

#include "compiler/glsl/body.hpp"

namespace sdfc {

std::string print(const Term& term);
std::string print(const Function& function, const Body& body);
/// `qualifier` is `const`, `uniform` or nothing. `value` may be unset.
std::string printGlobal(std::string_view qualifier, const Term& name, const Term& value,
                        std::string_view comment = {});
std::string printArray(std::string_view name, std::span<const Term> items);
/// The elements of all the arrays from `printArray` in a shader.
std::size_t arraySlotsIn(std::string_view code);
std::string printStruct(std::string_view name, const std::vector<Term>& fields, std::string_view comment);
/// A whole line.
std::string printConstant(const std::string& name, const Term& value);

} // namespace sdfc
