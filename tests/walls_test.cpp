// walls.hpp, against a depth buffer in doubles.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/oracle.hpp"
#include "support/pictures.hpp"
#include "support/tracks.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/walls.hpp>

namespace p3 = pseudo3d;

namespace {

constexpr p3::Color sky{0, 0, 255}, land{0, 255, 0};
constexpr double lap = 120'000;

/// All ground in one colour, and no fog.
p3::Theme plain() { return {.look = {{sky, sky, sky}, {land, land}, {land, land}, {land, land}, land}, .fog = 0}; }

/// A frame on the canvas, on which every sprite is a rectangle in its tint.
struct Picture {
    p3::Viewport view;
    std::vector<p3::Color> pixels = std::vector<p3::Color>(static_cast<std::size_t>(view.width * view.height));

    Picture(const p3::Frame& frame, const p3::Walls& walls, bool crisp, bool exact = false) : view{frame.viewport()} {
        p3::Canvas canvas{pixels, view.width, view.height};
        canvas.set_crisp(crisp);
        canvas.set_image(0, {&p3::white, 1}, 1, 1);
        support::Exact gpu{canvas};
        if (exact) p3::paint(frame, plain(), walls, gpu);
        if (!exact) p3::paint(frame, plain(), walls, canvas);
    }

    [[nodiscard]] p3::Color at(int x, int y) const { return pixels.at(static_cast<std::size_t>(y * view.width + x)); }
};

/// Bends and hills with upright, leaning and overhead strips, panels and sprites near the camera, each in a colour
/// of its own. Each run of strips keeps to its own band of offsets, so that none passes through another.
struct Scene {
    static constexpr int drawn = 500; // so many that the sprites are opaque

    support::Random random;
    double z = random.chance(0.3) ? random.real(lap - 2000, lap + 2000) : random.real(20'000, 40'000);
    p3::Facing facing = random.chance(0.7) ? p3::Facing::ahead : static_cast<p3::Facing>(random.whole(1, 2));
    int colors = 0;
    p3::Track track = make_track();
    p3::Walls walls = make_walls();
    p3::Camera camera{.x = random.number(-3000, 3000),
                      .y = track.height_at(z) + random.number(300, 3000),
                      .z = z,
                      .widest = random.number(1, 2),
                      .facing = facing};
    p3::Viewport view{random.whole(60, 120), random.whole(60, 120)};
    support::Oracle oracle{track.data(), camera, view, drawn};

    p3::Color color() { return {static_cast<std::uint8_t>(++colors), 100, 100}; }

