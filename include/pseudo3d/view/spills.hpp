// Internal to view.hpp, walls.hpp and headlights.hpp: the light that falls on one cross-section of the world.

#ifndef PSEUDO3D_VIEW_SPILLS_HPP
#define PSEUDO3D_VIEW_SPILLS_HPP

#include "../detail/kernels.hpp"
#include "../headlights/beam.hpp"
#include "../world/contour.hpp"

#include <bit>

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

/// A Color that is put together in a register. Reading a whole one that was just written byte by byte is slow.
[[nodiscard]] inline Color packed(int red, int green, int blue, int opacity) {
    const auto at = [](int channel, unsigned place) {
        return static_cast<std::uint32_t>(channel) << (std::endian::native == std::endian::little ? place : 24 - place);
    };
    return std::bit_cast<Color>(at(red, 0) | at(green, 8) | at(blue, 16) | at(opacity, 24));
}

[[nodiscard]] inline Floats channels_of(Color color, float strength = 1) {
    const auto channel = [strength](std::uint8_t value) { return strength * static_cast<float>(value); };
    return {channel(color.r), channel(color.g), channel(color.b), 0};
}

/// What one light throws on a cross-section: `color` times `strength` times the square of
/// `rest` - `falls` . (offset from `middle`)^2, which counts as 1 at most.
struct Spill {
    Spot middle{}, falls{};
    float rest = 1, strength = 1;
    Spot reach{};    ///< it is dark further than this from its middle
    float grain = 1; ///< it changes little over this length
    Floats color{};
    float shadow = 0; ///< a crest hides it from all that is lower than this above the ground
    Site source{};

    /// That of a beam, whose middle is at `height`. It dies away upward over `tall`.
    [[nodiscard]] static Spill of(const BeamSlice& beam, float height, float tall) {
        constexpr float rest = 1.06677f; // the root of the 1.138 in BeamSlice
        return {{beam.x, height},
                {rest / (beam.half_width * beam.half_width), rest / (tall * tall)},
                rest,
                beam.peak,
                {beam.half_width, tall},
                0.27f * beam.half_width};
    }
};

/// One number for each of four spills. In a debug build, indexing a std::array here would take a third of a night
/// frame.
using Lanes = float[4]; // NOLINT(modernize-avoid-c-arrays)

/// Four spills side by side, so that the compiler can work on them at once.
struct FourSpills {
    Lanes x{}, height{}, fall_x{}, fall_height{}, rest{}, shadow{}, red{}, green{}, blue{};
    std::array<Site, 4> sources{};
    std::array<Spot, 4> reaches{};
    Floats grains{};
};

/// All the spills at one distance. It refers to its room.
class Spills {
public:
    float distance = -1;
    Rect bounds{}; ///< in x and height, with the least height as its top; it is dark outside them

    Spills() = default;
    explicit Spills(std::span<FourSpills> room) : room_{room} {}

    /// The edge of a shadow is soft over a height of `penumbra`.
    void restart(float at, float penumbra) {
        distance = at;
        count_ = 0;
        bounds = sources_ = {max_size, max_size, -max_size, -max_size};
        highest_lift_ = 0;
        shadowed_ = false;
        hardness_ = 1 / penumbra;
    }

    void add(const Spill& spill) {
        const auto grow = [](Rect& box, Spot at, Spot reach) {
            box = {std::min<float>(box.left, at.x - reach.x), std::min<float>(box.top, at.height - reach.height),
                   std::max<float>(box.right, at.x + reach.x), std::max<float>(box.bottom, at.height + reach.height)};
        };
        grow(bounds, spill.middle, spill.reach);
        grow(sources_, spill.source.spot, {});
        highest_lift_ = std::max<float>(highest_lift_, spill.source.lift);
        shadowed_ = shadowed_ || spill.shadow > 0;
        FourSpills& four = room_[count_ / 4];
        const std::size_t i = count_ % 4;
        if (i == 0)
            for (std::size_t k = 0; k < 4; ++k) four.red[k] = four.green[k] = four.blue[k] = four.rest[k] = 0;
        four.x[i] = spill.middle.x;
        four.height[i] = spill.middle.height;
        four.fall_x[i] = spill.falls.x;
        four.fall_height[i] = spill.falls.height;
        four.rest[i] = spill.rest;
        four.shadow[i] = spill.shadow;
        four.red[i] = spill.strength * spill.color[0];
        four.green[i] = spill.strength * spill.color[1];
        four.blue[i] = spill.strength * spill.color[2];
        four.sources[i] = spill.source;
        four.reaches[i] = spill.reach;
        four.grains[i] = spill.grain;
        ++count_;
    }

