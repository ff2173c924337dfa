// The examples' images. They are placeholders drawn by code: see load_images() for where real ones go in.

#ifndef DEMO_ART_HPP
#define DEMO_ART_HPP

#include "car.hpp"

namespace demo {

inline constexpr int lean_poses = 4;  ///< of the player's car, from straight ahead to fully into a right-hand bend
inline constexpr float lean_step = 6; ///< degrees from each of those poses to the next
inline constexpr int traffic_kinds = 5;

namespace image {

/// The ids of the images. An example's own follow from `count`.
enum Id : int {
    sun,
    clouds,
    mountains,
    hills,
    broadleaf,
    pine,
    palm,
    bush,
    rock,
    arrow_sign, ///< points right
    font,       ///< for text.hpp
    player,     ///< lean_poses of them
    player_front = player + lean_poses,
    traffic,                                  ///< traffic_kinds of them, from behind
    traffic_turned = traffic + traffic_kinds, ///< the same, heading a little to the right
    traffic_front = traffic_turned + traffic_kinds,
    count = traffic_front + traffic_kinds,
};

} // namespace image

/// Draws one image; an unknown id gives an empty one.
[[nodiscard]] Bitmap draw_image(int id);

/// The size and lamps of the car in image `id`.
[[nodiscard]] CarFrame car_frame(int id);

/// A prop that shows image `id` in its own proportions, at `scale` times its usual size. Allocates nothing once warm.
[[nodiscard]] p3::Prop prop(int id, double z, float offset, float scale = 1);

/// Every image, by id. They are drawn on the first call, and last as long as the program.
[[nodiscard]] std::span<const Bitmap> images();

/// Whatever keeps images by id, as p3::Canvas does.
template <class P>
concept ImageStore =
    requires(P& painter, const Bitmap& image) { painter.set_image(0, image.pixels, image.width, image.height); };

/// Hands every image to `painter`.
template <ImageStore P>
void load_images(P& painter) {
    for (int id = 0; id < image::count; ++id) {
        // REAL IMAGES GO IN HERE: decode a file to RGBA bytes, and pass those under the same id.
        const Bitmap& bitmap = images()[static_cast<std::size_t>(id)];
        painter.set_image(id, bitmap.pixels, bitmap.width, bitmap.height);
    }
}

} // namespace demo

#endif
