// Stages from centre lines, against shapes whose answers are known.
#include "support/check.hpp"

#include <pseudo3d/world.hpp>
#include <pseudo3d/world/center_line.hpp>

namespace p3 = pseudo3d;

namespace {

constexpr double turn = 6.283185307179586, meter = 4000.0 / 12;

/// `count` points of `shape`, which takes an angle from 0 to a whole turn.
template <class Shape>
p3::CenterLine lap_of(int count, Shape shape) {
    p3::CenterLine line{.loop = true};
    for (int i = 0; i < count; ++i) line.points.push_back(shape(turn * i / count));
    return line;
}

p3::CenterLine oval(int count, double wide, double tall) {
    return lap_of(count, [&](double t) { return p3::MapPoint{wide * std::cos(t), tall * std::sin(t)}; });
}

double apart(const p3::MapPoint& one, const p3::MapPoint& other) {
    return std::hypot(one.x - other.x, one.y - other.y);
}

/// From `point` to the nearest place on `line`.
double distance_to(const p3::CenterLine& line, const p3::MapPoint& point) {
    double least = 1e30;
    for (std::size_t i = line.loop ? 0 : 1; i < line.points.size(); ++i) {
        const p3::MapPoint &from = line.points[i > 0 ? i - 1 : line.points.size() - 1], &to = line.points[i];
        const double x = to.x - from.x, y = to.y - from.y, east = point.x - from.x, north = point.y - from.y;
        const double t = std::clamp((east * x + north * y) / (x * x + y * y + 1e-30), 0.0, 1.0);
        least = std::min<double>(least, (east - x * t) * (east - x * t) + (north - y * t) * (north - y * t));
    }
    return std::sqrt(least);
}

/// A World's road in metres, added up from its segments. It starts at (0, 0), heading north.
struct Driven {
    p3::Stage stage;
    p3::World world;
    std::vector<p3::MapPoint> path{{}};
    std::vector<p3::Segment> segments;
    double heading = 0, sharpest = 0, length = 0;

    explicit Driven(const p3::CenterLine& line, const p3::CenterLineOptions& options = {})
        : stage{p3::stage_from(line, options)},
          world{p3::Level{.stages = {stage}, .segment_length = options.segment_length}} {
        const p3::Way way{world};
        const double each = options.segment_length, step = each / options.units_per_meter;
        for (int i = 0; (i + 0.5) * each < way.stage_length(0); ++i) {
            segments.push_back(p3::segment_at(way, (i + 1e-6) * each));
            const double curve = segments.back().curve, middle = heading + curve / each / 2;
            path.push_back({path.back().x + step * std::sin(middle), path.back().y + step * std::cos(middle)});
            heading += curve / each;
            sharpest = std::max<double>(sharpest, std::abs(curve));
            length += step;
        }
    }

    [[nodiscard]] double gap() const { return apart(path.front(), path.back()); }
    [[nodiscard]] const p3::Segment& at(double meters) const {
        return segments.at(static_cast<std::size_t>(meters * meter / 200));
    }
};

/// `count` places at equal steps along `line`, about their middle, which is also given.
std::pair<std::vector<p3::MapPoint>, p3::MapPoint> spread(p3::CenterLine line, int count) {
    if (line.loop) line.points.push_back(line.points.front());
    std::vector<double> along{0};
    for (std::size_t i = 1; i < line.points.size(); ++i)
        along.push_back(along.back() + apart(line.points[i - 1], line.points[i]));
    std::vector<p3::MapPoint> places;
    p3::MapPoint middle;
    for (std::size_t i = 1; std::ssize(places) < count;) {
        const double goal = along.back() * (static_cast<double>(places.size()) + 0.5) / count;
        while (along[i] < goal) ++i;
        const double t = (goal - along[i - 1]) / (along[i] - along[i - 1]);
        places.push_back(
            {p3::mix(line.points[i - 1].x, line.points[i].x, t), p3::mix(line.points[i - 1].y, line.points[i].y, t)});
        middle = {middle.x + places.back().x / count, middle.y + places.back().y / count};
    }
    for (p3::MapPoint& place : places) place = {place.x - middle.x, place.y - middle.y};
    return {places, middle};
}

/// How far `path` strays from `line`, once it is moved and turned onto it. It is never mirrored.
double stray(const std::vector<p3::MapPoint>& path, const p3::CenterLine& line) {
    const std::vector<p3::MapPoint> ours = spread({path}, 200).first;
    const auto [theirs, middle] = spread(line, 200);
    double along = 0, across = 0, most = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        along += ours[i].x * theirs[i].x + ours[i].y * theirs[i].y;
        across += ours[i].x * theirs[i].y - ours[i].y * theirs[i].x;
    }
    const double angle = std::atan2(across, along), cosine = std::cos(angle), sine = std::sin(angle);
    for (const p3::MapPoint& place : ours)
        most = std::max<double>(most, distance_to(line, {middle.x + place.x * cosine - place.y * sine,
                                                         middle.y + place.x * sine + place.y * cosine}));
    return most;
}

