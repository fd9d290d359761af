# sdfc_precompile(TARGET [HEADER...]) precompiles the outside headers that most files include, and each HEADER.
# None of our own belongs here, or an edit to it would rebuild everything.
# A file with its own -O level cannot use the result, and needs the property SKIP_PRECOMPILE_HEADERS.
function(sdfc_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <cmath> <deque> <filesystem> <functional> <map> <memory> <numbers> <optional> <set> <span>
    <string> <unordered_map> <variant> <vector> <fmt/format.h> <glm/glm.hpp> ${ARGN})
endfunction()
