// Internal to race.hpp: what a Race's autopilot does about props and walls, so that it can finish from anywhere.

#ifndef PSEUDO3D_RACE_RECOVERY_HPP
#define PSEUDO3D_RACE_RECOVERY_HPP

#include "collisions.hpp"
#include "driving.hpp"

namespace pseudo3d::race_detail {

/// Notices when a car is stuck, and backs it out. It only advises: a player's own controls are never changed.
class Recovery {
public:
    /// Call it after each step, with whether the car was `blocked` at an end by something that cannot move.
    void note(const Way& way, const Car& car, bool blocked, float seconds) {
        stuck_ = blocked ? stuck_ + seconds : std::max<float>(stuck_ - seconds, 0);
        backed_ += backing_ ? seconds : 0;
        const bool out = backing_ && backed_ > 1.5f && !look(way, car).walled_off;
        if (!out && stuck_ < 2.5f) return;
        backing_ = !backing_;
        stuck_ = 0;
        backed_ = 0;
    }

    /// `controls`, changed to go round what is just in the way, or to back out.
    [[nodiscard]] Controls advise(const Way& way, const Car& car, Controls controls) const {
        if (backing_) controls = {car.offset > 0 ? -1.0f : 1.0f, 0, 1};
        controls.steer = look(way, car).dodge.value_or(controls.steer);
        return controls;
    }

private:
    struct Outlook {
        bool walled_off = false;      ///< a wall lies between the car and its road, here or just ahead
        std::optional<float> dodge{}; ///< the way to steer round the nearest thing in its path
    };

    [[nodiscard]] Outlook look(const Way& way, const Car& car) const {
        const Segment road = segment_at(way, car.z);
        const float x = road.x_at(car.offset, car.anchor), center = road.x_at(0, car.anchor), half = 0.55f * car.body.width;
        const double reach = 4.0 * car.body.length + 0.2 * std::abs(car.speed);
        Outlook outlook;
        Span blocking{};
        double nearest = reach;
        for_each_solid(way, car.z - reach, car.z + reach, {car.z, car.z}, car.body.height, [&](const Solid& solid) {
            const Span span = solid.across[0];
            const bool between = span.left > std::min<float>(x, center) && span.right < std::max<float>(x, center);
            outlook.walled_off = outlook.walled_off || (between && solid.to > solid.from && solid.to > car.z);
            const double gap = backing_ ? car.z - solid.to : solid.from - car.z;
            if (gap < 0.4 * car.body.length || gap >= nearest || span.left > x + half || span.right < x - half) return;
            nearest = gap;
            blocking = {span.left - half, span.right + half};
        });
        if (nearest >= reach) return outlook;
        // It takes the nearer side of what stands on the road, and the road's side of what stands beside it.
        const auto cost = [&](float side) { return std::abs(side - x) + 8 * std::max<float>(std::abs(side - center) - 0.8f * road.half_width, 0); };
        outlook.dodge = cost(blocking.left) < cost(blocking.right) ? -1 : 1;
        if (backing_ && outlook.walled_off) outlook.dodge = x < center ? -1 : 1;
        return outlook;
    }

    bool backing_ = false;
    float stuck_ = 0, backed_ = 0; ///< in seconds
};

} // namespace pseudo3d::race_detail

#endif
