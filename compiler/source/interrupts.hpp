#pragma once
// Ctrl-C and the like end a program at once, but leave no half-written file behind.

#include <csignal>
#include <filesystem>
#include <list>

namespace sdfc {

/// For a program's `main`. `lastWords` runs in the signal handler, just before the signal ends the program.
void cleanUpOnSignals(void (*lastWords)() = nullptr);

/// While one lives, the end waits. They do not nest.
class Uninterrupted {
public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  ~Uninterrupted();

  /// The files that a signal removes.
  std::list<std::filesystem::path>& drafts() const { return *files; }

private:
  sigset_t before{};
  std::list<std::filesystem::path>* files;
};

} // namespace sdfc
