// Textures and markings on any surface.
#include "support/check.hpp"
#include "support/pictures.hpp"

namespace p3 = pseudo3d;
using namespace support;

namespace {

constexpr p3::Color red{255, 0, 0}, green{0, 255, 0}, blue{0, 0, 255}, yellow{255, 255, 0}, clear{0, 0, 0, 0};
constexpr int quarters = 1;

/// A picture on which image `quarters` is red and green over blue and yellow.
struct Quartered : Picture {
    Quartered() : Picture{640, 360} {
        std::vector<p3::Color> texels;
        for (int i = 0; i < 32 * 32; ++i)
            texels.push_back(
                std::array{red, green, blue, yellow}.at(static_cast<std::size_t>(i / 512 * 2 + i / 16 % 2)));
        canvas.set_image(quarters, texels, 32, 32);
    }
};

/// Keeps the patches that have an image. It tiles exactly unless it is `Smooth`.
template <bool Smooth>
struct Patches : Blind {
    static constexpr bool antialiases = Smooth;
    std::vector<p3::Patch> drawn;
    void fill_patch(const p3::Patch& /*patch*/) {}
    void draw_patch(int /*id*/, const p3::Patch& patch) { drawn.push_back(patch); }
};

/// The furthest that a texel of a wall at x = -3000, with repeats 1,700 long and 1,500 high, is from its true pixel.
double worst_stray(const std::vector<p3::Patch>& patches, double camera_z) {
    double worst = 0;
    for (const p3::Patch& patch : patches) {
        for (const auto& [one, other] : {std::pair{0U, 2U}, {0U, 1U}, {1U, 2U}, {2U, 3U}, {3U, 0U}}) {
            const p3::Corner &a = patch.at(one), &b = patch.at(other);
            const double x = (a.x + b.x) / 2 - 960, y = (a.y + b.y) / 2 - 540, distance = -3000 * 805.536 / x;
            const double along = camera_z + distance, lift = (453.114 * 1000 - y * distance) / 805.536;
            const double z = along + 1700 * std::remainder((a.u + b.u) / 2 - along / 1700, 1) - camera_z;
            const double up = lift + 1500 * std::remainder(1 - (a.v + b.v) / 2 - lift / 1500, 1);
            worst = std::max(worst, std::hypot(-3000 * 805.536 / z - x, (453.114 * 1000 - 805.536 * up) / z - y));
        }
    }
    return worst;
}

} // namespace

