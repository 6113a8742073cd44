#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/channels.hpp"
#include "import/messages.hpp"

// What an MTL file states, before any of it is given a meaning.
namespace raypool::importer::obj {

struct MtlMap {
    std::string file;
    std::string fileWithHash;  // if what looks like a comment may be part of the name
    glm::vec2 scale{1.0f};
    glm::vec2 offset{0.0f};
    float bumpScale = 1;
    bool clamp = false;
    std::optional<Channel> channel;
};

// Its keys are keywords in lower case. "bump", "disp" and "refl" stand for their map_ forms too.
struct MtlMaterial {
    std::string name;                              // with any comment
    std::map<std::string_view, glm::vec3> values;  // finite; one number fills all three
    std::map<std::string_view, MtlMap> maps;
    bool hasNonFinite = false;  // such a statement is left out

    bool has(std::string_view key) const { return values.contains(key) || maps.contains(key); }
    float number(std::string_view key, float absent = 0) const { return color(key, absent).x; }
    glm::vec3 color(std::string_view key, float absent = 0) const {
        const auto found = values.find(key);
        return found != values.end() ? found->second : glm::vec3(absent);
    }
};

// A statement whose numbers are unusable is left out, with a warning that names the file so.
std::vector<MtlMaterial> readMtl(std::string_view text, std::string_view fileName, Report& report);

}  // namespace raypool::importer::obj
