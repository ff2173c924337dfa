// What stands by the road on the snowy pass.

#include "town_kit.hpp"

namespace town::art {
namespace {

constexpr p3::Color snow{252, 253, 255}, snow_shade{166, 190, 232}, logs{160, 98, 58}, beams{92, 54, 42},
    slate{122, 124, 150};

/// Snow that is sunlit at `from` and shaded at `to`.
Brush snow_brush(p3::Point from, p3::Point to) { return gradient(from, snow, to, snow_shade); }

/// A low mound of snow.
void add_drift(Sketch& sketch, p3::Point foot, float radius, float height) {
    const auto at = [&](float x, float y) { return p3::Point{foot.x + x * radius, foot.y - y * height}; };
    const Path rise = curve(at(-1, 0), at(-0.5f, 1), at(-0.1f, 1), 6);
    sketch.fill(joined(rise, curve(at(-0.1f, 1), at(0.4f, 1), at(1, 0), 6)),
                snow_brush(at(0, 0.8f), {foot.x + 0.3f * height, foot.y + height}));
}

/// One whorl of a pine's boughs: a cone whose rim is `radius` wide, and `drop` below its `peak`.
struct Whorl {
    p3::Point peak{};
    float radius = 0, drop = 0;

    /// A point on its near side. `across` runs from -1 to 1, and `out` from 0 at the peak to 1 at the rim.
    [[nodiscard]] p3::Point at(float across, float out) const {
        return {peak.x + across * radius * out * (0.45f + 0.55f * out),
                peak.y + out * (drop + 0.2f * radius * (1 - across * across))};
    }

    void add_needles(Sketch& sketch, Random& random) const {
        sketch.fill({peak, at(0.9f, 0.9f), at(0, 1.05f), at(-0.9f, 0.9f)}, p3::Color{10, 44, 56});
        const int count = 5 + static_cast<int>(radius / 4.5f);
        repeat(count + 1, -1, 2 / static_cast<float>(count), [&](float across) {
            const p3::Point tip = at(across, random(0.98f, 1.14f));
            const p3::Color color = p3::mix({12, 56, 64}, {44, 128, 98}, random(0.1f, 0.7f) - 0.3f * across);
            sketch.fill(leaf(at(across, 0.7f), tip, 5 + radius / 22), color);
        });
    }