    /// Calls `visit(middle, reach, grain)` for each.
    template <std::invocable<Spot, Spot, float> Visit>
    void for_each(Visit visit) const {
        for (std::size_t i = 0; i < count_; ++i) {
            const FourSpills& four = room_[i / 4];
            visit(Spot{four.x[i % 4], four.height[i % 4]}, four.reaches[i % 4], four.grains[i % 4]);
        }
    }

    /// `ambient` plus the lights at `site`, and no brighter than day.
    [[nodiscard]] PSEUDO3D_KERNEL Color at(const Site& site, const Cover& cover, Color ambient) const {
        const float x = site.spot.x, height = site.spot.height;
        const auto& [left, right] = cover.ridges;
        const bool among = sources_.left >= left.x && sources_.right <= right.x;
        const float beyond = std::max<float>(left.x - x, x - right.x);
        const float wall = (x < left.x ? left : right).height - std::max<float>(height, sources_.bottom);
        if (x <= bounds.left || x >= bounds.right || height >= bounds.bottom ||
            (among && beyond >= cover.soft && wall * hardness_ >= 1))
            return ambient;
        const bool open = among && beyond <= cover.soft / 32 && std::max<float>(site.lift, highest_lift_) <= cover.roof;
        return open ? add_up<false>(site, cover, ambient) : add_up_hidden(site, cover, ambient);
    }

private:
    /// `value` clamped to 0..1, in a form that compilers make into vector code.
    [[nodiscard]] static float unit(float value) {
        const float positive = value + std::abs(value), over = positive - 2; // these are twice as much
        return 0.5f * positive - 0.25f * (over + std::abs(over));
    }

    template <bool MayBeHidden>
    [[nodiscard]] Color add_up(const Site& site, const Cover& cover, Color ambient) const {
        const float x = site.spot.x, height = site.spot.height, hardness = hardness_, clear = 1 + site.lift * hardness;
        Lanes red{}, green{}, blue{};
        for (const FourSpills& four : room_.first((count_ + 3) / 4)) {
            Lanes parts{};
            for (std::size_t i = 0; i < 4; ++i) {
                const float across = x - four.x[i], up = height - four.height[i];
                const float root =
                    unit(four.rest[i] - across * across * four.fall_x[i] - up * up * four.fall_height[i]);
                parts[i] = root * root;
            }
            if (shadowed_)
                for (std::size_t i = 0; i < 4; ++i) parts[i] *= unit(clear - four.shadow[i] * hardness);
            if constexpr (MayBeHidden) hide(parts, four, site, cover);
            for (std::size_t i = 0; i < 4; ++i) red[i] += parts[i] * four.red[i];
            for (std::size_t i = 0; i < 4; ++i) green[i] += parts[i] * four.green[i];
            for (std::size_t i = 0; i < 4; ++i) blue[i] += parts[i] * four.blue[i];
        }
        const auto plus = [](int base, const Lanes& parts) {
            const float sum = (parts[0] + parts[2]) + (parts[1] + parts[3]) + 0.5f;
            return std::min<int>(base + static_cast<int>(std::min<float>(255, sum)), 255);
        };
        return packed(plus(ambient.r, red), plus(ambient.g, green), plus(ambient.b, blue), 255);
    }

    [[nodiscard]] PSEUDO3D_APART Color add_up_hidden(const Site& site, const Cover& cover, Color ambient) const {
        return add_up<true>(site, cover, ambient);
    }

    /// Takes from each part what the ridges and the roof keep from `site`.
    void hide(Lanes& parts, const FourSpills& four, const Site& site, const Cover& cover) const {
        for (std::size_t i = 0; i < 4; ++i) {
            const Site& source = four.sources[i];
            if ((site.lift > cover.roof) != (source.lift > cover.roof)) parts[i] = 0;
            for (std::size_t side = 0; side < 2 && parts[i] > 0; ++side) {
                const Spot ridge = cover.ridges[side];
                const float outward = side == 0 ? -1 : 1, from = (source.spot.x - ridge.x) * outward,
                            to = (site.spot.x - ridge.x) * outward;
                const float through = from <= 0 ? to : std::min<float>(from, cover.soft - to);
                if (through <= 0) continue;
                const float crossing = std::min<float>(std::abs(from) / (std::abs(from - to) + 1e-9f), 1);
                // The very top of a wall is not lit from behind either.
                const float top = from > 0 ? std::min<float>(site.lift, 1 / hardness_) : 0;
                const float under = ridge.height + top - mix(source.spot.height, site.spot.height, crossing);
                parts[i] *= 1 - smoothstep(through / cover.soft) * smoothstep(under * hardness_);
            }
        }
    }

    std::span<FourSpills> room_;
    std::size_t count_ = 0;
    Rect sources_{}; ///< as `bounds`
    float highest_lift_ = 0, hardness_ = 1;
    bool shadowed_ = false; ///< a crest hides some
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SPILLS_HPP
