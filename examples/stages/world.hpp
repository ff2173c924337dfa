// Four stages: a coast with a bridge, which forks into farmland with a tunnel and a city, which join again for a
// mountain pass.
#pragma once

#include "common/demo.hpp"
#include "common/level.hpp"
#include "common/stage_art.hpp"

namespace stages {

// Sections and rows keep to multiples of three segments, the length of a stripe, which makes a frame a little cheaper.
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

inline constexpr p3::Color sandstone{196, 148, 104};
inline constexpr p3::GroundTexture rock_face{crag, 1, 3600, 300}, stonework{masonry, 1, 1200, 200};
inline constexpr p3::Sea sea{-700, {22, 138, 206}, p3::GroundTexture{waves, 0.24f, 4500, 90}};

/// The grid, the line and the boards beside them.
inline void add_start(p3::StageSection& section) {
    section.rails = {{.offset = 1.3f, .height = 520, .texture = {{hoarding, 1, 2800, 300}}}};
    section.props = {{.image = "flag", .offset = 1.5f, .at = 2400, .every = 2400}};
    section.strips = {ground({-1, 1}, {142, 142, 150}, {{chequer, 6, 400, 200}})};
    section.strips[0].from = 4400;
    section.strips[0].to = 5200;
    section.markings = {{.image = "grid slot", .offset = -0.75f, .at = 900},
                        {.image = "grid slot", .offset = -0.25f, .at = 2700},
                        {.image = "pit box", .offset = 0.75f, .at = 1500},
                        {.image = "boost pad", .offset = -0.75f, .at = 7000}};
}

inline p3::Stage coast() {
    const p3::Bridge bridge{.depth = 9000, .parapet = 620, .pier_segments = 21, .railing = {{truss, 1, 900, 300}}};
    p3::Stage stage{"coast",
                    {{.segments = 60, .lanes = 4, .half_width = 2400.0f, .look = "beach"},
                     {.segments = 90, .curve = -1.5f, .rise = 1400, .lanes = 3, .half_width = 2000.0f},
                     {.segments = 81, .curve = 5.5f, .rise = 4400, .lanes = 2, .half_width = 1400.0f, .bank = 8},
                     {.segments = 111, .curve = -5, .rise = -1200, .bank = -8},
                     {.segments = 129, .curve = -5, .rise = -1100, .bridge = bridge},
                     {.segments = 99, .curve = 4, .rise = -2600, .half_width = 1600.0f},
                     {.segments = 99, .rise = 3200, .props = {{.image = "fork sign", .at = 42 * segment}}},
                     {.segments = 102, .rise = -600}}, // the last 200 segments become the fork
                    {"farmland", "city"}};
    add_start(stage.sections[0]);
    for (p3::StageSection& section : stage.sections) {
        if (section.bridge) continue;
        section.props.insert(section.props.end(),
                             {scattered("palm", 1.7f, 2.5f, 3, 9), scattered("bush", 1.6f, 2.5f, 6, 18)});
    }
    for (p3::StageSection& section : std::span{stage.sections}.first(6)) {
        section.left = {{{1.45f, 0}, {4.6f, -8000}}, sea, sandstone, rock_face, 0.15f};
        section.props.push_back(scattered("sailboat", -6, -12, 30, 45));
        if (!section.bridge) section.rails.push_back({.offset = -1.25f});
    }
    for (const std::size_t i : {2U, 3U})
        stage.sections[i].right = {{{2.6f, 0}, {4, 3600}}, {}, sandstone, rock_face, 0.3f};
    stage.sections[3].props.push_back({.image = "lighthouse", .offset = 2.8f, .at = 105 * segment});
    return stage;
}

inline p3::Stage farmland() {
    const p3::Tunnel tunnel{.offset = 1.45f, .texture = {{tiles, 1, 1400, 200, {226, 196, 160}}}};
    p3::Stage stage{"farmland",
                    {{.segments = 150, .curve = 1.5f, .rise = -700, .look = "woods"},
                     {.segments = 60, .rise = 500},
                     {.segments = 90, .curve = 4, .rise = -900, .tunnel = tunnel, .bank = 8},
                     {.segments = 51, .curve = -3, .rise = 600, .tunnel = tunnel},
                     {.segments = 81, .curve = -2, .rise = 900}},
                    {"mountain pass"}};
    p3::StageSection& fields = stage.sections[0];
    fields.left.ground = {{1.6f, 0}, {3, -900}, {7, -900}, {16, 2400}};
    fields.right.ground = {{1.7f, 0}, {2, -250}, {2.3f, 0}, {8, 1900}};
    fields.props = {scattered("windmill", -7, -12, 51, 24), scattered("broadleaf", 3, 7, 3, 9)};
    for (const float side : {-1.0f, 1.0f})
        fields.rails.push_back({.offset = side * 1.45f, .height = 520, .texture = {{fence, 1, 1040, 200}}});
    for (const std::size_t i : {1U, 4U}) {
        p3::StageSection& woods = stage.sections[i];
        woods.props = {scattered("broadleaf", -2.1f, -3.6f, 0, 6), scattered("broadleaf", 2.1f, 3.6f, 3, 6),
                       scattered("pine", -3.5f, -7, 3, 6), scattered("pine", 3.5f, 7, 0, 6)};
    }
    return stage;
}

inline p3::Stage city() {
    const auto front = [](int id) { return p3::GroundTexture{id, 1, 1800, 300}; };
    const std::vector<p3::Facade> facades{{{176, 104, 88}, front(facade_brick)},
                                          {{110, 160, 200}, front(facade_glass)},
                                          {{240, 206, 170}, front(facade_stucco)},
                                          {{150, 196, 190}, front(facade_deco)}};
    p3::Stage stage{"city",
                    {{.segments = 111, .rise = -800, .lanes = 3, .half_width = 2000.0f, .look = "streets"},
                     {.segments = 141, .curve = -2, .rise = 600},
                     {.segments = 120, .curve = 2, .rise = 600}},
                    {"mountain pass"}};
    for (p3::StageSection& section : stage.sections) {
        for (const float side : {-1.0f, 1.0f}) {
            section.props.push_back(
                {.image = "street lamp", .offset = side * 1.3f, .at = 600, .every = 4200, .mirrored = side > 0});
            section.props.push_back(scattered("palm", side * 1.5f, side * 1.5f, 12, 21));
            section.buildings.push_back({.from = 2400,
                                         .offset = side * 2,
                                         .floors = 5,
                                         .every = 4200,
                                         .gap = 1.0f / 7,
                                         .variety = 3,
                                         .facades = facades,
                                         .shops = {{shops, 1, 3600, 300}}});
        }
    }
    stage.sections[2].overpasses = {
        {.from = 200, .to = 1800, .texture = {{concrete, 1, 1800, 300}}, .sign = road_sign}};
    stage.sections[1].markings = {{.image = "arrow left", .offset = -0.66f, .at = 7000, .every = 6000},
                                  {.image = "arrow ahead", .at = 7000, .every = 6000},
                                  {.image = "arrow ahead", .offset = 0.66f, .at = 7000, .every = 6000}};
    return stage;
}

inline p3::Stage mountain_pass() {
    const p3::Bridge viaduct{.depth = 6000, .parapet = 260, .pier_segments = 15, .texture = stonework};
    p3::Stage stage{"mountain pass",
                    {{.segments = 129, .rise = 900, .lanes = 2, .half_width = 1500.0f, .look = "heights"},
                     {.segments = 90, .curve = -5, .rise = 2000, .bank = -24},
                     {.segments = 69, .curve = 5, .rise = 600, .bank = 20},
                     {.segments = 120, .curve = -5, .rise = -1500, .bank = -10, .bridge = viaduct},
                     {.segments = 111, .curve = 2, .rise = -5400, .lanes = 3, .half_width = 2000.0f}},
                    {"coast"}};
    for (p3::StageSection& section : stage.sections) {
        section.props = {scattered("pine", -2, -8, 0, 6)};
        if (section.bank == 0 || section.bridge) section.props.push_back(scattered("pine", 2, 7, 3, 6));
        if (section.bank == 0) continue;
        section.left = {{{1.6f, 0}, {5, -3000}}};
        if (section.bridge) continue;
        section.rails = {{.offset = -1.3f}};
        section.cliffs = {{.offset = 1.4f, .rock = sandstone, .texture = rock_face}};
    }
    return stage;
}

/// Names this example's own images, and tells the View which show one car from several angles.
inline void add_images(p3::Level& level) {
    const auto sprite = [&level](const char* name, int id, int frames, float shadow) {
        const auto [width, height] = sprite_size(id);
        p3::Image& image =
            level.images[name] = {.id = id, .width = width, .height = height, .solid = {}, .shadow = shadow};
        for (int i = 0; i < frames; ++i) image.frames.push_back(id + i);
    };
    sprite("fork sign", fork_sign, 0, 0.8f);
    sprite("flag", flag, flag_frames, 0.2f);
    sprite("windmill", windmill, windmill_frames, 0.3f);
    sprite("lighthouse", lighthouse, 0, 0.8f);
    sprite("sailboat", sailboat, 0, 0.8f);
    sprite("street lamp", street_lamp, 0, 0.2f);
    level.images["arrow ahead"] = {arrow_ahead, 700, 1800};
    level.images["arrow left"] = {arrow_left, 700, 1800};
    level.images["grid slot"] = {grid_slot, 1000, 1000};
    level.images["pit box"] = {pit_box, 1000, 2000};
    level.images["boost pad"] = {.id = boost_pad,
                                 .width = 1100,
                                 .height = 2200,
                                 .frames = {boost_pad, boost_pad + 1, boost_pad + 2, boost_pad + 3}};
    const auto car = [](int id) { return "car " + std::to_string(id); };
    for (int pose = 1; pose < demo::lean_poses; ++pose)
        level.images[car(demo::image::player)].views.push_back(
            {demo::lean_step * static_cast<float>(pose), car(demo::image::player + pose)});
    for (int kind = 0; kind < demo::traffic_kinds; ++kind)
        level.images[car(demo::image::traffic + kind)].views = {{14, car(demo::image::traffic_turned + kind)},
                                                                {180, car(demo::image::traffic_front + kind)}};
}

inline p3::Level level() {
    p3::Level level = demo::art_level();
    level.stages = {coast(), farmland(), city(), mountain_pass()};
    level.theme.fog = 0.55f;
    level.shadows = 0.45f;
    add_images(level);
    level.looks["beach"] = {.ground = {p3::Color{244, 218, 156}, p3::Color{238, 210, 146}}};
    level.looks["woods"] = {.sky = {{58, 140, 226}, {206, 234, 236}, {190, 222, 222}},
                            .ground = {p3::Color{104, 184, 74}, p3::Color{96, 174, 70}}};
    level.looks["streets"] = {.sky = {{70, 70, 170}, {255, 190, 150}, {246, 186, 170}},
                              .ground = {p3::Color{176, 164, 176}, p3::Color{166, 154, 168}},
                              .kerb = {p3::Color{228, 222, 226}, p3::Color{200, 194, 204}},
                              .road = {p3::Color{84, 78, 104}, p3::Color{78, 72, 98}}};
    level.looks["heights"] = {.sky = {{36, 104, 226}, {206, 228, 255}},
                              .ground = {p3::Color{130, 180, 92}, p3::Color{122, 172, 86}}};
    for (p3::SkyLayer& layer : level.backdrop) {
        if (layer.day.id == demo::image::hills) layer.looks = {"woods", "heights"}; // not out at sea or in town
        if (layer.day.id != demo::image::sun) continue;
        layer.day.lift = 0.08f;
        layer.day.x = -0.42f; // beside the mirror,
        layer.day.gap = 9;    // and not in it as well
    }
    return level;
}

} // namespace stages
