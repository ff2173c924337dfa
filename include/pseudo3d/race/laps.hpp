// Part of race.hpp: laps and times.

#ifndef PSEUDO3D_RACE_LAPS_HPP
#define PSEUDO3D_RACE_LAPS_HPP

#include "../world/way.hpp"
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

/// A gate that a racer has passed for the first time on a lap.
struct Crossing {
    int racer = 0;                   ///< its index in Race::cars()
    double time = 0;                 ///< the moment of crossing, inside the step
    int lap = 0;                     ///< from 0
    int stage = 0;                   ///< as in Car
    std::optional<int> checkpoint{}; ///< its number among those of its stage; nothing for the line that ends a lap
};

/// The laps and times of one racer. Driving back and crossing a line again gains nothing.
class LapTimer {
public:
    /// How much of the way is done since the start line, as Way::progress_at() counts it; negative behind the line.
    [[nodiscard]] double progress() const { return progress_; }

    /// The lap to show, from 1 to laps(). A road that never comes round has one.
    [[nodiscard]] int lap() const { return finished_ ? laps_done_ : laps_done_ + 1; }
    [[nodiscard]] int laps() const { return laps_; }
    [[nodiscard]] bool finished() const { return finished_; }

    /// Seconds since the start, and since this lap began. Both stop at the finish.
    [[nodiscard]] double time() const { return finished_ ? lap_began_ : time_; }
    [[nodiscard]] double lap_time() const {
        return finished_ && !lap_times().empty() ? lap_times().back() : time_ - lap_began_;
    }

    /// The time of each lap that is done, and the least of them.
    [[nodiscard]] std::span<const double> lap_times() const& {
        return {lap_times_.data(), std::min<std::size_t>(static_cast<std::size_t>(laps_done_), lap_times_.size())};
    }
    void lap_times() const&& = delete;
    [[nodiscard]] std::optional<double> best_lap() const {
        const auto times = lap_times();
        return times.empty() ? std::optional<double>{} : *std::min_element(times.begin(), times.end());
    }

    /// Racers that have finished rank first, by time; the others by laps, and then by progress.
    [[nodiscard]] bool ahead_of(const LapTimer& other) const {
        if (finished_ != other.finished_) return finished_;
        if (finished_) return time() < other.time();
        return laps_done_ != other.laps_done_ ? laps_done_ > other.laps_done_ : progress_ > other.progress_;
    }

private:
    friend class Race;

    LapTimer(int laps, const Way& way, double line, double z)
        : lap_times_(static_cast<std::size_t>(laps)), laps_{laps}, z_{z}, furthest_{line} {
        Way at_line = way;
        at_line.follow({line});
        zero_ = at_line.progress_at(line);
        progress_ = way.progress_at(z) - zero_;
    }

    /// The car has reached `z` of `way` at `time`. `crossed` hears of each Crossing on the way, in order.
    template <std::invocable<Crossing> Crossed>
    void advance(const Way& way, double z, double time, Crossed crossed) {
        using Kind = detail::TimingLine::Kind;
        for (const detail::Pass& pass : detail::WayAccess::between(way, z_, z)) {
            const std::vector<detail::TimingLine>& lines = pass.stage().lines;
            const double origin = pass.origin();
            auto line = std::partition_point(lines.begin(), lines.end(), [&](auto& each) {
                return origin + each.at <= z_ || origin + each.at < pass.from;
            });
            for (; line != lines.end() && origin + line->at <= z && origin + line->at < pass.to && !finished_; ++line) {
                if ((origin + line->at <= furthest_ && line->kind != Kind::end) ||
                    line->side.value_or(pass.side) != pass.side)
                    continue;
                const double moment = mix(time_, time, (origin + line->at - z_) / (z - z_));
                const bool checkpoint = line->kind == Kind::checkpoint;
                crossed({0, moment, laps_done_, pass.stage().index,
                         checkpoint ? std::optional{line->number} : std::nullopt});
                if (!checkpoint) end_lap(moment, line->kind == Kind::end);
            }
        }
        z_ = z;
        time_ = time;
        furthest_ = std::max<double>(furthest_, z);
        progress_ = way.progress_at(z) - zero_;
    }

    void end_lap(double moment, bool ends_race) {
        lap_times_[static_cast<std::size_t>(laps_done_)] = moment - lap_began_;
        lap_began_ = moment;
        ++laps_done_;
        finished_ = ends_race || laps_done_ == laps_;
    }

    std::vector<double> lap_times_;
    int laps_, laps_done_ = 0;
    bool finished_ = false;
    double z_, furthest_, zero_ = 0, progress_ = 0, time_ = 0, lap_began_ = 0;
};

} // namespace pseudo3d

#endif
