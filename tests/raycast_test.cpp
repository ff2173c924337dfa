#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/painters.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/mesh.hpp>
#include <pseudo3d/raycast.hpp>

#include <cfenv>

namespace {

namespace p3 = pseudo3d;
namespace rc = p3::raycast;
using support::Random;

template <class P>
constexpr bool projects = requires(const rc::Map& map) { std::declval<P>().project(map, {}, {}); };
static_assert(projects<rc::Projector&> && !projects<rc::Projector> && !projects<const rc::Projector>);
static_assert(std::same_as<decltype(std::declval<rc::Map&>().data()), const rc::MapData&>);
static_assert(std::same_as<decltype(std::declval<rc::Map>().data()), rc::MapData>);
static_assert(std::same_as<decltype(rc::Projector{}.options()), rc::ProjectorOptions>);
static_assert(std::same_as<decltype(rc::Theme{}.surface(1)), rc::Surface>);

constexpr p3::Color unpainted{255, 0, 255, 0};
constexpr double degree = 3.14159265358979323846 / 180;

/// Walls in a `fraction` of the cells and, if `closed`, all round.
rc::Map random_map(Random& random, int width, int height, double fraction, bool closed) {
    rc::MapData data{width, height};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const bool border = closed && (x == 0 || y == 0 || x == width - 1 || y == height - 1);
            data.cells.push_back(static_cast<std::uint8_t>(border || random.chance(fraction) ? random.whole(1, 9) : 0));
        }
    }
    return rc::Map{data};
}

rc::Map room(int width, int height) {
    Random random{1};
    return random_map(random, width, height, 0, true);
}

rc::Pose random_pose(Random& random, const rc::Map& map) {
    for (;;) {
        const rc::Pose pose{random.real(0, map.width()), random.real(0, map.height()), random.real(-360, 720)};
        if (map.at(static_cast<int>(pose.x), static_cast<int>(pose.y)) == 0) return pose;
    }
}

/// Intersects the ray with every cell. `way` is 1 long, and along neither axis.
std::optional<rc::Hit> oracle(const rc::Map& map, rc::Vector from, rc::Vector way) {
    std::optional<rc::Hit> best;
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const auto [x_in, x_out] = std::minmax({(x - from.x) / way.x, (x + 1 - from.x) / way.x});
            const auto [y_in, y_out] = std::minmax({(y - from.y) / way.y, (y + 1 - from.y) / way.y});
            const double in = std::max(x_in, y_in);
            if (map.at(x, y) == 0 || in < 0 || in > std::min(x_out, y_out) || (best && best->distance < in)) continue;
            const auto u = static_cast<float>(from.x + way.x * in - x), v = static_cast<float>(from.y + way.y * in - y);
            const auto hit = [&](rc::Face face, float along) { return rc::Hit{in, x, y, map.at(x, y), face, along}; };
            if (x_in > y_in)
                best = way.x > 0 ? hit(rc::Face::west, v) : hit(rc::Face::east, 1 - v);
            else
                best = way.y > 0 ? hit(rc::Face::north, 1 - u) : hit(rc::Face::south, u);
        }
    }
    return best;
}

double clearance(const rc::Map& map, const rc::Pose& pose) {
    double least = 1e9;
    for (int y = 0; y < map.height(); ++y)
        for (int x = 0; x < map.width(); ++x)
            if (map.at(x, y) != 0)
                least = std::min(least, std::hypot(std::max({x - pose.x, pose.x - x - 1, 0.0}),
                                                   std::max({y - pose.y, pose.y - y - 1, 0.0})));
    return least;
}

/// A canvas with image 0, whose red is its u and whose green is its v, and image 1, which is plain blue.
struct Picture {
    int width, height;
    std::vector<p3::Color> pixels = std::vector<p3::Color>(static_cast<std::size_t>(width * height), unpainted);
    p3::Canvas canvas{pixels, width, height};

    Picture(int columns, int rows, bool crisp = false) : width{columns}, height{rows} {
        std::vector<p3::Color> ramp;
        for (int y = 0; y < 60; ++y)
            for (int x = 0; x < 100; ++x)
                ramp.push_back(
                    {static_cast<std::uint8_t>((x + 0.5) * 2.55), static_cast<std::uint8_t>((y + 0.5) * 4.25)});
        canvas.set_image(0, ramp, 100, 60);
        canvas.set_image(1, std::array{p3::Color{0, 0, 255}}, 1, 1);
        canvas.set_crisp(crisp);
    }

