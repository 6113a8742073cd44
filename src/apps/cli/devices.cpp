#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/bench/bench.hpp"
#include "apps/cli/command.hpp"
#include "apps/cli/json_reports.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"

namespace raypool::cli {
namespace {

constexpr double kMostItems = 1e12;

struct DevicesOptions {
    bool json = false;
    bool check = false;
    std::optional<std::string> device;
    std::optional<uint64_t> items;
    std::optional<std::string> report;
};

std::string devicesText(const std::vector<DeviceInfo>& devices) {
    constexpr double kGibibyte = 1 << 30;
    std::string text;
    for (const DeviceInfo& device : devices) {
        text += fmt::format("{}: {}\n   {}, {:.1f} GiB, Vulkan {}, {}\n   UUID {}\n", device.index,
                            printable(device.name), device.type,
                            static_cast<double>(device.memoryBytes) / kGibibyte,
                            device.vulkanVersion, printable(device.driver), device.uuid);
        text += "   ray tracing: " + device.rayTracing + '\n';
        if (!device.problem.empty()) text += "   unusable: " + printable(device.problem) + '\n';
    }
    return text;
}

int runList(bool json) {
    const std::vector<DeviceInfo> devices = listDevices();
    printResult(json ? toJson(devices) : devicesText(devices));
    if (std::ranges::none_of(devices, [](const DeviceInfo& d) { return d.problem.empty(); })) {
        throw Error(ErrorCode::Device, "no usable Vulkan device; '--device reference' needs none");
    }
    return Done;
}

int runCheck(const DevicesOptions& options) {
    const bench::Report report =
        bench::checkPool(options.device.value_or("auto"), options.items, options.json);
    printResult((options.json ? "" : devicesText({report.device})) + report.text);
    return report.passed ? Done : CheckFailed;
}

int runReport(const std::string& file, const DevicesOptions& options) {
    if (options.check || options.json || options.items)
        throw Error(ErrorCode::InvalidArgument, "--report takes only --device");
    const bool passed =
        bench::writeDeviceReport(options.device.value_or("auto"), file,
                                 [](const std::string& line) { say(Tone::Note, line); });
    say(Tone::Note, fmt::format("wrote {}: {}", file, passed ? "all passed" : "some steps FAILED"));
    return passed ? Done : CheckFailed;
}

int runDevices(const DevicesOptions& options) {
    if (options.report) return runReport(*options.report, options);
    if (options.check) return runCheck(options);
    if (options.device || options.items) {
        throw Error(ErrorCode::InvalidArgument,
                    "--device and --items need --check, or --report for the first");
    }
    return runList(options.json);
}

}  // namespace

Command devicesCommand() {
    const auto options = std::make_shared<DevicesOptions>();
    const auto setItems = [&into = options->items](const std::string& text) {
        into = static_cast<uint64_t>(parseNumber(text, {1, kMostItems}));
    };
    return {
        .name = "devices",
        .summary = "List the Vulkan devices, or test one",
        .examples =
            "  raypool devices\n  raypool devices --check --device gpu --items 1e9\n"
            "  raypool devices --report report.json",
        .groups = {{"Options",
                    {flagOption("json", "Print JSON", options->json),
                     flagOption("check", "Test that the pool does each item once", options->check),
                     {.name = "report",
                      .valueName = "FILE",
                      .help = "Run that check, the laws and the bench, for a bug report",
                      .set = verbatim(options->report),
                      .namesFile = true},
                     deviceOption("To check: auto (default), gpu, an index, name or UUID",
                                  verbatim(options->device)),
                     {"items", "N", "To check, over all cases (default: 5e7, or 1e6 in software)",
                      setItems}}}},
        .run = [options] { return runDevices(*options); },
    };
}

}  // namespace raypool::cli
