#include <unistd.h>

#include <fstream>
#include <optional>
#include <random>

#include "api/renderer_state.hpp"
#include "core/scratch.hpp"
#include "raypool/raypool.hpp"

namespace raypool::test {
namespace {

const std::vector<float> kCardPositions{-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
const std::vector<uint32_t> kCardCorners{0, 1, 2, 0, 2, 3};
const std::vector<float> kCardUvs{0, 1, 1, 1, 1, 0, 0, 0};

Mesh cardMesh() {
    return Mesh({.positions = kCardPositions, .triangles = kCardCorners, .uvs = kCardUvs});
}

// Three triangles: one is still, one follows the animated node, and one is skinned to both.
std::filesystem::path writePuppet(const Scratch& folder) {
    const std::vector<float> numbers{-1, 0,   0,   1,   0,    0,   0, 1, 0,           // positions
                                     0,  1,   0,   0,   0,    1,   0, 0, 0, 1, 0, 0,  // joints
                                     1,  0,   0,   0,   0.5,  0.5, 0, 0, 0, 1, 0, 0,  // weights
                                     0,  1,                                           // times
                                     0,  0.2, 0.3, 0.7, -0.5, 0.6};  // translations
    folder.write("puppet.bin", {reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size()});
    return folder.write("puppet.gltf", R"({"asset": {"version": "2.0"},
        "buffers": [{"uri": "puppet.bin", "byteLength": 164}],
        "bufferViews": [{"buffer": 0, "byteLength": 164}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
            {"bufferView": 0, "componentType": 5126, "type": "VEC4", "count": 3, "byteOffset": 36},
            {"bufferView": 0, "componentType": 5126, "type": "VEC4", "count": 3, "byteOffset": 84},
            {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 132},
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 140}],
        "materials": [{"name": "Felt", "doubleSided": true, "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "meshes": [{"primitives": [{"material": 0, "attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "nodes": [{"name": "Stand", "mesh": 0, "translation": [0, -0.5, -0.4]},
                  {"name": "Hand", "mesh": 0, "translation": [0, 0, 0.5]},
                  {"name": "Cloth", "mesh": 0, "skin": 0}],
        "skins": [{"joints": [0, 1]}],
        "animations": [{"samplers": [{"input": 3, "output": 4}],
                        "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}]})");
}

// Edits a scene at random, and keeps a plain account from which the same scene can be built afresh.
class RandomEditor {
public:
    explicit RandomEditor(uint32_t seed)
        : random_(seed), path_(writePuppet(folder_)), puppet_(Asset::load(path_)) {
        scene_ = begin(card_);
    }

    const Scene& scene() const { return scene_; }

    void edit() {
        const size_t which = below(things_.size() + 1);
        if (which == things_.size() || (things_.size() < 5 && below(3) == 0)) return addThing();
        Thing& thing = things_[which];
        switch (below(8)) {
            case 0: return scene_.setTransform(thing.id, thing.transform = anyTransform());
            case 1: return scene_.setVisible(thing.id, thing.visible = !thing.visible);
            case 2: scene_.setMaterial(thing.id, thing.material.emplace(anyMaterial())); return;
            case 3:
                if (!thing.material) return editFile();
                return scene_.changeMaterial(scene_.object(thing.id).materials.at(0),
                                             thing.material.emplace(anyMaterial()));
            case 4: return scene_.setPose(thing.id, thing.pose = anyPose());
            case 5: return editLights();
            case 6: return editFile();
            default:
                scene_.remove(thing.id);
                things_.erase(things_.begin() + static_cast<ptrdiff_t>(which));
        }
    }

    // It shares no mesh with the edited one.
    Scene afresh() const {
        const Mesh card = cardMesh();
        const Asset puppet = Asset::load(path_);
        Scene built = begin(card);
        if (stand_) built.changeNodes(ObjectId{1}, "Stand", {.transform = stand_});
        for (const auto& [id, light] : lights_) built.add(light);
        for (const Thing& thing : things_) {
            const ObjectId id = place(built, thing, card, puppet);
            if (thing.pose.atSeconds) built.setPose(id, thing.pose);
            if (!thing.visible) built.setVisible(id, false);
        }
        return built;
    }

private:
    struct Thing {
        bool isPuppet = false;
        Transform transform;
        std::optional<Material> material;
        Pose pose;
        bool visible = true;
        ObjectId id{};
    };

    // What is always there has most features, so that few kernels are compiled.
    Scene begin(const Mesh& card) const {
        Scene begun = Scene::load(path_, options_);
        begun.add(card,
                  {.emission = {0.2f, 0.1f, 0},
                   .alpha = 0.9f,
                   .alphaMode = AlphaMode::Blend,
                   .baseColorTexture = TextureMap{textures_[0]}},
                  {transformOf({0, 0, -1.5}, {}, {3, 3, 3})});
        begun.add(Light{.position = {1, 2, 3}, .intensity = 5});
        return begun;
    }

    static ObjectId place(Scene& in, const Thing& thing, const Mesh& card, const Asset& puppet) {
        if (!thing.isPuppet)
            return in.add(card, thing.material.value_or(Material{}), {thing.transform});
        const ObjectId id = in.add(puppet, {thing.transform});
        if (thing.material) in.setMaterial(id, *thing.material);
        return id;
    }

    size_t below(size_t end) { return random_() % end; }
    float fraction() { return static_cast<float>(below(1000)) / 1000; }
    Vector3 anyVector(double reach) {
        return {reach * (2 * fraction() - 1), reach * (2 * fraction() - 1),
                reach * (2 * fraction() - 1)};
    }
    Pose anyPose() { return below(4) == 0 ? Pose{} : Pose{.atSeconds = fraction()}; }

    // Some lie in one plane, and some are mirrored.
    Transform anyTransform() {
        if (below(4) == 0) return transformOf({fraction(), 0, 0});
        const Vector3 position = anyVector(1);
        return transformOf(position, anyVector(60), {below(3) == 0 ? -0.5 : 0.7, 0.5, 1});
    }

    Material anyMaterial() {
        Material material{.baseColor = {fraction(), fraction(), fraction()},
                          .alpha = 0.4f + 0.6f * fraction(),
                          .alphaMode = static_cast<AlphaMode>(below(3))};
        if (below(3) == 0) material.emission = {1, 2 * fraction(), 1};
        if (below(2) == 0) material.baseColorTexture = TextureMap{textures_[below(2)]};
        return material;
    }

    void addThing() {
        Thing thing{below(2) == 0, anyTransform()};
        if (!thing.isPuppet) thing.material = anyMaterial();
        thing.id = place(scene_, thing, card_, puppet_);
        things_.push_back(std::move(thing));
    }

    void editLights() {
        const Light light{
            .type = static_cast<LightType>(below(4)), .position = anyVector(3), .intensity = 3};
        if (lights_.empty() || below(3) == 0) {
            lights_.emplace_back(scene_.add(light), light);
        } else if (below(2) == 0) {
            scene_.changeLight(lights_.front().first, lights_.front().second = light);
        } else {
            scene_.remove(lights_.front().first);
            lights_.erase(lights_.begin());
        }
    }

    void editFile() {
        if (below(3) == 0) return scene_.setTransform(ObjectId{1}, stand_.emplace(anyTransform()));
        options_ = {.atSeconds = anyPose().atSeconds, .spinDegrees = 40 * fraction()};
        scene_ = scene_.with(options_);
    }

    std::mt19937 random_;
    Scratch folder_;
    std::filesystem::path path_;
    Asset puppet_;
    Mesh card_ = cardMesh();
    std::array<Texture, 2> textures_{Texture(2, 1, 2, std::vector<uint8_t>{250, 255, 90, 160}),
                                     Texture(1, 2, 2, std::vector<uint8_t>{200, 0, 140, 255})};
    LoadOptions options_;
    std::optional<Transform> stand_;
    std::vector<Thing> things_;
    std::vector<std::pair<LightId, Light>> lights_;
    Scene scene_;
};

RenderSettings settingsForEdits() {
    return {.width = 16,
            .height = 12,
            .bounces = 2,
            .environment = uniformEnvironment(0.3f, 0.3f, 0.4f)};
}

std::vector<float> pixelsOfView(Renderer& renderer, const View& view) {
    RenderSettings settings = settingsForEdits();
    settings.seed = view.seed;
    renderer.restart(view.camera, settings);
    renderer.addSamples(2);
    return renderer.image().rgba;
}

TEST(Edits, GiveTheBytesOfTheSameSceneBuiltAfresh) {
    const std::vector<View> views{{{.eye = {0, 0, 5}}, 7}, {{.eye = {2, 1, 4}}, 8}};
    Renderer kept("auto");
    for (const uint32_t seed : {1, 2}) {
        RandomEditor editor(seed);
        std::vector<float> last;
        for (int round = 0; round < 3; ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            for (int i = 0; i < 16; ++i) {
                editor.edit();
                kept.setScene(editor.scene());
            }
            Renderer fresh(editor.afresh());
            kept.restartViews(views, settingsForEdits());
            kept.addSamples(2);
            const std::vector<Image> together = kept.images();
            for (size_t i = 0; i < views.size(); ++i) {
                EXPECT_EQ(together.at(i).rgba, pixelsOfView(fresh, views[i])) << "view " << i;
            }
            EXPECT_NE(kept.image().rgba, last) << "the edits did not show";
            last = kept.image().rgba;
        }
    }
}

double residentMebibytes() {
    double all = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> all >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE)) / (1 << 20);
}

// Keeping each round's texture would take 45 MiB, and keeping each object's mesh 25.
TEST(Edits, LeaveMemoryFlat) {
    const std::vector<uint8_t> texels(size_t{256} * 256, 128);
    std::vector<uint32_t> corners;
    for (int i = 0; i < 1000; ++i) corners.insert(corners.end(), {0, 1, 2});
    Scene scene;
    Renderer renderer("auto");
    const auto deviceBytes = [&] { return renderer.state().device->usage().bytes.load(); };
    double settled = 0;
    uint64_t settledOnDevice = 0;
    for (int round = 0; round < 200; ++round) {
        const Material material{.baseColorTexture = TextureMap{Texture(256, 256, 1, texels)}};
        for (int i = 0; i < 12; ++i) {
            const ObjectId id =
                scene.add(Mesh({.positions = kCardPositions, .triangles = corners}));
            scene.setTransform(id, transformOf({0, 0, 1.0 * i}));
            scene.setMaterial(id, material);
            if (i == 0) renderer.setScene(scene);
            scene.remove(id);
        }
        scene.remove(scene.add(Light{.type = LightType::Area}));  // the 49th and 50th edits
        if (round != 20) continue;
        settled = residentMebibytes();
        settledOnDevice = deviceBytes();
    }
    ASSERT_GT(settled, 0);
    EXPECT_LT(residentMebibytes() - settled, 12);
    EXPECT_EQ(deviceBytes(), settledOnDevice);
    EXPECT_TRUE(scene.objects().empty() && scene.materials().empty());
}

}  // namespace
}  // namespace raypool::test
