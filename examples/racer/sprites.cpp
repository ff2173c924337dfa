#include "sprites.hpp"

#include "common/level.hpp"
#include "common/night_art.hpp"
#include "common/scenery.hpp"
#include "common/text.hpp"

namespace racer {
namespace {

using demo::Bitmap;
using demo::box;
using demo::Sketch;

constexpr p3::Color navy{22, 28, 66}, steel{150, 160, 184}, red{232, 44, 60}, yellow{255, 212, 48};
constexpr p3::Color ground_shadow{10, 20, 40, 110};
constexpr std::size_t car_images = liveries.size() * yaws.size();

void chequer(Sketch& sketch, p3::Point corner, int columns, int rows, float size) {
    for (int i = 0; i < columns * rows; ++i) {
        const int column = i % columns, row = i / columns;
        const float x = corner.x + static_cast<float>(column) * size, y = corner.y + static_cast<float>(row) * size;
        sketch.fill(box({x, y, x + size, y + size}), (column + row) % 2 == 0 ? p3::white : navy);
    }
}

Bitmap draw_cactus() {
    Sketch sketch{200, 360};
    sketch.glow({104, 346}, 80, 13, ground_shadow);
    const std::array limbs{demo::curve({100, 230}, {30, 240}, {36, 120}),
                           demo::curve({100, 180}, {170, 190}, {164, 80}), demo::Path{{100, 326}, {100, 30}}};
    for (demo::Path limb : limbs) {
        for (const float light : {0.0f, 0.5f, 1.0f}) {
            sketch.stroke(limb, 44 - 35 * light, demo::shade({{24, 92, 70}, {62, 150, 80}, {150, 206, 104}}, light));
            for (p3::Point& point : limb) point.x -= 4;
        }
    }
    return sketch.finish();
}

Bitmap draw_boat() {
    Sketch sketch{160, 200};
    sketch.glow({80, 190}, 78, 9, p3::faded(p3::white, 0.8f));
    sketch.fill({{84, 4}, {84, 158}, {14, 158}}, p3::white);
    sketch.fill({{90, 26}, {148, 158}, {90, 158}}, demo::gradient({0, 26}, yellow, {0, 158}, red));
    sketch.fill({{10, 166}, {152, 166}, {128, 190}, {26, 190}}, navy);
    return sketch.finish();
}

Bitmap draw_lamp() {
    Sketch sketch{240, 480};
    sketch.glow({120, 472}, 34, 7, ground_shadow);
    demo::Path pole = demo::curve({206, 14}, {120, 6}, {120, 90});
    pole.push_back({120, 468});
    sketch.stroke(pole, 9, steel);
    sketch.fill(demo::ellipse({212, 23}, 20, 8), {255, 240, 190});
    sketch.fill(box({186, 8, 236, 22}, 6), navy);
    sketch.fill(box({128, 120, 170, 240}), demo::gradient({0, 120}, red, {0, 240}, yellow));
    return sketch.finish();
}

Bitmap draw_grandstand() {
    Sketch sketch{640, 320};
    demo::Random random{5};
    sketch.fill(box({20, 50, 620, 316}), demo::gradient({0, 50}, navy, {0, 260}, steel));
    for (int seat = 0; seat < 6 * 36; ++seat) {
        const int row = seat / 36;
        const p3::Point at{36 + static_cast<float>(seat % 36) * 16.2f + random(-3, 3),
                           112 + static_cast<float>(row) * 26 + random(-3, 3)};
        const p3::Color shirt = demo::shade({red, yellow, p3::white, {40, 140, 240}, {60, 200, 130}}, random(0, 1));
        sketch.fill(box({at.x - 7, at.y, at.x + 7, at.y + 20}, 4), shirt);
        sketch.fill(demo::ellipse({at.x, at.y - 4}, 5, 5), p3::mix({255, 214, 180}, {120, 76, 50}, random(0, 1)));
    }
    for (int i = 0; i < 10; ++i) {
        const float x = 64 * static_cast<float>(i), top = 40 + 56 * static_cast<float>(i);
        sketch.fill({{top, 16}, {top + 56, 16}, {x + 64, 70}, {x, 70}}, i % 2 == 0 ? red : p3::white);
    }
    sketch.fill(box({14, 262, 626, 318}), p3::white);
    chequer(sketch, {14, 272}, 34, 2, 18);
    return sketch.finish();
}

Bitmap draw_billboard() {
    Sketch sketch{512, 384};
    sketch.glow({256, 372}, 240, 11, ground_shadow);
    for (const float x : {90.0f, 402.0f}) sketch.fill(box({x, 200, x + 20, 374}), steel);
    sketch.fill(box({4, 4, 508, 250}, 14), p3::white);
    sketch.fill(box({16, 16, 496, 238}, 8), demo::gradient({0, 16}, {70, 40, 170}, {0, 238}, {255, 110, 110}));
    sketch.fill(demo::ellipse({256, 190}, 46, 46), yellow);
    sketch.fill(box({16, 196, 496, 238}), navy);
    sketch.fill({{250, 196}, {262, 196}, {350, 238}, {162, 238}}, steel);
    return sketch.finish();
}

Bitmap draw_roadblock() {
    Sketch sketch{480, 120};
    for (const float x : {30.0f, 232.0f, 434.0f}) sketch.fill(box({x, 60, x + 16, 120}), steel);
    sketch.fill(box({0, 4, 480, 84}, 6), p3::white);
    for (int i = 0; i < 6; ++i) {
        const float x = 12 + 78 * static_cast<float>(i);
        sketch.fill({{x, 10}, {x + 36, 10}, {x + 66, 44}, {x + 36, 78}, {x, 78}, {x + 30, 44}}, red);
    }
    return sketch.finish();
}

Bitmap draw_gantry() {
    Sketch sketch{1024, 640};
    for (const float x : {6.0f, 982.0f})
        sketch.fill(box({x, 20, x + 36, 640}), demo::gradient({x, 0}, p3::white, {x + 36, 0}, steel));
    sketch.fill(box({0, 0, 1024, 132}, 10), red);
    sketch.fill(box({10, 10, 1014, 122}), navy);
    for (const float x : {10.0f, 818.0f}) chequer(sketch, {x, 10}, 7, 4, 28);
    return sketch.finish();
}

Bitmap draw_chequers() {
    Sketch sketch{64, 64};
    chequer(sketch, {0, 0}, 2, 2, 32);
    return sketch.finish();
}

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

void load_images(p3::Canvas& canvas) {
    const auto load = [&canvas](int id, const Bitmap& bitmap) {
        canvas.set_image(id, bitmap.pixels, bitmap.width, bitmap.height);
    };
    for (int id = 0; id < demo::image::player; ++id) load(id, demo::draw_image(id));

    const auto lettered = [&](Bitmap bitmap, p3::Point at, float size) {
        canvas.set_target(bitmap.pixels, bitmap.width, bitmap.height);
        demo::paint_text("pseudo3d", at, {.size = size, .align = demo::Align::center}, canvas);
        return bitmap;
    };
    load(image::billboard, lettered(draw_billboard(), {250, 54}, 62));
    load(image::gantry, lettered(draw_gantry(), {508, 30}, 72));

    load(image::maple, demo::draw_broadleaf({{96, 30, 40}, {190, 62, 34}, {244, 140, 36}, {255, 220, 96}}));
    load(image::cherry, demo::draw_broadleaf({{110, 50, 110}, {206, 96, 156}, {250, 160, 196}, {255, 228, 236}}));
    load(image::cactus, draw_cactus());
    load(image::boat, draw_boat());
    load(image::lamp, draw_lamp());
    load(image::grandstand, draw_grandstand());
    load(image::roadblock, draw_roadblock());
    load(image::chequers, draw_chequers());
    load(image::disc, draw_spot(0.015f));
    load(image::puff, draw_spot(1));
    for (std::size_t i = 0; i < car_images; ++i) {
        const std::size_t livery = i / yaws.size();
        const float yaw = yaws[i % yaws.size()], near_detail = livery == 0 ? 0.8f : 0.45f;
        load(image::cars + static_cast<int>(i),
             demo::draw_car(liveries[livery].car, {.yaw = yaw}, yaw > 90 ? 0.25f : near_detail));
    }
}

void add_images(p3::Level& level) {
    level.images["maple"] = {image::maple, 2600, 2600, 0.5f, {0.45f, 0.55f}};
    level.images["cherry"] = {image::cherry, 2300, 2300, 0.5f, {0.45f, 0.55f}};
    level.images["cactus"] = {image::cactus, 900, 1620, 0.5f, {}};
    level.images["boat"] = {image::boat, 2000, 2500, 0.5f, {}};
    level.images["lamp"] = {image::lamp, 1200, 2400, 0.5f, {}};
    level.images["grandstand"] = {image::grandstand, 4400, 2200, 0.5f, {}};
    level.images["billboard"] = {image::billboard, 2000, 1500, 0.5f, {0.175f, 0.825f}};
    level.images["roadblock"] = {image::roadblock, 2000, 500};
    level.images["gantry"] = {image::gantry, 4500, 2810, 0.5f, {}};
    for (int id = image::cars; id < image::cars + static_cast<int>(car_images); ++id)
        level.images["car " + std::to_string(id)] = demo::car_image(id, frame_of(id));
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
