// Internal to view.hpp, walls.hpp and headlights.hpp: paints the facets of one slab in their light and haze.
//
// Where those are even, a facet has one colour. Elsewhere the light is sampled along its two ends, and it is painted as
// a row of gradients. In every pair here, the far end comes first.

#ifndef PSEUDO3D_VIEW_SHADER_HPP
#define PSEUDO3D_VIEW_SHADER_HPP

#include "lattice.hpp"
#include "shade.hpp"
#include "textures.hpp"

namespace pseudo3d::detail {

/// How a facet takes the light.
struct Finish {
    bool inside = false;   ///< it is in the slab's tunnel
    bool standing = false; ///< it is above the ground, and not part of it
    float glow = 0;        ///< as in Strip
};

/// It refers to all that it is given.
class Shader {
public:
    const Shade& shade;
    Pen& pen;
    const Bore* bore = nullptr; ///< the tunnel that runs through the slab

    Shader(const Shade& of, Pen& on) : shade{of}, pen{on} {
        if (of.lights == nullptr) return;
        ends_ = {of.lights->spills(1), of.lights->spills(2)};
        face_ = of.lights->spills(3);
    }

    /// Starts a slab. If both cuts are one object, it is the face of whatever stands across the road there.
    void enter(const Cut& farther, const Cut& nearer, const Rect& clip) {
        cuts_ = {&farther, &nearer};
        clip_ = clip;
        const float from = nearer.slice.distance, to = farther.slice.distance;
        bore = shade.bore_at((farther.slice.z + nearer.slice.z) / 2);
        airs_[0] = shade.air((from + to) / 2, nullptr);
        airs_[1] = bore == nullptr ? airs_[0] : shade.air((from + to) / 2, bore, to - from);
        even_ = !shade.varies(from, to);
        if (!even_) survey_ends();
    }

    /// Whether each facet has one colour.
    [[nodiscard]] bool even() const { return even_; }

    /// Paints a facet whose colour is its material.
    void fill(Facet& facet, const Finish& finish) {
        if (facet.color.a == 0) return;
        if (!even_) return fill_uneven(facet, finish);
        const Air& air = airs_[finish.inside ? 1 : 0];
        const Color color = finished(facet.color, glowing(air.light, finish), air.haze);
        if (pen.exact) return pen.fill(facet.points, facet.bounds, color, clip_);
        paint_facet({facet.points, color, facet.edges, facet.bounds}, clip_, pen);
    }

    /// The same, with a texture over it. A tint cannot add haze, so that is laid over an opaque facet afterwards; on
    /// any other the texture fades. Its edges are hard, since a grown one would cover part of its neighbour's texture.
    PSEUDO3D_APART void fill(Facet& facet, const Finish& finish, const Rungs& rungs, Coat coat) {
        Tiler tiler{rungs, coat, clip_, pen};
        if (!tiler.shows()) return fill(facet, finish);
        const Air& air = airs_[finish.inside ? 1 : 0];
        const bool veiled = facet.color.a == 255;
        const std::optional<int> glow = coat.texture.glow;
        const float shine = !glow ? 0 : finish.inside ? 1 : shade.glow, opacity = veiled ? 1 : 1 - air.haze.amount;
        const Color own = faded(coat.tint, opacity);
        if (!even_) sample(facet, finish);
        const bool flat = even_ || (count_ == 2 && alike(ribs_[0].lights, ribs_[1].lights, 0));
        const Color light = even_ ? glowing(air.light, finish) : ribs_[0].lights[0];
        if (facet.color.a > 0 && flat)
            pen.fill(facet.points, facet.bounds, finished(facet.color, light, veiled ? Haze{} : air.haze), clip_);
        else if (facet.color.a > 0)
            paint_ribs(facet, veiled ? Hazes{} : hazes(finish), 24);
        coat.id = shade.frame_of(coat.texture.id);
        coat.tint = multiplied(own, light);
        if (!flat) coat.tints = tints_of(rungs, own);
        if (shine < 1 || glow != coat.texture.id) tiler.paint();
        if (glow && shine > 0) {
            coat.id = shade.frame_of(*glow);
            coat.tint = faded({255, 255, 255, own.a}, shine);
            coat.tints = {};
            tiler.paint();
        }
        if (veiled) veil(facet, finish);
    }

