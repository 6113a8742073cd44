// Edits hold the GIL, and all else works on a copy, so Python's threads may share a scene.
#include "python/convert.hpp"

namespace raypool::python {
namespace {

using SceneClass = nb::class_<Scene>;

void bindObjects(SceneClass& type) {
    type.def("add_asset",
             [](Scene& scene, const Asset& asset, nb::handle options) {
                 return toPython(scene.add(asset, from<ObjectOptions>(options)));
             })
        .def(
            "add_mesh",
            [](Scene& scene, const Mesh& mesh, nb::handle material, nb::handle given) {
                const auto options = from<ObjectOptions>(given);
                return toPython(nb::isinstance<nb::int_>(material)
                                    ? scene.add(mesh, MaterialId{from<uint32_t>(material)}, options)
                                    : scene.add(mesh, from<Material>(material), options));
            })
        .def("remove_object", [](Scene& scene, uint32_t id) { scene.remove(ObjectId{id}); })
        .def("object",
             [](const Scene& scene, uint32_t id) { return toPython(scene.object(ObjectId{id})); })
        .def("objects",
             [](const Scene& scene) {
                 std::vector<ObjectId> ids;
                 for (const ObjectInfo& object : scene.objects()) ids.push_back(object.id);
                 return toPython(ids);
             })
        .def("find_objects",
             [](const Scene& scene, nb::handle name) {
                 return toPython(scene.findObjects(bytesOfText(name)));
             })
        .def("node_names",
             [](const Scene& scene, uint32_t id) {
                 nb::list names;
                 for (const NodeInfo& node : scene.nodes(ObjectId{id}))
                     names.append(nb::make_tuple(node.index, textOfBytes(node.name)));
                 return nb::tuple(names);
             })
        .def("set_transform",
             [](Scene& scene, uint32_t id, nb::handle matrix) {
                 scene.setWorldTransform(ObjectId{id}, from<Transform>(matrix));
             })
        .def("set_visible",
             [](Scene& scene, uint32_t id, bool shown) { scene.setVisible(ObjectId{id}, shown); })
        .def("set_pose",
             [](Scene& scene, uint32_t id, const nb::tuple& pose) {
                 scene.setPose(ObjectId{id}, {from<std::optional<std::string>>(pose[0]),
                                              from<std::optional<double>>(pose[1])});
             })
        .def("change_nodes",
             [](Scene& scene, uint32_t id, nb::handle name, const nb::tuple& change) {
                 scene.changeNodes(ObjectId{id}, bytesOfText(name),
                                   {from<std::optional<Transform>>(change[0]),
                                    from<std::optional<bool>>(change[1])});
             });
}

void bindMaterials(SceneClass& type) {
    type.def("set_material",
             [](Scene& scene, uint32_t id, nb::handle material) {
                 if (nb::isinstance<nb::int_>(material)) {
                     scene.setMaterial(ObjectId{id}, MaterialId{from<uint32_t>(material)});
                 } else {
                     scene.setMaterial(ObjectId{id}, from<Material>(material));
                 }
             })
        .def("material", [](const Scene& scene,
                            uint32_t id) { return toPython(scene.material(MaterialId{id})); })
        .def("materials", [](const Scene& scene) { return toPython(scene.materials()); })
        .def("change_material", [](Scene& scene, uint32_t id, nb::handle material) {
            scene.changeMaterial(MaterialId{id}, from<Material>(material));
        });
}

void bindLights(SceneClass& type) {
    type.def("add_light",
             [](Scene& scene, nb::handle light) { return toPython(scene.add(from<Light>(light))); })
        .def("remove_light", [](Scene& scene, uint32_t id) { scene.remove(LightId{id}); })
        .def("light",
             [](const Scene& scene, uint32_t id) { return toPython(scene.light(LightId{id})); })
        .def("lights", [](const Scene& scene) { return toPython(scene.lights()); })
        .def("change_light", [](Scene& scene, uint32_t id, nb::handle light) {
            scene.changeLight(LightId{id}, from<Light>(light));
        });
}

}  // namespace

Scene shapedBy(const Job& job, const Scene& scene) {
    const Job now{.load = job.load};
    const Job then{.load = scene.options()};
    const bool isAlike = std::ranges::all_of(allSettings(), [&](const Setting& row) {
        return !job.given.contains(row.name) || row.write(now) == row.write(then);
    });
    return isAlike ? scene : scene.with(job.load);
}

void bindScenes(nb::module_& module) {
    SceneClass type(module, "Scene");
    type.def(nb::init<>())
        .def_static("load",
                    [](const Job& job) {
                        return withoutGil([&] { return Scene::load(job.input, job.load); });
                    })
        .def(
            "save",
            [](const Scene& scene, nb::handle path, const Job& job, nb::handle camera) {
                withoutGil([&job, copy = scene, file = bytesOfText(path),
                            seen = from<std::optional<Camera>>(camera)] {
                    saveScene(file, shapedBy(job, copy), job, {.camera = seen});
                });
            },
            nb::arg(), nb::arg(), nb::arg().none())
        .def("copy", [](const Scene& scene) { return scene; })
        .def("info",
             [](const Scene& scene) {
                 return toPython(withoutGil([copy = scene] { return copy.info(); }));
             })
        .def("cameras", [](const Scene& scene) { return toPython(scene.cameras()); })
        .def("frame", [](const Scene& scene, nb::handle given, double aspectRatio) {
            return toPython(withoutGil([copy = scene, orbit = from<Orbit>(given), aspectRatio] {
                return copy.frame(orbit, aspectRatio);
            }));
        });
    bindObjects(type);
    bindMaterials(type);
    bindLights(type);
    bindPlacing(type);
}

}  // namespace raypool::python
