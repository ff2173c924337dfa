// Internal to walls.hpp: describes each field of strips, panels and the features that are made of them.

#ifndef PSEUDO3D_WALLS_FIELDS_HPP
#define PSEUDO3D_WALLS_FIELDS_HPP

#include "../detail/fields.hpp"
#include "features.hpp"

namespace pseudo3d::detail {

template <>
struct Fields<Anchor> {
    static constexpr std::array<std::string_view, 3> words{"center_line", "left", "right"};
};

template <>
struct Fields<TunnelPart> {
    static constexpr std::array<std::string_view, 4> words{"none", "lining", "lamp", "hill"};
};

template <>
struct Fields<PanelSide> {
    static constexpr std::array<std::string_view, 3> words{"both", "before", "beyond"};
};

template <>
struct Fields<GroundTexture> {
    static constexpr std::string_view name = "Texture";
    static void each(auto field) {
        field("image", &GroundTexture::id, rules::image.needed(), "The image that repeats");
        field("across", &GroundTexture::across, Rule{0.001, 1e6},
              "The repeats from one side of the surface to the other");
        field("length", &GroundTexture::length, rules::size, "The length of one repeat");
        field("grain", &GroundTexture::grain, rules::size,
              "The size of its finest detail; it fades where a pixel covers that much");
        field("tint", &GroundTexture::tint, rules::any, "Multiplies the image");
        field("glow", &GroundTexture::glow, rules::image, "An image that is drawn over it in the dark, unlit");
    }
};

template <>
struct Fields<Knot> {
    static constexpr std::string_view name = "Knot";
    static void each(auto field) {
        field("offset", &Knot::offset, rules::offset, "To the right, in half-widths of the road");
        field("lift", &Knot::lift, rules::length, "Above the ground");
        field("anchor", &Knot::anchor, rules::any, "What the offset is measured from");
        field("hump", &Knot::hump, rules::length,
              "More lift, which grows in from the ends of a strip and is made rough");
        field("base", &Knot::base, rules::offset,
              "The offset at which the height of the ground is measured, if not its own");
        field("depth", &Knot::depth, rules::length, "How far it hangs under a bridge");
    }
};

template <>
struct Fields<Strip> {
    static constexpr std::string_view name = "Strip";
    static void each(auto field) {
        field("from", &Strip::from, rules::along, "Where it starts, from the start of the section");
        field("to", &Strip::to, rules::along, "Where it ends; 0 is the end of the section");
        field("first", &Strip::first, rules::any, "One edge");
        field("second", &Strip::second, rules::any, "The other edge");
        field("colors", &Strip::colors, rules::any, "Two colours that alternate along the road");
        field("stripe_segments", &Strip::stripe_segments, rules::segments, "The length of one stripe");
        field("texture", &Strip::texture, rules::any, "An image over the colours");
        field("taper", &Strip::taper, rules::length, "The length over which humps grow at each end");
        field("roughness", &Strip::roughness, rules::fraction, "How much humps vary");
        field("one_sided", &Strip::one_sided, rules::any, "It shows only to the left of the line from first to second");
        field("cuts_sprites", &Strip::cuts_sprites, rules::any,
              "A sprite beside it is cut where it would reach through");
        field("solid", &Strip::solid, rules::any, "A car hits it");
        field("tunnel_part", &Strip::tunnel_part, rules::any, "The part that it plays in a tunnel");
        field("glow", &Strip::glow, rules::fraction, "How much of each colour shows with no light on it");
    }
};

template <>
struct Fields<Panel> {
    static constexpr std::string_view name = "Panel";
    static void each(auto field) {
        field("z", &Panel::z, rules::along, "Where it stands, from the start of the section");
        field("knots", &Panel::knots, rules::any.needed(), "Its four corners, in order round it");
        field("color", &Panel::color, rules::any, "Its colour");
        field("solid", &Panel::solid, rules::any, "A car hits it");
        field("texture", &Panel::texture, rules::any, "An image over the colour");
        field("glow", &Panel::glow, rules::fraction, "How much of its colour shows with no light on it");
        field("seen_from", &Panel::seen_from, rules::any, "The side from which it shows");
    }
};

template <>
struct Fields<Guardrail> {
    static constexpr std::string_view name = "Guardrail";
    static void each(auto field) {
        field("from", &Guardrail::from, rules::along, "Where it starts, from the start of the section");
        field("to", &Guardrail::to, rules::along, "Where it ends; 0 is the end of the section");
        field("offset", &Guardrail::offset, rules::offset, "In half-widths of the road; negative on the left");
        field("height", &Guardrail::height, rules::size, "Of its top");
        field("color", &Guardrail::color, rules::any, "Of the rail");
        field("post_segments", &Guardrail::post_segments, rules::segments, "From one post to the next");
        field("anchor", &Guardrail::anchor, rules::any,
              "The carriageway that its offset is measured from, if not that on its own side");
        field("texture", &Guardrail::texture, rules::any, "In place of the rail and its posts; it may have holes");
    }
};

template <>
struct Fields<Cliff> {
    static constexpr std::string_view name = "Cliff";
    static void each(auto field) {
        field("from", &Cliff::from, rules::along, "Where it starts, from the start of the section");
        field("to", &Cliff::to, rules::along, "Where it ends; 0 is the end of the section");
        field("offset", &Cliff::offset, rules::offset, "Of its foot, in half-widths of the road; negative on the left");
        field("height", &Cliff::height, rules::size, "Of its top");
        field("rock", &Cliff::rock, rules::any, "The colour of its face");
        field("top", &Cliff::top, rules::any, "The colour of its top");
        field("texture", &Cliff::texture, rules::any, "On its face");
    }
};

template <>
struct Fields<Tunnel> {
    static constexpr std::string_view name = "Tunnel";
    static void each(auto field) {
        field("from", &Tunnel::from, rules::along, "Where it starts, from the start of the section");
        field("to", &Tunnel::to, rules::along, "Where it ends; 0 is the end of the section");
        field("offset", &Tunnel::offset, Rule{0.001, max_offset}, "Of each wall, in half-widths of the road");
        field("height", &Tunnel::height, rules::size, "Of the ceiling");
        field("hill", &Tunnel::hill, rules::length, "How far the hill rises above the mouth");
        field("wall", &Tunnel::wall, rules::any, "The colour of its lining");
        field("lamp", &Tunnel::lamp, rules::any, "The colour of its rows of lamps; a clear one leaves them out");
        field("rock", &Tunnel::rock, rules::any, "The colour round its mouths");
        field("top", &Tunnel::top, rules::any, "The colour of the hill");
        field("light", &Tunnel::light, rules::any, "The light inside, by day and by night");
        field("texture", &Tunnel::texture, rules::any, "On each wall");
    }
};

template <>
struct Fields<Facade> {
    static constexpr std::string_view name = "Facade";
    static void each(auto field) {
        field("wall", &Facade::wall, rules::any, "Its colour");
        field("texture", &Facade::texture, rules::any, "One floor of it, in place of plain windows");
    }
};

template <>
struct Fields<Building> {
    static constexpr std::string_view name = "Building";
    static void each(auto field) {
        field("from", &Building::from, rules::along, "Where it starts, from the start of the section");
        field("to", &Building::to, rules::along, "Where it ends; 0 is the end of the section");
        field("offset", &Building::offset, rules::offset,
              "Of its front, in half-widths of the road; negative on the left");
        field("depth", &Building::depth, Rule{0.001, max_offset}, "From its front to its back, in half-widths");
        field("floors", &Building::floors, Rule{1, 24}, "How many it has");
        field("floor_height", &Building::floor_height, Rule{0.001, max_size / 25}, "Of one floor");
        field("wall", &Building::wall, rules::any, "Its colour");
        field("window", &Building::window, rules::any, "The colour of its windows");
        field("every", &Building::every, rules::spacing,
              "From the start of one of a row to that of the next; 0 for one alone");
        field("gap", &Building::gap, Rule{0, 0.9}, "The fraction of that which lies between two");
        field("variety", &Building::variety, Rule{0, 24}, "Each has up to this many floors more or fewer");
        field("facades", &Building::facades, rules::any, "Each building takes one of these at random");
        field("shops", &Building::shops, rules::any, "An image on the ground floor");
    }
};

template <>
struct Fields<Overpass> {
    static constexpr std::string_view name = "Overpass";
    static void each(auto field) {
        field("from", &Overpass::from, rules::along, "Where it starts, from the start of the section");
        field("to", &Overpass::to, rules::along, "Where it ends; 0 is the end of the section");
        field("offset", &Overpass::offset, Rule{0.001, max_offset / 2},
              "Of the nearest column on each side, in half-widths of the road");
        field("height", &Overpass::height, Rule{0.001, max_size / 2}, "Of its underside");
        field("thickness", &Overpass::thickness, Rule{0.001, max_size / 2}, "From there to the top of its parapet");
        field("color", &Overpass::color, rules::any, "Its colour");
        field("texture", &Overpass::texture, rules::any, "On its faces and columns");
        field("sign", &Overpass::sign, rules::image, "An image over the road, on each face");
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WALLS_FIELDS_HPP
