// Resting, overlaps and rays.
#include <map>

#include "python/convert.hpp"

namespace raypool::python {
namespace {

template <typename Value>
using Results = nb::ndarray<Value, nb::c_contig, nb::device::cpu>;

// A ray is its origin, its direction and its greatest distance. One that hits gets its distance,
// position and normal in `numbers`, and its object, its material's label and its node in `ids`.
void castInto(const Scene& given, const Array<double>& packed, const nb::list& ignored,
              const Results<double>& numbers, const Results<uint32_t>& ids) {
    RayOptions options;
    for (const nb::handle id : ignored) options.ignored.push_back(ObjectId{from<uint32_t>(id)});
    withoutGil([&, scene = given] {
        std::vector<SceneRay> rays(packed.size() / 7);
        for (size_t i = 0; i < rays.size(); ++i) {
            const double* ray = packed.data() + 7 * i;
            rays[i] = {{ray[0], ray[1], ray[2]}, {ray[3], ray[4], ray[5]}, ray[6]};
        }
        const std::vector<std::optional<SceneHit>> hits = castRays(scene, rays, options);
        std::map<MaterialId, uint32_t> labels;
        for (const MaterialInfo& material : scene.materials()) labels[material.id] = material.label;
        for (size_t i = 0; i < hits.size(); ++i) {
            if (!hits[i]) continue;
            double* to = numbers.data() + 7 * i;
            *to = hits[i]->distance;
            std::ranges::copy(hits[i]->position, to + 1);
            std::ranges::copy(hits[i]->normal, to + 4);
            std::ranges::copy(std::array{static_cast<uint32_t>(hits[i]->object),
                                         labels.at(hits[i]->material), hits[i]->node},
                              ids.data() + 3 * i);
        }
    });
}

}  // namespace

void bindPlacing(nb::class_<Scene>& type) {
    type.def(
            "rest",
            [](Scene& scene, uint32_t id, nb::handle floor) -> nb::object {
                const auto landing = rest(scene, ObjectId{id}, from<std::optional<double>>(floor));
                if (!landing) return nb::none();
                return nb::make_tuple(landing->fall, toPython(landing->support));
            },
            nb::arg(), nb::arg().none())
        .def("overlap",
             [](const Scene& scene, uint32_t first, uint32_t second) {
                 return overlap(scene, ObjectId{first}, ObjectId{second});
             })
        .def("overlaps", [](const Scene& scene,
                            uint32_t id) { return toPython(findOverlaps(scene, ObjectId{id})); })
        .def("bounds",
             [](const Scene& scene, uint32_t id) {
                 const std::optional<WorldBounds> box = boundsOf(scene, ObjectId{id});
                 return box ? toPython(std::array{box->min, box->max}) : nb::none();
             })
        .def("cast_rays", castInto);
}

}  // namespace raypool::python
