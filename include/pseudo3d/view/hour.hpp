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
    float wetness = 0;
    std::vector<float> sunk;      ///< how far each layer of the backdrop is below its place
    std::vector<Playing> playing; ///< in order of id

    explicit Hour(const WorldData& world) : theme_{world.theme} {
        sunk.reserve(world.layers.size());
        playing.reserve(world.animated.size());
    }

    /// Works all of that out for a shot, and returns its theme.
    const Theme& set(const Shot& shot, const Nightfall& fall) {
        const WorldData& world = shot.world();
        playing.clear();
        for (const std::size_t index : world.animated) {
            const Image& image = world.images[index];
            const double due = wrap(shot.time / image.frame_seconds, count(image.frames.size()));
            playing.push_back({image.id, image.frames[static_cast<std::size_t>(due)]});
        }
        sunk.clear();
        const double high =
            world.layers.empty() ? 0 : WayAccess::altitude(shot.way, shot.camera.z) / (40 * shot.way.segment_length());
        for (const SkyLayer& layer : world.layers)
            sunk.push_back(layer.parallax * static_cast<float>(high / std::sqrt(1 + high * high)));
        const float darkness = limited(fall.darkness, 0, 1);
        power = smoothstep(2 * darkness - 0.4f);
        wetness = limited(fall.wetness, 0, 1);
        return darkness <= 0 && wetness <= 0 ? world.theme : darken(world, fall, darkness);
    }

private:
    const Theme& darken(const WorldData& world, const Nightfall& fall, float darkness) {
        theme_ = world.theme;
        theme_ = night_theme(std::move(theme_), fall);
        for (std::size_t i = 0; i < world.layers.size(); ++i) {
            const SkyLayer& layer = world.layers[i];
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
