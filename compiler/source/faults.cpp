#include "compiler/source/faults.hpp"

#include <algorithm>

namespace sdfc {

void FaultList::add(Problem problem) {
  if (!isFull()) addOnce(found, std::move(problem));
}

std::vector<Problem> FaultList::inOrder() const {
  std::vector<Problem> sorted = found;
  std::ranges::sort(sorted, {}, [](const Problem& p) { return std::pair(p.span.file, p.span.begin); });
  if (isFull()) sorted.back().notes.push_back({{}, "sdfc stops after " + std::to_string(most) + " errors"});
  return sorted;
}

void FaultList::throwIfAny() const {
  if (!found.empty()) throw CompileErrors(inOrder());
}

} // namespace sdfc
