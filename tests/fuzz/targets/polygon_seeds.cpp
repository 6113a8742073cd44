#include "fuzz/targets/targets.hpp"
#include "import/polygon_samples.hpp"

namespace raypool::fuzz {

std::vector<std::string> plySeeds() {
    using namespace test;
    return {textPly(),
            binaryPly(std::endian::little),
            binaryPly(std::endian::big),
            meshLabPly(),
            artecPly(),
            stripsPly(),
            splatsPly(),
            plyOf(2, kPlyNormals + "property float s\nproperty float t\n",
                  "0 0 0 0 1 0 0 0\n1 2 3 1 0 0 1 1\n")};
}

std::vector<std::string> stlSeeds() {
    using namespace test;
    return {textStl(), binaryStl("solid", 0x801F, 0), binaryStl("COLOR=abcd", 0x001F, 0x8000)};
}

std::vector<std::string> offSeeds() {
    using namespace test;
    return {textOff(), binaryOff(),
            "OFF5 2 0\n" + kQuadRows + "0.6 0.4 0\n5 0 1 2 4 3 0.5 0.5 1\n3 0 1 2 7\n",
            "STCN4nOFF\n3\n1 0 0\n1 2 3 2 0 0 1 1 0.5 0 1 0.5 0.5\n"};
}

}  // namespace raypool::fuzz
