// view.hpp: a World painted in one call.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/painters.hpp"
#include "support/pictures.hpp"
#include "support/tracks.hpp"

namespace p3 = pseudo3d;
using namespace support;

TEST_SUITE("view") {
    TEST_CASE("a plain Track through a View is the very picture that road.hpp paints") {
        const p3::Track track = support::demo_builder().props({.offset = 2}, {1700}).build();
        const p3::Theme theme{.backdrop = {{.id = 0, .width = 0.3f, .gap = 1}}};
        p3::View view{p3::World{track, theme}};
        p3::Projector projector;
        support::Random random{1};
        for (int i = 0; i < 12; ++i) {
            p3::Camera camera = support::random_camera(random, track);
            camera.z += track.length() * random.whole(-9, 9);
            const std::array cars{p3::Prop{.z = camera.z + 3000}};
            Picture alone{160, 90}, viewed{160, 90};
            p3::paint(projector.project(track, camera, {160, 90}, cars), theme, alone.canvas);
            view.paint(camera, cars, {160, 90}, viewed.canvas);
            CHECK(alone.pixels == viewed.pixels);
        }
    }

    TEST_CASE("a colour is its material, times its light, and then hazed") {
        p3::Level level = grey_level({{300}});
        level.theme.fog = 1;
        level.nightfall = {.darkness = 1, .night = {{magenta, magenta, {90, 90, 90}}, {51, 102, 204}}};
        p3::View view{p3::World{level}, {.beam = p3::BeamOptions{.intensity = 0}}};
        Picture picture{1280, 720};
        view.paint(p3::Camera{.y = 6000}, {}, picture.canvas.viewport(), picture.canvas);
        // 14,000 away the haze is 0.5 ^ 1.5. 200 times the ambient is (40, 80, 160).
        CHECK(difference(picture.at(view.frame(), {14'000}), {58, 84, 135}) <= 1);
    }

    TEST_CASE("the long beam lights road, ground strip, wall and prop alike at one spot") {
        int dimmest = 255, brightest = 0;
        for (const p3::Position spot :
             {p3::Position{2500, 0.6f}, {3100, -0.2f}, {4500, 1.4f}, {7100, -1.5f}, {12'100, 0.9f}}) {
            const auto seen = [&](p3::StageSection section, float lift) {
                section.segments = 200;
                p3::View view{p3::World{grey_level({section})}, {.nightfall = p3::Nightfall{}, .glow = {.opacity = 0}}};
                Picture picture{1280, 720};
                view.paint(p3::Camera{.x = 500, .y = 2500}, std::array{p3::Prop{.z = 500, .id = 5}},
                           picture.canvas.viewport(), picture.canvas);
                return picture.at(view.frame(), {spot.z, spot.offset, lift});
            };
            const p3::Color road = seen({}, 0);
            const p3::Strip wall{spot.z - 100, spot.z + 100, {spot.offset}, {spot.offset, 500}, {grey, grey}};
            CHECK(difference(road,
                             seen({.props = {{.image = "block", .offset = spot.offset, .at = spot.z, .tint = grey}}},
                                  300)) <= 10);
            CHECK(difference(road, seen({.strips = {{0, 0, {-3}, {3}, {grey, grey}}}}, 0)) <= 10);
            CHECK(difference(road, seen({.strips = {wall}}, 250)) <= 10);
            dimmest = std::min<int>(dimmest, road.r);
            brightest = std::max<int>(brightest, road.r);
        }
        CHECK(brightest - dimmest > 100);
    }

    TEST_CASE("one field makes a tunnel's walls and its light, the same by day and by night, across two sections") {
        const p3::Tunnel tunnel{.light = {255, 153, 51}};
        const p3::World world{
            grey_level({{18}, {.segments = 30, .tunnel = tunnel}, {.segments = 200, .tunnel = tunnel}})};
        for (const float darkness : {0.0f, 1.0f}) {
            p3::View view{world, {.nightfall = p3::Nightfall{darkness}, .beam = p3::BeamOptions{.intensity = 0}}};
            Picture picture;
            view.paint(p3::Camera{.z = 7000}, {}, picture.canvas.viewport(), picture.canvas);
            // There is a lamp over the first half of every 1,200 units, and 74% of the light between two.
            for (const double z : {8700, 9900}) {
                CHECK(difference(picture.at(view.frame(), {z}), {200, 120, 40}) <= 2);
                CHECK(difference(picture.at(view.frame(), {z + 600}), {148, 89, 30}) <= 2);
            }
            CHECK(difference(picture.at(view.frame(), {8700, 1.3f, 1200}), {150, 73, 21}) <= 2);
            CHECK(picture.count(tunnel.lamp) > 50);
            CHECK(picture.count(magenta) == 0);
        }
    }

    TEST_CASE("all between a tunnel's walls has its light, the middle of a fork too, and the ground outside does not") {
        constexpr p3::Color inside{200, 120, 40};
        p3::Level level = grey_level({{.segments = 40}, {.segments = 260}});
        level.stages[0].sections[1].tunnel =
            p3::Tunnel{.offset = 2, .hill = 0, .lamp = {0, 0, 0, 0}, .light = {255, 153, 51}};
        level.stages[0].sections[1].props = {{.image = "block", .at = 26'000, .lift = 400}}; // it moves to the median
        level.stages[0].next = {"left", "right"};
        level.stages.insert(level.stages.end(), {support::straight("left", 100), support::straight("right", 100)});
        p3::View view{p3::World{level}};
        Picture picture;

        view.paint(p3::Camera{.z = 5000}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(picture.at(view.frame(), {11'000, 0.5f}) == inside);
        view.paint(p3::Camera{.x = 34'000, .z = 7000}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(picture.at(view.frame(), {10'000, 17}) == grey);

        // The camera takes the left road.
        view.paint(p3::Camera{.x = -100, .y = 1500, .z = 24'000}, {}, picture.canvas.viewport(), picture.canvas);
        view.paint(p3::Camera{.x = 1500, .y = 1500, .z = 30'500}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(picture.at(view.frame(), {32'500, 1.5f, 0, p3::Anchor::left}) == inside);
        CHECK(picture.count(grey) == 0);
        CHECK(picture.count(p3::white) == 0);
        CHECK(picture.count({255, 153, 51}) > 50);
    }

    TEST_CASE("on any screen and slope the camera stays under a tunnel's ceiling, and sinks to it smoothly") {
        for (const auto& [height, rise] :
             {std::pair{240, 4000.0f}, {300, 1600.0f}, {324, 0.0f}, {324, -4000.0f}, {60, 0.0f}}) {
            const p3::Tunnel tunnel;
            const p3::World world{grey_level({{30},
                                              {.segments = 50, .tunnel = tunnel},
                                              {.segments = 80, .rise = rise, .tunnel = tunnel},
                                              {.segments = 300, .tunnel = tunnel}})};
            p3::Race race{world, {.traffic = {.cars = 0}, .countdown = 0}};
            p3::View view{world};
            Picture picture{108, height};
            float above = 1100;
            for (double z = 0; z < 36'000; z += 250) {
                race.player() = {.z = z, .offset = 1.1f};
                race.update(2.0 / 60, p3::Controls{});
                view.paint(race, 0, picture.canvas.viewport(), picture.canvas);
                CAPTURE(z);
                const p3::Camera camera = view.frame().camera();
                const float now = camera.y - p3::segment_at(race.way(), camera.z).height;
                REQUIRE(std::abs(now - std::exchange(above, now)) < 90);
                if (z > 8000) REQUIRE(picture.count(magenta) == 0);
                REQUIRE(view.frame().moving_sprite(0) != nullptr);
            }
        }
    }

    TEST_CASE("a game poses cars, changes sprites, and draws things that nearer ones hide") {
        const p3::World world{grey_level({{.segments = 300, .props = {{.image = "block", .at = 3000}}}})};
        p3::Race race{world, {.traffic = {.cars = 0}}};
        Picture picture;
        constexpr p3::Color red{255, 0, 0}, blue{0, 0, 255}, green{0, 255, 0};

        p3::View view{world};
        view.options.props = {{.z = 6000, .width = 8000, .id = -1}}; // a place to draw at
        view.options.pose = [](p3::Prop& prop, std::size_t, const p3::Car& car, const p3::Camera&) {
            prop.mirrored = car.steering < 0;
        };
        view.options.change = [&](p3::Sprite& sprite) { sprite.tint = sprite.moving ? green : blue; };
        view.options.draw = [&](const p3::Sprite& sprite, const p3::Rect& clip, p3::Color light) {
            const p3::Rect box{sprite.x - sprite.width / 2, sprite.y - sprite.height, sprite.x + sprite.width / 2,
                               sprite.y};
            if (sprite.id == -1)
                p3::paint_blit({.target = box, .tint = p3::multiplied(red, light)}, clip, picture.canvas);
        };

        view.paint(race, 0, picture.canvas.viewport(), picture.canvas);
        CHECK(picture.at(view.frame(), {6000, 1.5f, 500}) == red);
        CHECK(picture.at(view.frame(), {6000, 0, 500}) == blue);
        CHECK(picture.at(view.frame(), {race.player().z, 0, 100}) == green);
    }

    TEST_CASE("the mirror shows who is behind and not the viewer, and the map marks each racer") {
        const p3::World world{grey_level({{300}})};
        p3::Race race{world, {.traffic = {.cars = 0}, .players = 2, .countdown = 0}};
        race.player(0) = {.z = 30'000};
        race.player(1) = {.z = 27'000, .offset = 0.5f};
        race.update(2.0 / 60, p3::Controls{});
        p3::View view{world};
        support::Recorder calls;
        view.paint_mirror(race, 0, {200, 60, 50, 10}, calls);
        REQUIRE(view.sprites().size() == 1);
        CHECK((view.sprites()[0].index == 1 && view.sprites()[0].x > 160));
        CHECK(calls.inside({50, 10, 250, 70}));
        Picture picture{100, 100};
        view.paint_map(race, 1, {0, 0, 100, 100}, picture.canvas);
        CHECK(picture.pixels[54 * 100 + 50] ==
              p3::Color{255, 60, 60}); // 0.45 of the way up a line from row 93 to row 7
    }

    TEST_CASE("a pickup that is missed fades out before it can fill the picture, ahead and in the mirror") {
        p3::Level level = grey_level({{.segments = 400, .props = {{.image = "star", .at = 9000, .lift = 800}}}});
        level.images["star"] = {.id = 5, .width = 400, .height = 400, .pickup = 10.0f};
        p3::View view{p3::World{level}};
        for (const p3::Facing facing : {p3::Facing::ahead, p3::Facing::mirror}) {
            const auto opacity = [&](double distance) {
                Recorder calls;
                const double z = 9000 + (facing == p3::Facing::ahead ? -distance : distance);
                view.paint({.y = 1000, .z = z, .facing = facing}, {}, {640, 360}, calls);
                return calls.blits.empty() ? 0 : calls.blits.back().tint.a;
            };
            CHECK(opacity(900) == 255);
            CHECK(std::abs(opacity(600) - 128) <= 1);
            CHECK(opacity(390) == 0);
        }
    }

    TEST_CASE("canvas and mesh show the same picture of a race on random levels, and neither allocates") {
        for (int seed = 0; seed < 10; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            const p3::World world{support::random_level(random, seed % 4)};
            p3::Race race{world, {.traffic = {.rivals = 3}, .players = 2, .countdown = 0}};
            p3::View view{world, {.roll = {.bank = seed % 2 == 0 ? 1.0f : 0.0f}}};
            Picture direct{seed % 3 == 0 ? 180 : 400, 260}, gathered{direct.canvas.width(), 260};
            p3::Mesh mesh;
            mesh.add({4, 4, {{0, 0, 0, 4, 4}}, p3::Texel{}, 1});
            for (int shot = 0; shot < 8; ++shot) {
                for (int i = 0; i < 8; ++i) race.update(0.25, [&](int player) { return race.autopilot(player); });
                const auto paint = [&] {
                    mesh.clear();
                    view.paint(race, 1, direct.canvas.viewport(), mesh);
                    view.paint(race, 1, direct.canvas.viewport(), direct.canvas);
                };
                paint();
                CHECK(support::allocations_in(paint).count == 0);
                gathered.canvas.clear(magenta);
                rasterise(mesh, gathered.canvas);
                CHECK(gathered.count(magenta) == 0);
                CHECK(direct.unlike(gathered, 40) <
                      direct.pixels.size() / 40); // edges, which only the canvas antialiases
            }
        }
    }
}
