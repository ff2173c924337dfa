// pseudo3d/walls.hpp: guardrails, cliffs, tunnels, buildings and textures for one Track, on any Painter.
//
//     const p3::Walls walls = p3::WallsBuilder{track}
//                                 .guardrail({.from = 0, .to = 9000, .offset = -1.25f})
//                                 .tunnel({.from = 12000, .to = 30000})
//                                 .build();
//     p3::paint(frame, p3::Theme{}, walls, painter);
//
// There are two shapes. A Strip is a line of the road's cross-section, swept along the track: on the ground it is
// sand or water, and off it a wall or a ceiling. A Panel stands across the track at one z. Either can have a texture.
// Everything else is made from these. They follow the road's bends, hills, width and carriageways, and hide and are
// hidden by hills, sprites and each other. Strips that pass through one another are drawn in no promised order.
//
// A Level of world.hpp holds the same things in its sections, where they are also lit and solid.
//
// Limits. 1,048,576 strips and as many panels, and 64 strips on any one segment.

#ifndef PSEUDO3D_WALLS_HPP
#define PSEUDO3D_WALLS_HPP

#include "view/ground.hpp"
#include "view/scene.hpp"
#include "walls/builder.hpp"

namespace pseudo3d {

namespace detail {

inline void paint_walls(const Frame& frame, const Theme& theme, const Survey& survey, const WallsOfTrack& find,
                        Shader& shader) {
    const auto draw = [&shader](const Sprite& sprite, const Rect& clip) { paint_sprite(sprite, clip, shader.pen); };
    ScenePainter{frame, theme, survey, shader}.paint(frame.sprites(), find, draw);
}

} // namespace detail

/// Paints a frame of the Track that `walls` were built for, by day: sky, ground, walls and sprites.
template <Painter P>
void paint(const Frame& frame, const Theme& theme, const Walls& walls, P& painter) {
    if (!frame.error().empty()) return;
    const detail::Survey level{frame};
    const detail::Shade shade{frame, theme, level};
    const detail::WallsOfTrack find{frame, walls};
    detail::PenFor<P> pen{painter, {0, frame.viewport()}};
    detail::Shader shader{shade, pen};
    paint_sky(frame, theme, painter);
    detail::shade_ground(frame, theme, level, shader, find, painter);
    detail::paint_walls(frame, theme, level, find, shader);
}

} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_HPP
