// Internal to view.hpp, walls.hpp and headlights.hpp: paints the facets of one slab in their light and haze.
//
// Where those are even, a facet has one colour. Elsewhere it is a row of gradients. In every pair here, the far end
// comes first.

#ifndef PSEUDO3D_VIEW_SHADER_HPP
#define PSEUDO3D_VIEW_SHADER_HPP

#include "sampler.hpp"
#include "textures.hpp"

namespace pseudo3d::detail {

/// How a facet takes the light.
struct Finish {
    bool inside = false;   ///< it is in the slab's tunnel
    bool standing = false; ///< it is above the ground, and not part of it
    float glow = 0;        ///< as in Strip

    [[nodiscard]] Color light(const Air& air) const { return glow > 0 ? mix(air.light, white, glow) : air.light; }
};

/// It refers to all that it is given.
class Shader {
public:
    const Shade& shade;
    Pen& pen;
    const Bore* bore = nullptr; ///< the tunnel that runs through the slab

    Shader(const Shade& of, Pen& on) : shade{of}, pen{on} {}

    /// Starts a slab. If both cuts are one object, it is the face of whatever stands across the road there.
    void enter(const Cut& farther, const Cut& nearer, const Rect& clip) {
        clip_ = clip;
        const float from = nearer.slice.distance, to = farther.slice.distance;
        bore = shade.bore_at((farther.slice.z + nearer.slice.z) / 2);
        airs_[0] = shade.air((from + to) / 2, nullptr);
        airs_[1] = bore == nullptr ? airs_[0] : shade.air((from + to) / 2, bore, to - from);
        even_ = !shade.varies(from, to);
        if (!even_) enter_uneven(farther, nearer);
    }

    /// Whether each facet has one colour.
    [[nodiscard]] bool even() const { return even_; }

    /// Paints a facet whose colour is its material.
    void fill(const Facet& facet, const Finish& finish) {
        if (facet.color.a == 0) return;
        if (!even_) return fill_uneven(facet, finish);
        const Air& air = airs_[finish.inside ? 1 : 0];
        const Color color = finished(facet.color, finish.light(air), air.haze);
        if (pen.exact) return pen.fill(facet.points, facet.bounds, color, clip_);
        paint_facet({facet.points, color, facet.edges, facet.bounds}, clip_, pen);
    }

    /// The same, with a texture over it. A tint cannot add haze, so that is laid over an opaque facet afterwards; on
    /// any other the texture fades. Its edges are hard, since a grown one would cover part of its neighbour's texture.
    PSEUDO3D_APART void fill(const Facet& facet, const Finish& finish, const Rungs& rungs, Coat coat) {
        Tiler tiler{rungs, coat, clip_, pen};
        if (!tiler.shows()) return fill(facet, finish);
        const Air& air = airs_[finish.inside ? 1 : 0];
        const bool veiled = facet.color.a == 255;
        const Color own = veiled ? coat.tint : faded(coat.tint, 1 - air.haze.amount);
        const std::span<LitRib> ribs = even_ ? std::span<LitRib>{} : sample(facet, finish);
        const bool flat = even_ || (ribs.size() == 2 && alike(ribs[0].lights, ribs[1].lights, 0));
        const Color light = even_ ? finish.light(air) : ribs[0].lights[0];
        if (facet.color.a > 0 && flat)
            pen.fill(facet.points, facet.bounds, finished(facet.color, light, veiled ? Haze{} : air.haze), clip_);
        else if (facet.color.a > 0)
            paint_ribs(facet, ribs, veiled ? Hazes{} : hazes(finish), 24);
        coat.tint = multiplied(own, light);
        if (!flat) coat.tints = tints_of(ribs, rungs, own);
        paint_layers(tiler, coat, finish.inside ? 1 : shade.glow);
        if (veiled) veil(facet, finish);
    }

    /// As in Sampler.
    template <std::invocable<float> Visit>
    void for_each_level(Point low, Point high, Visit visit) {
        if (!even_) sampler().for_each_level(low, high, visit);
    }

private:
    using Hazes = std::array<Haze, 2>;

