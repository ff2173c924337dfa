#include "art.hpp"

#include "scenery.hpp"
#include "text.hpp"

namespace demo {
namespace {

constexpr std::array<Car, traffic_kinds> traffic{{{CarModel::van, {250, 188, 40}},
                                                  {CarModel::coupe, {30, 110, 235}},
                                                  {CarModel::van, {40, 178, 176}},
                                                  {CarModel::coupe, {236, 238, 244}},
                                                  {CarModel::coupe, {140, 70, 215}}}};

struct Shot {
    Car car{};
    Pose pose{};
    float detail = 0.5f;
};

/// What a car's image shows.
Shot shot_of(int id) {
    if (id < image::player_front) return {{}, {.yaw = lean_step * static_cast<float>(id - image::player)}, 1};
    if (id == image::player_front) return {{}, {.yaw = 180}};
    const auto number = static_cast<std::size_t>(id - image::traffic);
    constexpr std::array<float, 3> yaws{0, 14, 180};
    return {traffic[number % traffic.size()],
            {.yaw = yaws[number / traffic.size()]},
            id < image::traffic_front ? 0.5f : 0.3f};
}

/// In world units.
p3::Point size_of(int id) {
    switch (id) {
    case image::broadleaf:
        return {2600, 2600};
    case image::pine:
        return {1750, 3000};
    case image::palm:
        return {2500, 3000};
    case image::bush:
        return {1120, 630};
    case image::rock:
        return {960, 540};
    case image::arrow_sign:
        return {800, 800};
    default:
        break;
    }
    if (id < image::player || id >= image::count) return {1000, 1000};
    const CarFrame frame = car_frame(id);
    return {frame.width, frame.height};
}

} // namespace

CarFrame car_frame(int id) {
    const Shot shot = shot_of(std::clamp<int>(id, image::player, image::count - 1));
    return car_frame(shot.car.model, shot.pose);
}

Bitmap draw_image(int id) {
    switch (id) {
    case image::sun:
        return draw_sun();
    case image::clouds:
        return draw_clouds();
    case image::mountains:
        return draw_mountains();
    case image::hills:
        return draw_hills();
    case image::broadleaf:
        return draw_broadleaf();
    case image::pine:
        return draw_pine();
    case image::palm:
        return draw_palm();
    case image::bush:
        return draw_bush();
    case image::rock:
        return draw_rock();
    case image::arrow_sign:
        return draw_arrow_sign();
    case image::font:
        return draw_font();
    default:
        break;
    }
    if (id < image::player || id >= image::count) return {};
    const Shot shot = shot_of(id);
    return draw_car(shot.car, shot.pose, shot.detail);
}

p3::Prop prop(int id, double z, float offset, float scale) {
    static const auto sizes = [] {
        std::array<p3::Point, image::count> all;
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = size_of(static_cast<int>(i));
        return all;
    }();
    const p3::Point size = id >= 0 && id < image::count ? sizes[static_cast<std::size_t>(id)] : size_of(id);
    return {.z = z, .offset = offset, .width = size.x * scale, .height = size.y * scale, .id = id};
}

std::span<const Bitmap> images() {
    static const auto bitmaps = [] {
        std::array<Bitmap, image::count> all;
        for (std::size_t i = 0; i < all.size(); ++i) all[i] = draw_image(static_cast<int>(i));
        return all;
    }();
    return bitmaps;
}

} // namespace demo
