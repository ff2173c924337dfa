// Internal to world.hpp: a list of stages, built into the parts of road that cars drive on.

#ifndef PSEUDO3D_WORLD_NETWORK_HPP
#define PSEUDO3D_WORLD_NETWORK_HPP

#include "../minimap.hpp"
#include "inspection.hpp"
#include "junctions.hpp"
#include "reliefs.hpp"
#include "sections.hpp"
#include "shelters.hpp"

namespace pseudo3d::detail {

/// A gate as a race meets it.
struct TimingLine {
    enum class Kind : std::uint8_t { checkpoint, lap, end };
    double at = 0;
    Kind kind = Kind::checkpoint;
    std::optional<std::size_t> side{}; ///< if only one branch of a fork has it
    int number = 0;                    ///< among the checkpoints of its stage
};

/// What all the parts of a stage share. Its z counts from the stage's start.
struct BuiltStage {
    std::string name;
    int index = 0; ///< in Level::stages
    Walls walls;
    Minimap map;
    double length = 0;
    float rise = 0;
    std::array<double, 2> worth{};   ///< the progress that it counts for, if left by each side
    std::vector<TimingLine> lines{}; ///< in order
    Relief relief{};
    FixedLights lights{};
    std::vector<Shelter> shelters{}; ///< one for each segment, or none
    Zones zones{};
};

/// Where a part of the road leads.
struct Link {
    enum class To : std::uint8_t { nothing, same_stage, other_stage, other_network };
    To to = To::nothing;
    std::size_t part = 0, side = 0;
};

/// A length of road with no choice inside it. A fork or a join has two sides, each with its own view of both roads.
/// Two cars can meet only on one part, or across the end of one.
struct Part {
    enum class Kind : std::uint8_t { plain, fork, join };
    Kind kind = Kind::plain;
    std::size_t stage = 0;
    int first = 0, segments = 0; ///< in its stage
    std::vector<Track> tracks{}; ///< by side. One that is shorter than the part repeats.
    std::array<double, 2> turned{};
    std::array<Link, 2> next{}, previous{};
};

/// The stages of a Level, or those of one call of Level::generate.
struct Network {
    std::uint64_t number = 0; ///< 0 for the level's own
    std::vector<BuiltStage> stages{};
    std::vector<Part> parts{};
    Link entry{}, exit{};
    double start = 0;                       ///< the z of the start line
    bool has_laps = false, two_way = false; ///< the second: some stage has oncoming lanes
    std::size_t pickups = 0;
    std::string error{};
};

/// The straight road before the start and after the finish is this many segments long.
inline constexpr int open_end = 1 << 26;

/// Joins up parts. It serves both a Level and a plain Track.
class NetworkBuilder {
public:
    Network network;

    /// Adds a part, and returns a link to it.
    Link add(Part part) {
        for (std::size_t side = 0; side < part.tracks.size(); ++side)
            for (const Segment& segment : part.tracks[side].data().segments) part.turned[side] += segment.curve;
        network.parts.push_back(std::move(part));
        return {Link::To::same_stage, network.parts.size() - 1};
    }

    Link add(std::size_t stage, int first, const Track& track) {
        return add({Part::Kind::plain, stage, first, track.segment_count(), {track}});
    }

    /// Makes `to` follow `from`. Both sides of a join lead on, and both sides of a fork lead back.
    void connect(Link from, Link to, Link::To how = Link::To::same_stage) {
        Part &before = network.parts[from.part], &after = network.parts[to.part];
        for (const std::size_t side : {0U, 1U}) {
            if (before.kind != Part::Kind::fork || side == from.side) before.next[side] = {how, to.part, to.side};
            if (after.kind != Part::Kind::join || side == to.side) after.previous[side] = {how, from.part, from.side};
        }
    }

    /// Lays straight, level road before the start of `end`, or else after its end.
    void extend(Link end, bool before) {
        const Part& part = network.parts[end.part];
        const Track& track = part.tracks.front();
        Segment shape = segment_at(track, before ? 0 : track.length());
        shape.curve = 0;
        const Track straight{{{.segment_length = track.segment_length()}, std::vector<Segment>(64, shape)}};
        const Link added =
            add({Part::Kind::plain, part.stage, before ? -open_end : part.first + part.segments, open_end, {straight}});
        connect(before ? added : end, before ? end : added);
    }

