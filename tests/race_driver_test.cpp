// Drivers that look ahead: bends, what stands in the road, and oncoming lanes.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/races.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

using Kind = p3::Event::Kind;

p3::World two_way(std::vector<p3::StageSection> sections, bool loop, bool keep_left = false) {
    return p3::World{p3::Level{.stages = {{.sections = std::move(sections), .loop = loop}}, .keep_left = keep_left}};
}

} // namespace

TEST_SUITE("race") {
    TEST_CASE("the autopilot brakes before a hairpin, and keeps to the road on random hard bends") {
        for (int seed = 0; seed < seeds(30); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            p3::TrackBuilder builder;
            builder.section({400}).section({52, 16});
            for (int i = 0; i < 12 && seed > 0; ++i)
                builder.section({random.whole(8, 90), random.number(-1, 1) * random.number(0, 24)});
            const p3::Track track = builder.section({200}).build();
            p3::Car car;
            float worst = 0;
            int steps = 0;
            for (; steps < 6000 && car.z < track.length(); ++steps) {
                car = p3::drive(track, car, p3::autopilot(track, car), {}, step);
                worst = std::max(worst, std::abs(car.offset));
            }
            CHECK(worst < 0.825f); // no wheel leaves the road
            CHECK(steps < (seed == 0 ? 18 * 60 : 6000));
        }
    }

    TEST_CASE("the autopilot alone passes a car that it is told of") {
        const p3::Track track = p3::TrackBuilder{}.section({2000}).build();
        std::array cars{p3::Car{.speed = 12'000}, p3::Car{.z = 20'000}};
        for (int i = 0; i < 180; ++i) {
            cars[0] = p3::drive(track, cars[0], p3::autopilot(track, cars[0], cars), {}, step);
            REQUIRE((std::abs(cars[0].z - 20'000) > 400 || std::abs(cars[0].offset) > 0.35f));
        }
        CHECK(cars[0].z > 34'000);
    }

    TEST_CASE("every car gets past a player who stays on the grid of a road with two lanes") {
        p3::Race race{circuit_of({{.segments = 1000, .lanes = 2, .half_width = 1400}}),
                      {.traffic = {.cars = 20, .rivals = 3}}};
        CHECK(only(run_for(race, 150), Kind::hit).empty());
        for (int rival = 1; rival <= 3; ++rival) CHECK(race.timer(rival).finished());
        for (const p3::Car& car : race.cars().subspan(1)) CHECK(car.z > 400'000);
    }

    TEST_CASE("every car goes round solid props and walls on the road, in both directions") {
        p3::Level level{.stages = {{.sections = {{.segments = 900, .lanes = 4, .oncoming = 2}}, .loop = true}},
                        .images = {{"rock", {.width = 900}}}};
        p3::StageSection& road = level.stages[0].sections[0];
        road.props = {{"rock", 0.75f, 20'000}, {"rock", 0.25f, 50'000}, {"rock", -0.5f, 80'000}, {"rock", 0, 110'000}};
        road.strips = {{140'000, 150'000, {0.3f}, {0.3f, 500}}};
        p3::Race race{p3::World{level}, {.traffic = {.cars = 12, .rivals = 2}, .laps = 99}};
        const std::vector start = cars_of(race);
        const std::vector events = run_for(race, 100, autopilot_of(race));
        CHECK(only(events, Kind::hit).empty());
        CHECK(only(events, Kind::off_road).empty());
        for (std::size_t i = 0; i < start.size(); ++i)
            CHECK(start[i].direction() * (race.cars()[i].z - start[i].z) > 180'000);
    }

    TEST_CASE("among random hazards, forks and oncoming lanes, no car is left standing") {
        int hits = 0, off_road = 0;
        for (const int seed :
             {0, 1, 2, 3, 4, 8, 68, 92, 104, 338, 359, 412, 834, 1795, 2161}) { // those from 8 on have had cars stuck
            CAPTURE(seed);
            Random random{seed};
            p3::Level level = random_level(random, seed);
            furnish_at_random(random, level);
            p3::Race race{
                p3::World{level},
                {.traffic = {.seed = static_cast<std::uint64_t>(seed), .rivals = 3}, .players = 2, .laps = 99}};
            const std::vector events = run_for(race, 45, autopilot_of(race));
            hits += static_cast<int>(only(events, Kind::hit).size());
            off_road += static_cast<int>(only(events, Kind::off_road).size());
            std::vector<float> fastest(200);
            for (int i = 0; i < 15; ++i) {
                run_for(race, 1, autopilot_of(race));
                for (std::size_t car = 0; car < race.cars().size(); ++car)
                    fastest.at(car) = std::max(fastest.at(car), race.cars()[car].speed);
            }
            for (std::size_t car = 0; car < race.cars().size(); ++car) CHECK(fastest[car] > 1000);
        }
        CHECK(hits < 24);
        CHECK(off_road == 0);
    }

    TEST_CASE("oncoming traffic keeps to its own side, for driving on the right or the left") {
        for (const bool keep_left : {false, true}) {
            for (const bool loop : {false, true}) {
                const p3::World world =
                    two_way({{.segments = 700, .curve = 3, .lanes = 4, .oncoming = 2}, {5000, -2}}, loop, keep_left);
                p3::Race race{world, {.traffic = {.cars = 12, .oncoming = loop ? 150 : 12}, .countdown = 0}};
                int wrong = 0, met = 0, hits = 0;
                for (int i = 0; i < 40 * 60; ++i) {
                    for (const p3::Event& event : run_for(race, step, autopilot_of(race))) {
                        met += static_cast<int>(event.kind == Kind::pass && race.car(event.other.value_or(0)).oncoming);
                        hits += static_cast<int>(event.kind == Kind::hit);
                    }
                    for (const p3::Car& car : race.cars().subspan(1))
                        if (car.presence > 0 && car.z > 0)
                            wrong += static_cast<int>((car.offset > 0) != (car.oncoming == keep_left) || car.speed < 0);
                }
                CHECK(wrong == 0);
                CHECK(hits == 0);
                CHECK(met > 40);
            }
        }
    }

    TEST_CASE("oncoming cars are present only in their lanes, never fade quickly, and take no allocation") {
        const p3::World world =
            two_way({{.segments = 300}, {.segments = 400, .oncoming = 1}, {.segments = 300, .oncoming = 0}}, true);
        p3::Race race{world, {.traffic = {.cars = 20, .rivals = 3}, .laps = 99, .countdown = 0}};
        std::vector before = cars_of(race);
        int outside = 0, sudden = 0, present = 0;
        const auto used = allocations_in([&] {
            while (race.time() < 90) {
                race.update(step, autopilot_of(race));
                for (std::size_t i = 0; i < before.size(); ++i) {
                    const p3::Car& car = race.cars()[i];
                    sudden += static_cast<int>(std::abs(car.presence - std::exchange(before[i], car).presence) > 0.04f);
                    if (!car.oncoming || car.presence <= 0) continue;
                    ++present;
                    outside +=
                        static_cast<int>(!p3::within(p3::wrap(car.z, 200'000), 60'000, 140'000) || car.offset > -0.33f);
                }
            }
        });
        CHECK((outside == 0 && sudden == 0 && used.count == 0));
        CHECK(present > 90 * 60 * 4); // of the 8 that would be on two fifths of the lap
    }

    TEST_CASE("on one lane each way a rival overtakes when the way is clear, and traffic waits") {
        const p3::World world = two_way({{.segments = 6000, .lanes = 2, .oncoming = 1}}, true);
        p3::Race race{world,
                      {.traffic = {.cars = 30, .rivals = 1, .pace = {0.3f, 0.4f}, .oncoming = 10}, .countdown = 0}};
        race.player().offset = 3;
        const std::vector events = run_for(race, 60);
        CHECK(only(events, Kind::hit).empty());
        CHECK(race.car(1).z > 60 * 7000);
        for (const p3::Car& car : race.cars().subspan(2)) CHECK((car.offset < 0) == car.oncoming);
    }

    TEST_CASE("a level that gains oncoming lanes while it is being raced gains their traffic") {
        p3::Race race{two_way({{900}}, false), {.countdown = 0}};
        run_for(race, 1);
        race.move_to(two_way({{.segments = 900, .oncoming = 1}}, false));
        run_for(race, 12);
        CHECK(std::count_if(race.cars().begin(), race.cars().end(),
                            [](auto& car) { return car.oncoming && car.presence == 1; }) > 3);
    }
}
