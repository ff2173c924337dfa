// The code of docs/guide.md, walls.md, levels.md, ground.md and view.md, and that it does what those pages say.
#include "support/check.hpp"
#include "support/painters.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/minimap.hpp>
#include <pseudo3d/view.hpp>
#include <pseudo3d/walls.hpp>

namespace p3 = pseudo3d;

namespace {

enum Image : int { tree, car, far_hills, gravel };

p3::Track first_track() {
    p3::TrackBuilder builder;
    builder
        .section({.segments = 60})                           // a straight
        .section({.segments = 80, .curve = 3, .rise = 1600}) // a climbing bend to the right
        .section({.segments = 90, .curve = -4, .lanes = 2})  // a harder one to the left
        .props({.offset = -1.8f, .width = 1400, .height = 2600, .id = tree}, {.every = 1400});
    return builder.build();
}

/// Stands in for the reader's engine.
struct Engine {
    int quads = 0, images = 0;
    void draw_quad(std::array<p3::Point, 4> /*corners*/, p3::Color /*color*/) { ++quads; }
    void draw_image(int /*id*/, p3::Rect /*source*/, p3::Rect /*target*/, bool /*mirrored*/, p3::Color /*tint*/) {
        ++images;
    }
};

struct MyPainter {
    Engine& engine;

    void fill(const p3::Trapezoid& shape, p3::Color color) {
        const auto [top, bottom, top_left, top_right, bottom_left, bottom_right] = shape;
        engine.draw_quad({{{top_left, top}, {bottom_left, bottom}, {bottom_right, bottom}, {top_right, top}}}, color);
    }

    void draw(const p3::Blit& blit) { engine.draw_image(blit.id, blit.source, blit.target, blit.mirrored, blit.tint); }
};

} // namespace

