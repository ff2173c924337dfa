// Car sprites in any pose, rendered from small 3D models.

#ifndef DEMO_CAR_HPP
#define DEMO_CAR_HPP

#include "sketch.hpp"

namespace demo {

/// Of a car's body in world units, for collisions. A sprite is wider, by its shadow and by what a pose shows of its
/// side.
inline constexpr float car_width = 500;

enum class CarModel : std::uint8_t { coupe, van };

struct Car {
    CarModel model = CarModel::coupe;
    p3::Color body{232, 26, 38};
    bool lights = false; ///< the lamps are on
};

/// How a car stands to a camera that looks down on it a little, in degrees. For a left-hand pose, mirror the sprite.
struct Pose {
    float yaw = 0;   ///< to the right: 0 shows its back, 90 its right side and 180 its front
    float pitch = 0; ///< of the road away from the camera, -10 to 12: about 6 uphill and -6 downhill
};

/// The rectangle that a pose's image fills. The car is in the middle, with its nearest corner just above the foot.
struct CarFrame {
    float width = 0, height = 0; ///< in world units, for a p3::Prop
    /// The car's own left lamp and then its right one, hidden or not, in fractions of the image from its top left.
    std::array<p3::Point, 2> head_lamps{}, tail_lamps{};
    std::array<p3::Point, 2> under_head{}, under_tail{}; ///< the road below each of those lamps
    float heading = 0; ///< the way that its lamps point in the image, in degrees clockwise from up
};

[[nodiscard]] CarFrame car_frame(CarModel model, const Pose& pose);

/// The car on its shadow. A `detail` of 1 suits the player's car at 1080p, and time goes as its square; 0.05 to 4.
[[nodiscard]] Bitmap draw_car(const Car& car, const Pose& pose, float detail = 1);

} // namespace demo

#endif
