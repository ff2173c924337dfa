// Internal to world.hpp: writes a lamp as a light and some panels, and finds the lights on a stretch of road.

#ifndef PSEUDO3D_WORLD_LAMPS_HPP
#define PSEUDO3D_WORLD_LAMPS_HPP

#include "../walls/builder.hpp"
#include "lights.hpp"

namespace pseudo3d::detail {

/// A light whose z counts from the start of its stage.
struct FixedLight {
    Light light;
    bool always_on = false;
    std::optional<Prop> post{}; ///< if it is an image; any other is panels, which sink with the walls far away
};

/// The lights of one stage.
class FixedLights {
public:
    FixedLights() = default;
    explicit FixedLights(const std::vector<FixedLight>& lights)
        : all_{sorted(lights, [](auto& each) { return each.light.position.z; })} {
        for (const FixedLight& each : all_) longest_ = std::max<float>(longest_, each.light.range);
    }

    /// The greatest range of any.
    [[nodiscard]] float longest() const { return longest_; }

    /// Those with a z from `from` up to, but not at, `to`.
    [[nodiscard]] std::span<const FixedLight> between(double from, double to) const {
        const auto before = [this](double z) {
            return count_leading(all_.data(), all_.size(), [z](auto& each) { return each.light.position.z < z; });
        };
        return std::span{all_}.first(before(std::max<double>(from, to))).subspan(before(from));
    }

private:
    std::vector<FixedLight> all_;
    float longest_ = 0;
};

/// Adds the lamp of `row` that is at `z` of a stage's track, and returns its light. One in a `tunnel` is moved inside
/// the vault.
inline FixedLight add_lamp(const LampRow& row, double z, const Tunnel* tunnel, const Track& track,
                           WallsBuilder& walls) {
    z = std::min<double>(z, track.length() - track.segment_length() / 4096);
    const float half_width = segment_at(track, z).half_width, side = row.offset < 0 ? -1.0f : 1.0f;
    const float post = std::abs(row.offset), unit = row.height / 100;
    float head = std::max<float>(post - row.arm / half_width, -max_offset / 2), height = row.height;
    if (tunnel != nullptr) {
        head = std::clamp(head, -0.7f * tunnel->offset, 0.7f * tunnel->offset);
        height = std::min<float>(height, 0.84f * tunnel->height);
    }
    const Anchor anchor = post < 1 ? Anchor::center_line : anchor_beside(side);
    // `out` is in half-widths, and `up` and `rim` are in hundredths of the height.
    const auto box = [&](Span out, float rim, Span up, Color color, float glow) {
        const auto knot = [&](float offset, float lift) {
            return Knot{std::clamp(side * offset, -max_offset, max_offset), std::max<float>(height + lift * unit, 0),
                        anchor, 0, side * (lift > -100 ? head : post)};
        };
        const float inner = out.left - rim * unit / half_width, outer = out.right + rim * unit / half_width;
        walls.panel({z,
                     {knot(inner, up.left), knot(inner, up.right), knot(outer, up.right), knot(outer, up.left)},
                     color,
                     true,
                     {},
                     glow});
    };
    constexpr Color steel{92, 98, 116};
    if (tunnel == nullptr && row.image.empty()) {
        box({post, post}, 1.2f, {-100, 3}, steel, 0);
        box({head, post}, 0, {1.4f, 3}, steel, 0);
    }
    if (tunnel != nullptr || row.image.empty()) {
        box({head, head}, 6, {0.6f, 3.4f}, steel, 0);
        box({head, head}, 5, {-1.2f, 0.6f}, mix({row.color.r, row.color.g, row.color.b}, white, 0.5f), 1);
    }
    return {{{z, side * head, height, anchor}, row.color, row.range, Aim::down, 14 * unit}, tunnel != nullptr};
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_LAMPS_HPP
