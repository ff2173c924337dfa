// pseudo3d/race/car.hpp: what the parts of race.hpp share: a car's size, its state and its tuning.

#ifndef PSEUDO3D_RACE_CAR_HPP
#define PSEUDO3D_RACE_CAR_HPP

#include "../detail/carriageways.hpp"

namespace pseudo3d {

/// How a car is drawn, and the room that it takes. Sizes are in world units, 0.001 to 1,000,000.
struct CarBody {
    int id = 0;                      ///< which image
    float width = 700, height = 450; ///< of its image, and of what can be hit
    float length = 400;              ///< half of it lies ahead of the car's z, and half behind
    Color tint = white;              ///< multiplies the image's colours
    float mass = 1; ///< in any unit, 0.001 to 1,000,000: of two cars that touch, the lighter gives way more
    friend bool operator==(const CarBody&, const CarBody&) = default;
};

/// A car on the road. It keeps its place on its own carriageway, wherever the centre line goes.
struct Car {
    double z = 0;                        ///< never wrapped, so that it counts laps too
    float offset = 0;                    ///< as in Position
    float speed = 0;                     ///< in world units a second; negative in reverse
    CarBody body{};                      ///< its image and size
    Anchor anchor = Anchor::center_line; ///< becomes the nearer carriageway once the car is driven
    int stage = 0;                       ///< in a Race: the index in Level::stages of the stage that it is on
    float steering = 0;                  ///< in a Race: its wheel from -1 to 1, eased, for choosing its image
    float braking = 0;                   ///< in a Race: how bright its brake lights are, 0 to 1
    bool oncoming = false;               ///< it points toward lesser z, so that is where a positive speed takes it
    float slide = 0;    ///< how fast it is being shoved toward greater offsets, in world units a second; it dies away
    float slip = 0;     ///< the degrees by which it points right of where it is going
    float spin = 0;     ///< the degrees that it has yet to spin to its right, out of control: 360 is one turn
    float lift = 0;     ///< above the road
    float climb = 0;    ///< how fast it rises, in world units a second, where its Handling has gravity
    float draft = 0;    ///< in a Race: how much of a slipstream it has, 0 to 1
    float presence = 1; ///< in a Race: oncoming traffic fades to 0 where it has no lane, and is solid from 0.5
    bool drifting = false, flying = false; ///< whether it is in a drift, and in the air
    bool held = false;                     ///< in a Race: something that it cannot move is in its way

    [[nodiscard]] Position position() const { return {z, offset, lift, anchor}; }

    /// The car as Projector::project() takes it.
    [[nodiscard]] Prop prop() const {
        return {z, offset, body.width, body.height, body.id, lift, body.tint, false, anchor};
    }

    /// 1, or -1 if it is oncoming; and the rate at which its z grows.
    [[nodiscard]] float direction() const { return oncoming ? -1.0f : 1.0f; }
    [[nodiscard]] float velocity() const { return direction() * speed; }