TEST_SUITE("textures") {
    TEST_CASE("every texel of a wall is within half a pixel of its place, as the camera moves") {
        const p3::Strip wall{0, 0, {-1.5f}, {-1.5f, 4500}, {grey, grey}, 3, {{0, 3, 1700, 900}}};
        p3::View view{p3::World{grey_level({{.segments = 90, .strips = {wall}}})}};
        for (double z = 0; z < 1700; z += 170) {
            Patches<false> exact;
            Patches<true> smooth;
            view.paint(p3::Camera{.z = z}, {}, {1920, 1080}, exact);
            view.paint(p3::Camera{.z = z}, {}, {1920, 1080}, smooth);
            CHECK(exact.drawn.size() > 100);
            CHECK(worst_stray(exact.drawn, z) < 0.5);
            CHECK(worst_stray(smooth.drawn, z) < 0.5);
        }
    }

    TEST_CASE("a wall from depth 10 to 20 shows a third of its image in its middle column, with no seam") {
        const p3::Strip wall{1000, 2000, {-0.5f}, {-0.5f, 900}, {grey, grey}, 3, {{2, 1, 1000, 500}}};
        Picture picture{1280, 720};
        std::vector<p3::Color> ramp;
        for (int i = 0; i < 256; ++i) ramp.push_back({static_cast<std::uint8_t>(i), 0, 0});
        picture.canvas.set_image(2, ramp, 256, 1);
        p3::View{p3::World{grey_level({{.segments = 90, .strips = {wall}}})}}.paint(p3::Camera{}, {}, {1280, 720},
                                                                                    picture.canvas);
        CHECK(difference(picture.at(640 - 537.02 * 0.75, 400), {85, 0, 0}) <= 1);
        for (int x = 104; x < 371; ++x)
            for (int y = 275; y < 505; ++y) REQUIRE(picture.at(x, y).g == 0);
    }

    TEST_CASE("an image stands upright and reads from left to right, on either side, a slope and a panel") {
        const p3::GroundTexture once{quarters, 1, 2000, 2000};
        const p3::Panel sign{6000, {{{0.5f, 0}, {-0.5f, 0}, {-0.5f, 2000}, {0.5f, 2000}}}, grey, true, once};
        const p3::Way way{p3::World{grey_level({{.segments = 90,
                                                 .strips = {{3000, 5000, {-1}, {-1, 2000}, {grey, grey}, 3, once},
                                                            {3000, 5000, {1, 2000}, {1}, {grey, grey}, 3, once}},
                                                 .panels = {sign}}})}};
        p3::View view{way.world()};
        Quartered picture;
        view.paint(p3::Camera{}, {}, picture.canvas.viewport(), picture.canvas);
        const auto seen = [&](const p3::Position& where) { return picture.at(view.to_screen(way, where)); };
        CHECK(seen({3500, -1, 1500}) == red);
        CHECK(seen({4500, -1, 500}) == yellow);
        CHECK(seen({4500, 1, 1500}) == red);
        CHECK(seen({3500, 1, 500}) == yellow);
        CHECK(seen({6000, -0.25f, 1500}) == red);
        CHECK(seen({6000, 0.25f, 500}) == yellow);
        view.paint(p3::Camera{.z = 9000, .facing = p3::Facing::behind}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(seen({6000, 0.25f, 1500}) == red);

        const p3::Way cutting{
            p3::World{grey_level({{.segments = 400, .left = {{{1.5f, 0}, {1.8f, 3000}}, {}, {}, once}}})}};
        p3::View in_it{cutting.world()};
        in_it.paint(p3::Camera{.z = 40'000}, {}, picture.canvas.viewport(), picture.canvas);
        CHECK(picture.at(in_it.to_screen(cutting, {44'500, -1.72f})).r > 150);
        CHECK(picture.at(in_it.to_screen(cutting, {44'500, -1.58f})).b > 150);
    }

    TEST_CASE("a marking points down the road, and follows hills, banks and slopes, on canvas and mesh") {
        for (const float bank : {0.0f, -20.0f}) {
            p3::Level level =
                grey_level({{.segments = 60, .rise = 1500, .bank = bank, .markings = {{"arrow", 0.9f, 5000}}}, {200}});
            if (bank != 0) level.stages[0].sections[0].right.ground = {{3, 900}};
            level.images["arrow"] = {quarters, 3000, 2000};
            const p3::Way way{p3::World{level}};
            p3::View view{way.world()};
            Quartered smooth, exact;
            Exact gpu{exact.canvas};
            view.paint(p3::Camera{.y = 2500, .z = 2000}, {}, smooth.canvas.viewport(), smooth.canvas);
            view.paint(p3::Camera{.y = 2500, .z = 2000}, {}, exact.canvas.viewport(), gpu);
            for (const Picture* picture : {&smooth, &exact}) {
                CHECK(picture->at(view.to_screen(way, {6600, 0.4f})) == red);
                CHECK(picture->at(view.to_screen(way, {6600, 1.5f})) == green);
                CHECK(picture->at(view.to_screen(way, {5400, 0.4f})) == blue);
                CHECK(picture->at(view.to_screen(way, {5400, 1.5f})) == yellow);
                CHECK(picture->at(view.to_screen(way, {7200, 0.4f})) == grey);
            }
        }
    }

    TEST_CASE("a textured wall is lit and hazed as a plain one is, and a fence has holes") {
        const auto seen = [](p3::Color color, std::optional<p3::GroundTexture> texture) {
            p3::Level level =
                grey_level({{.segments = 200, .strips = {{0, 0, {4}, {4, 3000}, {color, color}, 3, texture}}}});
            level.theme.fog = 1;
            level.nightfall.darkness = 0.5f;
            const p3::Way way{p3::World{level}};
            p3::View view{way.world()};
            Picture picture{1280, 720};
            picture.canvas.set_image(1, std::array{red}, 1, 1);
            picture.canvas.set_image(2, std::array{clear}, 1, 1);
            view.paint(p3::Camera{}, {}, picture.canvas.viewport(), picture.canvas);
            return picture.at(view.to_screen(way, {14'100, 4, 1500}));
        };
        CHECK(difference(seen(green, {{1, 1, 1000, 900}}), seen(red, {})) <= 2);
        CHECK(difference(seen(green, {{2, 1, 1000, 900}}), seen(green, {})) <= 2);
        CHECK(seen(clear, {{2, 1, 1000, 900}}) == seen(clear, {}));
    }

    TEST_CASE("a fine texture does not flicker far away") {
        const p3::Strip wall{0, 0, {-1.5f}, {-1.5f, 3000}, {grey, grey}, 3, {{1, 4, 400}}};
        p3::View view{p3::World{grey_level({{.segments = 400, .strips = {wall}}})}};
        std::array<Picture, 2> pictures{Picture{640, 360}, Picture{640, 360}};
        for (const std::size_t i : {0U, 1U}) {
            pictures[i].canvas.set_image(1, std::array{p3::white, p3::Color{}, p3::white, p3::Color{}}, 4, 1);
            pictures[i].canvas.set_crisp(true); // so that no filter helps
            view.paint(p3::Camera{.z = 100.0 * static_cast<double>(i)}, {}, {640, 360}, pictures[i].canvas);
        }
        // From column 250 on, a pixel covers more than 150 units, and a stripe is 100.
        for (int x = 250; x < 275; ++x) CHECK(pictures[0].at(x, 165) == pictures[1].at(x, 165));
        CHECK(difference(pictures[0].at(20, 165), pictures[1].at(20, 165)) == 255);
    }

    TEST_CASE("a texture that lies over a sheer step takes no more patches than over a slope") {
        const auto patches = [](float run, auto painter) {
            const p3::Strip over{.first = {1}, .second = {6}, .texture = p3::GroundTexture{.grain = 1000}};
            const p3::Side step{.ground = {{1.5f, 0}, {1.5f + run, 900}}};
            // As the road splits, the step moves across the texture.
            p3::View view{
                p3::World{grey_level({{20}, {.segments = 60, .split = 3000.0f, .strips = {over}, .right = step}})}};
            for (double z = 0; z < 6000; z += 1000) view.paint(p3::Camera{.z = z}, {}, {960, 540}, painter);
            return painter.drawn.size();
        };
        for (const float run : {0.0f, 1e-6f, 1e-4f}) {
            CHECK(patches(run, Patches<false>{}) < 2 * patches(0.3f, Patches<false>{}));
            CHECK(patches(run, Patches<true>{}) < 2 * patches(0.3f, Patches<true>{}));
        }
    }

    TEST_CASE("one line makes a row of buildings of varied height, whose roofs are level on a slope") {
        const p3::Building row{.floors = 5, .every = 3000, .gap = 0.25f, .variety = 3, .facades = {{red}, {blue}}};
        const p3::Way way{p3::World{grey_level({{.segments = 300, .buildings = {row}, .right = {{{9, -4000}}}}})}};
        std::vector<float> heights;
        int reds = 0;
        for (const p3::Strip& strip : p3::detail::WayAccess::pass_at(way, 1).stage().walls.strips()) {
            if (strip.first.lift != strip.second.lift) continue;
            CHECK(strip.from == 3000 * static_cast<double>(heights.size()));
            CHECK(strip.to - strip.from == 2250);
            CHECK(strip.second.base == strip.first.offset);
            heights.push_back(strip.first.lift / 900);
            reds += static_cast<int>(strip.colors[0] == red);
        }
        CHECK(heights.size() == 20);
        CHECK((reds > 3 && reds < 17));
        CHECK(*std::min_element(heights.begin(), heights.end()) > 2.5f);
        CHECK(*std::min_element(heights.begin(), heights.end()) < 4);
        CHECK(*std::max_element(heights.begin(), heights.end()) > 7);
    }
}
