#include "compiler/glsl/storage.hpp"

#include "compiler/glsl/print.hpp"

#include <fmt/format.h>

#include <utility>

namespace sdfc {
namespace {

Term wholeNumber(std::size_t n) { return integer(static_cast<std::int64_t>(n)); }

/// Packed words are set apart, and plain numbers stand with the scene.
Section sectionFor(const Term& item) { return item->type.starts_with('u') ? Section::Data : Section::Scene; }

Reader storeArray(Module& module, const std::string& wanted, std::span<const Term> items) {
  const std::string name = module.names.fresh(wanted), type = items[0]->type;
  module.add(sectionFor(items[0]), printArray(name, items));
  return [=](const Term& index) { return variable(type + "[]", name).element(type, index); };
}

Reader throughFunction(Module& module, const std::string& name, const std::string& type, const Term& index,
                       Body body) {
  const Function function{type, module.names.fresh(name), {index}};
  module.add(sectionFor(function({})), function, std::move(body));
  return [function](const Term& at) { return function({at}); };
}

Reader storeEndInCode(Module& module, const std::string& name, const std::vector<Term>& items,
                      std::size_t stored) {
  const Term i = variable("int", "i");
  const Reader read =
      store(module, name + "Stored", {items.begin(), items.begin() + static_cast<std::ptrdiff_t>(stored)});
  Body body;
  const Term chosen = body.hold("words", read(call("min", {i, wholeNumber(stored - 1)})));
  for (std::size_t at = stored; at < items.size(); ++at)
    body.assign(chosen, choose(infix(i, "==", wholeNumber(at)), items[at], chosen));
  body.give(chosen);
  return throughFunction(module, name, chosen->type, i, std::move(body));
}

} // namespace

Reader store(Module& module, const std::string& name, const std::vector<Term>& items) {
  if (items.size() <= longestArray) return storeArray(module, name, items);
  const Term i = variable("int", "i");
  Body body;
  for (std::size_t first = 0; first < items.size(); first += longestArray) {
    const std::size_t end = std::min(first + longestArray, items.size());
    const Reader part = storeArray(module, fmt::format("{}From{}", name, first),
                                   std::span(items).subspan(first, end - first));
    if (end < items.size()) body.openIf(infix(i, "<", wholeNumber(end)));
    body.give(part(i - wholeNumber(first)));
    if (end < items.size()) body.close();
  }
  return throughFunction(module, name, items[0]->type, i, std::move(body));
}

std::function<std::vector<Term>(const Term&)> storeLines(Module& module, const std::string& name,
                                                         std::string_view comment,
                                                         const std::vector<NumberLine>& lines) {
  const std::size_t each = (lines[0].numbers.size() + 3) / 4;
  const Term array = variable("vec4[]", module.names.fresh(name));
  std::string code =
      fmt::format("{}const vec4 {}[{}] = vec4[](\n", printComment(comment), array->text, each * lines.size());
  for (const auto& [given, remark] : lines) {
    std::vector<Term> numbers = given;
    numbers.resize(4 * each, 0.0);
    const std::string ending = remark.empty() ? "" : " // " + remark;
    std::string line = " ";
    for (std::size_t at = 0; at < numbers.size(); at += 4) {
      std::vector<std::string> parts;
      for (std::size_t i = at; i < at + 4; ++i) parts.push_back(print(numbers[i]));
      for (std::string& part : parts)
        if (part.ends_with(".0")) part.erase(part.size() - 2);
      const std::string vector = fmt::format(" vec4({}),", fmt::join(parts, ", "));
      if (line.size() + vector.size() + (at + 4 == numbers.size() ? ending.size() : 0) > longestLine)
        code += std::exchange(line, "   ") + '\n';
      line += vector;
    }
    if (&given == &lines.back().numbers) line.pop_back();
    code.append(line).append(ending) += '\n';
  }
  module.add(Section::Scene, {code + ");", {array->text}, Definition::Kind::Constant});
  return [=](const Term& index) {
    std::vector<Term> vectors(each);
    for (std::size_t i = 0; i < each; ++i)
      vectors[i] = array.element("vec4", wholeNumber(each) * index + wholeNumber(i));
    return vectors;
  };
}

std::vector<Term> wordVectors(std::vector<std::uint32_t> words, int width) {
  words.resize(std::max<std::size_t>((words.size() + width - 1) / width, 1) * width);
  std::vector<Term> items;
  for (std::size_t at = 0; at < words.size(); at += width) {
    std::vector<Term> parts(width);
    for (int i = 0; i < width; ++i) parts[i] = unsignedInteger(words[at + i]);
    items.push_back(call(vectorType(width, "uint"), std::move(parts)));
  }
  return items;
}

Reader storeWords(Module& module, const std::string& name, Words words) {
  // Lone words go four to an element, since an element takes a whole slot of storage on many drivers.
  const std::vector<Term> items = wordVectors(std::move(words.all), words.width > 1 ? words.width : 4);
  const std::string stored = name + "Words";
  const Reader read = words.unbroken && words.width == 1 ? storeArray(module, stored, items)
                      : words.inCode == 0 || words.width > 1
                          ? store(module, stored, items)
                          : storeEndInCode(module, stored, items, (4 * items.size() - words.inCode) / 4);
  const Term i = variable("int", "i");
  Body body;
  body.give(words.width > 1 ? read(i) : call("wordOf", {read(infix(i, ">>", integer(2))), i}));
  return throughFunction(module, name, vectorType(words.width, "uint"), i, std::move(body));
}

} // namespace sdfc
