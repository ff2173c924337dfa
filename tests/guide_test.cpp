// The excerpts in docs/, other than those of racing.md, and that they do what their pages say.
#include "support/check.hpp"
#include "support/painters.hpp"

#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>
#include <pseudo3d/headlights.hpp>
#include <pseudo3d/mesh.hpp>
#include <pseudo3d/minimap.hpp>
#include <pseudo3d/view.hpp>
#include <pseudo3d/walls.hpp>

namespace p3 = pseudo3d;

namespace {

enum Image : int { tree, car, far_hills };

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
struct Counter {
    int quads = 0, images = 0;
    void draw_quad(std::array<p3::Point, 4> /*corners*/, p3::Color /*color*/) { ++quads; }
    void draw_image(int /*id*/, p3::Rect /*source*/, p3::Rect /*target*/, bool /*mirrored*/, p3::Color /*tint*/) {
        ++images;
    }
};

template <class Engine>
struct MyPainter {
    Engine& engine;

    void fill(const p3::Trapezoid& shape, p3::Color color) {
        const auto [top, bottom, top_left, top_right, bottom_left, bottom_right] = shape;
        engine.draw_quad({{{top_left, top}, {bottom_left, bottom}, {bottom_right, bottom}, {top_right, top}}}, color);
    }

    void draw(const p3::Blit& blit) { engine.draw_image(blit.id, blit.source, blit.target, blit.mirrored, blit.tint); }
};

p3::Camera move_player(const p3::Track& track, p3::Prop& player, float speed, float steering, float seconds) {
    player.z += speed * seconds; // never wrap it yourself
    player.offset += steering * 2 * seconds;
    return p3::chase(track, player.position(), {.distance = 950}, {.travel = speed * seconds});
}

void paint_night(const p3::Track& track, const p3::Frame& frame, float steering, p3::Canvas& canvas) {
    static const p3::Headlights headlights{p3::CarLamps{}};
    static const p3::Theme night = p3::night_theme(p3::Theme{});
    const p3::Sprite* player = frame.moving_sprite(0);
    if (player == nullptr) return;
    const p3::LampPose pose{.turn = p3::turn_for(steering),
                            .incline = p3::incline_for(track.slope_at(player->position.z)),
                            .steering = steering};
    const p3::Beam beam{track, player->position};
    p3::paint(frame, night, beam, headlights.glow(*player, pose, frame.viewport()), canvas);
}

void add_images(p3::Level& level) {
    level.images["flag"] = {.id = 20, .frames = {20, 21, 22}, .frame_seconds = 0.12f};
    level.images["car turned"] = {.id = 2, .width = 900, .height = 450};
    level.images["car front"] = {.id = 3, .width = 700, .height = 450};
    level.images["car"] = {.id = 1, .width = 700, .height = 450};
    level.images["car"].views = {{.angle = 20, .image = "car turned"}, {.angle = 180, .image = "car front"}};
}

// In place of addRoad(enter, hold, leave, curve, hill).
void add_road(p3::TrackData& data, int enter, int hold, int leave, float curve, float hill) {
    const auto part = [](int done, int all) { return static_cast<float>(done) / static_cast<float>(all); };
    const auto wave = [](float t) { return (1 - std::cos(p3::radians(180 * t))) / 2; };
    const float start = data.end_height.value_or(0), rise = 200 * hill;
    for (int i = 0, count = enter + hold + leave; i < count; ++i) {
        float strength = 1;
        if (i < enter) strength = part(i, enter) * part(i, enter);
        if (i >= enter + hold) strength = 1 - wave(part(i - enter - hold, leave));
        data.segments.push_back({.curve = curve * strength, .height = start + rise * wave(part(i, count))});
    }
    data.end_height = start + rise;
}

// In place of addSprite(segment, sprite, offset), for an image of that many texels.
void add_sprite(p3::TrackData& data, int segment, int id, float texels_wide, float texels_high, float offset) {
    const float width = 7.5f * texels_wide, height = 7.5f * texels_high;
    const float middle = offset + (offset < 0 ? -width : width) / 2 / 2000;
    data.props.push_back({.z = 200.0 * segment, .offset = middle, .width = width, .height = height, .id = id});
}

double turn_of(const p3::Track& track) {
    double sum = 0;
    for (const p3::Segment& segment : track.data().segments) sum += segment.curve;
    return sum;
}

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

