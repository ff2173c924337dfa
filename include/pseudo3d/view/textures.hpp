// Internal to view.hpp and walls.hpp: lays a repeating image over a facet, in true perspective.
//
// A Painter's triangles are affine, and an image in an atlas cannot repeat. So the facet is cut at the edges of each
// repeat, and then into pieces so small that no texel is more than half a pixel from its place.

#ifndef PSEUDO3D_VIEW_TEXTURES_HPP
#define PSEUDO3D_VIEW_TEXTURES_HPP

#include "../headlights/washes.hpp"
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
        const auto kept = [this](float value) {
            return std::min<float>(std::max<float>(value, measure.left), measure.right);
        };
        const Span inside{kept(low), kept(high)};
        return {low <= measure.left ? first : at(inside.left), high >= measure.right ? second : at(inside.right),
                inside, distance, along};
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
    return {point(from.first, to.first),
            point(from.second, to.second),
            {mix(from.measure.left, to.measure.left, t), mix(from.measure.right, to.measure.right, t)},
            distance,
            mix<double>(from.along, to.along, t)};
}

/// About how many pixels lie between two rungs, measured square to them.
[[nodiscard]] inline float thickness(const Rungs& rungs) {
    const auto& [from, to] = rungs;
    const Point across{from.second.x - from.first.x + to.second.x - to.first.x,
                       from.second.y - from.first.y + to.second.y - to.first.y};
    const Point along{to.first.x - from.first.x + to.second.x - from.second.x,
                      to.first.y - from.first.y + to.second.y - from.second.y};
    return std::abs(across.x * along.y - across.y * along.x) /
           (2 * std::max<float>(std::abs(across.x), std::abs(across.y)) + 1e-9f);
}

/// How much of a texture shows where a pixel spans `length` of it, and a repeat is `width` pixels across.
[[nodiscard]] inline float sharpness(const GroundTexture& texture, float length, float width) {
    return smoothstep(1.5f - length / std::min<float>(texture.grain, texture.length)) * smoothstep(width / 8 - 0.5f);
}

/// The tint along one line of a facet, at its far end and its near end.
struct Tint {
    float measure = 0;
    std::array<Color, 2> ends{};
};

/// A texture as one facet shows it.
struct Coat {
    const GroundTexture& texture;
    bool upright = false; ///< the image's width runs along the facet, and not across it
    Color tint = white;
    int id = texture.id;           ///< the frame that is due
    std::span<const Tint> tints{}; ///< in place of `tint`: two or more, in order of measure
};

/// The measure of its rungs counts repeats, and their `along` is in world units.
class Tiler {
public:
    Tiler(const Rungs& rungs, const Coat& coat, const Rect& clip, Pen& pen)
        : rungs_{rungs}, coat_{coat}, upright_{clip}, pen_{pen} {
        const auto width = [](const Rung& rung) { return rung.measure.right - rung.measure.left; };
        const float one = width(rungs[0]), other = width(rungs[1]), repeats = std::abs(one + other);
        width_ = (rungs[0].length() * rungs[0].distance + rungs[1].length() * rungs[1].distance) / (repeats + 1e-9f);
        spread_ = static_cast<float>(std::abs(rungs[1].along - rungs[0].along)) /
                  (thickness(rungs) * rungs[0].distance * rungs[1].distance + 1e-30f);
        for (Rung& rung : rungs_)
            if (one + other < 0)
                rung = {rung.second, rung.first, {rung.measure.right, rung.measure.left}, rung.distance, rung.along};
    }

    /// Whether any of the texture is near enough to show.
    [[nodiscard]] bool shows() const { return opacity(rungs_[1].distance) > 0; }

