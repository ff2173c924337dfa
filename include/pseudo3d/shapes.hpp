// pseudo3d/shapes.hpp: polygons, gradients, textured quads and rotated sprites, clipped, on any Painter.
//
// A first road needs none of these. The other companions draw with them, and a Painter that offers the
// optional operations here makes them fast; one that does not gets the same picture from fill() and draw().

#ifndef PSEUDO3D_SHAPES_HPP
#define PSEUDO3D_SHAPES_HPP

#include "road.hpp"
#include "shapes/cells.hpp"
#include "shapes/outline.hpp"

namespace pseudo3d {

/// Calls `visit` with each row of pixels that `patch` covers inside `clip`. Use it to write fill_patch() and
/// draw_patch() for a software Painter. A patch with a corner that is not finite covers nothing.
template <std::invocable<const PatchRow&> Visit>
void scan_patch(const Patch& patch, const Rect& clip, Visit visit) {
    const Rect area = detail::room_for(patch, clip);
    for (std::size_t second = 1; second <= 2 && !area.empty(); ++second)
        for (detail::TriangleRows rows{patch, second, area}; const PatchRow* row = rows.next();) visit(*row);
}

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
    Patch finite = patch;
    for (Corner& at : finite) at = {at.x, at.y, limited(at.u, -1e15f, 1e15f), limited(at.v, -1e15f, 1e15f), at.color};
    for (std::size_t second = 1; second <= 2; ++second) detail::for_each_part(finite, second, second + 1, area, send);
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
