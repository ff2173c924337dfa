// pseudo3d/race/collisions.hpp: stops a car at other cars, props and barriers, however fast it goes.
//
//     const p3::Collider collider{track, {.barriers = {{.offset = -1.2f}, {.offset = 1.2f}}}};
//     p3::Car moved = p3::drive(track, car, controls, handling, seconds);
//     for (const p3::Collision& hit : collider.resolve(track, car, moved, seconds)) play_sound(hit.speed);

#ifndef PSEUDO3D_RACE_COLLISIONS_HPP
#define PSEUDO3D_RACE_COLLISIONS_HPP

#include "../detail/intervals.hpp"
#include "car.hpp"

namespace pseudo3d {

/// A rectangle on the ground whose middle moves in a straight line during a step, in world units.
struct Sweep {
    double from_z = 0, to_z = 0;
    double from_x = 0, to_x = 0;
    double width = 0, length = 0;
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

/// A guardrail or a wall beside the road, solid from both sides. By default it runs the whole way.
struct Barrier {
    double from = -1e12, to = 1e12; ///< z, within 1e12 of 0; on a loop it may run on past the lap line
    float offset = 1.25f;           ///< as in Position; -1,000,000 to 1,000,000
    std::optional<Anchor> anchor{}; ///< if left out, anchor_beside(offset), as for a Guardrail
};

/// How much of the props with one id is solid.
struct Solid {
    int id = 0;
    float share = 1; ///< of their width, about the middle: 0.2 for a tree's trunk, 0 for a gantry. 0 to 100.
};

/// What a car can run into, besides other cars. It passes under any prop that is lifted clear of it.
struct Obstacles {
    std::vector<Barrier> barriers{};
    std::vector<Solid> solids{}; ///< at most one for each id
    float other_props = 1;       ///< the share for every other id
};

/// The first fault in `obstacles`; empty if there is none.
[[nodiscard]] inline std::string error_in(const Obstacles& obstacles) {
    Checker checker;
    checker.item("obstacles").range("other_props", obstacles.other_props, 0, 100);
    for (std::size_t i = 0; i < obstacles.barriers.size(); ++i) {
        const Barrier& barrier = obstacles.barriers[i];
        checker.item("barrier", i).range("from", barrier.from, -1e12, 1e12).range("to", barrier.to, barrier.from, 1e12);
        checker.range("offset", barrier.offset, -1e6, 1e6);
    }
    std::vector<std::pair<int, std::size_t>> ids;
    for (const Solid& solid : obstacles.solids) {
        checker.item("solid", ids.size()).range("share", solid.share, 0, 100);
        ids.emplace_back(solid.id, ids.size());
    }
    std::sort(ids.begin(), ids.end());
    for (std::size_t i = 1; i < ids.size(); ++i)
        if (ids[i].first == ids[i - 1].first) checker.item("solid", ids[i].second).fail("its id is listed twice");
    return checker.error();
}

enum class Struck : std::uint8_t { car, prop, barrier };

/// Something that a car ran into.
struct Collision {
    Struck what = Struck::car;
    std::size_t index = 0; ///< among the other cars, a Track's data().props (a Route renumbers those), or the barriers
    int id = 0;            ///< the image of the car or prop
    Contact contact{};
    float speed = 0; ///< at which the two closed, in world units a second
    double time = 0; ///< seconds into the step; from a Race, the race's time
    double z = 0;    ///< of the car, at that time
};

/// The collisions of one car in one step, in the order that they were dealt with.
struct Collisions {
    std::array<Collision, 4> items{};
    std::size_t count = 0;
    [[nodiscard]] const Collision* begin() const { return items.data(); }
    [[nodiscard]] const Collision* end() const { return items.data() + count; }
};

/// The other cars before and after a step, in the same order.
struct OtherCars {
    std::span<const Car> before{}, after{};
};

/// Keeps cars out of obstacles. It never changes, so any number of cars can share one.
class Collider {
public:
    /// For use on `road`. Refuses obstacles or handling that have an error_in() them.
    template <Road R>
    explicit Collider(const R& road, Obstacles obstacles = {}, const Handling& handling = {})
        : obstacles_{std::move(obstacles)}, handling_{handling}, lap_{lap_length(road)} {
        refuse(error_in(obstacles_));
        refuse(error_in(handling));
        std::vector<Rail> rails;
        for (const Barrier& barrier : obstacles_.barriers) {
            const double length = barrier.to - barrier.from, from = lap_ > 0 ? wrap(barrier.from, lap_) : barrier.from;
            const double to = from + (lap_ > 0 ? std::min<double>(length, lap_) : length);
            rails.push_back({from, to, rails.size()});
        }
        rails_ = detail::Intervals{std::move(rails)};
        std::sort(obstacles_.solids.begin(), obstacles_.solids.end(), [](Solid a, Solid b) { return a.id < b.id; });
    }

