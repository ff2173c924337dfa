// Internal to view.hpp: the sprites and flares of one frame, which are painted in turn from far to near.

#ifndef PSEUDO3D_VIEW_THINGS_HPP
#define PSEUDO3D_VIEW_THINGS_HPP

#include "options.hpp"

namespace pseudo3d::detail {

/// What a Prop leaves out of a moving thing.
struct Mover {
    std::size_t index = 0; ///< what it is to the game
    Motion motion{};
    bool car = false;

    /// Whether it points toward greater z.
    [[nodiscard]] bool forward() const { return std::abs(std::remainder(motion.heading, 360.0f)) <= 90; }
    /// Whether it points away from a camera.
    [[nodiscard]] bool leaves(Facing facing) const { return forward() == (facing == Facing::ahead); }
};

/// A sprite, or the flare of a Light. A flare's foot is on the ground under it, its `height` is that of its middle, its
/// `width` is its diameter, and its `tint` is its colour.
struct Thing : ViewSprite {
    enum class Kind : std::uint8_t {
        sprite,
        flare,
        halo, ///< the glow in the air round a beam that points at the camera
        spray ///< see spray.hpp
    };
    Kind kind = Kind::sprite;
    Mover mover{};
};

/// A rectangle that holds a sprite, however it is rotated.
[[nodiscard]] inline Rect bounds_of(const ViewSprite& sprite) {
    const float swing = sprite.rotation == 0 ? 0 : (sprite.width + sprite.height) / 2, half = sprite.width / 2 + swing;
    return {sprite.x - half, sprite.y - sprite.height - swing, sprite.x + half, sprite.y + swing};
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_THINGS_HPP
