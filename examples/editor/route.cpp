#include "route.hpp"

namespace editor {
namespace {

constexpr int max_stations = 4000;

/// The side by which to leave each stage on the way to `goal`.
std::vector<p3::Anchor> sides_to(const p3::Level& level, std::size_t goal) {
    std::map<std::string_view, const p3::Stage*> stages;
    for (const p3::Stage& stage : level.stages) stages[stage.name] = &stage;
    std::vector<const p3::Stage*> reached{level.stages.data()};
    std::map<const p3::Stage*, std::vector<p3::Anchor>> sides{{reached[0], {}}};
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const p3::Stage* from = reached[i];
        for (std::size_t exit = 0; exit < from->next.size(); ++exit) {
            const auto [found, added] = sides.emplace(stages[from->next[exit]], sides[from]);
            if (!added) continue;
            found->second.push_back(exit == 0 ? p3::Anchor::left : p3::Anchor::right);
            reached.push_back(found->first);
        }
    }
    return sides[&level.stages[std::min(goal, level.stages.size() - 1)]];
}

} // namespace

Route::Route(const p3::Level& level, const p3::World& world, int stage, p3::Anchor side) : way_{world}, side_{side} {
    for (const p3::Anchor exit : sides_to(level, static_cast<std::size_t>(stage))) {
        stops_.push_back({.z = start() + way_.stage_length(start()), .anchor = exit});
        way_.follow(stops_.back());
    }
}

std::pair<p3::Position, p3::Way> Route::at(double distance) const {
    const double z = start() + p3::limited(distance, 0, way_.stage_length(start()));
    p3::Way way = way_;
    way.follow({.z = z, .anchor = side_});
    return {{.z = z, .anchor = way.anchor_at(z).value_or(side_)}, way};
}

std::vector<Station> Route::survey() const {
    p3::Way way = way_;
    const double length = way.segment_length();
    const auto segments = static_cast<int>(std::lround(way.stage_length(start()) / length));
    const int step = segments / max_stations + 1;
    const float base = p3::segment_at(way, start()).height;
    std::vector<Station> stations;
    double x = 0, y = 0, heading = 0;
    for (int i = 0; i <= segments; ++i) {
        const double z = start() + i * length;
        if (i % 32 == 0 && i < segments) way.follow({.z = z, .anchor = side_});
        const auto narrow = [](double value) { return static_cast<float>(value); };
        if (i % step == 0 || i == segments)
            stations.push_back({narrow(i), narrow(x), narrow(y), narrow(heading), p3::segment_at(way, z).height - base,
                                way.bank_at(z)});
        const double turn = p3::segment_at(way, z + length / 2).curve / length;
        x += std::sin(heading + turn / 2);
        y -= std::cos(heading + turn / 2);
        heading += turn;
    }
    return stations;
}

} // namespace editor
