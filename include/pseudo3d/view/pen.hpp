// Internal to view.hpp and walls.hpp: hands shapes to any Painter, turned by the camera's roll.

#ifndef PSEUDO3D_VIEW_PEN_HPP
#define PSEUDO3D_VIEW_PEN_HPP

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

[[nodiscard]] inline bool holds(const Rect& outer, const Rect& inner) {
    return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
}

/// Calls `visit` with patches that tile the part of `patch` inside `clip`. One that is convex, in one colour and not
/// `textured` is cut as a whole, which is quicker than cutting its two triangles.
template <std::invocable<const Patch&> Visit>
void for_each_part(const Patch& patch, bool textured, const Rect& clip, Visit visit) {
    const Rect box = bounds_of(patch);
    if (overlap(box, clip).empty() || room_for(patch, clip).empty()) return;
    if (holds(clip, box)) return visit(patch);
    const auto point = [&patch](std::size_t i) { return Point{patch[i % 4].x, patch[i % 4].y}; };
    int clockwise = 0;
    bool plain = !textured;
    for (std::size_t i = 0; i < 4 && plain; ++i) {
        clockwise += static_cast<int>(turn(point(i), point(i + 1), point(i + 2)) > 0);
        plain = patch[i].color == patch[0].color;
    }
    if (plain && clockwise % 4 == 0) return for_each_part({{patch[0], patch[1], patch[2], patch[3]}, 4}, clip, visit);
    for (std::size_t second = 1; second <= 2; ++second)
        for_each_part({{patch[0], patch[second], patch[second + 1]}, 3}, clip, visit);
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
        const float one = (middle_.y - y) * sine_ / cosine_, other = (y - middle_.y) * cosine_ / sine_;
        const float wide = screen_.width() / 2 / std::abs(cosine_), tall = screen_.height() / 2 / std::abs(sine_);
        return {middle_.x + std::max<float>(one - wide, other - tall), middle_.x + std::min<float>(one + wide, other + tall)};
    }

    /// Whether a corner of the screen lies between two rows of the upright picture, so that chord() bends there.
    [[nodiscard]] bool has_corner(float top, float bottom) const {
        const float x = screen_.width() / 2 * sine_, y = screen_.height() / 2 * cosine_;
        const auto between = [&](float row) { return middle_.y + row > top && middle_.y + row < bottom; };
        return between(x + y) || between(x - y) || between(y - x) || between(-x - y);
    }

private:
    Rect screen_{};
    Viewport upright_{};
    Point middle_{(screen_.left + screen_.right) / 2, (screen_.top + screen_.bottom) / 2};
    float angle_ = 0, cosine_ = 1, sine_ = 0;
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
        const std::array borders{Border{shape.top_left, shape.bottom_left}, Border{shape.top_right, shape.bottom_right}};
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
    void paint(const Patch& patch, std::optional<int> id, const Rect& clip) {
        const Rect box = bounds_of(patch);
        // A rolled picture is cut once it has been turned.
        const bool uncut = holds(clip, box) || (rotation.turns() && holds(clip, overlap(box, area_)));
        if (!uncut) return for_each_part(patch, id.has_value(), clip, [&](const Patch& part) { id ? draw_patch(*id, part) : fill_patch(part); });
        if (!is_finite(patch[0].x + patch[0].y + patch[1].x + patch[1].y + patch[2].x + patch[2].y + patch[3].x + patch[3].y)) return;
        rotation.turns() ? send_turned(patch, id) : send(patch, id);
    }

    /// As paint_polygon().
    void paint(std::span<const Point> points, Color color, const Rect& clip) {
        if (room_for(points, clip).empty()) return;
        Outline outline;
        for (const Point& point : points) outline.add({point.x, point.y});
        if (!rotation.turns()) return send(outline, color, clip);
        outline.clip(clip);
        for (Corner& corner : std::span{outline.corners.data(), outline.count}) turn_corner(corner);
        send(outline, color, rotation.screen());
    }

protected:
    Pen(const Rotation& turned, bool patches, bool smooth) : rotation{turned}, has_patches{patches}, exact{patches && !smooth} {}
    ~Pen() = default;

    // These are on the screen, and all but the outline lie inside it.
    virtual void send(const Trapezoid& shape, Color color) = 0;
    virtual void send(const Blit& blit) = 0;
    virtual void send(const Patch& patch, std::optional<int> id) = 0;
    virtual void send(Outline& outline, Color color, const Rect& clip) = 0;

private:
    void turn_corner(Corner& corner) const {
        const Point at = rotation({corner.x, corner.y});
        corner.x = at.x;
        corner.y = at.y;
    }

    void send_turned(Patch patch, std::optional<int> id) {
        for (Corner& corner : patch) turn_corner(corner);
        if (holds(rotation.screen(), bounds_of(patch))) return send(patch, id);
        for_each_part(patch, id.has_value(), rotation.screen(), [&](const Patch& part) { send(part, id); });
    }

    /// Fills abutting cells between two rows. Most can be cut to the screen while they are still upright, by moving
    /// their borders to the ends of those rows.
    void fill_cells(float top, float bottom, std::span<const Border> borders, std::span<const Color> colors) {
        // Rows that are cut differently meet at a slant, where rounding could leave a pixel between them.
        if (colors[0].a == 255) bottom += 1.0f / 64;
        const Span high = rotation.chord(top), low = rotation.chord(bottom);
        const bool straight = !rotation.has_corner(top, bottom);
        if (straight && (high.left > high.right || low.left > low.right)) return;
        const auto crosses = [&](const Border& at) {
            return (at.top < high.left) != (at.bottom < low.left) || (at.top > high.right) != (at.bottom > low.right);
        };
        const auto corner = [this, &screen = rotation.screen()](float x, const Span& chord, float y, Color color) {
            const Point at = rotation({std::min<float>(std::max<float>(x, chord.left), chord.right), y});
            return Corner{std::min<float>(std::max<float>(at.x, screen.left), screen.right),
                          std::min<float>(std::max<float>(at.y, screen.top), screen.bottom), 0, 0, color};
        };
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const Border left = borders[i], right = borders[i + 1];
            const Color color = colors[i];
            if (!straight || crosses(left) || crosses(right)) {
                send_turned({Corner{left.top, top, 0, 0, color}, {left.bottom, bottom, 0, 0, color},
                             {right.bottom, bottom, 0, 0, color}, {right.top, top, 0, 0, color}}, {});
            } else if (right.top >= high.left && left.top <= high.right) {
                send({corner(left.top, high, top, color), corner(left.bottom, low, bottom, color),
                      corner(right.bottom, low, bottom, color), corner(right.top, high, top, color)}, {});
            }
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
    void send(const Patch& patch, std::optional<int> id) override { send_patch(patch, id, rotation.screen(), painter_); }
    void send(Outline& outline, Color color, const Rect& clip) override { paint_outline(outline, color, clip, painter_); }

    P& painter_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_PEN_HPP