    /// Calls `visit(fraction)` for each level at which the face of a slab should be cut, from `low` up to `high`.
    template <std::invocable<float> Visit>
    void for_each_level(Point low, Point high, Visit visit) {
        if (!lit_ || even_) return;
        const float from = site_of(0, low, true).spot.height, to = site_of(0, high, true).spot.height;
        lattice(1).for_each(from, to, [&](float at) { visit((at - from) / (to - from)); });
    }

private:
    using Colors = std::array<Color, 2>;
    using Hazes = std::array<Haze, 2>;

    /// A line along a facet, a fraction of the way along each end from its first point to its second.
    struct Rib {
        std::array<float, 2> at{};
        Colors lights{};
    };

    [[nodiscard]] static Color glowing(Color light, const Finish& finish) {
        return finish.glow > 0 ? mix(light, white, finish.glow) : light;
    }

    [[nodiscard]] static bool alike(const Colors& one, const Colors& other, int slack) {
        const auto close = [&](Color a) {
            return std::max<int>({std::abs(a.r - one[0].r), std::abs(a.g - one[0].g), std::abs(a.b - one[0].b)}) <=
                   slack;
        };
        return close(one[1]) && close(other[0]) && close(other[1]);
    }

    [[nodiscard]] Hazes hazes(const Finish& finish) const {
        const std::array<Air, 2>& ends = end_airs_[finish.inside ? 1 : 0];
        return {ends[0].haze, ends[1].haze};
    }

    /// Works out the air and the spills at each end. The last slab has usually had one of those ends.
    PSEUDO3D_APART void survey_ends() {
        const float from = cuts_[1]->slice.distance, to = cuts_[0]->slice.distance;
        const bool face = cuts_[0] == cuts_[1];
        end_airs_[0] = {shade.air(to, nullptr), shade.air(from, nullptr)};
        end_airs_[1] = bore == nullptr ? end_airs_[0] : std::array{shade.air(to, bore), shade.air(from, bore)};
        lit_ = shade.lights != nullptr && shade.lights->reaches(from, to);
        if (!lit_) return;
        thin_ = !face && cuts_[1]->contour.shape == nullptr && std::abs(cuts_[0]->slice.y - cuts_[1]->slice.y) < 2.5f;
        if (face) {
            // Panels that are close together share one, so that a crowd of lamp posts costs no more than its number.
            if (std::abs(face_.distance - to) > shade.segment_length() / 2 || face_.distance < 0)
                shade.lights->spill(cuts_[0]->slice, true, face_);
        } else {
            if (ends_[1].distance == to || ends_[0].distance == from) std::swap(ends_[0], ends_[1]);
            for (const std::size_t end : {0U, 1U})
                if (ends_[end].distance != cuts_[end]->slice.distance)
                    shade.lights->spill(cuts_[end]->slice, false, ends_[end]);
        }
        spills_ = face ? std::array{face_, face_} : ends_;
        const Rect &one = spills_[0].bounds, &other = spills_[1].bounds;
        bounds_ = {std::min<float>(one.left, other.left), std::min<float>(one.top, other.top),
                   std::max<float>(one.right, other.right), std::max<float>(one.bottom, other.bottom)};
        cover_ = shade.lights->cover(face ? from - shade.segment_length() : (from + to) / 2, cuts_[1]->slice.segment);
        lattices_ = {};
    }

    /// That of x, or of height.
    const Lattice& lattice(std::size_t axis) {
        std::optional<Lattice>& kept = lattices_[axis];
        if (kept) return *kept;
        const Cut& cut = *cuts_[0];
        const float least = clip_.width() / 64 / cuts_[1]->slice.scale, tall = 2 * clip_.height() / cut.slice.scale;
        const auto [left, right] = std::minmax({cut.x_of({clip_.left, 0}), cut.x_of({clip_.right, 0})});
        if (axis == 0)
            return kept.emplace(spills_, &Spot::x,
                                Span{std::max<float>(bounds_.left, left), std::min<float>(bounds_.right, right)},
                                least);
        return kept.emplace(spills_, &Spot::height,
                            Span{std::max<float>(bounds_.top, -tall), std::min<float>(bounds_.bottom, tall)}, least);
    }

    [[nodiscard]] Site site_of(std::size_t end, Point pixel, bool standing) const {
        const Cut& cut = *cuts_[end];
        const float x = cut.x_of(pixel);
        if (!standing) return {{x, (cut.slice.y - pixel.y) / cut.down}, 0};
        const float ground = cut.contour.shape == nullptr ? 0 : cut.contour.surface(x);
        const float lift = (cut.slice.y - cut.down * ground - pixel.y) / cut.slice.scale;
        return {{x, ground + lift}, lift};
    }

