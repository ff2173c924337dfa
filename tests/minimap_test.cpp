// minimap.hpp.
#include "support/check.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

#include <pseudo3d/minimap.hpp>

#include <numbers>

namespace p3 = pseudo3d;

namespace {

constexpr double full_turn = 2 * std::numbers::pi;

double gap(p3::Point a, p3::Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// Clockwise, at point `i` of a map.
double turn_at(const p3::Minimap& map, std::size_t i) {
    const auto heading = [&](std::size_t step) {
        const p3::Point from = map.points()[step % p3::Minimap::steps],
                        to = map.points()[step % p3::Minimap::steps + 1];
        return std::atan2(to.y - from.y, to.x - from.x);
    };
    return std::remainder(heading(i) - heading(i + p3::Minimap::steps - 1), full_turn);
}

} // namespace

TEST_SUITE("minimap") {
    TEST_CASE("an even bend, or no bend at all, makes a circle") {
        for (const float curve : {0.0f, 0.01f, -7.0f}) {
            for (const std::size_t count : {1U, 500U}) {
                const p3::Minimap map{p3::Track{{.segments = std::vector<p3::Segment>(count, {.curve = curve})}}};
                for (const p3::Point& point : map.points()) CHECK_NEAR(gap(point, {0.5f, 0.5f}), 0.5, 1e-3);
                CHECK_NEAR(map.at(0).x, curve < 0 ? 1 : 0, 1e-3);
            }
        }
    }

    TEST_CASE("any loop closes, fills its square and makes one turn") {
        for (int seed = 0; seed < 200; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            p3::TrackData data = support::random_track(random).data();
            data.options.loop = true;
            const p3::Track track{data};
            const p3::Minimap map{track};
            CHECK(gap(map.points().front(), map.points().back()) < 1e-6);
            CHECK(gap(map.at(-0.001), map.at(track.length() * 3)) < 1e-3);
            double turned = 0, reach = 0;
            for (std::size_t i = 0; i < p3::Minimap::steps; ++i) {
                turned += turn_at(map, i);
                reach = std::max<double>({reach, std::abs(map.points()[i].x - 0.5), std::abs(map.points()[i].y - 0.5)});
            }
            CHECK_NEAR(std::abs(turned), full_turn, 1e-3);
            CHECK_NEAR(reach, 0.5, 1e-5);
        }
    }

    TEST_CASE("the demo lap keeps its straights straight and its bends on their side") {
        const p3::Track track = support::demo_builder().build();
        const p3::Minimap map{track};
        for (std::size_t i = 1; i < p3::Minimap::steps; ++i) {
            const double each = track.length() / p3::Minimap::steps, z = static_cast<double>(i) * each;
            const float curve = track.curve_at(z);
            if (std::abs(curve) > 1) CHECK(turn_at(map, i) * curve > 0);
            if (track.curve_at(z - each) == 0 && track.curve_at(z + each) == 0) CHECK_NEAR(turn_at(map, i), 0, 1e-3);
        }
    }

    TEST_CASE("an open track is drawn to scale, and its marker stops at its ends") {
        // The curves add up to 200 * pi / 2: a quarter of a circle.
        const p3::Minimap map{
            p3::Track{{.options = {.loop = false},
                       .segments = std::vector<p3::Segment>(100, {.curve = std::numbers::pi_v<float>})}}};
        CHECK(gap(map.at(-500), {0, 1}) < 1e-3);
        CHECK(gap(map.at(10'000), {0.2929f, 0.2929f}) < 1e-3);
        CHECK(gap(map.at(1e30), {1, 0}) < 1e-3);
        CHECK(gap(map.at(support::not_a_number), {0, 1}) < 1e-3);
    }

    TEST_CASE("the line is unbroken, the marker is on it, and both stay in their box") {
        const p3::Minimap map{support::demo_builder().build()};
        const p3::Rect box{10, 20, 210, 180};
        support::Raster picture{220, 200};
        const auto pixel = [&](double z) {
            const p3::Point at = p3::map_pixel(map.at(z), box);
            return picture.at(static_cast<int>(at.x), static_cast<int>(at.y));
        };
        p3::paint_minimap(map, box, {}, picture);
        for (int z = 0; z < 114'000; z += 100) REQUIRE(pixel(z) == p3::white);
        p3::paint_marker(map, 50'000, box, {.color = {255, 0, 0}}, picture);
        CHECK(pixel(50'000) == p3::Color{255, 0, 0});
        support::Recorder calls;
        p3::paint_minimap(map, box, {.width = 0.5f}, calls);
        p3::paint_marker(map, 0, box, {.width = support::not_a_number}, calls);
        CHECK(calls.inside(box));
    }
}
