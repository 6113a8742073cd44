#include "gpu/spirv.hpp"

#include <initializer_list>
#include <map>
#include <set>
#include <utility>

namespace raypool::gpu {
namespace {

// The numbers are those of the SPIR-V specification.
enum Op : uint32_t {
    OpExtInst = 12,
    OpCapability = 17,
    OpTypeInt = 21,
    OpTypeFloat = 22,
    OpTypeVector = 23,
    OpTypePointer = 32,
    OpFunction = 54,
    OpLoad = 61,
    OpStore = 62,
    OpAccessChain = 65,
    OpDecorate = 71,
    OpBitcast = 124,
};
constexpr uint32_t kHeaderWords = 5;
constexpr uint32_t kIdBoundWord = 3;
constexpr uint32_t kGlslFma = 50;
constexpr uint32_t kNoContraction = 42;
constexpr uint32_t kInt64Capability = 11;
constexpr uint32_t kPhysicalStorageBuffer = 5349;
constexpr uint32_t kAligned = 2;

using Words = std::vector<uint32_t>;
using Instruction = std::span<const uint32_t>;

uint32_t opOf(Instruction instruction) {
    return instruction[0] & 0xffff;
}

std::vector<Instruction> instructionsOf(std::span<const uint32_t> code) {
    std::vector<Instruction> all;
    for (size_t at = kHeaderWords; at < code.size(); at += all.back().size())
        all.push_back(code.subspan(at, code[at] >> 16));
    return all;
}

void append(Words& to, std::span<const uint32_t> words) {
    to.insert(to.end(), words.begin(), words.end());
}

void append(Words& to, Op op, std::initializer_list<uint32_t> operands) {
    to.push_back(static_cast<uint32_t>(operands.size() + 1) << 16 | op);
    to.insert(to.end(), operands);
}

}  // namespace

Words withInvariantFma(std::span<const uint32_t> code) {
    const std::vector<Instruction> instructions = instructionsOf(code);
    Words decorations;
    for (const Instruction words : instructions) {
        // GLSL's functions are the only extended set that the shaders import.
        if (opOf(words) == OpExtInst && words[4] == kGlslFma)
            append(decorations, OpDecorate, {words[2], kNoContraction});
    }
    Words result(code.begin(), code.begin() + kHeaderWords);
    for (const Instruction words : instructions) {
        if (opOf(words) == OpDecorate) append(result, std::exchange(decorations, {}));
        append(result, words);
    }
    return result;
}

Words withWideAccesses(std::span<const uint32_t> code) {
    Words result(code.begin(), code.begin() + kHeaderWords);
    append(result, OpCapability, {kInt64Capability});
    const auto newId = [&] { return result[kIdBoundWord]++; };
    struct Wide {
        uint32_t type;
        uint32_t pointerType;
    };
    const Wide one{newId(), newId()};
    const Wide two{newId(), newId()};
    std::set<uint32_t> wordTypes;
    std::map<uint32_t, Wide> wideOf;  // vector types, types of their addresses, and those addresses
    const auto inherit = [&](uint32_t id, uint32_t from) {
        if (wideOf.contains(from)) wideOf[id] = wideOf.at(from);
    };
    bool hasWideTypes = false;
    for (const Instruction words : instructionsOf(code)) {
        const uint32_t op = opOf(words);
        if ((op == OpTypeInt || op == OpTypeFloat) && words[2] == 32) wordTypes.insert(words[1]);
        if (op == OpTypeVector && wordTypes.contains(words[2]) && words[3] != 3)
            wideOf[words[1]] = words[3] == 2 ? one : two;
        if (op == OpTypePointer && words[2] == kPhysicalStorageBuffer) inherit(words[1], words[3]);
        if (op == OpAccessChain) inherit(words[2], words[1]);
        if (op == OpFunction && !std::exchange(hasWideTypes, true)) {
            append(result, OpTypeInt, {one.type, 64, 0});
            append(result, OpTypeVector, {two.type, one.type, 2});
            for (const Wide& wide : {one, two})
                append(result, OpTypePointer,
                       {wide.pointerType, kPhysicalStorageBuffer, wide.type});
        }
        // An access at an address ends with its alignment.
        const uint32_t address = op == OpLoad ? words[3] : op == OpStore ? words[1] : 0;
        if (!wideOf.contains(address) || words[words.size() - 2] != kAligned || words.back() < 8) {
            append(result, words);
            continue;
        }
        const Wide wide = wideOf.at(address);
        const uint32_t pointer = newId();
        const uint32_t value = newId();
        append(result, OpBitcast, {wide.pointerType, pointer, address});
        if (op == OpLoad) {
            append(result, OpLoad, {wide.type, value, pointer, kAligned, 8});
            append(result, OpBitcast, {words[1], words[2], value});
        } else {
            append(result, OpBitcast, {wide.type, value, words[2]});
            append(result, OpStore, {pointer, value, kAligned, 8});
        }
    }
    return result;
}

}  // namespace raypool::gpu
