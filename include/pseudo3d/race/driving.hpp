// pseudo3d/race/driving.hpp: moves a car by its controls, and an autopilot that works them.
//
//     p3::Car car;
//     car = p3::drive(track, car, {.steer = -1, .throttle = 1}, p3::Handling{}, 1.0 / 60);

#ifndef PSEUDO3D_RACE_DRIVING_HPP
#define PSEUDO3D_RACE_DRIVING_HPP

#include "car.hpp"

namespace pseudo3d {

/// What a driver does. Values are clamped, and one that is not finite counts as 0.
struct Controls {
    float steer = 0;    ///< -1 is full left and 1 full right
    float throttle = 0; ///< 0 to 1: the fraction of top speed that the car works up to
    float brake = 0;    ///< 0 to 1. It overrides the throttle and, held at a standstill, reverses.
};

/// Whether the middle of `car` is over a carriageway.
template <Road R>
[[nodiscard]] bool on_road(const R& road, const Car& car) {
    const Segment segment = segment_at(road, car.z);
    const float x = segment.x_at(car.offset, car.anchor);
    const Spans spans = segment.drivable();
    return std::any_of(spans.begin(), spans.end(), [x](Span span) { return within(x, span.left, span.right); });
}

namespace race_detail {

/// The fraction of top speed after the pedals have acted on `share`.
[[nodiscard]] inline float pedalled(float share, const Controls& controls, const Handling& handling, float seconds) {
    const float throttle = limited(controls.throttle, 0, 1), brake = limited(controls.brake, 0, 1);
    const float target = brake > 0 ? -brake * handling.reverse_speed : throttle;
    const bool opposed = (share > 0 && brake > 0) || (share < 0 && target > 0);
    if (opposed) {
        const float pedal = brake > 0 ? brake : throttle;
        return approach(share, 0, mix(handling.coasting, handling.braking, pedal) * seconds);
    }
    const float rate = std::abs(target) > std::abs(share) ? handling.acceleration : handling.coasting;
    return approach(share, target, rate * seconds);
}

/// The steering that cancels the push of a bend.
[[nodiscard]] inline float holding_steer(const Handling& handling, float curve, float share) {
    return handling.push * curve * std::abs(share);
}

} // namespace race_detail

/// `car` after `seconds`, 0 to 1, with nothing in its way. Any of its numbers that is not finite counts as 0.
/// `handling` is not checked here: see error_in().
template <Road R>
[[nodiscard]] Car drive(const R& road, Car car, const Controls& controls, const Handling& handling, double seconds) {
    using namespace race_detail;
    const auto time = static_cast<float>(limited(seconds, 0, 1));
    const double from = limited(car.z, -max_z, max_z);
    const Segment before = segment_at(road, from);
    float share = pedalled(limited(car.speed / handling.top_speed, -1000, 1000), controls, handling, time);
    if (!on_road(road, car) && std::abs(share) > handling.off_road_speed)
        share = approach(share, std::copysign(handling.off_road_speed, share), handling.off_road_drag * time);
    car.speed = share * handling.top_speed;
    car.z = from;
    settle(road, car);
    car.z += car.speed * limited(seconds, 0, 1);
    car.anchor = bound_anchor(road, car.z).value_or(car.anchor);
    const float steer = limited(controls.steer, -1, 1) - holding_steer(handling, before.curve, share);
    const float offset = car.offset + steer * handling.steering * std::abs(share) * time;
    const float reach = limited(handling.max_offset, 0, 1000);
    car.offset = limited(offset, -reach, reach);
    return car;
}

namespace race_detail {

/// Picks a lane and a speed from what lies ahead. It remembers nothing from one call to the next.
template <Road R>
class Autopilot {
public:
    Autopilot(const R& road, const Car& car, std::span<const Car> others, const Handling& handling)
        : road_{road}, car_{car}, others_{others}, handling_{handling}, here_{segment_at(road, car.z)} {
        settle(road, car_);
    }

