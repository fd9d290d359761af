#pragma once
// Ctrl-C as an exception, so that destructors restore the terminal and remove half-written files.

namespace sdfview {

struct Interrupted {
  int signal = 0;
};

/// From now on, a request to end waits for `throwIfInterrupted`. A second one ends the program at once.
void deferInterrupts();
void throwIfInterrupted();

} // namespace sdfview
