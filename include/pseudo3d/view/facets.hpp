// Internal to view.hpp and walls.hpp: puts the flat pieces of one slab in order, and fills them with no seam.

#ifndef PSEUDO3D_VIEW_FACETS_HPP
#define PSEUDO3D_VIEW_FACETS_HPP

#include "pen.hpp"

namespace pseudo3d::detail {

/// What a facet needs of its edges, on a Painter that antialiases.
enum class Edges : std::uint8_t {
    grown,   ///< they are smooth, and leave no seam against a neighbour
    hard,    ///< nothing is lost if they are not smooth
    tiled,   ///< they must be hard on any Painter, because something with hard edges is laid over it
    marking, ///< it lies on another, so its sides are smooth and exactly in place
};

/// Four points in one colour. In a slab, the first and last are at its near end, and the other two at its far end.
struct Facet {
    std::array<Point, 4> points{};
    Color color{};
    Edges edges = Edges::grown;
    Rect bounds = bounds_of(points[0], points[1], points[2], points[3]);
    bool inside = false;    ///< it is part of a tunnel's inside, of which no part hides another
    std::uint8_t owner = 0; ///< which of the strips in its slab it comes from

    void set(const std::array<Point, 4>& corners) {
        points = corners;
        bounds = bounds_of(corners[0], corners[1], corners[2], corners[3]);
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
inline void paint_grown(std::span<const Point> clockwise, Color color, const Rect& clip, Pen& pen) {
    const float half = pen.rotation.pixel() / 2;
    const std::array<Point, 4> corners{{{half, -half}, {half, half}, {-half, half}, {-half, -half}}};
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
    pen.paint({grown.data(), count}, color, clip);
}

/// Fills a facet that is made half a pixel longer at each end, and no wider. One that ends on whole rows needs no more.
inline void paint_marking(const Facet& facet, const Rect& clip, Pen& pen) {
    const auto& [a, b, c, d] = facet.points;
    if (a.y == d.y && b.y == c.y && a.y == snap(a.y) && b.y == snap(b.y) && b.y < a.y && b.x <= c.x && a.x <= d.x &&
        !pen.rotation.turns() && holds(clip, facet.bounds))
        return pen.fill({b.y, a.y, b.x, c.x, a.x, d.x}, facet.color);
    const auto area = static_cast<float>(std::abs(turn(a, b, c) + turn(a, c, d)));
    const float width = std::abs(d.x - a.x + c.x - b.x) + std::abs(d.y - a.y + c.y - b.y);
    const float more = std::min<float>(pen.rotation.pixel() * width / 2 / (area + 1e-9f), 3);
    const auto past = [more](Point end, Point start) {
        return Point{mix(end.x, start.x, -more), mix(end.y, start.y, -more)};
    };
    pen.paint(std::array{past(a, b), past(b, a), past(c, d), past(d, c)}, facet.color, clip);
}

/// A Painter that tiles polygons exactly gets one patch, as does any for a translucent facet. Any other gets the facet
/// grown, and as two triangles if it is twisted or dented.
PSEUDO3D_APART inline void paint_facet(const Facet& facet, const Rect& clip, Pen& pen) {
    if (facet.color.a == 0) return;
    if (pen.exact || (pen.has_patches && facet.edges == Edges::hard) || facet.edges == Edges::tiled ||
        facet.color.a < 255)
        return pen.fill(facet.points, facet.bounds, facet.color, clip);
    if (facet.edges == Edges::marking) return paint_marking(facet, clip, pen);
    // Upright edges meet on whole columns, where a facet that is laid over another shows no line.
    const Rect room = pen.rotation.turns()
                          ? clip
                          : overlap(clip, {snap(facet.bounds.left), clip.top, snap(facet.bounds.right), clip.bottom});
    if (room.empty()) return;
    std::array<Point, 4> points = facet.points;
    const auto bend = [&](std::size_t first) {
        return turn(points[first], points[(first + 1) % 4], points[(first + 2) % 4]);
    };
    if (bend(0) + bend(2) < 0) std::swap(points[1], points[3]);
    if (bend(0) > 0 && bend(1) > 0 && bend(2) > 0 && bend(3) > 0) return paint_grown(points, facet.color, room, pen);
    for (const std::size_t first : {0U, 2U}) {
        std::array triangle{points[first], points[first + 1], points[2 - first]};
        if (bend(first) < 0) std::swap(triangle[1], triangle[2]);
        if (bend(first) != 0) paint_grown(triangle, facet.color, room, pen);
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

/// Visits the facets of the slab between two distances, each before any that hides it, and otherwise as given.
template <std::invocable<const Facet&> Visit>
void for_each_in_order(std::span<Facet> facets, float nearer, float farther, Visit visit) {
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
        visit(facets.front());
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_FACETS_HPP
