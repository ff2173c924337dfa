// pseudo3d/routes.hpp: stages joined into an endless road, with forks at which the player picks the next stage.
//
//     p3::Route route{{{.track = coast, .next = {1}, .right = p3::Exit{2}}, // a fork: left to 1, right to 2
//                      {.track = forest, .next = {0, p3::Join::from_right}},
//                      {.track = desert, .next = {0, p3::Join::from_left}}}};
//     route.update(player); // each frame, before the camera is placed
//     p3::paint(projector.project(route, p3::chase(route, player), viewport), theme, painter);
//
// A Route is a Road, so whatever takes a Track by that concept takes it too. Its z starts at 0 and never wraps.
// A fork is made from the last segments of a stage's own Track, and a join from the first, so both keep its hills,
// bends, looks and props. Each stage is raised to meet the one before, and eases from that one's width and lanes.
//
// Limits. All stages have one segment length and CurveMeaning::turn. A Route ends after 2,000,000,000 segments.

#ifndef PSEUDO3D_ROUTES_HPP
#define PSEUDO3D_ROUTES_HPP

#include "road.hpp"

#include <functional>
#include <map>
#include <tuple>

namespace pseudo3d {

/// A stage's index in a list of stages, or the seed from which it is generated.
using StageId = std::uint64_t;

/// Whether another road merges into the start of a stage, and from which side.
enum class Join : std::uint8_t { none, from_left, from_right };

/// A way out of a stage.
struct Exit {
    StageId stage = 0;
    Join join = Join::none; ///< at the start of that stage, which then needs join_segments for it
};

struct Stage {
    Track track; ///< build it with loop = false: a loop is tilted and tapered to meet its own start
    Exit next{}; ///< every stage leads somewhere, if only to itself
    /// With this, the stage ends in a fork whose left branch is `next`, and needs fork_segments() for it.
    std::optional<Exit> right{};
};

/// The segments at the start of a stage over which another road comes in and merges.
inline constexpr int join_segments = 120;

struct RouteOptions {
    StageId first = 0;
    int draw_segments = 140; ///< the most that any Projector will draw of it

