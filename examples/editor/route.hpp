// How to get to a stage from the start, and the shape of the road there.

#ifndef EDITOR_ROUTE_HPP
#define EDITOR_ROUTE_HPP

#include "common/sketch.hpp"

#include <pseudo3d/world.hpp>

namespace editor {

/// The road at one place. Distances on the map are in segments, with y down, and the stage starts at 0 heading up.
struct Station {
    float segment = 0, x = 0, y = 0;
    float heading = 0; ///< in radians clockwise from up
    float height = 0;  ///< above the stage's start
    float bank = 0;
};

/// The way to one stage that passes through the fewest others, and on along one `side` of its fork.
class Route {
public:
    /// `world` was built from `level`. A stage that does not exist counts as the last.
    Route(const p3::Level& level, const p3::World& world, int stage, p3::Anchor side);

    /// The way's z at the start of the stage.
    [[nodiscard]] double start() const { return stops_.empty() ? 0 : stops_.back().z; }

    /// The start of each stage after the first, with the side of the fork that leads to it.
    [[nodiscard]] const std::vector<p3::Position>& stops() const { return stops_; }

    /// A car's place at a distance from the stage's start, and a way that has been brought there.
    [[nodiscard]] std::pair<p3::Position, p3::Way> at(double distance) const;

    /// The stage from its start to its end, at equal steps but for the last.
    [[nodiscard]] std::vector<Station> survey() const;

private:
    p3::Way way_; // at the stage's start
    p3::Anchor side_;
    std::vector<p3::Position> stops_;
};

} // namespace editor

#endif
