// pseudo3d/headlights.hpp: night, with light that comes from the car's own lamps. On any Painter, with no shader.
//
//     const p3::Headlights headlights;                     // once; or from your own car's p3::CarLamps
//     const p3::Theme night = p3::night_theme(theme);      // once
//     const p3::Sprite& car = *frame.moving_sprite(0);     // each frame, if the car shows
//     const p3::Beam beam{track, car.position};
//     const p3::Glow glow = headlights.glow(car, {.turn = p3::Turn::medium}, frame.viewport());
//     p3::paint(frame, night, beam, glow, painter);
//
// Colours and images stay those of the day. An ambient light darkens them, and two lights bring them back:
//   - the Beam lies in the world, and lights road, walls and props alike, far ahead and round bends;
//   - the Glow lies on the screen: a short pool that leaves the sprite's lamps in the direction that it faces.
// paint_reflection() streaks any lamp down a wet road, and paint_flare() makes it shine. A View of view.hpp does all
// of this for a World, with its walls and tunnels.
//
// Angles are in degrees, clockwise, and yaw 0 is up the screen. Profiles are checked once, by Headlights. All else
// is made each frame: it clamps its numbers, never throws and allocates nothing.

#ifndef PSEUDO3D_HEADLIGHTS_HPP
#define PSEUDO3D_HEADLIGHTS_HPP

#include "headlights/beam.hpp"
#include "headlights/glow.hpp"
#include "headlights/nightfall.hpp"
#include "headlights/profiles.hpp"
#include "headlights/washes.hpp"
#include "view/ground.hpp"

namespace pseudo3d {

namespace detail {

/// A Beam as the one light of a frame. It refers to both.
class LoneBeam final : public Lighting {
public:
    LoneBeam(const Beam& beam, const Frame& frame) : beam_{beam}, frame_{frame} { room = spills_; }
    LoneBeam(const LoneBeam&) = delete;
    LoneBeam& operator=(const LoneBeam&) = delete;
    ~LoneBeam() = default;

    [[nodiscard]] bool reaches(float nearest, float farthest) const override {
        const auto peak = [this](float distance) {
            return beam_.slice(frame_.camera().z + (frame_.camera().facing == Facing::ahead ? distance : -distance))
                .peak;
        };
        return peak(nearest) + peak(farthest) > 0;
    }
    [[nodiscard]] bool sharp(int /*step*/) const override { return false; }
    [[nodiscard]] Cover cover(float /*distance*/, const Segment& /*road*/) const override { return {}; }

    void spill(const Slice& slice, bool /*face*/, Spills& spills) const override {
        Spill spill = Spill::of(beam_.slice(slice.z), 0, max_size);
        const Floats full = channels_of(beam_.light(1)), dark = channels_of(beam_.light(0));
        for (std::size_t i = 0; i < full.size(); ++i) spill.color[i] = full[i] - dark[i];
        spills.restart(slice.distance, max_size);
        spills.add(spill);
    }

private:
    const Beam& beam_;
    const Frame& frame_;
    std::array<FourSpills, 4> spills_{};
};

} // namespace detail

/// Paints a night frame of a plain road: the sky, the lit ground, the glow on the road, and the lit sprites.
template <Painter P>
void paint(const Frame& frame, const Theme& theme, const Beam& beam, const Glow& glow, P& painter) {
    const detail::Survey level{frame};
    detail::LoneBeam lights{beam, frame};
    detail::Shade shade{frame, theme, level};
    shade.ambient = beam.light(0);
    shade.lights = &lights;
    detail::PenFor<P> pen{painter, {0, frame.viewport()}};
    detail::Shader shader{shade, pen};
    const Walls none;
    paint_sky(frame, theme, painter);
    detail::shade_ground(frame, theme, level, shader, detail::WallsOfTrack{frame, none}, painter);
    paint_glow(frame, glow, {}, painter);
    for (Sprite sprite : frame.sprites()) {
        sprite.tint = beam(sprite.position, sprite.tint);
        paint_sprite(sprite, frame.viewport().rect(), painter);
    }
}

} // namespace pseudo3d

#endif // PSEUDO3D_HEADLIGHTS_HPP
