// pseudo3d/canvas/pixels.hpp: blending, a pixel or a row at a time. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_PIXELS_HPP
#define PSEUDO3D_CANVAS_PIXELS_HPP

#include "../road.hpp"

#include <bit>

// Vector code needs every step of a loop inlined, which -O2 does not do unasked. And GCC makes none in a loop that
// it takes to be seldom reached, as it does behind the checks of a caller.
#if defined(__GNUC__)
#define PSEUDO3D_KERNEL [[gnu::flatten, gnu::noinline]]
#define PSEUDO3D_STEP __attribute__((always_inline)) // clang's flatten reaches only one call deep
#else
#define PSEUDO3D_KERNEL
#define PSEUDO3D_STEP
#endif

namespace pseudo3d::canvas_detail {

// ==== One pixel at a time ========================================================================================

using Pixel = std::uint32_t; ///< the bytes of a Color, premultiplied
using Wide = std::uint64_t;  ///< the same with 16 bits a channel, so that one product weighs all four

inline constexpr Pixel whole = 256; ///< the weight that changes nothing
inline constexpr unsigned alpha_shift = std::endian::native == std::endian::little ? 24 : 0;

template <class T>
[[nodiscard]] inline T load(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

inline void store(void* to, Pixel pixel) { std::memcpy(to, &pixel, sizeof pixel); }

/// Asks for memory that will be needed soon.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

[[nodiscard]] inline Pixel premultiplied(Color color) {
    const auto channel = [a = color.a](int value) { return static_cast<std::uint8_t>((value * a + 127) / 255); };
    if (color.a != 255) color = {channel(color.r), channel(color.g), channel(color.b), color.a};
    return load<Pixel>(&color);
}

[[nodiscard]] inline Pixel alpha(Pixel pixel) { return (pixel >> alpha_shift) & 255U; }

/// A share, 0 to 1, as a weight.
[[nodiscard]] inline Pixel as_weight(double share) {
    return static_cast<Pixel>(static_cast<int>(share * (2 * whole)) + 1) / 2;
}

[[nodiscard]] inline Wide weighed(Pixel pixel, Pixel weight) {
    return ((pixel | Wide{pixel} << 24U) & 0x00ff'00ff'00ff'00ffU) * weight;
}

/// The pixel that a sum of weighed() ones makes, rounded down.
[[nodiscard]] inline Pixel narrowed(Wide sum) {
    sum = (sum >> 8U) & 0x00ff'00ff'00ff'00ffU;
    return static_cast<Pixel>(sum | sum >> 24U);
}

[[nodiscard]] inline Pixel rounded(Wide sum) { return narrowed(sum + 0x0080'0080'0080'0080U); }

/// A `share` of a pixel, 0 to 1.
[[nodiscard]] inline Pixel dimmed(Pixel pixel, double share) { return rounded(weighed(pixel, as_weight(share))); }

/// Source-over, to within one shade. Clear and opaque come out exactly.
inline void blend(Color* to, Pixel pixel) {
    store(to, alpha(pixel) == 255 ? pixel : pixel + narrowed(weighed(load<Pixel>(to), whole - alpha(pixel))));
}

// ==== Four pixels at a time ======================================================================================
// Written so that GCC and clang make vector code of it at plain -O2: fixed loops over local copies, in 16 bits.

using Lane = std::uint16_t; ///< two channels of a pixel, or a weight for both

struct Four {
    std::array<Lane, 8> lanes{};
    ~Four() {} // NOLINT(modernize-use-equals-default): or clang passes it around in two integer registers
    [[nodiscard]] Lane operator[](std::size_t i) const { return lanes[i]; }
};

template <>
[[nodiscard]] inline Four load<Four>(const void* from) {
    Four value;
    std::memcpy(value.lanes.data(), from, sizeof value.lanes);
    return value;
}

inline void store(void* to, const Four& value) { std::memcpy(to, value.lanes.data(), sizeof value.lanes); }

/// The eight lanes or four pixels that `item(i)` gives.
template <class T, std::invocable<std::size_t> Item>
[[nodiscard]] inline Four each(Item item) {
    std::array<T, sizeof(Four) / sizeof(T)> items{};
#if defined(__wasm__) && !defined(__wasm_simd128__)
#pragma unroll // with no vectors to be had, this keeps the items in registers
#elif defined(__clang__)
#pragma nounroll // it vectorises a loop far better than the same loop unrolled
#endif
    for (std::size_t i = 0; i < sizeof(Four) / sizeof(T); ++i) items[i] = static_cast<T>(item(i));
    return load<Four>(&items);
}

[[nodiscard]] inline Four four(Pixel a, Pixel b, Pixel c, Pixel d) {
    const std::array pixels{a, b, c, d};
    return load<Four>(&pixels);
}

[[nodiscard]] inline Four four(Pixel pixel) { return four(pixel, pixel, pixel, pixel); }

/// A weight for both lanes of a pixel.
[[nodiscard]] inline Pixel twice(Pixel weight) { return weight | weight << 16U; }

[[nodiscard]] inline Lane low(Lane lane, Lane weight = 1) {
    return static_cast<Lane>(static_cast<Lane>(lane & 255U) * weight);
}
[[nodiscard]] inline Lane high(Lane lane, Lane weight = 1) {
    return static_cast<Lane>(static_cast<Lane>(lane >> 8U) * weight);
}

/// The lane that two sums of weighed channels make, rounded down.
[[nodiscard]] inline Lane narrowed(Lane low_sum, Lane high_sum) {
    return high(low_sum) | static_cast<Lane>(high_sum & 0xff00U);
}

[[nodiscard]] inline Lane rounded(Lane low_sum, Lane high_sum) {
    return narrowed(static_cast<Lane>(low_sum + 128), static_cast<Lane>(high_sum + 128));
}

[[nodiscard]] inline Four mixed(const Four& a, const Four& of_a, const Four& b, const Four& of_b) {
    return each<Lane>([&](std::size_t i) {
        return rounded(static_cast<Lane>(low(a[i], of_a[i]) + low(b[i], of_b[i])),
                       static_cast<Lane>(high(a[i], of_a[i]) + high(b[i], of_b[i])));
    });
}

[[nodiscard]] inline Four rest_of(const Four& weight) {
    return each<Lane>([&](std::size_t i) { return whole - weight[i]; });
}

/// As mixed() with the rest_of() `weight` for `a`. Less is left to do when `a` and `b` do not change in a loop.
[[nodiscard]] inline Four between(const Four& a, const Four& b, const Four& weight) {
    return each<Lane>([&](std::size_t i) {
        const auto sum = [by = weight[i]](Lane from, Lane to) {
            return static_cast<Lane>(static_cast<Lane>(from * whole + 128) + static_cast<Lane>(to - from) * Pixel{by});
        };
        return narrowed(sum(low(a[i]), low(b[i])), sum(high(a[i]), high(b[i])));
    });
}

/// A channel of a tint as a weight.
[[nodiscard]] inline Lane strength(Lane channel) { return static_cast<Lane>(channel + (channel >> 7U)); }

/// Each channel times the same channel of `tint`.
[[nodiscard]] inline Four tinted(const Four& a, const Four& tint) {
    return each<Lane>(
        [&](std::size_t i) { return rounded(low(a[i], strength(low(tint[i]))), high(a[i], strength(high(tint[i])))); });
}

/// As blend().
[[nodiscard]] inline Four over(const Four& above, const Four& below) {
    const auto pixels = load<std::array<Pixel, 4>>(above.lanes.data());
    const Four rest = rest_of(each<Pixel>([&](std::size_t i) { return twice(alpha(pixels[i])); }));
    return each<Lane>(
        [&](std::size_t i) { return above[i] + narrowed(low(below[i], rest[i]), high(below[i], rest[i])); });
}

/// Whole numbers from `first` to `end` - 1.
struct Range {
    int first = 0, end = 0;
    [[nodiscard]] Range cut(Range to) const {
        return {std::clamp(first, to.first, to.end), std::clamp(end, to.first, to.end)};
    }
};

/// One row of the canvas.
struct Row {
    Color* pixels = nullptr;
    int width = 0;
    const Color* below = pixels; ///< a row that is likely to be drawn soon

    /// Blends `source(x)`, the four pixels from x on, over `range`. They are known to be opaque within `solid`.
    template <std::invocable<int> Source>
    PSEUDO3D_STEP void paint(Range range, Range solid, Source source) const {
        static constexpr std::array<Lane, 14> mask{0xffff, 0xffff, 0xffff, 0xffff, 0xffff, 0xffff};
        Color* const to = pixels;
        int x = range.first;
        const auto run_until = [&, soon = below](int end, auto result) PSEUDO3D_STEP {
            for (; x + 4 <= end; x += 4) {
                prefetch(soon + x);
                store(to + x, result());
            }
        };
        const auto blended = [&]() PSEUDO3D_STEP { return over(source(x), load<Four>(to + x)); };
        if (solid.first < solid.end) {
            run_until(std::min<int>(solid.first + 3, range.end), blended);
            run_until(std::min<int>(solid.end, range.end), [&]() PSEUDO3D_STEP { return source(x); });
        }
        run_until(range.end, blended);
        if (x >= range.end) return;
        const Four last = source(x), kept = load<Four>(mask.data() + std::ptrdiff_t{2} * (x + 3 - range.end));
        blend_four(x, each<Lane>([&](std::size_t i) { return last[i] & kept[i]; }));
    }

    /// Blends the four pixels from `x` on, or as many as the row has left.
    PSEUDO3D_STEP void blend_four(int x, const Four& above) const {
        if (x + 4 <= width) return store(pixels + x, over(above, load<Four>(pixels + x)));
        for (const Pixel pixel : load<std::array<Pixel, 4>>(above.lanes.data()))
            if (x < width) blend(pixels + x++, pixel);
    }

    void set(Range range, Pixel pixel) const {
        const Four same = four(pixel);
        Color *to = pixels + range.first, *const end = pixels + range.end;
        if (end - to < 4) {
            for (; to < end; ++to) store(to, pixel);
            return;
        }
        for (; end - to > 16; to += 16) {
            store(to, same);
            store(to + 4, same);
            store(to + 8, same);
            store(to + 12, same);
        }
        for (; end - to > 4; to += 4) store(to, same);
        store(end - 4, same);
    }

    PSEUDO3D_STEP void fill(Range range, Pixel pixel) const {
        if (alpha(pixel) == 255) return set(range, pixel);
        if (pixel != 0) wash(pixels, width, range, pixel);
    }

private:
    PSEUDO3D_KERNEL static void wash(Color* pixels, int width, Range range, Pixel pixel) {
        Row{pixels, width}.paint(range, {}, [pixel](int) { return four(pixel); });
    }
};

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_PIXELS_HPP
