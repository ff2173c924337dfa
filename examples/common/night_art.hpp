// The images that night adds: a moon, stars, and two cars with their lamps on, in nine poses each.

#ifndef DEMO_NIGHT_ART_HPP
#define DEMO_NIGHT_ART_HPP

#include "art.hpp"

#include <pseudo3d/atlas.hpp>
#include <pseudo3d/headlights.hpp>

namespace demo {

namespace night_image {

/// Clear of image::Id, and of an example's own that follow from there.
enum Id : int { moon = 1000, stars, cars, end = cars + 18 };

} // namespace night_image

/// What an image of a night car shows.
struct NightPose {
    CarModel model = CarModel::coupe;
    p3::Turn turn = p3::Turn::center;
    p3::Incline incline = p3::Incline::level;
};

/// Nothing for any other image.
[[nodiscard]] std::optional<NightPose> night_pose(int id);

/// The player's car in the pose for a steering of -1 to 1, on a slope as p3::slope_at() gives it.
[[nodiscard]] p3::Prop night_car(CarModel model, double z, float offset, float steering, float slope);

/// The lamp profiles of those poses.
[[nodiscard]] const p3::Headlights& headlights_of(CarModel model);

/// Where the lamps are in any image of a car, of the day or the night; null for other images.
[[nodiscard]] const CarFrame* lamps_in(int id);

/// Draws one image; an unknown id gives an empty one.
[[nodiscard]] Bitmap draw_night_image(int id);

/// Every night image, from night_image::moon on. They are drawn on the first call, and last as long as the program.
[[nodiscard]] std::span<const Bitmap> night_images();

/// The images of the day and the night in one texture, for a p3::Mesh.
[[nodiscard]] p3::Atlas night_atlas();

/// Hands the night images to `painter`, which needs those of load_images() too.
template <ImageStore P>
void load_night_images(P& painter) {
    int id = night_image::moon;
    for (const Bitmap& bitmap : night_images()) painter.set_image(id++, bitmap.pixels, bitmap.width, bitmap.height);
}

} // namespace demo

#endif
