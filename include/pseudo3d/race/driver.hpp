// Internal to race.hpp: the driver of traffic, of rivals and of the autopilot. It only works the controls.
//
// One rule keeps cars apart. Each claims the offsets from where it is to where it is going, and gives way to any car
// ahead whose claim crosses its own. Cars thus merge in turn where a lane closes or two roads join, and the car in
// front can always go.

#ifndef PSEUDO3D_RACE_DRIVER_HPP
#define PSEUDO3D_RACE_DRIVER_HPP

#include "outlook.hpp"

namespace pseudo3d::race_detail {

/// What other drivers know of a car's line.
struct Claim {
    Span path{};                          ///< the offsets that its middle is going to cover
    float half = 0;                       ///< its half-width and a margin, in half-widths of the narrowest road ahead
    Span shift{};                         ///< as in Outlook
    float half_width = 1, separation = 0; ///< of the road where it is
    bool planned = false;                 ///< it goes where its driver here says, and so gives way in its turn
    bool racer = false;
    bool waits = false; ///< it stands until the car beside it has gone, so that car must not wait for it
};

/// A car or an obstacle, as one driver sees it.
struct Other {
    float gap = 0; ///< between the two; negative alongside
    Span barred{}; ///< the offsets at which the driver's car would be in its way
    float offset = 0, length = 0;
    float speed = 0;    ///< in the driver's direction
    float edge = 0;     ///< if it is not going to move: the greatest offset at which the car is on the road beside it
    bool fixed = false; ///< it is not going to move
    bool planned = false, racer = false, facing = false;

    [[nodiscard]] bool crosses(float from, float to) const {
        return std::min<float>(from, to) < barred.right && barred.left < std::max<float>(from, to);
    }
};

/// Calls `visit(other)` for each car within a reach ahead of a driver (1) or behind (-1).
template <class F>
concept Neighbours = std::invocable<const F&, int, float, void (*)(const Other&)>;

[[nodiscard]] inline Claim claim_of(const Car& car, const Segment& here, const Outlook& outlook) {
    return {{car.offset, car.offset},
            0.58f * car.body.width / outlook.narrowest,
            outlook.shift,
            here.half_width,
            separation(here)};
}

/// Whether a car is so far off the road that a wall may lie between. It neither claims a lane nor waits in one.
[[nodiscard]] inline bool is_astray(const Car& car, const Footing& ground) {
    return std::abs(car.offset) > 1 + 0.6f * car.body.width / ground.road.half_width;
}

/// How `car` sees `other`, whose middle is `distance` from its own.
[[nodiscard]] inline Other seen_by(const Car& car, const Claim& own, const Car& other, const Claim& claim,
                                   float distance, bool same_carriageway) {
    const bool fixed = (!claim.planned || claim.waits) && std::abs(other.speed) < other.body.length / 4;
    const float clearance =
        fixed ? 0.54f * (car.body.width + other.body.width) / claim.half_width : own.half + claim.half;
    Other seen{distance - (car.body.length + other.body.length) / 2,
               {claim.path.left - clearance, claim.path.right + clearance},
               other.offset,
               other.body.length,
               car.direction() * other.velocity(),
               1 - 0.5f * car.body.width / claim.half_width,
               fixed,
               claim.planned,
               claim.racer,
               other.oncoming != car.oncoming};
    if (same_carriageway) return seen;
    const float apart = claim.separation / claim.half_width;
    const Span shift = fixed ? Span{apart, apart}
                             : Span{std::min<float>(own.shift.left, claim.shift.left),
                                    std::max<float>(own.shift.right, claim.shift.right)};
    const bool right = other.anchor == Anchor::right;
    seen.barred.left += right ? shift.left : -shift.right;
    seen.barred.right += right ? shift.right : -shift.left;
    seen.offset += right ? apart : -apart;
    return seen;
}

/// One driver at one moment. It refers to all that it is given.
template <Neighbours Others>
struct Driver {
    const Car& car;
    const Footing& ground;
    const Handling& handling;
    const Manner& manner;
    const Outlook& outlook;
    const Others& others;
    float braking = planned_braking(handling, ground);
    float cruise = manner.pace * handling.top_speed;

