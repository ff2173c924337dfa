// Internal to view.hpp and walls.hpp: hands shapes to any Painter, turned by the camera's roll.

#ifndef PSEUDO3D_VIEW_PEN_HPP
#define PSEUDO3D_VIEW_PEN_HPP

#include "../detail/kernels.hpp"
#include "../shapes.hpp"
#include "rotation.hpp"

namespace pseudo3d::detail {

/// Positive if the way from `a` through `b` to `c` turns clockwise on the screen.
[[nodiscard]] inline double turn(Point a, Point b, Point c) {
    return (1.0 * b.x - a.x) * (1.0 * c.y - b.y) - (1.0 * b.y - a.y) * (1.0 * c.x - b.x);
}

[[nodiscard]] inline Rect bounds_of(Point a, Point b, Point c, Point d) {
    // It is called for each patch, so it makes no calls of its own, which a debug build would not inline.
    const Rect one{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y};
    const Rect two{c.x < d.x ? c.x : d.x, c.y < d.y ? c.y : d.y, c.x > d.x ? c.x : d.x, c.y > d.y ? c.y : d.y};
    return {one.left < two.left ? one.left : two.left, one.top < two.top ? one.top : two.top,
            one.right > two.right ? one.right : two.right, one.bottom > two.bottom ? one.bottom : two.bottom};
}

[[nodiscard]] inline Rect bounds_of(const Patch& patch) {
    const auto& [a, b, c, d] = patch;
    return bounds_of({a.x, a.y}, {b.x, b.y}, {c.x, c.y}, {d.x, d.y});
}

[[nodiscard]] inline Patch patch_of(const std::array<Point, 4>& points, Color color) {
    const auto& [a, b, c, d] = points;
    return {Corner{a.x, a.y, 0, 0, color}, {b.x, b.y, 0, 0, color}, {c.x, c.y, 0, 0, color}, {d.x, d.y, 0, 0, color}};
}

[[nodiscard]] inline bool holds(const Rect& outer, const Rect& inner) {
    return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top &&
           inner.bottom <= outer.bottom;
}

/// Calls `visit` with patches that tile the part of `patch` inside `clip`. One that is convex and in one colour is cut
/// as a whole, which is quicker than cutting its two triangles.
template <std::invocable<const Patch&> Visit>
void cut_patch(const Patch& patch, const Rect& clip, Visit visit) {
    constexpr float hair = 1.0f / 64;
    const Rect box = bounds_of(patch);
    const auto& [a, b, c, d] = patch;
    if (overlap(box, clip).empty() ||
        !within(std::abs(a.x + a.y) + std::abs(b.x + b.y) + std::abs(c.x + c.y) + std::abs(d.x + d.y) + box.width(), 0,
                1e15f))
        return;
    const auto kept = [&clip](const Corner& at) {
        return Corner{std::min<float>(std::max<float>(at.x, clip.left), clip.right),
                      std::min<float>(std::max<float>(at.y, clip.top), clip.bottom), at.u, at.v, at.color};
    };
    if (holds({clip.left - hair, clip.top - hair, clip.right + hair, clip.bottom + hair}, box))
        return visit({kept(a), kept(b), kept(c), kept(d)});
    const auto clockwise = [](const Corner& p, const Corner& q, const Corner& r) {
        return static_cast<int>(turn({p.x, p.y}, {q.x, q.y}, {r.x, r.y}) > 0);
    };
    const bool convex = (clockwise(a, b, c) + clockwise(b, c, d) + clockwise(c, d, a) + clockwise(d, a, b)) % 4 == 0;
    const std::size_t sides = convex && a.color == b.color && a.color == c.color && a.color == d.color ? 2 : 1;
    for (std::size_t first = 1; first < 3; first += sides) for_each_part(patch, first, first + sides, clip, visit);
}

/// A Painter for the upright picture. It hides the type of the real one, so that all that draws with it is compiled
/// once, however many Painters a program has.
class Pen {
public:
    const Rotation rotation;
    const bool has_patches; ///< the Painter fills a patch in one call
    const bool exact;       ///< and has nothing smoother, so that it is best to give it everything that way

    Color haze{0, 0, 0, 0}; ///< for the images that come next, as in HazePainter

    Pen(const Pen&) = delete;
    Pen& operator=(const Pen&) = delete;

    // Rolled rows meet at a slant, where a renderer that rounds its vertices would leave gaps. So each band of sky,
    // which is painted from the top down, reaches a row under the next; and so does each of ground, from the bottom up.

