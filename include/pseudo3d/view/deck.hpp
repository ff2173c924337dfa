// Internal to view.hpp and walls.hpp: paints the road in one slab, which may be banked, and the walkways beside it.

#ifndef PSEUDO3D_VIEW_DECK_HPP
#define PSEUDO3D_VIEW_DECK_HPP

#include "soil.hpp"

namespace pseudo3d::detail {

/// It takes the layout of kerbs, lanes and forks from road.hpp, as level ground does.
class DeckPainter {
public:
    const RoadLayout layout;

    DeckPainter(const Frame& frame, const Theme& theme) : layout{frame, theme} {}

    /// Paints what lies over the land `between` the two sides. Returns whether the road faces the camera.
    bool paint(const Piece& between, const Turf& turf, Soil& soil) {
        const Slab& slab = soil.slab;
        const auto kerb = [&slab](std::size_t side, bool inner) {
            return slab.crease(
                [=](const Contour& at) { return Spot{at.kerb(side, inner), at.road(at.kerb(side, inner))}; });
        };
        const Crease left = kerb(0, false), right = kerb(1, false);
        if (between.xs[0].left != left.spots[0].x || between.xs[1].left != left.spots[1].x)
            paint_walkways(between, left, right, turf, soil);
        const Piece road = slab.piece_between(left, right);
        const Facet whole{corners_of(road.rungs)};
        const bool planar = slab.farther.contour.planar() && slab.nearer.contour.planar();
        // Where it comes out behind a crest, its far edge is seen against something else, and needs to be smooth.
        const Edges edges = faced_ && planar ? Edges::hard : Edges::grown;
        faced_ = !planar || !whole.faces_away(slab.nearer.slice.across);
        if (planar && !slab.shows(whole)) return faced_;
        paint_lanes(road, edges, turf, soil);
        if (slab.lying.empty()) return true;
        const std::array creases{left, planar ? right : kerb(0, true), kerb(1, true), right};
        for (std::size_t i = 0; i < (planar ? 1 : 3); ++i)
            soil.paint_lying(slab.piece_between(creases[i], creases[i + 1]));
        return true;
    }

private:
    /// The colour beside the kerbs, where a fraction `first` of that has the first stripe.
    [[nodiscard]] static Color paving(const Slab& slab, const Look& look, float first) {
        const Shape* shape = slab.nearer.contour.shape;
        if (shape == nullptr || !shape->deck) return striped(look.ground, first);
        return shaded(*shape->deck, 0.86f + 0.05f * first);
    }

    static void paint_walkways(const Piece& between, const Crease& left, const Crease& right, const Turf& turf,
                               Soil& soil) {
        const Slab& slab = soil.slab;
        for (const std::size_t side : {0U, 1U}) {
            Crease edge = side == 0 ? left : right;
            for (const std::size_t end : {0U, 1U}) {
                edge.spots[end].x = side == 0 ? between.xs[end].left : between.xs[end].right;
                edge.points[end] = slab.end(end).at(edge.spots[end]);
            }
            const Piece piece = side == 0 ? slab.piece_between(edge, left) : slab.piece_between(right, edge);
            Facet facet{corners_of(piece.rungs)};
            if (!slab.shows(facet)) continue;
            facet.color = paving(slab, turf.look, turf.stripe(piece.rungs));
            soil.fill(facet, soil.road);
            soil.paint_lying(piece);
        }
    }

    /// The wide cells have these `edges`, and run on under the kerbs and dashes, which then get smooth sides.
    PSEUDO3D_KERNEL void paint_lanes(const Piece& road, Edges edges, const Turf& turf, Soil& soil) {
        const Slab& slab = soil.slab;
        const float first = turf.stripe(road.rungs);
        Palette colors = RoadLayout::palette(turf.look, first);
        colors[ground_layer] = paving(slab, turf.look, first);
        for (const std::size_t end : {0U, 1U}) layout.measure(lines_[end], slab.end(end).slice);
        RoadLayout::lay_out(lines_[0], lines_[1], colors, cells_);
        if (cells_.count < 3) return;
        const std::array units{1 / slab.farther.slice.across, 1 / slab.nearer.slice.across};
        const auto x = [&](std::size_t end, float column) { return (column - slab.end(end).slice.x) * units[end]; };
        const auto point = [&](std::size_t end, float column) {
            const Cut& cut = slab.end(end);
            return Point{column, cut.slice.y - cut.down * cut.contour.road(x(end, column))};
        };
        // The smooth outer side of each kerb needs some ground under it.
        const std::size_t skipped = soil.shader.pen.exact ? 1 : 0;
        cells_.borders[0] = cells_.borders[1];
        cells_.borders[cells_.count] = cells_.borders[cells_.count - 1];
        for_each_cell(
            cells_, skipped, cells_.count - skipped, [&](Border left, Border right, Layer layer, bool narrow) {
                if (units[1] < 0) std::swap(left, right);
                Facet facet{{point(1, left.bottom), point(0, left.top), point(0, right.top), point(1, right.bottom)},
                            colors[layer],
                            narrow ? Edges::marking : edges};
                if (slab.shows(facet)) soil.fill(facet, soil.road);
            });
    }

    std::array<RoadLayout::Line, 2> lines_;
    Cells cells_;
    bool faced_ = false; ///< the last road that it painted faced the camera
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_DECK_HPP
