#pragma once

#include <pseudo3d/routes.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_routes() {
    Scene scene;
    const p3::Track stage = p3::TrackBuilder{{.loop = false}}.section({.segments = 300}).build();
    p3::Route route{std::vector<p3::Stage>{{.track = stage, .next = {0}}}};
    p3::Position player{.z = 2000};
    route.update(player);
    Counter counter;
    p3::paint(scene.projector.project(route, p3::chase(route, player), scene.viewport), p3::Theme{}, counter);
    return counter.fills > 0;
}

} // namespace portability
