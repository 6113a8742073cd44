#pragma once

#include <cstddef>

// What a program needs of the system besides the library: signals and the standard streams.
namespace raypool::platform {

// If the program was started with a standard stream closed, keeps a file that it opens from taking
// that stream's place. Writes to the stream still fail.
void holdStandardStreams();

// Whether standard error is a terminal that can erase a line.
bool canRedraw();

// Of standard error; 80 if the system cannot tell.
size_t terminalColumns();

// From now on Ctrl-C and a scheduler's request to end call `handler` with the signal's number. It
// may interrupt any thread anywhere, so it can only use atomics, the clock and std::_Exit.
void onStopSignal(void (*handler)(int number));

// From now on a write to a closed pipe, or past the limit on file sizes, fails and does not end the
// process.
void surviveFailedWrites();

}  // namespace raypool::platform
