#include "sprites.hpp"

#include "common/level.hpp"
#include "common/night_art.hpp"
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
            const float yaw = yaws[pose], near_detail = livery == 0 ? 0.8f : 0.45f;
            take(image::cars + static_cast<int>(livery * yaws.size() + pose),
                 demo::draw_car(liveries[livery].car, {.yaw = yaw}, yaw > 90 ? 0.25f : near_detail));
        }
    }
}

void draw_night_images(const TakeImage& take) {
    for (int id = demo::night_image::cars; const auto pose = demo::night_pose(id); ++id)
        if (pose->model == demo::CarModel::coupe) take(id, demo::draw_night_image(id));
}

p3::Level with_cars(p3::Level level) {
    demo::add_cars(level);
    for (int id = image::cars; id < image::cars + static_cast<int>(car_images); ++id)
        level.images["racer " + std::to_string(id)] = demo::car_image(id, frame_of(id));
    return level;
}

p3::Prop posed(p3::Prop car, float yaw) {
    const auto nearer = [turn = std::abs(yaw)](float a, float b) { return std::abs(a - turn) < std::abs(b - turn); };
    const auto pose = static_cast<int>(std::min_element(yaws.begin(), yaws.end(), nearer) - yaws.begin());
    car.id = image::cars + car.id * static_cast<int>(yaws.size()) + pose;
    car.mirrored = pose > 0 && yaw < 0;
    car.width = frame_of(car.id).width;
    car.height = frame_of(car.id).height;
    return car;
}

const demo::CarFrame* lamps_in(int id) { return id >= image::cars ? &frame_of(id) : demo::lamps_in(id); }

} // namespace racer
