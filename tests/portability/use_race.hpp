#pragma once

#include <pseudo3d/race.hpp>
#include <pseudo3d/race/recording.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_race() {
    const p3::Track track = p3::TrackBuilder{}.section({.segments = 200, .curve = 2}).prop({.offset = 2}).build();
    p3::Race race{p3::World{track}, {.traffic = {.rivals = 2}, .laps = 1}};
    p3::Recording tape;
    for (int frame = 0; frame < 80; ++frame)
        tape.update(race, 0.25, [&](int player) { return race.autopilot(player); });
    return race.timer().finished() && race.cars().size() == 9 && tape.end() == race.time();
}

} // namespace portability
