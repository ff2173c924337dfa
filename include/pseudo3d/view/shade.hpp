// Internal to view.hpp, walls.hpp and headlights.hpp: the one step that turns a material into a colour on the screen.

#ifndef PSEUDO3D_VIEW_SHADE_HPP
#define PSEUDO3D_VIEW_SHADE_HPP

#include "../headlights/beam.hpp"
#include "../walls/data.hpp"
#include "facets.hpp"

namespace pseudo3d::detail {

/// The light and haze of one frame. It refers to the frame, the beam and the bores.
class Shade {
public:
    Color ambient = white;       ///< in the open
    const Beam* beam = nullptr;  ///< null while the lamps are off
    std::span<const Bore> bores; ///< placed by the frame's z

    Shade(const Frame& frame, const Theme& theme)
        : frame_{frame}, haze_{sky_of(frame, theme).haze}, thickest_{limited(theme.fog, 0, 1)} {}

    /// The fraction of haze at `distance`.
    [[nodiscard]] float fog(float distance) const { return thickest_ * frame_.fog(distance); }

    /// Material, then light, then haze. Opacity is kept. A sprite has no `fog`: it fades instead.
    [[nodiscard]] Color operator()(Color material, Color light, float fog) const {
        const Color lit = light == white ? material : multiplied(material, light);
        return mix(lit, {haze_.r, haze_.g, haze_.b, lit.a}, fog);
    }

    /// The tunnel that `where` is in; null in the open. One over a fork spans both roads and the ground between.
    [[nodiscard]] const Bore* bore_at(const Position& where) const {
        for (const Bore& bore : bores)
            if (where.z > bore.from && where.z < bore.to && where.lift <= bore.height && between_walls(bore, where))
                return &bore;
        return nullptr;
    }

    /// The light at `where`, the beam apart. A tunnel's own light takes over in the first few segments from each mouth.
    [[nodiscard]] Color ambient_at(const Position& where) const {
        const Bore* bore = bore_at(where);
        if (bore == nullptr) return ambient;
        const auto depth = static_cast<float>(std::min<double>(where.z - bore->from, bore->to - where.z));
        const float mouth = 6 * frame_.segment_length();
        return depth >= mouth ? bore->light : mix(ambient, bore->light, smoothstep(depth / mouth));
    }

    /// The tunnel that the camera is in, and beside which it sees no ground; null in the open.
    [[nodiscard]] const Bore* bore_of_camera() const {
        const Camera camera = frame_.camera();
        const Segment road = frame_.slice(0, 0).segment;
        const float lift = (camera.y - road.height) * focal_ratio(camera, frame_.viewport());
        for (const Bore& bore : bores)
            if (within(camera.z, bore.from, bore.to) && lift < bore.height &&
                within(camera.x, road.x_at(-bore.offset, Anchor::left), road.x_at(bore.offset, Anchor::right)))
                return &bore;
        return nullptr;
    }

    /// The light where the ambient is `around`, and the beam has a `brightness` from 0 to 1.
    [[nodiscard]] Color with_beam(Color around, float brightness) const {
        const Color full = beam->light(1);
        const auto most = [](std::uint8_t a, std::uint8_t b) { return a > b ? a : b; };
        return mix(around, {most(around.r, full.r), most(around.g, full.g), most(around.b, full.b)}, brightness);
    }

    /// All the light at `where`.
    [[nodiscard]] Color light_at(const Position& where) const {
        return beam == nullptr ? ambient_at(where) : with_beam(ambient_at(where), beam->brightness(where));
    }

    /// `sprite`, as it is lit at its foot.
    [[nodiscard]] Sprite lit(Sprite sprite) const {
        sprite.tint = (*this)(sprite.tint, light_at(sprite.position), 0);
        return sprite;
    }

private:
    [[nodiscard]] bool between_walls(const Bore& bore, const Position& where) const {
        if (std::abs(where.offset) <= bore.offset) return true;
        if (where.anchor == anchor_beside(where.offset)) return false;
        const auto column = [&](float offset, Anchor anchor) {
            return frame_.to_screen({where.z, offset, 0, anchor}).value_or(Projected{}).x;
        };
        const float x = column(where.offset, where.anchor);
        return (x - column(-bore.offset, Anchor::left)) * (x - column(bore.offset, Anchor::right)) < 0;
    }

    const Frame& frame_;
    Color haze_;
    float thickest_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SHADE_HPP