TEST_SUITE("road") {
    TEST_CASE("the guide: from a first road to a Painter") {
        const p3::Track track = first_track();
        const std::array<p3::Color, 1> tree_pixels{{{0, 90, 0}}};
        constexpr int tree_width = 1, tree_height = 1;

        std::vector<p3::Color> pixels(std::size_t{1280} * 720);
        p3::Canvas canvas{pixels, 1280, 720};
        canvas.set_image(tree, tree_pixels, tree_width, tree_height); // RGBA, from any image loader

        p3::Projector projector;
        const p3::Frame& first = projector.project(track, p3::chase(track, {.z = 1000}), canvas.viewport());
        p3::paint(first, p3::Theme{}, canvas);
        CHECK(std::count(pixels.begin(), pixels.end(), tree_pixels[0]) > 10'000);

        p3::Theme theme;
        theme.look.ground = {p3::Color{250, 226, 164}, p3::Color{243, 216, 150}}; // sand
        theme.backdrop.push_back({.id = far_hills, .width = 2, .height = 0.2f});

        p3::Position player{.z = 1000};
        const double speed = 6000, seconds = 1.0 / 60;
        const float steering = 1;
        float camera_offset = 0;
        Engine engine;
        MyPainter painter{engine};

        player.z += speed * seconds; // never wrap it yourself
        player.offset += steering * 2 * static_cast<float>(seconds);
        camera_offset = p3::ease(camera_offset, player.offset, 8, seconds);

        p3::Camera camera = p3::chase(track, {.z = player.z, .offset = camera_offset}, {.distance = 950});
        camera.travel = static_cast<float>(speed * seconds);
        const std::array cars{p3::Prop{.z = player.z, .offset = player.offset, .width = 600, .height = 400, .id = car}};
        const p3::Frame& frame = projector.project(track, camera, {.width = 1280, .height = 720}, cars);
        p3::paint(frame, theme, painter);

        CHECK(frame.sprites().back().id == car);
        CHECK_NEAR(frame.sprites().back().y, 360 + 302'076.0 / 950, 0.1);
        CHECK(engine.quads > 100);
        CHECK(engine.images > static_cast<int>(frame.sprites().size()));
    }

    TEST_CASE("the guide: a level format of your own") {
        const std::array<std::pair<float, float>, 2> my_level{{{0, 0}, {support::not_a_number, 0}}};
        const auto load = [&]() -> std::string {
            p3::TrackData data;
            for (const auto& [curve, height] : my_level) data.segments.push_back({.curve = curve, .height = height});
            if (std::string error = p3::error_in(data); !error.empty()) return error;
            const p3::Track track{data};
            return {};
        };
        CHECK(load() == "segment 1: curve is NaN; allowed: -1000 to 1000");
    }
}

TEST_SUITE("world") {
    TEST_CASE("the walls page: looks, walls and a map") {
        const p3::Track track = p3::TrackBuilder{{.loop = false}}
                                    .section({.segments = 100, .lanes = 4, .half_width = 2600})
                                    .section({.segments = 100, .lanes = 2, .half_width = 1400, .look = 1})
                                    .section({.segments = 200, .look = 0})
                                    .build();
        p3::Theme theme;
        theme.looks = {p3::Look{}, p3::Look{.road = {p3::Color{70, 64, 68}, p3::Color{56, 53, 62}}}};

        const p3::Walls walls = p3::WallsBuilder{track}
                                    .guardrail({.from = 0, .to = 18'000, .offset = -1.25f})
                                    .cliff({.from = 0, .to = 18'000, .offset = 1.4f})
                                    .tunnel({.from = 20'000, .to = 40'000})
                                    .strip({.from = 0,
                                            .to = 20'000,
                                            .first = {.offset = -3},
                                            .second = {.offset = -1.3f},
                                            .texture = p3::GroundTexture{.id = gravel, .across = 2}})
                                    .build();

        p3::Projector projector;
        const p3::Position player{.z = 30'000};
        const p3::Frame& frame = projector.project(track, p3::chase(track, player), {640, 360});
        support::Recorder painter;
        p3::paint(frame, theme, walls, painter);
        CHECK(painter.fills.size() > 1000);

        painter = {};
        const p3::Minimap map{track};
        const p3::Rect box{10, 10, 130, 130};
        p3::paint_minimap(map, box, {}, painter);
        p3::paint_marker(map, player.z, box, {.color = {255, 60, 60}}, painter);
        CHECK(painter.fills.back().second == p3::Color{255, 60, 60});
    }

    TEST_CASE("the levels page") {
        p3::Level level;
        level.looks["shore"] = {.ground = {p3::Color{250, 226, 164}, p3::Color{243, 216, 150}}};
        level.images["palm"] = {.id = tree, .width = 1400, .height = 2600, .solid = {0.45f, 0.55f}};

        p3::Stage coast{.name = "coast", .next = {"pass", "city"}};
        coast.sections = {
            {.segments = 120, .look = "shore", .props = {{.image = "palm", .offset = -1.8f, .every = 1400}}},
            {.segments = 240, .curve = 3, .rise = 1600, .rails = {{.offset = -1.25f}}}};
        const p3::Stage pass{"pass", {{.segments = 100}, {.segments = 140, .tunnel = p3::Tunnel{}}}, {"goal"}};
        const p3::Stage city{"city", {{.segments = 300, .buildings = {{.from = 4000, .to = 6200}}}}, {"goal"}};
        level.stages = {coast, pass, city, {"goal", {{.segments = 200}}}};
        const p3::World world{level};

        level.generate = [](std::uint64_t seed) {
            const float curve = static_cast<float>(seed % 9) - 4;
            return std::vector<p3::Stage>{{"fork", {{400, curve}}, {"join", "join"}}, {"join", {{300, -curve}}}};
        };
        CHECK(p3::error_in(level).empty());

        const std::array cars{p3::Prop{.z = 100'000, .offset = -0.5f}};
        const p3::Viewport viewport{640, 360};
        support::Recorder painter;
        p3::Way way{world};
        p3::View view{world};

        way.follow(cars[0].position());
        view.paint(way, view.follow(way, cars[0].position(), {}, viewport), cars, viewport, painter);
        CHECK(way.name_at(cars[0].z) == "pass");
        CHECK(painter.fills.size() > 1000);
    }

    TEST_CASE("the ground page, and the View's roll, marks and views") {
        constexpr int rock = 11, brick = 12, arrow = 13, flag = 14;
        p3::Level level{.shadows = 0.5f};
        level.images["arrow"] = {.id = arrow, .width = 700, .height = 1800};

        const p3::Side drop{.ground = {{1.4f, 0}, {4, -6000}}, .sea = p3::Sea{.level = -2000}};
        const p3::Side hill{.ground = {{2, 0}, {4, 3000}}, .texture = {{.id = rock, .length = 3000}}};
        const p3::Building row{.every = 4000, .variety = 2, .facades = {{{170, 90, 70}, {{.id = brick}}}}};
        std::vector<p3::StageSection>& sections = level.stages.emplace_back().sections;
        sections.push_back({.segments = 120, .curve = -5, .rise = 2000, .bank = -15, .left = drop, .right = hill});
        sections.push_back({.segments = 140, .curve = -3, .left = drop, .bridge = p3::Bridge{}});
        sections.push_back({.segments = 200, .buildings = {row}, .overpasses = {{.from = 200, .to = 1800}}});
        sections.back().markings = {{.image = "arrow", .every = 6000}};

        level.images["flag"] = {.id = flag, .frames = {flag, flag + 1, flag + 2}, .frame_seconds = 0.12f};
        level.images["car turned"] = {.id = car + 1, .width = 900, .height = 450};
        level.images["car front"] = {.id = car + 2, .width = 700, .height = 450};
        level.images["car"] = {.id = car, .width = 700, .height = 450};
        level.images["car"].views = {{20, "car turned"}, {180, "car front"}};

        p3::Race race{p3::World{level}, {.player = {.id = car}, .traffic = {.cars = 0}, .countdown = 0}};
        p3::View view{race.way().world()};
        view.options.roll = {.bank = 0.5f, .steering = 3};
        while (race.player().z < 12'000) {
            const p3::Position before = race.player().position();
            race.update(1.0 / 60, race.autopilot());
            view.options.marks.add(race.way(), {.from = before, .to = race.player().position()});
        }
        support::Recorder calls;
        view.paint(race, 0, {320, 180}, calls);
        CHECK(calls.inside({0, 0, 320, 180}));
        CHECK(view.options.marks.size() > 100);
        CHECK(view.sprites().back().rotation != 0);
        CHECK(
            std::any_of(calls.blits.begin(), calls.blits.end(), [](const p3::Blit& blit) { return blit.id == rock; }));
    }
}
