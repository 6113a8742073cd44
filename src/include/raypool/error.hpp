#pragma once

#include <stdexcept>
#include <string>

#include "raypool/export.hpp"

namespace raypool {

enum class ErrorCode {
    InvalidArgument,  // a setting or an argument is out of range
    InvalidInput,     // a scene or an image is missing, damaged, unsupported or past a limit
    CannotWrite,      // an output file cannot be written
    Device,           // no usable device, or the device failed
    OutOfMemory,      // on the device; the host throws std::bad_alloc
};

// What the library throws, std::bad_alloc aside. Its message is a line fit to show to a user.
class RAYPOOL_API Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    ErrorCode code() const { return code_; }

private:
    ErrorCode code_;
};

}  // namespace raypool