    [[nodiscard]] Controls controls() const {
        const float share = car_.speed / handling_.top_speed, target = best_offset();
        const float wanted = (target - car_.offset) * 6;
        const float steer = wanted + holding_steer(handling_, here_.curve, share);

        // A bend may be taken too fast for as long as the car drifts toward where it is going anyway.
        const float reserve = std::clamp<float>(here_.curve > 0 ? wanted : -wanted, -0.3f, 0.3f);
        const float bend = cornering_speed(handling_, here_.curve) * (1 - reserve / 2);
        const float limit = std::min<float>(bend, clear_speed(car_.offset, 0));
        const bool brakes = share > limit + 0.03f;
        return {limited(steer, -1, 1), brakes ? 0 : limited(limit, 0.05f, 1), brakes ? 1.0f : 0.0f};
    }

private:
    /// Calls `visit(gap, offset, clearance, fraction of top speed)` for each car nearby; the gap is negative alongside.
    template <class Visit>
    void for_each_nearby(Visit visit) const {
        const double lap = lap_length(road_);
        for (const Car& other : others_) {
            const double ahead = along(car_.z, other.z, lap), touching = (car_.body.length + other.body.length) / 2;
            if (!within(ahead, -1.2 * touching, 2.0 * handling_.top_speed)) continue;
            // Cars turn with their carriageway, so two of them are compared at one z.
            const float x = here_.x_at(other.offset, other.anchor) - here_.x_at(0, car_.anchor);
            const float clearance = 0.55f * (car_.body.width + other.body.width) / here_.half_width;
            visit(static_cast<float>(ahead - touching) / handling_.top_speed, x / here_.half_width, clearance,
                  other.speed / handling_.top_speed);
        }
    }

    /// The fraction of top speed from which the car could brake for what is at `offset`, with `spare` seconds in hand.
    [[nodiscard]] float clear_speed(float offset, float spare) const {
        float best = 1;
        for_each_nearby([&](float gap, float other, float clearance, float share) {
            if (gap < 0 || std::abs(other - offset) > clearance) return;
            const float room = std::max<float>(0, gap - 0.02f) / (1 + 12 * spare);
            best = std::min<float>(best, share + std::sqrt(1.5f * handling_.braking * room) - 0.02f);
        });
        return best;
    }

    /// Whether the car can cross to `offset` before it draws level with any car on the way.
    [[nodiscard]] bool can_reach(float offset) const {
        const float own = car_.speed / handling_.top_speed, side = offset > car_.offset ? 1.0f : -1.0f;
        const float pace = std::max<float>(0.2f, 1 - side * holding_steer(handling_, here_.curve, own));
        bool clear = true;
        for_each_nearby([&](float gap, float other, float clearance, float share) {
            const float across = (other - car_.offset) * side, whole = (offset - car_.offset) * side;
            if (across < clearance || across > whole + clearance) return;
            const float seconds = std::min<float>(whole, across + clearance) / (pace * handling_.steering);
            clear = clear && gap > std::max<float>(0, own - share) * seconds;
        });
        return clear;
    }

    [[nodiscard]] float best_offset() const {
        const int lanes = whole_lanes(here_.lanes);
        const float edge = std::max<float>(0, 1 - car_.body.width / here_.half_width / 2);
        float best = limited(car_.offset, -edge, edge), best_score = -1000;
        for (int lane = 0; lane < lanes; ++lane) {
            const float offset = lane_offset(static_cast<float>(lane), here_.lanes);
            const float score = clear_speed(offset, 0.5f) - 0.08f * std::abs(offset - car_.offset);
            if (score <= best_score || !can_reach(offset)) continue;
            best = offset;
            best_score = score;
        }
        return best;
    }

    const R& road_; // NOLINT(*-avoid-const-or-ref-data-members): it lives for one call
    Car car_;
    std::span<const Car> others_;
    Handling handling_;
    Segment here_;
};

} // namespace race_detail

/// The controls of a good driver: it keeps to the road, slows for hard bends, and passes or follows `others`.
/// It does not see props or walls. Ask anew for each step.
template <Road R>
[[nodiscard]] Controls autopilot(const R& road, const Car& car, std::span<const Car> others = {},
                                 const Handling& handling = {}) {
    return race_detail::Autopilot<R>{road, car, others, handling}.controls();
}

} // namespace pseudo3d

#endif
