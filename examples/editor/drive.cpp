#include "drive.hpp"

#include "common/level.hpp"

namespace editor {
namespace {

/// The level with the player's car, in each of its poses.
p3::Level with_player(p3::Level level) {
    for (const auto& named : demo::with_turning_cars({}).images)
        if (named.second.id >= demo::image::player && named.second.id < demo::image::player + demo::lean_poses)
            level.images.insert(named);
    return level;
}

/// A race moves a car's way along only in a step.
void put_car(p3::Race& race, const p3::Position& place) {
    p3::Car& car = race.player();
    car.z = place.z;
    car.offset = 0;
    car.speed = 0;
    car.anchor = place.anchor;
    race.update(2.0 / p3::StepOptions{}.rate, p3::Controls{});
}

} // namespace

std::optional<p3::Race> start_drive(Workshop& workshop, const Route& route, double distance, std::string& error) {
    const p3::Level level = with_player(workshop.level());
    const std::optional<p3::World> world = p3::World::try_build(level, error);
    if (!world) return {};
    const demo::CarFrame frame = demo::car_frame(demo::image::player);
    const p3::RaceOptions options{.player = {demo::image::player, frame.width, frame.height},
                                  .handling = {.gravity = 11'000, .drift = 0.4f},
                                  .traffic = {.cars = 0},
                                  .countdown = 0};
    error = p3::error_in(*world, options);
    if (!error.empty()) return {};
    workshop.load_stock(level);
    p3::Race race{*world, options};
    for (const p3::Position& stop : route.stops()) put_car(race, stop);
    put_car(race, route.at(distance).first);
    return race;
}

} // namespace editor
