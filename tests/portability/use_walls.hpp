#pragma once

#include <pseudo3d/walls.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_walls() {
    const Scene scene;
    const p3::Walls walls =
        p3::WallsBuilder{scene.track}
            .guardrail({.to = 9000})
            .tunnel({.from = 12'000, .to = 20'000})
            .strip({.to = 9000, .first = {.offset = -1}, .texture = p3::GroundTexture{.grain = 900}})
            .build();
    Counter plain, walled;
    p3::paint(scene.frame, {}, plain);
    p3::paint(scene.frame, {}, walls, walled);
    return walled.fills > plain.fills && walled.blits > plain.blits;
}

} // namespace portability
