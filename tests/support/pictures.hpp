// Pictures of a World, for the suites that test the View.
#pragma once

#include "painters.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/mesh.hpp>
#include <pseudo3d/view.hpp>

namespace support {

namespace p3 = pseudo3d;

inline constexpr p3::Color grey{200, 200, 200}, magenta{255, 0, 255};

/// A canvas on which image 0 is plain white.
struct Picture {
    std::vector<p3::Color> pixels;
    p3::Canvas canvas;

    explicit Picture(int width = 480, int height = 270)
        : pixels(static_cast<std::size_t>(width * height)), canvas{pixels, width, height} {
        canvas.set_image(0, {&p3::white, 1}, 1, 1);
    }

    [[nodiscard]] p3::Color at(const p3::Frame& frame, const p3::Position& where) const {
        return at(frame.to_screen(where));
    }
    [[nodiscard]] p3::Color at(const std::optional<p3::Projected>& point) const {
        return at(point.value_or(p3::Projected{}).x, point.value_or(p3::Projected{}).y);
    }
    [[nodiscard]] p3::Color at(double x, double y) const {
        return pixels.at(static_cast<std::size_t>(static_cast<int>(y) * canvas.width() + static_cast<int>(x)));
    }

    /// The number of pixels that differ from those of `other` by more than `most`.
    [[nodiscard]] std::size_t unlike(const Picture& other, int most) const {
        std::size_t found = 0;
        for (std::size_t i = 0; i < pixels.size(); ++i)
            found += difference(pixels[i], other.pixels[i]) > most ? 1U : 0U;
        return found;
    }

    [[nodiscard]] auto count(p3::Color color) const { return std::count(pixels.begin(), pixels.end(), color); }
};

/// One stage on which all the ground is grey, with no fog.
inline p3::Level grey_level(std::vector<p3::StageSection> sections) {
    const p3::Stripes same{grey, grey};
    return {.stages = {{.sections = std::move(sections)}},
            .images = {{"block", {}}},
            .theme = {.look = {{magenta, magenta, {0, 0, 0}}, same, same, same, grey}, .fog = 0}};
}

/// Fills a mesh's quads on a canvas, as a GPU would. Every image is white.
inline void rasterise(const p3::Mesh<>& mesh, p3::Canvas& canvas) {
    const std::span<const p3::Corner> corners = mesh.vertices();
    for (std::size_t i = 0; i < corners.size(); i += 4)
        canvas.fill_patch({corners[i], corners[i + 1], corners[i + 2], corners[i + 3]});
}

/// The canvas as a GPU would be: it tiles polygons exactly, and has nothing smoother.
struct Exact {
    p3::Canvas& canvas;
    void fill(const p3::Trapezoid& shape, p3::Color color) { canvas.fill(shape, color); }
    void draw(const p3::Blit& blit) { canvas.draw(blit); }
    void fill_patch(const p3::Patch& patch) { canvas.fill_patch(patch); }
    void draw_patch(int id, const p3::Patch& patch) { canvas.draw_patch(id, patch); }
};

} // namespace support
