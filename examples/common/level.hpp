// The examples' art and the demo's lap, as levels.

#ifndef DEMO_LEVEL_HPP
#define DEMO_LEVEL_HPP

#include "night_art.hpp"

#include <pseudo3d/world.hpp>

namespace demo {

/// The image of a car, with its lamps. A car that faces the viewer shows its headlamps, and any other its tail lamps.
[[nodiscard]] p3::Image car_image(int id, const CarFrame& frame);

/// Tells `level` of every car, and its lamps.
void add_cars(p3::Level& level);

/// `level` with those cars, and the views from which a View picks the image for each angle.
[[nodiscard]] p3::Level with_turning_cars(p3::Level level);

/// A level with no stages yet, which has the sky by day and night.
[[nodiscard]] p3::Level sky_level();

/// The same, with every car and all of stock().
[[nodiscard]] p3::Level art_level();

/// The bends and hills of track() as a circuit, with guardrails.
[[nodiscard]] p3::Level lap_level();

} // namespace demo

#endif
