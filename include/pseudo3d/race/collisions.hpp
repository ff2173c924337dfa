// Part of race.hpp: stops a car at other cars, props and walls, however fast it goes.

#ifndef PSEUDO3D_RACE_COLLISIONS_HPP
#define PSEUDO3D_RACE_COLLISIONS_HPP

#include "field.hpp"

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

enum class Struck : std::uint8_t { car, prop, wall };

/// Something that a player ran into.
struct Collision {
    int player = 0;
    Struck what = Struck::car;
    std::size_t index = 0; ///< of a car, in Race::cars()
    int id = 0;            ///< the image of a car or prop
    Contact contact{};
    float speed = 0; ///< at which the two closed, in world units a second
    double time = 0; ///< on the race's clock
    double z = 0;    ///< of the player, at that time
};

namespace race_detail {

/// The part of a surface or prop that a car can hit, as a rectangle that follows the road.
struct Solid {
    Struck what = Struck::wall;
    int id = 0;
    double from = 0, to = 0;      ///< the way's z
    std::array<Span, 2> across{}; ///< its world x, level with the start of the car's move and with the end
};

/// The world x covered by the parts of a line through `knots` that are lower than `height`.
[[nodiscard]] inline Span span_below(std::span<const Knot> knots, const Segment& road, float height) {
    Span span{max_size, -max_size};
    for (std::size_t i = 0; i < knots.size(); ++i) {
        const auto [low, high] =
            std::minmax(knots[i], knots[(i + 1) % knots.size()], [](auto& a, auto& b) { return a.lift < b.lift; });
        if (low.lift >= height || low.depth + high.depth > 0) continue;
        const float from = road.x_at(low.offset, low.anchor), top = road.x_at(high.offset, high.anchor);
        const float to = high.lift <= height ? top : mix(from, top, (height - low.lift) / (high.lift - low.lift));
        span = {std::min<float>({span.left, from, to}), std::max<float>({span.right, from, to})};
    }
    return span;
}

/// Calls `visit` with all that is solid to a car of this `height` from z = `low` to `high`, as it moves from one of
/// `move` to the other. These are the very strips, panels and props that are drawn.
template <std::invocable<const Solid&> Visit>
void for_each_solid(const Way& way, double low, double high, std::array<double, 2> move, float height, Visit visit) {
    for (const detail::Pass& pass : detail::WayAccess::between(way, low, high)) {
        const double origin = pass.origin(), from = std::max<double>(low, pass.from),
                     to = std::min<double>(high, pass.to);
        const Walls& walls = pass.stage().walls;
        // A wall is followed along the way, but not past the far end of the carriageway that it may stand beside.
        const std::span<const detail::Pass> all = detail::WayAccess::passes(way);
        const double first = &pass != &all.front() && opens((&pass)[-1], pass) ? pass.from : -1e300;
        const double last = &pass != &all.back() && opens(pass, (&pass)[1]) ? pass.to : 1e300;
        const auto road_at = [&](double z) { return z > first && z < last ? segment_at(way, z) : pass.at(z); };
        if (from - origin < walls.length() && to > origin) {
            walls.for_each_strip(from - origin, to - origin, [&](const Strip& strip, double lap) {
                if (!strip.solid || strip.on_ground() || strip.hangs()) return;
                if (std::min<float>(strip.first.lift, strip.second.lift) >= height) return;
                const auto level_with = [&](double z) {
                    return span_below(std::array{strip.first, strip.second}, road_at(z), height);
                };
                visit({Struck::wall,
                       0,
                       std::max<double>(origin - lap + strip.from, first),
                       std::min<double>(origin - lap + strip.to, last),
                       {level_with(move[0]), level_with(move[1])}});
            });
        }
        for (const Panel& panel : walls.panels_between(from - origin, to - origin)) {
            if (!panel.solid) continue;
            const Segment road = pass.at(origin + panel.z);
            if (!detail::has_room(panel, road)) continue;
            const Span span = span_below(panel.knots, road, height);
            if (span.left <= span.right) visit({Struck::wall, 0, origin + panel.z, origin + panel.z, {span, span}});
        }
        const std::vector<Prop>& props = pass.track().data().props;
        auto prop =
            std::partition_point(props.begin(), props.end(), [&](auto& each) { return pass.from + each.z < low; });
        for (; prop != props.end() && pass.from + prop->z <= high; ++prop) {
            const Image* image = way.world().image(prop->id);
            const Span part = image != nullptr ? image->solid : Span{0, 1};
            if (part.left >= part.right || prop->lift >= height) continue;
            const double z = pass.from + prop->z;
            const float left = pass.at(z).x_at(prop->offset, prop->anchor) - prop->width / 2;
            const Span shown = prop->mirrored ? Span{1 - part.right, 1 - part.left} : part;
            const Span span{left + shown.left * prop->width, left + shown.right * prop->width};
            visit({Struck::prop, prop->id, z, z, {span, span}});
        }
    }
}

/// Calls `visit` with each brink of the ground that lies further out than a car of this `height`, as a wall along its
/// `move`. One that has got past a brink, as the ground grew under it, is free to come back, and so is never trapped.
template <std::invocable<const Solid&> Visit>
void for_each_brink(const Way& way, const Sweep& move, float height, Visit visit) {
    const detail::Pass& pass = detail::WayAccess::pass_at(way, move.from_z);
    if (pass.stage().relief.nodes.empty()) return;
    const Segment start = pass.at(move.from_z), end = pass.at(move.to_z);
    const double reach = std::abs(move.to_z - move.from_z) + 2 * move.length;
    pass.contour(move.from_z).for_each_brink(height / 2, [&](float x) {
        const Anchor side = nearer_carriageway(start, x);
        const float offset = (x - start.x_at(0, side)) / start.half_width, later = end.x_at(offset, side);
        if ((offset < 0 ? move.from_x - x : x - move.from_x) > 0.25 * move.width)
            visit({Struck::wall, 0, move.from_z - reach, move.from_z + reach, {Span{x, x}, Span{later, later}}});
    });
}

/// Cuts short the move of one car of a Field at whatever is in its way. The other cars are not changed.
class Collider {
public:
    Collider(Field& field, std::size_t index, const Handling& handling, double seconds)
        : field_{field}, index_{index}, way_{field.ways[index]}, before_{field.before[index]}, car_{field.cars[index]},
          handling_{handling}, seconds_{seconds} {}

