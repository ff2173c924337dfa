// Races through forks, joins and endless levels, with several players.
#include <pseudo3d/race.hpp>
#include <pseudo3d/view.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/pictures.hpp"
#include "support/races.hpp"

namespace p3 = pseudo3d;
using support::straight;
using support::world_of;

namespace {

using support::step;

p3::Controls toward(const p3::Car& car, float offset) { return {(offset - car.offset) * 6, 1, 0}; }

p3::Stage bend(const char* name, float curve, std::vector<std::string> next) {
    return {name, {{400, curve}}, std::move(next)};
}

p3::World diamond() { return world_of({bend("a", 0, {"b", "c"}), bend("b", 2, {"a"}), bend("c", -2, {"a"})}); }

p3::World endless() {
    p3::Level level{.stages = {straight("start", 300)}};
    level.generate = [](std::uint64_t seed) {
        const float curve = static_cast<float>(seed % 9) - 4;
        return std::vector{bend("a", curve, {"b", "c"}), straight("b", 100, {"d"}), straight("c", 100, {"d"}),
                           bend("d", -curve, {})};
    };
    return p3::World{level};
}

/// Drives one player until `z`, and returns the most that they moved sideways in a step.
template <p3::Drivers F>
float drive_to(p3::Race& race, double z, F drivers) {
    float jump = 0, last = p3::x_of(race.way(), race.player());
    while (race.player().z < z) {
        race.update(step, drivers);
        jump = std::max(jump, std::abs(p3::x_of(race.way(), race.player()) - last));
        last = p3::x_of(race.way(), race.player());
        REQUIRE(race.time() < 120);
    }
    return jump;
}

std::vector<double> state_of(const p3::Race& race) {
    std::vector<double> state;
    for (const p3::Car& car : race.cars()) state.insert(state.end(), {car.z, car.offset, car.speed, 1.0 * car.stage});
    return state;
}

} // namespace

