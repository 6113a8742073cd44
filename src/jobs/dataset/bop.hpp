#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "jobs/dataset/index.hpp"
#include "jobs/dataset/shot_files.hpp"

// The folder of a scene of the BOP benchmark for 6D object pose estimation (Hodaň et al. 2018),
// with its models inside. Lengths are in millimetres.
namespace raypool::jobs {

constexpr double kMillimetresPerMetre = 1000;

std::string bopPictureName(const Dataset& dataset, uint32_t number);

// Writes the picture, its depth, the masks of each object in the frame, and any model that is new.
// Returns the rest, for a record.
Json writeBopShot(const Dataset& dataset, const LabelledShot& shot, const Image& picture,
                  const std::vector<ObjectLabel>& labelled, ShotFiles& files);

void removeBopMasks(const Dataset& dataset, uint32_t number);

// A model waits among the records until the index gives it a number: as a ".ply", and as a ".json"
// with its measures.
std::filesystem::path keptModelPath(const Dataset& dataset, const std::string& digest,
                                    std::string_view extension);

class BopIndex {
public:
    BopIndex(const Dataset& dataset, const Numbering& numbering, IndexDrafts& drafts);

    void add(uint32_t number, Json described);
    void finish();

private:
    void addModels();

    const Dataset& dataset_;
    const Numbering& numbering_;
    IndexDrafts& drafts_;
    std::array<Draft*, 3> files_;
    JsonList cameras_;
    JsonList poses_;
    JsonList measures_;
};

}  // namespace raypool::jobs
