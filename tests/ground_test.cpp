// Banks, sides, seas, bridges and roll, against values worked out by hand. They are at 1280x720 with the default lens,
// where fx is 537.02 and fy 302.08, from a camera 1,000 above a straight road.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/pictures.hpp"
#include "support/tracks.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

constexpr p3::Color grass{0, 200, 0}, asphalt{90, 90, 90}, blue{0, 0, 255}, red{255, 0, 0};
constexpr double middle = 40'000; // of a section of 400 segments

/// Grey road with no kerb, on green ground.
p3::Level green_level(std::vector<p3::StageSection> sections) {
    p3::Level level = grey_level(std::move(sections));
    level.theme.look = {level.theme.look.sky, {grass, grass}, {asphalt, asphalt}, {asphalt, asphalt}, asphalt};
    return level;
}

p3::Side drop() { return {{{1.3f, 0}, {3, -2500}}, p3::Sea{-2000, blue}}; }

std::string error_of(p3::StageSection section) {
    section.segments = 100;
    return p3::error_in(p3::Level{.stages = {{"pass", {{50}, section}}}});
}

} // namespace

TEST_SUITE("ground") {
    TEST_CASE("a bank shears the road, tilts a car and leaves a tree upright") {
        const p3::Way way{
            p3::World{green_level({{.segments = 400, .props = {{"block", 3, middle + 8000}}, .bank = 15}})}};
        p3::View view{way.world()};
        Picture picture{1280, 720};
        const std::array cars{p3::Prop{.z = middle + 2000, .width = 500, .height = 300, .tint = red}};
        view.paint(p3::Camera{.z = middle}, cars, picture.canvas.viewport(), picture.canvas);
        const p3::Projected left = view.to_screen(way, {middle + 2000, -1}).value_or(p3::Projected{});
        const p3::Projected right = view.to_screen(way, {middle + 2000, 1}).value_or(p3::Projected{});
        CHECK_NEAR(left.x, 102.98, 0.01);
        CHECK_NEAR(left.y, 430.10, 0.01);
        CHECK_NEAR(right.x, 1177.02, 0.01);
        CHECK_NEAR(right.y, 591.98, 0.01);
        REQUIRE(view.sprites().size() == 2);
        CHECK(view.sprites()[0].rotation == 0);
        CHECK_NEAR(view.sprites()[0].y, 360 + 302.08 * (1000 + 2300 * 0.267949) / 8000, 0.01); // level beyond the kerb
        CHECK_NEAR(view.sprites()[1].rotation, 8.57, 0.01);
        // The kerb ends at x = 2300, which is pixel (1257.6, 604.1), and at x = -2300, which is (22.4, 418.0).
        CHECK(picture.at(1250, 604) == asphalt);
        CHECK(picture.at(1265, 604) == grass);
        CHECK(difference(picture.at(22, 420), asphalt) <= 1);
        CHECK(picture.at(22, 415) == grass);
        CHECK(picture.at(700, 516) == red); // below its foot's row, on its lower side
        CHECK(picture.at(580, 508) == asphalt);
    }

    TEST_CASE("a bank eases as a curve does, and a side too unless its neighbour has the same") {
        const p3::Side hill{{{3, 1000}}};
        const p3::Way way{p3::World{green_level(
            {{.segments = 40, .curve = 4, .bank = 20, .left = hill, .right = hill}, {.segments = 40, .left = hill}})}};
        for (int i = 0; i < 40; ++i) CHECK_NEAR(way.bank_at(200 * i), 5 * p3::segment_at(way, 200 * i + 1).curve, 1e-4);
        CHECK(way.ground_at({0, -5}) == 0);
        CHECK_NEAR(way.ground_at({8000, -5}), 1000, 1e-3);
        CHECK_NEAR(way.ground_at({8000, 5}), 0, 1e-3);
        CHECK_NEAR(way.ground_at({15'000, -5}), 500, 1e-3);
        CHECK_NEAR(way.ground_at({10'000, -2.075f}), 500, 1e-2);
    }

    TEST_CASE("the ground has no step on any of three roads that join") {
        const p3::Side hill{{{1.3f, 0}, {2.5f, 3000}}};
        p3::Level level{.stages = {straight("a", 300), straight("b", 300), straight("c", 300), straight("all", 400)}};
        level.stages[0].next = {"all", "b"};
        level.stages[1].next = {"all", "c"};
        level.stages[2].next = {"all"};
        level.stages[3].sections = {{.segments = 400, .bank = 20, .left = hill, .right = hill}};
        for (const int way_in : {0, 1, 2}) {
            CAPTURE(way_in);
            p3::Way way{p3::World{level}};
            float highest = 0, step = 0;
            for (double z = 200; z < 60'000 * (way_in + 1) + 79'000; z += 200) {
                const p3::Anchor road = z < 60'000 * way_in ? p3::Anchor::right : p3::Anchor::left;
                way.follow({.z = z, .anchor = road});
                for (const float offset : {-8.0f, -3.0f, 3.0f, 8.0f}) {
                    const auto height = [&](double at) {
                        return way.ground_at({at, offset, 0, p3::Anchor::center_line});
                    };
                    highest = std::max(highest, height(z));
                    step = std::max(step, std::abs(height(z + 0.1) - height(z - 0.1)));
                }
            }
            CHECK(highest > 3000);
            CHECK(step < 5);
        }
    }

    TEST_CASE("a side runs on into the next stage and over a lap line, but flattens for a fork") {
        const p3::StageSection section{.segments = 300, .left = {{{3, 1000}}}};
        p3::Way way{
            world_of({{"a", {section}, {"b"}}, {"b", {section}, {"c", "d"}}, {"c", {section}}, {"d", {section}}})};
        way.follow({60'000});
        CHECK_NEAR(way.ground_at({60'000, -9}), 1000, 1e-3);
        way.follow({120'000, -0.5f});
        CHECK_NEAR(way.ground_at({119'999, -9}), 0, 0.01);
        CHECK_NEAR(p3::Way{circuit_of({section})}.ground_at({1, -9}), 1000, 1e-3);
    }

    TEST_CASE("a prop stands on a drop and is hidden by its edge, and the sea stays level out to the horizon") {
        p3::Level level = green_level({{.segments = 480, .props = {{"block", 2.15f, middle + 4000}}, .right = drop()}});
        level.images["block"].height = 800;
        const p3::Way way{p3::World{level}};
        CHECK_NEAR(way.ground_at({middle, 2.65f}), -1985.3, 0.1);
        CHECK(way.ground_at({middle, 2.67f}) == -2000);
        p3::View view{way.world()};
        Picture picture{1280, 720};
        view.paint(p3::Camera{.z = middle}, {}, picture.canvas.viewport(), picture.canvas);
        REQUIRE(view.sprites().size() == 1);
        CHECK_NEAR(view.sprites()[0].x, 1217.3, 0.05);
        CHECK_NEAR(view.sprites()[0].y, 529.9, 0.05);
        CHECK(picture.at(1217, 483) == p3::white);
        CHECK(picture.at(1217, 487) == grass);
        for (int y = 360; y < 420; ++y) REQUIRE(picture.at(1100, y) == blue);
        CHECK(picture.at(1100, 359) == magenta);
    }

    TEST_CASE("a sea has one world height while the road climbs, in later stages too") {
        p3::Side cliff = drop();
        cliff.ground[1].height = -20'000;
        p3::Way way{world_of({{"a", {{.segments = 200, .rise = 3000, .right = cliff}}, {"b"}},
                              {"b", {{.segments = 200, .rise = 2500, .right = cliff}}}})};
        for (double z = 12'000; z < 68'000; z += 1700) {
            way.follow({z});
            CHECK_NEAR(way.ground_at({z, 9}), -2000, 0.01);
        }
    }

    TEST_CASE("water and what floats on it show beside a bridge, whose parapets are solid and piers are not") {
        const p3::Bridge bridge{.depth = 3000, .water = p3::Sea{-2500, blue}, .parapet = 100};
        const p3::World world{
            green_level({{.segments = 400, .props = {{"block", 6, middle + 9000}}, .bridge = bridge}})};
        p3::View view{world};
        Picture picture{1280, 720};
        view.paint(p3::Camera{.x = 2400, .z = middle}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(difference(picture.at(640 + 537.02 * 9600 / 9000, 360 + 302.08 * 3500 / 9000 - 5), p3::white) < 5);
        CHECK(picture.at(1270, 500) == blue);
        p3::Race race{world, {.traffic = {.cars = 0}, .countdown = 0}};
        race.player() = {.z = 20'000, .speed = 9000};
        for (int i = 0; i < 120; ++i) race.update(1.0 / 60, p3::Controls{.throttle = 1});
        CHECK(race.player().speed > 9000);
        for (int i = 0; i < 120; ++i) race.update(1.0 / 60, p3::Controls{.steer = 1, .throttle = 1});
        CHECK((race.player().offset > 1.1f && race.player().offset < 1.4f));
    }

    TEST_CASE("a car climbs a gentle slope, but stops at a steep face, a shore and the edge of a deck") {
        const auto reached = [](p3::StageSection section) {
            section.segments = 1000;
            p3::Race race{p3::World{green_level({section})}, {.traffic = {.cars = 0}, .countdown = 0}};
            race.player() = {.z = 60'000, .speed = 9000};
            for (int i = 0; i < 900; ++i) race.update(1.0 / 60, p3::Controls{.steer = 1, .throttle = 1});
            return race.player().offset + 350.0 / 2000; // of its right side
        };
        CHECK_NEAR(reached({.right = {{{1.5f, 0}, {4, 3000}}}}), 3.175, 0.01);
        CHECK_NEAR(reached({.right = {{{1.6f, 0}, {1.6f, 3000}}}}), 1.6, 0.01);
        CHECK_NEAR(reached({.right = {{{2, 0}, {2.5f, -3000}}}}), 2, 0.01);
        CHECK_NEAR(reached({.right = drop()}), 2.66, 0.01);
        CHECK_NEAR(reached({.bridge = p3::Bridge{.parapet = 0}}), 1.4, 0.01);
    }

    TEST_CASE("a car at the top of a sheer face stands level, and a deck is whole from its start") {
        p3::Level level = green_level({{20},
                                       {.segments = 100, .bridge = p3::Bridge{.parapet = 0, .color = red}},
                                       {.segments = 400, .right = {{{1.6f, 0}, {1.6f, -3000}}}}});
        const p3::Way way{p3::World{level}};
        p3::View view{way.world()};
        Picture picture{1280, 720};
        view.paint(p3::Camera{.y = 2000, .z = 1500}, {}, {1280, 720}, picture.canvas);
        CHECK(picture.at(view.to_screen(way, {4060, 1.35f})).r > 200);
        view.paint(p3::Camera{.z = 60'000}, std::array{p3::Prop{64'000, 1.59f}}, {1280, 720}, picture.canvas);
        REQUIRE(view.sprites().size() == 1);
        CHECK(view.sprites()[0].rotation == 0);
    }

    TEST_CASE("an overpass is level over a banked split road, and the camera of a phone passes under it") {
        const p3::Way way{
            p3::World{green_level({{.segments = 400,
                                    .split = 2500.0f,
                                    .bank = 8,
                                    .overpasses = {{.from = middle, .to = middle + 1600, .color = red}}}})}};
        p3::View view{way.world()};
        Picture picture{1280, 720};
        view.paint(p3::Camera{.z = middle - 10'000}, {}, {1280, 720}, picture.canvas);
        for (int x = 20; x < 1280; x += 40) { // its face is from row 360 + 30.2 - 139.6 up to 48.3 above that
            CHECK(difference(picture.at(x, 204), red) < 3);
            CHECK(picture.at(x, 200) == magenta);
        }
        const p3::Position car{middle + 1800, 0, 0, p3::Anchor::left};
        const p3::Camera camera = view.follow(way, car, {}, {180, 390});
        CHECK(camera.y < 2600 * 180 / 390.0);
        CHECK(camera.y > way.ground_at(car));
    }

    TEST_CASE("nobody can tell where level ground hands over to surfaces, by day or night, ahead or behind") {
        for (int seed = 0; seed < 8; ++seed) {
            CAPTURE(seed);
            Random random{seed};
            p3::Level level{.stages = {{}}, .images = {{"block", {}}}, .shadows = 0.5f};
            for (const p3::Section& road : demo_sections)
                level.stages[0].sections.push_back({.segments = road.segments,
                                                    .curve = road.curve,
                                                    .rise = road.rise,
                                                    .props = {{"block", -2, 0, 3100}},
                                                    .strips = {{0, 0, {1.5f}, {4}, {blue, blue}}}});
            level.stages[0].sections[3].split = 2600.0f;
            level.stages[0].loop = true;
            level.nightfall.darkness = seed % 4 == 1 ? 1 : 0;
            const p3::Way plain{p3::World{level}};
            for (std::size_t i = 1; i < 9; i += 2) level.stages[0].sections[i].bank = 1e-4f;
            const p3::Position car{random.real(0, 114'000), random.number(-1, 1)};
            const p3::Camera camera =
                p3::chase(plain, car, {}, {.facing = seed % 3 == 2 ? p3::Facing::mirror : p3::Facing::ahead});
            std::array<Picture, 3> pictures{Picture{640, 360}, Picture{640, 360}, Picture{640, 360}};
            const std::array cars{p3::Prop{car.z, car.offset, 500, 300}};
            p3::View{plain.world()}.paint(camera, cars, {640, 360}, pictures[0].canvas);
            p3::View{p3::World{level}}.paint(camera, cars, {640, 360}, pictures[1].canvas);
            p3::View{plain.world(), {.roll = {0.01f}}}.paint(camera, cars, {640, 360}, pictures[2].canvas);
            for (const std::size_t i : {1U, 2U}) {
                CHECK(pictures[0].unlike(pictures[i], 12) < 640 * 360 / 25); // the edges of stripes, by part of a pixel
                CHECK(pictures[0].unlike(pictures[i], 110) < 640 * 360 / 600);
            }
        }
    }

    TEST_CASE("nothing in view moves when a side is chosen on a banked fork, and its roads stay near the ground") {
        p3::Level level = green_level({{.segments = 300, .bank = 15, .left = {{{2, 0}, {5, 2000}}}, .right = drop()}});
        level.stages[0].next = {"left", "right"};
        level.stages.insert(level.stages.end(), {straight("left", 100), straight("right", 100)});
        std::array<Picture, 2> pictures;
        for (const std::size_t side : {0U, 1U}) {
            p3::Way way{p3::World{level}};
            way.follow({27'000, side == 0 ? -1.0f : 1.0f});
            p3::View{way.world()}.paint(way, {.y = 2500, .z = 27'000}, {}, pictures[side].canvas.viewport(),
                                        pictures[side].canvas);
            for (const p3::Anchor road : {p3::Anchor::left, p3::Anchor::right})
                for (double z = 27'000; z < 59'000; z += 900) REQUIRE(std::abs(way.ground_at({z, 0, 0, road})) < 1700);
        }
        CHECK(pictures[0].unlike(pictures[1], 60) < 20);
    }

    TEST_CASE("a car's camera stays above the ground and under a ceiling, wherever the car goes") {
        for (int seed = 0; seed < 12; ++seed) {
            Random random{seed};
            p3::Level level = random_level(random, 1);
            shape_at_random(random, level.stages[0].sections);
            p3::Way way{p3::World{level}};
            p3::View view{way.world()};
            for (double z = 2000; z < 30'000; z += 310) {
                const p3::Position car{z, random.number(-3, 3)};
                way.follow(car);
                const p3::Camera camera = view.follow(way, car, {}, {160, 90});
                REQUIRE(camera.y > way.ground_at({camera.z, camera.x / p3::segment_at(way, camera.z).half_width}));
            }
        }
    }

    TEST_CASE("roll turns the finished picture about its middle, and fills exactly the viewport, on any Painter") {
        p3::Level level = green_level({{.segments = 400, .props = {{"block", 1.5f, 3000}}}});
        level.backdrop = {{.day = {.width = 0.2f, .height = 0.2f, .gap = 9, .x = -0.4f, .lift = 0.1f, .tint = red}}};
        p3::View view{p3::World{level}};
        Picture upright{700, 700};
        view.options.ahead.lens.widest = 1;
        const p3::Viewport screen{320, 180, 190, 260};
        view.paint(p3::Camera{}, {}, screen, upright.canvas);
        for (const float angle : {12.0f, -33.0f, 90.0f, 180.0f, 0.02f}) {
            CAPTURE(angle);
            view.options.roll.angle = angle;
            Picture smooth{700, 700}, exact{700, 700};
            Exact gpu{exact.canvas};
            Recorder calls;
            view.paint(p3::Camera{}, {}, screen, smooth.canvas);
            view.paint(p3::Camera{}, {}, screen, gpu);
            view.paint(p3::Camera{}, {}, screen, calls);
            CHECK(calls.inside(screen.rect()));
            const double cosine = std::cos(angle * std::numbers::pi / 180),
                         sine = std::sin(angle * std::numbers::pi / 180);
            for (const Picture* picture : {&smooth, &exact}) {
                CHECK(picture->count({0, 0, 0}) == 700 * 700 - 320 * 180);
                int wrong = 0;
                for (int y = -89; y < 90; y += 2) {
                    for (int x = -159; x < 160; x += 2) {
                        const p3::Color before = upright.at(350 + (x + 0.5) * cosine - (y + 0.5) * sine,
                                                            350 + (x + 0.5) * sine + (y + 0.5) * cosine);
                        wrong += static_cast<int>(before != p3::Color{0, 0, 0} &&
                                                  difference(before, picture->at(350 + x, 350 + y)) > 100);
                    }
                }
                CHECK(wrong < 200);
            }
        }
    }

    TEST_CASE("roll follows the bank and the steering, and a game draws where a sprite is shown") {
        const p3::Way way{p3::World{green_level({{.segments = 400, .bank = 15}})}};
        p3::View view{way.world(), {.roll = {.bank = 1}}};
        p3::ViewSprite drawn;
        view.options.draw = [&](const p3::ViewSprite& sprite, const p3::Rect&, p3::Color) { drawn = sprite; };
        Blind painter;
        const std::array cars{p3::Prop{.z = middle + 2000, .offset = 0.5f, .width = 500}};
        view.paint(p3::Camera{.z = middle}, cars, {1280, 720}, painter);
        CHECK_NEAR(drawn.rotation, 0, 0.01);
        const p3::Projected foot = view.to_screen(way, cars[0].position()).value_or(p3::Projected{});
        CHECK_NEAR(drawn.x, foot.x, 0.01);
        CHECK_NEAR(drawn.y, foot.y, 0.01);
        CHECK_NEAR(foot.y, view.to_screen(way, {middle + 2000, -1}).value_or(p3::Projected{}).y, 0.05);
        view.options.roll = {.angle = 1, .steering = 4};
        view.paint(p3::Camera{.z = middle}, cars, {1280, 720}, painter, 0.5f);
        CHECK_NEAR(drawn.rotation, 8.57 - 3, 0.01);
    }

    TEST_CASE("the beam and the glow lie on a banked road, and do not reach the valley") {
        p3::Level level = grey_level({{.segments = 400, .bank = -25, .left = {{{1.3f, 0}, {1.4f, -4000}}}}});
        level.nightfall.darkness = 1;
        const p3::Way way{p3::World{level}};
        const std::array cars{p3::Prop{middle + 1400, -0.8f, 500, 300, -1}};
        p3::View view{way.world()};
        const auto seen = [&](float glow, const p3::Position& where) {
            Picture picture{640, 360};
            view.options.glow.opacity = glow;
            view.paint(view.follow(way, cars[0].position(), {{1500.0f, 1400.0f}}, {640, 360}), cars, {640, 360},
                       picture.canvas);
            return picture.at(view.to_screen(way, where)).r;
        };
        const int dark = seen(0, {middle + 25'000});
        CHECK(seen(0, {middle + 5000, -0.5f}) > dark + 100);
        CHECK(seen(1, {middle + 10'000, -3.5f}) <= dark + 1);
        CHECK(seen(1, {middle + 2300, -0.8f}) > seen(0, {middle + 2300, -0.8f}) + 15);
    }

    TEST_CASE("the backdrop sinks as the road climbs") {
        p3::Level level = green_level({{.segments = 100}, {.segments = 100, .rise = 8000}, {.segments = 400}});
        level.backdrop = {{.day = {.width = 5, .lift = 0.2f}, .parallax = 0.1f}};
        p3::Way way{p3::World{level}};
        const auto foot = [&](double z) {
            Recorder calls;
            way.follow({z});
            p3::View{way.world()}.paint(way, {.y = way.ground_at({z}) + 1000, .z = z}, {}, {1280, 720}, calls);
            return calls.blits.at(0).target.bottom;
        };
        CHECK(foot(-30'000) == 360 - 144);
        CHECK_NEAR(foot(50'000), 360 - 144 + 72 * 0.7071, 0.5);
    }

    TEST_CASE("impossible shapes are refused by stage and section") {
        CHECK(error_of({.bank = 61}) == "stage \"pass\", section 1: bank is 61; allowed: -60 to 60");
        CHECK(error_of({.left = {{{3, 0}, {2, 500}}}}) ==
              "stage \"pass\", section 1: left.ground[1] runs backwards, from offset 3 to 2");
        CHECK(error_of({.right = {{{0.5f, 0}}}}) ==
              "stage \"pass\", section 1: right.ground[0].offset is 0.5; allowed: 1 to 1000000");
        CHECK(error_of({.right = {std::vector<p3::ProfilePoint>(17)}}) ==
              "stage \"pass\", section 1: right.ground has 17 items; allowed: 0 to 16");
        CHECK(error_of({.rise = -2500, .right = drop()}) == "stage \"pass\", section 1: the sea on the right is above "
                                                            "the road: its level is -2000; allowed: up to -2500");
        CHECK(error_of({.bank = 45, .right = drop()}).ends_with("its level is -2000; allowed: up to -2300"));
        CHECK(error_of({.bank = -45, .right = drop()}).ends_with("allowed: up to -2300"));
        CHECK(error_of({.bank = 30, .right = drop()}).empty());
        const p3::Stage forking{"a", {{.segments = 300, .bank = 30, .right = drop()}}, {"b", "b"}};
        CHECK(p3::error_in({.stages = {forking, straight("b", 200)}}).contains("is above the road"));
        CHECK(error_of({.left = {{}, p3::Sea{-900}}, .right = drop(), .bridge = p3::Bridge{}})
                  .ends_with("one's level is -900 and the other's -2000"));
        CHECK(error_of({.bridge = p3::Bridge{.depth = not_a_number}}) ==
              "stage \"pass\", section 1: bridge.depth is NaN; allowed: 0 to 250000000");
        CHECK(error_of({.overpasses = {{.offset = 0.5f}}})
                  .ends_with("overpasses[0].offset is 0.5, which is on the road; allowed: 1 or more to either side"));
        CHECK(error_of({.markings = {{"arrow"}}}) ==
              "stage \"pass\", section 1: markings[0].image is \"arrow\", but no image has that name");
    }
}
