#include "api/settings/types.hpp"

#include <algorithm>
#include <sstream>

#include "api/settings/table.hpp"
#include "core/digest.hpp"
#include "core/limits.hpp"
#include "raypool/error.hpp"

namespace raypool::api {
namespace {

using Texts = std::vector<std::string>;

constexpr auto kAovFields = std::to_array<std::pair<std::string_view, bool Aovs::*>>({
    {"basecolor", &Aovs::baseColor},
    {"normal", &Aovs::normal},
    {"depth", &Aovs::depth},
    {"id", &Aovs::id},
    {"guides", &Aovs::guides},
    {"position", &Aovs::position},
    {"roughness", &Aovs::roughness},
    {"metallic", &Aovs::metallic},
    {"flow", &Aovs::flow},
});

bool isEnvironmentName(const std::string& text) {
    return std::ranges::count(environmentNames(), text) > 0;
}

constexpr auto kLabelFields = std::to_array<std::pair<std::string_view, bool LabelOptions::*>>({
    {"coco", &LabelOptions::coco},
    {"bop", &LabelOptions::bop},
});

// A list of words with commas, each of which sets one of a struct's flags.
template <typename Holder>
Setting flagsType(Field<Holder> field, const auto& flags) {
    Setting row{.type = SettingType::Choice, .repeats = true};
    for (const auto& one : flags) row.words.push_back(one.first);
    row.read = [field, flags, names = row.words](Job& job, const std::string& text) {
        std::istringstream list(text);
        for (std::string name; std::getline(list, name, ',');) {
            std::erase(name, ' ');
            field(job).*flags.at(parseChoice(name, names)).second = true;
        }
    };
    row.write = [field, flags](const Job& job) {
        Texts names;
        for (const auto& [name, isSet] : flags) {
            if (valueAt(field, job).*isSet) names.emplace_back(name);
        }
        return names;
    };
    row.stored = [write = row.write](const Job& job) { return fmt::format("{}", write(job)); };
    return row;
}

bool isEnvironmentFile(const std::string& text) {
    return !isEnvironmentName(text) && !splitNumbers(text);
}

// A name, a colour, or a map's size.
std::string environmentText(const Environment& map) {
    if (map->rgba.size() == 4)
        return fmt::format("{}", fmt::join(std::span(map->rgba).first(3), ","));
    if (const std::string_view name = environmentName(map); !name.empty()) return std::string(name);
    return fmt::format("a {}x{} map", map->width, map->height);
}

}  // namespace

std::vector<std::string_view> namesOf(const Aovs& aovs) {
    std::vector<std::string_view> names;
    for (const auto& [name, member] : kAovFields) {
        if (aovs.*member) names.push_back(name);
    }
    return names;
}

SettingType typeOf(const Grammar& grammar) {
    if (grammar.order == Grammar::Order::Rising) return SettingType::Interval;
    if (grammar.fields.size() > 1) return SettingType::Numbers;
    return grammar.isWhole ? SettingType::Whole : SettingType::Number;
}

Setting flag(Field<bool> field, bool whenSet) {
    Setting row = fieldOfType(
        SettingType::Flag, field,
        [whenSet](const std::string& text) { return parseFlag(text) == whenSet; },
        [whenSet](bool value) { return fmt::to_string(value == whenSet); });
    row.stored = [=](const Job& job) { return valueAt(field, job) == whenSet ? "set" : ""; };
    return row;
}

Setting sizeType(Field<uint32_t> width, Field<uint32_t> height) {
    constexpr Interval kSide{1, limits::kPictureSide};
    const Grammar grammar{"WIDTHxHEIGHT, each", {2, {"", kSide}}, /*isWhole=*/true, "xX,"};
    Setting row{.type = SettingType::Size, .ranges = {kSide, kSide}};
    row.read = [=](Job& job, const std::string& text) {
        const std::vector<double> sides = grammar.parse(text);
        width(job) = static_cast<uint32_t>(sides[0]);
        height(job) = static_cast<uint32_t>(sides[1]);
    };
    row.stored = [=](const Job& job) {
        const uint32_t across = valueAt(width, job);
        const uint32_t down = valueAt(height, job);
        return across == 0 && down == 0 ? "" : fmt::format("{}x{}", across, down);
    };
    row.write = [stored = row.stored](const Job& job) {
        const std::string text = stored(job);
        return text.empty() ? Texts{} : Texts{text};
    };
    row.check = [grammar, write = row.write](const Job& job) {
        for (const std::string& text : write(job)) grammar.parse(text);
    };
    return row;
}

Setting environmentType() {
    constexpr Interval kLight{0, limits::kRadiance};
    Setting row{.type = SettingType::Mixed,
                .ranges = {kLight, kLight, kLight},
                .words = {environmentNames().begin(), environmentNames().end()},
                .namesFile = isEnvironmentFile};
    row.read = [grammar = triple(kLight)](Job& job, const std::string& text) {
        Environment map = isEnvironmentName(text) ? namedEnvironment(text) : nullptr;
        if (splitNumbers(text)) {
            const std::vector<double> v = grammar.parse(text);
            map = uniformEnvironment(float(v[0]), float(v[1]), float(v[2]));
        }
        job.environmentFile = map ? "" : text;
        job.settings.environment = map;
    };
    row.write = [](const Job& job) {
        if (!job.environmentFile.empty()) return Texts{job.environmentFile.string()};
        return job.settings.environment ? Texts{environmentText(job.settings.environment)}
                                        : Texts{};
    };
    row.stored = [](const Job& job) {
        const Environment& map = job.settings.environment;
        if (!map) return std::string();
        std::string text = environmentText(map);
        if (!isEnvironmentFile(text)) return text;
        const std::string_view bytes(reinterpret_cast<const char*>(map->rgba.data()),
                                     sizeof(float) * map->rgba.size());
        return fmt::format("{} ({})", text, digestOf(bytes));
    };
    return row;
}

Setting exposureType() {
    const Setting stops = numeric<float>(
        [](Job& job) -> float& { return job.display.exposureStops; }, number({-100, 100}));
    Setting row = stops;
    row.type = SettingType::Mixed;
    row.words = {"auto"};
    row.read = [read = stops.read](Job& job, const std::string& text) {
        if (text != "auto") read(job, text);
        job.autoExposure = text == "auto";
    };
    row.stored = [stored = stops.stored](const Job& job) {
        return job.autoExposure ? "auto" : stored(job);
    };
    row.write = [stored = row.stored](const Job& job) { return Texts{stored(job)}; };
    return row;
}

Setting aovsType() {
    return flagsType(
        +[](Job& job) -> Aovs& { return job.settings.aovs; }, kAovFields);
}

Setting labelsType() {
    return flagsType(
        +[](Job& job) -> LabelOptions& { return job.batch.labels; }, kLabelFields);
}

Setting folderListType(Field<std::vector<std::filesystem::path>> field) {
    Setting row = verbatim(field);
    row.read = [read = row.read](Job& job, const std::string& text) {
        if (std::error_code unknown; !std::filesystem::is_directory(text, unknown))
            throw Error(ErrorCode::InvalidArgument, fmt::format("'{}' is not a folder", text));
        read(job, text);
    };
    return row;
}

}  // namespace raypool::api
