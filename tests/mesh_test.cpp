#include <pseudo3d/atlas.hpp>
#include <pseudo3d/mesh.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"

#include <algorithm>
#include <functional>

namespace {

namespace p3 = pseudo3d;
using p3::Color;
using p3::Corner;
using Triangle = std::array<Corner, 3>;

static_assert(p3::BandPainter<p3::Mesh<>> && p3::GradientPainter<p3::Mesh<>> && p3::TexturePainter<p3::Mesh<>>);

/// How many of the four accessors that return a span can be called on an `M`.
template <class M>
constexpr int spans_from =
    std::ranges::count(std::array{requires { std::declval<M>().batches(); }, requires { std::declval<M>().vertices(); },
                                  requires { std::declval<M>().vertices(p3::Batch{}); },
                                  requires { std::declval<M>().indices(p3::Batch{}); }},
                       true);
static_assert(spans_from<p3::Mesh<>&> == 4 && spans_from<const p3::Mesh<>&> == 4);
static_assert(spans_from<p3::Mesh<>> == 0 && spans_from<const p3::Mesh<>> == 0);

constexpr Color red{255, 0, 0}, blue{0, 0, 255}, clear{0, 0, 0, 0};
constexpr p3::Trapezoid square{0, 4, 0, 4, 0, 4};

template <class Mesh>
std::vector<Triangle> triangles(const Mesh& mesh) {
    std::vector<Triangle> all;
    for (const p3::Batch& batch : mesh.batches()) {
        const auto vertices = mesh.vertices(batch);
        const auto indices = mesh.indices(batch);
        const auto at = [&](std::size_t i) { return static_cast<std::size_t>(indices[i]); };
        REQUIRE(static_cast<std::size_t>(*std::max_element(indices.begin(), indices.end())) == vertices.size() - 1);
        for (std::size_t i = 0; i < indices.size(); i += 3)
            all.push_back({vertices[at(i)], vertices[at(i + 1)], vertices[at(i + 2)]});
    }
    return all;
}

/// Negative when a, b and (x, y) wind like (0, 0) (0, 100) (100, 100).
double side(const Corner& a, const Corner& b, double x, double y) {
    return (static_cast<double>(b.x) - a.x) * (y - a.y) - (static_cast<double>(b.y) - a.y) * (x - a.x);
}

/// How many triangles cover each pixel, on a GPU that culls the other winding.
std::vector<int> coverage(const std::vector<Triangle>& all, int width, int height) {
    std::vector<int> counts(static_cast<std::size_t>(width * height));
    for (const auto& [a, b, c] : all) {
        const int end = std::min(height, static_cast<int>(std::max({a.y, b.y, c.y})) + 1);
        for (int row = std::max(0, static_cast<int>(std::min({a.y, b.y, c.y}))); row < end; ++row) {
            for (int column = 0; column < width; ++column) {
                const double x = column + 0.5 + 1e-7, y = row + 0.5 + 1e-10; // settles ties
                if (side(a, b, x, y) < 0 && side(b, c, x, y) < 0 && side(c, a, x, y) < 0)
                    ++counts[static_cast<std::size_t>(row * width + column)];
            }
        }
    }
    return counts;
}

/// The texels between the first and the third vertex of the last quad.
p3::Rect last_source(const p3::Mesh<>& mesh, const p3::Sheet& sheet) {
    const auto quad = mesh.vertices().last(4);
    const auto width = static_cast<float>(sheet.width), height = static_cast<float>(sheet.height);
    return {quad[0].u * width, quad[0].v * height, quad[2].u * width, quad[2].v * height};
}

/// The least rectangle that holds the texels of all the vertices.
p3::Rect whole_source(const p3::Mesh<>& mesh, const p3::Sheet& sheet) {
    p3::Rect all{1e9f, 1e9f, 0, 0};
    for (const Corner& at : mesh.vertices()) {
        const float x = at.u * static_cast<float>(sheet.width), y = at.v * static_cast<float>(sheet.height);
        all = {std::min(all.left, x), std::min(all.top, y), std::max(all.right, x), std::max(all.bottom, y)};
    }
    return all;
}

/// A place in a texture or an image.
struct Place {
    double u = 0, v = 0;
};

/// What a GPU would sample at (x, y), for each triangle that covers it.
std::vector<Place> samples(const std::vector<Triangle>& all, double x, double y) {
    std::vector<Place> found;
    for (const auto& [a, b, c] : all) {
        const double at_a = side(b, c, x, y), at_b = side(c, a, x, y), at_c = side(a, b, x, y);
        const double sum = at_a + at_b + at_c;
        if (at_a < 0 && at_b < 0 && at_c < 0)
            found.push_back(
                {(a.u * at_a + b.u * at_b + c.u * at_c) / sum, (a.v * at_a + b.v * at_b + c.v * at_c) / sum});
    }
    return found;
}

/// A sheet with no padding, and one image somewhere in it.
p3::Sheet tight_sheet(support::Random& random) {
    return {32, 16, {{1, random.whole(0, 3) * 7, random.whole(0, 1) * 7, random.whole(1, 11), random.whole(1, 9)}}};
}

/// Checks 40 x 40 pixels against `wanted(x, y)`, which gives the fractions of the image that a point shows, or none.
/// Each must be covered once, and read the texel that it would from a texture that clamps. A bilinear filter must
/// read no neighbour, and may be off by `blur` texels.
void check_texels(const p3::Mesh<>& mesh, const p3::Sheet& sheet, Place blur,
                  const std::function<std::optional<Place>(double, double)>& wanted) {
    const p3::Region& region = sheet.regions[0];
    const auto agree = [](double actual, double fraction, int size, double tolerance) {
        const double exact = std::clamp(fraction * size, 0.5, size - 0.5);
        const bool nearest = std::floor(actual) == std::floor(exact) || std::abs(actual - exact) < 0.01;
        return nearest && actual > 0.499 && actual < size - 0.499 && std::abs(actual - exact) < tolerance + 0.01;
    };
    const std::vector<Triangle> all = triangles(mesh);
    int miscovered = 0, misread = 0;
    for (int row = 0; row < 40; ++row) {
        for (int column = 0; column < 40; ++column) {
            const double x = column + 0.5 + 1e-7, y = row + 0.5 + 1e-10;
            const std::vector<Place> found = samples(all, x, y);
            const std::optional<Place> place = wanted(x, y);
            miscovered += found.size() == (place ? 1U : 0U) ? 0 : 1;
            if (!place || found.empty()) continue;
            misread += agree(found[0].u * sheet.width - region.x, place->u, region.width, blur.u) ? 0 : 1;
            misread += agree(found[0].v * sheet.height - region.y, place->v, region.height, blur.v) ? 0 : 1;
        }
    }
    CHECK(miscovered == 0);
    CHECK(misread == 0);
}

void check_rect(const p3::Rect& actual, const p3::Rect& expected) {
    CHECK_NEAR(actual.left, expected.left, 1e-3);
    CHECK_NEAR(actual.top, expected.top, 1e-3);
    CHECK_NEAR(actual.right, expected.right, 1e-3);
    CHECK_NEAR(actual.bottom, expected.bottom, 1e-3);
}

std::vector<int> textures(const p3::Mesh<>& mesh) {
    std::vector<int> all;
    for (const p3::Batch& batch : mesh.batches()) all.push_back(batch.texture);
    return all;
}

Color texel(const p3::Atlas& atlas, int x, int y) {
    return atlas.pixels.at(static_cast<std::size_t>(y * atlas.sheet.width + x));
}

/// Whether a bilinear filter at a vertex reads only texels of one colour.
bool reads_only(const p3::Atlas& atlas, const Corner& at, Color color) {
    const double x = static_cast<double>(at.u) * atlas.sheet.width, y = static_cast<double>(at.v) * atlas.sheet.height;
    for (const double dx : {-0.499, 0.499})
        for (const double dy : {-0.499, 0.499})
            if (texel(atlas, static_cast<int>(x + dx), static_cast<int>(y + dy)) != color) return false;
    return true;
}

/// A hilly lap with scenery, seen from random places.
struct Scene {
    p3::Track track = p3::TrackBuilder{}
                          .section({.segments = 60, .curve = 4, .rise = 3000})
                          .section({.segments = 50, .curve = -6, .rise = -4000, .split = 3000})
                          .section({.segments = 70, .rise = 1000, .lanes = 5, .split = 0})
                          .props({.offset = -1.5f, .width = 1400, .height = 2600, .id = 1}, {.every = 900})
                          .props({.offset = 1.2f, .id = 2, .mirrored = true}, {.every = 1300})
                          .build();
    p3::Theme theme{.backdrop = {{.id = 2}}};
    p3::Projector projector;
    support::Random random{7};

