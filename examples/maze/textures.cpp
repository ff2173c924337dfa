// Walls, floor and ceiling. Each repeats without a seam, and has its light and shadow drawn in.

#include "dungeon.hpp"

namespace maze {
namespace {

using demo::box;
using demo::Brush;
using demo::Sketch;
using p3::Color;
using p3::Point;

constexpr float side = 256;
constexpr Color gold{236, 188, 84}, iron{44, 42, 50}, shadow{10, 6, 14, 150};

Color lit(Color color, float light) {
    const auto channel = [light](float value) { return static_cast<std::uint8_t>(p3::limited(value * light, 0, 255)); };
    return {channel(color.r), channel(color.g), channel(color.b), color.a};
}

/// From -0.5 to 0.5, with `count` features across the image and finer ones on top.
float rough(Point at, int count) {
    const auto layer = [at](int cells) {
        const float scale = static_cast<float>(cells) / side;
        return demo::noise(at.x * scale, at.y * scale, cells) - 0.5f;
    };
    return 0.55f * layer(count) + 0.3f * layer(2 * count) + 0.15f * layer(5 * count);
}

struct Masonry {
    int columns = 2, rows = 4;
    Color dark{}, light{}, mortar{38, 33, 36};
    float stagger = 0.5f; ///< of every other row, in blocks
    float wear = 7;       ///< how ragged the edges are, in texels

    /// How far a point is inside its block.
    [[nodiscard]] float inset(Point at) const {
        const auto [x, y] = in_blocks(at);
        const auto edge = [](float place, int count) {
            return (0.5f - std::abs(place - std::floor(place) - 0.5f)) * side / static_cast<float>(count);
        };
        const float corner = std::hypot(std::max(0.0f, 9 - edge(x, columns)), std::max(0.0f, 9 - edge(y, rows)));
        return 7.5f - corner + wear * rough(at, 14);
    }

    [[nodiscard]] Point in_blocks(Point at) const {
        const float y = at.y / side * static_cast<float>(rows);
        return {at.x / side * static_cast<float>(columns) + stagger * std::floor(y), y};
    }

