// Internal to view.hpp, walls.hpp and headlights.hpp: the light and haze at any place in one frame, and the one step
// that turns a material into a colour on the screen.

#ifndef PSEUDO3D_VIEW_SHADE_HPP
#define PSEUDO3D_VIEW_SHADE_HPP

#include "spills.hpp"
#include "survey.hpp"

namespace pseudo3d::detail {

struct Haze {
    Color color{};
    float amount = 0;

    /// What hazes anything when it is laid over it.
    [[nodiscard]] Color veil() const { return faded({color.r, color.g, color.b}, amount); }
};

/// Material, then light, then haze. Opacity is kept.
[[nodiscard]] inline Color finished(Color material, Color light, const Haze& haze) {
    const Color lit = multiplied(material, light), seen = mix(lit, haze.color, haze.amount);
    return packed(seen.r, seen.g, seen.b, material.a);
}

/// The ambient light and the haze at one place.
struct Air {
    Color light = white;
    Haze haze{};
};

/// An image that has frames, and the one of them that is due.
struct Playing {
    int id = 0, frame = 0;
};

/// Where the lights of a frame come from.
class Lighting {
public:
    std::span<FourSpills> room; ///< four times what the spills at any one distance need

    /// Whether any light reaches between two distances.
    [[nodiscard]] virtual bool reaches(float nearest, float farthest) const = 0;
    /// Whether the light changes so fast round the near end of drawn segment `step` that it must be sampled there.
    [[nodiscard]] virtual bool sharp(int step) const = 0;
    /// Adds the spills at `slice`. For a `face` that stands across the road, it leaves out the lights behind it.
    virtual void spill(const Slice& slice, bool face, Spills& spills) const = 0;
    /// What stops light at `distance`, where the road is like `road`.
    [[nodiscard]] virtual Cover cover(float distance, const Segment& road) const = 0;

    /// One of four Spills that can be in use together. The first is for anyone to use for a moment.
    [[nodiscard]] Spills spills(std::size_t which) const {
        return Spills{room.subspan(which * (room.size() / 4), room.size() / 4)};
    }

protected:
    Lighting() = default;
    Lighting(const Lighting&) = default;
    Lighting& operator=(const Lighting&) = default;
    ~Lighting() = default;
};

/// It refers to all that it is given.
class Shade {
public:
    Color ambient = white;             ///< in the open
    const Lighting* lights = nullptr;  ///< null while there are none
    float density = 0;                 ///< of the fog: 1 over the visibility
    float thickest;                    ///< the haze at the draw distance, fog apart
    float glow = 0;                    ///< the opacity of the images that glow, in the open
    std::span<const Playing> playing;  ///< in order of id
    std::span<const double> lamp_rows; ///< the z at which each row of tunnel lamps starts
    const Bore* own_bore = nullptr;    ///< the tunnel that the camera is in, beside which it sees no ground
    float eye = 0;                     ///< the camera's height above the ground, in the units of a wall's height

    /// `bores` are placed by the frame's z.
    Shade(const Frame& frame, const Theme& theme, const Survey& survey, std::span<const Bore> bores = {})
        : thickest{limited(theme.fog, 0, 1)}, frame_{frame}, bores_{bores}, haze_{sky_of(frame, theme).haze} {
        const Camera camera = frame.camera();
        const Segment road = frame.slice(0, 0).segment;
        eye = (camera.y - road.height - survey.under_camera()) * survey.ratio();
        for (const Bore& bore : bores)
            if (within(camera.z, bore.from, bore.to) && eye < bore.height &&
                within(camera.x, road.x_at(-bore.offset, Anchor::left), road.x_at(bore.offset, Anchor::right)))
                own_bore = &bore;
    }

    [[nodiscard]] float segment_length() const { return length_; }

    /// The id to draw in place of `id`.
    [[nodiscard]] int frame_of(int id) const {
        const std::size_t place =
            count_leading(playing.data(), playing.size(), [id](auto& each) { return each.id < id; });
        return place < playing.size() && playing[place].id == id ? playing[place].frame : id;
    }

    /// The haze in the open.
    [[nodiscard]] Haze haze(float distance) const {
        const float thin = thickest * frame_.fog(distance);
        return {haze_, density > 0 ? std::max<float>(thin, fog(distance)) : thin};
    }

    /// The haze on the sky, which counts as being at the draw distance.
    [[nodiscard]] Haze sky_haze() const { return {haze_, fog(frame_.draw_distance())}; }

    /// The tunnel at `z`; null if there is none.
    [[nodiscard]] const Bore* bore_at(double z) const {
        for (const Bore& bore : bores_)
            if (z > bore.from && z < bore.to) return &bore;
        return nullptr;
    }

    /// Whether `where`, whose z is in `bore`, is inside it. A tunnel over a fork spans both roads and the ground
    /// between.
    [[nodiscard]] bool holds(const Bore* bore, const Position& where) const {
        return bore != nullptr && where.lift <= bore->ceiling && between_walls(*bore, where);
    }

