// shapes.hpp on a Painter that has only the two required operations.
#include "support/check.hpp"
#include "support/painters.hpp"

#include <pseudo3d/shapes.hpp>

namespace p3 = pseudo3d;

namespace {

constexpr p3::Rect clip{10, 10, 90, 70};

/// How far (x, y) is inside a clockwise convex polygon and the clip; negative outside.
double depth_in(std::span<const p3::Point> points, double x, double y) {
    double depth = std::min({x - clip.left, clip.right - x, y - clip.top, clip.bottom - y});
    for (std::size_t i = 0; i < points.size(); ++i) {
        const p3::Point from = points[i], to = points[(i + 1) % points.size()];
        depth = std::fmin(depth, ((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x)) /
                                     std::hypot(to.x - from.x, to.y - from.y));
    }
    return depth;
}

} // namespace

TEST_SUITE("shapes") {
    TEST_CASE("a polygon covers its inside with no seam, and nothing else") {
        for (int seed = 0; seed < 60; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            const p3::Point center{random.number(0, 100), random.number(0, 80)},
                radius{random.number(5, 90), random.number(5, 90)};
            std::vector<p3::Point> points(static_cast<std::size_t>(random.whole(3, 8)));
            for (std::size_t i = 0; i < points.size(); ++i) {
                const float angle =
                    6.283f * (static_cast<float>(i) + random.number(0, 0.9)) / static_cast<float>(points.size());
                points[i] = {center.x + radius.x * std::cos(angle), center.y + radius.y * std::sin(angle)};
            }
            support::Raster picture{100, 80, {0, 0, 0}};
            p3::paint_polygon(points, p3::white, clip, picture);
            int wrong = 0;
            for (int y = 0; y < 80; ++y) {
                for (int x = 0; x < 100; ++x) {
                    const double depth = depth_in(points, x + 0.5, y + 0.5);
                    wrong += static_cast<int>(std::abs(depth) > 0.72 && picture.at(x, y).r != (depth > 0 ? 255 : 0));
                }
            }
            CHECK(wrong == 0);
        }
    }

    TEST_CASE("patches that share edges cover each pixel once, clipped or not") {
        for (int seed = 0; seed < 40; ++seed) {
            support::Random random{seed};
            constexpr p3::Color half{255, 255, 255, 128};
            const p3::Corner hub{random.number(20, 80), random.number(20, 60), 0, 0, half};
            std::array<p3::Corner, 8> rim{};
            for (std::size_t i = 0; i < rim.size(); ++i) {
                const float angle = 0.785f * (static_cast<float>(i) + random.number(0, 0.5));
                rim[i] = {hub.x + 300 * std::cos(angle), hub.y + 300 * std::sin(angle), 0, 0, half};
            }
            support::Raster picture{100, 80, {0, 0, 0}};
            for (std::size_t i = 0; i < rim.size(); i += 2)
                p3::paint_patch({hub, rim[i], rim[i + 1], rim[(i + 2) % 8]}, {}, clip, picture);
            CHECK(std::count(picture.pixels.begin(), picture.pixels.end(), p3::Color{128, 128, 128}) == 80 * 60);
            CHECK(std::count(picture.pixels.begin(), picture.pixels.end(), p3::Color{0, 0, 0}) == 100 * 80 - 80 * 60);
        }
    }

    TEST_CASE("a gradient is built from flat cells that are close to it") {
        support::Raster picture{100, 80};
        p3::paint_patch({{{0, 0, 0, 0, {0, 0, 0}},
                          {0, 80, 0, 0, {0, 240, 0}},
                          {100, 80, 0, 0, {200, 240, 0}},
                          {100, 0, 0, 0, {200, 0, 0}}}},
                        {}, clip, picture);
        for (int y = 10; y < 70; ++y) {
            for (int x = 10; x < 90; ++x) {
                const p3::Color exact{static_cast<std::uint8_t>(2 * x + 1), static_cast<std::uint8_t>(3 * y + 1), 0};
                REQUIRE(support::difference(picture.at(x, y), exact) <= 4);
            }
        }
    }

    TEST_CASE("a rotated sprite is built from strips that show the right texels") {
        for (const bool mirrored : {false, true}) {
            const p3::Sprite sprite{
                .x = 40, .y = 60, .width = 70, .height = 50, .clip_y = 55, .id = 3, .mirrored = mirrored};
            support::Recorder calls;
            p3::paint_rotated(sprite, 30, clip, calls);
            CHECK(calls.blits.size() > 50);
            CHECK(calls.inside({clip.left, clip.top, clip.right, 55}));
            for (const p3::Blit& blit : calls.blits) {
                const double x = (blit.target.left + blit.target.right) / 2 - 40, y = blit.target.top + 0.5 - 60;
                const double across = (x * std::sqrt(0.75) + y / 2) / 70, up = (y * std::sqrt(0.75) - x / 2) / 50;
                CHECK_NEAR((blit.source.left + blit.source.right) / 2, mirrored ? 0.5 - across : 0.5 + across, 0.01);
                CHECK_NEAR(blit.source.top, 1 + up, 0.01);
                CHECK(blit.mirrored == mirrored);
            }
        }
    }

    TEST_CASE("a wall is built from one upright strip of its image for each column of each triangle") {
        for (const bool mirrored : {false, true}) {
            // Its top and bottom fall by half a row for each column.
            const float first = mirrored ? 1 : 0, last = 1 - first;
            support::Recorder calls;
            p3::paint_patch({{{20, 12, first, 0}, {20, 52, first, 1}, {50, 67, last, 1}, {50, 27, last, 0}}}, 3, clip,
                            calls);
            CHECK(calls.blits.size() <= 2 * 30);
            CHECK(calls.inside(clip));
            double area = 0;
            for (const p3::Blit& blit : calls.blits) {
                const double x = blit.target.left + 0.5 - 20, top = 12 + x / 2;
                area += blit.target.width() * blit.target.height();
                CHECK_NEAR(blit.source.left, mirrored ? 1 - x / 30 : x / 30, 0.001);
                CHECK_NEAR(blit.source.top, (blit.target.top - top) / 40, 0.013); // half a row, at the ends
                CHECK_NEAR(blit.source.bottom, (blit.target.bottom - top) / 40, 0.013);
            }
            CHECK(area == 30 * 40);
        }
    }

    TEST_CASE("an image that is upside down is still built from rows") {
        support::Recorder calls;
        p3::paint_patch({{{20, 12, 0, 1}, {20, 52, 0, 0}, {50, 67, 1, 0}, {50, 27, 1, 1}}}, 3, clip, calls);
        REQUIRE(!calls.blits.empty());
        for (const p3::Blit& blit : calls.blits) {
            const double x = (blit.target.left + blit.target.right) / 2 - 20;
            CHECK(blit.target.height() == 1);
            CHECK_NEAR(blit.source.top, 1 - (blit.target.top + 0.5 - 12 - x / 2) / 40, 0.001);
        }
    }

    TEST_CASE("rows of one colour that are alike are filled in one call") {
        support::Recorder calls;
        p3::paint_patch({{{20.2f, 12.3f}, {20.2f, 60.7f}, {50.6f, 60.7f}, {50.6f, 12.3f}}}, {}, clip, calls);
        REQUIRE(calls.fills.size() == 1);
        const p3::Trapezoid& box = calls.fills[0].first;
        CHECK(std::array{box.top, box.bottom, box.top_left, box.top_right} == std::array<float, 4>{12, 61, 20, 51});
    }

    TEST_CASE("a shape with a number that is not finite paints nothing") {
        support::Blind painter;
        for (const float bad : {support::not_a_number, support::infinity, 1e30f}) {
            p3::paint_polygon(std::array<p3::Point, 3>{{{20, 20}, {bad, 30}, {40, 60}}}, p3::white, clip, painter);
            p3::paint_patch({{{20, 20}, {20, 50}, {50, bad}, {50, 20}}}, 0, clip, painter);
            p3::paint_blit({.target = {20, 20, bad, 50}}, clip, painter);
        }
        CHECK(painter.calls == 0);
    }
}
