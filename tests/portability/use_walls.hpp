#pragma once

#include <pseudo3d/walls.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_walls() {
    const Scene scene;
    const p3::Walls walls = p3::WallsBuilder{scene.track}
                                .guardrail({.from = 0, .to = 4000, .offset = -1.25f})
                                .tunnel({.from = 5000, .to = 9000})
                                .build();
    Counter counter;
    p3::paint(scene.frame, p3::Theme{}, walls, counter);
    return counter.fills > 0 && counter.blits > 0;
}

} // namespace portability
