// A fork, a cliff, a guardrail, textured ground and a tunnel, with a mirror and a map, in the demo's images.
#pragma once

#include <pseudo3d/view.hpp>

#include "common/demo.hpp"
#include "common/level.hpp"

namespace engines {

/// Textured ground is before z = 8,000, the tunnel from 20,000 to 40,000, and the fork parts at 60,000.
template <p3::Painter P>
void paint_stage(const p3::Viewport& screen, double z, P& painter) {
    const p3::GroundTexture spots{.id = demo::image::sun, .across = 2, .length = 2000, .grain = 200};
    const p3::Strip pool{
        .to = 8000, .first = {-1}, .second = {1}, .colors = {{{40, 120, 200}, {40, 120, 200}}}, .texture = spots};
    const std::vector<p3::Scenery> pines{{"pine", -2.2f, 0, 1700}};
    p3::Level level = demo::art_level();
    level.stages = {{"a",
                     {{.segments = 100,
                       .curve = -3,
                       .rise = 1500,
                       .props = pines,
                       .rails = {{.offset = -1.25f}},
                       .cliffs = {{}},
                       .strips = {pool}},
                      {.segments = 100, .curve = 5, .rise = -1500, .props = pines, .tunnel = p3::Tunnel{}},
                      {.segments = 300, .curve = 1, .rise = 3000, .props = pines}},
                     {"b", "b"}},
                    {"b", {{300}}}};
    p3::Way way{p3::World{level}};
    way.follow({.z = z});
    p3::View view{way.world()};
    view.paint(way, p3::chase(way, {.z = z}), {}, screen, painter);
    view.paint(way, p3::chase(way, {.z = z}, {}, {.facing = p3::Facing::mirror}), {}, {300, 100, 330, 10}, painter);
    p3::paint_minimap(way.map_at(z), {10, 10, 210, 210}, {}, painter);
}

/// A banked drop to the sea before z = 20,000, and then a bridge, with shadows and a picture on a wall.
template <p3::Painter P>
void paint_coast(const p3::Viewport& screen, double z, float roll, P& painter) {
    const p3::Side drop{{{1.5f, 0}, {4, -4000}}, p3::Sea{}};
    const p3::Guardrail board{.offset = 1.3f, .height = 1500, .texture = {{demo::image::sun, 1, 1500, 400}}};
    p3::Level level = demo::art_level();
    level.shadows = 0.5f;
    level.stages = {{"a",
                     {{.segments = 20},
                      {.segments = 80,
                       .curve = -5,
                       .props = {{"pine", 2.2f, 0, 1700}},
                       .rails = {board},
                       .bank = -20,
                       .left = drop},
                      {.segments = 200, .curve = -6, .left = drop, .bridge = p3::Bridge{}}}}};
    const p3::Way way{p3::World{level}};
    p3::View view{way.world(), {.roll = {roll}}};
    view.paint(way, view.follow(way, {z, -0.7f}, {{2000.0f}}, screen), {}, screen, painter);
}

} // namespace engines
