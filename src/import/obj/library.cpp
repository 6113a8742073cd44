#include "import/obj/library.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "core/letters.hpp"
#include "core/limits.hpp"
#include "import/obj/statements.hpp"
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

void addStatement(Statement statement, MtlText& material, Report& report) {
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
        std::string& tidy = material.tidy;
        tidy += key->spelling;
        switch (key->value) {
            case Value::Scalar: appendNumbers(statement, 1, tidy); break;
            case Value::Color: appendColor(statement, tidy); break;
            case Value::Map: appendMap(statement.rest, tidy); break;
        }
        tidy += '\n';
    }
    material.keywords.insert(statement.keyword);
}

// Of the last of the library's files.
void addMaterials(std::string_view text, Library& library, Report& report) {
    MtlText* current = nullptr;  // null also within a name's second material
    forEachStatement(text, [&](const Statement& statement) {
        if (statement.keyword == "newmtl") {
            const auto [entry, isNew] = library.materials.try_emplace(
                std::string(nameIn(statement)), MtlText{.file = library.files.size() - 1});
            current = isNew ? &entry->second : nullptr;
        } else if (current != nullptr) {
            addStatement(statement, *current, report);
        }
    });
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

void readLibrary(const SideFile& file, const std::string& name, Library& library, Report& report) {
    std::vector<uint8_t> bytes;
    try {
        bytes = file.read(limits::kMtlBytes, "an MTL file");
    } catch (const PastLimit&) {
        throw;
    } catch (const Error& error) {
        report.warnings.add("material library {} is left out: {}", inQuotes(name), error.what());
        library.complete = false;
        return;
    }
    library.files.push_back(file.path);
    addMaterials(asText(bytes), library, report);
}

}  // namespace

MtlEntry Library::parse(const MtlText& text) const {
    std::istringstream stream(text.tidy);
    std::map<std::string, int> indices;
    std::vector<tinyobj::material_t> parsed;
    tinyobj::LoadMtl(&indices, &parsed, &stream, nullptr, nullptr);
    return {std::move(parsed.at(0)), text.keywords, files[text.file].parent_path()};
}

Library readLibraries(SideFiles& files, std::span<const std::string> statements, Report& report) {
    Library library;
    std::set<std::string> names;
    std::set<std::filesystem::path> realPaths;
    for (const std::string& statement : statements) {
        for (const std::string& name : libraryNames(statement)) {
            if (!names.insert(name).second) continue;
            const SideFile file = files.find(files.sceneFolder(), name);
            if (file.found() && !realPaths.insert(file.realPath).second) continue;
            try {
                readLibrary(file, name, library, report);
            } catch (const Error& error) {
                refuse("material library {}: {}", inQuotes(name), error.what());
            }
        }
    }
    return library;
}

}  // namespace raypool::importer::obj
