// What the player is doing, as plain data that any host can fill: a window, a web page or a script.

#ifndef DEMO_INPUT_HPP
#define DEMO_INPUT_HPP

#include <algorithm>
#include <cstdint>
#include <initializer_list>

namespace demo {

/// Letters are named by their place on a US keyboard, so W, A, S and D keep their shape in every layout.
/// A gamepad's face buttons are named by their place too: south is A on one make and the cross on another.
// clang-format off
enum class Key : std::uint8_t {
    a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    left, right, up, down, space, enter, tab, shift,
    pad_left, pad_right, pad_up, pad_down, pad_south, pad_east, pad_west, pad_north,
    pad_left_shoulder, pad_right_shoulder, pad_back, pad_start,
};
// clang-format on

/// A set of keys and buttons.
struct Keys {
    std::uint64_t bits = 0; ///< bit n is the Key with value n

    void add(Key key) { bits |= bit(key); }
    [[nodiscard]] bool has(Key key) const { return (bits & bit(key)) != 0; }
    [[nodiscard]] bool any(std::initializer_list<Key> keys) const {
        return std::any_of(keys.begin(), keys.end(), [this](Key key) { return has(key); });
    }
    [[nodiscard]] static std::uint64_t bit(Key key) { return std::uint64_t{1} << static_cast<unsigned>(key); }
};

/// From -1 to 1, right and down; exactly 0 at rest.
struct Stick {
    float x = 0, y = 0;
};

struct Input {
    Keys held{};    ///< down now, or tapped since the frame before
    Keys pressed{}; ///< went down since the frame before; a key's repeats do not count
    Stick left_stick{}, right_stick{};
    float left_trigger = 0, right_trigger = 0; ///< 0 to 1
    bool away = false;                         ///< another window has just come in front

    /// From -1 to 1: `analog`, less 1 if one of `less` is held, plus 1 if one of `more` is.
    [[nodiscard]] float axis(std::initializer_list<Key> less, std::initializer_list<Key> more, float analog = 0) const {
        return std::clamp(analog + (held.any(more) ? 1.0f : 0.0f) - (held.any(less) ? 1.0f : 0.0f), -1.0f, 1.0f);
    }
};

} // namespace demo

#endif
