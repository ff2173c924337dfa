// Internal to view.hpp and walls.hpp: puts the flat pieces of one slab in order, and fills them with no seam.

#ifndef PSEUDO3D_VIEW_FACETS_HPP
#define PSEUDO3D_VIEW_FACETS_HPP

#include "../shapes.hpp"

namespace pseudo3d::detail {

/// How many pixels a unit of the camera's height covers, for each that a unit of a wall's height covers.
[[nodiscard]] inline float focal_ratio(const Camera& camera, const Viewport& viewport) {
    const auto width = static_cast<float>(viewport.width), height = static_cast<float>(viewport.height);
    return height / std::min<float>(width, camera.widest * height);
}

/// Positive if the way from `a` through `b` to `c` turns clockwise on the screen.
[[nodiscard]] inline double turn(Point a, Point b, Point c) {
    return (1.0 * b.x - a.x) * (1.0 * c.y - b.y) - (1.0 * b.y - a.y) * (1.0 * c.x - b.x);
}

/// Four points in one colour. In a slab, the first and last are at its near end, and the other two at its far end.
struct Facet {
    std::array<Point, 4> points{};
    Rect bounds{};
    Color color{};
    bool inside = false;     ///< it is part of a tunnel's inside, of which no part hides another
    bool hard_edges = false; ///< nothing is lost if it is not antialiased

    void set(const std::array<Point, 4>& corners) {
        const auto& [a, b, c, d] = corners;
        const auto least = [](float x, float y) { return x < y ? x : y; };
        const auto most = [](float x, float y) { return x > y ? x : y; };
        points = corners;
        bounds = {least(least(a.x, b.x), least(c.x, d.x)), least(least(a.y, b.y), least(c.y, d.y)),
                  most(most(a.x, b.x), most(c.x, d.x)), most(most(a.y, b.y), most(c.y, d.y))};
    }

    /// Whether all of it shows its back. `across` is as in Slice.
    [[nodiscard]] bool faces_away(float across) const {
        const auto& [a, b, c, d] = points;
        return turn(a, b, c) * across <= 0 && turn(a, c, d) * across <= 0;
    }

