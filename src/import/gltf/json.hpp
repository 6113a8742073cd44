#pragma once

#include <algorithm>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "import/messages.hpp"

namespace raypool::importer::gltf {

constexpr double kUnbounded = std::numeric_limits<float>::max();

// A JSON value that knows its place in the file, so that every refusal can name it. It may be
// absent: its members and elements are then absent too, and only the `...Or` readers succeed.
class Json {
public:
    // Values keep their text's tree alive.
    static Json parse(std::string_view text);

    explicit operator bool() const { return value_ != nullptr; }
    const std::string& place() const { return place_; }  // such as /accessors/3/count

    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    uint32_t size() const;  // of an array
    Json element(uint32_t index) const;
    std::vector<Json> elements() const;
    std::vector<Json> members() const;  // of an object

    bool isNumber() const;
    bool isText() const;
    bool isIndexInto(const Json& array) const;

    // Reads this value as an index that `array` has.
    uint32_t indexInto(const Json& array) const;
    Json lookUpIn(const Json& array) const { return array.element(indexInto(array)); }

    uint64_t whole() const;  // from 0 to 2^53
    double number() const;
    std::string_view text() const;

    uint64_t wholeOr(uint64_t fallback) const { return value_ ? whole() : fallback; }
    double numberOr(double fallback) const { return value_ ? number() : fallback; }
    std::string_view textOr(std::string_view fallback) const { return value_ ? text() : fallback; }
    bool flagOr(bool fallback) const;

    // Overwrites `numbers` with an array of just that length, unless this value is absent.
    void readNumbers(std::span<double> numbers) const;

    template <glm::length_t N>
    glm::vec<N, double> vectorOr(glm::vec<N, double> fallback) const {
        readNumbers({&fallback.x, N});
        return fallback;
    }

    // These two move a number that is out of range to the nearer end.
    float floatOr(double fallback, double least = 0, double most = 1) const {
        return static_cast<float>(std::clamp(numberOr(fallback), least, most));
    }

    template <glm::length_t N>
    glm::vec<N, float> colorOr(double fallback, double most = 1) const {
        return glm::clamp(vectorOr(glm::vec<N, double>(fallback)), 0.0, most);
    }

    // Throws InvalidInput with a sentence whose subject is this place.
    template <typename... Args>
    [[noreturn]] void refuse(fmt::format_string<Args...> predicate, Args&&... args) const {
        importer::refuse("{} {}", place_.empty() ? "the JSON" : place_,
                         fmt::format(predicate, std::forward<Args>(args)...));
    }

private:
    Json(std::shared_ptr<const nlohmann::json> value, std::string place)
        : value_(std::move(value)), place_(std::move(place)) {}

    Json child(const nlohmann::json* value, std::string_view step) const;
    void require(bool holds, std::string_view kind) const;

    std::shared_ptr<const nlohmann::json> value_;
    std::string place_;
};

}  // namespace raypool::importer::gltf
