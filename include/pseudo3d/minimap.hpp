// pseudo3d/minimap.hpp: a track seen from above, worked out from its curves.
//
//     const p3::Minimap map{track};
//     const p3::Rect box{20, 20, 220, 220};
//     p3::paint_minimap(map, box, {}, painter);
//     p3::paint_marker(map, player_z, box, {}, painter);
//
// A pseudo-3D lap seldom adds up to a full turn, so a loop's map is a sketch, not a survey: every bend
// turns the right way and straights stay straight, but angles and lengths are stretched until the lap closes.
// An open track is drawn to scale. The track starts heading up the map.

#ifndef PSEUDO3D_MINIMAP_HPP
#define PSEUDO3D_MINIMAP_HPP

#include "road.hpp"
#include "shapes.hpp"

namespace pseudo3d {

/// A track's outline. It never changes, and needs the Track no longer.
class Minimap {
public:
    static constexpr std::size_t steps = 128; ///< equal shares of the track, each a straight line on the map

    explicit Minimap(const Track& track) : length_{track.length()}, loop_{track.lap_segments() > 0} {
        const Values headings = loop_ ? closed_headings(track) : open_headings(track);
        Values lengths{};
        lengths.fill(1);
        trace(headings, loop_ ? closing_lengths(headings) : lengths);
    }

    /// The outline, centred in a square from 0 to 1 with y down. On a loop the last point is the first.
    [[nodiscard]] std::span<const Point> points() const { return points_; }

    /// Where `z` is in that square. It wraps on a loop, and stops at the ends of an open track.
    [[nodiscard]] Point at(double z) const {
        const double along = (loop_ ? wrap(z, length_) : limited(z, 0, length_)) / length_ * steps;
        const std::size_t step = std::min<std::size_t>(static_cast<std::size_t>(along), steps - 1);
        const auto t = static_cast<float>(along - static_cast<double>(step));
        return {mix(points_[step].x, points_[step + 1].x, t), mix(points_[step].y, points_[step + 1].y, t)};
    }

private:
    using Values = std::array<double, steps>;
    static constexpr double full_turn = 6.283185307179586;

    /// The sum of the curves in each step.
    [[nodiscard]] static Values curves_of(const Track& track) {
        const std::vector<Segment>& segments = track.data().segments;
        const double each = static_cast<double>(segments.size()) / steps;
        Values curves{};
        for (std::size_t step = 0; step < steps; ++step) {
            const double from = static_cast<double>(step) * each, to = from + each;
            for (auto i = static_cast<std::size_t>(from); static_cast<double>(i) < to && i < segments.size(); ++i) {
                const auto start = static_cast<double>(i);
                curves[step] += segments[i].curve * (std::min<double>(to, start + 1) - std::max<double>(from, start));
            }
        }
        return curves;
    }

    /// The heading in the middle of each step, clockwise from up.
    [[nodiscard]] static Values summed(Values turns) {
        double heading = 0;
        for (double& turn : turns) turn = std::exchange(heading, heading + turn) + turn / 2;
        return turns;
    }

    [[nodiscard]] static Values open_headings(const Track& track) {
        const TrackOptions& options = track.data().options;
        const bool slope = options.curve_meaning == CurveMeaning::slope;
        Values values = curves_of(track);
        for (double& value : values)
            value =
                slope ? std::atan(value * options.slope_step * steps / track.length()) : value / options.segment_length;
        return slope ? values : summed(values);
    }

    /// Scales the bends to each side so that together they make one turn.
    [[nodiscard]] static Values closed_headings(const Track& track) {
        Values turns = curves_of(track);
        double right = 0, left = 0, total = 0;
        for (const double turn : turns) (turn > 0 ? right : left) += std::abs(turn);
        const double sign = right >= left ? 1 : -1, with = std::max<double>(right, left),
                     against = std::min<double>(right, left);
        const double back = against > 0 ? 0.6 * full_turn * against / with : 0;
        for (double& turn : turns) {
            if (turn != 0) turn = turn * sign > 0 ? turn / with * (full_turn + back) : turn / against * back;
            total += turn = std::clamp(turn, -full_turn / 6, full_turn / 6);
        }
        for (double& turn : turns) turn += (sign * full_turn - total) / steps; // a lap with no bends is a circle
        return summed(turns);
    }

