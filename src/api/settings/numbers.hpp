#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "raypool/options.hpp"

namespace raypool::api {

// How a value that is made of numbers is written, and which of them are allowed.
struct Grammar {
    enum class Order { Any, Rising, StrictlyRising };

    std::string description;          // as in "a whole number"
    std::vector<NumberField> fields;  // with no names, they all have the first one's range
    bool isWhole = false;
    std::string_view separators = ",";  // the first is the one that is written
    Order order = Order::Any;           // a single number stands for two that are Rising

    bool allows(std::span<const double> numbers) const;

    // Throws InvalidArgument with what it expected.
    std::vector<double> parse(const std::string& text) const;
};

Grammar number(Interval range);
Grammar whole(Interval range);
Grammar triple(Interval range);
Grammar fields(std::vector<NumberField> named);

// The numbers between the separators, nan and inf among them; nothing if a part is no number.
std::optional<std::vector<double>> splitNumbers(std::string_view text,
                                                std::string_view separators = ",");

}  // namespace raypool::api
