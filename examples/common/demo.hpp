// The tracks, the look and the drive that the examples and benchmarks share.

#ifndef DEMO_DEMO_HPP
#define DEMO_DEMO_HPP

#include "art.hpp"

namespace demo {

inline constexpr double cruise_speed = 5200; ///< world units a second

/// The bends and hills of track().
inline constexpr auto sections = std::to_array<p3::Section>({{60, 0, 0},
                                                             {80, 3, 1600},
                                                             {50, 0, -1600},
                                                             {90, -4, 0},
                                                             {40, 0, 2400},
                                                             {70, 2.5f, -2400},
                                                             {60, -2, 800},
                                                             {50, 0, -800},
                                                             {70, 4, 0}});

/// A lap of 570 segments with trees and signs, for a default p3::Projector.
[[nodiscard]] p3::Track track(bool hills = true);

/// A clear day, with sun, clouds and two layers of far hills.
[[nodiscard]] p3::Theme theme();

/// The camera, and the player's car to pass to project() as a moving prop.
struct Scene {
    p3::Camera camera{};
    p3::Prop car{};
};

/// The player's car, which leans from -1 (fully left) to 1 (fully right).
[[nodiscard]] p3::Prop player_car(double z, float offset, float lean);

/// The scene with the camera at `z` on track(). Allocates nothing once warm.
[[nodiscard]] Scene drive(const p3::Track& track, double z, float curve_strength = 1);

/// A flat two-lane lap built from ramps, whose curves are slopes; and what goes with it, as above.
[[nodiscard]] p3::Track ramp_track();
[[nodiscard]] p3::Theme ramp_theme();
[[nodiscard]] Scene ramp_drive(const p3::Track& track, double z, float curve_strength = 1);
inline constexpr p3::ProjectorOptions ramp_projector{.draw_segments = 76};

} // namespace demo

#endif
