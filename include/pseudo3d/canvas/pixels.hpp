// pseudo3d/canvas/pixels.hpp: blending, a pixel or a row at a time. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_PIXELS_HPP
#define PSEUDO3D_CANVAS_PIXELS_HPP

#include "../detail/kernels.hpp"
#include "vectors.hpp"

#include <bit>

namespace pseudo3d::canvas_detail {

inline constexpr Pixel whole = 256; ///< the weight that changes nothing
inline constexpr int alpha_shift = std::endian::native == std::endian::little ? 24 : 0;
inline constexpr Pixel halfway = 0x8080'8080U; ///< 128 in each channel, which rounds a sum before it is narrowed

[[nodiscard]] inline Pixel premultiplied(Color color) {
    const auto channel = [a = color.a](int value) { return static_cast<std::uint8_t>((value * a + 127) / 255); };
    if (color.a != 255) color = {channel(color.r), channel(color.g), channel(color.b), color.a};
    return load<Pixel>(&color);
}

[[nodiscard]] inline Pixel alpha(Pixel pixel) { return (pixel >> alpha_shift) & 255U; }

/// A fraction, 0 to 1, as a weight.
[[nodiscard]] inline Pixel as_weight(double fraction) {
    return static_cast<Pixel>(static_cast<int>(fraction * (2 * whole)) + 1) / 2;
}

/// The pixels that a sum of weighed ones makes. The weights add up to `whole` at most.
[[nodiscard]] inline Pixel rounded(Wide total) { return narrowed(total + widened(halfway)); }
[[nodiscard]] inline Four rounded(const Channels& total) { return narrowed(total + widened(four(halfway))); }

/// A `fraction` of a pixel, 0 to 1.
[[nodiscard]] inline Pixel dimmed(Pixel pixel, double fraction) {
    return rounded(widened(pixel) * as_weight(fraction));
}

[[nodiscard]] inline Weights weights(Pixel same) { return four(twice(same)); }
[[nodiscard]] inline Weights rest_of(Weights part) { return excess(weights(whole), part); }

/// The fractions of four numbers that have 16 bits of fraction.
[[nodiscard]] inline Weights fractions(Four places) { return high_bytes(twice(places)); }

[[nodiscard]] inline Four mixed(Four a, Weights of_a, Four b, Weights of_b) {
    return rounded(widened(a) * of_a + widened(b) * of_b);
}

/// The channels of a tint as weights, in which 255 becomes `whole`.
[[nodiscard]] inline Channels strengths(Four tint) { return widened(tint) + widened(tint >> 7 & four(0x0101'0101U)); }
[[nodiscard]] PSEUDO3D_STEP inline Four tinted(Four pixels, const Channels& by) {
    return rounded(widened(pixels) * by);
}

[[nodiscard]] inline Weights alphas(Four pixels) {
    return twice(alpha_shift == 0 ? pixels & four(255) : pixels >> alpha_shift);
}

/// Source-over, to within one shade. Clear and opaque come out exactly.
[[nodiscard]] inline Four over(Four above, Four below) {
    return above + narrowed(widened(below) * rest_of(alphas(above)));
}

/// Moves pixels toward a colour by its opacity, and keeps their own.
struct Haze {
    Channels color;
    Weights amount;

    explicit Haze(Color haze)
        : color{strengths(four(premultiplied({haze.r, haze.g, haze.b})))}, amount{weights(as_weight(haze.a / 255.0))} {}

    [[nodiscard]] PSEUDO3D_STEP Four operator()(Four pixels) const {
        return mixed(pixels, rest_of(amount), rounded(color * alphas(pixels)), amount);
    }
};

/// As over(), for the one pixel at `to`.
inline void blend(Color* to, Pixel pixel) {
    store(to, alpha(pixel) == 255 ? pixel : pixel + narrowed(widened(load<Pixel>(to)) * (whole - alpha(pixel))));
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
    PSEUDO3D_STEP void paint(Range range, Range solid, const Source& source) const {
        static constexpr std::array<Pixel, 6> mask{~0U, ~0U, ~0U};
        const auto blended = [&](int x) PSEUDO3D_STEP {
            prefetch(below + x);
            return over(source(x), load<Four>(pixels + x));
        };
        int x = range.first;
        if (solid.first < solid.end) {
            x = write({x, std::min<int>(solid.first + 3, range.end)}, blended);
            x = write({x, std::min<int>(solid.end, range.end)}, source);
        }
        x = write({x, range.end}, blended);
        if (x < range.end) blend_four(x, source(x) & load<Four>(mask.data() + (x + 3 - range.end)));
    }

    /// Stores `source(x)` for each four pixels that fit in `range`. Returns the first pixel that is left.
    template <std::invocable<int> Source>
    [[nodiscard]] PSEUDO3D_STEP int write(Range range, const Source& source) const {
        int x = range.first;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC unroll 2 // saves about 6% on a large image
#endif
        for (const int last = range.end - 4; x <= last; x += 4) store(pixels + x, source(x));
        return x;
    }

    /// Blends the four pixels from `x` on, or as many as the row has left.
    PSEUDO3D_STEP void blend_four(int x, Four above) const {
        if (x + 4 <= width) return store(pixels + x, over(above, load<Four>(pixels + x)));
        const auto each = load<std::array<Pixel, 4>>(&above);
        for (int i = 0; x + i < width; ++i) blend(pixels + x + i, each.data()[i]);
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

    PSEUDO3D_KERNEL static void wash(Color* pixels, int width, Range range, Pixel pixel) {
        Row{pixels, width}.paint(range, {}, [same = four(pixel)](int) { return same; });
    }
};

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_PIXELS_HPP
