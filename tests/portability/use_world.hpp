#pragma once

#include <pseudo3d/routes.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_routes() {
    Scene scene;
    const p3::Track stage = p3::TrackBuilder{}.section({.segments = 300}).build();
    p3::Route route{{{.track = stage, .right = p3::Exit{.stage = 1}}, {.track = stage}}};
    const p3::Position player{.z = 61'000, .offset = 1};
    route.update(player);
    const p3::Frame& frame = scene.projector.project(route, p3::chase(route, player), scene.viewport);
    return route.leg_at(player.z).stage == 1 && !frame.quads().empty();
}

} // namespace portability