    /// Adds a line to a stage. One at the very end is moved just inside it.
    void add_line(std::size_t stage, TimingLine line, float segment_length) {
        BuiltStage& built = network.stages[stage];
        line.at = std::min<double>(line.at, built.length - segment_length / 1e5);
        const auto place =
            count_leading(built.lines.data(), built.lines.size(), [&](auto& other) { return other.at <= line.at; });
        built.lines.insert(built.lines.begin() + static_cast<std::ptrdiff_t>(place), line);
        network.has_laps = network.has_laps || line.kind == TimingLine::Kind::lap;
    }
};

/// The network of one Track, which is a circuit or an open road.
[[nodiscard]] inline Network network_of(const Track& track, const Walls& walls) {
    NetworkBuilder builder;
    const bool loop = track.lap_segments() > 0;
    builder.network.stages.push_back(
        {"", 0, walls, Minimap{track}, track.length(), 0, {track.length(), track.length()}});
    builder.network.stages[0].shelters = find_shelters(track.data(), walls, {});
    const Link only = builder.add(0, 0, track);
    builder.network.entry = only;
    builder.add_line(0, loop ? TimingLine{0, TimingLine::Kind::lap} : TimingLine{track.length(), TimingLine::Kind::end},
                     track.segment_length());
    if (loop) builder.connect(only, only, Link::To::other_stage);
    if (!loop) builder.extend(only, true);
    if (!loop) builder.extend(only, false);
    return std::move(builder.network);
}

/// Where the networks of an endless level meet, the road is as it is at the level's start.
struct Seam {
    Section held{};
    Segment shape{};
    int stage = 0; ///< the last of the level's own stages, which generated ones count as
    int oncoming = 0;
};

/// Checks a list of stages and builds its network. It fills in the seam for network 0, and reads it for the others.
class StagesBuilder : NetworkBuilder {
public:
    StagesBuilder(const Level& level, const LookNumbers& looks, std::span<const Stage> stages, std::uint64_t number,
                  Seam& seam)
        : level_{level}, looks_{looks}, stages_{stages}, seam_{seam} {
        network.number = number;
    }

    /// The network has only its `error` if there is a fault.
    [[nodiscard]] Network build() && {
        LevelInspector{level_, first_fault_to(checker_)}.inspect_stages(stages_);
        Graph graph{sound() ? stages_ : stages_.first(0), checker_};
        inspect(graph);
        if (sound()) lay_tracks(graph);
        for (std::size_t i = 0; i < stages_.size() && sound(); ++i) add_stage(graph, i);
        if (sound()) add_reliefs(graph);
        for (std::size_t i = 0; i < stages_.size() && sound(); ++i)
            network.stages[i].shelters = find_shelters(tracks_[i], network.stages[i].walls, network.stages[i].relief);
        if (sound()) connect_stages(graph);
        if (sound()) add_lines(graph);
        if (sound()) return std::move(network);
        return {.number = network.number, .error = checker_.error()};
    }

private:
    [[nodiscard]] bool sound() const { return checker_.error().empty(); }
    [[nodiscard]] bool forks(std::size_t stage) const { return stages_[stage].next.size() == 2; }

    /// The roads that lead into a stage. The first stage of a generated list also has the one from the list before.
    [[nodiscard]] int ways_in(const Graph& graph, std::size_t stage) const {
        return static_cast<int>(graph.nodes[stage].ways_in.size()) + static_cast<int>(stage == 0 && network.number > 0);
    }

    void inspect(const Graph& graph) {
        double segments = 0, props = 0, ends = 0;
        for (std::size_t i = 0; i < stages_.size() && sound(); ++i) {
            const Stage& stage = stages_[i];
            props += SectionReader{level_, stage, checker_}.inspect();
            segments += segments_in(stage);
            ends += stage.next.empty() ? 1 : 0;
            checker_.item(place_of(stage)).range("number of roads that lead to it", ways_in(graph, i), 0, max_ways_in);
            if (stage.loop && (stages_.size() > 1 || !stage.next.empty() || level_.generate))
                checker_.fail("loop is true, which is only for a level's one stage, with no next");
            const int joins = join_segments * std::max<int>(ways_in(graph, i) - 1, 0);
            const int least = std::max<int>(joins, stage.loop ? 1 : 2) + (forks(i) ? fork_segments(level_.sight) : 0);
            checker_.range(least > 2 ? "number of segments, for its forks and joins," : "number of segments",
                           segments_in(stage), least, max_segments);
        }
        checker_.item("level")
            .range("number of segments", segments, 1, max_segments)
            .range("number of props", props, 0, max_props);
        if (level_.generate) checker_.range("number of stages with no next, in an endless level,", ends, 1, 1);
    }

