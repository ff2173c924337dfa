// Internal to world.hpp: checks the sections of one stage, and lays them out as a track, walls and gates.

#ifndef PSEUDO3D_WORLD_SECTIONS_HPP
#define PSEUDO3D_WORLD_SECTIONS_HPP

#include "../detail/sorted.hpp"
#include "bridges.hpp"
#include "flow.hpp"
#include "graph.hpp"
#include "junctions.hpp"
#include "lamps.hpp"
#include "zones.hpp"

namespace pseudo3d::detail {

/// `prop`, moved so that the pivot of its image stands where its middle did.
[[nodiscard]] inline Prop pivoted(Prop prop, float pivot, float half_width) {
    const float shift = (prop.mirrored ? pivot - 0.5f : 0.5f - pivot) * prop.width / half_width;
    prop.offset = std::clamp(prop.offset + shift, -max_offset, max_offset);
    return prop;
}

/// The place of each named look in a World's theme, in which look 0 is the level's own. It refers to the level.
class LookNumbers {
public:
    explicit LookNumbers(const Level& level) {
        for (const auto& named : level.looks) names_.push_back(named.first);
    }

    /// The level has a look of this name.
    [[nodiscard]] int of(std::string_view name) const {
        return 1 +
               static_cast<int>(count_leading(names_.data(), names_.size(), [name](auto each) { return each < name; }));
    }

private:
    std::vector<std::string_view> names_; ///< in order
};

/// Reads a stage section by section. After a fault the checker has the message, and the results are incomplete.
class SectionReader {
public:
    SectionReader(const Level& level, const Stage& stage, Checker& checker)
        : level_{level}, stage_{stage}, checker_{checker} {}

    /// Checks the totals of a stage whose fields are sound, and returns the number of its props. It makes nothing.
    double inspect() {
        double props = 0, markings = 0, lamps = 0, height = 0;
        for_each_section([&](const StageSection& section, double /*start*/, double length) {
            height += section.rise;
            for (const Scenery& row : section.props) props += copies(row, length);
            for (const Scenery& row : section.markings) markings += copies(row, length);
            for (const LampRow& row : section.lamps) lamps += copies(row, length);
            checker_.item(place_).range("height at its end", height, -max_size / 2, max_size / 2);
            checker_.range("number of markings so far", markings, 0, max_strips)
                .range("number of lamps so far", lamps, 0, max_lamps);
        });
        return props + lamps;
    }

    /// The road and its props. `held` has the fields that earlier stages set, and gains those that this one sets.
    [[nodiscard]] TrackData track(Section& held, const LookNumbers& looks) {
        TrackBuilder builder{{.segment_length = level_.segment_length, .loop = stage_.loop}};
        for (const StageSection& section : stage_.sections) {
            const Section own = road_of(section, looks);
            const auto kept = [](const auto& value, const auto& before) { return value ? value : before; };
            held = {own.segments,
                    own.curve,
                    own.rise,
                    kept(own.lanes, held.lanes),
                    kept(own.half_width, held.half_width),
                    kept(own.split, held.split),
                    kept(own.look, held.look)};
            builder.section(held);
        }
        const Track bare = builder.build();
        TrackData data = bare.data();
        make_smooth(stage_, data);
        for_each_section([&](const StageSection& section, double start, double length) {
            for (const Scenery& row : section.props)
                if (!image_of(row).pickup) plant(row, start, length, bare, data.props);
            for (const LampRow& row : section.lamps)
                for_each_lamp(section, row, length, [&](double at, const Tunnel* tunnel) {
                    if (row.image.empty() || tunnel != nullptr) return;
                    plant(post_of(row, at), start, length, bare, data.props);
                });
        });
        return data;
    }

    /// The oncoming lanes of each segment, up to the last that has any. `held` is as in track(), and `lanes` is the
    /// number that earlier stages set.
    [[nodiscard]] std::vector<std::uint8_t> oncoming(int& held, int lanes) {
        std::vector<std::uint8_t> all;
        for_each_section([&](const StageSection& section, double start, double /*length*/) {
            held = section.oncoming.value_or(held);
            lanes = section.lanes.value_or(lanes);
            checker_.item(place_).range(section.oncoming ? "oncoming" : "oncoming, from an earlier section,", held, 0,
                                        lanes - 1);
            if (held == 0) return;
            all.resize(static_cast<std::size_t>(std::llround(start / level_.segment_length)));
            all.insert(all.end(), static_cast<std::size_t>(section.segments), static_cast<std::uint8_t>(held));
        });
        return all;
    }

