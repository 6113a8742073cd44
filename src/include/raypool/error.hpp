#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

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
// It names a setting as ‹spp› or ‹device=reference›, which spellSettings puts in a program's words.
class RAYPOOL_API Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    ErrorCode code() const { return code_; }

    // The names of the settings that the message speaks of, in its order.
    std::vector<std::string> settings() const;

private:
    ErrorCode code_;
};

// `text` with its control characters and invalid UTF-8 spelled out, as in \x1b, so that a name
// from a file can neither steer a terminal nor forge a line.
RAYPOOL_API std::string printable(std::string_view text);

}  // namespace raypool
