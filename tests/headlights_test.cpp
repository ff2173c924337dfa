#include <pseudo3d/canvas.hpp>
#include <pseudo3d/headlights.hpp>
#include <pseudo3d/mesh.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

namespace {

namespace p3 = pseudo3d;
using p3::Incline;
using p3::Turn;
using support::difference;

constexpr p3::Viewport view{480, 270}, large{1000, 1000};
constexpr p3::Color black{0, 0, 0};
constexpr p3::Sprite upright{.x = 500, .y = 800, .width = 200, .height = 100};

struct Picture {
    std::vector<p3::Color> pixels = std::vector<p3::Color>(std::size_t{480} * 270, black);
    p3::Canvas canvas{pixels, view.width, view.height};

    [[nodiscard]] p3::Color at(int x, int y) const {
        const int index = y * view.width + x;
        return pixels.at(static_cast<std::size_t>(index));
    }
    [[nodiscard]] p3::Color at(const p3::Projected& point) const {
        return at(static_cast<int>(point.x), static_cast<int>(point.y));
    }
};

/// Calls `visit(x, y, centre)` for each pixel of `view`.
template <class Visit>
void for_each_pixel(Visit visit) {
    for (int y = 0; y < view.height; ++y)
        for (int x = 0; x < view.width; ++x)
            visit(x, y, p3::Point{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f});
}

/// The point `length` from `from`, at a yaw.
p3::Point toward(p3::Point from, float yaw, float length) {
    return {from.x + length * std::sin(p3::radians(yaw)), from.y - length * std::cos(p3::radians(yaw))};
}

/// Lamps that are both in the middle of the image in every pose.
p3::CarLamps one_spot() {
    p3::CarLamps lamps;
    for (const Turn turn : p3::all_turns)
        for (const Incline incline : p3::all_inclines) lamps.at(turn, incline).anchors = {{{0.5f, 0.5f}, {0.5f, 0.5f}}};
    return lamps;
}

/// The yaw at which the right core is brightest, `length` from `from`.
float brightest_yaw(const p3::Glow& glow, p3::Point from, float length) {
    float best = 0, most = 0;
    for (int tenths = -1800; tenths < 1800; ++tenths) {
        const float yaw = static_cast<float>(tenths) / 10, light = glow.parts(toward(from, yaw, length)).right;
        if (light > most) best = yaw;
        most = std::max(most, light);
    }
    return best;
}

p3::Theme plain_theme(p3::Color color) {
    const p3::Stripes same{color, color};
    return {.look = {.ground = same, .kerb = same, .road = same, .dash = color}, .fog = 0};
}

} // namespace

