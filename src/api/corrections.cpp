#include "api/corrections.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

#include "api/corrected_surfaces.hpp"
#include "api/scene_data.hpp"
#include "reference/camera_rays.hpp"
#include "reference/coincidence.hpp"

namespace raypool::api {
namespace {

// Looking for faces in one place takes rays at every triangle.
constexpr uint64_t kMostTrianglesAlwaysProbed = 1 << 15;

// The part of a convex polygon where dot(plane, (p, 1)) >= 0 (Sutherland and Hodgman 1974).
std::vector<glm::dvec3> clipPolygon(const std::vector<glm::dvec3>& polygon,
                                    const glm::dvec4& plane) {
    std::vector<glm::dvec3> kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const glm::dvec3& from = polygon[i];
        const glm::dvec3& to = polygon[(i + 1) % polygon.size()];
        const double a = glm::dot(plane, glm::dvec4(from, 1));
        const double b = glm::dot(plane, glm::dvec4(to, 1));
        if (a >= 0) kept.push_back(from);
        if ((a >= 0) != (b >= 0)) kept.push_back(glm::mix(from, to, a / (a - b)));
    }
    return kept;
}

// The planes about the space that camera rays skip, in the axes r, u and -f.
std::vector<glm::dvec4> planesAboutSkippedSpace(const Camera& camera,
                                                const RenderSettings& settings) {
    std::vector<glm::dvec4> planes{{0, 0, -1, 0}, {0, 0, 1, camera.nearPlane}};
    if (camera.intrinsics || camera.distortion != Distortion{}) return planes;
    const double filterWidth = settings.filter == PixelFilter::Box ? 0 : 2;  // past both edges
    const glm::dvec2 shape =
        (glm::dvec2(settings.width, settings.height) + filterWidth) / (1.0 * settings.height);
    glm::dvec2 slope(0);
    glm::dvec2 offset = camera.orthographicHeight.value_or(0) / 2 * shape;
    if (!camera.orthographicHeight) {
        const double tangent = std::tan(glm::radians(camera.fovDegrees) / 2);
        slope = tangent * shape;
        // The lens's radius, by which a ray leaves the pinhole's on its way to the focus.
        if (camera.fStop) offset += 0.012 / (2 * *camera.fStop * tangent);
    }
    for (const double side : {-1, 1}) {
        planes.emplace_back(side, 0, -slope.x, offset.x);
        planes.emplace_back(0, side, -slope.y, offset.y);
    }
    return planes;
}

bool nearPlaneHidesAnything(const scene::World& world, const Camera& camera,
                            const RenderSettings& settings) {
    if (camera.nearPlane == 0) return false;
    const std::vector<glm::dvec4> planes = planesAboutSkippedSpace(camera, settings);
    const reference::Geometry geometry(world);
    const reference::CameraRays rays(camera, glm::dvec2(1), geometry.anchor);
    const auto isHidden = [&](const reference::Triangle& triangle) {
        const glm::dmat3 corners =
            glm::transpose(rays.axes()) *
            (triangle.corners - glm::outerProduct(rays.eye(), glm::dvec3(1)));
        const auto [farthest, nearest] = std::minmax({corners[0].z, corners[1].z, corners[2].z});
        if (farthest >= 0 || nearest <= -camera.nearPlane) return false;
        const glm::dvec3 toEye =
            camera.orthographicHeight ? rays.axes()[2] : rays.eye() - triangle.corners[0];
        const double facing = glm::dot(triangle.areaVector(), toEye);
        if (facing == 0 || (facing < 0 && !geometry.materialOf(triangle).doubleSided)) return false;
        std::vector<glm::dvec3> polygon{corners[0], corners[1], corners[2]};
        for (const glm::dvec4& plane : planes) polygon = clipPolygon(polygon, plane);
        return !polygon.empty();
    };
    for (uint32_t instance = 0; instance < world.instances.size(); ++instance) {
        const size_t count = world.meshes[world.instances[instance].mesh]->triangles.size();
        for (uint32_t index = 0; index < count; ++index) {
            if (isHidden(geometry.triangle(instance, index))) return true;
        }
    }
    return false;
}

// Whether all light comes straight from punctual lights, to the first surface that a view meets.
bool isLitOnlyByPunctualLights(const Scene::Data& data, const RenderSettings& settings) {
    const auto isBlack = [](const Image& map) {
        for (size_t i = 0; i < map.rgba.size(); ++i) {
            if (i % 4 != 3 && map.rgba[i] != 0) return false;
        }
        return true;
    };
    return settings.bounces == 1 && data.info().emissiveTriangles == 0 &&
           std::ranges::none_of(data.posedWorld().materials, &scene::Material::unlit) &&
           settings.environment &&
           (settings.environmentStrength == 0 || isBlack(*settings.environment));
}

}  // namespace

std::vector<std::string> correctionsSinceFirstRelease(const Scene& scene, const Camera& camera,
                                                      const RenderSettings& settings, bool goesOn) {
    const Scene::Data& data = scene.data();
    const scene::World& world = data.posedWorld();
    std::vector<std::string> phrases = data.corrections();
    const auto note = [&](bool differs, const char* phrase) {
        if (differs) phrases.emplace_back(phrase);
    };
    const bool scatters = settings.bounces > 0;
    const bool viewsPassGlass = scatters && (settings.transparent || settings.ground);
    const bool shadowRaysPassGlass = settings.ground || (scatters && !world.lights.empty() &&
                                                         settings.sampling != Sampling::Bsdf);

    note((scatters || settings.ground) && hasSolidGlass(world), "solid glass");
    note((viewsPassGlass || shadowRaysPassGlass) &&
             hasThinGlass(world, /*mustBeClear=*/!viewsPassGlass),
         "thin glass");
    note(settings.transparent && hasTintedPanes(world), "the background behind tinted panes");
    note(scatters && hasLeaningNormals(world, isLitOnlyByPunctualLights(data, settings)),
         "the light on smooth normals and normal maps");
    note(hasFringedCutOuts(world), "the edges of cut-outs");
    note((settings.aovs.depth || settings.aovs.id) && hasFaintSurfaces(world),
         "the depth and ids of translucent surfaces");
    note(nearPlaneHidesAnything(world, camera, settings), "the camera's near plane");
    note(settings.ground && data.groundMoved(), "the ground's height");
    if (data.info().triangles <= kMostTrianglesAlwaysProbed || (goesOn && phrases.empty())) {
        note(reference::hasCoincidentFaces(world, camera),
             "faces in one place (decals, doubled faces or doubled emitters)");
    } else {
        note(phrases.empty(), "faces in one place, which this large scene may have");
    }
    return phrases;
}

}  // namespace raypool::api
