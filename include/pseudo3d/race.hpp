// pseudo3d/race.hpp: cars in a World: driving, traffic, rivals, collisions and laps, on a fixed step. It draws nothing.
//
//     p3::Race race{world, {.traffic = {.seed = 7, .rivals = 5}, .players = 2}};
//
//     // each frame
//     race.update(frame_seconds, [&](int player) {
//         return player == 0 ? p3::Controls{.steer = -1, .throttle = 1} : race.autopilot(player);
//     });
//
// Players, rivals and traffic are one kind of car under one set of rules, and differ only in who drives. The players
// are cars 0, 1, ..., the rivals follow them, and those two are the racers. Each car has its own Way through the world,
// and two cars meet only where they are on the same road. The same seed and the same controls at each step give the
// same race at any frame rate. A step allocates nothing, unless it generates stages.
//
// race/recording.hpp adds replays, rewind and ghosts. drive() and autopilot() of race/driving.hpp, first_contact() and
// FixedStep also work without a Race.

#ifndef PSEUDO3D_RACE_HPP
#define PSEUDO3D_RACE_HPP

#include "race/driving.hpp"
#include "race/fixed_step.hpp"
#include "race/journal.hpp"
#include "race/laps.hpp"
#include "race/placing.hpp"
#include "world.hpp"

namespace pseudo3d {

struct RaceOptions {
    CarBody player{};         ///< of every player, at first
    Handling handling{};      ///< of every car, at first
    TrafficOptions traffic{}; ///< the rivals too
    int players = 1;          ///< 1 to 64
    int laps = 3;             ///< where the road comes round; 1 to 10,000
    double countdown = 3;     ///< seconds before anything moves; 0 to 3,600
    StepOptions step{};       ///< how often the race moves on
};

/// The first fault in `options`, such as more cars than fit; empty if a Race in `world` can be made from them.
[[nodiscard]] inline std::string error_in(const World& world, const RaceOptions& options);

/// Gives the Controls of a car that the game drives, by its index. Those are the players, unless it says otherwise.
template <class F>
concept Drivers = std::is_invocable_r_v<Controls, F&, int>;

/// Who gives a car's Controls.
enum class Driven : std::uint8_t { by_game, by_autopilot };

class Recording;
class Ghost;

/// All the state of a race. A copy is a snapshot. The number of a player, racer or car that does not exist is clamped.
class Race {
public:
    /// Throws std::invalid_argument if error_in(world, options) finds a fault.
    explicit Race(const World& world, const RaceOptions& options = {});

    // There is no move: std::move makes a copy, and leaves the Race whole.
    Race(const Race&) = default;
    Race& operator=(const Race&) = default;
    ~Race() = default;

    /// Runs the steps that fall due in a frame, and asks `drivers` before each for the Controls of each car that
    /// the game drives.
    template <Drivers F>
    void update(double frame_seconds, F drivers);

    /// The same, with one set of controls for every such car and step.
    void update(double frame_seconds, const Controls& controls) {
        update(frame_seconds, [&controls](int /*player*/) { return controls; });
    }

    /// What a car's own driver would do in the next step. It brakes before bends, passes or follows other cars, goes
    /// round what stands in the road, and backs out from behind a wall.
    [[nodiscard]] Controls autopilot(int car = 0) const { return field_.seats[car_index(car)].advice; }

    [[nodiscard]] int players() const { return players_; }
    [[nodiscard]] int racers() const { return static_cast<int>(timers_.size()); }

    /// Any car after the last step, or a player's. A game may change it: its `speed` to slow or boost it, its `slide`
    /// to push it, its `spin`, or its place for a tow. Do so in the function that update() calls, or the frame rate
    /// will matter.
    [[nodiscard]] Car& car(int car) & { return field_.cars[car_index(car)]; }
    [[nodiscard]] const Car& car(int car) const& { return field_.cars[car_index(car)]; }
    [[nodiscard]] Car& player(int player = 0) & { return field_.cars[among(player, players())]; }
    [[nodiscard]] const Car& player(int player = 0) const& { return field_.cars[among(player, players())]; }

    /// Each car has its own. Setting it throws std::invalid_argument if error_in(handling) finds a fault, or if its top
    /// speed is over 2,000 segments a step.
    [[nodiscard]] Handling handling(int car) const { return field_.seats[car_index(car)].handling; }
    void set_handling(int car, const Handling& handling);