    /// The offset to make for, in place of `target`.
    [[nodiscard]] float choose(float target) const {
        Sight ahead, behind;
        const float reach = manner.look_ahead + stopping_distance(std::max<float>(cruise, car.speed), braking);
        look(1, reach + (outlook.two_way ? overtaking_room() : 0), [&](const Other& other) {
            if (other.gap < reach || other.speed < 0) ahead.add(other);
        });
        const Lanes lanes = own_lanes();
        const bool in_lane = std::abs(lanes.nearest(target) - target) < 0.01f && std::abs(target) <= lanes.edge;
        if (in_lane && !manner.courteous && prospect(target, ahead, behind) >= cruise) return target;
        look(-1, std::max<float>(2 * manner.look_ahead, stopping_distance(handling.top_speed, braking)),
             [&](const Other& other) { behind.add(other); });

        // Where its line is about to close, it takes the best of the others even if that means giving way there.
        const bool detour =
            std::any_of(ahead.all().begin(), ahead.all().end(), [](auto& other) { return other.fixed; });
        const bool open = std::abs(target) <= lanes.edge &&
                          (!against(target) || detour || prospect(target, ahead, behind) > 0.1f * cruise);
        float best = target, best_score = -1e30f;
        const auto consider = [&](float offset, bool lane) {
            const bool stays = std::abs(offset - target) < 0.01f;
            const float cost = (stays ? 0 : 0.04f + 0.02f * std::abs(offset - target)) + (lane ? 0 : 0.08f);
            const float score = prospect(offset, ahead, behind) - cost * cruise;
            if (score <= best_score || (open && !stays && !can_enter(offset, ahead, behind))) return;
            best = offset;
            best_score = score;
        };
        if (open && !in_lane) consider(target, false);
        for (int lane = 0; lane < lanes.count; ++lane) consider(lanes.at(lane), true);
        if (manner.racer && outlook.two_way && open) consider(lanes.across, false);
        for (const Other& other : ahead.all())
            for (const float side : {other.barred.left - 0.02f, other.barred.right + 0.02f})
                if (other.fixed && std::abs(side) <= other.edge && (open || !against(side))) consider(side, false);
        return best;
    }

    /// Whether a car that has just been set down is clear of every other in its lane.
    [[nodiscard]] bool has_room() const {
        bool clear = true;
        const float reach = 2 * stopping_distance(std::max<float>(handling.top_speed, car.speed), braking);
        for (const int toward : {1, -1})
            look(toward, reach, [&](const Other& other) {
                clear = clear && (!other.crosses(car.offset, car.offset) || leaves_room(other, toward));
            });
        return clear;
    }

    /// The lane of its own direction that lies a fraction, below 1, of the way from the left; or nearest to an offset.
    [[nodiscard]] float lane_at(float across) const {
        const Lanes lanes = own_lanes();
        return lanes.at(static_cast<int>(across * static_cast<float>(lanes.count)));
    }

    /// The controls that take it toward `target` for a step of `seconds`. It sets `waits` if a car alongside keeps it
    /// from moving over.
    [[nodiscard]] Controls controls(float target, float seconds, bool& waits) const {
        const bool moves = std::abs(target - car.offset) > (car.speed == 0 ? 0.002f : 0.015f);
        waits = moves && is_hemmed_in(target);
        const float limit = speed_limit(is_astray(car, ground) ? car.offset : target, moves && !waits, seconds);
        const float share = car.speed / handling.top_speed;
        if (limit < 0.1f * cruise && share < 0.12f && (limit <= 0 || (moves && !waits))) {
            const float steer = steering(waits ? car.offset : target, slewing, seconds);
            return {moves ? steer : 0, moves && !waits ? 1.0f : 0.0f, 1, true};
        }
        Controls result{steering(waits ? car.offset : target, std::max<float>(std::abs(share), 0.02f), seconds)};
        const float most = limit / handling.top_speed, lost = (share - most) / std::max<float>(seconds, 0.05f);
        const float pedal = (lost - handling.coasting) / (handling.braking * ground.traction.grip - handling.coasting);
        if (lost > handling.coasting)
            result.brake = limited(pedal, 0.01f, 1);
        else
            result.throttle = limited(std::min<float>(manner.pace, most / (1 + handling.slipstream * car.draft)), 0, 1);
        return result;
    }

private:
    /// The nearest few others in one direction.
    struct Sight {
        std::array<Other, 32> items;
        std::size_t size = 0;
        void add(const Other& other) {
            if (size < items.size()) items[size++] = other;
        }
        [[nodiscard]] std::span<const Other> all() const { return {items.data(), size}; }
    };

    /// Those that go the driver's way: fewer than are painted, where those are too narrow for its car.
    struct Lanes {
        float left = -1, width = 2, edge = 0;
        int count = 1;
        float across = 0; ///< the offset of the nearest lane that goes the other way
        float leaning = 0;
        [[nodiscard]] float at(int lane) const {
            const float middle = left + (static_cast<float>(lane) + 0.5f) * width;
            return limited(std::abs(middle) < 0.001f ? leaning : middle, -edge, edge);
        }
        [[nodiscard]] float nearest(float offset) const {
            return at(static_cast<int>(limited((offset - left) / width, 0, static_cast<float>(count) - 0.5f)));
        }
    };

