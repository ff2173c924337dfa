// The landmarks and the street furniture.

#include "stage_kit.hpp"

namespace stages::art {
namespace {

constexpr p3::Color steel{188, 198, 216}, timber{132, 80, 52}, navy{40, 58, 110};

/// Something round and upright, which narrows from `bottom_radius` to `top_radius`.
struct Tower {
    float x = 0, top = 0, bottom = 0, top_radius = 0, bottom_radius = 0;

    [[nodiscard]] float radius(float y) const { return p3::mix(top_radius, bottom_radius, (y - top) / (bottom - top)); }

    [[nodiscard]] Brush brush(p3::Color color) const {
        return [*this, color](p3::Point at) {
            const float across = (at.x - x) / std::max(radius(at.y), 1.0f);
            return shade({lit(color, -0.08f), lit(color, 0.22f), color, lit(color, -0.2f), lit(color, -0.4f)},
                         0.5f + 0.5f * across);
        };
    }

    /// Paints the part between two heights.
    void add_band(Sketch& sketch, float from, float to, p3::Color color) const {
        sketch.fill({{x - radius(from), from}, {x + radius(from), from}, {x + radius(to), to}, {x - radius(to), to}},
                    brush(color));
    }
};

void add_tower(Sketch& sketch, const Tower& tower, p3::Color color) {
    tower.add_band(sketch, tower.top, tower.bottom, color);
}

void add_ball(Sketch& sketch, p3::Point at, float radius, p3::Color color) {
    sketch.fill(ellipse(at, radius, radius), gradient({at.x - radius / 2, at.y - radius / 2}, lit(color, 0.4f),
                                                      {at.x + radius, at.y + radius}, lit(color, -0.4f)));
}

void add_dome(Sketch& sketch, p3::Point base, float radius, float height, p3::Color color) {
    Path outline =
        curve({base.x - radius, base.y}, {base.x - radius * 0.8f, base.y - height * 0.8f}, {base.x, base.y - height});
    for (std::size_t i = outline.size() - 1; i-- > 0;) outline.push_back({2 * base.x - outline[i].x, outline[i].y});
    sketch.fill(outline, Tower{base.x, base.y - height, base.y, radius * 0.5f, radius * 1.1f}.brush(color));
}

/// A round-headed window or door in a pale surround.
void add_opening(Sketch& sketch, const p3::Rect& rect, p3::Color color) {
    for (const auto& [part, paint] : {std::pair{inset(rect, -4), lit(ivory, -0.12f)}, {rect, color}}) {
        const Brush brush = gradient({0, part.top}, lit(paint, -0.2f), {0, part.bottom}, lit(paint, 0.15f));
        sketch.fill(box(part, part.width() / 2), brush);
        sketch.fill(box({part.left, part.top + part.width() / 2, part.right, part.bottom}), brush);
    }
    const float middle = (rect.left + rect.right) / 2;
    sketch.fill(box({middle - 1, rect.top, middle + 1, rect.bottom}), p3::faded(ivory, 0.6f));
}

/// A platform round `tower` at height `y`, with a railing.
void add_gallery(Sketch& sketch, const Tower& tower, float y, float radius, p3::Color color) {
    tower.add_band(sketch, y, y + 24, p3::faded(ink, 0.3f));
    add_tower(sketch, {tower.x, y, y + 14, radius - 4, tower.radius(y + 14)}, lit(color, -0.25f));
    add_tower(sketch, {tower.x, y - 4, y + 4, radius, radius}, color);
    repeat(13, 0, full_turn / 24, [&](float angle) {
        const float x = tower.x + (radius - 3) * std::cos(angle);
        sketch.fill(box({x - 1.3f, y - 30, x + 1.3f, y - 4}), color);
    });
    for (const float rail : {y - 30, y - 17})
        sketch.stroke({{tower.x - radius + 2, rail}, {tower.x + radius - 2, rail}}, 3, color);
}

void add_fork_sign(Sketch& sketch, float /*phase*/) {
    for (const float x : {84.0f, 284.0f}) sketch.fill(box({x, 150, x + 16, 316}, 4), {150, 158, 176});
    sketch.fill(box({8, 8, 376, 200}, 22), p3::white);
    sketch.fill(box({18, 18, 366, 190}, 14), {18, 122, 84});
    for (const float side : {-1.0f, 1.0f}) {
        const auto at = [side](float x, float y) { return p3::Point{192 + side * x, y}; };
        sketch.stroke(curve(at(0, 166), at(0, 100), at(86, 80)), 26, p3::white);
        sketch.fill({at(70, 40), at(146, 66), at(90, 122)}, p3::white);
    }
}

void add_flag(Sketch& sketch, float phase) {
    constexpr float hoist = 196, length = 180, depth = 116;
    const auto angle = [=](float x) { return full_turn * (1.35f * (x - hoist) / length - phase); };
    const auto top = [=](float x) {
        const float out = std::max(x - hoist, 0.0f) / length;
        return 30 + 14 * out + 13 * std::min(2.5f * out, 1.0f) * std::sin(angle(x));
    };
    Path cloth;
    repeat(31, hoist, length / 30, [&](float x) { cloth.push_back({x, top(x)}); });
    for (std::size_t i = cloth.size(); i-- > 0;) cloth.push_back({cloth[i].x, cloth[i].y + depth});
    sketch.fill(cloth, [&](p3::Point at) {
        const float off_middle = std::abs(at.y - top(at.x) - depth / 2), chevron = at.x - hoist + 0.8f * off_middle;
        const p3::Color field = p3::mix(gold, scarlet, chevron - 100);
        const p3::Color color = p3::mix(p3::mix({28, 84, 200}, ivory, chevron - 56), field, chevron - 76);
        return lit(color, 0.2f * std::cos(angle(at.x)) - 0.06f);
    });
    add_tower(sketch, {192, 16, 512, 4, 6}, {226, 232, 242});
    add_tower(sketch, {192, 494, 512, 9, 14}, steel);
    add_ball(sketch, {192, 13}, 10, gold);
}

/// One sail of a windmill: canvas on a lattice, beside its spar.
void add_mill_sail(Sketch& sketch, p3::Point hub, float angle) {
    const auto at = [&](float along, float across) {
        return demo::toward(demo::toward(hub, angle, along), angle - full_turn / 4, across);
    };
    sketch.fill({at(48, 0), at(240, 0), at(240, 54), at(48, 42)},
                gradient(at(0, 0), {236, 214, 180}, at(0, 44), ivory));
    repeat(9, 48, 24,
           [&](float along) { sketch.fill(ribbon({at(along, -9), at(along, 40 + along / 16)}, 2.6f, 2.6f), timber); });
    for (const float share : {0.5f, 1.0f})
        sketch.fill(ribbon({at(47, 42 * share), at(241, 54 * share)}, 2.6f, 2.6f), timber);
    sketch.fill({at(48, 0), at(240, 0), at(240, -11), at(48, -11)}, scarlet);
    sketch.fill(ribbon({hub, at(247, 0)}, 11, 6), lit(timber, -0.25f));
}

void add_windmill(Sketch& sketch, float phase) {
    constexpr Tower tower{256, 270, 640, 54, 104};
    constexpr p3::Point hub{256, 254};
    add_tower(sketch, tower, {250, 240, 222});
    tower.add_band(sketch, 528, 640, {206, 110, 80});
    repeat(8, 541, 13, [&](float y) { tower.add_band(sketch, y, y + 1.5f, {226, 160, 126}); });
    tower.add_band(sketch, 280, 298, p3::faded(ink, 0.25f));
    add_opening(sketch, {234, 572, 278, 644}, {30, 130, 110});
    for (const float y : {346.0f, 428.0f}) add_opening(sketch, {243, y, 269, y + 40}, {56, 116, 196});
    add_gallery(sketch, tower, 524, 124, timber);
    add_dome(sketch, {256, 282}, 68, 88, scarlet);
    add_tower(sketch, {256, 278, 287, 70, 68}, lit(scarlet, -0.25f));
    repeat(4, (phase + 0.5f) * full_turn / 4, full_turn / 4, [&](float angle) { add_mill_sail(sketch, hub, angle); });
    add_ball(sketch, hub, 15, timber);
    add_ball(sketch, hub, 7, gold);
}

void add_boulder(Sketch& sketch, p3::Point foot, float size) {
    constexpr p3::Color granite{164, 156, 160};
    const auto at = [&](float x, float y) { return p3::Point{foot.x + x * size, foot.y - y * size}; };
    sketch.fill({at(-1, 0), at(-0.8f, 0.7f), at(-0.2f, 1.1f), at(0.6f, 0.85f), at(1, 0)}, lit(granite, -0.36f));
    sketch.fill({at(-1, 0), at(-0.8f, 0.7f), at(0.1f, 0.66f), at(0.35f, 0)}, granite);
    sketch.fill({at(-0.8f, 0.7f), at(-0.2f, 1.1f), at(0.6f, 0.85f), at(0.1f, 0.6f)}, lit(granite, 0.5f));
}

void add_lantern(Sketch& sketch) {
    add_tower(sketch, {160, 82, 146, 38, 38}, {120, 200, 240});
    sketch.glow({160, 112}, 96, 80, {255, 240, 160, 200});
    sketch.fill(ellipse({160, 112}, 17, 23), gold);
    sketch.glow({160, 112}, 19, 25, p3::white, 0.7f);
    for (const float x : {123.0f, 141.0f, 179.0f, 197.0f}) sketch.fill(box({x - 2, 82, x + 2, 146}), navy);
    add_tower(sketch, {160, 142, 178, 42, 42}, ivory);
    sketch.fill(ribbon({{160, 40}, {160, 3}}, 5, 2), navy);
    add_dome(sketch, {160, 80}, 46, 46, scarlet);
    add_tower(sketch, {160, 77, 85, 51, 48}, lit(scarlet, -0.2f));
    add_ball(sketch, {160, 29}, 8, gold);
}

void add_lighthouse(Sketch& sketch, float /*phase*/) {
    constexpr Tower tower{160, 176, 730, 46, 84};
    add_tower(sketch, tower, ivory);
    repeat(3, 250, 160, [&](float y) {
        tower.add_band(sketch, y, y + 80, scarlet);
        if (y < 500) add_opening(sketch, {150, y + 104, 170, y + 138}, {46, 96, 176});
    });
    add_opening(sketch, {152, 212, 168, 238}, {46, 96, 176});
    add_lantern(sketch);
    add_gallery(sketch, tower, 178, 70, navy);
    add_tower(sketch, {160, 722, 768, 98, 104}, {206, 196, 184});
    add_opening(sketch, {142, 666, 178, 722}, navy);
    repeat(5, 0, 1, [&](float i) {
        add_slab(sketch, {136 - 3 * i, 723 + 9 * i, 184 + 3 * i, 732 + 9 * i}, {226, 216, 200}, 1.5f);
    });
    for (const auto& [x, size] : {std::pair{66.0f, 54.0f}, {250, 48}, {28, 26}, {290, 28}, {102, 26}, {218, 22}})
        add_boulder(sketch, {x, 768}, size);
}

/// A sail that bellies out toward `belly`, with stripes across it.
void add_canvas(Sketch& sketch, const Path& corners, p3::Point belly, p3::Color color, p3::Color stripe) {
    Path outline = curve(corners[0], belly, corners[1], 20);
    const Path hem = curve(corners[1], {(corners[1].x + corners[2].x) / 2, corners[2].y - 12}, corners[2]);
    outline.insert(outline.end(), hem.begin(), hem.end());
    sketch.fill(outline, [&](p3::Point at) {
        const float height = at.y + 0.18f * at.x;
        const float depth = std::max(17 - std::abs(height - 270), 6 - std::abs(height - 232));
        return lit(p3::mix(color, stripe, depth), 0.1f - 0.3f * p3::smoothstep(1 - std::abs(at.x - 200) / 70));
    });
}

void add_sailboat(Sketch& sketch, float /*phase*/) {
    sketch.stroke({{34, 392}, {198, 22}, {366, 380}}, 1.2f, p3::faded(navy, 0.6f));
    add_canvas(sketch, {{196, 26}, {52, 350}, {196, 352}}, {84, 150}, ivory, {30, 120, 224});
    add_canvas(sketch, {{208, 56}, {358, 368}, {214, 356}}, {366, 190}, {255, 92, 56}, gold);
    add_tower(sketch, {200, 6, 390, 2.5f, 4}, timber);
    sketch.stroke({{48, 354}, {198, 356}}, 6, timber);
    sketch.fill({{198, 6}, {156, 12}, {198, 23}}, scarlet);
    sketch.fill({{116, 396}, {126, 368}, {228, 368}, {266, 392}}, gradient({0, 368}, ivory, {0, 400}, steel));
    repeat(4, 140, 24, [&](float x) { sketch.fill(box({x, 375, x + 16, 383}, 4), navy); });
    Path hull = curve({28, 392}, {210, 400}, {374, 378});
    const Path bow = curve({374, 378}, {350, 424}, {306, 444});
    hull.insert(hull.end(), bow.begin(), bow.end());
    hull.insert(hull.end(), {{58, 444}, {38, 424}});
    sketch.fill(hull,
                [](p3::Point at) { return p3::mix(p3::mix(p3::white, steel, (at.y - 396) / 50), navy, at.y - 426); });
    sketch.stroke(curve({29, 393}, {210, 401}, {372, 379}), 6, scarlet);
    Random random{6};
    repeat(24, 26, 13.5f, [&](float x) { // foam along the waterline
        sketch.fill(ellipse({x, 447}, 13, random(4, 9) + (x > 280 && x < 330 ? 6.0f : 0.0f)), p3::Color{240, 251, 255});
    });
}

void add_street_lamp(Sketch& sketch, float /*phase*/) {
    const Path arm = curve({192, 130}, {192, 26}, {316, 28}, 20);
    sketch.stroke(curve({192, 150}, {214, 70}, {268, 33}), 3.5f, lit(steel, -0.3f));
    sketch.stroke(arm, 10, lit(steel, -0.25f));
    sketch.stroke(curve({190.5f, 130}, {190.5f, 24}, {316, 26}, 20), 4.5f, lit(steel, 0.4f));
    add_tower(sketch, {192, 124, 560, 5, 8.5f}, steel);
    add_tower(sketch, {192, 548, 630, 11, 13}, navy);
    for (const auto& [y, radius] : {std::pair{146.0f, 8.0f}, {544, 14}, {630, 18}})
        add_tower(sketch, {192, y, y + 10, radius - 1, radius}, navy);
    sketch.glow({338, 42}, 44, 30, {255, 236, 160, 150});
    sketch.fill(ellipse({338, 37}, 28, 10), gradient({0, 36}, gold, {0, 46}, ivory));
    sketch.fill({{296, 22}, {316, 16}, {354, 17}, {372, 27}, {376, 37}, {296, 36}},
                gradient({0, 14}, lit(navy, 0.45f), {0, 34}, navy));
}

struct Sprite {
    int id = 0, frames = 1;
    int width = 0, height = 0;
    float texel = 0;                       ///< in world units
    void (*add)(Sketch&, float) = nullptr; ///< takes how far the frame is through its loop, from 0 to 1
};

constexpr std::array<Sprite, 6> sprites{{{fork_sign, 1, 384, 320, 4.6875f, add_fork_sign},
                                         {flag, flag_frames, 384, 512, 4, add_flag},
                                         {windmill, windmill_frames, 512, 640, 10, add_windmill},
                                         {lighthouse, 1, 320, 768, 10, add_lighthouse},
                                         {sailboat, 1, 384, 448, 6, add_sailboat},
                                         {street_lamp, 1, 384, 640, 3.75f, add_street_lamp}}};

/// The sprite that has `id` among its frames, or one of no size.
Sprite sprite_of(int id) {
    for (const Sprite& sprite : sprites)
        if (id >= sprite.id && id < sprite.id + sprite.frames) return sprite;
    return {};
}

} // namespace

Bitmap draw_sprite(int id) {
    const Sprite sprite = sprite_of(id);
    if (sprite.add == nullptr) return {};
    Sketch sketch{sprite.width, sprite.height};
    sprite.add(sketch, static_cast<float>(id - sprite.id) / static_cast<float>(sprite.frames));
    return sketch.finish();
}

} // namespace stages::art

stages::SpriteSize stages::sprite_size(int id) {
    const art::Sprite sprite = art::sprite_of(id);
    return {static_cast<float>(sprite.width) * sprite.texel, static_cast<float>(sprite.height) * sprite.texel};
}
