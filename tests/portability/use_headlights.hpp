#pragma once

#include <pseudo3d/headlights.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_headlights() {
    const Scene scene;
    const p3::Sprite& car = scene.frame.sprites()[0];
    const p3::Theme night = p3::night_theme({});
    const p3::Beam beam{scene.track, car.position};
    const p3::Glow glow = p3::Headlights{p3::CarLamps{}}.glow(car, {.turn = p3::Turn::medium}, scene.viewport);
    const p3::Lamp lamp{glow.lamps()[1]};
    Counter counter;
    p3::paint(scene.frame, night, beam, glow, counter);
    p3::paint_reflection(scene.frame, car, lamp, car.y, counter);
    p3::paint_flare(lamp, scene.viewport.rect(), counter);
    return counter.fills > 0 && counter.blits > 0 && glow.brightness(lamp.at) > 0.99f;
}

} // namespace portability
