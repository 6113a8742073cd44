#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>

namespace raypool::reference {

// Integrates f over [lo, hi]: the midpoint rule after a quintic step, which crowds the nodes toward
// the ends, where a lobe's integrand changes fastest.
auto integrate(double lo, double hi, const auto& f) {
    constexpr int kSteps = 24;
    decltype(f(lo)) sum(0);
    double weights = 0;
    for (int i = 0; i < kSteps; ++i) {
        const double x = (i + 0.5) / kSteps;
        const double weight = x * x * (1 - x) * (1 - x);
        sum += weight * f(std::lerp(lo, hi, x * x * x * (10 - 15 * x + 6 * x * x)));
        weights += weight;
    }
    return sum * (hi - lo) / weights;
}

// A costly function on the unit square, read bilinearly from any thread. Most scenes use few
// roughnesses, so a row is computed when it is first read.
template <typename Value>
class Table {
public:
    explicit Table(Value (*function)(double x, double y)) : function_(function) {}

    Value read(double x, double y) {
        x *= kColumns - 1;
        y *= kRows - 1;
        const int column = std::clamp(static_cast<int>(x), 0, kColumns - 2);
        const int row = std::clamp(static_cast<int>(y), 0, kRows - 2);
        const auto along = [&](const Row& values) {
            return values[column] + (x - column) * (values[column + 1] - values[column]);
        };
        return (row + 1 - y) * along(rowAt(row)) + (y - row) * along(rowAt(row + 1));
    }

private:
    static constexpr int kColumns = 160;
    static constexpr int kRows = 128;
    using Row = std::array<Value, kColumns>;

    const Row& rowAt(int row) {
        std::call_once(computed_[row], [&] {
            for (int column = 0; column < kColumns; ++column) {
                rows_[row][column] = function_(column / (kColumns - 1.0), row / (kRows - 1.0));
            }
        });
        return rows_[row];
    }

    Value (*function_)(double, double);
    std::array<Row, kRows> rows_{};
    std::array<std::once_flag, kRows> computed_;
};

}  // namespace raypool::reference
