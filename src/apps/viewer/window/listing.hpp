#pragma once

#include <memory>
#include <string>
#include <vector>

#include "apps/viewer/selection.hpp"

namespace raypool::viewer {

// A scene's objects and materials as rows. A large scene has too many to name at each frame.
struct Listing {
    struct Row {
        Part part;
        std::string name;  // a node's is indented under its model's
    };

    void follow(const std::shared_ptr<const Scene>& latest);

    std::shared_ptr<const Scene> scene;
    bool hasLoadedFile = false;  // and not only added models
    std::vector<Row> parts;
    std::vector<MaterialId> materials;
    std::vector<std::string> materialNames;
};

}  // namespace raypool::viewer
