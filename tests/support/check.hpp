// Checks for every suite.
#pragma once

#include "doctest.hpp"
#include "random.hpp"

#include <cmath>
#include <limits>
#include <ostream>

/// doctest's Approx is relative, and takes 100001 for 100000.
#define CHECK_NEAR(actual, expected, tolerance) CHECK(static_cast<double>(actual) == support::Near(expected, tolerance))

namespace support {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Near {
    double expected, tolerance;
    Near(double value, double within) : expected{value}, tolerance{within} {}
    friend bool operator==(double actual, const Near& goal) {
        return std::abs(actual - goal.expected) <= goal.tolerance;
    }
    friend std::ostream& operator<<(std::ostream& out, const Near& goal) {
        return out << goal.expected << " +- " << goal.tolerance;
    }
};

} // namespace support
