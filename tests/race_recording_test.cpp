// Replays, rewind and ghosts, and how a View shows what a Race holds.
#include <pseudo3d/race/recording.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/pictures.hpp"
#include "support/races.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

p3::Race busy_race(int seed) {
    Random random{seed};
    p3::Level level = random_level(random, seed);
    furnish_at_random(random, level);
    return p3::Race{p3::World{level},
                    {.handling = {.gravity = 9000, .drift = 0.4f, .slipstream = 0.1f},
                     .traffic = {.rivals = 3},
                     .players = 2,
                     .countdown = 0.5}};
}

/// Drives badly, and meddles with the race as a game might.
auto meddler(p3::Race& race, Random& random) {
    return [&race, &random](int car) {
        if (random.chance(0.004)) race.car(random.whole(0, 9)).spin = 360;
        if (random.chance(0.004)) race.set_handling(random.whole(0, 9), {.top_speed = random.number(6000, 14'000)});
        if (random.chance(0.004))
            race.set_driven(random.whole(2, 9), random.chance(0.5) ? p3::Driven::by_game : p3::Driven::by_autopilot);
        return p3::Controls{race.autopilot(car).steer + random.number(-1, 1), 1, 0, random.chance(0.01)};
    };
}

p3::Level car_level(std::vector<p3::StageSection> sections) {
    p3::Level level = grey_level(std::move(sections));
    level.images = {{"back", {.id = 10, .views = {{30, "turned"}, {180, "front"}}}},
                    {"turned", {.id = 11}},
                    {"front", {.id = 12}},
                    {"coin", {.id = 13, .width = 300, .height = 300, .pickup = 99.0f}}};
    return level;
}

std::optional<p3::ViewSprite> sprite_of(const p3::View& view, int index) {
    for (const p3::ViewSprite& sprite : view.sprites())
        if (sprite.moving && sprite.index == index) return sprite;
    return {};
}

} // namespace

TEST_SUITE("race") {
    TEST_CASE("a replay gives every car and event again, bit for bit, with whatever the game changed") {
        for (int seed = 0; seed < seeds(5); ++seed) {
            CAPTURE(seed);
            p3::Race race = busy_race(seed);
            Random random{seed};
            p3::Recording tape;
            std::vector<std::vector<p3::Car>> states{cars_of(race)};
            std::vector<p3::Event> events, again;
            for (int i = 0; i < 15 * 60; ++i) {
                if (i == 333) race.player().speed = 0; // between two updates
                tape.update(race, step, meddler(race, random));
                states.push_back(cars_of(race));
                events.insert(events.end(), race.events().begin(), race.events().end());
            }
            CHECK((tape.start() == -0.5 && tape.end() == race.time() && events.size() > 20));
            p3::Race replay = race;
            for (const std::size_t at : {900U, 17U, 480U, 481U, 0U}) {
                tape.seek(replay, static_cast<double>(at) * step - 0.5);
                CHECK(cars_of(replay) == states[at]);
            }
            for (bool more = true; more;) {
                more = tape.play(replay, seed % 2 == 0 ? 1.0 / 144 : 0.11);
                again.insert(again.end(), replay.events().begin(), replay.events().end());
            }
            CHECK(cars_of(replay) == states.back());
            CHECK(again == events);
            CHECK(replay.marks().size() == race.marks().size());
        }
    }

    TEST_CASE("after a rewind, or a change of world, the recording holds the race as it then went") {
        p3::Race race = busy_race(0);
        p3::Recording tape;
        Random random{1};
        const auto drive_until = [&](double time) {
            while (race.time() < time) tape.update(race, 0.05, meddler(race, random));
        };
        drive_until(12);
        const p3::Recording copy = tape;
        const std::vector first_end = cars_of(race);
        tape.seek(race, 5);
        CHECK((race.time() == 5 && tape.end() >= 12));
        drive_until(7);
        CHECK(tape.end() == race.time());
        race.move_to(circuit_of({{500, 2}}));
        drive_until(8);
        run_for(race, 1); // which is not recorded
        drive_until(11);
        p3::Race replay = busy_race(1);
        tape.seek(replay, -9);
        while (tape.play(replay, 0.25)) REQUIRE(replay.time() < 12);
        CHECK(cars_of(replay) == cars_of(race));
        copy.seek(replay, 99);
        CHECK(cars_of(replay) == first_end);
    }

    TEST_CASE("a recording that keeps only the latest seconds stops growing") {
        p3::Race race{circuit_of({{600, 2}}), {.traffic = {.rivals = 3}, .laps = 99}};
        p3::Recording tape{{.every = 1, .keep = 5}};
        const auto drive_until = [&](double time) {
            while (race.time() < time) tape.update(race, 0.25, autopilot_of(race));
        };
        drive_until(20);
        CHECK(allocations_in([&] { drive_until(60); }).count == 0);
        CHECK(p3::within(tape.end() - tape.start(), 5, 7.1));
        CHECK(p3::error_in(p3::RecordingOptions{.every = 0}) == "recording: every is 0; allowed: 0.1 to 3600");
    }

    TEST_CASE("a ghost is where its lap had got to, at any frame rate, and only on the viewer's own road") {
        const p3::World world =
            world_of({straight("a", 350, {"b", "c"}), straight("b", 150, {"a"}), straight("c", 150, {"a"})});
        for (const float side : {-0.5f, 0.5f}) {
            p3::Race race = empty_race(world);
            p3::Recording tape;
            race.player() = {.offset = -0.5f, .speed = 10'000};
            while (race.timer().lap() == 1) tape.update(race, step, [](int) { return p3::Controls{}; });
            p3::Ghost ghost{tape, 0, 0, race.timer().lap_times()[0]};
            race.player().speed = 9000;
            int seen = 0;
            for (int frame = 0; frame < 10 * 144; ++frame) {
                race.update(1.0 / 144, [&](int) { return p3::Controls{4 * (side - race.player().offset)}; });
                const std::optional<p3::Car> car = ghost.beside(race);
                if (frame < 9 || !car) continue;
                ++seen;
                CHECK_NEAR(car->z - 100'000, (race.shown().z - 100'000) * 10 / 9, 20);
                CHECK(car->body.tint.a < 128);
            }
            CHECK_NEAR(seen, (side < 0 ? 10 : 7) * 144 - 9, 3);
        }
    }
}

TEST_SUITE("view") {
    TEST_CASE(
        "slip and direction choose a car's image, ahead and in the mirror, and a flying car is drawn in the air") {
        p3::Race race = empty_race(p3::World{car_level({{400}})}, 4, {.gravity = 1});
        race.player(0) = {.z = 9000, .body = {10}, .slip = -34};
        race.player(1) = {.z = 14'000, .body = {10}, .oncoming = true};
        race.player(2) = {.z = 6000, .body = {10}, .oncoming = true};
        race.player(3) = {.z = 14'000, .offset = 0.5f, .body = {10}, .lift = 300};
        run_for(race, 2 * step);
        p3::View view{race.way().world()};
        Blind painter;
        view.paint(race, 0, {640, 360}, painter);
        const auto sprite = [&](int index) { return sprite_of(view, index).value_or(p3::ViewSprite{}); };
        CHECK((sprite(0).id == 11 && sprite(0).mirrored && sprite(1).id == 12));
        CHECK_NEAR(sprite(1).y - sprite(3).y, 300.0 * 180 / std::tan(p3::radians(50)) / sprite(3).distance, 0.1);
        view.paint_mirror(race, 0, {200, 60}, painter);
        CHECK(sprite(2).id == 10);
        // However high it flies, a player's own car stays in the picture.
        for (const float lift : {300.0f, 3000.0f, 30'000.0f}) {
            race.player().lift = lift;
            run_for(race, 2 * step);
            view.paint(race, 0, {640, 360}, painter);
            CHECK(p3::within(sprite(0).y, 200, 340));
        }
    }

    TEST_CASE("a View shows skid marks, pickups that are left and ghosts, to either player, on canvas and mesh") {
        const p3::World world{
            car_level({{.segments = 400, .props = {{"coin", 0, 3000}, {"coin", 0.9f, 3000}}, .oncoming = 1}})};
        p3::Race race = empty_race(world, 2);
        race.player(0) = {.z = 1000, .speed = 6000, .body = {-1}};
        race.player(1) = {.body = {-1}};
        run_for(race, 0.7, [&](int) {
            race.player(0).slip = 12;
            return p3::Controls{};
        });
        p3::View view{world, {.ghosts = {{.z = 2500, .offset = -0.5f, .body = {10}}}}};
        Picture canvas, meshed;
        p3::Mesh<> mesh;
        view.paint(race, 1, meshed.canvas.viewport(), mesh);
        rasterise(mesh, meshed.canvas);
        view.paint(race, 1, canvas.canvas.viewport(), canvas.canvas);
        for (const Picture* picture : {&canvas, &meshed}) {
            const auto at = [&](float offset) { return picture->at(view.frame(), {1500, offset}); };
            CHECK((at(0.133f - 0.015f).r < 150 && at(-0.133f - 0.015f).r < 150 && at(0) == grey));
            CHECK(at(-1.0f / 3) == p3::Level{}.divider);
        }
        const auto coins = [&] {
            return std::count_if(view.sprites().begin(), view.sprites().end(),
                                 [](auto& each) { return each.id == 13; });
        };
        CHECK(coins() == 1);
        CHECK(sprite_of(view, 2).has_value());
        view.paint(p3::Camera{}, {}, canvas.canvas.viewport(), canvas.canvas);
        CHECK(coins() == 2);
    }
}
