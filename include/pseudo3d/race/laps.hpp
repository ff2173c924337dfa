// pseudo3d/race/laps.hpp: laps, checkpoints, times and standings, from nothing but a z that is never wrapped.
//
//     p3::LapTimer timer{{.length = track.length(), .laps = 3}, car.z};
//     timer.advance(car.z, now); // after each step

#ifndef PSEUDO3D_RACE_LAPS_HPP
#define PSEUDO3D_RACE_LAPS_HPP

#include "car.hpp"

namespace pseudo3d {

/// A distance as whole laps and a rest: lap * length + along.
struct LapPlace {
    std::int64_t lap = 0; ///< negative before the start
    double along = 0;     ///< in [0, length)
};

/// Splits `distance` into laps of `length`, which is at least 0.001. A number that is not finite counts as 0.
[[nodiscard]] inline LapPlace lap_place(double distance, double length) {
    distance = limited(distance, -race_detail::max_z, race_detail::max_z);
    length = limited(length, 0.001, race_detail::max_z);
    const double along = wrap(distance, length);
    return {std::llround((distance - along) / length), along};
}

/// What is raced. Distances go up to 1e15.
struct Course {
    std::optional<double> length{};    ///< of a lap. A LapTimer needs it; a Race can take it from the road.
    int laps = 3;                      ///< 1 to 10,000
    double start = 0;                  ///< the z of the line
    std::vector<double> checkpoints{}; ///< past the line, rising, inside the lap; at most 1,000
};

/// The first fault in `course`; empty if a LapTimer can be made from it.
[[nodiscard]] inline std::string error_in(const Course& course) {
    using race_detail::max_z;
    Checker checker;
    checker.item("course");
    if (!course.length) return checker.fail("length is not given").error();
    checker.range("length", *course.length, 0.001, max_z).range("laps", course.laps, 1, 10'000);
    checker.range("start", course.start, -max_z, max_z);
    checker.range("number of checkpoints", static_cast<double>(course.checkpoints.size()), 0, 1000);
    for (std::size_t i = 0; i < course.checkpoints.size(); ++i) {
        const double previous = i > 0 ? course.checkpoints[i - 1] : 0;
        checker.item("checkpoint", i).range("distance", course.checkpoints[i], previous, *course.length);
    }
    return checker.error();
}

/// A checkpoint or the line, passed for the first time on a lap.
struct Crossing {
    double time = 0;                 ///< the moment of crossing, inside the step
    int lap = 0;                     ///< from 0
    std::optional<int> checkpoint{}; ///< its index; nothing for the line, which ends the lap
};

/// Times one car round a Course, from time 0. Driving back and crossing again gains nothing.
class LapTimer {
public:
    /// For a car that starts at `z`. Refuses a course that has an error_in() it.
    explicit LapTimer(Course course, double z = 0) : course_{std::move(course)} {
        refuse(error_in(course_));
        length_ = course_.length.value_or(0);
        progress_ = limited(z, -race_detail::max_z, race_detail::max_z) - course_.start;
        lap_times_.resize(static_cast<std::size_t>(course_.laps));
    }

    /// The car has reached `z` at `time`; `crossed` hears of each Crossing on the way, in order. A call with a number
    /// that is not finite, or a time before the last one, is ignored.
    template <std::invocable<const Crossing&> Crossed>
    void advance(double z, double time, Crossed crossed) {
        if (!within(z, -race_detail::max_z, race_detail::max_z) || !within(time, time_, 1e15)) return;
        const double from = std::exchange(progress_, z - course_.start), before = std::exchange(time_, time);
        while (!finished() && next_gate() <= progress_) {
            const double share = next_gate() > from ? (next_gate() - from) / (progress_ - from) : 0;
            crossed(pass_gate(mix(before, time, share)));
        }
    }

    void advance(double z, double time) {
        advance(z, time, [](const Crossing&) {});
    }

    /// The distance past the start; negative behind it.
    [[nodiscard]] double progress() const { return progress_; }
    [[nodiscard]] LapPlace lap_place() const { return pseudo3d::lap_place(progress_, length_); }

    /// The lap to show, from 1 to laps().
    [[nodiscard]] int lap() const { return std::min<int>(laps_done_ + 1, course_.laps); }
    [[nodiscard]] int laps() const { return course_.laps; }
    [[nodiscard]] bool finished() const { return laps_done_ >= course_.laps; }

    /// Seconds since the start, and since this lap began. Both stop at the finish.
    [[nodiscard]] double time() const { return finished() ? lap_began_ : time_; }
    [[nodiscard]] double lap_time() const { return finished() ? lap_times_.back() : time_ - lap_began_; }

    /// The time of each lap that is done, and the least of them.
    [[nodiscard]] std::span<const double> lap_times() const {
        return {lap_times_.data(), static_cast<std::size_t>(laps_done_)};
    }
    [[nodiscard]] std::optional<double> best_lap() const {
        const auto times = lap_times();
        return times.empty() ? std::optional<double>{} : *std::min_element(times.begin(), times.end());
    }

    /// Cars that have finished rank first, by time; the others by progress.
    [[nodiscard]] bool ahead_of(const LapTimer& other) const {
        if (finished() != other.finished()) return finished();
        return finished() ? time() < other.time() : progress_ > other.progress_;
    }

private:
    [[nodiscard]] double next_gate() const {
        return laps_done_ * length_ + (gate_ < course_.checkpoints.size() ? course_.checkpoints[gate_] : length_);
    }

    Crossing pass_gate(double time) {
        if (gate_ < course_.checkpoints.size()) return {time, laps_done_, static_cast<int>(gate_++)};
        gate_ = 0;
        lap_times_[static_cast<std::size_t>(laps_done_)] = time - std::exchange(lap_began_, time);
        return {time, laps_done_++, {}};
    }

    Course course_;
    std::vector<double> lap_times_;
    double length_ = 0, progress_ = 0, time_ = 0, lap_began_ = 0;
    int laps_done_ = 0;
    std::size_t gate_ = 0;
};

/// Fills `standings` with the indices of `timers`, leader first. Of two that are level, the lower index leads.
inline void rank_timers(std::span<const LapTimer> timers, std::vector<std::size_t>& standings) {
    standings.resize(timers.size());
    for (std::size_t i = 0; i < standings.size(); ++i) standings[i] = i;
    std::sort(standings.begin(), standings.end(), [timers](std::size_t a, std::size_t b) {
        return timers[a].ahead_of(timers[b]) || (!timers[b].ahead_of(timers[a]) && a < b);
    });
}

} // namespace pseudo3d

#endif
