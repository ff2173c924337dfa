#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>
#include <pseudo3d/mesh.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"

#include <climits>

namespace {

namespace p3 = pseudo3d;
using p3::Color;
using p3::Corner;
using support::Random;

constexpr int screen = 40;         // pixels a side
constexpr Color loud{255, 0, 255}; // round every frame; no frame has any red
constexpr Color nothing{0, 0, 0, 0};

struct Picture {
    int width = 0, height = 0;
    std::vector<Color> pixels = std::vector<Color>(static_cast<std::size_t>(width * height), nothing);

    Color& at(int x, int y) { return pixels.at(static_cast<std::size_t>(y * width + x)); }
    /// Clamped at the edges.
    [[nodiscard]] Color get(int x, int y) const {
        return pixels.at(static_cast<std::size_t>(std::clamp(y, 0, height - 1) * width + std::clamp(x, 0, width - 1)));
    }
};

/// The top row becomes the right column.
Picture clockwise(const Picture& upright) {
    Picture turned{upright.height, upright.width, {}};
    for (int x = 0; x < upright.width; ++x)
        for (int y = upright.height - 1; y >= 0; --y) turned.pixels.push_back(upright.get(x, y));
    return turned;
}

/// Copies `picture` to (left, top), and its edge into the padding.
void paste(const Picture& picture, Picture& onto, int left, int top, int padding = 0) {
    for (int y = -padding; y < picture.height + padding; ++y)
        for (int x = -padding; x < picture.width + padding; ++x) onto.at(left + x, top + y) = picture.get(x, y);
}

/// Image 7 as an artist drew it, the part of it that a packer kept, and a sheet that holds that and its silhouette.
struct Packed {
    Picture loose, kept, texture;
    p3::Sheet sheet;
};

p3::Margins any_margins(Random& random) {
    const auto margin = [&] { return random.chance(0.35) ? 0 : random.whole(1, 5); };
    return random.chance(0.2) ? p3::Margins{} : p3::Margins{margin(), margin(), margin(), margin()};
}

Packed pack(Random& random, int padding) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random.whole(0, 255)); };
    Picture kept{random.whole(1, 9), random.whole(1, 9)};
    for (Color& texel : kept.pixels) texel = {0, byte(), byte(), random.chance(0.8) ? std::uint8_t{255} : byte()};
    Picture shape = kept;
    for (Color& texel : shape.pixels) texel = {255, 255, 255, texel.a};
    const p3::Margins margins = any_margins(random);
    Picture loose{margins.left + kept.width + margins.right, margins.top + kept.height + margins.bottom};
    paste(kept, loose, margins.left, margins.top);

    Picture texture{37, 20};
    std::fill(texture.pixels.begin(), texture.pixels.end(), loud);
    const auto place = [&](const Picture& picture, int x) {
        const p3::Region region{7, x, random.whole(padding, 6), kept.width, kept.height, random.chance(0.5), margins};
        paste(region.rotated ? clockwise(picture) : picture, texture, region.x, region.y, padding);
        return std::vector{region};
    };
    p3::Sheet sheet{.width = texture.width, .height = texture.height, .padding = padding};
    sheet.regions = place(kept, random.whole(padding, 5));
    sheet.silhouettes = place(shape, 22);
    return {loose, kept, texture, sheet};
}

/// From a few pixels to the whole screen; perhaps mirrored, and perhaps clipped down to a sliver.
p3::Blit any_blit(Random& random) {
    const auto range = [&](double most, double least) {
        const float size = static_cast<float>(least * std::pow(most / least, std::sqrt(random.real(0, 1))));
        const float start = random.number(0, most - size);
        return std::array{start, start + size};
    };
    const auto [left, right] = range(screen, 1);
    const auto [top, bottom] = range(screen, 1);
    const auto [first, last] = random.chance(0.5) ? std::array{0.0f, 1.0f} : range(1, 0.005);
    const auto [upper, lower] = random.chance(0.5) ? std::array{0.0f, 1.0f} : range(1, 0.005);
    return {7, {first, upper, last, lower}, {left, top, right, bottom}, random.chance(0.5)};
}

