#include "api/look_rules.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace raypool::api {
namespace {

// Light of 1 shows a matte surface in its own colour. Between these it needs no exposure.
constexpr double kLeastGoodLight = 0.125;
constexpr double kMostGoodLight = 2.5;
// Nor does a picture whose brighter parts lie between these, whatever the light.
constexpr double kLeastGoodRadiance = 0.1;
constexpr double kMostGoodRadiance = 1.2;
// "Brighter parts": shadows are below this quantile, and lamps, windows and patches of sun above.
constexpr double kKeyQuantile = 0.75;
constexpr double kMostBurntShare = 0.1;
constexpr double kMostStops = 60;

// Even black paint reflects 4%.
double reflectanceOf(const Reading& reading) {
    return reading.isUnlit ? 0 : std::max(reading.albedo, 0.04);
}

double quantileOf(std::vector<double> values, double share) {
    if (values.empty()) return 0;
    const auto rank = static_cast<ptrdiff_t>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, values.begin() + rank);
    return values.begin()[rank];
}

// Where light is so scarce that most readings found none, those that did stand for it.
double keyOf(std::vector<double> values) {
    const double key = quantileOf(values, kKeyQuantile);
    if (key > 0) return key;
    std::erase(values, 0.0);
    return quantileOf(std::move(values), 0.5);
}

// The most whole stops that leave `level` at 1 or below.
double stopsToWhite(double level) {
    return std::floor(-std::log2(level));
}

// A bright doorway in a dim hall is spared, as far as that leaves the hall to be seen.
double stopsForDimLight(double light, double highlights) {
    const double least = std::ceil(std::log2(kLeastGoodLight / light));
    const double stops = std::max(stopsToWhite(std::max(light, highlights)), least);
    return stops > 1 ? stops : 0;
}

double shareOf(std::span<const Reading> readings, const auto& holds) {
    return static_cast<double>(std::ranges::count_if(readings, holds)) /
           static_cast<double>(std::max<size_t>(readings.size(), 1));
}

}  // namespace

bool needsStudio(std::span<const Reading> readings, Subject subject) {
    const double leastRatio = subject == Subject::Model ? 1.0 / 8 : 1.0 / 32;
    const double mostDarkShare = subject == Subject::Model ? 0.45 : 0.75;
    double meanStudio = 0;
    for (const Reading& reading : readings) {
        meanStudio += reading.light.environment / static_cast<double>(readings.size());
    }
    // Few paths find a window, so one reading of 0 does not mean that it gives no light.
    const auto studioOn = [&](const Reading& reading) {
        return std::max(reading.light.environment, meanStudio / 2);
    };
    const auto needsLight = [&](const Reading& reading) {
        constexpr double kAmpleGlow = 0.25;  // of what the studio would show
        return !reading.isUnlit &&
               reading.glow <= kAmpleGlow * reflectanceOf(reading) * studioOn(reading);
    };
    const auto isDark = [&](const Reading& reading) {
        // A mirror shows a small lamp as a glint only.
        const double own = reading.light.own - reading.gloss * reading.light.sharp;
        return needsLight(reading) && own <= leastRatio * studioOn(reading);
    };
    constexpr double kNegligibleShare = 0.1;
    const double dark = shareOf(readings, isDark);
    return dark > kNegligibleShare && dark > mostDarkShare * shareOf(readings, needsLight);
}

float studioStrengthFor(std::span<const Reading> readings) {
    std::vector<double> lights;
    for (const Reading& reading : readings) {
        if (!reading.isUnlit) lights.push_back(reading.light.own);
    }
    const double strong = quantileOf(lights, 1 - kMostBurntShare);
    if (strong <= 2 * kMostGoodLight) return 1;
    constexpr double kMostDoublings = 39;  // keeps it within the limit of a strength
    return static_cast<float>(std::exp2(std::min(std::floor(std::log2(strong)), kMostDoublings)));
}

float exposureFor(std::span<const Reading> readings, double environmentStrength) {
    std::vector<double> reflections;
    std::vector<double> radiances;
    std::vector<double> lights;  // on the surfaces that reflect more than they emit
    for (const Reading& reading : readings) {
        const double light = reading.light.own + environmentStrength * reading.light.environment;
        const double reflected = reflectanceOf(reading) * light;
        reflections.push_back(reflected);
        radiances.push_back(reading.glow + reflected);
        if (reading.isUnlit) {
            lights.push_back(1);  // its colour is finished
        } else if (reflected >= reading.glow) {
            lights.push_back(light);
        }
    }
    const double radiance = keyOf(radiances);
    double light = 4 * lights.size() >= readings.size() ? keyOf(lights) : 0;
    if (light == 0) light = 2 * radiance;  // a model that only glows counts as lit mid-grey

    double stops = 0;
    if (light > kMostGoodLight && radiance > kMostGoodRadiance) stops = stopsToWhite(light);
    if (light > 0 && light < kLeastGoodLight && radiance < kLeastGoodRadiance) {
        stops = stopsForDimLight(light, quantileOf(reflections, 1 - kMostBurntShare));
    }
    return static_cast<float>(std::clamp(stops, -kMostStops, kMostStops));
}

float mostExposureBefore(std::vector<double> sky) {
    const double level = quantileOf(std::move(sky), kKeyQuantile);
    return static_cast<float>(std::clamp(stopsToWhite(level), -kMostStops, kMostStops));
}

bool isShutIn(std::span<const Reading> readings) {
    return shareOf(readings, [](const Reading& reading) {
               return reading.isBehindBackFace && !reading.isUnlit && reading.albedo > 0 &&
                      reading.glow + reading.light.own + reading.light.environment == 0;
           }) > 1.0 / 3;
}

}  // namespace raypool::api