    /// Adds every surface. In a stage that has any `joins`, or `forks`, those measured from the centre line keep to
    /// their own side's road.
    void add_walls(WallsBuilder& walls, const Track& track, int joins, bool forks) {
        const bool two_roads = joins > 0 || forks;
        const auto sided = [two_roads](Knot& knot) {
            if (two_roads && knot.anchor == Anchor::center_line) knot.anchor = anchor_beside(knot.offset);
        };
        for_each_merged(&StageSection::strips, walls, [&](Strip strip) {
            sided(strip.first);
            sided(strip.second);
            walls.strip(strip);
        });
        for_each_merged(&StageSection::rails, walls, [&](const Guardrail& rail) { walls.guardrail(rail); });
        for_each_merged(&StageSection::cliffs, walls, [&](const Cliff& cliff) { walls.cliff(cliff); });
        for_each_merged(&StageSection::buildings, walls, [&](const Building& building) { walls.building(building); });
        for_each_merged(&StageSection::tunnel, walls, [&](const Tunnel& tunnel) {
            add_tunnel(tunnel, walls);
            for (int i = 0; i < joins; ++i) {
                const double z = 1.0 * i * join_segments * track.segment_length();
                if (z >= tunnel.from && z < tunnel.to) add_end_wall(tunnel, z, walls);
            }
            if (forks && tunnel.to >= track.length()) add_end_wall(tunnel, tunnel.to, walls);
        });
        add_bridges(stage_, track, kerb(), walls);
        for_each_merged(&StageSection::overpasses, walls, [&](const Overpass& overpass) { walls.overpass(overpass); });
        for_each_section([&](const StageSection& section, double start, double /*length*/) {
            walls.set_place(place_);
            for (Panel panel : section.panels) {
                panel.z += start;
                for (Knot& knot : panel.knots) sided(knot);
                walls.panel(panel);
            }
        });
    }

    /// Adds the markings and jumps, which lie over all else, and lists what cars drive on and through.
    void add_zones(WallsBuilder& walls, const Track& track, bool two_roads, Zones& zones) {
        for_each_section([&](const StageSection& section, double start, double length) {
            const auto planted = [&](const Scenery& row) {
                std::vector<Prop> props;
                plant(row, start, length, track, props);
                for (Prop& prop : props) prop.anchor = two_roads ? anchor_beside(prop.offset) : prop.anchor;
                return props;
            };
            walls.set_place(place_);
            for (const Scenery& row : section.markings)
                for (const Prop& marking : planted(row)) add_marking(marking, row, track, walls, zones);
            for (const Scenery& row : section.props)
                if (const std::optional<float> seconds = image_of(row).pickup)
                    for (const Prop& prop : planted(row)) zones.pickups.push_back({prop, *seconds, name_of(row)});
            for (const Jump& jump : section.jumps) {
                const double z = start + jump.at;
                checker_.item(place_).range("length of a jump", jump.length, 0, track.length() - z);
                if (!checker_.error().empty()) return;
                const Anchor anchor =
                    two_roads || std::abs(jump.offset) >= 1 ? anchor_beside(jump.offset) : Anchor::center_line;
                zones.all.push_back({z, z + jump.length, offsets_of(jump.offset, jump.width, segment_at(track, z)),
                                     anchor, jump.height});
                add_jump(zones.all.back(), jump.colors, walls);
            }
        });
        zones.reaches = Intervals{zones.all};
        zones.pickups = sorted(zones.pickups, [](const Pickup& each) { return each.prop.z; });
    }

    /// Adds the posts and heads of the lamps, and returns their lights.
    [[nodiscard]] FixedLights add_lamps(WallsBuilder& walls, const Track& track) {
        std::vector<FixedLight> lights;
        for_each_section([&](const StageSection& section, double start, double length) {
            walls.set_place(place_ + ", lamp");
            for (const LampRow& row : section.lamps)
                for_each_lamp(section, row, length, [&](double at, const Tunnel* tunnel) {
                    lights.push_back(add_lamp(row, start + at, tunnel, track, walls));
                    if (row.image.empty() || tunnel != nullptr) return;
                    std::vector<Prop> post;
                    plant(post_of(row, at), start, length, track, post);
                    lights.back().post = post.front();
                });
        });
        return FixedLights{lights};
    }