    /// Paints it in stretches over which the distance shrinks by no more than a quarter.
    void paint() {
        const auto& [farthest, nearest] = rungs_;
        if (nearest.distance >= 0.75f * farthest.distance) return paint_stretch(rungs_);
        for (Rung from = farthest; from.distance > nearest.distance;) {
            const float distance = 0.8f * from.distance;
            const Rung to =
                distance > nearest.distance
                    ? rung_at(rungs_, (farthest.distance - distance) / (farthest.distance - nearest.distance))
                    : nearest;
            if (!(to.distance < from.distance)) return;
            paint_stretch({from, to});
            from = to;
        }
    }

private:
    /// A pixel on a rung.
    struct Node {
        float x = 0, y = 0, measure = 0;

        /// The square of the distance to another.
        [[nodiscard]] float squared(const Node& to) const { return (x - to.x) * (x - to.x) + (y - to.y) * (y - to.y); }
    };

    /// A rung, in a form from which its points are quick to find.
    struct Line {
        Point start, step; ///< the point at the left of `measure`, and the change for each repeat
        Span measure;
        float length = 0; ///< how far it is through its repeat along the facet, 0 to 1
        float gone = 0;   ///< how far it is from the facet's far end to its near end, 0 to 1

        Line(const Rung& rung, float through, float part)
            : start{rung.first}, measure{rung.measure}, length{through}, gone{part} {
            const float rate = 1 / (measure.right - measure.left + 1e-30f);
            step = {(rung.second.x - start.x) * rate, (rung.second.y - start.y) * rate};
            if (!(measure.left < measure.right)) step = {};
        }

        /// The point that has a measure, or else the nearest end.
        [[nodiscard]] Node at(float value) const {
            const float out = std::min<float>(std::max<float>(value, measure.left), measure.right) - measure.left;
            return {start.x + step.x * out, start.y + step.y * out, measure.left + out};
        }
    };

    [[nodiscard]] float opacity(float distance) const {
        return sharpness(coat_.texture, spread_ * distance * distance, width_ / distance);
    }

    /// Those of `all` the measures that may be inside the clip between two rungs.
    [[nodiscard]] Span shown(const Rungs& rungs, Span all) const {
        const auto keep = [&](float Point::* axis, float limit, float side) {
            Span either{max_size, -max_size};
            for (const Rung& rung : rungs) {
                const float a = (rung.first.*axis - limit) * side, b = (rung.second.*axis - limit) * side;
                if (a < 0 && b < 0) continue;
                const float crossing = a < 0 || b < 0 ? mix(rung.measure.left, rung.measure.right, a / (a - b)) : 0;
                either = {std::min<float>(either.left, a < 0 ? crossing : -max_size),
                          std::max<float>(either.right, b < 0 ? crossing : max_size)};
            }
            all = {std::max<float>(all.left, either.left), std::min<float>(all.right, either.right)};
        };
        keep(&Point::x, clip_.left, 1);
        keep(&Point::x, clip_.right, -1);
        keep(&Point::y, clip_.top, 1);
        keep(&Point::y, clip_.bottom, -1);
        return all;
    }

    /// The number of slices that a stretch needs, if its pieces are `across` pixels wide. A texel strays by a quarter
    /// of a piece's diagonal times the fraction by which its distance changes, and a piece is as long as that fraction
    /// of its way from the point where its line vanishes.
    [[nodiscard]] float slices(const Rungs& rungs, float across) const {
        const Rung &from = rungs[0], &to = rungs[1];
        const float change = (from.distance - to.distance) / to.distance;
        const auto moved = [&](float measure) {
            const Point one = from.at(measure), other = to.at(measure);
            return (other.x - one.x) * (other.x - one.x) + (other.y - one.y) * (other.y - one.y);
        };
        const float length = std::sqrt(std::max<float>(moved(seen_.left), moved(seen_.right))) * (1 + change);
        return std::sqrt(change * (change * across * across / 4 +
                                   std::min<float>(length, 2 * change * (clip_.width() + clip_.height())) / 2));
    }

