#include "jobs/dataset/index.hpp"

#include <algorithm>
#include <set>

#include "core/digest.hpp"
#include "core/workers.hpp"
#include "jobs/dataset/bop.hpp"
#include "jobs/dataset/coco.hpp"

namespace raypool::jobs {
namespace {

// `own` has each name's digests, of all that were written there since it was last complete.
// `files` has the names and sizes of a complete index, and is missing while one is moved in.
std::filesystem::path indexRecordPath(const Dataset& dataset) {
    return dataset.records / "index.json";
}

Json readIndexRecord(const Dataset& dataset) {
    std::error_code absent;
    const std::filesystem::path path = indexRecordPath(dataset);
    const Json json = Json::parse(exists(path, absent) ? readText(path) : "", nullptr,
                                  /*allow_exceptions=*/false);
    return json.contains("own") ? json : Json{{"own", Json::array()}};
}

// A category's first model gets its number, so the two agree unless it has several shapes.
std::optional<Numbering> numberAll(const Dataset& dataset, std::span<const uint32_t> numbers,
                                   std::vector<std::string>& warnings) {
    std::set<std::string> names;
    std::vector<Json> models;
    Numbering made;
    for (const uint32_t number : numbers) {
        const std::optional<PictureRecord> record = readPictureRecord(dataset, number);
        if (!record) return std::nullopt;
        for (const Json& name : record->head.at("categories"))
            names.insert(name.get<std::string>());
        for (const Json& model : record->head.at("models")) {
            if (made.models.try_emplace(model).second) models.push_back(model);
        }
    }
    const std::vector<std::string>& given = dataset.options.categories;
    if (!given.empty() && !numbers.empty() && names.empty())
        warnings.emplace_back("no object has any of the given categories, so there are no labels");
    // As a record has them, which matters for bytes that are not UTF-8.
    for (const Json& name : given.empty() ? Json(names) : Json::parse(asciiJson(given)))
        made.categories.emplace(name, made.categories.size() + 1);
    auto last = static_cast<uint32_t>(made.categories.size());
    std::set<uint32_t> taken;
    for (const Json& model : models) {
        const uint32_t own = made.categories.at(model.at(0));
        made.models[model] = taken.insert(own).second ? own : ++last;
    }
    return made;
}

std::string digestOfFile(const std::filesystem::path& file) {
    return digestOfFiles({&file, 1});
}

// Whether the file in a draft's place is only a beginning of it, as a crash or a bad copy leaves.
bool isCutShort(const Draft& draft) {
    std::string text = readText(draft.target());
    text.erase(text.find_last_not_of('\0') + 1);
    return readText(draft.path()).starts_with(text);
}

// The digests are stored before the files move, so that no kill makes ours look edited.
void moveIndexIn(const Dataset& dataset, IndexDrafts& drafts, std::vector<std::string>& warnings) {
    const Json earlier = readIndexRecord(dataset).at("own");
    const std::set<Json> wasOwn(earlier.begin(), earlier.end());
    const auto isOwn = [&](const std::string& name) {
        return wasOwn.contains(Json::array({name, digestOfFile(dataset.folder / name)}));
    };
    Json own = Json::array();
    std::set<std::string> names;
    for (Draft& draft : drafts) {
        draft.close();
        own.push_back(Json::array({draft.name(), digestOfFile(draft.path())}));
        names.insert(draft.name());
    }
    Json both = own;
    both.insert(both.end(), earlier.begin(), earlier.end());
    writeFileAtomically(indexRecordPath(dataset), asciiJson({{"own", both}}));

    Json files = Json::array();
    std::error_code absent;
    for (Draft& draft : drafts) {
        if (!exists(draft.target(), absent) || isOwn(draft.name()) || isCutShort(draft)) {
            draft.moveIn();
        } else {
            warnings.push_back(
                fmt::format("{} was edited or replaced, and stays as it is; without it, it is "
                            "written afresh",
                            draft.target().string()));
        }
        files.push_back({draft.name(), file_size(draft.target(), absent)});
    }
    for (const Json& entry : earlier) {
        const std::string name = entry.at(0);
        if (!names.contains(name) && isOwn(name)) remove(dataset.folder / name, absent);
    }
    writeFileAtomically(indexRecordPath(dataset), asciiJson({{"own", own}, {"files", files}}));
}

// Parsing takes most of an index's time, so the cores share a few records at a time.
void forEachBody(const Dataset& dataset, std::span<const uint32_t> numbers, const auto& visit) {
    constexpr size_t kAtOnce = 64;
    for (size_t first = 0; first < numbers.size(); first += kAtOnce) {
        std::vector<Json> bodies(std::min(kAtOnce, numbers.size() - first));
        forEachInParallel(bodies.size(), [&](size_t i) {
            if (const auto record = readPictureRecord(dataset, numbers[first + i]))
                bodies[i] = Json::parse(record->body);
        });
        for (size_t i = 0; i < bodies.size(); ++i) visit(numbers[first + i], bodies[i]);
    }
}

}  // namespace

std::vector<std::string> writeIndex(const Dataset& dataset, std::span<const uint32_t> numbers) try {
    std::vector<std::string> warnings;
    const std::optional<Numbering> numbering = numberAll(dataset, numbers, warnings);
    if (!numbering) return {};
    IndexDrafts drafts;
    std::optional<CocoIndex> coco;
    std::optional<BopIndex> bop;
    if (dataset.options.coco) coco.emplace(dataset, *numbering, drafts);
    if (dataset.options.bop) bop.emplace(dataset, *numbering, drafts);
    forEachBody(dataset, numbers, [&](uint32_t number, Json& body) {
        if (coco) coco->add(std::move(body.at("coco")));
        if (bop) bop->add(number, std::move(body.at("bop")));
    });
    if (coco) coco->finish();
    if (bop) bop->finish();
    moveIndexIn(dataset, drafts, warnings);
    return warnings;
} catch (const Json::exception& cause) {
    throw Error(ErrorCode::InvalidInput,
                fmt::format("{}: a record is damaged, or was replaced while it was read ({})",
                            dataset.records.string(), cause.what()));
}

bool hasIndex(const Dataset& dataset) try {
    const Json record = readIndexRecord(dataset);
    std::error_code unknown;
    const auto time = last_write_time(indexRecordPath(dataset), unknown);
    return std::ranges::all_of(record.at("files"), [&](const Json& entry) {
        return isUntouched(dataset.folder / entry.at(0).get<std::string>(), entry.at(1), time);
    });
} catch (const Json::exception&) {
    return false;
}

}  // namespace raypool::jobs
