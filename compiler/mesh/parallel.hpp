#pragma once

#include "compiler/mesh/triangles.hpp"

namespace sdfc {

/// The number of workers that `inParallel` may use.
std::size_t workerCount();

/// Calls `work(item, worker)` for every item below `count`, on all cores. An exception stops the rest and
/// passes through. Workers have stack for shapes `depth` deep.
void inParallel(std::size_t count, const std::function<void(std::size_t item, std::size_t worker)>& work,
                const Progress& progress = {}, std::string_view task = {}, std::size_t depth = 0);

} // namespace sdfc
