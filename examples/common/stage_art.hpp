// The images of the stages example: textures for its surfaces, markings for its road, and its own sprites.

#ifndef DEMO_STAGE_ART_HPP
#define DEMO_STAGE_ART_HPP

#include "art.hpp"

namespace stages {

inline constexpr int boost_frames = 4, flag_frames = 4, windmill_frames = 6;

/// The ids of the images. Sizes are in texels. The frames of a loop have consecutive ids.
enum Image : int {
    // For the ground. They repeat both ways.
    chequer = demo::image::count, ///< 64 by 64, opaque
    waves,                        ///< 256 by 256, to lay over a colour, as are the next two
    grit,
    tufts,

    // For walls. They are opaque, and repeat both ways.
    facade_brick, ///< one floor of two bays, 256 by 128, as are the next three
    facade_glass,
    facade_stucco,
    facade_deco,
    shops, ///< a ground floor, 512 by 128
    crag,  ///< 256 by 256, as are the next three
    tiles,
    masonry,
    concrete,

    // One bay each, with holes. They repeat sideways only.
    fence, ///< 256 by 128
    truss, ///< 256 by 256

    // Opaque boards.
    hoarding,  ///< 512 by 96
    road_sign, ///< 512 by 128

    // Paint seen from above, with the top of the image pointing down the road and a clear margin.
    arrow_ahead, ///< 128 by 256, as is the next
    arrow_left,
    grid_slot, ///< 128 by 128
    pit_box,   ///< 128 by 256
    boost_pad, ///< boost_frames of them, 128 by 256

    // Sprites, each with its foot at the middle of the bottom edge.
    fork_sign = boost_pad + boost_frames,
    flag,                          ///< flag_frames of them
    windmill = flag + flag_frames, ///< windmill_frames of them
    lighthouse = windmill + windmill_frames,
    sailboat,    ///< heads right
    street_lamp, ///< its arm points right
    image_end,
};

/// Draws one image; an unknown id gives an empty one.
[[nodiscard]] demo::Bitmap draw_image(int id);

/// In world units.
struct SpriteSize {
    float width = 0, height = 0;
};

/// The usual size of the sprite in image `id`, in its own proportions. It is zero for any other image.
[[nodiscard]] SpriteSize sprite_size(int id);

} // namespace stages

#endif
