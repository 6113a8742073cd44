#include <algorithm>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <utility>

#include "apps/viewer/session.hpp"
#include "apps/viewer/viewer.hpp"
#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

constexpr double kOneDegree = 1.0 / 180;  // as a drag
// They let the resolution reach the full size, and the pool find its budget.
constexpr int kWarmUpFrames = 3;

// Stands in for the window's queue of events.
class Bell {
public:
    void ring() {
        const std::scoped_lock lock(mutex_);
        rung_ = true;
        changed_.notify_one();
    }

    void await() {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, std::chrono::milliseconds(20), [&] { return rung_; });
        rung_ = false;
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool rung_ = false;
};

}  // namespace

OrbitTimings timeOrbit(const Job& job, const Listener& listener, double seconds) {
    const gpu::Device device(job.device);
    Bell news;
    Session session(device, job, listener, std::numeric_limits<double>::infinity(),
                    [&] { news.ring(); });
    const glm::uvec2 size = session.frame().size();

    const auto showFrame = [&] {
        session.update();
        while (!session.info() || !session.isCurrent(session.canvas().caption())) {
            if (session.notice().tone == Tone::Failure) {
                throw Error(ErrorCode::Device, "the benchmark could not go on");
            }
            news.await();
            session.update();
        }
        session.canvas().paint(size, session.job().display);
    };
    const auto orbitFrame = [&] {
        session.moveCamera([](Camera camera) {
            return orbited(std::move(camera), {kOneDegree, 0});
        });
        showFrame();
    };
    showFrame();
    for (int i = 0; i < kWarmUpFrames; ++i) orbitFrame();

    OrbitTimings timings{device.info().name, size.x, size.y};
    device.usage().longestSubmitMs = 0;
    for (const Stopwatch all; timings.seconds < seconds; timings.seconds = all.seconds()) {
        const Stopwatch frame;
        orbitFrame();
        timings.longestFrameMs = std::max(timings.longestFrameMs, 1000 * frame.seconds());
        ++timings.frames;
    }
    timings.longestSubmitMs = device.usage().longestSubmitMs;
    return timings;
}

}  // namespace raypool::viewer
