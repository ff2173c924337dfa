// Internal to view.hpp: the light of cars: the viewer's beam, and the glow, reflections and flares of their lamps.

#ifndef PSEUDO3D_VIEW_LAMPS_HPP
#define PSEUDO3D_VIEW_LAMPS_HPP

#include "hour.hpp"
#include "shadows.hpp"

namespace pseudo3d::detail {

/// A lamp of `image` as a sprite shows it, at a `power` from 0 to 1.
[[nodiscard]] inline Lamp lamp_on(const ViewSprite& sprite, const Image& image, const ImageLamp& lamp, float power) {
    return {point_on(sprite, lamp.at.x, lamp.at.y, sprite.rotation), 1.5f + lamp.radius * sprite.width / image.width,
            faded(lamp.color, power * solidity(sprite))};
}

/// A Painter for light that was worked out on the level road of a frame whose camera is `lowered` from the real one.
/// It moves each patch onto the real road, as a decal.
class Draper {
public:
    Draper(const DecalLayer& layer, const Frame& level, float lowered)
        : layer_{layer}, flat_{level}, lowered_{lowered} {}

    /// Where a sprite would be on the level road; nothing if it is too far below the road to light it.
    [[nodiscard]] std::optional<ViewSprite> flattened(ViewSprite sprite) const {
        const Cut cut = layer_.survey.cut(sprite.distance);
        const float x = cut.x_of({sprite.x, 0});
        if (layer_.shade.reach(cut.drop(x)) <= 0) return {};
        sprite.y += cut.down * (cut.contour.road(x) - lowered_);
        sprite.rotation = 0;
        return sprite;
    }

    /// Lays the streaks of a sprite's lamps on a road that has some `wetness`.
    void lay_reflections(const ViewSprite& sprite, const Image& image, float power, float wetness) {
        for (const ImageLamp& lamp : image.lamps) {
            Lamp light = lamp_on(sprite, image, lamp, power);
            light.radius *= 0.8f;
            light.color = faded(light.color, 0.8f * wetness);
            if (!lamp.behind) paint_reflection(flat_, sprite, light, point_on(sprite, lamp.at.x, lamp.ground).y, *this);
        }
    }

    /// Lays the glow of a car's headlights, at the size that it has on `screen`.
    void lay_glow(const ViewSprite& car, const LampProfile& profile, float steering, GlowStyle style,
                  const Viewport& screen) {
        // A car that is turned has a wider image, so the glow is sized by the road's scale.
        const Slice ahead = flat_.slice(1, 1e30f);
        const float body = 500 * default_scale(flat_.segment_length()) * ahead.scale * ahead.distance / car.distance;
        const LampPose pose{.steering = steering, .size = 8 * body / screen.rect().height()};
        style.opacity *= solidity(car);
        paint_glow(flat_, Glow::of(profile, car, pose, screen), style, *this);
    }

    void fill(const Trapezoid& /*shape*/, Color /*color*/) {}
    void draw(const Blit& /*blit*/) {}

    /// Cuts the patch at the foot of each sprite that stands in it.
    void fill_patch(const Patch& patch) {
        if (!layer_.survey.shaped()) return layer_.decals.fill_patch(patch);
        Rect rows = bounds_of(patch);
        const float top = rows.top, farthest = cut_on(top).slice.distance;
        const auto lay = [this](const Patch& part) { drape(part); };
        for (float distance = cut_on(rows.bottom).slice.distance; rows.bottom > top; rows.bottom = rows.top) {
            layer_.decals.distance = distance;
            distance = layer_.next_sprite(distance);
            rows.top = top;
            if (distance < farthest)
                rows.top = std::clamp(flat_.slice(layer_.survey.step_at(distance), distance).y, top, rows.bottom);
            cut_patch(patch, rows, lay);
        }
    }

private:
    void drape(Patch patch) {
        for (Corner& corner : patch) {
            const Cut& cut = cut_on(corner.y);
            layer_.decals.x = cut.x_of({corner.x, 0});
            corner.y -= cut.down * (cut.contour.road(layer_.decals.x) - lowered_);
        }
        layer_.decals.fill_patch(patch);
    }

    /// Patches come in strips, so the last two rows are remembered.
    const Cut& cut_on(float row) {
        if (rows_[latest_] != row) latest_ = 1 - latest_;
        if (rows_[latest_] == row) return cuts_[latest_];
        rows_[latest_] = row;
        const std::optional<Slice> ground = flat_.slice_on_row(std::max<float>(row, flat_.skyline_y()));
        cuts_[latest_] = layer_.survey.cut(ground ? ground->distance : layer_.survey.end());
        return cuts_[latest_];
    }

