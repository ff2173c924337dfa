// A fork, a cliff, a guardrail, textured ground and a tunnel, with a mirror and a map, in the demo's images.
#pragma once

#include <pseudo3d/minimap.hpp>
#include <pseudo3d/routes.hpp>
#include <pseudo3d/walls.hpp>

#include "common/demo.hpp"

namespace engines {

/// Textured ground is before z = 8,000, the tunnel from 20,000 to 40,000, and the fork parts at 60,000.
template <p3::Painter P>
void paint_stage(const p3::Viewport& view, double z, P& painter) {
    const p3::Track track = p3::TrackBuilder{}
                                .section({.segments = 100, .curve = -3, .rise = 1500})
                                .section({.segments = 100, .curve = 5, .rise = -1500})
                                .section({.segments = 300, .curve = 1, .rise = 3000})
                                .props(demo::prop(demo::image::pine, 0, -2.2f), {.every = 1700})
                                .build();
    const p3::GroundTexture spots{.id = demo::image::sun, .across = 2, .length = 2000, .grain = 200};
    const p3::Walls walls = p3::WallsBuilder{track}
                                .strip({.to = 8000,
                                        .first = {-1},
                                        .second = {1},
                                        .colors = {{{40, 120, 200}, {40, 120, 200}}},
                                        .texture = spots})
                                .guardrail({.to = 20'000, .offset = -1.25f})
                                .cliff({.to = 20'000})
                                .tunnel({.from = 20'000, .to = 40'000})
                                .build();
    p3::Route route{{{.track = track, .right = p3::Exit{}}}};
    route.update({.z = z});
    p3::Projector projector;
    p3::paint(projector.project(route, p3::chase(route, {.z = z}), view), demo::theme(), walls, painter);
    const p3::Camera back = p3::chase(route, {.z = z}, {}, {.facing = p3::Facing::mirror});
    p3::paint(projector.project(route, back, {300, 100, 330, 10}), demo::theme(), walls, painter);
    p3::paint_minimap(p3::Minimap{track}, {10, 10, 210, 210}, {}, painter);
}

} // namespace engines
