#include "compiler/mesh/parallel.hpp"

#include "compiler/source/big_stack.hpp"

#include <atomic>
#include <list>
#include <system_error>
#include <thread>

namespace sdfc {

std::size_t workerCount() { return std::max(std::thread::hardware_concurrency(), 1U); }

void inParallel(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work,
                const Progress& progress, std::string_view task, std::size_t depth) {
  const std::size_t batch = std::clamp<std::size_t>(count / 1024, 1, 256);
  std::atomic<std::size_t> next = 0;
  const auto drain = [&](std::size_t worker) {
    try {
      for (std::size_t first = next.fetch_add(batch); first < count; first = next.fetch_add(batch)) {
        if (worker == 0 && progress) progress(task, static_cast<double>(first) / static_cast<double>(count));
        for (std::size_t item = first; item < std::min(first + batch, count); ++item) work(item, worker);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::list<StackThread> others;
  try {
    for (std::size_t worker = 1; worker < std::min(workerCount(), count); ++worker)
      others.emplace_back((8 << 20) + 2048 * depth, [&drain, worker] { drain(worker); });
  } catch (const std::system_error&) {
    // The threads that did start share the work.
  }
  drain(0);
  for (StackThread& other : others) other.finish();
  if (progress) progress(task, 1);
}

} // namespace sdfc
