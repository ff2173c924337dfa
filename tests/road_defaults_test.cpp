// What must be right with no option set: the chase camera, short looks, any size of unit, and lifetimes.
#include "support/check.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

namespace p3 = pseudo3d;

namespace {

constexpr p3::Viewport hd{1280, 720};

p3::Track steep_hills(support::Random& random) {
    p3::TrackBuilder builder;
    for (int i = 0; i < 4; ++i) {
        const int segments = random.whole(30, 70);
        const float rise = random.number(40, 90) * static_cast<float>(segments);
        builder.section({.segments = segments, .rise = rise}).section({.segments = segments, .rise = -rise});
    }
    return builder.build();
}

/// A small track in which `unit` of its own lengths stand for one of the default's.
p3::Track track_in(float unit) {
    return p3::TrackBuilder{{.segment_length = 200 * unit}}.section({90, 3 * unit, 900 * unit}).section({90}).build();
}

template <class T>
concept ProjectsAsTemporary = requires(const p3::Track& track) { T{}.project(track, p3::Camera{}, hd); };
template <class T>
concept LendsAsTemporary = requires { std::declval<T>().quads(); } || requires { std::declval<T>().sprites(); } ||
                           requires { std::declval<T>().moving_sprite(0); } ||
                           requires { std::declval<T>().stretch_at(0); } || requires { std::declval<T>().item(""); };

static_assert(!ProjectsAsTemporary<p3::Projector>);
static_assert(!LendsAsTemporary<p3::Frame> && !LendsAsTemporary<p3::Track> && !LendsAsTemporary<p3::Checker>);
static_assert(LendsAsTemporary<p3::Frame&> && LendsAsTemporary<p3::Track&> && LendsAsTemporary<p3::Checker&>);
static_assert(std::same_as<decltype(std::declval<p3::Track>().data()), p3::TrackData>);
static_assert(std::same_as<decltype(p3::TrackBuilder{}.section({})), p3::TrackBuilder>);
static_assert(std::same_as<decltype(p3::Theme{}.look_of(0)), p3::Look>);
static_assert(std::same_as<decltype(p3::Checker{}.error()), std::string>);

} // namespace

TEST_SUITE("road") {
    TEST_CASE("a chase camera stays above any hill and sees the whole player, smoothly, whichever way it faces") {
        p3::Projector projector;
        for (int seed = 0; seed < 24; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            const p3::Track track = steep_hills(random);
            const p3::Camera lens{.field_of_view = random.number(70, 110), .facing = static_cast<p3::Facing>(seed % 3)};
            const float height = random.number(500, 1200), distance = height * random.number(1.5, 6);
            constexpr double stride = 37;
            int under = 0, hidden = 0;
            double jump = 0, before = p3::chase(track, {}, {height, distance}, lens).y;
            for (double z = stride; z < track.length(); z += stride) {
                const p3::Camera camera = p3::chase(track, {.z = z}, {height, distance}, lens);
                const auto foot = projector.project(track, camera, hd).to_screen({.z = z});
                under += static_cast<int>(camera.y < track.height_at(camera.z) + 0.19 * height);
                hidden += static_cast<int>(!foot || foot->y > foot->clip_y + 0.1f || foot->y < 0);
                jump = std::max(jump, std::abs(camera.y - std::exchange(before, camera.y)));
            }
            CHECK(under == 0);
            CHECK(hidden == 0);
            CHECK(jump < 5 * stride); // the steepest slope is 0.7; a camera that snapped would move by hundreds
        }
    }

    TEST_CASE("on gentle hills a chase camera is exactly its height above the player") {
        const p3::Track track = support::demo_builder().build();
        for (double z = 0; z < track.length(); z += 170) {
            const p3::Camera camera = p3::chase(track, {.z = z});
            REQUIRE(camera.y == track.height_at(z) + 1000);
            REQUIRE(camera.pitch == 0);
        }
    }

    TEST_CASE("each look shows in proportion to the rows that it covers") {
        constexpr p3::Color black{0, 0, 0};
        p3::Theme theme{.looks = {{.ground = {black, black}}, {.ground = {p3::white, p3::white}}}, .fog = 0};
        p3::Projector projector;
        for (const int segments : {1, 2, 9}) {
            const p3::Track track = p3::TrackBuilder{}
                                        .section({200})
                                        .section({.segments = segments, .look = 1})
                                        .section({.segments = 300, .look = 0})
                                        .build();
            for (double distance = 24'000; distance > 1000; distance -= 87) {
                support::BandRecorder calls;
                p3::paint(projector.project(track, {.x = 1e6f, .z = 40'000 - distance}, hd), theme, calls);
                double rows = 0;
                for (const auto& band : calls.bands) rows += (band.bottom - band.top) * band.colors[0].r / 255.0;
                const double focal = 360 / std::tan(50 * 3.14159265358979 / 180);
                CHECK_NEAR(rows, focal * 1000 * (1 / distance - 1 / (distance + 200 * segments)), 0.01);
            }
        }
    }

    TEST_CASE("with every default, a track in any units shows its car where the usual one does") {
        p3::Projector projector;
        for (const float unit : {1e-4f, 0.005f, 0.03f, 1.0f, 40.0f, 300.0f}) {
            CAPTURE(unit);
            const p3::Track track = track_in(unit);
            const std::array car{p3::Prop{.z = 2000.0 * unit, .width = 700 * unit, .height = 450 * unit}};
            const p3::Frame& frame = projector.project(track, p3::chase(track, car[0].position()), hd, car);
            REQUIRE(frame.sprites().size() == 1);
            CHECK_NEAR(frame.sprites()[0].y, 720, 0.1);
            CHECK_NEAR(frame.quads()[0].bottom.half_width, 1280, 1);
        }
    }

    TEST_CASE("a frame, a projector and a builder are safe to use after a move") {
        // NOLINTBEGIN(bugprone-use-after-move)
        p3::TrackBuilder builder = support::demo_builder();
        const p3::TrackBuilder taken = std::move(builder);
        CHECK(builder.error() == "track: number of segments is 0; allowed: 1 to 4194304");
        CHECK(builder.section({7}).build().segment_count() == 7);

        const p3::Track track = taken.build();
        p3::Projector projector;
        p3::Frame frame = projector.project(track, {}, hd);
        const p3::Frame kept = std::move(frame);
        support::Blind painter;
        p3::paint(frame, {}, painter);
        CHECK(painter.calls == 0);
        CHECK_FALSE(frame.error().empty());
        CHECK(frame.skyline_y() == 720);
        CHECK_FALSE((frame.to_track({640, 700}) || frame.to_screen({.z = 2000}) || frame.slice_on_row(700)));
        CHECK_FALSE(kept.quads().empty());

        const p3::Projector other = std::move(projector);
        CHECK(projector.project(track, {}, hd).error() == "projector: it has been moved from");
        // NOLINTEND(bugprone-use-after-move)
    }
}
