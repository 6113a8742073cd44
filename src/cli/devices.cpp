#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "cli/command.hpp"
#include "cli/json_reports.hpp"
#include "cli/terminal.hpp"
#include "cli/values.hpp"

namespace raypool::cli {
namespace {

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

int runDevices(bool json) {
    const std::vector<DeviceInfo> devices = listDevices();
    printResult(json ? toJson(devices) : devicesText(devices));
    if (std::ranges::none_of(devices, [](const DeviceInfo& d) { return d.problem.empty(); })) {
        throw Error(ErrorCode::Device, "no usable Vulkan device; '--device reference' needs none");
    }
    return Done;
}

}  // namespace

Command devicesCommand() {
    const auto json = std::make_shared<bool>(false);
    return {
        .name = "devices",
        .summary = "List the Vulkan devices, and why any is unusable",
        .examples = "  raypool devices\n  raypool devices --json",
        .groups = {{"Options", {flagOption("json", "Print JSON", *json)}}},
        .run = [json] { return runDevices(*json); },
    };
}

}  // namespace raypool::cli
