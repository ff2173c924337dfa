#pragma once

#include <pseudo3d/view.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_view() {
    const Scene scene;
    const p3::World world{scene.track};
    const p3::Race race{world};
    p3::View view{world, {.nightfall = p3::Nightfall{}}};
    Counter counter;
    view.paint(race, 0, scene.viewport, counter);
    view.paint_mirror(race, 0, scene.viewport, counter);
    view.paint_map(race, 0, scene.viewport.rect(), counter);
    view.paint(p3::Camera{}, {}, scene.viewport, counter);
    const p3::Level coast{.stages = {{"a", {{.segments = 200, .bank = 9, .bridge = p3::Bridge{.water = p3::Sea{}}}}}}};
    p3::View rolled{p3::World{coast}, {.roll = {5}}};
    rolled.paint(p3::Camera{}, {}, scene.viewport, counter);
    return counter.fills > 0 && counter.blits > 0;
}

} // namespace portability
