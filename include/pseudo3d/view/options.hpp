// Part of view.hpp: what a game can set on a View.

#ifndef PSEUDO3D_VIEW_OPTIONS_HPP
#define PSEUDO3D_VIEW_OPTIONS_HPP

#include "../headlights/beam.hpp"
#include "../headlights/washes.hpp"
#include "../race/car.hpp"

#include <functional>

namespace pseudo3d {

/// A camera that follows a car.
struct Follow {
    Chase chase{}; ///< with no distance, the car stands a little above the bottom edge
    Camera lens{}; ///< its x is added to the car's; its y, z and travel are worked out
};

/// Any of these can change between frames. Numbers are clamped to what can be drawn.
struct ViewOptions {
    Follow ahead{};
    Follow mirror{{.distance = 0.0f},
                  {.field_of_view = 80, .horizon = 0.42f, .widest = 2.2f, .facing = Facing::mirror}};
    std::optional<Nightfall> nightfall{}; ///< in place of the level's
    std::optional<BeamOptions> beam{};    ///< the View sets its ambient, and adds the hour and the steering
    GlowStyle glow{.opacity = 0.95f};

    /// More things to show with a Race, such as pickups, with their z on the player's way. One with an id that the
    /// Painter has no image for only marks a place at which `draw` is called.
    std::vector<Prop> props{};

    /// Chooses the image and size of car `index` of a Race. The car's z is on the viewer's way.
    std::function<void(Prop& prop, std::size_t index, const Car& car, const Camera& camera)> pose{};

    /// May change any sprite before it is lit and drawn. In a Race, the `index` of a moving sprite is that of its car,
    /// and those of `props` go on from the last car's.
    std::function<void(Sprite& sprite)> change{};

    /// Is called after each sprite, so what it paints is hidden by whatever is nearer. `clip` is the part of the
    /// viewport that hills and walls leave to it, and `light` is what multiplies a colour there.
    std::function<void(const Sprite& sprite, const Rect& clip, Color light)> draw{};
};

} // namespace pseudo3d

#endif // PSEUDO3D_VIEW_OPTIONS_HPP
