// A car's z is never wrapped, so a long drive tests the precision of all that lies between it and the picture.
#include <pseudo3d/race.hpp>

#include "support/check.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

namespace p3 = pseudo3d;

namespace {

constexpr float speed = 12'345.6f;

/// The most by which a second of frames strays from those of an ideal drive.
struct Stray {
    double pixels = 0, car_travel = 0;
    int shades = 0;
};

void compare(const p3::Frame& seen, const p3::Frame& ideal, Stray& stray) {
    const auto note = [&](float a, float b) { stray.pixels = std::fmax(stray.pixels, std::abs(a - b)); };
    REQUIRE(seen.quads().size() == ideal.quads().size());
    for (std::size_t i = 0; i < seen.quads().size(); ++i) {
        note(seen.quads()[i].top.x, ideal.quads()[i].top.x);
        note(seen.quads()[i].top.y, ideal.quads()[i].top.y);
    }
    REQUIRE(seen.sprites().size() == ideal.sprites().size());
    for (std::size_t i = 0; i < seen.sprites().size(); ++i) {
        note(seen.sprites()[i].x, ideal.sprites()[i].x);
        note(seen.sprites()[i].y, ideal.sprites()[i].y);
    }
    const auto scroll = [](const p3::Frame& frame) { return static_cast<float>(frame.backdrop_scroll(2, 2000)); };
    note(scroll(seen), scroll(ideal));
    for (const p3::Quad& quad : seen.quads()) {
        const auto shade = [&](const p3::Frame& frame) {
            const double z = frame.slice(quad.step, 0).z;
            return p3::mix(p3::Color{}, p3::white, frame.stripe_share(z, z + 200, frame.closed_period(1200)));
        };
        stray.shades = std::max(stray.shades, support::difference(shade(seen), shade(ideal)));
    }
}

/// Drives on for a second, at a frame rate that is no multiple of the step rate. The ideal drive starts from the same
/// place on the first lap, and its z is a product, not a sum.
Stray watch(const p3::Track& track, p3::Race& race) {
    constexpr double frame_seconds = 1.0 / 144;
    const double start = std::fmod(race.shown().z, track.length()), car_start = race.shown(1).z;
    p3::Projector seen, ideal;
    Stray stray;
    for (int frame = 1; frame <= 144; ++frame) {
        race.update(frame_seconds, p3::Controls{.throttle = 1});
        const double seconds = frame * frame_seconds;
        compare(seen.project(track, p3::chase(track, race.shown().position()), {1920, 1080}),
                ideal.project(track, p3::chase(track, {start + speed * seconds, 2}), {1920, 1080}), stray);
        const double car_travel = race.cars()[1].speed * seconds;
        stray.car_travel = std::fmax(stray.car_travel, std::abs(race.shown(1).z - car_start - car_travel));
    }
    return stray;
}

} // namespace

TEST_SUITE("race") {
    TEST_CASE("after a day of laps the picture is as steady as in the first second") {
        const p3::Track track = support::demo_builder().props({.offset = -2}, {.every = 3100}).build();
        // The player drives along the verge, where nothing changes their speed.
        p3::Race race{p3::World{track},
                      {.handling = {.top_speed = speed, .acceleration = 1000, .off_road_drag = 0, .push = 0},
                       .traffic = {.cars = 0, .rivals = 1},
                       .laps = 10'000,
                       .countdown = 0,
                       .step = {.rate = 10, .longest_frame = 10}}};
        race.player().offset = 2;
        race.update(0.2, p3::Controls{.throttle = 1});
        const Stray first = watch(track, race);
        while (race.time() < 24 * 3600) race.update(10, p3::Controls{.throttle = 1});
        CHECK_NEAR(race.player().z, speed * race.time(), 2000);
        for (const Stray& stray : {first, watch(track, race)}) {
            CHECK(stray.pixels < 0.02);
            CHECK(stray.shades <= 1);
            CHECK(stray.car_travel < 0.01);
        }
    }
}
