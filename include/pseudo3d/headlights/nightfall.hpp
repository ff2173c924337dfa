// Part of headlights.hpp: the sky and the ambient light, from day through dusk to night.

#ifndef PSEUDO3D_HEADLIGHTS_NIGHTFALL_HPP
#define PSEUDO3D_HEADLIGHTS_NIGHTFALL_HPP

#include "../road.hpp"

namespace pseudo3d {

/// The light of one time of day.
struct Hour {
    Sky sky{};              ///< in place of the look's
    Color ambient = white;  ///< multiplies whatever no lamp reaches
    Color backdrop = white; ///< multiplies the tint of each backdrop layer
};

/// How far night has fallen, and what it looks like.
struct Nightfall {
    float darkness = 1; ///< 0 is day, 0.5 dusk and 1 night
    float wetness = 0;  ///< 0 to 1: wet asphalt is darker, and takes on the colour of the sky
    /// At a darkness of 0.5.
    Hour dusk{{{52, 54, 128}, {255, 150, 96}, {162, 116, 140}}, {168, 128, 140}, {206, 132, 140}};
    /// At a darkness of 1.
    Hour night{{{4, 7, 26}, {34, 48, 96}, {28, 42, 88}}, {44, 54, 96}, {38, 50, 92}};
    float per_second = 0; ///< a View adds this to the darkness for each second of its time; -1,000 to 1,000
};

namespace headlights_detail {

[[nodiscard]] inline Color at_darkness(float darkness, Color day, Color dusk, Color night) {
    const float t = 2 * limited(darkness, 0, 1);
    return t < 1 ? mix(day, dusk, t) : mix(dusk, night, t - 1);
}

} // namespace headlights_detail

/// The light that falls on everything, for BeamOptions::ambient. White by day.
[[nodiscard]] inline Color ambient_light(const Nightfall& fall = {}) {
    return headlights_detail::at_darkness(fall.darkness, white, fall.dusk.ambient, fall.night.ambient);
}

/// The `day` theme with the sky, haze and backdrop of a later hour. Its ground keeps the colours that it has when
/// lit, so paint it with a Beam. To allocate nothing, assign `day` to a Theme that you keep, and move that in.
[[nodiscard]] inline Theme night_theme(Theme day, const Nightfall& fall = {}) {
    using namespace headlights_detail;
    const auto darken = [&fall](Look& look) {
        for (Color Sky::* part : {&Sky::top, &Sky::horizon, &Sky::haze})
            look.sky.*part = at_darkness(fall.darkness, look.sky.*part, fall.dusk.sky.*part, fall.night.sky.*part);
        for (Color& road : look.road)
            road = mix(road, mix(multiplied(road, {140, 146, 160}), look.sky.horizon, 0.15f), fall.wetness);
    };
    darken(day.look);
    for (Look& look : day.looks) darken(look);
    const Color tint = at_darkness(fall.darkness, white, fall.dusk.backdrop, fall.night.backdrop);
    for (Backdrop& layer : day.backdrop) layer.tint = multiplied(layer.tint, tint);
    return day;
}

} // namespace pseudo3d

#endif // PSEUDO3D_HEADLIGHTS_NIGHTFALL_HPP