    [[nodiscard]] Lanes own_lanes() const {
        const float body = limited(car.body.width / outlook.narrowest, 0, 2),
                    room = outlook.own.right - outlook.own.left;
        const float least = std::max<float>(2.0f / static_cast<float>(outlook.lanes), 1.2f * body);
        const int count = std::max<int>(static_cast<int>(limited(room / least + 0.001f, 0, max_lanes)), 1);
        const float edge = std::max<float>(0.99f - 0.52f * body, 0);
        const float across = outlook.own.left > -1 ? outlook.own.left - least / 2 : outlook.own.right + least / 2;
        return {outlook.own.left, room / static_cast<float>(count), edge, count, limited(across, -edge, edge),
                manner.leaning};
    }

    /// Whether a car at `offset` is in the way of the traffic that comes toward it.
    [[nodiscard]] bool against(float offset) const {
        if (!outlook.two_way) return false;
        const float half =
            std::min<float>(0.5f * car.body.width / outlook.narrowest, 0.49f * (outlook.own.right - outlook.own.left));
        return (outlook.own.left > -1 && offset - half < outlook.own.left) ||
               (outlook.own.right < 1 && offset + half > outlook.own.right);
    }

    /// The room that it leaves a car on the wrong side, in which to get back.
    [[nodiscard]] float standoff() const { return 5 * car.body.length; }
    [[nodiscard]] float overtaking_room() const { return 1.5f * handling.top_speed; }

    /// Visits the obstacles, which are all ahead or alongside, and then the cars.
    template <std::invocable<const Other&> Visit>
    void look(int toward, float reach, const Visit& visit) const {
        for (const Obstacle& each : outlook.obstacles()) {
            const auto start = static_cast<float>(car.oncoming ? car.z - each.to : each.from - car.z);
            const auto length = static_cast<float>(each.to - each.from);
            if (toward < 0 || start > reach + 2 * car.body.length || start + length < -car.body.length / 2) continue;
            const float half = car.body.width / each.half_width;
            visit(Other{start - 0.499f * car.body.length,
                        {each.offsets.left - 0.56f * half, each.offsets.right + 0.56f * half},
                        (each.offsets.left + each.offsets.right) / 2,
                        car.body.length,
                        0,
                        1 - half / 2,
                        true});
        }
        others(toward, reach, visit);
    }

    /// The speed from which a car can stop half a `length` short of one ahead, however soon that one brakes.
    [[nodiscard]] float safe_speed(float gap, float speed, float length) const {
        const float lag = braking * reaction,
                    room = gap - length / 2 - (speed < 0 ? stopping_distance(speed, braking) : 0);
        const float square = lag * lag + (speed > 0 ? speed * speed : 0) + 2 * braking * room;
        return square > lag * lag ? std::sqrt(square) - lag : 0;
    }

    /// Whether the one of the two that is behind could follow the other without braking hard.
    [[nodiscard]] bool leaves_room(const Other& other, int toward) const {
        if (other.gap <= other.length / 4) return false;
        // One that is waiting to come the other way has the next turn, until this one has stood for long.
        if (other.facing && !other.fixed)
            return toward < 0 || other.gap > (manner.impatient ? 0.6f : 2) * standoff() +
                                                 stopping_distance(car.speed, braking) +
                                                 stopping_distance(other.speed, braking);
        return toward > 0 ? safe_speed(other.gap, other.speed, other.length) >= 0.9f * car.speed
                          : safe_speed(other.gap, car.speed, car.body.length) >= 0.9f * other.speed;
    }

    /// The speed that a line promises.
    [[nodiscard]] float prospect(float offset, const Sight& ahead, const Sight& behind) const {
        const bool wrong_side = against(offset);
        float speed = cruise;
        for (const Other& other : ahead.all()) {
            if (!other.crosses(offset - 0.005f, offset + 0.005f)) continue;
            const float gap = std::max<float>(other.gap / 4, other.gap - manner.look_ahead);
            const float later =
                other.facing && !other.fixed && wrong_side ? 0 : safe_speed(gap, other.speed, other.length);
            // What will never move is worse than any queue.
            speed = std::min<float>(speed, other.fixed ? later - 0.3f * cruise : std::max<float>(later, other.speed));
        }
        const auto presses = [&](const Other& other) {
            return other.racer && other.speed > 0.9f * car.speed && other.gap < 2 * manner.look_ahead &&
                   other.crosses(offset, offset);
        };
        const bool pressed = manner.courteous && std::any_of(behind.all().begin(), behind.all().end(), presses);
        return pressed ? speed - std::abs(speed) / 2 : speed;
    }

