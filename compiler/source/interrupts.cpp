#include "compiler/source/interrupts.hpp"

#include <unistd.h>

#include <array>
#include <atomic>

namespace sdfc {
namespace {

constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};

/// A signal handler may not take a mutex.
std::atomic_flag isBusy;
/// Never destroyed, since a signal can come while the program exits.
std::list<std::filesystem::path>* openDrafts = nullptr;
void (*sayLastWords)() = nullptr;

void takeTurn() {
  while (isBusy.test_and_set(std::memory_order_acquire)) continue;
}

sigset_t endingSet() {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : endingSignals) sigaddset(&set, signal);
  return set;
}

void endProgram(int signal) {
  takeTurn();
  if (openDrafts)
    for (const std::filesystem::path& draft : *openDrafts) unlink(draft.c_str());
  if (sayLastWords) sayLastWords();
  // Another signal that is waiting would find the turn taken for good.
  for (const int other : endingSignals) std::signal(other, other == signal ? SIG_DFL : SIG_IGN);
  std::raise(signal);
}

} // namespace

void cleanUpOnSignals(void (*lastWords)()) {
  sayLastWords = lastWords;
  struct sigaction action {};
  struct sigaction before {};
  action.sa_handler = endProgram;
  action.sa_mask = endingSet();
  // One that the caller ignores, as `nohup` does, stays ignored.
  for (const int signal : endingSignals)
    if (sigaction(signal, nullptr, &before) == 0 && before.sa_handler != SIG_IGN)
      sigaction(signal, &action, nullptr);
}

Uninterrupted::Uninterrupted() {
  const sigset_t ending = endingSet();
  pthread_sigmask(SIG_BLOCK, &ending, &before);
  takeTurn();
  if (!openDrafts) openDrafts = new std::list<std::filesystem::path>;
  files = openDrafts;
}

Uninterrupted::~Uninterrupted() {
  isBusy.clear(std::memory_order_release);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

} // namespace sdfc
