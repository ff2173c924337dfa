// Internal to view.hpp: what changes with the hour, the time and the road's height.

#ifndef PSEUDO3D_VIEW_HOUR_HPP
#define PSEUDO3D_VIEW_HOUR_HPP

#include "shade.hpp"
#include "shot.hpp"

namespace pseudo3d::detail {

/// It keeps its memory from frame to frame.
class Hour {
public:
    float power = 0; ///< of the lamps, which come on toward dusk
    float murk = 0;  ///< of the lamps of cars, which also come on in fog, rain and snow
    float wetness = 0;
    Color ambient = white;
    Weather weather;                 ///< with sound numbers, and no visibility
    float density = 0, thickest = 0; ///< as in Shade
    std::vector<float> sunk;         ///< how far each layer of the backdrop is below its place
    std::vector<Playing> playing;    ///< in order of id

    explicit Hour(const WorldData& world) : theme_{world.theme} {
        sunk.reserve(world.layers.size());
        playing.reserve(world.animated.size());
    }

    /// Works all of that out for a shot, and returns its theme.
    const Theme& set(const Shot& shot, const ViewOptions& options) {
        const WorldData& world = shot.world();
        set_weather(shot, options.weather);
        playing.clear();
        for (const std::size_t index : world.animated) {
            const Image& image = world.images[index];
            const double due = wrap(shot.time / image.frame_seconds, count(image.frames.size()));
            playing.push_back({image.id, image.frames[static_cast<std::size_t>(due)]});
        }
        sunk.clear();
        const double high =
            world.layers.empty() ? 0 : WayAccess::altitude(shot.way, shot.camera.z) / (40 * shot.way.segment_length());
        for (const BackdropLayer& layer : world.layers)
            sunk.push_back(layer.parallax * static_cast<float>(high / std::sqrt(1 + high * high)));
        Nightfall fall = options.nightfall.value_or(world.level.nightfall);
        const double later = limited(fall.per_second, -1000, 1000) * limited(shot.time, 0, 1e15);
        fall.darkness = static_cast<float>(limited(limited(fall.darkness, 0, 1) + later, 0, 1));
        fall.wetness = std::max<float>(limited(fall.wetness, 0, 1), weather.rain);
        power = smoothstep(2 * fall.darkness - 0.4f);
        wetness = fall.wetness;
        ambient = ambient_light(fall);
        return fall.darkness <= 0 && wetness <= 0 ? world.theme : darken(world, fall, fall.darkness);
    }

    /// The power of the headlights of a car at `where`. They also come on in a tunnel that is dark.
    [[nodiscard]] float power_at(const Position& where, const Shade& shade) const {
        const Bore* bore = shade.bore_at(where.z);
        if (!shade.holds(bore, where)) return power;
        const auto brightness = static_cast<float>(bore->light.r + bore->light.g + bore->light.b) / 765;
        return std::max<float>(power, shade.depth_in(*bore, where.z) * smoothstep(3 - 5 * brightness));
    }

private:
    /// The weather is a blend of that before and behind the viewer, so a mirror has the same.
    void set_weather(const Shot& shot, const std::optional<Weather>& given) {
        const WorldData& world = shot.world();
        weather = {};
        thickest = 0;
        float root = 0; // of the density, which makes fog gather slowly
        const auto add = [&](const Weather& part, float weight) {
            if (part.visibility && is_finite(*part.visibility))
                root += weight / std::sqrt(std::max<float>(*part.visibility, 1));
            thickest += weight * limited(part.fog.value_or(world.theme.fog), 0, 1);
            weather.rain += weight * limited(part.rain, 0, 1);
            weather.snow += weight * limited(part.snow, 0, 1);
            weather.wind += weight * limited(part.wind, -10, 10);
        };
        const bool local = !given && !world.weathers.empty();
        if (!local) add(given.value_or(world.level.weather), 1);
        const double length = shot.way.segment_length(), here = limited(shot.driver.position.z / length, -2e9, 2e9);
        const int reach = std::clamp(world.theme.blend_segments, 1, world.level.sight);
        for (int i = -reach; local && i <= reach; ++i) {
            const double segment = std::floor(here) + i;
            const auto before = [&](double end) { return smoothstep(0.5 + (end - here) / (2 * reach)); };
            const int look = segment_at(shot.way, (segment + 0.5) * length).look;
            add(world.weathers[static_cast<std::size_t>(look)],
                static_cast<float>(before(segment + 1) - before(segment)));
        }
        density = root * root;
        murk = smoothstep(2 * (weather.rain + weather.snow) +
                          density * static_cast<float>(world.level.sight * length) / 2);
    }

    const Theme& darken(const WorldData& world, const Nightfall& fall, float darkness) {
        theme_ = world.theme;
        theme_ = night_theme(std::move(theme_), fall);
        for (std::size_t i = 0; i < world.layers.size(); ++i) {
            const BackdropLayer& layer = world.layers[i];
            const Color day = layer.day.tint, dusk = layer.dusk.value_or(multiplied(day, fall.dusk.backdrop));
            theme_.backdrop[i].tint = headlights_detail::at_darkness(
                darkness, day, dusk, layer.night.value_or(multiplied(day, fall.night.backdrop)));
            if (layer.sinks > 0)
                theme_.backdrop[i].lift = std::max<float>(layer.day.lift - layer.sinks * darkness, 0.001f);
        }
        return theme_;
    }

    Theme theme_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_HOUR_HPP
