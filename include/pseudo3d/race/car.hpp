// pseudo3d/race/car.hpp: what the parts of race.hpp share: a car's size, its state and its tuning.

#ifndef PSEUDO3D_RACE_CAR_HPP
#define PSEUDO3D_RACE_CAR_HPP

#include "../road.hpp"

namespace pseudo3d {

/// How a car is drawn, and the room that it takes. Sizes are in world units, 0.001 to 1,000,000.
struct CarBody {
    int id = 0; ///< which image
    float width = 700, height = 450;
    float length = 400; ///< half of it lies ahead of the car's z, and half behind
    Color tint = white;
};

/// A car on the road. It keeps its place on its own carriageway, wherever the centre line goes.
struct Car {
    double z = 0;     ///< never wrapped, so that it counts laps too
    float offset = 0; ///< as in Position
    float speed = 0;  ///< in world units a second; negative in reverse
    CarBody body{};
    Anchor anchor = Anchor::center_line; ///< becomes the nearer carriageway once the car is driven
    int stage = 0;                       ///< in a Race: the index in Level::stages of the stage that it is on
    float steering = 0;                  ///< in a Race: its wheel from -1 to 1, eased, for choosing its image
    float braking = 0;                   ///< in a Race: how bright its brake lights are, 0 to 1

    [[nodiscard]] Position position() const { return {z, offset, 0, anchor}; }

    /// The car as Projector::project() takes it.
    [[nodiscard]] Prop prop() const {
        return {z, offset, body.width, body.height, body.id, 0, body.tint, false, anchor};
    }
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
    float bump_speed = 0.8f;  ///< after running into a car, as a fraction of that car's speed
    float crash_speed = 0.2f; ///< after running into scenery
    float scrape_drag = 0.6f; ///< rate, while rubbing along anything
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
    return checker.error();
}

/// The fraction of top speed at which full steering just holds a bend; 1 where it holds at any speed.
[[nodiscard]] inline float cornering_speed(const Handling& handling, float curve) {
    return 1 / std::max<float>(1, handling.push * std::abs(curve));
}

/// The world x of a car's middle, from the centre line.
template <Road R>
[[nodiscard]] float x_of(const R& road, const Car& car) {
    return segment_at(road, car.z).x_at(car.offset, car.anchor);
}

namespace race_detail {

inline constexpr double max_z = 1e15;

inline void inspect(Checker& checker, const CarBody& body) {
    checker.range("width", body.width, 0.001, 1e6).range("height", body.height, 0.001, 1e6);
    checker.range("length", body.length, 0.001, 1e6);
}

/// `value` moved toward `target` by at most `most`.
[[nodiscard]] inline float approach(float value, float target, float most) {
    return value < target ? std::min<float>(value + most, target) : std::max<float>(value - most, target);
}

/// Brake lights come on at once, and go out more slowly, so that a light touch does not flicker.
inline void light_brakes(Car& car, bool on, float seconds) {
    car.braking = approach(limited(car.braking, 0, 1), on ? 1.0f : 0.0f, seconds * (on ? 20.0f : 5.0f));
}

/// From `from` to `to` along the road; on a loop, the shorter way round.
[[nodiscard]] inline double along(double from, double to, double lap) {
    return lap > 0 ? wrap(to - from + lap / 2, lap) - lap / 2 : to - from;
}

[[nodiscard]] inline Anchor nearer_carriageway(const Segment& segment, float x) {
    return x - segment.centers[0] < segment.centers[1] - x ? Anchor::left : Anchor::right;
}

/// The carriageway that a car must keep to at `z`, on a road that says so, as a Way does in its forks and joins.
template <Road R>
[[nodiscard]] std::optional<Anchor> bound_anchor(const R& road, double z) {
    if constexpr (requires { road.anchor_at(z); }) return road.anchor_at(z);
    return {};
}

/// Measures `car` from the carriageway that it must keep to, or else from the nearer one, without moving it.
template <Road R>
void settle(const R& road, Car& car) {
    const Segment segment = segment_at(road, car.z);
    car.offset = limited(car.offset, -max_offset, max_offset);
    const float x = segment.x_at(car.offset, car.anchor);
    const Anchor anchor = bound_anchor(road, car.z).value_or(nearer_carriageway(segment, x));
    if (anchor != car.anchor) car.offset = (x - segment.x_at(0, anchor)) / segment.half_width;
    car.anchor = anchor;
}

/// The offset of the middle of a lane, counted from 0 on the left.
[[nodiscard]] inline float lane_offset(float lane, float lanes) { return (2 * lane + 1) / lanes - 1; }

/// The lanes that are fully open.
[[nodiscard]] inline int whole_lanes(float lanes) { return static_cast<int>(lanes + 0.001f); }

[[nodiscard]] inline float separation(const Segment& segment) { return segment.centers[1] - segment.centers[0]; }

} // namespace race_detail

/// A car a fraction `t`, 0 to 1, of the way through a step, for drawing.
template <Road R>
[[nodiscard]] Car car_between(const R& road, const Car& before, const Car& after, float t) {
    t = limited(t, 0, 1);
    Car car = after;
    car.z = mix<double>(before.z, after.z, t);
    car.speed = mix(before.speed, after.speed, t);
    car.offset = mix(before.offset, after.offset, t);
    car.steering = mix(before.steering, after.steering, t);
    car.braking = mix(before.braking, after.braking, t);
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
