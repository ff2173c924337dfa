// pseudo3d/minimap.hpp: a track seen from above, worked out from its curves.
//
//     const p3::Minimap map{track};
//     const p3::Rect box{20, 20, 220, 220};
//     p3::paint_minimap(map, box, {}, painter);
//     p3::paint_marker(map, player_z, box, {}, painter);
//
// The track starts heading up the map, and a curve of c turns it by c / segment_length radians in each segment.
//
// An open track is drawn to scale. So is a lap that closes, or that would if its curves were a few percent different;
// it keeps its crossings. Any other lap is sketched: its angles are changed until it closes with no crossing, and the
// marker's speed varies by a factor of 1.5 at most. Bends keep their side and straights stay straight, unless the lap
// cannot close that way.

#ifndef PSEUDO3D_MINIMAP_HPP
#define PSEUDO3D_MINIMAP_HPP

#include "minimap/sketch.hpp"
#include "minimap/survey.hpp"
#include "road.hpp"
#include "shapes.hpp"

namespace pseudo3d {

struct MapPen;

/// A track's outline. It never changes, and does not refer to the Track. Build it once, and not each frame.
class Minimap {
public:
    static constexpr std::size_t steps = 512; ///< equal lengths of the track, each a straight line on the map

    explicit Minimap(const Track& track) : length_{track.length()}, loop_{track.lap_segments() > 0} {
        fit(path_of(track));
        find_corners(0, steps);
    }

    /// The steps + 1 points of the outline, centred in a square from 0 to 1 with y down. On a loop the last point is
    /// the first. A temporary Minimap gives a copy of them.
    [[nodiscard]] std::span<const Point> points() const& { return points_; }
    [[nodiscard]] std::vector<Point> points() const&& { return {points_.begin(), points_.end()}; }

    /// Where `z` is in that square. It wraps on a loop, and stops at the ends of an open track.
    [[nodiscard]] Point at(double z) const {
        const double along = (loop_ ? wrap(z, length_) : limited(z, 0, length_)) / length_ * steps;
        const std::size_t step = std::min<std::size_t>(static_cast<std::size_t>(along), steps - 1);
        const auto t = static_cast<float>(along - static_cast<double>(step));
        return {mix(points_[step].x, points_[step + 1].x, t), mix(points_[step].y, points_[step + 1].y, t)};
    }

private:
    using Path = minimap_detail::Path;
    using Vector = minimap_detail::Vector;

    template <Painter P>
    friend void paint_minimap(const Minimap& map, const Rect& box, const MapPen& pen, P& painter);

    [[nodiscard]] static Path path_of(const Track& track) {
        if (track.lap_segments() == 0) return minimap_detail::true_path(track, steps);
        if (std::optional<Path> path = minimap_detail::survey(track, steps)) return std::move(*path);
        return minimap_detail::sketch(track);
    }

    /// Fits `path`, which may have fewer steps, into the square.
    void fit(const Path& path) {
        const minimap_detail::Bounds bounds = minimap_detail::bounds_of(path);
        const double scale = 1 / std::max<double>(bounds.size(), 1e-30);
        for (std::size_t i = 0; i <= steps; ++i) {
            const std::size_t along = i * (path.size() - 1);
            const Vector from = path[along / steps], to = path[(along + steps - 1) / steps];
            const Vector place = from + (to - from) * (static_cast<double>(along % steps) / steps) - bounds.center();
            points_[i] = {static_cast<float>(limited(0.5 + place.x * scale, 0, 1)),
                          static_cast<float>(limited(0.5 + place.y * scale, 0, 1))};
        }
    }

    /// Marks the points after `first`, up to `last`, that a line needs to stay within 0.001 of all the points.
    void find_corners(std::size_t first, std::size_t last) {
        const auto from_first = [&](std::size_t i) {
            return Vector{points_[i].x - points_[first].x, points_[i].y - points_[first].y};
        };
        const Vector line = from_first(last);
        const double per_square = 1 / std::max<double>(dot(line, line), 1e-30);
        std::size_t farthest = first;
        double most = 0.001 * 0.001;
        for (std::size_t i = first + 1; i < last; ++i) {
            const Vector off = from_first(i) - line * std::clamp(dot(from_first(i), line) * per_square, 0.0, 1.0);
            if (dot(off, off) <= most) continue;
            most = dot(off, off);
            farthest = i;
        }
        corners_[last] = true;
        if (farthest == first) return;
        find_corners(first, farthest);
        find_corners(farthest, last);
    }

