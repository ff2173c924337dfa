// Part of race.hpp: when two moving rectangles meet, however fast they go.

#ifndef PSEUDO3D_RACE_COLLISIONS_HPP
#define PSEUDO3D_RACE_COLLISIONS_HPP

#include "car.hpp"

namespace pseudo3d {

/// A rectangle on the ground whose middle moves in a straight line during a step, in world units.
struct Sweep {
    double from_z = 0, to_z = 0;  ///< its middle along the road, at the step's start and end
    double from_x = 0, to_x = 0;  ///< and across the road
    double width = 0, length = 0; ///< across the road, and along it
};

/// How one Sweep meets another.
struct Contact {
    double share = 0;  ///< of the step that had passed, 0 to 1
    bool side = false; ///< they met side to side, not end to end
    int direction = 1; ///< 1 if the other lies ahead, or to the right for a side; otherwise -1
};

/// The first moment at which `a` runs into `b`, on a loop of length `lap` or, with 0, on a road that never repeats.
/// Two that overlap from the start meet only if they move deeper. Nothing meets what is not finite.
[[nodiscard]] inline std::optional<Contact> first_contact(const Sweep& a, const Sweep& b, double lap = 0) {
    // Each axis is turned so that `a` closes on `b` in the positive direction.
    const double closing_x = (a.to_x - a.from_x) - (b.to_x - b.from_x);
    const double closing_z = (a.to_z - a.from_z) - (b.to_z - b.from_z);
    const int sign_x = closing_x < 0 ? -1 : 1, sign_z = closing_z < 0 ? -1 : 1;
    const double speed_x = std::abs(closing_x), speed_z = std::abs(closing_z);
    const double half_x = (a.width + b.width) / 2, half_z = (a.length + b.length) / 2;
    const double x = (b.from_x - a.from_x) * sign_x;
    if (!is_finite(speed_x + speed_z + half_x + half_z + x + lap)) return {};
    if (x <= -half_x || x - half_x >= speed_x) return {};

    const double level = x > half_x ? (x - half_x) / speed_x : 0; // when they begin to share a lane
    double z = (b.from_z - a.from_z) * sign_z - speed_z * level;
    if (lap > 0) z = wrap(z + half_z, lap) - half_z;
    if (z < -half_z || z - half_z > speed_z * (1 - level)) return {};
    if (z >= half_z) {
        if (speed_z <= 0) return {};
        const double share = level + (z - half_z) / speed_z;
        if (x - speed_x * share <= -half_x) return {};
        return Contact{share, false, sign_z};
    }
    if (x >= half_x) return Contact{level, true, sign_x};
    const bool side = half_x - std::abs(x) < half_z - std::abs(z);
    if (side ? x <= 0 || speed_x <= 0 : z <= 0 || speed_z <= 0) return {};
    return Contact{0, side, side ? sign_x : sign_z};
}

enum class Struck : std::uint8_t { car, prop, wall };

/// Something that a player ran into.
struct Collision {
    int player = 0;            ///< who ran into it
    Struck what = Struck::car; ///< the kind of thing that it was
    std::size_t index = 0;     ///< of a car, in Race::cars()
    int id = 0;                ///< the image of a car or prop
    Contact contact{};         ///< when in the step, and on which side
    float speed = 0;           ///< at which the two closed, in world units a second
    double time = 0;           ///< on the race's clock
    double z = 0;              ///< of the player, at that time
};

} // namespace pseudo3d

#endif
