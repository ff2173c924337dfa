// The canvas against pictures worked out in doubles, a pixel at a time.

#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/random.hpp"

#include <pseudo3d/canvas.hpp>

#include <filesystem>
#include <fstream>

namespace {

namespace p3 = pseudo3d;
using p3::Color;
using support::Random;

static_assert(p3::BandPainter<p3::Canvas> && p3::GradientPainter<p3::Canvas> && p3::TexturePainter<p3::Canvas>);

/// Whether a Canvas can be made over such pixels, or pointed at them.
template <class Pixels>
constexpr bool makes_canvas = std::is_constructible_v<p3::Canvas, Pixels, int, int>;
template <class Pixels>
constexpr bool sets_target = requires(p3::Canvas canvas) { canvas.set_target(std::declval<Pixels>(), 1, 1); };

template <class Buffer>
constexpr bool taken_unless_temporary =
    makes_canvas<Buffer&> && sets_target<Buffer&> && !makes_canvas<Buffer> && !sets_target<Buffer>;

static_assert(taken_unless_temporary<std::vector<Color>> && taken_unless_temporary<std::array<Color, 4>>);
static_assert(taken_unless_temporary<Color[4]>);
static_assert(makes_canvas<std::span<Color>> && sets_target<std::span<Color>>, "a span owns nothing");
static_assert(std::is_nothrow_move_constructible_v<p3::Canvas> && std::is_copy_constructible_v<p3::Canvas>);

using Exact = std::array<double, 4>; ///< premultiplied, 0 to 255

constexpr Color black{0, 0, 0}, slate{40, 90, 160}, guard{1, 2, 3, 4};

Exact exact(Color c) { return {c.r * c.a / 255.0, c.g * c.a / 255.0, c.b * c.a / 255.0, c.a * 1.0}; }

Exact plus(Exact sum, const Exact& more, double share) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += more[i] * share;
    return sum;
}

Exact times(Exact color, const Exact& tint) {
    for (std::size_t i = 0; i < color.size(); ++i) color[i] *= tint[i] / 255;
    return color;
}

Color random_color(Random& random, bool opaque) {
    const auto channel = [&] { return static_cast<std::uint8_t>(random.whole(0, 255)); };
    return {channel(), channel(), channel(), opaque ? std::uint8_t{255} : channel()};
}

/// Binary PPM files in the temporary folder; returns how their names start.
std::string write_pictures(int width, int height, const std::array<std::string, 3>& pictures) {
    const std::string start = (std::filesystem::temp_directory_path() / "pseudo3d_canvas_").string();
    const std::array names{"expected", "actual", "difference"};
    for (std::size_t i = 0; i < names.size(); ++i)
        std::ofstream{start + names[i] + ".ppm", std::ios::binary} << "P6 " << width << ' ' << height << " 255\n"
                                                                   << pictures[i];
    return start;
}

/// A canvas of one colour, with guard pixels between its rows and none after its last.
struct Screen {
    int width, height, stride = width + 3;
    std::vector<Color> pixels = std::vector<Color>(static_cast<std::size_t>(stride * height - 3), guard);
    p3::Canvas canvas{pixels, width, height, stride};

    Screen(int columns, int rows) : width{columns}, height{rows} { canvas.clear(slate); }

    [[nodiscard]] Color at(int x, int y) const { return pixels.data()[y * stride + x]; }

    [[nodiscard]] bool guarded() const {
        for (int i = 0; i < static_cast<int>(pixels.size()); ++i)
            if (i % stride >= width ? pixels.data()[i] != guard : pixels.data()[i].a != 255) return false;
        return true;
    }

