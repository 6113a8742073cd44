#include <malloc.h>

#include <cstdlib>

#include "faults/faults.hpp"
#include "faults/layer/ledger.hpp"
#include "raypool/raypool.hpp"

namespace raypool::test {
namespace {

int64_t hostBytes() {
    const struct mallinfo2 heap = ::mallinfo2();
    return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
}

int64_t openFiles() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
}

class Memory : public Faults {
protected:
    // Scenes and sizes alternate, so that no buffer is simply kept. Both builders meet both scenes.
    void loadAndRender(Renderer& renderer, int turn) {
        renderer.setScene(
            Scene::load(folder / (turn % 2 == 0 ? "tile.obj" : "gem.gltf"), {.clayAlbedo = 0.5f}),
            {.tree = turn % 5 == 0 ? TreeBuilder::Device : TreeBuilder::Host});
        renderer.restart({}, {.width = 4u + turn % 2,
                              .height = 4,
                              .sampling = Sampling::Bsdf,
                              .environment = uniformEnvironment(1, 1, 1)});
        renderer.addSamples(1);
        EXPECT_GT(renderer.image().rgba[0], 0);
    }

    // The least block that malloc gives is 32 bytes, so a leak of one a load would show.
    void expectFlatOverAThousandLoads(const std::string& device) {
        constexpr int kWarmUp = 100;
        constexpr int kLoads = 1000;
        Renderer renderer(Scene::load(folder / "gem.gltf"), device);
        for (int turn = 0; turn < kWarmUp; ++turn) loadAndRender(renderer, turn);
        const layer::Ledger ledger = layer::readLedger();
        const int64_t files = openFiles();
        const int64_t bytes = hostBytes();
        for (int turn = 0; turn < kLoads; ++turn) loadAndRender(renderer, turn);
        RecordProperty("host_growth", std::to_string(hostBytes() - bytes));
        EXPECT_LT(hostBytes() - bytes, 32 * kLoads);
        EXPECT_EQ(openFiles(), files);
        EXPECT_EQ(layer::readLedger().objects, ledger.objects);
        EXPECT_EQ(layer::readLedger().deviceBytes, ledger.deviceBytes);
        EXPECT_EQ(layer::readLedger().pipelinesEverMade, ledger.pipelinesEverMade);
        EXPECT_EQ(ledger.deviceBytes > 0, device != "reference");
    }
};

TEST_F(Memory, StaysFlatOnTheDevice) {
    ::setenv("VK_LAYER_PATH", RAYPOOL_LAYERS, 1);
    ::setenv("VK_INSTANCE_LAYERS", "VK_LAYER_RAYPOOL_faults", 1);
    expectFlatOverAThousandLoads("auto");
    ::unsetenv("VK_INSTANCE_LAYERS");
    EXPECT_EQ(layer::readLedger().objects, 0);
    EXPECT_EQ(layer::readLedger().deviceBytes, 0);
}

TEST_F(Memory, StaysFlatOnTheReference) {
    expectFlatOverAThousandLoads("reference");
}

}  // namespace
}  // namespace raypool::test
