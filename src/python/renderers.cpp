#include "python/convert.hpp"
#include "python/watch.hpp"

namespace raypool::python {
namespace {

struct OpenRenderer {
    std::unique_ptr<Renderer, DeleteUnlessForked> renderer;
};

// The result is None if `watch` cancels it.
nb::object renderScene(OpenRenderer& open, const Scene& given, const nb::list& cameras,
                       const nb::list& seeds, const nb::list& nextCameras,
                       const nb::list& nextScenes, const Job& job, bool toCuda, bool flatten,
                       Watch& watch) {
    std::vector<View> views;
    views.reserve(cameras.size());
    for (size_t i = 0; i < cameras.size(); ++i)
        views.push_back({from<Camera>(cameras[i]), from<uint32_t>(seeds[i])});
    for (size_t i = 0; i < nextCameras.size(); ++i) {
        NextFrame& next = views.at(i).next.emplace(NextFrame{from<Camera>(nextCameras[i])});
        if (!nextScenes.empty()) next.scene = nb::cast<const Scene&>(nextScenes[0]);
    }
    std::optional<Frames> frames = withoutGil([&, scene = given] {
        return renderFrames(*open.renderer, shapedBy(job, scene), views, job,
                            {toCuda, flatten, [&] { return watch.isCancelled(); }},
                            watch.listener());
    });
    return frames ? nb::cast(std::move(*frames)) : nb::none();
}

}  // namespace

void bindRenderers(nb::module_& module) {
    module.def("abandon_devices", [] { isForked = true; });
    module.def("devices", [] { return toPython(withoutGil(listDevices)); });
    module.def("run_render", [](const Job& job, Watch& watch) {
        return withoutGil([&] { return framesOf(runRender(job, watch.listener())); });
    });

    nb::class_<OpenRenderer>(module, "Renderer")
        .def("__init__",
             [](OpenRenderer* made, nb::handle which) {
                 const std::string device = bytesOfText(which);
                 new (made) OpenRenderer{
                     decltype(made->renderer)(withoutGil([&] { return new Renderer(device); }))};
             })
        .def("device", [](const OpenRenderer& open) { return toPython(open.renderer->device()); })
        .def("render", renderScene);
}

}  // namespace raypool::python
