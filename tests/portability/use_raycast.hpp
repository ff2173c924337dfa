#pragma once

#include <pseudo3d/raycast.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_raycast() {
    namespace rc = p3::raycast;
    const rc::Map map{"11111\n1E002\n11111"};
    rc::Walker walker{map.start()};
    walker.step(map, {.walk = 1}, 0.1);
    rc::Theme theme;
    theme.walls[1].image = theme.floor.image = 0;
    const rc::Prop prop{.x = 3.5, .y = 1.5};
    rc::Projector projector;
    const rc::Frame& frame = projector.project(map, walker.pose, {64, 36}, {&prop, 1});
    Counter counter;
    rc::paint(frame, theme, counter);
    rc::paint_map(map, frame, theme, {.viewport = {20, 20}}, counter);
    return counter.fills > 0 && counter.blits > 0 && !rc::cast(map, {1.5, 1.5}, {1, 0}, 2);
}

} // namespace portability
