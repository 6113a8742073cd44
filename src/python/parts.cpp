// What scenes are made of, and cameras.
#include "python/convert.hpp"

namespace raypool::python {
namespace {

template <typename Texel>
void makeTexture(Texture* made, uint32_t width, uint32_t height, uint32_t channels,
                 const Array<Texel>& texels) {
    new (made)
        Texture(withoutGil([&] { return Texture(width, height, channels, spanOf(texels)); }));
}

void makeMesh(Mesh* made, const Array<double>& positions, const Array<uint32_t>& triangles,
              const Array<float>& normals, const Array<float>& uvs, const Array<float>& colors,
              const Array<float>& tangents, const Array<float>& secondUvs, nb::handle name) {
    // Another thread could change an index between its check and its use.
    const std::vector<uint32_t> corners(triangles.data(), triangles.data() + triangles.size());
    const MeshArrays arrays{.triangles = corners,
                            .normals = spanOf(normals),
                            .uvs = spanOf(uvs),
                            .colors = spanOf(colors),
                            .tangents = spanOf(tangents),
                            .secondUvs = spanOf(secondUvs),
                            .name = bytesOfText(name),
                            .precisePositions = spanOf(positions)};
    new (made) Mesh(withoutGil([&] { return Mesh(arrays); }));
}

// A scene checks what it is given.
void checkMaterial(nb::handle material) {
    static constexpr std::array<float, 9> kCorners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    static constexpr std::array<uint32_t, 3> kTriangle{0, 1, 2};
    static const Mesh triangle({.positions = kCorners, .triangles = kTriangle});
    Scene().add(triangle, from<Material>(material));
}

void bindCameras(nb::module_& module) {
    module.def("check_camera", [](nb::handle camera) { validateCamera(from<Camera>(camera)); });
    module.def("camera_from_opencv", [](nb::handle intrinsics, nb::handle pose, nb::handle lens) {
        return toPython(cameraFromOpenCv(from<Intrinsics>(intrinsics), from<Transform>(pose),
                                         from<Distortion>(lens)));
    });
    module.def("camera_from_world",
               [](nb::handle camera) { return toPython(cameraFromWorldOf(from<Camera>(camera))); });
    module.def("intrinsics_of", [](nb::handle camera, uint32_t width, uint32_t height) {
        return toPython(intrinsicsOf(from<Camera>(camera), width, height));
    });
}

}  // namespace

void bindParts(nb::module_& module) {
    bindCameras(module);
    module.def("check_material", checkMaterial);
    module.def("check_light", [](nb::handle light) { Scene().add(from<Light>(light)); });
    module.def("transform", [](nb::handle position, nb::handle rotation, nb::handle scale) {
        return toPython(
            transformOf(from<Vector3>(position), from<Vector3>(rotation), from<Vector3>(scale)));
    });

    nb::class_<Texture>(module, "Texture")
        .def("__init__", makeTexture<uint8_t>)
        .def("__init__", makeTexture<uint16_t>)
        .def_static("load",
                    [](nb::handle file) {
                        const std::string path = bytesOfText(file);
                        return withoutGil([&] { return Texture::load(path); });
                    })
        .def("width", &Texture::width)
        .def("height", &Texture::height);

    nb::class_<Mesh>(module, "Mesh").def("__init__", makeMesh);

    nb::class_<Asset>(module, "Asset")
        .def_static("load",
                    [](const Job& job) {
                        return withoutGil([&] { return Asset::load(job.input, job.load); });
                    })
        .def("info",
             [](const Asset& asset) { return toPython(withoutGil([&] { return asset.info(); })); });
}

}  // namespace raypool::python
