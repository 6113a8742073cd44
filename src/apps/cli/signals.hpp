#pragma once

namespace raypool::cli {

// From now on SIGINT and SIGTERM end the program at once, with 128 + the signal.
void handleSignals();

// There is now work worth keeping: the first signal only asks to stop, and a second one quits.
void deferFirstSignal();

// The signal that asked to stop, or 0.
int stopSignal();

}  // namespace raypool::cli
