// Internal to view.hpp and walls.hpp: a slab of the world, and the pieces of ground in it.
//
// In every pair here, the far end comes first.

#ifndef PSEUDO3D_VIEW_SLAB_HPP
#define PSEUDO3D_VIEW_SLAB_HPP

#include "survey.hpp"
#include "textures.hpp"

namespace pseudo3d::detail {

/// A line along a slab at which the ground bends.
struct Crease {
    std::array<Spot, 2> spots{};
    std::array<Point, 2> points{};
};

/// The ground between two creases. The measure of its rungs runs from 0 on the left to 1 on the right.
struct Piece {
    Rungs rungs{};
    std::array<Span, 2> xs{}, heights{};

    /// The same rungs, measured in world x.
    [[nodiscard]] Rungs in_x() const {
        return {rungs[0].scaled(xs[0].right - xs[0].left, xs[0].left),
                rungs[1].scaled(xs[1].right - xs[1].left, xs[1].left)};
    }

    /// How much it rises from left to right, and over how much x, at both ends together.
    [[nodiscard]] Spot slope() const {
        return {xs[0].right + xs[1].right - xs[0].left - xs[1].left,
                heights[0].right + heights[1].right - heights[0].left - heights[1].left};
    }
};

/// What lies between two distances that are close together.
struct Slab {
    const Cut &farther, &nearer;
    Rect clip{};
    Rect open{};                          ///< the part of `clip` that nearer ground may leave in view
    std::span<const PlacedStrip> lying{}; ///< the strips on its ground

    [[nodiscard]] const Cut& end(std::size_t which) const { return which == 0 ? farther : nearer; }
    [[nodiscard]] double z() const { return (farther.slice.z + nearer.slice.z) / 2; }

    template <std::invocable<const Contour&> SpotOn>
    [[nodiscard]] Crease crease(SpotOn spot_on) const {
        const Spot one = spot_on(farther.contour), other = spot_on(nearer.contour);
        return {{one, other}, {farther.at(one), nearer.at(other)}};
    }

    [[nodiscard]] Piece piece_between(const Crease& left, const Crease& right) const {
        const auto& [a, b] = left.spots;
        const auto& [c, d] = right.spots;
        return {{Rung{left.points[0], right.points[0], {0, 1}, farther.slice.distance, farther.slice.z},
                 Rung{left.points[1], right.points[1], {0, 1}, nearer.slice.distance, nearer.slice.z}},
                {Span{a.x, c.x}, Span{b.x, d.x}},
                {Span{a.height, c.height}, Span{b.height, d.height}}};
    }

    [[nodiscard]] bool shows(const Facet& facet) const {
        return !overlap(facet.bounds, open).empty() && !facet.faces_away(nearer.slice.across);
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SLAB_HPP
