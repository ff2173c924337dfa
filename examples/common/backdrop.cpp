#include "scenery.hpp"

namespace demo {
namespace {

constexpr int layer_width = 2560;

/// A heap of round puffs on a flat base, each lit on its upper left.
void add_cloud(Sketch& sketch, Random& random, p3::Point base, float size) {
    constexpr p3::Color underside{196, 218, 250};
    for (const float tier : {1.0f, 0.62f, 0.3f}) {
        const float reach = size * (1.25f - 0.75f * tier);
        for (float x = reach; x > -reach;) {
            const float bulk = 1 - 0.8f * x * x / (reach * reach);
            const float radius = size * (0.05f + 0.2f * bulk * (0.4f + 0.6f * tier)) * random(0.8f, 1.2f);
            const p3::Point center{base.x + x, base.y - radius * 0.55f - size * 0.27f * (tier - 0.3f) * bulk};
            Path outline = ellipse(center, radius * 1.25f, radius);
            for (p3::Point& point : outline) point.y = std::min(point.y, base.y + (point.y - base.y) * 0.2f);
            sketch.fill(outline, [&](p3::Point at) {
                const float round = ((at.x - center.x) * 0.45f + at.y - center.y) / radius;
                return p3::mix(p3::white, underside, 0.62f + 0.3f * round - (base.y - at.y) / size * 2);
            });
            x -= radius * 1.15f;
        }
    }
}

/// The height of the mountains, 0 to about 1: creases of noise. They repeat every 1 in x.
float mountain_height(float x, float depth) {
    float height = 0, weight = 0.62f;
    for (int period = 9; period < 200; period = period * 2 + 1) {
        const auto scale = static_cast<float>(period);
        const float crease =
            1 - std::abs(2 * noise((x + depth * 0.04f) * scale, (depth * 0.14f + 3.3f) * scale, period) - 1);
        height += weight * crease * (period == 9 ? crease : 0.5f + height);
        weight *= 0.42f;
    }
    return height * p3::smoothstep(0.1f + depth * 1.3f) * (0.55f + 0.5f * noise(x * 5, 7, 5));
}

/// Fades the land toward `haze` below the share `start` of its height, to reach it in the last rows.
Bitmap misted(Bitmap land, p3::Color haze, float start) {
    for (int y = 0; y < land.height; ++y) {
        const float depth = (static_cast<float>(y + 3) / static_cast<float>(land.height) - start) / (1 - start);
        const p3::Color mist = p3::faded(haze, depth * std::abs(depth));
        for (int x = 0; x < land.width && mist.a > 0; ++x) {
            p3::Color& pixel = land.at(x, y);
            pixel = p3::mix(pixel, {haze.r, haze.g, haze.b, pixel.a}, static_cast<float>(mist.a) / 255);
        }
    }
    return land;
}

/// One rank of rolling hills with woods on it. `rank` runs from 0 at the back to 1 at the front.
void add_hills(Sketch& sketch, Random& random, float rank) {
    const auto crest = [rank](float x) {
        const float turn = x / layer_width;
        return 22 + 62 * rank + (84 - 36 * rank) * noise(turn * 11 + rank * 3.4f, rank * 40, 11) +
               12 * noise(turn * 29, rank * 20, 29);
    };
    const p3::Color sunny = p3::mix({150, 204, 190}, {148, 210, 136}, rank);
    const p3::Color shaded = p3::mix({112, 170, 186}, {88, 166, 138}, rank);
    Path outline{{layer_width, 200}, {0, 200}};
    std::vector<float> crests;
    for (int x = -256; x <= layer_width + 256; ++x) crests.push_back(crest(static_cast<float>(x)));
    const auto crest_at = [&](float x) { return crests[static_cast<std::size_t>(x + 256)]; };
    for (int x = 0; x <= layer_width; x += 4)
        outline.push_back({static_cast<float>(x), crest_at(static_cast<float>(x))});
    sketch.fill(outline, [&](p3::Point at) {
        const float below = at.y - crest_at(at.x), x = at.x + below;
        return p3::mix(sunny, shaded, 0.3f + (crest_at(x + 24) - crest_at(x - 24)) / 36 + below / 110);
    });
    for (int i = 0; i < 900; ++i) {
        const float x = random(0, layer_width), size = (2 + 2 * rank) * random(0.7f, 1.3f);
        if (noise(x / layer_width * 31, rank * 60, 31) < 0.55f) continue;
        const float y = crest_at(x) + random(0, 4) * static_cast<float>(i) / 200;
        const Brush brush = gradient({0, y - size * 2}, p3::mix(sunny, shaded, 0.8f), {0, y + size},
                                     p3::mix(shaded, {40, 110, 130}, 0.4f));
        for (const float copy : {x - layer_width, x, x + layer_width})
            sketch.fill(ellipse({copy, y}, size, size * 1.3f), brush);
    }
}

} // namespace

Bitmap draw_sun() {
    Sketch sketch{384, 384};
    sketch.glow({192, 192}, 190, 190, {255, 252, 226, 120});
    sketch.glow({192, 192}, 100, 100, {255, 248, 200, 235}, 0.7f);
    sketch.glow({192, 192}, 54, 54, {255, 255, 244}, 0.1f);
    return sketch.finish();
}

Bitmap draw_clouds() {
    Sketch sketch{layer_width, 320};
    Random random{21};
    add_cloud(sketch, random, {250, 190}, 190);
    add_cloud(sketch, random, {640, 290}, 90);
    add_cloud(sketch, random, {1010, 250}, 120);
    add_cloud(sketch, random, {1400, 90}, 110);
    add_cloud(sketch, random, {1750, 215}, 220);
    add_cloud(sketch, random, {2170, 300}, 70);
    add_cloud(sketch, random, {2370, 110}, 100);
    return sketch.finish();
}

Bitmap draw_mountains(p3::Color haze) {
    // A height field seen from the side, slice by slice from the front: each slice shows where it tops the last.
    constexpr int height = 288, slices = 72;
    Bitmap land = Bitmap::filled(layer_width, height);
    std::vector<float> skyline(layer_width, height), heights(layer_width);
    std::vector<p3::Color> colors(layer_width, haze);
    for (int slice = 0; slice < slices; ++slice) {
        const float depth = static_cast<float>(slice) / slices;
        for (std::size_t x = 0; x < heights.size(); x += 2)
            heights[x] = mountain_height(static_cast<float>(x) / layer_width, depth);
        for (std::size_t x = 1; x < heights.size(); x += 2)
            heights[x] = (heights[x - 1] + heights[(x + 1) % layer_width]) / 2;
        for (std::size_t x = 0; x < heights.size(); ++x) {
            const float top = std::max(1.0f, height - 30 - 40 * depth - 215 * heights[x]), bottom = skyline[x];
            if (top >= bottom) continue;
            const float slope = heights[(x + 2) % layer_width] - heights[(x + layer_width - 2) % layer_width];
            const float light = p3::smoothstep(0.5f + slope * 42);
            const p3::Color stone = p3::mix({104, 138, 206}, {164, 184, 226}, light);
            const p3::Color snow = p3::mix({178, 202, 246}, {255, 253, 250}, light);
            const p3::Color color = p3::mix(stone, snow, (heights[x] - 0.56f - std::abs(slope) * 3) * 22);
            for (int y = static_cast<int>(top); y < p3::round_up(bottom); ++y) {
                const auto row = static_cast<float>(y);
                const p3::Color here = p3::mix(color, colors[x], (row - top) / (bottom - top + 1) * 0.6f);
                p3::Color& pixel = land.at(static_cast<int>(x), y);
                pixel = over(pixel, p3::faded(here, row + 1 - top));
            }
            skyline[x] = top;
            colors[x] = color;
        }
    }
    bleed(land);
    return misted(std::move(land), haze, 0.2f);
}

Bitmap draw_hills(p3::Color haze) {
    Sketch sketch{layer_width, 192};
    Random random{9};
    for (const float rank : {0.0f, 0.5f, 1.0f}) add_hills(sketch, random, rank);
    return misted(sketch.finish(), haze, 0.55f);
}

} // namespace demo
