// What it costs to edit a scene of many objects, beside the cost of moving the camera.
#include <algorithm>
#include <cmath>
#include <random>

#include "apps/bench/measures.hpp"
#include "raypool/shots.hpp"

namespace raypool::bench {
namespace {

constexpr std::array<float, 18> kOctahedronCorners{1, 0,  0, -1, 0, 0, 0, 1, 0,
                                                   0, -1, 0, 0,  0, 1, 0, 0, -1};
constexpr std::array<uint32_t, 24> kOctahedronFaces{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                                    2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};

// Random places, sizes and colours for small things within a scene's bounds.
class Scatter {
public:
    explicit Scatter(const SceneInfo& scene) : lo_(scene.boundsMin), hi_(scene.boundsMax) {
        const double diagonal = std::hypot(hi_[0] - lo_[0], hi_[1] - lo_[1], hi_[2] - lo_[2]);
        radius_ = (diagonal > 0 ? diagonal : 1) / 200;
    }

    double radius() const { return radius_; }

    Transform transform() {
        Vector3 place;
        for (size_t i = 0; i < 3; ++i) place[i] = std::lerp(lo_[i], hi_[i], next());
        return transformOf(place, {0, 360 * next(), 0}, {radius_, radius_, radius_});
    }

    Material material() { return {.baseColor = {next(), next(), next()}}; }

private:
    float next() { return std::uniform_real_distribution(0.1f, 0.9f)(random_); }

    Vector3 lo_;
    Vector3 hi_;
    double radius_;
    std::minstd_rand random_{1};  // NOLINT(bugprone-random-generator-seed): runs must be alike
};

double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

}  // namespace

EditRow timeEdits(Renderer& renderer, const std::string& name, Scene scene,
                  const Options& options) {
    const bool software = isSoftware(renderer);
    EditRow row{name, options.objects, software ? 16u : 256u, options.runs * (software ? 2 : 20)};
    Job job = options.job;
    RenderSettings& settings = job.settings;
    settings.width = settings.height = row.side;
    settings.environment = environmentFor(scene);
    if (!options.traversals.empty()) settings.traversal = options.traversals.front();
    tuning::expectTraversal(renderer, settings.traversal);
    Camera camera = chooseShot(job, scene).camera;

    // Each has a mesh and a material of its own, which gives setScene the most to compare.
    Scatter scatter(scene.info());
    std::vector<ObjectId> objects(options.objects);
    for (ObjectId& object : objects) {
        object = scene.add(Mesh({kOctahedronCorners, kOctahedronFaces}), scatter.material(),
                           {scatter.transform()});
    }
    const MaterialId material = scene.object(objects[0]).materials.at(0);
    const auto draw = [&] {
        renderer.restart(camera, settings);
        renderer.addSamples(1);
    };
    renderer.setScene(scene);
    draw();

    // The kinds take turns, so that each meets the same clocks and caches.
    std::array<std::vector<double>, EditRow::kEdits.size()> times;
    for (uint32_t frame = 0; frame < row.frames; ++frame) {
        for (size_t kind = 0; kind < times.size(); ++kind) {
            const uint64_t kernelsBefore = tuning::compiledKernels(renderer);
            const Stopwatch whole;
            if (kind == 0) {
                const double step = frame % 2 == 0 ? scatter.radius() : -scatter.radius();
                camera.eye[1] += step;
                camera.target[1] += step;
            }
            if (kind == 1) scene.setTransform(objects[frame % objects.size()], scatter.transform());
            if (kind == 2) scene.changeMaterial(material, scatter.material());
            if (kind != 0) renderer.setScene(scene);
            draw();
            times[kind].push_back(1000 * whole.seconds());
            row.compiledKernels[kind] += tuning::compiledKernels(renderer) - kernelsBefore;
        }
    }
    std::ranges::transform(times, row.medianMs.begin(), medianOf);
    return row;
}

}  // namespace raypool::bench