        p3::Prop player{.z = 1000, .width = 600, .height = 400, .id = car};
        Counter engine;
        MyPainter<Counter> painter{engine};

        const p3::Camera camera = move_player(track, player, 6000, 1, 1.0f / 60);
        const std::array cars{player};
        const p3::Frame& frame = projector.project(track, camera, {.width = 1280, .height = 720}, cars);
        p3::paint(frame, theme, painter);

        CHECK(frame.sprites().back().id == car);
        CHECK_NEAR(frame.sprites().back().y, 360 + 302'076.0 / 950, 0.1);
        CHECK(engine.quads > 100);
        CHECK(engine.images > static_cast<int>(frame.sprites().size()));
    }

    TEST_CASE("the guide: a level format of your own") {
        p3::TrackData data;
        for (const float curve : {0.0f, 2.0f, 4000.0f}) data.segments.push_back({.curve = curve});
        const std::string error = p3::error_in(data); // empty if p3::Track{data} would succeed
        CHECK(error == "segment 2: curve is 4000; allowed: -1000 to 1000");
    }

    TEST_CASE("the engines page: an atlas of your own") {
        enum { sign, truck };
        const p3::Sheet sheet{.width = 256,
                              .height = 128,
                              .regions = {{.id = sign, .x = 0, .y = 0, .width = 64, .height = 128},
                                          {.id = truck, .x = 64, .y = 0, .width = 80, .height = 40}},
                              .white = p3::Texel{255, 127}};
        p3::Mesh<> mesh;
        mesh.add(sheet);
        mesh.fill({0, 10, 0, 10, 0, 10}, p3::white);
        mesh.draw({.id = truck, .target = {0, 0, 80, 40}});
        CHECK(mesh.batches().size() == 1);
        CHECK(mesh.vertices().size() >= 8);
    }

    TEST_CASE("the light page: headlights on a plain Track") {
        const p3::Track track = first_track();
        std::vector<p3::Color> pixels(std::size_t{160} * 90);
        p3::Canvas canvas{pixels, 160, 90};
        const std::array cars{p3::Prop{.z = 1000, .width = 600, .height = 400}};
        p3::Projector projector;
        const p3::Camera camera = p3::chase(track, cars[0].position(), {.distance = 950});
        paint_night(track, projector.project(track, camera, canvas.viewport(), cars), 0, canvas);
        const int ahead = pixels[62 * 160 + 80].r, beside = pixels[88 * 160 + 2].r;
        CHECK(ahead > 2 * beside);
    }

    // The expected values come from javascript-racer's own formulas, at its default settings.
    TEST_CASE("the javascript-racer page: bends and hills") {
        p3::TrackData data{.options = {.loop = false}};
        add_road(data, 50, 50, 50, 4, 20);
        const p3::Track ported{data};
        CHECK_NEAR(turn_of(ported), 4 * (16.17 + 50 + 25.5), 0.001); // 366.68
        CHECK_NEAR(data.segments[25].curve, 1, 1e-5);
        CHECK_NEAR(data.segments[125].curve, 2, 1e-5);
        CHECK_NEAR(ported.height_at(75 * 200), 2000, 0.01);
        CHECK_NEAR(ported.height_at(150 * 200), 4000, 0.01);

        CHECK_NEAR(turn_of(p3::TrackBuilder{}.section({.segments = 150, .curve = 4}).build()), 450, 0.05);
        CHECK_NEAR(turn_of(p3::TrackBuilder{}.section({.segments = 150, .curve = 4 * 0.815f}).build()), 366.68, 0.15);
    }
}

