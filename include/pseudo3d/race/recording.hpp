// pseudo3d/race/recording.hpp: replays, rewind and ghosts.
//
//     p3::Race live{world};
//     p3::Recording tape;
//     tape.update(live, frame_seconds, [&](int player) { return live.autopilot(player); }); // in place of
//     live.update()
//
//     p3::Race replay = live;
//     tape.seek(replay, tape.start());  // to rewind, seek the live race itself, and drive on
//     tape.play(replay, frame_seconds); // each frame
//
// A Recording holds a snapshot every few seconds and, for each step, the controls and whatever the game changed.

#ifndef PSEUDO3D_RACE_RECORDING_HPP
#define PSEUDO3D_RACE_RECORDING_HPP

#include "../race.hpp"

namespace pseudo3d {

struct RecordingOptions {
    double every = 4; ///< seconds between snapshots, which is the most that a seek has to run; 0.1 to 3,600
    /// It holds at least this many of the latest seconds, and reuses the room of the rest. If left out, it holds all.
    std::optional<double> keep{};
};

/// The first fault in `options`; empty if a Recording can be made from them.
[[nodiscard]] inline std::string error_in(const RecordingOptions& options) {
    Checker checker;
    checker.item("recording").range("every", options.every, 0.1, 3600);
    return checker.range("keep", options.keep.value_or(0), 0, 1e9).error();
}

/// Copies are cheap, and share what they have in common.
class Recording {
public:
    Recording() = default;
    /// Throws std::invalid_argument if error_in(options) finds a fault.
    explicit Recording(const RecordingOptions& options) : options_{options} { refuse(error_in(options)); }

    /// As Race::update(), and records the steps. If the race has gone back in time, all that came later is forgotten.
    template <Drivers F>
    void update(Race& race, double frame_seconds, F drivers);

    /// The times that it covers, on the race's clock; both 0 if it is empty.
    [[nodiscard]] double start() const { return reels_.empty() ? 0 : reels_.front()->snapshot.time(); }
    [[nodiscard]] double end() const { return reels_.empty() ? 0 : reels_.back()->end_time(); }

    /// Makes `race` as it was after the step nearest to `time`. An empty Recording leaves it alone.
    void seek(Race& race, double time) const;

    /// Moves a race that seek() has set on by a frame, with its events. Returns false once it has reached the end.
    bool play(Race& race, double frame_seconds) const;

private:
    friend class Ghost;

    /// What a game may change of a car.
    struct Edit {
        std::size_t index = 0;
        Car car{};
        Handling handling{};
        race_detail::Role role{};
    };

    /// A snapshot, and the steps that follow it.
    struct Reel {
        Race snapshot;
        bool cut = false;                                ///< the snapshot is not where the reel before leads
        std::vector<std::array<std::size_t, 2>> steps{}; ///< where each one's controls and edits start
        std::vector<Controls> controls{};
        std::vector<Edit> edits{};

        [[nodiscard]] std::int64_t first() const { return snapshot.steps_; }
        [[nodiscard]] std::int64_t end() const { return first() + std::ssize(steps); }
        [[nodiscard]] double end_time() const { return static_cast<double>(end()) * snapshot.clock_.seconds(); }
    };

    [[nodiscard]] bool leads_to(const Race& race) const;
    [[nodiscard]] Reel& last_reel();
    void forget_from(std::int64_t step);
    void start_reel(const Race& race, bool cut);
    void note_step(const Race& race);
    [[nodiscard]] std::size_t reel_at(std::int64_t step) const;
    bool prepare_step(Race& race) const;
    void run_to(Race& race, std::int64_t step) const;

    RecordingOptions options_;
    std::vector<std::shared_ptr<Reel>> reels_;
    std::vector<Car> last_; // as the last recorded step left them
};

/// One racer's recorded drive, such as a best lap, to show beside a later one. It touches nothing.
class Ghost {
public:
    /// That racer from time `from` to `to` of a Recording. It keeps that part, whatever becomes of the Recording.
    Ghost(const Recording& recording, int racer, double from, double to);

