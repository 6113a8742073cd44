#include "raypool/error.hpp"
#include "reference/embree.hpp"

namespace raypool::reference {

void requireEmbree() {
    throw Error(ErrorCode::Device,
                "cannot use ‹device=reference›: this raypool was built without Embree");
}

std::unique_ptr<Accelerator> buildWithEmbree(const Geometry&) {
    requireEmbree();
    return nullptr;
}

}  // namespace raypool::reference
