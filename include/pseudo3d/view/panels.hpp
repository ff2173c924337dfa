// Internal to view.hpp and walls.hpp: paints the panels that stand between two slabs.

#ifndef PSEUDO3D_VIEW_PANELS_HPP
#define PSEUDO3D_VIEW_PANELS_HPP

#include "strips.hpp"

namespace pseudo3d::detail {

/// Where the ground falls away under the foot of a panel, carries the panel on down to it. Nearer ground hides the
/// rest.
inline void paint_footing(Point one, Point other, Color color, const Finish& finish, const Cut& cut, Shader& shader) {
    constexpr int samples = 8;
    if (std::abs(one.x - other.x) < 0.05f * cut.slice.scale * cut.slice.segment.half_width) return;
    float gap = 0;
    for (int i = 0; i <= samples; ++i) {
        const float t = static_cast<float>(i) / samples;
        gap = std::max<float>(gap, cut.foot(cut.x_of({mix(one.x, other.x, t), 0})).y - mix(one.y, other.y, t));
    }
    const Facet footing{{one, {one.x, one.y + 1.5f * gap}, {other.x, other.y + 1.5f * gap}, other}, color};
    if (gap > 0.25f) shader.fill(footing, finish);
}

/// Paints a panel if it reaches into `open`. The shader has entered the face at `cut`.
inline void paint_panel(const Panel& panel, const Cut& cut, const Rect& open, Facing facing, Shader& shader) {
    if (!has_room(panel, cut.slice.segment)) return;
    std::array<Point, 4> points{};
    Position middle{.z = cut.slice.z, .anchor = panel.knots[0].anchor};
    for (std::size_t i = 0; i < points.size(); ++i) {
        points[i] = place(cut, panel.knots[i]);
        middle.offset += panel.knots[i].offset / 4;
        middle.lift += panel.knots[i].lift / 4;
    }
    Facet facet{points, panel.color};
    Rect reach = facet.bounds;
    if (cut.contour.shape != nullptr) reach.bottom = open.bottom;
    if (overlap(reach, open).empty()) return;
    const bool deep = shader.shade.holds(shader.bore, middle) && shader.shade.depth_in(*shader.bore, middle.z) > 1e-4f;
    const Finish finish{deep, true, panel.glow};
    for (std::size_t i = 0; i < points.size() && cut.contour.shape != nullptr; ++i)
        if (panel.knots[i].on_ground() && panel.knots[(i + 1) % 4].on_ground())
            paint_footing(points[i], points[(i + 1) % 4], panel.color, finish, cut, shader);
    const bool coated = panel.texture && cut.up > 0;
    if (!coated && shader.even()) return shader.fill(facet, finish);

    // The shader samples the light only across a facet, so a tall one is cut into bands. Its back reads from left to
    // right as well.
    const GroundTexture texture = panel.texture.value_or(GroundTexture{});
    const double height = coated ? (points[0].y - points[1].y + points[3].y - points[2].y) / (2.0 * cut.up) : 0;
    const Span repeats = facing == Facing::ahead ? Span{0, texture.across} : Span{texture.across, 0};
    const Rungs whole{Rung{points[0], points[3], repeats, cut.slice.distance, 0},
                      Rung{points[1], points[2], repeats, cut.slice.distance, height}};
    Rung low = whole[0];
    const auto paint_up_to = [&](float part) {
        const Rungs band{low, part < 1 ? rung_at(whole, part) : whole[1]};
        low = band[1];
        facet.set(corners_of(band));
        if (overlap(facet.bounds, open).empty()) return;
        if (!coated) return shader.fill(facet, finish);
        shader.fill(facet, finish, band, {texture, false, texture.tint});
    };
    const bool first = Rung{points[0], points[1]}.length() >= Rung{points[3], points[2]}.length();
    shader.for_each_level(points[first ? 0 : 3], points[first ? 1 : 2], paint_up_to);
    paint_up_to(1);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_PANELS_HPP
