// pseudo3d/race/driving.hpp: moves a car by its Controls, and an autopilot that works them.
//
//     p3::Car car;
//     car = p3::drive(track, car, {.steer = -1, .throttle = 1}, p3::Handling{}, 1.0 / 60);
//
// On a Way, both also know its banks, traction, jumps and oncoming lanes.

#ifndef PSEUDO3D_RACE_DRIVING_HPP
#define PSEUDO3D_RACE_DRIVING_HPP

#include "driver.hpp"
#include "motion.hpp"

namespace pseudo3d {

/// Whether the middle of `car` is over a carriageway.
template <Road R>
[[nodiscard]] bool on_road(const R& road, const Car& car) {
    const Segment segment = segment_at(road, car.z);
    return detail::on_carriageway(segment, segment.x_at(car.offset, car.anchor));
}

/// `car` after `seconds`, 0 to 1, with nothing in its way. Any of its numbers that is not finite counts as 0.
/// `handling` is not checked here: see error_in().
template <Road R>
[[nodiscard]] Car drive(const R& road, Car car, const Controls& controls, const Handling& handling, double seconds) {
    using namespace race_detail;
    seconds = limited(seconds, 0, 1);
    make_sound(car, 1e12f);
    const Footing ground = footing_of(road, car, car.velocity() * seconds);
    const double from = car.z;
    settle(road, ground.road, car);
    advance(car, ground, clamped(controls), handling, seconds);
    car.z = limited(car.z, -max_z, max_z); // nothing has checked the handling
    car.anchor = bound_anchor(road, car.z).value_or(car.anchor);
    if (may_leave_ground(car, ground, handling))
        fall(car, ground, footing_of(road, car, car.z - from), handling, static_cast<float>(seconds));
    return car;
}

/// The controls of a good driver: it keeps to the road, brakes before hard bends, and passes or follows `others`. On a
/// Way it also goes round what stands on the road. It remembers nothing, so ask anew for each step.
template <Road R>
[[nodiscard]] Controls autopilot(const R& road, Car car, std::span<const Car> others = {},
                                 const Handling& handling = {}) {
    using namespace race_detail;
    make_sound(car, 1e12f);
    const Footing ground = footing_of(road, car);
    const Manner manner{.look_ahead = 20 * road.segment_length()};
    Outlook outlook;
    settle(road, ground.road, car);
    outlook.survey(road, car, ground, handling, manner);
    const Claim own = claim_of(car, ground.road, outlook);
    const auto neighbours = [&](int toward, float reach, const auto& visit) {
        for (Car other : others) {
            const double ahead = car.direction() * distance_along(road, car.z, other.z);
            if (!within(toward * ahead, 0, reach + other.body.length) || (ahead == 0 && other.offset == car.offset))
                continue;
            // Cars turn with their carriageway, so two of them are compared at one z.
            settle(road, ground.road, other);
            visit(seen_by(car, own, other, claim_of(other, ground.road, outlook), static_cast<float>(std::abs(ahead)),
                          other.anchor == car.anchor));
        }
    };
    const Driver<decltype(neighbours)> driver{car, ground, handling, manner, outlook, neighbours};
    bool waits = false;
    return driver.controls(driver.choose(car.offset), 1.0f / 30, waits);
}

} // namespace pseudo3d

#endif
