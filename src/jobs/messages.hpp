#pragma once

#include <string>

#include "raypool/device.hpp"
#include "raypool/error.hpp"
#include "raypool/job.hpp"

namespace raypool::jobs {

inline void refuseIf(bool fault, const std::string& message) {
    if (fault) throw Error(ErrorCode::InvalidArgument, message);
}

// Passes a message on, unless it is empty or the job is too quiet for it.
inline void tell(const Job& job, const Listener& listener, Tone tone, const std::string& message) {
    const bool isMuted = job.quiet && (tone == Tone::Note || tone == Tone::Hint);
    if (!message.empty() && !isMuted) listener.onMessage(tone, message);
}

inline void warnOfSoftware(const Job& job, const Listener& listener, const DeviceInfo& device) {
    if (job.device == "auto" && device.type == "software")
        listener.onMessage(Tone::Warning, "no usable GPU; rendering in software on " + device.name);
}

}  // namespace raypool::jobs