    /// Requires `drawn(x, y)` over the slate, wherever that gives a value.
    template <class Drawn>
    void shows(double tolerance, Drawn drawn) const {
        std::array<std::string, 3> pictures;
        double worst = 0;
        for (int i = 0; i < width * height; ++i) {
            const Exact actual = exact(at(i % width, i / width));
            const std::optional<Exact> above = drawn(i % width, i / width);
            const Exact expected = above ? plus(*above, exact(slate), 1 - (*above)[3] / 255) : actual;
            for (std::size_t k = 0; k < 3; ++k) {
                const double error = std::abs(actual[k] - expected[k]);
                worst = std::max(worst, error);
                const Exact shades{expected[k], actual[k], std::min(error * 16, 255.0)};
                for (std::size_t n = 0; n < pictures.size(); ++n)
                    pictures[n] += static_cast<char>(std::lround(shades[n]));
            }
        }
        REQUIRE(guarded());
        if (worst > tolerance) FAIL("off by ", worst, "; see ", write_pictures(width, height, pictures), "*.ppm");
    }
};

struct Picture {
    int width = 0, height = 0;
    std::vector<Color> texels{};

    [[nodiscard]] Exact at(double x, double y) const {
        const auto index = [](double place, int size) {
            return std::clamp(static_cast<int>(std::floor(place)), 0, size - 1);
        };
        return exact(texels.data()[index(y, height) * width + index(x, width)]);
    }

    /// In crisp mode, nothing where rounding could pick either of two texels.
    [[nodiscard]] std::optional<Exact> sample(double u, double v, bool crisp) const {
        const double x = u * width, y = v * height;
        if (crisp) return at(x - 0.01, y - 0.01) == at(x + 0.01, y + 0.01) ? std::optional{at(x, y)} : std::nullopt;
        const double right = x - 0.5 - std::floor(x - 0.5), down = y - 0.5 - std::floor(y - 0.5);
        const auto line = [&](double row) {
            return plus(plus({}, at(x - 0.5, row), 1 - right), at(x + 0.5, row), right);
        };
        return plus(plus({}, line(y - 0.5), 1 - down), line(y + 0.5), down);
    }
};

/// Noise in clear, opaque and translucent stretches, which are long enough for the canvas to treat each apart.
Picture random_picture(Random& random, int widest, int tallest) {
    Picture picture{random.whole(1, widest), random.whole(1, tallest)};
    const bool opaque = random.chance(0.3);
    std::vector<int> kinds{random.whole(0, 2)};
    for (int x = 1; x < picture.width; ++x) kinds.push_back(random.chance(0.04) ? random.whole(0, 2) : kinds.back());
    for (int y = 0; y < picture.height; ++y) {
        for (const int kind : kinds) {
            picture.texels.push_back(random_color(random, opaque || kind == 1));
            if (!opaque && (kind == 0 || random.chance(0.003))) picture.texels.back().a = 0;
        }
    }
    return picture;
}

double shared(double pixel, double from, double to) {
    return std::max(0.0, std::min(pixel + 1, to) - std::max(pixel, from));
}

/// The share of a pixel that a trapezoid covers, from 400 level lines across it.
double coverage(const p3::Trapezoid& shape, int x, int y, bool crisp) {
    const auto line = [&](double row) {
        const double t = (row - shape.top) / (double{shape.bottom} - shape.top);
        return std::array{shape.top_left + (shape.bottom_left - shape.top_left) * t,
                          shape.top_right + (shape.bottom_right - shape.top_right) * t};
    };
    if (crisp)
        return y + 0.5 >= shape.top && y + 0.5 < shape.bottom && x + 0.5 >= line(y + 0.5)[0] &&
                       x + 0.5 < line(y + 0.5)[1]
                   ? 1
                   : 0;
    const double height = shared(y, shape.top, shape.bottom);
    double sum = 0;
    for (int i = 0; i < 400 && height > 0; ++i) {
        const auto [left, right] = line(std::max<double>(y, shape.top) + height * (i + 0.5) / 400);
        sum += shared(x, left, right);
    }
    return sum * height / 400;
}

/// u, v and the premultiplied colour of a patch at a pixel's centre.
struct Inside {
    double margin = -1, u = 0, v = 0;
    Exact color{};
};

