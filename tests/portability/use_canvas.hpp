#pragma once

#include <pseudo3d/canvas.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_canvas() {
    const Scene scene;
    const p3::Color blank{.r = 255, .b = 255};
    std::vector<p3::Color> pixels(static_cast<std::size_t>(scene.viewport.width * scene.viewport.height), blank);
    p3::Canvas canvas{pixels, scene.viewport.width, scene.viewport.height};
    canvas.add({.width = 1, .height = 1, .regions = {{99, 0, 0, 1, 1}}}, {&blank, 1});
    p3::paint(scene.frame, p3::Theme{}, canvas);
    return std::count(pixels.begin(), pixels.end(), blank) == 0;
}

} // namespace portability
