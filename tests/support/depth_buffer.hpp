// A rasteriser in doubles that keeps the nearest triangle at each sample. It shares no code with the library.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

namespace support {

class DepthBuffer {
public:
    struct Vertex {
        double x = 0, y = 0, distance = 1; ///< the first two in pixels, before the roll
    };

    static constexpr int fine = 3; ///< samples along each side of a pixel
    static constexpr int nothing = -1;

    /// A positive `roll` raises the right of the picture.
    DepthBuffer(int width, int height, double roll)
        : width_{fine * width}, height_{fine * height}, roll_{roll * std::numbers::pi / 180},
          samples_(static_cast<std::size_t>(width_ * height_)) {}

    /// Adds a quad of some `material`. Of two in one plane, the later wins.
    void add(std::array<Vertex, 4> quad, int material) {
        for (Vertex& at : quad) {
            const double x = fine * at.x - width_ / 2.0, y = fine * at.y - height_ / 2.0;
            at = {width_ / 2.0 + x * std::cos(roll_) + y * std::sin(roll_),
                  height_ / 2.0 + y * std::cos(roll_) - x * std::sin(roll_), at.distance};
        }
        add(quad[0], quad[1], quad[2], material);
        add(quad[0], quad[2], quad[3], material);
    }

    /// Whether any sample in pixel (x, y) or within `reach` samples of it has a material that passes `test`.
    template <std::predicate<int> Test>
    [[nodiscard]] bool any_near(int x, int y, int reach, Test test) const {
        for (int row = std::max(fine * y - reach, 0); row < std::min(fine * (y + 1) + reach, height_); ++row)
            for (int column = std::max(fine * x - reach, 0); column < std::min(fine * (x + 1) + reach, width_);
                 ++column)
                if (test(samples_[index(column, row)].material)) return true;
        return false;
    }

private:
    struct Sample {
        double nearness = 0;
        int material = nothing;
    };

    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width_) + static_cast<std::size_t>(x);
    }

    void add(const Vertex& a, const Vertex& b, const Vertex& c, int material) {
        const double area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        if (std::abs(area) < 1e-9) return;
        const auto first = [](double place, int end) {
            return static_cast<int>(std::ceil(std::clamp(place - 0.5, 0.0, 1.0 * end)));
        };
        for (int row = first(std::min({a.y, b.y, c.y}), height_), end = first(std::max({a.y, b.y, c.y}), height_);
             row < end; ++row) {
            const double y = row + 0.5;
            double left = 1e300, right = -1e300;
            for (const auto& [from, to] : {std::pair{&a, &b}, {&b, &c}, {&c, &a}}) {
                if ((from->y <= y) == (to->y <= y)) continue;
                const double x = from->x + (to->x - from->x) * (y - from->y) / (to->y - from->y);
                left = std::min(left, x);
                right = std::max(right, x);
            }
            for (int column = first(left, width_), stop = first(right, width_); column < stop; ++column) {
                const double x = column + 0.5;
                const double of_b = ((x - a.x) * (c.y - a.y) - (c.x - a.x) * (y - a.y)) / area;
                const double of_c = ((b.x - a.x) * (y - a.y) - (x - a.x) * (b.y - a.y)) / area;
                const double nearness = (1 - of_b - of_c) / a.distance + of_b / b.distance + of_c / c.distance;
                Sample& sample = samples_[index(column, row)];
                if (nearness >= sample.nearness * (1 - 1e-7)) sample = {nearness, material};
            }
        }
    }

    int width_, height_;
    double roll_;
    std::vector<Sample> samples_;
};

} // namespace support
