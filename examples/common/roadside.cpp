#include "scenery.hpp"

namespace demo {
namespace {

constexpr p3::Color foot_shade{10, 48, 44, 105};

p3::Color lit(const Foliage& foliage, float light) {
    return shade({foliage.deep, foliage.dark, foliage.light, foliage.bright}, light);
}

/// The sunlight, 0 to 1, on a ball of radius 1 at (x, y) from its centre.
float light_on_ball(float x, float y) {
    const float facing = std::sqrt(std::max(0.0f, 1 - x * x - y * y));
    return std::clamp(0.36f - 0.3f * x - 0.52f * y + 0.14f * facing, 0.0f, 1.0f);
}

/// A mass of leaves made of round clumps.
struct Crown {
    p3::Point center{};
    float radius_x = 0, radius_y = 0, leaf_size = 0;

    void add_clump(Sketch& sketch, Random& random, const Foliage& foliage, p3::Point at, float radius) const {
        const float base = light_on_ball((at.x - center.x) / radius_x, (at.y - center.y) / radius_y);
        sketch.fill(ellipse(at, radius * 0.92f, radius * 0.74f), lit(foliage, base * 0.45f));
        const int leaves = static_cast<int>(7 * radius * radius / (leaf_size * leaf_size));
        for (int i = leaves; i > 0; --i) { // from the rim inward, so that each leaf lies over the root of the last
            const float angle = static_cast<float>(i) * 2.39996f + random(-0.3f, 0.3f);
            const p3::Point spot = toward({}, angle, std::sqrt(static_cast<float>(i) / static_cast<float>(leaves)));
            const p3::Point root{at.x + spot.x * radius * 0.9f, at.y + spot.y * radius * 0.74f};
            const float light = 0.56f * base + 0.62f * light_on_ball(spot.x, spot.y) + random(-0.07f, 0.07f);
            const float lean = std::atan2(spot.y + 0.55f, spot.x) + random(-0.6f, 0.6f);
            sketch.fill(
                leaf(toward(root, lean, -leaf_size * 0.4f), toward(root, lean, leaf_size * 0.8f), leaf_size * 0.7f),
                lit(foliage, light));
        }
    }
};

struct Clump {
    p3::Point at{};
    float radius = 0;
};

void add_limb(Sketch& sketch, const Path& line, float start, float end) {
    sketch.fill(ribbon(line, start, end), p3::Color{72, 48, 44});
    Path side = line;
    for (const p3::Color color : {p3::Color{112, 76, 54}, p3::Color{156, 112, 72}}) {
        for (p3::Point& point : side) point.x -= end * 0.2f;
        sketch.fill(ribbon(side, start *= 0.52f, end *= 0.52f),
                    gradient(line.front(), color, line.back(), {52, 44, 44}));
    }
}

void add_grass(Sketch& sketch, Random& random, p3::Point center, float spread, float height) {
    for (int i = 0; i < static_cast<int>(spread * 0.8f); ++i) {
        const p3::Point root{center.x + random(-spread, spread), center.y + random(-2, 5)};
        const p3::Point tip{root.x + height * random(-0.5f, 0.5f), root.y - height * random(0.4f, 1)};
        sketch.fill(leaf(root, tip, height * 0.2f), lit({}, random(0.35f, 0.8f)));
    }
}

/// One drooping bough of a pine, with its needles.
void add_bough(Sketch& sketch, Random& random, const Foliage& foliage, p3::Point root, p3::Point tip, float light) {
    const Path spine = curve(root, {p3::mix(root.x, tip.x, 0.45f), p3::mix(root.y, tip.y, 0.85f)}, tip, 8);
    const float size = 12 + 0.11f * std::hypot(tip.x - root.x, tip.y - root.y);
    for (std::size_t i = spine.size() - 1; i > 0; --i) {
        const float angle = std::atan2(spine[i].y - spine[i - 1].y, spine[i].x - spine[i - 1].x);
        const float outer = static_cast<float>(i) / 8;
        for (const float side : {-0.75f, 0.75f, 0.0f}) {
            const p3::Point end = toward(spine[i], angle + side + random(-0.2f, 0.2f), size * (1.3f - 0.5f * outer));
            const float upper = end.y < spine[i].y + size * 0.6f ? 0.08f : -0.06f;
            sketch.fill(leaf(spine[i - 1], end, size * 0.42f),
                        lit(foliage, light * (0.15f + outer * outer * 0.85f) + upper + random(-0.04f, 0.04f)));
        }
    }
}

void add_frond(Sketch& sketch, Random& random, const Foliage& foliage, const Path& spine, float light) {
    for (std::size_t i = 3; i < spine.size(); ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(spine.size());
        const float angle = std::atan2(spine[i].y - spine[i - 1].y, spine[i].x - spine[i - 1].x);
        const float length = 24 + 50 * std::sin(t * 2.9f);
        for (const float side : {-1.0f, 1.0f}) {
            p3::Point tip = toward(spine[i], angle + side * (1.05f - 0.65f * t) + random(-0.08f, 0.08f), length * 0.8f);
            const float upper = tip.y < spine[i].y ? 0.14f : -0.1f;
            tip.y += length * 0.42f;
            sketch.fill(leaf(spine[i], tip, 10), lit(foliage, light + upper + 0.15f * t + random(-0.06f, 0.06f)));
        }
    }
    sketch.fill(ribbon(spine, 6, 1), lit(foliage, light + 0.35f));
}

/// A faceted stone: each face runs from an edge of `rim` to `peak`, under a flat cap.
void add_stone(Sketch& sketch, const Path& rim, p3::Point peak) {
    const auto grain = [](float light) {
        return [light](p3::Point at) {
            const float mottle = 0.1f * noise(at.x / 26, at.y / 9) + 0.06f * noise(at.x / 4, at.y / 3);
            return shade({{58, 62, 92}, {118, 118, 140}, {190, 180, 172}, {248, 236, 212}},
                         light + mottle - at.y / 900);
        };
    };
    sketch.fill(rim, grain(0.4f));
    Path cap;
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const p3::Point from = rim[i], to = rim[(i + 1) % rim.size()];
        const float angle = std::atan2(to.y - from.y, to.x - from.x);
        cap.push_back(between(from, peak, 0.6f));
        sketch.fill({from, to, peak}, grain(0.52f + 0.34f * std::cos(angle + 0.95f)));
    }
    sketch.fill(cap, grain(0.7f));
}

} // namespace

