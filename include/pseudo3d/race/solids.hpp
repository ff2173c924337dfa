// Internal to race.hpp: finds the props, walls and brinks that a car can hit.

#ifndef PSEUDO3D_RACE_SOLIDS_HPP
#define PSEUDO3D_RACE_SOLIDS_HPP

#include "collisions.hpp"
#include "field.hpp"

namespace pseudo3d::race_detail {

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

/// Whether a car whose wheels are at `lift` passes over all of `knots`.
[[nodiscard]] inline bool clears(std::span<const Knot> knots, float lift) {
    return lift > 0 && std::all_of(knots.begin(), knots.end(), [lift](auto& at) { return at.lift + at.hump <= lift; });
}

/// Whether all of `knots` are off the road on one side.
[[nodiscard]] inline bool is_beside(std::span<const Knot> knots) {
    const float side = knots.front().offset < 0 ? -1.0f : 1.0f;
    return std::all_of(knots.begin(), knots.end(), [side](const Knot& at) { return side * at.offset >= 1; });
}

/// Finds all that is solid to a car, at its height, from z = `low` to `high` of one pass of a way. These are the very
/// strips, panels and props that are drawn. It refers to what it is given.
struct SolidFinder {
    const Way& way;
    const detail::Pass& pass;
    const Car& car;
    double low = 0, high = 0;
    std::array<double, 2> move{}; ///< the z of each of Solid::across
    float narrowest = 0; ///< the least half-width, if the road is not split and what is beside it may be left out
    float roof = car.lift + car.body.height;
    double origin = pass.origin();
    double from = std::max<double>(low, pass.from) - origin, to = std::min<double>(high, pass.to) - origin;

    template <std::invocable<const Solid&> Visit>
    void for_each(Visit& visit) const {
        const Walls& walls = pass.stage().walls;
        if (from < walls.length() && to > 0) for_each_strip(visit);
        for (const Panel& panel : walls.panels_between(from, to)) {
            if (!panel.solid || misses(panel.knots)) continue;
            const Segment road = pass.at(origin + panel.z);
            if (!detail::has_room(panel, road)) continue;
            const Span span = span_below(panel.knots, road, roof);
            if (span.left <= span.right)
                visit(Solid{Struck::wall, 0, origin + panel.z, origin + panel.z, {span, span}});
        }
        for_each_prop(visit);
    }

private:
    [[nodiscard]] bool misses(std::span<const Knot> knots) const {
        return (narrowest > 0 && is_beside(knots)) || clears(knots, car.lift);
    }

    template <class Visit>
    void for_each_strip(Visit& visit) const {
        // A wall is followed along the way, but not past the far end of the carriageway that it may stand beside.
        const std::span<const detail::Pass> all = detail::WayAccess::passes(way);
        const double first = &pass != &all.front() && opens((&pass)[-1], pass) ? pass.from : -1e300;
        const double last = &pass != &all.back() && opens(pass, (&pass)[1]) ? pass.to : 1e300;
        pass.stage().walls.for_each_strip(from, to, [&](const Strip& strip, double lap) {
            if (!strip.solid || strip.on_ground() || strip.hangs()) return;
            const std::array knots{strip.first, strip.second};
            if (std::min<float>(strip.first.lift, strip.second.lift) >= roof || misses(knots)) return;
            const auto level_with = [&](double z) {
                return span_below(knots, z > first && z < last ? segment_at(way, z) : pass.at(z), roof);
            };
            visit(Solid{Struck::wall,
                        0,
                        std::max<double>(origin - lap + strip.from, first),
                        std::min<double>(origin - lap + strip.to, last),
                        {level_with(move[0]), level_with(move[1])}});
        });
    }

    template <class Visit>
    void for_each_prop(Visit& visit) const {
        const std::vector<Prop>& props = pass.track().data().props;
        auto prop =
            std::partition_point(props.begin(), props.end(), [&](auto& each) { return pass.from + each.z < low; });
        for (; prop != props.end() && pass.from + prop->z <= high; ++prop) {
            if (narrowest > 0 && (std::abs(prop->offset) - 1) * narrowest >= prop->width / 2) continue;
            const Image* image = way.world().image(prop->id);
            const Span part = image != nullptr ? image->solid : Span{0, 1};
            if (part.left >= part.right || prop->lift >= roof) continue;
            if (car.lift > 0 && prop->lift + prop->height <= car.lift) continue;
            const double z = pass.from + prop->z;
            const float left = pass.at(z).x_at(prop->offset, prop->anchor) - prop->width / 2;
            const Span shown = prop->mirrored ? Span{1 - part.right, 1 - part.left} : part;
            const Span span{left + shown.left * prop->width, left + shown.right * prop->width};
            visit(Solid{Struck::prop, prop->id, z, z, {span, span}});
        }
    }
};

/// The same for every pass from `low` to `high`, as the car goes from one of `move` to the other.
template <std::invocable<const Solid&> Visit>
void for_each_solid(const Way& way, double low, double high, std::array<double, 2> move, const Car& car, Visit visit) {
    for (const detail::Pass& pass : detail::WayAccess::between(way, low, high))
        SolidFinder{way, pass, car, low, high, move}.for_each(visit);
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

/// The greatest lift at which a car of this `height` is under any roof at `z`.
[[nodiscard]] inline float headroom(const Way& way, double z, float height) {
    const detail::Pass& pass = detail::WayAccess::pass_at(way, z);
    const double at = z - pass.origin();
    float most = max_size;
    pass.stage().walls.for_each_bore(at, at + 1e-6, [&](const Bore& bore, double /*lap*/) {
        most = std::clamp<float>(0.999f * bore.height - height, 0, most);
    });
    return most;
}

} // namespace pseudo3d::race_detail

#endif
