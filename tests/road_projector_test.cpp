// Projector and Frame, against reference values and the ray-casting oracle.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/oracle.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

namespace p3 = pseudo3d;
using support::not_a_number;

namespace {

constexpr p3::Viewport hd{1280, 720};

const p3::Track& demo() {
    static const p3::Track track = support::demo_builder().build();
    return track;
}

p3::Quad quad_of(const p3::Frame& frame, int segment) {
    for (const p3::Quad& quad : frame.quads())
        if (quad.segment == segment) return quad;
    FAIL("no quad for segment ", segment);
    return {};
}

void check_same_ground(const p3::Frame& a, const p3::Frame& b, double tolerance) {
    REQUIRE(a.quads().size() == b.quads().size());
    double worst = 0;
    for (std::size_t i = 0; i < a.quads().size(); ++i) {
        const p3::Edge one = a.quads()[i].top, other = b.quads()[i].top;
        worst = std::max<double>({worst, std::abs(one.x - other.x), std::abs(one.y - other.y)});
    }
    CHECK(worst <= tolerance);
}

struct Scene {
    support::Random random;
    p3::Track track = support::random_track(random);
    p3::Camera camera = support::random_camera(random, track);
    p3::Viewport view{random.whole(50, 2000), random.whole(50, 1200), random.whole(-50, 50), random.whole(-50, 50)};
    int drawn = random.whole(1, 300);
    p3::Projector projector{{.draw_segments = drawn}};
    p3::Frame frame = projector.project(track, camera, view);
    support::Oracle oracle{track.data(), camera, view, drawn};
};

void check_tiling(const p3::Frame& frame) {
    float row = frame.viewport().rect().bottom;
    bool tiled = true;
    for (const p3::Quad& quad : frame.quads()) {
        tiled = tiled && quad.bottom.y == row && quad.top.y < row && frame.clip_y(quad.step) == row;
        row = quad.top.y;
    }
    CHECK(tiled);
    CHECK(row >= frame.viewport().rect().top);
}

void check_middle_row(const Scene& scene, const p3::Quad& quad) {
    const auto hit = scene.oracle.cast((1.0 * quad.top.y + quad.bottom.y) / 2);
    REQUIRE(hit);
    CHECK(hit->segment == quad.segment);
    // A row is known to about 0.001 px, and an edge may cross many columns in one row.
    const double sweep = std::abs(quad.top.x - quad.bottom.x) + std::abs(quad.top.half_width - quad.bottom.half_width);
    const double tolerance = 0.02 + 0.002 * sweep / (quad.bottom.y - quad.top.y);
    CHECK_NEAR((quad.top.x + quad.bottom.x) / 2, scene.oracle.screen_x(hit->x, hit->distance), tolerance);
    CHECK_NEAR((quad.top.half_width + quad.bottom.half_width) / 2,
               scene.oracle.focal_x * hit->half_width / hit->distance, tolerance);
}

/// The sprites that the oracle expects to show by more than half a pixel, on every lap in view.
void check_sprites(const Scene& scene, const p3::Prop& prop) {
    const p3::Rect view = scene.view.rect();
    for (int lap = -60; lap <= 60; ++lap) {
        const double distance = (prop.z + lap * scene.track.length() - scene.camera.z) * scene.oracle.direction;
        const auto ground = lap == 0 || scene.track.data().options.loop ? scene.oracle.at(distance) : std::nullopt;
        if (!ground || distance < 50) continue;
        const double scale = scene.oracle.focal_x / distance, y = scene.oracle.screen_y(*ground);
        const double x = scene.oracle.screen_x(ground->x + prop.offset * ground->half_width, distance);
        const double clip = std::fmax(scene.oracle.highest_row(distance, view.bottom), view.top);
        const double shown =
            std::min({std::fmin(y, clip) - view.top, clip - (y - prop.height * scale),
                      x + prop.width * scale / 2 - view.left, view.right - x + prop.width * scale / 2});
        if (shown < 0.5) continue;
        const auto sprites = scene.frame.sprites();
        const auto sprite = std::find_if(sprites.begin(), sprites.end(), [&](const p3::Sprite& each) {
            return each.id == prop.id && std::abs(each.distance - distance) < 1;
        });
        REQUIRE(sprite != sprites.end());
        CHECK(sprite->segment == ground->segment);
        CHECK_NEAR(sprite->x, x, 0.05);
        CHECK_NEAR(sprite->y, y, 0.05);
        CHECK_NEAR(sprite->clip_y, clip, 0.05);
        CHECK_NEAR(sprite->width, prop.width * scale, 0.05);
        CHECK_NEAR(sprite->height, prop.height * scale, 0.05);
    }
}

} // namespace

