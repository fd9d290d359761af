#include "compiler/source/big_stack.hpp"

#include "compiler/source/limits.hpp"

#include <pthread.h>

#include <future>
#include <system_error>

namespace sdfc {
namespace {

/// Only the pages that are touched take memory.
constexpr std::size_t stackBytes = 2 * limits::stack.most << 20;
thread_local bool hasBigStack = false;

void* runTask(void* task) {
  hasBigStack = true;
  (*static_cast<std::packaged_task<void()>*>(task))();
  return nullptr;
}

} // namespace

void onBigStack(const std::function<void()>& work) {
  if (hasBigStack) return work();
  std::packaged_task<void()> task(work);
  std::future<void> outcome = task.get_future();
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  pthread_t thread;
  const int failure = pthread_create(&thread, &attributes, runTask, &task);
  pthread_attr_destroy(&attributes);
  if (failure != 0)
    throw std::system_error(failure, std::generic_category(), "cannot reserve 1 GiB of address space");
  pthread_join(thread, nullptr);
  outcome.get();
}

} // namespace sdfc
