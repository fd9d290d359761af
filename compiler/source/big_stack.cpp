#include "compiler/source/big_stack.hpp"

#include "compiler/source/limits.hpp"

#include <fmt/format.h>

#include <system_error>

namespace sdfc {

StackThread::StackThread(std::size_t stackBytes, std::function<void()> work)
    : task(std::move(work)), outcome(task.get_future()) {
  const auto run = [](void* self) -> void* {
    static_cast<StackThread*>(self)->task();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stackBytes);
  const int failure = pthread_create(&thread, &attributes, run, this);
  pthread_attr_destroy(&attributes);
  if (failure != 0)
    throw std::system_error(
        failure, std::generic_category(),
        fmt::format("cannot reserve {} MiB of address space for a stack", stackBytes >> 20));
}

void onBigStack(const std::function<void()>& work) {
#ifdef __EMSCRIPTEN__
  // WebAssembly has one stack, and its host lowers `limits::stack` to fit.
  constexpr bool isOnlyStack = true;
#else
  constexpr bool isOnlyStack = false;
#endif
  static thread_local bool hasBigStack = isOnlyStack;
  if (hasBigStack) return work();
  // Only the pages that are touched take memory.
  StackThread(2 * limits::stack.most << 20, [&] {
    hasBigStack = true;
    work();
  }).finish();
}

} // namespace sdfc