TEST_SUITE("road") {
    TEST_CASE("the demo track gives the reference quads") {
        struct Row {
            double z;
            float y;
            int segment;
            double top_x, top_y, half_width;
        };
        const std::array<Row, 12> rows{{{10000, 1000, 57, 640.00, 548.80, 671.28},
                                        {10000, 1000, 133, 830.00, 349.61, 63.93},
                                        {20000, 1931, 107, 668.19, 526.86, 671.28},
                                        {20000, 1931, 142, 793.82, 372.12, 124.89},
                                        {20130, 1951, 107, 665.58, 545.72, 730.64},
                                        {20130, 1951, 142, 790.96, 373.02, 126.81},
                                        {44000, 1000, 227, 602.41, 548.80, 671.28},
                                        {44000, 1000, 317, 248.04, 338.65, 54.80},
                                        {62000, 3277, 317, 640.00, 528.36, 671.28},
                                        {62000, 3277, 449, 826.57, 386.72, 38.36},
                                        {112000, 1000, 567, 656.52, 548.80, 671.28},
                                        {112000, 1000, 129, 768.22, 354.18, 38.36}}};
        p3::Projector projector;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Row& row = rows[i];
            const p3::Frame& frame = projector.project(demo(), {.y = row.y, .z = row.z}, hd);
            const p3::Quad quad = quad_of(frame, row.segment);
            CHECK_NEAR(quad.top.x, row.top_x, 0.02);
            CHECK_NEAR(quad.top.y, row.top_y, 0.02);
            CHECK_NEAR(quad.top.half_width, row.half_width, 0.02);
            if (i % 2 == 1) CHECK(frame.quads().back().segment == row.segment);
        }
    }

    TEST_CASE("quads agree with the oracle on random tracks, cameras and sizes") {
        for (int seed = 0; seed < 400; ++seed) {
            CAPTURE(seed);
            const Scene scene{support::Random{seed}};
            check_tiling(scene.frame);
            const p3::Rect view = scene.view.rect();
            CHECK_NEAR(scene.frame.skyline_y(), std::fmax(scene.oracle.highest_row(1e30, view.bottom), view.top), 0.02);
            for (const p3::Quad& quad : scene.frame.quads())
                if (quad.bottom.y - quad.top.y > 0.02f) check_middle_row(scene, quad);
        }
    }

    TEST_CASE("sprites agree with the oracle, and come far to near") {
        for (int seed = 0; seed < 200; ++seed) {
            CAPTURE(seed);
            const Scene scene{support::Random{seed}};
            for (const p3::Prop& prop : scene.track.data().props) check_sprites(scene, prop);
            const auto sprites = scene.frame.sprites();
            CHECK(std::is_sorted(sprites.begin(), sprites.end(),
                                 [](auto& a, auto& b) { return a.distance > b.distance; }));
        }
    }

    TEST_CASE("a pixel turns into a track position and back, and rows know the road's edges") {
        for (int seed = 0; seed < 200; ++seed) {
            CAPTURE(seed);
            Scene scene{support::Random{seed}};
            const p3::Rect view = scene.view.rect();
            const p3::Point pixel{scene.random.number(view.left, view.right),
                                  scene.random.number(view.top, view.bottom)};
            const auto hit = scene.oracle.cast(pixel.y);
            const auto position = scene.frame.to_track(pixel);
            REQUIRE(position.has_value() == hit.has_value());
            const p3::Spans road = scene.frame.road_on_row(pixel.y);
            CHECK((road.count > 0) == hit.has_value());
            if (!hit || !position || hit->distance >= scene.track.length()) continue;
            const double one = scene.oracle.screen_x(hit->x + hit->left - hit->half_width, hit->distance);
            const double other = scene.oracle.screen_x(hit->x + hit->right + hit->half_width, hit->distance);
            CHECK_NEAR(road.begin()->left, std::fmin(one, other), 0.2);
            CHECK_NEAR((road.end() - 1)->right, std::fmax(one, other), 0.2);
            const p3::Projected back = scene.frame.to_screen(*position).value_or(p3::Projected{});
            CHECK_NEAR(back.x, pixel.x, 0.05);
            CHECK_NEAR(back.y, pixel.y, 0.05);
        }
    }

    TEST_CASE("fault: the road does not jump as the camera crosses a segment's end") {
        p3::Projector before, after;
        for (int segment = 1; segment <= 570; ++segment) {
            const double z = segment * 200.0;
            const float y = demo().height_at(z) + 1000;
            const p3::Frame& one = before.project(demo(), {.y = y, .z = z - 1e-3}, hd);
            const p3::Frame& other = after.project(demo(), {.y = y, .z = z + 1e-3}, hd);
            for (const float row : {719.0f, 600.0f, 480.0f})
                CHECK_NEAR(one.road_on_row(row).items[0].left, other.road_on_row(row).items[0].left, 0.02);
        }
    }

    TEST_CASE("fault: a low camera has ground to the bottom edge") {
        p3::Projector projector;
        for (int z = 0; z < 200; z += 7) {
            const p3::Quad first = projector.project(demo(), {.y = 120, .z = 1.0 * z}, hd).quads().front();
            CHECK(first.bottom.y == 720);
            CHECK_NEAR(first.bottom.half_width, 2000.0 * 640 / 120, 1);
        }
    }

    TEST_CASE("fault: any z gives the frame of z modulo the lap") {
        p3::Projector one, other;
        check_same_ground(one.project(demo(), {.z = -50}, hd), other.project(demo(), {.z = 113'950}, hd), 0);
        const p3::Camera wrapped{.y = 3000, .z = 1'000'000'000'000 % 114'000};
        check_same_ground(one.project(demo(), {.y = 3000, .z = 1e12}, hd), other.project(demo(), wrapped, hd), 0);
        CHECK(!one.project(demo(), {.y = 9000, .z = -1.7e308}, hd).quads().empty());
    }

    TEST_CASE("fault: a short loop wraps as often as needed") {
        p3::Projector projector;
        const p3::Frame& frame = projector.project(support::straight_builder(60).prop({.z = 1900}).build(), {}, hd);
        CHECK(frame.quads().back().top.distance == 28'000);
        CHECK(frame.quads().back().segment == 19);
        CHECK(frame.sprites().size() == 3);
    }

    TEST_CASE("fault: a segment that is partly behind a crest is cut at it, and a tall tree shows over it") {
        // Heights 0, 500, 0, 900 at distances 1000 to 4000, seen from 1000 up with a focal length of 100.
        const p3::Track track{{.options = {.segment_length = 1000, .loop = false},
                               .segments = {{}, {}, {.height = 500}, {}},
                               .props = {{.z = 3000, .height = 3000, .id = 1}, {.z = 3000, .height = 200, .id = 2}},
                               .end_height = 900}};
        p3::Projector projector;
        const p3::Frame& frame = projector.project(track, {.field_of_view = 90}, {200, 200});
        const p3::Quad last = frame.quads().back();
        CHECK(!last.joined);
        CHECK_NEAR(last.bottom.y, 125, 1e-3);
        CHECK_NEAR(last.bottom.distance, 3700 / 1.15, 0.01);
        REQUIRE(frame.sprites().size() == 1);
        CHECK(frame.sprites()[0].id == 1);
        CHECK_NEAR(frame.sprites()[0].clip_y, 125, 1e-3);
    }

    TEST_CASE("fault: a sprite fades in from nothing at the draw distance") {
        const p3::Track track = support::straight_builder().prop({.z = 40'010}).build();
        p3::Projector projector;
        float before = 0;
        for (int z = 11'000; z < 38'000; z += 20) {
            const auto sprites = projector.project(track, {.z = 1.0 * z}, hd).sprites();
            const float opacity = sprites.empty() ? 0 : sprites[0].opacity;
            CHECK_NEAR(opacity, before + 0.002, 0.002);
            before = opacity;
        }
        CHECK(before > 0.999f);
        CHECK_NEAR(projector.project(track, {.z = 77}, hd).fog(7000), 0.125, 1e-6);
    }

    TEST_CASE("fault: the backdrop's scroll depends on z alone, closes at the lap line and rests on straights") {
        p3::Projector projector;
        const auto scroll = [&](double z) {
            return projector.project(demo(), {.z = z}, hd).backdrop_scroll(0.01, 1.5);
        };
        for (int z = -500; z < 115'000; z += 50)
            REQUIRE(std::abs(std::remainder(scroll(z + 50) - scroll(z), 1.5)) < 0.011);
        CHECK(scroll(1000) == scroll(11'000));
        CHECK(scroll(20'000) == scroll(20'000 + 5 * 114'000));
        // A lap turns by 161.25 of 881.25 swept, so 1.6125 is rounded to one period.
        CHECK_NEAR(scroll(28'000), 180 * (0.01 - 0.1125 / 881.25) - 1.5, 1e-3);
    }

    TEST_CASE("the end of a very long track is as exact as its start") {
        p3::Projector one, other;
        for (const float curve : {9.9f, 999.9f}) { // with the second, the sums of the curves wrap around
            const p3::Track track{{.segments = std::vector<p3::Segment>(400'000, {.curve = curve})}};
            check_same_ground(one.project(track, {.z = 50}, hd), other.project(track, {.z = 79'000'050}, hd),
                              curve / 2000);
        }
    }

    TEST_CASE("quads still tile the rows where segments are thinner than floats can tell") {
        p3::Projector projector{{.draw_segments = p3::max_draw_segments}};
        const p3::Frame& frame = projector.project(support::straight_builder().build(), {.z = 50}, hd);
        check_tiling(frame);
        CHECK_NEAR(frame.skyline_y(), 360 + 302'076.0 / (200 * 65'536), 1e-3);
    }

    TEST_CASE("moving sprites merge with the props by depth") {
        const p3::Track track = support::straight_builder().props({.z = 1000}, {.every = 2000, .until = 6000}).build();
        const std::array<p3::Prop, 6> cars{{{.z = 2000, .id = 1},
                                            {.z = 120'000 + 9000, .id = 2},
                                            {.z = 2000, .id = 3},
                                            {.z = -500, .id = 4},
                                            {.z = not_a_number, .id = 5},
                                            {.z = 3000, .width = not_a_number, .id = 6}}};
        p3::Projector projector;
        std::vector<int> ids;
        for (const p3::Sprite& sprite : projector.project(track, {}, hd, cars).sprites()) {
            ids.push_back(sprite.id);
            CHECK(sprite.moving == (sprite.id != 0));
            if (sprite.moving) CHECK(sprite.index == sprite.id - 1);
        }
        CHECK(ids == std::vector{2, 0, 0, 1, 3, 0});
        const p3::Frame& frame = projector.project(track, {}, hd, cars);
        CHECK(frame.moving_sprite(0) == &frame.sprites()[3]);
        CHECK(frame.moving_sprite(3) == nullptr);
    }

    TEST_CASE("a chase camera keeps the player on the bottom edge, from an open track's very start") {
        const p3::Track track = p3::TrackBuilder{{.loop = false}}.section({.segments = 99, .rise = 3000}).build();
        p3::Projector projector;
        for (const double z : {0.0, 7777.0}) {
            const p3::Position player{.z = z, .offset = 0.5f};
            const p3::Frame& frame = projector.project(track, p3::chase(track, player), hd);
            const p3::Projected foot = frame.to_screen(player).value_or(p3::Projected{});
            CHECK_NEAR(foot.x, 640, 0.01);
            CHECK_NEAR(foot.y, 720, 0.01);
        }
        CHECK(projector.project(track, {.z = 19'800}, hd).quads().empty());
    }

    TEST_CASE("a bend to the right is on the right in a mirror, and on the left over the shoulder") {
        const p3::Track circle{{.segments = std::vector<p3::Segment>(500, {.curve = 3})}};
        p3::Projector projector;
        const auto far_x = [&](p3::Facing facing) {
            return projector.project(circle, {.facing = facing}, hd).quads().back().top.x - 640;
        };
        CHECK(far_x(p3::Facing::ahead) > 500);
        CHECK(far_x(p3::Facing::mirror) > 500);
        CHECK_NEAR(far_x(p3::Facing::behind), -far_x(p3::Facing::mirror), 0.01);
    }

    TEST_CASE("a bad camera or viewport gives an empty frame that says why") {
        p3::Projector projector;
        const auto says = [&](const p3::Camera& camera, const p3::Viewport& view, std::string_view start) {
            CHECK(projector.project(demo(), {}, hd).error().empty());
            const p3::Frame& frame = projector.project(demo(), camera, view);
            CHECK(frame.error().substr(0, start.size()) == start);
            support::Blind painter;
            p3::paint(frame, {}, painter);
            CHECK(painter.calls == 0);
            CHECK(frame.quads().empty());
            CHECK(!frame.to_screen({.z = 1000}));
        };
        says({.x = not_a_number}, hd, "camera: x ");
        says({.y = support::infinity}, hd, "camera: y ");
        says({.z = not_a_number}, hd, "camera: z ");
        says({.field_of_view = 180}, hd, "camera: field_of_view ");
        says({.horizon = 11}, hd, "camera: horizon ");
        says({.pitch = 90}, hd, "camera: pitch ");
        says({.curve_strength = not_a_number}, hd, "camera: curve_strength ");
        says({.widest = 0}, hd, "camera: widest ");
        says({.travel = not_a_number}, hd, "camera: travel ");
        for (const p3::Viewport view : {p3::Viewport{0, 720}, {1280, -1}, {16'385, 1}, {1, 1, 2'000'000'000, 0}})
            says({}, view, "viewport: ");
    }

    TEST_CASE("nothing is allocated after the first frame") {
        const p3::Track track = support::demo_builder().props({.offset = 2}, {.every = 300}).build();
        const p3::Theme theme{.looks = {{}, {}}, .backdrop = {{}}};
        std::array<p3::Prop, 20> cars{};
        p3::Projector projector;
        support::Blind painter;
        const auto draw = [&](int z) {
            for (std::size_t i = 0; i < cars.size(); ++i) cars[i].z = 3000.0 * static_cast<double>(i) + z / 2.0;
            p3::paint(projector.project(track, p3::chase(track, {.z = 1.0 * z}), hd, cars), theme, painter);
        };
        draw(5000);
        CHECK(support::allocations_in([&] {
                  for (int z = 0; z < 230'000; z += 997) draw(z);
              }).count == 0);
    }
}
