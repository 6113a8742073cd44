#include "support/statistics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <filesystem>
#include <numeric>
#include <string>
#include <vector>

namespace raypool::test {
namespace {

constexpr uint32_t kBlockSide = 8;
constexpr size_t kFewestSeeds = 32;
constexpr size_t kMostSeeds = 1024;

// Blocks are many, and a standard error from 32 seeds is itself noisy. Student's t then exceeds
// this once in a million.
constexpr double kBlockSigmas = 6;

// A block of some of the colour channels.
struct Patch {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
    glm::dvec3 channels;  // weights that sum to 1
};

double meanOver(const Image& image, const Patch& patch) {
    glm::dvec3 sum(0);
    for (uint32_t y = patch.y; y < patch.y + patch.height; ++y) {
        for (uint32_t x = patch.x; x < patch.x + patch.width; ++x) {
            sum += pixelAt(image, x, y) * patch.channels;
        }
    }
    return (sum.r + sum.g + sum.b) / (patch.width * patch.height);
}

// One picture from each side for each seed. Seeds are independent, but the two sides of a seed
// need not be, so errors are those of their difference.
struct Pairs {
    std::vector<Image> images;
    std::vector<Image> truths;

    Patch whole(const glm::dvec3& channels = glm::dvec3(1.0 / 3)) const {
        return {0, 0, truths[0].width, truths[0].height, channels};
    }

    double truth(const Patch& patch) const {
        double sum = 0;
        for (const Image& image : truths) sum += meanOver(image, patch);
        return sum / static_cast<double>(truths.size());
    }

    Estimate difference(const Patch& patch) const {
        std::vector<double> values(images.size());
        for (size_t seed = 0; seed < images.size(); ++seed) {
            values[seed] = meanOver(images[seed], patch) - meanOver(truths[seed], patch);
        }
        return estimateMean(values);
    }

    bool areTooNoisy() const {
        return difference(whole()).standardError >= kRevealingError * truth(whole());
    }
};

// A line for each patch where the two sides differ by more than chance and their tables explain.
std::vector<std::string> findDisagreements(const Pairs& pairs) {
    std::vector<std::string> lines;
    const Patch all = pairs.whole();
    // Dark blocks get the whole picture's slack, since a few rare paths can be all their light.
    const double brightness = pairs.truth(all);
    const auto judge = [&](const Patch& patch, char channel, double sigmas) {
        const double truth = pairs.truth(patch);
        const Estimate error = pairs.difference(patch);
        const double slack = kTableError * std::max(truth, brightness);
        if (std::abs(error.mean) <= sigmas * error.standardError + slack) return;
        lines.push_back(fmt::format("{} of {}x{} at ({}, {}): {:.5g} against {:.5g} ± {:.2g}",
                                    channel, patch.width, patch.height, patch.x, patch.y,
                                    truth + error.mean, truth, error.standardError));
    };
    judge(all, '*', kSigmas);
    for (int c = 0; c < 3; ++c) {
        glm::dvec3 channel(0);
        channel[c] = 1;
        judge(pairs.whole(channel), "RGB"[c], kSigmas);
        for (uint32_t y = 0; y < all.height; y += kBlockSide) {
            for (uint32_t x = 0; x < all.width; x += kBlockSide) {
                judge({x, y, std::min(kBlockSide, all.width - x),
                       std::min(kBlockSide, all.height - y), channel},
                      "RGB"[c], kBlockSigmas);
            }
        }
    }
    return lines;
}

Image average(const std::vector<Image>& images) {
    Image mean = images[0];
    for (size_t i = 0; i < mean.rgba.size(); ++i) {
        for (size_t n = 1; n < images.size(); ++n) mean.rgba[i] += images[n].rgba[i];
        mean.rgba[i] /= static_cast<float>(images.size());
    }
    return mean;
}

// Each failure of a test gets a folder of its own, below the working one.
std::filesystem::path savePictures(const Pairs& pairs) {
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    auto folder = std::filesystem::absolute("failures") / test.test_suite_name() / test.name() /
                  std::to_string(test.result()->total_part_count());
    std::filesystem::create_directories(folder);
    const Image image = average(pairs.images);
    const Image truth = average(pairs.truths);
    writeImage(folder / "image.exr", image);
    writeImage(folder / "truth.exr", truth);
    writeImage(folder / "difference.png", drawDifference(image, truth));
    return folder;
}

}  // namespace

Estimate estimateMean(std::span<const double> values) {
    assert(values.size() >= 2);
    const auto count = static_cast<double>(values.size());
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
    double squares = 0;
    for (const double value : values) squares += (value - mean) * (value - mean);
    return {mean, std::sqrt(squares / (count - 1) / count)};
}

glm::dvec3 pixelAt(const Image& image, uint32_t x, uint32_t y) {
    const size_t first = 4 * (size_t{y} * image.width + x);
    return {image.rgba.at(first), image.rgba.at(first + 1), image.rgba.at(first + 2)};
}

testing::AssertionResult convergeAlike(const SeededRender& render, const SeededRender& truth) {
    Pairs pairs;
    for (uint32_t seed = 0; seed < kMostSeeds; ++seed) {
        if (seed >= kFewestSeeds && seed % 8 == 0 && !pairs.areTooNoisy()) break;
        pairs.images.push_back(render(seed));
        pairs.truths.push_back(truth(seed));
    }
    std::vector<std::string> faults = findDisagreements(pairs);
    if (pairs.areTooNoisy()) faults.emplace_back("too noisy or too dark to reveal a 1% bias");
    if (faults.empty()) return testing::AssertionSuccess();

    testing::AssertionResult failure = testing::AssertionFailure();
    failure << pairs.images.size() << " seeds; the pictures are in " << savePictures(pairs);
    for (const std::string& fault : faults) failure << "\n  " << fault;
    return failure;
}

}  // namespace raypool::test
