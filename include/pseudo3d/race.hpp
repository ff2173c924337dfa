// pseudo3d/race.hpp: cars in a World: driving, traffic, rivals, collisions and laps, on a fixed step. It draws nothing.
//
//     p3::Race race{world, {.traffic = {.seed = 7, .rivals = 5}, .players = 2}};
//
//     // each frame
//     race.update(frame_seconds, [&](int player) {
//         return player == 0 ? p3::Controls{.steer = -1, .throttle = 1} : race.autopilot(player);
//     });
//
// The players are racers 0, 1, ..., and the rivals follow them. Each car has its own Way through the world, and two
// cars meet only where they are on the same road. With one build of a program, the same seed and the same controls at
// each step give the same race at any frame rate. A step allocates nothing, unless it generates stages.
//
// drive() and autopilot() of race/driving.hpp, first_contact() and FixedStep also work without a Race.

#ifndef PSEUDO3D_RACE_HPP
#define PSEUDO3D_RACE_HPP

#include "race/fixed_step.hpp"
#include "race/laps.hpp"
#include "race/placing.hpp"
#include "race/recovery.hpp"
#include "world.hpp"

namespace pseudo3d {

struct RaceOptions {
    CarBody player{}; ///< of every player, at first
    Handling handling{};
    TrafficOptions traffic{};
    int players = 1;      ///< 1 to 64
    int laps = 3;         ///< where the road comes round; 1 to 10,000
    double countdown = 3; ///< seconds before anything moves; 0 to 3,600
    StepOptions step{};
};

/// The first fault in `options`, such as more cars than fit; empty if a Race in `world` can be made from them.
[[nodiscard]] inline std::string error_in(const World& world, const RaceOptions& options);

/// Gives the Controls of a player, from 0.
template <class F>
concept Drivers = std::is_invocable_r_v<Controls, F&, int>;

/// All the state of a race. A copy is a snapshot. The number of a player or racer that does not exist is clamped.
class Race {
public:
    /// Throws std::invalid_argument if error_in(world, options) finds a fault.
    explicit Race(const World& world, const RaceOptions& options = {});

    // There is no move: std::move makes a copy, and leaves the Race whole.
    Race(const Race&) = default;
    Race& operator=(const Race&) = default;
    ~Race() = default;

    /// Runs the steps that fall due in a frame, and asks `drivers` for each player's Controls before each step.
    template <Drivers F>
    void update(double frame_seconds, F drivers);

    /// The same, with one set of controls for every player and step.
    void update(double frame_seconds, const Controls& controls) {
        update(frame_seconds, [&controls](int /*player*/) { return controls; });
    }

    /// What a good driver would do now. It passes or follows other cars, and backs out from behind a wall.
    [[nodiscard]] Controls autopilot(int player = 0) const;

    [[nodiscard]] int players() const { return static_cast<int>(seats_.size()); }
    [[nodiscard]] int racers() const { return static_cast<int>(timers_.size()); }

    /// A player's car after the last step. A game may change it, for a boost or a tow back to the road. Do so in the
    /// function that update() calls, or the frame rate will matter.
    [[nodiscard]] Car& player(int player = 0) & { return field_.cars[among(player, players())]; }
    [[nodiscard]] const Car& player(int player = 0) const& { return field_.cars[among(player, players())]; }

    /// The racers, and then the traffic. Each keeps its index. More traffic is added as the players draw apart.
    [[nodiscard]] std::span<const Car> cars() const& { return field_.cars; }

    /// The road as a racer drives it. A car's z is measured along its own.
    [[nodiscard]] const Way& way(int racer = 0) const& { return field_.ways[among(racer, racers())]; }

    /// A racer's car between the last two steps, where it is to be drawn.
    [[nodiscard]] Car shown(int racer = 0) const { return shown_car(among(racer, racers())); }

    /// Calls `visit(index, car)` for each car within sight of a racer either way, that racer's own too. The car is as
    /// it is to be drawn, with its z on the racer's way. On the other road of a junction, it fades at that road's far
    /// end.
    template <std::invocable<std::size_t, const Car&> Visit>
    void for_each_in_sight(int racer, Visit visit) const;

    /// Seconds since the start, which are negative during the countdown; and the seconds that the last update covered.
    [[nodiscard]] double time() const { return static_cast<double>(steps_) * clock_.seconds(); }
    [[nodiscard]] double frame_seconds() const { return frame_seconds_; }

    [[nodiscard]] const LapTimer& timer(int racer = 0) const& { return timers_[among(racer, racers())]; }
    [[nodiscard]] std::span<const int> standings() const& { return standings_; } ///< the racers, leader first
    [[nodiscard]] int place(int racer = 0) const;                                ///< from 1

    /// What the players ran into during the last update. Staying against something counts once.
    [[nodiscard]] std::span<const Collision> collisions() const& { return collisions_; }
    /// The gates that the players passed during the last update.
    [[nodiscard]] std::span<const Crossing> crossings() const& { return crossings_; }
    /// Whether a player has been against anything in the last quarter of a second: for sparks.
    [[nodiscard]] bool touching(int player = 0) const;

