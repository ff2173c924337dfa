// Images with frames and views, shadows, and marks that are laid during play.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/pictures.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

constexpr p3::Color red{255, 0, 0};

/// A car whose id is the angle that it shows. It has no view of its left side but that at -20.
p3::Level car_level(float curve = 0) {
    p3::Level level = grey_level({{.segments = 400, .curve = curve}});
    level.images = {{"0", {.views = {{-20, "-20"}, {20, "20"}, {45, "45"}, {90, "90"}, {135, "135"}, {180, "180"}}}}};
    for (const int angle : {-20, 20, 45, 90, 135, 180}) level.images[std::to_string(angle)] = {angle, 1500};
    return level;
}

/// The id that shows for a car at `x`, `ahead` of the camera; 1,000 more if it is mirrored.
int shown(p3::View& view, float x, double ahead, p3::Facing facing = p3::Facing::ahead, float steering = 0) {
    Blind painter;
    view.paint(p3::Camera{.z = 40'000, .facing = facing}, std::array{p3::Prop{40'000 + ahead, x / 2000}}, {1280, 720},
               painter, steering);
    return view.sprites().empty() ? -1 : view.sprites()[0].id + (view.sprites()[0].mirrored ? 1000 : 0);
}

} // namespace

TEST_SUITE("sprites") {
    TEST_CASE("the view comes from the camera, the heading and the bend, and is mirrored where a side is missing") {
        p3::View view{p3::World{car_level()}};
        CHECK(shown(view, 0, 3000) == 0);
        CHECK(shown(view, -3000, 3000) == 45);
        CHECK_NEAR(view.sprites()[0].width, 537.02 * 1500 / 3000, 0.01);
        CHECK(shown(view, 3000, 3000) == 1045);
        CHECK(shown(view, 1100, 3000) == -20);
        CHECK(shown(view, 0, 3000, p3::Facing::ahead, 1) == 20);
        view.options.motion = [](p3::Motion& motion, std::size_t) { motion.heading = -95; };
        CHECK(shown(view, 0, 3000) == 1090);
        // After 40 segments of this bend the road has moved 3,120 aside, which is 21 degrees, and turned by 38.
        p3::View bend{p3::World{car_level(4)}};
        CHECK(shown(bend, 0, 8000) == 20);
    }

    TEST_CASE("from behind, a car shows its front and its near side; the mirror flips that") {
        p3::View view{p3::World{car_level()}};
        CHECK(shown(view, 0, -3000, p3::Facing::behind) == 180);
        CHECK(shown(view, -3000, -3000, p3::Facing::behind) == 135); // it is on our left, so we see its right side
        CHECK(shown(view, -3000, -3000, p3::Facing::mirror) == 1135);
        CHECK(shown(view, 3000, -3000, p3::Facing::mirror) == 135);
    }

    TEST_CASE("frames follow the race's clock or the game's, in sprites and textures alike") {
        p3::Level level =
            grey_level({{.segments = 200, .props = {{"flag", 0, 5000}}, .markings = {{"flag", 0, 2500}}}});
        level.images["flag"] = {.id = 7, .frames = {7, 8, 9}, .frame_seconds = 0.5f};
        p3::Race race{p3::World{level}, {.player = {.id = -1}, .traffic = {.cars = 0}, .countdown = 0.25}};
        p3::View view{race.way().world()};
        const auto drawn = [&] {
            Recorder calls;
            view.paint(race, 0, {640, 360}, calls);
            std::erase_if(calls.blits, [](const p3::Blit& blit) { return blit.id < 0; });
            REQUIRE(calls.blits.size() > 2);
            return calls.blits.front().id == calls.blits.back().id ? calls.blits.back().id : -1;
        };
        CHECK(drawn() == 9); // a quarter of a second before the start
        for (int i = 0; i < 4; ++i) race.update(0.25, p3::Controls{});
        CHECK(drawn() == 8);
        view.options.time = 3.1;
        CHECK(drawn() == 7);
        level.images["flag"].views = {{30, "pole"}};
        CHECK(p3::error_in(level) == "image \"flag\": views[0].image is \"pole\", but no image has that name");
    }

    TEST_CASE("a shadow is soft, lies on a bank, and stays on the road under a car in the air") {
        for (const float bank : {0.0f, 25.0f}) {
            p3::Level level = grey_level({{.segments = 400, .bank = bank}});
            level.images = {{"car", {.id = 5}}}; // which the canvas does not have
            level.shadows = 0.5f;
            const p3::Way way{p3::World{level}};
            p3::View view{way.world()};
            for (const float lift : {0.0f, 4000.0f}) {
                Picture picture{1280, 720};
                view.paint(p3::Camera{.y = 1500, .z = 40'000}, std::array{p3::Prop{42'500, 0.4f, 1000, 500, 5, lift}},
                           {1280, 720}, picture.canvas);
                REQUIRE(view.sprites().size() == 1);
                CHECK_NEAR(view.sprites()[0].y, 360 + 302.08 * (1500 + 800 * std::tan(p3::radians(bank)) - lift) / 2500,
                           0.05);
                const auto dark = [&](double z, float offset) {
                    return 200 - picture.at(view.to_screen(way, {z, offset})).r;
                };
                const float spread = 1 + lift / 4000; // it is 600 to each side, times this
                CHECK_NEAR(dark(42'500, 0.4f), 100 / spread, 2);
                CHECK_NEAR(dark(42'550, 0.4f + 0.1f * spread), 100 / spread, 2);
                CHECK_NEAR(dark(42'520, 0.4f - 0.2325f * spread), 48 / spread, 6);
                CHECK(dark(42'500, 0.4f + 0.32f * spread) == 0);
                CHECK(dark(42'500 + 380 * spread, 0.4f) == 0);
            }
        }
    }

    TEST_CASE("a mark follows the ground, lies under cars, and is hidden by a crest") {
        for (const float bank : {0.0f, 20.0f}) {
            const p3::Way way{p3::World{
                grey_level({{.segments = 40, .rise = 900, .bank = bank}, {.segments = 40, .rise = -3000}, {200}})}};
            p3::View view{way.world()};
            view.options.marks.add(way, {{2000, 0.2f}, {6000, 0.6f}, 200, red});
            view.options.marks.add(way, {{11'000}, {14'000}, 4000, {0, 0, 255}});
            Picture picture{1280, 720};
            view.paint(p3::Camera{}, std::array{p3::Prop{3090, 0.3f, 500, 100}}, {1280, 720}, picture.canvas);
            CHECK(picture.at(view.to_screen(way, {2500, 0.25f})) == red);
            CHECK(picture.at(view.to_screen(way, {2500, 0.35f})) == grey);
            CHECK(picture.at(view.to_screen(way, {5000, 0.5f})) == red);
            for (const float lift : {10.0f, 30.0f, 80.0f})
                CHECK(picture.at(view.to_screen(way, {3090, 0.3f, lift})) == p3::white);
            CHECK(picture.count({0, 0, 255}) == 0);
        }
    }

    TEST_CASE("marks stay on their stage for the next lap and for player 2, in bounded memory") {
        const p3::World world = world_of(
            {straight("a", 300, {"b", "c"}), straight("b", 100, {"d"}), straight("c", 150, {"d"}), straight("d", 300)});
        std::array ways{p3::Way{world}, p3::Way{world}};
        for (const double z : {25'000, 66'000, 90'000}) {
            ways[0].follow({z, -0.5f});
            ways[1].follow({z, 0.5f});
        }
        p3::Marks marks{3};
        marks.add(ways[0], {{61'000}, {62'000}});
        const auto found = [&](const p3::Way& way) {
            std::vector<double> starts;
            marks.for_each(way, 50'000, 130'000, [&](const p3::Mark& mark) { starts.push_back(mark.from.z); });
            return starts;
        };
        CHECK(found(ways[0]) == std::vector{61'000.0});
        CHECK(found(ways[1]).empty());
        CHECK(allocations_in([&] {
                  for (int i = 0; i < 100; ++i) marks.add(ways[0], {{86'000.0 + i}, {85'000.0 + i}});
                  marks.add(ways[0], {{not_a_number}, {85'000}});
              }).count == 0);
        CHECK(found(ways[1]) == std::vector{95'097.0, 95'098.0, 95'099.0});

        p3::Way lap{circuit_of({{400}})};
        marks.clear();
        marks.add(lap, {{1000}, {2000}});
        lap.follow({80'000});
        CHECK(found(lap) == std::vector{81'000.0});
    }
}
