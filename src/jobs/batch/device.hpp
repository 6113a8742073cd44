#pragma once

#include <optional>
#include <string>

#include "api/early_renderer.hpp"
#include "jobs/batch/plan.hpp"

namespace raypool::jobs {

// A batch's renderer, opened when first needed, so that a batch with nothing to do needs no device.
class BatchDevice {
public:
    // Both must outlive it.
    BatchDevice(const Batch& job, const Listener& listener) : job_(job), listener_(listener) {}

    // While the first scene loads.
    void startOpening();
    Renderer& renderer();

    // After a failure that may be the device's.
    void close() { renderer_.reset(); }
    // If it is closed, opens it and uses it with no scene of the user's. A failure then shows that
    // it is lost, or full, for good.
    void prove();

    // Empty if it was never needed.
    const std::string& name() const { return name_; }

private:
    const Batch& job_;
    const Listener& listener_;
    std::optional<api::EarlyRenderer> opening_;
    std::optional<Renderer> renderer_;
    std::string name_;
};

}  // namespace raypool::jobs