    /// Goes on in another World, as when a level has been edited. Each car keeps its place in the stage of the same
    /// name, or else in the first. Throws std::invalid_argument if the segment lengths differ.
    void move_to(const World& world);

    void player(int player = 0) const&& = delete;
    void cars() const&& = delete;
    void way(int racer = 0) const&& = delete;
    void timer(int racer = 0) const&& = delete;
    void standings() const&& = delete;
    void collisions() const&& = delete;
    void crossings() const&& = delete;

private:
    struct Seat {
        Controls controls;
        race_detail::Recovery recovery;
        std::array<std::optional<Collision>, 3> touches; // the latest of each kind
    };

    [[nodiscard]] static std::size_t among(int number, int count) {
        return static_cast<std::size_t>(std::clamp(number, 0, count - 1));
    }
    [[nodiscard]] static Handling checked(const World& world, const RaceOptions& options);
    [[nodiscard]] Car shown_car(std::size_t index) const {
        return car_between(field_.ways[index], field_.before[index], field_.cars[index], clock_.share());
    }
    [[nodiscard]] bool lasts(const std::optional<Collision>& touch) const {
        return touch && time() - touch->time < 0.25;
    }
    void step();
    bool follow(std::size_t player);
    void collide(std::size_t player, double began);
    void rank();

