#include "api/scene/material_patch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <tuple>

#include "api/scene/parts.hpp"

namespace raypool::api {
namespace {

using Map = std::optional<TextureMap>;

const void* imageOf(const Map& map) {
    return map ? map->texture.data().bitmap.get() : nullptr;
}

// An input in a form that can be compared and printed.
template <typename Value>
Value plainInput(const Value& value) {
    return value;
}

uint32_t plainInput(AlphaMode mode) {
    return static_cast<uint32_t>(mode);
}

auto plainInput(const Map& map) {
    const TextureMap use = map.value_or(TextureMap{modelsTexture()});
    return std::tuple(imageOf(map), use.uvSet, use.transform, static_cast<uint32_t>(use.wrapU),
                      static_cast<uint32_t>(use.wrapV), use.nearest);
}

bool isSameInput(const auto& a, const auto& b) {
    return a == b;
}

bool isSameInput(const Map& a, const Map& b) {
    return a && b ? plainInput(a) == plainInput(b) : !a && !b;
}

}  // namespace

const Texture& modelsTexture() {
    static const Texture mark(1, 1, 1, std::array<uint8_t, 1>{});
    return mark;
}

bool isModelsTexture(const Texture& texture) {
    return &texture.data() == &modelsTexture().data();
}

void MaterialPatch::add(const MaterialPatch& later) {
    later.forEachInput([&](const char*, auto member) { values.*member = later.values.*member; });
    inputs |= later.inputs;
}

void MaterialPatch::update(const Material& base, const Material& now, const Material& wanted) {
    uint64_t next = 1;
    forEachKey(values, [&]<typename Value>(const char*, Value Material::*member) {
        const uint64_t bit = std::exchange(next, next << 1);
        if (isSameInput(now.*member, wanted.*member)) return;
        inputs = isSameInput(base.*member, wanted.*member) ? inputs & ~bit : inputs | bit;
        Value& value = values.*member = wanted.*member;
        if constexpr (std::is_same_v<Value, Map>) {
            if (value && imageOf(value) == imageOf(base.*member)) value->texture = modelsTexture();
        }
    });
}

Material MaterialPatch::appliedTo(Material base) const {
    forEachInput([&]<typename Value>(const char*, Value Material::*member) {
        Value value = values.*member;
        if constexpr (std::is_same_v<Value, Map>) {
            if (value && isModelsTexture(value->texture)) {
                if (!(base.*member)) return;
                value->texture = (base.*member)->texture;
            }
        }
        base.*member = std::move(value);
    });
    return base;
}

std::string MaterialPatch::identity() const {
    std::string text;
    forEachInput([&](const char* key, auto member) {
        text += fmt::format("{}", std::tuple(key, plainInput(values.*member)));
    });
    return text;
}

}  // namespace raypool::api
