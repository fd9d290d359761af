#include "compiler/source/limits.hpp"

#include "compiler/source/faults.hpp"
#include "compiler/source/wording.hpp"

#include <fmt/format.h>

namespace sdfc {

void Limit::refuse(Span span) const {
  throw LimitError(span, fmt::format("past the {} limit of {}{}", name, withCommas(most), unit),
                   std::string(help));
}

} // namespace sdfc
