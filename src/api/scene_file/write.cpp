// From a Document to a scene file's tables.
#include <algorithm>
#include <map>
#include <set>

#include "api/scene/parts.hpp"
#include "api/scene_file/document.hpp"
#include "api/scene_file/toml_text.hpp"
#include "api/scene_file/values.hpp"
#include "core/digest.hpp"
#include "core/inputs.hpp"
#include "image/npy.hpp"
#include "image/texture_png.hpp"

namespace raypool::api {
namespace {

class DocumentWriter {
public:
    DocumentWriter(const std::filesystem::path& path, std::vector<SideFileToSave>& sideFiles)
        : path_(path), sideFiles_(sideFiles) {}

    std::string write(const Document& document) && {
        for (const Camera& camera : document.cameras)
            writeTable(document.cameras.size() > 1 ? "[[camera]]" : "[camera]", camera,
                       {"eye", "target"});
        if (document.normalization) writeTable("[normalization]", *document.normalization);
        if (document.pose) writeTable("[pose]", *document.pose);
        writeNodes("", document.edits.nodes);
        for (const ObjectEntry& object : document.objects) writeObject(object);
        for (const LightEntry& entry : document.lights) {
            Light light = entry.light;
            forEachKey(light, [&](const char* key, auto member) {
                if (!hasKey(light.type, key)) light.*member = Light{}.*member;
            });
            writeTable("[[light]]", light, {"type"});
            line("id", entry.id);
        }
        writeMaterials("", document.edits.materials);
        for (const scene::World* alone : meshes_) writeMesh(*alone);
        return std::move(text_);
    }

private:
    void begin(std::string_view header) { text_ += fmt::format("\n{}\n", header); }

    void line(std::string_view key, const auto& value) {
        if (const std::string text = spelt(value); !text.empty())
            text_ += fmt::format("{} = {}\n", key, text);
    }

    template <typename Value>
    void writeTable(std::string_view header, const Value& value,
                    const std::vector<std::string_view>& always = {}) {
        begin(header);
        forEachKey(value, [&](std::string_view key, auto member) {
            if (std::ranges::count(always, key) > 0 ||
                spelt(value.*member) != spelt(Value{}.*member))
                line(key, value.*member);
        });
    }

    void writePlacement(const Placement& placement) {
        line("position", placement.position);
        line("rotation", placement.rotation);
        const auto& scale = placement.scale;
        const bool isEven = scale && (*scale)[0] == (*scale)[1] && (*scale)[1] == (*scale)[2];
        isEven ? line("scale", (*scale)[0]) : line("scale", scale);
        line("transform", placement.transform);
    }

    // A name that has several tables needs double brackets.
    template <typename Entry>
    void writeNamed(const std::string& prefix, const std::vector<Entry>& entries,
                    const auto& writeOne) {
        std::map<std::string_view, size_t> counts;
        for (const Entry& entry : entries) ++counts[entry.name];
        for (const Entry& entry : entries) {
            const std::string header = fmt::format("[{}.{}]", prefix, tomlKey(entry.name));
            begin(counts[entry.name] > 1 ? "[" + header + "]" : header);
            line("index", entry.index);
            writeOne(entry);
        }
    }

    void writeNodes(const std::string& parent, const std::vector<NodeEntry>& nodes) {
        writeNamed(parent + "node", nodes, [&](const NodeEntry& node) {
            writePlacement(node.placement);
            line("visible", node.visible);
            if (node.removed) line("removed", true);
            line("material", node.material);
        });
    }

    void writeMaterials(const std::string& parent, const std::vector<MaterialEntry>& materials) {
        writeNamed(parent + "material", materials, [&](const MaterialEntry& entry) {
            entry.patch.forEachInput(
                [&](const char* key, auto member) { writeInput(key, entry.patch.values.*member); });
        });
    }

    void writeInput(std::string_view key, const auto& value) { line(key, value); }

    void writeInput(std::string_view key, const std::optional<TextureMap>& map) {
        if (!map) return line(key, false);
        std::vector<std::string> pairs = pairsOf(*map, {map->texture});
        if (!isModelsTexture(map->texture)) {
            const std::string file = fileOf(map->texture);
            if (pairs.empty()) return line(key, file);
            pairs.insert(pairs.begin(), "file = " + spelt(file));
        }
        text_ += fmt::format("{} = {{ {} }}\n", key, fmt::join(pairs, ", "));
    }

