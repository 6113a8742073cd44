#include "import/samples.hpp"

#include <fmt/core.h>
#include <modp_b64.h>
#include <stb_image_write.h>

#include <nlohmann/json.hpp>

namespace raypool::test {

testing::Matcher<const Numbers&> areNear(const Numbers& expected) {
    return testing::Pointwise(testing::FloatNear(1e-6f), expected);
}

testing::Matcher<const std::vector<std::string>&> isOneLineWith(const std::string& words) {
    return testing::ElementsAre(testing::HasSubstr(words));
}

void expectRefusal(const std::filesystem::path& path, const std::string& words) {
    try {
        importer::importScene(path);
        ADD_FAILURE() << "loaded, but should be refused with: " << words;
    } catch (const Error& error) {
        const std::string message = error.what();
        EXPECT_EQ(error.code(), ErrorCode::InvalidInput) << message;
        EXPECT_THAT(message, testing::StartsWith(path.string() + ": "));
        EXPECT_THAT(message, testing::HasSubstr(words));
        EXPECT_EQ(message.find('\n'), std::string::npos) << message;
    }
}

Numbers placedTriangles(const importer::Imported& imported) {
    std::vector<glm::vec3> corners;
    for (const scene::Instance& instance : imported.world.instances) {
        const scene::Mesh& mesh = *imported.world.meshes[instance.mesh];
        for (const glm::uvec3& triangle : mesh.triangles) {
            for (const uint32_t vertex : {triangle.x, triangle.y, triangle.z}) {
                corners.emplace_back(instance.worldFromObject *
                                     glm::dvec4(mesh.positions[vertex], 1));
            }
        }
    }
    return numbersOf(corners);
}

std::string pngOf(const Texels& rgba) {
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    stbi_write_png_to_func(append, &png, static_cast<int>(rgba.size() / 4), 1, 4, rgba.data(), 0);
    return png;
}

std::string dataUriOf(const std::string& bytes) {
    std::string text(modp_b64_encode_len(bytes.size()), '\0');
    text.resize(modp_b64_encode(text.data(), bytes.data(), bytes.size()));
    return "data:application/octet-stream;base64," + text;
}

std::string glbOf(std::string json, const std::string& binary) {
    const auto word = [](size_t value) {
        return bytesOf<uint32_t>({static_cast<uint32_t>(value)});
    };
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const std::string body =
        word(json.size()) + "JSON" + json + word(binary.size()) + std::string("BIN\0", 4) + binary;
    return "glTF" + word(2) + word(12 + body.size()) + body;
}

GltfSample::GltfSample(const Edits& edits)
    : edits_{{"", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}]})"}} {
    addAccessor(bytesOf(kQuadPositions), R"("type": "VEC3", "componentType": 5126, "count": 4)");
    addAccessor(bytesOf<uint16_t>({0, 1, 2, 0, 2, 3}),
                R"("type": "SCALAR", "componentType": 5123, "count": 6)");
    edit(edits);
}

std::string GltfSample::addView(const std::string& bytes) {
    edit({{"/bufferViews/-", fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}}})",
                                         buffer_.size(), bytes.size())}});
    buffer_ += bytes;
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    return std::to_string(viewCount_++);
}

std::string GltfSample::addAccessor(const std::string& bytes, const std::string& members) {
    edit({{"/accessors/-", fmt::format(R"({{"bufferView": {}, {}}})", addView(bytes), members)}});
    return std::to_string(accessorCount_++);
}

void GltfSample::addAttribute(const std::string& name, const Numbers& values) {
    const std::string members =
        fmt::format(R"("type": "VEC{}", "componentType": 5126, "count": 4)", values.size() / 4);
    edit({{kPrimitive + "/attributes/" + name, addAccessor(bytesOf(values), members)}});
}

std::string GltfSample::json(bool withUri) const {
    nlohmann::json root;
    for (const auto& [pointer, text] : edits_) {
        root[nlohmann::json::json_pointer(pointer)] = nlohmann::json::parse(text);
    }
    root["buffers"][0].emplace("byteLength", buffer_.size());
    if (withUri) root["buffers"][0].emplace("uri", dataUriOf(buffer_));
    return root.dump(withUri ? 1 : -1);
}

std::string GltfSample::text() const {
    return json(true);
}

std::string GltfSample::glb() const {
    return glbOf(json(false), buffer_);
}

}  // namespace raypool::test
