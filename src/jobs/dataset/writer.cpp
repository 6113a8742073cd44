// The data sets of programs. A batch has its own way in: batch/labelled.hpp.
#include <random>
#include <set>

#include "core/file_lock.hpp"
#include "core/workers.hpp"
#include "jobs/batch/background.hpp"
#include "jobs/batch/layout.hpp"
#include "jobs/dataset/record.hpp"
#include "jobs/messages.hpp"
#include "labels/labelling.hpp"
#include "raypool/calibration.hpp"

namespace raypool {
namespace jobs {
namespace {

Dataset datasetIn(const std::filesystem::path& given, const LabelOptions& options,
                  PictureFormat format) {
    refuseIf(given.empty(), "a data set needs a folder");
    refuseIf(!options.any(), "‹labels› must name coco, bop or both");
    checkLabelOptions(options);
    const std::filesystem::path folder = absolute(given);  // the program may change its own
    const std::filesystem::path records = folder / ".labels";
    const std::string own = fmt::format("{:08x}", std::random_device{}());
    return {folder, records, records / "drafts" / own, options, format};
}

FileLock waitForTurn(const Dataset& dataset) {
    return FileLock::waitFor(dataset.records / "turn.lock", FileLock::Mode::Exclusive);
}

void requireOwnFolder(const Dataset& dataset) {
    for (const char* name : {kCocoName, kBopName, "images"}) {
        std::error_code absent;
        // In this order, since another process makes the records' folder first.
        if (!exists(dataset.folder / name, absent) || exists(dataset.records, absent)) continue;
        throw Error(ErrorCode::CannotWrite,
                    fmt::format("{} holds a '{}' that is another program's; use another folder",
                                dataset.folder.string(), name));
    }
}

void requireSameOptions(const Dataset& dataset) {
    const std::string options = asciiJson({{"version", 1},
                                           {"coco", dataset.options.coco},
                                           {"bop", dataset.options.bop},
                                           {"categories", dataset.options.categories},
                                           {"format", extensionOf(dataset.format)}});
    const std::filesystem::path path = dataset.records / "options.json";
    if (std::error_code absent; !exists(path, absent)) return writeFileAtomically(path, options);
    refuseIf(readText(path) != options,
             fmt::format("{} holds a data set with other options, which are in {}; use those, or "
                         "another folder",
                         dataset.folder.string(), path.string()));
}

// Returns the lock that all its writers share. One that is alone clears what killed ones left.
FileLock joinDataset(const Dataset& dataset) {
    requireOwnFolder(dataset);
    makeFolder(dataset.records);
    const FileLock turn = waitForTurn(dataset);
    requireSameOptions(dataset);
    const std::filesystem::path running = dataset.records / "running.lock";
    if (std::error_code harmless; FileLock::tryTake(running, FileLock::Mode::Exclusive)) {
        // An hour, since on a file system without locks every process thinks itself alone.
        const auto stale = std::filesystem::file_time_type::clock::now() - std::chrono::hours(1);
        for (const auto& drafts :
             std::filesystem::directory_iterator(dataset.drafts.parent_path(), harmless)) {
            if (drafts.last_write_time(harmless) < stale) remove_all(drafts, harmless);
        }
    }
    makeFolder(dataset.drafts);
    return FileLock::waitFor(running, FileLock::Mode::Shared);
}

}  // namespace
}  // namespace jobs

struct DatasetWriter::State {
    explicit State(jobs::Dataset given)
        : dataset(std::move(given)), running(jobs::joinDataset(dataset)) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        writers.drain();
        std::error_code harmless;
        remove_all(dataset.drafts, harmless);
    }

    const jobs::Dataset dataset;
    const FileLock running;
    std::set<uint32_t> coming;
    jobs::Background writers;
};

DatasetWriter::DatasetWriter(const std::filesystem::path& folder, const LabelOptions& options,
                             PictureFormat format)
    : state_(std::make_unique<State>(jobs::datasetIn(folder, options, format))) {}

DatasetWriter::DatasetWriter(DatasetWriter&&) noexcept = default;
DatasetWriter& DatasetWriter::operator=(DatasetWriter&&) noexcept = default;
DatasetWriter::~DatasetWriter() = default;

bool DatasetWriter::has(uint32_t number) const {
    return state_->coming.contains(number) || jobs::hasLabelledShot(state_->dataset, number);
}

void DatasetWriter::add(uint32_t number, const Scene& scene, const Camera& camera, Image picture,
                        const DisplaySettings& display) {
    State* const state = state_.get();
    // The caller hears of a mistake now, and not some pictures later.
    validateCamera(camera);
    jobs::checkLabelledCamera(state->dataset.options, camera);
    labels::idsOf(picture);
    labels::depthsOf(picture);
    if (state->writers.failed() || state->coming.contains(number)) state->writers.finish();

    const size_t bytes =
        sizeof(float) * picture.width * picture.height * (4 + picture.channels.size());
    const auto held = std::make_shared<Image>(std::move(picture));
    state->writers.add(bytes,
                       [state, held, shot = jobs::LabelledShot{number, scene, camera, display}] {
                           // The task outlives its work, until it is next looked at.
                           const Image own = std::move(*held);
                           writeLabelledShot(state->dataset, shot, own);
                           return [state, done = shot.number] { state->coming.erase(done); };
                       });
    state->coming.insert(number);
}

void DatasetWriter::add(uint32_t first, const Frames& frames, const DisplaySettings& display) {
    jobs::refuseIf(!frames.sceneOf || frames.views.size() != frames.count,
                   "labels need frames of renderFrames with ‹aov=depth,id›");
    jobs::refuseIf(uint64_t{first} + frames.count > uint64_t{1} << 32, "the numbers are too large");
    // The cores share the copying, since a GPU may be waiting for the caller.
    const size_t atOnce = jobs::Background::cores();
    for (uint32_t done = 0; done < frames.count;) {
        std::vector<Image> pictures(std::min<size_t>(atOnce, frames.count - done));
        forEachInParallel(pictures.size(),
                          [&](size_t i) { pictures[i] = pictureOf(frames, done + i); });
        for (Image& picture : pictures) {
            add(first + done, frames.sceneOf(done), frames.views[done].camera, std::move(picture),
                display);
            ++done;
        }
    }
}

std::vector<std::string> DatasetWriter::finish() {
    state_->writers.finish();
    const jobs::Dataset& dataset = state_->dataset;
    const FileLock turn = jobs::waitForTurn(dataset);
    const std::vector<uint32_t> recorded = listRecords(dataset);
    std::vector<uint8_t> isWhole(recorded.size());
    forEachInParallel(recorded.size(),
                      [&](size_t i) { isWhole[i] = hasLabelledShot(dataset, recorded[i]); });
    std::vector<uint32_t> numbers;
    for (size_t i = 0; i < recorded.size(); ++i) {
        if (isWhole[i]) numbers.push_back(recorded[i]);
    }
    return writeIndex(dataset, numbers);
}

}  // namespace raypool
