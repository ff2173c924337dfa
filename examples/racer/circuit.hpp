// The circuit: from the grandstands along a coast, through a forest and a canyon, and home by a divided avenue.

#ifndef RACER_CIRCUIT_HPP
#define RACER_CIRCUIT_HPP

#include "sprites.hpp"

#include <pseudo3d/world.hpp>

namespace racer {

inline constexpr double start_line = 16'000; ///< its z
inline constexpr float verge = 2.3f;         ///< the furthest offset that a car can reach

/// The circuit, with its curves and its heights multiplied.
[[nodiscard]] p3::Level circuit(float curves = 1, float heights = 1);

} // namespace racer

#endif