    std::array<Point, steps + 1> points_{};
    std::array<bool, steps + 1> corners_{}; ///< the points at which a painted line ends
    double length_;
    bool loop_;
};

/// How a map's line or marker looks. Sizes are fractions of the box's shorter side. Use opaque or clear colours:
/// the strokes overlap, which shows in a translucent one.
struct MapPen {
    Color color = white;          ///< of the line or marker
    float width = 0.035f;         ///< of the line; a marker is twice as wide
    Color outline{20, 26, 52};    ///< the colour round it
    float outline_width = 0.012f; ///< on each side
};

/// The pixel in `box` of a point of a Minimap. The map is square and centred, with a margin for its markers.
[[nodiscard]] inline Point map_pixel(Point point, const Rect& box) {
    const float size = 0.86f * std::min<float>(box.width(), box.height());
    return {(box.left + box.right) / 2 + (point.x - 0.5f) * size, (box.top + box.bottom) / 2 + (point.y - 0.5f) * size};
}

namespace minimap_detail {

/// Paints a line that ends in half an octagon each way, or a dot if `from` is `to`.
template <Painter P>
void paint_stroke(Point from, Point to, float radius, Color color, const Rect& box, P& painter) {
    const float length = std::hypot(to.x - from.x, to.y - from.y);
    const Point along = length > 0 ? Point{(to.x - from.x) / length, (to.y - from.y) / length} : Point{1, 0};
    constexpr std::array<Point, 4> cap{{{0.383f, -0.924f}, {0.924f, -0.383f}, {0.924f, 0.383f}, {0.383f, 0.924f}}};
    std::array<Point, 8> points{};
    for (std::size_t i = 0; i < cap.size(); ++i) {
        const Point step{(cap[i].x * along.x - cap[i].y * along.y) * radius,
                         (cap[i].x * along.y + cap[i].y * along.x) * radius};
        points[i] = {to.x + step.x, to.y + step.y};
        points[i + 4] = {from.x - step.x, from.y - step.y};
    }
    if constexpr (GradientPainter<P> && !SmoothPainter<P>) { // three patches are far fewer quads than its trapezoids
        const auto corner = [&](std::size_t i) { return Corner{points[i].x, points[i].y, 0, 0, color}; };
        for (std::size_t i = 1; i < 7 && color.a > 0; i += 2)
            paint_patch({corner(0), corner(i), corner(i + 1), corner(i + 2)}, {}, box, painter);
    } else {
        paint_polygon(points, color, box, painter);
    }
}

/// Calls `stroke(radius, color)` for the outline and then for the inside.
template <std::invocable<float, Color> Stroke>
void with_pen(const MapPen& pen, float scale, const Rect& box, Stroke stroke) {
    const float size = std::min<float>(box.width(), box.height()), radius = limited(pen.width, 0, 1) * size * scale / 2;
    stroke(radius + limited(pen.outline_width, 0, 1) * size, pen.outline);
    stroke(radius, pen.color);
}

} // namespace minimap_detail

/// Paints the track's line inside `box`.
template <Painter P>
void paint_minimap(const Minimap& map, const Rect& box, const MapPen& pen, P& painter) {
    minimap_detail::with_pen(pen, 1, box, [&](float radius, Color color) {
        Point from = map_pixel(map.points_[0], box);
        for (std::size_t i = 1; i <= Minimap::steps; ++i) {
            if (!map.corners_[i]) continue;
            const Point to = map_pixel(map.points_[i], box);
            minimap_detail::paint_stroke(from, to, radius, color, box, painter);
            from = to;
        }
    });
}

/// Paints a dot at `z` on the map in `box`.
template <Painter P>
void paint_marker(const Minimap& map, double z, const Rect& box, const MapPen& pen, P& painter) {
    const Point at = map_pixel(map.at(z), box);
    minimap_detail::with_pen(pen, 2, box, [&](float radius, Color color) {
        minimap_detail::paint_stroke(at, at, radius, color, box, painter);
    });
}

} // namespace pseudo3d

#endif // PSEUDO3D_MINIMAP_HPP