TEST_SUITE("headlights") {
    TEST_CASE("the default profiles are sound, and have the usual numbers") {
        const p3::CarLamps lamps;
        CHECK(p3::error_in(lamps).empty());
        CHECK(lamps.at(Turn::center, Incline::level).footprint.reach == 0.098f);
        CHECK(lamps.at(Turn::medium, Incline::downhill).footprint.reach == 0.145f);
        CHECK(lamps.at(Turn::strong, Incline::uphill).footprint.far_half_width == 0.055f);
        CHECK(lamps.at(Turn::medium, Incline::uphill).optics.far_intensity == 0.65f);
        CHECK(lamps.at(Turn::strong, Incline::level).optics.fill_yaw == 12);
    }

    TEST_CASE("a bad profile is refused, by pose and field") {
        const auto error = [](Turn turn, Incline incline, auto change) {
            p3::CarLamps lamps;
            change(lamps.at(turn, incline));
            CHECK_THROWS_AS(p3::Headlights{lamps}, std::invalid_argument);
            return p3::error_in(lamps);
        };
        CHECK(error(Turn::center, Incline::level, [](auto& p) { p.anchors[1].x = 1.5f; }) ==
              "center level pose: anchors[1].x is 1.5; allowed: 0 to 1");
        CHECK(error(Turn::strong, Incline::uphill, [](auto& p) { p.swivel = 9; }) ==
              "strong uphill pose: swivel is 9; allowed: 0 to 8");
        CHECK(error(Turn::medium, Incline::downhill, [](auto& p) { p.anchors[0].y += 0.1f; }) ==
              "medium downhill pose: anchors are 0.02 below the level pose's; allowed: 0.01");
        CHECK(error(Turn::medium, Incline::level, [](auto& p) {
                  p.footprint.reach = support::not_a_number;
              }).starts_with("medium level pose: footprint.reach is NaN"));
        CHECK(error(Turn::strong, Incline::level, [](auto& p) {
                  p.optics.fade_from = support::infinity;
              }).starts_with("strong level pose: optics.fade_from is inf"));
        p3::CarLamps allowed;
        for (p3::Point& anchor : allowed.at(Turn::medium, Incline::uphill).anchors) anchor.y += 0.04f;
        for (p3::Point& anchor : allowed.at(Turn::center, Incline::uphill).anchors) anchor.y += 0.2f;
        CHECK(p3::error_in(allowed).empty());
    }

    TEST_CASE("left is the exact mirror of right, with the lamps swapped") {
        support::Random random{1};
        const p3::Headlights headlights;
        for (int round = 0; round < 45; ++round) {
            p3::LampPose pose{static_cast<Turn>(round % 3), static_cast<Incline>(round / 3 % 3), random.number(0, 1),
                              random.number(-20, 20)};
            p3::Sprite car{.y = 800, .width = 200, .height = 100};
            const p3::Glow right = headlights.glow(car, pose, large);
            car.mirrored = true;
            pose.rotation = -pose.rotation;
            const p3::Glow left = headlights.glow(car, pose, large);
            CHECK(left.axis() == -right.axis());
            CHECK_NEAR(left.lamps()[0].x, -right.lamps()[1].x, 1e-4);
            CHECK_NEAR(left.lamps()[1].y, right.lamps()[0].y, 1e-4);
            float worst = 0, most = 0;
            for (int i = 0; i < 400; ++i) {
                const p3::Point at{random.number(-100, 250), random.number(600, 820)};
                const p3::GlowParts a = right.parts(at), b = left.parts({-at.x, at.y});
                worst = std::max({worst, std::abs(a.left - b.right), std::abs(a.right - b.left),
                                  std::abs(a.spill - b.spill), std::abs(a.fill - b.fill)});
                most = std::max(most, a.total());
            }
            CHECK(worst < 1e-5f);
            CHECK(most > 0.5f);
        }
    }

    TEST_CASE("by default a large car does not hide its own glow") {
        const p3::Sprite car{.x = 640, .y = 720, .width = 448, .height = 288};
        const p3::Glow glow = p3::Headlights{}.glow(car, {}, {1280, 720});
        CHECK(glow.brightness({glow.lamps()[0].x, car.y - car.height - 20}) > 0.9f);
    }

    TEST_CASE("in a right turn the left lamp is dimmer and shorter") {
        const p3::Glow glow =
            p3::Headlights{one_spot()}.glow(upright, {.turn = Turn::strong, .steering = 0, .size = 1}, large);
        const auto along = [&](float share) { return glow.parts(toward({500, 750}, 78, 130 * share)); };
        CHECK_NEAR(along(0.2f).left, 0.35, 1e-4);
        CHECK_NEAR(along(0.67f).right, 1, 1e-4);
        CHECK(along(0.81f).left > 0);
        CHECK(along(0.83f).left == 0);
        CHECK_NEAR(along(0.84f).right, 0.5, 1e-3);
        CHECK(along(1.01f).total() == 0);
    }

    TEST_CASE("pose yaw, rotation and swivel each count once") {
        const p3::Headlights headlights{one_spot()};
        for (const float rotation : {0.0f, -15.0f, 25.0f}) {
            for (const float steering : {0.0f, 0.5f, 1.0f}) {
                const p3::Glow glow =
                    headlights.glow(upright, {Turn::strong, Incline::level, steering, rotation, 1}, large);
                CHECK_NEAR(glow.axis(), 78 + rotation + 8 * steering, 1e-4);
                // The first 30% of the reach of 130 pixels does not swivel; the rest does.
                const p3::Point lamp = toward({500, 800}, rotation, 50), knee = toward(lamp, 78 + rotation, 39);
                CHECK_NEAR(brightest_yaw(glow, lamp, 35), 78 + rotation, 0.25);
                CHECK_NEAR(brightest_yaw(glow, knee, 45), 78 + rotation + 8 * steering, 0.25);
            }
        }
    }

    TEST_CASE("the beam starts on the anchors at any origin, size and rotation") {
        support::Random random{2};
        const p3::Headlights headlights;
        const p3::LampProfile& profile = headlights.lamps().at(Turn::medium, Incline::uphill);
        for (int round = 0; round < 200; ++round) {
            p3::Sprite car{random.number(0, 900), random.number(0, 900), random.number(5, 900), random.number(5, 900)};
            car.mirrored = random.chance(0.5);
            const p3::Point origin{random.number(0, 1), random.number(0, 1)};
            const float rotation = random.number(-180, 180);
            const p3::Glow glow = headlights.glow(car, {Turn::medium, Incline::uphill, 1, rotation, 1, origin}, large);
            for (std::size_t i = 0; i < 2; ++i) {
                const float right = (profile.anchors[i].x - origin.x) * car.width * (car.mirrored ? -1.0f : 1.0f);
                const float up = (origin.y - profile.anchors[i].y) * car.height;
                const p3::Point lamp = toward(toward({car.x, car.y}, rotation, up), rotation + 90, right);
                const bool left = (i == 0) != car.mirrored;
                CHECK_NEAR(glow.lamps()[left ? 0 : 1].x, lamp.x, 0.01);
                CHECK_NEAR(glow.lamps()[left ? 0 : 1].y, lamp.y, 0.01);
                CHECK_NEAR(left ? glow.parts(lamp).left : glow.parts(lamp).right, i == 0 ? 0.65 : 1, 1e-3);
            }
        }
    }

    TEST_CASE("two full cores give 1.32, and each turns in by 28% of its offset") {
        CHECK_NEAR(p3::Headlights{one_spot()}.glow(upright, {}, large).brightness({500, 720}), 1.32, 1e-6);
        const p3::Glow glow = p3::Headlights{}.glow(upright, {.size = 1}, large); // lamps at (460, 742) and (540, 742)
        CHECK_NEAR(glow.parts({540 - 0.28f * 40 / 2, 742 - 49}).right, 1, 1e-5);
        CHECK_NEAR(glow.parts({460 + 0.28f * 40 / 2, 742 - 49}).left, 1, 1e-5);
        CHECK(glow.parts({500, 720}).spill == glow.parts({510, 720}).spill); // no bright centre
    }

    TEST_CASE("the corner fill lights the inside of a turn, and never adds to a brighter core") {
        p3::CarLamps unfilled;
        unfilled.at(Turn::strong, Incline::level).optics.fill_intensity = 0;
        const p3::Glow with = p3::Headlights{}.glow(upright, {Turn::strong}, large);
        const p3::Glow without = p3::Headlights{unfilled}.glow(upright, {Turn::strong}, large);
        int outshone = 0, filled = 0, wrong = 0;
        for_each_pixel([&](int, int, p3::Point at) {
            at = {at.x + 400, at.y + 600};
            const float fill = with.parts(at).fill, rest = without.brightness(at);
            wrong += with.brightness(at) != std::max(fill, rest);
            outshone += fill > 0 && rest > fill;
            filled += fill > rest && at.y > with.lamps()[1].y;
        });
        CHECK(wrong == 0);
        CHECK(outshone > 500);
        CHECK(filled > 500);
    }

    TEST_CASE("the painted glow follows its brightness") {
        const p3::Track track = support::straight_builder().build();
        p3::Projector projector;
        const p3::Frame& frame = projector.project(track, {}, view);
        for (const Turn turn : p3::all_turns) {
            const p3::Glow glow = p3::Headlights{}.glow({200, 200, 120, 70}, {.turn = turn, .size = 3}, view);
            Picture picture;
            p3::paint_glow(frame, glow, {p3::white, p3::white, 1, false}, picture.canvas);
            float error = 0, total = 0;
            for_each_pixel([&](int x, int y, p3::Point at) {
                total += glow.brightness(at);
                error += std::abs(glow.brightness(at) - static_cast<float>(picture.at(x, y).r) / 255 * 1.32f);
            });
            CHECK(total > 1000);
            CHECK(error < total * 0.1f);
        }
    }

    TEST_CASE("the masked glow and reflections change no pixel off the road") {
        support::Random random{3};
        int lit = 0, lit_on_two = 0, off = 0;
        for (int round = 0; round < 150; ++round) {
            const p3::Track track = support::random_track(random);
            p3::Projector projector;
            const p3::Frame& frame = projector.project(track, support::random_camera(random, track), view);
            p3::Sprite car{random.number(60, 420), random.number(150, 270), 120, 60};
            car.distance = frame.slice_on_row(car.y).value_or(p3::Slice{}).distance;
            car.mirrored = random.chance(0.5);
            const p3::LampPose pose{.turn = static_cast<Turn>(round % 3), .size = random.number(1, 9)};
            Picture picture;
            p3::paint_glow(frame, p3::Headlights{}.glow(car, pose, view), {}, picture.canvas);
            p3::paint_reflection(frame, car, {{car.x, car.y - 30}, 40}, car.y, picture.canvas);
            p3::Spans road;
            for_each_pixel([&](int x, int y, p3::Point at) {
                if (x == 0) road = frame.road_on_row(at.y);
                if (picture.at(x, y) == black) return;
                const auto holds = [&](p3::Span span) { return at.x > span.left - 0.05f && at.x < span.right + 0.05f; };
                off += std::none_of(road.begin(), road.end(), holds);
                ++(road.count == 2 ? lit_on_two : lit);
            });
        }
        CHECK(off == 0);
        CHECK(lit > 100'000);
        CHECK(lit_on_two > 5000);
    }

    TEST_CASE("the glow falls on both carriageways, and a reflection runs down from its lamp") {
        const p3::Track track =
            p3::TrackBuilder{}.section({.segments = 200, .half_width = 500.0f, .split = 600.0f}).build();
        p3::Projector projector;
        const p3::Frame& frame = projector.project(track, {}, view);
        const p3::Sprite car{.x = 240, .y = 265, .width = 200, .height = 40, .distance = 870};
        Picture glow, wet;
        p3::paint_glow(frame, p3::Headlights{}.glow(car, {.size = 3}, view), {}, glow.canvas);
        CHECK(glow.at(200, 225).r > 100);
        CHECK(glow.at(240, 225) == black);
        CHECK(glow.at(280, 225).r > 100);
        p3::paint_reflection(frame, car, {{300, 190}, 8}, 205, wet.canvas);
        CHECK(wet.at(300, 215).r > 100);
        CHECK(wet.at(300, 245).r > 0);
        for (const p3::Color pixel : {wet.at(300, 203), wet.at(310, 215), wet.at(300, 265)}) CHECK(pixel == black);
    }

    TEST_CASE("the long beam falls with distance, turns with its yaw, and crosses the end of a lap") {
        const p3::Track track = support::straight_builder().build();
        const p3::Beam beam{track, {1000}}, turned{track, {1000}, {.yaw = 45}}, lapping{track, {119'000}};
        CHECK(beam.brightness({900}) == 0);
        CHECK(beam.brightness({2500}) > 0.99f);
        for (int z = 3000; z < 15'000; z += 500) CHECK(beam.brightness({z + 500.0}) < beam.brightness({z + 0.0}));
        CHECK(beam.brightness({15'000}) == 0);
        CHECK(beam.brightness({2000, 0.76f}) == 0); // 500 + 1000 wide there
        CHECK_NEAR(turned.brightness({5000, 2}), beam.brightness({5000}), 1e-4);
        CHECK(lapping.brightness({3000, 0.5f}) == beam.brightness({5000, 0.5f}));
        CHECK(lapping.brightness({123'000, 0.5f}) == beam.brightness({5000, 0.5f}));
        CHECK(beam({900}, {255, 255, 255, 77}) == p3::Color{44, 54, 96, 77});
    }

    TEST_CASE("ground behind a crest stays dark, even where the camera sees it") {
        const p3::Track track = p3::TrackBuilder{}
                                    .section({.segments = 15, .rise = 900})
                                    .section({.segments = 15, .rise = -900})
                                    .section({.segments = 150})
                                    .build();
        const p3::Beam beam{track, {0}};
        CHECK(beam.brightness({2000}) > 0.9f);
        CHECK(beam.brightness({8000}) == 0);
        CHECK(beam.brightness({8000, 0, 2500}) > 0.4f); // a treetop stands above the shadow
        p3::Projector projector;
        const p3::Frame& frame = projector.project(track, {.y = 3000, .z = -1000}, view);
        Picture picture;
        p3::paint(frame, plain_theme(p3::white), beam, {}, picture.canvas);
        const p3::Projected beyond = frame.to_screen({9000}).value_or(p3::Projected{});
        CHECK(beyond.y <= beyond.clip_y + 1);
        CHECK(picture.at(beyond) == p3::ambient_light());
    }

    TEST_CASE("by day nothing changes, and night falls without a jump") {
        const p3::Track track = support::demo_builder().build();
        p3::Projector projector;
        const p3::Frame& frame = projector.project(track, p3::chase(track, {15'000}), view);
        const p3::Nightfall day{.darkness = 0};
        Picture plain, lit;
        p3::paint(frame, {}, plain.canvas);
        p3::paint(frame, p3::night_theme({}, day), p3::Beam{track, {15'000}, {p3::ambient_light(day), p3::white, 0}},
                  {}, lit.canvas);
        CHECK(plain.pixels == lit.pixels);
        const auto sky = [](int percent) {
            return p3::night_theme({.looks = {{}}}, {static_cast<float>(percent) / 100}).looks[0].sky.horizon;
        };
        for (int percent = 0; percent < 100; ++percent) CHECK(difference(sky(percent), sky(percent + 1)) <= 5);
        CHECK(sky(50) == day.dusk.sky.horizon);
        CHECK(sky(100) == day.night.sky.horizon);
        CHECK(p3::night_theme({}, {.wetness = 1}).look.road[0].r < p3::Look{}.road[0].r);
    }

    TEST_CASE("steering eases in faster than out, at any frame rate") {
        CHECK_NEAR(p3::ease_steering(0, -1, 0.1), std::exp(-1.0) - 1, 1e-5);
        CHECK_NEAR(p3::ease_steering(1, 0, 0.18), std::exp(-1.0), 1e-5);
        CHECK_NEAR(p3::ease_steering(p3::ease_steering(0, 1, 0.03), 1, 0.07), p3::ease_steering(0, 1, 0.1), 1e-5);
        CHECK(p3::turn_for(-0.5f) == Turn::medium);
        CHECK(p3::turn_for(support::not_a_number) == Turn::center);
        CHECK(p3::incline_for(-0.2f) == Incline::downhill);
    }

    TEST_CASE("a night frame is the same on a Painter with two operations, and allocates nothing") {
        const p3::Track track = support::demo_builder().build();
        p3::Projector projector;
        const p3::Prop player{.z = 15'000, .width = 600, .height = 400, .id = 99, .tint = {0, 0, 0, 0}};
        const p3::Frame& frame = projector.project(track, p3::chase(track, {15'000}, {1500, 1700}), view, {&player, 1});
        const p3::Sprite& car = *frame.moving_sprite(0);
        const float steering = 0.5f;

        p3::CarLamps lamps;
        lamps.at(p3::Turn::medium, p3::Incline::level).anchors = {{{0.60f, 0.38f}, {0.90f, 0.42f}}};
        const p3::Headlights headlights{lamps};
        const p3::Theme night = p3::night_theme(p3::Theme{});

        const auto paint_on = [&](auto& painter) {
            const p3::LampPose pose{.turn = p3::turn_for(steering),
                                    .incline = p3::incline_for(track.slope_at(car.position.z)),
                                    .steering = steering};
            const p3::Glow glow = headlights.glow(car, pose, frame.viewport());
            const p3::Beam beam{track, car.position};
            p3::paint(frame, night, beam, glow, painter);
        };
        Picture picture;
        support::Raster raster{view.width, view.height};
        p3::Mesh mesh;
        paint_on(raster);
        paint_on(mesh);
        mesh.clear();
        CHECK(support::allocations_in([&] { paint_on(picture.canvas); }).count == 0);
        CHECK(support::allocations_in([&] { paint_on(mesh); }).count == 0);
        int unlike = 0;
        for_each_pixel([&](int x, int y, p3::Point) { unlike += difference(picture.at(x, y), raster.at(x, y)) > 8; });
        CHECK(unlike < 400);
    }

    TEST_CASE("any number in any place paints inside the viewport") {
        support::Random random{4};
        constexpr std::array odd{
            support::not_a_number, support::infinity, -support::infinity, 0.0f, -1.0f, 1e-42f, 3e38f, 1e6f, -1e6f};
        const auto any = [&](float usual) {
            return random.chance(0.12) ? odd[static_cast<std::size_t>(random.whole(0, 8))] : usual;
        };
        std::size_t calls = 0;
        for (int round = 0; round < 300; ++round) {
            const p3::Track track = support::random_track(random);
            p3::Camera camera = support::random_camera(random, track);
            camera.x = any(camera.x);
            const p3::Viewport viewport{random.whole(0, 120), random.whole(0, 70), 5, -3};
            p3::Projector projector;
            const p3::Frame& frame = projector.project(track, camera, viewport);
            const p3::Sprite car{
                .x = any(50), .y = any(50), .width = any(30), .height = any(20), .distance = any(1500)};
            const p3::LampPose pose{
                static_cast<Turn>(random.whole(0, 4)), Incline::uphill, any(1), any(5), any(3), {any(0.5f), any(1)}};
            const p3::Glow glow = p3::Headlights{}.glow(car, pose, viewport);
            const p3::Beam beam{
                track,
                {camera.z + any(900), any(0), any(0)},
                {p3::ambient_light({any(1)}), p3::white, any(1), any(0), any(9000), any(40), any(300), any(300)}};
            const p3::Theme theme = p3::night_theme({.kerb_width = any(0.15f)}, {any(1), any(1)});
            const p3::Lamp lamp{{any(50), any(40)}, any(9)};
            support::Recorder recorder;
            p3::paint(frame, theme, beam, glow, recorder);
            p3::paint_glow(frame, glow, {.opacity = any(1), .road_only = false}, recorder);
            p3::paint_reflection(frame, car, lamp, any(50), recorder);
            p3::paint_flare(lamp, viewport.rect(), recorder);
            CHECK(recorder.inside(viewport.rect()));
            CHECK(p3::within(glow.brightness({any(50), any(30)}), 0, 1.3201f));
            CHECK(p3::within(beam.brightness({camera.z + any(3000), any(0), any(0)}), 0, 1));
            calls += recorder.fills.size();
        }
        CHECK(calls > 10'000);
    }
}
