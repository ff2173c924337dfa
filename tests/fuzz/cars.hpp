// Cars in any state, for a game to put into a Race or a View.
#pragma once

#include "roads.hpp"

#include <pseudo3d/race.hpp>

namespace fuzz {

inline p3::CarBody body(Input& in) {
    constexpr Range any_body{0.001, 1e6};
    return {
        .width = in.number({300, 900}, any_body),
        .height = in.number({300, 900}, any_body),
        .length = in.number({100, 500}, any_body),
        .mass = in.aside().number({0.5, 4}, any_body),
    };
}

inline p3::Car car(Input& in, double length) {
    Input more = in.aside();
    return {
        .z = in.real({0, length}),
        .offset = in.number({-2, 2}),
        .speed = in.number({-3000, 30'000}),
        .body = body(in),
        .anchor = anchor(in),
        .oncoming = more.below(4) == 0,
        .slide = more.number({-3000, 3000}),
        .slip = more.number({-40, 40}),
        .spin = more.flag() ? 0 : more.number({-400, 400}),
        .lift = more.number({-900, 900}),
        .climb = more.number({-900, 900}),
        .draft = more.number({0, 1}),
        .presence = more.number({0.4, 3}),
    };
}

/// `z`, unless it is so far along an endless level that going there would generate thousands of stages.
inline double nearby(double z, const p3::Way& way) {
    return way.lap_segments() == 0 && p3::within(z / way.segment_length(), 3000, 1e308) ? 0 : z;
}

inline p3::Car nearby_car(Input& in, const p3::Way& way) {
    p3::Car made = car(in, 600.0 * way.segment_length());
    made.z = nearby(made.z, way);
    return made;
}

} // namespace fuzz