    /// Where it had got to at the time that `racer` has now spent on a lap, half clear and with its z on that racer's
    /// way, for ViewOptions::ghosts. Nothing if its drive is over, or it is on another road or far away.
    [[nodiscard]] std::optional<Car> beside(const Race& race, int racer = 0);

private:
    Recording part_;
    std::optional<Race> replay_;
    int racer_;
    double from_, to_;
};

// ==== The workings ===============================================================================================

template <Drivers F>
void Recording::update(Race& race, double frame_seconds, F drivers) {
    bool cut = !leads_to(race), stepped = false;
    race.run(frame_seconds, [&] {
        if (cut) forget_from(race.steps_);
        if (cut || race.time() - reels_.back()->snapshot.time() >= options_.every) start_reel(race, cut);
        cut = false;
        race.ask(drivers);
        note_step(race);
        stepped = true;
        return true;
    });
    if (!stepped) return;
    last_.reserve(race.field_.ways.size());
    last_ = race.field_.settled;
}

inline bool Recording::leads_to(const Race& race) const {
    return !reels_.empty() && reels_.back()->end() == race.steps_ && last_ == race.field_.settled &&
           reels_.back()->snapshot.way().world() == race.way().world();
}

/// It is to be changed, so it is copied first if another Recording has it too.
inline Recording::Reel& Recording::last_reel() {
    if (reels_.back().use_count() > 1) reels_.back() = std::make_shared<Reel>(*reels_.back());
    return *reels_.back();
}

inline void Recording::forget_from(std::int64_t step) {
    while (!reels_.empty() && reels_.back()->first() >= step) reels_.pop_back();
    if (reels_.empty() || reels_.back()->end() <= step) return;
    Reel& reel = last_reel();
    const auto kept = static_cast<std::size_t>(step - reel.first());
    reel.controls.resize(reel.steps[kept][0]);
    reel.edits.resize(reel.steps[kept][1]);
    reel.steps.resize(kept);
}

inline void Recording::start_reel(const Race& race, bool cut) {
    if (reels_.empty() || !options_.keep || reels_.front()->end_time() > race.time() - *options_.keep) {
        reels_.push_back(std::make_shared<Reel>(Reel{race, cut}));
        return;
    }
    std::rotate(reels_.begin(), reels_.begin() + 1, reels_.end());
    Reel& reel = last_reel();
    reel.snapshot = race;
    reel.cut = cut;
    reel.steps.clear();
    reel.controls.clear();
    reel.edits.clear();
}

inline void Recording::note_step(const Race& race) {
    Reel& reel = last_reel();
    const race_detail::Traffic& field = race.field_;
    reel.steps.push_back({reel.controls.size(), reel.edits.size()});
    for (std::size_t i = 0; i < field.cars.size(); ++i) {
        const race_detail::Seat& seat = field.seats[i];
        if (field.roles[i].by_game) reel.controls.push_back(seat.controls);
        if (field.is_edited(i)) reel.edits.push_back({i, field.cars[i], seat.handling, field.roles[i]});
    }
}

/// The last that starts by `step`, or else the first.
inline std::size_t Recording::reel_at(std::int64_t step) const {
    const auto started = [step](const std::shared_ptr<Reel>& reel) { return reel->first() <= step; };
    return detail::count_leading(reels_.data() + 1, reels_.size() - 1, started);
}

/// Gives `race` what was recorded for its next step. Returns false if there is none.
inline bool Recording::prepare_step(Race& race) const {
    if (race.steps_ >= reels_.back()->end()) return false;
    const std::size_t latest = reel_at(race.steps_);
    const Reel* reel = reels_[latest + (race.steps_ < reels_[latest]->end() ? 0 : 1)].get(); // over any gap
    if (race.steps_ < reel->first() || (race.steps_ == reel->first() && reel->cut)) {
        const std::pair timing{race.clock_, race.frame_seconds_};
        race = reel->snapshot;
        race.begin_update();
        race.clock_ = timing.first;
        race.frame_seconds_ = timing.second;
    }
    const auto step = static_cast<std::size_t>(race.steps_ - reel->first());
    auto [control, edit] = reel->steps[step];
    race_detail::Traffic& field = race.field_;
    const std::size_t end = step + 1 < reel->steps.size() ? reel->steps[step + 1][1] : reel->edits.size();
    for (; edit < end && reel->edits[edit].index < field.cars.size(); ++edit) {
        const Edit& change = reel->edits[edit];
        field.cars[change.index] = change.car;
        field.seats[change.index].handling = change.handling;
        field.roles[change.index] = change.role;
    }
    for (std::size_t i = 0; i < field.cars.size() && control < reel->controls.size(); ++i)
        if (field.roles[i].by_game) field.seats[i].controls = reel->controls[control++];
    return true;
}

/// It goes on from where `race` is, if that is after the last snapshot before `step`.
inline void Recording::run_to(Race& race, std::int64_t step) const {
    if (const Reel& reel = *reels_[reel_at(step)]; race.steps_ > step || race.steps_ < reel.first())
        race = reel.snapshot;
    while (race.steps_ < step && prepare_step(race)) {
        race.begin_update();
        race.step();
    }
    race.begin_update();
    race.rank();
}

inline void Recording::seek(Race& race, double time) const {
    if (reels_.empty()) return;
    const std::int64_t step = std::llround(limited(time, start(), end()) / reels_.front()->snapshot.clock_.seconds());
    race = reels_[reel_at(step)]->snapshot;
    run_to(race, step);
}

inline bool Recording::play(Race& race, double frame_seconds) const {
    if (reels_.empty()) return false;
    race.run(race.steps_ < reels_.back()->end() ? frame_seconds : 0, [&] { return prepare_step(race); });
    return race.steps_ < reels_.back()->end();
}

inline Ghost::Ghost(const Recording& recording, int racer, double from, double to)
    : racer_{racer}, from_{limited(from, -1e12, 1e12)},
      to_{std::min<double>(limited(to, -1e12, 1e12), recording.end())} {
    for (const auto& reel : recording.reels_)
        if (reel->end_time() >= from_ && reel->snapshot.time() <= to_) part_.reels_.push_back(reel);
    if (!part_.reels_.empty()) replay_ = part_.reels_.front()->snapshot;
}

inline std::optional<Car> Ghost::beside(const Race& race, int racer) {
    // A race is shown a little before its last step.
    const double late = (1 - race.clock_.share()) * race.clock_.seconds();
    const double time = from_ + std::max<double>(race.timer(racer).lap_time() - late, 0);
    if (!replay_ || part_.reels_.empty() || time > to_ || time < part_.start() || race.timer(racer).finished())
        return {};
    const double steps = time / replay_->clock_.seconds(), whole = std::ceil(steps - 1e-6);
    part_.run_to(*replay_, std::llround(whole));
    const std::size_t index = replay_->car_index(racer_);
    const Way& way = replay_->way(racer_);
    Car car =
        car_between(way, replay_->field_.before[index], replay_->car(racer_), static_cast<float>(1 + steps - whole));

    const detail::Pass& own = detail::WayAccess::pass_at(way, car.z);
    const double along = car.z - own.from, z = race.shown(racer).z;
    car.z = 1e300;
    for (const detail::Pass& pass : detail::WayAccess::passes(race.way(racer)))
        if (pass.key == own.key && std::abs(pass.from + along - z) < std::abs(car.z - z)) car.z = pass.from + along;
    if (std::abs(car.z - z) > Race::sight_on(way)) return {};
    car.body.tint = faded(car.body.tint, 0.45f);
    return car;
}

} // namespace pseudo3d

#endif