    /// A car has moved from `before` to `after` in `seconds`. This cuts the move short at whatever is in the way,
    /// slows the car, and tells what it hit. The other cars are not changed.
    template <Road R>
    Collisions resolve(const R& road, const Car& before, Car& after, double seconds, OtherCars others = {}) const {
        Collisions collisions;
        seconds = limited(seconds, 1e-6, 1);
        while (const std::optional<Candidate> first = first_in_way(road, before, after, others)) {
            if (collisions.count == collisions.items.size()) { // wedged
                after = before;
                after.speed = 0;
                break;
            }
            collisions.items[collisions.count++] = respond(road, *first, after, seconds);
        }
        return collisions;
    }

private:
    using Rail = detail::Intervals::Interval;

    struct Candidate {
        Collision collision{};
        Sweep own{}, other{};
    };

    /// Calls `visit(prop, its index, its z on the road)` for the props from `low` to `high`, at most a lap apart.
    template <Road R, class Visit>
    static void for_each_prop(const R& road, double low, double high, const Visit& visit) {
        const double lap = lap_length(road), length = road.segment_length();
        const double lap_start = lap > 0 ? low - wrap(low, lap) : 0;
        double segment = race_detail::segment_number(road, low);
        for (int stretches = 0; stretches < max_draw_segments && lap_start + segment * length <= high; ++stretches) {
            const int number = race_detail::segment_number(road, (segment + 0.5) * length);
            const Stretch stretch = road.stretch_at(number);
            const double first = segment - number + stretch.first, start = lap_start + first * length;
            const std::vector<Prop>& props = stretch.track->data().props;
            auto prop = std::partition_point(props.begin(), props.end(), [&](auto& p) { return start + p.z < low; });
            for (; prop != props.end() && start + prop->z <= high; ++prop)
                visit(*prop, static_cast<std::size_t>(prop - props.begin()), start + prop->z);
            const double next = first + stretch.track->segment_count();
            if (next <= segment) return;
            segment = next;
        }
    }

    [[nodiscard]] float solid_share(int id) const {
        const std::vector<Solid>& solids = obstacles_.solids;
        const auto found =
            std::partition_point(solids.begin(), solids.end(), [id](Solid each) { return each.id < id; });
        return found != solids.end() && found->id == id ? found->share : obstacles_.other_props;
    }

    /// A car's move, with x measured level with the z of `level`.
    template <Road R>
    [[nodiscard]] static Sweep sweep_of(const R& road, const Car& before, const Car& after, const Sweep& level) {
        const float from_x = race_detail::x_level_with(road, before, level.from_z);
        const float to_x = race_detail::x_level_with(road, after, level.to_z);
        return {before.z, after.z, from_x, to_x, after.body.width, after.body.length};
    }