Bitmap draw_broadleaf(const Foliage& foliage) {
    Sketch sketch{768, 768};
    Random random{11};
    const Crown crown{{384, 300}, 330, 270, 21};
    sketch.glow({410, 738}, 320, 30, foot_shade, 0.4f);
    for (const Clump& clump : {Clump{{290, 440}, 100}, {{480, 440}, 105}, {{384, 330}, 170}})
        crown.add_clump(sketch, random, {foliage.deep, foliage.deep, foliage.dark, foliage.dark}, clump.at,
                        clump.radius);
    add_limb(sketch, curve({380, 620}, {350, 520}, {220, 430}), 36, 16);
    add_limb(sketch, curve({388, 600}, {440, 510}, {550, 440}), 36, 14);
    add_limb(sketch, curve({346, 742}, {376, 726}, {378, 640}), 20, 30);
    add_limb(sketch, curve({426, 742}, {394, 726}, {392, 640}), 20, 30);
    add_limb(sketch, curve({386, 742}, {372, 600}, {396, 400}), 64, 36);
    constexpr std::array<Clump, 16> clumps{{{{590, 455}, 92},
                                            {{170, 450}, 92},
                                            {{660, 365}, 90},
                                            {{104, 360}, 88},
                                            {{610, 250}, 100},
                                            {{160, 245}, 102},
                                            {{520, 150}, 105},
                                            {{380, 104}, 108},
                                            {{255, 150}, 105},
                                            {{440, 415}, 92},
                                            {{530, 345}, 108},
                                            {{300, 400}, 88},
                                            {{215, 330}, 100},
                                            {{455, 230}, 104},
                                            {{375, 320}, 92},
                                            {{305, 220}, 100}}};
    for (const Clump& clump : clumps) crown.add_clump(sketch, random, foliage, clump.at, clump.radius);
    add_grass(sketch, random, {386, 744}, 62, 26);
    return sketch.finish();
}

