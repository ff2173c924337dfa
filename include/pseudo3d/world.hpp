// pseudo3d/world.hpp: whole levels, in which each stage owns all that lies along it.
//
//     Level -> World -> Race -> View -> your Painter
//
//     p3::Level level;
//     level.images["tree"] = {.id = tree_id, .width = 1400, .height = 2600, .solid = {0.45f, 0.55f}};
//     level.stages = {{"coast", {{.segments = 300, .props = {{"tree", -1.8f, 0, 1400}}}}, {"pass", "city"}},
//                     {"pass", {{.segments = 100}, {.segments = 140, .curve = 3, .tunnel = p3::Tunnel{}}}},
//                     {"city", {{.segments = 400, .rails = {{.offset = -1.25f}, {.offset = 1.25f}}}}}};
//     const p3::World world{level};
//
// A section can also bank the road, shape the ground beside it, or be a bridge: see world/sides.hpp. Its lamps,
// and the weather, are in world/lights.hpp; grip and jumps are in world/traction.hpp. A stage can follow a real
// circuit: see world/center_line.hpp.
//
// A Level is plain data: one circuit, one open road, a graph of stages with forks and joins, or stages that are made
// from a seed for ever. A World is the checked result, which never changes. A Way is the road that one car takes
// through it. race.hpp drives cars in a World, and view.hpp paints it.
//
// Limits. 4,096 stages, 16 roads into one stage, 4,194,304 segments and as many props in all, and 2,097,152 strips and
// panels.

#ifndef PSEUDO3D_WORLD_HPP
#define PSEUDO3D_WORLD_HPP

#include "world/center_line.hpp"
#include "world/level.hpp"
#include "world/marks.hpp"
#include "world/way.hpp"
#include "world/world.hpp"

#endif // PSEUDO3D_WORLD_HPP
