// Internal to view.hpp and walls.hpp: lays a repeating image over a facet, in true perspective.
//
// A Painter's triangles are affine, and an image in an atlas cannot repeat. So the facet is cut at the edges of each
// repeat, and then into pieces so small that no texel is more than half a pixel from its place.

#ifndef PSEUDO3D_VIEW_TEXTURES_HPP
#define PSEUDO3D_VIEW_TEXTURES_HPP

#include "../headlights/beam.hpp"
#include "../walls/data.hpp"
#include "facets.hpp"

namespace pseudo3d::detail {

/// A straight line across a surface, all at one distance. A facet is what lies between two.
struct Rung {
    Point first{}, second{};
    Span measure{0, 1}; ///< a number that runs evenly from its first end to its second
    float distance = 1;
    double along = 0; ///< and one that runs evenly from rung to rung

    /// The point that has a measure, which may lie past an end.
    [[nodiscard]] Point at(float value) const {
        const float t = measure.left == measure.right ? 0 : (value - measure.left) / (measure.right - measure.left);
        return {mix(first.x, second.x, t), mix(first.y, second.y, t)};
    }

    /// The part with a measure from `low` to `high`. Its own must rise.
    [[nodiscard]] Rung part(float low, float high) const {
        const auto kept = [this](float value) { return std::min<float>(std::max<float>(value, measure.left), measure.right); };
        const Span inside{kept(low), kept(high)};
        return {low <= measure.left ? first : at(inside.left), high >= measure.right ? second : at(inside.right), inside, distance, along};
    }

    /// The same line, where a measure of 0 becomes `origin`, and one of 1 `origin` + `scale`.
    [[nodiscard]] Rung scaled(float scale, float origin = 0) const {
        return {first, second, {origin + scale * measure.left, origin + scale * measure.right}, distance, along};
    }

    [[nodiscard]] float length() const { return std::abs(second.x - first.x) + std::abs(second.y - first.y); }
};

using Rungs = std::array<Rung, 2>; ///< the farther, and then the nearer

[[nodiscard]] inline std::array<Point, 4> corners_of(const Rungs& rungs) {
    return {rungs[1].first, rungs[0].first, rungs[0].second, rungs[1].second};
}

/// The rung a fraction `t` of the way from the farther to the nearer, in the world.
[[nodiscard]] inline Rung rung_at(const Rungs& rungs, float t) {
    const auto& [from, to] = rungs;
    const float distance = mix(from.distance, to.distance, t), seen = t * to.distance / distance;
    const auto point = [seen](Point a, Point b) { return Point{mix(a.x, b.x, seen), mix(a.y, b.y, seen)}; };
    return {point(from.first, to.first), point(from.second, to.second),
            {mix(from.measure.left, to.measure.left, t), mix(from.measure.right, to.measure.right, t)},
            distance, mix<double>(from.along, to.along, t)};
}

/// About how many pixels lie between two rungs, measured square to them.
[[nodiscard]] inline float thickness(const Rungs& rungs) {
    const std::size_t longer = rungs[0].length() > rungs[1].length() ? 0 : 1;
    const Rung &line = rungs[longer], &other = rungs[1 - longer];
    const float x = line.second.x - line.first.x, y = line.second.y - line.first.y;
    const float area = x * (other.first.y + other.second.y - 2 * line.first.y) - y * (other.first.x + other.second.x - 2 * line.first.x);
    return std::abs(area) / 2 / std::sqrt(x * x + y * y + 1e-12f);
}

/// How much of a texture shows where a pixel spans `length` of it, and a repeat is `width` pixels across.
[[nodiscard]] inline float sharpness(const GroundTexture& texture, double length, double width) {
    const double finest = std::min<double>(texture.grain, texture.length);
    return static_cast<float>(smoothstep(1.5 - length / finest) * smoothstep(width / 8 - 0.5));
}

/// A texture as one facet shows it.
struct Coat {
    const GroundTexture& texture;
    int id = 0;           ///< the frame that is due
    bool upright = false; ///< the image's width runs along the facet, and not across it
    Color tint = white;
    Color lit = tint; ///< the tint in the middle of `beam`
    BeamSlice beam{}; ///< in the measure of the rungs
};

/// The measure of its rungs counts repeats, and their `along` is in world units.
class Tiler {
public:
    Tiler(Rungs rungs, const Coat& coat, const Rect& clip, Pen& pen) : coat_{coat}, clip_{clip}, pen_{pen} {
        const auto width = [](const Rung& rung) { return rung.measure.right - rung.measure.left; };
        const bool backward = width(rungs[0]) + width(rungs[1]) < 0;
        for (Rung& rung : rungs)
            if (backward) rung = {rung.second, rung.first, {rung.measure.right, rung.measure.left}, rung.distance, rung.along};
        const Rung& wider = rungs[width(rungs[0]) > width(rungs[1]) ? 0 : 1];
        width_ = wider.length() * wider.distance / std::max<float>(width(wider), 1e-9f);
        spread_ = std::abs(rungs[1].along - rungs[0].along) / (1.0 * thickness(rungs) * rungs[0].distance * rungs[1].distance + 1e-30);
        for (Rung& rung : rungs) rung.along /= coat.texture.length;
        rungs_ = rungs;
    }

