#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "apps/viewer/display.hpp"
#include "apps/viewer/resolution.hpp"
#include "apps/viewer/stage.hpp"

namespace raypool::viewer {

// Traces the latest shot on a thread of its own, and gives each picture to a Display: first one as
// coarse as a frame's time demands, then, if no other shot follows, finer ones and more samples.
// With all its samples it sleeps.
class Refiner {
public:
    // `wake` is called from that thread whenever there is news.
    Refiner(Display& display, double frameSeconds, std::function<void()> wake);
    Refiner(const Refiner&) = delete;
    Refiner& operator=(const Refiner&) = delete;
    ~Refiner();

    // Returns the number that the shot's captions will have.
    uint64_t show(std::shared_ptr<Stage> stage, const Shot& shot);

    // As Stage::pick, along the axis of `ray`, in the latest shot. Its samples are lost.
    std::future<std::optional<glm::dvec3>> pick(const Camera& ray);

    // Runs between two passes, once the view is at rest and, if `sharp`, at its full size. If the
    // shot has failed, the errand fails too.
    template <typename Request>
    auto atRest(bool sharp, const Request& request) {
        using Result = std::invoke_result_t<Request, Stage&, const Shot&>;
        std::packaged_task<Result(Stage&, const Shot&)> task(
            [this, request](Stage& stage, const Shot& shot) {
                if (jobFailure_) std::rethrow_exception(jobFailure_);
                return request(stage, shot);
            });
        auto result = task.get_future();
        addRequest({sharp, Task(std::move(task))});
        return result;
    }

    // Throws, once, whatever ended the work on a shot.
    void checkHealth();

private:
    using Task = std::packaged_task<void(Stage&, const Shot&)>;
    struct QueuedRequest {
        bool sharp;
        Task task;
    };
    struct Job {
        std::shared_ptr<Stage> stage;
        Shot shot;
        uint64_t number = 0;
        std::optional<Camera> ray;
        std::shared_ptr<std::promise<std::optional<glm::dvec3>>> picked;
    };

    void addRequest(QueuedRequest request);
    void run();
    std::optional<Job> awaitJob();
    void refine(const Job& job);
    uint32_t traceFirstFrame(const Job& job, Caption& caption);
    bool traceSamples(const Job& job, Caption& caption, uint32_t count,
                      const std::function<bool()>& keepGoing);
    void rest(const Job& job);
    bool isCurrent();
    void runRequests(const Job& job, bool sharp);

    Display& display_;
    std::function<void()> wake_;
    double frameSeconds_;
    Resolution resolution_;
    std::exception_ptr jobFailure_;

    std::mutex mutex_;
    std::condition_variable changed_;
    Job job_;
    bool interrupted_ = false;  // job_ is not the one in hand, or the thread must stop
    bool stopping_ = false;
    std::list<QueuedRequest> requests_;
    std::exception_ptr failure_;
    std::thread thread_;
};

}  // namespace raypool::viewer
