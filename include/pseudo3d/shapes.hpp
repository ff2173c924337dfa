// pseudo3d/shapes.hpp: polygons, gradients, textured quads and rotated sprites, clipped, on any Painter.
//
// A first road needs none of these. The other companions draw with them, and a Painter that offers the
// optional operations here makes them fast; one that does not gets the same picture from fill() and draw().

#ifndef PSEUDO3D_SHAPES_HPP
#define PSEUDO3D_SHAPES_HPP

#include "road.hpp"

namespace pseudo3d {

/// A corner of a Patch: its place in pixels, its place in an image (0 to 1), and its colour or tint.
struct Corner {
    float x = 0, y = 0, u = 0, v = 0;
    Color color = white;
};

/// The triangles (0, 1, 2) and (0, 2, 3), in either winding, across which u, v and each channel run linearly.
/// As on a GPU, a patch covers the pixels whose centres it holds, so neighbours tile with no gap or overlap.
using Patch = std::array<Corner, 4>;

/// Optional: fills a Patch with its corner colours. Without it, paint_patch() fills small flat cells.
template <class P>
concept GradientPainter = Painter<P> && requires(P& painter, const Patch& patch) { painter.fill_patch(patch); };

/// Optional: `static constexpr bool antialiases = true` says that fill() gives smoother edges than fill_patch().
/// Walls then come as trapezoids wherever that shows.
template <class P>
concept SmoothPainter = Painter<P> && P::antialiases;

/// Optional: draws an image over a Patch, tinted by its corners. Without it, paint_patch() draws one-row strips.
template <class P>
concept TexturePainter =
    Painter<P> && requires(P& painter, int id, const Patch& patch) { painter.draw_patch(id, patch); };

/// Optional: as draw() and draw_patch(), with each tinted texel then moved toward the colour of `haze` by the opacity
/// of `haze`. The texel keeps its own opacity. Without it, sprites in fog turn see-through and not grey.
template <class P>
concept HazePainter = Painter<P> && requires(P& painter, const Blit& blit, int id, const Patch& patch, Color haze) {
    painter.draw_hazed(blit, haze);
    painter.draw_hazed(id, patch, haze);
};

/// The pixels of one row of a triangle, with u, v, red, green, blue and opacity (0 to 255) along them.
struct PatchRow {
    int y = 0, left = 0, right = 0; ///< pixels left to right - 1 of row y; never empty
    std::array<float, 6> start{};   ///< the values at the centre of the first pixel
    std::array<float, 6> step{};    ///< their change from one pixel to the next
};

namespace detail {

/// The part of `clip` in which a shape with these vertices can be drawn: none if any is not drawable().
template <class Vertices>
[[nodiscard]] Rect room_for(const Vertices& vertices, const Rect& clip) {
    constexpr float most = 2 * max_pixels;
    const auto sound = [](const auto& vertex) { return drawable(Point{vertex.x, vertex.y}); };
    if (!drawable(clip) || !std::all_of(vertices.begin(), vertices.end(), sound)) return {};
    return overlap(clip, {-most, -most, most, most});
}

[[nodiscard]] inline std::array<float, 6> values(const Corner& corner) {
    const auto channel = [](std::uint8_t value) { return static_cast<float>(value); };
    const Color color = corner.color;
    return {corner.u, corner.v, channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

template <class Visit>
void scan_triangle(Corner a, Corner b, Corner c, const Rect& clip, Visit& visit) {
    if (b.y < a.y) std::swap(a, b);
    if (c.y < b.y) std::swap(b, c);
    if (b.y < a.y) std::swap(a, b);
    const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (std::abs(area) < 1e-9f) return;
    const auto at_a = values(a), at_b = values(b), at_c = values(c);
    PatchRow row;
    std::array<float, 6> down{};
    for (std::size_t i = 0; i < down.size(); ++i) {
        row.step[i] = ((at_b[i] - at_a[i]) * (c.y - a.y) - (at_c[i] - at_a[i]) * (b.y - a.y)) / area;
        down[i] = ((at_c[i] - at_a[i]) * (b.x - a.x) - (at_b[i] - at_a[i]) * (c.x - a.x)) / area;
    }
    // Both triangles at an edge walk it from its upper end, so they agree on every pixel.
    const auto column = [&clip](const Corner& from, const Corner& to, float y) {
        return pixel_from(std::clamp(mix(from.x, to.x, (y - from.y) / (to.y - from.y)), clip.left, clip.right));
    };
    const int end = pixel_from(std::clamp(c.y, clip.top, clip.bottom));
    for (row.y = pixel_from(std::clamp(a.y, clip.top, clip.bottom)); row.y < end; ++row.y) {
        const float y = static_cast<float>(row.y) + 0.5f;
        row.left = column(a, c, y);
        row.right = y < b.y ? column(a, b, y) : column(b, c, y);
        if (row.right < row.left) std::swap(row.left, row.right);
        if (row.left == row.right) continue;
        const float x = static_cast<float>(row.left) + 0.5f;
        for (std::size_t i = 0; i < down.size(); ++i)
            row.start[i] = at_a[i] + row.step[i] * (x - a.x) + down[i] * (y - a.y);
        visit(static_cast<const PatchRow&>(row));
    }
}

/// A convex outline of up to 8 corners, with room for what clipping adds.
struct Outline {
    std::array<Corner, 16> corners{};
    std::size_t count = 0;

    void add(const Corner& corner) {
        if (count == corners.size()) return;
        corners[count] = corner;
        ++count;
    }

    /// Keeps the part where `Axis` is at least `limit` (side 1) or at most `limit` (side -1).
    template <float Corner::* Axis>
    void cut(float limit, float side) {
        const auto inside = [=](const Corner& corner) { return (corner.*Axis - limit) * side >= 0; };
        const std::array whole = corners;
        const std::size_t size = std::exchange(count, 0);
        for (std::size_t i = 0; i < size; ++i) {
            const Corner &here = whole[i], &next = whole[i + 1 == size ? 0 : i + 1];
            if (inside(here)) add(here);
            if (inside(here) == inside(next)) continue;
            // Always from the inner end, so that two outlines cut a shared edge at the same point.
            const Corner &from = inside(here) ? here : next, &to = inside(here) ? next : here;
            const float t = (limit - from.*Axis) / (to.*Axis - from.*Axis);
            add({Axis == &Corner::x ? limit : mix(from.x, to.x, t), Axis == &Corner::y ? limit : mix(from.y, to.y, t),
                 mix(from.u, to.u, t), mix(from.v, to.v, t),
                 from.color == to.color ? from.color : mix(from.color, to.color, t)});
        }
    }

    void clip(const Rect& rect) {
        Rect box = rect;
        for (const Corner& at : std::span{corners.data(), count})
            box = {std::min<float>(box.left, at.x), std::min<float>(box.top, at.y), std::max<float>(box.right, at.x),
                   std::max<float>(box.bottom, at.y)};
        if (box.top < rect.top) cut<&Corner::y>(rect.top, 1);
        if (box.bottom > rect.bottom) cut<&Corner::y>(rect.bottom, -1);
        if (box.left < rect.left) cut<&Corner::x>(rect.left, 1);
        if (box.right > rect.right) cut<&Corner::x>(rect.right, -1);
        for (Corner& corner : std::span{corners.data(), count})
            corner = {std::min<float>(std::max<float>(corner.x, rect.left), rect.right),
                      std::min<float>(std::max<float>(corner.y, rect.top), rect.bottom), limited(corner.u, 0, 1),
                      limited(corner.v, 0, 1), corner.color};
    }
};

} // namespace detail

/// Calls `visit` with each row of pixels that `patch` covers inside `clip`. Use it to write fill_patch() and
/// draw_patch() for a software Painter. A patch with a corner that is not finite covers nothing.
template <std::invocable<const PatchRow&> Visit>
void scan_patch(const Patch& patch, const Rect& clip, Visit visit) {
    const Rect area = detail::room_for(patch, clip);
    if (area.empty()) return;
    detail::scan_triangle(patch[0], patch[1], patch[2], area, visit);
    detail::scan_triangle(patch[0], patch[2], patch[3], area, visit);
}

namespace detail {

/// One side of a convex outline, walked from its top down.
class Flank {
public:
    Flank(const Outline& outline, const Corner* top, std::size_t step)
        : outline_{outline}, at_{static_cast<std::size_t>(top - outline.corners.data())}, step_{step} {}
    Flank(const Outline&& outline, const Corner* top, std::size_t step) = delete;

    /// Its x at `y`. Calls must go down the screen. Where an edge is level at `y`, `leaves` picks the x at its end
    /// and not at its start.
    float x_at(float y, bool leaves) {
        while (passed_ < outline_.count && (next().y < y || (leaves && next().y == y))) {
            at_ = after(at_);
            ++passed_;
        }
        const Corner &from = outline_.corners[at_], &to = next();
        return to.y > from.y && y < to.y ? mix(from.x, to.x, std::max<float>(y - from.y, 0) / (to.y - from.y)) : to.x;
    }

    /// The y of its next bend.
    [[nodiscard]] float bend() const {
        const Corner& beyond = outline_.corners[after(after(at_))];
        const bool upright = outline_.corners[at_].x == next().x && next().x == beyond.x;
        return upright ? std::max<float>(next().y, beyond.y) : next().y;
    }

private:
    [[nodiscard]] std::size_t after(std::size_t index) const {
        return index + step_ < outline_.count ? index + step_ : index + step_ - outline_.count;
    }
    [[nodiscard]] const Corner& next() const { return outline_.corners[after(at_)]; }

    const Outline& outline_;
    std::size_t at_, step_, passed_ = 0;
};

/// Both sides of a convex outline, walked from its top down.
class Flanks {
public:
    Flanks(const Outline& outline, const Rect& area)
        : Flanks{outline, area,
                 std::minmax_element(outline.corners.data(), outline.corners.data() + outline.count,
                                     [](const Corner& a, const Corner& b) { return a.y < b.y; })} {}
    Flanks(const Outline&& outline, const Rect& area) = delete;

    float top, bottom;

    /// What the outline covers at `y`. Calls must go down the screen.
    Span across(float y) {
        const float a = one_.x_at(y, y < bottom), b = other_.x_at(y, y < bottom);
        return {std::clamp(std::min<float>(a, b), area_.left, area_.right),
                std::clamp(std::max<float>(a, b), area_.left, area_.right)};
    }

    /// The next bend in either side below `y`, or the bottom.
    [[nodiscard]] float bend(float y) const {
        const float next = std::min<float>(one_.bend(), other_.bend());
        return next > y ? next : bottom;
    }

private:
    Flanks(const Outline& outline, const Rect& area, std::pair<const Corner*, const Corner*> ends)
        : top{ends.first->y}, bottom{ends.second->y}, area_{area}, one_{outline, ends.first, 1},
          other_{outline, ends.first, outline.count - 1} {}

    Rect area_;
    Flank one_, other_;
};

/// Fills the part of `outline` that is inside `area`, as paint_polygon() says.
template <Painter P>
void paint_outline(Outline& outline, Color color, const Rect& area, P& painter) {
    outline.clip(area);
    if (outline.count < 3) return;
    Flanks sides{outline, area};
    Flanks seams = sides;
    Span upper = sides.across(sides.top);
    for (float top = sides.top, mended = top; top < sides.bottom;) {
        float bottom = sides.bend(top);
        const auto row = static_cast<float>(-round_up(-bottom));
        if (bottom < sides.bottom && color.a < 255) {
            bottom = std::min<float>(row > top ? row : row + 1, sides.bottom); // meet on whole rows instead
        } else if (row < bottom && row >= mended && row + 1 <= sides.bottom) {
            // Two trapezoids meet inside this row, so its whole pixels are filled as well.
            mended = row + 1;
            const Span above = seams.across(row), below = seams.across(mended);
            const auto left = static_cast<float>(round_up(std::max<float>(above.left, below.left)));
            const auto right = static_cast<float>(-round_up(-std::min<float>(above.right, below.right)));
            if (left < right) painter.fill(Trapezoid{row, row + 1, left, right, left, right}, color);
        }
        const Span lower = sides.across(bottom);
        if (upper.left < upper.right || lower.left < lower.right)
            painter.fill(Trapezoid{top, bottom, upper.left, upper.right, lower.left, lower.right}, color);
        top = bottom;
        upper = lower;
    }
}

} // namespace detail

/// Fills the part of a convex polygon of 3 to 8 points that is inside `clip`. No seam shows between its trapezoids,
/// even on a Painter that antialiases. To keep that so, the corners of a translucent polygon move by up to a row.
template <Painter P>
void paint_polygon(std::span<const Point> points, Color color, const Rect& clip, P& painter) {
    const Rect area = detail::room_for(points, clip);
    if (area.empty() || points.size() > 8 || color.a == 0) return;
    detail::Outline outline;
    for (const Point& point : points) outline.add({point.x, point.y});
    detail::paint_outline(outline, color, area, painter);
}

namespace detail {

/// Paints one row of a patch with fill() or draw(), in cells that are nearly even in colour and in v.
template <Painter P>
void paint_cells(const PatchRow& row, std::optional<int> id, P& painter) {
    float rate = id ? std::abs(row.step[1]) * 256 : 0; // in cells for each pixel
    for (std::size_t i = 2; i < row.step.size(); ++i) rate = std::max<float>(rate, std::abs(row.step[i]) / 6);
    const auto length = static_cast<int>(1 / std::clamp(rate, 1.0f / max_pixels, 0.5f));
    for (int first = row.left; first < row.right; first += length) {
        const auto from = static_cast<float>(first - row.left) - 0.5f;
        const auto to = from + static_cast<float>(std::min<int>(length, row.right - first));
        const auto value = [&](std::size_t i, float t) { return row.start[i] + row.step[i] * mix(from, to, t); };
        const auto channel = [&](std::size_t i) {
            return static_cast<std::uint8_t>(limited(value(i, 0.5f) + 0.5f, 0, 255));
        };
        const Color color{channel(2), channel(3), channel(4), channel(5)};
        const auto left = static_cast<float>(first), right = left + to - from, top = static_cast<float>(row.y);
        if (color.a == 0) continue;
        if (!id) {
            painter.fill(Trapezoid{top, top + 1, left, right, left, right}, color);
            continue;
        }
        constexpr float thin = 1.0f / 16384;
        const bool mirrored = row.step[0] < 0;
        const float u = limited(value(0, mirrored ? 1 : 0), 0, 1 - thin), v = limited(value(1, 0.5f), 0, 1 - thin);
        const Rect source{u, v, limited(value(0, mirrored ? 0 : 1), u + thin, 1), v + thin};
        painter.draw(Blit{*id, source, {left, top, right, top + 1}, mirrored, color});
    }
}

/// Paints a patch that lies inside `area` with the best operation that the Painter has.
template <Painter P>
void send_patch(const Patch& patch, std::optional<int> id, const Rect& area, P& painter) {
    if constexpr (GradientPainter<P>)
        if (!id) return static_cast<void>(painter.fill_patch(patch));
    if constexpr (TexturePainter<P>)
        if (id) return static_cast<void>(painter.draw_patch(*id, patch));
    scan_patch(patch, area, [&](const PatchRow& row) { paint_cells(row, id, painter); });
}

/// Calls `visit` with patches that tile the part of `fan` that is inside `clip`.
template <std::invocable<const Patch&> Visit>
void for_each_part(Outline fan, const Rect& clip, Visit& visit) {
    fan.clip(clip);
    for (std::size_t i = 1; i + 1 < fan.count; i += 2)
        visit({fan.corners[0], fan.corners[i], fan.corners[i + 1],
               fan.corners[std::min<std::size_t>(i + 2, fan.count - 1)]});
}

} // namespace detail

/// Paints the part of `patch` that is inside `clip`: image `id` tinted by its corners or, with no id, their colours.
template <Painter P>
void paint_patch(const Patch& patch, std::optional<int> id, const Rect& clip, P& painter) {
    const Rect area = detail::room_for(patch, clip);
    if (area.empty()) return;
    const auto send = [&](const Patch& part) { detail::send_patch(part, id, area, painter); };
    const auto inside = [&](const Corner& at) {
        return at.x >= area.left && at.x <= area.right && at.y >= area.top && at.y <= area.bottom &&
               (!id || (within(at.u, 0, 1) && within(at.v, 0, 1)));
    };
    if (std::all_of(patch.begin(), patch.end(), inside)) return send(patch);
    for (std::size_t second = 1; second <= 2; ++second)
        detail::for_each_part({{patch[0], patch[second], patch[second + 1]}, 3}, area, send);
}

/// The pixel that shows point (u, v) of a sprite's image, 0 to 1 from its top left, once the sprite is mirrored and
/// then rotated clockwise about its foot.
[[nodiscard]] inline Point point_on(const Sprite& sprite, float u, float v, float rotation = 0) {
    const float x = (sprite.mirrored ? 0.5f - u : u - 0.5f) * sprite.width, y = (v - 1) * sprite.height;
    const float cosine = std::cos(radians(rotation)), sine = std::sin(radians(rotation));
    return {sprite.x + x * cosine - y * sine, sprite.y + x * sine + y * cosine};
}

/// As paint_sprite(), rotated clockwise about the sprite's foot.
template <Painter P>
void paint_rotated(const Sprite& sprite, float rotation, Rect clip, P& painter) {
    if (rotation == 0) return paint_sprite(sprite, clip, painter);
    const auto corner = [&](float u, float v) {
        const Point point = point_on(sprite, u, v, rotation);
        return Corner{point.x, point.y, u, v, faded(sprite.tint, sprite.opacity)};
    };
    clip.bottom = std::min<float>(clip.bottom, snap(sprite.clip_y));
    paint_patch({corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)}, sprite.id, clip, painter);
}

} // namespace pseudo3d

#endif // PSEUDO3D_SHAPES_HPP
