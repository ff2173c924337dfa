// Seeded numbers for property tests.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace support {

/// How many seeds a property test tries: PSEUDO3D_SEEDS if that is set.
inline int seeds(int usual) {
    const char* const many = std::getenv("PSEUDO3D_SEEDS");
    return many != nullptr ? std::atoi(many) : usual;
}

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
