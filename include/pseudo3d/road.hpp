// pseudo3d/road.hpp: OutRun-style roads for any engine. One file, C++20, MIT licence.
//
// It turns a track into plain drawing calls, and owns no window, pixels or game loop. Its priorities, in order:
// a right and steady picture, a small interface, speed.
//
//     TrackBuilder -> Track -> Projector::project(camera) -> Frame -> paint(theme) -> your Painter
//
//     namespace p3 = pseudo3d;
//     struct MyPainter {
//         void fill(const p3::Trapezoid&, p3::Color) {} // two triangles in one colour
//         void draw(const p3::Blit&) {}                 // a rectangle of an image
//     };
//     void drive(MyPainter& painter, double z) {
//         static const p3::Track track =
//             p3::TrackBuilder{}.section({.segments = 200, .curve = 3, .rise = 1600}).build();
//         static p3::Projector projector;
//         const p3::Camera camera = p3::chase(track, {.z = z});
//         p3::paint(projector.project(track, camera, {.width = 1280, .height = 720}), p3::Theme{}, painter);
//     }
//
// Coordinates. World x points right, y up and z along the track; an `offset` is an x in half-widths of the road.
// Screen y points down, and pixel (i, j) covers [i, i+1) x [j, j+1). Angles are in degrees.
//
// Errors. Data is checked once, when built: see refuse(). Calls made each frame never throw, and allocate nothing
// once warm; given a bad camera they yield an empty Frame that says why.
//
// Limits. 4,194,304 segments and as many props, 65,536 drawn segments, 16,384 pixels a side.

#ifndef PSEUDO3D_ROAD_HPP
#define PSEUDO3D_ROAD_HPP

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "pseudo3d needs C++20: compile with -std=c++20 or /std:c++20"
#else

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// std::min and std::max always name their type here, which keeps them clear of the macros in windows.h.
namespace pseudo3d {

// ==== Limits and errors ==========================================================================================

inline constexpr std::string_view version = "0.1.0";

inline constexpr int max_segments = 4'194'304;   ///< in one Track
inline constexpr int max_props = 4'194'304;      ///< in one Track
inline constexpr int max_draw_segments = 65'536; ///< in one Frame
inline constexpr int max_pixels = 16'384;        ///< on one side of a viewport
inline constexpr int max_lanes = 16;             ///< on one carriageway
inline constexpr float max_curve = 1000;         ///< to either side
inline constexpr float max_size = 1e9f;          ///< of any height, width or x, in world units

/// False for NaN and infinity, also under -ffast-math, which removes std::isfinite.
template <std::floating_point T>
[[nodiscard]] bool is_finite(const T& value) {
    using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    constexpr auto exponent = static_cast<Bits>(sizeof(T) == 4 ? 0x7f80'0000 : 0x7ff0'0000'0000'0000);
    Bits bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    const volatile Bits hidden = bits; // or the optimiser knows the test for what it is, and removes it too
    return (hidden & exponent) != exponent;
}

/// Whether `value` is a number from `low` to `high`.
template <std::floating_point T>
[[nodiscard]] bool within(const T& value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    return is_finite(value) && value >= low && value <= high;
}

/// `value` clamped to `low`..`high`. NaN and infinity count as zero.
template <std::floating_point T>
[[nodiscard]] T limited(const T& value, std::type_identity_t<T> low, std::type_identity_t<T> high) {
    return std::clamp<T>(is_finite(value) ? value : 0, low, high);
}

/// Checks data field by field and keeps the first fault, as in "section 3: curve is NaN; allowed: -1000 to 1000".
class Checker {
public:
    /// Names what the next fields belong to, with its index from 0 if it is one of many. `name` is not copied.
    Checker& item(std::string_view name, std::optional<std::size_t> index = {}) {
        name_ = name;
        index_ = index;
        return *this;
    }

    /// Requires `value` to be a number from `low` to `high`.
    Checker& range(std::string_view field, double value, double low, double high) {
        if (within(value, low, high)) return *this;
        return fail(std::string{field} + " is " + text(value) + "; allowed: " + text(low) + " to " + text(high));
    }