    /// The gates in order, with `at` counted from the stage's start.
    [[nodiscard]] std::vector<Gate> gates() {
        std::vector<Gate> all;
        for_each_section([&](const StageSection& section, double start, double /*length*/) {
            for (const Gate& gate : section.gates) all.push_back({start + gate.at, gate.kind});
        });
        return sorted(all, [](const Gate& gate) { return gate.at; });
    }

private:
    /// Calls `visit(section, its z in the stage, its length)`, with place_ naming it, until there is a fault.
    template <std::invocable<const StageSection&, double, double> Visit>
    void for_each_section(Visit visit) {
        double segments = 0;
        for (std::size_t i = 0; i < stage_.sections.size() && checker_.error().empty(); ++i) {
            const StageSection& section = stage_.sections[i];
            place_ = place_of(stage_, i);
            visit(section, segments * level_.segment_length, 1.0 * section.segments * level_.segment_length);
            segments += section.segments;
        }
    }

    [[nodiscard]] static Section road_of(const StageSection& section, const LookNumbers& looks) {
        Section road{section.segments, section.curve, section.rise, section.lanes, section.half_width, section.split};
        if (!section.look.empty()) road.look = looks.of(section.look);
        return road;
    }

    [[nodiscard]] const Image& image_of(const Scenery& row) const { return level_.images.find(row.image)->second; }
    [[nodiscard]] std::string_view name_of(const Scenery& row) const { return level_.images.find(row.image)->first; }

    [[nodiscard]] static Scenery post_of(const LampRow& row, double at) {
        return {.image = row.image, .offset = row.offset, .at = at, .mirrored = row.offset > 0};
    }

    /// Calls `visit(its z in the section, the tunnel that it is in or null)` for each lamp of a row.
    template <std::invocable<double, const Tunnel*> Visit>
    static void for_each_lamp(const StageSection& section, const LampRow& row, double length, Visit visit) {
        const std::optional<Tunnel>& tunnel = section.tunnel;
        for (int i = 0, count = static_cast<int>(copies(row, length)); i < count; ++i) {
            const double at = row.at + i * row.every;
            visit(at, tunnel && at >= tunnel->from && (tunnel->to == 0 || at <= tunnel->to) ? &*tunnel : nullptr);
        }
    }

    template <class Row>
    [[nodiscard]] static double copies(const Row& row, double length) {
        if (row.every <= 0) return 1;
        return std::max<double>(
            std::ceil(((row.to == 0 ? length : row.to) - row.at) / std::max<double>(row.every, 1e-9) - 1e-9), 0);
    }

    void plant(const Scenery& row, double start, double length, const Track& bare, std::vector<Prop>& props) const {
        const Image& image = image_of(row);
        // The dice depend on the row alone, so that editing one part of a level does not shuffle the rest.
        auto seed = static_cast<std::int64_t>(row.offset * 64 + row.at) * 31 + static_cast<std::int64_t>(length);
        for (const char letter : row.image) seed += static_cast<unsigned char>(letter);
        for (int i = 0, count = static_cast<int>(copies(row, length)); i < count; ++i) {
            const float scale = row.scale * (1 + row.variety * (2 * scatter(i, seed) - 1));
            const auto sized = [scale](float size) { return std::clamp(size * scale, min_size, max_size); };
            const double z = std::min<double>(start + row.at + i * row.every, bare.length());
            const Prop prop{z,
                            row.offset + std::copysign(row.scatter * scatter(seed, i), row.offset),
                            sized(image.width),
                            sized(image.height),
                            image.id,
                            row.lift,
                            row.tint,
                            row.mirrored,
                            std::abs(row.offset) < 1 ? Anchor::center_line : anchor_beside(row.offset)};
            props.push_back(pivoted(prop, image.pivot, segment_at(bare, z).half_width));
        }
    }

    template <class Feature>
    [[nodiscard]] static std::span<const Feature> listed(const std::vector<Feature>& all) {
        return all;
    }
    [[nodiscard]] static std::span<const Tunnel> listed(const std::optional<Tunnel>& one) {
        return one ? std::span{&*one, 1} : std::span<const Tunnel>{};
    }

