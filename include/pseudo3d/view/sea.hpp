// Internal to view.hpp and walls.hpp: paints water, and cuts the land at its shore.

#ifndef PSEUDO3D_VIEW_SEA_HPP
#define PSEUDO3D_VIEW_SEA_HPP

#include "shader.hpp"
#include "slab.hpp"

namespace pseudo3d::detail {

/// A line between a `dry` crease and a `wet` one, which is just on the dry side of the shore.
[[nodiscard]] inline Crease near_shore(Crease dry, const Crease& wet, std::size_t side, const Slab& slab) {
    for (const std::size_t end : {0U, 1U}) {
        const float above = dry.spots[end].height - slab.end(end).contour.sea(side);
        const float t = 0.8f * above / std::max<float>(dry.spots[end].height - wet.spots[end].height, above + 1e-9f);
        dry.spots[end].x = mix(dry.spots[end].x, wet.spots[end].x, t);
        dry.points[end].x = mix(dry.points[end].x, wet.points[end].x, t);
    }
    return dry;
}

/// Paints the sea of one `side` as a sheet between two creases. The land is then painted over it.
inline void paint_sea(const Sea& sea, std::size_t side, std::array<Crease, 2> creases, const Slab& slab,
                      Shader& shader) {
    for (const std::size_t end : {0U, 1U})
        creases[0].points[end].y = creases[1].points[end].y = slab.end(end).at({0, slab.end(end).contour.sea(side)}).y;
    Rungs rungs = slab.piece_between(creases[0], creases[1]).in_x();
    Facet facet{corners_of(rungs), sea.color, Edges::tiled};
    if (!slab.shows(facet)) return;
    shader.fill(facet, {});
    if (!sea.texture) return;
    const GroundTexture& waves = *sea.texture;
    for (const std::size_t end : {0U, 1U})
        rungs[end] = rungs[end].scaled(waves.across / slab.end(end).slice.segment.half_width);
    facet.color = {0, 0, 0, 0};
    shader.fill(facet, {}, rungs, {waves, false, waves.tint});
}

/// Calls `visit(part, whole)` for what is above the sea of a piece on one `side`. The piece is cut in depth wherever
/// the shore crosses a crease, and each part is then cut along the shore.
template <std::invocable<const Piece&, bool> Visit>
void for_each_dry_part(const Piece& piece, std::size_t side, const Slab& slab, Visit visit) {
    const auto above = [&](std::size_t end) {
        const float sea = slab.end(end).contour.sea(side);
        return Span{piece.heights[end].left - sea, piece.heights[end].right - sea};
    };
    const Span one = above(0), other = above(1);
    if (std::min<float>({one.left, one.right, other.left, other.right}) >= 0) return visit(piece, true);
    const auto crossing = [](float from, float to) { return (from < 0) == (to < 0) ? 0 : from / (from - to); };
    const float left = crossing(one.left, other.left), right = crossing(one.right, other.right);
    const std::array cuts{0.0f, std::min<float>(left, right), std::max<float>(left, right), 1.0f};
    for (std::size_t i = 0; i + 1 < cuts.size(); ++i) {
        const auto heights = [&](float t) {
            return Span{mix(one.left, other.left, t), mix(one.right, other.right, t)};
        };
        const Span middle = heights((cuts[i] + cuts[i + 1]) / 2);
        if (cuts[i] == cuts[i + 1] || (middle.left < 0 && middle.right < 0)) continue;
        Piece part = piece;
        for (const std::size_t end : {0U, 1U}) {
            const float t = cuts[i + end];
            const Span at = heights(t);
            const float shore = at.left == at.right ? 0 : at.left / (at.left - at.right);
            const Rung whole = t > 0 && t < 1 ? rung_at(piece.rungs, t) : piece.rungs[end];
            part.rungs[end] = whole.part(middle.left < 0 ? shore : 0, middle.right < 0 ? shore : 1);
            part.xs[end] = {mix(piece.xs[0].left, piece.xs[1].left, t), mix(piece.xs[0].right, piece.xs[1].right, t)};
        }
        visit(static_cast<const Piece&>(part), false);
    }
}

/// Carries the sea on from the end of the ground to the horizon. It comes and goes over some segments.
inline void paint_open_sea(const Frame& frame, const Survey& survey, const Shade& shade, Pen& pen) {
    constexpr int fade = 24;
    const int last = survey.step_at(survey.end());
    const float part =
        limited(static_cast<float>(survey.end() - frame.distance_at(last)) / frame.segment_length(), 0, 1);
    float opacity = 0, level = 0;
    Color color{};
    for (int step = std::max<int>(last - fade, survey.first()); step <= last; ++step) {
        const Cut cut = survey.cut(step, 0);
        for (const std::size_t side : {1U, 0U}) {
            if (cut.contour.point(side, cut.contour.points(side) - 1).height >= cut.contour.sea(side)) continue;
            opacity += (step == last ? part : step == last - fade ? 1 - part : 1) / fade;
            level = cut.slice.segment.height + cut.contour.sea(side);
            color = cut.contour.shape->sides[side].sea.value_or(Sea{}).color;
            break;
        }
    }
    if (opacity <= 0) return;
    const Cut end = survey.cut(survey.end());
    const Rect area = frame.viewport().rect();
    const float shore = end.at({0, level - end.slice.segment.height}).y;
    const float top = std::max<float>(snap(frame.horizon_y()), area.top),
                bottom = std::min<float>(snap(shore) + 2, survey.skyline());
    if (top < bottom && shore > frame.horizon_y())
        pen.fill({top, bottom, area.left, area.right, area.left, area.right},
                 faded(finished(color, shade.ambient, shade.haze(end.slice.distance)), smoothstep(1.001f * opacity)));
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SEA_HPP
