// Turns bytes into the numbers of a scene. Each target is a play() that takes every number from an Input, so one
// description serves both libFuzzer (fuzzer.cpp) and the sweep of bad numbers (bad_numbers.cpp).
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <source_location>
#include <span>
#include <string>
#include <string_view>

namespace fuzz {

using Site = std::source_location;

struct Range {
    double low = 0, high = 0;
};

inline constexpr Range anything{-1e300, 1e300};

/// What every public number must survive. A float or an int takes the nearest that it has to each.
extern const std::array<double, 9> bad_numbers;

/// Tells one of a scene's numbers from the others.
struct Origin {
    Site site;
    Range allowed = anything;
    std::size_t place = 0; ///< in a text that has many
};

/// May replace each number.
using Spoil = std::function<void(const Origin&, double& value)>;

/// The nearest that each type has. An int takes its lowest for NaN.
float to_float(double value);
int to_int(double value);

/// A number is most often in its `usual` range, sometimes of any size that is `allowed`, and seldom a bad number.
/// The first byte seeds what follows the last one; under 128, all of that is usual.
class Input {
public:
    explicit Input(std::span<const std::uint8_t> bytes);

    double real(Range usual, Range allowed = anything, Site site = Site::current());
    float number(Range usual, Range allowed = anything, Site site = Site::current());
    int whole(Range usual, Range allowed = anything, Site site = Site::current());

    /// From 0 to `count` - 1, and never bad: for the shape of the scene.
    int below(int count);
    bool flag() { return below(2) == 1; }
    std::uint8_t byte() { return static_cast<std::uint8_t>(below(256)); }

    /// More numbers, which depend on the next few bytes and take none, so that stored inputs keep their meaning.
    Input aside();

    /// Takes one byte, as the seed of numbers that are all usual and that nothing spoils.
    Input tame();

    /// A number that the scene has already, which may be spoiled but takes no byte.
    [[nodiscard]] double offer(double value, const Origin& origin) const;

    /// Takes the bytes up to the next zero.
    std::string_view text();

    Spoil spoil;

private:
    std::span<const std::uint8_t> bytes_;
    std::uint64_t state_ = 0;
    bool wild_ = false;
};

/// Aborts with `promise` unless it is `kept`.
void require(bool kept, const char* promise, Site site = Site::current());

/// Runs `make`, which must be refused with exactly `error`, or succeed if that is empty. Returns whether it did.
bool made(const std::string& error, const std::function<void()>& make, Site site = Site::current());

/// Each target defines this.
void play(Input& in);

} // namespace fuzz