    /// `reach` is the farthest that another car can be, and still meet this one. `hit` hears of each collision, with
    /// its time counted from the step's start. Returns whether something that stands still has stopped the car.
    template <std::invocable<const Collision&> Hit>
    bool resolve(double reach, Hit hit) {
        const Car wanted = car_;
        bool blocked = false;
        for (int count = 0; count < 4; ++count) {
            const std::optional<Candidate> first = first_in_way(reach);
            if (!first) return blocked;
            const Collision collision = respond(*first);
            const bool standing =
                std::abs(first->other.to_z - first->other.from_z) < 0.01 * handling_.top_speed * seconds_;
            blocked = blocked || (standing && !collision.contact.side);
            hit(collision);
        }
        // It is wedged between two things. It may still slide straight out.
        car_ = wanted;
        car_.offset = before_.offset;
        if (!first_in_way(reach)) return false;
        car_ = before_;
        car_.speed = 0;
        return true;
    }

private:
    struct Candidate {
        Collision collision{};
        Sweep own{}, other{};
    };

    [[nodiscard]] std::optional<Candidate> first_in_way(double reach) const {
        const Segment start = segment_at(way_, before_.z), end = segment_at(way_, car_.z);
        const Sweep own{before_.z,
                        car_.z,
                        start.x_at(before_.offset, before_.anchor),
                        end.x_at(car_.offset, car_.anchor),
                        car_.body.width,
                        car_.body.length};
        std::optional<Candidate> first;
        const auto consider = [&](Struck what, std::size_t index, int id, const Sweep& other) {
            const std::optional<Contact> contact = first_contact(own, other);
            if (contact && (!first || contact->share < first->collision.contact.share))
                first = Candidate{{static_cast<int>(index_), what, index, id, *contact}, own, other};
        };
        const double low = std::min<double>(own.from_z, own.to_z), high = std::max<double>(own.from_z, own.to_z);
        const bool leaves_other_road = opens_between(way_, low, high);
        // Cars turn with their carriageway, so the other's x is taken level with this one.
        const auto meet = [&](const Met& met) {
            if (!met.same_carriageway && leaves_other_road) return;
            const Car &from = field_.before[met.index], &to = field_.cars[met.index];
            consider(Struck::car, met.index, to.body.id,
                     {met.z, met.z + (to.z - from.z),
                      start.x_at(from.offset, met.same_carriageway ? before_.anchor : from.anchor),
                      end.x_at(to.offset, met.same_carriageway ? car_.anchor : from.anchor), to.body.width,
                      to.body.length});
        };
        field_.for_each_met<1>(index_, {}, reach, most_met, meet);
        field_.for_each_met<-1>(index_, {}, reach, most_met, meet);
        const auto touch = [&](const Solid& solid) {
            const auto [first_span, last_span] = solid.across;
            const double z = (solid.from + solid.to) / 2, width = 1.0 * last_span.right - last_span.left;
            // A wide solid may change its width, so it is placed by its nearer side.
            const bool right = first_span.left + first_span.right > 2 * own.from_x;
            const auto middle = [&](Span span) { return right ? span.left + width / 2 : span.right - width / 2; };
            consider(solid.what, 0, solid.id,
                     {z, z, middle(first_span), middle(last_span), width, solid.to - solid.from});
        };
        for_each_solid(way_, low - own.length / 2, high + own.length / 2, {own.from_z, own.to_z}, car_.body.height,
                       touch);
        for_each_brink(way_, own, car_.body.height, touch);
        return first;
    }

