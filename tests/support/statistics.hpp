#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <glm/vec3.hpp>
#include <span>

#include "raypool/image.hpp"

// Judges noisy values by their own measured noise.
namespace raypool::test {

// How many standard errors chance is allowed. A normal value exceeds it once in 1.7 million.
constexpr double kSigmas = 5;

// The largest standard error, relative to its value, at which a test may pass. A 1% bias then
// lies at least 10 standard errors out.
constexpr double kRevealingError = 0.001;

// What rounding may do to a short computation in floats, relative to its result.
constexpr double kFloatRounding = 1e-5;

// What a renderer's table of the specular albedo may do to a result, relative to it.
constexpr double kTableError = 0.001;

struct Estimate {
    double mean = 0;
    double standardError = 0;
};

// Of two or more independent values, such as one for each seed.
Estimate estimateMean(std::span<const double> values);

glm::dvec3 pixelAt(const Image& image, uint32_t x, uint32_t y);

using SeededRender = std::function<Image(uint32_t seed)>;

// Whether both converge to one picture: in its mean, and in each colour of each 8 × 8 block. It
// draws seeds until a 1% bias would show, and fails if that takes too many. On a failure it saves
// both pictures and their difference, and says where.
testing::AssertionResult convergeAlike(const SeededRender& render, const SeededRender& truth);

}  // namespace raypool::test