Bitmap draw_pine(const Foliage& foliage) {
    Sketch sketch{448, 768};
    Random random{5};
    sketch.glow({236, 744}, 205, 23, foot_shade, 0.4f);
    add_limb(sketch, curve({224, 746}, {222, 650}, {224, 560}), 40, 28);
    sketch.fill({{224, 60}, {356, 636}, {224, 655}, {92, 636}}, foliage.deep);
    for (int tier = 10; tier >= 0; --tier) {
        const float t = static_cast<float>(tier) / 10;
        const p3::Point root{224, 26 + 380 * t + 140 * t * t};
        for (const float side : {1.0f, -1.0f, 0.78f, -0.74f, 0.46f, -0.42f, 0.16f, -0.12f}) {
            const float drop = (26 + 50 * t) * (1 + 0.5f * std::sqrt(1 - side * side));
            const p3::Point tip{root.x + side * (14 + 172 * t) * random(0.88f, 1.04f), root.y + drop + random(-6, 6)};
            add_bough(sketch, random, foliage, root, tip, 0.92f - 0.32f * side - 0.14f * t);
        }
    }
    for (const float x : {14.0f, -14.0f, 0.0f})
        sketch.fill(leaf({224, 14}, {224 + x, 52}, 10), lit(foliage, 0.6f - x / 70));
    sketch.fill(leaf({224, 30}, {224, 2}, 7), foliage.light);
    add_grass(sketch, random, {224, 748}, 38, 20);
    return sketch.finish();
}

Bitmap draw_palm(const Foliage& foliage) {
    Sketch sketch{640, 768};
    Random random{3};
    const p3::Point top{330, 200};
    const auto add_fronds = [&](std::initializer_list<float> angles, float length, float light) {
        for (const float degrees : angles) {
            const float angle = p3::radians(degrees - 90);
            p3::Point tip = toward(top, angle, length * (0.72f + 0.28f * std::abs(std::cos(angle))));
            const p3::Point control = between(top, {tip.x, tip.y - 70}, 0.62f);
            tip.y += 62;
            add_frond(sketch, random, foliage, curve(top, control, tip, 26), light - 0.12f * std::cos(angle));
        }
    };
    sketch.glow({350, 746}, 220, 21, foot_shade, 0.5f);
    add_fronds({-140, 135, -108, 104, -58, 52, -8}, 255, 0.24f);
    const Path trunk = curve({316, 748}, {268, 470}, top, 26);
    for (std::size_t i = trunk.size() - 1; i > 0; --i) {
        const float width = 46 - 0.8f * static_cast<float>(i);
        const p3::Point left{trunk[i].x - width / 2, trunk[i].y}, right{trunk[i].x + width / 2, trunk[i].y + 14};
        sketch.fill(ribbon({between(trunk[i], trunk[i - 1], 1.1f), trunk[i]}, width - 4, width + 1),
                    gradient(left, {232, 190, 128}, right, {98, 68, 54}));
    }
    for (const p3::Point nut : {p3::Point{310, 222}, {348, 224}, {329, 234}})
        sketch.fill(ellipse(nut, 15, 17),
                    gradient({nut.x - 9, nut.y - 9}, {170, 120, 56}, {nut.x + 9, nut.y + 9}, {66, 44, 34}));
    add_fronds({-84, 80, -32, 27}, 280, 0.54f);
    add_fronds({-116, 112, -60, 58}, 185, 0.64f);
    add_grass(sketch, random, {318, 749}, 42, 24);
    return sketch.finish();
}