    [[nodiscard]] p3::Color at(int x, int y) const { return pixels.at(static_cast<std::size_t>(y * width + x)); }
};

/// Hides a canvas's optional operations.
struct Plain {
    p3::Canvas& canvas;
    void fill(const p3::Trapezoid& shape, p3::Color color) { canvas.fill(shape, color); }
    void draw(const p3::Blit& blit) { canvas.draw(blit); }
};

rc::Theme textured(rc::Theme theme = {}) {
    for (rc::Surface& wall : theme.walls) wall.image = 0;
    theme.floor.image = theme.ceiling.image = 0;
    return theme;
}

/// The u and v that a pixel shows, by a ray of its own; none near an edge, or where a pixel spans much of the image.
std::optional<rc::Vector> expected_place(const rc::Map& map, const rc::Pose& pose, double right, double down,
                                         double eye) {
    const double sine = std::sin(pose.heading * degree), cosine = std::cos(pose.heading * degree);
    const rc::Vector ray{sine + right * cosine, right * sine - cosine};
    const double length = std::hypot(ray.x, ray.y);
    const rc::Hit hit = oracle(map, {pose.x, pose.y}, {ray.x / length, ray.y / length}).value();
    double depth = hit.distance / length;
    rc::Vector place{hit.along, 1 - eye + down * depth};
    const bool sideways = hit.face == rc::Face::east || hit.face == rc::Face::west;
    if (std::abs(std::abs(place.y - 0.5) - 0.5) < 0.1 || std::abs(sideways ? ray.x : ray.y) < 0.3) return {};
    if (place.y < 0 || place.y > 1) {
        depth = (down > 0 ? eye : eye - 1) / down;
        place = {p3::wrap(pose.x + ray.x * depth, 1), p3::wrap(pose.y + ray.y * depth, 1)};
    }
    if (depth > 2.5 || std::max(std::abs(place.x - 0.5), std::abs(place.y - 0.5)) > 0.4) return {};
    return place;
}

} // namespace

