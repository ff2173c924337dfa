// pseudo3d/minimap/chain.hpp: closes a lap by changing its bends and lengths as little as it can. Part of minimap.hpp.
//
// A closed lap meets three conditions: its turns add up to whole turns, and its end has the x and the y of its start.
// Newton's method finds the least change that meets all three. Turns are only ever multiplied by a positive number,
// so a straight stays straight and a bend keeps its side.

#ifndef PSEUDO3D_MINIMAP_CHAIN_HPP
#define PSEUDO3D_MINIMAP_CHAIN_HPP

#include "path.hpp"

namespace pseudo3d::minimap_detail {

/// A straight step, and the turn at its end.
struct Link {
    double length = 0;  ///< as a fraction of the lap
    double turn = 0;    ///< in radians, clockwise
    double stretch = 0; ///< the step is drawn 1 + stretch times as long
};

using Chain = std::vector<Link>;

/// The path of a chain that starts by heading up.
[[nodiscard]] inline Path path_of(const Chain& chain) {
    Path path(chain.size() + 1);
    double heading = 0;
    for (std::size_t i = 0; i < chain.size(); ++i) {
        path[i + 1] = path[i] + toward(heading) * (chain[i].length * (1 + chain[i].stretch));
        heading += chain[i].turn;
    }
    return path;
}

/// How readily a chain changes in each way, compared with changing one bend alone.
struct Freedom {
    double all_bends = 0;    ///< multiplying every turn by one number
    double lengths = 0;      ///< stretching the steps
    double most_stretch = 0; ///< the limit of Link::stretch to either side; above 0 and below 1
};

/// One number for each of the three conditions: the total turn, x and y.
using Triple = std::array<double, 3>;

[[nodiscard]] inline double dot(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

[[nodiscard]] inline Triple cross(const Triple& a, const Triple& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// The normal equations of a least change.
class Equations {
public:
    /// Adds something that can change. One unit of it has `effect` on the conditions, and costs 1 / `weight`.
    void add(const Triple& effect, double weight) {
        for (std::size_t row = 0; row < 3; ++row)
            for (std::size_t column = 0; column < 3; ++column)
                rows_[row][column] += weight * effect[row] * effect[column];
    }

    /// The pull that has the `wanted` effect if each thing changes by weight * dot(effect, pull); none if none does.
    [[nodiscard]] std::optional<Triple> solve(const Triple& wanted) const {
        const auto& [a, b, c] = rows_;
        const double volume = dot(a, cross(b, c));
        if (volume <= 1e-9 * a[0] * b[1] * c[2] + 1e-100) return {};
        return Triple{dot(wanted, cross(b, c)) / volume, dot(wanted, cross(c, a)) / volume,
                      dot(wanted, cross(a, b)) / volume};
    }

private:
    std::array<Triple, 3> rows_{};
};

/// One round of Newton's method.
class Round {
public:
    Round(const Chain& chain, const Freedom& freedom) : path_{path_of(chain)}, freedom_{freedom} {
        for (std::size_t i = 0; i < chain.size(); ++i) {
            const Triple bending = effect_of_turn(i);
            equations_.add(bending, std::abs(chain[i].turn));
            equations_.add(effect_of_stretch(i), slack(chain[i]) / std::max<double>(chain[i].length, 1e-9));
            for (std::size_t k = 0; k < 3; ++k) scaling_[k] += bending[k] * chain[i].turn;
        }
        equations_.add(scaling_, freedom.all_bends);
    }

    /// What must change for the chain to close, and for its turns to add up to `total`.
    [[nodiscard]] Triple miss(double total) const { return {total - scaling_[0], -path_.back().x, -path_.back().y}; }

    /// Moves the chain toward that. Returns false if nothing in it can change in the way that is needed.
    [[nodiscard]] bool improve(Chain& chain, double total) const {
        const std::optional<Triple> pull = equations_.solve(miss(total));
        if (!pull) return false;
        const double together = freedom_.all_bends * dot(scaling_, *pull);
        const auto growth = [&](std::size_t i) {
            return together + (chain[i].turn < 0 ? -1 : 1) * dot(effect_of_turn(i), *pull);
        };
        double largest = most_growth;
        for (std::size_t i = 0; i < chain.size(); ++i)
            if (chain[i].turn != 0) largest = std::max<double>(largest, std::abs(growth(i)));
        const double damping = most_growth / largest;
        for (std::size_t i = 0; i < chain.size(); ++i) {
            Link& link = chain[i];
            const double tension = dot(effect_of_stretch(i), *pull) / std::max<double>(link.length, 1e-9);
            link.turn *= 1 + damping * growth(i);
            link.stretch = std::clamp(link.stretch + damping * slack(link) * tension, -freedom_.most_stretch,
                                      freedom_.most_stretch);
        }
        return true;
    }

private:
    static constexpr double most_growth = 0.5; ///< the fraction by which a turn can change in one round

    /// A turn swings the rest of the chain about its own place.
    [[nodiscard]] Triple effect_of_turn(std::size_t i) const {
        const Vector arm = path_.back() - path_[i + 1];
        return {1, -arm.y, arm.x};
    }

    [[nodiscard]] Triple effect_of_stretch(std::size_t i) const {
        const Vector way = path_[i + 1] - path_[i];
        return {0, way.x, way.y};
    }

    /// A link stiffens as it nears its limit.
    [[nodiscard]] double slack(const Link& link) const {
        const double used = link.stretch / freedom_.most_stretch;
        return freedom_.lengths * (1 - used * used);
    }

    Path path_;
    Freedom freedom_;
    Equations equations_;
    Triple scaling_{}; ///< the effect of multiplying every turn
};

/// The closed chain nearest to `chain` whose turns add up to `total`; none if it is out of reach.
[[nodiscard]] inline std::optional<Chain> closed(Chain chain, double total, const Freedom& freedom) {
    constexpr int most_rounds = 16;
    constexpr double tolerance = 1e-5;
    for (int i = 0; i < most_rounds; ++i) {
        const Round round{chain, freedom};
        const Triple miss = round.miss(total);
        if (dot(miss, miss) < tolerance * tolerance) return chain;
        if (!round.improve(chain, total)) break;
    }
    return {};
}

} // namespace pseudo3d::minimap_detail

#endif // PSEUDO3D_MINIMAP_CHAIN_HPP
