// routes.hpp: forks, joins and endless roads.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

#include <pseudo3d/routes.hpp>

namespace p3 = pseudo3d;

namespace {

constexpr p3::Viewport hd{1280, 720};

/// 400 segments with bends, hills and trees, and a width and look of its own.
p3::Track stage_track(p3::StageId seed) {
    support::Random random{static_cast<int>(seed % 1'000'000)};
    p3::TrackBuilder builder{{.loop = false}};
    const float half_width = random.number(1200, 2400);
    for (int i = 0; i < 5; ++i)
        builder.section({.segments = 80,
                         .curve = random.number(-3, 3),
                         .rise = random.number(-1500, 2500),
                         .lanes = random.whole(2, 4),
                         .half_width = half_width,
                         .look = static_cast<int>(seed % 4)});
    for (const float offset : {-2.0f, 0.0f, 2.0f}) builder.props({.z = 70, .offset = offset}, {.every = 1900});
    return builder.build();
}

/// 0 forks into 1 and 2, which join at 3, which leads back to 0.
std::vector<p3::Stage> diamond() {
    return {{stage_track(0), {1}, p3::Exit{2}},
            {stage_track(1), {3, p3::Join::from_right}},
            {stage_track(2), {3, p3::Join::from_left}},
            {stage_track(3), {0}}};
}

p3::Stage generated(p3::StageId seed) {
    return {stage_track(seed), {p3::branch_seed(seed, 0)}, p3::Exit{p3::branch_seed(seed, 1)}};
}

/// The greatest distance in pixels between two frames' road edges, rows and sprites.
double distance_between(const p3::Frame& a, const p3::Frame& b) {
    if (a.steps() != b.steps() || a.sprites().size() != b.sprites().size()) return 1e9;
    double worst = std::abs(a.backdrop_scroll(1, 1e6) - b.backdrop_scroll(1, 1e6));
    const auto compare = [&](float one, float other) { worst = std::fmax(worst, std::abs(one - other)); };
    for (int step = 4; step < a.steps(); ++step) {
        const p3::Slice one = a.slice(step, 0), other = b.slice(step, 0);
        compare(one.y, other.y);
        for (const p3::Anchor side : {p3::Anchor::left, p3::Anchor::right})
            compare(one.at(one.segment.x_at(1, side)).x, other.at(other.segment.x_at(1, side)).x);
    }
    for (std::size_t i = 0; i < a.sprites().size(); ++i) compare(a.sprites()[i].x, b.sprites()[i].x);
    return worst;
}

void refused(const std::vector<p3::Stage>& stages, const char* message, const p3::RouteOptions& options = {}) {
    CHECK(p3::error_in(stages, options) == message);
    CHECK_THROWS_WITH_AS(p3::Route(stages, options), message, std::invalid_argument);
}

} // namespace

