// What the HUD and the effects paint on, so that they are compiled once for every kind of Painter.

#ifndef RACER_OVERLAY_HPP
#define RACER_OVERLAY_HPP

#include "common/art.hpp"

#include <pseudo3d/shapes.hpp>

namespace racer {

/// A Painter for one viewport of another. (0, 0) is the viewport's top left, and nothing is painted outside it.
class Overlay {
public:
    /// `painter` must outlive the Overlay.
    template <p3::Painter P>
    Overlay(const p3::Viewport& viewport, P& painter)
        : area_{viewport.rect()}, target_{&painter,
                                          [](void* to, const p3::Trapezoid& shape, p3::Color color) {
                                              static_cast<P*>(to)->fill(shape, color);
                                          },
                                          [](void* to, const p3::Blit& blit) { static_cast<P*>(to)->draw(blit); }} {}

    /// The whole viewport, in the Overlay's own pixels.
    [[nodiscard]] p3::Rect rect() const { return {0, 0, area_.width(), area_.height()}; }

    /// Takes a point or a sprite from the pixels of the Painter underneath to those of the Overlay.
    [[nodiscard]] p3::Point local(p3::Point at) const { return {at.x - area_.left, at.y - area_.top}; }
    [[nodiscard]] p3::Sprite local(p3::Sprite sprite) const {
        sprite.x -= area_.left;
        sprite.y -= area_.top;
        sprite.clip_y -= area_.top;
        return sprite;
    }

    void fill(const p3::Trapezoid& shape, p3::Color color) {
        const float x = area_.left, top = shape.top + area_.top, bottom = shape.bottom + area_.top;
        const std::array<p3::Point, 4> corners{{{shape.top_left + x, top},
                                                {shape.top_right + x, top},
                                                {shape.bottom_right + x, bottom},
                                                {shape.bottom_left + x, bottom}}};
        if (std::all_of(corners.begin(), corners.end(), [this](p3::Point at) { return holds(at); }))
            target_.fill({top, bottom, corners[0].x, corners[1].x, corners[3].x, corners[2].x}, color);
        else
            p3::paint_polygon(corners, color, area_, target_);
    }

    void draw(p3::Blit blit) {
        const auto [left, top, right, bottom] = blit.target;
        blit.target = {left + area_.left, top + area_.top, right + area_.left, bottom + area_.top};
        p3::paint_blit(blit, area_, target_);
    }

private:
    /// The Painter underneath, without its type.
    struct Target {
        void* painter;
        void (*fill_on)(void*, const p3::Trapezoid&, p3::Color);
        void (*draw_on)(void*, const p3::Blit&);

        void fill(const p3::Trapezoid& shape, p3::Color color) const { fill_on(painter, shape, color); }
        void draw(const p3::Blit& blit) const { draw_on(painter, blit); }
    };

    [[nodiscard]] bool holds(p3::Point at) const {
        return at.x >= area_.left && at.x <= area_.right && at.y >= area_.top && at.y <= area_.bottom;
    }

    p3::Rect area_;
    Target target_;
};

} // namespace racer

#endif
