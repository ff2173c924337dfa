// Internal to world.hpp: describes each field of a Level, and of its looks, images and weather.

#ifndef PSEUDO3D_WORLD_LEVEL_FIELDS_HPP
#define PSEUDO3D_WORLD_LEVEL_FIELDS_HPP

#include "section_fields.hpp"

namespace pseudo3d::detail {

template <>
struct Fields<Sky> {
    static constexpr std::string_view name = "Sky";
    static void each(auto field) {
        field("sky", Both<Sky, Color>{&Sky::top, &Sky::horizon}, rules::any,
              "Its colour at the top, and at the horizon");
        field("haze", &Sky::haze, rules::any, "What the distance fades into");
    }
};

template <>
struct Fields<Look> {
    static constexpr std::string_view name = "Look";
    static void each(auto field) {
        field("", &Look::sky, rules::any, "");
        field("ground", &Look::ground, rules::any, "Two stripes beside the road");
        field("kerb", &Look::kerb, rules::any, "Two stripes of the kerb");
        field("road", &Look::road, rules::any, "Two stripes of the road");
        field("dash", &Look::dash, rules::any, "The lines between lanes");
    }
};

template <>
struct Fields<Weather> {
    static constexpr std::string_view name = "Weather";
    static void each(auto field) {
        field("visibility", &Weather::visibility, Rule{1, max_size},
              "The distance at which fog is 95%; no fog if it is left out");
        field("rain", &Weather::rain, rules::fraction, "It also wets the road");
        field("snow", &Weather::snow, rules::fraction, "How much falls");
        field("wind", &Weather::wind, Rule{-10, 10}, "How far rain and snow drift right for each unit that they fall");
        field("fog", &Weather::fog, rules::fraction, "The haze at the draw distance, in place of the theme's");
    }
};

template <>
struct Fields<Traction> {
    static constexpr std::string_view name = "Traction";
    static void each(auto field) {
        field("grip", &Traction::grip, Rule{0.05, 10}, "Multiplies steering, acceleration and braking: 0.5 suits ice");
        field("drag", &Traction::drag, Rule{0, 1000}, "The fraction of top speed lost in a second: 0.5 suits sand");
        field("boost", &Traction::boost, Rule{0, 10},
              "A car at full throttle goes at least this fraction of its top speed");
    }
};

template <>
struct Fields<LookTraction> {
    static constexpr std::string_view name = "LookTraction";
    static void each(auto field) {
        field("on_road", &LookTraction::on_road, rules::any, "What the road is like to drive on");
        field("off_road", &LookTraction::off_road, rules::any, "What the ground beside it is like");
    }
};

template <>
struct Fields<Theme> {
    static constexpr std::string_view name = "Theme";
    static void each(auto field) {
        field("", &Theme::look, rules::any, "");
        field("kerb_width", &Theme::kerb_width, Rule{0, 100}, "In half-widths of the road");
        field("dash_half_width", &Theme::dash_half_width, rules::fraction, "In half-widths of the road");
        field("stripe_segments", &Theme::stripe_segments, Rule{0, 1e6}, "The length of one stripe");
        field("fog", &Theme::fog, rules::fraction, "The haze at the draw distance");
        field("blend_segments", &Theme::blend_segments, Rule{0, max_segments},
              "The sky and the weather change over this many segments before a new look");
    }

    static void cross_check(const Theme& theme, Inspector& inspector) {
        if (!theme.looks.empty() || !theme.backdrop.empty())
            inspector.fail(" has looks or a backdrop; give those to the level itself");
    }
};

template <>
struct Fields<pseudo3d::Hour> {
    static constexpr std::string_view name = "Hour";
    static void each(auto field) {
        field("", &pseudo3d::Hour::sky, rules::any, "");
        field("ambient", &pseudo3d::Hour::ambient, rules::any, "The light where no lamp reaches");
        field("backdrop", &pseudo3d::Hour::backdrop, rules::any, "Multiplies each layer of the backdrop");
    }
};

template <>
struct Fields<Nightfall> {
    static constexpr std::string_view name = "Nightfall";
    static void each(auto field) {
        field("darkness", &Nightfall::darkness, rules::fraction, "0 is day, 0.5 dusk and 1 night");
        field("per_second", &Nightfall::per_second, Rule{-1000, 1000},
              "Added to the darkness for each second of a race");
        field("wetness", &Nightfall::wetness, rules::fraction, "Of the road");
        field("dusk", &Nightfall::dusk, rules::any, "The colours of dusk");
        field("night", &Nightfall::night, rules::any, "The colours of night");
    }
};

template <>
struct Fields<Backdrop> {
    static constexpr std::string_view name = "Backdrop";
    static void each(auto field) {
        field("image", &Backdrop::id, rules::image.needed(), "It repeats along the horizon");
        field("width", &Backdrop::width, Rule{0, 1000}, "1 is the shorter side of the picture");
        field("height", &Backdrop::height, Rule{0, 10}, "In the same unit");
        field("gap", &Backdrop::gap, Rule{0, 1000}, "Between repeats");
        field("x", &Backdrop::x, Rule{-1000, 1000}, "Of the middle of one repeat, right of that of the picture");
        field("lift", &Backdrop::lift, Rule{-10, 10},
              "Of its foot above the horizon; at 0 or less it reaches down to the ground");
        field("rate", &Backdrop::rate, Rule{-1000, 1000}, "How far it scrolls in bends");
        field("tint", &Backdrop::tint, rules::any, "Multiplies the image by day");
    }
};

template <>
struct Fields<BackdropLayer> {
    static constexpr std::string_view name = "BackdropLayer";
    static void each(auto field) {
        field("", &BackdropLayer::day, rules::any, "");
        field("looks", &BackdropLayer::looks, Rule{.names = Names::look},
              "It shows only under these; under all if there are none");
        field("dusk", &BackdropLayer::dusk, rules::any, "Its tint at dusk");
        field("night", &BackdropLayer::night, rules::any, "Its tint at night");
        field("sinks", &BackdropLayer::sinks, Rule{0, 10}, "How much lower it is at night, as for a sun");
        field("parallax", &BackdropLayer::parallax, Rule{0, 10}, "The most that it sinks as the road climbs");
    }
};

template <>
struct Fields<Span> {
    static constexpr std::string_view name = "Span";
    static constexpr bool listed = true;
    static void each(auto field) {
        field("left", &Span::left, rules::fraction, "The fraction across the image at which it starts");
        field("right", &Span::right, rules::fraction, "And at which it ends");
    }

