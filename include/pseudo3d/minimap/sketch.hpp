// pseudo3d/minimap/sketch.hpp: a closed shape with no crossing, for a lap that does not close. Part of minimap.hpp.
//
// It tries a list of drafts, from the most faithful to the roundest, and takes the first that closes and keeps clear
// of itself. If none does, the lap is a circle.

#ifndef PSEUDO3D_MINIMAP_SKETCH_HPP
#define PSEUDO3D_MINIMAP_SKETCH_HPP

#include "chain.hpp"

namespace pseudo3d::minimap_detail {

inline constexpr std::size_t sketch_steps = 256;

/// What a draft gives up. A counter-bend is one that turns against the way the lap goes round.
struct Draft {
    double counter = 1;   ///< the fraction of each counter-bend that is kept
    double bowing = 0;    ///< the fraction of the lap's turn that is spread over all but the counter-bends
    double roundness = 0; ///< the fraction of the lap's turn that is spread over all of it
};

/// In these, every bend keeps its side. In the first four, straights stay straight too.
inline constexpr std::array<Draft, 9> faithful_drafts{
    {{1}, {0.7}, {0.5}, {0.3}, {0.5, 0.2}, {0.3, 0.4}, {0.15, 0.4}, {0.15, 0.8}, {0.05, 0.8}}};

/// In these, gentle counter-bends turn the way of the lap.
inline constexpr std::array<Draft, 3> round_drafts{{{0.3, 0, 0.4}, {0.1, 0, 0.7}, {0.03, 0, 0.9}}};

/// Scales down each bend that would curl up on itself. A bend is a run of turns to one side.
inline void limit_bends(std::vector<double>& turns, double most_with, double most_against) {
    for (std::size_t first = 0; first < turns.size();) {
        std::size_t end = first + 1;
        while (end < turns.size() && turns[end] * turns[first] > 0) ++end;
        const std::span<double> bend = std::span{turns}.subspan(first, end - first);
        double angle = 0;
        for (const double turn : bend) angle += turn;
        const double most = angle > 0 ? most_with : most_against;
        for (double& turn : bend) turn *= most / std::max<double>(std::abs(angle), most);
        first = end;
    }
}

/// Spreads each turn over its two neighbours, which rounds the sharpest corners.
[[nodiscard]] inline std::vector<double> softened(const std::vector<double>& turns) {
    const std::size_t count = turns.size();
    std::vector<double> soft(count);
    for (std::size_t i = 0; i < count; ++i)
        soft[i] = (turns[(i + count - 1) % count] + 2 * turns[i] + turns[(i + 1) % count]) / 4;
    return soft;
}

/// The sums of some turns to each side, and how many are to the left.
struct Tally {
    double right = 0, left = 0, left_steps = 0;

    explicit Tally(const std::vector<double>& turns) {
        for (const double turn : turns) {
            right += std::max<double>(turn, 0);
            left += std::max<double>(-turn, 0);
            left_steps += turn < 0 ? 1 : 0;
        }
    }
};

/// A chain of even steps that makes one turn clockwise. `turns` has some to the right.
[[nodiscard]] inline Chain drafted(const std::vector<double>& turns, const Draft& draft) {
    const Tally tally{turns};
    const auto count = static_cast<double>(turns.size());
    // Counter-bends start at their true angles, or larger if the lap's bends are all gentle.
    const double left_scale = draft.counter * std::max<double>(1, 0.6 * full_turn / tally.right);
    const double needed = full_turn * (1 - draft.roundness) + tally.left * left_scale;
    const double right_scale = needed * (1 - draft.bowing) / tally.right;
    const double bow = needed * draft.bowing / std::max<double>(count - tally.left_steps, 1);
    Chain chain;
    chain.reserve(turns.size());
    for (const double turn : turns) {
        const double scaled = turn < 0 ? turn * left_scale : turn * right_scale + bow;
        chain.push_back({1 / count, scaled + full_turn * draft.roundness / count});
    }
    return chain;
}

/// Whether a closed chain leaves room between its parts for a line to be drawn. One that does has no crossing:
/// with no turn over a radian, a loop takes four steps or more, and two of their ends would be too close.
[[nodiscard]] inline bool keeps_clear(const Chain& chain, const Path& path) {
    if (std::any_of(chain.begin(), chain.end(), [](const Link& link) { return std::abs(link.turn) > 1; })) return false;
    const double step = longest_step(path), room = std::max<double>(0.08 * bounds_of(path).size(), step);
    return !any_close_pair(path, room, [&](std::size_t i, std::size_t j, double distance) {
        const std::size_t apart = std::min<std::size_t>(j - i, chain.size() - (j - i));
        return distance < 0.25 * step * static_cast<double>(apart);
    });
}

[[nodiscard]] inline Path circle(double side) {
    constexpr double each = 1.0 / sketch_steps;
    return joined(path_of(Chain(sketch_steps, {each, side * full_turn * each})));
}

/// The first of `drafts` that works, going clockwise (`side` 1) or anticlockwise (`side` -1); none if none does.
[[nodiscard]] inline std::optional<Path> first_fit(std::vector<double> turns, double side,
                                                   std::span<const Draft> drafts) {
    for (double& turn : turns) turn *= side;
    limit_bends(turns, full_turn, 0.45 * full_turn);
    turns = softened(turns);
    if (Tally{turns}.right < 1e-60) return {};
    constexpr Freedom freedom{.lengths = 8, .most_stretch = 0.2};
    for (const Draft& draft : drafts) {
        const std::optional<Chain> chain = closed(drafted(turns, draft), full_turn, freedom);
        if (!chain) continue;
        Path path = joined(path_of(*chain));
        if (!keeps_clear(*chain, path)) continue;
        for (Vector& place : path) place.x *= side;
        return path;
    }
    return {};
}

/// A lap that goes once round: to the side on which the track turns most, unless only the other keeps its bends.
[[nodiscard]] inline Path sketch(const Track& track) {
    const std::vector<double> turns = turns_of(track, sketch_steps);
    const Tally tally{turns};
    const double side = tally.right >= tally.left ? 1 : -1;
    std::optional<Path> path = first_fit(turns, side, faithful_drafts);
    if (!path) path = first_fit(turns, -side, faithful_drafts);
    if (!path) path = first_fit(turns, side, round_drafts);
    return path ? std::move(*path) : circle(side);
}

} // namespace pseudo3d::minimap_detail

#endif // PSEUDO3D_MINIMAP_SKETCH_HPP
