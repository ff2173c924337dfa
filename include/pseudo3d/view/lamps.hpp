// Internal to view.hpp: paints sprites in their light and haze, with all that shines from them: glowing parts, flares,
// reflections and the glow of headlights.

#ifndef PSEUDO3D_VIEW_LAMPS_HPP
#define PSEUDO3D_VIEW_LAMPS_HPP

#include "draper.hpp"
#include "hour.hpp"
#include "spray.hpp"

namespace pseudo3d::detail {

/// It refers to all that it is given.
struct ThingPainter {
    const Shot& shot;
    const Hour& hour;
    const DecalLayer& layer;
    Pen& pen;
    const Shade& shade = layer.shade;

    /// Lays the streaks of lamps on a wet road, and the glow of headlights.
    void light_road(const GlowStyle& style, Projector& spare) const {
        if (hour.wetness <= 0 && hour.power <= 0 && shade.lights == nullptr) return;
        Draper road = draper_for(shot, layer, spare);
        for (const Thing& thing : layer.things) {
            if (thing.kind == Thing::Kind::spray) continue;
            const Image* image = thing.kind == Thing::Kind::sprite ? shot.way.world().image(thing.id) : nullptr;
            const bool driven = shot.driver.drives(thing), posed = image != nullptr && image->headlights;
            const bool shines =
                thing.kind == Thing::Kind::flare || thing.mover.car || (image != nullptr && !image->lamps.empty());
            if (!shines && !posed) continue;
            const std::optional<ViewSprite> flat = road.flattened(thing);
            if (!flat) continue;
            const float wetness = wetness_at(thing), clear = 1 - air_of(thing).haze.amount;
            if (wetness > 0) reflect(thing, *flat, image, 0.8f * wetness * clear, road);
            GlowStyle own = style;
            own.opacity *= hour.power_at(thing.position, shade) * clear;
            if (!(driven || posed) || shot.camera.facing != Facing::ahead || !(own.opacity > 0)) continue;
            const LampProfile profile = posed ? image->headlights.value_or(LampProfile{}) : LampProfile{};
            road.lay_glow(*flat, profile, driven ? shot.driver.steering : 0, own, shot.viewport);
        }
    }

    /// Returns the light where it stands.
    Color paint(const Thing& thing, const Rect& clip) const {
        Air air = air_of(thing);
        const float clear = 1 - air.haze.amount * air.haze.amount; // a lamp is seen from further than what it lights
        if (thing.kind == Thing::Kind::flare) paint_flare(flare_of(thing, clear), clip, pen);
        if (thing.kind == Thing::Kind::halo) paint_halo(flare_of(thing, clear), thing.height, clip);
        if (thing.kind == Thing::Kind::flare || thing.kind == Thing::Kind::halo) return white;
        if (shade.lights != nullptr) {
            const Cut cut = layer.survey.cut(thing.distance);
            const float x = cut.x_of({thing.x, 0}), lift = thing.position.lift;
            air.light = shade.light_at(cut, {{x, cut.contour.surface(x) + lift}, lift}, air.light);
        }
        if (thing.kind == Thing::Kind::spray) {
            paint_spray(thing, finished(thing.tint, air.light, air.haze), shot.time, layer.survey, clip, pen);
            return white;
        }
        if (shot.driver.drives(thing)) air.light = mix(air.light, white, 0.42f); // the player must see their own car
        const bool lamps = thing.mover.car || shade.glow > 0 || shade.bore_at(thing.position.z) != nullptr;
        const Image* image = lamps ? shot.way.world().image(thing.id) : nullptr;
        const auto flare = [&](bool behind) {
            for_each_lamp(thing, thing, image, [&](const Lamp& lamp, const ImageLamp& own) {
                if (own.behind == behind) paint_flare({lamp.at, lamp.radius, faded(lamp.color, clear)}, clip, pen);
            });
        };
        if (lamps) flare(true);
        paint_image(thing, image, air, clip);
        if (lamps) flare(false);
        return air.light;
    }

private:
    [[nodiscard]] Air air_of(const Thing& thing) const {
        const Bore* bore = shade.bore_at(thing.position.z);
        return shade.sprite_air(thing.distance, shade.holds(bore, thing.position) ? bore : nullptr);
    }