TEST_SUITE("race") {
    TEST_CASE("through forks, the same controls give the same race at any frame rate, and a copy is a snapshot") {
        const p3::World world = diamond();
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const p3::RaceOptions options{.traffic = {.seed = seed, .rivals = 5}, .players = 2};
            std::vector<p3::Controls> tape;
            p3::Race first{world, options};
            for (int frame = 0; frame < 30 * 60; ++frame)
                first.update(step, [&](int player) { return tape.emplace_back(first.autopilot(player)); });
            for (const int rate : {30, 144}) {
                p3::Race race{world, options};
                std::size_t next = 0;
                for (int frame = 0; frame < 30 * rate; ++frame) {
                    if (frame == 17 * rate) race = p3::Race{race};
                    race.update(1.0 / rate, [&](int) { return tape.at(next++); });
                }
                CHECK(state_of(race) == state_of(first));
            }
        }
    }

    TEST_CASE("a late swerve ends in the stage of the road that the car is on") {
        const p3::World world =
            world_of({straight("a", 400, {"left", "right"}), straight("left", 400), straight("right", 400)});
        int lefts = 0;
        for (double swerve = 32'000; swerve < 52'000; swerve += 1000) { // the roads part from 40,000
            p3::Race race{world, {.traffic = {.cars = 0}, .countdown = 0}};
            int held = 0;
            const auto driver = [&](int) {
                if (race.player().z < swerve) return toward(race.player(), 0.3f);
                return ++held < 45 ? p3::Controls{-1, 1} : race.autopilot();
            };
            CHECK(drive_to(race, 70'000, driver) < 250);
            const p3::Segment road = p3::segment_at(race.way(), race.player().z);
            const bool left = std::abs(p3::x_of(race.way(), race.player()) - road.centers[0]) < road.half_width;
            CHECK(p3::on_road(race.way(), race.player()));
            CHECK(drive_to(race, 85'000, driver) < 250);
            CHECK(race.player().stage == (left ? 1 : 2));
            lefts += static_cast<int>(left);
        }
        CHECK(lefts > 3);
        CHECK(lefts < 17);
    }

    TEST_CASE("a fork that leads straight into a join moves no car sideways, forward or in reverse, at any sight") {
        for (const int sight : {20, 100, 300}) {
            for (const float side : {-0.3f, 0.3f}) {
                const p3::World world{
                    p3::Level{.stages = {straight("a", 400, {"b", "b"}), straight("b", 400)}, .sight = sight}};
                p3::Race race{world, {.traffic = {.cars = 0}, .countdown = 0}};
                CHECK(drive_to(race, 82'000, [&](int) { return toward(race.player(), side); }) < 250);
                for (int i = 0; i < 300; ++i) {
                    race.update(step, p3::Controls{.brake = 1});
                    REQUIRE(std::abs(p3::x_of(race.way(), race.player())) < 1000);
                }
                CHECK(race.player().z < 80'000);
                CHECK(race.player().anchor == p3::anchor_beside(side));
            }
        }
    }

    TEST_CASE("each of three roads that join in a tunnel is open to drive, and closed to the sky") {
        p3::Level level = support::grey_level({});
        level.stages = {straight("a", 300, {"all", "b"}),
                        straight("b", 300, {"all", "c"}),
                        straight("c", 50, {"all"}),
                        {"all", {{.segments = 600, .tunnel = p3::Tunnel{}}}}};
        const p3::World world{level};
        p3::View view{world};
        support::Picture picture{160, 90};
        for (const int way_in : {0, 1, 2}) {
            CAPTURE(way_in);
            p3::Race race{world, {.traffic = {.cars = 0, .rivals = 0}, .countdown = 0}};
            const p3::Car& car = race.player(0);
            const auto inside = [&] { return car.stage == 3 ? car.z - race.way(0).stage_start(car.z) : 0; };
            std::size_t hits = 0;
            std::ptrdiff_t sky = 0;
            for (int count = 0; count < 2000 && inside() < 50'000; ++count) {
                race.update(step, toward(car, car.stage < way_in ? 0.5f : -0.5f));
                hits += race.collisions().size();
                if (count % 20 != 0 || inside() < 26'000) continue;
                view.paint_mirror(race, 0, picture.canvas.viewport(), picture.canvas);
                sky += picture.count(support::magenta);
            }
            CHECK(inside() >= 50'000);
            CHECK(hits == 0);
            CHECK(sky == 0);
        }
    }

    TEST_CASE("the rails of the other branch never hit a car where a fork ends") {
        p3::Level level{.stages = {straight("a", 300, {"b", "c"}), straight("b", 300), straight("c", 300)}};
        for (p3::Stage& stage : level.stages) stage.sections[0].rails = {{.offset = -1.3f}, {.offset = 1.3f}};
        p3::Race race{p3::World{level}, {.traffic = {.cars = 0}}};
        float hardest = 0;
        const float jump = drive_to(race, 62'000, [&](int) {
            for (const p3::Collision& hit : race.collisions()) hardest = std::max(hardest, hit.speed);
            return toward(race.player(), race.player().z < 52'000 ? 0.4f : -2.5f);
        });
        CHECK(jump < 250);
        CHECK(hardest < 12'000);
        CHECK(race.player().stage == 2);
    }

    TEST_CASE("a rival takes as long over stages as over the same road in one piece, however far from the player") {
        const p3::StageSection right{150, 6}, left{150, -6};
        p3::Stage whole{"whole"};
        std::vector<p3::Stage> stages;
        for (int i = 0; i < 6; ++i) {
            whole.sections.insert(whole.sections.end(), {right, left});
            stages.push_back({std::to_string(i), {right, left}, {std::to_string(i + 1)}});
        }
        stages.back().next.clear();
        const auto time_in = [](const p3::World& world) {
            p3::Race race{world, {.traffic = {.cars = 0, .rivals = 1}, .countdown = 0}};
            while (!race.timer(1).finished() && race.time() < 200) race.update(0.25, p3::Controls{});
            return race.timer(1).time();
        };
        const double expected = time_in(world_of({whole}));
        CHECK(expected > 1.3 * 360'000 / (0.89 * 12'000)); // bends of 6 cost it over a third
        CHECK_NEAR(time_in(world_of(stages)), expected, 0.01);
    }

    TEST_CASE("in an endless level every rival near the player is seen, unless it is on the other branch") {
        p3::Race race{endless(), {.traffic = {.rivals = 5, .rival_pace = {0.93f, 1}}, .countdown = 0}};
        int near = 0, seen = 0;
        for (int i = 0; i < 4 * 120; ++i) {
            race.update(0.25, [&](int) { return race.autopilot(); });
            std::array<bool, 6> shown{};
            race.for_each_in_sight(0, [&](std::size_t index, const p3::Car& car) {
                if (index < shown.size()) shown[index] = car.body.tint.a > 0;
            });
            for (int rival = 1; rival <= 5; ++rival) {
                const double z = race.shown(rival).z;
                if (std::abs(z - race.shown().z) > 28'000) continue;
                ++near;
                seen += static_cast<int>(shown[static_cast<std::size_t>(rival)]);
                const bool plain = !race.way(rival).anchor_at(z) && race.way(rival).name_at(z) == race.way().name_at(z);
                if (plain) CHECK(shown[static_cast<std::size_t>(rival)]);
            }
        }
        CHECK(near > 200);
        CHECK(4 * seen > 3 * near);
    }

    TEST_CASE("players on different branches neither see nor hit each other, and each has traffic") {
        const p3::World world = world_of({straight("a", 300, {"b", "c"}), straight("b", 3000), straight("c", 3000)});
        p3::Race race{world, {.traffic = {.cars = 12}, .players = 2, .countdown = 0}};
        while (race.player(1).z < 300'000) {
            race.update(step, [&](int player) {
                const p3::Car& car = race.player(player);
                return car.z < 30'000 ? toward(car, player == 0 ? -0.5f : 0.5f) : race.autopilot(player);
            });
        }
        REQUIRE((race.player(0).stage == 1 && race.player(1).stage == 2));
        race.player(0) = race.player(1);
        race.update(step, p3::Controls{.throttle = 1});
        for (const p3::Collision& hit : race.collisions()) CHECK(hit.index > 1);
        for (const int player : {0, 1}) {
            race.for_each_in_sight(player, [&](std::size_t, const p3::Car& car) { CHECK(car.stage == 1 + player); });
            const auto around = [&](const p3::Car& car) {
                return car.stage == 1 + player && std::abs(car.z - race.player(player).z) < 50'000;
            };
            CHECK(std::count_if(race.cars().begin() + 2, race.cars().end(), around) >= 6);
        }
    }

    TEST_CASE("a finish gate ends the race, and the road runs on past the last stage") {
        p3::Level level{.stages = {straight("only", 600)}};
        level.stages[0].sections[0].gates = {{100'000, p3::Gate::Kind::finish}};
        p3::Race race{p3::World{level}, {.traffic = {.cars = 0, .rivals = 3, .rival_pace = {0.5f, 0.6f}}}};
        for (int i = 0; i < 4 * 40; ++i) race.update(0.25, [&](int) { return race.autopilot(); });
        CHECK((race.timer().laps() == 1 && race.place() == 1));
        for (int racer = 0; racer < 4; ++racer) CHECK(race.timer(racer).finished());
        CHECK(race.player().z > 300'000);
    }

    TEST_CASE("on branches of 400 and 700 segments, gates are at each one's own places and progress counts alike") {
        p3::Level level{.stages = {straight("a", 300, {"b", "c"}), straight("b", 400, {"d"}), straight("c", 700, {"d"}),
                                   straight("d", 200)}};
        for (const std::size_t i : {1U, 2U})
            level.stages[i].sections[0].gates = {{level.stages[i].sections[0].segments * 200.0 - 1000}};
        p3::Race race{p3::World{level}, {.traffic = {.cars = 0}, .players = 2, .countdown = 0}};
        std::array<double, 2> gate{}, halfway{}, at_join{};
        while (!race.timer(1).finished()) {
            race.update(step, [&](int player) { return toward(race.player(player), player == 0 ? -0.5f : 0.5f); });
            for (const p3::Crossing& crossing : race.crossings()) {
                if (!crossing.checkpoint) continue;
                gate.at(static_cast<std::size_t>(crossing.racer)) = race.player(crossing.racer).z;
                CHECK(crossing.stage == 1 + crossing.racer);
            }
            for (const std::size_t i : {0U, 1U}) {
                const double z = race.player(static_cast<int>(i)).z, length = i == 0 ? 80'000 : 140'000;
                if (z < 60'000 + length / 2) halfway[i] = race.timer(static_cast<int>(i)).progress();
                if (z < 70'000 + length) at_join[i] = race.timer(static_cast<int>(i)).progress();
            }
        }
        CHECK_NEAR(gate[0], 139'100, 100);
        CHECK_NEAR(gate[1], 199'100, 100);
        for (const double progress : halfway) CHECK_NEAR(progress, 130'000, 400);
        for (const double progress : at_join) CHECK_NEAR(progress, 210'000, 200);
        CHECK(race.place(0) == 1);
    }

    TEST_CASE("a road that comes round without passing the start ends a lap each time") {
        p3::Race race{world_of({straight("lead", 50, {"ring"}), straight("ring", 200, {"ring"})}),
                      {.traffic = {.cars = 0}, .laps = 2}};
        drive_to(race, 89'000, [&](int) { return race.autopilot(); });
        CHECK(race.timer().lap() == 2);
        CHECK_FALSE(race.timer().finished());
        drive_to(race, 90'000, [&](int) { return race.autopilot(); });
        CHECK(race.timer().finished());
    }

    TEST_CASE("the autopilot backs out of a dead end behind a rail") {
        const p3::World world =
            world_of({{"a", {{40}, {.segments = 60, .rails = {{}}}, {.segments = 60, .tunnel = p3::Tunnel{}}}}});
        p3::Race race{world, {.traffic = {.cars = 0}, .countdown = 0}};
        race.player() = {.z = 15'000, .offset = 2};
        while (!race.timer().finished() && race.time() < 40) race.update(0.25, [&](int) { return race.autopilot(); });
        CHECK(race.timer().finished());
    }

    TEST_CASE("a race goes on in an edited level with every car where it was") {
        p3::Level level{.stages = {straight("a", 300, {"b", "c"}), straight("b", 900), straight("c", 900)}};
        p3::Race race{p3::World{level}, {.traffic = {.rivals = 2}, .countdown = 0}};
        drive_to(race, 90'000,
                 [&](int) { return race.player().z < 30'000 ? toward(race.player(), 0.6f) : race.autopilot(); });
        const std::vector<double> before = state_of(race);
        level.stages[2].sections[0].curve = 3;
        race.move_to(p3::World{level});
        CHECK(state_of(race) == before);
        CHECK(race.way().name_at(90'000) == "c");
        CHECK(p3::segment_at(race.way(), 120'000).curve == 3);
    }

    TEST_CASE("a race through forks and joins allocates nothing, nor does a warm copy of it") {
        const p3::Race first{diamond(), {.traffic = {.rivals = 3}, .laps = 1000}};
        p3::Race race = first;
        race.update(0, p3::Controls{});
        const auto used = support::allocations_in([&] {
            for (int i = 0; i < 4 * 60; ++i) race.update(0.25, [&](int) { return race.autopilot(); });
        });
        CHECK(race.timer().lap() > 2);
        CHECK(used.count == 0);
    }
}