    /// Whether it can cross to `offset` and get in nobody's way.
    [[nodiscard]] bool can_enter(float offset, const Sight& ahead, const Sight& behind) const {
        const float crawl = 0.1f * handling.top_speed;
        const auto bars = [&](const Other& other) {
            // What is in line already is no bar, if the car is leaving that line by its nearer side.
            const bool leaves = other.crosses(car.offset, car.offset) && !other.crosses(offset, offset) &&
                                (car.speed < crawl || (offset - car.offset) * (car.offset - other.offset) >= -0.05f);
            return other.crosses(car.offset, offset) && !leaves && !leaves_room(other, 1);
        };
        const auto presses = [&](const Other& other) {
            const bool queues = other.crosses(car.offset, car.offset) && other.speed <= car.speed + crawl;
            return other.crosses(car.offset, offset) && !queues && !leaves_room(other, -1);
        };
        return std::none_of(ahead.all().begin(), ahead.all().end(), bars) &&
               std::none_of(behind.all().begin(), behind.all().end(), presses);
    }

    /// Whether something is alongside, or about to be, on the way to `target`.
    [[nodiscard]] bool is_hemmed_in(float target) const {
        bool hemmed = false;
        for (const int toward : {1, -1}) {
            look(toward, handling.top_speed * reaction, [&](const Other& other) {
                const float closing = static_cast<float>(toward) * (car.speed - other.speed);
                const float spare = other.fixed ? 0 : other.length / 16 + std::max<float>(closing, 0) * reaction;
                const bool in_line = other.gap >= 0 && other.crosses(car.offset, car.offset);
                hemmed = hemmed || (!in_line && other.gap < spare && other.crosses(car.offset, target) &&
                                    (other.offset > car.offset) == (target > car.offset));
            });
        }
        return hemmed;
    }

    /// Half-widths a second that it can move toward `target` at this fraction of top speed, in the bend that it is in.
    [[nodiscard]] float sideways(float target, float share) const {
        const float inward = (target > car.offset ? 1.0f : -1.0f) * push_of(ground, handling) * share;
        return std::clamp<float>(ground.traction.grip - inward, 0, manner.racer ? 1 : 0.7f) * handling.steering * share;
    }

    /// The most that the bends and the cars ahead allow. It does not slow for a car that it `swerves` round in time.
    [[nodiscard]] float speed_limit(float target, bool swerves, float seconds) const {
        const float speed = std::max<float>(car.speed, 0), travel = car.direction() * speed * (seconds + reaction / 2);
        float limit = std::min<float>(outlook.speed_at(car.z + travel), bend_speed(ground, handling, manner));
        // If it is running wide, it slows until it has the steering to come back.
        const float wide = ground.road.curve > 0 ? target - car.offset : car.offset - target;
        if (wide > 0.05f && !car.drifting)
            limit =
                std::min<float>(limit, bend_speed(ground, handling, manner) * (1 - std::min<float>(wide, 0.3f) / 2));
        const float rate = swerves ? sideways(target, speed / handling.top_speed) : 0;
        const float room = against(car.offset) ? 0 : standoff();
        const float reach = stopping_distance(speed + handling.acceleration * handling.top_speed * seconds, braking);
        look(1, outlook.two_way ? reach + room + stopping_distance(handling.top_speed, braking) : reach,
             [&](const Other& other) {
                 if (!other.crosses(car.offset, target)) return;
                 if (other.gap < 0) {
                     if (!other.fixed && !other.facing)
                         limit = std::min<float>(limit, (other.planned ? 0.5f : 0.9f) * other.speed);
                     return;
                 }
                 const float aside =
                     target > car.offset ? other.barred.right - car.offset : car.offset - other.barred.left;
                 if (rate > 0 && !other.crosses(target, target) &&
                     1.5f * (aside + 0.05f) * (speed - other.speed) < rate * other.gap)
                     return;
                 const float gap = other.gap - speed * seconds - (other.facing ? room : 0);
                 limit = std::min<float>(limit, safe_speed(gap, other.speed, other.length));
             });
        return limit;
    }

    /// The wheel that takes it toward `target`, when it steers as it does at this fraction of top speed.
    [[nodiscard]] float steering(float target, float share, float seconds) const {
        const float full = handling.steering * share, most = manner.racer || !ground.on_road ? 2.0f : 0.7f;
        const float across =
            (target - car.offset) * std::min<float>(6, 0.7f / seconds) - car.slide / ground.road.half_width;
        const float own = std::abs(car.speed) / handling.top_speed;
        const float wheel = limited(across / full, -most, most) + push_of(ground, handling) * own * own / share;
        return limited(car.direction() * wheel / ground.traction.grip - drift_steer(car, handling), -1, 1);
    }
};

} // namespace pseudo3d::race_detail

#endif
