#pragma once

#include <pseudo3d/world.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_world() {
    Scene scene;
    p3::Way way{p3::World{p3::Level{.stages = {{"a", {{300}}, {"a", "b"}}, {"b", {{300}}}}}}};
    const p3::Position player{.z = 61'000, .offset = 1};
    way.follow(player);
    const p3::Frame& frame = scene.projector.project(way, p3::chase(way, player), scene.viewport);
    return way.stage_at(player.z) == 1 && !frame.quads().empty();
}

} // namespace portability
