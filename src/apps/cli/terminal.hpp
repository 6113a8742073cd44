#pragma once

#include <string>
#include <string_view>

#include "raypool/error.hpp"
#include "raypool/job.hpp"

namespace raypool::cli {

// A message of the library, with its settings as they are typed: "--spp", "--env studio" or
// "SCENE". With `job`, those from its config file are named by their place there.
std::string withFlags(std::string_view message, const Job* job = nullptr);

// One line on standard error: the program's name, `label`, and `message` spelt so and made
// printable.
void say(std::string_view label, std::string_view message);
void say(Tone tone, std::string_view message);

// A command's result, on standard output. Throws CannotWrite.
void printResult(std::string_view text);

}  // namespace raypool::cli
