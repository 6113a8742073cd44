#include "jobs/batch/device.hpp"

#include "jobs/messages.hpp"

namespace raypool::jobs {

void BatchDevice::startOpening() {
    if (!renderer_ && !opening_ && job_.settings.traversal != Traversal::Driver)
        opening_.emplace(job_.device);
}

Renderer& BatchDevice::renderer() {
    if (renderer_) return *renderer_;
    startOpening();
    if (opening_) {
        renderer_ = std::move(*opening_).take();
        opening_.reset();
    } else {
        prove();  // not every device has the driver's traversal
    }
    Renderer& opened = renderer_.value();
    name_ = opened.device().name;
    warnOfSoftware(job_, listener_, opened.device());
    tell(job_, listener_, Tone::Note, "rendering on " + name_);
    return opened;
}

void BatchDevice::prove() {
    if (renderer_) return;
    renderer_.emplace(Scene(), job_.device);
    if (job_.settings.traversal == Traversal::Driver)
        renderer_->restart({}, {.width = 1, .height = 1, .traversal = Traversal::Driver});
}

}  // namespace raypool::jobs