    /// Whether any of the texture is near enough to show.
    [[nodiscard]] bool shows() const { return opacity(rungs_[1].distance) > 0; }

    void paint() {
        constexpr int most = 4096; // only what is far outside the viewport needs more
        const auto& [farthest, nearest] = rungs_;
        const double run = nearest.along - farthest.along;
        Rung from = farthest;
        float done = 0;
        for (int i = 0; i < most && done < 1; ++i) {
            const Rect rest = bounds_of(from.first, from.second, nearest.first, nearest.second);
            if (!drawable(rest) || overlap(rest, clip_).empty()) return;
            const bool inside = holds(clip_, rest);
            float next = done + step(from, inside ? from.measure : shown({from, from}));
            const double repeat = run > 0 ? std::floor(from.along + slack) : std::ceil(from.along - slack) - 1;
            const double edge = run > 0 ? repeat + 1 : repeat;
            if (std::abs(edge - farthest.along) < std::abs(run) - slack && opacity(mix(farthest.distance, nearest.distance, std::min<float>(next, 1))) > 0)
                next = std::min<float>(next, static_cast<float>((edge - farthest.along) / run));
            done = std::max<float>(next, done + 1e-6f);
            const Rung to = done < 1 ? rung_at(rungs_, done) : nearest;
            paint_slice({from, to}, repeat, inside);
            from = to;
        }
    }

private:
    static constexpr double slack = 1e-3; ///< of a repeat

    [[nodiscard]] float opacity(float distance) const {
        return sharpness(coat_.texture, spread_ * distance * distance, width_ / distance);
    }

    /// A software Painter pays for each row of a piece, so it gets squarer ones than a GPU does.
    [[nodiscard]] float longest() const { return pen_.exact ? 512 : 48; }

    /// The measures that may be inside the clip between two rungs.
    [[nodiscard]] Span shown(const Rungs& rungs) const {
        Span all{std::min<float>(rungs[0].measure.left, rungs[1].measure.left), std::max<float>(rungs[0].measure.right, rungs[1].measure.right)};
        const auto keep = [&](float Point::* axis, float limit, float side) {
            Span either{max_size, -max_size};
            for (const Rung& rung : rungs) {
                const float a = (rung.first.*axis - limit) * side, b = (rung.second.*axis - limit) * side;
                if (a < 0 && b < 0) continue;
                const float crossing = a < 0 || b < 0 ? mix(rung.measure.left, rung.measure.right, a / (a - b)) : 0;
                either = {std::min<float>(either.left, a < 0 ? crossing : -max_size), std::max<float>(either.right, b < 0 ? crossing : max_size)};
            }
            all = {std::max<float>(all.left, either.left), std::min<float>(all.right, either.right)};
        };
        keep(&Point::x, clip_.left, 1);
        keep(&Point::x, clip_.right, -1);
        keep(&Point::y, clip_.top, 1);
        keep(&Point::y, clip_.bottom, -1);
        return all;
    }

