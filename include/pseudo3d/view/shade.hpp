// Internal to view.hpp, walls.hpp and headlights.hpp: the one step that turns a material into a colour on the screen.

#ifndef PSEUDO3D_VIEW_SHADE_HPP
#define PSEUDO3D_VIEW_SHADE_HPP

#include "../headlights/beam.hpp"
#include "survey.hpp"

namespace pseudo3d::detail {

/// An image that has frames, and the one of them that is due.
struct Playing {
    int id = 0, frame = 0;
};

/// The light and haze of one frame, and the frames of its images. It refers to all that it is given.
class Shade {
public:
    Color ambient = white;            ///< in the open
    const Beam* beam = nullptr;       ///< null while the lamps are off
    std::span<const Playing> playing; ///< in order of id
    const Bore* own_bore = nullptr;   ///< the tunnel that the camera is in, beside which it sees no ground
    float eye = 0;                    ///< the camera's height above the ground, in the units of a wall's height

    /// `bores` are placed by the frame's z.
    Shade(const Frame& frame, const Theme& theme, const Survey& survey, std::span<const Bore> bores = {})
        : frame_{frame}, bores_{bores}, haze_{sky_of(frame, theme).haze}, thickest_{limited(theme.fog, 0, 1)} {
        const Camera camera = frame.camera();
        const Segment road = frame.slice(0, 0).segment;
        eye = (camera.y - road.height - survey.under_camera()) * survey.ratio();
        for (const Bore& bore : bores)
            if (within(camera.z, bore.from, bore.to) && eye < bore.height &&
                within(camera.x, road.x_at(-bore.offset, Anchor::left), road.x_at(bore.offset, Anchor::right)))
                own_bore = &bore;
    }

    /// The id to draw in place of `id`.
    [[nodiscard]] int frame_of(int id) const {
        const std::size_t place =
            count_leading(playing.data(), playing.size(), [id](auto& each) { return each.id < id; });
        return place < playing.size() && playing[place].id == id ? playing[place].frame : id;
    }

    /// What hazes anything by the fraction `fog` when it is laid over it.
    [[nodiscard]] Color veil(float fog) const { return faded({haze_.r, haze_.g, haze_.b}, fog); }

    /// The fraction of the beam that reaches ground which is `drop` below the road.
    [[nodiscard]] float reach(float drop) const { return smoothstep(1 - drop / (8 * frame_.segment_length())); }

    /// The fraction of haze at `distance`.
    [[nodiscard]] float fog(float distance) const { return thickest_ * frame_.fog(distance); }

    /// Material, then light, then haze. Opacity is kept. A sprite has no `fog`: it fades instead.
    [[nodiscard]] Color operator()(Color material, Color light, float fog) const {
        const Color lit = light == white ? material : multiplied(material, light);
        return mix(lit, {haze_.r, haze_.g, haze_.b, lit.a}, fog);
    }

    /// The tunnel that `where` is in; null in the open. One over a fork spans both roads and the ground between.
    [[nodiscard]] const Bore* bore_at(const Position& where) const {
        for (const Bore& bore : bores_)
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

    /// The light where the ambient is `around`, and the beam has a `brightness` from 0 to 1.
    [[nodiscard]] Color with_beam(Color around, float brightness) const {
        const Color full = beam->light(1);
        const auto most = [](std::uint8_t a, std::uint8_t b) { return a > b ? a : b; };
        return mix(around, {most(around.r, full.r), most(around.g, full.g), most(around.b, full.b)}, brightness);
    }

    /// All the light at `where`, on ground that is `drop` below the road.
    [[nodiscard]] Color light_at(const Position& where, float drop = 0) const {
        return beam == nullptr ? ambient_at(where)
                               : with_beam(ambient_at(where), beam->brightness(where) * reach(drop));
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
    std::span<const Bore> bores_;
    Color haze_;
    float thickest_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SHADE_HPP
