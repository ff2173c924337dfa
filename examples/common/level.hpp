// The examples' art and the demo's lap, as levels.

#ifndef DEMO_LEVEL_HPP
#define DEMO_LEVEL_HPP

#include "night_art.hpp"

#include <pseudo3d/world.hpp>

namespace demo {

/// The image of a car, with its lamps. A car that faces the viewer shows its headlamps, and any other its tail lamps.
[[nodiscard]] p3::Image car_image(int id, const CarFrame& frame);

/// A level with no stages yet. It has the sky by day and night, every car, and this scenery by name: "broadleaf",
/// "pine", "palm", "bush", "rock" and "arrow".
[[nodiscard]] p3::Level art_level();

/// The bends and hills of track() as a circuit, with guardrails.
[[nodiscard]] p3::Level lap_level();

} // namespace demo

#endif
