#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <thread>

#include "apps/viewer/frame.hpp"
#include "apps/viewer/resolution.hpp"

namespace raypool::viewer {

// When the tracing thread does what it is asked.
enum class When {
    AtRest,      // between two passes, once the view has stopped moving
    AtFullSize,  // the same, once the picture has all its pixels
};

// Traces the latest frame on a thread of its own, and gives each picture to a canvas: first one as
// coarse as `frameSeconds` demands, then, if no other frame follows, finer ones and more samples.
// With all its samples it sleeps.
class Refiner {
public:
    // `wake` is called from that thread whenever there is news.
    Refiner(live::Canvas& canvas, double frameSeconds, std::function<void()> wake);
    Refiner(const Refiner&) = delete;
    Refiner& operator=(const Refiner&) = delete;
    ~Refiner();

    // Returns the serial that the frame's captions will have. It must have a scene.
    uint64_t show(const Frame& frame);

    // Calls `request` with the renderer and the frame. If the frame has failed, so does this.
    template <typename Request>
    auto ask(When when, const Request& request) {
        using Result = std::invoke_result_t<Request, Renderer&, const Frame&>;
        std::packaged_task<Result()> task([this, request] {
            if (frameFailure_) std::rethrow_exception(frameFailure_);
            return request(frame_.stage->renderer, frame_);
        });
        auto result = task.get_future();
        const std::scoped_lock lock(mutex_);
        requests_.emplace_back(when, std::packaged_task<void()>(std::move(task)));
        changed_.notify_one();
        return result;
    }

    // Throws, once, whatever ended the work on a frame.
    void checkHealth();

private:
    void run();
    bool awaitFrame();
    void refine();
    uint32_t traceFirstPicture();
    void restartAt(uint32_t level);
    bool traceSamples(uint32_t count, const std::function<bool()>& keepGoing);
    bool awaitKernels(uint32_t count);
    void rest();
    bool isCurrent();
    void runRequests(When reached);

    // These are the thread's own.
    live::Canvas& canvas_;
    std::function<void()> wake_;
    Resolution resolution_;
    Frame frame_;
    Caption caption_;
    double denoisingSeconds_ = 0;  // of the latest picture
    std::exception_ptr frameFailure_;

    std::mutex mutex_;
    std::condition_variable changed_;
    Frame next_;
    uint64_t nextSerial_ = 0;
    bool interrupted_ = false;  // next_ waits, or the thread must stop
    bool stopping_ = false;
    std::list<std::pair<When, std::packaged_task<void()>>> requests_;
    std::exception_ptr failure_;
    std::thread thread_;
};

}  // namespace raypool::viewer