    /// Leaves the car just clear of what it hit, on the axis on which they met.
    Collision respond(const Candidate& hit) {
        const Sweep &own = hit.own, &other = hit.other;
        Collision collision = hit.collision;
        const Contact contact = collision.contact;
        const double other_travel = other.to_z - other.from_z;
        const double closing =
            contact.side ? own.to_x - own.from_x - (other.to_x - other.from_x) : own.to_z - own.from_z - other_travel;
        collision.speed = static_cast<float>(limited(std::abs(closing) / seconds_, 0, 1e30));
        collision.time = contact.share * seconds_;
        collision.z = mix(own.from_z, own.to_z, contact.share);
        if (contact.side) {
            const double skin = 0.001 * own.width + 1e-6 * std::abs(own.to_x);
            const double edge = other.to_x - contact.direction * ((own.width + other.width) / 2 + skin);
            // One that overlaps already only stops going deeper.
            const double held = own.from_x + (other.to_x - other.from_x) - contact.direction * skin;
            const double x = contact.direction > 0 ? std::max<double>(edge, held) : std::min<double>(edge, held);
            const Segment road = segment_at(way_, car_.z);
            car_.offset =
                static_cast<float>(limited((x - road.x_at(0, car_.anchor)) / road.half_width, -max_offset, max_offset));
            const float drag = handling_.scrape_drag * handling_.top_speed * static_cast<float>(seconds_);
            const float least = std::min<float>(std::abs(car_.speed), handling_.crash_speed * handling_.top_speed);
            car_.speed = approach(car_.speed, std::copysign(least, car_.speed), drag);
        } else {
            car_.z -= closing * (1 - contact.share) + contact.direction * 0.001 * own.length;
            car_.anchor = way_.anchor_at(car_.z).value_or(before_.anchor);
            car_.speed = speed_after(collision, static_cast<float>(limited(other_travel / seconds_, -1e30, 1e30)));
        }
        return collision;
    }

    [[nodiscard]] float speed_after(const Collision& collision, float other_speed) const {
        const float crash = handling_.crash_speed * handling_.top_speed;
        if (collision.what != Struck::car) return std::clamp<float>(car_.speed, -crash, crash);
        if (collision.contact.direction < 0) return std::max<float>(car_.speed, other_speed);
        return std::min<float>(car_.speed, other_speed * handling_.bump_speed);
    }

    static constexpr std::size_t most_met = 256; ///< cars each way, so that a step's time is bounded in any crowd

    const Field& field_;
    std::size_t index_;
    const Way& way_;
    const Car& before_;
    Car& car_;
    const Handling& handling_;
    double seconds_;
};

} // namespace race_detail
} // namespace pseudo3d

#endif
