// Part of walls.hpp: paints walls, panels and sprites from far to near, with no depth buffer.
//
// The view is cut into slabs at each segment's end, sprite and panel. Within a segment the pieces of wall are put
// in order by which side of one another they lie on.

#ifndef PSEUDO3D_WALLS_SCENE_HPP
#define PSEUDO3D_WALLS_SCENE_HPP

#include "../shapes.hpp"
#include "data.hpp"

namespace pseudo3d {

/// Gives a wall's colour, or a sprite's tint, as it is lit at a place.
template <class L>
concept Lighting = requires(const L& light, const Position& where, Color color) {
    { light(where, color) } -> std::convertible_to<Color>;
};

namespace walls_detail {

/// A pixel times its distance, and that distance: a space in which walls are flat and the camera is at zero.
struct Vector {
    double x, y, z;
    friend Vector operator+(const Vector& a, const Vector& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vector operator-(const Vector& a, const Vector& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vector operator*(const Vector& a, double k) { return {a.x * k, a.y * k, a.z * k}; }
    [[nodiscard]] double dot(const Vector& b) const { return x * b.x + y * b.y + z * b.z; }
    [[nodiscard]] Vector cross(const Vector& b) const {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }
    [[nodiscard]] Point pixel() const { return {static_cast<float>(x / z), static_cast<float>(y / z)}; }
};

/// The path of one knot through a segment.
struct Rail {
    Vector nearer, farther;
    [[nodiscard]] Vector middle() const { return (nearer + farther) * 0.5; }
    [[nodiscard]] Point at(double distance) const {
        return (nearer + (farther - nearer) * ((distance - nearer.z) / (farther.z - nearer.z))).pixel();
    }
};

/// The part of a strip that is in one segment.
struct Piece {
    Rail first, second;
    Vector plane; ///< plane.dot(point) is 1 on the piece, less on the camera's side, and more beyond
    Rect bounds;
    Color color;

    /// False only if it is safe to paint this before `other`.
    [[nodiscard]] bool may_hide(const Piece& other) const {
        constexpr double slack = 1e-4;
        if (overlap(bounds, other.bounds).empty()) return false;
        if (std::min<double>(other.plane.dot(first.middle()), other.plane.dot(second.middle())) >= 1 - slack)
            return false;
        return std::max<double>(plane.dot(other.first.middle()), plane.dot(other.second.middle())) > 1 + slack;
    }
};

[[nodiscard]] inline Rect bounds_of(const std::array<Point, 4>& points) {
    const auto [a, b, c, d] = points;
    return {std::min<float>({a.x, b.x, c.x, d.x}), std::min<float>({a.y, b.y, c.y, d.y}),
            std::max<float>({a.x, b.x, c.x, d.x}), std::max<float>({a.y, b.y, c.y, d.y})};
}

/// From 0 to 1, the same for the same arguments on every frame.
[[nodiscard]] inline float scatter(double stripe, float offset) {
    auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(stripe) * 0x9e37'79b1 +
                                           static_cast<std::int64_t>(offset * 64) * 0x85eb'ca6b);
    bits = (bits ^ (bits >> 15U)) * 0x2c1b'3c6dU;
    bits = (bits ^ (bits >> 13U)) * 0x297a'2d39U;
    return static_cast<float>(bits >> 16U) / 65535;
}

/// Fills a convex shape grown by half a pixel all round. Each pixel whose centre is in the shape is then covered
/// whole, so nothing shows between neighbours on a back end that antialiases.
template <Painter P>
void paint_grown(std::span<const Point> clockwise, Color color, const Rect& clip, P& painter) {
    constexpr std::array<Point, 4> corners{{{0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}, {-0.5f, -0.5f}}};
    const auto quadrant = [](const Point& from, const Point& to) -> std::size_t {
        if (to.x > from.x) return to.y >= from.y ? 0 : 3;
        return to.y > from.y ? 1 : to.x < from.x ? 2 : 3;
    };
    std::array<Point, 8> grown{};
    std::size_t count = 0, corner = quadrant(clockwise.back(), clockwise.front());
    for (std::size_t i = 0; i < clockwise.size(); ++i) {
        const Point& point = clockwise[i];
        const std::size_t last = quadrant(point, clockwise[(i + 1) % clockwise.size()]);
        for (; count < grown.size(); corner = (corner + 1) % 4) {
            grown[count++] = {point.x + corners[corner].x, point.y + corners[corner].y};
            if (corner == last) break;
        }
    }
    paint_polygon({grown.data(), count}, color, clip, painter);
}

/// Fills any four points, as two triangles if they are twisted or dented.
template <Painter P>
void paint_facet(std::array<Point, 4> points, Color color, const Rect& clip, P& painter) {
    const auto turn = [&](std::size_t a, std::size_t b, std::size_t c) {
        return (1.0 * points[b].x - points[a].x) * (1.0 * points[c].y - points[b].y) -
               (1.0 * points[b].y - points[a].y) * (1.0 * points[c].x - points[b].x);
    };
    if (turn(0, 1, 2) + turn(2, 3, 0) < 0) std::swap(points[1], points[3]);
    const std::array turns{turn(0, 1, 2), turn(2, 3, 0), turn(1, 2, 3), turn(3, 0, 1)};
    if (*std::min_element(turns.begin(), turns.end()) > 0) return paint_grown(points, color, clip, painter);
    for (std::size_t half = 0; half < 2; ++half) {
        std::array triangle{points[2 * half], points[2 * half + 1], points[2 - 2 * half]};
        if (turns[half] < 0) std::swap(triangle[1], triangle[2]);
        if (turns[half] != 0) paint_grown(triangle, color, clip, painter);
    }
}

template <Painter P, Lighting Light>
class ScenePainter {
public:
    ScenePainter(const Frame& frame, const Theme& theme, P& painter, const Light& light)
        : frame_{frame}, painter_{painter}, light_{light}, haze_{sky_of(frame, theme).haze},
          fog_{limited(theme.fog, 0, 1)}, direction_{frame.camera().facing == Facing::ahead ? 1.0 : -1.0},
          sprites_{frame.sprites()} {}

    /// Paints all that stands in one drawn segment. Call it for each, from the farthest.
    void paint_step(int step, WallsInView walls) {
        step_ = step;
        const double length = frame_.segment_length();
        const double middle = z_at((1.0 * frame_.distance_at(step) + frame_.distance_at(step + 1)) / 2);
        const WallsAt at = walls.at(frame_, middle);
        const double own = std::floor((middle - at.start) / length) * length; // the segment's z on the walls' track
        nearby_.find(at, at.start + own + length / 1024, at.start + own + length - length / 1024, false);
        std::span<const Panel> panels = panels_in(at, own, own + length);
        count_ = 0;
        if (nearby_.begin() != nearby_.end() || !panels.empty()) prepare();
        std::span<const Panel> next = farthest_of(panels);
        for (double farther = frame_.distance_at(step + 1);;) {
            const double to_panel = next.empty() ? -1 : distance_to(at.start + next.front().z);
            const bool sprite = !sprites_.empty() && sprites_.front().distance >= frame_.distance_at(step) &&
                                sprites_.front().distance >= to_panel;
            const double nearer = sprite ? sprites_.front().distance : to_panel;
            paint_slab(nearer, std::exchange(farther, nearer));
            if (sprite) {
                paint_next_sprite();
                continue;
            }
            if (next.empty()) return;
            for (const Panel& panel : next) paint_panel(panel, to_panel);
            panels = panels.subspan(direction_ > 0 ? 0 : next.size(), panels.size() - next.size());
            next = farthest_of(panels);
        }
    }

private:
    [[nodiscard]] double z_at(double distance) const { return frame_.camera().z + distance * direction_; }
    [[nodiscard]] double distance_to(double z) const { return (z - frame_.camera().z) * direction_; }

    [[nodiscard]] static std::span<const Panel> panels_in(const WallsAt& at, double from, double to) {
        if (at.walls == nullptr) return {};
        const std::span<const Panel> all = at.walls->panels();
        const auto first_at = [&](double z) {
            return static_cast<std::size_t>(
                std::partition_point(all.begin(), all.end(), [z](auto& panel) { return panel.z < z; }) - all.begin());
        };
        return all.first(first_at(to)).subspan(first_at(from));
    }

    /// Those that share the z that is farthest from the camera, in the order given.
    [[nodiscard]] std::span<const Panel> farthest_of(std::span<const Panel> panels) const {
        const auto z = [&](std::size_t i) { return panels[direction_ > 0 ? panels.size() - 1 - i : i].z; };
        std::size_t count = 0;
        while (count < panels.size() && z(count) == z(0)) ++count;
        return direction_ > 0 ? panels.last(count) : panels.first(count);
    }

    /// Finds what nearer ground leaves in view, and cuts the segment's pieces.
    void prepare() {
        ends_ = {frame_.slice(step_, 0), frame_.slice(step_, frame_.distance_at(step_ + 1))};
        clip_ = frame_.viewport().rect();
        const float crest = frame_.clip_y(step_);
        if (std::max<float>(ends_[0].y, ends_[1].y) > crest + 0.01f) clip_.bottom = snap(crest);
        for (const Found& found : nearby_) add_piece(found);
        for (std::size_t done = 0; done + 1 < count_; ++done) {
            Piece *first = pieces_.data() + done, *end = pieces_.data() + count_;
            Piece* next = std::find_if(first, end, [&](const Piece& piece) {
                return std::none_of(first, end,
                                    [&](const Piece& other) { return &other != &piece && piece.may_hide(other); });
            });
            if (next != end) std::rotate(first, next, next + 1);
        }
    }

    /// Walls rise out of the ground over the last third of the draw distance, so that they do not pop into view.
    [[nodiscard]] Point place(const Slice& slice, const Knot& knot, float hump) const {
        const float left =
            1 - slice.distance / std::max<float>(frame_.draw_distance() - frame_.segment_length(), slice.distance);
        return slice.at(slice.segment.x_at(knot.offset, knot.anchor), (knot.lift + hump) * smoothstep(3 * left));
    }

    /// How many stripes along its strip a z is. They start on a segment's end.
    [[nodiscard]] double stripes_to(const Found& found, double z) const {
        const double length = frame_.segment_length();
        return ((z - found.start) / length - std::floor(found.strip->from / length)) / found.strip->stripe_segments;
    }

    [[nodiscard]] Vector corner(const Found& found, const Knot& knot, const Slice& slice) const {
        const Strip& strip = *found.strip;
        float hump = knot.hump;
        if (hump > 0) {
            const double z = slice.z - found.start, stripes = stripes_to(found, slice.z), stripe = std::floor(stripes);
            const float bump = mix(scatter(stripe, knot.offset), scatter(stripe + 1, knot.offset),
                                   static_cast<float>(stripes - stripe));
            const double grown = strip.taper > 0 ? std::min<double>(z - strip.from, strip.to - z) / strip.taper : 1;
            hump *= static_cast<float>(smoothstep(grown)) * (1 + strip.roughness * (2 * bump - 1));
        }
        const Point pixel = place(slice, knot, hump);
        return Vector{pixel.x, pixel.y, 1} * slice.distance;
    }

    void add_piece(const Found& found) {
        const Strip& strip = *found.strip;
        const auto end = [&](std::size_t which) {
            const double z = std::clamp(ends_[which].z, found.start + strip.from, found.start + strip.to);
            return z == ends_[which].z ? ends_[which] : frame_.slice(step_, static_cast<float>(distance_to(z)));
        };
        const Slice nearer = end(0), farther = end(1);
        if (farther.distance <= nearer.distance) return;
        Piece& piece = pieces_[count_];
        piece.first = {corner(found, strip.first, nearer), corner(found, strip.first, farther)};
        piece.second = {corner(found, strip.second, nearer), corner(found, strip.second, farther)};
        const Point a = piece.first.nearer.pixel(), b = piece.first.farther.pixel();
        const Point c = piece.second.nearer.pixel(), d = piece.second.farther.pixel();
        piece.bounds = bounds_of({a, b, c, d});
        if (overlap(piece.bounds, clip_).empty()) return;
        const Vector along = piece.first.farther - piece.first.nearer + piece.second.farther - piece.second.nearer;
        const Vector normal = (piece.second.middle() - piece.first.middle()).cross(along);
        const double reach = normal.dot(piece.first.middle());
        if (reach == 0 || (strip.one_sided && reach * nearer.across > 0 && !twisted(a, b, c, d))) return;
        piece.plane = normal * (1 / reach);
        const float step =
            std::max<float>({std::abs(a.x - b.x), std::abs(a.y - b.y), std::abs(c.x - d.x), std::abs(c.y - d.y)});
        const Position middle{(nearer.z + farther.z) / 2, (strip.first.offset + strip.second.offset) / 2,
                              (strip.first.lift + strip.first.hump + strip.second.lift + strip.second.hump) / 2,
                              strip.first.anchor};
        piece.color = seen(stripe_color(found, middle.z, step), middle, (nearer.distance + farther.distance) / 2);
        ++count_;
    }

    /// Whether a piece from line (a, b) to line (c, d) shows both of its sides.
    [[nodiscard]] static bool twisted(Point a, Point b, Point c, Point d) {
        const auto side = [](Point from, Point to, Point other) {
            return (to.x - from.x) * (other.y - from.y) > (to.y - from.y) * (other.x - from.x);
        };
        return side(a, b, c) != side(c, b, d) || side(a, b, d) != side(a, d, c);
    }

    /// Stripes blend together as they shrink toward a pixel; `step` is the segment's length on the screen.
    [[nodiscard]] Color stripe_color(const Found& found, double z, float step) const {
        const Strip& strip = *found.strip;
        const double stripes = stripes_to(found, z), length = 1.0 * strip.stripe_segments * frame_.segment_length();
        const float share = strip.roughness > 0 ? scatter(std::floor(stripes), strip.first.offset + strip.second.offset)
                                                : frame_.stripe_share(stripes * length, stripes * length, 2 * length);
        const float contrast = smoothstep(step * static_cast<float>(strip.stripe_segments) / 3 - 0.25f);
        return mix(strip.colors[1], strip.colors[0], mix(0.5f, share, contrast));
    }

    [[nodiscard]] Color seen(Color color, const Position& where, float distance) const {
        const Color lit = light_(where, color);
        return mix(lit, {haze_.r, haze_.g, haze_.b, lit.a}, fog_ * frame_.fog(distance));
    }

    void paint_slab(double nearer, double farther) {
        for (const Piece& piece : std::span{pieces_.data(), count_}) {
            const double from = std::max<double>(nearer, piece.first.nearer.z),
                         to = std::min<double>(farther, piece.first.farther.z);
            if (to - from <= to * 1e-6) continue;
            const std::array points{piece.first.at(from), piece.first.at(to), piece.second.at(to),
                                    piece.second.at(from)};
            // Upright pieces then meet on whole columns, where one laid over another shows no line.
            const Rect bounds = bounds_of(points);
            const Rect clip = overlap(clip_, {snap(bounds.left), clip_.top, snap(bounds.right), clip_.bottom});
            if (!clip.empty()) paint_facet(points, piece.color, clip, painter_);
        }
    }

    void paint_panel(const Panel& panel, double distance) {
        const Slice slice = frame_.slice(step_, static_cast<float>(distance));
        if (distance < slice.distance / 2) return; // nearer than the near plane
        std::array<Point, 4> points{};
        Position middle{.z = slice.z, .anchor = panel.knots[0].anchor};
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = place(slice, panel.knots[i], 0);
            middle.offset += panel.knots[i].offset / 4;
            middle.lift += panel.knots[i].lift / 4;
        }
        paint_facet(points, seen(panel.color, middle, slice.distance), clip_, painter_);
    }

    void paint_next_sprite() {
        Sprite sprite = sprites_.front();
        sprites_ = sprites_.subspan(1);
        Rect clip = frame_.viewport().rect();
        for (const auto& [strip, start] : nearby_) {
            if (!strip->cuts_sprites || !within(sprite.position.z - start, strip->from, strip->to)) continue;
            if (sprite.position.lift > std::max<float>(strip->first.lift, strip->second.lift)) continue;
            const float wall = snap(place(frame_.slice(step_, sprite.distance), strip->first, 0).x);
            if (sprite.x < wall) clip.right = std::min<float>(clip.right, wall);
            if (sprite.x > wall) clip.left = std::max<float>(clip.left, wall);
        }
        sprite.tint = light_(sprite.position, sprite.tint);
        paint_sprite(sprite, clip, painter_);
    }

    const Frame& frame_;
    P& painter_;
    const Light& light_;
    Color haze_;
    float fog_;
    double direction_;
    std::span<const Sprite> sprites_; ///< not yet painted
    int step_ = 0;
    std::array<Slice, 2> ends_{}; ///< of the segment, nearer first
    Rect clip_;
    Nearby nearby_;
    std::array<Piece, max_strips_abreast> pieces_{};
    std::size_t count_ = 0;
};

} // namespace walls_detail

/// Paints walls, panels and sprites from far to near, over the sky and ground, in place of paint_sprites().
template <Lighting Light, Painter P>
void paint_scene(const Frame& frame, const Theme& theme, WallsInView walls, const Light& light, P& painter) {
    walls_detail::ScenePainter<P, Light> scene{frame, theme, painter, light};
    for (int step = frame.steps() - 1; step >= 0; --step) scene.paint_step(step, walls);
}

/// The same, unlit.
template <Painter P>
void paint_scene(const Frame& frame, const Theme& theme, WallsInView walls, P& painter) {
    paint_scene(frame, theme, walls, [](const Position& /*where*/, Color color) { return color; }, painter);
}

} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_SCENE_HPP