    /// A fork is long enough that the stage after it is still out of sight when the choice is made.
    [[nodiscard]] constexpr int fork_segments() const { return draw_segments + 60; }
};

/// One pass through a stage.
struct Leg {
    StageId stage = 0;
    double start = 0, end = 0;     ///< the Route's z
    std::optional<Anchor> taken{}; ///< left or right, once its fork has been passed
};

/// A well-mixed seed for branch 0, 1, ... of the stage that has `seed`.
[[nodiscard]] constexpr StageId branch_seed(StageId seed, std::uint64_t branch) {
    seed += 0x9e37'79b9'7f4a'7c15U * (branch + 1);
    seed = (seed ^ (seed >> 30U)) * 0xbf58'476d'1ce4'e5b9U;
    seed = (seed ^ (seed >> 27U)) * 0x94d0'49bb'1331'11ebU;
    return seed ^ (seed >> 31U);
}

namespace routes_detail {

inline constexpr int parting_segments = 40; ///< over which carriageways part or merge; the choice is made at their end
inline constexpr int level_segments = 8;    ///< side by side after that, for cameras ahead of the player
inline constexpr int taper_segments = 20;
inline constexpr float parted = 1.4f; ///< from the median to each carriageway's centre, in half-widths

[[nodiscard]] inline float eased(int index, int count) {
    return smoothstep(static_cast<float>(index) / static_cast<float>(count));
}

/// Segments `first` to `end` of a track, with their props, as an open track.
[[nodiscard]] inline TrackData part_of(const Track& track, int first, int end) {
    const TrackData& whole = track.data();
    const double length = track.segment_length();
    TrackData part{whole.options, {whole.segments.begin() + first, whole.segments.begin() + end}};
    part.options.loop = false;
    part.end_height =
        end < track.segment_count() ? whole.segments[static_cast<std::size_t>(end)].height : whole.end_height;
    for (const Prop& prop : whole.props)
        if (prop.z >= first * length && (prop.z < end * length || end == track.segment_count()))
            part.props.emplace_back(prop).z = std::min<double>(prop.z - first * length, (end - first) * length);
    return part;
}

/// Moves the props before `until` to the outer side of the carriageways, and repeats them on the inner side where
/// there is room. One within the road's width stays midway between the two, as a sign at a fork does.
inline void spread_props(TrackData& data, double until) {
    const Track ground{{data.options, data.segments}};
    for (std::size_t i = 0, count = data.props.size(); i < count; ++i) {
        Prop prop = data.props[i];
        if (prop.z >= until || prop.anchor != Anchor::center_line) continue;
        const Segment at = segment_at(ground, prop.z);
        if (std::abs(prop.offset) < 1) {
            const float middle = (at.centers[0] + at.centers[1]) / 2 / at.half_width;
            data.props[i].offset = std::clamp(prop.offset + middle, -max_offset, max_offset);
            continue;
        }
        data.props[i].anchor = anchor_beside(prop.offset);
        prop.anchor = anchor_beside(-prop.offset);
        const float needed = 2 * std::abs(prop.offset) * at.half_width + prop.width;
        if (at.centers[1] - at.centers[0] > needed && data.props.size() < max_props) data.props.push_back(prop);
    }
}

/// Eases the start of a stage from the road before it, and brings in the road that joins.
inline void enter(TrackData& data, const Segment& before, Join join) {
    const auto count = static_cast<int>(data.segments.size());
    constexpr int approach = join_segments - parting_segments;
    for (int i = 0; i < std::min<int>(count, join_segments); ++i) {
        Segment& segment = data.segments[static_cast<std::size_t>(i)];
        segment = reshaped(segment, before, 1 - eased(i, std::clamp(count - 1, 1, taper_segments)));
        if (join == Join::none) continue;
        const auto ahead = static_cast<float>(std::max<int>(approach - i, 0));
        const float gap = 2 * parted * segment.half_width * (1 - eased(i - approach, parting_segments - 1)) +
                          0.04f * data.options.segment_length * ahead * ahead;
        float& center = segment.centers[join == Join::from_left ? 0 : 1];
        center = std::clamp(center + (join == Join::from_left ? -gap : gap), -max_size, max_size);
    }
    if (join != Join::none) spread_props(data, join_segments * static_cast<double>(data.options.segment_length));
}

/// A fork whose centre line follows the left carriageway (side -1) or the right one (side 1). Both carriageways lie
/// in the same places either way, so one can take the other's place unseen.
[[nodiscard]] inline Track fork(TrackData data, double side) {
    constexpr int start = parting_segments + level_segments;
    const auto count = static_cast<int>(data.segments.size());
    const int bend = count - start;
    const Segment last = data.segments.back();
    const double split = std::max<double>(parted * last.half_width, (last.centers[1] - last.centers[0]) / 2);
    const double curve = 3.2 * data.options.segment_length / bend;
    const auto shift = [&](int i) { return split * smoothstep((i - start - 1.0) / (bend - 2)); };
    double apart = 0, heading = 0; // of each carriageway, beyond the split
    for (int i = 0; i < count; ++i) {
        Segment& segment = data.segments[static_cast<std::size_t>(i)];
        const double line = side * (apart + shift(i));
        const auto center = [&](std::size_t which, double sign) {
            const double x =
                mix<double>(segment.centers[which], sign * split, eased(i, parting_segments)) + sign * apart - line;
            return static_cast<float>(std::clamp<double>(x, -max_size, max_size));
        };
        segment.centers = {center(0, -1), std::max<float>(center(0, -1), center(1, 1))}; // rounding may cross them
        const double turn = curve * smoothstep(4.0 * std::min<int>(i - start, count - i) / bend);
        const double total = segment.curve + side * (turn + shift(i + 2) - 2 * shift(i + 1) + shift(i));
        segment.curve = static_cast<float>(std::clamp<double>(total, -max_curve, max_curve));
        apart += std::exchange(heading, heading + turn);
    }
    spread_props(data, max_size * static_cast<double>(max_size));
    return Track{std::move(data)};
}

/// A Track, and the sum of its curves.
struct Part {
    Track track;
    double turned = 0;
    explicit Part(const Track& source) : track{source} {
        for (const Segment& segment : track.data().segments) turned += segment.curve;
    }
};

/// A stage as it is driven when entered in one way.
struct Course {
    StageId id;
    Stage stage;
    Part front;                               ///< all but the fork
    std::optional<std::array<Part, 2>> forks; ///< to the left and to the right
};

/// The road that the next stage starts from.
[[nodiscard]] inline Segment last_of(const Stage& stage) {
    Segment last = stage.track.data().segments.back();
    if (stage.right) last.centers = {};
    return last;
}

[[nodiscard]] inline Course course(const Stage& stage, const Exit& entry, const Segment& before,
                                   const RouteOptions& options) {
    const int count = stage.track.segment_count(), cut = count - (stage.right ? options.fork_segments() : 0);
    TrackData front = part_of(stage.track, 0, cut);
    enter(front, before, entry.join);
    Course made{entry.stage, stage, Part{Track{std::move(front)}}, {}};
    if (!stage.right) return made;
    const TrackData tail = part_of(stage.track, cut, count);
    made.forks = {Part{fork(tail, -1)}, Part{fork(tail, 1)}};
    return made;
}

inline void inspect(Checker& checker, const Stage& stage, const Exit& entry, float segment_length,
                    const RouteOptions& options) {
    checker.item("stage", entry.stage);
    checker.range("segment_length", stage.track.segment_length(), segment_length, segment_length);
    if (stage.track.data().options.curve_meaning != CurveMeaning::turn) checker.fail("its curve_meaning is not turn");
    const int least = (entry.join == Join::none ? 1 : join_segments) + (stage.right ? options.fork_segments() : 0);
    checker.range("number of segments, for its fork and join,", stage.track.segment_count(), least, max_segments);
}

[[nodiscard]] inline Checker inspected(const RouteOptions& options) {
    Checker checker;
    checker.item("route").range("draw_segments", options.draw_segments, 1, max_draw_segments);
    return checker;
}

} // namespace routes_detail

/// The first fault in a list of stages; empty if a Route can be made from it.
[[nodiscard]] inline std::string error_in(std::span<const Stage> stages, const RouteOptions& options = {}) {
    Checker checker = routes_detail::inspected(options);
    if (stages.empty()) checker.fail("it has no stages");
    if (!checker.error().empty()) return checker.error();
    const auto follow = [&](std::string_view field, const Exit& exit) {
        checker.range(field, static_cast<double>(exit.stage), 0, static_cast<double>(stages.size() - 1));
        if (exit.stage >= stages.size()) return;
        const Stage& stage = stages[static_cast<std::size_t>(exit.stage)];
        routes_detail::inspect(checker, stage, exit, stages[0].track.segment_length(), options);
    };
    follow("first", {options.first});
    for (std::size_t i = 0; i < stages.size(); ++i) {
        routes_detail::inspect(checker, stages[i], {i}, stages[0].track.segment_length(), options);
        follow("next", stages[i].next);
        checker.item("stage", i);
        if (const auto& right = stages[i].right) follow("right", *right);
    }
    return checker.error();
}

/// The road that one player drives. It holds only the stages near the player, so its memory is bounded; behind
/// them the road runs straight. update() changes it; all else can be called from several threads at once.
class Route {
public:
    /// From a list of stages, refused if there is an error_in() it. It allocates nothing afterwards.
    explicit Route(const std::vector<Stage>& stages, const RouteOptions& options = {}) : options_{options} {
        refuse(error_in(stages, options));
        // A course copies its stage, so all that enter a stage alike share one.
        std::map<std::tuple<StageId, Join, float, float, std::array<float, 2>>, routes_detail::Course> made;
        const auto course = [&](const Exit& entry, const Segment& before) {
            const std::tuple way{entry.stage, entry.join, before.half_width, before.lanes, before.centers};
            const Stage& stage = stages[static_cast<std::size_t>(entry.stage)];
            if (!made.contains(way)) made.emplace(way, routes_detail::course(stage, entry, before, options));
            return made.at(way);
        };
        int shortest = max_segments;
        for (const Stage& stage : stages) {
            const Segment last = routes_detail::last_of(stage);
            courses_.push_back(course(stage.next, last));
            courses_.push_back(stage.right ? course(*stage.right, last) : courses_.back());
            shortest = std::min<int>(shortest, stage.track.segment_count());
        }
        const int most = 3 * reach() / shortest + 6;
        legs_.reserve(static_cast<std::size_t>(most));
        passes_.reserve(static_cast<std::size_t>(most));
        begin(stages[static_cast<std::size_t>(options.first)]);
    }

