// pseudo3d/minimap/survey.hpp: the true shape of a lap that closes, or nearly. Part of minimap.hpp.

#ifndef PSEUDO3D_MINIMAP_SURVEY_HPP
#define PSEUDO3D_MINIMAP_SURVEY_HPP

#include "chain.hpp"

namespace pseudo3d::minimap_detail {

/// The chain that traces `path`. `turns` holds the turn within each step, which tells whole turns apart.
[[nodiscard]] inline Chain chain_of(const Path& path, const std::vector<double>& turns) {
    Chain chain(turns.size());
    std::vector<double> headings(turns.size() + 1);
    double turned = 0;
    for (std::size_t i = 0; i < turns.size(); ++i) {
        const Vector way = path[i + 1] - path[i];
        const double middle = turned + turns[i] / 2;
        headings[i] = middle + std::remainder(std::atan2(way.x, -way.y) - middle, full_turn);
        chain[i].length = length_of(way);
        turned += turns[i];
    }
    headings.back() = headings.front() + turned;
    for (std::size_t i = 0; i < chain.size(); ++i) chain[i].turn = headings[i + 1] - headings[i];
    return chain;
}

/// How the turns of two chains differ.
struct Change {
    double together = 0; ///< the fraction by which they all grew or shrank
    double apart = 0;    ///< the rest of the change: 0.1 is like changing one bend of a radian by a tenth
};

[[nodiscard]] inline Change change_between(const Chain& before, const Chain& after) {
    double all = 1e-30, grown = 0, squares = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
        const double angle = std::abs(before[i].turn), growth = std::abs(after[i].turn) - angle;
        all += angle;
        grown += growth;
        squares += growth * growth / std::max<double>(angle, 1e-30);
    }
    return {std::abs(grown) / all, std::sqrt(std::max<double>(squares - grown * grown / all, 0))};
}

/// Whether `lap` is what the track was meant to be, given the change that closed it and the `kink` by which its
/// heading missed. A made-up lap can come near to closing by chance, so a lap with a crossing must fit better.
[[nodiscard]] inline bool believable(const Path& lap, const Change& change, double kink) {
    if (change.together > 0.2 || change.apart > 0.2) return false;
    return (change.together <= 0.09 && change.apart <= 0.08 && std::abs(kink) <= 0.5) || !crosses_itself(lap);
}

/// The lap to scale, with the small errors in its curves taken out; none if it is too far from closing.
[[nodiscard]] inline std::optional<Path> survey(const Track& track, std::size_t steps) {
    if (track.data().options.curve_meaning == CurveMeaning::slope) return {}; // such a road never turns back
    const Path path = true_path(track, steps);
    const double gap = length_of(path.back()), size = bounds_of(path).size();
    if (gap <= 0.01 * size) return joined(path);
    if (gap > 0.5 * size) return {};

    const Chain chain = chain_of(path, turns_of(track, steps));
    double turned = 0;
    for (const Link& link : chain) turned += link.turn;
    const double kink = std::remainder(turned, full_turn);
    // Curves that are off are most often all off by one factor, as when the units were rounded.
    constexpr Freedom freedom{.all_bends = 30, .lengths = 0.05, .most_stretch = 0.1};
    if (const std::optional<Chain> mended = closed(chain, turned - kink, freedom)) {
        Path lap = joined(path_of(*mended));
        if (believable(lap, change_between(chain, *mended), kink)) return lap;
    }
    if (gap <= 0.03 * size) return joined(path); // its ends meet at a corner
    return {};
}

} // namespace pseudo3d::minimap_detail

#endif // PSEUDO3D_MINIMAP_SURVEY_HPP
