// Part of world.hpp: lights, lamps and weather, as plain data.

#ifndef PSEUDO3D_WORLD_LIGHTS_HPP
#define PSEUDO3D_WORLD_LIGHTS_HPP

#include "../road.hpp"

namespace pseudo3d {

inline constexpr int max_lamps = 262'144; ///< in one stage

/// Which way a Light shines.
enum class Aim : std::uint8_t {
    around, ///< at a distance d it has (1 - (d / range)^2)^2 of its colour
    down,   ///< the same, with d measured from the ground under it
    ahead,  ///< a beam along the road, shaped as in BeamOptions
    behind, ///< the same toward lower z
};

/// It lights ground, walls and sprites, except where a hill or a wall is in the way. Lengths are in world units.
struct Light {
    Position position{};        ///< its `lift` is above the ground
    Color color{255, 222, 160}; ///< what it adds to the ambient light at its brightest. Its opacity is its strength.
    float range = 3000;         ///< at most the world's sight
    Aim aim = Aim::around;      ///< all round, or as a beam
    float flare = 0;            ///< the radius of the halo round it, which also shows in a wet road
    float spread = 20;          ///< of a beam, in degrees from its axis to its edge; 0 to 80
};

/// A row of lamps, or one alone. In the open they stand on posts and come on toward dusk. In a tunnel they hang inside
/// it, and are always on. `offset`, `at`, `every` and `to` are as in Scenery.
struct LampRow {
    float offset = 1.3f;                 ///< of the post
    double at = 0, every = 4200, to = 0; ///< along the road, from the start of its section
    float height = 2300;                 ///< of the head
    float arm = 550;                     ///< from the post toward the middle of the road, to the head
    Color color{255, 214, 140};          ///< as in Light
    float range = 3200;                  ///< the radius of its pool
    std::string image{}; ///< a name in Level::images, in place of a plain post. Draw its arm pointing right.
};

struct Weather {
    /// The distance at which haze is 95%, in world units; 1 or more. If left out there is no fog.
    std::optional<float> visibility{};
    float rain = 0, snow = 0;   ///< 0 to 1. Rain also wets the road.
    float wind = 0;             ///< how far they drift to the right for each unit that they fall; -10 to 10
    std::optional<float> fog{}; ///< in place of Theme::fog
};

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_LIGHTS_HPP