    template <Road R>
    [[nodiscard]] std::optional<Candidate> first_in_way(const R& road, const Car& before, const Car& after,
                                                        OtherCars others) const {
        using race_detail::max_z;
        const Sweep own{before.z, after.z, x_of(road, before), x_of(road, after), after.body.width, after.body.length};
        if (!within(own.from_z, -max_z, max_z) || !within(own.to_z, -max_z, max_z) || !is_finite(own.length)) return {};
        std::optional<Candidate> first;
        const auto consider = [&](Struck what, std::size_t index, int id, const Sweep& other) {
            const std::optional<Contact> contact = first_contact(own, other, lap_);
            if (contact && (!first || contact->share < first->collision.contact.share))
                first = Candidate{{what, index, id, *contact}, own, other};
        };
        const double travel = std::abs(own.to_z - own.from_z);
        for (std::size_t i = 0; i < std::min<std::size_t>(others.before.size(), others.after.size()); ++i) {
            const Car &from = others.before[i], &to = others.after[i];
            const double reach = travel + std::abs(to.z - from.z) + own.length + to.body.length;
            if (std::abs(race_detail::along(own.from_z, from.z, lap_)) <= reach)
                consider(Struck::car, i, to.body.id, sweep_of(road, from, to, own));
        }

        const double low = std::min<double>(own.from_z, own.to_z) - own.length / 2;
        const double extent = lap_ > 0 ? std::min<double>(travel + own.length, lap_) : travel + own.length;
        for_each_prop(road, low, low + extent, [&](const Prop& prop, std::size_t index, double z) {
            const float width = prop.width * solid_share(prop.id);
            if (width <= 0 || prop.lift >= after.body.height) return;
            const float x = segment_at(road, z).x_at(prop.offset, prop.anchor);
            consider(Struck::prop, index, prop.id, {z, z, x, x, width, 0});
        });

        const auto consider_rail = [&](const Rail& rail) {
            const Barrier& barrier = obstacles_.barriers[rail.index];
            const auto x = [&](double z) {
                return segment_at(road, z).x_at(barrier.offset, barrier.anchor.value_or(anchor_beside(barrier.offset)));
            };
            const double z = (rail.from + rail.to) / 2;
            consider(Struck::barrier, rail.index, 0, {z, z, x(own.from_z), x(own.to_z), 0, rail.to - rail.from});
        };
        const int laps = lap_ > 0 ? 1 : 0;
        for (int lap = -laps; lap <= laps; ++lap) {
            const double from = lap_ > 0 ? wrap(low, lap_) + lap * lap_ : low;
            rails_.for_each(from, from + extent, consider_rail);
        }
        return first;
    }

    /// Leaves `car` just clear of what it hit, on the axis on which they met.
    template <Road R>
    Collision respond(const R& road, const Candidate& hit, Car& car, double seconds) const {
        const Sweep &own = hit.own, &other = hit.other;
        Collision collision = hit.collision;
        const Contact contact = collision.contact;
        const double other_travel = other.to_z - other.from_z;
        const double closing =
            contact.side ? own.to_x - own.from_x - (other.to_x - other.from_x) : own.to_z - own.from_z - other_travel;
        collision.speed = static_cast<float>(limited(std::abs(closing) / seconds, 0, 1e30));
        collision.time = contact.share * seconds;
        collision.z = mix(own.from_z, own.to_z, contact.share);
        const double back = closing * (1 - contact.share);
        if (contact.side) {
            const double skin = 0.001 * own.width + 1e-6 * std::abs(own.to_x);
            const double x = other.to_x - contact.direction * ((own.width + other.width) / 2 + skin);
            race_detail::put_at(car, segment_at(road, car.z), static_cast<float>(limited(x, -1e30, 1e30)));
            const float drag = handling_.scrape_drag * handling_.top_speed * static_cast<float>(seconds);
            const float least = std::min<float>(std::abs(car.speed), handling_.crash_speed * handling_.top_speed);
            car.speed = race_detail::approach(car.speed, std::copysign(least, car.speed), drag);
        } else {
            car.z -= back + contact.direction * 0.001 * own.length;
            const auto other_speed = static_cast<float>(limited(other_travel / seconds, -1e30, 1e30));
            car.speed = speed_after(collision, car.speed, other_speed);
        }
        return collision;
    }

    [[nodiscard]] float speed_after(const Collision& collision, float speed, float other_speed) const {
        const float crash = handling_.crash_speed * handling_.top_speed;
        if (collision.what != Struck::car) return std::clamp<float>(speed, -crash, crash);
        if (collision.contact.direction < 0) return std::max<float>(speed, other_speed);
        return std::min<float>(speed, other_speed * handling_.bump_speed);
    }

    Obstacles obstacles_;
    Handling handling_;
    double lap_ = 0;
    detail::Intervals rails_;
};

} // namespace pseudo3d

#endif
