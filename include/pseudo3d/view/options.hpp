// Part of view.hpp: what a game can set on a View.

#ifndef PSEUDO3D_VIEW_OPTIONS_HPP
#define PSEUDO3D_VIEW_OPTIONS_HPP

#include "../headlights/beam.hpp"
#include "../headlights/washes.hpp"
#include "../race/car.hpp"
#include "../world/lights.hpp"
#include "../world/marks.hpp"

#include <functional>

namespace pseudo3d {

/// A camera that follows a car.
struct Follow {
    Chase chase{}; ///< with no distance, the car stands a little above the bottom edge
    Camera lens{}; ///< its x is added to the car's; its y, z and travel are worked out
};

/// Turns the whole picture about the viewport's middle. The three add up, and a positive sum leans the camera to the
/// right.
struct Roll {
    float angle = 0;    ///< in degrees
    float bank = 0;     ///< 1 keeps the road level under the viewer's own car; -10 to 10
    float steering = 0; ///< in degrees, when that car steers fully to the right
};

/// A Sprite as a View draws it.
struct ViewSprite : Sprite {
    float rotation = 0; ///< clockwise about its foot, in degrees, as paint_rotated() takes it
};

/// What a car is doing.
struct Motion {
    /// The degrees by which it points right of the road's direction; 180 for one that comes the other way. From that,
    /// the bend and the camera, the View picks one of its Image::views, and aims its lamps.
    float heading = 0;
    float speed = 0;   ///< in world units a second, for spray and for the streaks of rain
    float braking = 0; ///< how bright its brake lights are, 0 to 1
};

/// Any of these can change between frames. Numbers are clamped to what can be drawn.
struct ViewOptions {
    Follow ahead{}; ///< the camera of View::paint
    /// The camera of View::paint_mirror.
    Follow mirror{{.distance = 0.0f},
                  {.field_of_view = 80, .horizon = 0.42f, .widest = 2.2f, .facing = Facing::mirror}};
    std::optional<Nightfall> nightfall{}; ///< in place of the level's
    std::optional<Weather> weather{};     ///< in place of the level's, under every look
    std::vector<Light> lights{};          ///< more of them, with their z on the viewer's way. They shine at any hour.
    std::optional<BeamOptions> beam{};    ///< its ambient is not used, and the View adds the hour and the steering
    GlowStyle glow{.opacity = 0.95f};     ///< of headlights on the road
    Roll roll{};                          ///< how the picture tilts
    std::optional<double> time{};         ///< in seconds, for frames, weather and nightfall; a Race's own if left out
    Marks marks{};                        ///< beside the skid marks of a Race
    float steering_angle = 15; ///< how far a car at speed turns from the road's direction at full steering, in degrees

    /// More things to show with a Race, with their z on the player's way. One with an id that the
    /// Painter has no image for only marks a place at which `draw` is called.
    std::vector<Prop> props{};
    /// More cars to show with a Race, with their z on the player's way: see Ghost in race/recording.hpp.
    std::vector<Car> ghosts{};

    /// Chooses the image and size of car `index` of a Race. The car's z is on the viewer's way.
    std::function<void(Prop& prop, std::size_t index, const Car& car, const Camera& camera)> pose{};

    /// May change what a moving prop is doing. It starts from the Race's car or, with no Race, from the steering and
    /// the camera's travel in a sixtieth of a second. `index` is as in `change`.
    std::function<void(Motion& motion, std::size_t index)> motion{};

    /// May change any sprite before it is lit, rolled and drawn. In a Race, the `index` of a moving sprite is that of
    /// its car. Those of `props`, then of `ghosts`, and then of the level's pickups go on from the last car's.
    std::function<void(ViewSprite& sprite)> change{};

    /// Is called after each sprite, so what it paints is hidden by whatever is nearer. `clip` is the part of the
    /// viewport that hills and walls leave to it, and `light` is what multiplies a colour there.
    std::function<void(const ViewSprite& sprite, const Rect& clip, Color light)> draw{};
};

} // namespace pseudo3d

#endif // PSEUDO3D_VIEW_OPTIONS_HPP
