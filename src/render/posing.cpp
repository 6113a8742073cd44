#include "render/posing.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace raypool::render {
namespace {

constexpr uint32_t kDeform[] = {
#include "spirv/deform.inc"
};
constexpr uint32_t kRefit[] = {
#include "spirv/refit.inc"
};

std::vector<interop::JointWeights> packJointWeights(const scene::Deformable& deformable) {
    std::vector<interop::JointWeights> packed;
    for (const scene::Influences& set : deformable.influences) {
        for (size_t i = 0; i < set.joints.size(); ++i)
            packed.push_back({set.joints[i], set.weights[i]});
    }
    return packed;
}

}  // namespace

PosableMesh::PosableMesh(gpu::Heap& heap, const pack::BlasSource& source, const pack::Soup& soup,
                         std::span<const interop::WideNode> nodes) {
    const auto keep = [&](gpu::Block block) {
        return blocks_.emplace_back(std::move(block)).address();
    };
    const scene::Mesh& mesh = *source.pieces.front().mesh;
    const scene::Deformable& deformable = *source.deformable.value();
    base_.uploadAttributes(heap, soup);
    onDevice_ = {
        .base = base_.geometry(),
        .basePositions = keep(heap.upload(mesh.positions, "a mesh at rest")),
        .positions = keep(heap.allocate(mesh.positions.size() * sizeof(glm::vec4), "a posed mesh")),
        .jointWeights = keep(heap.upload(packJointWeights(deformable), "a skin")),
        .boxes = keep(heap.allocate(nodes.size() * sizeof(interop::NodeBox), "a posed mesh")),
        .vertexCount = static_cast<uint32_t>(mesh.positions.size()),
        .jointSets = static_cast<uint32_t>(deformable.influences.size()),
    };
    listNodesByLevel(heap, nodes);

    for (const scene::MorphTarget& target : deformable.targets) {
        std::vector<interop::MorphTerm>& terms = terms_.emplace_back();
        const auto add = [&](const auto& offsets, uint32_t attribute) {
            if (!offsets.empty() && (onDevice_.base.attributes & attribute) == attribute)
                terms.push_back({keep(heap.upload(offsets, "a morph target")), 0, attribute});
        };
        add(target.positions, 0);
        add(target.normals, interop::kWithNormals);
        add(target.tangents, interop::kWithTangents);
        add(target.uvs[0], interop::kWithFirstUvs);
        add(target.uvs[1], interop::kWithSecondUvs);
        add(target.colors, interop::kWithColors);
    }
}

void PosableMesh::listNodesByLevel(gpu::Heap& heap, std::span<const interop::WideNode> nodes) {
    std::vector<uint32_t> order{0};
    for (levelStarts_ = {0}; levelStarts_.back() < order.size();) {
        const uint32_t first = levelStarts_.back();
        const uint32_t end = levelStarts_.emplace_back(order.size());
        for (uint32_t place = first; place < end; ++place) {
            const interop::WideNode& node = nodes[order[place]];
            const int children = std::popcount(node.contents >> 8 * interop::kMaxLeafTriangles);
            for (int i = 0; i < children; ++i) order.push_back(node.firstChild + i);
        }
    }
    onDevice_.nodesByLevel = blocks_.emplace_back(heap.upload(order, "a posed mesh")).address();
}

void Poser::upload(std::span<const Job> jobs) {
    std::vector<interop::MorphTerm> terms;
    std::vector<interop::JointTransform> joints;
    std::vector<interop::Deformation> deformations;
    for (const Job& job : jobs) {
        interop::Deformation mesh = job.mesh->onDevice_;
        mesh.posed = job.blas->geometry();
        mesh.rootBox = rootBoxes_.address() + deformations.size() * sizeof(interop::NodeBox);
        // These two are offsets until their tables have addresses.
        mesh.terms = terms.size() * sizeof(interop::MorphTerm);
        mesh.joints = joints.size() * sizeof(interop::JointTransform);
        for (size_t target = 0; target < job.pose->weights.size(); ++target) {
            const auto weight = static_cast<float>(job.pose->weights[target]);
            if (weight == 0) continue;
            for (const interop::MorphTerm& term : job.mesh->terms_[target])
                terms.push_back({term.offsets, weight, term.target});
            mesh.termCount += job.mesh->terms_[target].size();
        }
        for (const glm::dmat4& joint : job.pose->joints)
            joints.push_back({glm::dmat3(joint), glm::dvec3(joint[3])});
        if (job.pose->joints.empty()) mesh.jointSets = 0;
        deformations.push_back(mesh);
    }
    // A driver may read one element of a mesh that has none.
    terms.emplace_back();
    joints.emplace_back();
    terms_.set(std::move(terms));
    joints_.set(std::move(joints));
    for (interop::Deformation& mesh : deformations) {
        mesh.terms += terms_.address();
        mesh.joints += joints_.address();
    }
    deformations_.set(std::move(deformations));
}

void Poser::record(gpu::Commands& commands, std::span<const Job> jobs) const {
    const auto dispatch = [&](const gpu::Kernel& kernel, size_t job, uint32_t first, uint32_t end) {
        constexpr uint32_t kMostLanes = 65535 * interop::kDeformLanes;
        const uint64_t address = deformations_.address() + job * sizeof(interop::Deformation);
        for (; first < end; first += kMostLanes) {
            commands.dispatch(kernel,
                              (std::min(end - first, kMostLanes) - 1) / interop::kDeformLanes + 1,
                              interop::DeformArguments{address, first, end});
        }
    };
    size_t levels = 0;
    for (size_t i = 0; i < jobs.size(); ++i) {
        dispatch(kernels_.front(), i, 0, jobs[i].mesh->onDevice_.vertexCount);
        levels = std::max(levels, jobs[i].mesh->levelStarts_.size() - 1);
    }
    for (size_t level = levels; level-- > 0;) {
        commands.barrier();
        for (size_t i = 0; i < jobs.size(); ++i) {
            const std::vector<uint32_t>& starts = jobs[i].mesh->levelStarts_;
            if (level + 1 < starts.size())
                dispatch(kernels_.back(), i, starts[level], starts[level + 1]);
        }
    }
}

void Poser::pose(std::span<const Job> jobs) {
    if (jobs.empty()) return;
    const gpu::Device& device = heap_.queue().device();
    if (kernels_.empty()) {
        kernels_.emplace_back(device, kDeform);
        kernels_.emplace_back(device, kRefit);
    }
    const uint64_t boxBytes = jobs.size() * sizeof(interop::NodeBox);
    if (rootBoxes_.bytes() < boxBytes)
        rootBoxes_ = gpu::Buffer(device, boxBytes, "the pose", gpu::Memory::Host);
    upload(jobs);
    heap_.queue().submit([&](gpu::Commands& commands) { record(commands, jobs); });

    for (size_t i = 0; i < jobs.size(); ++i) {
        interop::NodeBox box{};
        std::memcpy(&box, rootBoxes_.mapped() + i * sizeof(box), sizeof(box));
        *jobs[i].bounds = {box.lo, box.hi};
        jobs[i].mesh->pose_ = *jobs[i].pose;
    }
}

}  // namespace raypool::render