    void lay_tracks(const Graph& graph) {
        std::vector<Section> held(stages_.size(), seam_.held);
        std::vector<int> held_oncoming(stages_.size(), seam_.oncoming);
        tracks_.resize(stages_.size());
        oncoming_.resize(stages_.size());
        for (const std::size_t i : graph.order) {
            if (i > 0) held[i] = held[graph.nodes[i].parent];
            if (i > 0) held_oncoming[i] = held_oncoming[graph.nodes[i].parent];
            SectionReader reader{level_, stages_[i], checker_};
            oncoming_[i] = reader.oncoming(held_oncoming[i], held[i].lanes.value_or(whole_lanes(Segment{}.lanes)));
            if (!sound()) return;
            tracks_[i] = reader.track(held[i], looks_);
            std::vector<Segment>& segments = tracks_[i].segments;
            if (i == 0 && network.number == 0) {
                const Segment& first = segments.front();
                seam_ = {{.lanes = static_cast<int>(first.lanes),
                          .half_width = first.half_width,
                          .split = first.centers[1],
                          .look = first.look},
                         first,
                         0,
                         stages_[i].sections[0].oncoming.value_or(0)};
            }
            if (!level_.generate || !stages_[i].next.empty()) continue;
            taper(segments.rbegin(), segments.size(), seam_.shape);
            if (network.number == 0) seam_.stage = static_cast<int>(i);
        }
    }

    /// The shape of the road on which way `way` comes into a stage.
    [[nodiscard]] Segment arriving(const Graph& graph, std::size_t stage, std::size_t way) const {
        const std::vector<Graph::Exit>& ways = graph.nodes[stage].ways_in;
        if (way >= ways.size()) return network.number > 0 ? seam_.shape : tracks_[stage].segments.front();
        Segment last = tracks_[ways[way].stage].segments.back();
        if (forks(ways[way].stage)) last.centers = {};
        return last;
    }

    void add_stage(const Graph& graph, std::size_t index) {
        const Track whole{tracks_[index]};
        const int ways = std::max<int>(ways_in(graph, index), 1), size = whole.segment_count();
        const int cut = size - (forks(index) ? fork_segments(level_.sight) : 0), merged = join_segments * (ways - 1);
        add_shared(graph, index, whole, cut);
        if (!sound()) return;
        std::vector<Link>& entries = entries_.emplace_back();
        if (stages_[index].loop) {
            entries.push_back(add(index, 0, whole));
            exits_.push_back(entries.back());
            return;
        }
        const auto entered = [&](int way) {
            TrackData data = tracks_[index];
            taper(data.segments.begin(), data.segments.size(), arriving(graph, index, static_cast<std::size_t>(way)));
            const auto single = [](const Segment& segment) { return segment.centers[0] == segment.centers[1]; };
            if (!std::all_of(data.segments.begin(), data.segments.begin() + merged, single))
                checker_.item(place_of(stages_[index]))
                    .fail("its road, or one that leads to it, is split where they join");
            return data;
        };
        const TrackData main = entered(0);
        std::optional<Link> last;
        const auto append = [&](Link link) {
            if (last) connect(*last, link);
            if (!last) entries.insert(entries.begin(), link);
            last = link;
        };
        // Each further way runs beside the main road, out of sight, until the joins before its own are done.
        for (int way = 1, from = 0; way < ways; ++way, from += join_segments) {
            const TrackData other = entered(way);
            if (!sound()) return;
            const auto side = [&](const TrackData& data, std::size_t which) {
                return join(part_of(data, from, from + join_segments), which, level_.sight);
            };
            const Link left = add({Part::Kind::join, index, from, join_segments, {side(main, 0), side(other, 1)}});
            const Link right{left.to, left.part, 1};
            entries.push_back(from == 0 ? right : add(index, 0, Track{part_of(other, 0, from)}));
            if (from > 0) connect(entries.back(), right);
            append(left);
        }
        if (cut > merged) append(add(index, merged, Track{part_of(main, merged, cut)}));
        if (cut < size)
            append(add({Part::Kind::fork,
                        index,
                        cut,
                        size - cut,
                        {fork(part_of(main, cut, size), 0), fork(part_of(main, cut, size), 1)}}));
        exits_.push_back(last.value_or(Link{}));
    }