    /// A z on the lap whose next `length` is near enough for walls to stand at full height.
    double nearby(double length) {
        const double start = random.real(-3000, 17'000 - length);
        return p3::wrap(facing == p3::Facing::ahead ? z + start : z - start - length, lap);
    }

    p3::Track make_track() {
        p3::TrackBuilder builder;
        for (int i = 0; i < 20; ++i) builder.section({30, random.number(-9, 9), random.number(-1800, 1800)});
        for (int i = 0; i < 12; ++i)
            builder.prop({.z = nearby(0),
                          .offset = random.number(-3, 3),
                          .width = 1500,
                          .height = random.number(500, 4000),
                          .tint = color()});
        return builder.build();
    }

    p3::Walls make_walls() {
        p3::WallsBuilder builder{track};
        for (const float band : {1.0f, -3.0f, -1.0f, 3.0f, -5.0f}) {
            const double length = random.real(100, 14'000), from = nearby(length);
            std::vector<p3::Knot> knots{{band + random.number(0, 2), random.chance(0.7) ? 0 : random.number(0, 3000)}};
            for (int i = 0; i < 3; ++i) // each is higher than the last, so they never cross
                knots.push_back({random.chance(0.3) ? knots.back().offset : band + random.number(0, 2),
                                 knots.back().lift + random.number(50, 1500)});
            for (const std::size_t i : {1U, 0U, 2U}) {
                const p3::Color own = color();
                builder.strip({from, from + length, knots[i], knots[i + 1], {own, own}});
            }
            const float top = random.number(500, 3000);
            builder.panel({nearby(0), {{{band, 0}, {band, top}, {band + 1, top}, {band + 1, 0}}}, color()});
        }
        return builder.build();
    }
};

/// The nearest thing along the ray through one point of the screen.
class Ray {
public:
    Ray(const Scene& scene, double column, double row) : scene_{scene}, column_{column}, row_{row} {
        if (const auto ground = scene.oracle.cast(row)) hit(ground->distance, land);
        for (const p3::Strip& strip : scene.walls.strips()) meet(strip);
        for (const p3::Panel& panel : scene.walls.panels())
            meet(panel.z, panel.knots[0].offset * 2000.0, panel.knots[2].offset * 2000.0, panel.knots[2].lift,
                 panel.color);
        for (const p3::Prop& prop : scene.track.data().props)
            meet(prop.z, prop.offset * 2000 - prop.width / 2, prop.offset * 2000 + prop.width / 2, prop.height,
                 prop.tint);
    }

    p3::Color color = sky;

private:
    /// Where the ray is in the cross-section: x from the centre line, and height above the road.
    [[nodiscard]] std::pair<double, double> across(const support::Oracle::Ground& at) const {
        const support::Oracle& oracle = scene_.oracle;
        return {(column_ - oracle.middle) * oracle.flip * at.distance / oracle.focal_x - at.x,
                ((oracle.horizon - row_) * at.distance - oracle.focal_y * at.height) / oracle.focal_x};
    }

    void hit(double distance, p3::Color what) {
        if (distance < 1 || distance >= depth_) return;
        depth_ = distance;
        color = what;
    }

    void meet(double z, double left, double right, double height, p3::Color what) {
        const auto at = scene_.oracle.at(std::remainder(z - scene_.z, lap) * scene_.oracle.direction);
        if (!at) return;
        const auto [x, y] = across(*at);
        if (x >= left && x <= right && y >= 0 && y <= height) hit(at->distance, what);
    }

    void meet(const p3::Strip& strip) {
        const double start = strip.first.offset * 2000.0, run = strip.second.offset * 2000.0 - start;
        const double rise = strip.second.lift - strip.first.lift;
        const auto side = [&](const support::Oracle::Ground& at) {
            const auto [x, y] = across(at);
            return (x - start) * rise - (y - strip.first.lift) * run;
        };
        const auto& ends = scene_.oracle.boundaries;
        for (std::size_t step = 0; step < 90 && ends[step].distance < depth_; ++step) {
            const double before = side(ends[step]), after = side(ends[step + 1]);
            if ((before < 0) == (after < 0)) continue;
            const auto at = scene_.oracle.along(step, before / (before - after));
            const double up = (across(at).second - strip.first.lift) / rise;
            const double along =
                std::fmod(scene_.z + at.distance * scene_.oracle.direction - strip.from + 2 * lap, lap);
            if (up >= 0 && up <= 1 && along <= strip.to - strip.from) hit(at.distance, strip.colors[0]);
        }
    }

    const Scene& scene_;
    double column_, row_, depth_ = 1e300;
};

/// Whether the depth buffer has `color` within about a pixel of the centre of (x, y).
bool shows_near(const Scene& scene, int x, int y, p3::Color color) {
    for (const int steps : {0, 2, 24}) {
        for (int down = -steps; down <= steps; ++down)
            for (int right = -steps; right <= steps; ++right)
                if (Ray{scene, x + 0.5 + 1.1 * right / (steps + 0.01), y + 0.5 + 1.1 * down / (steps + 0.01)}.color ==
                    color)
                    return true;
    }
    return false;
}

p3::WallsBuilder builder() { return p3::WallsBuilder{support::straight_builder(100).build()}; }

void refused(const p3::WallsBuilder& walls, const char* message) {
    CHECK(walls.error() == message);
    CHECK_THROWS_WITH_AS(static_cast<void>(walls.build()), message, std::invalid_argument);
}

/// A tunnel in shades of red through bends and over hills, with green trees all round it.
struct Bore {
    static constexpr p3::Color red{255, 0, 0};
    p3::Track track =
        support::straight_builder(20)
            .section({100, 6, 1500})
            .section({100, -7, -2500})
            .section({300, 5, 1000})
            .props({.offset = -1.6f, .width = 2600, .height = 5000, .tint = {0, 255, 255}}, {.every = 700})
            .props({.offset = 1.6f, .width = 2600, .height = 5000, .tint = {0, 255, 255}}, {.every = 900})
            .build();
    p3::Walls walls = p3::WallsBuilder{track}.tunnel({.from = 2000, .to = 100'000, .wall = red, .lamp = red}).build();
};

} // namespace

TEST_SUITE("walls") {
    TEST_CASE("walls, panels, sprites and hills hide each other as a depth buffer says") {
        int wrong = 0, wrong_exactly = 0, of_walls = 0;
        p3::Projector projector{{.draw_segments = Scene::drawn}};
        for (int seed = 0; seed < 40; ++seed) {
            const Scene scene{support::Random{seed}};
            const p3::Frame& frame = projector.project(scene.track, scene.camera, scene.view);
            const Picture picture{frame, scene.walls, true}, exact{frame, scene.walls, true, true};
            for (int y = 0; y < scene.view.height; ++y) {
                for (int x = y % 2; x < scene.view.width; x += 2) {
                    of_walls += static_cast<int>(picture.at(x, y).r > 12);
                    wrong += static_cast<int>(!shows_near(scene, x, y, picture.at(x, y)));
                    wrong_exactly += static_cast<int>(exact.at(x, y) != picture.at(x, y) &&
                                                      !shows_near(scene, x, y, exact.at(x, y)));
                }
            }
            support::Recorder calls;
            p3::paint(frame, p3::Theme{}, scene.walls, calls);
            CHECK(calls.inside(scene.view.rect()));
        }
        CHECK(wrong_exactly < 10);
        CHECK(of_walls > 30'000);
        CHECK(wrong < 40); // of 160,000: single pixels, where a piece that is edge-on or barely hidden has grown
    }

    TEST_CASE("inside a bending tunnel no sky or tree shows, on any screen, ahead or behind") {
        const Bore bore;
        p3::Projector projector;
        support::Random random{1};
        for (int i = 0; i < 60; ++i) {
            const p3::Viewport view =
                std::array<p3::Viewport, 3>{{{320, 180}, {117, 253}, {400, 100}}}[static_cast<std::size_t>(i % 3)];
            const p3::Position player{random.real(32'000, 70'000), random.number(-1, 1)};
            const p3::Camera camera =
                p3::chase(bore.track, player, {}, {.facing = i % 4 == 0 ? p3::Facing::mirror : p3::Facing::ahead});
            const Picture picture{projector.project(bore.track, camera, view), bore.walls, false, i % 2 == 0};
            CAPTURE(i);
            // The darkest shade of a wall has a little blue of its own.
            CHECK(std::none_of(picture.pixels.begin(), picture.pixels.end(),
                               [](p3::Color color) { return color.b > 24; }));
        }
    }

    TEST_CASE("a wall that starts behind the camera reaches the screen's edge in every frame") {
        const p3::Track track = support::demo_builder().build();
        const p3::Walls walls =
            p3::WallsBuilder{track}.strip({50'000, 50'000 + track.length(), {0.3f, 0}, {0.3f, 9000}}).build();
        p3::Projector projector;
        for (int z = 113'000; z < 115'000; z += 25) {
            const Picture picture{projector.project(track, p3::chase(track, {.z = 1.0 * z}), {160, 90}), walls, false};
            for (int y = 0; y < 90; y += 11) REQUIRE(picture.at(159, y) == p3::white);
        }
    }

    TEST_CASE("the later of two strips or panels in one plane is on top, seen from either way") {
        const p3::Track track = support::straight_builder().build();
        constexpr p3::Color red{255, 0, 0};
        const std::array<p3::Knot, 4> square{{{-1, 0}, {-1, 2000}, {0, 2000}, {0, 0}}};
        const p3::Walls walls = p3::WallsBuilder{track}
                                    .strip({0, 20'000, {1, 0}, {1, 2000}})
                                    .strip({0, 20'000, {1, 400}, {1, 700}, {red, red}})
                                    .panel({10'000, square})
                                    .panel({10'000, square, red})
                                    .build();
        p3::Projector projector;
        for (const p3::Camera camera : {p3::Camera{.z = 6000}, {.z = 14'000, .facing = p3::Facing::mirror}}) {
            const Picture picture{projector.project(track, camera, {320, 180}), walls, false};
            CHECK(picture.at(130, 90) == red);
            for (int x = 220; x < 320; ++x) REQUIRE(picture.at(x, 90) == red);
        }
    }

    TEST_CASE("a wall rises from nothing at the draw distance") {
        const p3::Track track = support::straight_builder().build();
        const p3::Walls walls =
            p3::WallsBuilder{track}.panel({40'000, {{{-1, 0}, {-1, 9000}, {1, 9000}, {1, 0}}}}).build();
        p3::Projector projector;
        float before = 0;
        for (int z = 11'000; z < 25'000; z += 20) {
            support::Recorder calls;
            p3::paint(projector.project(track, {.z = 1.0 * z}, {1280, 720}), plain(), walls, calls);
            std::erase_if(calls.fills, [](const auto& call) { return call.second != p3::white; });
            const float height =
                calls.fills.empty() ? 0 : calls.fills.back().first.bottom - calls.fills.front().first.top;
            REQUIRE(std::abs(height - before) < 1.2f);
            before = height;
        }
        CHECK_NEAR(before, 9000 * 537.02 / 15'020 + 1, 0.1);
    }

    TEST_CASE("textured ground is perspective-correct, and repeats without a gap") {
        const p3::Track track =
            p3::TrackBuilder{{.segment_length = 10}}.section({.segments = 99, .half_width = 4}).build();
        const p3::Walls walls =
            p3::WallsBuilder{track}
                .strip({.from = 10, .to = 20, .first = {-1}, .second = {1}, .texture = {{5, 3, 10, 10}}})
                .build();
        p3::Projector projector;
        support::Recorder calls; // depths 10 and 20 are on rows 2010 / 10 and 2010 / 20 below the horizon
        const p3::Camera camera{.y = 2010.0f / 300, .field_of_view = 90, .horizon = 299.75f / 600};
        p3::paint(projector.project(track, camera, {600, 600}), {}, walls, calls);
        std::erase_if(calls.blits, [](const p3::Blit& blit) { return blit.target.top != 450; });
        REQUIRE(calls.blits.size() == 3);
        for (const p3::Blit& blit : calls.blits) CHECK_NEAR((blit.source.top + blit.source.bottom) / 2, 2.0 / 3, 1e-4);
        CHECK_NEAR(calls.blits[0].target.left, 300 - 90, 0.01);
        CHECK(calls.blits[0].target.right == calls.blits[1].target.left);
        CHECK(calls.blits[1].target.right == calls.blits[2].target.left);
        CHECK_NEAR(calls.blits[2].target.right, 300 + 90, 0.01);
    }

    TEST_CASE("a texture gives way to its colours before a row covers its grain, and stays inside its image") {
        const p3::Track track = support::demo_builder().build();
        const p3::Walls walls =
            p3::WallsBuilder{track}
                .strip({.to = track.length(), .first = {900}, .second = {-900}, .texture = {{0, 2000, 700, 50}}})
                .build();
        p3::Projector projector;
        for (int z = 0; z < 114'000; z += 5701) {
            const p3::Frame& frame = projector.project(track, p3::chase(track, {.z = 1.0 * z}), {640, 360, 9, 7});
            const support::Oracle oracle{track.data(), frame.camera(), frame.viewport(), 140};
            support::Recorder calls;
            p3::paint(frame, {}, walls, calls);
            CHECK(calls.inside(frame.viewport().rect()));
            CHECK(calls.blits.size() > 100);
            const auto depth = [&](float row) { return oracle.cast(row).value_or(support::Oracle::Ground{}).distance; };
            CHECK(std::all_of(calls.blits.begin(), calls.blits.end(), [&](const p3::Blit& blit) {
                return depth(blit.target.top + 0.5f) - depth(blit.target.bottom) < 50;
            }));
        }
    }

    TEST_CASE("a panel follows its carriageway") {
        const p3::Track track = p3::TrackBuilder{}.section({.segments = 600, .split = 3000}).build();
        constexpr p3::Anchor right = p3::Anchor::right;
        const p3::Walls walls = p3::WallsBuilder{track}
                                    .panel({31'000, {{{0, 0, right}, {0, 500, right}, {1, 500, right}, {1, 0, right}}}})
                                    .build();
        p3::Projector projector;
        support::Recorder calls;
        p3::paint(projector.project(track, {.z = 21'000}, {1280, 720}), plain(), walls, calls);
        std::erase_if(calls.fills, [](const auto& call) { return call.second != p3::white; });
        REQUIRE(calls.fills.size() == 1);
        CHECK_NEAR(calls.fills[0].first.top_left, 640 + 3000 * 0.053702, 0.5);
        CHECK_NEAR(calls.fills[0].first.top_right, 640 + 5000 * 0.053702, 0.5);
    }

    TEST_CASE("each fault is named") {
        refused(builder().tunnel({0, 900}).guardrail({500, 100}),
                "guardrail 1: it ends at 100, which is not past its start at 500");
        refused(builder().cliff({-1, 100}), "cliff 0: from is -1; allowed: 0 to 20000");
        refused(builder().cliff({100, 20'101}), "cliff 0: to is 20101; allowed: 100 to 20100");
        refused(builder().cliff({0, 100, support::not_a_number}),
                "cliff 0: offset is NaN; allowed: -1000000 to 1000000");
        refused(builder().tunnel({0, 100, -1}), "tunnel 0: offset is -1; allowed: 0.001 to 1000000");
        refused(builder().guardrail({0, 100, 1, -5}), "guardrail 0: height is -5; allowed: 0.001 to 1000000000");
        refused(builder().strip({0, 100, {0, -1}}), "strip 0: first.lift is -1; allowed: 0 to 1000000000");
        refused(builder().strip({.to = 9, .stripe_segments = 0}),
                "strip 0: stripe_segments is 0; allowed: 1 to 4194304");
        refused(builder().strip({.to = 9, .first = {.depth = -1}}),
                "strip 0: first.depth is -1; allowed: 0 to 1000000000");
        refused(builder().panel({.texture = {{0, 0}}}), "panel 0: texture.across is 0; allowed: 0.001 to 1000000");
        refused(builder().building({.to = 900, .every = 1e-4}),
                "building 0: number of buildings in the row is 9000000; allowed: 1 to 1048576");
        refused(builder().overpass({.to = 900, .height = 0}), "overpass 0: height is 0; allowed: 0.001 to 500000000");
        refused(builder().strip({.to = 9, .texture = {{0, 1, 0}}}),
                "strip 0: texture.length is 0; allowed: 0.001 to 1000000000");
        refused(builder().panel({support::infinity}), "panel 0: z is inf; allowed: 0 to 20000");
        p3::WallsBuilder crowded = builder();
        for (int i = 0; i < 64; ++i) crowded.strip({19'000, 20'500});
        CHECK(crowded.error().empty());
        refused(crowded.strip({550, 560}), "segment 2: number of strips is 65; allowed: 0 to 64");
    }

    TEST_CASE("painting allocates nothing") {
        const Bore bore;
        p3::Projector projector;
        support::Blind painter;
        const auto used = support::allocations_in([&] {
            for (int z = 0; z < 104'000; z += 9000)
                p3::paint(projector.project(bore.track, p3::chase(bore.track, {.z = 1.0 * z}), {320, 180}), {},
                          bore.walls, painter);
        });
        CHECK(painter.calls > 10'000);
        CHECK(used.count == 0);
    }
}
