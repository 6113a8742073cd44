#pragma once

#include <cmath>
#include <limits>

#include "api/scene_file/fields.hpp"
#include "api/scene_file/origin.hpp"
#include "api/scene_file/toml_text.hpp"
#include "image/npy.hpp"
#include "raypool/options.hpp"

namespace raypool::api {

// Reads one table of a scene file, and notices the keys that nothing asked for. `_` may stand for
// `-` in them. Each function throws InvalidArgument with the line.
class Table {
public:
    Table(const toml::table& table, const std::string& file);

    const Origin& origin() const { return origin_; }

    // Null if it has no such key.
    const toml::node* take(std::string_view key);

    // Leaves `value` alone if it has no such key, and says whether it has.
    template <typename Value>
    bool read(std::string_view key, Value& value) {
        const toml::node* node = take(key);
        if (node != nullptr) convert(*node, key, value);
        return node != nullptr;
    }

    template <HasKeys Value>
    void readKeys(Value& value) {
        forEachKey(value, [&](const char* key, auto member) { read(key, value.*member); });
    }

    // A flat list, or a list of rows that are all as long.
    template <typename Number>
    image::Rows<Number> rowsOf(const toml::node& node, std::string_view key) const {
        const toml::array* list = node.as_array();
        if (list == nullptr) origin_.refuse(key, "expected a list, or the name of a NumPy file");
        image::Rows<Number> rows;
        const toml::array* first = list->empty() ? nullptr : list->front().as_array();
        if (first != nullptr) rows.columns = first->size();
        for (const toml::node& item : *list) {
            if (first == nullptr) {
                convert(item, key, rows.numbers.emplace_back());
                continue;
            }
            if (!item.is_array() || item.as_array()->size() != rows.columns)
                origin_.refuse(key, "its rows differ in length");
            for (const toml::node& number : *item.as_array())
                convert(number, key, rows.numbers.emplace_back());
        }
        return rows;
    }

    // Refuses any key that was not taken. `kind` is as in "a light".
    void finish(std::string_view kind) const;

    Table tableOf(const toml::node& node, std::string_view key) const;

    bool isOfObject = false;  // so that the headers of its tables begin with `object.`

private:
    void convert(const toml::node& node, std::string_view key, bool& value) const;
    void convert(const toml::node& node, std::string_view key, uint32_t& value) const;
    void convert(const toml::node& node, std::string_view key, double& value) const;
    void convert(const toml::node& node, std::string_view key, float& value) const;
    void convert(const toml::node& node, std::string_view key, std::string& value) const;
    void convert(const toml::node& node, std::string_view key, LightSize& value) const;
    void convert(const toml::node& node, std::string_view key, Transform& value) const;

    template <typename Item, size_t N>
    void convert(const toml::node& node, std::string_view key, std::array<Item, N>& items) const {
        // One number serves for a grey, or for a scale that is the same along each axis.
        const bool mayBeOne = std::is_same_v<std::array<Item, N>, Color> || key == "scale";
        const toml::array* list = node.as_array();
        if (list != nullptr ? list->size() != N : !mayBeOne || !node.is_number())
            refuseList(key, N, std::is_arithmetic_v<Item>);
        for (size_t i = 0; i < N; ++i) convert(list != nullptr ? (*list)[i] : node, key, items[i]);
    }

    template <typename Value>
    void convert(const toml::node& node, std::string_view key, std::optional<Value>& value) const {
        convert(node, key, value.emplace());
    }

    template <typename Choice>
    requires std::is_enum_v<Choice>
    void convert(const toml::node& node, std::string_view key, Choice& value) const {
        std::string word;
        convert(node, key, word);
        value = Choice(origin_.blame([&] { return parseChoice(word, wordsOf(value)); }, key));
    }

    template <HasKeys Value>
    void convert(const toml::node& node, std::string_view key, Value& value) const {
        Table inner = tableOf(node, key);
        inner.readKeys(value);
        inner.finish(key);
    }

    [[noreturn]] void refuseList(std::string_view key, size_t count, bool ofNumbers) const;

    Origin origin_;
    std::vector<const toml::node*> untaken_;  // of origin_.keys, or null
    std::vector<std::string_view> known_;
};

// The value as it would be typed on the command line; nothing for a table or a date.
std::optional<std::string> asTyped(const toml::node& value);

}  // namespace raypool::api
