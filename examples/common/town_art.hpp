// The images of the night example's town, forest and pass.
//
// An id that ends in _lit is a glow image. It has the size of its day image, and is clear except for what shines in
// the dark. It is drawn unlit, over the darkened day image.

#ifndef DEMO_TOWN_ART_HPP
#define DEMO_TOWN_ART_HPP

#include "stage_art.hpp"

namespace town {

/// The ids of the images, clear of the stages' and the night's.
enum Image : int {
    // Glow images for walls. They repeat as the walls do.
    brick_lit = 2000, ///< for stages::facade_brick, and so on
    glass_lit,
    stucco_lit,
    deco_lit,
    shops_lit, ///< for stages::shops

    // Sprites, each with its foot at the middle of the bottom edge.
    neon_hotel,
    neon_hotel_lit,
    neon_diner,
    neon_diner_lit,
    neon_arcade,
    neon_arcade_lit,
    billboard,
    billboard_lit,
    snow_pine,
    snow_rock,
    snow_pole,
    chalet,
    chalet_lit,
    tall_trunk,
    fern,
    image_end,
};

/// Draws one image; an unknown id gives an empty one.
[[nodiscard]] demo::Bitmap draw_image(int id);

/// The usual size of the sprite in image `id`, or of the one that it lights. It is zero for any other image.
[[nodiscard]] stages::SpriteSize sprite_size(int id);

} // namespace town

#endif
