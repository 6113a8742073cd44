#pragma once

#include <cstdint>
#include <string>

#include "raypool/keys.hpp"

namespace raypool::api {

// The inputs of a material that were changed. The others go on following its model.
struct MaterialPatch {
    Material values;
    uint64_t inputs = 0;  // a bit for each, in the order of forEachKey

    // Calls `visit(key, member)` for those.
    void forEachInput(const auto& visit) const {
        uint64_t rest = inputs;
        forEachKey(values, [&](const char* key, auto member) {
            if ((rest & 1) != 0) visit(key, member);
            rest >>= 1;
        });
    }

    // Takes the inputs of `later` too.
    void add(const MaterialPatch& later);

    // Takes those in which `wanted` differs from `now`, and forgets any that is as in `base` again.
    void update(const Material& base, const Material& now, const Material& wanted);

    Material appliedTo(Material base) const;

    // Equal for patches that do the same, for as long as their textures live.
    std::string identity() const;
};

// In a patch, it stands for the image that the model has in that place.
const Texture& modelsTexture();
bool isModelsTexture(const Texture& texture);

}  // namespace raypool::api
