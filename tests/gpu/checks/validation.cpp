// Linking this file runs a test program under the validation layers, and fails the running test
// on any of their warnings or errors.
#include <gtest/gtest.h>

#include "gpu/instance.hpp"

namespace {

[[maybe_unused]] const bool validationEnabled = [] {
    raypool::gpu::enableValidation([](const char* message) { ADD_FAILURE() << message; });
    return true;
}();

}  // namespace
