// Compares an engine's picture with the canvas's.
//
// An engine filters images as the smooth canvas does, and has hard edges like the crisp one. A pixel is a stray if it
// lies well outside the colours that the two have round it. A few strays fall on fine detail; a gap, a seam or a
// sprite that shows through a hill makes many of them, or a line of them on flat colour.
#pragma once

#include "common/png.hpp"

#include <filesystem>

namespace engines {

namespace p3 = pseudo3d;

/// One scene on the canvas, both ways.
struct Reference {
    demo::Bitmap smooth, crisp;
};

/// How far an engine may be from the canvas.
struct Tolerance {
    int reach = 1;         ///< in pixels, round each one
    int levels = 24;       ///< in any channel, outside the colours in that reach
    double share = 0.0003; ///< of all pixels, that may stray
    int line = 6;          ///< strays in a row or in a column, where the canvas is flat
    double mean = 1.5;     ///< levels of plain difference, over the whole picture
};

/// SDL's software renderer truncates vertices and texels, and filters each rectangle by itself.
inline constexpr Tolerance software_tolerance{.reach = 3, .share = 0.0005, .mean = 5};

struct Difference {
    demo::Bitmap strays; ///< white where there is one
    double share = 0, mean = 0;
    int line = 0;

    [[nodiscard]] bool within(const Tolerance& tolerance) const {
        return share <= tolerance.share && line <= tolerance.line && mean <= tolerance.mean;
    }
};

inline constexpr std::array channels{&p3::Color::r, &p3::Color::g, &p3::Color::b};

enum class Stray : std::uint8_t { none, on_detail, on_flat };

inline Stray stray_at(const Reference& reference, p3::Color color, int x, int y, const Tolerance& tolerance) {
    const int width = reference.smooth.width, height = reference.smooth.height;
    Stray worst = Stray::none;
    for (const auto channel : channels) {
        if (std::abs(color.*channel - reference.smooth.at(x, y).*channel) <= tolerance.levels) continue;
        int low = 255, high = 0;
        for (int j = std::max(y - tolerance.reach, 0); j <= std::min(y + tolerance.reach, height - 1); ++j) {
            for (int i = std::max(x - tolerance.reach, 0); i <= std::min(x + tolerance.reach, width - 1); ++i) {
                const int smooth = reference.smooth.at(i, j).*channel, crisp = reference.crisp.at(i, j).*channel;
                low = std::min({low, smooth, crisp});
                high = std::max({high, smooth, crisp});
            }
        }
        if (color.*channel < low - tolerance.levels || color.*channel > high + tolerance.levels)
            worst = std::max(worst, high - low <= tolerance.levels / 2 ? Stray::on_flat : Stray::on_detail);
    }
    return worst;
}

/// The pictures are of one size.
inline Difference compare(const Reference& reference, const demo::Bitmap& actual, const Tolerance& tolerance) {
    const demo::Bitmap& expected = reference.smooth;
    Difference difference{demo::Bitmap::filled(expected.width, expected.height, {0, 0, 0})};
    std::vector<int> down(static_cast<std::size_t>(expected.width));
    for (int y = 0; y < expected.height; ++y) {
        for (int x = 0, across = 0; x < expected.width; ++x) {
            for (const auto channel : channels)
                difference.mean += std::abs(actual.at(x, y).*channel - expected.at(x, y).*channel);
            const Stray stray = stray_at(reference, actual.at(x, y), x, y, tolerance);
            int& column = down[static_cast<std::size_t>(x)];
            column = stray == Stray::on_flat ? column + 1 : 0;
            across = stray == Stray::on_flat ? across + 1 : 0;
            if (stray == Stray::none) continue;
            difference.line = std::max({difference.line, across, column});
            difference.share += 1;
            difference.strays.at(x, y) = p3::white;
        }
    }
    difference.share /= static_cast<double>(expected.pixels.size());
    difference.mean /= 3 * static_cast<double>(expected.pixels.size());
    return difference;
}

/// Prints the verdict. A failure leaves its three pictures in the current folder.
inline bool report(const std::string& name, const Reference& reference, const demo::Bitmap& actual,
                   const Tolerance& tolerance) {
    const Difference difference = compare(reference, actual, tolerance);
    const bool passed = difference.within(tolerance);
    std::printf("%-6s %-28s strays %.4f%%, longest line %d, mean difference %.2f\n", passed ? "ok" : "FAILED",
                name.c_str(), 100 * difference.share, difference.line, difference.mean);
    if (passed) return true;
    for (const auto& [kind, picture] :
         {std::pair{"expected", &reference.smooth}, {"actual", &actual}, {"strays", &difference.strays}}) {
        const std::string path = std::filesystem::absolute(name + "-" + kind + ".png").string();
        const std::string error = demo::write_png(path, *picture);
        std::printf("       %s\n", (error.empty() ? path : error).c_str());
    }
    return false;
}

} // namespace engines
