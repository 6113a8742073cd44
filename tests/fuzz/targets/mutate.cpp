#include "fuzz/targets/mutate.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <vector>

#include "import/samples.hpp"

namespace raypool::fuzz {
namespace {

constexpr size_t kMostGrowth = 64;

constexpr std::array kEdgeValues{"0",          "1",
                                 "2",          "3",
                                 "4",          "5",
                                 "6",          "-1",
                                 "0.5",        "-0.0",
                                 "255",        "65536",
                                 "5120",       "5121",
                                 "5122",       "5123",
                                 "5125",       "5126",
                                 "1e-7",       "1e-30",
                                 "1e-45",      "1e-200",
                                 "5e-324",     "1e4",
                                 "1e9",        "-1e9",
                                 "1e15",       "1e19",
                                 "3e38",       "-3e38",
                                 "1e200",      "1.7e308",
                                 "3.1415",     "1.5708",
                                 "null",       "true",
                                 "[]",         "{}",
                                 "\"\"",       R"("\n\u0000")",
                                 "16384",      "999999",
                                 "4194304",    "2147483648",
                                 "4294967295", "9007199254740992"};

struct Token {
    size_t start;
    size_t size;
};

// The strings, words, numbers, arrays and objects of text that is more or less JSON.
std::vector<Token> tokensOf(std::string_view text) {
    constexpr std::string_view kBreaks = "[]{}\",:=/ \t\r\n";
    std::vector<Token> tokens;
    std::vector<size_t> open;
    for (size_t at = 0, end = 1; at < text.size(); at = end++) {
        const char c = text[at];
        if (c == '[' || c == '{') {
            open.push_back(at);
        } else if ((c == ']' || c == '}') && !open.empty()) {
            tokens.push_back({open.back(), end - open.back()});
            open.pop_back();
        } else if (c == '"') {
            end = std::min(text.find('"', end), text.size() - 1) + 1;
            if (text.substr(end, 1) != ":") tokens.push_back({at, end - at});
        } else if (kBreaks.find(c) == std::string_view::npos) {
            end = std::min(text.find_first_of(kBreaks, at), text.size());
            tokens.push_back({at, end - at});
        }
    }
    return tokens;
}

void mutateText(std::string& text, std::mt19937& random, const ByteMutator& mutateBytes) {
    const std::vector<Token> tokens = tokensOf(text);
    const unsigned choice = random() % 10;
    if (tokens.empty() || choice == 0) return mutateBytes(text, text.size() + kMostGrowth);

    const auto [start, size] = tokens[random() % tokens.size()];
    const Token other = tokens[random() % tokens.size()];
    std::string value = text.substr(start, size);
    if (choice <= 5) {
        value = kEdgeValues[random() % kEdgeValues.size()];
    } else if (choice <= 7) {
        value = text.substr(other.start, other.size);
    } else if (choice == 8 && start > 0 && text[start - 1] != ':') {
        value += ',' + value;
    } else {
        mutateBytes(value, size + kMostGrowth);
    }
    text.replace(start, size, value);
}

}  // namespace

std::string mutate(std::string file, std::mt19937& random, const ByteMutator& mutateBytes) {
    constexpr size_t kJsonStart = 20;
    constexpr size_t kChunkHeader = 8;
    uint32_t jsonBytes = 0;
    const bool isGlb = file.starts_with("glTF") && file.size() >= kJsonStart;
    if (isGlb) std::memcpy(&jsonBytes, &file[kJsonStart - kChunkHeader], sizeof jsonBytes);
    const size_t binaryStart = kJsonStart + jsonBytes + kChunkHeader;
    if (!isGlb || binaryStart >= file.size() || random() % 32 == 0) {
        mutateText(file, random, mutateBytes);
        return file;
    }
    std::string json = file.substr(kJsonStart, jsonBytes);
    std::string binary = file.substr(binaryStart);
    if (random() % 4 == 0) {
        // In place, so that the other views stay where they are.
        const size_t start = random() % binary.size();
        std::string piece = binary.substr(start, 1 + random() % 16);
        mutateBytes(piece, piece.size());
        binary.replace(start, piece.size(), piece);
    } else {
        mutateText(json, random, mutateBytes);
    }
    return test::glbOf(json, binary);
}

}  // namespace raypool::fuzz
