// The paint on the road.

#include "stage_kit.hpp"

namespace stages::art {
namespace {

constexpr p3::Color road_paint{252, 252, 246};

/// A mark that is one white outline, 128 wide.
Bitmap draw_mark(int height, const Path& outline) {
    Sketch sketch{128, height};
    sketch.fill(outline, road_paint);
    return bled(sketch.finish());
}

Path left_arrow() {
    Path outline = curve({112, 140}, {112, 58}, {56, 52});
    const Path inside = curve({56, 98}, {84, 102}, {84, 150});
    outline.insert(outline.end(), {{56, 4}, {6, 76}, {56, 146}});
    outline.insert(outline.end(), inside.begin(), inside.end());
    outline.insert(outline.end(), {{84, 252}, {112, 252}});
    return outline;
}

Bitmap draw_pit_box() {
    Sketch sketch{128, 256};
    sketch.fill(box({4, 4, 124, 252}), p3::faded(gold, 0.14f));
    for (const float x : {2.0f, 118.0f}) sketch.fill(box({x, 2, x + 8, 254}), gold);
    for (const float y : {2.0f, 214.0f}) {
        for (const float bar : {y, y + 34}) sketch.fill(box({2, bar, 126, bar + 6}), gold);
        repeat(5, 4, 22,
               [&](float x) { sketch.fill({{x + 22, y + 4}, {x + 32, y + 4}, {x + 10, y + 36}, {x, y + 36}}, gold); });
    }
    demo::add_text(sketch, "PIT", {63, 150}, 46, gold);
    sketch.fill({{64, 70}, {94, 100}, {94, 114}, {64, 88}, {34, 114}, {34, 100}}, gold);
    return bled(sketch.finish());
}

/// The chevrons move down the road by a share `phase` of their spacing.
Bitmap draw_boost_pad(float phase) {
    constexpr p3::Color neon{70, 236, 255}, bed{26, 22, 96};
    Sketch sketch{128, 256};
    for (const float margin : {2.0f, 3.5f, 5.0f})
        sketch.fill(box(inset({0, 0, 128, 256}, margin), 18 - margin), p3::faded(neon, 0.3f));
    sketch.fill(box({7, 7, 121, 249}, 11), lit(neon, 0.6f));
    sketch.fill(box({11, 11, 117, 245}, 8), bed);
    sketch.fill(box({16, 14, 112, 242}, 5), [=](p3::Point at) {
        const float wave = (at.y - 0.8f * std::abs(at.x - 64)) / 64 + phase;
        const float behind = 64 * (wave - std::floor(wave)); // texels from the front of the chevron
        const p3::Color fire = shade({ivory, gold, {255, 110, 30}}, behind / 26);
        const p3::Color trail = shade({{226, 40, 130}, {84, 28, 130}, bed, {70, 34, 130}}, (behind - 26) / 38);
        const p3::Color color = p3::mix(trail, fire, std::min(behind, 27 - behind) * 0.7f);
        return p3::faded(behind < 1.5f ? p3::mix(bed, fire, behind / 1.5f) : color,
                         std::min(at.y - 14, 242 - at.y) / 14);
    });
    return bled(sketch.finish());
}

} // namespace

Bitmap draw_marking(int id) {
    if (id >= boost_pad && id < boost_pad + boost_frames)
        return draw_boost_pad(static_cast<float>(id - boost_pad) / boost_frames);
    switch (id) {
    case arrow_ahead:
        return draw_mark(256, {{64, 3}, {112, 112}, {78, 112}, {78, 252}, {50, 252}, {50, 112}, {16, 112}});
    case arrow_left:
        return draw_mark(256, left_arrow());
    case grid_slot:
        return draw_mark(128, {{2, 2}, {126, 2}, {126, 126}, {116, 126}, {116, 22}, {12, 22}, {12, 126}, {2, 126}});
    case pit_box:
        return draw_pit_box();
    default:
        return {};
    }
}

} // namespace stages::art
