#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "pack/options.hpp"
#include "pack/soup.hpp"
#include "scene/deform.hpp"

// Which triangles share a BLAS. It follows from the world and the options alone, never from earlier
// worlds, so a scene that was edited is traced just as one that was built afresh.
namespace raypool::pack {

// What a BLAS is made of. A device keeps each BLAS for as long as its source stays in the layout.
struct BlasSource {
    std::vector<Piece> pieces;
    // Set if the device poses it. Then it has one piece, and `copy` parts it from the others that
    // bend the same mesh their own way.
    std::optional<scene::Shared<scene::Deformable>> deformable;
    uint32_t copy = 0;

    bool operator==(const BlasSource& other) const;

    struct Hash {
        size_t operator()(const BlasSource& source) const;
    };
};

struct Layout {
    struct Instance {
        uint32_t blas = 0;
        uint32_t firstPart = 0;
        glm::dmat4 worldFromBlas{1.0};
        uint32_t body = scene::kNoBody;  // if that is its transform, and all of it is flattened
    };

    std::vector<BlasSource> blases;                     // all different; never empty
    std::vector<const scene::Deformation*> poseOfBlas;  // null where it is rigid
    std::vector<Instance> instances;
    std::vector<uint32_t> parts;  // for each piece of each instance, its scene::Instance

    // Whether rays can start in the only BLAS, with no TLAS.
    bool isFlat() const;
};

// Whether layOut can leave all of the world's deformations to the device. Else bake them first.
bool canPoseOnDevice(const scene::World& world, const Options& options);

// Each rigid body is flattened into one BLAS, which bodies that are alike share. A mesh gets a BLAS
// of its own if it is deformed, or if its copies would be too many. Throws InvalidInput past the
// limit on triangles. The layout points into `world`.
Layout layOut(const scene::World& world, const Options& options = {});

// If `world` differs from `earlier` in nothing that a layout holds but where bodies stand, turns
// the layout of the one into that of the other, which is far quicker. Else it returns false, and
// may have spoiled the layout.
bool moveBodies(Layout& layout, const scene::World& earlier, const scene::World& world);

}  // namespace raypool::pack
