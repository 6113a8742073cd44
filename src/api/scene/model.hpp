#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "import/import.hpp"
#include "raypool/scene.hpp"
#include "scene/staging.hpp"

namespace raypool::api {

// A file as it was read, or a world from memory.
struct Source {
    scene::Shared<scene::World> atRest;  // validated
    importer::Imported file;             // all but its world
    std::string path;                    // empty if it is from memory
    std::filesystem::path wholePath;     // absolute, since the program may change its folder
    std::filesystem::file_time_type writtenAt;
    std::optional<float> clayAlbedo;
    std::optional<double> pointSize;
    bool confined = false;
    bool makesTangents = true;  // for materials that need them
    float lightScale = 1;       // chosen once, so that every pose and variant has the same
    uint32_t nodeCount = 0;     // above every Instance::object
    size_t instanceCount = 0;   // with the hidden ones

    std::string_view nameOf(uint32_t node) const;
    // In rising order. The index is made at the first call.
    std::span<const uint32_t> nodesNamed(std::string_view name) const;
};

Source sourceOf(importer::Imported file, const LoadOptions& options = {});

// A source that is posed, dressed and normalized. Objects place it in a scene.
struct Model {
    std::shared_ptr<const Source> source;
    LoadOptions options;
    scene::Shared<scene::World> world;
    std::optional<scene::Fit> fit;  // if it was normalized
    glm::dvec3 centre{0.0};         // at rest; only measured for a spin or an area light
    float lightScale = 1;
    std::vector<std::string> corrections;  // as in importer::Report

    glm::dmat4 modelFromFile() const {
        return scene::fittedFromOriginal(fit.value_or(scene::Fit{})) *
               scene::meantFromStored(options.modelUp, options.units);
    }

    // Places in world->instances. There are none while the file hides the node.
    std::span<const uint32_t> instancesOf(uint32_t node) const;

    // Of one of world->meshes; null if it has none.
    const scene::Deformation* deformationOf(uint32_t mesh) const;

    // These two are found once for the model.
    scene::Box reachOf(const scene::Deformation& deformation) const;
    scene::Shared<scene::Mesh> baked(const scene::Deformation& deformation) const;
};

// Throws InvalidArgument if it is out of range.
scene::Fit fitOf(const Normalization& given);

// Applies valid options but for the spin and the added lights. Once a source has been measured and
// flat-shaded, this reads none of its vertices.
std::shared_ptr<const Model> stageModel(std::shared_ptr<const Source> source,
                                        const LoadOptions& options);

}  // namespace raypool::api
