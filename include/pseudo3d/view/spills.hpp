// Internal to view.hpp, walls.hpp and headlights.hpp: the light that falls on one cross-section of the world.

#ifndef PSEUDO3D_VIEW_SPILLS_HPP
#define PSEUDO3D_VIEW_SPILLS_HPP

#include "../headlights/beam.hpp"
#include "../world/contour.hpp"

namespace pseudo3d::detail {

/// A place in a cross-section, and how far it is above the ground under it.
struct Site {
    Spot spot{};
    float lift = 0;
};

/// What stops light in one cross-section: a Shelter, in world units.
struct Cover {
    std::array<Spot, 2> ridges{Spot{-2 * max_size, 0}, Spot{2 * max_size, 0}};
    float roof = max_size;
    float soft = 1; ///< how thick a ridge counts as, outward from the road
};

/// What one light throws on a cross-section: `color` times the square of `rest` - `falls` . (offset from `middle`)^2,
/// which is at most 1.
struct Spill {
    Floats color{};
    Spot middle{}, falls{};
    float rest = 1;
    Spot reach{};     ///< it is dark further than this from its middle
    float grain = 1;  ///< it changes little over this length
    float shadow = 0; ///< a crest hides it from all that is lower than this above the ground
    float penumbra = 1;
    Site source{};

    /// The spill of a beam, whose middle is at `height`. It dies away upward over `tall`.
    [[nodiscard]] static Spill of(const BeamSlice& beam, const Floats& color, float height, float tall) {
        constexpr float rest = 1.06677f; // the root of the 1.138 in BeamSlice
        return {scaled(color, beam.peak),
                {beam.x, height},
                {rest / (beam.half_width * beam.half_width), rest / (tall * tall)},
                rest,
                {beam.half_width, tall},
                0.35f * beam.half_width};
    }

    [[nodiscard]] static Floats scaled(const Floats& color, float by) {
        return {color[0] * by, color[1] * by, color[2] * by, 0};
    }

    /// The fraction of it that gets past crests, ridges and roofs to `site`.
    [[nodiscard]] float passed(const Site& site, const Cover& cover) const {
        if ((site.lift > cover.roof) != (source.lift > cover.roof)) return 0;
        float part = shadow > site.lift ? smoothstep(1 - (shadow - site.lift) / penumbra) : 1;
        for (const std::size_t side : {0U, 1U}) {
            const Spot ridge = cover.ridges[side];
            const float outward = side == 0 ? -1 : 1, from = (source.spot.x - ridge.x) * outward,
                        to = (site.spot.x - ridge.x) * outward;
            const float through = from <= 0 ? to : std::min<float>(from, cover.soft - to);
            if (through <= 0) continue;
            const float crossing = std::min<float>(std::abs(from) / (std::abs(from - to) + 1e-9f), 1);
            const float under = ridge.height - mix(source.spot.height, site.spot.height, crossing);
            part *= 1 - smoothstep(through / cover.soft) * smoothstep(under / penumbra);
        }
        return part;
    }
};

[[nodiscard]] inline Floats channels_of(Color color) {
    return {static_cast<float>(color.r), static_cast<float>(color.g), static_cast<float>(color.b), 0};
}

/// All the spills at one distance. It refers to its room.
class Spills {
public:
    float distance = -1;
    Rect bounds{}; ///< in x and height, with the least height as its top; it is dark outside them

    explicit Spills(std::span<Spill> room = {}) : room_{room} {}

    [[nodiscard]] std::span<const Spill> all() const { return room_.first(count_); }

    void restart(float at) {
        distance = at;
        count_ = 0;
        bounds = sources_ = {max_size, max_size, -max_size, -max_size};
        shadow_ = 0;
    }

    void add(const Spill& spill) {
        const auto grow = [](Rect& box, float x, float y, Spot reach) {
            box = {std::min<float>(box.left, x - reach.x), std::min<float>(box.top, y - reach.height),
                   std::max<float>(box.right, x + reach.x), std::max<float>(box.bottom, y + reach.height)};
        };
        grow(bounds, spill.middle.x, spill.middle.height, spill.reach);
        grow(sources_, spill.source.spot.x, spill.source.lift, {});
        shadow_ = std::max<float>(shadow_, spill.shadow);
        room_[count_] = spill;
        ++count_;
    }

    /// `ambient` plus the lights at `site`, and no brighter than day.
    [[nodiscard]] Color at(const Site& site, const Cover& cover, Color ambient) const {
        const auto [x, height] = site.spot;
        const bool open = shadow_ <= site.lift && std::max<float>(site.lift, sources_.bottom) <= cover.roof &&
                          std::min<float>(x, sources_.left) >= cover.ridges[0].x &&
                          std::max<float>(x, sources_.right) <= cover.ridges[1].x;
        Floats sum = channels_of(ambient);
        for (const Spill& spill : all()) {
            const float across = x - spill.middle.x, up = height - spill.middle.height;
            const float root = spill.rest - across * across * spill.falls.x - up * up * spill.falls.height;
            if (!(root > 0)) continue;
            const float part = std::min<float>(root * root, 1) * (open ? 1 : spill.passed(site, cover));
            for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += part * spill.color[i];
        }
        const auto byte = [](float value) { return static_cast<std::uint8_t>(std::min<float>(255, value + 0.5f)); };
        return {byte(sum[0]), byte(sum[1]), byte(sum[2])};
    }

private:
    std::span<Spill> room_;
    std::size_t count_ = 0;
    Rect sources_{}; ///< in x and lift
    float shadow_ = 0;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SPILLS_HPP
