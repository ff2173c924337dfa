// The images that repeat over the ground, and the sign at the fork.
#pragma once

#include "common/art.hpp"

namespace stages {

enum Image : int { chequer = demo::image::count, waves, grit, tufts, fork_sign, image_end };

/// A square image that tiles, from its colour at each place from 0 to 1.
template <std::invocable<float, float> ColorAt>
demo::Bitmap tile(int side, ColorAt color_at) {
    demo::Bitmap bitmap = demo::Bitmap::filled(side, side);
    const auto share = [side](int i) { return (static_cast<float>(i) + 0.5f) / static_cast<float>(side); };
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) bitmap.at(x, y) = color_at(share(x), share(y));
    return bitmap;
}

/// Noise with so many features across and down, which tiles both ways.
inline float ripple(float u, float v, int across, float down) {
    const auto at = [&](float row) { return demo::noise(u * static_cast<float>(across), row * down, across); };
    return p3::mix(at(v + 1), at(v), p3::smoothstep(4 * v - 3));
}

/// Light and dark specks, to lay over any colour.
inline p3::Color speck(float noise, p3::Color light, p3::Color dark) {
    return noise > 0.5f ? p3::faded(light, 2 * noise - 1) : p3::faded(dark, 1 - 2 * noise);
}

inline demo::Bitmap draw_fork_sign() {
    demo::Sketch sketch{384, 320};
    for (const float x : {84.0f, 284.0f}) sketch.fill(demo::box({x, 150, x + 16, 316}, 4), {150, 158, 176});
    sketch.fill(demo::box({8, 8, 376, 200}, 22), p3::white);
    sketch.fill(demo::box({18, 18, 366, 190}, 14), {18, 122, 84});
    for (const float side : {-1.0f, 1.0f}) {
        const auto at = [side](float x, float y) { return p3::Point{192 + side * x, y}; };
        sketch.stroke(demo::curve(at(0, 166), at(0, 100), at(86, 80)), 26, p3::white);
        sketch.fill({at(70, 40), at(146, 66), at(90, 122)}, p3::white);
    }
    return sketch.finish();
}

inline demo::Bitmap draw_image(int id) {
    switch (id) {
    case chequer:
        return tile(64, [](float u, float v) { return (u < 0.5f) == (v < 0.5f) ? p3::white : p3::Color{28, 30, 44}; });
    case waves:
        return tile(256, [](float u, float v) {
            const float swell = 0.65f * ripple(u, v, 12, 4) + 0.35f * ripple(u, v, 40, 9);
            return swell > 0.62f ? p3::faded(p3::white, (swell - 0.62f) * 7)
                                 : p3::faded({8, 70, 160, 150}, (0.55f - swell) * 3);
        });
    case grit:
        return tile(256, [](float u, float v) {
            return speck(0.6f * ripple(u, v, 128, 48) + 0.4f * ripple(u, v, 20, 5), {255, 255, 255, 34},
                         {20, 16, 30, 44});
        });
    case tufts:
        return tile(256, [](float u, float v) {
            return speck(0.5f * ripple(u, v, 64, 20) + 0.5f * ripple(u, v, 7, 4), {226, 255, 130, 150},
                         {10, 70, 50, 170});
        });
    default:
        return draw_fork_sign();
    }
}

template <demo::ImageStore P>
void load_images(P& painter) {
    demo::load_images(painter);
    for (int id = chequer; id < image_end; ++id) {
        const demo::Bitmap bitmap = draw_image(id);
        painter.set_image(id, bitmap.pixels, bitmap.width, bitmap.height);
    }
}

} // namespace stages
