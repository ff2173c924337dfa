// world.hpp: levels, their faults, and ways through forks, joins and endless roads.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/painters.hpp"

namespace p3 = pseudo3d;
using support::straight;
using support::world_of;

namespace {

constexpr p3::Viewport hd{1280, 720};

/// 400 segments with bends, hills and trees, and a width of its own.
p3::Stage stage(const char* name, std::uint64_t seed, std::vector<std::string> next) {
    support::Random random{static_cast<int>(seed % 1'000'000)};
    p3::Stage made{name, {}, std::move(next)};
    const float half_width = random.number(1200, 2400);
    for (int i = 0; i < 5; ++i)
        made.sections.push_back({.segments = 80,
                                 .curve = random.number(-3, 3),
                                 .rise = random.number(-1500, 2500),
                                 .lanes = random.whole(2, 4),
                                 .half_width = half_width,
                                 .props = {{"tree", -2, 70, 1900}, {"tree", 0, 70, 1900}, {"tree", 2, 70, 1900}}});
    return made;
}

/// 0 forks into 1 and 2, which join at 3, which leads to `next`.
std::vector<p3::Stage> diamond_stages(std::uint64_t seed, std::vector<std::string> next) {
    return {stage("a", seed, {"b", "c"}), stage("b", seed + 1, {"d"}), stage("c", seed + 2, {"d"}),
            stage("d", seed + 3, std::move(next))};
}

p3::Level level_of(std::vector<p3::Stage> stages) { return {.stages = std::move(stages), .images = {{"tree", {}}}}; }

p3::World diamond(std::uint64_t seed = 0) { return p3::World{level_of(diamond_stages(seed, {"a"}))}; }

p3::World endless(std::uint64_t seed = 1) {
    p3::Level level = level_of({stage("start", 7, {})});
    level.generate = [](std::uint64_t each) { return diamond_stages(each, {}); };
    level.seed = seed;
    return p3::World{level};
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

void refused(const p3::Level& level, const char* message) {
    CHECK(p3::error_in(level) == message);
    std::string error;
    CHECK(!p3::World::try_build(level, error));
    CHECK(error == message);
    CHECK_THROWS_WITH_AS(p3::World{level}, message, std::invalid_argument);
}

void refused(const p3::StageSection& section, const std::string& message) {
    refused(level_of({{"pass", {{10}, section}}}), ("stage \"pass\", section 1" + message).c_str());
}

template <class T>
concept LendsAsTemporary = requires { std::declval<T>().image(0); } || requires { std::declval<T>().name_at(0); } ||
                           requires { std::declval<T>().map_at(0); } || requires { std::declval<T>().strips(); };
static_assert(!LendsAsTemporary<p3::World> && !LendsAsTemporary<p3::Way> && !LendsAsTemporary<p3::Walls>);
static_assert(LendsAsTemporary<p3::World&> && LendsAsTemporary<p3::Way&> && LendsAsTemporary<p3::Walls&>);

} // namespace

TEST_SUITE("world") {
    TEST_CASE("try_build gives the World of a sound level, and no error") {
        std::string error = "an earlier one";
        const std::optional<p3::World> world = p3::World::try_build(level_of({{"pass", {{10}, {30}}}}), error);
        CHECK(error.empty());
        CHECK((world && p3::Way{*world}.stage_length(0) == 8000));
    }

    TEST_CASE("the side that the player is on picks the next stage, and loops are allowed") {
        p3::Way way{diamond()};
        std::vector<int> visited;
        for (int z = 0; z < 6 * 80'000; z += 500) {
            way.follow({1.0 * z, z < 240'000 ? 0.9f : -0.1f});
            if (z % 80'000 == 0) visited.push_back(way.stage_at(z));
            if (z == 60'000) CHECK(way.anchor_at(z) == p3::Anchor::right);
            if (z == 47'000) CHECK(!way.anchor_at(z));
        }
        CHECK(visited == std::vector{0, 2, 3, 0, 1, 3});
        CHECK(way.name_at(479'500) == "d");
    }

    TEST_CASE("a choice holds until the car backs out of the fork, and reversing retraces the way taken") {
        p3::Way way{diamond()};
        way.follow({50'000, 1});
        way.follow({52'000, -1});
        CHECK(way.stage_at(81'000) == 2);
        for (int z = 52'000; z < 230'000; z += 1000) way.follow({1.0 * z, -1});
        way.follow({100'000});
        CHECK(way.stage_at(100'000) == 2);
        way.follow({45'000, -1});
        CHECK(way.stage_at(81'000) == 1);
    }

    TEST_CASE("nothing in view changes when the way does, at any curve strength, ahead or in the mirror") {
        for (const p3::Anchor side : {p3::Anchor::left, p3::Anchor::right}) {
            p3::Way way{side == p3::Anchor::left ? endless() : diamond()};
            p3::Projector before, after;
            support::Random random{5};
            for (int z = 0; z < 430'000; z += 190) {
                const p3::Position player{.z = 1.0 * z, .anchor = side};
                const p3::Camera lens{.curve_strength = z % 3 == 0 ? 1 : random.number(0, 2),
                                      .facing = random.chance(0.8) ? p3::Facing::ahead : p3::Facing::mirror};
                const p3::Frame& old = before.project(way, p3::chase(way, player, {}, lens), hd);
                way.follow(player);
                const p3::Frame& now = after.project(way, p3::chase(way, player, {}, lens), hd);
                CAPTURE(z);
                REQUIRE(now.steps() == 140); // the end of the data is never in view
                REQUIRE(distance_between(old, now) < 0.05);
            }
        }
    }

    TEST_CASE("both branches of a fork look the same up to the choice") {
        for (std::uint64_t seed = 0; seed < 10; ++seed) {
            p3::Way left{diamond(seed)}, right = left;
            left.follow({48'000, -1});
            right.follow({48'000, 1});
            CHECK(left.stage_at(81'000) != right.stage_at(81'000));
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
            for (p3::Way way : {p3::Way{diamond()}, p3::Way{endless()}}) {
                p3::Segment last = p3::segment_at(way, 0);
                float center = 0;
                for (int z = 0; z < 500'000; z += 100) {
                    way.follow({.z = 1.0 * z, .anchor = side});
                    const p3::Segment now = p3::segment_at(way, z);
                    const float x = now.x_at(0, way.anchor_at(z).value_or(side));
                    CAPTURE(z);
                    REQUIRE(std::abs(now.height - last.height) < 30);
                    REQUIRE(std::abs(now.half_width - last.half_width) < 50);
                    REQUIRE(std::abs(x - center) < 70);
                    const float gap = now.centers[1] - now.centers[0], was = last.centers[1] - last.centers[0];
                    if (std::abs(gap - was) > 1000) REQUIRE(std::fmax(gap, was) > 50'000);
                    last = now;
                    center = x;
                }
            }
        }
    }

    TEST_CASE("a fork parts into two roads that bend apart, with no prop on either") {
        p3::Stage forked = straight("a", 400, {"b", "b"});
        forked.sections[0].props = {{"tree", -1.6f, 0, 1000}, {"tree", 1.6f, 0, 1000}};
        const p3::Way way{p3::World{level_of({forked, straight("b", 200)})}};
        CHECK(p3::segment_at(way, 40'000).drivable().count == 1);
        const p3::Spans parted = p3::segment_at(way, 48'000).drivable();
        REQUIRE(parted.count == 2);
        CHECK_NEAR(parted.items[0].right, -800, 0.01);
        CHECK_NEAR(parted.items[1].left, 800, 0.01);
        p3::Projector projector;
        const p3::Frame& frame = projector.project(way, {.z = 45'000}, hd);
        const p3::Spans far_row = frame.road_on_row(372);
        CHECK(far_row.items[0].right < 400);
        CHECK_NEAR(far_row.items[1].left - 640, 640 - far_row.items[0].right, 0.1);
        for (const p3::Sprite& sprite : frame.sprites())
            for (const p3::Span& road : frame.road_on_row(sprite.y))
                CHECK((sprite.x < road.left || sprite.x > road.right));
    }

    TEST_CASE("the far end of the other carriageway leaves no streak across the ground") {
        p3::Way way{world_of({straight("a", 400, {"b", "c"}), straight("b", 400), straight("c", 400)})};
        way.follow({78'000, 1});
        constexpr p3::Color green{0, 255, 0};
        p3::Projector projector;
        for (int z = 77'000; z < 78'000; z += 111) {
            support::Raster picture{320, 180};
            p3::paint(projector.project(way, {.y = 3000, .z = z - 3000.0}, {320, 180}),
                      {.look = {.ground = {green, green}}, .fog = 0}, picture);
            for (int y = 100; y < 180; ++y) REQUIRE(picture.at(20, y) == green);
        }
    }

    TEST_CASE("the whole sight is always there, and a stage keeps its climb") {
        const p3::Stage climb{"a", {{200}, {400, 0, 6000}}, {"a", "a"}};
        p3::Way way{p3::World{p3::Level{.stages = {climb}, .sight = 300}}};
        p3::Projector projector{{.draw_segments = 300}};
        for (double z = 0; z < 250'000; z += 200) {
            way.follow({.z = z, .offset = 0.5f});
            REQUIRE(projector.project(way, p3::chase(way, {.z = z}), hd).steps() == 300);
        }
        CHECK_NEAR(p3::segment_at(way, 250'000).height, 12'000, 0.01);
    }

    TEST_CASE("what lies along a section moves with it, and width and look hold into the next stage") {
        for (const int first : {60, 95}) {
            p3::Level level = level_of({{"a",
                                         {{.segments = first, .half_width = 1400.0f, .look = "sand"},
                                          {.segments = 50, .props = {{"tree", 2, 700}}}},
                                         {"b"}},
                                        straight("b", 90)});
            level.looks = {{"grass", {}}, {"sand", {}}};
            const p3::Way way{p3::World{level}};
            p3::Projector projector;
            const p3::Frame& frame = projector.project(way, {}, hd);
            REQUIRE(frame.sprites().size() == 1);
            CHECK_NEAR(frame.sprites()[0].position.z, 200 * first + 700, 1e-6);
            const p3::Segment later = p3::segment_at(way, 200.0 * (first + 100));
            CHECK((later.half_width == 1400 && later.look == p3::segment_at(way, 0).look));
        }
    }

    TEST_CASE("a list of stages allocates nothing while it is driven") {
        p3::Way way{diamond()};
        p3::Projector projector;
        const auto used = support::allocations_in([&] {
            for (int z = 0; z < 2'000'000; z += 1100) {
                const p3::Position player{1.0 * z, z % 7 < 3 ? -1.0f : 1.0f};
                way.follow(player);
                projector.project(way, p3::chase(way, player), hd);
            }
        });
        CHECK(used.count == 0);
    }

    TEST_CASE("an endless level is the same for one seed, and lets go of the stages that no way is near") {
        p3::Level level = level_of({straight("start", 400)});
        std::vector<std::uint64_t> asked;
        level.generate = [&asked](std::uint64_t seed) {
            asked.push_back(seed);
            return diamond_stages(seed, {});
        };
        const p3::World world{level};
        p3::Way one{world}, beside{world}, later{world};
        asked.clear();
        for (int z = 0; z < 2'400'000; z += 9000)
            for (p3::Way* way : {&one, &beside}) way->follow({1.0 * z, 1});
        CHECK(asked.size() == 10); // two ways that are together share each list
        later.follow({2'394'000, 1});
        CHECK(asked.size() > 18); // and the earlier lists were gone
        CHECK(p3::segment_at(one, 2'394'000).curve == p3::segment_at(later, 2'394'000).curve);
        CHECK(std::equal(asked.begin(), asked.begin() + 8, asked.begin() + 10));
    }

    TEST_CASE("after a day of driving uphill the picture is as steady as at the start") {
        p3::Way way{world_of({{"climb", {{200, 3, 9000}, {200, -2, 2000}}, {"climb"}}})};
        p3::Projector early, late;
        const p3::Frame& first = early.project(way, p3::chase(way, {.z = 20'033.3}), hd);
        constexpr int laps = 24 * 3600 * 12'000 / 80'000;
        for (int lap = 1; lap <= laps; ++lap) way.follow({.z = lap * 80'000.0});
        const p3::Frame& last = late.project(way, p3::chase(way, {.z = laps * 80'000.0 + 20'033.3}), hd);
        REQUIRE(first.quads().size() == last.quads().size());
        for (std::size_t i = 0; i < first.quads().size(); ++i) {
            CHECK_NEAR(last.quads()[i].top.x, first.quads()[i].top.x, 0.02);
            CHECK_NEAR(last.quads()[i].top.y, first.quads()[i].top.y, 0.02);
        }
    }

    TEST_CASE("a fault in a section is named with its stage, its value and what is allowed") {
        refused({9, support::not_a_number}, ": curve is NaN; allowed: -1000 to 1000");
        refused({.segments = 9, .look = "moon"}, ": look is \"moon\", but no look has that name");
        refused({.segments = 9, .props = {{"fern"}}}, ": props[0].image is \"fern\", but no image has that name");
        refused({.segments = 9, .props = {{"tree", 2, 1801}}}, ": props[0].at is 1801; allowed: 0 to 1800");
        refused({.segments = 9, .rails = {{.offset = 0.5f}}},
                ": rails[0].offset is 0.5, which is on the road; allowed: 1 or more to either side");
        refused({.segments = 9, .cliffs = {{900, 500}}}, ": cliffs[0] does not end after it starts");
        refused({.segments = 9, .tunnel = p3::Tunnel{.height = -1}},
                ": tunnel.height is -1; allowed: 0.001 to 1000000000");
        refused({.segments = 9, .buildings = {{.floors = 0}}}, ": buildings[0].floors is 0; allowed: 1 to 24");
        refused({.segments = 9, .gates = {{-1}}}, ": gates[0].at is -1; allowed: 0 to 1800");
    }

    TEST_CASE("stages that do not fit together are refused") {
        refused(p3::Level{}, "level: stages has 0 items; allowed: 1 to 4096");
        refused({.stages = {straight("a", 9)}, .sight = 0}, "level: sight is 0; allowed: 10 to 10000");
        refused(level_of({straight("a", 9, {"z"})}), "stage \"a\": next[0] is \"z\", but no stage has that name");
        refused(level_of({straight("a", 9), straight("a", 9)}), "stage \"a\": it has the name of an earlier stage");
        refused(level_of({straight("a", 9), straight("b", 9)}),
                "stage \"b\": no road from the first stage leads to it");
        refused({.stages = {straight("a", 300, {"b", "c"}), straight("b", 9), straight("c", 9)}, .sight = 300},
                "stage \"a\": number of segments, for its forks and joins, is 300; allowed: 362 to 4194304");
        refused(level_of({straight("a", 300, {"b", "b"}), straight("b", 100)}),
                "stage \"b\": number of segments, for its forks and joins, is 100; allowed: 120 to 4194304");
        refused(level_of({{"a", {{9}}, {"a"}, true}}),
                "stage \"a\": loop is true, which is only for a level's one stage, with no next");
        refused({.stages = {straight("a", 9)}, .images = {{"one", {}}, {"two", {}}}},
                "image \"two\": id is also that of \"one\"");
    }

    TEST_CASE("bad generated stages give a straight road that says why, and a wild position does no harm") {
        p3::Level level = level_of({straight("start", 400)});
        level.generate = [](std::uint64_t seed) {
            return std::vector{straight("made", seed == p3::branch_seed(1, 2) ? 0 : 400)};
        };
        p3::Way way{p3::World{level}};
        way.follow({support::not_a_number});
        way.follow({-1e300});
        way.follow({0});
        CHECK(way.error().empty());
        way.follow({170'000});
        CHECK(way.error().ends_with(", stage \"made\", section 0: segments is 0; allowed: 1 to 4194304"));
        CHECK(p3::segment_at(way, 170'000).half_width == 2000);
        level.generate = [](std::uint64_t) { return std::vector<p3::Stage>{}; };
        CHECK(p3::error_in(level).starts_with("generated from seed "));
    }
}
