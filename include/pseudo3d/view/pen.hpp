// Internal to view.hpp and walls.hpp: hands shapes to any Painter, turned by the camera's roll.

#ifndef PSEUDO3D_VIEW_PEN_HPP
#define PSEUDO3D_VIEW_PEN_HPP

#include "../detail/kernels.hpp"
#include "../shapes.hpp"

namespace pseudo3d::detail {

/// Positive if the way from `a` through `b` to `c` turns clockwise on the screen.
[[nodiscard]] inline double turn(Point a, Point b, Point c) {
    return (1.0 * b.x - a.x) * (1.0 * c.y - b.y) - (1.0 * b.y - a.y) * (1.0 * c.x - b.x);
}

[[nodiscard]] inline Rect bounds_of(Point a, Point b, Point c, Point d) {
    const auto least = [](float x, float y) { return x < y ? x : y; };
    const auto most = [](float x, float y) { return x > y ? x : y; };
    return {least(least(a.x, b.x), least(c.x, d.x)), least(least(a.y, b.y), least(c.y, d.y)),
            most(most(a.x, b.x), most(c.x, d.x)), most(most(a.y, b.y), most(c.y, d.y))};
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
    if (convex && a.color == b.color && a.color == c.color && a.color == d.color)
        return for_each_part({{a, b, c, d}, 4}, clip, visit);
    for_each_part({{a, b, c}, 3}, clip, visit);
    for_each_part({{a, c, d}, 3}, clip, visit);
}

/// Turns an upright picture anticlockwise about the middle of a viewport.
class Rotation {
public:
    Rotation() = default;

    /// It does not turn at all if the upright picture would need more than max_pixels on a side.
    Rotation(float angle, const Viewport& viewport) : screen_{viewport.rect()}, upright_{viewport} {
        if (angle == 0) return;
        angle = std::remainder(limited(angle, -1e9f, 1e9f), 360.0f);
        const float cosine = std::cos(radians(angle)), sine = std::sin(radians(angle));
        const auto margin = [&](float side, float other) {
            return round_up((std::abs(cosine) * side + std::abs(sine) * other - side) / 2 + 0.5f);
        };
        const int x = margin(screen_.width(), screen_.height()), y = margin(screen_.height(), screen_.width());
        const Viewport needed{viewport.width + 2 * x, viewport.height + 2 * y, viewport.x - x, viewport.y - y};
        if (std::abs(angle) < 0.005f || !needed.valid()) return;
        angle_ = angle;
        cosine_ = std::abs(cosine) < 1e-6f ? 1e-6f : cosine;
        sine_ = std::abs(sine) < 1e-6f ? 1e-6f : sine;
        upright_ = needed;
        slopes_ = {-sine_ / cosine_, cosine_ / sine_};
        reaches_ = {screen_.width() / 2 / std::abs(cosine_), screen_.height() / 2 / std::abs(sine_)};
        const float across = std::abs(screen_.width() / 2 * sine_), down = std::abs(screen_.height() / 2 * cosine_);
        corners_ = {across + down, std::abs(across - down)};
    }

    [[nodiscard]] bool turns() const { return angle_ != 0; }
    [[nodiscard]] float angle() const { return angle_; }
    [[nodiscard]] const Rect& screen() const { return screen_; }
    /// The part of the upright picture that is needed to fill the screen.
    [[nodiscard]] const Viewport& upright() const { return upright_; }
    /// The width of a pixel of the screen in the upright picture.
    [[nodiscard]] float pixel() const { return std::abs(cosine_) + std::abs(sine_); }

    [[nodiscard]] Point operator()(Point at) const {
        const float x = at.x - middle_.x, y = at.y - middle_.y;
        return {middle_.x + cosine_ * x + sine_ * y, middle_.y + cosine_ * y - sine_ * x};
    }

    /// What the screen shows of row `y` of the upright picture. Its left is past its right if that is nothing.
    [[nodiscard]] Span chord(float y) const {
        const float one = (y - middle_.y) * slopes_[0], other = (y - middle_.y) * slopes_[1];
        return {middle_.x + std::max<float>(one - reaches_[0], other - reaches_[1]),
                middle_.x + std::min<float>(one + reaches_[0], other + reaches_[1])};
    }

    /// Whether a corner of the screen lies between two rows of the upright picture, so that chord() bends there.
    [[nodiscard]] bool has_corner(float top, float bottom) const {
        const float middle = std::abs((top + bottom) / 2 - middle_.y), half = (bottom - top) / 2;
        return std::min<float>(std::abs(middle - corners_[0]), std::abs(middle - corners_[1])) < half;
    }

private:
    Rect screen_{};
    Viewport upright_{};
    Point middle_{(screen_.left + screen_.right) / 2, (screen_.top + screen_.bottom) / 2};
    float angle_ = 0, cosine_ = 1, sine_ = 0;
    // In the upright picture, the screen is where two slanted bands cross.
    std::array<float, 2> slopes_{}, reaches_{}; ///< the x that each moves in a row, and half its width
    std::array<float, 2> corners_{};            ///< how far the corners are above and below the middle
};

/// A Painter for the upright picture. It hides the type of the real one, so that all that draws with it is compiled
/// once, however many Painters a program has.
class Pen {
public:
    const Rotation rotation;
    const bool has_patches; ///< the Painter fills a patch in one call
    const bool exact;       ///< and has nothing smoother, so that it is best to give it everything that way

