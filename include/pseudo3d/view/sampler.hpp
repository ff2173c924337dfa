// Internal to view.hpp, walls.hpp and headlights.hpp: finds the light along the two ends of each facet in a slab.
//
// In every pair here, the far end comes first.

#ifndef PSEUDO3D_VIEW_SAMPLER_HPP
#define PSEUDO3D_VIEW_SAMPLER_HPP

#include "facets.hpp"
#include "lattice.hpp"
#include "shade.hpp"

namespace pseudo3d::detail {

using EndColors = std::array<Color, 2>;

[[nodiscard]] inline bool same(const EndColors& a, const EndColors& b) { return std::memcmp(&a, &b, sizeof a) == 0; }

/// A line along a facet, a fraction of the way across each end, and the light at both.
struct LitRib {
    std::array<float, 2> at{};
    EndColors lights{};
};

/// It refers to the shade, and to the cuts of the slab in hand.
class Sampler {
public:
    static constexpr std::size_t most_ribs = 64 + 4 + 2; ///< a lattice, two ridges, and the facet's sides

    explicit Sampler(const Shade& shade) : lights_{shade.lights}, length_{shade.segment_length()} {
        if (lights_ == nullptr) return;
        ends_ = {lights_->spills(1), lights_->spills(2)};
        face_ = lights_->spills(3);
    }

    /// As Shader::enter().
    void enter(const Cut& farther, const Cut& nearer, const Rect& clip) {
        const float from = nearer.slice.distance, to = farther.slice.distance;
        lit_ = lights_ != nullptr && lights_->reaches(from, to);
        if (!lit_) return;
        const bool face = &farther == &nearer;
        cuts_ = {&farther, &nearer};
        for (const std::size_t end : {0U, 1U})
            units_[end] = {1 / cuts_[end]->slice.across, 1 / cuts_[end]->down, 1 / cuts_[end]->slice.scale};
        clip_ = clip;
        thin_ = !face && nearer.contour.shape == nullptr && std::abs(farther.slice.y - nearer.slice.y) < 2.5f;
        face ? find_face() : find_ends();
        const Rect &one = spills_[0].bounds, &other = spills_[1].bounds;
        bounds_ = {std::min<float>(one.left, other.left), std::min<float>(one.top, other.top),
                   std::max<float>(one.right, other.right), std::max<float>(one.bottom, other.bottom)};
        cover_ = lights_->cover(face ? from - length_ : (from + to) / 2, nearer.slice.segment);
        lattices_ = {};
    }

    /// Two or more ribs, from the facet's first side to its second. They last until the next call. `around` is the
    /// ambient light, and `standing` is as in Finish.
    PSEUDO3D_KERNEL std::span<LitRib> sample(const Facet& facet, bool standing, const EndColors& around) {
        ribs_[0] = {{0, 0}, around};
        ribs_[1] = {{1, 1}, around};
        if (!lit_) return {ribs_.data(), 2};
        const auto& [a, b, c, d] = facet.points;
        const Expanse expanse{{site_of(0, b, standing), site_of(1, a, standing)},
                              {site_of(0, c, standing), site_of(1, d, standing)},
                              around,
                              facet.length() < 2.5f || (thin_ && !standing)};
        const Rect box = expanse.bounds();
        if (box.left > bounds_.right || box.right < bounds_.left || box.top > bounds_.bottom ||
            box.bottom < bounds_.top)
            return {ribs_.data(), 2};
        if (expanse.width(0) + expanse.width(1) > 1.6f * length_) return sample_across(expanse, box);
        ribs_[0].lights = ribs_[1].lights = lights_at(expanse, {0.5f, 0.5f});
        return {ribs_.data(), 2};
    }

    /// Calls `visit(fraction)` for each place at which a panel should be cut, along its side from pixel `low` to
    /// `high`.
    template <std::invocable<float> Visit>
    void for_each_level(Point low, Point high, Visit visit) {
        if (!lit_) return;
        const Spot one = site_of(0, low, true).spot, other = site_of(0, high, true).spot;
        const bool level = std::abs(one.x - other.x) > std::abs(one.height - other.height);
        const float from = level ? one.x : one.height, to = level ? other.x : other.height;
        lattice(level).for_each(from, to, [&](float at) { visit((at - from) / (to - from)); });
    }

private:
    /// A facet in the world.
    struct Expanse {
        std::array<Site, 2> firsts, seconds;
        EndColors around;
        bool sliver = false; ///< one of its ends can stand for both

        [[nodiscard]] Rect bounds() const {
            const auto point = [](const Site& site) { return Point{site.spot.x, site.spot.height}; };
            return bounds_of(point(firsts[0]), point(firsts[1]), point(seconds[0]), point(seconds[1]));
        }
        [[nodiscard]] float width(std::size_t end) const {
            const Spot from = firsts[end].spot, to = seconds[end].spot;
            return std::abs(from.x - to.x) + std::abs(from.height - to.height);
        }
    };

    /// What a pixel spans at one end of the slab: across, of the ground's height, and of a lift above that.
    struct Units {
        float x = 0, ground = 0, lift = 0;
    };

    /// The last slab has usually had one of this one's ends.
    void find_ends() {
        if (ends_[1].distance == cuts_[0]->slice.distance || ends_[0].distance == cuts_[1]->slice.distance)
            std::swap(ends_[0], ends_[1]);
        for (const std::size_t end : {0U, 1U})
            if (ends_[end].distance != cuts_[end]->slice.distance) lights_->spill(cuts_[end]->slice, false, ends_[end]);
        spills_ = ends_;
    }

