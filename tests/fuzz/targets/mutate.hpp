#pragma once

#include <functional>
#include <random>
#include <string>

namespace raypool::fuzz {

// Changes some bytes, and leaves at most `capacity`.
using ByteMutator = std::function<void(std::string& bytes, size_t capacity)>;

// A slightly different file. Most changes keep JSON's syntax and a GLB's lengths right, since
// random bytes seldom get past those.
std::string mutate(std::string file, std::mt19937& random, const ByteMutator& mutateBytes);

}  // namespace raypool::fuzz