    /// Records any other fault of the current item.
    Checker& fail(std::string_view fault) {
        if (!error_.empty()) return *this;
        error_.append(name_).append(index_ ? " " + std::to_string(*index_) : "").append(": ").append(fault);
        return *this;
    }

    /// The first fault; empty if there is none.
    [[nodiscard]] const std::string& error() const { return error_; }

    /// A number as messages show it.
    [[nodiscard]] static std::string text(double value) {
        std::array<char, 32> digits{};
        const bool whole = within(value, -1e12, 1e12) && value == std::floor(value);
        static_cast<void>(std::snprintf(digits.data(), digits.size(), "%.*g", whole ? 13 : 7, value));
        return std::string_view{digits.data()}.find("nan") == std::string_view::npos ? digits.data() : "NaN";
    }

private:
    std::string_view name_;
    std::optional<std::size_t> index_;
    std::string error_;
};

/// Where refuse() sends its message when exceptions are off. The program aborts if the handler returns.
inline void (*error_handler)(const char* message) = [](const char* message) {
    static_cast<void>(std::fprintf(stderr, "pseudo3d: %s\n", message));
};

/// Does nothing if `error` is empty. Otherwise throws it as std::invalid_argument or, with exceptions off, hands
/// it to error_handler. Whatever is built this way has an error() or error_in() that gives the message first.
inline void refuse(const std::string& error) {
    if (error.empty()) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw std::invalid_argument{error};
#else
    error_handler(error.c_str());
    std::abort();
#endif
}

// ==== Numbers, colours and shapes ================================================================================

/// Degrees to radians.
[[nodiscard]] constexpr float radians(float degrees) { return degrees * 0.017453292519943295f; }

/// `from` at t = 0, `to` at t = 1.
template <std::floating_point T>
[[nodiscard]] constexpr T mix(T from, std::type_identity_t<T> to, std::type_identity_t<T> t) {
    return from + (to - from) * t;
}

/// An S-curve from 0 at t <= 0 to 1 at t >= 1.
template <std::floating_point T>
[[nodiscard]] constexpr T smoothstep(T t) {
    t = std::clamp<T>(t, 0, 1);
    return t * t * (3 - 2 * t);
}

/// `value` moved toward `target` over `seconds`, the same at any frame rate. It closes 63% of the gap in
/// 1 / `response` seconds. A time or response that is negative or not finite moves nothing.
template <std::floating_point T>
[[nodiscard]] T ease(T value, std::type_identity_t<T> target, double response, double seconds) {
    return mix(value, target, static_cast<T>(1 - std::exp(-limited(response, 0, 1e9) * limited(seconds, 0, 1e9))));
}

/// `value` modulo a positive `period`, in [0, period). NaN and infinity give 0.
[[nodiscard]] inline double wrap(double value, double period) {
    if (!is_finite(value)) return 0;
    if (value >= 0 && value < period) return value;
    const double rest = std::fmod(value, period);
    const double wrapped = rest < 0 ? rest + period : rest;
    return wrapped < period ? wrapped : 0;
}

/// Red, green, blue and opacity, in that order in memory. Not premultiplied.
struct Color {
    std::uint8_t r = 0, g = 0, b = 0, a = 255;
    friend constexpr bool operator==(Color, Color) = default;
};

/// The tint that changes nothing.
inline constexpr Color white{255, 255, 255};

/// `from` at t = 0, `to` at t = 1, rounded; t is clamped.
[[nodiscard]] inline Color mix(Color from, Color to, float t) {
    const auto share = static_cast<int>(limited(t, 0, 1) * 65536);
    const auto channel = [share](int a, int b) {
        return static_cast<std::uint8_t>(a + (((b - a) * share + 32768) >> 16));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

/// `color` with its opacity multiplied by `opacity`, 0 to 1.
[[nodiscard]] inline Color faded(Color color, float opacity) {
    return mix(Color{color.r, color.g, color.b, 0}, color, opacity);
}

/// A place on the screen, in pixels.
struct Point {
    float x = 0, y = 0;
};

/// An upright rectangle. It is empty unless left < right and top < bottom.
struct Rect {
    float left = 0, top = 0, right = 0, bottom = 0;
    [[nodiscard]] constexpr float width() const { return right - left; }
    [[nodiscard]] constexpr float height() const { return bottom - top; }
    [[nodiscard]] constexpr bool empty() const { return !(left < right && top < bottom); }
};

/// The part that two rectangles share.
[[nodiscard]] constexpr Rect overlap(const Rect& a, const Rect& b) {
    return {std::max<float>(a.left, b.left), std::max<float>(a.top, b.top), std::min<float>(a.right, b.right),
            std::min<float>(a.bottom, b.bottom)};
}

/// The pixels that a view fills: 1 to max_pixels a side, with the top left corner within max_pixels of (0, 0).
struct Viewport {
    int width = 0, height = 0;
    int x = 0, y = 0;

    /// Whether it keeps to those limits.
    [[nodiscard]] constexpr bool valid() const {
        return std::min<int>(width, height) >= 1 && std::max<int>(width, height) <= max_pixels &&
               std::min<int>(x, y) >= -max_pixels && std::max<int>(x, y) <= max_pixels;
    }

    /// The same pixels as a Rect; empty if it is not valid.
    [[nodiscard]] constexpr Rect rect() const {
        if (!valid()) return {};
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(x + width),
                static_cast<float>(y + height)};
    }
};

// ==== The Painter ================================================================================================

/// A shape with level top and bottom: two y values, then the x of its four corners. Left is never past right.
struct Trapezoid {
    float top = 0, bottom = 0;
    float top_left = 0, top_right = 0, bottom_left = 0, bottom_right = 0;
};

/// A rectangle of an image, stretched over a rectangle of the screen.
struct Blit {
    int id = 0;              ///< which image; a Painter skips an id that it has no image for
    Rect source{0, 0, 1, 1}; ///< in fractions of the image, from its top left; may be thinner than one texel
    Rect target{};           ///< in pixels
    bool mirrored = false;   ///< the source's left side goes to the target's right
    Color tint = white;      ///< multiplies each texel, opacity included
};

/// What paint() draws on. Blending is always source-over, and every call lies inside the viewport.
template <class P>
concept Painter = requires(P& painter, const Trapezoid& shape, Color color, const Blit& blit) {
    painter.fill(shape, color);
    painter.draw(blit);
};

/// A straight line down a Band: its x at the band's top and at its bottom.
struct Border {
    float top = 0, bottom = 0;
};

/// Whole rows cut into abutting colours: colors[i] lies between borders[i] and borders[i + 1], left to right.
struct Band {
    int top = 0, bottom = 0;
    std::span<const Border> borders{};
    std::span<const Color> colors{};
};

/// Optional: fills a Band with no seam between its colours. Without it, ground is painted in nested layers.
template <class P>
concept BandPainter = Painter<P> && requires(P& painter, const Band& band) { painter.fill_band(band); };

/// A corner of a Patch: its place in pixels, its place in an image (0 to 1), and its colour or tint.
struct Corner {
    float x = 0, y = 0, u = 0, v = 0;
    Color color = white;
};

/// The triangles (0, 1, 2) and (0, 2, 3), in either winding, across which u, v and each channel run linearly.
/// As on a GPU, a patch covers the pixels whose centres it holds, so neighbours tile with no gap or overlap.
using Patch = std::array<Corner, 4>;

/// Optional: fills a Patch with its corner colours. Without it, paint_patch() fills small flat cells.
template <class P>
concept GradientPainter = Painter<P> && requires(P& painter, const Patch& patch) { painter.fill_patch(patch); };

/// Optional: draws an image over a Patch, tinted by its corners. Without it, paint_patch() draws one-row strips.
template <class P>
concept TexturePainter =
    Painter<P> && requires(P& painter, int id, const Patch& patch) { painter.draw_patch(id, patch); };

// ==== Clipped shapes on any Painter ==============================================================================

/// The pixels of one row of a triangle, with u, v, red, green, blue and opacity (0 to 255) along them.
struct PatchRow {
    int y = 0, left = 0, right = 0; ///< pixels left to right - 1 of row y; never empty
    std::array<float, 6> start{};   ///< the values at the centre of the first pixel
    std::array<float, 6> step{};    ///< their change from one pixel to the next
};

namespace detail {

/// Of no use as a coordinate past this: floats no longer tell pixels apart.
inline constexpr float max_coordinate = 1e15f;

template <class Vertex>
[[nodiscard]] bool placed(const Vertex& vertex) {
    return within(vertex.x, -max_coordinate, max_coordinate) && within(vertex.y, -max_coordinate, max_coordinate);
}

[[nodiscard]] inline bool placed(const Rect& rect) {
    return placed(Point{rect.left, rect.top}) && placed(Point{rect.right, rect.bottom}) && !rect.empty();
}

/// The least whole number at or above `value`, which must fit an int. Without SSE4, std::ceil is slow.
[[nodiscard]] constexpr int round_up(float value) {
    const auto whole = static_cast<int>(value);
    return whole + static_cast<int>(static_cast<float>(whole) < value);
}

/// The first pixel whose centre is at or past `place`.
[[nodiscard]] constexpr int pixel_from(float place) { return round_up(place - 0.5f); }

[[nodiscard]] inline std::array<float, 6> values(const Corner& corner) {
    const auto channel = [](std::uint8_t value) { return static_cast<float>(value); };
    const Color color = corner.color;
    return {corner.u, corner.v, channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

template <class Visit>
void scan_triangle(Corner a, Corner b, Corner c, const Rect& clip, Visit& visit) {
    if (b.y < a.y) std::swap(a, b);
    if (c.y < b.y) std::swap(b, c);
    if (b.y < a.y) std::swap(a, b);
    const float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    if (std::abs(area) < 1e-9f) return;
    const auto at_a = values(a), at_b = values(b), at_c = values(c);
    PatchRow row;
    std::array<float, 6> down{};
    for (std::size_t i = 0; i < down.size(); ++i) {
        row.step[i] = ((at_b[i] - at_a[i]) * (c.y - a.y) - (at_c[i] - at_a[i]) * (b.y - a.y)) / area;
        down[i] = ((at_c[i] - at_a[i]) * (b.x - a.x) - (at_b[i] - at_a[i]) * (c.x - a.x)) / area;
    }
    // Both triangles at an edge walk it from its upper end, so they agree on every pixel.
    const auto column = [&clip](const Corner& from, const Corner& to, float y) {
        return pixel_from(std::clamp(mix(from.x, to.x, (y - from.y) / (to.y - from.y)), clip.left, clip.right));
    };
    const int end = pixel_from(std::clamp(c.y, clip.top, clip.bottom));
    for (row.y = pixel_from(std::clamp(a.y, clip.top, clip.bottom)); row.y < end; ++row.y) {
        const float y = static_cast<float>(row.y) + 0.5f;
        row.left = column(a, c, y);
        row.right = y < b.y ? column(a, b, y) : column(b, c, y);
        if (row.right < row.left) std::swap(row.left, row.right);
        if (row.left == row.right) continue;
        const float x = static_cast<float>(row.left) + 0.5f;
        for (std::size_t i = 0; i < down.size(); ++i)
            row.start[i] = at_a[i] + row.step[i] * (x - a.x) + down[i] * (y - a.y);
        visit(static_cast<const PatchRow&>(row));
    }
}

/// A convex outline of up to 8 corners, with room for what clipping adds.
struct Outline {
    std::array<Corner, 16> corners{};
    std::size_t count = 0;

    void add(const Corner& corner) {
        if (count < corners.size()) corners[count++] = corner;
    }

    /// Keeps the part where `axis` is at least `limit` (side 1) or at most `limit` (side -1).
    void cut(float Corner::* axis, float limit, float side) {
        const auto inside = [&](const Corner& corner) { return (corner.*axis - limit) * side >= 0; };
        if (std::all_of(corners.data(), corners.data() + count, inside)) return;
        const Outline whole = *this;
        count = 0;
        for (std::size_t i = 0; i < whole.count; ++i) {
            const Corner &here = whole.corners[i], &next = whole.corners[i + 1 == whole.count ? 0 : i + 1];
            if (inside(here)) add(here);
            if (inside(here) == inside(next)) continue;
            // Always from the inner end, so that two outlines cut a shared edge at the same point.
            const Corner &from = inside(here) ? here : next, &to = inside(here) ? next : here;
            const float t = (limit - from.*axis) / (to.*axis - from.*axis);
            Corner corner{mix(from.x, to.x, t), mix(from.y, to.y, t), mix(from.u, to.u, t), mix(from.v, to.v, t),
                          mix(from.color, to.color, t)};
            corner.*axis = limit;
            add(corner);
        }
    }

    void clip(const Rect& rect) {
        cut(&Corner::y, rect.top, 1);
        cut(&Corner::y, rect.bottom, -1);
        cut(&Corner::x, rect.left, 1);
        cut(&Corner::x, rect.right, -1);
        for (Corner& corner : std::span{corners.data(), count})
            corner = {std::clamp(corner.x, rect.left, rect.right), std::clamp(corner.y, rect.top, rect.bottom),
                      limited(corner.u, 0, 1), limited(corner.v, 0, 1), corner.color};
    }
};

/// `clip`, kept to where a viewport can be.
[[nodiscard]] inline Rect on_screen(const Rect& clip) {
    constexpr float most = 2 * max_pixels;
    return placed(clip) ? overlap(clip, {-most, -most, most, most}) : Rect{};
}

} // namespace detail

/// Calls `visit` with each row of pixels that `patch` covers inside `clip`: all that a software Painter needs to
/// offer the two patch operations. A patch with a corner that is not finite covers nothing.
template <std::invocable<const PatchRow&> Visit>
void scan_patch(const Patch& patch, const Rect& clip, Visit visit) {
    const Rect area = detail::on_screen(clip);
    if (area.empty() || !std::all_of(patch.begin(), patch.end(), detail::placed<Corner>)) return;
    detail::scan_triangle(patch[0], patch[1], patch[2], area, visit);
    detail::scan_triangle(patch[0], patch[2], patch[3], area, visit);
}

/// Draws the part of `blit` that is inside `clip`, with its source cut to match.
template <Painter P>
void paint_blit(Blit blit, const Rect& clip, P& painter) {
    if (!detail::placed(blit.target) || !detail::placed(blit.source) || blit.tint.a == 0) return;
    const Rect whole = blit.target, source = blit.source;
    blit.target = overlap(whole, detail::on_screen(clip));
    if (blit.target.empty()) return;
    const auto u = [&](float x) {
        const float t = (blit.mirrored ? whole.right - x : x - whole.left) / whole.width();
        return limited(mix(source.left, source.right, t), 0, 1);
    };
    const auto v = [&](float y) {
        return limited(mix(source.top, source.bottom, (y - whole.top) / whole.height()), 0, 1);
    };
    blit.source = {u(blit.target.left), v(blit.target.top), u(blit.target.right), v(blit.target.bottom)};
    if (blit.mirrored) std::swap(blit.source.left, blit.source.right);
    if (!blit.source.empty()) painter.draw(static_cast<const Blit&>(blit));
}

/// Fills the part of a convex polygon of 3 to 8 points that is inside `clip`. Its trapezoids meet on whole rows,
/// so that a back end that antialiases shows no seam.
template <Painter P>
void paint_polygon(std::span<const Point> points, Color color, const Rect& clip, P& painter) {
    const Rect area = detail::on_screen(clip);
    if (area.empty() || points.size() > 8 || color.a == 0) return;
    if (!std::all_of(points.begin(), points.end(), detail::placed<Point>)) return;
    detail::Outline outline;
    for (const Point& point : points) outline.add({point.x, point.y});
    outline.clip(area);
    const std::span<const Corner> corners{outline.corners.data(), outline.count};
    if (corners.size() < 3) return;
    const auto across = [&](float y) {
        Rect line{area.right, y, area.left, y};
        const Corner* from = &corners.back();
        for (const Corner& to : corners) {
            if (to.y == y || (from->y < y) != (to.y < y)) {
                const float x = to.y == y ? to.x : mix(from->x, to.x, (y - from->y) / (to.y - from->y));
                line.left = std::clamp(x, area.left, line.left);
                line.right = std::clamp(x, line.right, area.right);
            }
            from = &to;
        }
        return line;
    };
    const auto [highest, lowest] =
        std::minmax_element(corners.begin(), corners.end(), [](auto& a, auto& b) { return a.y < b.y; });
    for (Rect top = across(highest->y); top.top < lowest->y;) {
        float y = lowest->y; // the next cut: above or below the row that holds the next corner
        for (const Corner& corner : corners) {
            if (corner.y <= top.top || corner.y == lowest->y) continue;
            const auto above = static_cast<float>(-detail::round_up(-corner.y));
            y = std::min<float>(y, above > top.top ? above : above + 1);
        }
        const Rect bottom = across(y);
        if (top.width() + bottom.width() > 0)
            painter.fill(Trapezoid{top.top, y, top.left, top.right, bottom.left, bottom.right}, color);
        top = bottom;
    }
}

namespace detail {

/// One row of a patch from the two required operations, in cells that are nearly even in colour and in v.
template <Painter P>
void paint_cells(const PatchRow& row, std::optional<int> id, P& painter) {
    float rate = id ? std::abs(row.step[1]) * 256 : 0; // cells a pixel
    for (std::size_t i = 2; i < row.step.size(); ++i) rate = std::max<float>(rate, std::abs(row.step[i]) / 6);
    const auto length = static_cast<int>(1 / std::clamp(rate, 1.0f / max_pixels, 0.5f));
    for (int first = row.left; first < row.right; first += length) {
        const auto from = static_cast<float>(first - row.left) - 0.5f;
        const auto to = from + static_cast<float>(std::min<int>(length, row.right - first));
        const auto value = [&](std::size_t i, float t) { return row.start[i] + row.step[i] * mix(from, to, t); };
        const auto channel = [&](std::size_t i) {
            return static_cast<std::uint8_t>(limited(value(i, 0.5f) + 0.5f, 0, 255));
        };
        const Color color{channel(2), channel(3), channel(4), channel(5)};
        const auto left = static_cast<float>(first), right = left + to - from, top = static_cast<float>(row.y);
        if (color.a == 0) continue;
        if (!id) {
            painter.fill(Trapezoid{top, top + 1, left, right, left, right}, color);
            continue;
        }
        constexpr float thin = 1.0f / 16384;
        const bool mirrored = row.step[0] < 0;
        const float u = limited(value(0, mirrored ? 1 : 0), 0, 1 - thin), v = limited(value(1, 0.5f), 0, 1 - thin);
        const Rect source{u, v, limited(value(0, mirrored ? 0 : 1), u + thin, 1), v + thin};
        painter.draw(Blit{*id, source, {left, top, right, top + 1}, mirrored, color});
    }
}

} // namespace detail

/// Paints the part of `patch` that is inside `clip`: image `id` tinted by its corners or, with no id, their colours.
template <Painter P>
void paint_patch(const Patch& patch, std::optional<int> id, const Rect& clip, P& painter) {
    const Rect area = detail::on_screen(clip);
    if (area.empty() || !std::all_of(patch.begin(), patch.end(), detail::placed<Corner>)) return;
    const auto send = [&](const Patch& part) {
        if constexpr (GradientPainter<P>)
            if (!id) return static_cast<void>(painter.fill_patch(part));
        if constexpr (TexturePainter<P>)
            if (id) return static_cast<void>(painter.draw_patch(*id, part));
        scan_patch(part, area, [&](const PatchRow& row) { detail::paint_cells(row, id, painter); });
    };
    const auto inside = [&](const Corner& at) {
        return at.x >= area.left && at.x <= area.right && at.y >= area.top && at.y <= area.bottom &&
               (!id || (within(at.u, 0, 1) && within(at.v, 0, 1)));
    };
    if (std::all_of(patch.begin(), patch.end(), inside)) return send(patch);
    for (std::size_t second = 1; second <= 2; ++second) {
        detail::Outline fan{{patch[0], patch[second], patch[second + 1]}, 3};
        fan.clip(area);
        for (std::size_t i = 1; i + 1 < fan.count; i += 2)
            send({fan.corners[0], fan.corners[i], fan.corners[i + 1],
                  fan.corners[std::min<std::size_t>(i + 2, fan.count - 1)]});
    }
}

} // namespace pseudo3d

#endif // C++20
#endif // PSEUDO3D_ROAD_HPP