    /// Calls `add` with each feature in one field of the sections, placed in the stage. One that starts where an equal
    /// one of the section before ends is joined to that.
    template <class Field, class Add>
    void for_each_merged(Field StageSection::* field, WallsBuilder& walls, Add add) {
        using Feature = typename Field::value_type;
        std::vector<std::pair<Feature, std::string>> merged;
        std::vector<std::size_t> open, reaching; // those that reach the start of this section, and its end
        for_each_section([&](const StageSection& section, double start, double length) {
            for (Feature feature : listed(section.*field)) {
                const bool from_start = feature.from == 0, to_end = feature.to == 0 || feature.to == length;
                const double to = start + (to_end ? length : feature.to);
                const auto carries_on = [&](std::size_t i) {
                    Feature moved = feature;
                    moved.from = merged[i].first.from;
                    moved.to = merged[i].first.to;
                    return from_start && moved.to == start && moved == merged[i].first;
                };
                const auto before = std::find_if(open.begin(), open.end(), carries_on);
                const std::size_t index = before == open.end() ? merged.size() : *before;
                feature.from += start;
                if (index == merged.size()) merged.emplace_back(feature, place_);
                merged[index].first.to = to;
                if (to_end && reaching.size() < max_strips_abreast) reaching.push_back(index);
            }
            open = std::exchange(reaching, {});
        });
        for (const auto& [feature, place] : merged) {
            walls.set_place(place);
            add(feature);
        }
    }

    [[nodiscard]] float kerb() const { return 1 + RoadLayout::kerb_of(level_.theme); }

    [[nodiscard]] static Span offsets_of(float middle, float width, const Segment& road) {
        const auto at = [&](float side) {
            return std::clamp(middle + side * width / road.half_width, -max_offset, max_offset);
        };
        return {at(-0.5f), at(0.5f)};
    }

    /// A marking is a clear strip with one repeat of its image.
    void add_marking(const Prop& marking, const Scenery& row, const Track& track, WallsBuilder& walls,
                     Zones& zones) const {
        const double end = track.lap_segments() > 0 ? marking.z + track.length() : track.length();
        const double to = std::min<double>(marking.z + marking.height, end);
        if (to <= marking.z) return;
        const Span across = offsets_of(marking.offset, marking.width, segment_at(track, marking.z));
        walls.strip({marking.z,
                     to,
                     {marking.mirrored ? across.right : across.left, 0, marking.anchor},
                     {marking.mirrored ? across.left : across.right, 0, marking.anchor},
                     {Color{0, 0, 0, 0}, Color{0, 0, 0, 0}},
                     3,
                     GroundTexture{marking.id, 1, marking.height, marking.height, marking.tint}});
        if (const std::optional<Traction>& traction = image_of(row).traction)
            zones.all.push_back({marking.z, to, across, marking.anchor, 0, *traction, marking.id, name_of(row)});
    }

    /// A tunnel has a pavement from each kerb to its wall, in place of the ground of the look.
    void add_tunnel(const Tunnel& tunnel, WallsBuilder& walls) const {
        walls.tunnel(tunnel);
        const float edge = std::min<float>(kerb(), tunnel.offset);
        for (const float side : {-1.0f, 1.0f})
            walls.strip({tunnel.from,
                         tunnel.to,
                         {side * edge, 0, anchor_beside(side)},
                         {side * tunnel.offset, 0, anchor_beside(side)},
                         {Color{150, 150, 156}, Color{150, 150, 156}}});
    }

    /// Closes a tunnel between its two roads, where one of them starts or ends far to the side.
    static void add_end_wall(const Tunnel& tunnel, double z, WallsBuilder& walls) {
        const auto knot = [&](float side, Point at) {
            return Knot{-side * at.x * tunnel.offset, at.y * tunnel.height, anchor_beside(side)};
        };
        for (std::size_t i = 0; i < tunnel_side.size(); ++i) { // the last band reaches into the roof
            const Point low = tunnel_side[i],
                        high = i + 1 < tunnel_side.size() ? tunnel_side[i + 1] : Point{low.x, 1.05f};
            walls.panel({z, {knot(-1, low), knot(-1, high), knot(1, high), knot(1, low)}, shaded(tunnel.wall, 0.7f)});
        }
    }

    const Level& level_;
    const Stage& stage_;
    Checker& checker_;
    std::string place_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_SECTIONS_HPP
