// Painters that let a test see what was painted.
#pragma once

#include <pseudo3d/road.hpp>

namespace support {

/// Keeps the calls of the two required operations.
struct Recorder {
    std::vector<std::pair<pseudo3d::Trapezoid, pseudo3d::Color>> fills;
    std::vector<pseudo3d::Blit> blits;

    void fill(const pseudo3d::Trapezoid& shape, pseudo3d::Color color) { fills.emplace_back(shape, color); }
    void draw(const pseudo3d::Blit& blit) { blits.push_back(blit); }

    /// Whether every call is well formed and inside `area`.
    [[nodiscard]] bool inside(const pseudo3d::Rect& area) const {
        const auto across = [&](float left, float right) {
            return area.left <= left && left <= right && right <= area.right;
        };
        const auto down = [&](float top, float bottom) {
            return area.top <= top && top < bottom && bottom <= area.bottom;
        };
        const auto good_fill = [&](const auto& call) {
            const pseudo3d::Trapezoid& t = call.first;
            return down(t.top, t.bottom) && across(t.top_left, t.top_right) && across(t.bottom_left, t.bottom_right);
        };
        const auto good_blit = [&](const pseudo3d::Blit& blit) {
            const pseudo3d::Rect &to = blit.target, &from = blit.source;
            return down(to.top, to.bottom) && across(to.left, to.right) && !from.empty() && from.left >= 0 &&
                   from.top >= 0 && from.right <= 1 && from.bottom <= 1;
        };
        return std::all_of(fills.begin(), fills.end(), good_fill) && std::all_of(blits.begin(), blits.end(), good_blit);
    }
};

/// Keeps bands too.
struct BandRecorder : Recorder {
    struct Kept {
        int top = 0, bottom = 0;
        std::vector<pseudo3d::Border> borders;
        std::vector<pseudo3d::Color> colors;
    };
    std::vector<Kept> bands; ///< from the bottom up

    void fill_band(const pseudo3d::Band& band) {
        const auto above =
            std::partition_point(bands.begin(), bands.end(), [&](auto& kept) { return kept.top > band.top; });
        bands.insert(above, {band.top,
                             band.bottom,
                             {band.borders.begin(), band.borders.end()},
                             {band.colors.begin(), band.colors.end()}});
    }
};

/// Paints from the two required operations alone, as a back end that antialiases does: each shape is blended on its
/// own by the share of a pixel that it covers. An image is a flat rectangle in its tint.
struct Raster {
    int width, height;
    std::vector<pseudo3d::Color> pixels;

    Raster(int columns, int rows, pseudo3d::Color blank = {255, 0, 255})
        : width{columns}, height{rows}, pixels(static_cast<std::size_t>(columns * rows), blank) {}

    pseudo3d::Color& at(int x, int y) { return pixels.at(static_cast<std::size_t>(y * width + x)); }

    void fill(const pseudo3d::Trapezoid& t, pseudo3d::Color color) {
        constexpr int lines = 4;
        for (auto y = static_cast<int>(t.top); static_cast<float>(y) < t.bottom; ++y) {
            const double top = std::fmax(y, t.top), bottom = std::fmin(y + 1, t.bottom);
            std::array<double, lines> left{}, right{};
            for (std::size_t i = 0; i < lines; ++i) {
                const double k =
                    (top + (bottom - top) * (static_cast<double>(i) + 0.5) / lines - t.top) / (t.bottom - t.top);
                left[i] = t.top_left + (t.bottom_left - t.top_left) * k;
                right[i] = t.top_right + (t.bottom_right - t.top_right) * k;
            }
            const double end = std::fmax(right.front(), right.back());
            for (auto x = static_cast<int>(std::fmin(left.front(), left.back())); x < end && x < width; ++x) {
                double covered = 0;
                for (std::size_t i = 0; i < lines; ++i)
                    covered += std::clamp(right[i] - x, 0.0, 1.0) - std::clamp(left[i] - x, 0.0, 1.0);
                blend(at(x, y), color, covered / lines * (bottom - top) * color.a / 255);
            }
        }
    }

    void draw(const pseudo3d::Blit& blit) {
        const pseudo3d::Rect& to = blit.target;
        fill({to.top, to.bottom, to.left, to.right, to.left, to.right}, blit.tint);
    }

private:
    static void blend(pseudo3d::Color& under, pseudo3d::Color over, double share) {
        const auto channel = [share](int a, int b) {
            return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
        };
        under = {channel(under.r, over.r), channel(under.g, over.g), channel(under.b, over.b)};
    }
};

/// Takes every call and does nothing.
struct Blind {
    int calls = 0;
    void fill(const pseudo3d::Trapezoid& /*shape*/, pseudo3d::Color /*color*/) { ++calls; }
    void draw(const pseudo3d::Blit& /*blit*/) { ++calls; }
};

/// The greatest difference in red, green or blue.
inline int difference(pseudo3d::Color a, pseudo3d::Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

} // namespace support
