// A small antialiased vector kit, with which the examples draw their images. Lengths are in pixels, y points down.

#ifndef DEMO_SKETCH_HPP
#define DEMO_SKETCH_HPP

#include <pseudo3d/road.hpp>

#include <functional>
#include <initializer_list>

namespace p3 = pseudo3d;

namespace demo {

inline constexpr float full_turn = 6.28318531f; ///< in radians

/// Pixels row by row from the top left, with straight alpha.
struct Bitmap {
    int width = 0, height = 0;
    std::vector<p3::Color> pixels{};

    /// A bitmap that is `color` all over.
    [[nodiscard]] static Bitmap filled(int width, int height, p3::Color color = {0, 0, 0, 0});

    [[nodiscard]] p3::Color& at(int x, int y) { return pixels[index(x, y)]; }
    [[nodiscard]] p3::Color at(int x, int y) const { return pixels[index(x, y)]; }
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    }
};

/// `top` laid over `bottom`.
[[nodiscard]] p3::Color over(p3::Color top, p3::Color bottom);

/// The colour a share `t` of the way along evenly spaced `stops`, of which there are at least two.
[[nodiscard]] p3::Color shade(std::initializer_list<p3::Color> stops, float t);

/// The same numbers from the same seed on every platform.
class Random {
public:
    explicit Random(std::uint32_t seed) : state_{seed} {}

    /// A number from `low` to `high`. Call it once a statement, or inside braces: arguments have no fixed order.
    float operator()(float low, float high);

private:
    std::uint32_t state_;
};

/// Smooth noise from 0 to 1, with features about 1 apart. It repeats every `period` in x.
[[nodiscard]] float noise(float x, float y, int period = 1 << 16);

/// The corners of an outline, or the points along a line.
using Path = std::vector<p3::Point>;

/// The point `length` away from `from`, at `angle` radians clockwise from the right.
[[nodiscard]] p3::Point toward(p3::Point from, float angle, float length);

/// The point a share `t` of the way from `from` to `to`.
[[nodiscard]] p3::Point between(p3::Point from, p3::Point to, float t);

/// A line of `steps` pieces from `from` to `to`, pulled toward `control`.
[[nodiscard]] Path curve(p3::Point from, p3::Point control, p3::Point to, int steps = 12);

/// Outlines. A leaf is pointed at both ends; a ribbon follows a line, while its width runs from `start` to `end`.
[[nodiscard]] Path ellipse(p3::Point center, float radius_x, float radius_y);
[[nodiscard]] Path box(const p3::Rect& rect, float corner_radius = 0);
[[nodiscard]] Path leaf(p3::Point from, p3::Point to, float width);
[[nodiscard]] Path ribbon(const Path& line, float start, float end);

/// The colour at each pixel's centre.
using Brush = std::function<p3::Color(p3::Point)>;

/// A brush that runs from `first` at `from` to `last` at `to`.
[[nodiscard]] Brush gradient(p3::Point from, p3::Color first, p3::Point to, p3::Color last);

/// A picture in the making. It starts clear, and what falls outside it is cut off.
class Sketch {
public:
    Sketch(int width, int height) : bitmap_{Bitmap::filled(width, height)} {}

    /// Fills any outline, convex or not.
    void fill(const Path& outline, p3::Color color);
    void fill(const Path& outline, const Brush& brush);

    /// Draws a line with round ends and joins.
    void stroke(const Path& line, float width, p3::Color color);

    /// An ellipse that fades out over the outer share `softness` of its radius: a shadow, or a light.
    void glow(p3::Point center, float radius_x, float radius_y, p3::Color color, float softness = 1);

    /// Moves the pixels that `rect` touches to the same place in `other`, and leaves them clear here.
    void cut(const p3::Rect& rect, Sketch& other);

    /// Hands the picture over; the Sketch is not to be used again.
    [[nodiscard]] Bitmap finish();

private:
    template <std::invocable<p3::Point> Paint>
    void cover(std::span<const Path> outlines, const Paint& paint);

    Bitmap bitmap_;
    std::vector<float> changes_; ///< of coverage, from each pixel to the next
};

} // namespace demo

#endif
