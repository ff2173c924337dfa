#include "scenery.hpp"

namespace demo {
namespace {

constexpr int layer_width = 2560;

/// A round billow with smaller ones along its top, lit on its upper left and flattened along the cloud's `base`.
void add_billow(Sketch& sketch, Random& random, p3::Point center, float radius, float base) {
    const Brush brush = [&](p3::Point at) {
        const float round = ((at.x - center.x) * 0.5f + at.y - center.y) / radius;
        const float low = 1 - (base - at.y) / (radius * 1.3f);
        return shade({p3::white, {236, 244, 255}, {190, 214, 250}},
                     0.34f + 0.34f * round + 0.36f * std::max(low, 0.0f));
    };
    const auto add_puff = [&](p3::Point at, float size) {
        Path outline = ellipse(at, size * 1.2f, size);
        for (p3::Point& point : outline) point.y = std::min(point.y, base + (point.y - base) * 0.15f);
        sketch.fill(outline, brush);
    };
    add_puff(center, radius * 0.85f);
    for (const float angle : {-3.1f, -2.5f, -1.9f, -1.3f, -0.7f, -0.1f}) {
        const p3::Point out = toward({}, angle + random(-0.2f, 0.2f), radius * 0.68f);
        add_puff({center.x + out.x * 1.25f, center.y + out.y}, radius * random(0.26f, 0.44f));
    }
}

/// A heap of billows, tall ones behind low ones, that reaches about `size` to either side.
void add_cloud(Sketch& sketch, Random& random, p3::Point base, float size) {
    const float lean = random(-0.3f, 0.3f);
    const auto add = [&](float x, float height, float radius) {
        const p3::Point center{base.x + size * (x + random(-0.06f, 0.06f)), base.y - size * height};
        add_billow(sketch, random, center, size * radius * random(0.85f, 1.15f), base.y);
    };
    add(lean, 0.3f, 0.33f);
    add(lean < 0 ? lean + 0.5f : lean - 0.5f, 0.2f, 0.25f);
    for (const float x : {0.8f, -0.8f, 0.52f, -0.5f, 0.16f, -0.18f}) add(x, 0.06f, 0.25f - 0.16f * std::abs(x));
}

struct Peak {
    float x = 0, depth = 0, height = 0;
};

constexpr auto peaks = std::to_array<Peak>({{0.03f, 0.7f, 0.74f},
                                            {0.1f, 0.5f, 0.52f},
                                            {0.17f, 0.8f, 0.9f},
                                            {0.23f, 0.45f, 0.55f},
                                            {0.31f, 0.75f, 0.66f},
                                            {0.39f, 0.4f, 0.46f},
                                            {0.45f, 0.85f, 0.72f},
                                            {0.52f, 0.7f, 1},
                                            {0.585f, 0.5f, 0.66f},
                                            {0.66f, 0.85f, 0.8f},
                                            {0.73f, 0.4f, 0.48f},
                                            {0.8f, 0.7f, 0.88f},
                                            {0.86f, 0.85f, 0.7f},
                                            {0.93f, 0.45f, 0.52f}});

/// The height of the mountains, 0 to about 1: pyramids, creased by noise. They repeat every 1 in x.
float mountain_height(float x, float depth) {
    const float bent = x + 0.016f * (noise(x * 24, depth * 9, 24) - 0.5f);
    float height = 0;
    for (const Peak& peak : peaks) {
        const float apart = std::abs(bent - peak.x);
        height = std::max(height, peak.height - 7 * std::min(apart, 1 - apart) - 1.1f * std::abs(depth - peak.depth));
    }
    float weight = 0.13f;
    for (const int period : {37, 83, 181}) {
        const auto scale = static_cast<float>(period);
        height += weight * (0.3f - std::abs(2 * noise(bent * scale + depth * 3, depth * scale * 0.16f, period) - 1));
        weight *= 0.36f;
    }
    return std::max(height, 0.0f);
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
    sketch.glow({192, 192}, 190, 190, {255, 255, 250, 150});
    sketch.glow({192, 192}, 96, 96, {255, 250, 222, 240}, 0.6f);
    sketch.glow({192, 192}, 60, 60, {255, 255, 246}, 0.08f);
    return sketch.finish();
}

Bitmap draw_clouds() {
    Sketch sketch{layer_width, 320};
    Random random{21};
    add_cloud(sketch, random, {250, 190}, 190);
    add_cloud(sketch, random, {640, 250}, 90);
    add_cloud(sketch, random, {1010, 235}, 120);
    add_cloud(sketch, random, {1400, 100}, 110);
    add_cloud(sketch, random, {1750, 215}, 220);
    add_cloud(sketch, random, {2120, 260}, 70);
    add_cloud(sketch, random, {2370, 110}, 100);
    return sketch.finish();
}

Bitmap draw_mountains(p3::Color haze) {
    // A height field seen from the side, slice by slice from the front: each slice shows where it tops the last.
    constexpr int height = 288, slices = 100;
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
            const float top = std::max(1.0f, height - 30 - 30 * depth - 220 * heights[x]), bottom = skyline[x];
            if (top >= bottom) continue;
            const float slope = heights[(x + 2) % layer_width] - heights[(x + layer_width - 2) % layer_width];
            const float light = p3::smoothstep(0.5f + slope * 34);
            const p3::Color stone = p3::mix({100, 136, 208}, {160, 182, 228}, light);
            const p3::Color snow = p3::mix({178, 202, 246}, {255, 253, 250}, light);
            const p3::Color color = p3::mix(stone, snow, (heights[x] - 0.5f - std::abs(slope) * 7) * 30);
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
    return misted(std::move(land), haze, 0.2f);
}

Bitmap draw_hills(p3::Color haze) {
    Sketch sketch{layer_width, 192};
    Random random{9};
    for (const float rank : {0.0f, 0.5f, 1.0f}) add_hills(sketch, random, rank);
    return misted(sketch.finish(), haze, 0.55f);
}

} // namespace demo