    Color operator()(Point at) const {
        const auto height = [&](Point p) { return 3 * p3::smoothstep(inset(p) / 6) + wear * 0.45f * rough(p, 12); };
        const auto [x, y] = in_blocks(at);
        const float tone = demo::noise(7 * std::fmod(std::floor(x), static_cast<float>(columns)), 5 * std::floor(y));
        const float relief = height({at.x + 0.4f, at.y + 0.8f}) - height({at.x - 0.4f, at.y - 0.8f});
        const Color block = lit(p3::mix(dark, light, tone + 0.7f * rough(at, 5)), 1 + 0.42f * relief);
        return lit(p3::mix(mortar, block, 0.5f + inset(at) / 1.5f), 1 + 0.22f * rough(at, 48));
    }
};

constexpr Masonry stone{2, 5, {128, 118, 116}, {200, 184, 160}};
constexpr Masonry brick{4, 10, {136, 54, 44}, {212, 112, 70}, {58, 42, 40}, 0.5f, 4};
constexpr Masonry slate{3, 6, {52, 80, 128}, {96, 146, 188}, {22, 28, 46}, 0.5f, 5};
constexpr Masonry sandstone{2, 4, {190, 142, 82}, {238, 200, 132}, {84, 58, 38}, 0.5f, 5};

/// Upright boards, `count` across the image.
Brush boards(int count, Color dark, Color light) {
    return [=](Point at) {
        const float x = at.x / side * static_cast<float>(count), board = std::floor(x);
        const float grain = rough({at.x, at.y / 14 + 40 * board}, 30), edge = 0.5f - std::abs(x - board - 0.5f);
        const Color wood = p3::mix(dark, light, 0.2f + 0.6f * demo::noise(3 * board, 0) + grain);
        return lit(wood, 0.35f + 0.65f * p3::smoothstep(edge * 11));
    };
}

void add_moss(Sketch& sketch) {
    sketch.fill(box({0, 0, side, side}), [](Point at) {
        const float growth = rough(at, 5) + 0.5f * rough(at, 24) + 0.5f * std::abs(at.y / side - 0.42f) - 0.08f;
        const Color moss = p3::mix({38, 74, 38}, {132, 168, 66}, 0.35f + 1.6f * rough(at, 40) + growth);
        return p3::faded(moss, 0.92f * p3::smoothstep(growth * 8));
    });
}

void add_banner(Sketch& sketch, Color cloth) {
    const auto flag = [](float in, float x) {
        return demo::Path{{x - 48 + in, 34 + in},
                          {x + 48 - in, 34 + in},
                          {x + 48 - in, 186 - in / 2},
                          {x, 220 - 1.3f * in},
                          {x - 48 + in, 186 - in / 2}};
    };
    const auto folded = [](Color color) {
        return [color](Point at) { return lit(color, 0.9f + std::sin(at.x / 5.5f) * at.y / 1100 + rough(at, 60) / 6); };
    };
    sketch.fill(flag(-2, 133), shadow);
    sketch.fill(flag(0, 128), folded(cloth));
    sketch.fill(flag(5, 128), folded(gold));
    sketch.fill(flag(8, 128), folded(cloth));
    for (int i = 0; i < 8; ++i) {
        const float angle = static_cast<float>(i) * demo::full_turn / 8;
        sketch.fill(demo::leaf({128, 112}, demo::toward({128, 112}, angle, i % 2 == 0 ? 34 : 24), 9), folded(gold));
    }
    sketch.fill(demo::ellipse({128, 112}, 6, 6), cloth);
    sketch.stroke({{70, 33}, {186, 33}}, 6, iron);
    for (const float x : {68.0f, 188.0f}) sketch.fill(demo::ellipse({x, 33}, 5, 5), gold);
}

/// An opening with a round top, `half` wide to each side of the middle.
demo::Path arch(float half, float spring, float foot) {
    demo::Path outline{{128 + half, foot}, {128 - half, foot}};
    for (int i = 0; i <= 24; ++i)
        outline.push_back(demo::toward({128, spring}, demo::full_turn * (0.5f + static_cast<float>(i) / 48), half));
    return outline;
}

void add_frame(Sketch& sketch, float half, float spring, float foot) {
    sketch.fill(arch(half + 16, spring, foot + 12), shadow);
    sketch.fill(arch(half + 13, spring, foot + 9), Masonry{1, 8, {170, 158, 146}, {220, 206, 182}, {70, 62, 60}, 0, 3});
    sketch.fill(arch(half, spring, foot), Color{18, 12, 16});
}

void add_door(Sketch& sketch) {
    add_frame(sketch, 62, 104, side);
    sketch.fill(arch(58, 105, side), boards(11, {92, 52, 28}, {166, 108, 56}));
    for (const float y : {104.0f, 204.0f}) {
        sketch.fill(box({70, y, 186, y + 14}), demo::gradient({0, y}, {92, 90, 100}, {0, y + 14}, {26, 24, 30}));
        for (int i = 0; i < 6; ++i)
            sketch.fill(demo::ellipse({78 + 20 * static_cast<float>(i), y + 6}, 2.5f, 2.5f), Color{176, 172, 176});
    }
    demo::Path ring = demo::ellipse({164, 164}, 9, 10);
    ring.push_back(ring.front());
    sketch.stroke(ring, 3.5f, gold);
    sketch.fill(demo::ellipse({164, 153}, 5, 5), iron);
}

void add_window(Sketch& sketch) {
    sketch.glow({128, 128}, 126, 126, {130, 200, 255, 110});
    add_frame(sketch, 42, 88, 196);
    sketch.fill(arch(39, 88, 193), [](Point at) {
        const float a = (std::abs(at.x - 128) * 1.5f + at.y) / 30, b = (at.y - std::abs(at.x - 128) * 1.5f + 90) / 30;
        const float lead = 0.5f - std::max(std::abs(a - std::floor(a) - 0.5f), std::abs(b - std::floor(b) - 0.5f));
        const Color glass =
            demo::shade({{60, 110, 255}, {90, 220, 255}, {235, 252, 255}, {255, 200, 80}, {255, 90, 110}},
                        demo::noise(3 * std::floor(a), 3 * std::floor(b)));
        return p3::mix({20, 20, 36}, lit(glass, 1 + rough(at, 20) / 2), lead * 26 - 0.9f);
    });
}

void add_torch(Sketch& sketch) {
    sketch.glow({128, 96}, 127, 150, {255, 150, 50, 150});
    sketch.glow({128, 88}, 62, 70, {255, 222, 140, 200});
    sketch.glow({130, 170}, 16, 38, shadow);
    sketch.fill(box({118, 132, 138, 166}, 5), iron);
    sketch.fill(demo::ribbon({{128, 104}, {128, 176}}, 13, 6),
                demo::gradient({121, 0}, {150, 96, 48}, {135, 0}, {58, 32, 20}));
    sketch.fill({{113, 102}, {143, 102}, {136, 120}, {120, 120}}, iron);
    sketch.fill(demo::leaf({128, 108}, {131, 46}, 30), Color{255, 116, 28});
    sketch.fill(demo::leaf({128, 106}, {127, 60}, 20), Color{255, 204, 72});
    sketch.fill(demo::leaf({128, 105}, {128, 76}, 11), Color{255, 252, 224});
}

void add_books(Sketch& sketch) {
    demo::Random random{5};
    sketch.fill(box({0, 0, side, side}), boards(8, {84, 48, 26}, {140, 88, 46}));
    for (const float top : {16.0f, 74.0f, 132.0f, 190.0f}) {
        const float foot = top + 49;
        sketch.fill(box({12, top, 244, foot}), Color{22, 13, 12});
        for (float x = 14; x < 228;) {
            const auto [width, height, hue] = std::array{random(8, 15), random(31, 45), random(0, 1)};
            const Color cover =
                demo::shade({{176, 44, 44}, {200, 150, 80}, {44, 116, 84}, {52, 84, 160}, {120, 56, 110}}, hue);
            sketch.fill(box({x, foot - height, x + width, foot}, 1.5f),
                        demo::gradient({x, 0}, lit(cover, 1.15f), {x + width, 0}, lit(cover, 0.55f)));
            for (const float y : {foot - height + 6, foot - 8})
                sketch.fill(box({x + 1, y, x + width - 1, y + 1.6f}), p3::faded(gold, 0.8f));
            x += width + 0.8f;
        }
        sketch.fill(box({12, top, 244, top + 22}),
                    demo::gradient({0, top}, shadow, {0, top + 22}, p3::faded(shadow, 0)));
        sketch.fill(box({8, foot, 248, foot + 3}), Color{180, 122, 68});
    }
}

/// The beam lies over the ends of the planks, and its grain is mirrored, so that neither shows a join.
void add_rafters(Sketch& sketch) {
    const Brush beam = boards(1, {76, 46, 30}, {138, 90, 52}), planks = boards(6, {62, 40, 32}, {120, 80, 52});
    sketch.fill(box({0, 0, side, side}), [&](Point at) {
        const float across = std::remainder(at.x, side), off = std::abs(across);
        if (off < 22) return lit(beam({128 + across, std::abs(at.y - 128)}), 1.15f - off / 60);
        return lit(planks({at.y, at.x}), 0.4f + 0.6f * p3::smoothstep((off - 14) / 40));
    });
}

void add_wall(Sketch& sketch, int value) {
    constexpr std::array behind{stone, brick, stone, slate, sandstone, slate, brick, stone, stone};
    sketch.fill(box({0, 0, side, side}), behind.at(static_cast<std::size_t>(value - 1)));
    if (value == 3) add_moss(sketch);
    if (value == 5) add_banner(sketch, {160, 26, 44});
    if (value == 6) add_window(sketch);
    if (value == 7) add_books(sketch);
    if (value == 8) add_torch(sketch);
    if (value == 9) add_door(sketch);
    const Color clear = p3::faded(shadow, 0); // corners get less light
    sketch.fill(box({0, 0, side, 56}), demo::gradient({0, 0}, shadow, {0, 56}, clear));
    sketch.fill(box({0, side - 40, side, side}), demo::gradient({0, side}, shadow, {0, side - 40}, clear));
}

} // namespace

demo::Bitmap draw_texture(int id) {
    Sketch sketch{static_cast<int>(side), static_cast<int>(side)};
    if (id == flagstones)
        sketch.fill(box({0, 0, side, side}), Masonry{3, 3, {84, 78, 84}, {140, 126, 112}, {30, 27, 30}, 0, 5});
    else if (id == rafters)
        add_rafters(sketch);
    else
        add_wall(sketch, id - wall + 1);
    return sketch.finish();
}

rc::Theme theme(bool textured) {
    rc::Theme theme{.walls = {{{{170, 158, 144}},
                               {{184, 88, 60}},
                               {{104, 138, 84}},
                               {{76, 116, 164}},
                               {{218, 174, 108}},
                               {{130, 200, 240}},
                               {{132, 82, 50}},
                               {{255, 176, 80}},
                               {{150, 100, 170}}}},
                    .floor = {{100, 92, 90}},
                    .ceiling = {{70, 46, 36}},
                    .shades = {0.66f, 0.9f, 0.78f, 1},
                    .haze = {12, 14, 30},
                    .fog_depth = 20};
    if (!textured) return theme;
    int id = wall;
    for (rc::Surface& surface : theme.walls) surface.image = id++;
    theme.floor.image = flagstones;
    theme.ceiling.image = rafters;
    return theme;
}

} // namespace maze
