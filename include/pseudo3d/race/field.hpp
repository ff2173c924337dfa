// Internal to race.hpp: all the cars of a race, each on its own way, and which of them are near one another.

#ifndef PSEUDO3D_RACE_FIELD_HPP
#define PSEUDO3D_RACE_FIELD_HPP

#include "../world/way.hpp"
#include "car.hpp"

namespace pseudo3d::race_detail {

/// Whether a second carriageway ends or begins far to the side between two neighbouring passes of a way.
[[nodiscard]] inline bool opens(const detail::Pass& first, const detail::Pass& second) {
    return first.part->kind == detail::Part::Kind::fork || second.part->kind == detail::Part::Kind::join;
}

[[nodiscard]] inline bool opens_between(const Way& way, double low, double high) {
    const std::span<const detail::Pass> passes = detail::WayAccess::between(way, low, high);
    return std::adjacent_find(passes.begin(), passes.end(), opens) != passes.end();
}

/// Another car on the road that one car is on.
struct Met {
    std::size_t index = 0;
    double z = 0; ///< on the way of the car that meets it
    bool same_carriageway = false;
};

/// The cars, sorted by the part of the road that each is on and its place along that.
class Field {
public:
    struct Place {
        std::uint64_t part = 0;
        double along = 0;
        std::size_t index = 0;
        bool operator<(const Place& other) const {
            if (part != other.part) return part < other.part;
            return along != other.along ? along < other.along : index < other.index;
        }
    };

    std::vector<Car> cars, before; ///< after the last step, and as it began
    std::vector<Way> ways;         ///< one for each car, and for each that is yet to come
    std::vector<Place> places;     ///< as many; whatever moves a car keeps this up
    std::vector<Place> order;      ///< as of the last sort()

    [[nodiscard]] const detail::Pass& pass_of(std::size_t index) const {
        return detail::WayAccess::pass_at(ways[index], cars[index].z);
    }

    /// By insertion, as the order hardly changes in a step; afresh if it turns out that it has.
    void sort() {
        while (order.size() < cars.size()) order.push_back({0, 0, order.size()});
        std::size_t moves = 0;
        const std::size_t most = 16 * order.size();
        for (std::size_t i = 0; i < order.size(); ++i) {
            const Place next = places[order[i].index];
            std::size_t to = i;
            for (; to > 0 && moves < most && next < order[to - 1]; --to, ++moves) order[to] = order[to - 1];
            order[to] = next;
        }
        if (moves == most) std::sort(order.begin(), order.end());
    }

    /// Calls `visit(index, its z on this way, its pass on this way)` for each car on `way` from `low` to `high`. In a
    /// fork or a join that includes the cars on the other side.
    template <std::invocable<std::size_t, double, const detail::Pass&> Visit>
    void for_each_on(const Way& way, double low, double high, Visit visit) const {
        for (const detail::Pass& pass : detail::WayAccess::between(way, low, high)) {
            auto other = std::lower_bound(order.begin(), order.end(), Place{pass.key, low - pass.from});
            for (; other != order.end() && other->part == pass.key && pass.from + other->along <= high; ++other)
                visit(other->index, pass.from + other->along, pass);
        }
    }

    /// Visits the nearest cars, up to `most`, that car `index` could meet within `reach` ahead (1) or behind (-1). All
    /// are taken as they were when the step began. Its `rank` in the order saves a search.
    template <int Direction, std::invocable<const Met&> Visit>
    void for_each_met(std::size_t index, std::optional<std::size_t> rank, double reach, std::size_t most,
                      const Visit& visit, const std::vector<Car> Field::* when = &Field::before) const {
        if (const std::size_t beside = rank.value_or(0) + static_cast<std::size_t>(Direction);
            rank && beside < order.size())
            if (order[beside].part == order[*rank].part && std::abs(order[beside].along - order[*rank].along) > reach)
                return;
        const Car& car = (this->*when)[index];
        const std::span<const detail::Pass> passes = detail::WayAccess::passes(ways[index]);
        const detail::Pass* pass = &detail::WayAccess::pass_at(ways[index], car.z);
        const auto start = [&](double along, std::size_t tie) {
            return std::lower_bound(order.begin(), order.end(), Place{pass->key, along, tie}) - order.begin() -
                   (Direction < 0 ? 1 : 0);
        };
        std::ptrdiff_t next = rank ? static_cast<std::ptrdiff_t>(*rank) + Direction : start(car.z - pass->from, index);
        for (bool opened = false, facing = false;;) {
            for (; next >= 0 && next < std::ssize(order) && order.data()[next].part == pass->key; next += Direction) {
                const std::size_t other = order.data()[next].index;
                const double z = pass->from + order.data()[next].along;
                if ((z - car.z) * Direction > reach || most == 0) return;
                --most;
                // Coming into a junction by its open end, the cars on its other side are on another road.
                const Anchor anchor = (this->*when)[other].anchor;
                if (other != index && (!facing || z < pass->bound_from() || anchor == pass->anchor()))
                    visit(Met{other, z, opened || anchor == car.anchor});
            }
            if (pass == (Direction > 0 ? &passes.back() : &passes.front())) return;
            if (((Direction > 0 ? pass->to : pass->from) - car.z) * Direction > reach) return;
            opened = opened || (Direction > 0 ? opens(pass[0], pass[1]) : opens(pass[-1], pass[0]));
            pass += Direction;
            facing = pass->part->kind == (Direction > 0 ? detail::Part::Kind::join : detail::Part::Kind::fork);
            next = start(-1e300 * Direction, 0);
        }
    }
};

} // namespace pseudo3d::race_detail

#endif