    void paint_stretch(Rungs rungs) {
        const auto& [from, to] = rungs;
        Rect box = bounds_of(from.first, from.second, to.first, to.second);
        const float strength = opacity((from.distance + to.distance) / 2);
        if (!(strength > 0.002f) || overlap(box, upright_).empty() || !is_finite(box.width() + box.height())) return;
        // It is quicker to roll a whole stretch than each piece, and then less of it is seen.
        rolled_ = pen_.rotation.turns() && pen_.clear_of(upright_, box);
        clip_ = rolled_ ? pen_.rotation.screen() : upright_;
        if (rolled_) {
            for (Point* end : {&rungs[0].first, &rungs[0].second, &rungs[1].first, &rungs[1].second})
                *end = pen_.rotation(*end);
            box = bounds_of(from.first, from.second, to.first, to.second);
        }
        const Span all{std::min<float>(from.measure.left, to.measure.left),
                       std::max<float>(from.measure.right, to.measure.right)};
        seen_ = holds(clip_, box) ? all : shown(rungs, all);
        if (!(seen_.left < seen_.right) || !within(std::abs(seen_.left) + std::abs(seen_.right), 0, 1e6f)) return;
        // A software Painter pays for each row of a piece, so it gets squarer ones than a GPU does.
        const float tile = width_ / to.distance, longest = pen_.exact ? 2048 : 48;
        const float widest = std::max<float>(from.length(), to.length()); // on a sheer face, far less than a repeat
        parts_ = std::min<float>(tile, widest) <= longest || from.distance == to.distance
                     ? 1
                     : static_cast<float>(round_up(std::min<float>(tile / longest, 1024)));
        if (coat_.tints.size() > 2) parts_ = std::max<float>(parts_, parts_for_tints());
        tint_ = faded(coat_.tints.empty() ? coat_.tint : coat_.tints[0].ends[0], strength);
        const double per_length = 1.0 / coat_.texture.length, start = limited(from.along * per_length, -1e15, 1e15);
        const auto run = static_cast<float>((to.along - from.along) * per_length);
        const auto whole = static_cast<double>(static_cast<std::int64_t>(start));
        const float piece = tile * std::min<float>(seen_.right - seen_.left, 1 / parts_);
        paint_repeats(rungs, static_cast<float>(start - whole + (start < whole ? 1 : 0)), run,
                      slices(rungs, std::min<float>(piece, widest)));
    }

    /// The pieces across each repeat that it takes to follow the tints. The first and last gaps are often slivers.
    [[nodiscard]] float parts_for_tints() const {
        const std::span<const Tint> tints = coat_.tints;
        float gap = tints.size() > 3 ? max_size : (tints[2].measure - tints[0].measure) / 2;
        for (std::size_t i = 2; i + 1 < tints.size(); ++i)
            gap = std::min<float>(gap, tints[i].measure - tints[i - 1].measure);
        return static_cast<float>(round_up(0.5f / std::max<float>(gap, 0.01f)));
    }

    /// How far a rung is from the facet's far end to its near end, 0 to 1.
    [[nodiscard]] float gone(const Rung& rung) const {
        if (coat_.tints.empty()) return 0;
        return static_cast<float>(limited((rung.along - rungs_[0].along) / (rungs_[1].along - rungs_[0].along), 0, 1));
    }

    /// The tints at `measure` on two lines. `next` is where to start looking, and moves on.
    [[nodiscard]] std::array<Color, 2> tints_at(float measure, const Line& from, const Line& to,
                                                std::size_t& next) const {
        using headlights_detail::blended;
        const std::span<const Tint> tints = coat_.tints;
        if (tints.empty()) return {tint_, tint_};
        while (next + 1 < tints.size() && tints[next].measure < measure) ++next;
        const Tint &low = tints[next - 1], &high = tints[next];
        const float t = limited((measure - low.measure) / (high.measure - low.measure), 0, 1);
        Color farther = blended(low.ends[0], high.ends[0], t), nearer = blended(low.ends[1], high.ends[1], t);
        farther.a = nearer.a = tint_.a;
        return {blended(farther, nearer, from.gone), blended(farther, nearer, to.gone)};
    }

