// view.hpp: fog, rain, snow and wet roads; and the Painter operation that hazes a sprite.
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/pictures.hpp"

#include <pseudo3d/atlas.hpp>

namespace p3 = pseudo3d;
using namespace support;

namespace {

constexpr p3::Color black{0, 0, 0};

/// All is black, under white haze.
p3::Level black_level(std::vector<p3::StageSection> sections, const p3::Weather& weather) {
    const p3::Stripes same{black, black};
    p3::Level level = grey_level(std::move(sections));
    level.theme.look = {{black, black, p3::white}, same, same, same, black};
    level.weather = weather;
    return level;
}

double fogged(double distance, double visibility) {
    return 255 * (1 - std::exp(-3 * std::pow(distance / visibility, 2)));
}

/// Keeps the translucent patches, which on a black level with no cars are the drops.
struct Drops : Blind {
    std::vector<p3::Patch> all;
    void fill_patch(const p3::Patch& patch) {
        if (patch[0].color.a < 255 && patch[0].color == patch[2].color) all.push_back(patch);
    }

    /// The mean step from a drop's head to its tail, among those whose head is right of a column.
    [[nodiscard]] p3::Point streak(float from = 0) const {
        p3::Point sum;
        float count = 0;
        for (const p3::Patch& drop : all) {
            if (drop[0].x < from) continue;
            sum = {sum.x + drop[2].x - drop[0].x, sum.y + drop[2].y - drop[0].y};
            ++count;
        }
        return {sum.x / count, sum.y / count};
    }
};

Drops drops_in(const p3::Level& level, const p3::Camera& camera, double time = 0) {
    Drops drops;
    p3::View{p3::World{level}, {.time = time}}.paint(camera, {}, {640, 360}, drops);
    return drops;
}

} // namespace

