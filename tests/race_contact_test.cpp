// Cars that touch one another, and cars that are held against scenery.
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/races.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

using Kind = p3::Event::Kind;

p3::World plain() { return circuit_of({{2000}}); }

p3::World with_rocks(std::vector<p3::Scenery> rocks, std::vector<p3::Guardrail> rails = {}) {
    return p3::World{
        p3::Level{.stages = {{.sections = {{.segments = 200, .props = std::move(rocks), .rails = std::move(rails)}}}},
                  .images = {{"rock", {.width = 600, .height = 500}}}}};
}

} // namespace

TEST_SUITE("race") {
    TEST_CASE("nose to tail, the slower car is pushed on and momentum is kept, whatever lap each is on") {
        for (const float mass : {1.0f, 4.0f, 0.25f}) {
            p3::Race race = empty_race(plain(), 2);
            race.player(0) = {.z = 1000, .speed = 12'000};
            race.player(1) = {.z = 402'000, .speed = 4800, .body = {.mass = mass}};
            const std::vector hits = only(run_for(race, 0.5), Kind::hit);
            REQUIRE(hits.size() == 2);
            CHECK((hits[0].other == hits[1].car && hits[1].other == hits[0].car));
            CHECK_NEAR(hits[0].time, 600.0 / 7200, 1e-6);
            CHECK_NEAR(hits[0].speed, 7200, 0.1);
            // They part at a fifth of the speed at which they closed.
            const double common = (12'000 + mass * 4800) / (1 + mass);
            CHECK_NEAR(race.player(0).speed, common - 1440 * mass / (1 + mass), 0.01);
            CHECK_NEAR(race.player(1).speed, common + 1440 / (1 + mass), 0.01);
        }
    }

    TEST_CASE("two equal cars that lean on each other stay mirror images, whichever is player 0") {
        std::vector<p3::Car> outcome;
        for (const int left : {0, 1}) {
            p3::Race race = empty_race(plain(), 2, {});
            race.player(left) = {.offset = -0.3f, .speed = 9000};
            race.player(1 - left) = {.offset = 0.3f, .speed = 9000};
            for (int i = 0; i < 120; ++i) {
                race.update(step, [&](int car) { return p3::Controls{car == left ? 1.0f : -1.0f, 1}; });
                const p3::Car &a = race.player(left), &b = race.player(1 - left);
                REQUIRE((a.offset == -b.offset && a.slide == -b.slide && a.z == b.z && a.speed == b.speed));
                REQUIRE(b.offset - a.offset >= 0.35f);
            }
            CHECK(race.touching(left));
            outcome.push_back(race.player(left));
        }
        CHECK(outcome[0] == outcome[1]);
    }

    TEST_CASE("a car that is leant on gives way, and a lighter one more") {
        const auto shoved = [](float mass) {
            p3::Race race = empty_race(plain(), 2);
            race.player(0) = {.offset = -0.5f, .speed = 9000};
            race.player(1) = {.speed = 9000, .body = {.mass = mass}};
            run_for(race, 0.3, [](int car) { return p3::Controls{car == 0 ? 1.0f : 0.0f}; });
            return race.player(1).offset;
        };
        CHECK(shoved(0.2f) > shoved(1) + 0.03f);
        CHECK(shoved(1) > 0.1f);
        CHECK(shoved(1000) < 0.001f);
    }

    TEST_CASE("closing at 12,000 + 6,000 head on is a hit at any step length") {
        for (const int rate : {10, 17, 60, 1000}) {
            for (const double gap : {2000.0, 2700.0, 3300.0}) {
                p3::Race race = empty_race(plain(), 2, frictionless, rate);
                race.player(0) = {.z = -1000, .speed = 12'000};
                race.player(1) = {.z = gap - 600, .speed = 6000, .oncoming = true};
                const std::vector hits = only(run_for(race, 0.5), Kind::hit);
                REQUIRE(hits.size() == 2);
                CHECK_NEAR(hits[0].time, gap / 18'000, 1e-6);
                CHECK_NEAR(hits[0].speed, 18'000, 1);
                CHECK(race.player(1).z - race.player(0).z >= 400);
                CHECK_NEAR(race.player(0).velocity() + race.player(1).velocity(), 6000, 0.01);
            }
        }
    }

    TEST_CASE("in a random pile-up no contact is faster than the two cars, and none gains energy or passes through") {
        int hits = 0;
        for (int seed = 0; seed < seeds(60); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            p3::Race race = empty_race(plain(), 8, frictionless, random.whole(10, 120));
            for (int i = 0; i < 8; ++i)
                race.player(i) = {.z = 900.0 * i,
                                  .offset = random.number(-0.1, 0.1),
                                  .speed = random.number(0, 12'000),
                                  .body = {.mass = random.number(0.5, 3)},
                                  .oncoming = random.chance(0.3)};
            const auto energy = [](const std::vector<p3::Car>& cars) {
                double sum = 0;
                for (const p3::Car& car : cars) sum += 1.0 * car.body.mass * car.speed * car.speed;
                return sum;
            };
            while (race.time() < 1.5) {
                const std::vector before = cars_of(race);
                race.update(0.008, p3::Controls{});
                for (const p3::Collision& hit : race.collisions()) {
                    ++hits;
                    REQUIRE(hit.speed <= std::abs(before[static_cast<std::size_t>(hit.player)].speed) +
                                             std::abs(before[hit.index].speed));
                }
                REQUIRE(energy(cars_of(race)) <= 1.000001 * energy(before));
                for (int i = 1; i < 8; ++i) REQUIRE(race.player(i).z - race.player(i - 1).z > 300);
            }
        }
        CHECK(hits > 600);
    }

    TEST_CASE("a car cannot be pushed through a rock or a rail, and stops the one that pushes") {
        p3::Race race = empty_race(with_rocks({{"rock", 0, 5000}}, {{.offset = 1.2f}}), 2, {});
        race.player(0) = {.z = 2000, .speed = 12'000, .body = {.mass = 50}};
        race.player(1) = {.z = 4500};
        run_for(race, 2, [](int car) { return p3::Controls{0, car == 0 ? 1.0f : 0.0f}; });
        CHECK_NEAR(race.player(1).z, 4800, 1);
        CHECK_NEAR(race.player(0).z, 4400, 2);
        CHECK_NEAR(race.player(0).speed, 0, 50);

        race.player(0) = {.z = 9000, .speed = 9000, .body = {.mass = 50}};
        race.player(1) = {.z = 9000, .offset = 0.6f, .speed = 9000};
        run_for(race, 1, [](int car) { return p3::Controls{car == 0 ? 1.0f : 0.0f, 0.75f}; });
        CHECK(race.player(1).offset <= 1.2f - 0.175f);
    }

    TEST_CASE("where two carriageways merge, moving cars never stop one another dead") {
        const p3::World world = circuit_of({{100}, {.segments = 100, .split = 3000}, {.segments = 100, .split = 0}});
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            p3::Race race{world, {.traffic = {.seed = seed, .rivals = 5}, .laps = 99}};
            float worst = 0;
            while (race.time() < 60) {
                const float before = race.player().speed;
                // It never lifts, and so meets whatever merges.
                race.update(step, p3::Controls{seed % 2 == 0 ? race.autopilot().steer : 0.01f, 1});
                if (before > 4000) worst = std::max(worst, 1 - race.player().speed / before);
            }
            CHECK(worst < 0.7f);
        }
    }

    TEST_CASE("a car that is held against a rock reads 0, and steering alone frees it") {
        for (const int rate : {10, 60, 1000}) {
            for (const float side : {-1.0f, 1.0f}) {
                p3::Race race = empty_race(with_rocks({{"rock", 0, 3000}}), 1, {}, rate);
                CHECK(only(run_for(race, 3, p3::Controls{0, 1}), Kind::hit).size() == 1);
                for (int i = 0; i < 10; ++i) {
                    race.update(0.013, p3::Controls{0, 1});
                    CHECK((race.player().speed == 0 && race.shown().speed == 0 && race.player().held));
                }
                run_for(race, 2, p3::Controls{side, 1});
                CHECK(race.player().z > 3500);
            }
        }
    }

    TEST_CASE("no heap of rocks beside the road traps a car that steers for the road") {
        int held = 0;
        for (int seed = 0; seed < seeds(40); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            std::vector<p3::Scenery> rocks;
            for (int i = 0; i < 30; ++i) rocks.push_back({"rock", random.number(1.3, 3), random.real(2000, 5000)});
            p3::Race race = empty_race(with_rocks(rocks), 1, {});
            race.player().offset = random.number(1.5, 2.8);
            run_for(race, 3, p3::Controls{0, 1});
            held += static_cast<int>(race.player().held);
            while (race.player().offset > 0.9f && race.time() < 20) race.update(step, p3::Controls{-1, 1});
            CHECK(race.player().offset <= 0.9f);
        }
        CHECK(held > 30);
    }

    TEST_CASE("a game can push, slow and spin any car, and give it a handling or a driver of its own") {
        p3::Race race{plain(), {.traffic = {.cars = 1, .rivals = 1}, .countdown = 0}};
        race.player().offset = 3;
        race.set_handling(1, {.top_speed = 5000});
        run_for(race, 8);
        CHECK_NEAR(race.car(1).speed, 0.89 * 5000, 1);
        CHECK(race.handling(2).top_speed == 12'000);
        CHECK_THROWS_WITH(race.set_handling(1, {.drift = -1}), "handling: drift is -1; allowed: 0 to 10");
        CHECK_THROWS_AS(race.set_handling(1, {.top_speed = 1e9f}), std::invalid_argument);

        race.car(1).spin = 360;
        const std::vector spins = only(run_for(race, 1), Kind::spin);
        REQUIRE(spins.size() == 2);
        CHECK((spins[0].car == 1 && spins[1].ends));
        CHECK_NEAR(spins[1].seconds, 360.0 / 540, 2 * step);
        CHECK((race.car(1).slip == 0 && race.car(1).speed < 3500));

        // The game drives the traffic, and leaves the player to the autopilot.
        race.set_driven(2, p3::Driven::by_game);
        race.set_driven(0, p3::Driven::by_autopilot);
        race.car(2).speed = 0;
        race.car(2).slide = 1200;
        const float lane = race.car(2).offset;
        run_for(race, 6, [](int car) {
            REQUIRE(car == 2);
            return p3::Controls{};
        });
        CHECK_NEAR(race.car(2).offset - lane, 1200.0 * 1200 / (2 * 6000) / 2000, 0.006);
        CHECK((race.car(2).speed == 0 && race.player().speed > 5000));
    }
}
