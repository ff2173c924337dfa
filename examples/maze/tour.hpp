// Walks through any map with nobody at the keys.

#ifndef MAZE_TOUR_HPP
#define MAZE_TOUR_HPP

#include "dungeon.hpp"

#include <map>

namespace maze {

/// Steers a Walker from the start to the floor cell that takes longest to reach, and then looks around.
class Tour {
public:
    explicit Tour(const rc::Map& map) {
        constexpr std::size_t most = 2000; // cells searched, so that a huge map costs no more
        const Cell start{static_cast<int>(map.start().x), static_cast<int>(map.start().y)};
        std::map<Cell, Cell> reached_from{{start, start}};
        std::vector<Cell> found{start};
        for (std::size_t i = 0; i < found.size() && found.size() < most; ++i) {
            const auto [x, y] = found[i];
            for (const Cell& next : {Cell{x + 1, y}, {x, y + 1}, {x - 1, y}, {x, y - 1}}) {
                const bool inside = next[0] >= 0 && next[1] >= 0 && next[0] < map.width() && next[1] < map.height();
                if (inside && map.at(next[0], next[1]) == 0 && reached_from.emplace(next, found[i]).second)
                    found.push_back(next);
            }
        }
        for (Cell cell = found.back(); cell != start; cell = reached_from.at(cell)) ahead_.push_back(cell);
    }

    /// How many cells are left to walk.
    [[nodiscard]] std::size_t remaining() const { return ahead_.size(); }

    [[nodiscard]] rc::Controls steer(const rc::Pose& pose) {
        if (ahead_.empty()) return {.turn = 0.4};
        const rc::Vector to{ahead_.back()[0] + 0.5 - pose.x, ahead_.back()[1] + 0.5 - pose.y};
        if (std::hypot(to.x, to.y) < 0.8) ahead_.pop_back();
        const double off = p3::wrap(std::atan2(to.x, -to.y) / p3::radians(1) - pose.heading + 180, 360) - 180;
        return {.walk = std::max(0.0, 0.8 - std::abs(off) / 120), .turn = off / 25};
    }

private:
    using Cell = std::array<int, 2>;
    std::vector<Cell> ahead_; ///< the next is last
};

} // namespace maze

#endif
