// Internal to race.hpp: what a driver does about props and walls off the road, so that it can come back from anywhere.

#ifndef PSEUDO3D_RACE_RECOVERY_HPP
#define PSEUDO3D_RACE_RECOVERY_HPP

#include "motion.hpp"
#include "solids.hpp"

namespace pseudo3d::race_detail {

/// Notices when a car is stuck, and backs it out. It only advises: a player's own controls are never changed.
class Recovery {
public:
    /// Call it after each step. A stuck car backs until it is on the road again, or is stuck that way too.
    void note(const Car& car, float seconds) {
        const bool blocked = car.held;
        stuck_ = blocked ? stuck_ + seconds : std::max<float>(stuck_ - seconds, 0);
        tried_ += seconds;
        const bool on_road = std::abs(car.offset) < 0.9f;
        if (on_road && !blocked && tried_ > 5) tries_ = 0;
        if (stuck_ < 2.5f && !(backing_ && on_road && tried_ > 1.5f)) return;
        backing_ = !backing_;
        stuck_ = 0;
        tried_ = 0;
        ++tries_;
    }

    /// `controls`, changed to go round what is just in the way, or to back out.
    [[nodiscard]] Controls advise(const Way& way, const Segment& road, const Car& car, Controls controls) const {
        const float overhang = car.held ? 0.5f * car.body.width / road.half_width : 0;
        if (!backing_ && std::abs(car.offset) + overhang <= 1) return controls;
        if (backing_) controls = {car.offset > 0 ? -1.0f : 1.0f, 0, 1};
        controls.steer = dodge(way, road, car).value_or(controls.steer);
        // Once the plain way has failed, it varies its steering, so that it does not repeat itself for ever.
        if (tries_ > 2 && std::abs(car.offset) > 1) {
            const float dice = detail::scatter(tries_, static_cast<std::int64_t>(tried_ / 1.5f));
            if (dice < 0.4f) controls.steer = dice < 0.15f ? 0 : -controls.steer;
        }
        return controls;
    }

private:
    /// The way to steer round the nearest thing in the car's path, if there is any.
    [[nodiscard]] std::optional<float> dodge(const Way& way, const Segment& road, const Car& car) const {
        const float x = road.x_at(car.offset, car.anchor), center = road.x_at(0, car.anchor),
                    half = 0.55f * car.body.width;
        const double reach = 4.0 * car.body.length + 0.2 * std::abs(car.speed);
        bool walled_off = false; // a wall lies between the car and its road
        Span blocking{};
        double nearest = reach;
        for_each_solid(way, car.z - reach, car.z + reach, {car.z, car.z}, car, [&](const Solid& solid) {
            const Span span = solid.across[0];
            const bool between = span.left > std::min<float>(x, center) && span.right < std::max<float>(x, center);
            walled_off = walled_off || (between && solid.to > solid.from && solid.to > car.z);
            const double gap = backing_ ? car.z - solid.to : solid.from - car.z;
            if (gap < 0.4 * car.body.length || gap >= nearest || span.left > x + half || span.right < x - half) return;
            nearest = gap;
            blocking = {span.left - half, span.right + half};
        });
        if (nearest >= reach) return {};
        if (backing_ && walled_off) return x < center ? -1 : 1;
        // It takes the nearer side of what stands on the road, and the road's side of what stands beside it.
        const auto cost = [&](float side) {
            return std::abs(side - x) + 8 * std::max<float>(std::abs(side - center) - 0.8f * road.half_width, 0);
        };
        return cost(blocking.left) < cost(blocking.right) ? -1 : 1;
    }

    bool backing_ = false;
    int tries_ = 0;               ///< changes of direction since it was last well under way
    float stuck_ = 0, tried_ = 0; ///< seconds: of being blocked, and since the last change of direction
};

} // namespace pseudo3d::race_detail

#endif
