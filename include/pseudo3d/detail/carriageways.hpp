// Internal: what walls, worlds and races ask about the two carriageways of a road.

#ifndef PSEUDO3D_DETAIL_CARRIAGEWAYS_HPP
#define PSEUDO3D_DETAIL_CARRIAGEWAYS_HPP

#include "../road.hpp"

namespace pseudo3d::detail {

/// From the centre of one to that of the other; 0 where there is only one.
[[nodiscard]] inline float separation(const Segment& road) { return road.centers[1] - road.centers[0]; }

/// The one that is nearer to world `x`.
[[nodiscard]] inline Anchor nearer_carriageway(const Segment& road, float x) {
    return x - road.centers[0] < road.centers[1] - x ? Anchor::left : Anchor::right;
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_DETAIL_CARRIAGEWAYS_HPP
