#include "api/scene/options.hpp"

#include <algorithm>
#include <charconv>
#include <span>

#include "api/checks.hpp"
#include "api/scene/parts.hpp"
#include "api/settings/table.hpp"
#include "core/limits.hpp"
#include "import/messages.hpp"
#include "scene/pose.hpp"
#include "scene/validate.hpp"

namespace raypool::api {
namespace {

template <typename Named>
[[noreturn]] void refuseChoice(std::string_view kind, const std::string& wanted,
                               const std::vector<Named>& known, bool numbered) {
    constexpr size_t kMostListed = 50;
    std::string list = known.empty() ? "none" : "";
    for (size_t i = 0; i < std::min(known.size(), kMostListed); ++i) {
        list += fmt::format("{}{}{}", i > 0 ? ", " : "", numbered ? fmt::format("{} ", i) : "",
                            importer::inQuotes(known[i].name));
    }
    if (known.size() > kMostListed) list += fmt::format(" and {} more", known.size() - kMostListed);
    throw Error(ErrorCode::InvalidArgument, fmt::format("there is no {} {}; the file has {}", kind,
                                                        importer::inQuotes(wanted), list));
}

// Empty if there is none such.
std::span<const scene::Clip> findClips(const std::vector<scene::Clip>& clips,
                                       const std::string& wanted) {
    const auto named = std::ranges::find(clips, wanted, &scene::Clip::name);
    if (named != clips.end()) return {named, 1};
    if (wanted == "all") return clips;

    size_t index = clips.size();
    const char* end = wanted.data() + wanted.size();
    if (std::from_chars(wanted.data(), end, index).ptr != end || index >= clips.size()) return {};
    return {&clips[index], 1};
}

// A time alone suits any file, as does "all", so that one command can serve a folder of them.
std::span<const scene::Clip> chooseClips(const std::vector<scene::Clip>& clips,
                                         const LoadOptions& options) {
    if (!options.animation) return {clips.data(), options.atSeconds && !clips.empty() ? 1u : 0u};
    const std::span<const scene::Clip> found = findClips(clips, *options.animation);
    if (found.empty() && options.animation != "all")
        refuseChoice("animation", *options.animation, clips, true);
    return found;
}

// Where several clips move one property, the first of them has its way.
scene::Clip together(std::span<const scene::Clip> clips) {
    scene::Clip all;
    for (size_t i = clips.size(); i-- > 0;) {
        all.tracks.insert(all.tracks.end(), clips[i].tracks.begin(), clips[i].tracks.end());
    }
    return all;
}

}  // namespace

void checkLoadOptions(const LoadOptions& options) {
    checkRanges({.load = options});
    checkAngle("the spin", options.spinDegrees);
}

void checkLight(const Light& light) {
    const auto refuse = [](const char* fault) { throw Error(ErrorCode::InvalidArgument, fault); };
    if (light.type < LightType::Point || light.type > LightType::Area)
        refuse("the light's type is unknown");
    for (size_t i = 0; i < 3; ++i) {
        checkRange("the light's position", light.position[i], -limits::kCoordinate,
                   limits::kCoordinate);
        checkRange("the light's target", light.target[i], -limits::kCoordinate,
                   limits::kCoordinate);
        checkRange("the light's up", light.up[i], -limits::kCoordinate, limits::kCoordinate);
        checkRange("the light's color", light.color[i], 0, limits::kRadiance);
        checkRange("the light's intensity times its color",
                   double{light.intensity} * light.color[i], 0, limits::kRadiance);
    }
    for (const double side : {light.size.width, light.size.height})
        checkRange("the light's size", side, 1 / limits::kCoordinate, limits::kCoordinate);
    checkRange("the light's radius", light.radius, 0, limits::kCoordinate);
    checkRange("the light's angle", light.angleDegrees, 0, 180);
    checkRange("the light's outer-cone", light.outerConeDegrees, 0, 90);
    checkRange("the light's inner-cone", light.innerConeDegrees, 0, light.outerConeDegrees);
    if (!(light.range.value_or(1) > 0)) refuse("the light's range must be above 0");
    if (light.type != LightType::Point && light.position == light.target) {
        refuse("the light's target must differ from its position");
    }
    scene::World lit;
    scene::addLight(lit, light, 0);
    checkAsArgument([&] { scene::validate(lit); });
}

bool hasVariant(const importer::Imported& file, const std::string& name) {
    return std::ranges::count(file.variants, name, &scene::Variant::name) > 0;
}

bool hasAnimation(const importer::Imported& file, const std::string& nameOrIndex) {
    return !findClips(file.rig.clips, nameOrIndex).empty();
}

const scene::Variant* chooseVariant(const std::vector<scene::Variant>& variants,
                                    const LoadOptions& options) {
    if (!options.variant) return nullptr;
    const auto found = std::ranges::find(variants, *options.variant, &scene::Variant::name);
    if (found == variants.end()) refuseChoice("variant", *options.variant, variants, false);
    return &*found;
}

void animate(scene::Shared<scene::World>& world, const scene::Rig& rig, const LoadOptions& options,
             std::vector<std::string>& corrections) {
    const std::span<const scene::Clip> clips = chooseClips(rig.clips, options);
    if (clips.empty()) return;
    if (std::ranges::any_of(clips, &scene::Clip::usesPointers)) {
        corrections.emplace_back("nodes animated through KHR_animation_pointer");
    }
    const double seconds = options.atSeconds.value_or(0);
    if (clips.size() == 1) {
        scene::pose(world.edit(), rig, clips.front(), seconds);
    } else {
        scene::pose(world.edit(), rig, together(clips), seconds);
    }
}

}  // namespace raypool::api