    /// Lengths, as even as they can be, with which the steps come back to the start. They have the form
    /// exp(pull . direction), and the pull that closes the lap is the one that makes their sum least.
    [[nodiscard]] static Values closing_lengths(const Values& headings) {
        Values lengths{};
        double pull_x = 0, pull_y = 0;
        for (int round = 0; round < 200; ++round) {
            double x = 0, y = 0, sum = 0;
            for (std::size_t i = 0; i < steps; ++i) {
                const double sine = std::sin(headings[i]), cosine = std::cos(headings[i]);
                sum += lengths[i] = std::exp(pull_x * sine + pull_y * cosine);
                x += lengths[i] * sine;
                y += lengths[i] * cosine;
            }
            pull_x -= x / sum;
            pull_y -= y / sum;
        }
        return lengths;
    }

    void trace(const Values& headings, const Values& lengths) {
        for (std::size_t i = 0; i < steps; ++i)
            points_[i + 1] = {points_[i].x + static_cast<float>(lengths[i] * std::sin(headings[i])),
                              points_[i].y - static_cast<float>(lengths[i] * std::cos(headings[i]))};
        const Point gap = loop_ ? points_.back() : Point{};
        Rect bounds;
        for (std::size_t i = 0; i <= steps; ++i) {
            Point& point = points_[i];
            const float share = static_cast<float>(i) / steps;
            point = {point.x - gap.x * share, point.y - gap.y * share};
            bounds = {std::min<float>(bounds.left, point.x), std::min<float>(bounds.top, point.y),
                      std::max<float>(bounds.right, point.x), std::max<float>(bounds.bottom, point.y)};
        }
        const float size = std::max<float>(bounds.width(), bounds.height());
        for (Point& point : points_)
            point = {limited(0.5f + (point.x - (bounds.left + bounds.right) / 2) / size, 0, 1),
                     limited(0.5f + (point.y - (bounds.top + bounds.bottom) / 2) / size, 0, 1)};
    }

    std::array<Point, steps + 1> points_{};
    double length_;
    bool loop_;
};

/// How a map's line or marker looks. Sizes are shares of the box's shorter side. Colours should be opaque or clear.
struct MapPen {
    Color color = white;
    float width = 0.035f; ///< of the line; a marker is twice as wide
    Color outline{20, 26, 52};
    float outline_width = 0.012f;
};

/// The pixel in `box` of a point of a Minimap. The map is square and centred, with a margin for its markers.
[[nodiscard]] inline Point map_pixel(Point point, const Rect& box) {
    const float size = 0.86f * std::min<float>(box.width(), box.height());
    return {(box.left + box.right) / 2 + (point.x - 0.5f) * size, (box.top + box.bottom) / 2 + (point.y - 0.5f) * size};
}

namespace minimap_detail {

/// A line that ends in half an octagon each way, or a dot.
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
    paint_polygon(points, color, box, painter);
}

/// Calls `stroke(radius, color)` for the outline and then for the inside.
template <class Stroke>
void with_pen(const MapPen& pen, float scale, const Rect& box, Stroke stroke) {
    const float size = std::min<float>(box.width(), box.height()), radius = limited(pen.width, 0, 1) * size * scale / 2;
    stroke(radius + limited(pen.outline_width, 0, 1) * size, pen.outline);
    stroke(radius, pen.color);
}

} // namespace minimap_detail

/// Paints the track's line inside `box`.
template <Painter P>
void paint_minimap(const Minimap& map, const Rect& box, const MapPen& pen, P& painter) {
    const std::span<const Point> points = map.points();
    minimap_detail::with_pen(pen, 1, box, [&](float radius, Color color) {
        for (std::size_t i = 1; i < points.size(); ++i)
            minimap_detail::paint_stroke(map_pixel(points[i - 1], box), map_pixel(points[i], box), radius, color, box,
                                         painter);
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
