#include <gtest/gtest.h>

#include "fuzz/targets/mutate.hpp"
#include "fuzz/targets/targets.hpp"

namespace raypool::fuzz {

void PrintTo(const Target& target, std::ostream* out) {
    *out << target.name;
}

namespace {

using EveryParser = testing::TestWithParam<Target>;

TEST_P(EveryParser, AcceptsItsSeeds) {
    for (const std::string& seed : GetParam().seeds()) EXPECT_TRUE(GetParam().feed(seed)) << seed;
}

TEST_P(EveryParser, GivesValidDataOrAClearRefusalForEachMutant) {
    constexpr int kMutantsOfASeed = 200;
    std::mt19937 random(1);
    const auto mutateBytes = [&](std::string& bytes, size_t /*capacity*/) {
        const size_t at = random() % (bytes.size() + 1);
        if (at < bytes.size() && random() % 4 != 0) {
            bytes[at] = static_cast<char>(random());
        } else {
            bytes.erase(at, random() % 8);
        }
    };
    int accepted = 0;
    int refused = 0;
    for (const std::string& seed : GetParam().seeds()) {
        std::string parent = seed;
        for (int i = 0; i < kMutantsOfASeed; ++i) {
            const std::string mutant = mutate(parent, random, mutateBytes);
            bool loads = false;
            ASSERT_NO_THROW(loads = GetParam().feed(mutant)) << testing::PrintToString(mutant);
            ++(loads ? accepted : refused);
            if (loads) parent = i % 4 == 0 ? seed : mutant;
        }
    }
    EXPECT_GT(accepted, refused / 20) << "the mutants are too wild to reach the parser's depths";
    EXPECT_GT(refused, accepted / 20) << "the mutants are too tame to reach its checks";
}

INSTANTIATE_TEST_SUITE_P(, EveryParser, testing::ValuesIn(kTargets),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace raypool::fuzz
