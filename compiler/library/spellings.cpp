// Context's record of how constants were written, so that `2 * radius` need not become a bare number.
#include "compiler/library/context.hpp"

#include <algorithm>

namespace sdfc {
namespace {

/// A scene that makes more is no longer read number by number.
constexpr std::size_t mostSpellings = 20000;
constexpr int mostOperations = 5;

Vec4 inSingle(Vec4 value) { return glm::vec4(glm::clamp(value, -3e38, 3e38)); }

Numbers withSpelling(Numbers numbers, Spelling spelling, Authorship& written) {
  spelling.value = numbers.value;
  spelling.width = numbers.width;
  // A difference of large numbers would lose its digits in the shader.
  const Vec4 error = glm::abs(spelling.single - numbers.value);
  const bool isSame = glm::all(glm::lessThanEqual(error, 3e-7 * glm::abs(numbers.value)));
  numbers.spelling = 0;
  if (!isSame || written.spellings.size() == mostSpellings) return numbers;
  written.spellings.push_back(std::move(spelling));
  numbers.spelling = static_cast<std::uint32_t>(written.spellings.size());
  return numbers;
}

} // namespace

Numbers Context::namedConstant(const Numbers& value, std::string_view name, DocComment comment) {
  const Spelling* inner = graph.written.spellingOf(value);
  return withSpelling(value,
                      {.name = std::string(name),
                       .comment = std::move(comment),
                       .parts = {value},
                       .single = inner ? inner->single : inSingle(value.value)},
                      graph.written);
}

Numbers Context::spelled(Numbers result, Op op, std::span<const Value> operands,
                         std::span<const int> components) {
  const auto isSpelled = [](const Value& operand) {
    return operand.as<Numbers>() && operand.as<Numbers>()->spelling > 0;
  };
  const bool isArithmetic = (op >= Op::Add && op <= Op::Negate) || op == Op::Vector || op == Op::Swizzle;
  if (!isArithmetic || std::ranges::none_of(operands, isSpelled)) return result;

  Spelling made{.op = op, .components = {components.begin(), components.end()}, .operations = 1};
  std::vector<Numbers> singles;
  for (const Value& operand : operands) {
    const Numbers& part = made.parts.emplace_back(*operand.as<Numbers>());
    const Spelling* own = graph.written.spellingOf(part);
    singles.push_back({own ? own->single : inSingle(part.value), part.width});
    made.operations += own ? own->operations : 0;
  }
  if (op >= Op::Add) made.single = inSingle(applyOp(op, singles).value);
  for (int i = 0; op < Op::Add && i < result.width; ++i)
    made.single[i] = op == Op::Vector ? singles[i].value.x : singles[0].value[components[i]];
  return made.operations > mostOperations ? result : withSpelling(result, std::move(made), graph.written);
}

Spellings Context::spellingsOf(std::span<const Value> values) {
  Spellings found;
  for (const Value& value : values)
    if (const auto* numbers = value.as<Numbers>(); numbers && graph.written.spellingOf(*numbers)) {
      found.emplace_back(graph.constant(*numbers), *numbers);
      pendingSpellings.erase(found.back().first);
    }
  return found;
}

} // namespace sdfc
