#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "raypool/export.hpp"
#include "raypool/frames.hpp"
#include "raypool/job.hpp"

// Which objects a picture shows, and where: docs/labels.md.
namespace raypool {

// Pixels side by side. Columns count from the left, and rows from the top.
struct PixelRun {
    int32_t x = 0;
    int32_t y = 0;
    int32_t length = 0;
};

// Pixels of a picture, in the order of reading.
using Mask = std::vector<PixelRun>;

// One that holds no pixel is all zeros.
struct PixelBox {
    int32_t x = 0;
    int32_t y = 0;
    int32_t width = 0;
    int32_t height = 0;
};

// "Visible" is what the `id` AOV shows of an object, and "whole" what it would show of that object
// alone. The whole box and count go on past each side of the frame, for one picture's size.
struct ObjectLabel {
    ObjectId id{};
    std::string name;
    std::string category;  // its own, or else its name, or else "object"
    Transform worldFromObject;
    Transform cameraFromObject;  // in OpenCV's axes; both include the object's scale
    Mask visibleMask;
    Mask wholeMask;  // within the frame
    PixelBox visibleBox;
    PixelBox wholeBox;
    uint64_t visiblePixels = 0;
    uint64_t wholePixels = 0;
    double visibleFraction = 0;  // the first count over the second; 0 if there are no pixels
};

// A label for each object that is not hidden by an edit, even if it is out of sight, by rising ids.
// `picture` is of that scene and camera, with the AOVs `id` and `depth`. If there are `categories`,
// other objects are left out. It needs no device, and any number of threads may call it.
RAYPOOL_API std::vector<ObjectLabel> labelPicture(const Scene& scene, const Camera& camera,
                                                  const Image& picture,
                                                  std::span<const std::string> categories = {});

// A byte for each pixel of the picture: 255 in the mask, and 0 elsewhere.
RAYPOOL_API std::vector<uint8_t> pixelsOf(std::span<const PixelRun> mask, uint32_t width,
                                          uint32_t height);

// Writes numbered pictures and their labels to a folder, as COCO, BOP or both. Processes that add
// different numbers may share the folder, and the files do not depend on who added what, or when.
class RAYPOOL_API DatasetWriter {
public:
    // Makes the folder, or goes on with one that was begun with the same options.
    DatasetWriter(const std::filesystem::path& folder, const LabelOptions& options,
                  PictureFormat format = PictureFormat::Png);
    DatasetWriter(DatasetWriter&&) noexcept;
    DatasetWriter& operator=(DatasetWriter&&) noexcept;
    ~DatasetWriter();  // waits for the pictures, but writes no index

    // Whether all of that picture's files are there, or on their way.
    bool has(uint32_t number) const;

    // Takes the place of any picture of that number. Other threads label, encode and write it, so
    // a later call throws their failure. The arguments are those of labelPicture and writeImage.
    void add(uint32_t number, const Scene& scene, const Camera& camera, Image picture,
             const DisplaySettings& display = {});

    // The same for frames of renderFrames in the host's memory, numbered on from `first`.
    void add(uint32_t first, const Frames& frames, const DisplaySettings& display);

    // Waits for the pictures, and then writes the index of all that the folder holds: coco.json,
    // and BOP's JSON files and models. Returns a warning for each that it left as it was edited.
    std::vector<std::string> finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace raypool
