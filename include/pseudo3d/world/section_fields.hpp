// Internal to world.hpp: describes each field of a stage, its sections, and what lies along them.

#ifndef PSEUDO3D_WORLD_SECTION_FIELDS_HPP
#define PSEUDO3D_WORLD_SECTION_FIELDS_HPP

#include "../walls/fields.hpp"
#include "level.hpp"

namespace pseudo3d::detail {

template <>
struct Fields<Gate::Kind> {
    static constexpr std::array<std::string_view, 3> words{"checkpoint", "start", "finish"};
};

template <>
struct Fields<Scenery> {
    static constexpr std::string_view name = "Scenery";
    static void each(auto field) {
        field("image", &Scenery::image, rules::image.needed(), "The name of its image");
        field("offset", &Scenery::offset, rules::near_offset, "In half-widths of the road: -1 and 1 are its edges");
        field("at", &Scenery::at, rules::along, "Where the first stands, from the start of the section");
        field("every", &Scenery::every, rules::spacing, "From one of a row to the next; 0 for one alone");
        field("to", &Scenery::to, rules::along, "A row stops short of this; 0 is the end of the section");
        field("scatter", &Scenery::scatter, Rule{0, max_offset / 2},
              "Each stands up to this many half-widths further out");
        field("scale", &Scenery::scale, Rule{0.001, 1000}, "Multiplies the size of the image");
        field("variety", &Scenery::variety, Rule{0, 0.9}, "Each is up to this fraction larger or smaller");
        field("lift", &Scenery::lift, rules::height, "Above the ground");
        field("mirrored", &Scenery::mirrored, rules::any, "Left for right");
        field("tint", &Scenery::tint, rules::any, "Multiplies the image");
    }
};

template <>
struct Fields<LampRow> {
    static constexpr std::string_view name = "LampRow";
    static void each(auto field) {
        field("offset", &LampRow::offset, rules::near_offset,
              "Of the posts, in half-widths of the road; negative on the left");
        field("at", &LampRow::at, rules::along, "Where the first stands, from the start of the section");
        field("every", &LampRow::every, rules::spacing, "From one to the next; 0 for one alone");
        field("to", &LampRow::to, rules::along, "The row stops short of this; 0 is the end of the section");
        field("height", &LampRow::height, Rule{0.001, max_size / 2}, "Of the head");
        field("arm", &LampRow::arm, rules::length, "From the post toward the road, to the head");
        field("color", &LampRow::color, rules::any, "Of the light; its opacity is its strength");
        field("range", &LampRow::range, rules::size, "The radius of its pool");
        field("image", &LampRow::image, rules::image, "In place of a plain post, with its arm pointing right");
    }
};

template <>
struct Fields<Gate> {
    static constexpr std::string_view name = "Gate";
    static void each(auto field) {
        field("at", &Gate::at, rules::along, "From the start of the section");
        field("kind", &Gate::kind, rules::any, "What a race does there");
    }
};

template <>
struct Fields<Jump> {
    static constexpr std::string_view name = "Jump";
    static void each(auto field) {
        field("at", &Jump::at, rules::along, "Of its foot, from the start of the section");
        field("offset", &Jump::offset, rules::near_offset, "Of its middle, in half-widths of the road");
        field("width", &Jump::width, rules::size, "In world units");
        field("length", &Jump::length, rules::size, "From its foot to its lip; it must end in its stage");
        field("height", &Jump::height, Rule{0.001, max_size / 4}, "Of its lip");
        field("colors", &Jump::colors, rules::any, "Two stripes");
    }
};

template <>
struct Fields<ProfilePoint> {
    static constexpr std::string_view name = "ProfilePoint";
    static constexpr bool listed = true;
    static void each(auto field) {
        field("offset", &ProfilePoint::offset, Rule{1, max_offset},
              "Outward from the middle of the road, in half-widths");
        field("height", &ProfilePoint::height, Rule{-max_size / 4, max_size / 4}, "Above that edge of the road");
    }
};

template <>
struct Fields<Sea> {
    static constexpr std::string_view name = "Sea";
    static void each(auto field) {
        field("level", &Sea::level, rules::height, "A world height, which is 0 where the first stage starts");
        field("color", &Sea::color, rules::any, "Of the water");
        field("texture", &Sea::texture, rules::any, "Waves over that");
    }
};

template <>
struct Fields<Side> {
    static constexpr std::string_view name = "Side";
    static void each(auto field) {
        field("ground", &Side::ground, rules::any, "Points outward from the kerb; it is level beyond the last");
        field("sea", &Side::sea, rules::any, "Water that covers all the ground below it");
        field("rock", &Side::rock, rules::any, "The colour of the ground where it is steep");
        field("texture", &Side::texture, rules::any, "An image there");
        field("roughness", &Side::roughness, rules::fraction, "How much its heights vary along the road");
    }

