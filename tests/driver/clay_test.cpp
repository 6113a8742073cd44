// Matte, opaque worlds, which all need the same kernels.
#include <glm/ext/matrix_transform.hpp>

#include "api/scene_data.hpp"
#include "core/limits.hpp"
#include "driver/pictures.hpp"

namespace raypool::test {
namespace {

const scene::Material kClay = lambert(glm::vec3(0.5f));

// A square of side 2 about the origin, facing +Z, in `count` strips.
scene::Mesh strips(uint32_t count) {
    scene::Mesh mesh;
    for (uint32_t i = 0; i <= count; ++i) {
        const float y = 2.0f * static_cast<float>(i) / static_cast<float>(count) - 1;
        mesh.positions.insert(mesh.positions.end(), {{-1, y, 0}, {1, y, 0}});
        if (i == count) break;
        mesh.triangles.emplace_back(2 * i, 2 * i + 1, 2 * i + 3);
        mesh.triangles.emplace_back(2 * i, 2 * i + 3, 2 * i + 2);
    }
    return mesh;
}

scene::World clayRoom(float albedo) {
    scene::World world;
    const glm::dmat4 turn = glm::rotate(glm::dmat4(1), 0.7, glm::dvec3(1, 2, 3));
    add(world, box({-2, -1, -3}, {3, 2, 1}), lambert(glm::vec3(albedo)), turn);
    return world;
}

std::optional<Error> errorOf(const std::function<void()>& call) try {
    call();
    return std::nullopt;
} catch (const Error& error) {
    return error;
}

TEST(AnyDevice, TracesByItsDriverOrSaysThatItCannot) {
    Renderer renderer(api::sceneFromWorld({}), "auto");
    const auto error = errorOf([&] { renderer.restart(viewFrom(kNear, {}, 40), byDriver(1)); });
    ASSERT_EQ(error.has_value(), !sharedDevice().adapter().tracesRays());
    if (error) {
        EXPECT_EQ(error->code(), ErrorCode::Device);
        EXPECT_NE(std::string(error->what()).find("has no ray queries or ray-tracing pipelines"),
                  std::string::npos);
    } else {
        renderer.addSamples(1);
        EXPECT_EQ(pixelsOtherThan(renderer.image(), 1), 0u);
    }
}

TEST(AnyDevice, TheReferenceAndATraceRefuseTheDriver) {
    const auto codeOf = [](Renderer& renderer) {
        const auto error = errorOf([&] { renderer.restart(viewFrom(kNear, {}, 40), byDriver(1)); });
        return error ? std::optional(error->code()) : std::nullopt;
    };
    Renderer reference(api::sceneFromWorld({}), "reference");
    EXPECT_EQ(codeOf(reference), ErrorCode::Device);
    Renderer traced(api::sceneFromWorld({}), "auto");
    traced.startTrace();
    EXPECT_EQ(codeOf(traced), ErrorCode::InvalidArgument);
}

TEST(AnyDevice, AutoTakesTheDriverOnlyWithRayTracingCores) {
    Renderer renderer(api::sceneFromWorld({}), "auto");
    renderer.restart({}, {.width = 1, .height = 1, .environment = uniformEnvironment(1, 1, 1)});
    const DeviceInfo& device = renderer.device();
    EXPECT_EQ(renderer.stats().traversal == Traversal::Driver,
              device.rayTracing == "queries" && device.type != "software");
}

// Its tests share a tracer, since lavapipe keeps no ray-tracing pipeline in its cache.
class DriverClay : public EitherWay {
protected:
    static void TearDownTestSuite() { shared.reset(); }
    static render::PathTracer& tracerOf(const scene::World& world) {
        if (!shared) shared = std::make_unique<render::PathTracer>(sharedDevice());
        shared->setScene(world);
        return *shared;
    }

private:
    static inline std::unique_ptr<render::PathTracer> shared;
};

RUN_EITHER_WAY(DriverClay);

// One bounce off a plane sees only sky, so a ray that met the plane again would darken its pixel.
TEST_P(DriverClay, NoRayMeetsThePlaneThatItLeaves) {
    struct Sheet {
        uint32_t strips;
        double scale;
        double turn;
        double shift;
    };
    for (const Sheet sheet : {Sheet{1, 1, 0, 0},
                              {1, 1e5, 0, 0},
                              {1, 1e-4, 0.9, 0},
                              {2048, 1, 0, 0},
                              {1, 1, 0.9, 1e3},
                              {64, 1e3, 0.9, 0}}) {
        const glm::dmat4 place =
            glm::scale(glm::rotate(glm::translate(glm::dmat4(1), glm::dvec3(sheet.shift)),
                                   sheet.turn, glm::dvec3(1, 2, 3)),
                       glm::dvec3(sheet.scale));
        scene::World world;
        add(world, strips(sheet.strips), kClay, place);
        render::PathTracer& tracer = tracerOf(world);
        const Camera camera =
            viewFrom(place * glm::dvec4(0.2, 0.1, 0.7, 1), place * glm::dvec4(0, 0, 0, 1), 50);
        EXPECT_EQ(pixelsOtherThan(pictureBy(tracer, camera, byDriver(2), 16, way()), 0.5), 0u)
            << sheet.strips << " strips, scale " << sheet.scale << ", shift " << sheet.shift;
        EXPECT_EQ(tracer.stats().rays, 2 * tracer.stats().paths);
    }
}

TEST_P(DriverClay, AnotherSceneGetsItsOwnBvhs) {
    render::PathTracer& tracer = tracerOf(clayRoom(1));
    const Camera camera = viewFrom({}, kNear, 60);
    EXPECT_EQ(pixelsOtherThan(pictureBy(tracer, camera, byDriver(1), 1, way()), 0), 0u);
    scene::World world;
    add(world, quad(kNear, 9.0f * kUp, 9.0f * kRight), kClay);
    tracer.setScene(world);
    EXPECT_EQ(pixelsOtherThan(pictureBy(tracer, camera, byDriver(1), 1, way()), 0.5), 0u);
}

TEST_P(DriverClay, NoRayLeavesAClosedRoom) {
    render::PathTracer& tracer = tracerOf(clayRoom(1));
    for (const uint32_t bounces : {0u, 16u, limits::kBounces}) {
        RenderSettings settings = byDriver(bounces);
        if (bounces == limits::kBounces) settings.width = settings.height = 2;
        const Image picture = pictureBy(tracer, viewFrom({}, kNear, 120), settings, 4, way());
        EXPECT_EQ(pixelsOtherThan(picture, 0), 0u);
        EXPECT_EQ(tracer.stats().rays, (bounces + 1) * tracer.stats().paths);
    }
}

// 45 × 29 × 16 paths fill no whole run or sweep.
TEST(DriverLaunch, EveryLayoutTracesEachPathOnce) {
    scene::World world;
    add(world, strips(3), kClay);
    add(world, box(glm::vec3(-0.3f), glm::vec3(0.4f)), kClay);
    const Camera camera = viewFrom({1, 1, 2}, {}, 50);
    const auto rgbaBy = [&](const render::Tuning& tuning) {
        render::PathTracer tracer(sharedDevice(), world);  // so that no result is left over
        return pictureBy(tracer, camera, byDriver(3), 32, tuning).rgba;
    };
    EXPECT_TRUE(rgbaBy({.launch = {{7, 3}}}) == rgbaBy({.launch = render::LaunchLayout{}}));
}

// The ball is large enough to be compacted.
TEST(DriverBvh, IsKeptThroughEditsAndIsTheOnlyOneBuilt) {
    scene::World world;
    const scene::Mesh smooth = sphere({}, 1, 128, 72);
    scene::Mesh ball;
    ball.positions = smooth.positions;
    ball.triangles = smooth.triangles;
    add(world, ball, kClay);
    render::PathTracer tracer(sharedDevice());
    const gpu::Usage& usage = sharedDevice().usage();
    const auto sentFor = [&](const scene::World& edited) {
        const uint64_t before = usage.sentBytes;
        tracer.setScene(std::make_shared<scene::World>(edited), {.forDriver = true});
        return usage.sentBytes - before;
    };
    EXPECT_LT(sentFor(world),
              ball.triangles.size() * (sizeof(interop::Triangle) + sizeof(glm::uvec4)) + 2000)
        << "raypool's nodes were sent too";

    world.materials[0] = lambert(glm::vec3(0.25f));
    const uint64_t submits = usage.submits;
    EXPECT_LT(sentFor(world), 2000u);
    EXPECT_EQ(usage.submits, submits) << "a BVH was built";
    const Image picture = pictureBy(tracer, viewFrom(3.0f * kNear, {}, 1), byDriver(1), 1);
    EXPECT_EQ(pixelsOtherThan(picture, 0.25), 0u);
    EXPECT_TRUE(tracer.stats().tree.onDevice);
}

TEST_P(DriverClay, ASubmitCanBeTheLast) {
    render::PathTracer& tracer = tracerOf(clayRoom(0.5f));
    RenderSettings settings = byDriver(1);
    settings.width = settings.height = 512;
    tracer.restart(viewFrom({}, kNear, 60), settings, way());
    EXPECT_FALSE(tracer.addSamples(4, [] { return false; }));
    EXPECT_EQ(tracer.runStats().submits, 1u);
}

}  // namespace
}  // namespace raypool::test
