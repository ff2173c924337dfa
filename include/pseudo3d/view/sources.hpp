// Internal to view.hpp: finds the lights of one frame: the level's lamps, the lamps of cars, and a game's own.

#ifndef PSEUDO3D_VIEW_SOURCES_HPP
#define PSEUDO3D_VIEW_SOURCES_HPP

#include "hour.hpp"
#include "lights.hpp"

namespace pseudo3d::detail {

/// It refers to all that it is given, and adds to `lights` and `flares`.
struct SourceFinder {
    const Shot& shot;
    const Frame& frame;
    const Survey& survey;
    const Shade& shade;
    const Hour& hour;
    Lights& lights;
    std::vector<Thing>& flares;
    float direction = shot.camera.facing == Facing::ahead ? 1 : -1;
    float unit = default_scale(frame.segment_length());

    void add_lamps() const {
        const double sight = frame.draw_distance(), z = shot.camera.z;
        for (const Pass& pass : WayAccess::between(shot.way, z - sight, z + sight)) {
            const FixedLights& lamps = pass.stage().lights;
            const double back = std::min<double>(lamps.longest(), sight), origin = pass.origin();
            const double from = std::max<double>(z - (direction > 0 ? back : sight), pass.from);
            const double to = std::min<double>(z + (direction > 0 ? sight : back), pass.to);
            for (const FixedLight& lamp : lamps.between(from - origin, to - origin)) add_lamp(lamp, pass);
        }
    }

    /// Adds a light of the game's, whose numbers may be anything.
    void add_own(Light light) const {
        if (!is_finite(light.position.z) || !within(light.range, min_size, 1e30f)) return;
        light.position.offset = limited(light.position.offset, -max_offset, max_offset);
        light.position.lift = limited(light.position.lift, 0, max_size);
        light.flare = limited(light.flare, 0, max_size);
        const Cone cone{{.spread = light.spread, .half_width = 500 * unit}};
        const double lap = 1.0 * shot.world().lap * frame.segment_length(), sight = frame.draw_distance();
        if (lap <= 0) return add(light, distance_to(light.position.z), 1, false, cone);
        // A short circuit is seen several times over.
        const double first = wrap(direction * (light.position.z - shot.camera.z) + sight, lap) - sight;
        for (int i = 0; first + i * lap < sight; ++i) add(light, static_cast<float>(first + i * lap), 1, false, cone);
    }

    /// Adds the lamps of a car. The viewer's own has the long beam.
    void add_car(const Prop& car, const Mover& mover, bool own, const std::optional<BeamOptions>& given) const {
        if (!is_finite(car.z) || !within(car.offset, -max_offset, max_offset) || !within(car.lift, -max_size, max_size))
            return;
        const float distance = distance_to(car.z), forward = mover.forward() ? 1 : -1, ahead = forward * direction;
        Position place = car.position();
        place.z = frame.camera().z + direction * distance;
        const float power = hour.power_at(place, shade) * (own ? 1 : static_cast<float>(car.tint.a) / 255);
        if (power <= 0) return;
        const Aim front = forward > 0 ? Aim::ahead : Aim::behind;
        const float lift = place.lift;
        if (own) {
            const BeamOptions beam = beam_of(given);
            // Its colour is that of all the light at its brightest.
            const Color around = shade.sprite_air(distance, shade.bore_at(place.z)).light;
            const auto more = [](int a, int b) { return static_cast<std::uint8_t>(std::max<int>(a - b, 0)); };
            place.lift = lift + limited(beam.height, 1, max_size);
            const Color color{more(beam.color.r, around.r), more(beam.color.g, around.g), more(beam.color.b, around.b)};
            add({place, color, Cone{beam}.range, front}, distance + ahead * 500 * unit,
                power * limited(beam.intensity, 0, 1), false, Cone{beam});
        } else {
            place.lift = lift + 450 * unit;
            add({place, {255, 244, 214, 120}, 7000 * unit, front, 1700 * unit}, distance + ahead * 300 * unit, power,
                false, Cone{{.spread = 16, .half_width = 500 * unit}});
        }
        place.lift = lift;
        add({place, {255, 24, 16, 210}, 750 * unit}, distance - ahead * 600 * unit, power * mover.motion.braking,
            false);
    }

private:
    void add_lamp(const FixedLight& lamp, const Pass& pass) const {
        Light light = lamp.light;
        const double z = pass.origin() + light.position.z;
        const float distance = direction * static_cast<float>(z - shot.camera.z),
                    power = lamp.always_on ? 1 : hour.power;
        add(light, distance, power, !lamp.post);
        if (!lamp.post || pass.part->kind == Part::Kind::plain || !is_spread(*lamp.post, pass.at(z))) return;
        light.position.anchor = light.position.anchor == Anchor::left ? Anchor::right : Anchor::left;
        add(light, distance, power, false);
    }

    [[nodiscard]] float distance_to(double z) const {
        return direction * static_cast<float>(limited(distance_along(shot.way, shot.camera.z, z), -1e30, 1e30));
    }

    /// The viewer's long beam, which follows the steering.
    [[nodiscard]] BeamOptions beam_of(const std::optional<BeamOptions>& given) const {
        const float steering = limited(shot.driver.steering, -1, 1);
        BeamOptions beam;
        for (float* length : {&beam.range, &beam.half_width, &beam.height}) *length *= unit;
        beam = given.value_or(beam);
        beam.yaw += steering * (10 + 20 * steering * steering);
        return beam;
    }

    void add(const Light& light, float distance, float strength, bool on_panels, const Cone& cone = {}) const {
        if (strength <= 0 || distance >= survey.end()) return;
        lights.add(light, distance, strength, cone);
        const bool beam = light.aim == Aim::ahead || light.aim == Aim::behind;
        const bool toward = (light.aim == Aim::ahead) == (direction < 0);
        if (light.flare <= 0 || distance < frame.segment_length() / 4 || (beam && !toward)) return;
        const int step = survey.step_at(distance);
        const Cut cut = survey.cut(step, distance);
        const Point foot = cut.foot(cut.slice.segment.x_at(light.position.offset, light.position.anchor));
        // A halo is behind its car, and is gone before the car is near. A flare is just in front of its lamp.
        if (beam) strength *= smoothstep(distance / (3 * light.flare) - 0.5f);
        Thing flare{{{.x = foot.x,
                      .y = foot.y,
                      .width = 2 * light.flare * cut.slice.scale,
                      .height = light.position.lift * (on_panels ? cut.up : cut.slice.scale),
                      .clip_y = survey.clip_y(step),
                      .distance = distance + (beam ? 301 * unit : -frame.segment_length() / 1024),
                      .opacity = strength * frame.opacity(distance),
                      .tint = light.color,
                      .position = light.position}},
                    beam ? Thing::Kind::halo : Thing::Kind::flare};
        flare.position.z = cut.slice.z;
        flares.push_back(flare);
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SOURCES_HPP
