// pseudo3d/race.hpp: a race: driving, traffic, rivals, collisions and laps, on a fixed step. It draws nothing.
//
//     p3::Race race{track, {.traffic = {.rivals = 5}, .course = {.laps = 3}}};
//
//     // each frame
//     race.update(track, frame_seconds, p3::Controls{.steer = -1, .throttle = 1});
//     const p3::Camera camera = p3::chase(track, race.shown().position());
//     const p3::Frame& frame = projector.project(track, camera, viewport, race.props());
//
// Race only joins these parts, each of which can be included and used without the others:
//
//     race/driving.hpp      Controls, drive(), autopilot()
//     race/traffic.hpp      Traffic: cars and rivals that drive themselves
//     race/collisions.hpp   Collider: cars, props and barriers, swept
//     race/laps.hpp         LapTimer, rank_timers()
//     race/fixed_step.hpp   FixedStep
//
// All work on any Road, and keep no pointer to it. A car's z is never wrapped. With one build of a program, the same
// seed and the same controls at each step give the same race at any frame rate. A step allocates nothing once warm.

#ifndef PSEUDO3D_RACE_HPP
#define PSEUDO3D_RACE_HPP

#include "race/collisions.hpp"
#include "race/driving.hpp"
#include "race/fixed_step.hpp"
#include "race/laps.hpp"
#include "race/traffic.hpp"
#include "road.hpp"

namespace pseudo3d {

struct RaceOptions {
    CarBody player{};
    Handling handling{};
    TrafficOptions traffic{};
    Obstacles obstacles{};
    /// With no length, a lap is the road's. An open Track is then raced once, to its end, and any other road for ever.
    Course course{};
    double countdown = 3; ///< seconds before anything moves; 0 to 3,600
    StepOptions step{};
};

namespace race_detail {

/// The z past which there is no road.
template <Road R>
[[nodiscard]] double end_of(const R& road) {
    if constexpr (std::same_as<R, Track>) return road.lap_segments() > 0 ? max_z : road.length();
    return max_z;
}

template <Road R>
[[nodiscard]] Course course_on(const R& road, Course course) {
    if (course.length) return course;
    course.length = lap_length(road);
    if (road.lap_segments() > 0) return course;
    course.laps = std::min<int>(course.laps, 1);
    course.length = end_of(road) < max_z ? end_of(road) - course.start : max_z;
    return course;
}

} // namespace race_detail

/// The first fault in `options`; empty if a Race on `road` can be made from them.
template <Road R>
[[nodiscard]] std::string error_in(const R& road, const RaceOptions& options) {
    Checker checker;
    race_detail::inspect(checker.item("player"), options.player);
    checker.item("race").range("countdown", options.countdown, 0, 3600);
    for (const std::string& error :
         {checker.error(), error_in(options.handling), error_in(road, options.traffic), error_in(options.obstacles),
          error_in(race_detail::course_on(road, options.course)), error_in(options.step)})
        if (!error.empty()) return error;
    return {};
}

/// One player against rivals, in traffic. Racer 0 is the player, who starts last; racer i + 1 is traffic().rivals()[i].
/// Every call that takes a road needs the one that the race was made for, or one that differs from it only in its
/// curves and heights. A copy is a saved game.
class Race {
public:
    /// Refuses options that have an error_in() them.
    template <Road R>
    explicit Race(const R& road, const RaceOptions& options = {})
        : handling_{checked(road, options).handling}, clock_{options.step},
          traffic_{road, options.traffic, handling_, options.course.start},
          collider_{road, options.obstacles, handling_}, steps_{-std::llround(options.countdown * options.step.rate)} {
        const Position slot = traffic_.free_slot();
        before_ = player_ = {slot.z, slot.offset, 0, options.player, slot.anchor};
        const Course course = race_detail::course_on(road, options.course);
        timers_.emplace_back(course, player_.z);
        for (const Car& rival : traffic_.rivals()) timers_.emplace_back(course, rival.z);
        collisions_.reserve(64);
        crossings_.reserve(64);
        props_.resize(traffic_.cars().size());
        show(road);
    }

    /// Runs the steps that fall due in a frame, all with the same controls.
    template <Road R>
    void update(const R& road, double frame_seconds, const Controls& controls) {
        update(road, frame_seconds, [&controls] { return controls; });
    }

    /// The same, but asks `input` for the Controls before each step: for an autopilot, a recording or a replay.
    template <Road R, std::invocable Input>
        requires std::convertible_to<std::invoke_result_t<Input&>, Controls>
    void update(const R& road, double frame_seconds, Input input) {
        collisions_.clear();
        crossings_.clear();
        for (int due = clock_.advance(frame_seconds); due > 0; --due) step(road, input());
        show(road);
    }

