#include "import/obj/library.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "core/letters.hpp"
#include "import/obj/statements.hpp"
#include "import/side_files.hpp"
#include "import/text.hpp"

namespace raypool::importer::obj {
namespace {

enum class Value { Scalar, Color, Map };

struct Key {
    std::string_view keyword;
    std::string_view spelling;  // the one that tinyobjloader knows
    Value value;
};

constexpr std::array kKeys = std::to_array<Key>({
    {"kd", "Kd", Value::Color},        {"ks", "Ks", Value::Color},
    {"ke", "Ke", Value::Color},        {"ns", "Ns", Value::Scalar},
    {"d", "d", Value::Scalar},         {"tr", "Tr", Value::Scalar},
    {"pr", "Pr", Value::Scalar},       {"pm", "Pm", Value::Scalar},
    {"ps", "Ps", Value::Scalar},       {"pc", "Pc", Value::Scalar},
    {"aniso", "aniso", Value::Scalar}, {"illum", "illum", Value::Scalar},
    {"map_kd", "map_Kd", Value::Map},  {"map_ke", "map_Ke", Value::Map},
    {"map_d", "map_d", Value::Map},    {"map_pr", "map_Pr", Value::Map},
    {"map_pm", "map_Pm", Value::Map},  {"norm", "norm", Value::Map},
    {"tf", "Tf", Value::Color},        {"ni", "Ni", Value::Scalar},
    {"pcr", "Pcr", Value::Scalar},     {"anisor", "anisor", Value::Scalar},
    {"map_ks", "map_Ks", Value::Map},  {"map_ps", "map_Ps", Value::Map},
    {"bump", "bump", Value::Map},      {"map_bump", "bump", Value::Map},
});

// A texture option whose later numbers may be left out. tinyobjloader always takes them all, and
// would take the file's name for one.
struct VectorOption {
    std::string_view name;
    int length;
    std::string_view fill;
};

constexpr std::array kVectorOptions = std::to_array<VectorOption>(
    {{"-s", 3, " 1"}, {"-o", 3, " 0"}, {"-t", 3, " 0"}, {"-mm", 2, " 1"}, {"-bm", 1, " 1"}});

constexpr std::array kWordOptions = std::to_array<std::string_view>(
    {"-blendu", "-blendv", "-boost", "-clamp", "-colorspace", "-imfchan", "-texres", "-type"});

// Moves one option from `rest` to `tidy`, or returns false where the file's name begins.
bool appendMapOption(std::string_view& rest, std::string& tidy) {
    std::string_view ahead = rest;
    const std::string name = lowerCase(takeWord(ahead));
    const auto* vector = std::ranges::find(kVectorOptions, name, &VectorOption::name);
    if (vector != kVectorOptions.end()) {
        tidy.append(" ").append(name);
        for (int i = 0; i < vector->length; ++i) {
            std::string_view after = ahead;
            if (appendNumber(takeWord(after), tidy)) {
                ahead = after;
            } else {
                tidy += vector->fill;
            }
        }
    } else if (std::ranges::find(kWordOptions, name) != kWordOptions.end()) {
        tidy += fmt::format(" {} {}", name, lowerCase(takeWord(ahead)));
    } else if (name == "-cc") {
        takeWord(ahead);
    } else {
        return false;
    }
    rest = ahead;
    return true;
}

// Some exporters put options after the file's name.
void appendMap(std::string_view rest, std::string& tidy) {
    std::string name;
    while (!rest.empty()) {
        if (appendMapOption(rest, tidy)) continue;
        const char* start = rest.data();
        takeWord(rest);
        name.append(start, rest.data());
    }
    tidy.append(" ").append(unquoted(trimmed(name)));
}

void appendColor(const Statement& statement, std::string& tidy) {
    const size_t count = appendNumbers(statement, 1, tidy);
    if (count == 2) statement.refuse("a colour needs one number or three");
    // One number is a grey.
    for (size_t i = count; i < 3; ++i) appendNumbers(statement, 1, tidy);
}

// Gathers one material's statements for tinyobjloader.
struct Draft {
    std::string name;
    std::string tidy;
    std::set<std::string, std::less<>> keywords;

    void add(Statement statement, Report& report) {
        if (statement.rest.empty()) return;
        const auto* key = std::ranges::find(kKeys, statement.keyword, &Key::keyword);
        if (key != kKeys.end()) {
            std::string_view afterForm = statement.rest;
            const std::string_view form = takeWord(afterForm);
            if (form == "spectral" || form == "xyz") {
                report.ignored.add("colours given as spectra or in CIE XYZ");
                return;
            }
            if (form == "-halo") statement.rest = afterForm;
            tidy += key->spelling;
            switch (key->value) {
                case Value::Scalar: appendNumbers(statement, 1, tidy); break;
                case Value::Color: appendColor(statement, tidy); break;
                case Value::Map: appendMap(statement.rest, tidy); break;
            }
            tidy += '\n';
        }
        keywords.insert(statement.keyword);
    }

    MtlEntry parse(const std::filesystem::path& folder) const {
        std::istringstream stream(tidy);
        std::map<std::string, int> indices;
        std::vector<tinyobj::material_t> materials;
        tinyobj::LoadMtl(&indices, &materials, &stream, nullptr, nullptr);
        return {std::move(materials.at(0)), keywords, folder};
    }
};

void addEntries(std::string_view text, const std::filesystem::path& folder, Library& library,
                Report& report) {
    std::vector<Draft> drafts;
    forEachStatement(text, [&](const Statement& statement) {
        if (statement.keyword == "newmtl") {
            drafts.push_back({std::string(unquoted(statement.rest))});
        } else if (!drafts.empty()) {
            drafts.back().add(statement, report);
        }
    });
    for (const Draft& draft : drafts) library.entries.try_emplace(draft.name, draft.parse(folder));
}

// One statement may name several files, and each name may hold spaces. So a name ends at ".mtl".
std::vector<std::string> libraryNames(std::string_view statement) {
    std::vector<std::string> names;
    const char* start = statement.data();
    while (!statement.empty()) {
        const std::string word = lowerCase(takeWord(statement));
        if (!word.ends_with(".mtl") && !word.ends_with(".mtl\"") && !statement.empty()) continue;
        names.emplace_back(unquoted(trimmed({start, statement.data()})));
        start = statement.data();
    }
    return names;
}

void readLibrary(const std::filesystem::path& folder, const std::string& name, Library& library,
                 Report& report) {
    std::vector<uint8_t> bytes;
    try {
        bytes = readSideFile(folder, name);
    } catch (const Error& error) {
        report.warnings.add("material library {} is left out: {}", inQuotes(name), error.what());
        library.complete = false;
        return;
    }
    try {
        const std::filesystem::path path = findSideFile(folder, name).value_or(folder / name);
        addEntries(asText(bytes), path.parent_path(), library, report);
        library.files.push_back(path);
    } catch (const Error& error) {
        refuse("material library {}: {}", inQuotes(name), error.what());
    }
}

}  // namespace

Library readLibraries(const std::filesystem::path& folder, std::span<const std::string> statements,
                      Report& report) {
    Library library;
    std::set<std::string> seen;
    for (const std::string& statement : statements) {
        for (const std::string& name : libraryNames(statement)) {
            if (seen.insert(name).second) readLibrary(folder, name, library, report);
        }
    }
    return library;
}

}  // namespace raypool::importer::obj
