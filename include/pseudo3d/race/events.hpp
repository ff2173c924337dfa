// Part of race.hpp: what a Race reports, so that a game can play sounds and keep score.

#ifndef PSEUDO3D_RACE_EVENTS_HPP
#define PSEUDO3D_RACE_EVENTS_HPP

#include "collisions.hpp"

namespace pseudo3d {

/// Something that happened to any car. A hit, a pass and a pickup come once. The other kinds last, and come again when
/// they end.
struct Event {
    enum class Kind : std::uint8_t {
        hit,  ///< staying against something counts once
        pass, ///< a racer has gone by another car, which may be oncoming
        pickup,
        surface, ///< it is on a look or marking that has traction
        off_road,
        drift,
        spin,
        slipstream,
        flight
    };
    Kind kind = Kind::hit; ///< what happened
    int car = 0;           ///< its index in Race::cars()
    bool ends = false;     ///< it is the end of something that lasted, and not its start
    double time = 0;       ///< on the race's clock
    double seconds = 0;    ///< for which it lasted, if it ends
    /// That at which the two closed in a hit or a pass, or at which a flight met the ground; otherwise the car's own.
    float speed = 0;
    std::optional<int> other{}; ///< the car that was hit or passed
    int id = 0;                 ///< the image of the car, prop, pickup or marking
    std::string_view name{};    ///< of the pickup, marking or look in the level. It lasts until the next update.
    float gap = 0;              ///< between the sides of the two cars in a pass, in world units
    friend bool operator==(const Event&, const Event&) = default;
};

} // namespace pseudo3d

#endif
