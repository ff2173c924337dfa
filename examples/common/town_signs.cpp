// The neon signs and the billboard.

#include "town_kit.hpp"

namespace town::art {
namespace {

constexpr p3::Color chrome{206, 214, 230}, post_paint{112, 122, 150};
constexpr float tube = 4; // wide

/// A round post on a plinth.
void add_post(Sketch& sketch, float x, float top, float bottom, float radius) {
    const auto add_part = [&](float from, float half) {
        sketch.fill(box({x - half, from, x + half, bottom}), [=](p3::Point at) {
            return shade({post_paint, lit(post_paint, 0.5f), post_paint, lit(post_paint, -0.55f)},
                         0.5f + 0.5f * (at.x - x) / half);
        });
    };
    add_part(top, radius);
    add_part(bottom - 26, radius + 2.5f);
    add_part(bottom - 5, radius + 7);
}

/// An enamel panel in a chrome rim.
void add_panel(Sketch& sketch, const p3::Rect& rect, float corner, p3::Color color) {
    sketch.fill(box(rect, corner), chrome);
    sketch.fill(box(inset(rect, 2.5f), corner - 2.5f),
                gradient({0, rect.top}, lit(color, 0.1f), {0, rect.bottom}, lit(color, -0.35f)));
}

/// The outline of `outer` with a hole in it.
Path ring(const Path& outer, const Path& hole) { return joined(closed(outer), closed({hole.rbegin(), hole.rend()})); }

/// A tube that is bent round `rect`.
void add_loop(Sketch& sketch, const p3::Rect& rect, float corner, p3::Color color) {
    const float half = tube / 2;
    sketch.fill(ring(box(inset(rect, -half), corner + half), box(inset(rect, half), corner - half)), color);
}

Path star(p3::Point center, float radius) {
    Path outline;
    repeat(5, -full_turn / 4, full_turn / 5, [&](float angle) {
        outline.push_back(toward(center, angle, radius));
        outline.push_back(toward(center, angle + full_turn / 10, radius * 0.46f));
    });
    return outline;
}

/// A row of `count` bulbs, the first at `from` and the last at `to`.
void add_bulbs(Sketch& sketch, p3::Point from, p3::Point to, int count) {
    repeat(count, 0, 1 / static_cast<float>(count - 1),
           [&](float t) { sketch.fill(ellipse(between(from, to, t), 3, 3), p3::Color{255, 206, 70}); });
}

/// A steaming cup on a saucer.
void add_cup(Sketch& sketch, p3::Point foot) {
    const auto at = [foot](float x, float y) { return p3::Point{foot.x + x, foot.y - y}; };
    sketch.stroke(
        closed(joined(curve(at(-24, 32), at(-24, 6), at(-6, 6), 5), curve(at(6, 6), at(24, 6), at(24, 32), 5))), tube,
        neon_amber);
    sketch.stroke(curve(at(25, 27), at(47, 26), at(21, 14), 6), tube - 0.5f, neon_amber);
    sketch.stroke({at(-30, 0), at(30, 0)}, tube, neon_amber);
    repeat(3, -12, 12, [&](float x) {
        sketch.stroke(
            joined(curve(at(x, 39), at(x - 6, 43), at(x, 47), 3), curve(at(x, 47), at(x + 6, 51), at(x, 55), 3)), 3,
            neon_cyan);
    });
}

/// A joystick and two buttons on their console.
void add_joystick(Sketch& sketch, p3::Point foot) {
    const auto at = [foot](float x, float y) { return p3::Point{foot.x + x, foot.y - y}; };
    sketch.stroke(closed({at(-46, 0), at(-38, 14), at(38, 14), at(46, 0)}), tube, neon_cyan);
    sketch.stroke({at(-12, 17), at(-17, 38)}, tube, neon_cyan);
    sketch.stroke(ellipse(at(-20, 49), 10, 10), tube + 0.5f, neon_red);
    for (const auto& [x, color] : {std::pair{9.0f, neon_amber}, {27.0f, neon_green}})
        sketch.stroke({at(x - 3, 21), at(x + 3, 21)}, 6, color);
    sketch.fill(star(at(20, 46), 11), neon_amber);
}

constexpr p3::Rect poster{16, 14, 336, 166};
constexpr float horizon = 116;
constexpr std::array<float, 4> floodlights{58, 137, 215, 294};

/// A sun that sinks in slices.
void add_sunset(Sketch& sketch, p3::Point sun) {
    repeat(static_cast<int>(horizon - poster.top), poster.top, 1, [&](float y) {
        sketch.fill({{poster.left, y}, {poster.right, y}, {poster.right, y + 1}, {poster.left, y + 1}},
                    shade({{44, 22, 120}, {112, 36, 164}, {226, 56, 150}, {255, 140, 110}},
                          (y - poster.top) / (horizon - poster.top)));
    });
    sketch.fill(ellipse(sun, 48, 48), [sun](p3::Point at) {
        const float low = at.y - sun.y + 12, slice = low > 0 && std::fmod(low, 8.0f) < 1 + low / 12 ? 0.0f : 1.0f;
        return p3::faded(p3::mix({255, 246, 120}, {255, 130, 70}, (low + 30) / 70), slice);
    });
}

/// Ground that is ruled toward a vanishing point at `x`.
void add_grid(Sketch& sketch, float x) {
    sketch.fill(box({poster.left, horizon, poster.right, poster.bottom}), [x](p3::Point at) {
        const float depth = at.y - horizon + 9, across = (at.x - x) / depth * 1.5f;
        const float off = std::abs(across - std::floor(across + 0.5f)) * depth / 1.5f;
        return p3::mix({34, 16, 84}, {226, 60, 200}, 1.1f - off / (1 + 0.6f * std::abs(across)));
    });
    for (const float y : {0.0f, 5.0f, 12.0f, 22.0f, 37.0f})
        sketch.fill(box({poster.left, horizon + y, poster.right, horizon + y + 1.2f}), p3::Color{240, 80, 210});
}

void add_poster_palm(Sketch& sketch, p3::Point foot, p3::Point top) {
    constexpr p3::Color dusk{34, 16, 84};
    sketch.fill(ribbon(curve(foot, {foot.x, top.y + 16}, top, 6), 4.5f, 2.5f), dusk);
    repeat(6, -3.3f, 0.7f, [&](float angle) {
        const p3::Point out = toward(top, angle, 19);
        sketch.fill(ribbon(curve(top, {out.x, out.y - 3}, {top.x + 1.2f * (out.x - top.x), out.y + 9}, 5), 5, 0.5f),
                    dusk);
    });
}

void add_border(Sketch& sketch, const Brush& brush) { sketch.fill(ring(box(inset(poster, -6)), box(poster)), brush); }

void add_poster(Sketch& sketch) {
    add_sunset(sketch, {86, 80});
    add_grid(sketch, 86);
    add_poster_palm(sketch, {36, horizon}, {44, 66});
    add_poster_palm(sketch, {138, horizon}, {130, 82});
    add_text(sketch, "NIGHT OWL", {238, 40}, 22, {120, 240, 255});
    add_text(sketch, "98.6", {238, 86}, 46, {60, 16, 96});
    add_text(sketch, "98.6", {235, 83}, 46, ivory);
    sketch.fill({{160, 130}, {326, 130}, {322, 154}, {156, 154}}, p3::Color{255, 214, 60});
    add_text(sketch, "FM TILL DAWN", {241, 142}, 14, {44, 18, 96});
}

} // namespace

void add_hotel_sign(Sketch& sketch) {
    add_post(sketch, 80, 280, 384, 6);
    sketch.fill(star({80, 39}, 31), chrome);
    sketch.fill(star({80, 39}, 27), p3::Color{130, 36, 70});
    add_panel(sketch, {42, 58, 118, 274}, 18, {96, 30, 92});
    add_panel(sketch, {16, 272, 144, 304}, 8, {26, 54, 84});
    add_hotel_tubes(sketch);
}

void add_hotel_tubes(Sketch& sketch) {
    sketch.stroke(closed(star({80, 39}, 18)), tube - 0.5f, neon_amber);
    add_loop(sketch, {50, 66, 110, 266}, 11, neon_cyan);
    float y = 53;
    for (const char* letter : {"H", "O", "T", "E", "L"}) add_text(sketch, letter, {80, y += 37.7f}, 32, neon_pink);
    add_text(sketch, "VACANCY", {80, 288}, 17, neon_green);
}

void add_diner_sign(Sketch& sketch) {
    for (const float x : {104.0f, 152.0f}) add_post(sketch, x, 200, 320, 5);
    add_panel(sketch, {80, 14, 180, 130}, 48, {30, 60, 104});
    add_panel(sketch, {16, 88, 240, 172}, 40, {20, 92, 108});
    const Path arrow{{212, 182}, {72, 182}, {72, 168}, {26, 202}, {72, 236}, {72, 222}, {212, 222}, {198, 202}};
    sketch.fill(arrow, p3::Color{196, 44, 52});
    sketch.stroke(closed(arrow), 2.5f, chrome);
    for (const float x : {104.0f, 152.0f}) sketch.fill(box({x - 4, 172, x + 4, 181}), post_paint);
    add_diner_tubes(sketch);
}

void add_diner_tubes(Sketch& sketch) {
    add_cup(sketch, {128, 82});
    add_loop(sketch, {25, 97, 231, 163}, 32, neon_cyan);
    add_text(sketch, "DINER", {128, 130}, 44, neon_red);
    add_text(sketch, "ALL NIGHT", {132, 202}, 16, neon_amber);
    add_bulbs(sketch, {40, 202}, {65, 183}, 4);
    add_bulbs(sketch, {48.3f, 208.3f}, {65, 221}, 3);
    for (const float y : {187.5f, 216.5f}) sketch.stroke({{76, y}, {198, y}}, 2.2f, neon_pink);
}

void add_arcade_sign(Sketch& sketch) {
    add_post(sketch, 112, 200, 320, 7);
    add_panel(sketch, {54, 16, 170, 120}, 22, {40, 34, 96});
    add_panel(sketch, {44, 160, 180, 214}, 10, {34, 30, 72});
    add_panel(sketch, {12, 98, 212, 178}, 12, {72, 36, 132});
    add_arcade_tubes(sketch);
}

void add_arcade_tubes(Sketch& sketch) {
    add_joystick(sketch, {112, 90});
    add_loop(sketch, {20, 106, 204, 170}, 6, neon_violet);
    float x = 112 - demo::text_width("ARCADE", 32) / 2;
    const std::array colors{neon_pink, neon_amber, neon_green, neon_cyan, neon_amber, neon_pink};
    for (std::size_t i = 0; i < colors.size(); ++i) {
        const std::string_view letter = std::string_view{"ARCADE"}.substr(i, 1);
        const float width = demo::text_width(letter, 32);
        add_text(sketch, letter, {x + width / 2, i % 2 == 0 ? 135.0f : 141.0f}, 32, colors[i]);
        x += width;
    }
    add_text(sketch, "INSERT COIN", {112, 195}, 13.5f, neon_green);
}

void add_billboard(Sketch& sketch) {
    for (const auto& [from, to] : {std::pair{96.0f, 256.0f}, {256.0f, 96.0f}})
        sketch.fill(ribbon({{from, 184}, {to, 228}}, 3, 3), lit(post_paint, -0.3f));
    for (const float x : {96.0f, 256.0f}) add_post(sketch, x, 170, 256, 6);
    add_border(sketch, gradient({0, 0}, lit(chrome, 0.4f), {0, 172}, lit(chrome, -0.15f)));
    add_poster(sketch);
    add_slab(sketch, {4, 180, 348, 186}, post_paint);
    for (const float x : floodlights) add_slab(sketch, {x - 10, 170, x + 10, 181}, {62, 68, 96});
}

void add_billboard_lights(Sketch& sketch) {
    add_border(sketch, gradient({0, 0}, {70, 70, 116}, {0, 172}, {190, 180, 190}));
    add_poster(sketch);
    for (const float x : floodlights) {
        sketch.glow({x, 156}, 38, 36, {255, 240, 214, 70});
        sketch.glow({x, 169}, 20, 10, {255, 244, 210, 220});
        sketch.fill(box({x - 10, 171, x + 10, 181}), p3::Color{22, 24, 48});
        sketch.fill(box({x - 9, 168, x + 9, 171}, 1), p3::white);
    }
}

} // namespace town::art
