// What the owner of a device attaches to a bug report.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "apps/bench/built_in.hpp"
#include "apps/bench/measures.hpp"
#include "raypool/error.hpp"

namespace raypool::bench {
namespace {

using Document = nlohmann::ordered_json;

// Its pixels are independent trials. Chance takes their mean past five standard errors about once
// in a million.
Document tryLaw(Renderer& renderer, const Law& law, Traversal traversal) {
    const uint32_t side = isSoftware(renderer) ? 16 : 128;
    renderer.restart(law.camera, {.width = side,
                                  .height = side,
                                  .bounces = kLawBounces,
                                  .filter = PixelFilter::Box,
                                  .environment = uniformEnvironment(1, 1, 1),
                                  .traversal = traversal});
    renderer.addSamples(isSoftware(renderer) ? 8 : 128);
    const std::vector<float> rgba = renderer.image().rgba;
    const double count = side * side;
    double mean = 0;
    double squares = 0;
    for (size_t i = 1; i < rgba.size(); i += 4) mean += rgba[i] / count;
    for (size_t i = 1; i < rgba.size(); i += 4) squares += std::pow(rgba[i] - mean, 2);
    const double tolerance = 5 * std::sqrt(squares / count / (count - 1)) + law.slack;
    const uint64_t nonfinite = renderer.stats().nonfiniteSamples;
    return {{"law", law.name},
            {"passed", std::abs(mean - law.expected) <= tolerance && nonfinite == 0},
            {"expected", law.expected},
            {"read", mean},
            {"tolerance", tolerance},
            {"nonfinite_samples", nonfinite}};
}

Document tryLaws(Renderer& renderer, const Laboratory& lab, Traversal traversal,
                 const BuildSettings& build) {
    tuning::expectTraversal(renderer, traversal);
    renderer.setScene(lab.scene, build);
    Document step{{"passed", true}, {"laws", Document::array()}};
    for (const Law& law : lab.laws) {
        step["laws"].push_back(tryLaw(renderer, law, traversal));
        if (step["laws"].back()["passed"] == false) step["passed"] = false;
    }
    return step;
}

Document benchStep(const Renderer& renderer, std::vector<Row> rows) {
    const bool passed = std::ranges::all_of(rows, &Row::correct);
    return {{"passed", passed},
            {"results",
             Document::parse(toJson(renderer.device(), Results{std::move(rows)}))["results"]}};
}

Document benchItems(Renderer& renderer) {
    Options options;
    chooseTraversals(options, renderer);
    std::vector<Row> rows;
    for (const tuning::Timing& timing :
         tuning::timeItems(renderer, options.schedulers, {}, usualItems(renderer) / 4, 1))
        rows.push_back({timing});
    return benchStep(renderer, std::move(rows));
}

Document benchScene(Renderer& renderer, const std::string& name, const Scene& scene,
                    const Camera& camera) {
    Options options{.schedulers = {Scheduler::Auto}, .runs = 2};
    options.job.set("size", isSoftware(renderer) ? "48x27" : "1280x720");
    options.job.set("eye", fmt::to_string(fmt::join(camera.eye, ",")));
    options.job.set("target", fmt::to_string(fmt::join(camera.target, ",")));
    options.job.set("fov", fmt::to_string(camera.fovDegrees));
    chooseTraversals(options, renderer);
    return benchStep(renderer, timeScene(renderer, name, scene, options));
}

// It names the kind of device, and nothing that is particular to its owner, such as the UUID.
Document headingOf(const DeviceInfo& device) {
    return {{"raypool_device_report", RAYPOOL_VERSION},
            {"device", device.name},
            {"type", device.type},
            {"driver", device.driver},
            {"vulkan_version", device.vulkanVersion},
            {"memory_bytes", device.memoryBytes},
            {"ray_tracing", device.rayTracing},
            {"passed", false},
            {"steps", Document::array()}};
}

class DeviceReport {
public:
    DeviceReport(const std::string& device, const std::filesystem::path& file,
                 const std::function<void(const std::string&)>& tell)
        : selector_(device), file_(file), tell_(tell), renderer_(device) {}

    const Renderer& renderer() const { return renderer_.value(); }

    // The file is written first too, so that if the driver crashes or hangs it says where.
    void run(const std::string& name, const std::function<Document(Renderer&)>& work) {
        Document& step = document_["steps"].emplace_back(
            Document{{"step", name}, {"passed", false}, {"error", "it never ended"}});
        if (!isStream(file_)) write();
        const Stopwatch stopwatch;
        try {
            if (!renderer_) renderer_.emplace(selector_);
            step.update(work(*renderer_));
            step.erase("error");
        } catch (const Error& error) {
            step["error"] = error.what();
            renderer_.reset();  // the device may be lost
        }
        step["seconds"] = stopwatch.seconds();
        passed_ = passed_ && step["passed"] == true;
        tell_(fmt::format("{}: {}", name, step["passed"] == true ? "passed" : "FAILED"));
    }

    bool finish() {
        document_["passed"] = passed_;
        write();
        return passed_;
    }

private:
    void write() const {
        writeReport(file_, ReportKind::Device,
                    document_.dump(2, ' ', true, Document::error_handler_t::replace) + '\n');
    }

    const std::string& selector_;
    const std::filesystem::path& file_;
    const std::function<void(const std::string&)>& tell_;
    std::optional<Renderer> renderer_;
    Document document_ = headingOf(renderer_->device());
    bool passed_ = true;
};

}  // namespace

bool writeDeviceReport(const std::string& device, const std::filesystem::path& file,
                       const std::function<void(const std::string&)>& tell) {
    checkReportWritable(file, ReportKind::Device);
    if (device == "reference")
        throw Error(ErrorCode::InvalidArgument, "a report is on a Vulkan device");
    DeviceReport report(device, file, tell);
    // A software device takes long to compile, so it gets only the steps that share kernels.
    const bool isGpu = !isSoftware(report.renderer());
    const bool hasDriver = report.renderer().device().rayTracing != "none";
    tell("testing " + report.renderer().device().name);

    report.run("the pool's check", [](Renderer& renderer) {
        const auto check = tuning::checkPool(renderer, usualItemsToCheck(renderer) / 10);
        return Document::parse(toJson(renderer.device(), check));
    });
    const Laboratory lab = makeLaboratory();
    const auto runLaws = [&](const char* how, Traversal traversal, TreeBuilder tree, bool flatten) {
        report.run(fmt::format("the laws, {}", how), [&](Renderer& renderer) {
            return tryLaws(renderer, lab, traversal, {.tree = tree, .flatten = flatten});
        });
    };
    runLaws("in compute", Traversal::Compute, TreeBuilder::Host, true);
    if (isGpu)
        runLaws("in the device's BVHs and a TLAS", Traversal::Compute, TreeBuilder::Device, false);
    if (hasDriver) runLaws("by the driver", Traversal::Driver, TreeBuilder::Auto, true);
    if (hasDriver && isGpu)
        runLaws("by the driver with instances", Traversal::Driver, TreeBuilder::Auto, false);

    report.run("the bench of made-up items", benchItems);
    report.run("the bench of a room", [&](Renderer& renderer) {
        return benchScene(renderer, "room", lab.scene, lab.room);
    });
    if (isGpu) {
        report.run("the bench of a crowd", [](Renderer& renderer) {
            return benchScene(renderer, "crowd", makeCrowd(), {.eye = {4, 6, 18}});
        });
    }
    return report.finish();
}

}  // namespace raypool::bench
