#pragma once

#include <pseudo3d/race.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_race() {
    const p3::Track track = p3::TrackBuilder{}.section({.segments = 200, .curve = 2}).prop({.offset = 2}).build();
    p3::Race race{track, {.traffic = {.rivals = 2}, .obstacles = {.barriers = {{}}}, .course = {.laps = 1}}};
    for (int frame = 0; frame < 80; ++frame) race.update(track, 0.25, [&] { return race.autopilot(track); });
    return race.timer().finished() && race.props().size() == 8;
}

} // namespace portability
