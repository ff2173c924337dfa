#include "demo.hpp"

namespace demo {
namespace {

constexpr auto ramps = std::to_array<p3::Ramp>({{20, 0, 0, 0, 2, 960.0f},
                                                {28, 0, 0.48f},
                                                {30, 0.48f, 0.48f},
                                                {24, 0.48f, 0},
                                                {14, 0, 0},
                                                {32, 0, -0.52f},
                                                {34, -0.52f, -0.52f},
                                                {28, -0.52f, 0},
                                                {22, 0, 0.38f},
                                                {34, 0.38f, -0.38f},
                                                {24, -0.38f, 0},
                                                {32, 0, 0}});

/// Palms by the start line, then broadleaf woods, and pines on the high ground.
int tree_at(double share_of_lap, Random& random) {
    const double place = share_of_lap + random(-0.04f, 0.04f);
    if (place < 0.13 || place > 0.85) return image::palm;
    return place > 0.45 && place < 0.7 ? image::pine : image::broadleaf;
}

/// Adds a tree on either side every `every` along the track, with a bush or a rock between each two.
void plant(p3::TrackBuilder& builder, double every, float scale) {
    Random random{7};
    for (int i = 0; i < static_cast<int>(builder.length() / every); ++i) {
        for (const float side : {-1.0f, 1.0f}) {
            const auto add = [&](int id, double z) {
                const float offset = side * random(1.6f, 2.8f);
                builder.prop(prop(id, z, offset, scale * random(0.85f, 1.15f)));
            };
            add(tree_at(i * every / builder.length(), random), i * every);
            add(random(0, 1) < 0.7f ? image::bush : image::rock, (i + 0.5) * every);
        }
    }
}

/// Puts the car `distance` ahead of `camera`, and has it lean fully into a curve of `full_curve`.
Scene follow(const p3::Track& track, p3::Camera camera, float distance, float full_curve) {
    const double z = camera.z + distance;
    camera.y += track.height_at(z);
    return {camera, player_car(z, 0, track.curve_at(z) * camera.curve_strength / full_curve)};
}

} // namespace

p3::Track track(bool hills) {
    constexpr double segment = p3::TrackOptions{}.segment_length;
    p3::TrackBuilder builder;
    for (p3::Section section : sections) {
        const double start = builder.length(), quarter = section.segments * segment / 4;
        if (!hills) section.rise = 0;
        builder.section(section);
        if (section.curve == 0) continue;
        p3::Prop sign = prop(image::arrow_sign, start + quarter, section.curve > 0 ? -1.35f : 1.35f);
        sign.mirrored = section.curve < 0;
        builder.props(sign, {.every = 9 * segment, .until = start + 3 * quarter});
    }
    plant(builder, 7 * segment, 1);
    return builder.build();
}

p3::Theme theme() {
    return {.backdrop = {
                {.id = image::sun,
                 .width = 0.38f,
                 .height = 0.38f,
                 .gap = 3.5f,
                 .x = -0.12f,
                 .lift = 0.18f,
                 .rate = 0.0004f},
                {.id = image::clouds, .width = 2.6f, .height = 0.325f, .lift = 0.13f, .rate = 0.0008f},
                {.id = image::mountains, .width = 2.4f, .height = 0.27f, .lift = -0.02f, .rate = 0.0014f},
                {.id = image::hills, .width = 2, .height = 0.15f, .lift = -0.035f, .rate = 0.0028f},
            }};
}

p3::Prop player_car(double z, float offset, float lean) {
    const int pose = p3::pixel_from(std::abs(p3::limited(lean, -1, 1)) * (lean_poses - 1));
    p3::Prop car = prop(image::player + pose, z, offset);
    car.mirrored = pose > 0 && lean < 0;
    return car;
}

Scene drive(const p3::Track& track, double z, float curve_strength) {
    return follow(track, {.y = 1000, .z = z, .curve_strength = curve_strength}, 890, 4);
}

p3::Track ramp_track() {
    p3::TrackBuilder builder{{.segment_length = 240, .curve_meaning = p3::CurveMeaning::slope, .slope_step = 86}};
    for (const p3::Ramp& ramp : ramps) builder.ramp(ramp);
    plant(builder, 1680, 0.6f);
    return builder.build();
}

p3::Theme ramp_theme() {
    p3::Theme day = theme();
    day.kerb_width = 130.0f / 960;
    for (p3::Backdrop& layer : day.backdrop) { // for gentler curves, and less sky
        layer.rate *= 8;
        for (float* length : {&layer.width, &layer.height, &layer.lift}) *length *= 0.76f;
    }
    return day;
}

Scene ramp_drive(const p3::Track& track, double z, float curve_strength) {
    const p3::Camera camera{
        .y = 980, .z = z, .field_of_view = 72, .horizon = 0.38f, .curve_strength = curve_strength, .widest = 1};
    return follow(track, camera, 1140, 0.52f);
}

} // namespace demo
