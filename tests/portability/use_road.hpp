#pragma once

#include <pseudo3d/road.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_road() {
    struct BandCounter : Counter {
        int bands = 0;
        void fill_band(const p3::Band& /*band*/) { ++bands; }
    };

    Scene scene;
    const p3::Camera camera = p3::chase(scene.track, {.z = 1000});
    const p3::Frame& frame = scene.projector.project(scene.track, camera, scene.viewport);
    const p3::Theme theme{.backdrop = {{.id = 1}}};
    Counter plain;
    BandCounter banded;
    p3::paint(frame, theme, plain);
    p3::paint(frame, theme, banded);
    return plain.fills > 0 && plain.blits > 0 && banded.bands > 0 && p3::ease(0.0f, 1, 1, 1) > p3::smoothstep(0.5f);
}

} // namespace portability
