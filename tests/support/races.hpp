// Races that several suites set up by hand.
#pragma once

#include <pseudo3d/race.hpp>

namespace support {

inline constexpr double step = 1.0 / 60;

/// With this, nothing but a collision changes a car's speed or line.
inline constexpr pseudo3d::Handling frictionless{.coasting = 0, .off_road_drag = 0, .push = 0};

/// A race that is under way, with no cars but the players'.
inline pseudo3d::Race empty_race(const pseudo3d::World& world, int players = 1,
                                 const pseudo3d::Handling& handling = frictionless, int rate = 60) {
    return pseudo3d::Race{
        world, {.handling = handling, .traffic = {.cars = 0}, .players = players, .countdown = 0, .step = {rate}}};
}

/// Runs a race for `seconds`, with `drivers` or with one set of controls, and returns all its events.
template <class Drivers = pseudo3d::Controls>
std::vector<pseudo3d::Event> run_for(pseudo3d::Race& race, double seconds, Drivers drivers = {}) {
    std::vector<pseudo3d::Event> events;
    for (auto left = std::lround(seconds / step); left > 0; --left) {
        race.update(step, drivers);
        events.insert(events.end(), race.events().begin(), race.events().end());
    }
    return events;
}

inline std::vector<pseudo3d::Event> only(std::vector<pseudo3d::Event> events, pseudo3d::Event::Kind kind) {
    std::erase_if(events, [kind](const pseudo3d::Event& event) { return event.kind != kind; });
    return events;
}

inline auto autopilot_of(const pseudo3d::Race& race) {
    return [&race](int car) { return race.autopilot(car); };
}

inline std::vector<pseudo3d::Car> cars_of(const pseudo3d::Race& race) {
    return {race.cars().begin(), race.cars().end()};
}

} // namespace support
