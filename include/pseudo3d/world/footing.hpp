// Internal to world.hpp: the ground under one car, as that car feels it.

#ifndef PSEUDO3D_WORLD_FOOTING_HPP
#define PSEUDO3D_WORLD_FOOTING_HPP

#include "way.hpp"

namespace pseudo3d::detail {

struct Footing {
    Segment road{};
    float tilt = 0; ///< the tangent of the bank
    bool on_road = true, keep_left = false;
    int oncoming = 0;               ///< lanes
    float ramp = 0, ramp_slope = 0; ///< the height of a jump here, and its rise for each unit of z
    Traction traction{};
    int id = 0;              ///< of the marking that has that traction
    std::string_view name{}; ///< of that marking, or of the look; empty on plain ground
};

[[nodiscard]] inline bool on_carriageway(const Segment& road, float x) {
    const Spans spans = road.drivable();
    return std::any_of(spans.begin(), spans.end(), [x](Span span) { return within(x, span.left, span.right); });
}

/// A plain Road has only its shape.
template <Road R>
[[nodiscard]] Footing footing_at(const R& road, const Position& at, double /*travel*/ = 0, float /*track*/ = 0) {
    const Segment here = segment_at(road, at.z);
    return {here, 0, on_carriageway(here, here.x_at(at.offset, at.anchor))};
}

/// The oncoming lanes at `z` of a way, which `pass` holds.
[[nodiscard]] inline int oncoming_at(const Pass& pass, double z) {
    const std::vector<std::uint8_t>& lanes = pass.stage().zones.oncoming;
    if (lanes.empty()) return 0;
    const double segment = (z - pass.origin()) / pass.track().segment_length();
    return segment >= 0 && segment < count(lanes.size()) ? lanes[static_cast<std::size_t>(segment)] : 0;
}

/// Calls `visit(pass, pickup, its number in its network)` for each pickup from z = `low` to `high` of a way.
template <std::invocable<const Pass&, const Pickup&, std::size_t> Visit>
void for_each_pickup(const Way& way, double low, double high, Visit visit) {
    for (const Pass& pass : WayAccess::between(way, low, high)) {
        const Zones& zones = pass.stage().zones;
        const double from = std::max<double>(low, pass.from) - pass.origin();
        const double to = std::min<double>(high, pass.to) - pass.origin();
        const auto before = [from](const Pickup& each) { return each.prop.z < from; };
        std::size_t i = count_leading(zones.pickups.data(), zones.pickups.size(), before);
        for (; i < zones.pickups.size() && zones.pickups[i].prop.z < to; ++i)
            visit(pass, zones.pickups[i], zones.first_pickup + i);
    }
}

/// Adds to `ground` the markings and jumps from z = `low` to `high` of a stage that lie within `reach` of world `x`.
inline void feel_zones(const Zones& zones, double low, double high, double z, float x, float reach, Footing& ground) {
    std::size_t top = 0;
    zones.reaches.for_each(low, high, [&](const Intervals::Interval& found) {
        const Zone& zone = zones.all[found.index];
        if (x + reach < ground.road.x_at(zone.offsets.left, zone.anchor) ||
            x - reach > ground.road.x_at(zone.offsets.right, zone.anchor))
            return;
        if (zone.height > 0) {
            ground.ramp_slope = zone.height / static_cast<float>(zone.to - zone.from);
            ground.ramp = std::clamp<float>(ground.ramp_slope * static_cast<float>(z - zone.from), 0, zone.height);
        } else if (found.index >= top) {
            top = found.index;
            ground.traction = zone.traction;
            ground.id = zone.id;
            ground.name = zone.name;
        }
    });
}

/// The car has just moved by `travel`, so that no speed skips a marking, and has wheels `track` to each side.
[[nodiscard]] inline Footing footing_at(const Way& way, const Position& at, double travel = 0, float track = 0) {
    const Pass& pass = WayAccess::pass_at(way, at.z);
    const BuiltStage& stage = pass.stage();
    const WorldData& world = WorldData::of(way.world());
    Segment road = pass.at(at.z);
    road.height += pass.lift;
    const float x = road.x_at(at.offset, at.anchor);
    const bool on_road = (at.anchor != Anchor::center_line && std::abs(at.offset) <= 1) || on_carriageway(road, x);
    Footing ground{road, stage.relief.nodes.empty() ? 0 : pass.tilt(at.z), on_road, world.level.keep_left,
                   oncoming_at(pass, at.z)};
    if (const auto look = static_cast<std::size_t>(ground.road.look); look < world.tractions.size()) {
        const auto& [name, traction] = world.tractions[look];
        ground.traction = ground.on_road ? traction.on_road : traction.off_road;
        ground.name = name;
    }
    const double z = at.z - pass.origin(), low = std::min<double>(z, z - travel), high = low + std::abs(travel);
    if (stage.zones.all.empty()) return ground;
    feel_zones(stage.zones, low, high, z, x, track, ground);
    // What lies across the line of a circuit is listed at the end of the lap.
    if (const double lap = stage.length; world.lap > 0)
        for (const double shift : {lap, -lap})
            if (shift > 0 || high > lap)
                feel_zones(stage.zones, low + shift, high + shift, z + shift, x, track, ground);
    return ground;
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_FOOTING_HPP
