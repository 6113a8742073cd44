#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "jobs/dataset/index.hpp"

// COCO's format for detection and instance segmentation (Lin et al. 2014).
namespace raypool::jobs {

// For a record: the picture, and an annotation for each object that it shows.
Json describeForCoco(const LabelledShot& shot, const Image& picture, const std::string& fileName,
                     const std::vector<ObjectLabel>& labelled);

class CocoIndex {
public:
    CocoIndex(const Dataset& dataset, const Numbering& numbering, IndexDrafts& drafts);

    void add(Json described);
    void finish();

private:
    const Numbering& numbering_;
    Draft& draft_;
    JsonList annotations_;
    uint64_t lastId_ = 0;  // COCO's evaluation takes an id of 0 for no match
    std::vector<Json> images_;
};

}  // namespace raypool::jobs