    /// It is made when it is first needed, since most frames by day need none.
    Sampler& sampler() { return sampler_ ? *sampler_ : sampler_.emplace(shade); }

    PSEUDO3D_APART void enter_uneven(const Cut& farther, const Cut& nearer) {
        const float from = nearer.slice.distance, to = farther.slice.distance;
        end_airs_[0] = {shade.air(to, nullptr), shade.air(from, nullptr)};
        end_airs_[1] = bore == nullptr ? end_airs_[0] : std::array{shade.air(to, bore), shade.air(from, bore)};
        sampler().enter(farther, nearer, clip_);
    }

    std::span<LitRib> sample(const Facet& facet, const Finish& finish) {
        const std::array<Air, 2>& ends = end_airs_[finish.inside ? 1 : 0];
        return sampler().sample(facet, finish.standing, {finish.light(ends[0]), finish.light(ends[1])});
    }

    [[nodiscard]] Hazes hazes(const Finish& finish) const {
        const std::array<Air, 2>& ends = end_airs_[finish.inside ? 1 : 0];
        return {ends[0].haze, ends[1].haze};
    }

    [[nodiscard]] static bool alike(const EndColors& one, const EndColors& other, int slack) {
        const auto close = [&, to = one[0]](Color a) {
            return std::max<int>({std::abs(a.r - to.r), std::abs(a.g - to.g), std::abs(a.b - to.b)}) <= slack;
        };
        return close(one[1]) && close(other[0]) && close(other[1]);
    }

    /// The fraction of a facet's width that the smooth edge of each side takes up.
    [[nodiscard]] static float soft_side(const Facet& facet) {
        const auto& [a, b, c, d] = facet.points;
        const Point across{c.x - b.x, c.y - b.y}, along{a.x - b.x, a.y - b.y};
        const float slant = std::abs(along.x * across.x + along.y * across.y) /
                            (std::abs(along.x * across.y - along.y * across.x) + 1e-9f);
        return (1 + std::min<float>(slant, 4) / 2) / (std::abs(across.x) + std::abs(across.y) + 1e-9f);
    }

    /// A gradient has hard edges. So on a Painter that has smoother ones, a facet that is thin or nearly even gets one
    /// colour, and so does each side of one whose sides may show.
    PSEUDO3D_APART void fill_uneven(const Facet& facet, const Finish& finish) {
        const std::span<LitRib> ribs = sample(facet, finish);
        const Hazes ends = hazes(finish);
        if (pen.exact) return paint_ribs(facet, ribs, ends, 0);
        const auto colors = [&](const LitRib& rib) {
            return EndColors{finished(facet.color, rib.lights[0], ends[0]),
                             finished(facet.color, rib.lights[1], ends[1])};
        };
        const auto paint_part = [&](Span part, const EndColors& one, const EndColors& other) {
            const Rungs rungs{Rung{facet.points[1], facet.points[2]}.part(part.left, part.right),
                              Rung{facet.points[0], facet.points[3]}.part(part.left, part.right)};
            const Color mean = mix(mix(one[0], one[1], 0.5f), mix(other[0], other[1], 0.5f), 0.5f);
            paint_facet({corners_of(rungs), mean, facet.edges}, clip_, pen);
        };
        const float side = soft_side(facet);
        const EndColors first = colors(ribs[(ribs.size() - 1) / 2]), last = colors(ribs[ribs.size() / 2]);
        if ((ribs.size() == 2 && alike(first, last, 3)) || side > 0.25f) return paint_part({0, 1}, first, last);
        if ((facet.edges == Edges::marking || facet.edges == Edges::grown) && facet.color.a == 255) {
            paint_part({0, 2 * side}, colors(ribs.front()), colors(ribs.front()));
            paint_part({1 - 2 * side, 1}, colors(ribs.back()), colors(ribs.back()));
            for (LitRib& rib : ribs)
                for (float& at : rib.at) at = std::clamp(at, side, 1 - side);
        }
        paint_ribs(facet, ribs, ends, 2);
    }