    void fill(const Trapezoid& shape, Color color) {
        if (!rotation.turns()) return send(shape, color);
        const std::array borders{Border{shape.top_left, shape.bottom_left},
                                 Border{shape.top_right, shape.bottom_right}};
        const bool sky = color.a == 255 && shape.top_left == area_.left && shape.top_right == area_.right;
        fill_cells(shape.top, sky ? shape.bottom + 1.5f : shape.bottom, borders, {&color, 1}, 0);
    }

    /// Only for a picture that is rolled.
    void fill_band(const Band& band) {
        const float more = band.colors[0].a == 255 ? 1 : 0;
        fill_cells(static_cast<float>(band.top) - more, static_cast<float>(band.bottom), band.borders, band.colors,
                   more / static_cast<float>(band.bottom - band.top));
    }

    void draw(const Blit& blit) {
        if (!rotation.turns()) return send(blit);
        const Rect &from = blit.source, &to = blit.target;
        const auto [left, right] = blit.mirrored ? Span{from.right, from.left} : Span{from.left, from.right};
        draw_patch(blit.id, {Corner{to.left, to.top, left, from.top, blit.tint},
                             {to.left, to.bottom, left, from.bottom, blit.tint},
                             {to.right, to.bottom, right, from.bottom, blit.tint},
                             {to.right, to.top, right, from.top, blit.tint}});
    }

    void fill_patch(const Patch& patch) { rotation.turns() ? send_turned(patch, {}) : send(patch, {}); }
    void draw_patch(int id, const Patch& patch) { rotation.turns() ? send_turned(patch, id) : send(patch, id); }

    /// As paint_patch(), and quicker.
    void draw(const std::optional<int>& id, const Patch& patch, const Rect& clip) {
        const auto& [a, b, c, d] = patch;
        if (!clear_of(clip, bounds_of({a.x, a.y}, {b.x, b.y}, {c.x, c.y}, {d.x, d.y})))
            return draw_cut(id, patch, clip);
        if (!is_finite(a.x + a.y + b.x + b.y + c.x + c.y + d.x + d.y)) return;
        rotation.turns() ? send_turned(patch, id) : send(patch, id);
    }

    /// The same for a patch in one colour, which has these `bounds`.
    PSEUDO3D_KERNEL void fill(const std::array<Point, 4>& points, const Rect& bounds, Color color, const Rect& clip) {
        const auto& [a, b, c, d] = points;
        if (!clear_of(clip, bounds)) return draw_cut({}, patch_of(points, color), clip);
        if (!is_finite(a.x + a.y + b.x + b.y + c.x + c.y + d.x + d.y)) return;
        if (!rotation.turns()) return send(points, color);
        const std::array turned{rotation(a), rotation(b), rotation(c), rotation(d)};
        if (holds(rotation.screen(), bounds_of(turned[0], turned[1], turned[2], turned[3]))) return send(turned, color);
        send_cut(patch_of(turned, color), {});
    }

    /// Draws a patch whose finite corners have been rolled already.
    void draw_rolled(const std::optional<int>& id, const Patch& patch) {
        holds(rotation.screen(), bounds_of(patch)) ? send(patch, id) : send_cut(patch, id);
    }

    /// Whether a shape with these bounds can do without `clip`. A rolled one is cut to the screen once it is turned.
    [[nodiscard]] bool clear_of(const Rect& clip, const Rect& bounds) const {
        return holds(clip, bounds) || (rotation.turns() && holds(clip, overlap(bounds, area_)));
    }

    /// As paint_polygon().
    void paint(std::span<const Point> points, Color color, const Rect& clip) {
        if (room_for(points, clip).empty()) return;
        Outline outline;
        for (const Point& point : points) outline.add({point.x, point.y});
        if (!rotation.turns()) return send(outline, color, clip);
        outline.clip(clip);
        for (Outline::Vertex& corner : std::span{outline.corners.data(), outline.count}) {
            const Point at = rotation({corner.x, corner.y});
            corner.x = at.x;
            corner.y = at.y;
        }
        send(outline, color, rotation.screen());
    }

protected:
    Pen(const Rotation& turned, bool patches, bool smooth)
        : rotation{turned}, has_patches{patches}, exact{patches && !smooth} {}
    ~Pen() = default;

    // These are on the screen, and all but the outline lie inside it.
    virtual void send(const Trapezoid& shape, Color color) = 0;
    virtual void send(const Blit& blit) = 0;
    virtual void send(const Patch& patch, const std::optional<int>& id) = 0;
    virtual void send(const std::array<Point, 4>& points, Color color) = 0;
    virtual void send(Outline& outline, Color color, const Rect& clip) = 0;

private:
    PSEUDO3D_KERNEL void draw_cut(const std::optional<int>& id, const Patch& patch, const Rect& clip) {
        cut_patch(patch, clip, [&](const Patch& part) { id ? draw_patch(*id, part) : fill_patch(part); });
    }

