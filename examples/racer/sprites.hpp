// The racer's own images, beside those that its level names.

#ifndef RACER_SPRITES_HPP
#define RACER_SPRITES_HPP

#include "common/art.hpp"

#include <pseudo3d/race/car.hpp>
#include <pseudo3d/world.hpp>

#include <functional>

namespace racer {

struct Livery {
    std::string_view name{};
    demo::Car car{};
};

/// The players, then the rivals from the fastest down, then the vans.
inline constexpr auto liveries = std::to_array<Livery>({{"You", {.body = {232, 26, 38}}},
                                                        {"Cobalt", {.body = {30, 110, 235}}},
                                                        {"Gold", {.body = {255, 200, 30}}},
                                                        {"Onyx", {.body = {52, 54, 70}}},
                                                        {"Lime", {.body = {120, 220, 40}}},
                                                        {"Violet", {.body = {150, 70, 225}}},
                                                        {"Amber", {.body = {255, 124, 24}}},
                                                        {"Rose", {.body = {255, 120, 190}}},
                                                        {"", {demo::CarModel::van, {236, 238, 244}}},
                                                        {"", {demo::CarModel::van, {40, 178, 176}}},
                                                        {"", {demo::CarModel::van, {226, 190, 120}}}});
inline constexpr int racers = 8;

[[nodiscard]] constexpr const Livery& livery_of(int racer) { return liveries[static_cast<std::size_t>(racer)]; }

/// The yaw of each image of a car, in degrees. The last shows its front.
inline constexpr std::array<float, 9> yaws{0, 6, 13, 22, 34, 80, 135, 168, 180};

namespace image {

enum Id : int {
    disc = 4000,
    puff, ///< a soft white spot, for dust and light
    cars, ///< each of the yaws, for each of the liveries
};

} // namespace image

using TakeImage = std::function<void(int id, const demo::Bitmap& bitmap)>;

/// Draws the font, the effects and the cars. Cars in the same pose come together.
void draw_images(const TakeImage& take);

/// `level`, told of the cars, their lamps, and the views from which a View picks the image for each angle.
[[nodiscard]] p3::Level with_cars(p3::Level level);

/// A van is twice as heavy as a coupe.
[[nodiscard]] p3::CarBody body_of(int livery);

} // namespace racer

#endif
