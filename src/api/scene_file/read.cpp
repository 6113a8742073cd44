// From a scene file's tables to a Document.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "api/checks.hpp"
#include "api/scene/options.hpp"
#include "api/scene/parts.hpp"
#include "api/scene_file/document.hpp"
#include "api/scene_file/read_settings.hpp"
#include "api/scene_file/table.hpp"
#include "core/files.hpp"
#include "core/inputs.hpp"
#include "image/npy.hpp"
#include "import/messages.hpp"
#include "raypool/scene_file.hpp"

namespace raypool::api {
namespace {

class DocumentReader {
public:
    explicit DocumentReader(Document& made) : made_(made) {}

    void read(Table top) {
        forEachNamed(top, "mesh", [&](const std::string& name, Table table) {
            meshes_[name] = readMesh(name, std::move(table));
        });
        forEachListed(top, "object", [&](Table table) { readObject(std::move(table)); });
        forEachListed(top, "light", [&](Table table) { readLight(std::move(table)); });
        readNodes(top, made_.edits);
        readMaterials(top, made_.edits);
        top.read("pose", made_.pose);
        if (top.read("normalization", made_.normalization))
            top.origin().blame([&] { fitOf(*made_.normalization); }, "normalization");
        if (const toml::node* node = top.take("camera"); node != nullptr && node->is_array()) {
            for (const toml::node& item : *node->as_array())
                readCamera(top.tableOf(item, "camera"));
        } else if (node != nullptr) {
            readCamera(top.tableOf(*node, "camera"));
        }
    }

private:
    // Of [[key]].
    static void forEachListed(Table& parent, std::string_view key, const auto& visit) {
        const toml::node* list = parent.take(key);
        if (list == nullptr) return;
        if (!list->is_array())
            parent.origin().refuse(key, fmt::format("begin each with [[{}]]", key));
        for (const toml::node& item : *list->as_array()) visit(parent.tableOf(item, key));
    }

    // Of [key.NAME] and [[key.NAME]].
    static void forEachNamed(Table& parent, std::string_view key, const auto& visit) {
        if (const toml::node* all = parent.take(key)) forEachNamedIn(*all, parent, key, visit);
    }

    static void forEachNamedIn(const toml::node& all, const Table& parent, std::string_view key,
                               const auto& visit) {
        const std::string fault =
            fmt::format("begin each with [{}{}.NAME]", parent.isOfObject ? "object." : "", key);
        if (!all.is_table()) parent.origin().refuse(key, fault);
        for (const auto& entry : *all.as_table()) {
            const auto visitOne = [&](const toml::node& item) {
                if (!item.is_table())
                    Origin{parent.origin().file, item.source().begin.line}.refuse("", fault);
                visit(bytesOfToml(entry.first.str()), parent.tableOf(item, key));
            };
            if (const toml::array* list = entry.second.as_array()) {
                for (const toml::node& item : *list) visitOne(item);
            } else {
                visitOne(entry.second);
            }
        }
    }

    std::filesystem::path pathOf(const Origin& origin, std::string_view key,
                                 const std::string& text) const {
        if (text.empty() || text.find('\0') != text.npos)
            origin.refuse(key, "this is no file's name");
        std::filesystem::path path = pathAsMeant(made_.settings.path.parent_path(), text);
        requireRegularFile(origin, key, path);
        return path;
    }

    static void readPlacement(Table& table, Placement& placement) {
        table.readKeys(placement);
        if (placement.transform && (placement.position || placement.rotation || placement.scale))
            table.origin().refuse("transform",
                                  "it cannot be used with position, rotation or scale");
        table.origin().blame([&] { placed(placement, {}); });
    }

    static void readOptions(Table& table, LoadOptions& options) {
        Job job;
        for (const std::string_view key : kOptionsOfObjects) {
            const toml::node* node = table.take(key);
            if (node == nullptr) continue;
            const std::optional<std::string> text = asTyped(*node);
            if (!text) table.origin().refuse(key, "expected a string, a number, true or false");
            const std::string place = table.origin().at(key);
            applySetting(job, findSetting(key), *text, place.substr(0, place.size() - 2));
        }
        options = std::move(job.load);
    }

    void readModel(Table& table, ObjectEntry& object) const {
        const Origin& origin = table.origin();
        std::optional<std::string> file;
        std::optional<std::string> mesh;
        table.read("file", file);
        table.read("mesh", mesh);
        if (file) readOptions(table, object.options);
        table.finish(mesh && !file ? "an object that has a mesh" : "an object");
        if (file.has_value() == mesh.has_value())
            origin.refuse("mesh", "an object needs either a file or a mesh");
        if (file) {
            object.file = pathOf(origin, "file", *file);
            if (isSceneFile(object.file))
                origin.refuse("file", "an object is one model; only ‹input› may be a scene file");
        } else if (meshes_.contains(*mesh)) {
            object.mesh = meshes_.at(*mesh);
        } else {
            origin.refuse("mesh", fmt::format("there is no [mesh.{}]", tomlKey(*mesh)));
        }
    }

    void readObject(Table table) {
        table.isOfObject = true;
        ObjectEntry& object = made_.objects.emplace_back(ObjectEntry{table.origin()});
        table.read("name", object.name);
        table.read("category", object.category);
        readPlacement(table, object.placement);
        table.read("parts", object.parts);
        table.read("visible", object.visible);
        table.read("id", object.id);
        readNodes(table, object.edits);
        if (const toml::node* node = table.take("material"); node != nullptr && node->is_string()) {
            object.material = asTyped(*node);
        } else if (node != nullptr) {
            readMaterialsIn(*node, table, object.edits);
        }
        readModel(table, object);
    }

