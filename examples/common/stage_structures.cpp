// The surfaces of cliffs, tunnels, bridges and fences.

#include "stage_kit.hpp"

namespace stages::art {
namespace {

/// One bed of rock, which reaches down behind the next.
struct Stratum {
    float top = 0;
    int faces = 0;
    p3::Color color{};
};

/// The corners along the top of a bed, across one tile. The last is the first of the next tile.
Path brow_of(const Stratum& stratum, Random& random, p3::Point shift) {
    const float width = 256 / static_cast<float>(stratum.faces);
    Path brow;
    repeat(stratum.faces, shift.x + random(0, width), width, [&](float x) {
        const float dip = 7 * std::sin(x * full_turn / 256 + stratum.top * 0.03f);
        brow.push_back({x + width * random(-0.33f, 0.33f), shift.y + stratum.top + dip + random(-6, 6)});
    });
    brow.push_back({brow[0].x + 256, brow[0].y});
    return brow;
}

/// One face of a bed, under the brow from `from` to `to`. It has a sunlit ledge, a shaded side and perhaps a crack.
void add_rock_face(Sketch& sketch, Random& random, p3::Point from, p3::Point to, p3::Color color) {
    const p3::Point foot_left{from.x - 6, from.y + 100}, foot_right{to.x - 6, to.y + 100};
    p3::Point nose = demo::between(from, to, random(0.4f, 0.8f));
    nose.y += random(4, 12);
    const p3::Point heel = demo::between(foot_left, foot_right, random(0.2f, 1));
    const auto face = [&](float light) {
        return gradient({0, nose.y}, lit(color, light + 0.06f), {0, nose.y + 70}, lit(color, light - 0.14f));
    };
    sketch.fill({{from.x, from.y - 3}, {nose.x, nose.y - random(12, 24)}, {to.x, to.y - 3}, to, from},
                p3::Color{70, 30, 60, 84});
    sketch.fill({from, to, {to.x + 1, to.y}, {foot_right.x + 1, foot_right.y}, foot_left}, face(random(-0.26f, -0.1f)));
    sketch.fill({from, nose, heel, foot_left}, face(random(-0.04f, 0.14f)));
    sketch.fill({from, to, {to.x - 2, to.y + 2}, nose, {from.x, from.y + 2}}, lit(color, 0.46f));
    Path crack{nose};
    for (int i = 0; i < 4; ++i) crack.push_back({crack.back().x + random(-6, 5), crack.back().y + random(6, 13)});
    if (random(0, 1) < 0.45f) sketch.fill(ribbon(crack, 2.6f, 0.2f), lit(color, -0.55f));
}

void add_stratum(Sketch& sketch, const Stratum& stratum, p3::Point shift) {
    Random random{static_cast<std::uint32_t>(stratum.top)};
    const Path brow = brow_of(stratum, random, shift);
    for (std::size_t i = 1; i < brow.size(); ++i) add_rock_face(sketch, random, brow[i - 1], brow[i], stratum.color);
}

Bitmap draw_crag() {
    constexpr std::array<Stratum, 5> strata{{{20, 5, {214, 142, 96}},
                                             {92, 4, {232, 178, 122}},
                                             {120, 7, {198, 122, 88}},
                                             {180, 3, {226, 164, 110}},
                                             {218, 6, {208, 146, 104}}}};
    Sketch sketch{256, 256};
    for (const float y : {-256.0f, 0.0f, 256.0f})
        for (const Stratum& stratum : strata)
            for (const float x : {-256.0f, 0.0f, 256.0f}) add_stratum(sketch, stratum, {x, y});
    sketch.fill(box({0, 0, 256, 256}), [](p3::Point at) { // fine layers of sediment
        return p3::faded({120, 56, 50, 70}, 3 * ripple(at.x / 256, at.y / 256, 5, 70) - 1.8f);
    });
    return weathered(sketch.finish(), 0.14f);
}

Bitmap draw_tiles() {
    Sketch sketch = wall_of(256, 256, {64, 32, 0.5f, 2, 2, {186, 170, 146}, {240, 224, 186}, {255, 246, 220}});
    float start = 0;
    repeat(8, 7, 32, [&](float y) { // the glaze catches the light
        repeat(5, start, 64,
               [&](float x) { sketch.stroke({{x + 7, y}, {x + 24, y}}, 2.5f, p3::faded(p3::white, 0.6f)); });
        start = -32 - start;
    });
    return sketch.finish();
}

Bitmap draw_masonry() {
    Sketch sketch = wall_of(256, 256, {128, 64, 0.5f, 3, 4, {140, 128, 126}, {218, 204, 182}, {248, 234, 208}});
    Random random{5};
    for (int i = 0; i < 70; ++i) { // the marks of the chisel
        const p3::Point at{random(4, 240), 64 * static_cast<float>(i % 4) + random(9, 50)};
        const float length = random(3, 11);
        for (const auto& [drop, color] : {std::pair{0.0f, p3::faded(ink, 0.15f)}, {1.5f, p3::faded(ivory, 0.45f)}})
            sketch.fill(demo::leaf({at.x, at.y + drop}, {at.x + length, at.y + drop - 1}, 2), color);
    }
    return weathered(sketch.finish(), 0.2f);
}

/// A round head, lit on one side, or with a negative `relief` a round hole.
void add_stud(Sketch& sketch, p3::Point at, float radius, p3::Color color, float relief) {
    sketch.fill(ellipse({at.x + 0.7f, at.y + 0.9f}, radius, radius), lit(color, -relief));
    sketch.fill(ellipse(at, radius, radius), gradient({at.x - radius, at.y - radius}, lit(color, 1.4f * relief),
                                                      {at.x + radius, at.y + radius}, color));
}

Bitmap draw_concrete() {
    constexpr p3::Color cement{204, 206, 210};
    Sketch sketch = wall_of(256, 256, {128, 128, 0, 3, 2, {120, 122, 142}, lit(cement, -0.04f), lit(cement, 0.2f)});
    Random random{9};
    for (int i = 0; i < 22; ++i) { // rain streaks under the joints
        const float x = random(0, 244), y = i % 2 == 0 ? 2 : 130;
        const p3::Rect streak{x, y, x + random(3, 12), y + random(20, 90)};
        add_shadow(sketch, streak, 0.07f);
    }
    for (const float y : {24.0f, 101.0f, 152.0f, 229.0f})
        for (const float x : {24.0f, 101.0f, 152.0f, 229.0f})
            add_stud(sketch, {x, y}, 3.5f, lit(cement, -0.2f), -0.45f);
    return weathered(sketch.finish(), 0.13f);
}

Bitmap draw_fence() {
    constexpr p3::Color paint{246, 242, 234};
    Sketch sketch{256, 128};
    for (const float y : {26.0f, 58.0f, 90.0f}) {
        add_slab(sketch, {-4, y, 260, y + 16}, paint, 2);
        sketch.fill(box({0, y + 2, 256, y + 14}), [](p3::Point at) {
            return p3::faded({150, 124, 100, 80}, 3 * demo::noise(at.x / 32, at.y / 1.5f, 8) - 1.6f);
        });
        sketch.fill(box({139, y, 145, y + 16}), p3::faded(ink, 0.25f));
    }
    add_slab(sketch, {117, 14, 139, 132}, paint, 3);
    add_shadow(sketch, {117, 17, 139, 24}, 0.3f);
    sketch.fill({{114, 12}, {128, 2}, {142, 12}}, gradient({124, 0}, p3::white, {132, 0}, lit(paint, -0.2f)));
    add_slab(sketch, {113, 11, 143, 17}, paint);
    repeat(3, 34, 32, [&](float y) { add_stud(sketch, {128, y}, 2, {150, 152, 170}, 0.4f); });
    return bled(sketch.finish());
}

constexpr p3::Color bridge_red{222, 60, 46};

void add_rivets(Sketch& sketch, p3::Point from, p3::Point to, int count) {
    repeat(count, 0, 1 / static_cast<float>(count - 1),
           [&](float t) { add_stud(sketch, demo::between(from, to, t), 2, bridge_red, 0.5f); });
}

/// An I-beam, seen from the side: a sunken web between a lit flange and a shaded one.
void add_girder(Sketch& sketch, p3::Point from, p3::Point to, float width) {
    const float up = std::atan2(to.y - from.y, to.x - from.x) - full_turn / 4;
    const auto add_strip = [&](float offset, float breadth, float light) {
        sketch.fill(ribbon({demo::toward(from, up, offset), demo::toward(to, up, offset)}, breadth, breadth),
                    lit(bridge_red, light));
    };
    add_strip(0, width, -0.1f);
    add_strip(width / 2 - 4, 3, -0.4f);
    add_strip(width / 2 - 1.5f, 3, 0.3f);
    add_strip(3.5f - width / 2, 2, 0.16f);
    add_strip(1.5f - width / 2, 3, -0.3f);
}

Bitmap draw_truss() {
    Sketch sketch{256, 256};
    add_girder(sketch, {0, 12}, {256, 244}, 16);
    add_girder(sketch, {0, 244}, {256, 12}, 16);
    add_slab(sketch, {111, 111, 145, 145}, bridge_red, 1.5f);
    for (const float y : {118.0f, 128.0f, 138.0f}) add_rivets(sketch, {118, y}, {138, y}, 3);
    for (const float x : {0.0f, 256.0f}) {
        add_girder(sketch, {x, 256}, {x, 0}, 22);
        for (const auto& [y, inward] : {std::pair{24.0f, 1.0f}, {232.0f, -1.0f}}) { // gusset plates
            const Path plate{{x - 46, y},
                             {x - 46, y + 14 * inward},
                             {x - 22, y + 38 * inward},
                             {x + 22, y + 38 * inward},
                             {x + 46, y + 14 * inward},
                             {x + 46, y}};
            sketch.stroke(plate, 3, lit(bridge_red, -0.32f));
            sketch.fill(plate, lit(bridge_red, 0.06f));
            add_rivets(sketch, {x - 36, y + 10 * inward}, {x + 36, y + 10 * inward}, 7);
            add_rivets(sketch, {x - 18, y + 28 * inward}, {x + 18, y + 28 * inward}, 4);
        }
    }
    for (const float y : {13.0f, 243.0f}) {
        add_girder(sketch, {-4, y}, {260, y}, 26);
        add_rivets(sketch, {8, y}, {248, y}, 16);
    }
    return bled(sketch.finish());
}

} // namespace

Bitmap draw_structure(int id) {
    switch (id) {
    case crag:
        return draw_crag();
    case tiles:
        return draw_tiles();
    case masonry:
        return draw_masonry();
    case concrete:
        return draw_concrete();
    case fence:
        return draw_fence();
    case truss:
        return draw_truss();
    default:
        return {};
    }
}

} // namespace stages::art
