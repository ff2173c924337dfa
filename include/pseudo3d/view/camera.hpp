// Internal to view.hpp: the tunnels near a camera, a chase camera that stays inside them and above the ground, and
// roll.

#ifndef PSEUDO3D_VIEW_CAMERA_HPP
#define PSEUDO3D_VIEW_CAMERA_HPP

#include "../world/way.hpp"
#include "options.hpp"

namespace pseudo3d::detail {

/// How many pixels a unit of the camera's height covers, for each that a unit of a wall's height covers.
[[nodiscard]] inline float focal_ratio(const Camera& camera, const Viewport& viewport) {
    const auto width = static_cast<float>(viewport.width), height = static_cast<float>(viewport.height);
    return height / std::min<float>(width, camera.widest * height);
}

/// How far the ground at world `x` is above the road's centre line.
[[nodiscard]] inline float ground_above(const Way& way, double z, float x) {
    const Pass& pass = WayAccess::pass_at(way, z);
    return pass.stage().relief.nodes.empty() ? 0 : pass.contour(z).surface(x);
}

/// The degrees by which to roll the picture of a viewer at `z`, who has a `steering` of -1 to 1.
[[nodiscard]] inline float roll_of(const Roll& roll, const Way& way, double z, float steering, const Frame& frame) {
    float angle = limited(roll.angle, -1e6f, 1e6f) + limited(roll.steering, -360, 360) * limited(steering, -1, 1);
    if (roll.bank != 0)
        angle += limited(roll.bank, -10, 10) *
                 std::atan(std::tan(radians(way.bank_at(z))) * Projection::focal_ratio(frame)) / radians(1);
    return frame.camera().facing == Facing::behind ? -angle : angle;
}

struct Bores {
    std::vector<Bore> joined;
    std::vector<double> starts; ///< of each before they were joined
};

/// Fills `found` with those within sight of `z`, moved along the way by `shift`. Two that meet become one.
/// Those that are open are left out, unless it is asked for all `roofs`.
inline void find_bores(const Way& way, double z, double shift, bool roofs, Bores& found) {
    std::vector<Bore>& bores = found.joined;
    found.starts.clear();
    const double length = way.segment_length(), sight = (way.world().sight() + 8) * length;
    bores.clear();
    for (const Pass& pass : WayAccess::between(way, z - sight, z + sight)) {
        const Walls& walls = pass.stage().walls;
        const double origin = pass.origin(), from = std::max<double>({z - sight - origin, pass.from - origin, 0});
        const double to = std::min<double>({z + sight - origin, pass.to - origin, walls.length()});
        if (from >= to) continue;
        walls.for_each_bore(from, to, [&](Bore bore, double lap) {
            if (bore.open && !roofs) return;
            bore.from += origin - lap + shift;
            bore.to += origin - lap + shift;
            found.starts.push_back(bore.from);
            if (bores.empty() || bore.open || bores.back().open || bore.from > bores.back().to + length / 2 ||
                bore.to < bores.back().from)
                return bores.push_back(bore);
            Bore& last = bores.back();
            last.from = std::min<double>(last.from, bore.from);
            last.to = std::max<double>(last.to, bore.to);
            last.offset = std::max<float>(last.offset, bore.offset);
            last.height = std::min<float>(last.height, bore.height);
            last.ceiling = std::max<float>(last.ceiling, bore.ceiling);
        });
    }
}

/// The camera that follows `car`. Near a tunnel or an overpass it sinks smoothly to pass under the ceiling, which is
/// lower, against the camera's own height, the more upright the viewport is.
[[nodiscard]] inline Camera follow(const Way& way, const Position& car, const Follow& how, const Viewport& viewport,
                                   Bores& bores) {
    const double length = way.segment_length(), direction = how.lens.facing == Facing::ahead ? 1 : -1;
    const float height =
        how.chase.height.value_or((direction > 0 ? 1100.0f : 700.0f) * default_scale(way.segment_length()));
    const float distance = how.chase.distance.value_or(1.1f * height / std::tan(radians(how.lens.field_of_view) / 2));
    Camera camera = chase(way, car, {height, distance}, how.lens);
    camera.x += how.lens.x;
    if (!is_finite(camera.z) || !viewport.valid()) return camera;
    find_bores(way, camera.z, 0, true, bores);
    const Segment road = segment_at(way, camera.z);
    // It follows most of a car's flight, so that the car rises in the picture and never leaves it.
    const float lift = limited(car.lift, 0, max_size), tall = limited(height, min_size, max_size);
    const float rise = ground_above(way, car.z, camera.x - how.lens.x) + lift * lift / (lift + 0.6f * tall);
    for (const Bore& bore : bores.joined) {
        // A car that has just left may swerve aside while the camera is still between the walls.
        const double before = bore.from - camera.z, after = camera.z - bore.to;
        const double leaving = direction > 0 ? after : before, entering = direction > 0 ? before : after;
        const auto held = static_cast<float>(entering > 0 || bore.open ? 0 : smoothstep(1 - leaving / (4 * length)));
        const float wall = 0.97f * bore.offset;
        camera.x =
            mix(camera.x, limited(camera.x, road.x_at(-wall, Anchor::left), road.x_at(wall, Anchor::right)), held);
    }
    // It goes up and down with the ground under the car, but never into the ground under itself.
    const float under = ground_above(way, camera.z, camera.x), clearance = 0.2f * limited(height, 0, max_size);
    if (rise != 0 || under != 0) camera.y = std::max<float>(camera.y + rise, road.height + under + clearance);
    for (const Bore& bore : bores.joined) {
        const double outside = std::max<double>(bore.from - camera.z, camera.z - bore.to);
        const float room = 0.9f * bore.height / focal_ratio(camera, viewport);
        const float ceiling = road.height + (bore.open ? std::max<float>(room, under + clearance) : under + room);
        camera.y -=
            static_cast<float>(smoothstep(1 - outside / (16 * length))) * std::max<float>(camera.y - ceiling, 0);
    }
    return camera;
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_CAMERA_HPP
