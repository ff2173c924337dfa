// Internal to world.hpp: what a stage holds for cars to drive on and through: markings with traction, jumps, pickups
// and oncoming lanes.

#ifndef PSEUDO3D_WORLD_ZONES_HPP
#define PSEUDO3D_WORLD_ZONES_HPP

#include "level.hpp"

namespace pseudo3d::detail {

/// A rectangle of ground: a marking or, if it has a height, a jump. Names last as long as the World.
struct Zone {
    double from = 0, to = 0;
    Span offsets{};
    Anchor anchor = Anchor::center_line;
    float height = 0;
    Traction traction{};
    int id = 0;
    std::string_view name{};
};

struct Pickup {
    Prop prop{};
    float seconds = 0; ///< for which it is gone
    std::string_view name{};

    /// Its prop, on a way on which its stage starts at `origin`.
    [[nodiscard]] Prop at(double origin) const {
        Prop placed = prop;
        placed.z += origin;
        return placed;
    }
};

struct Zones {
    std::vector<Zone> all{}; ///< the later is on top
    Intervals reaches{};
    std::vector<Pickup> pickups{};        ///< in order of z
    std::size_t first_pickup = 0;         ///< the number of those in the earlier stages of its network
    std::vector<std::uint8_t> oncoming{}; ///< the lanes of each segment, up to the last that has any
};

/// The lanes that are fully open.
[[nodiscard]] inline int whole_lanes(float lanes) { return static_cast<int>(lanes + 0.001f); }

/// The offset of the line between the two directions, on a road with `oncoming` of its `lanes`.
[[nodiscard]] inline float dividing_offset(int oncoming, float lanes, bool keep_left) {
    const float from_left = 2 * static_cast<float>(std::min<int>(oncoming, whole_lanes(lanes) - 1)) / lanes - 1;
    return keep_left ? -from_left : from_left;
}

/// Paints that line wherever the road is one carriageway, and no lane is opening or closing.
inline void add_dividing_line(std::span<const std::uint8_t> oncoming, const Track& track, const Level& level,
                              WallsBuilder& walls) {
    const std::vector<Segment>& road = track.data().segments;
    const auto offset_at = [&](std::size_t i) -> std::optional<float> {
        const auto lanes = static_cast<float>(whole_lanes(road[i].lanes));
        if (oncoming[i] == 0 || lanes < 2 || road[i].lanes > lanes + 0.05f || road[i].centers[0] != road[i].centers[1])
            return {};
        return dividing_offset(oncoming[i], lanes, level.keep_left);
    };
    const float half = 1.5f * level.theme.dash_half_width;
    const double length = track.segment_length();
    for (std::size_t from = 0, to = 0; from < oncoming.size(); from = to) {
        const std::optional<float> offset = offset_at(from);
        while (to < oncoming.size() && offset_at(to) == offset) ++to;
        if (offset && level.divider.a > 0)
            walls.strip({count(from) * length,
                         count(to) * length,
                         {*offset - half},
                         {*offset + half},
                         {level.divider, level.divider}});
    }
}

/// A jump is drawn as a flight of thin steps, which hide one another's treads.
inline void add_jump(const Zone& zone, const Stripes& colors, WallsBuilder& walls) {
    constexpr int steps = 24;
    const auto knot = [&zone](float offset, float lift) { return Knot{offset, lift, zone.anchor}; };
    const auto [left, right] = zone.offsets;
    walls.strip({zone.from, zone.to, knot(left, 0), knot(right, 0), {colors[0], colors[0]}});
    for (int step = 1; step <= steps; ++step) {
        const float part = static_cast<float>(step) / steps, top = part * zone.height;
        walls.panel({.z = std::min<double>(mix<double>(zone.from, zone.to, part), zone.to),
                     .knots = {knot(left, 0), knot(left, top), knot(right, top), knot(right, 0)},
                     .color = colors[static_cast<std::size_t>((step - 1) / 3 % 2)],
                     .solid = false});
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_ZONES_HPP
