#include "compiler/primitives/primitive.hpp"

#include "compiler/primitives/define.hpp"

#include <algorithm>
#include <stdexcept>

namespace sdfc {

std::span<const Primitive> primitives() {
  static const std::vector<Primitive> all = [] {
    std::vector<Primitive> list = define::solids();
    for (Primitive& shape : define::flatShapes()) list.push_back(std::move(shape));
    return list;
  }();
  return all;
}

const Primitive& primitiveNamed(std::string_view name) {
  const auto all = primitives();
  const auto found = std::find_if(all.begin(), all.end(), [&](const Primitive& p) { return p.name == name; });
  if (found == all.end()) throw std::logic_error("no primitive is named " + std::string(name));
  return *found;
}

} // namespace sdfc
