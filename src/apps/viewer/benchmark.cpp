#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <glm/ext/matrix_transform.hpp>
#include <limits>
#include <mutex>
#include <utility>

#include "apps/viewer/editor.hpp"
#include "apps/viewer/viewer.hpp"
#include "raypool/error.hpp"

namespace raypool::viewer {
namespace {

constexpr double kOneDegree = 1.0 / 180;  // as a drag
constexpr double kDragPerFrame = 0.005;   // at most, in the scene's radii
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

class Benchmark {
public:
    Benchmark(const Job& job, const Listener& listener)
        : device_(job.device),
          session_(device_, device_, job, listener, std::numeric_limits<double>::infinity(),
                   [this] { news_.ring(); }) {}

    ViewerTimings run(double seconds) {
        showFrame();
        const Frame first = session_.frame();
        ViewerTimings timings{device_.info().name, first.size().x, first.size().y};
        timings.orbit = time(seconds, [&] {
            session_.moveCamera([](Camera c) { return orbited(std::move(c), {kOneDegree, 0}); });
        });

        const std::vector<ObjectInfo> objects = first.scene->objects();
        if (objects.empty()) return timings;
        session_.edit().camera = first.camera;
        editor_.select({objects.back().id}, /*extends=*/false);
        timings.dragged = objects.back().name;
        const glm::dvec3 step =
            kDragPerFrame * session_.extent().radius * Projection(first.camera).right;
        double phase = 0;
        timings.drag = time(seconds, [&] {
            editor_.move(glm::translate(glm::dmat4(1.0), std::cos(phase += 0.1) * step));
        });
        return timings;
    }

private:
    void showFrame() {
        session_.update();
        editor_.update();
        while (!session_.info() || !session_.isCurrent(session_.canvas().caption())) {
            if (session_.notice().tone == Tone::Failure)
                throw Error(ErrorCode::Device, "the benchmark could not go on");
            news_.await();
            session_.update();
        }
        session_.canvas().paint(session_.frame().size(), session_.job().display);
    }

    FrameTimings time(double seconds, const std::function<void()>& change) {
        for (int i = 0; i < kWarmUpFrames; ++i) {
            change();
            showFrame();
        }
        FrameTimings timings;
        device_.usage().longestSubmitMs = 0;
        for (const Stopwatch all; timings.seconds < seconds; timings.seconds = all.seconds()) {
            const Stopwatch frame;
            change();
            showFrame();
            timings.longestFrameMs = std::max(timings.longestFrameMs, 1000 * frame.seconds());
            ++timings.frames;
        }
        timings.longestSubmitMs = device_.usage().longestSubmitMs;
        return timings;
    }

    const gpu::Device device_;
    Bell news_;
    Session session_;
    Editor editor_{session_};
};

}  // namespace

ViewerTimings timeViewer(const Job& job, const Listener& listener, double seconds) {
    return Benchmark(job, listener).run(seconds);
}

}  // namespace raypool::viewer
