#pragma once

#include <functional>
#include <optional>
#include <string>

namespace sdfc {

/// Runs `work` in a copy of this process, where a crash or an endless loop does no harm. Gives nothing if it
/// crashed, threw, or took more processor time than this. Past `bytes` of new memory, its allocations fail.
std::optional<std::string> isolated(const std::function<std::string()>& work, std::size_t seconds,
                                    std::size_t bytes);

} // namespace sdfc
