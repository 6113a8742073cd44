#include "device_bvh/kernels.hpp"

namespace raypool::device_bvh {
namespace {

constexpr uint32_t kSplit[] = {
#include "spirv/split.inc"
};
constexpr uint32_t kOrder[] = {
#include "spirv/order.inc"
};
constexpr uint32_t kPair[] = {
#include "spirv/pair.inc"
};
constexpr uint32_t kMerge[] = {
#include "spirv/merge.inc"
};
constexpr uint32_t kSelect[] = {
#include "spirv/select.inc"
};
constexpr uint32_t kReinsert[] = {
#include "spirv/reinsert.inc"
};
constexpr uint32_t kCost[] = {
#include "spirv/cost.inc"
};
constexpr uint32_t kCut[] = {
#include "spirv/cut.inc"
};
constexpr uint32_t kEncode[] = {
#include "spirv/encode.inc"
};

}  // namespace

Kernels::Kernels(gpu::Queue& queue)
    : split(queue.device(), kSplit),
      order(queue.device(), kOrder),
      sorter(queue),
      pair(queue.device(), kPair),
      merge(queue.device(), kMerge),
      select(queue.device(), kSelect),
      reinsert(queue.device(), kReinsert),
      cost(queue.device(), kCost),
      cut(queue.device(), kCut),
      encode(queue.device(), kEncode) {}

}  // namespace raypool::device_bvh