    // It is named for its bytes, so it never takes the place of another.
    std::string addSideFile(std::string bytes, std::string_view extension) {
        const std::filesystem::path file =
            std::filesystem::path(path_).replace_extension(".files") /
            digestOf(bytes).append(extension);
        sideFiles_.push_back({file, std::move(bytes)});
        return file.parent_path().filename() / file.filename();
    }

    std::string fileOf(const Texture& texture) {
        const scene::Bitmap& bitmap = *texture.data().bitmap;
        const std::filesystem::path& file = texture.data().file;
        std::string& name = textureFiles_[&bitmap];
        if (!name.empty()) return name;
        if (std::error_code gone; is_regular_file(file, gone)) return name = seenFrom(path_, file);
        return name = addSideFile(image::encodeTexturePng(bitmap.rgba, bitmap.width, bitmap.height),
                                  ".png");
    }

    const std::string& keyOfMesh(const scene::World& alone) {
        const scene::Mesh& mesh = *alone.meshes.front();
        std::string& key = meshKeys_[&mesh];
        if (!key.empty()) return key;
        meshes_.push_back(&alone);
        key = mesh.name.empty() ? "mesh" : mesh.name;
        while (!takenMeshKeys_.insert(key).second) key += fmt::format("-{}", meshes_.size());
        return key;
    }

    void writeObject(const ObjectEntry& object) {
        if (object.options.normalization)
            throw Error(ErrorCode::CannotWrite,
                        "a scene file cannot hold an asset's given normalization");
        begin("[[object]]");
        if (object.mesh) {
            line("mesh", keyOfMesh(*object.mesh->source->atRest));
        } else {
            line("file", seenFrom(path_, object.file));
            text_ += linesOfOptions(object.options);
        }
        if (!object.name.empty()) line("name", object.name);
        if (!object.category.empty()) line("category", object.category);
        line("id", object.id);
        writePlacement(object.placement);
        if (object.parts) line("parts", true);
        if (!object.visible) line("visible", false);
        line("material", object.material);
        writeNodes("object.", object.edits.nodes);
        writeMaterials("object.", object.edits.materials);
    }

    // A short one stays in the file, where it can be read.
    template <glm::length_t N, typename Number>
    void writeArray(std::string_view key, const std::vector<glm::vec<N, Number>>& rows) {
        constexpr size_t kMostRowsInline = 24;
        if (rows.empty()) return;
        const std::span<const Number> numbers(&rows[0].x, N * rows.size());
        if (rows.size() > kMostRowsInline)
            return line(key, addSideFile(image::encodeNpy(numbers, N), ".npy"));
        std::vector<std::string> texts;
        for (size_t i = 0; i < rows.size(); ++i) {
            std::array<Number, N> row{};
            std::copy_n(&numbers[N * i], N, row.begin());
            texts.push_back(spelt(row));
        }
        text_ += fmt::format("{} = [{}]\n", key, fmt::join(texts, ", "));
    }

    void writeMesh(const scene::World& alone) {
        const scene::Mesh& mesh = *alone.meshes.front();
        begin(fmt::format("[mesh.{}]", tomlKey(meshKeys_.at(&mesh))));
        const glm::dvec3 origin = alone.instances.front().worldFromObject[3];
        line("origin", Vector3{origin.x, origin.y, origin.z});
        writeArray("positions", mesh.positions);
        writeArray("triangles", mesh.triangles);
        writeArray("normals", mesh.normals);
        writeArray("uvs", mesh.uvs[0]);
        writeArray("colors", mesh.colors);
        writeArray("tangents", mesh.tangents);
        writeArray("second-uvs", mesh.uvs[1]);
    }

    const std::filesystem::path& path_;
    std::vector<SideFileToSave>& sideFiles_;
    std::string text_;
    std::map<const scene::Bitmap*, std::string> textureFiles_;
    std::vector<const scene::World*> meshes_;  // each has one
    std::map<const scene::Mesh*, std::string> meshKeys_;
    std::set<std::string> takenMeshKeys_;
};

}  // namespace

std::string textOf(const Document& document, const std::filesystem::path& path,
                   std::vector<SideFileToSave>& sideFiles) {
    return DocumentWriter(path, sideFiles).write(document);
}

}  // namespace raypool::api
