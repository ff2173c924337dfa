// Internal to world.hpp: the shape of the road where it forks, where another joins it, and from one stage to the next.

#ifndef PSEUDO3D_WORLD_JUNCTIONS_HPP
#define PSEUDO3D_WORLD_JUNCTIONS_HPP

#include "../detail/carriageways.hpp"

namespace pseudo3d::detail {

inline constexpr int join_segments = 120;
inline constexpr int parting_segments = 40;  ///< over which two carriageways part or merge; a fork's rails start here
inline constexpr int deciding_segments = 44; ///< into a fork: a car's side is settled from here on
inline constexpr int abreast_segments = 48;  ///< into a fork: up to here its two roads run side by side
inline constexpr int taper_segments = 20;    ///< from one stage's width to the next one's
inline constexpr float parted = 1.4f;        ///< from the median to each carriageway's centre, in half-widths

/// A fork is so long that the stage after it is still out of sight when a car's side is settled. A shorter
/// one would bend too hard.
[[nodiscard]] constexpr int fork_segments(int sight) { return std::max<int>(sight, 100) + 60; }

[[nodiscard]] inline float eased(int index, int count) {
    return smoothstep(static_cast<float>(index) / static_cast<float>(count));
}

/// Segments `first` to `end` of an open track, with their props.
[[nodiscard]] inline TrackData part_of(const TrackData& whole, int first, int end) {
    const double length = whole.options.segment_length;
    const bool last = end == std::ssize(whole.segments);
    TrackData part{whole.options, {whole.segments.begin() + first, whole.segments.begin() + end}};
    part.end_height = last ? whole.end_height : whole.segments[static_cast<std::size_t>(end)].height;
    for (const Prop& prop : whole.props)
        if (prop.z >= first * length && (prop.z < end * length || last))
            part.props.emplace_back(prop).z = std::min<double>(prop.z - first * length, (end - first) * length);
    return part;
}

/// Eases the segments at one end, which `segments` starts from, out of the width and lanes of `shape`.
template <std::random_access_iterator Iterator>
void taper(const Iterator& segments, std::size_t size, const Segment& shape) {
    const int count = std::min<int>(static_cast<int>(size) / 2, taper_segments);
    for (int i = 0; i < count; ++i) segments[i] = reshaped(segments[i], shape, 1 - eased(i, count));
}

/// Whether a prop has room for a copy between the two carriageways of `road`.
[[nodiscard]] inline bool is_spread(const Prop& prop, const Segment& road) {
    return prop.anchor != Anchor::center_line &&
           separation(road) > 2 * std::abs(prop.offset) * road.half_width + prop.width;
}

/// Repeats each roadside prop on the inner side of the other carriageway, where there is room. A prop within the
/// road's width moves to midway between the two, as a sign at a fork does.
[[nodiscard]] inline Track with_props_spread(TrackData data) {
    const Track ground{{data.options, data.segments}};
    for (std::size_t i = 0, count = data.props.size(); i < count; ++i) {
        Prop prop = data.props[i];
        const Segment at = segment_at(ground, prop.z);
        if (prop.anchor == Anchor::center_line) {
            const float middle = (at.centers[0] + at.centers[1]) / 2 / at.half_width;
            data.props[i].offset = std::clamp(prop.offset + middle, -max_offset, max_offset);
            continue;
        }
        prop.anchor = prop.anchor == Anchor::left ? Anchor::right : Anchor::left;
        if (is_spread(prop, at) && data.props.size() < max_props) data.props.push_back(prop);
    }
    return Track{std::move(data)};
}

/// A join as it is driven on the left carriageway (side 0) or the right one (side 1). The other comes in from twice
/// as far to the side as can be seen.
[[nodiscard]] inline Track join(TrackData data, std::size_t side, int sight) {
    constexpr int approach = join_segments - parting_segments;
    for (int i = 0; i < join_segments; ++i) {
        Segment& segment = data.segments[static_cast<std::size_t>(i)];
        const float left = static_cast<float>(std::max<int>(approach - i, 0)) / approach;
        const float gap = 2 * parted * segment.half_width * (1 - eased(i - approach, parting_segments - 1)) +
                          2 * static_cast<float>(sight) * data.options.segment_length * left * left;
        segment.centers[1 - side] = std::clamp(side == 0 ? gap : -gap, -max_size, max_size);
    }
    return with_props_spread(std::move(data));
}

/// A fork whose centre line follows the left carriageway (side 0) or the right one (side 1). Both carriageways lie
/// in the same places either way, so one can take the other's place unseen.
[[nodiscard]] inline Track fork(TrackData data, std::size_t taken) {
    const auto count = static_cast<int>(data.segments.size());
    const int bend = count - abreast_segments;
    const double side = taken == 0 ? -1 : 1, curve = 3.2 * data.options.segment_length / bend;
    double split = 0;
    for (const Segment& each : data.segments)
        split = std::max<double>({split, parted * each.half_width, each.centers[1]});
    const auto shift = [&](int i) { return split * smoothstep((i - abreast_segments - 1.0) / (bend - 2)); };
    double apart = 0, heading = 0; // of each carriageway, beyond the split
    for (int i = 0; i < count; ++i) {
        Segment& segment = data.segments[static_cast<std::size_t>(i)];
        const double line = side * (apart + shift(i));
        const auto center = [&](std::size_t which, double sign) {
            const double x =
                mix<double>(segment.centers[which], sign * split, eased(i, parting_segments)) + sign * apart - line;
            return static_cast<float>(std::clamp<double>(x, -max_size, max_size));
        };
        segment.centers = {center(0, -1), std::max<float>(center(0, -1), center(1, 1))}; // rounding may cross them
        const double turn = curve * smoothstep(4.0 * std::min<int>(i - abreast_segments, count - i) / bend);
        const double total = segment.curve + side * (turn + shift(i + 2) - 2 * shift(i + 1) + shift(i));
        segment.curve = static_cast<float>(std::clamp<double>(total, -max_curve, max_curve));
        apart += heading;
        heading += turn;
    }
    return with_props_spread(std::move(data));
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_JUNCTIONS_HPP
