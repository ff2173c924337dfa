// Tracks that several suites and benchmarks drive on.
#pragma once

#include "random.hpp"

#include <pseudo3d/road.hpp>

namespace support {

inline constexpr std::array<pseudo3d::Section, 9> demo_sections{{{60, 0, 0},
                                                                 {80, 3, 1600},
                                                                 {50, 0, -1600},
                                                                 {90, -4, 0},
                                                                 {40, 0, 2400},
                                                                 {70, 2.5f, -2400},
                                                                 {60, -2, 800},
                                                                 {50, 0, -800},
                                                                 {70, 4, 0}}};

/// The sections of the demo track, with no props, `laps` times over.
inline pseudo3d::TrackBuilder demo_builder(int laps = 1) {
    pseudo3d::TrackBuilder builder;
    for (int lap = 0; lap < laps; ++lap)
        for (const pseudo3d::Section& section : demo_sections) builder.section(section);
    return builder;
}

inline pseudo3d::TrackBuilder straight_builder(int segments = 600) {
    return pseudo3d::TrackBuilder{}.section({.segments = segments});
}

/// Bends, hills, changes of width and some props; a loop or open, with either meaning of curve.
inline pseudo3d::Track random_track(Random& random) {
    const bool slope = random.chance(0.25);
    pseudo3d::TrackBuilder builder{
        {.segment_length = random.number(100, 300),
         .loop = random.chance(0.7),
         .curve_meaning = slope ? pseudo3d::CurveMeaning::slope : pseudo3d::CurveMeaning::turn}};
    for (int left = random.whole(1, 8); left > 0; --left) {
        const int segments = random.whole(5, 90);
        builder.section({.segments = segments,
                         .curve = random.number(-6, 6) * (slope ? 0.1f : 1),
                         .rise = random.number(-40, 40) * static_cast<float>(segments),
                         .lanes = random.whole(1, 5),
                         .half_width = random.number(800, 3000),
                         .split = random.chance(0.25) ? random.number(0, 5000) : 0});
    }
    for (int id = 0; id < 30; ++id)
        builder.prop({.z = random.real(0, builder.length()),
                      .offset = random.number(-3, 3),
                      .width = random.number(200, 2000),
                      .height = random.number(200, 4000),
                      .id = id});
    return builder.build();
}

/// Somewhere over `track`, with any lens, facing any way.
inline pseudo3d::Camera random_camera(Random& random, const pseudo3d::Track& track) {
    const double z = random.real(0, track.length());
    return {.x = random.number(-3000, 3000),
            .y = track.height_at(z) + random.number(100, 2500),
            .z = z,
            .field_of_view = random.number(40, 130),
            .horizon = random.number(0.3, 0.6),
            .pitch = random.number(-10, 10),
            .curve_strength = random.number(0, 2),
            .widest = random.number(1, 2),
            .facing = random.chance(0.6) ? pseudo3d::Facing::ahead : static_cast<pseudo3d::Facing>(random.whole(1, 2))};
}

} // namespace support
