// Part of shapes.hpp: the Patch, and the optional Painter operations that take one.

#ifndef PSEUDO3D_SHAPES_PATCH_HPP
#define PSEUDO3D_SHAPES_PATCH_HPP

#include "../road.hpp"

namespace pseudo3d {

/// A corner of a Patch: its place in pixels, its place in an image (0 to 1), and its colour or tint.
struct Corner {
    float x = 0, y = 0, u = 0, v = 0; ///< on the screen, and then in the image
    Color color = white;              ///< it blends toward those of the other corners
};

/// The triangles (0, 1, 2) and (0, 2, 3), in either winding, across which u, v and each channel run linearly.
/// As on a GPU, a patch covers the pixels whose centres it holds, so neighbours tile with no gap or overlap.
using Patch = std::array<Corner, 4>;

/// Optional: fills a Patch with its corner colours. Without it, paint_patch() fills small flat cells.
template <class P>
concept GradientPainter = Painter<P> && requires(P& painter, const Patch& patch) { painter.fill_patch(patch); };

/// Optional: `static constexpr bool antialiases = true` says that fill() gives smoother edges than fill_patch().
/// Walls then come as trapezoids wherever that shows.
template <class P>
concept SmoothPainter = Painter<P> && P::antialiases;

/// Optional: draws an image over a Patch, tinted by its corners. Without it, paint_patch() draws strips one pixel
/// thick.
template <class P>
concept TexturePainter =
    Painter<P> && requires(P& painter, int id, const Patch& patch) { painter.draw_patch(id, patch); };

/// Optional: as draw() and draw_patch(), with each tinted texel then moved toward the colour of `haze` by the opacity
/// of `haze`. The texel keeps its own opacity. Without it, sprites in fog turn see-through and not grey.
template <class P>
concept HazePainter = Painter<P> && requires(P& painter, const Blit& blit, int id, const Patch& patch, Color haze) {
    painter.draw_hazed(blit, haze);
    painter.draw_hazed(id, patch, haze);
};

/// The pixels of one row of a triangle, with u, v, red, green, blue and opacity (0 to 255) along them.
struct PatchRow {
    int y = 0, left = 0, right = 0; ///< pixels left to right - 1 of row y; never empty
    std::array<float, 6> start{};   ///< the values at the centre of the first pixel
    std::array<float, 6> step{};    ///< their change from one pixel to the next
};

} // namespace pseudo3d

#endif // PSEUDO3D_SHAPES_PATCH_HPP
