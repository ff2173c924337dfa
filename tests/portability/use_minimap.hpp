#pragma once

#include <pseudo3d/minimap.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_minimap() {
    const Scene scene;
    const p3::Minimap map{scene.track};
    Counter counter;
    p3::paint_minimap(map, scene.viewport.rect(), {.width = 0.1f}, counter);
    p3::paint_marker(map, 500, scene.viewport.rect(), {}, counter);
    return counter.fills > 20 && p3::Minimap{scene.track}.points().size() == map.points().size();
}

} // namespace portability