Bitmap draw_bush(const Foliage& foliage, p3::Color flowers) {
    Sketch sketch{384, 216};
    Random random{8};
    const Crown crown{{188, 130}, 170, 110, 14};
    sketch.glow({198, 196}, 184, 19, foot_shade, 0.4f);
    constexpr std::array<Clump, 7> clumps{{{{246, 96}, 64},
                                           {{164, 76}, 72},
                                           {{304, 152}, 54},
                                           {{98, 116}, 56},
                                           {{64, 162}, 44},
                                           {{228, 152}, 60},
                                           {{140, 156}, 56}}};
    for (const Clump& clump : clumps) {
        crown.add_clump(sketch, random, foliage, clump.at, clump.radius);
        for (int i = 0; i < 7; ++i) {
            const p3::Point at{clump.at.x + clump.radius * random(-0.7f, 0.7f),
                               clump.at.y + clump.radius * random(-0.6f, 0.3f)};
            const p3::Color color = p3::mix(flowers, p3::white, random(0, 0.5f));
            for (int petal = 0; petal < 5; ++petal)
                sketch.fill(leaf(at, toward(at, at.x + full_turn * static_cast<float>(petal) / 5, 7), 6), color);
            sketch.fill(ellipse(at, 1.6f, 1.6f), p3::Color{255, 236, 120});
        }
    }
    return sketch.finish();
}

Bitmap draw_rock() {
    Sketch sketch{384, 216};
    Random random{2};
    sketch.glow({200, 195}, 182, 20, foot_shade, 0.4f);
    add_stone(sketch, {{52, 190}, {60, 112}, {104, 42}, {172, 14}, {238, 40}, {286, 116}, {296, 190}, {180, 200}},
              {150, 76});
    add_stone(sketch, {{228, 198}, {240, 146}, {282, 118}, {328, 138}, {350, 194}, {296, 204}}, {276, 150});
    add_stone(sketch, {{22, 198}, {34, 170}, {64, 158}, {94, 176}, {100, 201}, {60, 205}}, {56, 176});
    add_grass(sketch, random, {130, 202}, 36, 24);
    add_grass(sketch, random, {226, 203}, 18, 20);
    return sketch.finish();
}

Bitmap draw_arrow_sign() {
    Sketch sketch{384, 384};
    Random random{4};
    sketch.glow({198, 369}, 180, 14, foot_shade, 0.5f);
    for (const float x : {92.0f, 292.0f}) {
        sketch.fill(box({x - 10, 200, x + 10, 370}),
                    gradient({x - 8, 0}, {236, 240, 246}, {x + 10, 0}, {104, 112, 136}));
        sketch.fill(box({x - 10, 200, x + 10, 250}), gradient({0, 215}, {20, 24, 50, 170}, {0, 250}, {20, 24, 50, 0}));
        add_grass(sketch, random, {x, 371}, 18, 22);
    }
    sketch.fill(box({8, 10, 380, 220}, 22), p3::Color{110, 116, 140});
    sketch.fill(box({4, 4, 376, 214}, 22), gradient({0, 0}, p3::white, {0, 214}, {216, 222, 234}));
    sketch.fill(box({15, 15, 365, 203}, 13), gradient({0, 15}, {255, 218, 56}, {60, 203}, {255, 166, 20}));
    for (const float x : {42.0f, 138.0f, 234.0f})
        sketch.fill({{x, 36}, {x + 50, 36}, {x + 108, 109}, {x + 50, 182}, {x, 182}, {x + 58, 109}},
                    p3::Color{32, 34, 54});
    sketch.fill({{110, 15}, {210, 15}, {120, 203}, {20, 203}},
                gradient({0, 15}, {255, 255, 255, 50}, {0, 203}, {255, 255, 255, 0}));
    return sketch.finish();
}

} // namespace demo
