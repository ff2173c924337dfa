// Part of race/traffic.hpp: what traffic is made from, and the check that it fits its road.

#ifndef PSEUDO3D_RACE_TRAFFIC_OPTIONS_HPP
#define PSEUDO3D_RACE_TRAFFIC_OPTIONS_HPP

#include "car.hpp"

namespace pseudo3d {

/// A range of speeds, as shares of top speed, from 0.01 to 10.
struct Pace {
    float slowest = 0.25f, fastest = 0.75f;
};

struct TrafficOptions {
    std::uint64_t seed = 1;
    /// Besides the rivals; one in 30 segments if left out. All must fit in single file, each in twice the longest
    /// body's length, so that no narrowing can lock them. At most 1,000,000.
    std::optional<int> cars{};
    int rivals = 0;                      ///< 0 to 1,000
    std::vector<CarBody> bodies{};       ///< each car takes one at random; CarBody{} if there are none
    std::vector<CarBody> rival_bodies{}; ///< the rivals take them in turn; CarBody{} if there are none
    Pace pace{};                         ///< each car takes a speed at random
    Pace rival_pace{0.82f, 0.96f};       ///< spread evenly, with the fastest at the front of the grid
    int look_ahead = 20;                 ///< segments, beyond what it takes to brake; 1 to 1,000
    float courtesy = 0.5f;               ///< the share of the cars that move over for a player or rival; 0 to 1
    /// On a road that is no loop, traffic stays within this many segments of the first player: a car that strays
    /// comes back in the outer fifth at the other end. Keep that out of sight. 10 to 4,194,304.
    int keep_within = 200;
};

namespace race_detail {

/// The same numbers with every compiler and standard library.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_{seed} { share(); }

    /// In [0, 1).
    float share() {
        state_ = state_ * 6'364'136'223'846'793'005U + 1'442'695'040'888'963'407U;
        return static_cast<float>((state_ ^ (state_ << 21U)) >> 40U) / 16'777'216.0f;
    }

    /// From 0 to `count` - 1.
    std::size_t below(std::size_t count) {
        return static_cast<std::size_t>(static_cast<double>(share()) * static_cast<double>(count));
    }

private:
    std::uint64_t state_;
};

/// The greatest `size` among all the bodies in use.
[[nodiscard]] inline float greatest(const TrafficOptions& options, float CarBody::* size) {
    const bool plain = options.bodies.empty() || (options.rivals > 0 && options.rival_bodies.empty());
    float most = plain ? CarBody{}.*size : 0;
    for (const CarBody& body : options.bodies) most = std::max<float>(most, body.*size);
    for (const CarBody& body : options.rival_bodies) most = std::max<float>(most, body.*size);
    return most;
}

/// The room that traffic starts in.
struct Room {
    static constexpr int spare_slots = 3; ///< the player's, and one on either side of the grid
    double length = 0, slot = 0;
    int cars = 0;
    double capacity = 0; ///< for cars and rivals together

    template <Road R>
    Room(const R& road, const TrafficOptions& options) : slot{2.0 * greatest(options, &CarBody::length)} {
        const int segments = road.lap_segments() > 0 ? road.lap_segments() : 2 * options.keep_within;
        length = segments * static_cast<double>(road.segment_length());
        capacity = limited(std::floor(length / slot) - spare_slots, 0, 1e9);
        cars = options.cars.value_or(static_cast<int>(limited(capacity - options.rivals, 0, segments / 30.0)));
    }
};

} // namespace race_detail

/// The first fault in `options`, such as more cars than fit `road`; empty if there is none.
template <Road R>
[[nodiscard]] std::string error_in(const R& road, const TrafficOptions& options) {
    Checker checker;
    checker.item("traffic").range("cars", options.cars.value_or(0), 0, 1e6).range("rivals", options.rivals, 0, 1000);
    checker.range("pace.slowest", options.pace.slowest, 0.01f, 10);
    checker.range("pace.fastest", options.pace.fastest, options.pace.slowest, 10);
    checker.range("rival_pace.slowest", options.rival_pace.slowest, 0.01f, 10);
    checker.range("rival_pace.fastest", options.rival_pace.fastest, options.rival_pace.slowest, 10);
    checker.range("look_ahead", options.look_ahead, 1, 1000).range("courtesy", options.courtesy, 0, 1);
    checker.range("keep_within", options.keep_within, 10, max_segments);
    for (std::size_t i = 0; i < options.bodies.size(); ++i)
        race_detail::inspect(checker.item("body", i), options.bodies[i]);
    for (std::size_t i = 0; i < options.rival_bodies.size(); ++i)
        race_detail::inspect(checker.item("rival body", i), options.rival_bodies[i]);
    if (!checker.error().empty()) return checker.error();

    const race_detail::Room room{road, options};
    if (room.cars + options.rivals <= room.capacity) return {};
    return "traffic: " + std::to_string(room.cars) + " cars and " + std::to_string(options.rivals) +
           " rivals do not fit the road; it has room for " + Checker::text(room.capacity) + " in all";
}

} // namespace pseudo3d

#endif