    /// Fills ribs_ with the light on a facet.
    PSEUDO3D_KERNEL void sample(const Facet& facet, const Finish& finish) {
        const std::array<Air, 2>& airs = end_airs_[finish.inside ? 1 : 0];
        const Colors around{glowing(airs[0].light, finish), glowing(airs[1].light, finish)};
        ribs_[0] = {{0, 0}, around};
        ribs_[1] = {{1, 1}, around};
        count_ = 2;
        if (!lit_) return;
        const std::array firsts{site_of(0, facet.points[1], finish.standing),
                                site_of(1, facet.points[0], finish.standing)};
        const std::array seconds{site_of(0, facet.points[2], finish.standing),
                                 site_of(1, facet.points[3], finish.standing)};
        const auto point = [](const Site& site) { return Point{site.spot.x, site.spot.height}; };
        const Rect box = bounds_of(point(firsts[0]), point(firsts[1]), point(seconds[0]), point(seconds[1]));
        if (box.left > bounds_.right || box.right < bounds_.left || box.top > bounds_.bottom ||
            box.bottom < bounds_.top)
            return;
        count_ = 0;
        const std::size_t ends =
            facet.length() < 2.5f || (thin_ && !finish.standing) ? 1 : 2; // one is enough for a sliver
        const auto add = [&](std::array<float, 2> at) {
            const auto light = [&](std::size_t end) {
                const Site &from = firsts[end], &to = seconds[end];
                const Site site{{mix(from.spot.x, to.spot.x, at[end]), mix(from.spot.height, to.spot.height, at[end])},
                                mix(from.lift, to.lift, at[end])};
                return spills_[end].at(site, cover_, around[end]);
            };
            const Color farther = light(0);
            const Rib rib{at, {farther, ends == 1 ? farther : light(1)}};
            if (count_ >= 2 && rib.lights == ribs_[count_ - 1].lights && rib.lights == ribs_[count_ - 2].lights)
                --count_;
            ribs_[count_] = rib;
            ++count_;
        };
        const auto width = [&](std::size_t end) {
            return std::abs(firsts[end].spot.x - seconds[end].spot.x) +
                   std::abs(firsts[end].spot.height - seconds[end].spot.height);
        };
        if (width(0) + width(1) < 1.6f * shade.segment_length()) { // and one rib for a line
            add({0.5f, 0.5f});
            ribs_[1] = {{1, 1}, ribs_[0].lights};
            ribs_[0].at = {0, 0};
            count_ = 2;
            return;
        }
        const bool level = box.width() >= box.height();
        const float Spot::* axis = level ? &Spot::x : &Spot::height;
        const std::array starts{firsts[0].spot.*axis, firsts[1].spot.*axis};
        const std::array runs{seconds[0].spot.*axis - starts[0], seconds[1].spot.*axis - starts[1]};
        const auto [low, high] = level ? Span{box.left, box.right} : Span{box.top, box.bottom};
        const bool rises = runs[0] + runs[1] > 0;
        add({0, 0});
        lattice(level ? 0 : 1).for_each(rises ? low : high, rises ? high : low, [&](float place) {
            add({limited((place - starts[0]) / runs[0], 0, 1), limited((place - starts[1]) / runs[1], 0, 1)});
        });
        add({1, 1});
    }