    /// Traffic that the game drives stays on the road, however far it is from the players.
    [[nodiscard]] Driven driven(int car) const {
        return field_.roles[car_index(car)].by_game ? Driven::by_game : Driven::by_autopilot;
    }
    void set_driven(int car, Driven by);

    /// The racers, and then the traffic. Each keeps its index. More traffic is added as the players draw apart.
    [[nodiscard]] std::span<const Car> cars() const& { return field_.cars; }

    /// The road as a car drives it. A car's z is measured along its own.
    [[nodiscard]] const Way& way(int car = 0) const& { return field_.ways[car_index(car)]; }

    /// A car between the last two steps, where it is to be drawn.
    [[nodiscard]] Car shown(int car = 0) const { return shown_car(car_index(car)); }

    /// Calls `visit(index, car)` for each car within sight of a racer either way, that racer's own too. The car is as
    /// it is to be drawn, with its z on the racer's way. On the other road of a junction, it fades at that road's far
    /// end.
    template <std::invocable<std::size_t, const Car&> Visit>
    void for_each_in_sight(int racer, Visit visit) const;

    /// Calls `visit(prop)` for each pickup within sight of a racer that has not been taken, with its z on that way.
    template <std::invocable<const Prop&> Visit>
    void for_each_pickup(int racer, Visit visit) const;

    /// The skid marks that cars have laid. A View draws them, and the pickups.
    [[nodiscard]] const Marks& marks() const& { return journal_.marks; }

    /// Seconds since the start, which are negative during the countdown; and the seconds that the last update covered.
    [[nodiscard]] double time() const { return static_cast<double>(steps_) * clock_.seconds(); }
    [[nodiscard]] double frame_seconds() const { return frame_seconds_; }

    [[nodiscard]] const LapTimer& timer(int racer = 0) const& { return timers_[among(racer, racers())]; }
    [[nodiscard]] std::span<const int> standings() const& { return standings_; } ///< the racers, leader first
    [[nodiscard]] int place(int racer = 0) const;                                ///< from 1

    /// What happened to any car during the last update, step by step.
    [[nodiscard]] std::span<const Event> events() const& { return journal_.events; }
    /// What the players ran into during the last update, and how. Staying against something counts once.
    [[nodiscard]] std::span<const Collision> collisions() const& { return journal_.collisions; }
    /// The gates that the players passed during the last update.
    [[nodiscard]] std::span<const Crossing> crossings() const& { return crossings_; }
    /// Whether a car has been against anything in the last quarter of a second: for sparks.
    [[nodiscard]] bool touching(int car = 0) const { return journal_.touching(car_index(car), time()); }

    /// Goes on in another World, as when a level has been edited. Each car keeps its place in the stage of the same
    /// name, or else in the first. Throws std::invalid_argument if the segment lengths differ.
    void move_to(const World& world);

    void player(int player = 0) const&& = delete;
    void car(int car) const&& = delete;
    void cars() const&& = delete;
    void marks() const&& = delete;
    void events() const&& = delete;
    void way(int car = 0) const&& = delete;
    void timer(int racer = 0) const&& = delete;
    void standings() const&& = delete;
    void collisions() const&& = delete;
    void crossings() const&& = delete;

private:
    friend class Recording;
    friend class Ghost;

    [[nodiscard]] static std::size_t among(int number, int count) {
        return static_cast<std::size_t>(std::clamp(number, 0, count - 1));
    }
    [[nodiscard]] std::size_t car_index(int car) const { return among(car, static_cast<int>(field_.cars.size())); }
    /// How far from a racer things may be seen, with room for a camera that is behind it.
    [[nodiscard]] static double sight_on(const Way& way) { return (way.world().sight() + 10.0) * way.segment_length(); }
    [[nodiscard]] static const StepOptions& checked(const World& world, const RaceOptions& options);
    [[nodiscard]] Car shown_car(std::size_t index) const {
        return car_between(field_.ways[index], field_.before[index], field_.cars[index], clock_.share());
    }
    void begin_update();
    /// Runs each step that falls due, for as long as `before_step()` returns true.
    template <std::predicate Before>
    void run(double frame_seconds, Before before_step);
    template <Drivers F>
    void ask(F& drivers);
    void step();
    void rank();

