// Four stages: a coast that forks into a forest with a tunnel and a city, which join again for a mountain pass.
#pragma once

#include "common/demo.hpp"
#include "textures.hpp"

#include <pseudo3d/minimap.hpp>
#include <pseudo3d/routes.hpp>
#include <pseudo3d/walls.hpp>

namespace stages {

enum Look : int { beach, woods, underground, streets, heights };

inline constexpr p3::TrackOptions open_track{.loop = false};
inline constexpr double segment = 200;

/// A stage, and what is drawn with it.
struct Place {
    std::string_view name;
    p3::Stage stage;
    p3::Walls walls;
    p3::Minimap map{stage.track};
};

/// Scatters one kind of prop between two offsets, every `every` segments from segment `from` to `to`.
inline void plant(p3::TrackBuilder& road, int id, p3::Span offsets, int from, int to, int every) {
    demo::Random random{static_cast<std::uint32_t>(id * 1000 + from + every)};
    for (int at = from; at < to; at += every) {
        const float offset = random(offsets.left, offsets.right);
        road.prop(demo::prop(id, at * segment, offset, random(0.85f, 1.25f)));
    }
}

/// A strip on the ground between two offsets, each measured from the carriageway on its side.
inline p3::Strip ground(double from, double to, p3::Span offsets, p3::Color color,
                        std::optional<p3::GroundTexture> texture = {}) {
    const auto knot = [](float offset) { return p3::Knot{offset, 0, p3::anchor_beside(offset)}; };
    return {.from = from,
            .to = to,
            .first = knot(offsets.left),
            .second = knot(offsets.right),
            .colors = {color, color},
            .texture = texture};
}

inline constexpr p3::Color clear{0, 0, 0, 0};

inline Place coast() {
    p3::TrackBuilder road{open_track};
    road.section({.segments = 50, .lanes = 4, .half_width = 2400, .look = beach})
        .section({.segments = 90, .curve = -2.5f, .rise = 500})
        .section({.segments = 90, .curve = 3, .rise = -500, .lanes = 3, .half_width = 2000})
        .section({.segments = 60, .rise = -1800, .lanes = 2, .half_width = 1600})
        .section({.segments = 100, .rise = 4200}) // the last 200 segments become the fork
        .section({.segments = 100, .rise = -600});
    plant(road, demo::image::palm, {-1.8f, -1.5f}, 12, 490, 19);
    plant(road, demo::image::palm, {1.6f, 3.4f}, 3, 490, 7);
    plant(road, demo::image::bush, {1.5f, 4}, 2, 490, 4);
    plant(road, demo::image::rock, {-3.4f, -1.9f}, 9, 280, 17);
    road.prop({.z = 332 * segment, .width = 1800, .height = 1500, .id = fork_sign});
    const p3::Track track = road.build();

    const double end = track.length();
    p3::WallsBuilder walls{track};
    walls.strip(ground(0, end, {-400, -2.1f}, {24, 150, 214}, p3::GroundTexture{waves, 120, 5000, 700}))
        .strip(ground(0, end, {-2.6f, -2.1f}, {110, 226, 226, 170}))
        .strip(ground(0, end, {-2.12f, -2.02f}, {255, 255, 255, 220}))
        .strip(ground(0, 280 * segment, {-1, 1}, clear, p3::GroundTexture{grit, 4, 800, 40}))
        .strip(ground(2400, 3200, {-1, 1}, {142, 142, 150}, p3::GroundTexture{chequer, 6, 400, 200}))
        .guardrail({.from = 0, .to = 280 * segment, .offset = -1.25f});
    return {"coast", {.track = track, .next = {1}, .right = p3::Exit{2}}, walls.build()};
}

inline Place forest() {
    p3::TrackBuilder road{open_track};
    road.section({.segments = 70, .curve = 1.5f, .rise = -700, .lanes = 2, .half_width = 1600, .look = woods})
        .section({.segments = 50, .rise = 500})
        .section({.segments = 90, .curve = 4, .rise = -900, .look = underground})
        .section({.segments = 50, .curve = -3, .rise = 600})
        .section({.segments = 80, .curve = -2, .rise = 900, .look = woods});
    for (const auto& [from, to] : {std::pair{0, 118}, {262, 340}}) {
        plant(road, demo::image::broadleaf, {-3.6f, -2.1f}, from, to, 5);
        plant(road, demo::image::broadleaf, {2.1f, 3.6f}, from + 2, to, 6);
        plant(road, demo::image::pine, {-7, -3.5f}, from + 1, to, 4);
        plant(road, demo::image::pine, {3.5f, 7}, from, to, 4);
    }
    const p3::Track track = road.build();

    p3::WallsBuilder walls{track};
    for (const p3::Span side : {p3::Span{-21.2f, -1.2f}, {1.2f, 21.2f}}) {
        walls.strip(ground(0, 120 * segment, side, clear, p3::GroundTexture{tufts, 10, 2600, 200}));
        walls.strip(ground(260 * segment, track.length(), side, clear, p3::GroundTexture{tufts, 10, 2600, 200}));
    }
    walls.tunnel({.from = 120 * segment, .to = 260 * segment, .offset = 1.45f});
    return {"forest", {.track = track, .next = {3, p3::Join::from_right}}, walls.build()};
}

/// A box beside the road with bands of windows: a strip for its front, and a panel at each end.
inline void add_building(p3::WallsBuilder& walls, double from, double to, float side, int floors, p3::Color color) {
    const auto slab = [&](float bottom, float top, float inset, p3::Stripes colors) {
        const auto knot = [&](float offset, float lift) {
            return p3::Knot{side * offset, lift, p3::anchor_beside(side)};
        };
        const auto shaded = [](p3::Color lit) { return p3::mix(lit, {40, 30, 90}, 0.35f); };
        walls.strip({from, to, knot(1.9f, bottom), knot(1.9f, top), {shaded(colors[0]), shaded(colors[1])}, 1});
        for (const double z : {from, to})
            walls.panel(
                {z,
                 {knot(1.9f + inset, bottom), knot(1.9f + inset, top), knot(4 - inset, top), knot(4 - inset, bottom)},
                 colors[1]});
    };
    slab(0, 900 * static_cast<float>(floors) + 500, 0, {color, color});
    for (int floor = 0; floor < floors; ++floor)
        slab(900 * static_cast<float>(floor) + 400, 900 * static_cast<float>(floor) + 850, 0.2f,
             {color, p3::Color{255, 232, 160}});
}

inline Place city() {
    p3::TrackBuilder road{open_track};
    road.section({.segments = 90, .rise = -800, .lanes = 3, .half_width = 2000, .look = streets})
        .section({.segments = 110, .curve = -2.5f, .rise = 1200})
        .section({.segments = 100, .curve = 2, .rise = -400});
    plant(road, demo::image::palm, {-1.4f, -1.39f}, 4, 300, 16);
    plant(road, demo::image::palm, {1.39f, 1.4f}, 12, 300, 16);
    const p3::Track track = road.build();

    constexpr std::array<p3::Color, 5> paints{
        {{236, 150, 140}, {120, 170, 200}, {240, 206, 170}, {150, 130, 190}, {110, 186, 176}}};
    p3::WallsBuilder walls{track};
    demo::Random random{3};
    for (const float side : {-1.0f, 1.0f}) {
        for (int at = side < 0 ? 20 : 27; at < 280; at += 16) {
            const auto floors = static_cast<int>(random(2, 9));
            add_building(walls, at * segment, (at + 11) * segment, side, floors,
                         paints[static_cast<std::size_t>(random(0, 4.99f))]);
        }
    }
    return {"city", {.track = track, .next = {3, p3::Join::from_left}}, walls.build()};
}

inline Place mountain_pass() {
    p3::TrackBuilder road{open_track};
    road.section({.segments = 130, .rise = 900, .lanes = 2, .half_width = 1500, .look = heights})
        .section({.segments = 80, .curve = 4, .rise = 2600})
        .section({.segments = 70, .curve = -5, .rise = 1500})
        .section({.segments = 70, .curve = 4, .rise = -2400})
        .section({.segments = 90, .curve = -2, .rise = -3600, .lanes = 3, .half_width = 2000});
    plant(road, demo::image::pine, {-5, -2}, 0, 440, 4);
    plant(road, demo::image::pine, {2, 5}, 1, 130, 4);
    plant(road, demo::image::rock, {-2.4f, -1.7f}, 3, 440, 13);
    const p3::Track track = road.build();

    p3::WallsBuilder walls{track};
    walls.cliff({.from = 130 * segment, .to = 400 * segment, .offset = 1.35f})
        .guardrail({.from = 124 * segment, .to = 420 * segment, .offset = -1.3f});
    return {"mountain pass", {.track = track, .next = {0}}, walls.build()};
}

inline p3::Theme theme() {
    constexpr p3::Sky forest_sky{{58, 140, 226}, {206, 234, 236}, {190, 222, 222}};
    p3::Theme theme = demo::theme();
    theme.looks = {
        {.ground = {p3::Color{250, 226, 164}, p3::Color{243, 216, 150}}},
        {.sky = forest_sky, .ground = {p3::Color{84, 170, 74}, p3::Color{78, 162, 70}}},
        {.sky = forest_sky,
         .ground = {p3::Color{132, 112, 100}, p3::Color{116, 98, 92}},
         .kerb = {p3::Color{222, 170, 50}, p3::Color{34, 32, 42}},
         .road = {p3::Color{82, 70, 70}, p3::Color{68, 60, 66}},
         .dash = {240, 214, 160}},
        {.sky = {{70, 70, 170}, {255, 190, 150}, {246, 186, 170}},
         .ground = {p3::Color{176, 164, 176}, p3::Color{166, 154, 168}},
         .kerb = {p3::Color{228, 222, 226}, p3::Color{200, 194, 204}},
         .road = {p3::Color{84, 78, 104}, p3::Color{78, 72, 98}}},
        {.sky = {{36, 104, 226}, {206, 228, 255}}, .ground = {p3::Color{140, 186, 96}, p3::Color{128, 174, 88}}},
    };
    p3::Backdrop& sun = theme.backdrop.front();
    sun.x = -0.42f;                             // beside the mirror,
    sun.gap = 9;                                // and not in it as well
    p3::Backdrop hills = theme.backdrop.back(); // green hills, but not out at sea or in town
    theme.backdrop.pop_back();
    for (const Look look : {woods, underground, heights}) {
        hills.look = look;
        theme.backdrop.push_back(hills);
    }
    return theme;
}

/// All that the players share.
struct World {
    std::vector<Place> places{coast(), forest(), city(), mountain_pass()};
    p3::Theme theme = stages::theme();

    [[nodiscard]] p3::Route route() const {
        std::vector<p3::Stage> all;
        all.reserve(places.size());
        for (const Place& place : places) all.push_back(place.stage);
        return p3::Route{all};
    }
};

} // namespace stages