    const DecalLayer& layer_;
    const Frame& flat_;
    float lowered_;
    std::array<float, 2> rows_{max_size, max_size};
    std::array<Cut, 2> cuts_{};
    std::size_t latest_ = 0;
};

/// The height of the road under the viewer's own car, above its centre line.
[[nodiscard]] inline float road_under(const Shot& shot) {
    const Position& own = shot.driver.position;
    const double z = limited(own.z, -1e15, 1e15);
    return WayAccess::pass_at(shot.way, z)
        .contour(z)
        .road(segment_at(shot.way, z).x_at(limited(own.offset, -max_offset, max_offset), own.anchor));
}

/// Lays the streaks of lamps on a wet road, and the glow of headlights. They are worked out on a level road, seen from
/// as far above it as the camera is above the viewer's own car. `spare` projects that road if it must.
inline void light_road(const Shot& shot, const Hour& hour, GlowStyle style, const DecalLayer& layer, Projector& spare) {
    const float lowered = layer.survey.shaped() ? road_under(shot) : 0;
    Camera camera = shot.camera;
    camera.y -= lowered;
    if (lowered != 0 && spare.project(shot.way, camera, shot.viewport).error().empty())
        Projection::reframe(spare, layer.frame.viewport(), {});
    Draper road{layer, lowered != 0 ? Projection::frame_of(spare) : layer.frame, lowered};
    style.opacity *= hour.power;
    for (const ViewSprite& sprite : layer.sprites) {
        const Image* image = shot.way.world().image(sprite.id);
        const bool driven = shot.driver.drives(sprite), posed = image != nullptr && image->headlights;
        const bool streaks = image != nullptr && hour.wetness > 0 && !image->lamps.empty();
        const bool glows = (driven || posed) && shot.camera.facing == Facing::ahead;
        const std::optional<ViewSprite> flat = streaks || glows ? road.flattened(sprite) : std::nullopt;
        if (flat && streaks) road.lay_reflections(*flat, *image, hour.power, hour.wetness);
        if (!flat || !glows) continue;
        const LampProfile profile = posed ? image->headlights.value_or(LampProfile{}) : LampProfile{};
        road.lay_glow(*flat, profile, driven ? shot.driver.steering : 0, style, shot.viewport);
    }
}

/// Paints a sprite in the light where it stands, with the flares of its lamps. Returns that light.
inline Color paint_lit(const ViewSprite& sprite, const Rect& clip, const Shot& shot, float power,
                       const DecalLayer& layer, Pen& pen) {
    const Image* image = power > 0 ? shot.way.world().image(sprite.id) : nullptr;
    const auto drop = [&] {
        const Cut cut = layer.survey.cut(sprite.distance);
        return cut.drop(cut.x_of({sprite.x, 0}));
    };
    Color light = layer.shade.light_at(sprite.position, power > 0 && layer.survey.shaped() ? drop() : 0);
    if (shot.driver.drives(sprite)) light = mix(light, white, 0.42f); // the player must see their own car in the dark
    Sprite lit = static_cast<const Sprite&>(sprite);
    lit.id = layer.shade.frame_of(sprite.id);
    if (light != white) lit.tint = multiplied(sprite.tint, light);
    const auto flare = [&](bool behind) {
        for (std::size_t i = 0; image != nullptr && i < image->lamps.size(); ++i)
            if (image->lamps[i].behind == behind)
                paint_flare(lamp_on(sprite, *image, image->lamps[i], power), clip, pen);
    };
    flare(true);
    paint_rotated(lit, sprite.rotation, clip, pen);
    flare(false);
    return light;
}

/// The viewer's long beam, at a `power` from 0 to 1.
[[nodiscard]] inline Beam beam_of(const Way& way, const Driver& driver, const std::optional<BeamOptions>& given,
                                  float power, Color ambient) {
    const float scale = default_scale(way.segment_length()), steering = limited(driver.steering, -1, 1);
    BeamOptions beam;
    for (float* length : {&beam.range, &beam.half_width, &beam.height}) *length *= scale;
    beam = given.value_or(beam);
    beam.ambient = ambient;
    beam.intensity *= power;
    beam.yaw += steering * (10 + 20 * steering * steering);
    Position nose = driver.position;
    nose.z += 500 * scale;
    return {way, nose, beam};
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_LAMPS_HPP