/// The World's Minimap in metres, with y north.
std::vector<p3::MapPoint> map_of(const Driven& road) {
    const p3::Way way{road.world};
    std::vector<p3::MapPoint> map;
    double length = 0;
    for (const p3::Point& point : way.map_at(0).points()) map.push_back({point.x, -point.y});
    for (std::size_t i = 1; i < map.size(); ++i) length += apart(map[i - 1], map[i]);
    for (p3::MapPoint& point : map) point = {point.x * road.length / length, point.y * road.length / length};
    return map;
}

} // namespace

TEST_SUITE("center") {
    TEST_CASE("the manual's line makes a circuit") {
        const p3::CenterLine line{.points = {{0, 0}, {0, 400}, {250, 400, 12}, {250, 0}}, .loop = true};
        p3::Level level;
        level.stages = {p3::stage_from(line, {.name = "block", .width = 9})};
        const p3::World world{level};
        CHECK(level.stages[0].name == "block");
        CHECK(level.stages[0].sections[0].half_width == 1500);
        CHECK(level.stages[0].sections[0].lanes == 2);
        CHECK_NEAR(p3::Way{world}.stage_length(0) / meter, 1300, 10);
    }

    TEST_CASE("a circle has one curve, to its own side, from many points or few") {
        for (const int count : {24, 400}) {
            for (const double side : {-1.0, 1.0}) {
                const Driven road{oval(count, 100, -100 * side)};
                CHECK(road.stage.sections.size() < 20);
                CHECK_NEAR(road.length, 100 * turn, 1);
                CHECK_NEAR(road.heading, side * turn, 0.002);
                CHECK(road.gap() < 0.6);
                for (const p3::StageSection& section : road.stage.sections) {
                    CHECK(section.smooth);
                    CHECK_NEAR(section.curve, side * 200 * 200 / (100 * meter), 0.1);
                }
            }
        }
    }

    TEST_CASE("a lopsided figure of eight keeps its crossing and its hand, on the map too") {
        const auto eight = [](double t) {
            return p3::MapPoint{300 * std::sin(t),
                                std::sin(2 * t) * (100 + 40 * std::sin(t)) + 60 * std::sin(t) * std::sin(t)};
        };
        p3::CenterLine line = lap_of(300, eight);
        const Driven road{line};
        CHECK_NEAR(road.heading, 0, 0.002);
        CHECK(road.gap() < 0.6);
        CHECK(stray(road.path, line) < 0.6);
        CHECK(stray(map_of(road), line) < 0.7);
        for (p3::MapPoint& point : line.points) point.x = -point.x;
        CHECK(stray(map_of(road), line) > 20);
    }

    TEST_CASE("noise does not make an oval longer, or bend it the other way") {
        const p3::CenterLine truth = oval(200, 400, 200);
        for (int seed = 0; seed < support::seeds(4); ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            p3::CenterLine line = oval(seed % 2 == 0 ? 400 : 2000, 400, 200);
            for (p3::MapPoint& point : line.points)
                point = {point.x + random.real(-1, 1), point.y + random.real(-1, 1)};
            const Driven road{line};
            CHECK_NEAR(road.length, 1937.7, 4);
            CHECK(road.stage.sections.size() < 50);
            CHECK(stray(road.path, truth) < 2);
            for (const p3::StageSection& section : road.stage.sections) CHECK_NEAR(section.curve, -0.7, 1);
        }
    }

    TEST_CASE("heights and widths follow the line") {
        p3::CenterLine line;
        const auto hill = [](double y) { return 15 * (1 - std::cos(turn * y / 1000)) + 0.02 * y; };
        for (int y = 0; y <= 1000; y += 10) line.points.push_back({0, 1.0 * y, 500 + hill(y)});
        line.points[50].width = 20;
        const Driven road{line};
        CHECK(road.sharpest == 0);
        CHECK(road.stage.sections.size() < 30);
        for (int y = 0; y < 1000; y += 7) CHECK_NEAR(road.at(y).height / meter, hill(y), 0.5);
        CHECK_NEAR(road.at(450).half_width, 2000, 60);
        CHECK_NEAR(road.at(600).half_width, 10 * meter, 100);
        CHECK(road.at(450).lanes == 3);
        CHECK(road.at(900).lanes == 5);
    }

    TEST_CASE("two points make a straight, however often they are repeated") {
        const p3::Stage stage = p3::stage_from({{{5, 5}, {5, 5}, {185, 245}, {185, 245}}});
        REQUIRE(stage.sections.size() == 1);
        CHECK(stage.sections[0].segments == 500);
        CHECK(stage.sections[0].curve == 0);
        CHECK(!stage.loop);
        CHECK(Driven{{{{0, 0}, {1.3, 0}}}}.segments.size() == 2);
    }

    TEST_CASE("corners are rounded, a hairpin keeps its width, and a line may double back") {
        const p3::CenterLine square{{{0, 0}, {0, 200}, {200, 200}, {200, 0}, {0, 0}}, true};
        CHECK(stray(Driven{square}.path, square) < 2.5);
        p3::CenterLine hairpin{{{0, -100}}};
        for (int i = 0; i <= 8; ++i)
            hairpin.points.push_back({7.5 - 7.5 * std::cos(turn * i / 16), 7.5 * std::sin(turn * i / 16)});
        hairpin.points.push_back({15, -100});
        const Driven road{hairpin};
        CHECK_NEAR(road.sharpest, 16, 4);
        CHECK_NEAR(road.gap(), 15, 0.5);
        const Driven back{{{{0, 0}, {0, 100}, {0, 20}}}};
        CHECK_NEAR(back.gap(), 20, 1);
        CHECK(back.sharpest < 50);
    }

    TEST_CASE("any winding lap is followed and closes, in any units") {
        for (int seed = 0; seed < support::seeds(6); ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            const double lobes = random.whole(2, 6), depth = random.real(0, 50), phase = random.real(0, turn);
            const p3::CenterLine line = lap_of(400, [&](double even) {
                const double t = even + random.real(0, turn / 400), radius = 200 + depth * std::sin(lobes * t + phase);
                return p3::MapPoint{5e6 + radius * std::cos(t), radius * std::sin(t), 5 * std::sin(2 * t)};
            });
            const float each = std::pow(10.0f, random.number(-1, 3));
            const Driven road{line, {.units_per_meter = each / 0.6, .segment_length = each}};
            CHECK(stray(road.path, line) < 0.7);
            CHECK(road.gap() < 0.7);
            CHECK_NEAR(road.heading, -turn, 0.002);
            double risen = 0;
            for (const p3::StageSection& section : road.stage.sections) risen += section.rise;
            CHECK_NEAR(risen, 0, 1e-4 * each);
        }
    }

    TEST_CASE("any scribble gives a road that stays near it") {
        for (int seed = 0; seed < support::seeds(10); ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            p3::CenterLine line{{{0, 0}, {60, 0}}, random.chance(0.5)};
            for (int i = random.whole(1, 8); i > 0; --i) {
                const p3::MapPoint old = line.points[static_cast<std::size_t>(random.whole(0, 1))];
                line.points.push_back(random.chance(0.2) ? old
                                                         : p3::MapPoint{random.real(0, 150), random.real(0, 150),
                                                                        random.real(0, 9), random.number(1, 30)});
            }
            const Driven road{line};
            CHECK(stray(road.path, line) < 12);
            CHECK(road.sharpest < 70);
            if (line.loop) CHECK(road.gap() < 1.5);
        }
    }

    TEST_CASE("more tolerance gives fewer sections") {
        const p3::CenterLine line = oval(300, 400, 60);
        CHECK(p3::stage_from(line, {.tolerance = 2}).sections.size() <
              p3::stage_from(line, {.tolerance = 0.05f}).sections.size());
    }

    TEST_CASE("bad lines and options are refused") {
        const auto says = [](const p3::CenterLine& line, const p3::CenterLineOptions& options, const char* words) {
            return p3::error_in(line, options).contains(words);
        };
        const p3::CenterLine good{{{0, 0}, {0, 100}}};
        CHECK(p3::error_in(good).empty());
        CHECK(says({}, {}, "number of points is 0"));
        CHECK(says({good.points, true}, {}, "number of points is 2; allowed: 3"));
        CHECK(says({{{0, 0}, {0, support::not_a_number}}}, {}, "point 1: y is NaN"));
        CHECK(says({{{0, 0, support::infinity}, {0, 9}}}, {}, "point 0: height is inf"));
        CHECK(says({{{0, 0, 0, 0.0f}, {0, 9}}}, {}, "point 0: width is 0"));
        CHECK(says({{{1, 1}, {1, 1}}}, {}, "it is 0 m across"));
        CHECK(says(oval(20, 0.01, 0.01), {}, "not degrees"));
        CHECK(says({{{0, 0}, {0, 3e6}}}, {}, "number of segments is 5000000"));
        CHECK(says(good, {.name = ""}, "name is empty"));
        CHECK(says(good, {.units_per_meter = 0}, "units_per_meter is 0"));
        CHECK(says(good, {.segment_length = -1}, "segment_length is -1"));
        CHECK(says(good, {.smoothing = support::not_a_number}, "smoothing is NaN"));
        CHECK(says(good, {.tolerance = 0}, "tolerance is 0"));
        CHECK_THROWS_AS(static_cast<void>(p3::stage_from({})), std::invalid_argument);
    }
}
