#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "python/fields.hpp"

// The library's plain values to and from Python's. A struct is read from any object that has its
// fields as attributes, and is written as a dict. The Python files have checked types and shapes.
namespace raypool::python {

namespace nb = nanobind;

template <typename Value>
using Array = nb::ndarray<const Value, nb::c_contig, nb::device::cpu>;

template <typename Value>
std::span<const Value> spanOf(const Array<Value>& array) {
    return {array.data(), array.size()};
}

// Other Python threads run meanwhile, so `work` must use only copies of what they can change.
auto withoutGil(const auto& work) {
    const nb::gil_scoped_release released;
    return work();
}

// Names in files and the names of files may not be UTF-8. Their bytes survive, as in os.fsdecode.
std::string bytesOfText(nb::handle text);
nb::object textOfBytes(std::string_view bytes);

// A message of the library, with its settings spelt as keywords.
nb::object messageOf(std::string_view message);

struct AnyField {
    void operator()(const char*, const auto&) const {}
};

template <typename Value>
concept Struct = requires(Value& value) {
    python::describe(value, AnyField{});
};

template <typename Value>
concept Choice = requires(Value value) {
    wordsOf(value);
};

template <typename Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;

template <typename Value>
Value from(nb::handle given);

template <typename Value>
void readInto(Value& value, nb::handle given) {
    if constexpr (Struct<Value>) {
        describe(value, [&](const char* name, auto& field) { readInto(field, given.attr(name)); });
    } else if constexpr (Optional<Value>) {
        value.reset();
        if (!given.is_none()) value = from<typename Value::value_type>(given);
    } else if constexpr (Choice<Value>) {
        value = static_cast<Value>(parseChoice(bytesOfText(given), wordsOf(value)));
    } else if constexpr (std::is_same_v<Value, std::string>) {
        value = bytesOfText(given);
    } else if constexpr (std::is_same_v<Value, Texture>) {
        value = nb::cast<Texture>(given.attr("_native"));
    } else if constexpr (std::is_same_v<Value, Transform>) {
        const auto packed = nb::cast<nb::bytes>(given);
        if (packed.size() != sizeof(value.rows))
            throw nb::value_error("a transform has 16 doubles");
        std::memcpy(&value.rows, packed.data(), packed.size());
    } else if constexpr (std::is_same_v<Value, LightSize>) {
        value = {nb::cast<double>(given[0]), nb::cast<double>(given[1])};
    } else if constexpr (std::ranges::range<Value>) {
        for (size_t i = 0; i < value.size(); ++i) readInto(value[i], given[i]);
    } else {
        value = nb::cast<Value>(given);
    }
}

template <typename Value>
Value from(nb::handle given) {
    Value value = [&] {
        if constexpr (std::is_same_v<Value, TextureMap>) {
            return TextureMap{nb::cast<Texture>(given.attr("texture").attr("_native"))};
        } else {
            return Value{};
        }
    }();
    readInto(value, given);
    return value;
}

template <typename Value>
nb::object toPython(const Value& value) {
    if constexpr (Struct<Value>) {
        nb::dict fields;
        Value copy = value;  // since describe could write
        describe(copy, [&](const char* name, auto& field) { fields[name] = toPython(field); });
        return fields;
    } else if constexpr (Optional<Value>) {
        return value ? toPython(*value) : nb::none();
    } else if constexpr (Choice<Value>) {
        return textOfBytes(wordsOf(value).at(static_cast<size_t>(value)));
    } else if constexpr (std::is_enum_v<Value>) {
        return nb::int_(static_cast<uint32_t>(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
        return textOfBytes(value);
    } else if constexpr (std::is_same_v<Value, Transform>) {
        return toPython(value.rows);
    } else if constexpr (std::is_same_v<Value, LightSize>) {
        return nb::make_tuple(value.width, value.height);
    } else if constexpr (std::ranges::range<Value>) {
        nb::list items;
        for (const auto& item : value) items.append(toPython(item));
        return nb::tuple(items);
    } else {
        return nb::cast(value, nb::rv_policy::copy);
    }
}

// `layers` has arrays by their names, each of the shape (height, width, components), or for many
// pictures with an axis before those. The result shares their memory.
Frames framesOfArrays(const nb::dict& layers);
// The scene under the job's options of loading, which began as those that it was loaded with.
Scene shapedBy(const Job& job, const Scene& scene);

void bindJobs(nb::module_& module);
void bindParts(nb::module_& module);
void bindScenes(nb::module_& module);
void bindPlacing(nb::class_<Scene>& type);
void bindResults(nb::module_& module);
void bindRenderers(nb::module_& module);
void bindLabels(nb::module_& module);

}  // namespace raypool::python
