// What the files behind stage_art.hpp share. The light comes from the top left.

#ifndef DEMO_STAGE_KIT_HPP
#define DEMO_STAGE_KIT_HPP

#include "stage_art.hpp"
#include "text.hpp"

namespace stages::art {

using demo::Bitmap, demo::Brush, demo::Path, demo::Random, demo::Sketch;
using demo::box, demo::curve, demo::ellipse, demo::full_turn, demo::gradient, demo::ribbon, demo::shade;

inline constexpr p3::Color ink{28, 26, 60}, ivory{255, 250, 238}, scarlet{232, 48, 56}, gold{255, 204, 48};

/// Each draws the images of one group, and gives an empty one for any other id.
[[nodiscard]] Bitmap draw_ground(int id);
[[nodiscard]] Bitmap draw_facade(int id);
[[nodiscard]] Bitmap draw_structure(int id);
[[nodiscard]] Bitmap draw_board(int id);
[[nodiscard]] Bitmap draw_marking(int id);
[[nodiscard]] Bitmap draw_sprite(int id);

/// `color` in more light or, below 0, in shadow. `light` runs from -1 to 1.
[[nodiscard]] p3::Color lit(p3::Color color, float light);

/// `rect` with each side moved in by `margin`.
[[nodiscard]] p3::Rect inset(const p3::Rect& rect, float margin);

/// Calls `draw` with `count` numbers, which start at `first` and are `step` apart.
template <std::invocable<float> Draw>
void repeat(int count, float first, float step, Draw draw) {
    for (int i = 0; i < count; ++i) draw(first + step * static_cast<float>(i));
}

/// Noise with so many features across and down, which tiles both ways as `u` and `v` run from 0 to 1.
[[nodiscard]] float ripple(float u, float v, int across, float down);

/// A raised slab, with edges `bevel` wide.
void add_slab(Sketch& sketch, const p3::Rect& rect, p3::Color color, float bevel = 1);

/// A shadow that fades from the top of `rect` to its bottom.
void add_shadow(Sketch& sketch, const p3::Rect& rect, float opacity = 0.4f);

/// A wall of bricks, stones or tiles. The size of a block must divide that of the picture.
struct Courses {
    float width = 0, height = 0; ///< of a block with its joint
    float stagger = 0.5f;        ///< how far every other row is moved along, in blocks
    float joint = 1, bevel = 1;
    p3::Color mortar{}, dark{}, light{};
};

/// A picture that is all `courses`, and that tiles both ways.
[[nodiscard]] Sketch wall_of(int width, int height, const Courses& courses);

/// `bitmap` with stains and grain that tile both ways. `strength` is their range of light, as in lit().
[[nodiscard]] Bitmap weathered(Bitmap bitmap, float strength);

/// `bitmap` with each clear texel in the colour of the nearest painted one, so that filtering leaves no dark fringe.
[[nodiscard]] Bitmap bled(Bitmap bitmap);

} // namespace stages::art

#endif