    /// Builds what a stage's parts share. Its fork, if it has one, starts at segment `cut`.
    void add_shared(const Graph& graph, std::size_t index, const Track& whole, int cut) {
        const Stage& stage = stages_[index];
        const double length = level_.segment_length, nose = (cut + parting_segments) * length;
        WallsBuilder walls{whole};
        SectionReader reader{level_, stage, checker_};
        reader.add_walls(walls, whole, ways_in(graph, index) - 1, forks(index));
        Zones zones{.first_pickup = network.pickups, .oncoming = std::move(oncoming_[index])};
        const int merged = join_segments * std::max<int>(ways_in(graph, index) - 1, 0);
        for (int i = 0; i < std::ssize(zones.oncoming); ++i)
            if (i < merged || i >= cut) zones.oncoming.data()[i] = 0; // or the two directions would cross
        add_dividing_line(zones.oncoming, whole, level_, walls);
        reader.add_zones(walls, whole, merged > 0 || forks(index), zones);
        network.pickups += zones.pickups.size();
        network.two_way = network.two_way || !zones.oncoming.empty();
        FixedLights lights = reader.add_lamps(walls, whole);
        walls.set_place(place_of(stage));
        if (forks(index)) add_divider(walls, nose, whole.length());
        if (!checker_.include(walls.error()).error().empty()) return;
        const std::array<double, 2>& worth = graph.nodes[index].worth;
        network.stages.push_back({stage.name,
                                  network.number == 0 ? static_cast<int>(index) : seam_.stage,
                                  walls.build(),
                                  Minimap{whole},
                                  whole.length(),
                                  whole.data().end_height.value_or(0),
                                  {worth[0] * length, worth[1] * length}});
        network.stages.back().lights = std::move(lights);
        network.stages.back().zones = std::move(zones);
        const Walls& built = network.stages.back().walls;
        surfaces_ += count(built.strips().size() + built.panels().size());
        checker_.item("level").range("number of strips and panels, up to " + place_of(stage) + ",", surfaces_, 0,
                                     max_surfaces);
    }

    /// Rails along the inner side of both roads of a fork, so that a car keeps to the one that it took.
    void add_divider(WallsBuilder& walls, double from, double to) const {
        constexpr float offset = parted - 0.1f;
        const float height = 330 * default_scale(level_.segment_length);
        const Knot left{offset, 0, Anchor::left}, right{-offset, 0, Anchor::right};
        const auto lifted = [height](Knot knot, float part) { return Knot{knot.offset, height * part, knot.anchor}; };
        walls.guardrail({.from = from, .to = to, .offset = offset, .height = height, .anchor = Anchor::left});
        walls.guardrail({.from = from, .to = to, .offset = -offset, .height = height, .anchor = Anchor::right});
        for (int band = 0; band < 5; ++band) {
            const float low = 0.22f * static_cast<float>(band), high = low + 0.22f;
            walls.panel({from,
                         {lifted(left, low), lifted(left, high), lifted(right, high), lifted(right, low)},
                         band % 2 == 0 ? Color{255, 204, 40} : Color{36, 36, 48}});
        }
    }

