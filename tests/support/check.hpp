// Checks and seeded numbers for every suite.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <cstdint>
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

/// The same numbers with every standard library, which <random>'s distributions do not give.
class Random {
public:
    explicit Random(int seed) : state_{static_cast<std::uint64_t>(seed)} {}

    /// From `low` up to, but not including, `high`.
    double real(double low, double high) {
        std::uint64_t bits = state_ += 0x9e37'79b9'7f4a'7c15U;
        bits = (bits ^ (bits >> 30U)) * 0xbf58'476d'1ce4'e5b9U;
        bits = (bits ^ (bits >> 27U)) * 0x94d0'49bb'1331'11ebU;
        return low + (high - low) * std::ldexp(static_cast<double>((bits ^ (bits >> 31U)) >> 11U), -53);
    }

    float number(double low, double high) { return static_cast<float>(real(low, high)); }

    /// From `low` to `high`, both included.
    int whole(int low, int high) { return static_cast<int>(std::floor(real(low, high + 1.0))); }

    bool chance(double share) { return real(0, 1) < share; }

private:
    std::uint64_t state_;
};

} // namespace support
