// What the use_NAME.hpp files share. Each of those instantiates the templates of one header, as user code would,
// and its use_NAME() says whether the result made sense. They are compiled after host_macros.hpp.
#pragma once

#include <pseudo3d/road.hpp>

namespace portability {

namespace p3 = pseudo3d;

/// Has only the two required operations.
struct Counter {
    int fills = 0, blits = 0;
    void fill(const p3::Trapezoid& /*shape*/, p3::Color /*color*/) { ++fills; }
    void draw(const p3::Blit& /*blit*/) { ++blits; }
};

/// A bend over a hill with one prop, of image 0, in view.
struct Scene {
    p3::Track track = p3::TrackBuilder{}
                          .section({.segments = 60})
                          .section({.segments = 80, .curve = 3, .rise = 1600})
                          .prop({.z = 3000, .offset = -0.5f})
                          .build();
    p3::Viewport viewport{.width = 64, .height = 36};
    p3::Projector projector{{.draw_segments = 100}};
    const p3::Frame& frame = projector.project(track, {.y = 1000}, viewport);
};

} // namespace portability
