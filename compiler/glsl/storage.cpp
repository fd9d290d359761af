#include "compiler/glsl/storage.hpp"

#include "compiler/glsl/print.hpp"

#include <fmt/format.h>

namespace sdfc {
namespace {

Term wholeNumber(std::size_t n) { return integer(static_cast<std::int64_t>(n)); }

Reader storeArray(Module& module, const std::string& wanted, std::span<const Term> items) {
  const std::string name = module.names.fresh(wanted), type = items[0]->type;
  module.add(Section::Scene, printArray(name, items));
  return [=](const Term& index) { return variable(type + "[]", name).element(type, index); };
}

Reader throughFunction(Module& module, const std::string& name, const std::string& type, const Term& index,
                       Body body) {
  const Function function{type, module.names.fresh(name), {index}};
  module.add(Section::Scene, function, std::move(body));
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
  if (words.width > 1) return store(module, name, wordVectors(std::move(words.all), words.width));
  // Lone words go four to an element, since an element takes a whole slot of storage on many drivers.
  const std::vector<Term> items = wordVectors(std::move(words.all), 4);
  const Reader read = words.unbroken ? storeArray(module, name, items)
                      : words.inCode == 0
                          ? store(module, name, items)
                          : storeEndInCode(module, name, items, (4 * items.size() - words.inCode) / 4);
  return [read](const Term& index) { return call("wordOf", {read(infix(index, ">>", integer(2))), index}); };
}

} // namespace sdfc