    friend bool operator==(const Car&, const Car&) = default;
};

/// How cars drive. Speeds other than the first are fractions of top speed, 0 to 1; rates are such fractions a second,
/// 0 to 1,000.
struct Handling {
    float top_speed = 12'000;     ///< in world units a second; 0.001 to 1,000,000,000
    float acceleration = 0.2f;    ///< rate; at least 0.001
    float braking = 1;            ///< rate; at least 0.001
    float coasting = 0.2f;        ///< rate
    float reverse_speed = 0.2f;   ///< 0 for a car with no reverse gear
    float off_road_drag = 0.5f;   ///< a further rate, off the road and above off_road_speed
    float off_road_speed = 0.25f; ///< what the drag slows a car to
    float steering = 2;           ///< half-widths a second at top speed; 0 to 1,000
    float push = 0.3f;        ///< a bend pushes outward by push * curve * speed fraction of full steering; 0 to 1,000
    float max_offset = 3;     ///< how far a car strays from the middle of its carriageway; 0 to 1,000
    float bump_speed = 0.8f;  ///< two cars part at 1 - bump_speed of the speed at which they closed
    float crash_speed = 0.2f; ///< after running into scenery
    float scrape_drag = 0.6f; ///< rate, while rubbing along anything
    float banking = 1;        ///< the push of a bend falls by this times the slope of a bank into it; 0 to 1,000
    float gravity = 0;        ///< in world units a second squared, up to 1e12; with 0 a car never leaves the ground
    float drift = 0;          ///< the further fraction of full steering in a drift, 0 to 10; 0 for no drifting
    float drift_angle = 30;   ///< the slip of a full drift, in degrees; 1 to 90
    float drift_drag = 0.05f; ///< rate, in a full drift
    float slipstream = 0;     ///< the further fraction of top speed close behind another car; 0 to 10
    friend bool operator==(const Handling&, const Handling&) = default;
};

/// The first fault in `handling`; empty if there is none.
[[nodiscard]] inline std::string error_in(const Handling& handling) {
    Checker checker;
    checker.item("handling").range("top_speed", handling.top_speed, 0.001, 1e9);
    checker.range("acceleration", handling.acceleration, 0.001, 1000).range("braking", handling.braking, 0.001, 1000);
    checker.range("coasting", handling.coasting, 0, 1000).range("reverse_speed", handling.reverse_speed, 0, 1);
    checker.range("off_road_drag", handling.off_road_drag, 0, 1000);
    checker.range("off_road_speed", handling.off_road_speed, 0, 1);
    checker.range("steering", handling.steering, 0, 1000).range("push", handling.push, 0, 1000);
    checker.range("max_offset", handling.max_offset, 0, 1000).range("bump_speed", handling.bump_speed, 0, 1);
    checker.range("crash_speed", handling.crash_speed, 0, 1).range("scrape_drag", handling.scrape_drag, 0, 1000);
    checker.range("banking", handling.banking, 0, 1000).range("gravity", handling.gravity, 0, 1e12f);
    checker.range("drift", handling.drift, 0, 10).range("drift_angle", handling.drift_angle, 1, 90);
    checker.range("drift_drag", handling.drift_drag, 0, 1000).range("slipstream", handling.slipstream, 0, 10);
    return checker.error();
}

/// The world x of a car's middle, from the centre line.
template <Road R>
[[nodiscard]] float x_of(const R& road, const Car& car) {
    return segment_at(road, car.z).x_at(car.offset, car.anchor);
}

namespace race_detail {

using detail::nearer_carriageway;
using detail::separation;

inline constexpr double max_z = 1e15;

inline void inspect(Checker& checker, const CarBody& body) {
    checker.range("width", body.width, 0.001, 1e6).range("height", body.height, 0.001, 1e6);
    checker.range("length", body.length, 0.001, 1e6).range("mass", body.mass, 0.001, 1e6);
}

/// Brings each number of a car into its range. One that is not finite counts as 0.
inline void make_sound(Car& car, float fastest) {
    car.z = limited(car.z, -max_z, max_z);
    car.offset = limited(car.offset, -max_offset, max_offset);
    for (float* speed : {&car.speed, &car.slide, &car.climb}) *speed = limited(*speed, -fastest, fastest);
    car.slip = limited(car.slip, -180, 180);
    car.spin = limited(car.spin, -1e6f, 1e6f);
    car.lift = limited(car.lift, 0, max_size);
    car.steering = limited(car.steering, -1, 1);
    for (float* part : {&car.braking, &car.draft, &car.presence}) *part = limited(*part, 0, 1);
}

/// `value` moved toward `target` by at most `most`.
[[nodiscard]] inline float approach(float value, float target, float most) {
    return value < target ? std::min<float>(value + most, target) : std::max<float>(value - most, target);
}

/// From `from` to `to` along the road; on a loop, the shorter way round.
[[nodiscard]] inline double along(double from, double to, double lap) {
    return lap > 0 ? wrap(to - from + lap / 2, lap) - lap / 2 : to - from;
}

/// The carriageway that a car must keep to at `z`, on a road that says so, as a Way does in its forks and joins.
template <Road R>
[[nodiscard]] std::optional<Anchor> bound_anchor(const R& road, double z) {
    if constexpr (requires { road.anchor_at(z); }) return road.anchor_at(z);
    return {};
}

/// Measures `car`, which is where the road is like `here`, from the carriageway that it must keep to or else from the
/// nearer one, without moving it. Where the two are merging, a car that is on its own keeps its lane.
template <Road R>
void settle(const R& road, const Segment& here, Car& car) {
    const float x = here.x_at(car.offset, car.anchor);
    const std::optional<Anchor> bound = bound_anchor(road, car.z);
    const Anchor anchor = bound.value_or(nearer_carriageway(here, x));
    if (anchor == car.anchor) return;
    if (!bound && car.anchor != Anchor::center_line && std::abs(car.offset) <= 1 && separation(here) > 0 &&
        separation(segment_at(road, car.z + car.direction() * road.segment_length())) < separation(here))
        return;
    if (here.x_at(0, anchor) != here.x_at(0, car.anchor)) car.offset = (x - here.x_at(0, anchor)) / here.half_width;
    car.anchor = anchor;
}

} // namespace race_detail

/// A car a fraction `t`, 0 to 1, of the way through a step, for drawing.
template <Road R>
[[nodiscard]] Car car_between(const R& road, const Car& before, const Car& after, float t) {
    t = limited(t, 0, 1);
    Car car = after;
    car.z = mix<double>(before.z, after.z, t);
    for (float Car::* number : {&Car::speed, &Car::offset, &Car::steering, &Car::braking, &Car::lift, &Car::presence})
        car.*number = mix(before.*number, after.*number, t);
    car.slip = after.slip - (1 - t) * std::remainder(after.slip - before.slip, 360.0f);
    if (before.anchor == after.anchor) return car;
    if (const std::optional<Anchor> bound = race_detail::bound_anchor(road, car.z)) {
        car.anchor = *bound;
        return car;
    }
    const Segment here = segment_at(road, car.z);
    car.offset = (mix(x_of(road, before), x_of(road, after), t) - here.x_at(0, car.anchor)) / here.half_width;
    return car;
}

/// How far z = `to` lies ahead of `from`; negative if it is behind. On a loop it is the shorter way round, whatever
/// lap each is on.
template <Road R>
[[nodiscard]] double distance_along(const R& road, double from, double to) {
    return race_detail::along(from, to, lap_length(road));
}

} // namespace pseudo3d

#endif
