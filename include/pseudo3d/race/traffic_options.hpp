// Part of race.hpp: what traffic is made from, and the check that it fits its road.

#ifndef PSEUDO3D_RACE_TRAFFIC_OPTIONS_HPP
#define PSEUDO3D_RACE_TRAFFIC_OPTIONS_HPP

#include "../world/way.hpp"
#include "car.hpp"

namespace pseudo3d {

/// A range of speeds, as fractions of top speed, from 0.01 to 10.
struct Pace {
    float slowest = 0.25f, fastest = 0.75f; ///< the first may not be above the second
};

struct TrafficOptions {
    std::uint64_t seed = 1; ///< the same seed gives the same traffic
    /// Besides the rivals: on a circuit, or else around each player, within `sight` + 60 segments either way. One in 30
    /// segments if left out. All must fit in single file, each in twice the longest body's length, so that no
    /// narrowing can lock them. At most 1,000,000.
    std::optional<int> cars{};
    int rivals = 0;                      ///< 0 to 1,000
    std::vector<CarBody> bodies{};       ///< each car takes one at random; the player's if there are none
    std::vector<CarBody> rival_bodies{}; ///< the rivals take them in turn; the player's if there are none
    Pace pace{};                         ///< each car takes a speed at random
    Pace rival_pace{0.82f, 0.96f};       ///< spread evenly, with the fastest at the front of the grid
    int look_ahead = 20;                 ///< segments, beyond what it takes to brake; 1 to 1,000
    float courtesy = 0.5f;               ///< the fraction of the cars that move over for a player or rival; 0 to 1
    /// As `cars`, for those that come the other way; as many again if left out. Only those in an oncoming lane show.
    std::optional<int> oncoming{};
};

namespace race_detail {

/// The same numbers with every compiler and standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_{seed} { roll(); }

    /// In [0, 1).
    float roll() {
        state_ = state_ * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
        return static_cast<float>((state_ ^ (state_ << 21U)) >> 40U) / 16'777'216.0f;
    }

    /// From 0 to `count` - 1.
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(static_cast<double>(roll()) * static_cast<double>(count));
    }

private:
    std::uint64_t state_;
};

/// The greatest `size` among all the bodies.
[[nodiscard]] inline float greatest(const TrafficOptions& options, const CarBody& player, float CarBody::* size) {
    float most = player.*size;
    for (const CarBody& body : options.bodies) most = std::max<float>(most, body.*size);
    for (const CarBody& body : options.rival_bodies) most = std::max<float>(most, body.*size);
    return most;
}

/// How far traffic is kept on each side of a player.
[[nodiscard]] inline double traffic_reach(const World& world) {
    return (world.sight() + 60.0) * world.segment_length();
}

/// The road that traffic starts on: a circuit's lap, or what lies around the players.
struct Room {
    double reach = 0;            ///< on each side of a player, within which traffic is kept
    double length = 0, slot = 0; ///< of the room, and of the place that each car takes in it
    double grid = 0;             ///< the places of the players and rivals, and one on either side
    int cars = 0;
    double capacity = 0; ///< for cars besides the grid

    Room(const World& world, const TrafficOptions& options, const CarBody& player, int players)
        : reach{traffic_reach(world)}, length{2 * reach}, slot{2.0 * greatest(options, player, &CarBody::length)},
          grid{options.rivals + players + 2.0} {
        // A road that comes round to itself within that has only one lap of room.
        const Way way{world};
        const std::span<const detail::Pass> passes = detail::WayAccess::passes(way);
        std::map<std::uint64_t, double> met;
        for (const detail::Pass& pass : passes) {
            if (met.contains(pass.key)) length = std::min<double>(length, pass.from - met[pass.key]);
            met[pass.key] = pass.from;
        }
        if (detail::WorldData::of(world).lap > 0) length = way.stage_length(0);
        const double free = std::floor(length / slot) - grid;
        capacity = limited(free, 0, 1e9);
        cars = options.cars.value_or(static_cast<int>(limited(free, 0, length / world.segment_length() / 30)));
        if (free < 0 && (length < 2 * reach || detail::WorldData::of(world).lap > 0) && options.rivals + players > 1)
            capacity = -1; // the grid meets itself
    }
};

inline void inspect_step(Checker& checker, double travel, const World& world) {
    checker.range("segments a step at top speed", travel / world.segment_length(), 0, 2000);
}

inline void inspect(Checker& checker, const TrafficOptions& options) {
    checker.item("traffic").range("cars", options.cars.value_or(0), 0, 1e6).range("rivals", options.rivals, 0, 1000);
    checker.range("oncoming", options.oncoming.value_or(0), 0, 1e6)
        .range("pace.slowest", options.pace.slowest, 0.01f, 10);
    checker.range("pace.fastest", options.pace.fastest, options.pace.slowest, 10);
    checker.range("rival_pace.slowest", options.rival_pace.slowest, 0.01f, 10);
    checker.range("rival_pace.fastest", options.rival_pace.fastest, options.rival_pace.slowest, 10);
    checker.range("look_ahead", options.look_ahead, 1, 1000).range("courtesy", options.courtesy, 0, 1);
    for (std::size_t i = 0; i < options.bodies.size(); ++i) inspect(checker.item("body", i), options.bodies[i]);
    for (std::size_t i = 0; i < options.rival_bodies.size(); ++i)
        inspect(checker.item("rival body", i), options.rival_bodies[i]);
}

} // namespace race_detail
} // namespace pseudo3d

#endif