    /// The road dries out inside a tunnel.
    [[nodiscard]] float wetness_at(const Thing& thing) const {
        return hour.wetness * (1 - shade.depth_at(thing.position));
    }

    [[nodiscard]] static Lamp flare_of(const Sprite& flare, float opacity) {
        return {{flare.x, flare.y - flare.height}, flare.width / 2, faded(flare.tint, flare.opacity * opacity)};
    }

    /// Calls `visit(lamp, as in its image)` for each lamp of a thing that is on, placed on `sprite`. A car whose image
    /// has none gets a pair.
    template <std::invocable<const Lamp&, const ImageLamp&> Visit>
    void for_each_lamp(const Thing& thing, const ViewSprite& sprite, const Image* image, Visit visit) const {
        const bool car = thing.mover.car, own = image != nullptr && !image->lamps.empty();
        const float depth = shade.depth_at(thing.position),
                    power = std::max<float>({shade.glow, depth, car ? hour.murk : 0});
        if ((!car && !own) || power + thing.mover.motion.braking <= 0) return;
        const Color color = car && thing.mover.leaves(shot.camera.facing) ? ImageLamp{}.color : Color{255, 246, 214};
        const std::array pair{ImageLamp{{0.2f, 0.55f}, 1, 0.13f, color}, ImageLamp{{0.8f, 0.55f}, 1, 0.13f, color}};
        for (const ImageLamp& lamp : own ? std::span{image->lamps} : std::span<const ImageLamp>{pair}) {
            const float braking =
                lamp.color.r > 2 * std::max<int>(lamp.color.g, lamp.color.b) ? thing.mover.motion.braking : 0;
            const float radius = lamp.radius * (1 + braking) * sprite.width / (own ? image->width : 1);
            const float opacity = std::max<float>(power, braking) * solidity(sprite);
            if (opacity > 0)
                visit({point_on(sprite, lamp.at.x, lamp.at.y, sprite.rotation), 1.5f + radius,
                       faded(lamp.color, opacity)},
                      lamp);
        }
    }

    /// `flat` is the thing on the level road.
    void reflect(const Thing& thing, const ViewSprite& flat, const Image* image, float opacity, Draper& road) const {
        const auto lay = [&](const Lamp& lamp, float ground) {
            road.lay_reflection(flat, {lamp.at, 0.8f * lamp.radius, faded(lamp.color, opacity)}, ground);
        };
        if (thing.kind == Thing::Kind::flare) return lay(flare_of(flat, 0.7f), flat.y);
        for_each_lamp(thing, flat, image, [&](const Lamp& lamp, const ImageLamp& own) {
            if (!own.behind) lay(lamp, point_on(flat, own.at.x, own.ground).y);
        });
    }

    /// `image` is null if nothing of it can glow.
    void paint_image(const Thing& thing, const Image* image, const Air& air, const Rect& clip) const {
        const bool glows = image != nullptr && image->glow;
        const int glow = glows ? image->glow.value_or(0) : 0;
        const float shine = glows ? std::max<float>(shade.glow, shade.depth_at(thing.position)) : 0;
        const bool whole = glows && glow == thing.id;
        const Color light = whole ? mix(air.light, white, shine) : air.light;
        Sprite sprite = static_cast<const Sprite&>(thing);
        sprite.id = shade.frame_of(thing.id);
        if (light != white) sprite.tint = multiplied(thing.tint, light);
        if (air.haze.amount > 0) pen.haze = air.haze.veil();
        paint_rotated(sprite, thing.rotation, clip, pen);
        pen.haze.a = 0;
        if (whole || shine <= 0) return;
        sprite.id = shade.frame_of(glow);
        sprite.tint = faded({255, 255, 255, thing.tint.a}, shine * (1 - air.haze.amount));
        paint_rotated(sprite, thing.rotation, clip, pen);
    }

    /// A dome that stands on the ground, which is `height` under its middle.
    void paint_halo(const Lamp& lamp, float height, const Rect& clip) const {
        const Rect bounds{lamp.at.x - lamp.radius, lamp.at.y - 0.8f * lamp.radius, lamp.at.x + lamp.radius,
                          lamp.at.y + height};
        headlights_detail::paint_blur(lamp.at, bounds, faded(lamp.color, 0.75f), clip, pen);
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_LAMPS_HPP
