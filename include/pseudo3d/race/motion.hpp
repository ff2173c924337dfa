// Part of race/driving.hpp: the rules by which every car moves when nothing is in its way.

#ifndef PSEUDO3D_RACE_MOTION_HPP
#define PSEUDO3D_RACE_MOTION_HPP

#include "../world/footing.hpp"
#include "car.hpp"

namespace pseudo3d {

/// What a driver does. Values are clamped, and one that is not finite counts as 0.
struct Controls {
    float steer = 0;    ///< -1 is full left and 1 full right
    float throttle = 0; ///< 0 to 1: the fraction of top speed that the car works up to
    float brake = 0;    ///< 0 to 1. It overrides the throttle and, held at a standstill, reverses.
    /// While steering at speed it starts a drift, if the Handling has any. Otherwise it stops the car, and with the
    /// throttle down too, steering slews it sideways.
    bool handbrake = false;
    friend bool operator==(const Controls&, const Controls&) = default;
};

namespace race_detail {

using detail::Footing;

inline constexpr float slewing = 0.25f;    ///< wheels that spin steer as well as at this fraction of top speed
inline constexpr float spin_rate = 540;    ///< degrees a second
inline constexpr float least_drift = 0.3f; ///< the fraction of top speed, and of full steering, that a drift takes

[[nodiscard]] inline Controls clamped(const Controls& given) {
    return {limited(given.steer, -1, 1), limited(given.throttle, 0, 1), limited(given.brake, 0, 1), given.handbrake};
}

/// The steering that cancels the push of a bend at top speed, with full grip. Positive is toward greater offsets.
[[nodiscard]] inline float push_of(const Footing& ground, const Handling& handling) {
    const float curve = ground.road.curve, inward = curve > 0 ? ground.tilt : -ground.tilt;
    return handling.push * curve * std::max<float>(1 - handling.banking * inward, 0);
}

/// The steering that a drift adds.
[[nodiscard]] inline float drift_steer(const Car& car, const Handling& handling) {
    return handling.drift > 0 ? handling.drift * limited(car.slip / handling.drift_angle, -1, 1) : 0;
}

/// The fraction of top speed after the pedals have acted on `share`.
[[nodiscard]] inline float pedalled(float share, const Car& car, const Controls& controls, const Handling& handling,
                                    float grip, float seconds) {
    const float brake = controls.brake, braking = handling.braking * grip;
    if (car.spin != 0 || (controls.handbrake && !car.drifting))
        return approach(share, 0, mix(0.5f, 1.0f, brake) * braking * seconds);
    const float target =
        brake > 0 ? -brake * handling.reverse_speed : controls.throttle * (1 + handling.slipstream * car.draft);
    if ((share > 0 && brake > 0) || (share < 0 && target > 0))
        return approach(share, 0, mix(handling.coasting, braking, brake > 0 ? brake : controls.throttle) * seconds);
    const float rate = std::abs(target) > std::abs(share) ? handling.acceleration * grip : handling.coasting;
    return approach(share, target, rate * seconds);
}

/// The fraction of top speed after the ground, and any drift, have acted on `share`.
[[nodiscard]] inline float dragged(float share, const Car& car, const Footing& ground, const Handling& handling,
                                   float throttle, float seconds) {
    float drag = ground.traction.drag + (ground.on_road ? 0 : handling.off_road_drag);
    if (car.drifting) drag += handling.drift_drag * std::min<float>(std::abs(car.slip) / handling.drift_angle, 1);
    if (drag > 0 && std::abs(share) > handling.off_road_speed)
        share = approach(share, std::copysign(handling.off_road_speed, share), drag * seconds);
    return share > 0 && car.spin == 0 ? std::max<float>(share, ground.traction.boost * throttle) : share;
}

/// Starts or ends a drift, and turns the body. `push` is the steering that the bend takes, to the driver's right.
inline void turn(Car& car, const Controls& controls, const Handling& handling, float push, float seconds) {
    const float steer = controls.steer;
    const bool able = handling.drift > 0 && car.spin == 0 && std::abs(steer) >= least_drift &&
                      car.speed >= least_drift * handling.top_speed;
    const bool starts = controls.handbrake || (std::abs(steer) > 0.9f && steer * push > 0.9f);
    car.drifting = able && (starts || (car.drifting && car.slip * steer > 0));
    if (car.spin != 0) {
        const float turned = std::clamp<float>(car.spin, -spin_rate * seconds, spin_rate * seconds);
        car.spin -= turned;
        car.slip = std::remainder(car.slip + turned, 360.0f);
    } else if (car.drifting || car.slip != 0) {
        const float rate = 4 * std::max<float>(handling.drift_angle, std::abs(car.slip));
        car.slip =
            limited(approach(car.slip, car.drifting ? steer * handling.drift_angle : 0, rate * seconds), -180, 180);
    }
}

/// Moves a sound car along and across the road, from where the ground is like `ground`. The controls are clamped.
inline void advance(Car& car, const Footing& ground, const Controls& controls, const Handling& handling,
                    double seconds) {
    const auto time = static_cast<float>(seconds);
    float offset = car.offset + car.slide * time / ground.road.half_width;
    if (car.flying) {
        turn(car, {}, handling, 0, time);
    } else {
        const float grip = ground.traction.grip, push = push_of(ground, handling);
        float share = limited(car.speed / handling.top_speed, -1000, 1000);
        turn(car, controls, handling, car.direction() * push * share / grip, time);
        share = pedalled(share, car, controls, handling, grip, time);
        share = dragged(share, car, ground, handling, controls.brake > 0 || controls.handbrake ? 0 : controls.throttle,
                        time);
        car.speed = share * handling.top_speed;
        const float wheel = car.spin != 0 ? 0 : car.direction() * grip * (controls.steer + drift_steer(car, handling));
        offset += (wheel - push * std::abs(share)) * handling.steering * std::abs(share) * time;
        if (controls.throttle > 0 ? controls.handbrake || car.held
                                  : controls.brake > 0 && !controls.handbrake && car.held)
            offset += wheel * handling.steering * std::max<float>(slewing - std::abs(share), 0) * time;
        car.slide = approach(car.slide, 0, 0.5f * grip * handling.braking * handling.top_speed * time);
    }
    car.z += car.velocity() * seconds;
    const float reach = limited(handling.max_offset, 0, 1000);
    car.offset = limited(offset, -reach, reach);
}

/// Whether fall() has anything to do.
[[nodiscard]] inline bool may_leave_ground(const Car& car, const Footing& ground, const Handling& handling) {
    return handling.gravity > 0 || car.lift > 0 || car.flying || ground.ramp > 0;
}

/// Moves a car up or down, once it has advanced from one footing to another.
inline void fall(Car& car, const Footing& from, const Footing& to, const Handling& handling, float seconds) {
    // One that meets a jump from the side or behind is bumped up on to it, by its own height in an eighth of a second.
    const float bump = (std::abs(to.ramp_slope * car.speed) + 8 * car.body.height) * seconds;
    const float ramp = limited(car.lift + bump, 0, to.ramp);
    if (!(handling.gravity > 0)) {
        const float drop = std::max<float>(std::abs(car.speed), 0.1f * handling.top_speed) * seconds / 2;
        car.lift = std::max<float>(ramp, limited(car.lift - drop, 0, max_size));
        car.flying = false;
        return;
    }
    const float rise = to.road.height - from.road.height, pull = handling.gravity * seconds;
    // On the road, its climb is the mean over the step before, and so is half a step out of date.
    if (car.lift <= 0) car.climb -= pull / 2;
    car.lift = limited(car.lift + (car.climb - pull / 2) * seconds - rise, -max_size, max_size);
    car.climb -= pull;
    // The wheels stay on the ground for as long as the springs reach it.
    car.flying = car.lift > ramp + (car.flying ? 0 : car.body.height / 16);
    if (car.lift > ramp || seconds <= 0) return;
    car.lift = ramp;
    car.climb = rise / seconds + to.ramp_slope * car.velocity();
}

/// The ground under a car that has just moved by `travel`.
template <Road R>
[[nodiscard]] Footing footing_of(const R& road, const Car& car, double travel = 0) {
    return detail::footing_at(road, car.position(), travel, car.body.width / 4);
}

} // namespace race_detail
} // namespace pseudo3d

#endif
