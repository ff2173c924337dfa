// Part of headlights.hpp: paints translucent light over the picture: the glow, wet reflections and flares.

#ifndef PSEUDO3D_HEADLIGHTS_WASHES_HPP
#define PSEUDO3D_HEADLIGHTS_WASHES_HPP

#include "glow.hpp"

namespace pseudo3d {

/// How a Glow is painted.
struct GlowStyle {
    Color core{255, 246, 214};  ///< the colour of the bright shaft from each lamp
    Color spill{176, 200, 255}; ///< that of the soft light round those
    float opacity = 0.7f;       ///< where two full cores meet; 0 to 1
    bool road_only = true;      ///< none of it falls on kerb, verge or sky, or beyond a crest
};

/// A lamp on the screen. One with a size that is not above 0, or with a number that is not finite, paints nothing.
struct Lamp {
    Point at{};               ///< its middle
    float radius = 8;         ///< of its flare, in pixels
    Color color{255, 40, 30}; ///< of its flare
};

namespace headlights_detail {

/// As mix(), for a `t` that is known to be from 0 to 1: it is called for each corner of each patch.
[[nodiscard]] inline Color blended(Color from, Color to, float t) {
    const auto share = static_cast<std::uint32_t>(static_cast<int>(t * 512) + 1) / 2;
    std::uint32_t a = 0, b = 0;
    std::memcpy(&a, &from, sizeof a);
    std::memcpy(&b, &to, sizeof b);
    const auto pair = [share](std::uint32_t first, std::uint32_t second) {
        return ((first & 0xff'00ffU) * (256 - share) + (second & 0xff'00ffU) * share + 0x80'0080U) & 0xff00'ff00U;
    };
    a = pair(a, b) >> 8U | pair(a >> 8U, b >> 8U);
    std::memcpy(static_cast<void*>(&from), &a, sizeof a);
    return from;
}

/// A line down a strip of rows, with the colour at each end.
struct Rib {
    Border x{};
    Color top{}, bottom{};
};

/// Fills the gradient between two ribs, which lie inside `area`. A `slanted` shaft of light would look mottled unless
/// split along its more even diagonal; an upright one would then end in a point.
template <Painter P>
void paint_between(const Rib& left, const Rib& right, float top, float bottom, bool slanted, const Rect& area,
                   P& painter) {
    const Corner a{left.x.top, top, 0, 0, left.top}, b{left.x.bottom, bottom, 0, 0, left.bottom};
    const Corner c{right.x.bottom, bottom, 0, 0, right.bottom}, d{right.x.top, top, 0, 0, right.top};
    const bool falling = (std::abs(a.color.a - c.color.a) <= std::abs(b.color.a - d.color.a)) == slanted;
    const Patch patch = falling ? Patch{a, b, c, d} : Patch{b, c, d, a};
    if constexpr (GradientPainter<P>)
        painter.fill_patch(patch);
    else
        paint_patch(patch, {}, area, painter);
}

[[nodiscard]] inline Border kept(Border x, Border left, Border right) {
    return {std::min<float>(std::max<float>(x.top, left.top), right.top),
            std::min<float>(std::max<float>(x.bottom, left.bottom), right.bottom)};
}

/// The road on the unbroken slope that a sprite stands on, within some rows.
class RoadMask {
public:
    /// The left and right edge of one carriageway, and then of the other.
    using Edges = std::array<Border, 4>;

    /// Cuts the rows of `area` to that slope, and to whole rows. With no `distance`, it is all the road that shows.
    RoadMask(const Frame& frame, std::optional<float> distance, Rect& area)
        : frame_{frame}, fade_{std::max<float>(area.height() * 0.4f, 1)} {
        const std::span<const Quad> all = frame.quads();
        const auto own = std::partition_point(all.begin(), all.end(), [&](auto& quad) {
            return distance ? quad.top.distance < *distance : quad.top.y >= area.bottom;
        });
        // The road also goes on unbroken at the end of a fork, where its quads are not joined.
        const auto goes_on = [&](auto quad) {
            return !distance || quad->joined || quad->bottom.distance <= 1.0001f * quad[-1].top.distance;
        };
        if (own == all.end() || (own != all.begin() && !goes_on(own) && own->bottom.distance > distance)) {
            area = {};
            return;
        }
        auto first = own, last = own;
        while (first != all.begin() && goes_on(first) && first->bottom.y < area.bottom) --first;
        while (last + 1 != all.end() && goes_on(last + 1) && last->top.y > area.top - fade_) ++last;
        area.top = std::max<float>(area.top, std::ceil(last->top.y));
        area.bottom = std::min<float>(area.bottom, std::floor(first->bottom.y));
        quads_ = {first, last + 1};
        end_ = last->top.y;
    }

    /// The share of light that row `y` keeps. It dies away toward the slope's far end, which would else cut it square.
    [[nodiscard]] float share(float y) const { return smoothstep((y - end_) / fade_); }

    /// Straight edges that keep on the road from row `top` to `bottom`. Ask for strips from the bottom up.
    [[nodiscard]] Edges edges(float top, float bottom) {
        while (quads_.size() > 1 && quads_[0].top.y >= bottom) quads_ = quads_.subspan(1);
        std::size_t last = 0;
        while (last + 1 < quads_.size() && quads_[last].top.y > top) ++last;
        const Slice upper = frame_.slice(quads_[last], top), lower = frame_.slice(quads_[0], bottom);
        const auto high = edges_at(upper), low = edges_at(lower);
        const bool single = upper.segment.centers == Segment{}.centers && lower.segment.centers == Segment{}.centers;
        Edges result;
        for (std::size_t i = 0; i < result.size(); ++i) result[i] = {high[i], low[i]};
        for (const Quad& quad : quads_.first(last)) { // the road bends where quads meet
            const auto [x, y, half, distance] = quad.top;
            const auto bend =
                single ? std::array{x - half, x, x, x + half} : edges_at(frame_.slice(quad.step, distance));
            const float t = (y - top) / (bottom - top);
            for (std::size_t i = 0; i < result.size(); ++i) {
                const float past = bend[i] - mix(result[i].top, result[i].bottom, t);
                if ((past > 0) == (i % 2 == 0)) result[i] = {result[i].top + past, result[i].bottom + past};
            }
        }
        if (high[1] >= high[2] && low[1] >= low[2]) result = {result[0], result[3]};
        return result;
    }

private:
    [[nodiscard]] static std::array<float, 4> edges_at(const Slice& slice) {
        const float a = slice.at(slice.segment.centers[0]).x, b = slice.at(slice.segment.centers[1]).x;
        const float left = std::min<float>(a, b), right = std::max<float>(a, b), middle = (a + b) / 2;
        const float half = slice.segment.half_width * slice.scale;
        return {left - half, std::min<float>(left + half, middle), std::max<float>(right - half, middle), right + half};
    }

    const Frame& frame_;
    std::span<const Quad> quads_;
    float fade_, end_ = 0; ///< in rows
};

inline constexpr int max_wash_columns = 48;

/// A light that is worked out at the corners of a grid, and runs linearly between them.
struct Wash {
    Rect bounds{};
    int columns = 1, rows = 1;
    bool road_only = false;
    std::optional<float> road_at{}; ///< a distance: it is also kept to the slope there
};

/// The light along one line of a Wash.
struct WashLine {
    float y = 0, share = 1; ///< its row, and what the mask leaves of the light there
    std::array<Color, max_wash_columns + 1> colors{};

    /// Whether the opacity runs so evenly over the three corners from `first` on that the middle one can be left out.
    [[nodiscard]] bool even(std::size_t first) const {
        return std::abs(colors[first].a + colors[first + 2].a - 2 * colors[first + 1].a) <= 8;
    }
};

/// `Colors` gives the colour at a pixel, with its opacity multiplied by a share.
template <Painter P, std::invocable<Point, float> Colors>
class WashPainter {
public:
    WashPainter(const Rect& area, int columns, const Colors& color_at, P& painter)
        : area_{area}, columns_{static_cast<std::size_t>(std::clamp(columns, 1, max_wash_columns))},
          step_{area.width() / static_cast<float>(columns_)}, color_at_{color_at}, painter_{painter} {}

    /// Moves up to the strip between the last line and row `y`.
    void rise_to(float y, float share) {
        low_ = high_;
        high_.y = y;
        high_.share = share;
        for (std::size_t i = 0; i <= columns_; ++i) high_.colors[i] = color_at_(Point{x_of(i), y}, share);
    }

    /// Paints the part of that strip between two edges.
    void paint(Border left, Border right) {
        left = {std::max<float>(left.top, area_.left), std::max<float>(left.bottom, area_.left)};
        right = {std::min<float>(right.top, area_.right), std::min<float>(right.bottom, area_.right)};
        if (left.top >= right.top || left.bottom >= right.bottom) return;
        const float from = std::min<float>(left.top, left.bottom), to = std::max<float>(right.top, right.bottom);
        for (std::size_t i = 0, next = 0; i < columns_; i = next) {
            next = i + 1;
            if ((dark(i) && dark(next)) || x_of(next) <= from || x_of(i) >= to) continue;
            if (next < columns_ && high_.even(i) && low_.even(i)) ++next;
            paint_between(rib(i, left, right), rib(next, left, right), high_.y, low_.y, columns_ > 2, area_, painter_);
        }
    }

private:
    [[nodiscard]] float x_of(std::size_t i) const {
        return area_.left + step_ * static_cast<float>(static_cast<int>(i));
    }
    [[nodiscard]] bool dark(std::size_t i) const { return (high_.colors[i].a | low_.colors[i].a) <= 3; }

    [[nodiscard]] Rib rib(std::size_t i, Border left, Border right) const {
        const float x = x_of(i);
        const auto color = [&](const WashLine& line, float at) {
            return at == x ? line.colors[i] : color_at_(Point{at, line.y}, line.share);
        };
        const Border on = kept({x, x}, left, right);
        return {on, color(high_, on.top), color(low_, on.bottom)};
    }

    Rect area_;
    std::size_t columns_;
    float step_;
    const Colors& color_at_;
    P& painter_;
    WashLine high_, low_;
};

template <Painter P, std::invocable<Point, float> Colors>
void paint_wash(const Frame& frame, const Wash& wash, const Colors& color_at, P& painter) {
    const Rect& bounds = wash.bounds;
    Rect area = overlap({bounds.left, snap(bounds.top), bounds.right, snap(bounds.bottom)}, frame.viewport().rect());
    if (!drawable(bounds) || area.empty()) return;
    std::optional<RoadMask> mask;
    if (wash.road_only) mask.emplace(frame, wash.road_at, area);
    if (area.empty()) return;
    const float down = std::max<float>(bounds.height() / static_cast<float>(wash.rows), 1);
    WashPainter<P, Colors> strips{area, wash.columns, color_at, painter};
    const auto rise_to = [&](float y) { strips.rise_to(y, mask ? mask->share(y) : 1); };
    const RoadMask::Edges unmasked{{{-1e6f, -1e6f}, {1e6f, 1e6f}}};
    rise_to(area.bottom);
    for (float bottom = area.bottom; bottom > area.top;) {
        // Rows are counted from the light's own edge, so that they move with it.
        const float above = std::floor((bottom - 0.75f - bounds.top) / down);
        const float top = std::clamp<float>(snap(bounds.top + above * down), area.top, bottom - 1);
        rise_to(top);
        const RoadMask::Edges edges = mask ? mask->edges(top, bottom) : unmasked;
        strips.paint(edges[0], edges[1]);
        strips.paint(edges[2], edges[3]);
        bottom = top;
    }
}

/// As paint_reflection(). `distance` is as in RoadMask.
template <Painter P>
void paint_streak(const Frame& frame, std::optional<float> distance, const Lamp& lamp, float ground, P& painter) {
    if (!drawable(lamp.at) || !within(lamp.radius, 0.25f, 1e6f) || !within(ground, -1e6f, 1e6f)) return;
    const float length = std::min<float>(1.4f * std::max<float>(ground - lamp.at.y, 0) + 3 * lamp.radius, 1e6f);
    const Rect bounds{lamp.at.x - lamp.radius, ground, lamp.at.x + lamp.radius, ground + length};
    const int rows = std::clamp(round_up(length / 12), 3, 8);
    const auto phase = static_cast<float>(wrap(frame.camera().z / frame.segment_length() / 4, 1));
    const auto color_at = [&](Point pixel, float share) {
        const float t = std::clamp<float>((pixel.y - ground) / length, 0, 1);
        const float wave = 2.5f * t - phase + 1;
        const float ripple = 1 - 0.5f * std::abs(wave - static_cast<float>(static_cast<int>(wave)) - 0.5f);
        const float light = std::min<float>(t * 6, 1) * (1 - t) * ripple * bell((pixel.x - lamp.at.x) / lamp.radius);
        Color color = lamp.color;
        color.a = static_cast<std::uint8_t>(light * share * static_cast<float>(color.a));
        return color;
    };
    paint_wash(frame, {bounds, 2, rows, true, distance}, color_at, painter);
}

/// Paints a round blur that fades from `color` at `middle` to nothing at the sides of `bounds`, and never leaves
/// those. A larger one has more corners, and then a ring past which it fades more gently.
template <Painter P>
void paint_blur(Point middle, const Rect& bounds, Color color, const Rect& clip, P& painter) {
    if (color.a == 0 || !drawable(bounds) || overlap(bounds, clip).empty()) return;
    middle = {limited(middle.x, bounds.left, bounds.right), limited(middle.y, bounds.top, bounds.bottom)};
    constexpr std::array<float, 12> cosines{1, 0.866f, 0.5f, 0, -0.5f, -0.866f, -1, -0.866f, -0.5f, 0, 0.5f, 0.866f};
    const bool large = bounds.width() > 48, cut = bounds.left < clip.left || bounds.right > clip.right ||
                                                  bounds.top < clip.top || bounds.bottom > clip.bottom;
    const auto corner = [&](std::size_t i, float reach, Color shade) {
        const float x = cosines[i % 12] * reach, y = cosines[(i + 9) % 12] * reach;
        return Corner{middle.x + x * (x > 0 ? bounds.right - middle.x : middle.x - bounds.left),
                      middle.y + y * (y > 0 ? bounds.bottom - middle.y : middle.y - bounds.top), 0, 0, shade};
    };
    const auto paint = [&](const Patch& patch) {
        cut ? paint_patch(patch, {}, clip, painter) : detail::send_patch(patch, {}, clip, painter);
    };
    const Color clear{color.r, color.g, color.b, 0}, ring = large ? faded(color, 0.36f) : clear;
    const float reach = large ? 0.52f : 0.999f;
    const std::size_t step = bounds.width() > 20 ? 1 : 2;
    for (std::size_t i = 0; i < cosines.size(); i += 2 * step)
        paint({corner(i, 0, color), corner(i, reach, ring), corner(i + step, reach, ring),
               corner(i + 2 * step, reach, ring)});
    for (std::size_t i = 0; large && i < cosines.size(); ++i)
        paint({corner(i, reach, ring), corner(i, 0.999f, clear), corner(i + 1, 0.999f, clear),
               corner(i + 1, reach, ring)});
}

} // namespace headlights_detail

/// Paints a glow. Call it after the ground and before walls and sprites, which then hide it.
template <Painter P>
void paint_glow(const Frame& frame, const Glow& glow, const GlowStyle& style, P& painter) {
    using namespace headlights_detail;
    constexpr float cells = 310;
    const Rect bounds = glow.bounds();
    if (bounds.width() < 1 || bounds.height() < 1) return;
    const float cell = std::max<float>(std::sqrt(bounds.width() * bounds.height() / cells), 2);
    const Wash wash{bounds, round_up(bounds.width() / cell), round_up(bounds.height() / cell), style.road_only,
                    glow.distance()};
    const float opacity = limited(style.opacity, 0, 1) * 255 / 1.32f;
    const auto color_at = [&](Point pixel, float share) {
        const float light = glow.parts_inside(pixel).total();
        Color color = blended(style.spill, style.core, std::min<float>(light, 1));
        color.a = static_cast<std::uint8_t>(light * share * opacity);
        return color;
    };
    paint_wash(frame, wash, color_at, painter);
}

/// Paints a lamp of `car` as a wet road mirrors it: a rippled streak from row `ground`, under the lamp, toward the
/// viewer. It stays on the road. The colour's opacity is the wetness. Call it before the sprites.
template <Painter P>
void paint_reflection(const Frame& frame, const Sprite& car, const Lamp& lamp, float ground, P& painter) {
    headlights_detail::paint_streak(frame, limited(car.distance, 0, 1e15f), lamp, ground, painter);
}

/// Paints the part inside `clip` of the halo round a lamp, with a paler heart.
template <Painter P>
void paint_flare(const Lamp& lamp, const Rect& clip, P& painter) {
    if (!within(lamp.radius, 0.25f, 1e6f) || lamp.color.a == 0) return;
    const auto disc = [&](float radius, Color color) {
        const auto [x, y] = lamp.at;
        headlights_detail::paint_blur(lamp.at, {x - radius, y - radius, x + radius, y + radius}, color, clip, painter);
    };
    if (lamp.radius > 6) disc(lamp.radius, faded(lamp.color, 0.6f));
    disc(std::max<float>(lamp.radius * 0.42f, std::min<float>(lamp.radius, 4)),
         mix(lamp.color, {255, 255, 230, lamp.color.a}, 0.3f));
}

} // namespace pseudo3d

#endif // PSEUDO3D_HEADLIGHTS_WASHES_HPP
