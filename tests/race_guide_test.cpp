// The code of docs/racing.md.
#include <pseudo3d/race/recording.hpp>
#include <pseudo3d/view.hpp>

#include "support/check.hpp"

namespace p3 = pseudo3d;

TEST_SUITE("race") {
    TEST_CASE("the manual's level is raced, scored, replayed and rewound") {
        p3::Level level;
        level.looks["frozen"] = {.road = {p3::Color{180, 212, 240}, p3::Color{168, 200, 234}}};
        level.traction["frozen"] = {.on_road = {.grip = 0.5f}, .off_road = {.drag = 0.4f}};
        level.images["pad"] = {.id = 1, .traction = p3::Traction{.boost = 1.3f}};
        level.images["coin"] = {.id = 2, .width = 300, .height = 300, .pickup = 20.0f};
        level.stages = {{"road",
                         {{.segments = 300, .markings = {{"pad", 0, 9000}}, .oncoming = 1, .jumps = {{.at = 20'000}}},
                          {.segments = 300, .look = "frozen", .props = {{"coin", 0.3f, 0, 2000}}}}}};
        const p3::World world{level};
        const p3::Handling arcade{.gravity = 11'000, .drift = 0.4f, .slipstream = 0.06f};
        p3::Race race{world, {.handling = arcade, .traffic = {.rivals = 3}}};
        const p3::Race grid = race;

        race.set_handling(1, {.top_speed = 14'000});
        race.set_driven(2, p3::Driven::by_game);
        race.update(1.0 / 60, [&](int index) {
            if (index == 0 && race.touching(3)) race.car(3).spin = 360;
            return index == 2 ? p3::Controls{.throttle = 1} : race.autopilot(index);
        });
        CHECK((race.driven(2) == p3::Driven::by_game && race.handling(1).gravity == 0));

        race = p3::Race{world, {.handling = arcade, .traffic = {.cars = 0}}};
        double score = 0;
        while (!race.timer().finished()) {
            race.update(1.0 / 60, p3::Controls{.throttle = 1});
            for (const p3::Event& event : race.events()) {
                if (event.car == 0 && event.kind == p3::Event::Kind::pickup) score += event.name == "coin" ? 100 : 0;
                if (event.car == 0 && event.kind == p3::Event::Kind::flight && event.ends) score += 50 * event.seconds;
            }
        }
        CHECK_NEAR(score, 30 * 100 + 50 * 0.55, 5);

        race = grid;
        p3::View view{world};
        p3::Recording tape;
        while (!race.timer().finished()) tape.update(race, 1.0 / 60, [&](int) { return race.autopilot(); });

        p3::Race replay = race;
        int frames = 0;
        tape.seek(replay, tape.start());
        while (tape.play(replay, 1.0 / 60)) ++frames; // and paint it

        p3::Ghost ghost{tape, 0, 0, race.timer().lap_times()[0]};
        tape.seek(race, 10); // rewinds; the next update of the tape forgets what came later
        view.options.ghosts.clear();
        if (const std::optional<p3::Car> shown = ghost.beside(race)) view.options.ghosts.push_back(*shown);

        CHECK_NEAR(frames / 60.0, 3 + replay.timer().time(), 0.11);
        REQUIRE(view.options.ghosts.size() == 1);
        CHECK_NEAR(view.options.ghosts[0].z, race.shown().z, 1);
    }
}
