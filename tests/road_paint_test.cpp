// paint(): what reaches a Painter, and the picture that it makes.
#include "support/check.hpp"
#include "support/oracle.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

namespace p3 = pseudo3d;
using support::difference;

namespace {

constexpr p3::Viewport hd{1280, 720};
constexpr p3::Color black{0, 0, 0}, red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255};

/// One pure colour for each part, and no fog.
p3::Theme plain() {
    return {.look = {{blue, blue, blue}, {green, green}, {red, red}, {black, black}, black}, .fog = 0};
}

/// White stripes on black ground.
p3::Theme zebra() { return {.look = {.ground = {p3::white, black}}, .fog = 0}; }

template <class Painter = support::BandRecorder>
Painter painted(const p3::Track& track, const p3::Camera& camera, const p3::Theme& theme, Painter painter = {},
                const p3::Viewport& view = hd) {
    p3::Projector projector;
    p3::paint(projector.project(track, camera, view), theme, painter);
    return painter;
}

/// The red of the ground on each row, far from the road.
std::vector<int> ground_rows(const p3::Track& track, p3::Camera camera) {
    camera.x = 1e6f;
    std::vector<int> rows(720, -1);
    for (const auto& band : painted(track, camera, zebra()).bands)
        std::fill(rows.begin() + band.top, rows.begin() + band.bottom, band.colors[0].r);
    return rows;
}

/// What plain() shows at a point.
p3::Color expected(const support::Oracle& oracle, const std::optional<support::Oracle::Ground>& hit, double column) {
    if (!hit) return blue;
    const double x = (column - oracle.middle) * oracle.flip * hit->distance / oracle.focal_x - hit->x;
    const double offset = std::fmin(std::abs(x - hit->left), std::abs(x - hit->right)) / hit->half_width;
    return offset < 1 ? black : offset < 1.15 ? red : green;
}

/// The pixels that differ from the oracle although everything within a pixel of them is one colour, and the number
/// compared.
std::pair<int, int> wrong_pixels(support::Raster& picture, const support::Oracle& oracle) {
    int wrong = 0, compared = 0;
    for (int y = 0; y < picture.height; ++y) {
        const std::array hits{oracle.cast(y - 0.5),  oracle.cast(y + 0.5),  oracle.cast(y + 1.5), oracle.cast(y),
                              oracle.cast(y + 0.25), oracle.cast(y + 0.75), oracle.cast(y + 1)};
        if (hits[0] && (!hits[2] || hits[0]->distance > 1.1 * hits[2]->distance + 200)) continue; // a crest
        for (int x = 0; x < picture.width; ++x) {
            const p3::Color color = expected(oracle, hits[1], x + 0.5);
            bool even = true;
            for (const auto& hit : hits)
                for (const double beside : {-1.0, -0.25, 0.5, 1.25, 2.0})
                    even = even && expected(oracle, hit, x + beside) == color;
            compared += static_cast<int>(even);
            wrong += static_cast<int>(even && difference(picture.at(x, y), color) > 2);
        }
    }
    return {wrong, compared};
}

bool well_formed(const support::BandRecorder::Kept& band, const p3::Rect& view) {
    const auto& borders = band.borders;
    return band.top < band.bottom && borders.size() == band.colors.size() + 1 && borders.front().top == view.left &&
           borders.front().bottom == view.left && borders.back().top == view.right &&
           borders.back().bottom == view.right &&
           std::is_sorted(
               borders.begin(), borders.end(), [](auto a, auto b) { return a.top < b.top || a.bottom < b.bottom; });
}

} // namespace

