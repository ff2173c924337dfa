// One road: a city street in the rain, a lit tunnel, a forest in fog and a pass in the snow.
#pragma once

#include "common/town_art.hpp"
#include "stages/world.hpp"

namespace town {

using stages::scattered, stages::segment;

inline p3::Stage street() {
    const auto front = [](int id, int lit) { return p3::GroundTexture{id, 1, 1800, 500, p3::white, lit}; };
    const std::vector<p3::Facade> facades{{{176, 104, 88}, front(stages::facade_brick, brick_lit)},
                                          {{110, 160, 200}, front(stages::facade_glass, glass_lit)},
                                          {{240, 206, 170}, front(stages::facade_stucco, stucco_lit)},
                                          {{150, 196, 190}, front(stages::facade_deco, deco_lit)}};
    p3::Stage stage{"street",
                    {{.segments = 126, .look = "street"},
                     {.segments = 126, .curve = -2, .rise = 700},
                     {.segments = 126, .curve = 2.5f, .rise = -700}},
                    {"tunnel"}};
    for (p3::StageSection& section : stage.sections) {
        for (const float side : {-1.0f, 1.0f}) {
            section.lamps.push_back({.offset = side * 1.3f,
                                     .at = side < 0 ? 600.0 : 2400.0,
                                     .every = 3600,
                                     .color = {255, 196, 110, 215},
                                     .range = 2700,
                                     .image = "street lamp"});
            section.buildings.push_back({.from = 600,
                                         .offset = side * 2,
                                         .floors = 5,
                                         .every = 4200,
                                         .gap = 1.0f / 7,
                                         .variety = 2,
                                         .facades = facades,
                                         .shops = {{stages::shops, 1, 3600, 500, p3::white, shops_lit}}});
        }
        section.props = {{.image = "hotel", .offset = -1.65f, .at = 9000},
                         {.image = "diner", .offset = 1.6f, .at = 13'200, .scale = 0.8f},
                         {.image = "arcade", .offset = -1.6f, .at = 21'600, .scale = 0.9f}};
        section.markings = {{.image = "arrow ahead", .at = 6000, .every = 12'000},
                            {.image = "arrow ahead", .offset = 0.66f, .at = 6000, .every = 12'000}};
    }
    return stage;
}

inline p3::Stage tunnel() {
    const p3::Tunnel bore{.offset = 1.4f,
                          .wall = {210, 204, 196},
                          .lamp = {0, 0, 0, 0},
                          .light = {44, 40, 52},
                          .texture = {{stages::tiles, 1, 1400, 200}}};
    const auto row = [](float offset, double at) {
        return p3::LampRow{.offset = offset, .at = at, .every = 4200, .color = {255, 160, 70}, .range = 2900};
    };
    const std::vector lamps{row(-1.3f, 1200), row(1.3f, 3300)};
    return {
        "tunnel",
        {{.segments = 63, .props = {{.image = "billboard", .offset = 2.3f, .at = 7200}}, .lamps = {{-1.3f}, {1.3f}}},
         {.segments = 105, .curve = 3.5f, .rise = -600, .tunnel = bore, .lamps = lamps},
         {.segments = 84, .curve = -3, .rise = 600, .tunnel = bore, .lamps = lamps}},
        {"forest"}};
}

inline p3::Stage forest() {
    p3::Stage stage{"forest",
                    {{.segments = 120, .curve = -2, .rise = 900, .lanes = 2, .half_width = 1500.0f, .look = "forest"},
                     {.segments = 90, .curve = 3, .rise = -1100},
                     {.segments = 90, .curve = -2.5f, .rise = 500}},
                    {"pass"}};
    for (p3::StageSection& section : stage.sections)
        for (const float side : {-1.0f, 1.0f})
            section.props.insert(section.props.end(), {scattered("trunk", side * 1.7f, side * 3, side < 0 ? 0 : 3, 6),
                                                       scattered("trunk", side * 3.2f, side * 7, 1, 5),
                                                       scattered("fern", side * 1.5f, side * 2.6f, 2, 4)});
    return stage;
}

inline p3::Stage pass() {
    p3::Stage stage{"pass",
                    {{.segments = 90, .curve = 2, .rise = 1200, .look = "snow"},
                     {.segments = 120, .curve = -4.5f, .rise = 1800, .bank = -10},
                     {.segments = 120, .curve = 4, .rise = -900},
                     {.segments = 180}}};
    for (p3::StageSection& section : stage.sections) {
        section.left.ground = {{1.7f, 0}, {6, -2200}};
        section.right.ground = {{1.4f, 0}, {1.7f, 220}, {4.6f, 400}, {9, 4200}};
        section.rails = {{.offset = -1.3f}};
        section.lamps = {{.offset = -1.45f, .at = 3000, .every = 7200, .range = 3800}};
        section.props = {scattered("snow pine", -2.2f, -6, 0, 6),
                         scattered("snow pine", 4.6f, 8, 3, 6),
                         scattered("snow rock", 1.9f, 3, 6, 21),
                         {.image = "snow pole", .offset = 1.3f, .every = 1800},
                         {.image = "chalet", .offset = 3.2f, .at = 13'200}};
    }
    return stage;
}

inline void add_images(p3::Level& level) {
    const auto add = [&level](const char* name, int id, std::optional<int> glow = {}) {
        const auto [width, height] = sprite_size(id);
        level.images[name] = {
            .id = id, .width = width, .height = height, .solid = {0.45f, 0.55f}, .shadow = 0.4f, .glow = glow};
    };
    add("hotel", neon_hotel, neon_hotel_lit);
    add("diner", neon_diner, neon_diner_lit);
    add("arcade", neon_arcade, neon_arcade_lit);
    add("billboard", billboard, billboard_lit);
    add("chalet", chalet, chalet_lit);
    add("snow pine", snow_pine);
    add("snow rock", snow_rock);
    add("snow pole", snow_pole);
    add("trunk", tall_trunk);
    add("fern", fern);
}

inline p3::Level level() {
    p3::Level level = demo::art_level();
    stages::add_images(level);
    add_images(level);
    level.stages = {street(), tunnel(), forest(), pass()};
    level.shadows = 0.4f;
    level.theme.fog = 0.7f;
    level.nightfall.darkness = 1;
    level.looks["street"] = {.ground = {p3::Color{176, 170, 180}, p3::Color{166, 160, 172}},
                             .kerb = {p3::Color{228, 222, 226}, p3::Color{200, 194, 204}}};
    level.looks["forest"] = {.sky = {.haze = {206, 220, 216}},
                             .ground = {p3::Color{84, 128, 70}, p3::Color{78, 120, 66}},
                             .kerb = {p3::Color{140, 124, 100}, p3::Color{132, 116, 94}}};
    level.looks["snow"] = {.ground = {p3::Color{246, 250, 255}, p3::Color{238, 244, 254}},
                           .kerb = {p3::Color{214, 222, 238}, p3::Color{204, 214, 232}},
                           .road = {p3::Color{140, 146, 164}, p3::Color{134, 140, 158}}};
    level.local_weather = {{"street", {.rain = 1, .wind = 0.15f}},
                           {"forest", {.visibility = 10'000.0f}},
                           {"snow", {.visibility = 48'000.0f, .snow = 1, .wind = -0.5f}}};
    return level;
}

/// Hands `painter` every image that the level shows.
template <demo::ImageStore P>
void load_all_images(P& painter) {
    stages::load_images(painter);
    demo::load_night_images(painter);
    load_images(painter);
}

} // namespace town
