#pragma once

#include <pseudo3d/shapes.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_shapes() {
    const Scene scene;
    const p3::Rect clip = scene.viewport.rect();
    const std::array<p3::Point, 3> triangle{{{.x = 1}, {.y = 20}, {.x = 20, .y = 20}}};
    Counter counter;
    p3::paint_polygon(triangle, p3::white, clip, counter);
    p3::paint_rotated(scene.frame.sprites()[0], 10, clip, counter);
    return counter.fills > 0 && counter.blits > 0;
}

} // namespace portability