TEST_SUITE("routes") {
    TEST_CASE("the side that the player is on picks the next stage, and loops are allowed") {
        p3::Route route{diamond()};
        std::vector<p3::StageId> visited;
        for (int z = 0; z < 6 * 80'000; z += 500) {
            route.update({1.0 * z, z < 240'000 ? 0.9f : -0.1f});
            if (z % 80'000 == 0) visited.push_back(route.leg_at(z).stage);
            if (z == 60'000) CHECK(route.leg_at(z).taken == p3::Anchor::right);
            if (z == 47'000) CHECK(!route.leg_at(z).taken);
        }
        CHECK(visited == std::vector<p3::StageId>{0, 2, 3, 0, 1, 3});
    }

    TEST_CASE("a choice is final, even in reverse") {
        p3::Route route{diamond()};
        route.update({50'000, 1});
        route.update({30'000, -1});
        route.update({50'000, -1});
        CHECK(route.legs()[1].stage == 2);
    }

    TEST_CASE("nothing in view changes when the route does, at any curve strength, ahead or in the mirror") {
        for (const p3::Anchor side : {p3::Anchor::left, p3::Anchor::right}) {
            p3::Route route = side == p3::Anchor::left ? p3::Route{generated} : p3::Route{diamond()};
            p3::Projector before, after;
            support::Random random{5};
            for (int z = 0; z < 330'000; z += 190) {
                const p3::Position player{.z = 1.0 * z, .anchor = side};
                const p3::Camera lens{.curve_strength = z % 3 == 0 ? 1 : random.number(0, 2),
                                      .facing = random.chance(0.8) ? p3::Facing::ahead : p3::Facing::mirror};
                const p3::Frame& old = before.project(route, p3::chase(route, player, {}, lens), hd);
                route.update(player);
                const p3::Frame& now = after.project(route, p3::chase(route, player, {}, lens), hd);
                CAPTURE(z);
                REQUIRE(now.steps() == 140); // the end of the data is never in view
                REQUIRE(distance_between(old, now) < 0.05);
            }
        }
    }

    TEST_CASE("both branches of a fork look the same up to the choice") {
        for (p3::StageId seed = 0; seed < 10; ++seed) {
            p3::Route left{generated, {.first = seed}}, right = left;
            left.update({48'000, -1});
            right.update({48'000, 1});
            CHECK(left.legs().back().stage != right.legs().back().stage);
            p3::Projector one, other;
            for (const float strength : {0.0f, 1.0f, 2.0f}) {
                for (const double z : {20'000.0, 47'000.0, 49'500.0}) {
                    const p3::Camera camera{
                        .y = p3::segment_at(left, z).height + 1000, .z = z, .curve_strength = strength};
                    CHECK(distance_between(one.project(left, camera, hd), other.project(right, camera, hd)) < 0.05);
                }
            }
        }
    }

    TEST_CASE("the driven carriageway has no jump in height, width or place, and the other ends out of sight") {
        for (const p3::Anchor side : {p3::Anchor::left, p3::Anchor::right}) {
            p3::Route route{diamond()};
            p3::Segment last = p3::segment_at(route, 0);
            float center = 0;
            for (int z = 0; z < 330'000; z += 100) {
                route.update({.z = 1.0 * z, .anchor = side});
                const p3::Segment now = p3::segment_at(route, z);
                const bool joining = route.leg_at(z).stage == 3;
                const float x = joining ? 0 : now.x_at(0, side);
                CAPTURE(z);
                REQUIRE(std::abs(now.height - last.height) < 30);
                REQUIRE(std::abs(now.half_width - last.half_width) < 50);
                REQUIRE(std::abs(x - center) < 70);
                if (joining) REQUIRE(now.x_at(0, side) == 0);
                const float gap = now.centers[1] - now.centers[0], was = last.centers[1] - last.centers[0];
                if (std::abs(gap - was) > 1000) REQUIRE(std::fmax(gap, was) > 50'000);
                last = now;
                center = x;
            }
        }
    }

    TEST_CASE("a fork parts into two roads that bend apart, with no prop on either") {
        p3::TrackBuilder builder = support::straight_builder(400);
        for (const float offset : {-1.6f, 1.6f}) builder.props({.offset = offset}, {.every = 1000});
        const p3::Route route{{{builder.build(), {0}, p3::Exit{0}}}};
        CHECK(p3::segment_at(route, 40'000).drivable().count == 1);
        const p3::Spans parted = p3::segment_at(route, 48'000).drivable();
        REQUIRE(parted.count == 2);
        CHECK_NEAR(parted.items[0].right, -800, 0.01);
        CHECK_NEAR(parted.items[1].left, 800, 0.01);
        p3::Projector projector;
        const p3::Frame& frame = projector.project(route, {.z = 45'000}, hd);
        const p3::Spans far_row = frame.road_on_row(372);
        CHECK(far_row.items[0].right < 400);
        CHECK_NEAR(far_row.items[1].left - 640, 640 - far_row.items[0].right, 0.1);
        for (const p3::Sprite& sprite : frame.sprites())
            for (const p3::Span& road : frame.road_on_row(sprite.y))
                CHECK((sprite.x < road.left || sprite.x > road.right));
    }

    TEST_CASE("the far end of the other carriageway leaves no streak across the ground") {
        const p3::Track track = support::straight_builder(400).build();
        p3::Route route{{{track, {0}, p3::Exit{0}}}};
        route.update({78'000, 1});
        constexpr p3::Color green{0, 255, 0};
        p3::Projector projector;
        for (int z = 77'000; z < 78'000; z += 111) {
            support::Raster picture{320, 180};
            p3::paint(projector.project(route, {.y = 3000, .z = z - 3000.0}, {320, 180}),
                      {.look = {.ground = {green, green}}, .fog = 0}, picture);
            for (int y = 100; y < 180; ++y) REQUIRE(picture.at(20, y) == green);
        }
    }

    TEST_CASE("a list of stages allocates nothing while it is driven") {
        p3::Route route{diamond()};
        p3::Projector projector;
        const auto used = support::allocations_in([&] {
            for (int z = 0; z < 2'000'000; z += 1100) {
                const p3::Position player{1.0 * z, z % 7 < 3 ? -1.0f : 1.0f};
                route.update(player);
                projector.project(route, p3::chase(route, player), hd);
            }
        });
        CHECK(used.count == 0);
    }

    TEST_CASE("a generated road is the same for one seed, and holds a bounded number of stages") {
        p3::Route one{generated, {.first = 42}}, other{generated, {.first = 42}};
        for (int z = 0; z < 8'000'000; z += 9000) {
            one.update({1.0 * z, 1});
            REQUIRE(one.legs().size() <= 3);
        }
        other.update({7'992'000, 1});
        CHECK(one.leg_at(7'992'000).stage == other.leg_at(7'992'000).stage);
        CHECK(p3::segment_at(one, 7'992'000).curve == p3::segment_at(other, 7'992'000).curve);
    }

    TEST_CASE("after a day of driving uphill the picture is as steady as at the start") {
        const p3::Track climb =
            p3::TrackBuilder{{.loop = false}}.section({200, 3, 9000}).section({200, -2, 2000}).build();
        p3::Route route{{{climb}}};
        p3::Projector early, late;
        const p3::Frame& first = early.project(route, p3::chase(route, {.z = 20'033.3}), hd);
        constexpr int laps = 24 * 3600 * 12'000 / 80'000;
        for (int lap = 1; lap <= laps; ++lap) route.update({.z = lap * 80'000.0});
        const p3::Frame& last = late.project(route, p3::chase(route, {.z = laps * 80'000.0 + 20'033.3}), hd);
        REQUIRE(first.quads().size() == last.quads().size());
        for (std::size_t i = 0; i < first.quads().size(); ++i) {
            CHECK_NEAR(last.quads()[i].top.x, first.quads()[i].top.x, 0.02);
            CHECK_NEAR(last.quads()[i].top.y, first.quads()[i].top.y, 0.02);
        }
    }

    TEST_CASE("each fault is named") {
        const p3::Track track = stage_track(0), brief = support::straight_builder(100).build();
        refused({}, "route: it has no stages");
        refused({{track}}, "route: first is 1; allowed: 0 to 0", {.first = 1});
        refused({{track}}, "route: draw_segments is 0; allowed: 1 to 65536", {.draw_segments = 0});
        refused({{track}, {track, {7}}}, "stage 1: next is 7; allowed: 0 to 1");
        refused({{track, {1}, p3::Exit{2}}, {track}}, "stage 0: right is 2; allowed: 0 to 1");
        refused({{brief, {0}, p3::Exit{0}}},
                "stage 0: number of segments, for its fork and join, is 100; allowed: 201 to 4194304");
        refused({{track, {1, p3::Join::from_left}}, {brief}},
                "stage 1: number of segments, for its fork and join, is 100; allowed: 120 to 4194304");
        refused({{track}, {p3::TrackBuilder{{.segment_length = 240}}.section({9}).build()}},
                "stage 1: segment_length is 240; allowed: 200 to 200");
        refused({{p3::TrackBuilder{{.curve_meaning = p3::CurveMeaning::slope}}.section({9}).build()}},
                "stage 0: its curve_meaning is not turn");
    }

    TEST_CASE("a bad generated stage ends the road and says why, and a wild position does no harm") {
        const auto make = [](p3::StageId id) {
            return p3::Stage{p3::TrackBuilder{{.segment_length = id == 2 ? 100.0f : 200.0f}}.section({400}).build(),
                             {id + 1}};
        };
        p3::Route route{make};
        route.update({support::not_a_number});
        route.update({-1e300});
        CHECK(route.error().empty());
        route.update({1e300});
        CHECK(route.error() == "stage 2: segment_length is 100; allowed: 200 to 200");
        CHECK(route.legs().back().end == 160'000);
        const p3::Track brief = support::straight_builder(9).build();
        const auto forked = [&](p3::StageId) { return p3::Stage{brief, {}, p3::Exit{}}; };
        CHECK_THROWS_WITH(
            p3::Route(forked, {.first = 18'000'000'000'000'000'001U}),
            "stage 18000000000000000001: number of segments, for its fork and join, is 9; allowed: 201 to 4194304");
    }
}