    static void cross_check(const Span& span, Inspector& inspector) {
        if (span.right < span.left) inspector.fail(" ends before it starts");
    }
};

template <>
struct Fields<ImageLamp> {
    static constexpr std::string_view name = "ImageLamp";
    static void each(auto field) {
        field("at", &ImageLamp::at, rules::any, "Its place in the image");
        field("ground", &ImageLamp::ground, Rule{0, 2}, "The fraction down the image at which the road lies under it");
        field("radius", &ImageLamp::radius, rules::length, "Of its flare");
        field("color", &ImageLamp::color, rules::any, "Of its flare; a red one on a car is a brake light");
        field("behind", &ImageLamp::behind, rules::any, "It is on the far side");
    }
};

template <>
struct Fields<ImageView> {
    static constexpr std::string_view name = "ImageView";
    static void each(auto field) {
        field("angle", &ImageView::angle, Rule{-180, 180},
              "How far the thing is turned right: 90 shows its side, and 180 its front");
        field("image", &ImageView::image, rules::image.needed(), "The image for that angle");
    }
};

template <>
struct Fields<Image> {
    static constexpr std::string_view name = "Image";
    static void each(auto field) {
        field("file", &Image::file, rules::any, "A PNG, or the JSON of a sprite sheet, relative to the level");
        field("frame", &Image::frame, rules::any, "The name of a frame or a tag in that sheet");
        field("id", &Image::id, Rule{INT32_MIN, INT32_MAX}, "The game's own number for it");
        field("width", &Image::width, rules::length, "In world units; with a file, 0 follows the shape of the picture");
        field("height", &Image::height, rules::length,
              "In world units; with a file, 0 follows the shape of the picture");
        field("pivot", &Image::pivot, rules::fraction, "The fraction across it that stands at a prop's offset");
        field("solid", &Image::solid, rules::any, "The part that a car hits; [0, 0] for none");
        field("shadow", &Image::shadow, Rule{0, 10}, "The width of its shadow, as a fraction of its own");
        field("glow", &Image::glow, rules::image, "An image that is drawn over it in the dark, unlit");
        field("frames", &Image::frames, rules::image, "Images that are drawn in turn in its place");
        field("frame_seconds", &Image::frame_seconds, Rule{0.001, 1e6}, "For each of those");
        field("views", &Image::views, rules::any, "How it looks from other angles");
        field("lamps", &Image::lamps, rules::any, "Flares that shine from it in the dark");
        field("headlights", &Image::headlights, rules::any, "For a car: the glow that it throws on the road");
        field("traction", &Image::traction, rules::any, "As a marking: what it is like to drive on");
        field("pickup", &Image::pickup, Rule{0.1, 1e9},
              "As a prop: a racer can take it, and it is back after this many seconds");
    }

    static void cross_check(const Image& image, Inspector& inspector) {
        for (const auto& [key, size] : {std::pair{"width", image.width}, std::pair{"height", image.height}})
            if (within(size, 0, 0.000999f) && (size > 0 || image.file.empty()))
                inspector.fail_at({key}, " is " + Checker::text(size) + "; allowed: " + allowed(0.001, max_size));
    }
};

/// Its stages, looks, images, local weather and traction go by name, so each walk has its own way with those.
template <>
struct Fields<Level> {
    static constexpr std::string_view name = "Level";
    static void each(auto field) {
        field("segment_length", &Level::segment_length, Rule{0.001, 1e6}, "In world units");
        field("sight", &Level::sight, Rule{10, 10'000}, "How many segments are drawn");
        field("shadows", &Level::shadows, rules::fraction, "How dark they are under cars and props");
        field("", &Level::nightfall, rules::any, "");
        field("weather", &Level::weather, rules::any, "Wherever a look has none of its own");
        field("theme", &Level::theme, rules::any, "The first look, and the size of kerbs and stripes");
        field("backdrop", &Level::backdrop, Rule{.item = "backdrop"}, "Layers behind the road, from far to near");
        field("keep_left", &Level::keep_left, rules::any, "Oncoming lanes are on the right, not the left");
        field("divider", &Level::divider, rules::any, "The colour of the line beside oncoming lanes");
        field("seed", &Level::seed, Rule{0, 18'446'744'073'709'551'615.0}, "For stages that a game generates");
    }
};

inline constexpr Rule stages_rule{.required = true, .item = "stage"};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_LEVEL_FIELDS_HPP
