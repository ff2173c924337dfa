// Internal to shapes.hpp: clips convex shapes, and cuts them into trapezoids or patches.

#ifndef PSEUDO3D_SHAPES_OUTLINE_HPP
#define PSEUDO3D_SHAPES_OUTLINE_HPP

#include "patch.hpp"

#include <bit>

namespace pseudo3d::detail {

/// A convex outline of up to 8 corners, with room for what clipping adds.
struct Outline {
    /// A Corner with no defaults, so that room which is not in use takes no time to set up.
    struct Vertex {
        float x, y, u, v;
        std::uint32_t color;
    };
    using Vertices = std::array<Vertex, 16>;

    Vertices corners;
    std::size_t count = 0;

    void add(const Corner& corner) {
        if (count == corners.size()) return;
        corners[count] = {corner.x, corner.y, corner.u, corner.v, std::bit_cast<std::uint32_t>(corner.color)};
        ++count;
    }

    [[nodiscard]] Corner operator[](std::size_t index) const {
        const auto& [x, y, u, v, color] = corners[index];
        return {x, y, u, v, std::bit_cast<Color>(color)};
    }

    /// Keeps the part inside `rect`.
    void clip(const Rect& rect) {
        Rect box = rect;
        for (const Vertex& at : std::span{corners.data(), count})
            box = {std::min<float>(box.left, at.x), std::min<float>(box.top, at.y), std::max<float>(box.right, at.x),
                   std::max<float>(box.bottom, at.y)};
        Vertices spare;
        Vertices *from = &corners, *to = &spare;
        if (box.top < rect.top) cut<&Vertex::y>(rect.top, 1, from, to);
        if (box.bottom > rect.bottom) cut<&Vertex::y>(rect.bottom, -1, from, to);
        if (box.left < rect.left) cut<&Vertex::x>(rect.left, 1, from, to);
        if (box.right > rect.right) cut<&Vertex::x>(rect.right, -1, from, to);
        const auto kept = [](float value, float low, float high) { // rounding may have taken it a hair outside
            return std::min<float>(std::max<float>(value, low), high);
        };
        for (std::size_t i = 0; i < count; ++i) {
            const auto& [x, y, u, v, color] = (*from)[i];
            corners[i] = {kept(x, rect.left, rect.right), kept(y, rect.top, rect.bottom), kept(u, 0, 1), kept(v, 0, 1),
                          color};
        }
    }

private:
    /// Copies the part where `Axis` is at least `limit` (side 1) or at most `limit` (side -1), and swaps the pointers.
    template <float Vertex::* Axis>
    void cut(float limit, float side, Vertices*& from, Vertices*& to) {
        const auto inside = [=](const Vertex& at) { return (at.*Axis - limit) * side >= 0; };
        Vertex* out = to->data();
        for (std::size_t i = 0; i < count && out + 2 <= to->data() + to->size(); ++i) {
            const Vertex &here = (*from)[i], &next = (*from)[i + 1 == count ? 0 : i + 1];
            if (inside(here)) *out++ = here;
            if (inside(here) == inside(next)) continue;
            // Always from the inner end, so that two outlines cut a shared edge at the same point.
            const Vertex &a = inside(here) ? here : next, &b = inside(here) ? next : here;
            const float t = (limit - a.*Axis) / (b.*Axis - a.*Axis);
            *out++ = {Axis == &Vertex::x ? limit : mix(a.x, b.x, t), Axis == &Vertex::y ? limit : mix(a.y, b.y, t),
                      mix(a.u, b.u, t), mix(a.v, b.v, t), a.color == b.color ? a.color : between(a.color, b.color, t)};
        }
        count = static_cast<std::size_t>(out - to->data());
        std::swap(from, to);
    }

    [[nodiscard]] static std::uint32_t between(std::uint32_t from, std::uint32_t to, float t) {
        return std::bit_cast<std::uint32_t>(mix(std::bit_cast<Color>(from), std::bit_cast<Color>(to), t));
    }
};

/// One side of a convex outline, walked from its top down.
class Flank {
public:
    Flank(const Outline& outline, const Outline::Vertex* top, std::size_t step)
        : outline_{outline}, at_{static_cast<std::size_t>(top - outline.corners.data())}, step_{step} {}
    Flank(const Outline&& outline, const Outline::Vertex* top, std::size_t step) = delete;

    /// Its x at `y`. Calls must go down the screen. Where an edge is level at `y`, `leaves` picks the x at its end
    /// and not at its start.
    float x_at(float y, bool leaves) {
        while (passed_ < outline_.count && (next().y < y || (leaves && next().y == y))) {
            at_ = after(at_);
            ++passed_;
        }
        const Outline::Vertex &from = outline_.corners[at_], &to = next();
        return to.y > from.y && y < to.y ? mix(from.x, to.x, std::max<float>(y - from.y, 0) / (to.y - from.y)) : to.x;
    }

    /// The y of its next bend.
    [[nodiscard]] float bend() const {
        const Outline::Vertex& beyond = outline_.corners[after(after(at_))];
        const bool upright = outline_.corners[at_].x == next().x && next().x == beyond.x;
        return upright ? std::max<float>(next().y, beyond.y) : next().y;
    }

private:
    [[nodiscard]] std::size_t after(std::size_t index) const {
        return index + step_ < outline_.count ? index + step_ : index + step_ - outline_.count;
    }
    [[nodiscard]] const Outline::Vertex& next() const { return outline_.corners[after(at_)]; }

    const Outline& outline_;
    std::size_t at_, step_, passed_ = 0;
};

/// Both sides of a convex outline, walked from its top down.
class Flanks {
public:
    Flanks(const Outline& outline, const Rect& area)
        : Flanks{outline, area,
                 std::minmax_element(outline.corners.data(), outline.corners.data() + outline.count,
                                     [](const Outline::Vertex& a, const Outline::Vertex& b) { return a.y < b.y; })} {}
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
    Flanks(const Outline& outline, const Rect& area, std::pair<const Outline::Vertex*, const Outline::Vertex*> ends)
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

/// Calls `visit` with patches that tile the part inside `clip` of a convex shape, which has corners `first` to `last`
/// of `patch`, and corner 0.
template <std::invocable<const Patch&> Visit>
void for_each_part(const Patch& patch, std::size_t first, std::size_t last, const Rect& clip, Visit& visit) {
    Outline fan;
    fan.add(patch[0]);
    for (std::size_t i = first; i <= last; ++i) fan.add(patch[i]);
    fan.clip(clip);
    for (std::size_t i = 1; i + 1 < fan.count; i += 2)
        visit({fan[0], fan[i], fan[i + 1], fan[std::min<std::size_t>(i + 2, fan.count - 1)]});
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_SHAPES_OUTLINE_HPP