    FixedStep clock_;
    int players_;
    race_detail::PlacedTraffic field_;
    race_detail::Journal journal_;
    race_detail::Scratch scratch_;
    std::int64_t steps_ = 0; // since the start
    double frame_seconds_ = 0;
    std::vector<LapTimer> timers_;
    std::vector<int> standings_;
    std::vector<Crossing> crossings_;
};

// ==== The workings ===============================================================================================

inline std::string error_in(const World& world, const RaceOptions& options) {
    Checker checker;
    race_detail::inspect(checker.item("player"), options.player);
    checker.item("race").range("players", options.players, 1, 64).range("laps", options.laps, 1, 10'000);
    checker.range("countdown", options.countdown, 0, 3600)
        .include(error_in(options.handling))
        .include(error_in(options.step));
    race_detail::inspect(checker, options.traffic);
    if (!checker.error().empty()) return checker.error();

    const race_detail::Room room{world, options.traffic, options.player, options.players};
    const bool others = options.traffic.rivals > 0 || room.cars > 0;
    const float widest =
        others ? race_detail::greatest(options.traffic, options.player, &CarBody::width) : options.player.width;
    const float road = 2 * detail::WorldData::of(world).narrowest;
    if (widest > road)
        checker.item("race").fail("a car is " + Checker::text(widest) + " wide, and the road only " +
                                  Checker::text(road));
    const double pace = std::max<float>({1, options.traffic.pace.fastest, options.traffic.rival_pace.fastest});
    race_detail::inspect_step(checker.item("race"), pace * options.handling.top_speed / options.step.rate, world);
    if (room.cars > room.capacity)
        checker.item("traffic").fail(
            std::to_string(room.cars) + " cars and " + std::to_string(options.traffic.rivals + options.players) +
            " racers do not fit the road; it has room for " +
            Checker::text(limited(std::floor(room.length / room.slot) - 2, 0, 1e12)) + " in all");
    checker.item("traffic").range("cars around all the players",
                                  detail::WorldData::of(world).lap > 0
                                      ? 0
                                      : (1.0 * room.cars + options.traffic.oncoming.value_or(0)) * options.players,
                                  0, 1e6);
    return checker.error();
}

inline const StepOptions& Race::checked(const World& world, const RaceOptions& options) {
    refuse(error_in(world, options));
    return options.step;
}

inline Race::Race(const World& world, const RaceOptions& options)
    : clock_{checked(world, options)}, players_{options.players},
      field_{world, options.traffic, options.handling, options.player, options.players},
      journal_{world, static_cast<std::size_t>(players_)},
      steps_{-std::llround(options.countdown * options.step.rate)} {
    const detail::Network& network = *detail::WorldData::of(world).first;
    for (int racer = 0; racer < options.players + options.traffic.rivals; ++racer) {
        const std::size_t i = timers_.size();
        timers_.push_back({network.has_laps ? options.laps : 1, field_.ways[i], network.start, field_.cars[i].z});
        standings_.push_back(racer);
    }
    field_.advise(static_cast<float>(clock_.seconds()));
    update(0, Controls{});
}

template <Drivers F>
void Race::update(double frame_seconds, F drivers) {
    run(frame_seconds, [&] {
        ask(drivers);
        return true;
    });
}

inline void Race::begin_update() {
    field_.reserve(); // here, because a copy of a Race has no room to spare
    scratch_.reserve(field_.ways.size());
    journal_.begin(field_.ways.size());
    crossings_.clear();
    crossings_.reserve(64 * static_cast<std::size_t>(players_));
}

template <std::predicate Before>
void Race::run(double frame_seconds, Before before_step) {
    begin_update();
    const float before = clock_.share();
    const int due = clock_.advance(frame_seconds);
    frame_seconds_ = (static_cast<float>(due) + clock_.share() - before) * clock_.seconds();
    for (int i = 0; i < due && before_step(); ++i) step();
    rank();
}

template <Drivers F>
void Race::ask(F& drivers) {
    for (std::size_t i = 0; i < field_.cars.size(); ++i) {
        if (!field_.roles[i].by_game) continue;
        const Controls given = drivers(static_cast<int>(i));
        field_.seats[i].controls = race_detail::clamped(given);
    }
}

inline void Race::step() {
    const double began = time(), seconds = clock_.seconds();
    field_.begin(seconds);
    ++steps_;
    if (steps_ <= 0) {
        field_.settled = field_.cars;
        return;
    }
    const auto hear = [&](Collision hit) {
        hit.time += began;
        journal_.note(hit);
    };
    const double reach = race_detail::Collider{field_, scratch_, seconds, hear}.move_all();
    for (std::size_t i = 0; i < timers_.size(); ++i) journal_.note_passes(field_, i, reach, time());
    field_.end([this](std::size_t index) { journal_.watch(field_, index, time()); });
    for (std::size_t i = 0; i < timers_.size(); ++i) {
        if (journal_.pickups.any()) journal_.collect(field_, i, time());
        timers_[i].advance(field_.ways[i], field_.cars[i].z, time(), [&](Crossing crossing) {
            crossing.racer = static_cast<int>(i);
            if (crossing.racer < players_) crossings_.push_back(crossing);
        });
    }
    field_.replenish(static_cast<float>(seconds));
    field_.advise(static_cast<float>(seconds));
}

inline void Race::set_handling(int car, const Handling& handling) {
    Checker checker;
    race_detail::inspect_step(checker.include(error_in(handling)).item("handling"),
                              handling.top_speed * clock_.seconds(), way().world());
    refuse(checker.error());
    const std::size_t index = car_index(car);
    if (std::exchange(field_.seats[index].handling, handling) != handling) field_.roles[index].changed = true;
}

inline void Race::set_driven(int car, Driven by) {
    if (driven(car) == by) return;
    const std::size_t index = car_index(car);
    field_.roles[index] = {by == Driven::by_game, true};
    field_.seats[index].controls = field_.seats[index].advice; // until the game is first asked
}

inline void Race::rank() {
    std::sort(standings_.begin(), standings_.end(),
              [this](int a, int b) { return timer(a).ahead_of(timer(b)) || (!timer(b).ahead_of(timer(a)) && a < b); });
}

template <std::invocable<std::size_t, const Car&> Visit>
void Race::for_each_in_sight(int racer, Visit visit) const {
    const Way& road = way(racer);
    const double z = shown(racer).z, length = road.segment_length(), sight = sight_on(road);
    field_.for_each_on(road, z - sight, z + sight, [&](std::size_t index, double there, const detail::Pass& pass) {
        Car car = shown_car(index);
        if (car.presence <= 0) return;
        if (car.presence < 1) car.body.tint = faded(car.body.tint, car.presence);
        const Car& sorted = field_.cars[index];
        car.z += there - sorted.z;
        if (there >= pass.bound_from() && sorted.anchor != pass.anchor()) {
            // A fork is so long that this cannot be seen until the racer has taken a side.
            const double left = pass.part->kind == detail::Part::Kind::fork ? pass.to - there : there - pass.from;
            car.body.tint = faded(car.body.tint, static_cast<float>(smoothstep(left / (16 * length))));
        }
        visit(index, static_cast<const Car&>(car));
    });
}

inline int Race::place(int racer) const {
    const auto found = std::find(standings_.begin(), standings_.end(), static_cast<int>(among(racer, racers())));
    return 1 + static_cast<int>(found - standings_.begin());
}

template <std::invocable<const Prop&> Visit>
void Race::for_each_pickup(int racer, Visit visit) const {
    if (!journal_.pickups.any()) return;
    const Way& road = way(racer);
    const double z = shown(racer).z, sight = sight_on(road);
    detail::for_each_pickup(road, z - sight, z + sight,
                            [&](auto& pass, const detail::Pickup& pickup, std::size_t number) {
                                const Prop prop = pickup.at(pass.origin());
                                if (journal_.pickups.is_there(pass, number, pickup.seconds, time())) visit(prop);
                            });
}

inline void Race::move_to(const World& world) {
    const float length = way().segment_length();
    Checker checker;
    refuse(checker.item("world").range("segment_length", world.segment_length(), length, length).error());
    journal_.move_to(world);
    field_.move_to(world, clock_.seconds());
}

} // namespace pseudo3d

#endif
