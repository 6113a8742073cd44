#include "import/obj/counts.hpp"

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "core/digest.hpp"
#include "core/inputs.hpp"
#include "core/limits.hpp"
#include "import/messages.hpp"
#include "import/text.hpp"

namespace raypool::importer::obj {
namespace {

// Counts the distinct pairs of a group and a material that have faces, by their names' hashes.
class PartCounts {
public:
    void setGroup(std::string_view name) { group_ = hashOf(name); }
    void setMaterial(std::string_view name) { material_ = hashOf(name); }

    void addFace() {
        const uint64_t part = group_ + 3 * material_;  // the two may share or swap names
        if (!parts_.empty() && parts_.back() == part) return;
        parts_.push_back(part);
        if (parts_.size() == size_t{2} * limits::kInstances) check();
    }

    void check() {
        if (parts_.size() <= limits::kInstances) return;
        std::ranges::sort(parts_);
        parts_.erase(std::unique(parts_.begin(), parts_.end()), parts_.end());
        checkPartCount(parts_.size());
    }

private:
    uint64_t group_ = 0;
    uint64_t material_ = 0;
    std::vector<uint64_t> parts_;
};

// Reads lines as most programs write them: from the first column, and in lower case.
class Counts {
public:
    // The text may begin and end within a line.
    void add(std::string_view text) {
        for (const char c : text) addLetter(c);
        checkTriangleCount(triangles_);
    }

    void finish() { parts_.check(); }

private:
    enum class Place { Keyword, Face, Group, Material, Elsewhere };

    void addLetter(char c) {
        if (c == '\n' || c == '\r') {
            endStatement();
            place_ = Place::Keyword;
        } else if (place_ == Place::Elsewhere) {
            return;
        } else if (c == '#' || c == '\\') {
            endStatement();
        } else if (place_ == Place::Face) {
            if (isBlank(before_) && c > ' ') addCorner();
        } else if (place_ == Place::Keyword && isBlank(c)) {
            endKeyword();
        } else if (c != '"' && word_.size() < limits::kNameBytes) {
            word_ += c;
        }
        before_ = c;
    }

    void endKeyword() {
        const std::string_view keyword = word_;
        place_ = keyword == "f"                     ? Place::Face
                 : keyword == "g" || keyword == "o" ? Place::Group
                 : keyword == "usemtl"              ? Place::Material
                                                    : Place::Elsewhere;
        word_.clear();
        corners_ = 0;
    }

    void addCorner() {
        if (++corners_ > 2) ++triangles_;
        if (corners_ == 3) parts_.addFace();
    }

    void endStatement() {
        const std::string_view name = trimmed(word_);
        if (place_ == Place::Group && !name.empty()) parts_.setGroup(name);
        if (place_ == Place::Material) parts_.setMaterial(name);
        place_ = Place::Elsewhere;
        word_.clear();
    }

    Place place_ = Place::Keyword;
    std::string word_;  // the keyword, and then the name
    char before_ = '\n';
    uint64_t corners_ = 0;
    uint64_t triangles_ = 0;
    PartCounts parts_;
};

}  // namespace

void checkPartCount(uint64_t parts) {
    if (parts <= limits::kInstances) return;
    refuse("the file is past the limit of {} pairs of a group and a material", limits::kInstances);
}

void checkCountsInFile(const std::filesystem::path& path) {
    constexpr uint64_t kLeastBytesPastALimit =
        std::min(std::string_view(" 1").size() * limits::kTriangles,
                 std::string_view("g a\nf 1 2 3\n").size() * limits::kInstances);
    std::error_code unknown;
    if (file_size(path, unknown) <= kLeastBytesPastALimit) return;

    std::ifstream file(path, std::ios::binary);
    std::string block(kStartBytes, '\0');
    Counts counts;
    while (file.read(block.data(), std::ssize(block)) || file.gcount() > 0) {
        counts.add(std::string_view(block).substr(0, file.gcount()));
    }
    counts.finish();
}

}  // namespace raypool::importer::obj
