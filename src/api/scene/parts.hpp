#pragma once

#include <memory>
#include <string_view>

#include "api/scene/contents.hpp"
#include "raypool/error.hpp"
#include "raypool/scene.hpp"

// Between the public parts of a scene and the library's own forms of them.
namespace raypool {

struct Texture::Data {
    scene::Shared<scene::Bitmap> bitmap;
    std::filesystem::path file;  // absolute, if Texture::load read it
};

struct Mesh::Data {
    std::shared_ptr<const api::Model> model;  // of one instance, and no material
};

struct Asset::Data {
    Scene alone;
};

namespace api {

// Runs checks that were written for files, and blames the caller for what they find.
template <typename Check>
void checkAsArgument(const Check& check) try {
    check();
} catch (const Error& error) {
    throw Error(ErrorCode::InvalidArgument, error.what());
}

// These two check their argument. The world has only that material and its bitmaps.
glm::dmat4 matrixOf(const Transform& transform);
scene::World worldOfMaterial(const Material& material);

Transform publicTransform(const glm::dmat4& matrix);
Material publicMaterial(const MaterialSlot& slot);

}  // namespace api
}  // namespace raypool