    /// About how many pixels lie between its near end and its far end.
    [[nodiscard]] float length() const {
        const auto& [a, b, c, d] = points;
        return std::max<float>(std::max<float>(std::abs(a.x - b.x), std::abs(a.y - b.y)),
                               std::max<float>(std::abs(c.x - d.x), std::abs(c.y - d.y)));
    }
};

/// Fills a convex shape grown by half a pixel all round. Each pixel whose centre is in the shape is then covered
/// whole, so nothing shows between neighbours on a back end that antialiases.
template <Painter P>
void paint_grown(std::span<const Point> clockwise, Color color, const Rect& clip, P& painter) {
    constexpr std::array<Point, 4> corners{{{0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}, {-0.5f, -0.5f}}};
    const auto quadrant = [](const Point& from, const Point& to) -> std::size_t {
        if (to.x > from.x) return to.y >= from.y ? 0 : 3;
        if (to.y > from.y) return 1;
        return to.x < from.x ? 2 : 3;
    };
    std::array<Point, 8> grown{};
    std::size_t count = 0, corner = quadrant(clockwise.back(), clockwise.front());
    for (std::size_t i = 0; i < clockwise.size(); ++i) {
        const Point& point = clockwise[i];
        const std::size_t last = quadrant(point, clockwise[(i + 1) % clockwise.size()]);
        for (; count < grown.size(); corner = (corner + 1) % 4) {
            grown[count] = {point.x + corners[corner].x, point.y + corners[corner].y};
            ++count;
            if (corner == last) break;
        }
    }
    paint_polygon({grown.data(), count}, color, clip, painter);
}

/// Fills the part of a patch in one colour that is inside `clip`. A convex one is cut as a whole, which is quicker
/// than cutting its two triangles.
template <GradientPainter P>
void paint_clipped(const Patch& patch, const Rect& clip, P& painter) {
    const auto point = [&patch](std::size_t i) { return Point{patch[i % 4].x, patch[i % 4].y}; };
    int clockwise = 0;
    for (std::size_t i = 0; i < 4; ++i) clockwise += static_cast<int>(turn(point(i), point(i + 1), point(i + 2)) > 0);
    if (clockwise % 4 != 0 || room_for(patch, clip).empty()) return paint_patch(patch, {}, clip, painter);
    Outline fan{{patch[0], patch[1], patch[2], patch[3]}, 4};
    fan.clip(clip);
    for (std::size_t i = 1; i + 1 < fan.count; i += 2)
        painter.fill_patch({fan.corners[0], fan.corners[i], fan.corners[i + 1],
                            fan.corners[std::min<std::size_t>(i + 2, fan.count - 1)]});
}

/// A Painter that tiles polygons exactly gets one patch. Any other gets the facet grown, and as two triangles if it
/// is twisted or dented.
template <Painter P>
void paint_facet(const Facet& facet, const Rect& clip, P& painter) {
    if (facet.color.a == 0) return;
    std::array<Point, 4> points = facet.points;
    if constexpr (GradientPainter<P>) {
        if (!SmoothPainter<P> || facet.hard_edges) {
            const auto corner = [&](std::size_t i) { return Corner{points[i].x, points[i].y, 0, 0, facet.color}; };
            const Patch patch{corner(0), corner(1), corner(2), corner(3)};
            const Rect& box = facet.bounds;
            if (box.left >= clip.left && box.right <= clip.right && box.top >= clip.top && box.bottom <= clip.bottom)
                return static_cast<void>(painter.fill_patch(patch));
            return paint_clipped(patch, clip, painter);
        }
    }
    // Upright edges meet on whole columns, where a facet that is laid over another shows no line.
    const Rect room = overlap(clip, {snap(facet.bounds.left), clip.top, snap(facet.bounds.right), clip.bottom});
    if (room.empty()) return;
    const auto bend = [&](std::size_t first) {
        return turn(points[first], points[(first + 1) % 4], points[(first + 2) % 4]);
    };
    if (bend(0) + bend(2) < 0) std::swap(points[1], points[3]);
    if (bend(0) > 0 && bend(1) > 0 && bend(2) > 0 && bend(3) > 0)
        return paint_grown(points, facet.color, room, painter);
    for (const std::size_t first : {0U, 2U}) {
        std::array triangle{points[first], points[first + 1], points[2 - first]};
        if (bend(first) < 0) std::swap(triangle[1], triangle[2]);
        if (bend(first) != 0) paint_grown(triangle, facet.color, room, painter);
    }
}

/// A facet of a slab in a space where it is flat and the camera is at zero: each pixel times its distance.
class Plane {
public:
    Plane() = default;
    Plane(const Facet& facet, double nearer, double farther) {
        const auto& [a, b, c, d] = facet.points;
        const double middle = nearer + farther;
        first_ = {a.x * nearer + b.x * farther, a.y * nearer + b.y * farther};
        second_ = {d.x * nearer + c.x * farther, d.y * nearer + c.y * farther};
        // The camera is moved along the facet into the middle of the slab, where the facet is then a line.
        const double back = middle / (farther - nearer) / 2;
        const Vector eye{back * ((1.0 * b.x + c.x) * farther - (1.0 * a.x + d.x) * nearer),
                         back * ((1.0 * b.y + c.y) * farther - (1.0 * a.y + d.y) * nearer)};
        normal_ = {second_.y - first_.y, first_.x - second_.x};
        const double height = beyond(eye);
        normal_ = height == 0 ? Vector{} : Vector{-normal_.x / height, -normal_.y / height};
    }

    /// False only if it is safe to paint this before `other`.
    [[nodiscard]] bool may_hide(const Plane& other) const {
        constexpr double slack = 1e-4;
        return std::min<double>(other.beyond(first_), other.beyond(second_)) < -slack &&
               std::max<double>(beyond(other.first_), beyond(other.second_)) > slack;
    }

private:
    struct Vector {
        double x = 0, y = 0;
    };

    /// 0 on the facet, -1 at the camera, and positive on the far side.
    [[nodiscard]] double beyond(Vector at) const {
        return (at.x - first_.x) * normal_.x + (at.y - first_.y) * normal_.y;
    }

    Vector first_, second_, normal_;
};

/// Paints the facets of the slab between two distances, each before any that hides it, and otherwise as given.
template <Painter P>
void paint_in_order(std::span<Facet> facets, float nearer, float farther, const Rect& clip, P& painter) {
    const auto hides = [&](const Facet& a, const Facet& b) {
        if ((a.inside && b.inside) || &a == &b || overlap(a.bounds, b.bounds).empty()) return false;
        return Plane{a, nearer, farther}.may_hide(Plane{b, nearer, farther});
    };
    const bool in_order = std::all_of(facets.begin(), facets.end(), [](const Facet& each) { return each.inside; });
    for (; !facets.empty(); facets = facets.subspan(1)) {
        const auto hides_none = [&](const Facet& a) {
            return std::none_of(facets.begin(), facets.end(), [&](const Facet& b) { return hides(a, b); });
        };
        const auto next = in_order ? facets.end() : std::find_if(facets.begin(), facets.end(), hides_none);
        if (next != facets.end()) std::rotate(facets.begin(), next, next + 1);
        paint_facet(facets.front(), clip, painter);
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_FACETS_HPP