    void readLight(Table table) {
        LightEntry& entry = made_.lights.emplace_back(LightEntry{table.origin()});
        table.readKeys(entry.light);
        table.read("id", entry.id);
        table.finish("a light");
        table.origin().blame([&] { checkLight(entry.light); });
    }

    void readCamera(Table table) {
        const Origin& origin = table.origin();
        table.readKeys(made_.cameras.emplace_back());
        table.finish("the camera");
        if (!origin.has("eye") || !origin.has("target"))
            origin.refuse("", "a [camera] needs an eye and a target");
        origin.blame([&] { checkCamera(made_.cameras.back()); });
    }

    static void readNodes(Table& parent, NamedEdits& edits) {
        forEachNamed(parent, "node", [&](const std::string& name, Table table) {
            NodeEntry& node = edits.nodes.emplace_back(NodeEntry{table.origin(), name});
            table.read("index", node.index);
            readPlacement(table, node.placement);
            table.read("visible", node.visible);
            table.read("removed", node.removed);
            table.read("material", node.material);
            table.finish("a node");
        });
    }

    void readMaterials(Table& parent, NamedEdits& edits) {
        if (const toml::node* all = parent.take("material")) readMaterialsIn(*all, parent, edits);
    }

    void readMaterialsIn(const toml::node& all, const Table& parent, NamedEdits& edits) {
        forEachNamedIn(all, parent, "material", [&](const std::string& name, Table table) {
            MaterialEntry& entry =
                edits.materials.emplace_back(MaterialEntry{table.origin(), name});
            table.read("index", entry.index);
            uint64_t next = 1;
            forEachKey(Material{}, [&](const char* key, auto member) {
                const uint64_t bit = std::exchange(next, next << 1);
                if (!readInput(table, key, entry.patch.values.*member)) return;
                entry.patch.inputs |= bit;
                table.origin().blame([&] { worldOfMaterial(entry.patch.values); }, key);
            });
            table.finish("a material");
        });
    }

    static bool readInput(Table& table, std::string_view key, auto& value) {
        return table.read(key, value);
    }

    // A file's name, a table, or false for none.
    bool readInput(Table& table, std::string_view key, std::optional<TextureMap>& map) {
        const toml::node* node = table.take(key);
        if (node == nullptr || (node->is_boolean() && !node->as_boolean()->get()))
            return node != nullptr;
        std::optional<std::string> file;
        map.emplace(TextureMap{modelsTexture()});
        if (node->is_string()) {
            file = asTyped(*node);
        } else {
            if (!node->is_table())
                table.origin().refuse(key, "expected a file's name, a table or false");
            Table inner = table.tableOf(*node, key);
            inner.read("file", file);
            inner.readKeys(*map);
            inner.finish("a texture");
        }
        if (!file) return true;
        const std::filesystem::path path = pathOf(table.origin(), key, *file);
        if (!textures_.contains(path)) {
            textures_.emplace(path, table.origin().blame([&] { return Texture::load(path); }, key));
            made_.files.push_back(path);
        }
        map->texture = textures_.at(path);
        return true;
    }

    // Numbers, in rows or not, or the name of a NumPy file.
    template <typename Number>
    std::vector<Number> readArray(Table& table, std::string_view key,
                                  std::initializer_list<size_t> widths) {
        const toml::node* node = table.take(key);
        if (node == nullptr) return {};
        image::Rows<Number> rows;
        if (node->is_string()) {
            const std::filesystem::path path = pathOf(table.origin(), key, *asTyped(*node));
            made_.files.push_back(path);
            rows = table.origin().blame([&] { return image::readNpy<Number>(path); }, key);
        } else {
            rows = table.rowsOf<Number>(*node, key);
        }
        if (rows.columns != 0 && std::ranges::count(widths, rows.columns) == 0) {
            table.origin().refuse(key, fmt::format("expected rows of {} numbers, not {}",
                                                   fmt::join(widths, " or "), rows.columns));
        }
        return std::move(rows.numbers);
    }

    std::shared_ptr<const Model> readMesh(const std::string& name, Table table) {
        // With an origin they are a saved mesh's own floats, which must come back as they were.
        std::vector<float> positions;
        std::vector<double> precise;
        Vector3 origin{};
        if (table.read("origin", origin)) {
            positions = readArray<float>(table, "positions", {3});
        } else {
            precise = readArray<double>(table, "positions", {3});
        }
        const auto triangles = readArray<uint32_t>(table, "triangles", {3});
        const auto normals = readArray<float>(table, "normals", {3});
        const auto uvs = readArray<float>(table, "uvs", {2});
        const auto colors = readArray<float>(table, "colors", {3, 4});
        const auto tangents = readArray<float>(table, "tangents", {4});
        const auto secondUvs = readArray<float>(table, "second-uvs", {2});
        table.finish("a mesh");
        const MeshArrays arrays{positions, triangles, normals, uvs,     colors,
                                tangents,  secondUvs, name,    precise, origin};
        return table.origin().blame([&] { return Mesh(arrays).data().model; });
    }

    Document& made_;
    std::map<std::string, std::shared_ptr<const Model>> meshes_;
    std::map<std::filesystem::path, Texture> textures_;
};

}  // namespace

Document readDocument(const std::filesystem::path& path) {
    ParsedFile parsed = parseSceneFile(path);
    Document made{std::move(parsed.settings)};
    DocumentReader(made).read(Table(parsed.contents, path.string()));
    return made;
}

}  // namespace raypool::api
