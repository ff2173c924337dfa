// The circuit: from the grandstands along a coast, through a forest and a canyon, and home by a divided avenue.

#ifndef RACER_CIRCUIT_HPP
#define RACER_CIRCUIT_HPP

#include "sprites.hpp"

#include <pseudo3d/race.hpp>
#include <pseudo3d/walls.hpp>

namespace racer {

/// The values of p3::Segment::look.
enum Region : int { arena, coast, forest, canyon, tunnel, avenue, regions };

inline constexpr double start_line = 16'000; ///< its z
inline constexpr float verge = 2.3f;         ///< the furthest offset that a car can reach

struct Circuit {
    p3::Track track;
    p3::Walls walls;
    p3::Obstacles obstacles;
};

[[nodiscard]] Circuit circuit();

/// `track` with its curves and its heights multiplied.
[[nodiscard]] p3::Track scaled(const p3::Track& track, float curves, float heights);

/// The colours of each Region by day.
[[nodiscard]] p3::Theme theme();

} // namespace racer

#endif
