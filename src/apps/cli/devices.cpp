#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "apps/cli/command.hpp"
#include "apps/cli/json_reports.hpp"
#include "apps/cli/terminal.hpp"
#include "apps/cli/values.hpp"
#include "pool/check.hpp"

namespace raypool::cli {
namespace {

constexpr double kMostItems = 1e12;

struct DevicesOptions {
    bool json = false;
    bool check = false;
    std::optional<std::string> device;
    std::optional<uint64_t> items;
};

std::string devicesText(const std::vector<DeviceInfo>& devices) {
    constexpr double kGibibyte = 1 << 30;
    std::string text;
    for (const DeviceInfo& device : devices) {
        text += fmt::format("{}: {}\n   {}, {:.1f} GiB, Vulkan {}, {}\n   UUID {}\n", device.index,
                            printable(device.name), device.type,
                            static_cast<double>(device.memoryBytes) / kGibibyte,
                            device.vulkanVersion, printable(device.driver), device.uuid);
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

std::string checkText(const DeviceInfo& device, const pool::CheckReport& report) {
    const auto& [lanes, loopLimit] = report.findings;
    std::string text = devicesText({device});
    text += fmt::format("   lanes that run together: {}\n   loop limit: {}\n   fallback: {}\n\n",
                        lanes, loopLimit ? fmt::format("{} turns", *loopLimit) : "none found",
                        report.usesFallback ? "used, as there are no ballots" : "not needed");
    constexpr std::string_view kRow = "{:30} {:9} {:>13} {:>8} {:>8} {:>8}\n";
    const auto addRow = [&](const pool::CheckedCase& c, std::string_view scheduler) {
        text += fmt::format(kRow, c.name, scheduler, c.items, c.submits, c.lost, c.repeated);
    };
    text += fmt::format(kRow, "case", "scheduler", "items", "submits", "lost", "repeated");
    for (const pool::CheckedCase& c : report.cases) addRow(c, pool::nameOf(c.scheduler));
    addRow(report.total, "");
    return text + (report.passed() ? "passed: every item was done exactly once\n" : "FAILED\n");
}

int runCheck(const DevicesOptions& options) {
    const gpu::Device device(options.device.value_or("auto"));
    gpu::Queue queue(device);
    const pool::CheckReport report = pool::checkPool(
        queue, options.items.value_or(device.adapter().isSoftware() ? 1'000'000 : 50'000'000));
    printResult(options.json ? toJson(device.info(), report) : checkText(device.info(), report));
    return report.passed() ? Done : CheckFailed;
}

int runDevices(const DevicesOptions& options) {
    if (options.check) return runCheck(options);
    if (options.device || options.items) {
        throw Error(ErrorCode::InvalidArgument, "--device and --items need --check");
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
        .summary = "List the Vulkan devices, or test the work pool on one",
        .examples = "  raypool devices\n  raypool devices --check --device gpu --items 1e9",
        .groups = {{"Options",
                    {flagOption("json", "Print JSON", options->json),
                     flagOption("check", "Test that the pool does each item once", options->check),
                     deviceOption("To check: auto (default), gpu, an index, name or UUID",
                                  verbatim(options->device)),
                     {"items", "N", "To check, over all cases (default: 5e7, or 1e6 in software)",
                      setItems}}}},
        .run = [options] { return runDevices(*options); },
    };
}

}  // namespace raypool::cli
