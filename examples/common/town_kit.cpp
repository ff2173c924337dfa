#include "town_kit.hpp"

namespace town::art {
namespace {

/// A coarse copy of a picture, to blur.
class Halo {
public:
    explicit Halo(const Bitmap& lights)
        : columns_{lights.width / cell + 3}, cells_(static_cast<std::size_t>(columns_ * (lights.height / cell + 3))) {
        for (int y = 0; y < lights.height; ++y)
            for (int x = 0; x < lights.width; ++x) gather(cells_[index(x / cell + 1, y / cell + 1)], lights.at(x, y));
        for (int pass = 0; pass < 4; ++pass) {
            blur(1);
            blur(static_cast<std::size_t>(columns_));
        }
        for (const Light& light : cells_) colors_.push_back(color_of(light));
    }

    /// The colours along row `y` of the picture, one for each column of cells.
    void row(int y, std::vector<p3::Color>& colors) const {
        colors.clear();
        for (int x = 0; x < columns_; ++x)
            colors.push_back(blend(colors_[index(x, before(y))], colors_[index(x, before(y) + 1)], y));
    }

    /// The colour in column `x` of the picture, on a row().
    [[nodiscard]] static p3::Color along(const std::vector<p3::Color>& colors, int x) {
        const auto left = static_cast<std::size_t>(before(x));
        return blend(colors[left], colors[left + 1], x);
    }

private:
    using Light = std::array<float, 4>; // red, green and blue times opacity, then opacity
    static constexpr int cell = 4;      // texels a side; there is a border of one cell

    static int before(int texel) { return (texel + cell / 2) / cell; }

    static p3::Color blend(p3::Color from, p3::Color to, int texel) {
        if (from.a == 0) return to.a == 0 ? from : p3::mix(p3::faded(to, 0), to, share(texel));
        return p3::mix(from, to.a == 0 ? p3::faded(from, 0) : to, share(texel));
    }

    static float share(int texel) { return (static_cast<float>((texel + cell / 2) % cell) + 0.5f) / cell; }

    static void gather(Light& light, p3::Color color) {
        if (color.a == 0) return;
        const float weight = static_cast<float>(color.a) / (255 * cell * cell);
        light = {light[0] + weight * static_cast<float>(color.r), light[1] + weight * static_cast<float>(color.g),
                 light[2] + weight * static_cast<float>(color.b), light[3] + weight};
    }

    static p3::Color color_of(const Light& light) {
        const auto channel = [&](float sum) { return static_cast<std::uint8_t>(sum / (light[3] + 1e-6f)); };
        return {channel(light[0]), channel(light[1]), channel(light[2]),
                static_cast<std::uint8_t>(170 * light[3] / (light[3] + 0.26f))};
    }

    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(columns_) + static_cast<std::size_t>(x);
    }

    void blur(std::size_t step) {
        const std::vector<Light> old = cells_;
        for (std::size_t i = step; i + step < old.size(); ++i)
            for (std::size_t k = 0; k < 4; ++k) cells_[i][k] = (old[i - step][k] + old[i][k] + old[i + step][k]) / 3;
    }

    int columns_;
    std::vector<Light> cells_;
    std::vector<p3::Color> colors_;
};

/// `lights` over `halo`.
Bitmap laid_over(Bitmap lights, const Halo& halo) {
    std::vector<p3::Color> colors;
    for (int y = 0; y < lights.height; ++y) {
        halo.row(y, colors);
        for (int x = 0; x < lights.width; ++x) {
            p3::Color color = Halo::along(colors, x);
            if (color.a == 0) continue;
            const int margin = std::min({x, y, lights.width - 1 - x, lights.height - 1 - y});
            if (margin < 10) color = p3::faded(color, static_cast<float>(margin) / 10);
            p3::Color& texel = lights.at(x, y);
            texel = texel.a == 0 ? color : demo::over(texel, color);
        }
    }
    return lights;
}

/// From 0 to 1: how well painted the texels are that lie `reach` to each side of (x, y).
float enclosure(const Bitmap& bitmap, int x, int y, int reach) {
    const int least = std::min(
        {bitmap.at(x - reach, y).a, bitmap.at(x + reach, y).a, bitmap.at(x, y - reach).a, bitmap.at(x, y + reach).a});
    return static_cast<float>(least) / 255;
}

} // namespace

Path closed(Path outline) {
    if (!outline.empty()) outline.push_back(outline.front());
    return outline;
}

Path joined(Path first, const Path& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Bitmap bloomed(Bitmap lights) {
    const Halo halo{lights};
    return laid_over(std::move(lights), halo);
}

Bitmap switched_on(Bitmap tubes) {
    const Halo halo{tubes};
    for (int y = 2; y < tubes.height - 2; ++y) {
        for (int x = 2; x < tubes.width - 2; ++x) {
            p3::Color& texel = tubes.at(x, y);
            if (texel.a == 255)
                texel =
                    p3::mix(texel, p3::white, 0.36f * enclosure(tubes, x, y, 1) + 0.42f * enclosure(tubes, x, y, 2));
        }
    }
    return laid_over(std::move(tubes), halo);
}

} // namespace town::art
