#pragma once

namespace raypool::platform {

// From now on Ctrl-C and a scheduler's request to end call `handler` with the signal's number. It
// may interrupt any thread anywhere, so it can only use atomics, the clock and std::_Exit.
void onStopSignal(void (*handler)(int number));

// From now on a write to a closed pipe, or past the limit on file sizes, fails and does not end the
// process.
void surviveFailedWrites();

}  // namespace raypool::platform