    /// How far into a tunnel `z` is: 0 at a mouth, and 1 where daylight ends.
    [[nodiscard]] float depth_in(const Bore& bore, double z) const {
        return smoothstep(static_cast<float>(std::min<double>(z - bore.from, bore.to - z)) / (10 * length_));
    }

    /// The same for any place; 0 in the open.
    [[nodiscard]] float depth_at(const Position& where) const {
        const Bore* bore = bore_at(where.z);
        return holds(bore, where) ? depth_in(*bore, where.z) : 0;
    }

    /// The air of a `length` of road about `distance`: inside `bore` or, if that is null, in the open.
    [[nodiscard]] Air air(float distance, const Bore* bore, float length = 0) const {
        if (bore == nullptr) return {ambient, haze(distance)};
        const double z = frame_.camera().z + direction_ * distance, half = std::max<float>(length / 2, length_);
        Color light = bore->light;
        if (bore->pools) light = dimmed(light, 0.74f + 0.26f * under_lamps(z - half, z + half, bore->from));
        // The sky's haze lies between the camera and the mouth. Beyond that, distance darkens.
        const float mouth = to_mouth(*bore), depth = depth_in(*bore, z), outer = mouth > 0 ? haze(mouth).amount : 0;
        const float amount = mix(outer, 1, gloom(mouth, distance));
        const Color dark = mix(haze_, dimmed(bore->light, 0.1f), depth);
        return {depth < 1 ? mix(ambient, light, depth) : light,
                {outer > 0 ? mix(dark, haze_, outer / amount) : dark, amount}};
    }

    /// The same for a sprite. Only fog hazes one: with none, it fades with distance, as in road.hpp.
    [[nodiscard]] Air sprite_air(float distance, const Bore* bore) const {
        Air result{bore == nullptr ? ambient : air(distance, bore).light};
        const float open = bore == nullptr ? distance : to_mouth(*bore);
        if (bore != nullptr) result.light = dimmed(result.light, 1 - gloom(open, distance));
        if (density > 0)
            result.haze = {haze_, std::max<float>(fog(open), thickest * frame_.fog(open) * sky_haze().amount)};
        return result;
    }

    /// `around` plus the lights at one site of `cut`.
    [[nodiscard]] Color light_at(const Cut& cut, const Site& site, Color around) const {
        const float distance = cut.slice.distance;
        if (lights == nullptr || !lights->reaches(distance, distance)) return around;
        Spills spills = lights->spills(0);
        lights->spill(cut.slice, false, spills);
        return spills.at(site, lights->cover(distance, cut.slice.segment), around);
    }

    /// Whether light or haze changes too much between two distances for a facet there to have one colour.
    [[nodiscard]] bool varies(float nearest, float farthest) const {
        if (lights != nullptr && lights->reaches(nearest, farthest)) return true;
        if (density > 0 && fog(farthest) - fog(nearest) > 0.006f) return true;
        const double z = frame_.camera().z + direction_ * (nearest + farthest) / 2;
        const Bore* bore = bore_at(z);
        return bore != nullptr && depth_in(*bore, z) < 1;
    }

    /// Whether a slab that is `length` long so far must end at the near end of drawn segment `step`, for the sake of
    /// light or fog. Most such places are fixed in the world, so that pools of light do not crawl.
    [[nodiscard]] bool cuts_at(int step, float length) const {
        if (lights == nullptr && density <= 0) return false;
        if (step < 8 || (step < 40 && lights != nullptr && lights->sharp(step))) return true;
        const double z = frame_.camera().z + direction_ * frame_.distance_at(step);
        return length > (step < 40 ? 1.25f : 3.25f) * length_ && wrap(z / length_ + 0.5, 3) < 1;
    }

private:
    [[nodiscard]] static Color dimmed(Color light, float part) { return mix(Color{0, 0, 0}, light, part); }

    /// How much of a stretch of a tunnel that begins at `start` has a lamp over it. They fill every other stripe.
    [[nodiscard]] float under_lamps(double from, double to, double start) const {
        for (const double row : lamp_rows)
            if (row > start && row <= from) start = row;
        return frame_.stripe_share(from - start, to - start, 6.0 * length_);
    }

    [[nodiscard]] float fog(float distance) const {
        const float gone = std::min<float>(distance * density, 4);
        return 1 - std::exp(-3 * gone * gone);
    }

    /// The distance to where the view enters a tunnel; 0 if the camera is past that.
    [[nodiscard]] float to_mouth(const Bore& bore) const {
        const double z = frame_.camera().z;
        return static_cast<float>(std::max<double>(direction_ > 0 ? bore.from - z : z - bore.to, 0));
    }

    /// How much the air of a tunnel darkens what is at `distance`.
    [[nodiscard]] float gloom(float mouth, float distance) const {
        return thickest * std::max<float>(frame_.fog(distance) - frame_.fog(mouth), 0);
    }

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

    float length_ = frame_.segment_length();
    double direction_ = frame_.camera().facing == Facing::ahead ? 1 : -1;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SHADE_HPP