    /// Cuts a stretch at the end of each repeat along it, and into about `count` slices. It starts `through` a repeat,
    /// and runs on for `run` of them.
    void paint_repeats(const Rungs& rungs, float through, float run, float count) {
        constexpr float slack = 1e-3f; // of a repeat
        constexpr int most = 4096;     // only what is far outside the viewport needs more
        const float end = run < 0 ? 0 : 1, per_run = 1 / (std::abs(run) + 1e-20f);
        Line from{rungs[0], through, gone(rungs[0])};
        float done = 0;
        for (int budget = most; done < 1 && budget > 0; --budget) {
            if (std::abs(end - from.length) < slack) from.length = 1 - end;
            const float first = from.length, room = std::abs(end - first);
            const float stop = (1 - done) * std::abs(run) < room + slack ? 1 : done + room * per_run;
            const int pieces = std::min<int>(round_up(limited(count * (stop - done), 1, most)), budget);
            for (int i = 1; i <= pieces; ++i) {
                const float t =
                    i == pieces ? stop : mix(done, stop, static_cast<float>(i) / static_cast<float>(pieces));
                const Rung rung = t < 1 ? rung_at(rungs, t) : rungs[1];
                const Line to{rung, std::min<float>(std::max<float>(first + run * (t - done), 0), 1), gone(rung)};
                paint_slice(from, to);
                from = to;
            }
            budget -= pieces - 1;
            done = stop;
        }
    }

    /// Paints what lies between two lines that are close, and within one repeat along the facet.
    PSEUDO3D_KERNEL void paint_slice(const Line& from, const Line& to) {
        const int first = -round_up(-std::max<float>(seen_.left * parts_ + 1e-3f, -1e9f));
        const int end =
            std::min<int>(round_up(std::min<float>(seen_.right * parts_ - 1e-3f, 1e9f)), first + max_pixels);
        const float each = 1 / parts_;
        Node a = from.at(static_cast<float>(first) * each), d = to.at(static_cast<float>(first) * each);
        std::size_t next = 1;
        Patch piece;
        std::array<Color, 2> left = tints_at(a.measure, from, to, next);
        for (int part = first; part < end; ++part) {
            const float high = static_cast<float>(part + 1) * each,
                        tile = static_cast<float>(round_up(high - each / 2) - 1);
            const Node b = from.at(high), c = to.at(high);
            const std::array<Color, 2> right = tints_at(b.measure, from, to, next);
            const auto corner = [&](const Node& at, float length, Color tint) {
                const float across = std::min<float>(std::max<float>(at.measure - tile, 0), 1);
                return Corner{at.x, at.y, coat_.upright ? length : across, 1 - (coat_.upright ? across : length), tint};
            };
            const std::size_t turn = a.squared(c) <= b.squared(d) ? 0 : 3; // it is split along its shorter diagonal
            piece[turn] = corner(a, from.length, left[0]);
            piece[(turn + 1) % 4] = corner(b, from.length, right[0]);
            piece[(turn + 2) % 4] = corner(c, to.length, right[1]);
            piece[(turn + 3) % 4] = corner(d, to.length, left[1]);
            if (!pen_.exact && !coat_.tints.empty()) // its pieces are small, and much quicker in one tint
                for (Corner& at : piece) at.color = headlights_detail::blended(left[0], right[1], 0.5f);
            rolled_ ? pen_.draw_rolled(coat_.id, piece) : pen_.draw(coat_.id, piece, clip_);
            a = b;
            d = c;
            left = right;
        }
    }

    Rungs rungs_;
    const Coat& coat_;
    const Rect& upright_; ///< the clip
    Pen& pen_;
    float width_ = 0;  ///< of a repeat across the facet, in pixels times distance
    float spread_ = 0; ///< the length that a pixel spans, over the distance squared

    // These are of the stretch in hand.
    bool rolled_ = false; ///< its points are on the screen, and not in the upright picture
    Rect clip_{};
    Span seen_{};     ///< the measures that may show
    float parts_ = 1; ///< the pieces across each repeat
    Color tint_;      ///< as in Coat, and faded
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_TEXTURES_HPP
