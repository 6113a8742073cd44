// Frames as arrays, and arrays as pictures again.
#include "python/convert.hpp"
#include "python/watch.hpp"

namespace raypool::python {
namespace {

using NumpyArray = nb::ndarray<nb::numpy>;

// A layer's values in CUDA. Python's arrays and other libraries' tensors are views of it.
struct CudaMemory {
    std::shared_ptr<void> values;
    int device = 0;
};

nb::dlpack::dtype typeOfValues(bool isWhole) {
    return isWhole ? nb::dtype<uint32_t>() : nb::dtype<float>();
}

nb::capsule ownerOf(std::shared_ptr<void> values) {
    using Held = std::shared_ptr<void>;
    return {new Held(std::move(values)),
            [](void* held) noexcept { delete static_cast<Held*>(held); }};
}

// For each layer its name, its components, whether they are whole, and its values.
nb::list takeLayers(Frames& frames) {
    nb::list taken;
    for (const Layer& layer : std::exchange(frames.layers, {})) {
        const size_t size = size_t{frames.count} * frames.height * frames.width * layer.components;
        const nb::object values =
            frames.cudaDevice
                ? nb::cast(CudaMemory{layer.values, *frames.cudaDevice})
                : nb::cast(NumpyArray(layer.values.get(), {size}, ownerOf(layer.values), {},
                                      typeOfValues(layer.isWhole)));
        taken.append(nb::make_tuple(toPython(layer.name), layer.components, layer.isWhole, values));
    }
    return taken;
}

nb::object chooseDisplay(Frames& frames, Watch& watch) {
    const auto choose = frames.display;
    const DisplaySettings display = withoutGil([&] { return choose(watch.listener()); });
    frames.display = [display](const Listener&) { return display; };  // which frees the scene
    return toPython(display);
}

void bindCudaMemory(nb::module_& module) {
    nb::class_<CudaMemory>(module, "CudaMemory")
        .def_ro("device", &CudaMemory::device)
        .def("address",
             [](const CudaMemory& memory) {
                 return reinterpret_cast<uintptr_t>(memory.values.get());
             })
        .def("export",
             [](const CudaMemory& memory, size_t offset, const nb::tuple& sides, bool isWhole) {
                 std::vector<size_t> shape;
                 for (const nb::handle side : sides) shape.push_back(nb::cast<size_t>(side));
                 return nb::ndarray<nb::array_api>(
                     static_cast<std::byte*>(memory.values.get()) + offset, shape.size(),
                     shape.data(), ownerOf(memory.values), nullptr, typeOfValues(isWhole),
                     nb::device::cuda::value, memory.device);
             })
        .def("read", [](const CudaMemory& memory, size_t offset,
                        const nb::ndarray<nb::c_contig, nb::device::cpu>& into) {
            withoutGil([&] {
                copyFromCuda(memory.device, static_cast<std::byte*>(memory.values.get()) + offset,
                             {static_cast<std::byte*>(into.data()), into.nbytes()});
            });
        });
}

}  // namespace

Frames framesOfArrays(const nb::dict& layers) {
    Frames frames;
    for (const auto& [name, values] : layers) {
        using Pixels = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;
        const auto array = std::make_shared<Pixels>(nb::cast<Pixels>(values));
        const auto side = [&](size_t fromEnd) {
            const size_t axes = array->ndim();
            return static_cast<uint32_t>(fromEnd < axes ? array->shape(axes - 1 - fromEnd) : 1);
        };
        const auto shape = std::tuple(side(3), side(2), side(1));
        auto known = std::tie(frames.count, frames.height, frames.width);
        if ((!frames.layers.empty() && shape != known) || array->itemsize() != sizeof(float))
            throw Error(ErrorCode::InvalidArgument, bytesOfText(name) + " was reshaped or retyped");
        known = shape;
        frames.layers.push_back({bytesOfText(name),
                                 side(0),
                                 array->dtype() != nb::dtype<float>(),
                                 {array, const_cast<void*>(array->data())}});
    }
    return frames;
}

void bindResults(nb::module_& module) {
    bindCudaMemory(module);
    nb::class_<Frames>(module, "Frames")
        .def_ro("count", &Frames::count)
        .def_ro("width", &Frames::width)
        .def_ro("height", &Frames::height)
        .def("take_layers", takeLayers)
        .def("display", chooseDisplay)
        .def("stats", [](const Frames& frames) { return toPython(frames.stats); })
        .def("cameras", [](const Frames& frames) {
            nb::list cameras;
            for (const View& view : frames.views) cameras.append(toPython(view.camera));
            return cameras;
        });

    module.def("show", [](const nb::dict& layers, nb::handle given) {
        const Image picture = pictureOf(framesOfArrays(layers), 0);
        const auto display = from<DisplaySettings>(given);
        const auto bytes = std::make_shared<std::vector<uint8_t>>(
            withoutGil([&] { return displayBytesOf(picture, display); }));
        return NumpyArray(bytes->data(), {picture.height, picture.width, 4}, ownerOf(bytes), {},
                          nb::dtype<uint8_t>());
    });
    module.def("save", [](nb::handle file, const nb::dict& layers, nb::handle given, bool asPngs,
                          double depthScale) {
        const std::string path = bytesOfText(file);
        Image picture = pictureOf(framesOfArrays(layers), 0);
        const auto display = from<DisplaySettings>(given);
        const std::vector<std::string> losses = withoutGil([&] {
            return writePicture(path, std::move(picture), display, {asPngs, depthScale});
        });
        nb::list warnings;
        for (const std::string& loss : losses) warnings.append(messageOf(loss));
        return warnings;
    });
    module.def("png", [](const Array<uint8_t>& rgba, uint32_t width, uint32_t height) {
        const std::vector<uint8_t> file = pngOf(spanOf(rgba), width, height);
        return nb::bytes(file.data(), file.size());
    });
}

}  // namespace raypool::python