Inside inside(const p3::Patch& patch, double x, double y) {
    Inside best;
    for (const std::size_t second : {1U, 2U}) {
        const std::array corners{patch[0], patch[second], patch[second + 1]};
        const auto area = [&](std::size_t i) {
            const p3::Corner &a = corners[(i + 1) % 3], &b = corners[(i + 2) % 3];
            return (a.x - x) * (b.y - y) - (b.x - x) * (a.y - y);
        };
        Inside found{.margin = 1};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const double share = area(i) / (area(0) + area(1) + area(2));
            const Color c = corners[i].color;
            found = {std::min(found.margin, share), found.u + share * corners[i].u, found.v + share * corners[i].v,
                     plus(found.color, {c.r * 1.0, c.g * 1.0, c.b * 1.0, c.a * 1.0}, share)};
        }
        if (found.margin > best.margin) best = found;
    }
    best.color = times(best.color, {best.color[3], best.color[3], best.color[3], 255});
    return best;
}

/// Covers a canvas of up to 8 by 8 with every operation, in black or with image 0.
void use_every_operation(p3::Canvas& canvas) {
    const p3::Blit blit{.target = {0, 0, 8, 8}};
    p3::Patch patch{{{0, 0, 0, 0, black}, {8, 0, 1, 0, black}, {8, 8, 1, 1, black}, {0, 8, 0, 1, black}}};
    canvas.clear(black);
    canvas.fill({0, 8, 0, 8, 0, 8}, black);
    canvas.fill_band({0, 8, std::array{p3::Border{0, 0}, p3::Border{8, 8}}, std::array{black}});
    canvas.fill_patch(patch);
    patch[0].color.a = 0;
    canvas.fill_patch(patch);
    canvas.draw_patch(0, patch);
    canvas.draw_columns({&blit, 1}, black);
    canvas.draw_repeats(0, {0, 0, 8}, {}, p3::white, black);
    canvas.draw(blit);
}

} // namespace

