// Labels, and the writer of data sets.
#include <cstring>

#include "python/convert.hpp"
#include "python/watch.hpp"

namespace raypool::python {
namespace {

struct OpenDataset {
    std::unique_ptr<DatasetWriter, DeleteUnlessForked> writer;
};

// The pictures of `layers`, which are those of `rendered` from `first` on.
Frames framesToLabel(const Frames& rendered, uint32_t first, const nb::dict& layers) {
    Frames frames = framesOfArrays(layers);
    if (!rendered.sceneOf || size_t{first} + frames.count > rendered.views.size()) {
        throw Error(ErrorCode::InvalidArgument,
                    "labels need a frame that was rendered with no file as its output");
    }
    const std::span views = std::span(rendered.views).subspan(first, frames.count);
    frames.views.assign(views.begin(), views.end());
    frames.sceneOf = [&rendered, first](uint32_t index) { return rendered.sceneOf(first + index); };
    return frames;
}

// A mask stays in runs until its pixels are asked for.
nb::dict fieldsOfLabel(const ObjectLabel& label) {
    const auto runs = [](const Mask& mask) {
        return nb::bytes(mask.data(), mask.size() * sizeof(PixelRun));
    };
    const auto box = [](const PixelBox& b) { return nb::make_tuple(b.x, b.y, b.width, b.height); };
    nb::dict fields;
    fields["id"] = toPython(label.id);
    fields["name"] = toPython(label.name);
    fields["category"] = toPython(label.category);
    fields["object_to_world"] = toPython(label.worldFromObject);
    fields["object_to_camera"] = toPython(label.cameraFromObject);
    fields["visible_box"] = box(label.visibleBox);
    fields["whole_box"] = box(label.wholeBox);
    fields["visible_pixels"] = label.visiblePixels;
    fields["whole_pixels"] = label.wholePixels;
    fields["visible_fraction"] = label.visibleFraction;
    fields["_visible_runs"] = runs(label.visibleMask);
    fields["_whole_runs"] = runs(label.wholeMask);
    return fields;
}

void bindDatasetWriter(nb::module_& module) {
    nb::class_<OpenDataset>(module, "DatasetWriter")
        .def("__init__",
             [](OpenDataset* made, nb::handle given, const Job& job) {
                 const std::string folder = bytesOfText(given);
                 new (made) OpenDataset{decltype(made->writer)(withoutGil([&] {
                     return new DatasetWriter(folder, job.batch.labels, job.batch.format);
                 }))};
             })
        .def("has",
             [](const OpenDataset& open, uint32_t number) {
                 return withoutGil([&] { return open.writer->has(number); });
             })
        .def("add",
             [](OpenDataset& open, uint32_t number, const Frames& rendered, uint32_t first,
                const nb::dict& layers, nb::handle given) {
                 const Frames frames = framesToLabel(rendered, first, layers);
                 const auto display = from<DisplaySettings>(given);
                 withoutGil([&] { open.writer->add(number, frames, display); });
             })
        .def("finish", [](OpenDataset& open) {
            nb::list warnings;
            for (const std::string& warning : withoutGil([&] { return open.writer->finish(); }))
                warnings.append(messageOf(warning));
            return warnings;
        });
}

}  // namespace

void bindLabels(nb::module_& module) {
    bindDatasetWriter(module);
    module.def("label", [](const Frames& rendered, uint32_t index, const nb::dict& layers) {
        const Frames one = framesToLabel(rendered, index, layers);
        const std::vector<ObjectLabel> labelled = withoutGil([&] {
            return labelPicture(one.sceneOf(0), one.views.at(0).camera, pictureOf(one, 0));
        });
        nb::list all;
        for (const ObjectLabel& label : labelled) all.append(fieldsOfLabel(label));
        return all;
    });
    module.def("pixels_of", [](const nb::bytes& runs, uint32_t width, uint32_t height) {
        Mask mask(runs.size() / sizeof(PixelRun));
        if (!mask.empty()) std::memcpy(mask.data(), runs.data(), mask.size() * sizeof(PixelRun));
        const std::vector<uint8_t> pixels = pixelsOf(mask, width, height);
        return nb::bytes(pixels.data(), pixels.size());
    });
}

}  // namespace raypool::python
