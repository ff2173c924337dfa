#include "sprites.hpp"

#include "common/level.hpp"
#include "common/text.hpp"

namespace racer {
namespace {

using demo::Bitmap;
using demo::Sketch;

constexpr std::size_t car_images = liveries.size() * yaws.size();

Bitmap draw_spot(float softness) {
    Sketch sketch{256, 256};
    sketch.glow({128, 128}, 127, 127, p3::white, softness);
    return sketch.finish();
}

const demo::CarFrame& frame_of(int id) {
    static const auto frames = [] {
        std::array<demo::CarFrame, car_images> all;
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = demo::car_frame(liveries[i / yaws.size()].car.model, {.yaw = yaws[i % yaws.size()]});
        return all;
    }();
    return frames[static_cast<std::size_t>(id - image::cars)];
}

} // namespace

void draw_images(const TakeImage& take) {
    take(demo::image::font, demo::draw_font());
    take(image::disc, draw_spot(0.015f));
    take(image::puff, draw_spot(1));
    for (std::size_t pose = 0; pose < yaws.size(); ++pose) {
        for (std::size_t livery = 0; livery < liveries.size(); ++livery) {
            const float yaw = yaws[pose], near_detail = livery < 2 ? 0.75f : 0.42f;
            take(image::cars + static_cast<int>(livery * yaws.size() + pose),
                 demo::draw_car(liveries[livery].car, {.yaw = yaw}, yaw > 45 ? 0.3f : near_detail));
        }
    }
}

p3::Level with_cars(p3::Level level) {
    const auto name = [](std::size_t i) { return "racer " + std::to_string(i); };
    for (std::size_t i = 0; i < car_images; ++i) {
        const int id = image::cars + static_cast<int>(i);
        const std::size_t pose = i % yaws.size();
        level.images[name(i)] = demo::car_image(id, frame_of(id));
        if (pose > 0) level.images[name(i - pose)].views.push_back({yaws[pose], name(i)});
    }
    return level;
}

p3::CarBody body_of(int livery) {
    const bool van = livery_of(livery).car.model == demo::CarModel::van;
    return {image::cars + livery * static_cast<int>(yaws.size()),
            demo::car_width,
            van ? 480.0f : 330.0f,
            520,
            p3::white,
            van ? 2.0f : 1.0f};
}

} // namespace racer