    PSEUDO3D_KERNEL void send_cut(const Patch& patch, const std::optional<int>& id) {
        cut_patch(patch, rotation.screen(), [&](const Patch& part) { send(part, id); });
    }

    void send_turned(const Patch& patch, const std::optional<int>& id) {
        const auto turned = [this](const Corner& corner) {
            const Point at = rotation({corner.x, corner.y});
            return Corner{at.x, at.y, corner.u, corner.v, corner.color};
        };
        draw_rolled(id, {turned(patch[0]), turned(patch[1]), turned(patch[2]), turned(patch[3])});
    }

    /// Fills abutting cells between two rows. Most can be cut to the screen while they are still upright, by moving
    /// their borders to the ends of those rows. The borders are first made longer at the top, by a fraction `stretch`.
    PSEUDO3D_KERNEL void fill_cells(float top, float bottom, std::span<const Border> borders,
                                    std::span<const Color> colors, float stretch) {
        const Span high = rotation.chord(top), low = rotation.chord(bottom);
        const bool straight = !rotation.has_corner(top, bottom);
        if (straight && (high.left > high.right || low.left > low.right)) return;
        const auto side =
            [&](const Border& at) { // -1 left of the screen, 1 right of it, 0 on it, and 2 across its edge
                const auto of = [](float x, const Span& chord) {
                    return static_cast<int>(x > chord.right) - static_cast<int>(x < chord.left);
                };
                return straight && of(at.top, high) == of(at.bottom, low) ? of(at.top, high) : 2;
            };
        const auto corner = [&turned = rotation](float x, const Span& chord, float y) {
            const Point at = turned({std::min<float>(std::max<float>(x, chord.left), chord.right), y});
            const Rect& screen = turned.screen();
            return Point{std::min<float>(std::max<float>(at.x, screen.left), screen.right),
                         std::min<float>(std::max<float>(at.y, screen.top), screen.bottom)};
        };
        const auto border = [&](std::size_t i) {
            return Border{mix(borders[i].top, borders[i].bottom, -stretch), borders[i].bottom};
        };
        Border from = border(0);
        int left = side(from);
        Point upper = corner(from.top, high, top), lower = corner(from.bottom, low, bottom);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const Border to = border(i + 1);
            const int right = side(to);
            const std::array points{upper, lower, corner(to.bottom, low, bottom), corner(to.top, high, top)};
            if (left == 2 || right == 2)
                send_turned(
                    patch_of({{{from.top, top}, {from.bottom, bottom}, {to.bottom, bottom}, {to.top, top}}}, colors[i]),
                    {});
            else if (left != right || left == 0)
                send(points, colors[i]);
            from = to;
            left = right;
            upper = points[3];
            lower = points[2];
        }
    }

    Rect area_ = rotation.upright().rect();
};

template <Painter P>
class PenFor final : public Pen {
public:
    PenFor(P& painter, const Rotation& turned) : Pen{turned, GradientPainter<P>, SmoothPainter<P>}, painter_{painter} {}

private:
    void send(const Trapezoid& shape, Color color) override { painter_.fill(shape, color); }
    void send(const Blit& blit) override {
        if (haze.a == 0) return static_cast<void>(painter_.draw(blit));
        if constexpr (HazePainter<P>)
            painter_.draw_hazed(blit, haze);
        else
            painter_.draw(Blit{blit.id, blit.source, blit.target, blit.mirrored, thinned(blit.tint)});
    }
    void send(const Patch& patch, const std::optional<int>& id) override {
        if (haze.a > 0 && id) return send_hazed(patch, *id);
        send_patch(patch, id, rotation.screen(), painter_);
    }
    PSEUDO3D_KERNEL void send(const std::array<Point, 4>& points, Color color) override {
        send_patch(patch_of(points, color), {}, rotation.screen(), painter_);
    }
    void send(Outline& outline, Color color, const Rect& clip) override {
        paint_outline(outline, color, clip, painter_);
    }

    PSEUDO3D_APART void send_hazed(Patch patch, int id) {
        if constexpr (HazePainter<P>) {
            painter_.draw_hazed(id, static_cast<const Patch&>(patch), haze);
        } else {
            for (Corner& corner : patch) corner.color = thinned(corner.color);
            send_patch(patch, id, rotation.screen(), painter_);
        }
    }

    [[nodiscard]] Color thinned(Color tint) const { return faded(tint, 1 - static_cast<float>(haze.a) / 255); }

    P& painter_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_PEN_HPP