    /// Shapes the ground. It runs on unbroken from one stage into the next only where a single road does.
    void add_reliefs(const Graph& graph) {
        std::vector<ReliefBuilder> builders;
        std::vector<float> starts(stages_.size()); // the world height of each stage, by the first way to it
        for (const std::size_t i : graph.order) {
            const std::size_t parent = graph.nodes[i].parent;
            if (i > 0) starts[i] = starts[parent] + network.stages[parent].rise;
        }
        builders.reserve(stages_.size());
        for (std::size_t i = 0; i < stages_.size(); ++i)
            builders.emplace_back(stages_[i], tracks_[i], starts[i], level_.theme);
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            const std::vector<std::size_t>& next = graph.nodes[i].next;
            if (stages_[i].loop) builders[i].lead_to(builders[i]);
            if (next.size() == 1 && ways_in(graph, next[0]) == 1) builders[i].lead_to(builders[next[0]]);
        }
        for (std::size_t i = 0; i < stages_.size(); ++i)
            network.stages[i].relief =
                builders[i].build(ways_in(graph, i) - 1, forks(i) ? fork_segments(level_.sight) : 0, checker_);
    }

    void connect_stages(const Graph& graph) {
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            const std::vector<Graph::Exit>& ways = graph.nodes[i].ways_in;
            for (std::size_t way = 0; way < ways.size(); ++way)
                connect({{}, exits_[ways[way].stage].part, ways[way].side}, entries_[i][way], Link::To::other_stage);
            if (stages_[i].loop) {
                connect(exits_[i], exits_[i], Link::To::other_stage);
            } else if (stages_[i].next.empty() && level_.generate) {
                network.exit = exits_[i];
                network.parts[exits_[i].part].next.fill({Link::To::other_network});
            } else if (stages_[i].next.empty()) {
                extend(exits_[i], false);
            }
        }
        network.entry = network.number > 0 ? entries_[0].back() : entries_[0].front();
        if (network.number > 0)
            network.parts[network.entry.part].previous[network.entry.side] = {Link::To::other_network};
        if (network.number == 0 && graph.nodes[0].ways_in.empty() && !stages_[0].loop) extend(network.entry, true);
    }

    /// Places the gates, and adds lines of its own so that every way ends a lap or the race.
    void add_lines(Graph& graph) {
        const float length = level_.segment_length;
        std::vector<bool> timed(stages_.size());
        int starts = 0;
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            bool round = false;
            for (const Gate& gate : SectionReader{level_, stages_[i], checker_}.gates()) {
                if (gate.kind == Gate::Kind::checkpoint) add_line(i, {gate.at}, length);
                if (gate.kind == Gate::Kind::start) network.start = gate.at;
                starts += static_cast<int>(gate.kind == Gate::Kind::start);
                if (gate.kind == Gate::Kind::start && (starts > 1 || i > 0 || network.number > 0))
                    checker_.item(place_of(stages_[i]))
                        .fail("it has a start gate; allowed: one, in the level's first stage");
                if (gate.kind != Gate::Kind::finish) continue;
                if (!timed[i]) round = stages_[i].loop || graph.comes_round(i);
                add_line(i, {gate.at, round ? TimingLine::Kind::lap : TimingLine::Kind::end}, length);
                timed[i] = true;
            }
        }
        const bool finishes = std::find(timed.begin(), timed.end(), true) != timed.end();
        if (!finishes && network.number == 0 && (stages_[0].loop || !graph.nodes[0].ways_in.empty())) {
            add_line(0, {network.start, TimingLine::Kind::lap}, length);
            timed[0] = true;
        }
        for (const Graph::Exit& exit : graph.untimed_loops(timed))
            add_line(exit.stage,
                     {1e300, TimingLine::Kind::lap, forks(exit.stage) ? std::optional{exit.side} : std::nullopt},
                     length);
        for (std::size_t i = 0; i < stages_.size(); ++i) {
            if (stages_[i].next.empty() && !stages_[i].loop && !level_.generate)
                add_line(i, {1e300, TimingLine::Kind::end}, length);
            int checkpoints = 0;
            for (TimingLine& line : network.stages[i].lines) {
                line.number = checkpoints;
                checkpoints += static_cast<int>(line.kind == TimingLine::Kind::checkpoint);
            }
        }
    }

    const Level& level_;
    const LookNumbers& looks_;
    std::span<const Stage> stages_;
    Seam& seam_;
    Checker checker_;
    double surfaces_ = 0; ///< so far
    std::vector<TrackData> tracks_;
    std::vector<std::vector<std::uint8_t>> oncoming_; ///< of each stage, as in Zones
    std::vector<std::vector<Link>> entries_;          ///< of each stage, for each way in
    std::vector<Link> exits_;                         ///< the last part of each stage
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_NETWORK_HPP