    static void cross_check(const Side& side, Inspector& inspector) {
        inspector.inspect_count("ground", side.ground.size(), 0, max_profile_points);
        for (std::size_t i = 1; i < side.ground.size(); ++i)
            if (side.ground[i].offset < side.ground[i - 1].offset)
                inspector.fail_at({"ground", i}, " runs backwards, from offset " +
                                                     Checker::text(side.ground[i - 1].offset) + " to " +
                                                     Checker::text(side.ground[i].offset));
    }
};

template <>
struct Fields<Bridge> {
    static constexpr std::string_view name = "Bridge";
    static void each(auto field) {
        field("depth", &Bridge::depth, Rule{0, max_size / 4}, "Of the valley");
        field("water", &Bridge::water, rules::any, "In the valley");
        field("offset", &Bridge::offset, Rule{1, max_offset}, "Of each edge of the deck, in half-widths of the road");
        field("thickness", &Bridge::thickness, Rule{0.001, max_size / 4}, "Of the deck");
        field("parapet", &Bridge::parapet, rules::length, "Its height; 0 for none");
        field("pier_segments", &Bridge::pier_segments, rules::segments, "From one pier to the next");
        field("color", &Bridge::color, rules::any, "Of the stone");
        field("texture", &Bridge::texture, rules::any, "On the stone");
        field("railing", &Bridge::railing, rules::any, "In place of the parapets; it may have holes");
    }
};

template <>
struct Fields<StageSection> {
    static constexpr std::string_view name = "Section";
    static void each(auto field) {
        field("segments", &StageSection::segments, rules::segments.needed(), "Its length");
        field("curve", &StageSection::curve, Rule{-max_curve, max_curve},
              "Positive bends right: 2 is gentle and 6 hard");
        field("rise", &StageSection::rise, rules::height, "From its start to its end");
        field("smooth", &StageSection::smooth, rules::any,
              "Its curve and slope run on from the section before, and do not ease in and out");
        field("bank", &StageSection::bank, Rule{-max_bank, max_bank}, "In degrees; positive lowers the right side");
        field("lanes", &StageSection::lanes, Rule{1, max_lanes}, "Holds until it is set again");
        field("oncoming", &StageSection::oncoming, Rule{0, max_lanes - 1},
              "How many of the lanes carry traffic the other way; holds until it is set again");
        field("half_width", &StageSection::half_width, rules::size, "Of the road; holds until it is set again");
        field("split", &StageSection::split, rules::length,
              "From the centre line to each of two carriageways; holds until it is set again");
        field("look", &StageSection::look, Rule{.names = Names::look},
              "The name of a look; holds until it is set again");
        field("left", &StageSection::left, rules::any, "The shape of the ground on the left");
        field("right", &StageSection::right, rules::any, "The shape of the ground on the right");
        field("bridge", &StageSection::bridge, rules::any, "Carries the road over a valley");
        field("tunnel", &StageSection::tunnel, rules::any, "Takes the road through a hill");
        field("props", &StageSection::props, rules::any, "Images that stand along it");
        field("markings", &StageSection::markings, rules::any, "Images that lie on the ground");
        field("jumps", &StageSection::jumps, rules::any, "Ramps on the road");
        field("lamps", &StageSection::lamps, rules::any, "Street lamps, or those of its tunnel");
        field("rails", &StageSection::rails, rules::any, "Guardrails and fences");
        field("cliffs", &StageSection::cliffs, rules::any, "Rock faces");
        field("buildings", &StageSection::buildings, rules::any, "Buildings, or rows of them");
        field("overpasses", &StageSection::overpasses, rules::any, "Viaducts that cross above it");
        field("gates", &StageSection::gates, rules::any, "Lines at which a race takes the time");
        field("strips", &StageSection::strips, rules::any, "Surfaces of your own that run along the road");
        field("panels", &StageSection::panels, rules::any, "Surfaces of your own that stand across it");
    }

    static void prepare(const StageSection& section, Inspector& inspector) {
        const double length = section.segments * inspector.segment_length();
        inspector.length = within(length, 1e-9, 1e15) ? length : 1e15;
    }

    static void cross_check(const StageSection& section, Inspector& inspector) {
        const auto check_all = [&](std::string_view key, const auto& features) {
            for (std::size_t i = 0; i < features.size(); ++i)
                inspector.path.enter({key, i}, [&] { check_place(features[i], inspector); });
        };
        check_all("strips", section.strips);
        check_all("rails", section.rails);
        check_all("cliffs", section.cliffs);
        check_all("buildings", section.buildings);
        check_all("overpasses", section.overpasses);
        if (section.tunnel) inspector.path.enter({"tunnel"}, [&] { check_place(*section.tunnel, inspector); });
        for (std::size_t i = 0; i < section.markings.size(); ++i)
            if (section.markings[i].lift != 0)
                inspector.fail_at({"markings", i}, " has a lift, but a marking lies on the ground");
    }

    template <class Feature>
    static void check_place(const Feature& feature, Inspector& inspector) {
        if (feature.from <= inspector.length && feature.from >= (feature.to == 0 ? inspector.length : feature.to))
            inspector.fail(" does not end after it starts");
        if constexpr (requires { feature.offset; })
            if (std::abs(feature.offset) < 1)
                inspector.fail_at({"offset"}, " is " + Checker::text(feature.offset) +
                                                  ", which is on the road; allowed: 1 or more to either side");
    }
};

template <>
struct Fields<Stage> {
    static constexpr std::string_view name = "Stage";
    static void each(auto field) {
        field("name", &Stage::name, rules::any.needed(), "By which other stages lead to it");
        field("next", &Stage::next, Rule{.names = Names::stage},
              "None ends the race, and two make a fork: left and then right");
        field("loop", &Stage::loop, rules::any, "On a level's only stage, makes it a circuit");
        field("sections", &Stage::sections, Rule{.required = true, .item = "section"}, "Its road, from start to end");
    }

    static void cross_check(const Stage& stage, Inspector& inspector) {
        inspector.inspect_count("sections", stage.sections.size(), 1, max_segments);
        inspector.inspect_count("next", stage.next.size(), 0, 2);
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_SECTION_FIELDS_HPP
