#pragma once

#include <optional>
#include <span>
#include <vector>

#include "interop/deform.h"
#include "pack/layout.hpp"
#include "render/device_soup.hpp"
#include "render/device_table.hpp"

// Morphs and skins meshes on the device, and refits their BLASes. A BLAS keeps the shape that it
// was built with at rest.
namespace raypool::render {

// What the device needs, besides the BLAS itself, to pose it again and again.
class PosableMesh {
public:
    // `soup` is the mesh at rest, and `nodes` is its BVH.
    PosableMesh(gpu::Heap& heap, const pack::BlasSource& source, const pack::Soup& soup,
                std::span<const interop::WideNode> nodes);

    bool holds(const scene::Deformation& pose) const {
        return pose_ && pose_->weights == pose.weights && pose_->joints == pose.joints;
    }

private:
    friend class Poser;

    void listNodesByLevel(gpu::Heap& heap, std::span<const interop::WideNode> nodes);

    DeviceSoup base_;
    std::vector<gpu::Block> blocks_;
    interop::Deformation onDevice_{};                     // but for the pose
    std::vector<std::vector<interop::MorphTerm>> terms_;  // of each target, with no weights
    std::vector<uint32_t> levelStarts_;                   // and the last level's end
    std::optional<scene::Deformation> pose_;
};

class Poser {
public:
    explicit Poser(gpu::Heap& heap) : heap_(heap) {}

    struct Job {
        PosableMesh* mesh;
        const DeviceSoup* blas;
        const scene::Deformation* pose;
        Bounds* bounds;  // gets the posed BLAS's
    };

    // Does them all in one submit.
    void pose(std::span<const Job> jobs);

private:
    void upload(std::span<const Job> jobs);
    void record(gpu::Commands& commands, std::span<const Job> jobs) const;

    gpu::Heap& heap_;
    std::vector<gpu::Kernel> kernels_;  // made by the first job
    DeviceTable<interop::MorphTerm> terms_{heap_, "the pose"};
    DeviceTable<interop::JointTransform> joints_{heap_, "the pose"};
    DeviceTable<interop::Deformation> deformations_{heap_, "the pose"};
    gpu::Buffer rootBoxes_;
};

}  // namespace raypool::render