    void add_snow(Sketch& sketch, Random& random) const {
        const int lobes = 3 + static_cast<int>(radius / 24);
        const float width = 2.04f / static_cast<float>(lobes);
        Path outline = curve(peak, at(-0.95f, 0.55f), at(-1.02f, 0.88f), 6);
        repeat(lobes, width - 1.02f, width, [&](float across) {
            const float aside = random(-0.08f, 0.08f), out = random(0.66f, 0.8f);
            const p3::Point notch = across > 1 ? at(across, 0.88f) : at(across + aside, out);
            outline = joined(outline, curve(outline.back(), at(across - width / 2, random(1, 1.18f)), notch, 6));
        });
        sketch.fill(joined(outline, curve(outline.back(), at(0.95f, 0.55f), peak, 6)), [this](p3::Point p) {
            const float light = 1.9f * (p.y - peak.y) / (drop + 0.2f * radius) - 0.42f * (p.x - peak.x) / radius;
            return shade({{96, 128, 184}, snow_shade, snow}, light - 0.55f + std::max(0.0f, 2.4f - radius / 15));
        });
    }
};

/// A faceted stone, with snow on its ledges.
void add_capped_stone(Sketch& sketch, p3::Point foot, float size) {
    const auto at = [&](float x, float y) { return p3::Point{foot.x + x * size, foot.y - y * size}; };
    const auto face = [](float light) {
        return [light](p3::Point p) { return lit(slate, light + 0.2f * noise((p.x + p.y) / 13, p.y / 4) - 0.1f); };
    };
    const p3::Point peak = at(-0.15f, 1.4f), shoulder = at(-0.7f, 0.95f), back = at(0.5f, 1.1f),
                    flank = at(0.78f, 0.55f);
    sketch.fill({at(-1.05f, 0), shoulder, peak, back, flank, at(1.1f, 0)}, face(-0.15f));
    sketch.fill({at(-1.05f, 0), shoulder, peak, at(-0.3f, 0.6f), at(-0.55f, 0)}, face(0.22f));
    sketch.fill({at(0.1f, 0), at(0.32f, 0.55f), peak, back, flank, at(1.1f, 0)}, face(-0.46f));
    const Path crest = curve(at(-0.38f, 1.3f), at(-0.17f, 1.52f), at(0.08f, 1.38f), 5);
    const Path hem{at(0.53f, 1.15f), at(0.63f, 0.88f),  at(0.42f, 0.98f), at(0.3f, 0.8f),
                   at(0.12f, 0.98f), at(-0.14f, 0.72f), at(-0.3f, 0.92f), at(-0.52f, 0.76f),
                   at(-0.6f, 0.86f), at(-0.79f, 0.8f),  at(-0.73f, 1)};
    sketch.fill(joined(crest, hem), snow_brush(at(-0.15f, 1.1f), at(0.4f, 0.9f)));
    sketch.fill(leaf(at(-0.36f, 0.46f), at(0.26f, 0.54f), 0.09f * size), snow_brush(at(-0.3f, 0), at(0.3f, 0)));
}

constexpr std::array<p3::Rect, 3> chalet_panes{{{56, 142, 90, 170}, {166, 142, 200, 170}, {112, 78, 144, 104}}};
constexpr p3::Point ridge{128, 42}, porch_lamp{128, 132};

/// The lower end of the roof, on the left for a `side` of -1 and on the right for 1.
p3::Point eave(float side) { return {ridge.x + 114 * side, 128}; }

/// Calls `draw` with each of the four squares of glass in `pane`.
template <std::invocable<p3::Rect> Draw>
void for_each_light(const p3::Rect& pane, Draw draw) {
    const float width = pane.width() / 2 - 1, height = pane.height() / 2 - 1;
    for (const float x : {pane.left, pane.right - width})
        for (const float y : {pane.top, pane.bottom - height}) draw(p3::Rect{x, y, x + width, y + height});
}

/// Calls `draw` with the place and the colour of each bulb that hangs from the roof.
template <std::invocable<p3::Point, p3::Color> Draw>
void for_each_bulb(Draw draw) {
    constexpr std::array colors{neon_amber, neon_red, neon_amber, neon_green};
    std::size_t count = 0;
    repeat(17, -0.92f, 0.115f, [&](float side) {
        const p3::Point at = between(ridge, eave(side < 0 ? -1.0f : 1.0f), std::abs(side));
        draw(p3::Point{at.x, at.y + 9}, colors[count++ % colors.size()]);
    });
}

void add_log_wall(Sketch& sketch) {
    sketch.fill({{36, 204}, {36, 112}, ridge, {220, 112}, {220, 204}}, [](p3::Point at) {
        const float below_roof = at.y - ridge.y - 0.755f * std::abs(at.x - ridge.x);
        const float log = at.y / 9, row = std::floor(log);
        const p3::Color color = shade({lit(logs, 0.22f), logs, lit(logs, -0.1f), lit(logs, -0.55f)}, log - row);
        return lit(color, 0.14f * noise(at.x / 22, row) - 0.07f - 0.55f * p3::limited(1 - below_roof / 26, 0, 1));
    });
    for (const float x : {38.0f, 218.0f}) {
        repeat(8, 130.5f, 9, [&](float y) {
            sketch.fill(ellipse({x, y}, 5.5f, 4.8f), beams);
            sketch.fill(ellipse({x - 0.4f, y - 0.4f}, 4, 3.4f), lit(logs, 0.4f));
        });
    }
}

void add_chalet_window(Sketch& sketch, const p3::Rect& pane) {
    for (const float x : {pane.left - 11, pane.right + 2})
        add_slab(sketch, {x, pane.top - 2, x + 9, pane.bottom + 2}, {190, 50, 54});
    sketch.fill(box(inset(pane, -2)), ivory);
    for_each_light(pane, [&](const p3::Rect& light) {
        sketch.fill(box(light), gradient({0, pane.top}, {140, 196, 236}, {0, pane.bottom}, {44, 80, 144}));
    });
    sketch.fill(box({pane.left - 5, pane.bottom + 1, pane.right + 5, pane.bottom + 6}, 2.5f), snow);
}

void add_chimney(Sketch& sketch) {
    add_slab(sketch, {172, 36, 194, 90}, {140, 134, 150}, 2);
    repeat(5, 43, 7, [&](float y) { sketch.fill(box({172, y, 194, y + 1}), p3::faded(ink, 0.35f)); });
    sketch.fill(box({168, 27, 198, 38}, 5), snow_brush({176, 29}, {184, 46}));
}

void add_snowy_roof(Sketch& sketch) {
    sketch.stroke({eave(-1), ridge, eave(1)}, 8, beams);
    for (const float side : {1.0f, -1.0f}) {
        const p3::Point end = eave(side);
        Path blanket =
            joined(curve({ridge.x - 6 * side, 20}, {ridge.x + 6 * side, 16}, {ridge.x + 20 * side, 28}, 4),
                   curve({end.x - 6 * side, end.y - 28}, {end.x + 16 * side, end.y - 8}, {end.x + 3 * side, end.y}, 6));
        repeat(25, 0, 1.0f / 24, [&](float t) {
            const p3::Point at = between(end, ridge, t);
            blanket.push_back({at.x, at.y - 2 + 1.6f * std::sin(t * 25)});
        });
        blanket.push_back({ridge.x - 20 * side, 32});
        sketch.fill(blanket, [](p3::Point at) {
            const float above = ridge.y + 0.755f * std::abs(at.x - ridge.x) - at.y;
            return p3::mix(snow_shade, snow, above / 14 + (ridge.x + 40 - at.x) / 400);
        });
    }
}

} // namespace

void add_snow_pine(Sketch& sketch) {
    Random random{9};
    sketch.fill(ribbon({{112, 380}, {112, 300}}, 20, 14), gradient({102, 0}, {128, 88, 66}, {122, 0}, {56, 40, 46}));
    repeat(8, 1, -1.0f / 7, [&](float t) {
        const Whorl whorl{{112 + random(-3, 3) * t, 3 + 180 * t + 56 * t * t}, 17 + 74 * t, 40 + 48 * t};
        whorl.add_needles(sketch, random);
        whorl.add_snow(sketch, random);
    });
    add_drift(sketch, {112, 384}, 62, 15);
}

void add_snow_rock(Sketch& sketch) {
    add_capped_stone(sketch, {82, 108}, 68);
    add_capped_stone(sketch, {148, 110}, 34);
    add_drift(sketch, {48, 112}, 47, 17);
    add_drift(sketch, {132, 112}, 59, 11);
}

void add_snow_pole(Sketch& sketch) {
    sketch.fill(box({11, 6, 21, 190}, 2), [](p3::Point at) {
        const p3::Color paint = static_cast<int>(at.y - 6) / 30 % 2 == 0 ? scarlet : snow;
        return shade({paint, lit(paint, 0.25f), paint, lit(paint, -0.4f)}, (at.x - 11) / 10);
    });
    add_slab(sketch, {10, 14, 22, 27}, {255, 190, 50});
    sketch.fill(ellipse({16, 6}, 6.5f, 4), snow_brush({14, 4}, {20, 12}));
    add_drift(sketch, {16, 192}, 15, 9);
}

void add_chalet(Sketch& sketch) {
    add_chimney(sketch);
    add_log_wall(sketch);
    for (const p3::Rect& pane : chalet_panes) add_chalet_window(sketch, pane);
    add_slab(sketch, {110, 141, 146, 204}, beams);
    repeat(4, 114, 7, [&](float x) { add_slab(sketch, {x, 145, x + 7, 204}, {40, 120, 100}, 0.7f); });
    sketch.fill(ellipse({137, 174}, 1.8f, 1.8f), stages::art::gold);
    add_slab(sketch, {52, 114, 204, 120}, beams);
    sketch.fill(box({porch_lamp.x - 4.5f, porch_lamp.y - 7, porch_lamp.x + 4.5f, porch_lamp.y + 5}, 2), ink);
    sketch.fill(ellipse(porch_lamp, 3, 4), ivory);
    add_snowy_roof(sketch);
    for_each_bulb([&](p3::Point at, p3::Color color) { sketch.fill(ellipse(at, 2, 2), color); });
    add_drift(sketch, {128, 208}, 80, 9);
    for (const float x : {58.0f, 198.0f}) add_drift(sketch, {x, 208}, 57, 20);
}

void add_chalet_lights(Sketch& sketch) {
    for (const p3::Rect& pane : chalet_panes) {
        for_each_light(pane, [&](const p3::Rect& light) {
            sketch.fill(box(light), gradient({0, pane.top}, {255, 158, 48}, {0, pane.bottom}, {255, 230, 140}));
        });
    }
    for (const float x : {68.0f, 188.0f}) sketch.glow({x, 198}, 36, 9, {255, 184, 96, 110});
    sketch.glow({porch_lamp.x, porch_lamp.y + 8}, 24, 28, {255, 170, 70, 80});
    sketch.fill(ellipse(porch_lamp, 3, 4), p3::Color{255, 246, 200});
    for_each_bulb([&](p3::Point at, p3::Color color) {
        sketch.glow(at, 6, 6, p3::faded(color, 0.7f));
        sketch.fill(ellipse(at, 2, 2), lit(color, 0.55f));
    });
}

} // namespace town::art
