// The images that repeat over the ground.

#include "stage_kit.hpp"

namespace stages::art {
namespace {

/// A square image that tiles, from its colour at each place from 0 to 1.
template <std::invocable<float, float> ColorAt>
Bitmap tile(int side, ColorAt color_at) {
    Bitmap bitmap = Bitmap::filled(side, side);
    const auto share = [side](int i) { return (static_cast<float>(i) + 0.5f) / static_cast<float>(side); };
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) bitmap.at(x, y) = color_at(share(x), share(y));
    return bitmap;
}

/// Light and dark specks, to lay over any colour.
p3::Color speck(float noise, p3::Color light, p3::Color dark) {
    return noise > 0.5f ? p3::faded(light, 2 * noise - 1) : p3::faded(dark, 1 - 2 * noise);
}

} // namespace

Bitmap draw_ground(int id) {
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
        return {};
    }
}

} // namespace stages::art
