// The lit windows of the city's buildings.

#include "stage_facades.hpp"
#include "town_kit.hpp"

namespace town::art {
namespace {

constexpr p3::Color silhouette{52, 26, 48};

/// The point a share `u` across `pane` and a share `v` down it.
p3::Point within(const p3::Rect& pane, float u, float v) {
    return {p3::mix(pane.left, pane.right, u), p3::mix(pane.top, pane.bottom, v)};
}

/// Light that is `near` at `lamp`, and falls off to `far`.
void add_room(Sketch& sketch, const p3::Rect& pane, p3::Point lamp, p3::Color near, p3::Color far) {
    const float reach = 0.85f * std::max(pane.width(), pane.height());
    sketch.fill(box(inset(pane, -1)), [=](p3::Point at) {
        const float x = at.x - lamp.x, y = at.y - lamp.y;
        return p3::mix(near, far, std::sqrt(x * x + y * y) / reach);
    });
}

/// Curtains with the light behind them.
void add_drapes(Sketch& sketch, const p3::Rect& pane, p3::Color color) {
    for (const auto& [edge, inward] : {std::pair{0.0f, 1.0f}, {1.0f, -1.0f}}) {
        const float tied = edge + 0.1f * inward;
        const Path hem{within(pane, edge + 0.16f * inward, 1), within(pane, edge, 1), within(pane, edge, 0)};
        const Path fall = curve(within(pane, edge + 0.36f * inward, 0), within(pane, edge + 0.32f * inward, 0.55f),
                                within(pane, tied, 0.7f));
        sketch.fill(joined(fall, hem), [color](p3::Point at) { return lit(color, 0.14f * std::sin(at.x * 1.3f)); });
    }
}

/// Slats over the upper share `drop` of `pane`.
void add_blind(Sketch& sketch, const p3::Rect& pane, float drop, p3::Color color) {
    repeat(static_cast<int>(pane.height() * drop / 4), std::floor(pane.top) + 2, 4,
           [&](float y) { sketch.fill(box({pane.left, y, pane.right, y + 2.5f}), color); });
}

/// Someone from the waist up.
void add_figure(Sketch& sketch, p3::Point waist, p3::Color color) {
    const auto [x, y] = waist;
    sketch.fill(ellipse({x, y - 27}, 4.4f, 5.2f), color);
    sketch.fill(
        joined(curve({x - 9, y}, {x - 11, y - 21}, {x, y - 22}), curve({x, y - 22}, {x + 11, y - 21}, {x + 9, y})),
        color);
}

void add_pot_plant(Sketch& sketch, p3::Point foot, p3::Color color) {
    const p3::Point root{foot.x, foot.y - 8};
    sketch.fill({{foot.x - 3.5f, foot.y}, {foot.x - 5, root.y}, {foot.x + 5, root.y}, {foot.x + 3.5f, foot.y}}, color);
    repeat(5, -1, 0.5f, [&](float lean) {
        sketch.fill(leaf(root, toward(root, lean - full_turn / 4, 21 - 7 * std::abs(lean)), 4.5f), color);
    });
}

void add_pendant(Sketch& sketch, const p3::Rect& pane, float u, float v) {
    const auto [x, y] = within(pane, u, v);
    sketch.fill(box({x - 0.5f, pane.top, x + 0.5f, y}), silhouette);
    sketch.glow({x, y + 2}, 9, 7, p3::white);
    sketch.fill(curve({x - 7, y + 1}, {x, y - 12}, {x + 7, y + 1}), p3::Color{150, 60, 44});
}

void add_parlour(Sketch& sketch, const p3::Rect& pane) {
    add_room(sketch, pane, within(pane, 0.45f, 0.35f), {255, 240, 170}, {250, 146, 52});
    add_pendant(sketch, pane, 0.5f, 0.24f);
    add_drapes(sketch, pane, {226, 104, 48});
}

/// A dim room, lit by a television.
void add_den(Sketch& sketch, const p3::Rect& pane) {
    add_room(sketch, pane, within(pane, 0.25f, 0.85f), {96, 170, 240}, {26, 38, 104});
    add_blind(sketch, pane, 0.42f, {20, 26, 66, 190});
}

void add_dining_room(Sketch& sketch, const p3::Rect& pane) {
    add_room(sketch, pane, within(pane, 0.5f, 0.4f), {255, 244, 190}, {255, 164, 66});
    add_drapes(sketch, pane, {240, 128, 76});
}

/// A room that is dark but for a night light.
void add_bedroom(Sketch& sketch, const p3::Rect& pane) {
    add_room(sketch, pane, within(pane, 0.3f, 0.85f), {176, 92, 70}, {44, 28, 66});
    add_drapes(sketch, pane, {78, 40, 72});
}

void add_lounge(Sketch& sketch, const p3::Rect& pane) {
    add_room(sketch, pane, within(pane, 0.3f, 0.7f), {255, 140, 196}, {104, 44, 170});
    add_pot_plant(sketch, within(pane, 0.17f, 1), silhouette);
    add_blind(sketch, pane, 0.34f, {70, 26, 104, 170});
}

void add_kitchen(Sketch& sketch, const p3::Rect& pane) {
    add_room(sketch, pane, within(pane, 0.5f, 0.45f), {255, 238, 176}, {238, 146, 62});
    add_pendant(sketch, pane, 0.5f, 0.25f);
    add_pot_plant(sketch, within(pane, 0.84f, 1), {110, 70, 44});
}

/// Ceiling lights that run away from the window, over a desk with a screen on it.
void add_office(Sketch& sketch, const p3::Rect& pane, p3::Color near, p3::Color far) {
    sketch.fill(box(pane), gradient({0, pane.top + 12}, near, {0, pane.bottom}, far));
    repeat(3, 0, 1, [&](float depth) {
        const auto [x, y] = within(pane, 0.5f, 0.13f + depth * (0.1f - 0.012f * depth));
        sketch.fill(box({x - 20 + 5 * depth, y, x + 20 - 5 * depth, y + 3.5f - 0.7f * depth}), lit(near, 0.85f));
    });
    const p3::Color furniture = lit(far, -0.62f);
    const auto [x, y] = within(pane, 0.32f, 0.84f);
    sketch.fill(box({pane.left, y, pane.right, pane.bottom}), furniture);
    sketch.fill(box({x - 9, y - 15, x + 9, y - 3}, 1), furniture);
    sketch.fill(box({x - 1.5f, y - 3, x + 1.5f, y}), furniture);
    sketch.fill(box({x - 7, y - 13, x + 7, y - 5}), p3::Color{150, 230, 255});
}

void add_busy_office(Sketch& sketch, const p3::Rect& pane) {
    add_office(sketch, pane, {178, 232, 246}, {66, 140, 196});
    add_figure(sketch, within(pane, 0.72f, 0.9f), {44, 66, 112});
}

void add_quiet_office(Sketch& sketch, const p3::Rect& pane) {
    add_office(sketch, pane, {116, 182, 220}, {40, 92, 156});
    add_pot_plant(sketch, within(pane, 0.74f, 0.85f), {32, 48, 96});
}

void add_empty_office(Sketch& sketch, const p3::Rect& pane) {
    sketch.fill(box(pane), gradient({pane.left, 0}, {26, 52, 104}, {pane.right, 0}, {12, 20, 54}));
}

void add_corner_office(Sketch& sketch, const p3::Rect& pane) {
    add_office(sketch, pane, {255, 226, 160}, {206, 134, 76});
    add_blind(sketch, pane, 0.58f, {130, 80, 60, 130});
}

/// Warms what the day image shows through the pane.
void add_shop_light(Sketch& sketch, const p3::Rect& pane) {
    sketch.fill(box(pane), gradient({0, pane.top}, {255, 250, 214, 70}, {0, pane.bottom}, {255, 190, 90, 30}));
}

void add_door_light(Sketch& sketch, const p3::Rect& pane) {
    const float x = (pane.left + pane.right) / 2, y = pane.top + 25;
    add_room(sketch, inset(pane, 1), {x, pane.bottom}, {255, 236, 180}, {255, 190, 110});
    sketch.fill(box({x - 13, y - 6, x + 13, y + 6}, 2), silhouette);
    add_text(sketch, "OPEN", {x, y}, 6.5f, lit(neon_red, 0.4f));
}

/// The glow image of `facade`, with one of `rooms` behind each of its panes.
Bitmap lit_panes(int facade, int width, std::initializer_list<void (*)(Sketch&, const p3::Rect&)> rooms) {
    Sketch behind{width, 128};
    std::size_t count = 0;
    // With the panes cut out, all that covers them afterwards is what stands in front of the light.
    const Bitmap front = stages::art::draw_facade(facade, [&](Sketch& sketch, const p3::Rect& pane) {
        sketch.cut(pane, behind);
        rooms.begin()[count++ % rooms.size()](behind, pane);
    });
    Bitmap glow = behind.finish();
    for (std::size_t i = 0; i < glow.pixels.size(); ++i)
        glow.pixels[i].a = static_cast<std::uint8_t>(glow.pixels[i].a * (255 - front.pixels[i].a) / 255);
    return glow;
}

void add_shop_neon(Sketch& sketch, const stages::art::ShopSign& sign, p3::Color letters, p3::Color stripes) {
    const auto [x, y] = sign.center();
    const float from = demo::text_width(sign.name, stages::art::ShopSign::size) / 2 + 8,
                to = sign.board.width() / 2 - 6;
    add_text(sketch, sign.name, {x, y}, stages::art::ShopSign::size, letters);
    for (const float side : {-1.0f, 1.0f})
        repeat(3, y - 7, 7,
               [&](float row) { sketch.stroke({{x + side * from, row}, {x + side * to, row}}, 2.5f, stripes); });
}

Bitmap lit_shops() {
    Bitmap glow = lit_panes(stages::shops, 512, {add_shop_light, add_door_light});
    Sketch signs{glow.width, 56};
    add_shop_neon(signs, stages::art::ice_cream_sign, lit(neon_pink, 0.2f), neon_amber);
    add_shop_neon(signs, stages::art::surf_sign, neon_cyan, neon_green);
    const Bitmap neon = switched_on(signs.finish());
    for (std::size_t i = 0; i < neon.pixels.size(); ++i) glow.pixels[i] = demo::over(neon.pixels[i], glow.pixels[i]);
    return glow;
}

} // namespace

Bitmap draw_lit_facade(int id) {
    switch (id) {
    case brick_lit:
        return lit_panes(stages::facade_brick, 256, {add_parlour, add_den});
    case glass_lit:
        return lit_panes(stages::facade_glass, 256,
                         {add_busy_office, add_quiet_office, add_empty_office, add_corner_office});
    case stucco_lit:
        return lit_panes(stages::facade_stucco, 256, {add_dining_room, add_bedroom});
    case deco_lit:
        return lit_panes(stages::facade_deco, 256, {add_lounge, add_kitchen});
    case shops_lit:
        return lit_shops();
    default:
        return {};
    }
}

} // namespace town::art