    const p3::Frame& next(const p3::Viewport& viewport) {
        const p3::Position player{random.real(0, track.length()), random.chance(0.2) ? 0 : random.number(-2, 2)};
        return projector.project(track, p3::chase(track, player, {.height = random.number(300, 3000)}), viewport);
    }
};

p3::Atlas red_and_blue() {
    const std::vector<Color> reds(std::size_t{37} * 61, red), blues(std::size_t{90} * 23, blue);
    return p3::pack_atlas({{1, reds, 37, 61}, {2, blues, 90, 23}});
}

} // namespace

TEST_SUITE("mesh") {

    TEST_CASE("a trapezoid is one quad of the engine's own vertices") {
        struct Vertex {
            int red = 0;
            float x = 0, y = 0;
        };
        p3::Mesh mesh{[](const Corner& at) { return Vertex{at.color.r, at.x, at.y}; }};
        mesh.fill({10, 20, 3.25f, 8, 1, 9.5f}, red);
        REQUIRE(mesh.batches().size() == 1);
        CHECK(mesh.batches()[0].texture == p3::no_texture);
        std::vector<float> numbers;
        for (const auto index : mesh.indices(mesh.batches()[0])) {
            CHECK(mesh.vertices()[index].red == 255);
            numbers.insert(numbers.end(), {mesh.vertices()[index].x, mesh.vertices()[index].y});
        }
        CHECK(numbers == std::vector<float>{3.25f, 10, 1, 20, 9.5f, 20, 3.25f, 10, 9.5f, 20, 8, 10});
        mesh.clear();
        CHECK(mesh.batches().empty());
        CHECK(mesh.vertices().empty());
    }

    TEST_CASE("a frame is one batch, inside the viewport and the atlas, wound one way") {
        const p3::Atlas atlas = red_and_blue();
        const p3::Viewport viewport{1921, 1079, 30, -20};
        const p3::Rect area = viewport.rect();
        Scene scene;
        p3::Mesh mesh;
        mesh.add(atlas.sheet);
        for (int i = 0; i < 40; ++i) {
            mesh.clear();
            const p3::Frame& frame = scene.next(viewport);
            p3::paint(frame, scene.theme, mesh);
            for (const p3::Sprite& sprite : frame.sprites()) p3::paint_rotated(sprite, 25, area, mesh);
            CHECK(textures(mesh) == std::vector{0});
            int outside = 0, backwards = 0, bleeding = 0;
            for (const Triangle& corners : triangles(mesh)) {
                backwards += side(corners[0], corners[1], corners[2].x, corners[2].y) > 1e-3 ? 1 : 0;
                const auto all_read = [&](Color color) {
                    return std::all_of(corners.begin(), corners.end(),
                                       [&](auto& at) { return reads_only(atlas, at, color); });
                };
                bleeding += all_read(p3::white) || all_read(red) || all_read(blue) ? 0 : 1;
                for (const Corner& at : corners)
                    outside +=
                        p3::within(at.x, area.left, area.right) && p3::within(at.y, area.top, area.bottom) ? 0 : 1;
            }
            CHECK(outside == 0);
            CHECK(backwards == 0);
            CHECK(bleeding == 0);
        }
    }

    TEST_CASE("sky and ground cover each pixel once, also when vertices are truncated") {
        Scene scene;
        p3::Mesh mesh;
        for (int i = 0; i < 20; ++i) {
            mesh.clear();
            p3::paint(scene.next({161, 90}), {}, mesh);
            std::vector<Triangle> all = triangles(mesh);
            const std::vector<int> once(std::size_t{161} * 90, 1);
            CHECK(coverage(all, 161, 90) == once);
            for (Triangle& corners : all)
                for (Corner& at : corners) at = {std::floor(at.x), std::floor(at.y)};
            CHECK(coverage(all, 161, 90) == once);
        }
    }

    TEST_CASE("a trapezoid off the grid moves to whole rows and covers the same pixels") {
        support::Random random{3};
        for (int i = 0; i < 400; ++i) {
            const float top = random.number(0, 8), bottom = top + random.number(0, i % 2 == 0 ? 2 : 8);
            const float a = random.number(0, 20), b = a + random.number(0, 12);
            const float c = i % 3 == 0 ? a : random.number(0, 20), d = i % 3 == 0 ? b : c + random.number(0, 12);
            p3::Mesh mesh;
            mesh.fill({top, bottom, a, b, c, d}, red);
            const std::vector<Triangle> exact{{Corner{a, top}, {c, bottom}, {d, bottom}},
                                              {Corner{a, top}, {d, bottom}, {b, top}}};
            CHECK(coverage(triangles(mesh), 32, 16) == coverage(exact, 32, 16));
            for (const Corner& at : mesh.vertices()) CHECK(at.y == std::floor(at.y));
        }
    }

    TEST_CASE("any patch keeps its two triangles, each wound the one way") {
        support::Random random{4};
        for (int i = 0; i < 200; ++i) {
            p3::Patch patch;
            for (Corner& at : patch) at = {random.number(0, 16), random.number(0, 16)};
            const auto& [a, b, c, d] = patch;
            p3::Mesh mesh;
            mesh.fill_patch(patch);
            CHECK(coverage(triangles(mesh), 16, 16) == coverage({{a, b, c}, {a, c, b}, {a, c, d}, {a, d, c}}, 16, 16));
        }
    }

    TEST_CASE("a patch that is a triangle comes first in its quad, whichever corner repeats and however it winds") {
        const p3::Corner a{0, 0}, b{40, 0}, c{40, 30};
        for (const p3::Patch& patch : {p3::Patch{a, b, c, c}, {a, c, b, b}, {a, b, b, c}, {a, c, c, b}, {a, a, b, c}}) {
            p3::Mesh mesh;
            mesh.fill_patch(patch);
            const std::span<const p3::Corner> v = mesh.vertices();
            REQUIRE(v.size() == 4);
            CHECK((v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[1].y - v[0].y) * (v[2].x - v[0].x) == -1200);
        }
    }

    TEST_CASE("an atlas of your own keeps half a texel inside each region") {
        constexpr int tree = 7, car = 8;
        p3::Mesh mesh;
        const p3::Sheet sheet{
            .width = 256,
            .height = 128,
            .regions = {{.id = tree, .x = 0, .y = 0, .width = 64, .height = 128},
                        {.id = car, .x = 64, .y = 0, .width = 80, .height = 40}},
            .white = p3::Texel{255, 127},
        };
        mesh.add(sheet);
        mesh.draw({.id = car, .target = {0, 0, 160, 80}});
        check_rect(whole_source(mesh, sheet), {64.5f, 0.5f, 143.5f, 39.5f});
        CHECK(mesh.vertices().size() == 4 * 9);
        mesh.clear();
        mesh.draw(
            {.id = car, .source = {0.25f, 0.25f, 0.5f, 0.5f}, .target = {0, 0, 20, 20}, .mirrored = true, .tint = red});
        check_rect(last_source(mesh, sheet), {104, 10, 84, 20});
        CHECK(mesh.vertices().size() == 4);
        CHECK(mesh.vertices().back().color == red);
        mesh.clear();
        mesh.draw_patch(tree, {Corner{0, 0, 0, 0.5f}, {0, 64, 0, 1}, {64, 64, 1, 1}, {64, 0, 1, 0.5f}});
        check_rect(whole_source(mesh, sheet), {0.5f, 64, 63.5f, 127.5f});
        mesh.fill(square, red);
        mesh.draw({.id = 99, .target = {0, 0, 9, 9}});
        check_rect(last_source(mesh, sheet), {255.5f, 127.5f, 255.5f, 127.5f});
        CHECK(mesh.batches().size() == 1);
    }

    TEST_CASE("with no padding, pixel art enlarged 8 times has texels 8 pixels wide") {
        p3::Mesh mesh;
        mesh.add({32, 8, {{1, 8, 0, 8, 8}}});
        mesh.draw({.id = 1, .target = {0, 0, 64, 64}});
        const std::vector<Triangle> all = triangles(mesh);
        for (int x = 0; x < 64; ++x) CHECK(static_cast<int>(samples(all, x + 0.5, 20.3).at(0).u * 32) == 8 + x / 8);
    }

    TEST_CASE("with no padding, a blit reads the right texels and no neighbour: clipped, mirrored or shrunken") {
        for (int seed = 0; seed < 150; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            const p3::Sheet sheet = tight_sheet(random);
            const float left = random.number(-9, 20), top = random.number(-9, 20), most = seed % 3 == 0 ? 9 : 70;
            const p3::Rect to{left, top, left + random.number(0.5, most), top + random.number(0.5, most)};
            const p3::Rect clip{random.number(0, 9), random.number(0, 9), random.number(10, 40), random.number(10, 40)};
            const bool mirrored = random.chance(0.5);
            p3::Mesh mesh;
            mesh.add(sheet);
            p3::paint_blit({.id = 1, .target = to, .mirrored = mirrored}, clip, mesh);
            CHECK(mesh.vertices().size() <= 4 * 9);
            const p3::Rect shown = p3::overlap(to, clip);
            const Place half_pixel{0.5 * sheet.regions[0].width / to.width(),
                                   0.5 * sheet.regions[0].height / to.height()};
            check_texels(mesh, sheet, half_pixel, [&](double x, double y) -> std::optional<Place> {
                if (x < shown.left || x > shown.right || y < shown.top || y > shown.bottom) return {};
                return Place{(mirrored ? to.right - x : x - to.left) / to.width(), (y - to.top) / to.height()};
            });
        }
    }

    TEST_CASE("with no padding, a rotated sprite reads the right texels and no neighbour") {
        for (int seed = 0; seed < 60; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            const p3::Sheet sheet = tight_sheet(random);
            const p3::Sprite sprite{.x = random.number(10, 30),
                                    .y = random.number(10, 30),
                                    .width = random.number(2, 50),
                                    .height = random.number(2, 50),
                                    .clip_y = 99,
                                    .id = 1,
                                    .mirrored = random.chance(0.5)};
            const float degrees = seed % 6 == 0 ? 90 : random.number(-180, 180);
            const double sine = std::sin(p3::radians(degrees)), cosine = std::cos(p3::radians(degrees));
            p3::Mesh mesh;
            mesh.add(sheet);
            p3::paint_rotated(sprite, degrees, {0, 0, 40, 40}, mesh);
            check_texels(mesh, sheet, {}, [&](double x, double y) -> std::optional<Place> {
                const double across = ((x - sprite.x) * cosine + (y - sprite.y) * sine) / sprite.width;
                const double up = ((x - sprite.x) * sine - (y - sprite.y) * cosine) / sprite.height;
                if (std::abs(across) > 0.5 || up < 0 || up > 1) return {};
                return Place{sprite.mirrored ? 0.5 - across : 0.5 + across, 1 - up};
            });
        }
    }

    TEST_CASE("a patch that lies along the edge of the outer half texel is drawn once") {
        p3::Mesh mesh;
        mesh.add({8, 8, {{1, 0, 0, 4, 4}}});
        mesh.draw_patch(1, {Corner{0, 0, 0, 0.125f}, {0, 4, 0, 0.125f}, {4, 4, 1, 0.125f}, {4, 0, 1, 0.125f}});
        CHECK(coverage(triangles(mesh), 4, 4) == std::vector<int>(16, 1));
    }

    TEST_CASE("plain patches follow the white texel of the last batch, and start a batch when one is full") {
        constexpr p3::Patch patch{Corner{0, 0}, {4, 0}, {4, 4}, {0, 4}};
        p3::Mesh mesh;
        mesh.fill_patch(patch);
        mesh.add({8, 8, {{1, 0, 0, 4, 4}}, p3::Texel{6, 6}, 1, 11});
        mesh.add({8, 8, {{2, 0, 0, 4, 4}}, p3::Texel{7, 5}, 1, 12});
        mesh.fill_patch(patch);
        check_rect(last_source(mesh, {8, 8}), {6.5f, 6.5f, 6.5f, 6.5f});
        mesh.draw({.id = 2, .target = {0, 0, 9, 9}});
        for (int i = 0; i < 20'000; ++i) mesh.fill_patch(patch);
        check_rect(last_source(mesh, {8, 8}), {7.5f, 5.5f, 7.5f, 5.5f});
        CHECK(textures(mesh) == std::vector{p3::no_texture, 11, 12, 12});
        CHECK(mesh.batches()[2].vertex_count == 65'532);
        CHECK(mesh.vertices().size() == 4 * 20'003);
    }

    TEST_CASE("a mesh that was moved from is empty, and works again") {
        const std::function<float(const Corner&)> make = [scale = std::vector{2.0f}](const Corner& at) {
            return at.y * scale[0];
        };
        p3::Mesh mesh{make}, other{make};
        mesh.fill(square, red);
        other = std::move(mesh);
        const auto last = std::move(other);
        CHECK(last.vertices().size() == 4);
        for (auto* each : {&mesh, &other}) { // NOLINT(bugprone-use-after-move)
            CHECK(each->vertices().empty());
            each->fill(square, red);
            CHECK(each->vertices()[1] == 8);
            CHECK(each->indices(each->batches()[0]).size() == 6);
        }
        p3::Mesh only_moves{[scale = std::make_unique<float>(3)](const Corner& at) { return at.y * *scale; }};
        auto taken = std::move(only_moves);
        taken.fill(square, red);
        CHECK(taken.vertices()[1] == 12);
    }

    TEST_CASE("an image to pack refers to pixels that have a name, and keeps those of a temporary") {
        const std::vector<Color> named(4, blue);
        CHECK(p3::AtlasImage{1, named, 2, 2}.pixels.data() == named.data());
        CHECK(p3::AtlasImage{1, std::span{named}, 2, 2}.pixels.data() == named.data());
        CHECK(p3::AtlasImage{1, {named.data(), 4}, 2, 2}.pixels.data() == named.data());
        CHECK(p3::AtlasImage{1, {named.begin(), named.end()}, 2, 2}.pixels.data() == named.data());
        std::vector<p3::AtlasImage> images;
        images.push_back({1, std::vector<Color>(4, red), 2, 2});
        images.push_back({2, std::array{blue}, 1, 1});
        const std::vector<Color> in_its_place(4, clear);
        const p3::Atlas atlas = p3::pack_atlas(images);
        CHECK(texel(atlas, atlas.sheet.regions[0].x, atlas.sheet.regions[0].y) == red);
        CHECK(texel(atlas, atlas.sheet.regions[1].x, atlas.sheet.regions[1].y) == blue);
    }

    TEST_CASE("with padding, corners move to whole pixels and the image does not move") {
        const p3::Sheet sheet{64, 64, {{1, 10, 20, 16, 8}}, {}, 2};
        p3::Mesh mesh;
        mesh.add(sheet);
        mesh.draw({.id = 1, .target = {4.25f, 2.75f, 36.25f, 18.75f}});
        const auto quad = mesh.vertices();
        check_rect({quad[0].x, quad[0].y, quad[2].x, quad[2].y}, {4, 3, 36, 19});
        check_rect(last_source(mesh, sheet), {9.875f, 20.125f, 25.875f, 28.125f});

        SUBCASE("a stretched last row spans a texel, from its own centre into the padding") {
            mesh.draw({.id = 1, .source = {0, 0.9999f, 1, 1}, .target = {0, 0, 16, 300}});
            check_rect(last_source(mesh, sheet), {10, 27.5f, 26, 28.5f});
        }
        SUBCASE("a thin column spans a texel about its own centre") {
            mesh.draw({.id = 1, .source = {0.25f, 0, 0.26f, 1}, .target = {0, 0, 1, 8}});
            check_rect(last_source(mesh, sheet), {13.58f, 20, 14.58f, 28});
        }
        SUBCASE("a stretched middle row stays thin") {
            mesh.draw({.id = 1, .source = {0, 0.5f, 1, 0.51f}, .target = {0, 0, 16, 300}});
            check_rect(last_source(mesh, sheet), {10, 24, 26, 24.08f});
        }
    }

    TEST_CASE("a far sprite takes a smaller copy") {
        const p3::Sheet sheet{128, 64, {{1, 96, 0, 16, 16}, {1, 0, 0, 64, 64}, {1, 64, 0, 32, 32}, {2, 112, 0, 1, 1}}};
        p3::Mesh mesh;
        mesh.add(sheet);
        for (const auto& [size, left] : {std::pair{500.f, 0}, {48.f, 0}, {30.f, 64}, {16.f, 96}, {2.f, 96}}) {
            mesh.clear();
            mesh.draw({.id = 1, .target = {0, 0, size, size}});
            CHECK_NEAR(whole_source(mesh, sheet).left, left + 2.5, 2.001);
            mesh.clear();
            mesh.draw_patch(1, {Corner{0, 0, 0, 0}, {0, size, 0, 1}, {size, size, 1, 1}, {size, 0, 1, 0}});
            CHECK_NEAR(whole_source(mesh, sheet).left, left + 0.5, 1e-3);
        }
    }

    TEST_CASE("a batch ends only where the texture must change") {
        constexpr int tree = 1, car = 2, tree_texture = 10, car_texture = 20;
        p3::Mesh mesh;
        const auto paint = [&] {
            mesh.clear();
            mesh.fill(square, red);
            for (const int id : {tree, tree, car}) mesh.draw({.id = id, .target = {0, 0, 9, 9}});
            mesh.fill(square, red);
            return textures(mesh);
        };
        mesh.set_image(tree, tree_texture, 64, 128);
        mesh.set_image(car, car_texture, 80, 40);
        CHECK(paint() == std::vector{p3::no_texture, 10, 20, p3::no_texture});
        CHECK(mesh.vertices(mesh.batches()[2])[2].u == 1);
        mesh.add({8, 8, {{tree, 0, 0, 4, 4}}, p3::Texel{6, 6}, 0, 11});
        CHECK(paint() == std::vector{11, 20, 11});
        mesh.add({8, 8, {{car, 0, 0, 4, 4}}, p3::Texel{6, 6}, 0, 21});
        CHECK(paint() == std::vector{11, 21});
        mesh.add({.width = 8, .height = 8, .texture = 11});
        CHECK(paint() == std::vector{21});
    }

    TEST_CASE_TEMPLATE("a batch holds what its indices can count", Index, std::uint16_t, std::int16_t, int) {
        constexpr std::size_t cells = 40'000;
        std::vector<p3::Border> borders;
        for (std::size_t i = 0; i <= cells; ++i) borders.push_back({static_cast<float>(i), static_cast<float>(i)});
        const std::vector<Color> colors(cells, red);
        p3::Mesh<p3::KeepCorner, Index> by_band, by_fill;
        by_band.fill_band({0, 1, borders, colors});
        for (std::size_t i = 0; i < cells; ++i)
            by_fill.fill({0, 1, borders[i].top, borders[i + 1].top, borders[i].top, borders[i + 1].top}, red);
        for (const auto* mesh : {&by_band, &by_fill}) {
            CHECK(mesh->batches().size() == (sizeof(Index) > 2 ? 1 : std::is_signed_v<Index> ? 5 : 3));
            const std::vector<Triangle> all = triangles(*mesh);
            REQUIRE(all.size() == 2 * cells);
            int misplaced = 0;
            for (std::size_t i = 0; i < all.size(); ++i) misplaced += all[i][2].x == borders[i / 2 + 1].top ? 0 : 1;
            CHECK(misplaced == 0);
        }
    }

    TEST_CASE("an unindexed mesh lists the same triangles") {
        Scene scene;
        const p3::Frame& frame = scene.next({320, 180});
        p3::Mesh indexed;
        p3::Mesh<p3::KeepCorner, p3::Unindexed> plain;
        p3::paint(frame, {}, indexed);
        p3::paint(frame, {}, plain);
        const std::vector<Triangle> expected = triangles(indexed);
        REQUIRE(plain.vertices().size() == 3 * expected.size());
        int different = 0;
        for (std::size_t i = 0; i < plain.vertices().size(); ++i) {
            const Corner &a = plain.vertices()[i], &b = expected[i / 3][i % 3];
            different += a.x == b.x && a.y == b.y && a.color == b.color ? 0 : 1;
        }
        CHECK(different == 0);
    }

    TEST_CASE("a mesh that is never cleared stops at its limit, and says so") {
        p3::Mesh mesh{[](const Corner& at) { return at.color.r; }};
        const std::vector<p3::Border> borders(4097, {0, 1});
        const std::vector<Color> colors(4096, red);
        for (int i = 0; i < p3::max_mesh_quads / 4096; ++i) mesh.fill_band({0, 1, borders, colors});
        CHECK_FALSE(mesh.overflowed());
        mesh.fill(square, red);
        CHECK(mesh.overflowed());
        CHECK(mesh.vertices().size() == 4 * p3::max_mesh_quads);
        mesh.clear();
        CHECK_FALSE(mesh.overflowed());
    }

    TEST_CASE("a warm mesh allocates nothing") {
        Scene scene;
        p3::Mesh mesh;
        mesh.add(red_and_blue().sheet);
        const auto frames = [&] {
            for (int i = 0; i < 30; ++i) {
                mesh.clear();
                p3::paint(scene.next({1920, 1080}), scene.theme, mesh);
            }
        };
        frames();
        CHECK(support::allocations_in(frames).count == 0);
    }

    TEST_CASE("no number makes a vertex that is not finite, or a u or v outside the texture") {
        const std::array odd{support::not_a_number,
                             support::infinity,
                             -support::infinity,
                             3e38f,
                             -3e38f,
                             1e14f,
                             1e-42f,
                             0.0f,
                             -1.0f,
                             0.5f,
                             1.0f,
                             40.0f};
        support::Random random{5};
        const auto n = [&] { return odd[static_cast<std::size_t>(random.whole(random.chance(0.1) ? 0 : 5, 11))]; };
        p3::Mesh mesh;
        mesh.set_image(0, 0, 3, 5);
        mesh.add({.width = 3, .height = 5, .regions = {{1, 0, 0, 3, 5}}, .texture = 1});
        for (int i = 0; i < 20'000; ++i) {
            const p3::Patch patch{Corner{n(), n(), n(), n()}, {n(), n(), n(), n()}, {n(), n(), n(), n()}, {n(), n()}};
            const std::array<p3::Border, 2> borders{{{n(), n()}, {n(), n()}}};
            mesh.fill({n(), n(), n(), n(), n(), n()}, red);
            mesh.fill_band({0, i % 3, borders, {&red, static_cast<std::size_t>(i % 2)}});
            mesh.draw({i / 2 % 2, {n(), n(), n(), n()}, {n(), n(), n(), n()}, i % 2 == 0});
            mesh.fill_patch(patch);
            mesh.draw_patch(i % 2, patch);
        }
        CHECK(mesh.vertices().size() > 1000);
        CHECK(std::all_of(mesh.vertices().begin(), mesh.vertices().end(), [](const Corner& at) {
            return p3::is_finite(at.x) && p3::is_finite(at.y) && p3::within(at.u, 0, 1) && p3::within(at.v, 0, 1);
        }));
    }

    TEST_CASE("a bad sheet is refused by name, and loses nothing") {
        p3::Mesh mesh;
        mesh.set_image(1, 0, 8, 8);
        CHECK_THROWS_WITH_AS(mesh.add({16, 16, {{1, 0, 0, 4, 4}, {2, 10, 0, 7, 4}}}),
                             "region 1: width is 7; allowed: 1 to 6", std::invalid_argument);
        CHECK(p3::error_in(p3::Sheet{}) == "sheet: width is 0; allowed: 1 to 16384");
        CHECK(p3::error_in(p3::Sheet{4, 4, {}, p3::Texel{0, 4}}) == "sheet: white.y is 4; allowed: 0 to 3");
        CHECK_THROWS_AS(mesh.set_image(1, -1, 8, 8), std::invalid_argument);
        mesh.draw({.id = 1, .target = {0, 0, 8, 8}});
        check_rect(last_source(mesh, {8, 8}), {0, 0, 8, 8});
    }

    TEST_CASE("an atlas holds every image and copy whole, each in its own padding") {
        support::Random random{6};
        for (int round = 0; round < 10; ++round) {
            std::vector<std::vector<Color>> pixels(static_cast<std::size_t>(2 * round));
            std::vector<p3::AtlasImage> images;
            const auto color_of = [](int id) { return Color{static_cast<std::uint8_t>(id), 9, 200}; };
            for (auto& each : pixels) {
                const int id = static_cast<int>(images.size()), width = random.whole(1, 70),
                          height = random.whole(1, 40);
                each.assign(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), color_of(id));
                images.push_back({id, each, width, height});
            }
            const p3::Atlas atlas = p3::pack_atlas(images, {.smaller_copies = round % 2 == 0});
            CHECK(p3::error_in(atlas.sheet).empty());
            CHECK((atlas.sheet.regions.size() > images.size()) == (round % 2 == 0 && round > 0));
            const p3::Texel plain = atlas.sheet.white.value_or(p3::Texel{-1, -1});
            CHECK(texel(atlas, plain.x, plain.y) == p3::white);
            int wrong = 0;
            const int padding = atlas.sheet.padding;
            for (const p3::Region& region : atlas.sheet.regions)
                for (int y = -padding; y < region.height + padding; ++y)
                    for (int x = -padding; x < region.width + padding; ++x)
                        wrong += texel(atlas, region.x + x, region.y + y) == color_of(region.id) ? 0 : 1;
            CHECK(wrong == 0);
        }
    }

    TEST_CASE("clear texels lend no black to a filter or to a smaller copy") {
        const std::vector<Color> row{red, clear, clear, clear, blue};
        const p3::Atlas atlas = p3::pack_atlas({{1, row, 5, 1}});
        const auto copy = [&](std::size_t index) {
            const p3::Region& region = atlas.sheet.regions.at(index);
            std::vector<Color> found;
            for (int x = 0; x < region.width; ++x) found.push_back(texel(atlas, region.x + x, region.y));
            return found;
        };
        CHECK(copy(0) == std::vector<Color>{red, {255, 0, 0, 0}, clear, {0, 0, 255, 0}, blue});
        // Each of 3 texels spans 5/3 of the 5, so the outer ones are 3/5 opaque.
        CHECK(copy(1) == std::vector<Color>{{255, 0, 0, 153}, {127, 0, 127, 0}, {0, 0, 255, 153}});
    }

    TEST_CASE("a texture of your own can be cleared of dark fringes too") {
        std::vector<Color> pixels{red, clear, clear, clear, clear, clear};
        constexpr int width = 3, height = 2;
        p3::spread_colors(pixels, width, height);
        constexpr Color clear_red{255, 0, 0, 0};
        CHECK(pixels == std::vector{red, clear_red, clear, clear_red, clear_red, clear});
        CHECK_THROWS_WITH_AS(p3::spread_colors(pixels, 3, 3), "image: number of pixels is 6; allowed: 9 to 9",
                             std::invalid_argument);
    }

    TEST_CASE("images that cannot be packed are refused by name") {
        const std::vector<Color> pixels(400);
        const p3::AtlasImage good{1, pixels, 20, 20}, other{2, pixels, 20, 20};
        CHECK(p3::error_in({good, {2, pixels, 20, 21}}) == "image 1: number of pixels is 400; allowed: 420 to 420");
        CHECK(p3::error_in({good, {2, pixels, -20, -20}}) == "image 1: width is -20; allowed: 1 to 4092");
        CHECK(p3::error_in({good, other, good}) == "atlas: two images have id 1");
        CHECK_THROWS_WITH_AS(static_cast<void>(p3::pack_atlas({good, other}, {.largest_side = 32})),
                             "atlas: the images do not fit in a largest_side of 32", std::invalid_argument);
    }
}
