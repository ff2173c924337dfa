// pseudo3d/walls.hpp: guardrails, cliffs, tunnels and textured ground, as real geometry on any Painter.
//
//     const p3::Walls walls = p3::WallsBuilder{track}
//                                 .guardrail({.from = 0, .to = 9000, .offset = -1.25f})
//                                 .tunnel({.from = 12000, .to = 30000})
//                                 .build();
//     p3::paint(frame, p3::Theme{}, walls, painter);
//
// There are two shapes. A Strip is a line of the road's cross-section, swept along the track: on the ground it is
// sand, water or a texture, and off it a wall or a ceiling. A Panel stands across the track at one z. Everything
// else is made from these. They follow the road's bends, hills, width and carriageways, and hide and are hidden
// by hills, sprites and each other. Strips that pass through one another are drawn in no promised order.
//
// Walls only draw. Limits: 1,048,576 strips and as many panels, and 64 strips on any one segment.

#ifndef PSEUDO3D_WALLS_HPP
#define PSEUDO3D_WALLS_HPP

#include "walls/builder.hpp"
#include "walls/ground.hpp"
#include "walls/scene.hpp"

namespace pseudo3d {

/// Paints everything: sky, ground, the strips that lie on it, then walls and sprites.
template <Painter P>
void paint(const Frame& frame, const Theme& theme, WallsInView walls, P& painter) {
    paint_sky(frame, theme, painter);
    paint_ground(frame, theme, painter);
    paint_ground_strips(frame, theme, walls, painter);
    paint_scene(frame, theme, walls, painter);
}

} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_HPP
