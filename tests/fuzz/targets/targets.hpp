#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

// The parsers under test, for libFuzzer and for the seeded tests alike.
namespace raypool::fuzz {

struct Target {
    std::string_view name;

    // Valid files that use every feature of the format between them.
    std::vector<std::string> (*seeds)();

    // Returns whether `bytes` were accepted. A refusal must be an Error of one line that names the
    // file, and accepted data must keep its promises. Otherwise it throws.
    bool (*feed)(const std::string& bytes);
};

std::vector<std::string> gltfSeeds();
std::vector<std::string> posesSeeds();
std::vector<std::string> checkpointSeeds();
std::vector<std::string> sceneFileSeeds();
std::vector<std::string> objSeeds();
std::vector<std::string> plySeeds();
std::vector<std::string> stlSeeds();
std::vector<std::string> offSeeds();

bool feedGltf(const std::string& bytes);
bool feedSceneFile(const std::string& bytes);
bool feedPoses(const std::string& bytes);
bool feedCheckpoint(const std::string& bytes);  // all but the digest, which it adds
bool feedObj(const std::string& bytes);         // it is its own material library too
bool feedPly(const std::string& bytes);
bool feedStl(const std::string& bytes);
bool feedOff(const std::string& bytes);

inline constexpr std::array kTargets{
    Target{"gltf", gltfSeeds, feedGltf},
    Target{"poses", posesSeeds, feedPoses},
    Target{"checkpoint", checkpointSeeds, feedCheckpoint},
    Target{"obj", objSeeds, feedObj},
    Target{"ply", plySeeds, feedPly},
    Target{"stl", stlSeeds, feedStl},
    Target{"off", offSeeds, feedOff},
    Target{"toml", sceneFileSeeds, feedSceneFile},
};

}  // namespace raypool::fuzz