    /// Panels that are close together share their spills, which keeps a crowd of lamp posts cheap.
    void find_face() {
        const Slice& slice = cuts_[0]->slice;
        if (face_.distance < 0 || std::abs(face_.distance - slice.distance) > length_ / 2)
            lights_->spill(slice, true, face_);
        spills_ = {face_, face_};
    }

    /// That of x if `level`, and otherwise that of height.
    const Lattice& lattice(bool level) {
        std::optional<Lattice>& kept = lattices_[level ? 0 : 1];
        if (kept) return *kept;
        const Cut& cut = *cuts_[0];
        const float least = clip_.width() / 64 / cuts_[1]->slice.scale, tall = 2 * clip_.height() / cut.slice.scale;
        const float one = cut.x_of({clip_.left, 0}), other = cut.x_of({clip_.right, 0});
        const Rect seen = overlap(bounds_, {std::min<float>(one, other), -tall, std::max<float>(one, other), tall});
        return level ? kept.emplace(spills_, &Spot::x, Span{seen.left, seen.right}, least)
                     : kept.emplace(spills_, &Spot::height, Span{seen.top, seen.bottom}, least);
    }

    [[nodiscard]] Site site_of(std::size_t end, Point pixel, bool standing) const {
        const Cut& cut = *cuts_[end];
        const Units& unit = units_[end];
        const float x = (pixel.x - cut.slice.x) * unit.x;
        if (!standing) return {{x, (cut.slice.y - pixel.y) * unit.ground}, 0};
        const float ground = cut.contour.shape == nullptr ? 0 : cut.contour.surface(x);
        const float lift = (cut.slice.y - cut.down * ground - pixel.y) * unit.lift;
        return {{x, ground + lift}, lift};
    }

    [[nodiscard]] EndColors lights_at(const Expanse& expanse, std::array<float, 2> at) const {
        const auto light = [&](std::size_t end) {
            const Site &from = expanse.firsts[end], &to = expanse.seconds[end];
            const float t = at[end];
            const Site site{{mix(from.spot.x, to.spot.x, t), mix(from.spot.height, to.spot.height, t)},
                            mix(from.lift, to.lift, t)};
            return spills_[end].at(site, cover_, expanse.around[end]);
        };
        const Color farther = light(0);
        return {farther, expanse.sliver ? farther : light(1)};
    }

    /// Puts a rib on each side, at each place of the lattice along the facet's wider axis, and on both faces of a
    /// ridge.
    std::span<LitRib> sample_across(const Expanse& expanse, const Rect& box) {
        std::size_t count = 0;
        const auto add = [&](std::array<float, 2> at) {
            const EndColors lights = lights_at(expanse, at);
            if (count >= 2 && same(lights, ribs_[count - 1].lights) && same(lights, ribs_[count - 2].lights)) --count;
            ribs_[count].at = at;
            ribs_[count].lights = lights;
            ++count;
        };
        const bool level = box.width() >= box.height();
        const float Spot::* axis = level ? &Spot::x : &Spot::height;
        const std::array starts{expanse.firsts[0].spot.*axis, expanse.firsts[1].spot.*axis};
        const std::array runs{expanse.seconds[0].spot.*axis - starts[0], expanse.seconds[1].spot.*axis - starts[1]};
        const std::array rates{limited(1 / runs[0], -1e20f, 1e20f), limited(1 / runs[1], -1e20f, 1e20f)};
        const auto add_at = [&](float place) {
            const auto part = [&](std::size_t end) {
                return std::min<float>(std::max<float>((place - starts[end]) * rates[end], 0), 1);
            };
            add({part(0), part(1)});
        };
        const bool rises = runs[0] + runs[1] > 0;
        const Span all = level ? Span{box.left, box.right} : Span{box.top, box.bottom};
        const Lattice& places = lattice(level);
        const float left = cover_.ridges[0].x, right = cover_.ridges[1].x, slack = cover_.soft / 8;
        const std::array faces{left - cover_.soft, left, right, right + cover_.soft};
        float from = rises ? all.left : all.right;
        add({0, 0});
        for (std::size_t i = 0; level && i < faces.size(); ++i) {
            const float face = faces[rises ? i : faces.size() - 1 - i];
            if (face < all.left + slack || face > all.right - slack) continue;
            places.for_each(std::exchange(from, face), face, add_at);
            add_at(face);
        }
        places.for_each(from, rises ? all.right : all.left, add_at);
        add({1, 1});
        return {ribs_.data(), count};
    }

    const Lighting* lights_;
    float length_;
    std::array<Spills, 2> ends_{};
    Spills face_{};

    // These are of the slab in hand.
    std::array<const Cut*, 2> cuts_{};
    std::array<Units, 2> units_{};
    Rect clip_{};
    bool lit_ = false;
    bool thin_ = false;              ///< its ground is level, and a row or two high
    std::array<Spills, 2> spills_{}; ///< copies of ends_, or of face_
    Rect bounds_{};                  ///< of both
    Cover cover_{};
    std::array<std::optional<Lattice>, 2> lattices_{};
    std::array<LitRib, most_ribs> ribs_{};
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SAMPLER_HPP
