// pseudo3d/canvas/edges.hpp: the rows of trapezoids and bands, antialiased by area. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_EDGES_HPP
#define PSEUDO3D_CANVAS_EDGES_HPP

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

    /// The share that lies to its left of each of the four pixels from `x` on, as weights. Toward the middle, the
    /// lesser share grows as a triangle for a `depth` of `bend`, and evenly after that.
    [[nodiscard]] Four weights(int x) const {
        static constexpr std::array centers{0.5f, 1.5f, 2.5f, 3.5f};
        const float span = std::max<float>(width, 0x1p-9f), bend = std::min<float>(span, 1), reach = (span + 1) / 2;
        const float offset = static_cast<float>(middle - x), curve = 32 / span, slope = 4 * bend * curve;
        const auto twice_positive = [](float value) { return value + std::abs(value); }; // std::max would branch
        return each<Pixel>([&](std::size_t i) {
            const float away = offset - centers[i], depth = reach - std::abs(away);
            const float straight = twice_positive(depth - bend), bent = twice_positive(depth) - straight;
            const float past_half = 128 - straight * slope - bent * bent * curve;
            return twice(static_cast<Pixel>(static_cast<int>(std::copysign(past_half, away) + 128.5f)));
        });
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

/// What is left of `until` after `from`, as weights.
[[nodiscard]] inline Four weights_between(const Four& from, const Four& until) {
    return each<Lane>(
        [&](std::size_t i) { return std::max<std::int16_t>(static_cast<std::int16_t>(until[i] - from[i]), 0); });
}

/// Four pixels that colours share, from left to right.
class Shares {
public:
    /// `color` takes what is left of each pixel, up to the weight `until`.
    void add(Pixel color, const Four& until) {
        const Four colors = four(color), share = weights_between(used_, until);
        lows_ = each<Lane>([&](std::size_t i) { return lows_[i] + low(colors[i], share[i]); });
        highs_ = each<Lane>([&](std::size_t i) { return highs_[i] + high(colors[i], share[i]); });
        used_ = each<Lane>([&](std::size_t i) { return used_[i] + share[i]; });
    }

    /// The pixels, once `last` has taken the rest.
    [[nodiscard]] PSEUDO3D_STEP Four finish(Pixel last) {
        add(last, four(twice(whole)));
        return each<Lane>([&](std::size_t i) { return rounded(lows_[i], highs_[i]); });
    }

private:
    Four used_, lows_, highs_;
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
            Shares shares;
            shares.add(before, here.weights(x));
            std::size_t last = k;
            for (; last < colors.size() && next.first < x + 4 && crossing(last + 1).first < x + 4; ++last)
                shares.add(color(last), crossing(last + 1).weights(x));
            row.blend_four(x, shares.finish(color(last)));
        }
    }
}

/// As fill_cells() for one colour, and quicker.
inline void fill_between(Row row, const Crossing& left, const Crossing& right, Pixel pixel) {
    const auto blend_one = [&](int x, double share) { blend(row.pixels + x, dimmed(pixel, share)); };
    const auto blend_four = [&](int x, const Four& from, const Four& until) PSEUDO3D_STEP {
        const Four share = weights_between(from, until);
        if (alpha(pixel) != 255 || x + 4 > row.width) return row.blend_four(x, between({}, four(pixel), share));
        store(row.pixels + x, between(load<Four>(row.pixels + x), four(pixel), share));
    };
    int x = left.first;
    if (left.end <= right.first && left.narrow()) blend_one(x++, left.end - left.middle);
    for (; x < left.end; x += 4)
        blend_four(x, left.weights(x), right.first < x + 4 ? right.weights(x) : four(twice(whole)));
    if (x < right.first) row.fill({x, right.first}, pixel);
    if (x <= right.first && right.narrow()) return blend_one(right.first, right.middle - right.first);
    for (x = std::max<int>(x, right.first); x < right.end; x += 4) blend_four(x, {}, right.weights(x));
}

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_EDGES_HPP
