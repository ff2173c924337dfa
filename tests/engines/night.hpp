// A wet night with every kind of light, made from the images of the day.
#pragma once

#include <pseudo3d/view.hpp>

#include "common/demo.hpp"
#include "common/level.hpp"

namespace engines {

template <p3::Painter P>
void paint_night(const p3::Viewport& viewport, double z, float steering, const p3::Weather& weather, P& painter) {
    p3::Level level = demo::lap_level();
    level.nightfall = {.darkness = weather.visibility ? 0.4f : 1, .wetness = 1};
    level.weather = weather;
    for (p3::StageSection& section : level.stages[0].sections) section.lamps = {{.offset = -1.4f}};
    const p3::Way way{p3::World{level}};
    const p3::Prop player = demo::player_car(z, 0.3f, steering);
    p3::View{way.world()}.paint(way, p3::chase(way, player.position(), {1500.0f, 1700.0f}), {&player, 1}, viewport,
                                painter, steering);
}

} // namespace engines