    Handling handling_;
    FixedStep clock_;
    race_detail::PlacedTraffic field_;
    std::int64_t steps_ = 0; // since the start
    double frame_seconds_ = 0;
    std::vector<Seat> seats_;
    std::vector<LapTimer> timers_;
    std::vector<int> standings_;
    std::vector<Collision> collisions_;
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
        std::max<float>(options.player.width, others ? race_detail::greatest(options.traffic, &CarBody::width) : 0);
    const float road = 2 * detail::WorldData::of(world).narrowest;
    if (widest > road)
        checker.item("race").fail("a car is " + Checker::text(widest) + " wide, and the road only " +
                                  Checker::text(road));
    const double pace = std::max<float>({1, options.traffic.pace.fastest, options.traffic.rival_pace.fastest});
    checker.item("race").range("segments a step at top speed",
                               pace * options.handling.top_speed / options.step.rate / world.segment_length(), 0, 2000);
    if (room.cars > room.capacity)
        checker.item("traffic").fail(
            std::to_string(room.cars) + " cars and " + std::to_string(options.traffic.rivals + options.players) +
            " racers do not fit the road; it has room for " +
            Checker::text(limited(std::floor(room.length / room.slot) - 2, 0, 1e12)) + " in all");
    checker.item("traffic").range("cars around all the players",
                                  detail::WorldData::of(world).lap > 0 ? 0 : 1.0 * room.cars * options.players, 0, 1e6);
    return checker.error();
}

inline Handling Race::checked(const World& world, const RaceOptions& options) {
    refuse(error_in(world, options));
    return options.handling;
}

inline Race::Race(const World& world, const RaceOptions& options)
    : handling_{checked(world, options)}, clock_{options.step},
      field_{world, options.traffic, handling_, options.player, options.players},
      steps_{-std::llround(options.countdown * options.step.rate)}, seats_(static_cast<std::size_t>(options.players)) {
    const detail::Network& network = *detail::WorldData::of(world).first;
    for (int racer = 0; racer < options.players + options.traffic.rivals; ++racer) {
        const std::size_t i = timers_.size();
        timers_.push_back({network.has_laps ? options.laps : 1, field_.ways[i], network.start, field_.cars[i].z});
        standings_.push_back(racer);
    }
    update(0, Controls{});
}

template <Drivers F>
void Race::update(double frame_seconds, F drivers) {
    collisions_.clear();
    crossings_.clear();
    collisions_.reserve(64 * seats_.size()); // here, because a copy of a Race has no room to spare
    crossings_.reserve(64 * seats_.size());
    field_.reserve();
    const float before = clock_.share();
    const int due = clock_.advance(frame_seconds);
    frame_seconds_ = (static_cast<float>(due) + clock_.share() - before) * clock_.seconds();
    for (int i = 0; i < due; ++i) {
        for (std::size_t player = 0; player < seats_.size(); ++player)
            seats_[player].controls = drivers(static_cast<int>(player));
        step();
    }
    rank();
}

inline void Race::step() {
    const double began = time(), seconds = clock_.seconds();
    bool moved = false;
    for (std::size_t i = 0; i < seats_.size(); ++i) {
        moved = follow(i) || moved;
        race_detail::settle(field_.ways[i], field_.cars[i]);
    }
    if (moved) field_.sort();
    field_.before = field_.cars;
    ++steps_;
    if (steps_ <= 0) return;

    field_.replenish();
    field_.drive(static_cast<float>(seconds));
    for (std::size_t i = 0; i < seats_.size(); ++i) {
        Car& car = field_.cars[i];
        car = drive(field_.ways[i], car, seats_[i].controls, handling_, seconds);
        car.steering = ease_steering(car.steering, seats_[i].controls.steer, seconds);
        race_detail::light_brakes(car, within(seats_[i].controls.brake, 0.001f, max_size) && car.speed >= 0,
                                  static_cast<float>(seconds));
    }
    for (std::size_t i = 0; i < seats_.size(); ++i) collide(i, began);
    for (std::size_t i = 0; i < seats_.size(); ++i) follow(i);
    field_.sort();
    for (std::size_t i = 0; i < timers_.size(); ++i) {
        timers_[i].advance(field_.ways[i], field_.cars[i].z, time(), [&](Crossing crossing) {
            crossing.racer = static_cast<int>(i);
            if (i < seats_.size()) crossings_.push_back(crossing);
        });
    }
}

/// Makes a player's car sound, as a game may have changed it, and brings its way along. Returns whether it has moved
/// since this was last done.
inline bool Race::follow(std::size_t player) {
    Car& car = field_.cars[player];
    Way& way = field_.ways[player];
    car.z = limited(car.z, -race_detail::max_z, race_detail::max_z);
    car.offset = limited(car.offset, -max_offset, max_offset);
    const auto fastest = static_cast<float>(detail::WayAccess::reach(way) / 2 / clock_.seconds());
    car.speed = limited(car.speed, -fastest, fastest); // in one step it must not leave the road that its way holds
    for (float* size : {&car.body.width, &car.body.height, &car.body.length}) *size = limited(*size, 0.001f, 1e6f);
    const bool moved = car.z != detail::WayAccess::z(way);
    way.follow(car.position());
    const std::span<const detail::Pass> passes = detail::WayAccess::passes(way);
    car.z = std::clamp(car.z, passes.front().from, passes.back().to);
    car.anchor = way.anchor_at(car.z).value_or(car.anchor);
    car.stage = way.stage_at(car.z);
    return moved;
}

inline void Race::collide(std::size_t player, double began) {
    Seat& seat = seats_[player];
    const bool blocked = race_detail::Collider{field_, player, handling_, clock_.seconds()}.resolve(
        field_.contact_reach(clock_.seconds()), [&](Collision hit) {
            hit.time += began;
            std::optional<Collision>& last = seat.touches[static_cast<std::size_t>(hit.what)];
            if (!last || !lasts(last) || last->index != hit.index) collisions_.push_back(hit);
            last = hit;
        });
    seat.recovery.note(field_.cars[player], blocked, static_cast<float>(clock_.seconds()));
}

inline void Race::rank() {
    std::sort(standings_.begin(), standings_.end(),
              [this](int a, int b) { return timer(a).ahead_of(timer(b)) || (!timer(b).ahead_of(timer(a)) && a < b); });
}

inline Controls Race::autopilot(int player) const {
    const std::size_t index = among(player, players());
    const Car& car = field_.cars[index];
    std::array<Car, 64> others;
    std::size_t count = 0;
    const auto add = [&](const race_detail::Met& met) {
        others[count] = field_.cars[met.index];
        others[count].z = met.z;
        if (met.same_carriageway) others[count].anchor = car.anchor;
        ++count;
    };
    field_.for_each_met<-1>(index, {}, field_.contact_reach(0) * 1.2, 16, add, &race_detail::Field::cars);
    field_.for_each_met<1>(index, {}, 2.0 * handling_.top_speed, 48, add, &race_detail::Field::cars);
    const Controls controls = pseudo3d::autopilot(field_.ways[index], car, {others.data(), count}, handling_);
    return seats_[index].recovery.advise(field_.ways[index], car, controls);
}

template <std::invocable<std::size_t, const Car&> Visit>
void Race::for_each_in_sight(int racer, Visit visit) const {
    const Way& road = way(racer);
    const double z = shown(racer).z, length = road.segment_length(), sight = road.world().sight() * length;
    field_.for_each_on(road, z - sight - 10 * length, z + sight + 10 * length,
                       [&](std::size_t index, double there, const detail::Pass& pass) {
                           Car car = shown_car(index);
                           const Car& sorted = field_.cars[index];
                           car.z += there - sorted.z;
                           if (there >= pass.bound_from() && sorted.anchor != pass.anchor()) {
                               // A fork is so long that this cannot be seen until the racer has taken a side.
                               const double left =
                                   pass.part->kind == detail::Part::Kind::fork ? pass.to - there : there - pass.from;
                               car.body.tint =
                                   faded(car.body.tint, static_cast<float>(smoothstep(left / (16 * length))));
                           }
                           visit(index, static_cast<const Car&>(car));
                       });
}

inline int Race::place(int racer) const {
    const auto found = std::find(standings_.begin(), standings_.end(), static_cast<int>(among(racer, racers())));
    return 1 + static_cast<int>(found - standings_.begin());
}

inline bool Race::touching(int player) const {
    const auto& touches = seats_[among(player, players())].touches;
    return std::any_of(touches.begin(), touches.end(), [this](const auto& touch) { return lasts(touch); });
}

inline void Race::move_to(const World& world) {
    const float length = way().segment_length();
    Checker checker;
    refuse(checker.item("world").range("segment_length", world.segment_length(), length, length).error());
    field_.move_to(world);
}

} // namespace pseudo3d

#endif