    /// From stages that `make` generates as they are needed, starting with options.first. A bad first stage is
    /// refused; a later one ends the road, and error() says why. What `make` throws passes through update().
    explicit Route(std::function<Stage(StageId)> make, const RouteOptions& options = {})
        : options_{options}, make_{std::move(make)} {
        Checker checker = routes_detail::inspected(options);
        if (!make_) checker.fail("its function for making stages is empty");
        refuse(checker.error());
        const Stage stage = make_(options.first);
        routes_detail::inspect(checker, stage, {options.first}, stage.track.segment_length(), options);
        refuse(checker.error());
        begin(stage);
    }

    /// Follows the player: picks the branch on their side of a fork, adds stages ahead and forgets those far behind.
    /// A position that is not finite is ignored, and one call goes at most about 4,096 stages further.
    /// Once the road has climbed or fallen 250,000, all its heights shift back toward 0, to keep them precise.
    void update(const Position& player) {
        if (!is_finite(player.z) || !is_finite(player.offset)) return;
        const double at = player.z / segment_length();
        for (int added = 0; added < 4096 + reach(); ++added) {
            forget_before(at - reach());
            const Pass& last = passes_.back();
            if (last.course.forks && !legs_.back().taken && !choose(player, at)) break;
            if (last.end() > at + reach() || !extend()) break;
        }
        if (const float lift = passes_.front().lift; std::abs(lift) > 250'000)
            for (Pass& pass : passes_) pass.lift -= lift;
    }

    /// The stages that it holds, in order. A fork's choice is made before the stage after it is added.
    [[nodiscard]] std::span<const Leg> legs() const { return legs_; }

    /// The leg at `z`, or the nearest one.
    [[nodiscard]] const Leg& leg_at(double z) const {
        return *std::partition_point(legs_.begin(), legs_.end() - 1, [z](const Leg& leg) { return leg.end <= z; });
    }

    /// Why the road ends; empty if it does not.
    [[nodiscard]] const std::string& error() const { return error_; }

    [[nodiscard]] float segment_length() const { return passes_.front().course.stage.track.segment_length(); }
    [[nodiscard]] static int lap_segments() { return 0; }
    [[nodiscard]] Stretch stretch_at(int segment) const {
        const Pass& pass = *std::partition_point(passes_.begin(), passes_.end() - 1,
                                                 [&](auto& each) { return each.end() <= segment; });
        const routes_detail::Part& front = pass.course.front;
        if (pass.course.forks && segment >= pass.fork())
            return {&(*pass.course.forks)[pass.side].track, pass.fork(), pass.lift, pass.turned + front.turned, true};
        // Before its start, an open Track gives one straight segment.
        return {front.track.stretch_at(segment < pass.first ? -1 : 0).track, std::min<int>(segment, pass.first),
                pass.lift, pass.turned};
    }

private:
    /// A course and its place on the road.
    struct Pass {
        routes_detail::Course course;
        int first = 0;
        float lift = 0;
        double turned = 0;
        std::size_t side = 0; ///< the branch that the centre line follows

        [[nodiscard]] int fork() const { return first + course.front.track.segment_count(); }
        [[nodiscard]] int end() const { return first + course.stage.track.segment_count(); }
    };

    /// The segments that are kept on each side of the player.
    [[nodiscard]] int reach() const { return 2 * options_.draw_segments + 20; }

    /// It waits until an eighth of the passes can go, since to drop any moves all the rest.
    void forget_before(double segment) {
        const auto kept = std::partition_point(passes_.begin(), passes_.end() - 1,
                                               [segment](const Pass& pass) { return pass.end() < segment; });
        const auto gone = kept - passes_.begin();
        if (8 * gone < std::ssize(passes_)) return;
        passes_.erase(passes_.begin(), kept);
        legs_.erase(legs_.begin(), legs_.begin() + gone);
    }

    void begin(const Stage& stage) {
        add({routes_detail::course(stage, {options_.first}, stage.track.data().segments.front(), options_)});
        update({});
    }

    void add(const Pass& pass) {
        const double length = pass.course.stage.track.segment_length();
        passes_.push_back(pass);
        legs_.push_back({pass.course.id, pass.first * length, pass.end() * length});
    }

    /// Once the player is past the last fork's parting, makes it follow their side. Returns whether they are.
    bool choose(const Position& player, double at) {
        Pass& pass = passes_.back();
        if (at < pass.fork() + routes_detail::parting_segments) return false;
        // Where the choice is made, the centre line is still the median.
        const Segment median =
            segment_at(*this, (pass.fork() + routes_detail::parting_segments) * 1.0 * segment_length());
        pass.side = median.x_at(player.offset, player.anchor) < 0 ? 0 : 1;
        legs_.back().taken = pass.side == 0 ? Anchor::left : Anchor::right;
        return true;
    }

    bool extend() {
        const Pass& last = passes_.back();
        if (last.end() > 2'000'000'000 - max_segments) error_ = "route: it has reached 2000000000 segments";
        const std::optional<routes_detail::Course> course = error_.empty() ? course_after(last) : std::nullopt;
        if (!course) return false;
        const float rise =
            last.course.stage.track.data().end_height.value_or(0) - course->stage.track.data().segments[0].height;
        const double turned =
            last.course.front.turned + (last.course.forks ? (*last.course.forks)[last.side].turned : 0);
        add({*course, last.end(), last.lift + rise, last.turned + turned});
        return true;
    }

    std::optional<routes_detail::Course> course_after(const Pass& pass) {
        if (!make_) return courses_[2 * static_cast<std::size_t>(pass.course.id) + pass.side];
        const Exit exit = pass.side == 0 ? pass.course.stage.next : pass.course.stage.right.value_or(Exit{});
        const Stage stage = make_(exit.stage);
        Checker checker;
        routes_detail::inspect(checker, stage, exit, segment_length(), options_);
        error_ = checker.error();
        if (!error_.empty()) return {};
        return routes_detail::course(stage, exit, routes_detail::last_of(pass.course.stage), options_);
    }

    RouteOptions options_;
    std::function<Stage(StageId)> make_;
    std::vector<routes_detail::Course> courses_; ///< of a list of stages: after each one's left and right exit
    std::vector<Pass> passes_;
    std::vector<Leg> legs_; ///< one for each pass
    std::string error_;
};

} // namespace pseudo3d

#endif // PSEUDO3D_ROUTES_HPP
