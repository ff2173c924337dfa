// Drifts, slipstreams, flights, banks, traction and pickups, and the events of each.
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/races.hpp"

#include <set>

namespace p3 = pseudo3d;
using namespace support;

namespace {

using Kind = p3::Event::Kind;

constexpr p3::Handling heavy{.coasting = 0, .push = 0, .gravity = 10'000};

p3::Level with_things(std::vector<p3::StageSection> sections) {
    p3::Level level{.stages = {{.sections = std::move(sections), .loop = true}}};
    level.looks = {{"ice", {}}, {"beach", {}}};
    level.traction = {{"ice", {.on_road = {.grip = 0.5f}}}, {"beach", {.off_road = {.drag = 0.4f}}}};
    level.images = {{"oil", {.id = 1, .width = 800, .height = 100, .traction = p3::Traction{.grip = 0.1f}}},
                    {"pad", {.id = 2, .width = 800, .traction = p3::Traction{.boost = 1.25f}}},
                    {"coin", {.id = 3, .width = 300, .height = 300, .pickup = 15.0f}},
                    {"log", {.id = 4, .width = 4000, .height = 300}}};
    return level;
}

/// The steering that a car is short of, from what it loses in a quarter of a second of full steering at top speed, in
/// the middle of a bend.
float run_wide(float curve, float bank, const p3::Handling& handling = {}) {
    p3::Race race = empty_race(circuit_of({{.segments = 1000, .curve = curve, .bank = bank}}), 1, handling);
    race.player() = {.z = 100'000, .speed = 12'000, .slip = handling.drift > 0 ? 30 * curve / 5 : 0};
    run_for(race, 0.25, p3::Controls{curve / 5, 1});
    return -2 * race.player().offset * curve / 5;
}

} // namespace

TEST_SUITE("race") {
    TEST_CASE("a bank into a bend lessens its push, and one away from it adds to it") {
        const double tilt = std::tan(20 * 3.14159265 / 180);
        for (const float side : {-1.0f, 1.0f}) {
            CHECK_NEAR(run_wide(5 * side, 0), 1.5 - 1, 1e-4);
            CHECK_NEAR(run_wide(5 * side, 20 * side), 1.5 * (1 - tilt) - 1, 1e-4);
            CHECK_NEAR(run_wide(5 * side, -20 * side), 1.5 * (1 + tilt) - 1, 1e-4);
        }
    }

    TEST_CASE("a drift holds a bend that grip does not") {
        for (const float side : {-1.0f, 1.0f})
            CHECK_NEAR(run_wide(5 * side, 0, {.drift = 0.5f, .drift_drag = 0}), 0, 1e-4);
    }

    TEST_CASE("the handbrake starts a drift, which turns the car and lays marks until the wheel is let go") {
        p3::Race race =
            empty_race(circuit_of({{.segments = 1000, .half_width = 20'000}}), 1, {.steering = 0.2f, .drift = 0.5f});
        race.player().speed = 9000;
        CHECK(run_for(race, 0.5, p3::Controls{-1, 0.75f}).empty());
        CHECK(race.marks().size() == 0);
        const std::vector began = run_for(race, step, p3::Controls{-1, 0.75f, 0, true});
        REQUIRE(began.size() == 1);
        CHECK((began[0].kind == Kind::drift && !began[0].ends));
        const double from = race.player().z;
        run_for(race, 1, p3::Controls{-1, 0.75f});
        CHECK(race.player().slip == -30);
        const std::vector ended = run_for(race, 1, p3::Controls{0, 0.75f});
        REQUIRE(ended.size() == 1);
        CHECK_NEAR(ended[0].seconds, 1, 1.5 * step);
        CHECK(race.player().slip == 0);
        double length = 0;
        race.marks().for_each(race.way(), from, race.player().z,
                              [&](const p3::Mark& mark) { length += mark.to.z - mark.from.z; });
        CHECK_NEAR(length / 2, 9000 * (1 + (22 - 8) / 120.0), 400); // each wheel's, while the slip is over 8 degrees
    }

    TEST_CASE("with the released handling nothing drifts, flies or drafts") {
        p3::Race race{circuit_of({{100, 6, 9000}, {40, -6, -9000}}), {.traffic = {.cars = 9, .rivals = 3}}};
        for (const p3::Event& event : run_for(race, 30, [&](int) { return p3::Controls{race.autopilot().steer, 1}; }))
            CHECK((event.kind == Kind::hit || event.kind == Kind::pass || event.kind == Kind::off_road));
        CHECK(race.marks().size() == 0);
    }

    TEST_CASE("a slipstream raises the top speed close behind a car, and nowhere else") {
        const auto speed_at = [](double gap, float offset, bool oncoming = false) {
            p3::Race race = empty_race(circuit_of({{5000}}), 2, {.slipstream = 0.1f});
            race.player() = {.speed = 12'000};
            const std::vector events = run_for(race, 2, [&](int car) {
                race.player(1) = {.z = race.player().z + gap, .offset = offset, .speed = 12'000, .oncoming = oncoming};
                return p3::Controls{0, car == 0 ? 1.0f : 0.0f};
            });
            CHECK(only(events, Kind::slipstream).size() == (race.player().draft > 0 ? 1 : 0));
            return race.player().speed;
        };
        CHECK_NEAR(speed_at(2000, 0.1f), 13'200, 0.1);
        for (const float speed : {speed_at(6000, 0), speed_at(-2000, 0), speed_at(2000, 0.4f), speed_at(2000, 0, true)})
            CHECK(speed == 12'000);
    }

    TEST_CASE("a car leaves a crest that falls away faster than gravity, and only such a crest") {
        // The hill is 1,500 (1 - cos(pi z / 10,000)), whose slope falls by 1.48e-4 for each unit at the top.
        const p3::World hill = circuit_of({{50}, {50, 0, 3000}, {50, 0, -3000}, {200}});
        for (const int rate : {20, 60, 240}) {
            const auto flights = [&](float speed) {
                p3::Race race = empty_race(hill, 1, heavy, rate);
                race.player().speed = speed;
                return only(run_for(race, 40'000 / speed), Kind::flight).size();
            };
            CHECK(flights(0.98f * std::sqrt(10'000 / 1.48e-4f)) == 0);
            CHECK(flights(1.2f * std::sqrt(10'000 / 1.48e-4f)) == 2);
        }
    }

    TEST_CASE("off a jump a car flies a parabola, cannot steer or brake, clears what is under it, and lands") {
        // It leaves a lip 300 high at z = 6,500, rising at a fifth of its speed.
        const p3::World world{
            with_things({{.segments = 400, .props = {{"log", 0, 10'000}}, .jumps = {{5000, 0, 1200, 1500, 300}}}})};
        p3::Race race = empty_race(world, 2, heavy);
        race.player(0) = {.speed = 12'000};
        race.player(1) = {.z = 9000};
        const auto drivers = [&](int car) {
            return car == 0 && race.player().flying ? p3::Controls{1, 0, 1} : p3::Controls{};
        };
        std::vector<p3::Event> events;
        while (events.size() < 2 && race.time() < 3) {
            for (const p3::Event& event : run_for(race, step, drivers))
                if (event.kind != Kind::pass) events.push_back(event);
            const double t = (race.player().z - 6500) / 12'000;
            if (race.player().flying) CHECK_NEAR(race.player().lift, 300 + 2400 * t - 5000 * t * t, 50);
        }
        REQUIRE(only(events, Kind::flight).size() == 2);
        const double impact = std::sqrt(2400.0 * 2400 + 2 * 10'000 * 300);
        CHECK_NEAR(events[1].seconds, (2400 + impact) / 10'000, 2 * step);
        CHECK_NEAR(events[1].speed, impact, 200);
        CHECK((race.player().offset == 0 && race.player().speed == 12'000 && race.player().lift == 0));

        p3::Race grounded = empty_race(world);
        grounded.player().speed = 12'000;
        const std::vector hits = run_for(grounded, 1);
        REQUIRE(hits.size() == 1);
        CHECK(hits[0].id == 4);
    }

    TEST_CASE("a car that meets a jump from the side or behind rides up on to it, and does not leap there") {
        const p3::World world = circuit_of({{.segments = 400, .jumps = {{5000, 0, 1200, 3000, 600}}}});
        for (const p3::Handling& handling : {heavy, support::frictionless}) {
            for (const p3::Car& car : {p3::Car{.z = 7500, .offset = 0.6f, .slide = -4000},
                                       p3::Car{.z = 8100, .speed = 1200, .oncoming = true}}) {
                p3::Race race = empty_race(world, 1, handling);
                race.player() = car;
                for (int i = 0; i < 20; ++i) {
                    const float before = race.player().lift;
                    run_for(race, step);
                    CHECK(race.player().lift - before < 450.0f / 6);
                }
                CHECK_NEAR(race.player().lift, (race.player().z - 5000) / 5, 0.01);
            }
        }
    }

    TEST_CASE("a car that jumps in a tunnel stays under its roof") {
        const p3::World world = circuit_of(
            {{.segments = 400, .tunnel = p3::Tunnel{.height = 2000}, .jumps = {{5000, 0, 1200, 1000, 600}}}});
        p3::Race race = empty_race(world, 1, heavy);
        race.player() = {.z = 1000, .speed = 12'000};
        float highest = 0;
        for (int i = 0; i < 120; ++i) {
            CHECK(only(run_for(race, step), Kind::hit).empty());
            highest = std::max(highest, race.player().lift);
        }
        CHECK(p3::within(highest, 700, 2000 - 450)); // it would reach 3,200 in the open
    }

    TEST_CASE("a look's grip scales steering and pedals, and its drag adds to that of the verge") {
        const p3::World world{with_things({{.segments = 500, .look = "ice"}, {.segments = 500, .look = "beach"}})};
        const auto after = [&](p3::Car car, const p3::Controls& controls) {
            p3::Race race = empty_race(world, 1, {});
            race.player() = car;
            const std::vector events = only(run_for(race, 0.5, controls), Kind::surface);
            CHECK(events.at(0).name == (car.z < 100'000 ? "ice" : "beach"));
            // The same comes of drive() on a Way.
            for (int i = 0; i < 30; ++i) car = p3::drive(race.way(), car, controls, {}, step);
            CHECK((car.speed == race.player().speed && car.offset == race.player().offset));
            return car;
        };
        CHECK_NEAR(after({.z = 9000, .speed = 12'000}, {1, 1}).offset, 0.5, 1e-4);
        CHECK_NEAR(after({.z = 9000, .speed = 12'000}, {0, 0, 1}).speed, 9000, 0.1);
        CHECK_NEAR(after({.z = 9000}, {0, 1}).speed, 600, 0.1);
        CHECK_NEAR(after({.z = 109'000, .speed = 12'000}, {}).speed, 12'000 - 1200, 0.1);
        CHECK_NEAR(after({.z = 109'000, .offset = 2, .speed = 12'000}, {}).speed, 12'000 - 1200 - 3000 - 2400, 0.1);
    }

    TEST_CASE("a marking is felt where it is drawn, at any speed, and across the lap line") {
        const p3::World world{
            with_things({{.segments = 400, .markings = {{"oil", 0.5f, 4000}, {"pad", -0.5f, 79'500}}}})};
        for (const int rate : {10, 60}) {
            const auto over = [&](double z, float offset) {
                p3::Race race = empty_race(world, 1, frictionless, rate);
                race.player() = {.z = z, .offset = offset, .speed = 12'000};
                return std::pair{run_for(race, 0.6, p3::Controls{0, 1}), race.player().speed};
            };
            const std::vector events = over(0, 0.5f).first;
            REQUIRE(events.size() == 2);
            CHECK((events[0].kind == Kind::surface && events[0].name == "oil" && events[0].id == 1 && events[1].ends));
            CHECK_NEAR(events[0].time, 4000.0 / 12'000, 1.01 / rate);
            CHECK((over(0, 0.78f).first.size() == 2 && over(0, 0.8f).first.empty()));
            for (const double z : {77'000.0, 160'300.0}) CHECK(over(z, -0.5f).second == 15'000);
            CHECK(over(160'600, -0.5f).second == 12'000);
        }
    }

    TEST_CASE("a racer takes a pickup, which is then gone for all until its time is up") {
        p3::Race race = empty_race(
            p3::World{with_things(
                {{.segments = 600, .props = {{"coin", 0, 6000}, {.image = "coin", .at = 9000, .lift = 900}}}})},
            2);
        const auto shown = [&] {
            int count = 0;
            race.for_each_pickup(1, [&](auto& prop) { count += prop.id == 3 ? 1 : 0; });
            return count;
        };
        race.player(0) = {.speed = 12'000};
        race.player(1) = {.z = -3000, .speed = 12'000};
        CHECK(shown() == 2);
        const std::vector first = run_for(race, 2);
        REQUIRE(first.size() == 1);
        CHECK((first[0].kind == Kind::pickup && first[0].car == 0 && first[0].name == "coin"));
        CHECK(shown() == 1);
        CHECK(run_for(race, 10).empty()); // a lap takes 10 s
        CHECK(run_for(race, 10).size() == 1);
    }

    TEST_CASE("pickups lie on their own branch, and in generated stages") {
        p3::Level level = with_things({});
        const p3::StageSection coins{.segments = 300,
                                     .props = {{"coin", 0.5f, 1000, 20'000}, {"coin", -0.5f, 1000, 20'000}}};
        level.stages = {{"a", {coins}, {"b", "c"}}, {"b", {coins}, {"d"}}, {"c", {{300}}, {"d"}}, {"d", {{300}}}};
        level.generate = [&](std::uint64_t) { return std::vector<p3::Stage>{{"e", {coins}}}; };
        p3::Race race = empty_race(p3::World{level}, 2);
        for (const int car : {0, 1}) race.player(car).speed = 12'000;
        std::array<int, 2> taken{};
        for (const p3::Event& event : only(run_for(race, 25), Kind::pickup))
            ++taken.at(static_cast<std::size_t>(event.car));
        CHECK(taken == std::array{3 + 3 + 6, 3 + 6});
    }

    TEST_CASE("the latest 4,096 pickups of generated stages stay taken, wherever they lie") {
        p3::Level level = with_things({});
        level.stages = {{"start", {{100}}}};
        level.images["coin"].pickup = 1e9f;
        level.generate = [](std::uint64_t) {
            return std::vector<p3::Stage>{{"coins", {{.segments = 100, .props = {{"coin", 0, 100, 200}}}}}};
        };
        p3::Race race = empty_race(p3::World{level}, 1, support::frictionless, 10);
        race.player() = {.speed = 120'000};
        REQUIRE(only(run_for(race, 8), Kind::pickup).size() == 4701); // from z = 20,100 to 960,100
        std::set<double> back;
        for (double z = 0; z < 920'000; z += 20'000) {
            race.player() = {.z = z, .offset = 2};
            run_for(race, 0.2);
            race.for_each_pickup(0, [&](const p3::Prop& coin) { back.insert(coin.z); });
        }
        REQUIRE(back.size() == 4701 - 4096);
        CHECK(*back.rbegin() == 20'100 + 604 * 200);
    }

    TEST_CASE("a pass gives the other car, the speed and the gap") {
        p3::Race race = empty_race(circuit_of({{2000}}), 3);
        race.player(0) = {.speed = 9000};
        race.player(1) = {.z = 2000, .offset = 0.5f, .speed = 5000};
        race.player(2) = {.z = 11'000, .offset = -0.4f, .speed = 2000, .oncoming = true};
        std::vector passes = run_for(race, 1.1);
        std::erase_if(passes, [](const p3::Event& event) { return event.car != 0; });
        REQUIRE(passes.size() == 2);
        CHECK((passes[0].other == 1 && passes[0].speed == 4000 && passes[1].other == 2 && passes[1].speed == 11'000));
        CHECK_NEAR(passes[0].gap, 300, 0.01);
        CHECK_NEAR(passes[1].gap, 100, 0.01);
    }

    TEST_CASE("bad traction, jumps and oncoming lanes get a message that names them") {
        const auto error = [](std::vector<p3::StageSection> sections) {
            return p3::error_in(with_things(std::move(sections)));
        };
        CHECK(
            error({{.segments = 9, .lanes = 2, .oncoming = 2}}).ends_with("section 0: oncoming is 2; allowed: 0 to 1"));
        CHECK(error({{.segments = 9, .oncoming = 2}, {.segments = 9, .lanes = 2}})
                  .ends_with("section 1: oncoming, from an earlier section, is 2; allowed: 0 to 1"));
        CHECK(error({{.segments = 9, .jumps = {{1000}}}}).ends_with("length of a jump is 1600; allowed: 0 to 800"));
        p3::Level level = with_things({{9}});
        level.traction["ice"].on_road.grip = 0;
        CHECK(p3::error_in(level) == R"(look "ice": on_road.grip is 0; allowed: 0.05 to 10)");
        level.traction = {{"mud", {}}};
        CHECK(p3::error_in(level) == R"(look "mud": it has traction, but is not one of the looks)");
    }
}
