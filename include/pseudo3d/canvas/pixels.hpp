// pseudo3d/canvas/pixels.hpp: blending, a pixel or a row at a time. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_PIXELS_HPP
#define PSEUDO3D_CANVAS_PIXELS_HPP

#include "../detail/kernels.hpp"
#include "avx2.hpp"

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
template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V rounded(const ChannelsOf<V>& total) {
    return narrowed(total + widened(every<V>(halfway)));
}

/// A `fraction` of a pixel, 0 to 1.
[[nodiscard]] inline Pixel dimmed(Pixel pixel, double fraction) {
    return rounded(widened(pixel) * as_weight(fraction));
}

template <Vector V = Four>
[[nodiscard]] PSEUDO3D_STEP inline V weights(Pixel same) {
    return every<V>(twice(same));
}

template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V rest_of(V part) {
    return excess(weights<V>(whole), part);
}

/// The fractions of numbers that have 16 bits of fraction, as weights.
template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V fractions(V places) {
    return high_bytes(twice(places));
}

template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V mixed(V a, V of_a, V b, V of_b) {
    return rounded(widened(a) * of_a + widened(b) * of_b);
}

/// The channels of a tint as weights, in which 255 becomes `whole`.
template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline ChannelsOf<V> strengths(V tint) {
    return widened(tint) + widened(tint >> 7 & every<V>(0x0101'0101U));
}

template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V tinted(V pixels, const ChannelsOf<V>& by) {
    return rounded(widened(pixels) * by);
}

template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V alphas(V pixels) {
    return twice(alpha_shift == 0 ? pixels & every<V>(255) : pixels >> alpha_shift);
}

/// Source-over, to within one shade. Clear and opaque come out exactly.
template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V over(V above, V below) {
    return above + narrowed(widened(below) * rest_of(alphas(above)));
}

/// Moves pixels toward a colour by its opacity, and keeps their own.
struct Haze {
    Pixel color, amount;

    explicit Haze(Color haze) : color{premultiplied({haze.r, haze.g, haze.b})}, amount{as_weight(haze.a / 255.0)} {}

    template <Vector V>
    [[nodiscard]] PSEUDO3D_STEP V operator()(V pixels) const {
        const V veil = rounded(strengths(every<V>(color)) * alphas(pixels));
        return mixed(pixels, weights<V>(whole - amount), veil, weights<V>(amount));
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

    /// Blends `source(x)`, a Vector of the pixels from x on, over `range`. They are known to be opaque within `solid`.
    template <std::invocable<int> Source, Vector V = std::invoke_result_t<Source, int>>
    PSEUDO3D_STEP void paint(Range range, Range solid, const Source& source) const {
        static constexpr std::array<Pixel, 2 * most_lanes> mask{~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U, ~0U};
        Color* const to = pixels; // locals, which writing a pixel cannot change
        const Color* const soon = below;
        const auto plain = [&](int x) PSEUDO3D_STEP {
            prefetch(soon + x);
            return source(x);
        };
        const auto blended = [&](int x) PSEUDO3D_STEP { return over(plain(x), load<V>(to + x)); };
        int x = range.first;
        if (solid.first < solid.end) {
            x = write(to, {x, std::min<int>(solid.first + lanes<V> - 1, range.end)}, blended);
            x = write(to, {x, std::min<int>(solid.end, range.end)}, plain);
        }
        x = write(to, {x, range.end}, blended);
        if (x < range.end) blend_at(x, plain(x) & load<V>(mask.data() + (x + most_lanes - range.end)));
    }

    /// Stores `source(x)` for each Vector of pixels that fits in `range`. Returns the first pixel that is left.
    template <std::invocable<int> Source, Vector V = std::invoke_result_t<Source, int>>
    [[nodiscard]] PSEUDO3D_STEP static int write(Color* to, Range range, const Source& source) {
        int x = range.first;
        for (const int last = range.end - lanes<V>; x <= last; x += lanes<V>) store(to + x, source(x));
        return x;
    }

    /// Blends the pixels from `x` on, or as many as the row has left.
    template <Vector V>
    PSEUDO3D_STEP void blend_at(int x, V above) const {
        if (x + lanes<V> <= width) return store(pixels + x, over(above, load<V>(pixels + x)));
        std::array<Pixel, most_lanes> each;
        store(each.data(), above);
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

    PSEUDO3D_APART static void wash(Color* pixels, int width, Range range, Pixel pixel) {
        with_widest([=]<Vector V>(V) PSEUDO3D_STEP {
            Row{pixels, width}.paint(range, {}, [same = every<V>(pixel)](int) { return same; });
        });
    }
};

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_PIXELS_HPP
