#include "jobs/picture_target.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "core/files.hpp"
#include "image/display.hpp"
#include "image/seal.hpp"
#include "raypool/error.hpp"
#include "raypool/outputs.hpp"
#include "render/exposure.hpp"

namespace raypool::jobs {
namespace {

namespace fs = std::filesystem;

// An EXR that was once rendered by name may hold hours of work, so it never counts as a PNG's.
enum class Purpose { Picture, Aovs };

std::string sealNote(Purpose purpose, Completion completion) {
    return fmt::format("{}{}", purpose == Purpose::Aovs ? "aovs" : "picture",
                       completion == Completion::Interrupted ? ", interrupted" : "");
}

bool isVacant(const fs::path& path) {
    std::error_code unreadable;  // the write will say why
    return !fs::exists(fs::symlink_status(path, unreadable));
}

bool holdsInterrupted(const fs::path& path, Purpose purpose) {
    return image::readSeal(path) == sealNote(purpose, Completion::Interrupted);
}

// Whether the PNG shows the EXR. Metering rounds differently from one device to the next.
bool isShownBy(const Image& light, const std::vector<uint8_t>& png, const PictureTarget& target) {
    if (png.size() != light.rgba.size()) return false;
    DisplaySettings display = target.display;
    if (target.autoExposure) display.exposureStops = render::meterExposure(light, nullptr);
    const int slack = target.autoExposure ? 1 : 0;
    const auto near = [&](int a, int b) { return std::abs(a - b) <= slack; };
    const std::vector<uint8_t> shown = image::toDisplayBytes(light, display);
    if (!display.background) return std::ranges::equal(shown, png, near);

    // The EXR has the background mixed in, so only the pixels that hide it can agree.
    size_t covered = 0;
    size_t agreeing = 0;
    for (size_t i = 0; i < png.size(); i += 4) {
        if (std::equal(&light.rgba[i], &light.rgba[i + 3], display.background->begin())) continue;
        ++covered;
        agreeing += std::equal(&shown[i], &shown[i + 3], &png[i], near) ? 1 : 0;
    }
    return 4 * agreeing >= covered;
}

bool isOwnAovFile(const fs::path& path, const PictureTarget& target) {
    if (const auto note = image::readSeal(path)) {
        return note == sealNote(Purpose::Aovs, Completion::Finished) ||
               note == sealNote(Purpose::Aovs, Completion::Interrupted);
    }
    const auto png = image::readOwnPng(target.path);
    const auto light = png ? image::readOwnExr(path) : std::nullopt;
    return png && light && !light->channels.empty() && isShownBy(*light, *png, target);
}

bool isOwnPicture(const fs::path& path) {
    if (image::readSeal(path) || image::readOwnPng(path)) return true;
    const auto light = image::readOwnExr(path);
    return light && light->attributes.contains("raypoolVersion");
}

// Why a finished picture cannot go to the target; empty if it can.
std::string findObstacle(const PictureTarget& target) {
    if (!target.isNamedByUser && !isVacant(target.path) && !isOwnPicture(target.path)) {
        return fmt::format(
            "cannot write '{}': only the config file names it, and it is not an unedited picture "
            "of raypool's; name it with ‹output› to replace it",
            target.path.string());
    }
    for (const fs::path& aovs : pathsOf(target.aovs, target.path)) {
        if (isVacant(aovs) || isOwnAovFile(aovs, target)) continue;
        return fmt::format(
            "cannot write the AOVs to '{}': that is not an unedited AOV file of an earlier '{}'; "
            "move "
            "it away, or choose another output",
            aovs.string(), target.path.filename().string());
    }
    return "";
}

// Whether writing there would replace nothing but an interrupted picture.
bool isSpare(const fs::path& picture, bool isNamed, const PictureTarget& target) {
    const auto isFree = [&](const fs::path& path, Purpose purpose) {
        const auto isThisFile = [&](const fs::path& input) {
            std::error_code missing;
            return fs::equivalent(path, input, missing);
        };
        return isVacant(path) ||
               (holdsInterrupted(path, purpose) && std::ranges::none_of(target.inputs, isThisFile));
    };
    const auto isFreeForAovs = [&](const fs::path& path) { return isFree(path, Purpose::Aovs); };
    return (isFree(picture, Purpose::Picture) || (isNamed && !wouldReplaceData(picture))) &&
           std::ranges::all_of(pathsOf(target.aovs, picture), isFreeForAovs);
}

fs::path choosePlace(const PictureTarget& target, Completion completion) {
    const bool isFinished = completion == Completion::Finished;
    if (isFinished ? findObstacle(target).empty()
                   : isSpare(target.path, target.isNamedByUser, target)) {
        return target.path;
    }
    for (int count = 1;; ++count) {
        const fs::path aside =
            fs::path(target.path)
                .replace_extension(fmt::format(".{}{}{}", isFinished ? "new" : "interrupted",
                                               count > 1 ? fmt::format("-{}", count) : "",
                                               target.path.extension().string()));
        if (isSpare(aside, /*isNamed=*/false, target)) return aside;
    }
}

}  // namespace

bool isFromConfig(const Job& job, std::string_view setting) {
    const auto found = job.given.find(setting);
    return found != job.given.end() && !found->second.empty();
}

PictureTarget targetOf(const Job& job, AovFiles aovs, std::vector<fs::path> inputs) {
    PictureTarget target{job.output,       !isFromConfig(job, "output"),
                         std::move(aovs),  job.display,
                         job.autoExposure, std::move(inputs)};
    checkPictureTarget(target);
    return target;
}

void checkWrittenAsAsked(const PictureTarget& target, const fs::path& written) {
    if (written == target.path) return;
    throw Error(ErrorCode::CannotWrite,
                fmt::format("another file has come in the way of '{}', so the picture is in '{}'",
                            target.path.string(), written.string()));
}

void checkPictureTarget(const PictureTarget& target) {
    const std::string obstacle = findObstacle(target);
    if (!obstacle.empty()) throw Error(ErrorCode::CannotWrite, obstacle);
}

fs::path writeToTarget(const PictureTarget& target, Image& picture, const DisplaySettings& display,
                       Completion completion) {
    fs::path place = choosePlace(target, completion);
    const auto write = [&](const fs::path& path, Purpose purpose) {
        const image::OutputFormat format = image::outputFormatOf(path);
        // A finished PNG is known by its encoding, and so keeps the bytes that writeImage gives.
        const bool needsSeal =
            format != image::OutputFormat::Png || completion == Completion::Interrupted;
        writeFileAtomically(path, needsSeal ? image::encodeSealed(format, picture, display,
                                                                  sealNote(purpose, completion))
                                            : image::encodeImage(format, picture, display));
    };
    if (target.aovs.inExr && !siblingExr(place).empty()) write(siblingExr(place), Purpose::Aovs);
    for (const image::AovPng& png : target.aovs.pngs) {
        writeFileAtomically(
            pathOfAovPng(place, png),
            image::sealedPng(image::encodeAovPng(picture, png, target.aovs.depthScale),
                             sealNote(Purpose::Aovs, completion)));
    }
    write(place, Purpose::Picture);
    return place;
}

}  // namespace raypool::jobs