p3::Patch patch_of(const p3::Blit& blit) {
    const p3::Rect &from = blit.source, &to = blit.target;
    const float left = blit.mirrored ? from.right : from.left, right = blit.mirrored ? from.left : from.right;
    return {Corner{to.left, to.top, left, from.top}, Corner{to.left, to.bottom, left, from.bottom},
            Corner{to.right, to.bottom, right, from.bottom}, Corner{to.right, to.top, right, from.top}};
}

/// A convex patch at any angle, which shows all of the image or a part.
p3::Patch any_patch(Random& random) {
    p3::Patch patch = patch_of(any_blit(random));
    const double start = random.real(0, 6.3), way = random.chance(0.5) ? 1.57 : -1.57, radius = random.real(2, 19);
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const double angle = start + way * static_cast<double>(i) + random.real(-0.5, 0.5);
        patch[i].x = static_cast<float>(screen / 2.0 + radius * std::cos(angle));
        patch[i].y = static_cast<float>(screen / 2.0 + radius * std::sin(angle));
    }
    return patch;
}

using Channels = std::array<double, 4>;

/// What a GPU reads at a place that is given in texels.
Channels bilinear(const Picture& picture, double x, double y) {
    const int left = static_cast<int>(std::floor(x - 0.5)), top = static_cast<int>(std::floor(y - 0.5));
    Channels sum{};
    for (int j = top; j <= top + 1; ++j) {
        for (int i = left; i <= left + 1; ++i) {
            const double weight = (1 - std::abs(x - 0.5 - i)) * (1 - std::abs(y - 0.5 - j));
            const Color texel = picture.get(i, j);
            sum = {sum[0] + weight * texel.r, sum[1] + weight * texel.g, sum[2] + weight * texel.b,
                   sum[3] + weight * texel.a};
        }
    }
    return sum;
}

/// The u and v of a triangle at a point, and how many pixels inside its nearest edge that is.
struct Hit {
    double u = 0, v = 0, depth = -1;
};

Hit hit(const Corner& a, const Corner& b, const Corner& c, double x, double y) {
    const auto side = [](const Corner& from, const Corner& to, double px, double py) {
        return (double{to.x} - from.x) * (py - from.y) - (double{to.y} - from.y) * (px - from.x);
    };
    const double area = side(a, b, c.x, c.y);
    if (area == 0) return {};
    Hit result{0, 0, 1e9};
    const auto weigh = [&](const Corner& corner, const Corner& from, const Corner& to) {
        const double weight = side(from, to, x, y) / area;
        const double depth = weight * std::abs(area) / std::hypot(to.x - from.x, to.y - from.y);
        result = {result.u + weight * corner.u, result.v + weight * corner.v, std::min<double>(result.depth, depth)};
    };
    weigh(a, b, c);
    weigh(b, c, a);
    weigh(c, a, b);
    return result;
}

/// What some quads show at the center of one pixel.
struct Cover {
    Hit deepest{};
    int surely = 0; // how many triangles hold it, and not just on an edge
};

std::vector<Cover> covers_of(std::span<const Corner> quads) {
    std::vector<Cover> covers(std::size_t{screen} * screen);
    const auto scan = [&](const Corner& a, const Corner& b, const Corner& c) {
        const auto [left, right] = std::minmax({a.x, b.x, c.x});
        const auto [top, bottom] = std::minmax({a.y, b.y, c.y});
        for (int y = static_cast<int>(top); static_cast<float>(y) < bottom; ++y) {
            for (int x = static_cast<int>(left); static_cast<float>(x) < right; ++x) {
                const Hit found = hit(a, b, c, x + 0.5, y + 0.5);
                Cover& cover = covers.at(static_cast<std::size_t>(y * screen + x));
                if (found.depth > 1e-3) ++cover.surely;
                if (found.depth > cover.deepest.depth) cover.deepest = found;
            }
        }
    };
    for (std::size_t i = 0; i < quads.size(); i += 4) {
        scan(quads[i], quads[i + 1], quads[i + 2]);
        scan(quads[i], quads[i + 2], quads[i + 3]);
    }
    return covers;
}

