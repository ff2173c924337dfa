// pseudo3d/canvas/edges.hpp: the rows of trapezoids and bands. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_EDGES_HPP
#define PSEUDO3D_CANVAS_EDGES_HPP

#include "../shapes.hpp"
#include "pixels.hpp"

namespace pseudo3d::canvas_detail {

/// The pixels, of `limit` in a line, that `from` to `to` touches or, if `crisp`, whose centres it holds.
[[nodiscard]] inline Range pixels_between(double from, double to, int limit, bool crisp) {
    const auto kept = [limit](double place) {
        return static_cast<float>(std::min<double>(std::max<double>(place, 0), limit));
    };
    if (crisp) return {pixel_from(kept(from)), pixel_from(kept(to))};
    return {static_cast<int>(kept(from)), round_up(kept(to))};
}

/// Where a border crosses one row: over `width` pixels, about x = `middle`.
struct Crossing : Range {
    double middle = 0;
    float width = 0;

    /// Whether it stays inside pixel `first`, of which `middle - first` then lies to its left.
    [[nodiscard]] bool narrow() const { return end == first + 1 && 2 * std::abs(middle - first - 0.5) + width <= 1; }

    /// How much of each of the four pixels from `x` on lies to its left. From either end toward the middle, the
    /// lesser part grows as a triangle for `bend` pixels, and evenly after that.
    [[nodiscard]] PSEUDO3D_STEP Weights covered(int x) const {
        static constexpr std::array centers{0.5f, 1.5f, 2.5f, 3.5f};
        const auto all = [](float value) { return four(load<Pixel>(&value)); };
        const auto magnitude = [](Reals value) { return value & four(0x7fff'ffffU); };
        const auto twice_below_0 = [&](Reals value) { return difference(magnitude(value), value); };
        const float span = std::max<float>(width, 0x1p-9f), bend = std::min<float>(span, 1), curve = 32 / span;
        const Reals away = difference(all(static_cast<float>(middle - x)), load<Reals>(&centers));
        const Reals clear = difference(magnitude(away), all((span + 1) / 2)); // negative where the border touches
        const Reals straight = twice_below_0(difference(clear, all(-bend)));
        const Reals bent = difference(twice_below_0(clear), straight);
        const Reals past_straight = difference(all(128), product(straight, all(4 * bend * curve)));
        const Reals past_half = difference(past_straight, product(product(bent, bent), all(curve)));
        const Reals signed_half = past_half + (away & four(0x8000'0000U)); // takes the sign of `away`
        return twice(truncated(difference(signed_half, all(-128.5f))));
    }
};

[[nodiscard]] inline bool sound(const Border& border) { return drawable(Point{border.top, border.bottom}); }

/// The rows of a shape that reaches from `top` down to `bottom`, on a canvas that is `width` pixels wide.
struct Rows {
    double top = 0, bottom = 0;
    int width = 0;
    bool crisp = false;
    double rate = 1 / (bottom - top);

    /// The part of row `y` that counts.
    [[nodiscard]] std::array<double, 2> part(double y) const {
        if (crisp) return {y + 0.5, y + 0.5};
        return {std::max<double>(y, top), std::min<double>(y + 1, bottom)};
    }

    [[nodiscard]] PSEUDO3D_STEP Crossing crossing(const Border& border, int y) const {
        const auto [from, to] = part(y);
        const auto x_at = [&](double at) { return mix<double>(border.top, border.bottom, (at - top) * rate); };
        const double a = x_at(from), b = x_at(to);
        const double least = std::min<double>(a, b), most = std::max<double>(a, b);
        return {pixels_between(least, most, width, crisp), (a + b) / 2, static_cast<float>(most - least)};
    }

    /// `pixel`, as far as the shape covers the height of row `y`.
    [[nodiscard]] Pixel faded(Pixel pixel, int y) const {
        const auto [from, to] = part(y);
        return crisp ? pixel : dimmed(pixel, to - from);
    }
};

/// One row of abutting colours; `crossing(k)` is the border to the left of colors[k]. Each pixel is blended once, so
/// there is no seam.
template <std::invocable<std::size_t> Crossings>
inline void fill_cells(Row row, std::span<const Color> colors, Crossings crossing) {
    const auto color = [&](std::size_t k) { return k < colors.size() ? premultiplied(colors[k]) : 0; };
    Crossing next = crossing(0);
    Pixel after = 0;
    int x = next.first;
    for (std::size_t k = 0; k <= colors.size(); ++k) {
        const Crossing here = k < colors.size() ? std::exchange(next, crossing(k + 1)) : next;
        const Pixel before = std::exchange(after, color(k));
        if (x < here.first) row.fill({x, here.first}, before);
        for (x = std::max<int>(x, here.first); x < here.end; x += 4) {
            Weights used = here.covered(x);
            Channels total = widened(four(before)) * used;
            std::size_t last = k;
            for (; last < colors.size() && next.first < x + 4 && crossing(last + 1).first < x + 4; ++last) {
                const Weights part = excess(crossing(last + 1).covered(x), used);
                total = total + widened(four(color(last))) * part;
                used = used + part;
            }
            row.blend_at(x, rounded(total + widened(four(color(last))) * rest_of(used)));
        }
    }
}

/// As fill_cells() for one colour, and quicker.
inline void fill_between(Row row, const Crossing& left, const Crossing& right, Pixel pixel) {
    const auto blend_one = [&](int x, double share) { blend(row.pixels + x, dimmed(pixel, share)); };
    const auto blend_four = [&](int x, Weights part) PSEUDO3D_STEP {
        if (alpha(pixel) != 255 || x + 4 > row.width) return row.blend_at(x, rounded(widened(four(pixel)) * part));
        store(row.pixels + x, mixed(load<Four>(row.pixels + x), rest_of(part), four(pixel), part));
    };
    int x = left.first;
    if (left.end <= right.first && left.narrow()) blend_one(x++, left.end - left.middle);
    for (; x < left.end; x += 4)
        blend_four(x, excess(right.first < x + 4 ? right.covered(x) : weights(whole), left.covered(x)));
    if (x < right.first) row.fill({x, right.first}, pixel);
    if (x <= right.first && right.narrow()) return blend_one(right.first, right.middle - right.first);
    for (x = std::max<int>(x, right.first); x < right.end; x += 4) blend_four(x, right.covered(x));
}

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_EDGES_HPP
