// What grows in the foggy forest.

#include "town_kit.hpp"

namespace town::art {
namespace {

constexpr p3::Color bark{88, 64, 56};

/// The middle of the tall conifer's trunk at height `y`.
p3::Point on_trunk(float y) { return {88 + 2.2f * std::sin((512 - y) / 75), y}; }

void add_bare_trunk(Sketch& sketch) {
    const Brush brush = [](p3::Point at) {
        const float across = (at.x - on_trunk(at.y).x) / (2 + at.y / 45);
        const p3::Color wood = lit(bark, 0.4f * noise(at.x / 1.8f, at.y / 16) - 0.3f - 0.26f * across);
        return p3::mix(wood, {50, 96, 56}, (at.y - 470) / 60 - 0.3f * across * (at.y > 440 ? 1.0f : 0.0f));
    };
    Path line;
    repeat(21, 512, -25, [&](float y) { line.push_back(on_trunk(y)); });
    sketch.fill(ribbon(line, 23, 2), brush);
    sketch.fill(joined(curve({62, 512}, {78, 504}, {79, 456}, 8), curve({99, 456}, {99, 504}, {115, 512}, 8)), brush);
}

/// A dead branch, with one twig.
void add_snag(Sketch& sketch, float y, float reach) {
    const p3::Point root = on_trunk(y);
    const Path line = curve(root, {root.x + 0.6f * reach, y + 9}, {root.x + reach, y + 2}, 5);
    sketch.fill(ribbon(line, 5, 1.2f), lit(bark, -0.4f));
    sketch.fill(ribbon({line[3], {line[3].x + 0.25f * reach, y + 15}}, 2, 0.8f), lit(bark, -0.4f));
}

/// A bough that sags and lifts at its tip, with needles hanging from it.
void add_hanging_bough(Sketch& sketch, Random& random, float y, float reach, float light) {
    const p3::Point root = on_trunk(y);
    const float length = std::abs(reach), size = 10 + 0.24f * length;
    const Path spine = curve(root, {root.x + 0.6f * reach, y + 6 + 0.42f * length},
                             {root.x + reach, y + 6 + 0.3f * length}, 3 + static_cast<int>(length / 6));
    const auto needles = [&](float more) { return shade({{8, 34, 40}, {18, 70, 58}, {58, 122, 76}}, light + more); };
    for (std::size_t i = 1; i < spine.size(); ++i) {
        const float out = static_cast<float>(i) / static_cast<float>(spine.size());
        const float angle = full_turn / 4 - std::copysign(0.05f + 0.55f * out, reach) + random(-0.25f, 0.25f);
        sketch.fill(leaf(spine[i - 1], toward(spine[i], angle, size * (1.15f - 0.8f * out) * random(0.7f, 1.2f)), 7.5f),
                    needles(0.3f * out - 0.3f));
    }
    sketch.fill(ribbon(spine, 6, 1.5f), needles(0.15f));
}

void add_fern_frond(Sketch& sketch, const Path& spine, float light) {
    const auto green = [light](float more) {
        return shade({{14, 62, 52}, {40, 130, 62}, {150, 210, 90}}, light + more);
    };
    for (std::size_t i = 3; i < spine.size(); ++i) {
        const float t = static_cast<float>(i) / static_cast<float>(spine.size());
        const float angle = std::atan2(spine[i].y - spine[i - 1].y, spine[i].x - spine[i - 1].x);
        const float length = 2 + 14 * std::sin(0.6f + 2.5f * t);
        for (const float side : {-1.0f, 1.0f}) {
            const p3::Point tip = toward(spine[i], angle + side * (1.3f - 0.5f * t), length);
            sketch.fill(leaf(spine[i], tip, 5 - 2 * t), green(0.2f * t + (tip.y < spine[i].y ? 0.08f : -0.1f)));
        }
    }
    sketch.fill(ribbon(spine, 2.2f, 0.8f), green(0.25f));
}

} // namespace

void add_tall_trunk(Sketch& sketch) {
    Random random{14};
    for (const auto& [y, reach] : {std::pair{262.0f, 46.0f}, {284, -42}, {312, 30}, {342, -26}, {376, 19}})
        add_snag(sketch, y, reach);
    add_bare_trunk(sketch);
    repeat(13, 1, -1.0f / 12, [&](float t) {
        const float y = 10 + 150 * t + 56 * t * t, spread = 7 + 70 * std::sin(1.95f * t);
        for (const float side : {1.0f, -1.0f, 0.42f, -0.38f}) {
            const float height = y + random(-6, 6) * t, reach = side * spread * random(0.66f, 1.02f);
            add_hanging_bough(sketch, random, height, reach, 0.45f - 0.2f * side);
        }
    });
    sketch.fill(leaf(on_trunk(24), on_trunk(1), 5), p3::Color{18, 70, 58});
}

void add_fern(Sketch& sketch) {
    constexpr p3::Point root{96, 112};
    const auto add_fronds = [&](std::initializer_list<p3::Point> tips, float light) {
        for (const p3::Point tip : tips) {
            const p3::Point control{root.x + 0.35f * tip.x, root.y - tip.y - 0.5f * std::abs(tip.x)};
            add_fern_frond(sketch, curve(root, control, {root.x + tip.x, root.y - tip.y}, 17), light - tip.x / 700);
        }
    };
    add_fronds({{-88, 46}, {87, 50}, {-34, 100}, {26, 104}}, 0.22f);
    add_fronds({{-66, 74}, {64, 78}, {-80, 14}, {82, 17}}, 0.44f);
    add_fronds({{-6, 80}, {-44, 36}, {46, 40}}, 0.64f);
}

} // namespace town::art
