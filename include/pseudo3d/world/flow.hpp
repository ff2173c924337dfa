// Internal to world.hpp: reshapes the sections that are `smooth`, so that each runs on from the one before.

#ifndef PSEUDO3D_WORLD_FLOW_HPP
#define PSEUDO3D_WORLD_FLOW_HPP

#include "level.hpp"

namespace pseudo3d::detail {

/// The rise for each segment where two sections meet. It is level at a crest or dip, and never makes either overshoot.
[[nodiscard]] inline double grade_between(const StageSection* before, const StageSection* after) {
    const auto grade = [](const StageSection* of) {
        return of != nullptr && of->smooth ? 1.0 * of->rise / of->segments : 0;
    };
    const double one = grade(before), other = grade(after);
    return one * other > 0 ? 2 * one * other / (one + other) : 0;
}

/// `road` has the segments of `stage` as a TrackBuilder lays them.
inline void make_smooth(const Stage& stage, TrackData& road) {
    const std::vector<StageSection>& all = stage.sections;
    const auto neighbour = [&](std::size_t i) { // counted from 1
        return (i == 0 || i > all.size()) && !stage.loop ? nullptr : &all[(i + all.size() - 1) % all.size()];
    };
    Segment* first = road.segments.data();
    for (std::size_t i = 0; i < all.size(); first += all[i].segments, ++i) {
        const StageSection &section = all[i], *before = neighbour(i);
        if (!section.smooth) continue;
        const double from = before != nullptr && before->smooth ? before->curve : 0, count = section.segments;
        const double start = count * grade_between(before, &section),
                     end = count * grade_between(&section, neighbour(i + 2));
        // A circuit whose rises do not add up to 0 has been tilted.
        const double base = first->height,
                     next = i + 1 < all.size() ? first[section.segments].height : road.end_height.value_or(0);
        const double tilt = next - base - section.rise;
        for (int step = 0; step < section.segments; ++step) {
            const double t = step / count, rest = 1 - t;
            first[step].curve = static_cast<float>(mix<double>(from, section.curve, (step + 0.5) / count));
            first[step].height = static_cast<float>(base + tilt * t + section.rise * smoothstep(t) +
                                                    t * rest * (start * rest - end * t));
        }
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_FLOW_HPP
