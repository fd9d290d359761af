#pragma once

#include <functional>

namespace sdfc {

/// Runs `work` on a thread with room for the deepest scene that the limits allow, and waits for it.
/// Exceptions pass through.
void onBigStack(const std::function<void()>& work);

} // namespace sdfc