TEST_SUITE("raycast") {

    TEST_CASE("a map's text gives its cells and its start") {
        const rc::Map map{"123\n4W0\n789"};
        CHECK(map.data().cells == std::vector<std::uint8_t>{1, 2, 3, 4, 0, 0, 7, 8, 9});
        CHECK((map.start().x == 1.5 && map.start().y == 1.5 && map.start().heading == 270));
        CHECK((map.at(2, 0) == 3 && map.at(-1, 0) == 0 && map.at(0, 3) == 0));
        CHECK((rc::Map{"N"}.start().heading == 0 && rc::Map{"e"}.start().heading == 90 &&
               rc::Map{"s"}.start().heading == 180));
        CHECK((rc::Map{"111\n110"}.start().x == 2.5 && rc::Map{"111\n110"}.start().y == 1.5));
    }

    TEST_CASE("a map as people save it is the same map") {
        const rc::Map clean{"1111\n1S20\n1100"};
        for (const char* text :
             {"1111\r\n1S20\r\n1100\r\n", "1111\r1S20\r1100", "\357\273\2771111\n1S20\n1100", "1111  \n1S20\t\n1100 ",
              "\n \n1111\n1S20\n1100\n\n \n", "1111\n1s20\n1100", "1111\n1S2\n11"}) {
            const rc::Map map{text};
            CHECK((map.width() == 4 && map.data().cells == clean.data().cells));
            CHECK((map.start().x == 1.5 && map.start().y == 1.5 && map.start().heading == 180));
        }
    }

    TEST_CASE("a space is outside the map") {
        const rc::Map map{"  111\n1 1N1  \n 2"};
        CHECK(map.width() == 5);
        CHECK(map.data().cells == std::vector<std::uint8_t>{0, 0, 1, 1, 1, 1, 0, 1, 0, 1, 0, 2, 0, 0, 0});
        CHECK((map.start().x == 3.5 && map.start().y == 1.5));
        CHECK_FALSE(rc::cast(map, {0.5, 0.5}, {-1, 0}));
        CHECK_NEAR(rc::cast(map, {-1, 0.5}, {1, 0}).value().distance, 3, 1e-9);
    }

    TEST_CASE("a map with spaces and no start letter starts on its first 0") {
        const rc::Pose start = rc::Map{" 11\n1 111\n11101"}.start();
        CHECK((start.x == 3.5 && start.y == 2.5 && start.heading == 90));
        CHECK(rc::Map{" 1"}.start().x == 0.5);
        CHECK(rc::Map{"11 \n101"}.start().x == 2.5); // with only trailing spaces, it is the first cell of value 0
    }

    TEST_CASE("a map in UTF-16 or UTF-32 is refused by that name, with or without a byte-order mark") {
        for (const std::u32string_view text : {U"111\r\n1N1", U"\ufeff111\r\n1N1", U"\n 1", U"\ufeff"}) {
            for (const int bits : {16, 32}) {
                for (const bool big_endian : {false, true}) {
                    std::string bytes;
                    for (const char32_t letter : text)
                        for (int shift = 0; shift < bits; shift += 8)
                            bytes += static_cast<char>(letter >> (big_endian ? bits - 8 - shift : shift));
                    CHECK(rc::error_in(bytes) ==
                          "the text is UTF-" + std::to_string(bits) + "; save it as UTF-8 or ASCII");
                }
            }
        }
        CHECK(rc::error_in(std::string(8, '\0')).starts_with("line 1, column 1: byte 0"));
    }

    TEST_CASE("temporaries give copies, and what was moved from can still be used") {
        int sum = 0;
        for (const std::uint8_t cell : rc::Map{"123\n4W0"}.data().cells) sum += cell;
        CHECK(sum == 10);

        rc::Map map{"111\n1E2\n111"};
        rc::Projector projector;
        rc::Frame frame = projector.project(map, map.start(), {8, 8});
        // NOLINTBEGIN(bugprone-use-after-move, performance-move-const-arg)
        const rc::Map other_map = std::move(map);
        const rc::Projector other_projector = std::move(projector);
        const rc::Frame other_frame = std::move(frame);
        CHECK((map.at(2, 1) == 2 && other_map.at(2, 1) == 2));
        support::Recorder calls;
        rc::paint(frame, {}, calls);
        rc::paint_map(map, frame, {}, {.viewport = {8, 8}}, calls);
        CHECK(calls.fills.empty());
        CHECK_NEAR(projector.project(map, map.start(), {8, 8}).strips.at(3).depth, 0.5, 1e-6);
        // NOLINTEND(bugprone-use-after-move, performance-move-const-arg)
    }

    TEST_CASE("a bad map is refused with its line and column") {
        std::string tall;
        for (int i = 0; i < rc::max_cells; ++i) tall += "1\n";
        CHECK(rc::error_in(tall).empty());
        CHECK(rc::error_in(std::string(4096, '1')).empty());
        const std::vector<std::pair<std::string, std::string>> cases{
            {"\r\n111\r\n1#1", "line 3, column 2: '#' is unknown"},
            {"\t11", "line 1, column 1: a tab has no fixed width"},
            {"11\n  \n11", "line 2, column 1: a blank line"},
            {"1\xc3\xa9", "line 1, column 2: byte 195"},
            {"1N1\n10e", "line 2, column 3: a second start; the first is at line 1, column 2"},
            {"11\n\n11", "line 2, column 1: a blank line"},
            {"", "line 1, column 1: the map is empty"},
            {" \n\n", "line 1, column 1: the map is empty"},
            {std::string(4097, '1'), "line 1, column 4097: more than 4096 cells"},
            {tall + "1", "line 4097, column 1: more than 4096 rows"}};
        for (const auto& [text, message] : cases) {
            CHECK(rc::error_in(text).substr(0, message.size()) == message);
            CHECK_THROWS_AS(rc::Map{text}, std::invalid_argument);
        }
        CHECK(rc::error_in(rc::MapData{2, 1, {0, 10}}) == "cell 1: value is 10; allowed: 0 to 9");
        CHECK_THROWS_AS(rc::Map(rc::MapData{2, 2, {0, 1}}), std::invalid_argument);
        CHECK_THROWS_AS(rc::Map(rc::MapData{4097, 1}), std::invalid_argument);
        CHECK_THROWS_AS(rc::Projector({.field_of_view = 180}), std::invalid_argument);
        CHECK_THROWS_AS(rc::Projector({.rays = 0}), std::invalid_argument);
    }

    TEST_CASE("a ray along a grid line raises nothing that a floating-point trap would catch") {
        const rc::Map map = room(6, 6);
        const volatile double zero = 0;
        std::feclearexcept(FE_ALL_EXCEPT);
        CHECK(rc::cast(map, {2, 2}, {zero, 1}).value().distance == 3);
        CHECK(rc::cast(map, {2, 2}, {-1, zero}).value().distance == 1);
        CHECK(!rc::cast(map, {2, 2}, {zero, zero}));
        support::Blind painter;
        rc::Projector eye;
        rc::paint(eye.project(map, {2, 2, zero}, {65, 37}), textured(), painter);
        CHECK(std::fetestexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW) == 0);
    }

    TEST_CASE("rays at corners, from outside, from inside a wall and out of the map") {
        CHECK_NEAR(rc::cast(rc::Map{"01\n10"}, {0.5, 0.5}, {1, 1}).value().distance, 0.70711, 1e-5);
        const rc::Map one{"10\n00"};
        CHECK(rc::cast(one, {-0.5, 0.5}, {1, 0}).value().distance == 0.5);
        CHECK(rc::cast(one, {0.5, 900}, {0, -7}).value().distance == 899);
        const rc::Hit inside = rc::cast(one, {0.5, 0.5}, {1, 0.1}).value();
        CHECK((inside.distance == 0 && inside.wall == 1 && inside.face == rc::Face::west));
        CHECK(!rc::cast(one, {1.5, 1.5}, {1, 0.3}));
        CHECK(!rc::cast(one, {-0.5, 0.5}, {1, 0}, 0.4));
        CHECK(!rc::cast(one, {support::not_a_number, 0.5}, {1, 0}));
        CHECK(!rc::cast(one, {-0.5, 0.5}, {support::infinity, 0}));
    }

    TEST_CASE("a shot") {
        const rc::Map map{"1E0002"};
        const rc::Walker walker{map.start()};
        const rc::Pose& pose = walker.pose;
        const std::optional<rc::Hit> hit = rc::cast(map, {pose.x, pose.y}, pose.toward(1));
        REQUIRE(hit);
        CHECK((hit->x == 5 && hit->wall == 2 && hit->face == rc::Face::west));
    }

    TEST_CASE("rays agree with intersecting every cell") {
        Random random{2};
        int hits = 0;
        for (int i = 0; i < 20'000; ++i) {
            const rc::Map map =
                random_map(random, random.whole(1, 12), random.whole(1, 12), random.real(0, 0.5), false);
            const rc::Vector from{random.real(-4, 16), random.real(-4, 16)};
            if (map.at(static_cast<int>(std::floor(from.x)), static_cast<int>(std::floor(from.y))) != 0) continue;
            const double angle = random.real(0, 360) * degree, length = random.real(0.01, 100);
            const auto expected = oracle(map, from, {std::cos(angle), std::sin(angle)});
            const auto hit = rc::cast(map, from, {length * std::cos(angle), length * std::sin(angle)});
            REQUIRE(hit.has_value() == expected.has_value());
            if (!hit) continue;
            ++hits;
            CHECK((hit->x == expected->x && hit->y == expected->y && hit->wall == expected->wall &&
                   hit->face == expected->face));
            CHECK_NEAR(hit->distance, expected->distance, 1e-9);
            CHECK_NEAR(hit->along, expected->along, 1e-6);
        }
        CHECK(hits > 2000);
    }

    TEST_CASE("a walker keeps its rates, stops at a thin wall and slides along it") {
        const rc::Map map{"00100\n00100\n00100\n00100\n00100"};
        rc::Walker walker{{0.5, 0.5, 90}};
        walker.move(map, {3, 0});
        CHECK_NEAR(walker.pose.x, 1.75, 1e-9);
        walker.move(map, {2, 2});
        CHECK_NEAR(walker.pose.x, 1.75, 1e-9);
        CHECK_NEAR(walker.pose.y, 2.5, 1e-9);
        walker.step(map, {.strafe = -1}, 0.5);
        CHECK_NEAR(walker.pose.y, 1, 1e-9);
        walker.step(map, {.walk = -1, .strafe = 1}, 1);
        CHECK_NEAR(std::hypot(walker.pose.x - 1.75, walker.pose.y - 1), 3, 1e-9);
        walker.step(map, {.turn = -1}, 1);
        CHECK_NEAR(walker.pose.heading, 330, 1e-9);
        rc::Walker buried{{2.5, 2.5, 90}};
        buried.step(map, {.walk = 1}, 0.5);
        CHECK(buried.pose.x >= 3.25);
    }

    TEST_CASE("a walker never enters a wall, nor leaves a room whose walls meet only at corners") {
        Random random{3};
        for (int i = 0; i < 60; ++i) {
            const rc::Map map =
                i % 2 == 0 ? random_map(random, 9, 9, 0.3, true) : rc::Map{"00100\n01010\n10N01\n01010\n00100"};
            rc::Walker walker{map.start(), random.real(0.05, 0.49), std::pow(10, random.real(0, 3))};
            for (int k = 0; k < 60; ++k) {
                walker.step(map, {random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)}, random.real(0, 0.5));
                REQUIRE(clearance(map, walker.pose) >= walker.radius - 1e-6);
                if (i % 2 == 1) REQUIRE(std::abs(walker.pose.x - 2.5) + std::abs(walker.pose.y - 2.5) < 2);
            }
        }
    }

    TEST_CASE("walls neither bulge nor bow") {
        rc::Projector projector{{.field_of_view = 90}};
        for (const rc::Strip& strip : projector.project(room(20, 9), {10, 5, 0}, {640, 480}).strips)
            CHECK_NEAR(strip.depth, 4, 1e-5);
        // A wall 1 to the left has its top half a cell above the eye: a line of slope 1/2 to the middle of the view.
        for (const rc::Strip& strip : projector.project(room(20, 90), {2, 88, 0}, {640, 480}).strips)
            if (strip.rect.left < 300) CHECK_NEAR(strip.rect.top, 240 - (320 - strip.rect.left - 0.5) / 2, 0.01);
    }

    TEST_CASE("a face is square, and the strips fill an odd width") {
        for (const float field : {60.0f, 100.0f}) {
            for (const int rays : {641, 9999, 100, 1}) {
                rc::Projector projector{{.field_of_view = field, .rays = rays}};
                const rc::Frame& frame = projector.project(rc::Map{"010"}, {1.5, 4, 0}, {641, 400, 7, 3});
                CHECK(std::ssize(frame.strips) == std::min(rays, 641));
                float edge = 7, wall = 0;
                for (const rc::Strip& strip : frame.strips) {
                    CHECK(strip.rect.left == std::exchange(edge, strip.rect.right));
                    wall += strip.hit ? strip.rect.width() : 0;
                }
                CHECK(edge == 648);
                const double side = 320.5 / std::tan(field / 2 * degree) / 3;
                CHECK_NEAR(frame.strips[frame.strips.size() / 2].rect.height(), side, 0.01);
                if (rays >= 641) CHECK_NEAR(wall, side, 1);
            }
        }
    }

    TEST_CASE("each face has its shade, and fog thickens with depth") {
        rc::Theme theme{
            .floor = {{0, 200, 0}}, .ceiling = {{0, 0, 200}}, .shades = {0.25f, 0.5f, 0.75f, 1}, .haze = {0, 0, 100}};
        theme.walls[0].color = {200, 0, 0};
        const rc::Map map{"11111\n10001\n10001\n10001\n11111"};
        Picture picture{40, 40};
        const auto middle = [&](double heading) {
            rc::Projector eye;
            rc::paint(eye.project(map, {2.5, 2.5, heading}, {40, 40}), theme, picture.canvas);
            return picture.at(20, 20);
        };
        theme.fog = 0;
        CHECK((middle(180).r == 50 && middle(270).r == 100 && middle(0).r == 150 && middle(90).r == 200));
        CHECK((picture.at(20, 0) == theme.ceiling.color && picture.at(20, 39) == theme.floor.color));
        theme.fog = 1;
        theme.fog_depth = 3; // the wall is half way there, where fog is three quarters
        CHECK(support::difference(middle(90), {50, 0, 75}) <= 1);
        theme.walls[0].image = 1;
        CHECK(support::difference(middle(90), {0, 0, 139}) <= 1);
    }

    TEST_CASE("textures lie where a ray through each pixel finds them, with and without the optional operations") {
        Random random{4};
        const rc::Theme theme = textured({.shades = {1, 1, 1, 1}, .fog = 0});
        int checked = 0;
        for (int i = 0; i < 24; ++i) {
            const rc::Map map = random_map(random, 8, 8, 0.15, true);
            const rc::Pose pose = random_pose(random, map);
            const float eye = random.number(0.3, 0.7);
            Picture picture{301, 203, i % 2 == 0};
            rc::Projector projector{{.field_of_view = 90, .eye_height = eye}};
            const rc::Frame& frame = projector.project(map, pose, picture.canvas.viewport());
            Plain plain{picture.canvas};
            i % 4 < 2 ? rc::paint(frame, theme, picture.canvas) : rc::paint(frame, theme, plain);
            for (int k = 0; k < 600; ++k) {
                const int x = random.whole(0, 300), y = random.whole(0, 202);
                const auto place = expected_place(map, pose, (x - 150) / 150.5, (y - 101) / 150.5, eye);
                if (!place) continue;
                ++checked;
                CHECK_NEAR(picture.at(x, y).r, 255 * place->x, 6);
                CHECK_NEAR(picture.at(x, y).g, 255 * place->y, 6);
            }
        }
        CHECK(checked > 3000);
    }

    TEST_CASE("a view covers its viewport with no seam, and nothing else") {
        Random random{5};
        for (int i = 0; i < 200; ++i) {
            const rc::Map map = random_map(random, 12, 12, 0.2, i % 3 == 0);
            const p3::Viewport view{random.whole(1, 90), i == 0 ? 2300 : random.whole(1, 70), 3, 2};
            rc::Projector projector{{random.number(1, 170), i % 5 == 0 ? 7 : 999, random.number(0.05, 0.95)}};
            const rc::Frame& frame =
                projector.project(map, {random.real(-1, 13), random.real(-1, 13), random.real(0, 360)}, view);
            rc::Theme theme = random.chance(0.5) ? textured() : rc::Theme{};
            theme.walls[2].image = 77; // missing
            theme.walls[3].image.reset();
            Picture picture{view.width + 5, view.height + 4, random.chance(0.3)};
            Plain plain{picture.canvas};
            i % 2 == 0 ? rc::paint(frame, theme, picture.canvas) : rc::paint(frame, theme, plain);
            int wrong = 0;
            for (int y = 0; y < picture.height; ++y)
                for (int x = 0; x < picture.width; ++x)
                    wrong +=
                        picture.at(x, y).a != (x >= 3 && y >= 2 && x < 3 + view.width && y < 2 + view.height ? 255 : 0);
            CHECK_MESSAGE(wrong == 0, "view ", i);

            support::Recorder recorder;
            rc::paint(frame, theme, recorder);
            rc::paint_map(map, frame, theme, {.viewport = view, .cells = random.whole(1, 20)}, recorder);
            CHECK(recorder.inside(view.rect()));

            p3::Mesh mesh;
            mesh.set_image(0, 0, 100, 60);
            rc::paint(frame, theme, mesh);
            const auto fits = [](const p3::Corner& at) { return p3::within(at.u, 0, 1) && p3::within(at.v, 0, 1); };
            CHECK((!mesh.vertices().empty() && std::all_of(mesh.vertices().begin(), mesh.vertices().end(), fits)));
        }
    }

    TEST_CASE("the canvas draws columns as it would one by one") {
        Random random{6};
        for (int i = 0; i < 100; ++i) {
            std::vector<p3::Blit> blits;
            for (float x = -4; x < 170;) {
                const float top = p3::snap(random.number(-20, 30)), left = x, u = random.number(0, 0.9);
                x += static_cast<float>(random.whole(1, 2));
                const p3::Rect target{left, top, x, top + p3::snap(random.number(1, 90))};
                blits.push_back({random.chance(0.01) ? 9 : 0,
                                 {u, random.number(0, 0.4), u + 0.02f, random.number(0.6, 1)},
                                 target,
                                 random.chance(0.5),
                                 {255, 200, 90, static_cast<std::uint8_t>(random.whole(0, 255))}});
            }
            Picture together{163, 40, i % 2 == 0}, apart{163, 40, i % 2 == 0};
            together.canvas.draw_columns(blits, {20, 90, 255});
            for (const p3::Blit& blit : blits) {
                const p3::Rect& to = blit.target;
                apart.canvas.fill({to.top, to.bottom, to.left, to.right, to.left, to.right}, {20, 90, 255});
                apart.canvas.draw(blit);
            }
            const auto alike = [](p3::Color a, p3::Color b) { return a.a == b.a && support::difference(a, b) <= 5; };
            CHECK(std::equal(together.pixels.begin(), together.pixels.end(), apart.pixels.begin(), alike));
        }
    }

    TEST_CASE("walls hide sprites column by column") {
        const rc::Map map{"00000\n00000\n00100\n00000\n00000"};
        const std::vector<rc::Prop> props{{.x = 2.5, .y = 4, .width = 0.1f, .height = 0.2f, .id = 1, .lift = 0.4f},
                                          {.x = 2.5, .y = 1, .width = 3, .id = 1},
                                          {.x = 2.5, .y = 6, .id = 1}};
        Picture picture{200, 100};
        rc::Projector projector{{.field_of_view = 90}};
        const rc::Frame& frame = projector.project(map, {2.5, 5, 0}, {200, 100}, props);
        REQUIRE(frame.sprites.size() == 2);
        CHECK((frame.sprites[0].index == 1 && frame.sprites[0].distance == 4 && frame.sprites[1].index == 0));
        rc::paint(frame, {.fog = 0}, picture.canvas);
        for (int x = 0; x < 200; ++x) {
            const double off = std::abs(x + 0.5 - 100); // the wall reaches 25 pixels aside, and the sprites 5 and 37.5
            CHECK((picture.at(x, 50) == p3::Color{0, 0, 255}) == (off < 5 || (off > 25 && off < 37)));
        }
    }

    TEST_CASE("the map shows walls, the player and the rays where they are") {
        const rc::Map map{"22222\n20002\n20002\n20002\n22222"};
        const rc::MapStyle style{.viewport = {100, 100}, .rays = 1, .ray = {255, 0, 0}};
        Picture picture{100, 100, true};
        rc::Projector projector;
        rc::paint_map(map, projector.project(map, {1.5, 2.525, 90}, {65, 40}), {}, style, picture.canvas);
        CHECK(picture.at(10, 10) == rc::Theme{}.walls[1].color);
        CHECK((picture.at(30, 50) == style.player && picture.at(70, 50) == style.ray &&
               picture.at(70, 30) == style.floor));
        CHECK(picture.at(85, 50) == rc::Theme{}.walls[1].color);
    }

    TEST_CASE("any number is safe, and a warm frame allocates nothing") {
        const std::array odd{
            support::not_a_number, support::infinity, -support::infinity, 0.0f, -1.0f, 1e-42f, 3e38f, 1e6f, 2.0f, 2.5f};
        Random random{7};
        const auto any = [&] { return odd.at(static_cast<std::size_t>(random.whole(0, 9))); };
        const rc::Map map = room(6, 6);
        Picture picture{48, 32};
        rc::Projector projector;
        std::array<rc::Prop, 2> props{};
        CHECK(projector.project(map, {}, {48, 32}, props).error.empty());
        const auto frames = [&] {
            for (int i = 0; i < 1500; ++i) {
                rc::Walker walker{{any(), any(), any()}, any(), i % 50 == 0 ? any() : 1, any()};
                if (i % 2 == 0) walker.step(map, {any(), any(), any()}, i % 50 == 0 ? any() : 1);
                props = {{{any(), any(), any(), any(), 1, any()}, {2.5, 2.5, 1, 1, 0}}};
                const rc::Theme theme{.shades = {any(), any(), any(), any()}, .fog = any(), .fog_depth = any()};
                const rc::Frame& frame = projector.project(map, walker.pose, {48, 32}, props);
                rc::paint(frame, i % 4 < 2 ? theme : textured(theme), picture.canvas);
                rc::paint_map(map, frame, theme, {{20, 20}, random.whole(-1, 9), random.whole(-1, 9)}, picture.canvas);
                const p3::Blit blit{0, {any(), any(), any(), any()}, {0, any(), 9, any()}};
                picture.canvas.draw_columns({&blit, 1}, p3::white);
                const p3::PatchRow row{
                    random.whole(-2, 34), random.whole(-9, 60), random.whole(-9, 60), {any(), any()}, {any(), any()}};
                picture.canvas.draw_repeats(0, row, {any(), any()}, p3::white, p3::white);
            }
        };
        CHECK(support::allocations_in(frames).count == 0);
        CHECK(projector.project(map, {support::not_a_number}, {48, 32}).error.starts_with("the pose"));
        const rc::Frame& empty = projector.project(map, {}, {0, 32});
        CHECK((empty.strips.empty() && empty.error.starts_with("the viewport")));
    }

} // TEST_SUITE