    /// A gradient has hard edges. So on a Painter that has smoother ones, a facet that is thin or nearly even gets one
    /// colour, and so does each side of a marking.
    PSEUDO3D_APART void fill_uneven(const Facet& facet, const Finish& finish) {
        sample(facet, finish);
        const Hazes ends = hazes(finish);
        if (pen.exact) return paint_ribs(facet, ends, 0);
        const auto colors = [&](const Rib& rib) {
            return Colors{finished(facet.color, rib.lights[0], ends[0]), finished(facet.color, rib.lights[1], ends[1])};
        };
        const auto paint_part = [&](Span part, const Colors& one, const Colors& other) {
            const Rungs rungs{Rung{facet.points[1], facet.points[2]}.part(part.left, part.right),
                              Rung{facet.points[0], facet.points[3]}.part(part.left, part.right)};
            const Color mean = mix(mix(one[0], one[1], 0.5f), mix(other[0], other[1], 0.5f), 0.5f);
            paint_facet({corners_of(rungs), mean, facet.edges}, clip_, pen);
        };
        const auto& [a, b, c, d] = facet.points;
        const bool marking = facet.edges == Edges::marking;
        const float width = std::abs(b.x - c.x) + std::abs(b.y - c.y);
        const float side = (1 + std::abs(a.x - b.x) / (std::abs(a.y - b.y) + 1) / 2) / (width + 1e-9f);
        const Colors first = colors(ribs_[(count_ - 1) / 2]), last = colors(ribs_[count_ / 2]);
        if ((count_ == 2 && alike(first, last, 3)) || (marking ? side > 0.25f : width < 8))
            return paint_part({0, 1}, first, last);
        if (marking && facet.color.a == 255) {
            paint_part({0, 2 * side}, colors(ribs_[0]), colors(ribs_[0]));
            paint_part({1 - 2 * side, 1}, colors(ribs_[count_ - 1]), colors(ribs_[count_ - 1]));
            for (Rib& rib : std::span{ribs_.data(), count_})
                for (float& at : rib.at) at = std::clamp(at, side, 1 - side);
        }
        paint_ribs(facet, ends, 2);
    }

    /// Paints the gradients between ribs_. A software Painter is much quicker with one colour, and gets that where the
    /// corners differ by no more than `slack`.
    PSEUDO3D_KERNEL void paint_ribs(const Facet& facet, const Hazes& ends, int slack) {
        const auto& [a, b, c, d] = facet.points;
        const auto corner = [&](const Rib& rib, std::size_t end, Point first, Point second) {
            const float t = rib.at[end];
            const Point at = t < 1 ? Point{mix(first.x, second.x, t), mix(first.y, second.y, t)} : second;
            return Corner{at.x, at.y, 0, 0, finished(facet.color, rib.lights[end], ends[end])};
        };
        Corner farther = corner(ribs_[0], 0, b, c), nearer = corner(ribs_[0], 1, a, d);
        // The next slab may have other ribs. Where the two meet at a slant, rounding could leave a pixel between them.
        const bool slants = pen.rotation.turns() || (a.x != d.x && a.y != d.y);
        if (count_ > 2 && slants && facet.color.a == 255 && facet.edges != Edges::marking)
            pen.fill(facet.points, facet.bounds, corner(ribs_[count_ / 2], 1, a, d).color, clip_);
        for (std::size_t i = 1; i < count_; ++i) {
            Patch patch{nearer, farther, corner(ribs_[i], 0, b, c), corner(ribs_[i], 1, a, d)};
            farther = patch[2];
            nearer = patch[3];
            if (ribs_[i].at == ribs_[i - 1].at) continue;
            if (!pen.exact && alike({patch[0].color, patch[1].color}, {farther.color, nearer.color}, slack)) {
                const Color mean = mix(patch[0].color, farther.color, 0.5f);
                for (Corner& each : patch) each.color = mean;
            }
            pen.draw({}, patch, clip_);
        }
    }

    /// The light of ribs_ as tints for a texture that lies between `rungs`.
    std::span<const Tint> tints_of(const Rungs& rungs, Color own) {
        const auto measure = [&](std::size_t end, float t) {
            return mix(rungs[end].measure.left, rungs[end].measure.right, t);
        };
        for (std::size_t i = 0; i < count_; ++i) {
            const Rib& rib = ribs_[i];
            tints_[i] = {(measure(0, rib.at[0]) + measure(1, rib.at[1])) / 2,
                         {multiplied(own, rib.lights[0]), multiplied(own, rib.lights[1])}};
        }
        const std::span<Tint> used{tints_.data(), count_};
        if (used.front().measure > used.back().measure) std::reverse(used.begin(), used.end());
        return used;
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
    std::array<const Cut*, 2> cuts_{};
    Rect clip_{};
    std::array<Air, 2> airs_{}; ///< in its middle
    std::array<std::array<Air, 2>, 2> end_airs_{};
    bool even_ = true, lit_ = false;
    bool thin_ = false;              ///< its ground is level, and a row or two high
    std::array<Spills, 2> spills_{}; ///< copies of two of the next three
    std::array<Spills, 2> ends_{};
    Spills face_{};
    Rect bounds_{}; ///< of both
    Cover cover_{};
    std::array<std::optional<Lattice>, 2> lattices_{};

    // And these of the facet in hand.
    std::array<Rib, 66> ribs_{};
    std::array<Tint, 66> tints_{};
    std::size_t count_ = 0;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SHADER_HPP