TEST_SUITE("world") {
    TEST_CASE("the javascript-racer page: the camera, sprites and fog") {
        p3::TrackData data;
        add_road(data, 100, 200, 100, 0, 0);
        add_sprite(data, 20, tree, 215, 540, -1.2f);
        add_sprite(data, 20, tree, 215, 540, 1.2f);
        const p3::Track track{data};
        const p3::Camera camera = p3::chase(track, {.z = 839.1});
        CHECK_NEAR(camera.z, 0, 0.01);

        const auto check_edges = [](const auto& sprites) {
            REQUIRE(sprites.size() == 2);
            CHECK(sprites[0].x + sprites[1].x == doctest::Approx(1024));
            for (const p3::Sprite& sprite : sprites) {
                CHECK_NEAR(std::abs(sprite.x - 512) - sprite.width / 2, 257.77, 0.02);
                CHECK_NEAR(sprite.y, 464.55, 0.02);
                CHECK_NEAR(sprite.width, 173.19, 0.02);
                CHECK_NEAR(sprite.height, 434.99, 0.02);
            }
        };
        p3::Projector projector{{.draw_segments = 300}};
        check_edges(projector.project(track, camera, {1024, 768}).sprites());

        p3::Level level{.theme = {.fog = 0}, .sight = 300, .weather = {.visibility = 46'476.0f}};
        level.theme.look = {.sky = {.haze = p3::white}, .ground = {}};
        level.images["left"] = {.id = tree, .width = 7.5f * 215, .height = 7.5f * 540, .pivot = 1};
        level.images["right"] = {.id = car, .width = 7.5f * 215, .height = 7.5f * 540, .pivot = 0};
        level.stages = {{"road", {{.segments = 400, .props = {{"left", -1.2f, 4000}, {"right", 1.2f, 4000}}}}}};
        std::vector<p3::Color> pixels(std::size_t{1024} * 768);
        p3::Canvas canvas{pixels, 1024, 768};
        p3::View view{p3::World{level}};
        view.paint(camera, {}, canvas.viewport(), canvas);
        check_edges(view.sprites());
        for (const int row : {394, 400, 424}) { // black ground, in white fog
            const double segments = 839.1 * 384 / (row + 0.5 - 384) / 200;
            CHECK_NEAR(pixels[static_cast<std::size_t>(row) * 1024].r / 255.0,
                       1 - std::exp(-5 * std::pow(segments / 300, 2)), 0.02);
        }
    }

    TEST_CASE("the guide's looks and map, and walls on a plain Track") {
        const p3::Track narrowing = p3::TrackBuilder{{.loop = false}}
                                        .section({.segments = 100, .lanes = 4, .half_width = 2600})
                                        .section({.segments = 100, .lanes = 2, .half_width = 1400, .look = 1})
                                        .build();
        p3::Theme theme;
        theme.looks = {p3::Look{}, p3::Look{.road = {p3::Color{70, 64, 68}, p3::Color{56, 53, 62}}}};
        CHECK(p3::segment_at(narrowing, 30'000).look == 1);

        const int gravel = 5;
        const p3::Track track = p3::TrackBuilder{}.section({.segments = 400}).build();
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

        support::Recorder canvas;
        const p3::Minimap map{track};
        const p3::Rect box{10, 10, 130, 130};
        p3::paint_minimap(map, box, {}, canvas);
        p3::paint_marker(map, 4000, box, {.color = {255, 60, 60}}, canvas); // at z = 4000
        CHECK(canvas.fills.back().second == p3::Color{255, 60, 60});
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

        support::Recorder canvas;
        p3::View view{world};

        p3::Way way{world};
        const std::array cars{p3::Prop{.z = 100'000, .offset = -0.5f}};
        const p3::Viewport viewport{640, 360};
        way.follow(cars[0].position());
        view.paint(way, view.follow(way, cars[0].position(), view.options.ahead, viewport), cars, viewport, canvas);
        CHECK(way.name_at(cars[0].z) == "pass");
        CHECK(canvas.fills.size() > 1000);
    }

    TEST_CASE("the light page") {
        p3::Level level; // by day, and dry
        level.looks["marsh"] = {};
        level.stages = {{"road", {{.segments = 200}, {.segments = 200, .look = "marsh"}}}};
        level.stages[0].sections[0].lamps = {{.offset = -1.3f}, {.offset = 1.3f, .at = 2100}};
        level.nightfall = {.darkness = 0, .per_second = 1.0f / 120}; // night falls in two minutes
        level.weather = {.rain = 0.6f, .wind = 0.2f};
        level.local_weather["marsh"] = {.visibility = 8000.0f};

        p3::View view{p3::World{level}};
        view.options.lights = {{.position = {.z = 3000}, .color = {255, 120, 30}, .range = 2500, .flare = 400}};

        view.options.motion = [](p3::Motion& motion, std::size_t index) {
            motion.speed = 6000;
            if (index == 1) motion.braking = 1;
            if (index == 2) motion.heading = 180;
        };
        std::vector<p3::Color> pixels(std::size_t{160} * 90);
        p3::Canvas canvas{pixels, 160, 90};
        const auto sky_after = [&](double seconds) {
            view.options.time = seconds;
            view.paint(p3::Camera{}, {}, canvas.viewport(), canvas);
            return int{pixels[80].b};
        };
        CHECK(sky_after(0) > 3 * sky_after(120));
        CHECK(sky_after(120) < sky_after(90));
    }

    TEST_CASE("the ground page, and the View's roll, marks and views") {
        enum { rock = 11, brick, arrow }; // the ids of three of your images
        p3::Level level;
        level.images["arrow"] = {.id = arrow, .width = 700, .height = 1800};
        const p3::Side drop{.ground = {{1.4f, 0}, {4, -6000}}, .sea = p3::Sea{.level = -2000}};
        const p3::Side hill{.ground = {{2, 0}, {4, 3000}}, .texture = {{.id = rock, .length = 3000}}};
        const p3::Building row{.every = 4000, .variety = 2, .facades = {{{170, 90, 70}, {{.id = brick}}}}};
        std::vector<p3::StageSection>& sections = level.stages.emplace_back().sections;
        sections.push_back({.segments = 120, .curve = -5, .rise = 2000, .bank = -15, .left = drop, .right = hill});
        sections.push_back({.segments = 140, .curve = -3, .left = drop, .bridge = p3::Bridge{}});
        sections.push_back({.segments = 200, .buildings = {row}, .overpasses = {{.from = 200, .to = 1800}}});
        sections.back().markings = {{.image = "arrow", .every = 6000}};

        level.shadows = 0.5f;
        add_images(level);
        p3::Race race{p3::World{level}, {.player = {.id = 1}, .traffic = {.cars = 0}, .countdown = 0}};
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

    TEST_CASE("the View's page: things of your own") {
        const p3::World world{first_track()};
        const p3::Race race{world, {.traffic = {.cars = 0}}};
        p3::View view{world};
        support::Recorder canvas;

        view.options.props = {{.z = 6000, .width = 8000, .id = -1}}; // a place to draw at
        view.options.draw = [&](const p3::Sprite& sprite, const p3::Rect& clip, p3::Color light) {
            if (sprite.id != -1) return;
            const float left = sprite.x - sprite.width / 2, top = sprite.y - sprite.height;
            p3::paint_blit({.id = 0, .target = {left, top, left + sprite.width, sprite.y}, .tint = light}, clip,
                           canvas);
        };
        view.options.pose = [](p3::Prop& prop, std::size_t, const p3::Car& shown, const p3::Camera&) {
            prop.mirrored = shown.steering < 0;
        };
        view.options.change = [](p3::ViewSprite& sprite) { sprite.rotation = sprite.moving ? 0 : 5; };

        support::Recorder others;
        view.paint(race, 0, {320, 180}, others);
        REQUIRE(canvas.blits.size() == 1);
        CHECK_NEAR(canvas.blits[0].target.width() / canvas.blits[0].target.height(), 8, 0.01);
    }
}