    /// Paints the gradients between ribs. A software Painter is much quicker with one colour, and gets that where the
    /// corners differ by no more than `slack`.
    PSEUDO3D_KERNEL void paint_ribs(const Facet& facet, std::span<const LitRib> ribs, const Hazes& ends, int slack) {
        const auto& [a, b, c, d] = facet.points;
        const auto corner = [&](const LitRib& rib, std::size_t end, Point first, Point second) {
            const float t = rib.at[end];
            const Point at = t < 1 ? Point{mix(first.x, second.x, t), mix(first.y, second.y, t)} : second;
            return Corner{at.x, at.y, 0, 0, finished(facet.color, rib.lights[end], ends[end])};
        };
        // The next slab may have other ribs. Where the two meet at a slant, rounding could leave a pixel between them.
        const bool slants = pen.rotation.turns() || (a.x != d.x && a.y != d.y);
        if (ribs.size() > 2 && slants && facet.color.a == 255 && ribs[0].at[0] == 0)
            pen.fill(facet.points, facet.bounds, corner(ribs[ribs.size() / 2], 1, a, d).color, clip_);
        Corner farther = corner(ribs[0], 0, b, c), nearer = corner(ribs[0], 1, a, d);
        for (std::size_t i = 1; i < ribs.size(); ++i) {
            const Corner next_farther = corner(ribs[i], 0, b, c), next_nearer = corner(ribs[i], 1, a, d);
            Patch patch{nearer, farther, next_farther, next_nearer};
            farther = next_farther;
            nearer = next_nearer;
            if (ribs[i].at == ribs[i - 1].at) continue;
            if (!pen.exact && alike({patch[0].color, patch[1].color}, {farther.color, nearer.color}, slack)) {
                const Color mean = mix(patch[0].color, farther.color, 0.5f);
                for (Corner& each : patch) each.color = mean;
            }
            pen.draw({}, patch, clip_);
        }
    }

    /// The light of `ribs` as tints for a texture that lies between `rungs`.
    std::span<const Tint> tints_of(std::span<const LitRib> ribs, const Rungs& rungs, Color own) {
        const auto measure = [&](std::size_t end, float t) {
            return mix(rungs[end].measure.left, rungs[end].measure.right, t);
        };
        const std::span<Tint> used{(tints_ ? *tints_ : tints_.emplace()).data(), ribs.size()};
        for (std::size_t i = 0; i < ribs.size(); ++i) {
            const auto& [at, lights] = ribs[i];
            used[i] = {(measure(0, at[0]) + measure(1, at[1])) / 2,
                       {multiplied(own, lights[0]), multiplied(own, lights[1])}};
        }
        if (used.front().measure > used.back().measure) std::reverse(used.begin(), used.end());
        return used;
    }

    /// Paints the texture of a tiler's coat, and over it the one that glows, with an opacity of `shine`.
    void paint_layers(Tiler& tiler, Coat& coat, float shine) const {
        const std::optional<int> glow = coat.texture.glow;
        coat.id = shade.frame_of(coat.texture.id);
        if (shine < 1 || glow != coat.texture.id) tiler.paint();
        if (!glow || shine <= 0) return;
        coat.id = shade.frame_of(*glow);
        coat.tint = faded({255, 255, 255, coat.tint.a}, shine);
        coat.tints = {};
        tiler.paint();
    }

    void veil(const Facet& facet, const Finish& finish) {
        const Color middle = airs_[finish.inside ? 1 : 0].haze.veil();
        if (middle.a == 0) return;
        if (even_ || shade.density <= 0) return pen.fill(facet.points, facet.bounds, middle, clip_);
        Patch patch = patch_of(facet.points, hazes(finish)[1].veil());
        patch[1].color = patch[2].color = hazes(finish)[0].veil();
        pen.draw({}, patch, clip_);
    }

    // These are of the slab in hand. Airs are in the open, and then inside its tunnel.
    Rect clip_{};
    bool even_ = true;
    std::array<Air, 2> airs_{}; ///< in its middle
    std::array<std::array<Air, 2>, 2> end_airs_{};
    std::optional<Sampler> sampler_;
    std::optional<std::array<Tint, Sampler::most_ribs>> tints_; ///< of the facet in hand
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SHADER_HPP
