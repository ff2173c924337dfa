#include "circuit_art.hpp"

#include "scenery.hpp"
#include "text.hpp"

namespace circuit {
namespace {

using demo::Bitmap;
using demo::box;
using demo::Sketch;

constexpr p3::Color navy{22, 28, 66}, steel{150, 160, 184}, red{232, 44, 60}, yellow{255, 212, 48};
constexpr p3::Color ground_shadow{10, 20, 40, 110};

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

Sketch blank_billboard() {
    Sketch sketch{512, 384};
    sketch.glow({256, 372}, 240, 11, ground_shadow);
    for (const float x : {90.0f, 402.0f}) sketch.fill(box({x, 200, x + 20, 374}), steel);
    sketch.fill(box({4, 4, 508, 250}, 14), p3::white);
    sketch.fill(box({16, 16, 496, 238}, 8), demo::gradient({0, 16}, {70, 40, 170}, {0, 238}, {255, 110, 110}));
    sketch.fill(demo::ellipse({256, 190}, 46, 46), yellow);
    sketch.fill(box({16, 196, 496, 238}), navy);
    sketch.fill({{250, 196}, {262, 196}, {350, 238}, {162, 238}}, steel);
    return sketch;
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

Sketch blank_gantry() {
    Sketch sketch{1024, 640};
    for (const float x : {6.0f, 982.0f})
        sketch.fill(box({x, 20, x + 36, 640}), demo::gradient({x, 0}, p3::white, {x + 36, 0}, steel));
    sketch.fill(box({0, 0, 1024, 132}, 10), red);
    sketch.fill(box({10, 10, 1014, 122}), navy);
    for (const float x : {10.0f, 818.0f}) chequer(sketch, {x, 10}, 7, 4, 28);
    return sketch;
}

Bitmap draw_chequers() {
    Sketch sketch{64, 64};
    chequer(sketch, {0, 0}, 2, 2, 32);
    return sketch.finish();
}

Bitmap draw_star() {
    Sketch sketch{192, 192};
    const auto outline = [](float radius) {
        demo::Path points;
        for (int i = 0; i < 10; ++i)
            points.push_back(demo::toward({96, 100}, demo::full_turn * (static_cast<float>(i) / 10 - 0.25f),
                                          i % 2 == 0 ? radius : 0.5f * radius));
        return points;
    };
    sketch.glow({96, 98}, 94, 94, {255, 236, 140, 170});
    sketch.fill(outline(88), {214, 110, 10});
    sketch.fill(outline(72), demo::gradient({60, 40}, {255, 252, 200}, {120, 150}, {255, 190, 20}));
    return sketch.finish();
}

Bitmap draw_cone() {
    Sketch sketch{128, 160};
    const auto band = [&sketch](float top, float bottom, p3::Color color) {
        const auto half = [](float y) { return 8 + y / 4; };
        sketch.fill(
            {{64 - half(top), top}, {64 + half(top), top}, {64 + half(bottom), bottom}, {64 - half(bottom), bottom}},
            demo::gradient({40, 0}, color, {110, 0}, p3::mix(color, navy, 0.35f)));
    };
    sketch.fill(box({4, 140, 124, 158}, 5), {200, 70, 16});
    band(4, 144, {255, 110, 24});
    band(40, 62, p3::white);
    band(88, 112, p3::white);
    return sketch.finish();
}

Bitmap draw_slick() {
    Sketch sketch{192, 192};
    demo::Random random{3};
    for (int i = 0; i < 14; ++i) {
        const p3::Point at{random(50, 142), random(44, 148)};
        const float radius = random(28, 44), shade = random(0, 0.2f);
        sketch.glow(at, radius, radius, p3::mix(p3::white, steel, shade), 0.15f);
    }
    return sketch.finish();
}

Bitmap lettered(Sketch sketch, p3::Point center, float size) {
    const float drop = 0.07f * size;
    demo::add_text(sketch, "pseudo3d", {center.x + drop, center.y + drop}, size, demo::TextStyle{}.shadow);
    demo::add_text(sketch, "pseudo3d", center, size, p3::white);
    return sketch.finish();
}

} // namespace

Bitmap draw_image(int id) {
    switch (id) {
    case maple:
        return demo::draw_broadleaf({{96, 30, 40}, {190, 62, 34}, {244, 140, 36}, {255, 220, 96}});
    case cherry:
        return demo::draw_broadleaf({{110, 50, 110}, {206, 96, 156}, {250, 160, 196}, {255, 228, 236}});
    case cactus:
        return draw_cactus();
    case boat:
        return draw_boat();
    case lamp:
        return draw_lamp();
    case grandstand:
        return draw_grandstand();
    case billboard:
        return lettered(blank_billboard(), {250, 85}, 62);
    case roadblock:
        return draw_roadblock();
    case gantry:
        return lettered(blank_gantry(), {508, 66}, 72);
    case chequers:
        return draw_chequers();
    case star:
        return draw_star();
    case cone:
        return draw_cone();
    case slick:
        return draw_slick();
    default:
        return {};
    }
}

} // namespace circuit
