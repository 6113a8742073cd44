#pragma once

#include <cstdint>

#include "raypool/run.hpp"

namespace raypool::jobs {

// spendBudget, which `isCancelled` can stop in the middle of a call. The picture is then lost.
Spent spendUnless(const std::function<bool()>& isCancelled, Renderer& renderer,
                  const Budget& budget, const RenderSettings& settings,
                  const std::function<bool(const Progress&)>& keepGoing, Spent spent);

// About how many paths that many pixels take. It depends on no device and no clock.
uint64_t expectedPaths(const Job& job, uint64_t pixels);

// Whether the picture has all the samples that the job's count or noise level asks for.
bool isComplete(const Renderer& renderer, const Job& job);

bool isGpu(const DeviceInfo& device);

// For Spent::nextCall: samples that surely take a device only a moment. A GPU would spend most of
// a small picture's time on the calls that grow from one sample.
uint32_t firstCallSize(const DeviceInfo& device, const Budget& budget, uint64_t pixels);

}  // namespace raypool::jobs