    Pen(const Pen&) = delete;
    Pen& operator=(const Pen&) = delete;

    void fill(const Trapezoid& shape, Color color) {
        if (!rotation.turns()) return send(shape, color);
        const std::array borders{Border{shape.top_left, shape.bottom_left},
                                 Border{shape.top_right, shape.bottom_right}};
        fill_cells(shape.top, shape.bottom, borders, {&color, 1});
    }

    void fill_band(const Band& band) {
        fill_cells(static_cast<float>(band.top), static_cast<float>(band.bottom), band.borders, band.colors);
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
    PSEUDO3D_KERNEL void draw(std::optional<int> id, const Patch& patch, const Rect& clip) {
        const Rect box = bounds_of(patch);
        if (!clear_of(clip, box)) return draw_cut(id, patch, clip);
        if (!is_finite(patch[0].x + patch[0].y + patch[1].x + patch[1].y + patch[2].x + patch[2].y + patch[3].x +
                       patch[3].y))
            return;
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

    /// As paint_polygon().
    void paint(std::span<const Point> points, Color color, const Rect& clip) {
        if (room_for(points, clip).empty()) return;
        Outline outline;
        for (const Point& point : points) outline.add({point.x, point.y});
        if (!rotation.turns()) return send(outline, color, clip);
        outline.clip(clip);
        for (Corner& corner : std::span{outline.corners.data(), outline.count}) {
            const Point at = rotation({corner.x, corner.y});
            corner = {at.x, at.y};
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
    virtual void send(const Patch& patch, std::optional<int> id) = 0;
    virtual void send(const std::array<Point, 4>& points, Color color) = 0;
    virtual void send(Outline& outline, Color color, const Rect& clip) = 0;

private:
    /// Whether a shape with these bounds can do without `clip`. A rolled one is cut to the screen once it is turned.
    [[nodiscard]] bool clear_of(const Rect& clip, const Rect& bounds) const {
        return holds(clip, bounds) || (rotation.turns() && holds(clip, overlap(bounds, area_)));
    }

    PSEUDO3D_APART void draw_cut(std::optional<int> id, const Patch& patch, const Rect& clip) {
        cut_patch(patch, clip, [&](const Patch& part) { id ? draw_patch(*id, part) : fill_patch(part); });
    }

    PSEUDO3D_APART void send_cut(const Patch& patch, std::optional<int> id) {
        cut_patch(patch, rotation.screen(), [&](const Patch& part) { send(part, id); });
    }

    PSEUDO3D_APART void send_turned(const Patch& patch, std::optional<int> id) {
        const auto turned = [this](const Corner& corner) {
            const Point at = rotation({corner.x, corner.y});
            return Corner{at.x, at.y, corner.u, corner.v, corner.color};
        };
        const Patch whole{turned(patch[0]), turned(patch[1]), turned(patch[2]), turned(patch[3])};
        holds(rotation.screen(), bounds_of(whole)) ? send(whole, id) : send_cut(whole, id);
    }

    /// Fills abutting cells between two rows. Most can be cut to the screen while they are still upright, by moving
    /// their borders to the ends of those rows.
    PSEUDO3D_KERNEL void fill_cells(float top, float bottom, std::span<const Border> borders,
                                    std::span<const Color> colors) {
        // Rows that are cut differently meet at a slant, where rounding could leave a pixel between them.
        if (colors[0].a == 255) bottom += 1.0f / 64;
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
        int left = side(borders[0]);
        Point upper = corner(borders[0].top, high, top), lower = corner(borders[0].bottom, low, bottom);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const Border from = borders[i], to = borders[i + 1];
            const int right = side(to);
            const std::array points{upper, lower, corner(to.bottom, low, bottom), corner(to.top, high, top)};
            if (left == 2 || right == 2)
                send_turned(
                    patch_of({{{from.top, top}, {from.bottom, bottom}, {to.bottom, bottom}, {to.top, top}}}, colors[i]),
                    {});
            else if (left != right || left == 0)
                send(points, colors[i]);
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
    void send(const Blit& blit) override { painter_.draw(blit); }
    void send(const Patch& patch, std::optional<int> id) override {
        send_patch(patch, id, rotation.screen(), painter_);
    }
    PSEUDO3D_KERNEL void send(const std::array<Point, 4>& points, Color color) override {
        send_patch(patch_of(points, color), {}, rotation.screen(), painter_);
    }
    void send(Outline& outline, Color color, const Rect& clip) override {
        paint_outline(outline, color, clip, painter_);
    }

    P& painter_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_PEN_HPP