    /// What a good driver would do now.
    template <Road R>
    [[nodiscard]] Controls autopilot(const R& road) const {
        return pseudo3d::autopilot(road, player_, traffic_.cars(), handling_);
    }

    /// For drawing, between the last two steps: the player's car, and the others in the order of traffic().cars().
    [[nodiscard]] const Car& shown() const { return shown_; }
    [[nodiscard]] std::span<const Prop> props() const { return props_; }

    /// The player's car after the last step. A game may change it, for a boost or a tow back to the road.
    [[nodiscard]] Car& player() { return player_; }
    [[nodiscard]] const Car& player() const { return player_; }
    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

    /// Seconds since the start: negative during the countdown.
    [[nodiscard]] double time() const { return static_cast<double>(steps_) * clock_.seconds(); }

    /// The player's laps and times, and those of every racer.
    [[nodiscard]] const LapTimer& timer() const { return timers_.front(); }
    [[nodiscard]] std::span<const LapTimer> timers() const { return timers_; }

    /// The racers, leader first; and the place of one of them from 1, or 0 if there is no such racer.
    [[nodiscard]] std::span<const std::size_t> standings() const { return standings_; }
    [[nodiscard]] int place(std::size_t racer = 0) const {
        const auto found = std::find(standings_.begin(), standings_.end(), racer);
        return found == standings_.end() ? 0 : 1 + static_cast<int>(found - standings_.begin());
    }

    /// What the player ran into during the last update. Staying against something counts once.
    [[nodiscard]] std::span<const Collision> collisions() const { return collisions_; }

    /// The checkpoints and lines that the player passed during the last update.
    [[nodiscard]] std::span<const Crossing> crossings() const { return crossings_; }

    /// Whether the player has been against anything in the last quarter of a second: for sparks.
    [[nodiscard]] bool touching() const {
        return std::any_of(touches_.begin(), touches_.end(), [this](const auto& touch) { return lasts(touch); });
    }

    /// Replaces the obstacles, as when a route reaches a new stage. Refuses those that have an error_in() them.
    template <Road R>
    void set_obstacles(const R& road, Obstacles obstacles) {
        collider_ = Collider{road, std::move(obstacles), handling_};
    }

private:
    template <Road R>
    static const RaceOptions& checked(const R& road, const RaceOptions& options) {
        refuse(error_in(road, options));
        return options; // NOLINT(bugprone-return-const-ref-from-parameter): used within the constructor's call
    }

    template <Road R>
    void step(const R& road, const Controls& controls) {
        const double began = time(), seconds = clock_.seconds();
        before_ = player_;
        if (steps_++ < 0) return;
        traffic_.step(road, seconds, {&before_, 1});
        player_ = drive(road, before_, controls, handling_, seconds);
        const OtherCars others{traffic_.cars_before(), traffic_.cars()};
        for (Collision collision : collider_.resolve(road, before_, player_, seconds, others)) {
            collision.time += began;
            report(collision);
        }
        timers_[0].advance(player_.z, time(), [this](const Crossing& crossing) { crossings_.push_back(crossing); });
        for (std::size_t i = 1; i < timers_.size(); ++i) timers_[i].advance(traffic_.rivals()[i - 1].z, time());
        if (const double end = race_detail::end_of(road); player_.z > end) {
            player_.z = end;
            player_.speed = 0;
        }
    }

    [[nodiscard]] bool lasts(const std::optional<Collision>& touch) const {
        return touch && time() - touch->time < 0.25;
    }

    void report(const Collision& collision) {
        std::optional<Collision>& last = touches_[static_cast<std::size_t>(collision.what)];
        if (!last || !lasts(last) || last->index != collision.index) collisions_.push_back(collision);
        last = collision;
    }

    template <Road R>
    void show(const R& road) {
        shown_ = car_between(road, before_, player_, clock_.share());
        for (std::size_t i = 0; i < props_.size(); ++i)
            props_[i] = car_between(road, traffic_.cars_before()[i], traffic_.cars()[i], clock_.share()).prop();
        rank_timers(timers_, standings_);
    }

    Handling handling_;
    FixedStep clock_;
    Traffic traffic_;
    Collider collider_;
    std::int64_t steps_ = 0; ///< since the start
    Car before_, player_, shown_;
    std::vector<LapTimer> timers_;
    std::vector<std::size_t> standings_;
    std::vector<Prop> props_;
    std::vector<Collision> collisions_;
    std::vector<Crossing> crossings_;
    std::array<std::optional<Collision>, 3> touches_{}; ///< the latest of each kind
};

} // namespace pseudo3d

#endif
