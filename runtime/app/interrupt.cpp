#include "runtime/app/interrupt.hpp"

#include <csignal>
#include <initializer_list>

namespace sdfview {
namespace {

volatile std::sig_atomic_t pending = 0;

} // namespace

void deferInterrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { pending = signal; };
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaction(signal, &action, nullptr);
}

void throwIfInterrupted() {
  if (pending != 0) throw Interrupted{pending};
}

} // namespace sdfview
