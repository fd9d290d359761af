#pragma once

#include <pthread.h>

#include <functional>
#include <future>

namespace sdfc {

/// A thread with a stack of a chosen size, which `std::thread` cannot give. It is joined at the latest when
/// it ends.
class StackThread {
public:
  /// Throws `std::system_error`.
  StackThread(std::size_t stackBytes, std::function<void()> work);
  StackThread(const StackThread&) = delete;
  StackThread& operator=(const StackThread&) = delete;
  ~StackThread() { pthread_join(thread, nullptr); }

  /// Waits for the work, and throws what it threw.
  void finish() { outcome.get(); }

private:
  std::packaged_task<void()> task;
  std::future<void> outcome;
  pthread_t thread{};
};

/// Runs `work` on a thread with room for the deepest scene that the limits allow, and waits for it.
/// Exceptions pass through.
void onBigStack(const std::function<void()>& work);

} // namespace sdfc
