// The fronts of the city's buildings.

#include "stage_facades.hpp"

namespace stages::art {
namespace {

constexpr p3::Color sky_glass{158, 220, 252}, deep_glass{36, 84, 160}, iron{44, 50, 78};

/// Two slanting streaks of reflected light.
void add_glint(Sketch& sketch, const p3::Rect& rect, float opacity) {
    sketch.fill(box(rect), [&](p3::Point at) {
        const float across = at.x - rect.left + 0.6f * (at.y - rect.top) - 0.62f * rect.width();
        const float depth = std::max(0.14f * rect.width() - std::abs(across),
                                     0.035f * rect.width() - std::abs(across - 0.26f * rect.width()));
        return p3::faded(p3::white, opacity * p3::limited(depth + 0.5f, 0, 1));
    });
}

void add_glass(Sketch& sketch, const p3::Rect& rect) {
    sketch.fill(box(rect), gradient({0, rect.top}, sky_glass, {0, rect.bottom}, deep_glass));
    add_glint(sketch, rect, 0.26f);
}

/// A frame round `rect`, with bars that divide it into `lights` side by side.
void add_frame(Sketch& sketch, const p3::Rect& rect, int lights, p3::Color color) {
    add_shadow(sketch, {rect.left, rect.top, rect.right, rect.top + 10}, 0.55f);
    repeat(lights + 1, rect.left, rect.width() / static_cast<float>(lights), [&](float x) {
        sketch.fill(box({x, rect.top, std::min(x + 3.5f, rect.right), rect.bottom}), p3::faded(ink, 0.3f));
        sketch.fill(box({x - 1.5f, rect.top, x + 1.5f, rect.bottom}), color);
    });
    for (const float y : {rect.top, rect.bottom})
        sketch.fill(box({rect.left - 1.5f, y - 1.5f, rect.right + 1.5f, y + 1.5f}), color);
}

/// A sill or a cornice, with its shadow.
void add_ledge(Sketch& sketch, const p3::Rect& rect, p3::Color color) {
    add_shadow(sketch, {rect.left, rect.bottom, rect.right, rect.bottom + 6});
    add_slab(sketch, rect, color);
}

void add_curtains(Sketch& sketch, const p3::Rect& rect, p3::Color color) {
    for (const auto& [edge, inward] : {std::pair{rect.left, 1.0f}, {rect.right, -1.0f}}) {
        const float reach = inward * rect.width(), tie = p3::mix(rect.top, rect.bottom, 0.7f);
        Path cloth =
            curve({edge + 0.36f * reach, rect.top}, {edge + 0.32f * reach, tie - 10}, {edge + 0.1f * reach, tie});
        cloth.insert(cloth.end(), {{edge + 0.16f * reach, rect.bottom}, {edge, rect.bottom}, {edge, rect.top}});
        sketch.fill(cloth, [color](p3::Point at) { return lit(color, 0.09f * std::sin(at.x * 1.3f) - 0.08f); });
    }
}

/// Leaves and flowers that fill `rect`.
void add_flowers(Sketch& sketch, const p3::Rect& rect, p3::Color color) {
    Random random{static_cast<std::uint32_t>(rect.left)};
    const int count = static_cast<int>(rect.width() * 1.2f);
    for (int i = 0; i < count; ++i) {
        const p3::Point at{random(rect.left, rect.right), random(rect.top, rect.bottom)};
        const bool bloom = i > count * 3 / 4;
        const float radius = bloom ? 2 : 3.2f;
        sketch.fill(ellipse(at, radius, radius), lit(bloom ? color : p3::Color{56, 164, 66}, random(-0.25f, 0.3f)));
    }
}

Bitmap draw_brick_floor(const PaneHook& on_pane) {
    constexpr p3::Color stone{244, 228, 200};
    Sketch sketch = wall_of(256, 128, {16, 8, 0.5f, 1, 0.4f, {228, 180, 150}, {204, 96, 72}, {236, 138, 96}});
    add_ledge(sketch, {-4, 0, 260, 7}, stone);
    for (const float x : {64.0f, 192.0f}) {
        const p3::Rect pane{x - 27.5f, 34.5f, x + 27.5f, 98.5f};
        sketch.fill(box(inset(pane, -4)), p3::Color{120, 56, 60});
        add_glass(sketch, pane);
        if (x < 128)
            add_curtains(sketch, pane, ivory);
        else
            add_slab(sketch, {pane.left, pane.top, pane.right, 52}, {255, 226, 160});
        on_pane(sketch, pane);
        add_frame(sketch, pane, 2, ivory);
        add_slab(sketch, {pane.left, 60, pane.right, 64}, ivory, 0.7f);
        sketch.fill({{x - 38, 20}, {x + 38, 20}, {x + 33, 32}, {x - 33, 32}}, stone);
        add_slab(sketch, {x - 6, 17, x + 6, 34}, stone);
        add_ledge(sketch, {x - 36, 100, x + 36, 107}, stone);
    }
    return sketch.finish();
}

Bitmap draw_glass_floor(const PaneHook& on_pane) {
    constexpr p3::Color metal{216, 230, 242};
    Sketch sketch{256, 128};
    Random random{12};
    repeat(4, 0, 64, [&](float x) {
        const float tint = random(-0.08f, 0.14f);
        sketch.fill(box({x, 0, x + 64, 96}),
                    gradient({0, 0}, lit({64, 156, 240}, tint), {0, 96}, lit({164, 232, 250}, tint)));
        add_slab(sketch, {x, 96, x + 64, 128}, {66, 140, 206});
    });
    repeat(16, 0, 16, [&](float x) { // the skyline across the street
        sketch.fill(box({x, random(52, 88), x + 16, 96}), p3::Color{40, 110, 200, 70});
    });
    for (const float x : {0.0f, 128.0f}) add_glint(sketch, {x, 0, x + 128, 96}, 0.22f);
    repeat(4, 0, 64, [&](float x) { on_pane(sketch, {x, 0, x + 64, 96}); });
    repeat(4, 104, 5, [&](float y) { sketch.fill(box({0, y, 256, y + 2}), p3::faded(ink, 0.16f)); });
    for (const float y : {0.0f, 93.0f}) add_ledge(sketch, {-4, y, 260, y + 4}, metal);
    repeat(5, 0, 64, [&](float x) {
        sketch.fill(box({x, 0, x + 5, 128}), p3::faded(ink, 0.2f));
        add_slab(sketch, {x - 2, -4, x + 2, 132}, metal);
    });
    return sketch.finish();
}

void add_shutter(Sketch& sketch, const p3::Rect& rect) {
    constexpr p3::Color paint{30, 164, 160};
    sketch.fill(box({rect.left + 2, rect.top + 2, rect.right + 2, rect.bottom + 2}), p3::faded(ink, 0.22f));
    add_slab(sketch, rect, paint);
    repeat(static_cast<int>(rect.height() - 5) / 5, rect.top + 5, 5,
           [&](float y) { sketch.fill(box({rect.left + 4, y, rect.right - 4, y + 2}), lit(paint, -0.42f)); });
}

void add_balcony(Sketch& sketch, float x) {
    add_ledge(sketch, {x - 50, 112, x + 50, 119}, ivory);
    repeat(13, x - 48, 8, [&](float bar) { sketch.fill(box({bar - 1, 82, bar + 1, 112}), iron); });
    for (const float y : {81.0f, 88.0f, 108.0f}) sketch.stroke({{x - 49, y}, {x + 49, y}}, y < 85 ? 3 : 1.5f, iron);
}

Bitmap draw_stucco_floor(const PaneHook& on_pane) {
    Sketch sketch{256, 128};
    sketch.fill(box({0, 0, 256, 128}), p3::Color{255, 216, 150});
    add_ledge(sketch, {-4, 0, 260, 6}, ivory);
    for (const p3::Rect& pane : {p3::Rect{42.5f, 28.5f, 85.5f, 110.5f}, {170.5f, 28.5f, 213.5f, 86.5f}}) {
        add_ledge(sketch, {pane.left - 10, 18, pane.right + 10, 24}, ivory);
        add_glass(sketch, pane);
        add_curtains(sketch, pane, {255, 232, 224});
        on_pane(sketch, pane);
        add_frame(sketch, pane, 2, ivory);
        add_slab(sketch, {pane.left, 46, pane.right, 49}, ivory, 0.5f);
        for (const float x : {pane.left - 23.5f, pane.right + 2.5f})
            add_shutter(sketch, {x, 27, x + 21, pane.bottom + 1.5f});
    }
    add_balcony(sketch, 64);
    add_ledge(sketch, {165, 90, 219, 102}, {214, 104, 66});
    add_flowers(sketch, {167, 82, 217, 92}, {255, 70, 120});
    return weathered(sketch.finish(), 0.07f);
}

Bitmap draw_deco_floor(const PaneHook& on_pane) {
    constexpr p3::Color mint{72, 208, 196}, pink{255, 180, 192};
    Sketch sketch{256, 128};
    sketch.fill(box({0, 0, 256, 128}), pink);
    for (const float x : {64.0f, 192.0f}) {
        const p3::Rect pane{x - 37.5f, 25.5f, x + 37.5f, 80.5f};
        add_glass(sketch, pane);
        on_pane(sketch, pane);
        add_frame(sketch, pane, 3, ivory);
        for (const float y : {44.0f, 62.0f}) sketch.fill(box({pane.left, y, pane.right, y + 2}), ivory);
        add_ledge(sketch, {x - 46, 16, x + 46, 24}, ivory);
        add_slab(sketch, {x - 39, 88, x + 39, 120}, mint, 1.5f);
        repeat(7, -3, 1, [&](float ray) { // a sunburst
            sketch.fill(ribbon({{x, 116}, {x + 10.5f * ray, 93 + ray * ray * ray * ray * 0.15f}}, 1, 5.5f), ivory);
        });
        sketch.fill(curve({x - 11, 118}, {x, 98}, {x + 11, 118}), gold);
    }
    repeat(3, 0, 128, [&](float x) { // a stepped pilaster
        sketch.fill(box({x, 0, x + 18, 128}), p3::faded(ink, 0.14f));
        for (const float half : {14.0f, 9.0f}) add_slab(sketch, {x - half, -4, x + half, 132}, ivory);
        add_slab(sketch, {x - 3, -4, x + 3, 132}, mint);
    });
    return sketch.finish();
}

/// A striped canopy with a scalloped edge.
void add_awning(Sketch& sketch, float left, p3::Color color) {
    add_shadow(sketch, {left + 14, 54, left + 242, 74}, 0.55f);
    for (int i = 0; i < 15; ++i) {
        const p3::Color cloth = i % 2 == 0 ? color : ivory;
        const float top = left + 15.5f + 15 * static_cast<float>(i), hem = left + 8 + 16 * static_cast<float>(i);
        sketch.fill(ellipse({hem + 8, 55}, 8, 6), lit(cloth, -0.14f));
        sketch.fill(box({hem, 50, hem + 16, 55}), lit(cloth, -0.14f));
        sketch.fill({{top, 35}, {top + 15.4f, 35}, {hem + 16.4f, 51}, {hem, 51}},
                    gradient({0, 35}, lit(cloth, -0.2f), {0, 48}, lit(cloth, 0.12f)));
    }
}

void add_door(Sketch& sketch, float x, p3::Color color, const PaneHook& on_pane) {
    const p3::Rect pane{x + 6, 56, x + 34, 102};
    sketch.fill(box({x - 2, 50, x + 42, 124}), lit(color, -0.6f));
    add_slab(sketch, {x, 50, x + 40, 124}, lit(color, 0.15f));
    add_glass(sketch, pane);
    add_slab(sketch, {x + 6, 107, x + 34, 120}, color);
    sketch.stroke({{x + 4, 88}, {x + 4, 99}}, 2.5f, gold);
    sketch.fill(box({x + 8, 76, x + 32, 86}, 2), ivory);
    demo::add_text(sketch, "OPEN", {x + 20, 81}, 6.5f, scarlet);
    on_pane(sketch, pane);
}

void add_ice_cream(Sketch& sketch, float x, p3::Color color) {
    sketch.fill({{x - 7, 92}, {x + 7, 92}, {x, 112}}, gradient({x - 5, 0}, {226, 156, 74}, {x + 7, 0}, {160, 94, 50}));
    for (const auto& [y, scoop] : {std::pair{88.0f, color}, {78.0f, lit(color, 0.55f)}})
        sketch.fill(ellipse({x, y}, 8, 7), gradient({x - 4, y - 5}, scoop, {x + 6, y + 8}, lit(scoop, -0.25f)));
}

void add_surfboard(Sketch& sketch, float x, p3::Color color) {
    sketch.fill(demo::leaf({x + 3, 60}, {x - 2, 112}, 17), color);
    sketch.fill(demo::leaf({x + 3, 60}, {x - 2, 112}, 4), ivory);
}

struct Shop {
    ShopSign sign{};
    p3::Color paint{}, awning{};
    void (*add_ware)(Sketch&, float, p3::Color) = nullptr;
};

void add_shop(Sketch& sketch, const Shop& shop, const PaneHook& on_pane) {
    const ShopSign& sign = shop.sign;
    const float left = sign.board.left - 14;
    const p3::Rect pane{left + 22.5f, 50, left + 178.5f, 111.5f};
    add_slab(sketch, {left + 14, 4, left + 242, 124}, shop.paint, 1.5f);
    sketch.fill(box(pane), gradient({0, 60}, {255, 206, 130}, {0, 112}, {255, 240, 200}));
    float x = left + 42;
    for (const p3::Color color : {scarlet, {40, 190, 150}, {255, 140, 30}, {150, 90, 220}}) {
        shop.add_ware(sketch, x, color);
        x += 39;
    }
    add_glint(sketch, pane, 0.25f);
    on_pane(sketch, pane);
    add_frame(sketch, pane, 2, ivory);
    add_door(sketch, left + 192, shop.paint, on_pane);
    add_awning(sketch, left, shop.awning);
    add_slab(sketch, sign.board, shop.paint, 1.5f);
    demo::add_text(sketch, sign.name, {sign.center().x + 1.5f, sign.center().y + 1.5f}, ShopSign::size,
                   lit(shop.paint, -0.55f));
    demo::add_text(sketch, sign.name, sign.center(), ShopSign::size, ivory);
}

Bitmap draw_shops(const PaneHook& on_pane) {
    Sketch sketch = wall_of(512, 128, {32, 16, 0.5f, 1, 0.7f, {190, 170, 150}, {232, 214, 186}, {248, 234, 208}});
    add_shop(sketch, {ice_cream_sign, {226, 62, 118}, {255, 96, 120}, add_ice_cream}, on_pane);
    add_shop(sketch, {surf_sign, {26, 108, 196}, {255, 176, 32}, add_surfboard}, on_pane);
    add_slab(sketch, {-4, 123, 516, 128}, {176, 172, 184});
    return sketch.finish();
}

} // namespace

Bitmap draw_facade(int id) {
    return draw_facade(id, [](Sketch&, const p3::Rect&) {});
}

Bitmap draw_facade(int id, const PaneHook& on_pane) {
    switch (id) {
    case facade_brick:
        return draw_brick_floor(on_pane);
    case facade_glass:
        return draw_glass_floor(on_pane);
    case facade_stucco:
        return draw_stucco_floor(on_pane);
    case facade_deco:
        return draw_deco_floor(on_pane);
    case shops:
        return draw_shops(on_pane);
    default:
        return {};
    }
}

} // namespace stages::art
