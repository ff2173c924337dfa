// The boards beside the road and above it.

#include "stage_kit.hpp"

namespace stages::art {
namespace {

void add_raised_word(Sketch& sketch, std::string_view word, float x, p3::Color color) {
    for (const float drop : {4.0f, 2.0f}) demo::add_text(sketch, word, {x + drop, 46 + drop}, 56, ink);
    demo::add_text(sketch, word, {x, 46}, 56, color);
}

Bitmap draw_hoarding() {
    Sketch sketch{512, 96};
    sketch.fill(box({0, 0, 512, 96}), gradient({0, 0}, {36, 96, 224}, {0, 96}, {22, 32, 124}));
    for (const float left : {-6.0f, 452.0f}) {
        float x = left;
        for (const p3::Color color : {scarlet, {255, 136, 32}, gold}) {
            sketch.fill({{x + 16, 0}, {x + 30, 0}, {x + 14, 96}, {x, 96}}, color);
            x += 18;
        }
    }
    add_raised_word(sketch, "PSEUDO", 206, p3::white);
    add_raised_word(sketch, "3D", 393, gold);
    for (const float y : {0.0f, 91.0f}) add_slab(sketch, {-4, y, 516, y + 5}, {226, 232, 242});
    for (const float x : {0.0f, 512.0f}) add_slab(sketch, {x - 3, -4, x + 3, 100}, {226, 232, 242});
    return sketch.finish();
}

Bitmap draw_road_sign() {
    constexpr p3::Color green{18, 128, 86};
    Sketch sketch{512, 128};
    sketch.fill(box({0, 0, 512, 128}), lit(green, -0.15f));
    sketch.fill(box({4, 4, 508, 124}, 14), p3::white);
    sketch.fill(box({9, 9, 503, 119}, 10), gradient({0, 0}, {26, 152, 102}, {0, 128}, green));
    sketch.fill(box({26, 22, 102, 64}, 8), gold);
    demo::add_text(sketch, "A7", {64, 43}, 28, ink);
    demo::add_text(sketch, "PORT AZURA", {302, 43}, 42, p3::white);
    demo::add_text(sketch, "12 KM", {256, 93}, 26, p3::white);
    for (const float x : {112.0f, 400.0f})
        sketch.fill({{x - 8, 75}, {x + 8, 75}, {x + 8, 89}, {x + 28, 89}, {x, 113}, {x - 28, 89}, {x - 8, 89}},
                    p3::white);
    return sketch.finish();
}

} // namespace

Bitmap draw_board(int id) {
    if (id == hoarding) return draw_hoarding();
    return id == road_sign ? draw_road_sign() : Bitmap{};
}

} // namespace stages::art
