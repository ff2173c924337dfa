// Part of world.hpp: what the ground does to the cars on it, as plain data.

#ifndef PSEUDO3D_WORLD_TRACTION_HPP
#define PSEUDO3D_WORLD_TRACTION_HPP

#include "../road.hpp"

namespace pseudo3d {

/// What a look or a marking is like to drive on. Ice has little grip, sand has drag, and a pad has boost.
struct Traction {
    float grip = 1;  ///< multiplies steering, acceleration and braking; 0.05 to 10
    float drag = 0;  ///< slows a car as Handling::off_road_drag does, and adds to that; 0 to 1,000
    float boost = 0; ///< a car at full throttle goes at least this fraction of its top speed; 0 to 10
};

/// That of one look.
struct LookTraction {
    Traction on_road{}, off_road{}; ///< on the road, and beside it
};

/// A ramp on the road. It throws a car into the air if that car's Handling has gravity.
struct Jump {
    double at = 0;                                          ///< of its foot, from the start of its section
    float offset = 0;                                       ///< of its middle
    float width = 1200, length = 1600, height = 300;        ///< in world units
    Stripes colors{Color{255, 204, 40}, Color{36, 36, 48}}; ///< of its stripes
};

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_TRACTION_HPP
