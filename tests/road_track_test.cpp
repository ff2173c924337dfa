// TrackBuilder and Track.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/tracks.hpp"

#include <numbers>

namespace p3 = pseudo3d;
using support::infinity;
using support::not_a_number;

namespace {

p3::TrackBuilder with(const p3::Section& section) { return support::straight_builder(10).section(section); }
p3::TrackBuilder with(const p3::Prop& prop) { return support::straight_builder(10).prop({}).prop(prop); }
p3::TrackData with(const p3::Segment& segment) { return {.segments = {{}, {}, segment}}; }

void refused(const p3::TrackBuilder& builder, const char* message) {
    CHECK(builder.error() == message);
    CHECK_THROWS_WITH_AS(static_cast<void>(builder.build()), message, std::invalid_argument);
}

void refused(const p3::TrackData& data, const char* message) {
    CHECK(p3::error_in(data) == message);
    CHECK_THROWS_WITH_AS(p3::Track{data}, message, std::invalid_argument);
}

} // namespace

TEST_SUITE("road") {
    TEST_CASE("a section eases its curve over a quarter at each end, and its height by a cosine") {
        const p3::Track track =
            p3::TrackBuilder{{.loop = false}}.section({.segments = 80, .curve = 3, .rise = 1600}).build();
        const auto& segments = track.data().segments;
        CHECK(segments[0].curve == 0);
        CHECK_NEAR(segments[5].curve, 3 * 0.15625, 1e-6);
        CHECK_NEAR(segments[10].curve, 1.5, 1e-6);
        CHECK(segments[20].curve == 3);
        CHECK(segments[60].curve == 3);
        CHECK_NEAR(segments[70].curve, 1.5, 1e-6);
        CHECK_NEAR(segments[20].height, 800 * (1 - std::sqrt(0.5)), 1e-3);
        CHECK_NEAR(track.height_at(8000), 800, 1e-3);
        const double rise = 800 * std::sin(std::numbers::pi / 80);
        CHECK_NEAR(track.height_at(8050), 800 + rise / 4, 1e-3);
        CHECK_NEAR(track.slope_at(8050), rise / 200, 1e-5);
        CHECK_NEAR(track.curve_at(2199), 1.5, 1e-6);
    }

    TEST_CASE("a ramp runs from one curve to the other") {
        const p3::Track track = p3::TrackBuilder{}
                                    .ramp({.segments = 5, .from = -1, .to = 3, .lanes = 2})
                                    .ramp({.segments = 1, .from = 7, .to = 9})
                                    .build();
        const std::array expected{-1.0, -0.375, 1.0, 2.375, 3.0, 9.0};
        for (std::size_t i = 0; i < expected.size(); ++i) {
            CHECK_NEAR(track.data().segments[i].curve, expected[i], 1e-6);
            CHECK(track.data().segments[i].lanes == 2);
        }
    }

    TEST_CASE("a loop is tilted to close, and an open track keeps its heights and ends") {
        const p3::Section hill{.segments = 50, .rise = 1000}, level{.segments = 50};
        const p3::Track loop = p3::TrackBuilder{}.section(hill).section(level).build();
        CHECK_NEAR(loop.height_at(10'000), 500, 1e-3);
        CHECK_NEAR(loop.height_at(19'900), 5, 1e-3);
        CHECK_NEAR(loop.height_at(-100), 5, 1e-3);
        const p3::Track open = p3::TrackBuilder{{.loop = false}}.section(level).section(hill).build();
        CHECK(open.height_at(20'000) == 1000);
        CHECK(open.height_at(1e30) == 1000);
        CHECK(open.height_at(-1e30) == 0);
        CHECK(open.height_at(not_a_number) == 0);
    }

    TEST_CASE("width, lanes and split ease in, stay until changed, and meet the start of a loop") {
        const p3::Track track = support::straight_builder(40)
                                    .section({.segments = 40, .lanes = 1, .half_width = 1000, .split = 3000, .look = 2})
                                    .section({.segments = 40})
                                    .build();
        const p3::Segment halfway = p3::segment_at(track, 9000), after = p3::segment_at(track, 17'000);
        CHECK(halfway.half_width == 1500);
        CHECK(halfway.lanes == 2);
        CHECK(halfway.drivable().count == 1);
        CHECK(halfway.drivable().items[0].right == 3000);
        CHECK(after.look == 2);
        REQUIRE(after.drivable().count == 2);
        CHECK(after.drivable().items[0].right == -2000);
        CHECK(after.drivable().items[1].left == 2000);
        CHECK(after.x_at(0.5f, p3::Anchor::right) == 3500);
        CHECK_NEAR(p3::segment_at(track, 23'800).half_width, 2000, 30);
    }

    TEST_CASE("props repeat, wrap on a loop and are sorted by z") {
        const p3::Track track = support::straight_builder(10)
                                    .props({.z = 100, .id = 1}, {.every = 700})
                                    .props({.z = 1800, .id = 2}, {.every = 200, .until = 2400})
                                    .prop({.z = -1900, .id = 3})
                                    .build();
        std::vector<std::pair<double, int>> found;
        for (const p3::Prop& prop : track.data().props) found.emplace_back(prop.z, prop.id);
        CHECK(found == decltype(found){{0, 2}, {100, 1}, {100, 3}, {200, 2}, {800, 1}, {1500, 1}, {1800, 2}});
    }

    TEST_CASE("a track's data makes the same track again") {
        for (int seed = 0; seed < 20; ++seed) {
            support::Random random{seed};
            const p3::Track first = support::random_track(random), second{first.data()};
            CHECK(second.data().props.size() == first.data().props.size());
            for (const double share : {0.0, 0.31, 0.77, 0.9999, 1.5}) {
                CHECK(second.height_at(share * first.length()) == first.height_at(share * first.length()));
                CHECK(second.curve_at(share * first.length()) == first.curve_at(share * first.length()));
            }
        }
    }

    TEST_CASE("each fault in a builder is named") {
        using Section = p3::Section;
        refused(p3::TrackBuilder{}, "track: number of segments is 0; allowed: 1 to 4194304");
        refused(p3::TrackBuilder{{.segment_length = 0}}, "track: segment_length is 0; allowed: 0.001 to 1000000");
        refused(p3::TrackBuilder{{.slope_step = -1}}, "track: slope_step is -1; allowed: 0 to 10000");
        refused(with(Section{}), "section 1: segments is 0; allowed: 1 to 4194304");
        refused(with(Section{1, not_a_number}), "section 1: curve is NaN; allowed: -1000 to 1000");
        refused(with(Section{1, 0, -infinity}), "section 1: rise is -inf; allowed: -1000000000 to 1000000000");
        refused(with(Section{1, 0, 1e9f}),
                "section 1: height at its end is 1000000000; allowed: -500000000 to 500000000");
        refused(with(Section{.segments = 1, .lanes = 17}), "section 1: lanes is 17; allowed: 1 to 16");
        refused(with(Section{.segments = 1, .half_width = -2.5f}),
                "section 1: half_width is -2.5; allowed: 0.001 to 1000000000");
        refused(with(Section{.segments = 1, .split = -1}), "section 1: split is -1; allowed: 0 to 1000000000");
        refused(with(Section{.segments = 1, .look = -1}), "section 1: look is -1; allowed: 0 to 65535");
        refused(p3::TrackBuilder{}.ramp({1, 2000, 0}), "section 0: from is 2000; allowed: -1000 to 1000");
        refused(p3::TrackBuilder{}.ramp({1, 0, 2000}), "section 0: to is 2000; allowed: -1000 to 1000");
    }

    TEST_CASE("each fault in a prop is named") {
        using Prop = p3::Prop;
        refused(with(Prop{.z = infinity}), "prop 1: z is inf; allowed: -1e+15 to 1e+15");
        refused(with(Prop{.offset = not_a_number}), "prop 1: offset is NaN; allowed: -1000000 to 1000000");
        refused(with(Prop{.width = 0}), "prop 1: width is 0; allowed: 0.001 to 1000000000");
        refused(with(Prop{.height = -1}), "prop 1: height is -1; allowed: 0.001 to 1000000000");
        refused(with(Prop{.lift = 1e10f}), "prop 1: lift is 10000000000; allowed: -1000000000 to 1000000000");
        refused(p3::TrackBuilder{{.loop = false}}.section({10}).prop({.z = 2001}),
                "prop 0: z is 2001; allowed: 0 to 2000");
        refused(support::straight_builder().props({}, {.every = 0}), "prop 0: every is 0; allowed: 0.001 to 1e+15");
        refused(support::straight_builder().props({.z = 9}, {.until = 5}), "prop 0: until is 5; allowed: 9 to 1e+15");
    }

    TEST_CASE("each fault in plain data is named") {
        using Segment = p3::Segment;
        refused(p3::TrackData{}, "track: number of segments is 0; allowed: 1 to 4194304");
        refused(with(Segment{.curve = 1001}), "segment 2: curve is 1001; allowed: -1000 to 1000");
        refused(with(Segment{.height = not_a_number}), "segment 2: height is NaN; allowed: -1000000000 to 1000000000");
        refused(with(Segment{.half_width = 0}), "segment 2: half_width is 0; allowed: 0.001 to 1000000000");
        refused(with(Segment{.lanes = 0}), "segment 2: lanes is 0; allowed: 1 to 16");
        refused(with(Segment{.centers = {5, -5}}), "segment 2: centers[1] is -5; allowed: 5 to 1000000000");
        refused(with(Segment{.look = 70'000}), "segment 2: look is 70000; allowed: 0 to 65535");
        refused({.segments = {{}}, .end_height = infinity},
                "track: end_height is inf; allowed: -1000000000 to 1000000000");
        refused({.segments = {{}}, .props = {{.width = 0}}}, "prop 0: width is 0; allowed: 0.001 to 1000000000");
    }

    TEST_CASE("limits are refused before anything is allocated") {
        const auto used = support::allocations_in([] {
            refused(with(p3::Section{p3::max_segments}), "track: number of segments is 4194314; allowed: 1 to 4194304");
            refused(support::straight_builder().props({}, {.every = 0.015625}),
                    "track: number of props is 7680000; allowed: 0 to 4194304");
            CHECK_THROWS_WITH_AS(p3::Projector({.draw_segments = 65'537}),
                                 "projector: draw_segments is 65537; allowed: 1 to 65536", std::invalid_argument);
        });
        CHECK(used.bytes < 100'000);
        CHECK(p3::error_in(p3::ProjectorOptions{.draw_segments = 65'536}).empty());
        CHECK(p3::error_in(p3::ProjectorOptions{.near_plane = 0}) ==
              "projector: near_plane is 0; allowed: 0.001 to 1000000000");
    }

    TEST_CASE("whatever passes the checks builds, and gives data that passes them too") {
        const auto narrowing = p3::TrackBuilder{}
                                   .section({.segments = 4, .half_width = 0.001f})
                                   .section({.segments = 4, .half_width = 3e8f});
        CHECK(p3::segment_at(narrowing.build(), 800).half_width == 0.001f);
        CHECK(support::straight_builder().props({}, {.every = 0.001, .until = 1}).error().empty());
        const p3::Track tilted{{.segments = {{.height = 1e9f}, {.height = 1e9f}}, .end_height = -1e9f}};
        CHECK(p3::error_in(tilted.data()).empty());
    }

    TEST_CASE("wrap gives 0 for a period that is not positive") {
        for (const double period : {0.0f, -3.0f, not_a_number, -support::infinity}) CHECK(p3::wrap(-4, period) == 0);
    }

    TEST_CASE("a track takes at most 64 bytes a segment, building included") {
        const p3::TrackBuilder builder = support::straight_builder(100'000);
        CHECK(support::allocations_in([&] { static_cast<void>(builder.build()); }).bytes <= 6'400'000);
    }

    TEST_CASE("easing is the same at any frame rate") {
        for (const int rate : {1, 30, 144}) {
            double value = 10;
            for (int frame = 0; frame < rate; ++frame) value = p3::ease(value, 20, 2, 1.0 / rate);
            CHECK_NEAR(value, 20 - 10 * std::exp(-2), 1e-9);
        }
        CHECK(p3::ease(1.0f, 2, not_a_number, 1) == 1);
        CHECK(p3::ease(1.0f, 2, 5, -1) == 1);
    }
}
