// pseudo3d/canvas/edges.hpp: the rows of trapezoids, bands and patches of one colour. Internal to canvas.hpp.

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
            row.blend_four(x, rounded(total + widened(four(color(last))) * rest_of(used)));
        }
    }
}

/// As fill_cells() for one colour, and quicker.
inline void fill_between(Row row, const Crossing& left, const Crossing& right, Pixel pixel) {
    const auto blend_one = [&](int x, double share) { blend(row.pixels + x, dimmed(pixel, share)); };
    const auto blend_four = [&](int x, Weights part) PSEUDO3D_STEP {
        if (alpha(pixel) != 255 || x + 4 > row.width) return row.blend_four(x, rounded(widened(four(pixel)) * part));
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

/// Whether no two corners turn opposite ways.
[[nodiscard]] inline bool convex(const Patch& quad) {
    const auto turn = [&](std::size_t i) {
        const Corner &a = quad[i], &b = quad[(i + 1) % 4], &c = quad[(i + 2) % 4];
        return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    };
    const auto turns = {turn(0), turn(1), turn(2), turn(3)};
    return std::min<float>(turns) >= 0 || std::max<float>(turns) <= 0;
}

/// Calls `visit(y, columns)` for each row of a convex quad. Its edges pass the same pixels as in scan_patch().
template <std::invocable<int, Range> Visit>
void scan_convex(const Patch& quad, int width, int height, Visit visit) {
    const auto [top, bottom] =
        std::minmax_element(quad.begin(), quad.end(), [](auto& a, auto& b) { return a.y < b.y; });
    const auto column = [right = static_cast<float>(width)](const Corner& from, const Corner& to, float y) {
        return pixel_from(
            std::min<float>(std::max<float>(mix(from.x, to.x, (y - from.y) / (to.y - from.y)), 0), right));
    };
    auto one = static_cast<std::size_t>(top - quad.begin()), other = one; // the upper corner of each side's edge
    for (auto [y, end] = pixels_between(top->y, bottom->y, height, true); y < end;) {
        float center = static_cast<float>(y) + 0.5f;
        while (quad[(one + 1) % 4].y <= center) one = (one + 1) % 4;
        while (quad[(other + 3) % 4].y <= center) other = (other + 3) % 4;
        const Corner a = quad[one], b = quad[(one + 1) % 4], c = quad[other], d = quad[(other + 3) % 4];
        for (const float bend = std::min<float>(b.y, d.y); y < end && center < bend; ++y, ++center) {
            const int here = column(a, b, center), there = column(c, d, center);
            visit(y, Range{std::min<int>(here, there), std::max<int>(here, there)});
        }
    }
}

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_EDGES_HPP
