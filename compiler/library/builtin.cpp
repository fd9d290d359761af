#include "compiler/library/builtin.hpp"

#include "compiler/library/media.hpp"

#include <charconv>

namespace sdfc {
namespace {

BuiltinParameter readParameter(std::string_view text, bool byName) {
  BuiltinParameter parameter{
      .byName = byName, .rest = text.ends_with("..."), .spreads = text.starts_with('*')};
  if (parameter.spreads) text.remove_prefix(1);
  parameter.name = text.substr(0, text.find_first_of("=?."));
  parameter.optional = byName || parameter.name.size() < text.size();
  if (const std::size_t equals = text.find('='); equals != std::string_view::npos) {
    double number = 0;
    if (std::from_chars(text.data() + equals + 1, text.data() + text.size(), number).ec == std::errc())
      parameter.fallback = number;
  }
  return parameter;
}

std::vector<Builtin> gather() {
  std::vector<Builtin> all;
  const auto add = [&](std::string_view topic, std::vector<Builtin> group) {
    for (Builtin& builtin : group) {
      builtin.topic = topic;
      readSignature(builtin);
      all.push_back(std::move(builtin));
    }
  };
  add("3D shapes", shapeBuiltins(3));
  add("2D shapes", shapeBuiltins(2));
  add("2D shapes", outlineBuiltins());
  add("2D shapes", solidifierBuiltins());
  add("2D shapes", {sweepBuiltin(), loftBuiltin()});
  add("Combining", combiningBuiltins());
  add("Combining", {hullBuiltin()});
  add("Transforms", transformBuiltins());
  add("Transforms", {alignBuiltin()});
  add("Transforms", surfaceBuiltins());
  add("Deformations and repeats", taperBuiltins());
  add("Deformations and repeats", deformationBuiltins());
  add("Deformations and repeats", repeatBuiltins());
  add("Look", paintBuiltins());
  add("Look", lookBuiltins());
  add("Images, sound and keys", mediaBuiltins());
  add("Maths", mathsBuiltins());
  add("Formulas", formulaBuiltins());
  add("Lists and checks", listBuiltins());
  return all;
}

} // namespace

void readSignature(Builtin& builtin) {
  const std::string_view text = builtin.signature;
  builtin.name = text.substr(0, text.find('('));
  builtin.isConstant = builtin.name == text;
  bool byName = false, inVector = false;
  for (std::size_t begin = builtin.name.size() + 1, i = begin; i < text.size(); ++i) {
    if (text[i] == '[' || text[i] == ']') inVector = text[i] == '[';
    if (inVector || (text[i] != ',' && text[i] != ';' && text[i] != ')')) continue;
    if (i > begin) builtin.parameters.push_back(readParameter(text.substr(begin, i - begin), byName));
    byName |= text[i] == ';';
    begin = i + 2;
  }
  std::erase(builtin.signature, '*');
}

std::span<const Builtin> builtins() {
  static const std::vector<Builtin> all = gather();
  return all;
}

const Builtin* findBuiltin(std::string_view name) {
  static const auto byName = [] {
    std::unordered_map<std::string_view, const Builtin*> index;
    for (const Builtin& builtin : builtins()) index[builtin.name] = &builtin;
    return index;
  }();
  const auto found = byName.find(name);
  return found == byName.end() ? nullptr : found->second;
}

} // namespace sdfc
