// A wet night with every kind of light, made from the images of the day.
#pragma once

#include <pseudo3d/headlights.hpp>
#include <pseudo3d/walls.hpp>

#include "common/demo.hpp"

namespace engines {

template <p3::Painter P>
void paint_night(const p3::Viewport& viewport, double z, const p3::LampPose& pose, P& painter) {
    const p3::Track track = demo::track();
    const p3::Walls walls = p3::WallsBuilder{track}.guardrail({.from = 0, .to = 90'000, .offset = -1.25f}).build();
    const p3::Theme theme = p3::night_theme(demo::theme(), {.wetness = 1});
    const p3::Prop player = demo::player_car(z, 0.3f, pose.turn == p3::Turn::center ? 0 : 1);
    p3::Projector projector;
    const p3::Camera camera = p3::chase(track, player.position(), {1500, 1700});
    const p3::Frame& frame = projector.project(track, camera, viewport, {&player, 1});
    const p3::Sprite& car = *frame.moving_sprite(0);
    const p3::Beam beam{track, car.position};
    const p3::Lamp tail{p3::point_on(car, 0.3f, 0.55f), 16};

    p3::paint_sky(frame, theme, painter);
    p3::paint_ground(frame, theme, beam, painter);
    p3::paint_glow(frame, p3::Headlights{}.glow(car, pose, viewport), {}, painter);
    p3::paint_reflection(frame, car, tail, car.y, painter);
    p3::paint_scene(frame, theme, walls, beam, painter);
    p3::paint_flare(tail, viewport.rect(), painter);
}

} // namespace engines