TEST_SUITE("canvas") {

    TEST_CASE("a trapezoid covers each pixel by its area, or by its centre when crisp") {
        Random random{1};
        for (int round = 0; round < 300; ++round) {
            Screen screen{random.whole(1, 45), 9};
            const bool crisp = round % 4 == 0;
            const auto pair = [&] {
                const float left = random.number(-30, 50);
                return std::array{left, left + random.number(0, random.chance(0.3) ? 1 : 60)};
            };
            const float top = random.number(-3, 8), height = random.number(0.01, random.chance(0.4) ? 1.5 : 12);
            const auto upper = pair(), lower = round % 3 == 0 ? upper : pair();
            const p3::Trapezoid shape{top, top + height, upper[0], upper[1], lower[0], lower[1]};
            const Color color = random_color(random, round % 2 == 0);
            screen.canvas.set_crisp(crisp);
            screen.canvas.fill(shape, color);
            screen.shows(3, [&](int x, int y) { return plus({}, exact(color), coverage(shape, x, y, crisp)); });
        }
    }

    TEST_CASE("an edge that is nearly level, or nearly upright, covers each pixel by its area too") {
        Random random{6};
        for (int round = 0; round < 60; ++round) {
            Screen screen{random.whole(1, 45), 4};
            const float run = std::pow(10.0f, random.number(-6, 2)), left = random.number(0, 20);
            const float right = left + random.number(0, 9);
            const p3::Trapezoid shape{0, 4, left - run, right - run, left + run, right + run};
            screen.canvas.fill(shape, p3::white);
            screen.shows(2, [&](int x, int y) { return plus({}, exact(p3::white), coverage(shape, x, y, false)); });
        }
    }

    TEST_CASE("a band shares each pixel among its colours, with nothing of what was under it") {
        Random random{2};
        for (int round = 0; round < 60; ++round) {
            Screen screen{41, 5};
            const bool crisp = round % 4 == 0;
            std::vector<p3::Border> borders{{random.number(-20, 10), random.number(-20, 10)}};
            std::vector<Color> colors;
            for (int i = random.whole(1, 9); i > 0; --i) {
                const double most = random.chance(0.5) ? 0.7 : 20;
                borders.push_back(
                    {borders.back().top + random.number(0, most), borders.back().bottom + random.number(0, most)});
                colors.push_back(random_color(random, round % 3 > 0));
            }
            screen.canvas.set_crisp(crisp);
            screen.canvas.fill_band({1, 4, borders, colors});
            screen.shows(3, [&](int x, int y) {
                Exact sum{};
                for (std::size_t i = 0; i < colors.size(); ++i) {
                    const p3::Border a = borders[i], b = borders[i + 1];
                    sum = plus(sum, exact(colors[i]), coverage({1, 4, a.top, b.top, a.bottom, b.bottom}, x, y, crisp));
                }
                return sum;
            });
        }
    }

    TEST_CASE("a blit is the image, filtered, tinted, clamped at its edges and cut by its target") {
        Random random{3};
        for (int round = 0; round < 400; ++round) {
            Screen screen{random.whole(1, 150), 10};
            const bool crisp = round % 4 == 0;
            const Picture picture = random_picture(random, round % 2 == 0 ? 140 : 5, 6);
            p3::Blit blit{.id = -7, .mirrored = random.chance(0.5)};
            if (random.chance(0.5))
                blit.source = {random.number(-0.1, 0.4), random.number(0, 0.4), random.number(0.6, 1.1), 0.9f};
            if (random.chance(0.4)) blit.tint = random_color(random, random.chance(0.5));
            const p3::Rect from = blit.source;
            const float left = random.number(-30, 20), top = random.number(-2, 3);
            const p3::Rect to{left, top,
                              left + from.width() * random.number(0.8 * picture.width, 2 * picture.width + 30),
                              top + from.height() * random.number(0.8 * picture.height, 14)};
            blit.target = to;
            screen.canvas.set_crisp(crisp);
            screen.canvas.set_image(blit.id, picture.texels, picture.width, picture.height);
            screen.canvas.draw(blit);
            screen.shows(4, [&](int x, int y) -> std::optional<Exact> {
                const double across = std::clamp((x + 0.5 - to.left) / to.width(), 0.0, 1.0),
                             down = std::clamp((y + 0.5 - to.top) / to.height(), 0.0, 1.0);
                const auto texel = picture.sample(from.left + from.width() * (blit.mirrored ? 1 - across : across),
                                                  from.top + from.height() * down, crisp);
                const double centred = across > 0 && across < 1 && down > 0 && down < 1 ? 1 : 0;
                if (!texel) return {};
                return plus({}, times(*texel, exact(blit.tint)),
                            crisp ? centred : shared(x, to.left, to.right) * shared(y, to.top, to.bottom));
            });
        }
    }

    TEST_CASE("colour, and the place in an image, run linearly over a patch") {
        Random random{4};
        for (int round = 0; round < 300; ++round) {
            Screen screen{random.whole(30, 70), 24};
            const bool crisp = round % 4 == 0, textured = round % 3 > 0, level = random.chance(0.3),
                       even = random.chance(0.5);
            const Picture picture = random_picture(random, 7, 5);
            const Color tint = random.chance(0.5) ? p3::white : random_color(random, random.chance(0.5));
            const auto corner = [&](float right, float down) {
                return p3::Corner{right * 55 + random.number(-6, 6), down * 22 + (level ? 0.3f : random.number(-3, 3)),
                                  round % 5 < 2 ? 1 - right : right, down, even ? tint : random_color(random, false)};
            };
            const p3::Patch patch{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
            screen.canvas.set_crisp(crisp);
            screen.canvas.set_image(0, picture.texels, picture.width, picture.height);
            textured ? screen.canvas.draw_patch(0, patch) : screen.canvas.fill_patch(patch);
            screen.shows(textured ? 5.5 : 4, [&](int x, int y) -> std::optional<Exact> {
                const Inside at = inside(patch, x + 0.5, y + 0.5);
                const auto texel = textured ? picture.sample(at.u, at.v, crisp) : exact(p3::white);
                if (std::abs(at.margin) < 1e-4 || !texel) return {};
                return at.margin > 0 ? times(*texel, at.color) : Exact{};
            });
        }
    }

    TEST_CASE("a patch of one colour covers the centres in its two triangles, whatever its shape") {
        Random random{7};
        for (int round = 0; round < 400; ++round) {
            Screen screen{random.whole(1, 50), 12};
            const Color color = random_color(random, round % 4 > 0);
            const auto corner = [&] { return p3::Corner{random.number(-15, 65), random.number(-5, 17), 0, 0, color}; };
            p3::Patch patch{corner(), corner(), corner(), corner()};
            if (round % 5 == 0) patch[1].y = patch[0].y;
            screen.canvas.fill_patch(patch);
            screen.shows(color.a == 255 ? 0 : 3, [&](int x, int y) -> std::optional<Exact> {
                Exact sum{};
                for (const std::size_t i : {1U, 2U}) { // where they overlap, a translucent colour is blended twice
                    const p3::Patch triangle{patch[0], patch[i], patch[i + 1], patch[i]};
                    const double margin = inside(triangle, x + 0.5, y + 0.5).margin;
                    if (std::abs(margin) < 1e-4) return {};
                    if (margin > 0) sum = plus(exact(color), sum, 1 - color.a / 255.0);
                }
                return sum;
            });
        }
    }

    TEST_CASE("patches of one colour tile with each other and with gradients, even through pixel centres") {
        constexpr Color half_black{0, 0, 0, 128};
        Random random{8};
        for (int round = 0; round < 100; ++round) {
            std::array<std::array<p3::Corner, 6>, 6> grid{};
            const auto place = [&](std::size_t i) {
                const float shift = round % 2 == 0 ? random.number(-3, 3) : static_cast<float>(random.whole(-5, 5)) / 2;
                return static_cast<float>(i) * 14 - 5 + shift;
            };
            for (std::size_t i = 0; i < 36; ++i) grid[i / 6][i % 6] = {place(i % 6), place(i / 6), 0, 0, half_black};
            Screen screen{60, 60};
            for (std::size_t i = 0; i < 25; ++i) {
                const std::size_t row = i / 5, column = i % 5;
                p3::Patch patch{grid[row][column], grid[row][column + 1], grid[row + 1][column + 1],
                                grid[row + 1][column]};
                if (random.chance(0.4)) patch[0].color.r = 1;
                if (random.chance(0.5)) std::swap(patch[1], patch[3]);
                screen.canvas.fill_patch(patch);
            }
            screen.shows(2, [&](int, int) { return exact(half_black); }); // blended neither twice nor never
        }
    }

    TEST_CASE("a patch too long and thin for its arithmetic still shows only texels of its image") {
        Random random{9};
        Screen screen{24, 9};
        screen.canvas.set_image(0, std::vector<Color>(std::size_t{55} * 4, slate), 55, 4);
        for (int round = 0; round < 4000; ++round) {
            const auto corner = [&] {
                return p3::Corner{random.number(-5, 25), random.number(-3, 12), random.number(0, 1),
                                  random.number(0, 1)};
            };
            p3::Patch patch{corner(), corner(), corner(), corner()};
            patch[0].x = std::pow(10.0f, random.number(6, 10));
            patch[0].y = -patch[0].x;
            screen.canvas.set_crisp(round % 3 == 0);
            screen.canvas.draw_patch(0, patch);
            REQUIRE(std::count(screen.pixels.begin(), screen.pixels.end(), slate) == 24 * 9);
        }
    }

    TEST_CASE("clear texels leave no fringe, and parts that meet on whole pixels leave no seam") {
        Screen screen{40, 12};
        screen.canvas.clear(p3::white);
        screen.canvas.set_image(0, std::array{p3::white, Color{0, 0, 0, 0}, Color{0, 0, 0, 0}, p3::white}, 2, 2);
        screen.canvas.draw({.target = {0.3f, 0.6f, 37.2f, 11.1f}});
        screen.canvas.draw({.target = {2.3f, 0.6f, 3.2f, 1.1f}});
        screen.shows(0, [](int, int) { return exact(p3::white); });

        screen.canvas.clear(slate);
        screen.canvas.set_image(0, std::array{black, black, black}, 3, 1);
        screen.canvas.fill({0, 4, 0, 40, 0, 40}, black);
        screen.canvas.fill({4, 12, 0, 9, 0, 9}, black);
        screen.canvas.draw({.target = {9, 4, 23, 12}});
        screen.canvas.draw({.target = {23, 4, 40, 12}, .mirrored = true});
        screen.shows(0, [](int, int) { return exact(black); });
    }

    TEST_CASE("a tint leaves a flat image flat, and never wraps white round to black") {
        Screen screen{9, 256};
        const std::array whites{p3::white, p3::white, p3::white, Color{0, 0, 0, 0}};
        screen.canvas.set_image(0, whites, 1, 2);
        screen.canvas.set_image(1, whites, 1, 4);
        for (int shade = 0; shade < 256; ++shade) {
            const auto level = static_cast<std::uint8_t>(shade);
            screen.canvas.draw({.target = {0, 0, 9, 256}, .tint = {level, level, level}});
            for (int y = 1; y < 256; ++y) REQUIRE(screen.at(4, y) == screen.at(4, 0));
            CHECK_NEAR(screen.at(4, 0).r, shade, 1);

            screen.canvas.clear(p3::white);
            screen.canvas.draw({.id = 1, .target = {0.3f, 0.4f, 8.6f, 255.7f}, .tint = {255, 254, 253, level}});
            for (int y = 0; y < 256; ++y) REQUIRE(std::min(screen.at(4, y).g, screen.at(4, y).b) > 250);
            REQUIRE(screen.guarded());
        }
    }

    TEST_CASE("a source thinner than a texel stretches the last row") {
        Screen screen{20, 9};
        screen.canvas.set_image(0, std::array{black, black, p3::white}, 1, 3);
        screen.canvas.draw({.source = {0, 1 - 1.0f / 16384, 1, 1}, .target = {0, 0, 20, 9}});
        screen.shows(0, [](int, int) { return exact(p3::white); });
    }

    TEST_CASE("a far sprite keeps its brightness as it moves and shrinks") {
        std::vector<Color> stripes;
        for (int i = 0; i < 128 * 96; ++i) stripes.push_back(i % 4 == 0 && i / 128 % 2 == 0 ? p3::white : black);
        Screen screen{40, 40};
        screen.canvas.set_image(0, stripes, 128, 96);
        for (int step = 0; step < 200; ++step) {
            const float side = 30 - static_cast<float>(step) / 7, left = static_cast<float>(step % 17) / 17;
            screen.canvas.clear(black);
            screen.canvas.draw({.target = {left, 1, left + side, 1 + side}});
            double light = 0;
            for (int y = 0; y < 40; ++y)
                for (int x = 0; x < 40; ++x) light += screen.at(x, y).r;
            CHECK_NEAR(light / side / side, 255.0 / 8, 1);
        }
    }

    TEST_CASE("a patch that shrinks an image one way blurs it that way only") {
        std::vector<Color> texels; // red stripes across, and a green right half
        for (int i = 0; i < 16 * 64; ++i)
            texels.push_back(
                {static_cast<std::uint8_t>(i / 16 % 2 * 200), static_cast<std::uint8_t>(i % 16 / 8 * 200), 0});
        Screen screen{16, 7};
        screen.canvas.set_image(0, texels, 16, 64);
        screen.canvas.draw_patch(0, {{{0, 0, 0, 0}, {16, 0, 1, 0}, {16, 7, 1, 1}, {0, 7, 0, 1}}});
        screen.shows(1, [](int x, int) { return Exact{100, x < 8 ? 0.0 : 200.0, 0, 255}; });
    }

    TEST_CASE("any int names an image, and an unknown one draws nothing") {
        Screen screen{4, 1};
        const std::array ids{std::numeric_limits<int>::max(), std::numeric_limits<int>::min(), 5, 6};
        for (const int id : {5, ids[0], ids[1]}) screen.canvas.set_image(id, std::array{black}, 1, 1);
        screen.canvas.set_image(5, std::array{p3::white}, 1, 1);
        float x = 0;
        for (const int id : ids) {
            screen.canvas.draw({.id = id, .target = {x, 0, x + 1, 1}});
            x += 1;
        }
        screen.canvas.draw_patch(6, {{{0, 0}, {4, 0}, {4, 1}, {0, 1}}});
        CHECK(screen.pixels == std::vector{black, black, p3::white, slate});
    }

    TEST_CASE("bad sizes are refused by name, and change nothing") {
        Screen screen{2, 2};
        std::vector<Color> ten(10);
        screen.canvas.set_image(0, std::array{p3::white}, 1, 1);
        CHECK(p3::Canvas::error_in(ten, 4, 2, 6).empty());
        CHECK_THROWS_WITH((p3::Canvas{ten, 4, 3}), "canvas: 10 pixels given; this size needs 12");
        CHECK_THROWS_WITH(screen.canvas.set_target(ten, 4, 2, 7), "canvas: 10 pixels given; this size needs 11");
        CHECK_THROWS_WITH(screen.canvas.set_target(ten, 0, 2), "canvas: width is 0; allowed: 1 to 16384");
        CHECK_THROWS_WITH(screen.canvas.set_target(ten, 1, 16385), "canvas: height is 16385; allowed: 1 to 16384");
        CHECK_THROWS_WITH(screen.canvas.set_target(ten, 4, 2, 3), "canvas: stride is 3; allowed: 4 to 1073741824");
        CHECK_THROWS_WITH(screen.canvas.set_image(0, ten, 4, 4), "image 0: 10 pixels given; this size needs 16");
        CHECK_THROWS_WITH(screen.canvas.set_image(-3, ten, -1, 4), "image -3: width is -1; allowed: 1 to 16384");
        screen.canvas.draw({.target = {0, 0, 2, 2}});
        screen.shows(0, [](int, int) { return exact(p3::white); });
    }

    TEST_CASE("no number makes a stray write, or an opaque canvas translucent") {
        constexpr std::array odd{support::not_a_number,
                                 support::infinity,
                                 -support::infinity,
                                 0.0f,
                                 1.0f,
                                 0.5f,
                                 1e-42f,
                                 1e-20f,
                                 3e38f,
                                 -3e38f,
                                 1e15f,
                                 -1e15f,
                                 3e9f,
                                 -3e9f,
                                 16384.0f};
        Random random{5};
        const auto any = [&](double most) {
            return random.chance(0.25) ? odd.data()[random.whole(0, odd.size() - 1)] : random.number(-most / 4, most);
        };
        for (int round = 0; round < 100; ++round) {
            Screen screen{random.whole(1, 21), random.whole(1, 9)};
            const Picture picture = random_picture(random, 90, 9);
            screen.canvas.set_image(0, picture.texels, picture.width, picture.height);
            screen.canvas.set_image(1, std::vector<Color>(15, p3::white), 5, 3);
            screen.canvas.set_crisp(round % 3 == 0);
            for (int i = 0; i < 200; ++i) {
                const Color color = random_color(random, i % 2 == 0);
                const auto corner = [&] {
                    return p3::Corner{any(25), any(12), any(1), any(1),
                                      i % 3 == 0 ? random_color(random, false) : color};
                };
                const std::array borders{p3::Border{any(25), any(25)}, p3::Border{any(25), any(25)},
                                         p3::Border{any(25), any(25)}};
                const std::vector<Color> colors(static_cast<std::size_t>(i % 5), color);
                screen.canvas.fill({any(12), any(12), any(25), any(25), any(25), any(25)}, color);
                screen.canvas.fill_band({i % 2 == 0 ? std::numeric_limits<int>::min() : 3,
                                         i % 3 == 0 ? std::numeric_limits<int>::max() : 2, borders, colors});
                screen.canvas.draw(
                    {0, {any(0.5), any(0.5), any(2), any(2)}, {any(9), any(5), any(25), any(12)}, i % 3 == 0, color});
                screen.canvas.fill_patch({corner(), corner(), corner(), corner()});
                screen.canvas.draw_patch(0, {corner(), corner(), corner(), corner()});
                const auto left = static_cast<float>(i % 20);
                const p3::Blit column{1, {any(0.5), any(0.5), any(2), any(2)}, {left, any(5), left + 5, any(12)}};
                screen.canvas.draw_columns({&column, 1}, black);
                screen.canvas.draw_repeats(1, {i % 9, i % 7 - 3, 30, {any(1), any(1)}, {any(1), any(1)}},
                                           {any(1), any(1)}, color, black);
                REQUIRE(screen.guarded());
            }
        }
    }

    TEST_CASE("the widest canvas shows the widest image") {
        std::vector<Color> texels;
        for (int x = 0; x < p3::max_pixels; ++x) texels.push_back({static_cast<std::uint8_t>(x), 0, 0});
        const auto ramp = [](int x, int) { return Exact{x % 256 * 1.0, 0, 0, 255}; };
        Screen screen{p3::max_pixels, 2};
        screen.canvas.set_image(0, texels, p3::max_pixels, 1);
        screen.canvas.draw({.target = {0, 0, 16384, 1}});
        screen.canvas.draw_patch(0, {{{0, 1, 0, 0}, {16384, 1, 1, 0}, {16384, 2, 1, 1}, {0, 2, 0, 1}}});
        screen.shows(0, ramp);
    }

    TEST_CASE("a move takes the pixels and images along, and leaves a canvas that draws nothing until it is set up") {
        for (const bool by_assignment : {false, true}) {
            Screen old{8, 8}, other{8, 8};
            old.canvas.set_image(0, std::array{p3::white}, 1, 1);
            p3::Canvas& emptied = old.canvas;
            std::optional<p3::Canvas> moved;
            if (by_assignment) moved = other.canvas;
            moved = std::move(old.canvas);

            CHECK(emptied.width() == 0);
            CHECK(emptied.height() == 0);
            use_every_operation(emptied);
            old.shows(0, [](int, int) { return Exact{}; });
            use_every_operation(*moved);
            old.shows(0, [](int, int) { return exact(p3::white); });

            emptied.set_target(other.pixels, 8, 8, other.stride);
            use_every_operation(emptied);
            other.shows(0, [](int, int) { return exact(black); });
            emptied.set_image(0, std::array{slate}, 1, 1);
            use_every_operation(emptied);
            other.shows(0, [](int, int) { return exact(slate); });
        }
    }

    TEST_CASE("frames go into one buffer after another with no allocation, and cover it") {
        const p3::Track track =
            p3::TrackBuilder{}.section({.segments = 200, .curve = 3, .rise = 900}).props({.offset = 2}, {}).build();
        p3::Projector projector;
        const p3::Frame& frame = projector.project(track, p3::chase(track, {}), {160, 90});
        const std::vector<Color> tree(64, black);
        const int tree_id = 0;
        std::vector<Color> texture(std::size_t{160} * 90, guard), wider(std::size_t{192} * 90, guard);
        const auto upload = [&](const void* from, int pitch) {
            std::memcpy(texture.data(), from, static_cast<std::size_t>(pitch) * 90);
        };

        std::vector<p3::Color> pixels(160 * 90);
        p3::Canvas canvas{pixels, 160, 90};
        canvas.set_image(tree_id, tree, 8, 8);
        const support::Allocations used = support::allocations_in([&] {
            p3::paint(frame, p3::Theme{}, canvas);
            upload(pixels.data(), 160 * 4); // the pitch is in bytes

            canvas.set_target(wider, 160, 90, 192);
            p3::paint(frame, p3::Theme{}, canvas);
            p3::paint_rotated({.x = 80, .y = 80, .width = 30, .height = 30, .clip_y = 90}, 20, canvas.viewport().rect(),
                              canvas);
        });
        CHECK(used.count == 0);
        CHECK(texture == pixels);
        CHECK(std::count_if(wider.begin(), wider.end(), [](Color pixel) { return pixel.a == 255; }) == 160 * 90);
        CHECK(std::count(wider.begin(), wider.end(), guard) == 32 * 90);
    }

} // TEST_SUITE