    /// The fraction of the facet that the slice from `from` can take. A texel strays by a quarter of a piece's diagonal
    /// times the fraction by which its distance changes.
    [[nodiscard]] float step(const Rung& from, Span seen) const {
        const Rung& nearest = rungs_[1];
        const float left = from.distance - nearest.distance;
        if (left <= 0) return 1;
        if (seen.left > seen.right) seen = {from.measure.left, from.measure.left};
        const float middle = (seen.left + seen.right) / 2, tile = width_ / from.distance;
        const Point here = from.at(middle), there = nearest.at(middle);
        // A point moves away from where its line vanishes by its distance from there, times that fraction.
        const float x = there.x - here.x, y = there.y - here.y;
        const float away = std::sqrt(x * x + y * y) * nearest.distance / left + tile * (seen.right - seen.left) / 2;
        const float across = std::min<float>(tile * std::min<float>(from.measure.right - from.measure.left, 1), longest());
        const float change = 1 / std::sqrt(across * across / 4 + std::min<float>(away, clip_.width() + clip_.height()) / 2 + 16);
        return from.distance * change / (1 + change) / (rungs_[0].distance - nearest.distance);
    }

    /// Paints what lies between two rungs that are close, and within one `repeat` along the facet.
    void paint_slice(const Rungs& rungs, double repeat, bool inside) {
        const auto& [from, to] = rungs;
        const float strength = opacity((from.distance + to.distance) / 2);
        if (!(strength > 0.002f)) return;
        const Span seen = inside ? Span{std::min<float>(from.measure.left, to.measure.left), std::max<float>(from.measure.right, to.measure.right)} : shown(rungs);
        if (!(seen.left < seen.right) || !within(seen.left, -1e6f, 1e6f) || !within(seen.right, -1e6f, 1e6f)) return;
        const bool level = from.distance == to.distance && coat_.beam.peak <= 0;
        const float parts = level ? 1 : std::ceil(std::min<float>(width_ / to.distance / longest(), 1024));
        const std::array<float, 2> lengths{limited(static_cast<float>(from.along - repeat), 0, 1), limited(static_cast<float>(to.along - repeat), 0, 1)};
        Color tint = faded(coat_.tint, strength);
        const float start = std::floor(seen.left * parts + 1e-3f);
        const int count = static_cast<int>(std::min<float>(seen.right * parts - start + 0.999f, max_pixels));
        for (int i = 0; i < count; ++i) {
            const float part = start + static_cast<float>(i), low = part / parts, high = (part + 1) / parts;
            const float tile = std::floor((part + 0.5f) / parts);
            if (coat_.beam.peak > 0) tint = faded(mix(coat_.tint, coat_.lit, coat_.beam.at((low + high) / 2)), strength);
            const Rung a = from.part(low, high), b = to.part(low, high);
            const auto corner = [&](Point at, float measure, float length) {
                const float across = std::min<float>(std::max<float>(measure - tile, 0), 1);
                return coat_.upright ? Corner{at.x, at.y, length, 1 - across, tint} : Corner{at.x, at.y, across, 1 - length, tint};
            };
            send({corner(a.first, a.measure.left, lengths[0]), corner(a.second, a.measure.right, lengths[0]),
                  corner(b.second, b.measure.right, lengths[1]), corner(b.first, b.measure.left, lengths[1])});
        }
    }

    /// Splits a piece along its shorter diagonal.
    void send(const Patch& piece) {
        const auto& [a, b, c, d] = piece;
        const auto squared = [](const Corner& p, const Corner& q) { return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y); };
        pen_.paint(squared(a, c) <= squared(b, d) ? piece : Patch{b, c, d, a}, coat_.id, clip_);
    }

    Rungs rungs_;
    const Coat& coat_;
    const Rect& clip_;
    Pen& pen_;
    float width_ = 0;   ///< of a repeat across the facet, in pixels times distance
    double spread_ = 0; ///< the length that a pixel spans, over the distance squared
};

/// Paints a facet that has been shaded, and its texture. A tint cannot add haze, so an opaque facet is painted in its
/// `lit` colour with `haze` laid over that. On any other the texture fades instead. Its edges are hard, since a grown
/// one would cover part of its neighbour's texture.
inline void paint_coated(const Facet& facet, const Rungs& rungs, Coat coat, Color lit, Color haze, const Rect& clip, Pen& pen) {
    const bool veiled = lit.a == 255 && haze.a > 0;
    for (Color* tint : {&coat.tint, &coat.lit})
        if (!veiled) *tint = faded(*tint, 1 - static_cast<float>(haze.a) / 255);
    Tiler tiler{rungs, coat, clip, pen};
    if (!tiler.shows()) return paint_facet(facet, clip, pen);
    if (lit.a > 0) pen.paint(facet.patch(veiled ? lit : facet.color), {}, clip);
    tiler.paint();
    if (veiled) pen.paint(facet.patch(haze), {}, clip);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_TEXTURES_HPP
