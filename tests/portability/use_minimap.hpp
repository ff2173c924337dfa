#pragma once

#include <pseudo3d/minimap.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_minimap() {
    const Scene scene;
    const p3::Minimap map{scene.track};
    const p3::Rect box{0, 0, 200, 200};
    Counter outline, marker;
    p3::paint_minimap(map, box, {}, outline);
    p3::paint_marker(map, 1000, box, {}, marker);
    return outline.fills > 0 && marker.fills > 0;
}

} // namespace portability