TEST_SUITE("road") {
    TEST_CASE("fault: a back end that antialiases shows the oracle's picture, with no seam") {
        int wrong = 0, compared = 0;
        for (int seed = 0; seed < 40; ++seed) {
            support::Random random{seed};
            p3::TrackData data = support::random_track(random).data();
            data.props.clear();
            const p3::Track track{data};
            const p3::Camera camera = support::random_camera(random, track);
            const p3::Viewport view{random.whole(100, 200), random.whole(100, 200)};
            auto picture = painted(track, camera, plain(), support::Raster{view.width, view.height}, view);
            const auto [bad, all] = wrong_pixels(picture, {data, camera, view, 140});
            wrong += bad;
            compared += all;
        }
        CHECK(compared > 600'000);
        CHECK(wrong <= 1); // the tip of a median, thinner than the oracle samples
    }

    TEST_CASE("every call is inside the viewport, and sky and bands cover it once in whole rows") {
        for (int seed = 0; seed < 300; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            const p3::Track track = support::random_track(random);
            const p3::Camera camera = support::random_camera(random, track);
            const p3::Viewport view{random.whole(1, 2000), random.whole(1, 1200), random.whole(-99, 99),
                                    random.whole(-99, 99)};
            const p3::Theme theme{.backdrop = {{.width = 0.7f}, {.width = 0.2f, .gap = 1, .lift = 0.2f}}};
            CHECK(painted(track, camera, theme, support::Recorder{}, view).inside(view.rect()));
            const auto calls = painted(track, camera, theme, support::BandRecorder{}, view);
            int row = view.y + view.height;
            bool tiled = true;
            for (const auto& band : calls.bands) {
                tiled = tiled && band.bottom == row && well_formed(band, view.rect());
                row = band.top;
            }
            auto sky = static_cast<float>(view.y);
            for (const auto& [shape, color] : calls.fills) {
                tiled = tiled && shape.top == sky && shape.bottom == std::floor(shape.bottom);
                sky = shape.bottom;
            }
            CHECK(tiled);
            CHECK(sky == static_cast<float>(row));
        }
    }

    TEST_CASE("neighbouring bands share bit-identical edges, across the lap line too") {
        const p3::Track circle{{.segments = std::vector<p3::Segment>(100, {.curve = 2})}};
        const auto bands = painted(circle, {.x = 900, .z = 18'567}, plain()).bands;
        REQUIRE(bands.size() > 50);
        for (std::size_t i = 1; i < bands.size(); ++i) {
            for (const p3::Border& below : bands[i - 1].borders) {
                const auto meets = [&](const p3::Border& above) { return above.bottom == below.top; };
                CHECK(std::any_of(bands[i].borders.begin(), bands[i].borders.end(), meets));
            }
        }
    }

    TEST_CASE("the default day has its colours, its fog and its lanes in the right places") {
        // Row 560 is 1506.5 away, in the first stripe, where a half-width is 712.9 px.
        auto picture = painted(support::straight_builder().build(), {}, {}, support::Raster{1280, 720});
        const auto fogged = [](p3::Color color) { return p3::mix(color, {200, 225, 255}, 0.0125f); };
        CHECK(difference(picture.at(5, 0), {74, 163, 255}) <= 1);
        CHECK(difference(picture.at(5, 180), {144, 200, 255}) <= 1);
        CHECK(difference(picture.at(5, 365), {214, 236, 255}) <= 1);
        CHECK(difference(picture.at(640, 560), fogged({110, 114, 130})) <= 1);
        for (const int x : {640 - 238, 640 + 218, 640 + 257})
            CHECK(difference(picture.at(x, 560), fogged({255, 255, 240})) <= 1);
        for (const int x : {640 + 214, 640 + 261}) CHECK(difference(picture.at(x, 560), fogged({110, 114, 130})) <= 1);
        CHECK(difference(picture.at(640 + 178, 510), {102, 106, 122}) <= 3); // no dash on the second stripe
        CHECK(difference(picture.at(640 + 570, 510), p3::white) <= 3);
        CHECK(difference(picture.at(1279, 510), {96, 190, 64}) <= 4);
    }

    TEST_CASE("fault: thin quads are merged, and far rows do not flicker") {
        const p3::Track track = support::straight_builder().build();
        CHECK(painted(track, {}, {}).bands.size() < 100);
        for (int z = 0; z < 1200; z += 87) {
            const std::vector<int> rows = ground_rows(track, {.z = 1.0 * z});
            for (std::size_t y = 372; y < 375; ++y) CHECK_NEAR(rows[y], 127.5, 1); // each covers over a period
            for (std::size_t y = 400; y < 720; ++y) {
                double white = 0;
                const double nearest = 302'076 / (static_cast<double>(y) - 359),
                             farthest = 302'076 / (static_cast<double>(y) - 360);
                for (int i = 0; i < 200; ++i)
                    white += std::fmod(z + p3::mix(nearest, farthest, (i + 0.5) / 200), 1200) < 600 ? 255.0 / 200 : 0;
                REQUIRE(std::abs(rows[y] - white) < 4);
            }
        }
    }

    TEST_CASE("fault: stripes close on a lap that is no multiple of their period") {
        const p3::Track track = support::straight_builder(63).build();
        std::vector<int> changes;
        bool white = true;
        for (int z = 0; z < 2 * 12'600; z += 25)
            if (std::exchange(white, ground_rows(track, {.z = 1.0 * z})[719] > 127) != white) changes.push_back(z);
        REQUIRE(changes.size() > 40);
        for (std::size_t i = 2; i < changes.size(); ++i) CHECK_NEAR(changes[i] - changes[i - 1], 12'600.0 / 22, 25);
    }

    TEST_CASE("fault: stripes fade before they can seem to run backwards") {
        const p3::Track track = support::straight_builder().build();
        const auto contrast = [&](float travel) {
            const std::vector<int> rows = ground_rows(track, {.travel = travel});
            return rows[560] - rows[510];
        };
        CHECK(contrast(200) == 255);
        CHECK_NEAR(contrast(480), 128, 2);
        CHECK(contrast(600) == 0);
        CHECK(contrast(-5000) == 0);
    }

    TEST_CASE("fault: a sprite is cut with its source, at the viewport's side and at its clip height") {
        support::Recorder calls;
        p3::Sprite sprite{.x = 0, .y = 200, .width = 100, .height = 100, .clip_y = 175, .id = 7, .opacity = 0.2f};
        p3::paint_sprite(sprite, hd.rect(), calls);
        sprite.mirrored = true;
        p3::paint_sprite(sprite, hd.rect(), calls);
        REQUIRE(calls.blits.size() == 2);
        const auto sides = [](const p3::Rect& rect) {
            return std::array{rect.left, rect.top, rect.right, rect.bottom};
        };
        CHECK(sides(calls.blits[0].target) == std::array<float, 4>{0, 100, 50, 175});
        CHECK(sides(calls.blits[0].source) == std::array<float, 4>{0.5f, 0, 1, 0.75f});
        CHECK(sides(calls.blits[1].source) == std::array<float, 4>{0, 0, 0.5f, 0.75f});
        CHECK(calls.blits[0].tint.a == 51);
        CHECK(calls.blits[0].id == 7);
    }

    TEST_CASE("the backdrop has no gap, and reaches the ground below the horizon") {
        const p3::Track track = support::demo_builder().build();
        p3::Theme theme = plain();
        theme.backdrop = {{.width = 0.37f, .height = 0.1f, .tint = p3::white}};
        auto picture = painted(track, {.y = 1931, .z = 20'000}, theme, support::Raster{1280, 720});
        int covered = 0;
        for (int y = 280; y < 380; ++y)
            for (int x = 0; x < 1280; ++x) covered += static_cast<int>(picture.at(x, y) == p3::white);
        CHECK(covered == 1280 * (372 - 288));
    }

    TEST_CASE("each stretch has its look, and the sky blends from one to the next") {
        const p3::Track track = support::straight_builder(100).section({.segments = 200, .look = 1}).build();
        p3::Theme theme = plain();
        theme.looks = {theme.look, {.sky = {red, red, red}, .ground = {p3::white, p3::white}}};
        const auto bands = painted(track, {.x = 1e6f, .z = 18'000}, theme).bands;
        for (const auto& band : bands) { // the look changes at row 511.04
            const p3::Color around = band.top > 511 ? green : p3::white;
            CHECK(band.colors[0] == (band.top == 511 ? p3::Color{10, 255, 10} : around));
        }
        p3::Projector projector;
        const auto sky = [&](int z) { return p3::sky_of(projector.project(track, {.z = 1.0 * z}, hd), theme).haze; };
        CHECK(sky(12'000) == blue);
        CHECK(difference(sky(16'000), {128, 0, 128}) <= 1);
        CHECK(sky(20'000) == red);
        for (int z = 0; z < 60'000; z += 30) REQUIRE(difference(sky(z), sky(z + 30)) <= 2);
    }
}