TEST_SUITE("weather") {
    TEST_CASE(
        "black under white haze is 135 at half the visibility: road, wall, texture and sprite, on canvas and mesh") {
        p3::StageSection section{.segments = 300};
        section.strips = {{0, 0, {-1.5f}, {-1.5f, 2000}, {black, black}},
                          {0, 0, {1.5f}, {1.5f, 2000}, {black, black}, 3, p3::GroundTexture{.tint = black}}};
        section.props = {{.image = "block", .offset = 0.5f, .at = 4000, .tint = black}};
        for (const float bank : {0.0f, 0.001f}) {
            section.bank = bank;
            p3::View view{p3::World{black_level({section}, {.visibility = 8000.0f})}};
            Picture direct{1280, 720}, gathered{1280, 720};
            p3::Mesh mesh;
            mesh.add(p3::pack_atlas({{0, std::array{p3::white}, 1, 1}}).sheet);
            view.paint(p3::Camera{}, {}, {1280, 720}, direct.canvas);
            view.paint(p3::Camera{}, {}, {1280, 720}, mesh);
            rasterise(mesh, gathered.canvas);
            CHECK(mesh.batches().size() == 1);
            for (const Picture* picture : {&direct, &gathered}) {
                for (const p3::Position where :
                     {p3::Position{4000, -0.5f}, {4000, -1.5f, 900}, {4000, 1.5f, 900}, {4000, 0.5f, 500}})
                    CHECK_NEAR(picture->at(view.frame(), where).g, 135, 2);
                for (const double z : {1000, 2100, 3300, 5500, 7000})
                    CHECK_NEAR(picture->at(view.frame(), {z, -0.5f}).g, fogged(z, 8000), 3);
                CHECK(picture->at(640, 5) == p3::white);
            }
            CHECK_NEAR(view.sprites()[0].width, 537.02 / 4, 0.01);
        }
    }

    TEST_CASE("the sky and backdrop are hazed as at the draw distance, and thin fog leaves the distance haze") {
        p3::Level level = black_level({{300}}, {.visibility = 70'000.0f});
        level.theme.fog = 1;
        level.backdrop = {{{.id = 0, .tint = {0, 0, 255}}}};
        p3::View view{p3::World{level}};
        Picture picture{1280, 720};
        view.paint(p3::Camera{.y = 6000}, {}, {1280, 720}, picture.canvas);
        CHECK_NEAR(picture.at(640, 5).g, fogged(28'000, 70'000), 1);
        CHECK((picture.at(640, 300).g == picture.at(640, 5).g && picture.at(640, 300).b == 255));
        CHECK_NEAR(picture.at(view.frame(), {14'000}).g, 255 * std::pow(0.5, 1.5), 2);
    }

    TEST_CASE("each look has its own weather, which comes on gradually") {
        p3::Level level = black_level({{100}, {.segments = 300, .look = "marsh"}}, {});
        level.looks["marsh"] = level.theme.look;
        level.weather = {.rain = 0.6f, .wind = 0.2f};
        level.local_weather["marsh"] = {.visibility = 8000.0f};
        p3::View view{p3::World{level}};
        Picture picture{320, 180};
        int last = 0;
        for (int z = 11'000; z <= 28'000; z += 100) {
            view.paint(p3::Camera{.z = 1.0 * z}, {}, {320, 180}, picture.canvas);
            std::array<int, 9> row{};
            for (std::size_t i = 0; i < row.size(); ++i)
                row[i] = picture.at(view.frame(), {z + 4000.0, 0.3f * static_cast<float>(i) - 1}).g;
            const int now = *std::min_element(row.begin(), row.end()); // no drop is in front of that
            REQUIRE((now >= last - 1 && now <= last + 5));
            last = now;
        }
        CHECK_NEAR(last, 135, 6);
        const auto sky = [&](p3::Facing facing) {
            view.paint(p3::Camera{.z = 19'000, .facing = facing}, {}, {320, 180}, picture.canvas);
            return picture.at(1, 1).g;
        };
        CHECK_NEAR(sky(p3::Facing::ahead), sky(p3::Facing::mirror), 1);
    }

    TEST_CASE("a hazed image keeps its shape and its opacity, and with no way to haze it, it fades") {
        constexpr p3::Color red{200, 0, 0}, blue{0, 0, 200}, haze{0, 200, 0, 128};
        const std::array texels{red, red, p3::Color{200, 0, 0, 0}, p3::Color{200, 0, 0, 0}};
        const p3::Atlas atlas = p3::pack_atlas({{7, texels, 4, 1}});
        Picture picture{40, 8};
        picture.canvas.set_image(7, texels, 4, 1);
        picture.canvas.set_image(8, atlas.pixels, atlas.sheet.width, atlas.sheet.height);
        const auto check = [&](const auto& draw, p3::Color expected) {
            picture.canvas.clear(blue);
            draw();
            CHECK(difference(picture.at(8, 4), expected) <= 2);
            CHECK(picture.at(32, 4) == blue);
        };
        const auto through_mesh = [&](const p3::Sheet& sheet, const auto&... call) {
            p3::Mesh mesh;
            mesh.add(sheet);
            mesh.draw_hazed(call..., haze);
            const std::span<const p3::Corner> at = mesh.vertices();
            for (std::size_t i = 0; i < at.size(); i += 4)
                picture.canvas.draw_patch(8, {at[i], at[i + 1], at[i + 2], at[i + 3]});
        };
        for (const auto& each : {std::pair{p3::white, p3::Color{100, 100, 0}}, {{255, 255, 255, 128}, {50, 50, 100}}}) {
            const p3::Color tint = each.first;
            const p3::Blit blit{7, {0, 0, 1, 1}, {0, 0, 40, 8}, false, tint};
            const p3::Patch patch{{{0, 0, 0, 0, tint}, {0, 8, 0, 1, tint}, {40, 8, 1, 1, tint}, {40, 0, 1, 0, tint}}};
            check([&] { picture.canvas.draw_hazed(blit, haze); }, each.second);
            check([&] { picture.canvas.draw_hazed(7, patch, haze); }, each.second);
            check([&] { through_mesh(atlas.sheet, blit); }, each.second);
            check([&] { through_mesh(atlas.sheet, 7, patch); }, each.second);
        }
        p3::Sheet bare = atlas.sheet;
        bare.silhouettes.clear();
        check([&] { through_mesh(bare, p3::Blit{7, {0, 0, 1, 1}, {0, 0, 40, 8}}); }, {100, 0, 100});

        Recorder calls;
        p3::View{p3::World{black_level({{.segments = 300, .props = {{.image = "block", .at = 4000}}}}, {8000.0f})}}
            .paint(p3::Camera{}, {}, {640, 360}, calls);
        REQUIRE(calls.blits.size() == 1);
        CHECK_NEAR(calls.blits[0].tint.a, 255 - 135, 1);
    }

    TEST_CASE("in the mesh, haze of any thickness is exact on solid texels, and leaves no outline on soft ones") {
        // The quads of a dark image, each blended by hand over ground of 90 that is as hazed as the image is.
        const std::array texels{p3::Color{20, 20, 20}, p3::Color{20, 20, 20, 0}};
        p3::Mesh mesh;
        mesh.add(p3::pack_atlas({{7, texels, 2, 1}}).sheet);
        for (const int opacity : {255, 254, 128, 20}) {
            double last = 0;
            for (int thickness = 0; thickness <= 255; ++thickness) {
                CAPTURE(opacity);
                CAPTURE(thickness);
                const p3::Color tint{20, 20, 20, static_cast<std::uint8_t>(opacity)};
                mesh.clear();
                mesh.draw_hazed({7, {0, 0, 1, 1}, {0, 0, 8, 8}, false, tint},
                                {220, 220, 220, static_cast<std::uint8_t>(thickness)});
                const auto error = [&](double cover, double behind) {
                    double shown = behind;
                    for (std::size_t i = 0; i < mesh.vertices().size(); i += 4) {
                        const p3::Color layer = mesh.vertices()[i].color;
                        shown += (layer.r - shown) * cover * layer.a / 255;
                    }
                    return shown - std::lerp(behind, 20 + 200 * thickness / 255.0, cover * opacity / 255);
                };
                const double soft = error(0.5, 90 + 130 * thickness / 255.0);
                CHECK_NEAR(error(1, 0), 0, 2);
                CHECK_NEAR(soft, 0, opacity == 255 ? 12 : 17);
                CHECK_NEAR(error(0.5, 220), 0, thickness < 192 ? 26 : 1); // against the sky
                if (opacity == 255) CHECK_NEAR(soft, std::exchange(last, soft), 1);
            }
        }
    }

    TEST_CASE("silhouettes that do not fit an atlas are made smaller, and keep their shape") {
        std::vector<p3::Color> pixels(std::size_t{44} * 44, {0, 0, 0, 0});
        std::fill_n(pixels.begin(), 44 * 20, p3::Color{9, 9, 9});
        const p3::Atlas atlas = p3::pack_atlas({{1, pixels, 44, 44}}, {64, false});
        REQUIRE(atlas.sheet.silhouettes.size() == 1);
        const p3::Region& region = atlas.sheet.silhouettes[0];
        REQUIRE((region.width == 11 && region.height == 11 && p3::error_in(atlas.sheet).empty()));
        for (int y = 0; y < 11; ++y)
            CHECK(atlas.pixels.begin()[(region.y + y) * atlas.sheet.width + region.x + 5] ==
                  (y < 5 ? p3::white : p3::Color{255, 255, 255, 0}));
    }

    TEST_CASE("images that fit an atlas only without their silhouettes are still packed") {
        const std::vector<p3::Color> pixels(std::size_t{50} * 50, {1, 2, 3, 4});
        CHECK(p3::pack_atlas({{1, pixels, 50, 50}}, {64, false}).sheet.silhouettes.empty());
        CHECK(p3::pack_atlas({{1, pixels, 50, 50}}, {128, false}).sheet.silhouettes.size() == 1);
    }

    TEST_CASE("rain falls, streams past a moving car, and swings with a bend and the wind") {
        const p3::Level straight = black_level({{400}}, {.rain = 1});
        const p3::Camera parked{.z = 40'000}, fast{.z = 40'000, .travel = 200};
        const Drops still = drops_in(straight, parked), moving = drops_in(straight, fast);
        CHECK(still.all.size() > 300);
        CHECK(still.streak().y < -5);
        CHECK_NEAR(still.streak(400).x, 0, 0.2);
        CHECK(moving.streak(400).x < -8); // toward the middle of the picture
        CHECK(drops_in(black_level({{400, 12}}, {.rain = 1}), fast).streak().x > moving.streak().x + 4);
        CHECK(drops_in(black_level({{400}}, {.rain = 1, .wind = 1}), parked).streak().x < -5);
        CHECK_NEAR(drops_in(black_level({{400}}, {.rain = 0.5f}), parked).all.size(),
                   0.5 * static_cast<double>(still.all.size()), 60);
    }

    TEST_CASE("a drop is a function of time and place, and moves on smoothly") {
        const p3::Level level = black_level({{400}}, {.snow = 1});
        const auto heads = [&](double z, double time) {
            std::vector<std::array<float, 2>> all;
            for (const p3::Patch& drop : drops_in(level, {.z = z}, time).all)
                if (drop[0].color.a > 60 && std::abs(drop[0].x - 320) < 250 && std::abs(drop[0].y - 100) < 80)
                    all.push_back({drop[0].x, drop[0].y});
            return all;
        };
        CHECK(heads(39'995, 77.5) == heads(39'995, 77.5));
        CHECK(heads(39'995, 77.5) != heads(39'995, 78));
        const Drops next = drops_in(level, {.z = 40'005}, 77.505); // the camera is in another segment
        const auto before = heads(39'995, 77.5);
        const auto followed = std::count_if(before.begin(), before.end(), [&](const std::array<float, 2>& at) {
            return std::any_of(next.all.begin(), next.all.end(),
                               [&](auto& drop) { return std::hypot(drop[0].x - at[0], drop[0].y - at[1]) < 3; });
        });
        CHECK(before.size() > 100);
        CHECK(followed >= std::ssize(before) * 98 / 100);
    }

    TEST_CASE("a change of wind moves a flake no further late in a race than early") {
        const Drops calm = drops_in(black_level({{400}}, {.snow = 1}), {.z = 40'000}, 3000);
        const Drops breeze = drops_in(black_level({{400}}, {.snow = 1, .wind = 0.001f}), {.z = 40'000}, 3000);
        const auto stays = [&](const p3::Patch& flake) {
            return std::any_of(breeze.all.begin(), breeze.all.end(), [&](auto& moved) {
                return std::hypot(moved[0].x - flake[0].x, moved[0].y - flake[0].y) < 1;
            });
        };
        CHECK(std::count_if(calm.all.begin(), calm.all.end(), stays) > std::ssize(calm.all) * 95 / 100);
    }

    TEST_CASE("a reflection does not pop as its lamp comes over a crest") {
        p3::Level level = black_level({{30}, {40, 0, 2500}, {40, 0, -2500}, {200}}, {});
        level.nightfall = {.darkness = 1, .wetness = 1, .night = {{black, black, black}, black}};
        for (p3::StageSection& section : level.stages[0].sections) section.lamps = {{.offset = 0.8f, .range = 1}};
        const p3::Way way{p3::World{level}};
        p3::View view{way.world(), {.beam = p3::BeamOptions{.intensity = 0}}};
        std::optional<int> last;
        int most = 0;
        for (int z = 8500; z < 14'000; z += 10) {
            Picture picture{160, 90};
            view.paint(way, {.y = p3::segment_at(way, z).height + 1200, .z = 1.0 * z}, {}, {160, 90}, picture.canvas);
            int sum = 0; // over the rows below every lamp
            for (std::size_t i = std::size_t{160} * 66; i < picture.pixels.size(); ++i) sum += picture.pixels[i].r;
            if (last) REQUIRE(std::abs(sum - *last) < 700 + sum / 8);
            last = sum;
            most = std::max(most, sum);
        }
        CHECK(most > 3000);
    }

    TEST_CASE("rain stops under a roof, and shows at night only where there is light") {
        CHECK(
            drops_in(black_level({{.segments = 400, .tunnel = p3::Tunnel{}}}, {.rain = 1}), {.z = 40'000}).all.empty());
        const p3::Camera camera{.z = 40'000, .field_of_view = 30};
        CHECK(!drops_in(black_level({{400}}, {.rain = 1}), camera).all.empty());
        CHECK(drops_in(black_level({{.segments = 400, .overpasses = {{.height = 9000}}}}, {.rain = 1}), camera)
                  .all.empty());

        p3::Level night = black_level({{400}}, {.rain = 1});
        night.nightfall = {.darkness = 1, .night = {.ambient = {0, 0, 0}}};
        p3::View view{p3::World{night}, {.beam = p3::BeamOptions{.intensity = 0}}};
        view.options.lights = {{{3000, 1, 1000}, {0, 255, 0}, 1500}};
        Drops drops;
        view.paint(p3::Camera{}, {}, {640, 360}, drops);
        CHECK(drops.all.size() > 10);
        CHECK(std::all_of(drops.all.begin(), drops.all.end(),
                          [](auto& drop) { return drop[0].x > 320 && drop[0].color.r == 0; }));
    }

    TEST_CASE("on shaped ground a reflection is cut only at the sprites that may stand in it") {
        const auto added_by_wetness = [](const p3::Level& level) {
            p3::View view{p3::World{level}, {.beam = p3::BeamOptions{.intensity = 0}, .glow = {.opacity = 0}}};
            const auto count = [&](float wetness) {
                view.options.nightfall = {.darkness = 1, .wetness = wetness};
                p3::Mesh mesh;
                view.paint(p3::Camera{}, {}, {960, 540}, mesh);
                return mesh.vertices().size() / 4;
            };
            return count(1) - count(0);
        };
        const auto patches = [&](float offset, double every) { // of one lamp's reflection, without the road's sheen
            p3::Level level = black_level({{.segments = 400, .right = {.ground = {{6, 0}, {7, 500}}}}}, {});
            level.stages[0].sections[0].props = {{.image = "block", .offset = offset, .every = every, .scale = 0.1f}};
            const std::size_t sheen = added_by_wetness(level);
            level.stages[0].sections[0].lamps = {{.offset = -0.01f, .at = 6000, .every = 0, .arm = 0, .range = 1}};
            return added_by_wetness(level) - sheen;
        };
        REQUIRE(patches(3, 0) > 0);
        CHECK(patches(3, 130) == patches(3, 0));
        CHECK(patches(0, 130) > 2 * patches(3, 0));
    }

    TEST_CASE("a wet road reflects a street lamp all the way down, among shadows too, and a moving car throws spray") {
        p3::Level level = black_level({{.segments = 400, .props = {{.image = "block", .offset = 2, .at = 5000}}}}, {});
        level.stages[0].sections[0].lamps = {{.offset = 0.5f, .at = 6000, .every = 0, .arm = 0, .range = 1}};
        level.shadows = 0.5f;
        const auto seen = [&](float wetness, float travel, const p3::Position& where) {
            level.nightfall = {.darkness = 1, .wetness = wetness, .night = {{black, black, black}, grey}};
            p3::View view{p3::World{level}, {.beam = p3::BeamOptions{.intensity = 0}, .glow = {.opacity = 0}}};
            Picture picture{960, 540};
            const std::array cars{p3::Prop{2000, -0.5f, 700, 450, -1}};
            view.paint(p3::Camera{.travel = travel}, cars, picture.canvas.viewport(), picture.canvas);
            return picture.at(view.frame(), where).g;
        };
        CHECK(seen(0, 0, {2400, 0.2f}) == 0);
        CHECK(seen(1, 0, {2400, 0.2f}) > 40); // in the lamp's own column
        CHECK(seen(1, 200, {1800, -0.625f, 60}) > seen(1, 0, {1800, -0.625f, 60}) + 20);
        CHECK(seen(0, 200, {1800, -0.625f, 60}) == seen(0, 0, {1800, -0.625f, 60}));
    }
}