/// How the quads of a mesh differ from the loose image.
struct Faults {
    int shown = 0;      // pixels that were compared
    int misplaced = 0;  // pixels with a gap, an overlap, or something where the image has nothing
    double red = 0;     // the most that came from a neighbor
    double channel = 0; // the largest error in any channel
};

struct Expected {
    bool silhouette = false;
    /// The texels that a pixel of a blit spans. A blit is cut on whole pixels, so one that reaches out of the outer
    /// half texel takes the color of the edge, as it does for any image that has no padding.
    p3::Point step{};
};

p3::Point step_of(const p3::Blit& blit, const Packed& packed) {
    return {blit.source.width() * static_cast<float>(packed.loose.width) / blit.target.width(),
            blit.source.height() * static_cast<float>(packed.loose.height) / blit.target.height()};
}

bool straddles_rim(double texel, int size, double step) {
    return step < 1 && std::abs(std::min<double>(texel, size - texel) - 0.5) < 0.51 * step;
}

void compare(const Packed& packed, const Hit& wanted, const Cover& drawn, Expected expected, Faults& faults) {
    const auto [silhouette, step] = expected;
    const p3::Margins margins = packed.sheet.regions[0].margins;
    const double x = wanted.u * packed.loose.width - margins.left, y = wanted.v * packed.loose.height - margins.top;
    const double inside = std::min<double>({x, y, packed.kept.width - x, packed.kept.height - y});
    const bool covered = drawn.deepest.depth > -1e-4;
    if (drawn.surely > 1 || (drawn.surely > 0 && (wanted.depth < -1e-3 || inside < -1e-3))) ++faults.misplaced;
    if (wanted.depth < 1e-3 || inside < 1e-3) return;
    if (!covered) ++faults.misplaced;
    const Picture& texture = packed.texture;
    const Channels got = bilinear(texture, drawn.deepest.u * texture.width, drawn.deepest.v * texture.height);
    Channels goal = bilinear(packed.kept, x, y);
    if (silhouette) goal = {255, 255, 255, goal[3]};
    faults.red = std::max<double>(faults.red, silhouette ? 255 - got[1] : got[0]);
    if (straddles_rim(x, packed.kept.width, step.x) || straddles_rim(y, packed.kept.height, step.y)) return;
    ++faults.shown;
    for (std::size_t i = 0; i < got.size(); ++i)
        faults.channel = std::max<double>(faults.channel, std::abs(got[i] - goal[i]));
}

Faults faults_in(std::span<const Corner> quads, const Packed& packed, const p3::Patch& shape, Expected expected = {}) {
    const std::vector<Cover> wanted = covers_of(shape), drawn = covers_of(quads);
    Faults faults;
    for (std::size_t i = 0; i < drawn.size(); ++i) compare(packed, wanted[i].deepest, drawn[i], expected, faults);
    return faults;
}

/// Whether half a pixel reaches past the padding. Texels then move by a part of a pixel, as those of any image do.
bool outruns_padding(const Packed& packed, const p3::Blit& blit) {
    const p3::Point step = step_of(blit, packed);
    return std::max<double>(step.x, step.y) > 2 * packed.sheet.padding - 1;
}

/// Whether a quad is 8 pixels or less along a side that shows no more than a texel, which is widened for SDL.
bool has_sliver(std::span<const Corner> quads, const Picture& texture) {
    const auto thin = [&](const Corner& a, const Corner& b) {
        const double texels = std::hypot((1.0 * a.u - b.u) * texture.width, (1.0 * a.v - b.v) * texture.height);
        return texels < 1.001 && std::hypot(a.x - b.x, a.y - b.y) < 8.1f;
    };
    return !quads.empty() && (thin(quads[1], quads[2]) || thin(quads[2], quads[3]));
}

