#pragma once

#include <string>

#include "apps/viewer/window/listing.hpp"
#include "apps/viewer/window/workspace.hpp"

namespace raypool::viewer {

// The list of objects, and the place and the material of the one that is selected.
class ObjectTab {
public:
    // With `reveals`, the list scrolls to the selection.
    void layOut(Workspace& workspace, const Listing& listing, bool reveals);

private:
    void layOutList(Editor& editor, const Listing& listing, bool reveals);
    void layOutTransform(Session& session, const Part& part, const Transform& transform);

    // As transformOf takes them.
    struct Fields {
        Vector3 position;
        Vector3 rotation;
        Vector3 scale;
    };
    static Fields fieldsOf(const Transform& transform);

    std::string filter_;
    // Other angles give the same turn, so those in the fields are kept while it stays the same.
    Fields fields_{};
    std::optional<Transform> ofFields_;
};

}  // namespace raypool::viewer
