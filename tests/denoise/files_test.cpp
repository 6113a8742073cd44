#include "core/inputs.hpp"
#include "core/scratch.hpp"
#include "denoise/weights.hpp"
#include "image/denoiser_files.hpp"

namespace raypool::test {
namespace {

using namespace std::string_literals;

TEST(WeightsFile, IsRefusedIfAnyByteIsChangedOrMissing) {
    const std::string whole = "abc\xc2\x41\x24\x35\3\0\0\0"s + "a\x43\xbe\xb7\xe8\1\0\0\0"s;
    const Scratch folder;
    const auto read = [&](const std::string& bytes) {
        return image::readOidnWeights(folder.write("weights", bytes));
    };
    EXPECT_EQ(asText(read(whole).guided), "abc");
    EXPECT_EQ(asText(read(whole).plain), "a");
    const auto isDamaged = isRefused(ErrorCode::InvalidInput, "weights are damaged");
    for (size_t i = 0; i < whole.size(); ++i) {
        std::string changed = whole;
        changed[i] ^= 4;
        EXPECT_THAT([&] { read(changed); }, isDamaged) << i;
        EXPECT_THAT([&] { read(whole.substr(0, i)); }, isDamaged) << i;
    }
    EXPECT_THAT([&] { read("a" + whole); }, isDamaged);
}

// Its one tensor has the right name and shape, but its values lie past the end.
TEST(WeightsFile, IsNeverReadPastItsEnd) {
    const std::string whole = "\xd7\x41\2\0\14\0\0\0\0\0\0\0\1\0\0\0\20\0enc_conv0.weight"s +
                              "\4\40\0\0\0\3\0\0\0\3\0\0\0\3\0\0\0oihwh\1\0\0\0\0\0\0\0"s;
    for (size_t size = 0; size <= whole.size(); ++size) {
        const std::vector<uint8_t> bytes(whole.data(), whole.data() + size);
        EXPECT_THAT([&] { denoiser::readWeights(bytes, denoiser::kPlainInputs); },
                    isRefused(ErrorCode::InvalidInput, "not those of Open Image Denoise"));
    }
}

}  // namespace
}  // namespace raypool::test