template <class Draw>
std::vector<Color> painted(p3::Canvas canvas, Draw draw) {
    std::vector<Color> pixels(std::size_t{screen} * screen, Color{0, 90, 40});
    canvas.set_target(pixels, screen, screen);
    draw(canvas);
    return pixels;
}

} // namespace

TEST_SUITE("sheet") {

    TEST_CASE("a rotated, trimmed region is cut out upright and whole") {
        const Color a{1, 0, 0}, b{2, 0, 0}, c{3, 0, 0}, d{4, 0, 0}, e{5, 0, 0}, f{6, 0, 0}, o = nothing;
        const std::vector<Color> pixels{loud, d, a, loud, e, b, loud, f, c};
        const p3::Sheet sheet{
            .width = 3,
            .height = 3,
            .regions = {{.id = 4, .x = 1, .y = 0, .width = 3, .height = 2, .rotated = true, .margins = {1, 0, 0, 1}}},
        };
        const std::vector<p3::AtlasImage> images = p3::cut_sheet(sheet, pixels);
        REQUIRE(images.size() == 1);
        CHECK(std::array{images[0].id, images[0].width, images[0].height} == std::array{4, 4, 3});
        CHECK(std::vector(images[0].pixels.begin(), images[0].pixels.end()) ==
              std::vector{o, a, b, c, o, d, e, f, o, o, o, o});
    }

    TEST_CASE("both Painters take the largest copy by its size with margins") {
        const std::vector<Color> pixels{{1, 0, 0}, {2, 0, 0}, {3, 0, 0}, {4, 0, 0}};
        const p3::Sheet sheet{4, 1, {{9, 0, 0, 2, 1}, {-3, 3, 0, 1, 1}, {9, 2, 0, 1, 1, false, {0, 0, 3, 1}}}, {}, 1};
        const std::vector<p3::AtlasImage> images = p3::cut_sheet(sheet, pixels);
        REQUIRE(images.size() == 2);
        CHECK(std::array{images[0].id, images[1].id, images[1].width} == std::array{-3, 9, 4});
        CHECK(images[1].pixels[0] == pixels[2]);
        p3::Mesh mesh;
        mesh.add(sheet);
        mesh.draw({.id = 9, .target = {0, 0, 40, 20}});
        mesh.draw({.id = 9, .target = {0, 0, 2, 2}});
        REQUIRE(mesh.vertices().size() == 8);
        CHECK(std::array{mesh.vertices()[0].u, mesh.vertices()[2].x} == std::array{0.5f, 10.0f});
        CHECK(std::array{mesh.vertices()[4].u, mesh.vertices()[6].x} == std::array{0.0f, 2.0f});
    }

    TEST_CASE("the canvas draws a frame exactly as it draws the loose image") {
        for (int seed = 0; seed < support::seeds(150); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            const Packed packed = pack(random, 0);
            Color unused;
            p3::Canvas from_sheet{{&unused, 1}, 1, 1}, from_image = from_sheet;
            from_sheet.add(packed.sheet, packed.texture.pixels);
            from_image.set_image(7, packed.loose.pixels, packed.loose.width, packed.loose.height);
            const p3::Blit blit = any_blit(random), far_blit = any_blit(random);
            const p3::Patch patch = any_patch(random);
            const auto draw = [&](p3::Canvas& canvas) {
                canvas.set_crisp(seed % 4 == 0);
                canvas.draw(blit);
                canvas.draw_patch(7, patch);
                canvas.draw_hazed(far_blit, {0, 200, 200, 100});
            };
            const std::vector<Color> pixels = painted(from_sheet, draw);
            CHECK(pixels == painted(from_image, draw));
            CHECK(std::all_of(pixels.begin(), pixels.end(), [](Color pixel) { return pixel.r == 0; }));
        }
    }

    TEST_CASE("a blit through the mesh shows the loose image, and nothing of its neighbors") {
        int exact = 0;
        for (int seed = 0; seed < support::seeds(400); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            const Packed packed = pack(random, seed % 3);
            const p3::Blit blit = any_blit(random);
            p3::Mesh mesh;
            mesh.add(packed.sheet);
            mesh.draw(blit);
            const p3::Point step = packed.sheet.padding > 0 ? p3::Point{} : step_of(blit, packed);
            const Faults faults = faults_in(mesh.vertices(), packed, patch_of(blit), {.step = step});
            CHECK(faults.misplaced == 0);
            CHECK(faults.red < 0.01);
            CHECK(mesh.vertices().size() <= (packed.sheet.padding > 0 ? 4U : 36U));
            if (packed.sheet.padding > 0 &&
                (outruns_padding(packed, blit) || has_sliver(mesh.vertices(), packed.texture)))
                continue;
            CHECK(faults.channel < 5);
            exact += faults.shown > 0 ? 1 : 0;
        }
        CHECK(exact > support::seeds(400) / 3);
    }

    TEST_CASE("a patch through the mesh shows the loose image, and nothing of its neighbors") {
        int shown = 0;
        for (int seed = 0; seed < support::seeds(300); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            const Packed packed = pack(random, seed % 3);
            const p3::Patch patch = any_patch(random);
            p3::Mesh mesh;
            mesh.add(packed.sheet);
            mesh.draw_patch(7, patch);
            const Faults faults = faults_in(mesh.vertices(), packed, patch);
            CHECK(faults.misplaced == 0);
            CHECK(faults.red < 0.01);
            CHECK(faults.channel < 0.5);
            shown += faults.shown > 0 ? 1 : 0;
        }
        CHECK(shown > support::seeds(300) / 2);
    }

    TEST_CASE("haze lies exactly over a frame, whichever way its silhouette is stored") {
        for (int seed = 0; seed < support::seeds(100); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            const Packed packed = pack(random, 0);
            const p3::Blit blit = any_blit(random);
            const p3::Patch patch = seed % 2 == 0 ? patch_of(blit) : any_patch(random);
            p3::Mesh mesh;
            mesh.add(packed.sheet);
            if (seed % 2 == 0)
                mesh.draw_hazed(blit, {9, 9, 9, 128});
            else
                mesh.draw_hazed(7, patch, {9, 9, 9, 128});
            const auto all = mesh.vertices();
            const auto is_haze = [](const Corner& at) { return at.color.r == 9; };
            const auto image = std::find_if_not(all.begin(), all.end(), is_haze);
            const auto veil = std::find_if(image, all.end(), is_haze);
            const p3::Point step = seed % 2 == 0 ? step_of(blit, packed) : p3::Point{};
            std::vector layers{faults_in({image, veil}, packed, patch, {false, step}),
                               faults_in({veil, all.end()}, packed, patch, {true, step})};
            if (packed.loose.width * packed.loose.height > 1) // one texel has no edges, and so no haze under it
                layers.push_back(faults_in({all.begin(), image}, packed, patch, {true, step}));
            for (const Faults& faults : layers) {
                CHECK(faults.misplaced == 0);
                CHECK(faults.red < 0.01);
                CHECK(faults.channel < 5);
            }
        }
    }

    TEST_CASE("odd numbers keep the mesh inside a frame, and allocate nothing") {
        constexpr std::array odd{support::not_a_number, support::infinity, -1e30f, 1e14f, -3.0f, 0.0f, 1e-40f, 1.0f};
        for (int seed = 0; seed < support::seeds(300); ++seed) {
            CAPTURE(seed);
            Random random{seed};
            const Packed packed = pack(random, seed % 2);
            p3::Blit blit = any_blit(random);
            p3::Patch patch = any_patch(random);
            p3::Mesh mesh;
            mesh.add(packed.sheet);
            mesh.fill({0, 1, 0, 1, 0, 1}, loud);
            mesh.clear();
            for (float* number : {&blit.source.left, &blit.source.bottom, &blit.target.right, &blit.target.top,
                                  &patch[0].x, &patch[1].u, &patch[2].v, &patch[3].y})
                if (random.chance(0.3)) *number = odd.at(static_cast<std::size_t>(random.whole(0, 7)));
            const auto draw = [&] {
                mesh.draw(blit);
                mesh.draw_patch(7, patch);
            };
            CHECK(support::allocations_in(draw).count == 0);
            CHECK(std::all_of(mesh.vertices().begin(), mesh.vertices().end(), [&](const Corner& at) {
                const Picture& texture = packed.texture;
                return p3::is_finite(at.x + at.y) && p3::within(at.u, 0, 1) && p3::within(at.v, 0, 1) &&
                       bilinear(texture, 1.0 * at.u * texture.width, 1.0 * at.v * texture.height)[0] < 0.01;
            }));
        }
    }

    TEST_CASE("two sheets become one atlas") {
        Random random{1};
        const Packed cars = pack(random, 0);
        Packed trees = pack(random, 1);
        trees.sheet.regions[0].id = 8;
        std::vector<p3::AtlasImage> all = p3::cut_sheet(cars.sheet, cars.texture.pixels);
        for (const p3::AtlasImage& image : p3::cut_sheet(trees.sheet, trees.texture.pixels)) all.push_back(image);
        const p3::Atlas atlas = p3::pack_atlas(all);
        const p3::Atlas goal = p3::pack_atlas({{7, cars.loose.pixels, cars.loose.width, cars.loose.height},
                                               {8, trees.loose.pixels, trees.loose.width, trees.loose.height}});
        CHECK(atlas.pixels == goal.pixels);
    }

    TEST_CASE("a bad sheet is refused by name, and the canvas keeps its images") {
        const std::vector<Color> pixels(8, loud);
        Color pixel;
        p3::Canvas canvas{{&pixel, 1}, 1, 1};
        canvas.set_image(0, std::array{p3::white}, 1, 1);
        const auto refused = [&](const p3::Region& region, std::size_t count, const char* error) {
            const p3::Sheet sheet{4, 2, {{0, 0, 0, 1, 1}, region}};
            CHECK(p3::error_in(sheet, {pixels.data(), count}) == error);
            CHECK_THROWS_WITH_AS(canvas.add(sheet, {pixels.data(), count}), error, std::invalid_argument);
        };
        refused({1, 0, 0, 4, 2}, 7, "sheet: number of pixels is 7; allowed: 8 to 8");
        refused({1, 0, 0, 4, 2, true}, 8, "region 1: width (rotated) is 4; allowed: 1 to 2");
        refused({1, 1, 0, 2, 4, true}, 8, "region 1: height (rotated) is 4; allowed: 1 to 3");
        refused({1, 0, 0, 4, 2, false, {0, -1, 0, 0}}, 8, "region 1: margins.top is -1; allowed: 0 to 16382");
        refused({1, 0, 0, 4, 2, false, {380, 0, INT_MAX, 0}}, 8,
                "region 1: margins.right is 2147483647; allowed: 0 to 16000");
        refused({1, 0, 0, 4, 2, false, {4996, 4998, 0, 0}}, 8,
                "sheet: number of texels in its images, with their margins, is 25000256; allowed: 0 to 16777224");
        canvas.draw({.id = 0, .target = {0, 0, 1, 1}});
        CHECK(pixel == p3::white);
    }

    TEST_CASE("many thin frames count for the memory that their rows take") {
        p3::Sheet sheet{1, 1};
        for (int id = 0; id < 64; ++id) sheet.regions.push_back({id, 0, 0, 1, 1, false, {0, 0, 0, p3::max_pixels - 1}});
        CHECK(p3::error_in(sheet, std::array{loud}).empty());
        sheet.regions.push_back({64, 0, 0, 1, 1});
        CHECK_FALSE(p3::error_in(sheet, std::array{loud}).empty());
        CHECK(p3::error_in(sheet).empty()); // a mesh takes no memory for margins
    }

} // TEST_SUITE
