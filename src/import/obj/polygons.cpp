#include "import/obj/polygons.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <glm/glm.hpp>
#include <map>
#include <optional>

#include "core/letters.hpp"
#include "import/geometry/origin.hpp"
#include "import/obj/counts.hpp"
#include "import/obj/statements.hpp"
#include "import/vertices.hpp"

namespace raypool::importer::obj {
namespace {

// In the order of a corner's indices.
constexpr std::array<std::string_view, 3> kVertexKeywords{"v", "vt", "vn"};
constexpr std::array kIndices{&Corner::position, &Corner::uv, &Corner::normal};

class Parser {
public:
    explicit Parser(Report& report) : report_(report) {}

    void add(const Statement& statement);
    Polygons finish();

private:
    void addVertex(const Statement& statement);
    void addFace(const Statement& statement);
    Corner readCorner(const Statement& statement, std::string_view word) const;
    void setSmoothing(const Statement& statement);
    void ignore(std::string_view keyword);
    void checkIndices(const Face& face);

    std::array<int64_t, 3> counts() const {
        return {std::ssize(positions_), std::ssize(polygons_.uvs), std::ssize(polygons_.normals)};
    }

    Report& report_;
    Polygons polygons_;
    std::vector<glm::dvec3> positions_;
    uint64_t triangleCount_ = 0;
    uint32_t smoothingGroup_ = 0;
    std::pair<std::string, std::string> nameAndMaterial_{"default", ""};
    std::optional<size_t> part_;  // theirs, once a face has needed it
    std::map<std::pair<std::string, std::string>, size_t> partIndices_;
};

void Parser::add(const Statement& statement) {
    const std::string_view keyword = statement.keyword;
    if (keyword == "v" || keyword == "vt" || keyword == "vn") {
        addVertex(statement);
    } else if (keyword == "f") {
        addFace(statement);
    } else if (keyword == "s") {
        setSmoothing(statement);
    } else if (keyword == "o" || keyword == "g") {
        const std::string_view name = nameBefore(Comment::Sure, nameIn(statement));
        if (!name.empty()) nameAndMaterial_.first = unquoted(name);
        part_.reset();
    } else if (keyword == "usemtl") {
        nameAndMaterial_.second = unquoted(nameIn(statement));
        part_.reset();
    } else if (keyword == "mtllib") {
        polygons_.libraries.emplace_back(nameBefore(Comment::Sure, statement.rest));
    } else {
        ignore(keyword);
    }
}

void Parser::addVertex(const Statement& statement) {
    const std::string_view keyword = statement.keyword;
    std::array<double, 6> n{};
    size_t count = 0;
    for (std::string_view rest = statement.rest; !rest.empty(); ++count) {
        const std::string_view word = takeWord(rest);
        const std::optional<double> number = numberIn(word);
        if (!number) statement.refuse("{} is not a number", inQuotes(word));
        if (count < n.size()) n[count] = *number;
    }
    const size_t least = keyword == "vt" ? 1 : 3;
    if (count < least) statement.refuse("{} has {} of its {} numbers", keyword, count, least);

    if (keyword == "vt") {
        polygons_.uvs.emplace_back(n[0], 1 - static_cast<float>(n[1]));
    } else if (keyword == "vn") {
        polygons_.normals.emplace_back(n[0], n[1], n[2]);
    } else {
        positions_.emplace_back(n[0], n[1], n[2]);
        if (count < n.size()) return;
        polygons_.colors.resize(positions_.size(), glm::vec4(0.0f));  // alpha 0 is no colour
        polygons_.colors.back() = {n[3], n[4], n[5], 1};
    }
}

Corner Parser::readCorner(const Statement& statement, std::string_view word) const {
    Corner corner;
    const char* end = word.data() + word.size();
    const char* at = word.data();
    for (size_t kind = 0; kind == 0 || at != end; ++kind) {
        if (*at == '+') ++at;
        int32_t index = 0;
        const auto [stop, fault] = std::from_chars(at, end, index);
        if ((stop != end && *stop != '/') || fault == std::errc::result_out_of_range ||
            (index == 0 ? kind == 0 : kind >= kIndices.size())) {
            statement.refuse("{} is not a corner, such as 1, 1/2 or 1/2/3; indices count from 1",
                             inQuotes(word));
        }
        at = stop == end ? end : stop + 1;
        if (index == 0) continue;  // exporters write 0, or -1 where there is none to count back to
        const int64_t count = counts()[kind];
        if (index < -count && (kind == 0 || count > 0)) {
            statement.refuse("the face uses {} {}, but only {} come before it",
                             kVertexKeywords[kind], index, count);
        }
        corner.*kIndices[kind] = static_cast<int32_t>(index > 0 ? index - 1 : count + index);
    }
    return corner;
}

// OBJ states no length, so a cut shows only as a last face that stops early.
void checkLastFace(const Statement& statement) {
    std::vector<std::string_view> corners;
    for (std::string_view rest = statement.rest; !rest.empty();) corners.push_back(takeWord(rest));
    const auto form = [](std::string_view corner) {
        return std::pair(std::ranges::count(corner, '/'), corner.ends_with('/'));
    };
    if (corners.size() < 3 || form(corners.back()) != form(corners.front())) {
        statement.refuse("the face is incomplete");
    }
}

void Parser::addFace(const Statement& statement) {
    if (statement.unfinished) checkLastFace(statement);
    std::vector<Corner>& corners = polygons_.corners;
    Face face{statement.line, corners.size(), 0, smoothingGroup_};
    for (std::string_view rest = statement.rest; !rest.empty(); ++face.cornerCount) {
        corners.push_back(readCorner(statement, takeWord(rest)));
    }
    if (face.cornerCount < 3) {
        report_.warnings.add("faces with fewer than three corners are left out");
        corners.resize(face.firstCorner);
        return;
    }
    checkTriangleCount(triangleCount_ += face.cornerCount - 2);

    std::vector<Part>& parts = polygons_.parts;
    if (!part_) {
        part_ = partIndices_.try_emplace(nameAndMaterial_, parts.size()).first->second;
        if (part_ == parts.size())
            parts.push_back({nameAndMaterial_.first, nameAndMaterial_.second});
        checkPartCount(parts.size());
    }
    parts[*part_].faces.push_back(face);
}

void Parser::setSmoothing(const Statement& statement) {
    const std::string group = lowerCase(statement.rest);
    smoothingGroup_ = group == "on" ? 1 : 0;
    std::from_chars(group.data(), group.data() + group.size(), smoothingGroup_);
}

void Parser::ignore(std::string_view keyword) {
    constexpr std::array kFreeForm = std::to_array<std::string_view>(
        {"vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole",
         "scrv", "sp", "end", "con"});
    if (keyword == "p" || keyword == "l") {
        report_.ignored.add("{}, which have no surface", keyword == "p" ? "points" : "lines");
    } else if (std::ranges::find(kFreeForm, keyword) != kFreeForm.end()) {
        report_.ignored.add("free-form curves and surfaces");
    } else {
        report_.ignored.add("lines that begin with {}", inQuotes(keyword));
    }
}

// Only at the end are the counts known, since a face may come before its vertices.
void Parser::checkIndices(const Face& face) {
    for (Corner& corner :
         std::span(polygons_.corners).subspan(face.firstCorner, face.cornerCount)) {
        for (size_t kind = 0; kind < kIndices.size(); ++kind) {
            int32_t& index = corner.*kIndices[kind];
            const int64_t count = counts()[kind];
            if (index < count) continue;
            if (count > 0 || kind == 0) {
                refuse("line {}: the face uses {} {}, but the file has only {}", face.line,
                       kVertexKeywords[kind], index + 1, count);
            }
            report_.warnings.add("faces refer to {} lines, but the file has none",
                                 kVertexKeywords[kind]);
            index = -1;
        }
    }
}

Polygons Parser::finish() {
    if (polygons_.parts.empty()) {
        refuse("the file has no OBJ faces: it is a point cloud, is cut short, or is not OBJ");
    }
    for (const Part& part : polygons_.parts) {
        for (const Face& face : part.faces) checkIndices(face);
    }
    if (!polygons_.colors.empty()) polygons_.colors.resize(positions_.size(), glm::vec4(0.0f));
    makeLinear(polygons_.colors, /*uncolored=*/1);
    polygons_.origin = chooseOrigin(polygons_.corners.size(), [&](size_t i) {
        return positions_[polygons_.corners[i].position];
    });
    if (polygons_.origin != glm::dvec3(0.0)) report_.corrections.add("survey coordinates");
    polygons_.positions.reserve(positions_.size());
    for (const glm::dvec3& p : positions_) polygons_.positions.emplace_back(p - polygons_.origin);
    return std::move(polygons_);
}

}  // namespace

Polygons readPolygons(std::string_view text, Report& report) {
    Parser parser(report);
    forEachStatement(text, [&](const Statement& statement) { parser.add(statement); });
    return parser.finish();
}

}  // namespace raypool::importer::obj
