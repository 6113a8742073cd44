#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "raypool/labels.hpp"

// A folder of labelled pictures. COCO and BOP keep all pictures' labels in a few files, the
// *index*, which could not grow picture by picture without being written again and again. So each
// picture gets a hidden *record*, which is written after its other files, and the index is made
// from the records alone. Neither shards nor kills can then change it.
namespace raypool::jobs {

constexpr const char* kCocoName = "coco.json";
constexpr const char* kBopName = "bop";

struct Dataset {
    std::filesystem::path folder;
    std::filesystem::path records;
    std::filesystem::path drafts;  // no other process's; files are written here, and then moved
    LabelOptions options;
    PictureFormat format = PictureFormat::Png;
    // A batch's pictures lie beside the labels already, and come out the same each time. So there,
    // a file that is whole is never replaced.
    bool isOfBatch = false;
};

struct LabelledShot {
    uint32_t number = 0;
    Scene scene;
    Camera camera;
    DisplaySettings display;
    std::string pictureName;  // of a batch's picture
};

// Throws InvalidArgument for options, or for a camera, that cannot be written.
void checkLabelOptions(const LabelOptions& options);
void checkLabelledCamera(const LabelOptions& options, const Camera& camera);

// Labels a picture, and writes its files and its record. Any thread may call it.
void writeLabelledShot(const Dataset& dataset, const LabelledShot& shot, const Image& picture);

// Whether it has a record, and none of its files is missing or damaged.
bool hasLabelledShot(const Dataset& dataset, uint32_t number);

// The numbers of the records, rising.
std::vector<uint32_t> listRecords(const Dataset& dataset);

// Writes the index of those pictures, unless one of them has no record. It leaves a file that was
// edited, and returns a warning of that. The caller keeps other processes from doing the same.
std::vector<std::string> writeIndex(const Dataset& dataset, std::span<const uint32_t> numbers);

// Whether one was written, and its files are as they were then.
bool hasIndex(const Dataset& dataset);

}  // namespace raypool::jobs
