// Four stages: a coast that forks into a forest with a tunnel and a city, which join again for a mountain pass.
#pragma once

#include "common/demo.hpp"
#include "common/level.hpp"
#include "common/stage_art.hpp"

namespace stages {

inline constexpr double segment = 200;
inline constexpr p3::Color clear{0, 0, 0, 0};

/// One kind of prop, scattered between two offsets, from segment `at` of a section and then `every` so many.
inline p3::Scenery scattered(const char* image, float nearest, float furthest, int at, int every) {
    return {.image = image,
            .offset = nearest,
            .at = at * segment,
            .every = every * segment,
            .scatter = std::abs(furthest - nearest),
            .scale = 1.05f,
            .variety = 0.2f};
}

/// A strip on the ground between two offsets.
inline p3::Strip ground(p3::Span offsets, p3::Color color, std::optional<p3::GroundTexture> texture = {}) {
    return {.first = {offsets.left}, .second = {offsets.right}, .colors = {color, color}, .texture = texture};
}

inline p3::Stage coast() {
    p3::Stage stage{"coast",
                    {{.segments = 50, .lanes = 4, .half_width = 2400.0f, .look = "beach"},
                     {.segments = 90, .curve = -2.5f, .rise = 500},
                     {.segments = 90, .curve = 3, .rise = -500, .lanes = 3, .half_width = 2000.0f},
                     {.segments = 60, .rise = -1800, .lanes = 2, .half_width = 1600.0f},
                     {.segments = 100, .rise = 4200, .props = {{.image = "fork sign", .at = 42 * segment}}},
                     {.segments = 100, .rise = -600}}, // the last 200 segments become the fork
                    {"forest", "city"}};
    for (p3::StageSection& section : stage.sections) {
        section.props.insert(section.props.end(),
                             {scattered("palm", -1.5f, -1.8f, 12, 19), scattered("palm", 1.6f, 3.4f, 3, 7),
                              scattered("bush", 1.5f, 4, 2, 4)});
        section.strips = {ground({-400, -2.1f}, {24, 150, 214}, p3::GroundTexture{waves, 120, 5000, 700}),
                          ground({-2.6f, -2.1f}, {110, 226, 226, 170}), ground({-2.12f, -2.02f}, {255, 255, 255, 220})};
    }
    for (p3::StageSection& section : std::span{stage.sections}.first(4)) {
        section.props.push_back(scattered("rock", -1.9f, -3.4f, 9, 17));
        section.strips.push_back(ground({-1, 1}, clear, p3::GroundTexture{grit, 4, 800, 40}));
        section.rails = {{.offset = -1.25f}};
    }
    p3::Strip& line = stage.sections[0].strips.emplace_back(
        ground({-1, 1}, {142, 142, 150}, p3::GroundTexture{chequer, 6, 400, 200}));
    line.from = 2400;
    line.to = 3200;
    return stage;
}

inline p3::Stage forest() {
    const p3::Tunnel tunnel{.offset = 1.45f};
    p3::Stage stage{"forest",
                    {{.segments = 70, .curve = 1.5f, .rise = -700, .look = "woods"},
                     {.segments = 50, .rise = 500},
                     {.segments = 90, .curve = 4, .rise = -900, .tunnel = tunnel},
                     {.segments = 50, .curve = -3, .rise = 600, .tunnel = tunnel},
                     {.segments = 80, .curve = -2, .rise = 900}},
                    {"mountain pass"}};
    for (p3::StageSection& section : stage.sections) {
        if (section.tunnel) continue;
        section.props = {scattered("broadleaf", -2.1f, -3.6f, 2, 5), scattered("broadleaf", 2.1f, 3.6f, 4, 6),
                         scattered("pine", -3.5f, -7, 3, 4), scattered("pine", 3.5f, 7, 2, 4)};
        for (const p3::Span side : {p3::Span{-21.2f, -1.2f}, {1.2f, 21.2f}})
            section.strips.push_back(ground(side, clear, p3::GroundTexture{tufts, 10, 2600, 200}));
    }
    return stage;
}

inline p3::Stage city() {
    constexpr std::array<p3::Color, 5> paints{
        {{236, 150, 140}, {120, 170, 200}, {240, 206, 170}, {150, 130, 190}, {110, 186, 176}}};
    p3::Stage stage{"city",
                    {{.segments = 90, .rise = -800, .lanes = 3, .half_width = 2000.0f, .look = "streets"},
                     {.segments = 110, .curve = -2.5f, .rise = 1200},
                     {.segments = 100, .curve = 2, .rise = -400}},
                    {"mountain pass"}};
    demo::Random random{3};
    for (p3::StageSection& section : stage.sections) {
        section.props = {scattered("palm", -1.4f, -1.4f, 4, 16), scattered("palm", 1.4f, 1.4f, 12, 16)};
        for (const float side : {-1.0f, 1.0f})
            for (int at = side < 0 ? 1 : 8; at + 11 < section.segments; at += 16)
                section.buildings.push_back({.from = at * segment,
                                             .to = (at + 11) * segment,
                                             .offset = side * 1.9f,
                                             .floors = static_cast<int>(random(2, 9)),
                                             .wall = paints[(section.buildings.size() * 2 + 1) % paints.size()]});
    }
    return stage;
}

inline p3::Stage mountain_pass() {
    p3::Stage stage{"mountain pass",
                    {{.segments = 130,
                      .rise = 900,
                      .half_width = 1500.0f,
                      .look = "heights",
                      .props = {scattered("pine", 2, 5, 1, 4)}},
                     {.segments = 80, .curve = 4, .rise = 2600},
                     {.segments = 70, .curve = -5, .rise = 1500},
                     {.segments = 70, .curve = 4, .rise = -2400},
                     {.segments = 90, .curve = -2, .rise = -3600, .lanes = 3, .half_width = 2000.0f}},
                    {"coast"}};
    for (p3::StageSection& section : stage.sections) {
        section.props.insert(section.props.end(),
                             {scattered("pine", -2, -5, 0, 4), scattered("rock", -1.7f, -2.4f, 3, 13)});
        if (section.curve == 0) continue;
        section.rails = {{.offset = -1.3f}};
        section.cliffs = {{.offset = 1.35f}};
    }
    stage.sections.back().cliffs[0].to = 50 * segment;
    return stage;
}

inline p3::Level level() {
    p3::Level level = demo::art_level();
    level.stages = {coast(), forest(), city(), mountain_pass()};
    level.images["fork sign"] = {.id = fork_sign, .width = 1800, .height = 1500, .solid = {}};
    level.looks["beach"] = {.ground = {p3::Color{250, 226, 164}, p3::Color{243, 216, 150}}};
    level.looks["woods"] = {.sky = {{58, 140, 226}, {206, 234, 236}, {190, 222, 222}},
                            .ground = {p3::Color{84, 170, 74}, p3::Color{78, 162, 70}}};
    level.looks["streets"] = {.sky = {{70, 70, 170}, {255, 190, 150}, {246, 186, 170}},
                              .ground = {p3::Color{176, 164, 176}, p3::Color{166, 154, 168}},
                              .kerb = {p3::Color{228, 222, 226}, p3::Color{200, 194, 204}},
                              .road = {p3::Color{84, 78, 104}, p3::Color{78, 72, 98}}};
    level.looks["heights"] = {.sky = {{36, 104, 226}, {206, 228, 255}},
                              .ground = {p3::Color{140, 186, 96}, p3::Color{128, 174, 88}}};
    for (p3::SkyLayer& layer : level.backdrop) {
        if (layer.day.id == demo::image::hills) layer.looks = {"woods", "heights"}; // not out at sea or in town
        if (layer.day.id != demo::image::sun) continue;
        layer.day.x = -0.42f; // beside the mirror,
        layer.day.gap = 9;    // and not in it as well
    }
    return level;
}

} // namespace stages
