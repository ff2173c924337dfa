// minimap.hpp.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/painters.hpp"
#include "support/tracks.hpp"

#include <pseudo3d/minimap.hpp>

#include <complex>
#include <numbers>

namespace p3 = pseudo3d;

namespace {

constexpr double full_turn = 2 * std::numbers::pi;

double gap(p3::Point a, p3::Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

using Place = std::complex<double>;
using Places = std::vector<Place>;

static_assert(std::same_as<decltype(std::declval<p3::Minimap&>().points()), std::span<const p3::Point>>);
static_assert(std::same_as<decltype(std::declval<p3::Minimap>().points()), std::vector<p3::Point>>);
static_assert(std::same_as<decltype(std::declval<const p3::Minimap>().points()), std::vector<p3::Point>>);

Place place_of(p3::Point point) { return {point.x, point.y}; }

/// How far the map turns clockwise between the step that ends at point `from` and the one that starts at `to`.
double turn_between(const p3::Minimap& map, std::size_t from, std::size_t to) {
    const auto way = [&](std::size_t step) {
        return place_of(map.points()[step % p3::Minimap::steps + 1]) -
               place_of(map.points()[step % p3::Minimap::steps]);
    };
    return std::arg(way(to) / way(from + p3::Minimap::steps - 1));
}

int crossings(const p3::Minimap& map) {
    const std::span<const p3::Point> p = map.points();
    const auto left = [](p3::Point a, p3::Point b, p3::Point c) {
        return (double{b.x} - a.x) * (double{c.y} - a.y) > (double{b.y} - a.y) * (double{c.x} - a.x);
    };
    int count = 0;
    for (std::size_t i = 0; i + 1 < p.size(); ++i) {
        for (std::size_t j = i + 2; j + (i == 0 ? 2 : 1) < p.size(); ++j) {
            if (std::abs(p[i].x - p[j].x) > 0.1f || left(p[i], p[i + 1], p[j]) == left(p[i], p[i + 1], p[j + 1]))
                continue;
            count += left(p[j], p[j + 1], p[i]) != left(p[j], p[j + 1], p[i + 1]) ? 1 : 0;
        }
    }
    return count;
}

/// The marker's greatest speed over its least.
double unevenness(const p3::Minimap& map) {
    std::vector<double> speeds;
    for (std::size_t i = 0; i < p3::Minimap::steps; ++i) speeds.push_back(gap(map.points()[i], map.points()[i + 1]));
    return *std::max_element(speeds.begin(), speeds.end()) / *std::min_element(speeds.begin(), speeds.end());
}

/// `count` places at equal distances round a closed curve, which `formula` gives for angles from 0 to a full turn.
Places evenly(Place (*formula)(double), std::size_t count) {
    const std::size_t fine = 4 * count;
    Places dense{formula(0)}, even;
    std::vector<double> along{0};
    for (std::size_t i = 1; i <= fine; ++i) {
        dense.push_back(formula(full_turn * static_cast<double>(i) / static_cast<double>(fine)));
        along.push_back(along.back() + std::abs(dense[i] - dense[i - 1]));
    }
    for (std::size_t i = 0; even.size() < count;) {
        const double wanted = along.back() * static_cast<double>(even.size()) / static_cast<double>(count);
        while (along[i + 1] < wanted) ++i;
        even.push_back(dense[i] + (dense[i + 1] - dense[i]) * (wanted - along[i]) / (along[i + 1] - along[i]));
    }
    return even;
}

/// A segment for each of `places`, which turns as the line through them does.
p3::TrackData lap_through(const Places& places, float segment_length = 200) {
    p3::TrackData data{.options = {.segment_length = segment_length}};
    const auto way = [&](std::size_t i) { return places[(i + 1) % places.size()] - places[i % places.size()]; };
    for (std::size_t i = 0; i < places.size(); ++i)
        data.segments.push_back({.curve = static_cast<float>(std::arg(way(i + 1) / way(i)) * segment_length)});
    return data;
}

/// The marker's greatest distance from `places`, once they are moved, turned and scaled to fit. The map's size is 1.
double misfit(const p3::Track& track, const Places& places) {
    const p3::Minimap map{track};
    const auto count = static_cast<double>(places.size());
    const auto marker = [&](std::size_t i) {
        return place_of(map.at(track.length() * static_cast<double>(i) / count));
    };
    Place middle, map_middle, product;
    double spread = 0, worst = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        middle += places[i] / count;
        map_middle += marker(i) / count;
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
        product += (marker(i) - map_middle) * std::conj(places[i] - middle);
        spread += std::norm(places[i] - middle);
    }
    for (std::size_t i = 0; i < places.size(); ++i)
        worst = std::max(worst, std::abs(marker(i) - map_middle - (places[i] - middle) * product / spread));
    return worst;
}

struct Circuit {
    Place (*formula)(double);
    std::size_t segments;
    int crossings;
    double noise = 0.02; ///< the fraction by which each of its curves may be off on its own
};

Place bean(double t) { return std::polar(1 + 0.4 * std::sin(2 * t) + 0.25 * std::cos(3 * t), -t); }
Place eight(double t) { return {std::cos(t + 1) + 0.2 * std::cos(2 * t), 0.4 * std::sin(2 * t + 2)}; }
Place inner_loop(double t) { return std::polar(1.0, t) + std::polar(0.9, 2 * t); }
Place hairpins(double t) { return std::polar(1 + 0.6 * std::sin(17 * t) + 0.2 * std::cos(t), t); }

constexpr std::array<Circuit, 4> circuits{
    {{bean, 700, 0}, {eight, 1500, 1}, {inner_loop, 900, 1}, {hairpins, 9000, 0, 0.002}}};

/// Checks that the map turns to the side of each bend, and not at all in the middle of a straight.
void check_character(const p3::Track& track, bool straights) {
    const p3::Minimap map{track};
    const double each = track.length() / p3::Minimap::steps;
    int wrong = 0;
    for (std::size_t i = 6; i + 6 < p3::Minimap::steps; ++i) {
        const auto curve = [&](double step) { return track.curve_at((static_cast<double>(i) + step) * each); };
        const double turn = turn_between(map, i, i + 1);
        if (std::abs(curve(0)) > 1 && curve(-6) * curve(0) > 0 && curve(6) * curve(0) > 0)
            wrong += turn * curve(0) > 0 ? 0 : 1;
        if (straights && curve(-6) == 0 && curve(0) == 0 && curve(6) == 0) wrong += std::abs(turn) < 1e-3 ? 0 : 1;
    }
    CHECK(wrong == 0);
}

void check_sketch(const p3::Track& track) {
    const p3::Minimap map{track};
    CHECK(gap(map.points().front(), map.points().back()) == 0);
    CHECK(gap(map.at(-1e-9 * track.length()), map.at(track.length() * 3)) < 1e-3);
    CHECK(crossings(map) == 0);
    CHECK(unevenness(map) < 1.501);
    double reach = 0;
    for (const p3::Point& point : map.points())
        reach = std::max({reach, std::abs(point.x - 0.5), std::abs(point.y - 0.5)});
    CHECK_NEAR(reach, 0.5, 1e-5);
}

/// Whether a lap ends as far from its start as it ever gets, or well away from it and on quite another heading.
bool far_from_closing(const p3::Track& track) {
    Place place;
    double heading = 0, reach = 0;
    for (const p3::Segment& segment : track.data().segments) {
        heading += segment.curve / track.segment_length();
        place += std::polar(1.0, heading);
        reach = std::max(reach, std::abs(place));
    }
    return std::abs(place) > (std::abs(std::remainder(heading, full_turn)) > 0.7 ? 0.1 : 1) * reach - 1;
}

} // namespace

TEST_SUITE("minimap") {
    TEST_CASE("an even bend, or no bend at all, makes a circle") {
        for (const float curve : {0.0f, 1e-40f, 0.01f, -7.0f}) {
            for (const std::size_t count : {1U, 500U}) {
                const p3::Minimap map{p3::Track{{.segments = std::vector<p3::Segment>(count, {.curve = curve})}}};
                for (const p3::Point& point : map.points()) CHECK_NEAR(gap(point, {0.5f, 0.5f}), 0.5, 1e-3);
                CHECK_NEAR(map.at(0).x, curve < 0 ? 1 : 0, 1e-3);
            }
        }
    }

    TEST_CASE("a lap that closes keeps its shape and its crossings, in any units and with its curves a little off") {
        for (const Circuit& circuit : circuits) {
            CAPTURE(circuit.segments);
            const Places places = evenly(circuit.formula, circuit.segments);
            CHECK(misfit(p3::Track{lap_through(places, 0.01f)}, places) < 0.02);
            support::Random random{1};
            for (const double factor : {1.0, 0.965, 0.99, 1.035}) {
                CAPTURE(factor);
                p3::TrackData data = lap_through(places);
                for (p3::Segment& segment : data.segments)
                    segment.curve *= random.number(factor - circuit.noise, factor + circuit.noise);
                const p3::Track track{data};
                CHECK(misfit(track, places) < 0.03);
                CHECK(crossings(p3::Minimap{track}) == circuit.crossings);
            }
        }
    }

    TEST_CASE("a lap keeps its shape if a few segments are missing, or if its ends meet at a corner") {
        for (const Circuit& circuit : std::span{circuits}.first(3)) {
            CAPTURE(circuit.segments);
            const Places places = evenly(circuit.formula, circuit.segments);
            p3::TrackData cut = lap_through(places), cornered = cut;
            cut.segments.resize(circuit.segments - circuit.segments / 200);
            CHECK(misfit(p3::Track{cut}, places) < 0.03);
            cornered.segments.back().curve = 300;
            CHECK(misfit(p3::Track{cornered}, places) < 0.03);
        }
    }

    TEST_CASE("a lap that does not close is closed with no crossing, fills its square and has an even marker") {
        int sketched = 0;
        for (int seed = 0; seed < 120; ++seed) {
            CAPTURE(seed);
            support::Random random{seed};
            p3::TrackBuilder builder{
                {.curve_meaning = seed % 7 == 0 ? p3::CurveMeaning::slope : p3::CurveMeaning::turn}};
            const double hardest = std::array{0.01, 6.0, 6.0, 40.0, 1000.0}[static_cast<std::size_t>(seed % 5)];
            for (int left = random.whole(1, seed % 3 == 0 ? 60 : 8); left > 0; --left)
                builder.section({random.whole(1, 120), random.chance(0.3) ? 0 : random.number(-hardest, hardest)});
            const p3::Track track = builder.build();
            if (!far_from_closing(track)) continue;
            check_sketch(track);
            ++sketched;
        }
        CHECK(sketched > 100);
    }

    TEST_CASE("a sketch keeps its bends on their side, and its straights straight where it can") {
        const p3::Track demo = support::demo_builder().build();
        const p3::Track two_bends = p3::TrackBuilder{}.section({30}).section({120, 4}).section({120, -3}).build();
        const p3::Track notched = p3::TrackBuilder{}.section({400, -1.5f}).section({60, 12}).build();
        const p3::Track one_bend = p3::TrackBuilder{}.section({600}).section({50, 4}).build();
        for (const p3::Track* track : {&demo, &two_bends, &notched, &one_bend}) {
            check_sketch(*track);
            check_character(*track, track == &demo || track == &notched);
        }
    }

    TEST_CASE("a temporary map gives points that last, and one that was moved from is unchanged") {
        const p3::Track track = support::demo_builder().build();
        p3::Minimap map{track};
        const p3::Minimap moved = std::move(map); // NOLINT(performance-move-const-arg)
        std::size_t i = 0;
        for (const p3::Point& point : p3::Minimap{track}.points()) {
            CHECK(gap(point, moved.points()[i]) == 0);
            CHECK(gap(point, map.points()[i]) == 0); // NOLINT(bugprone-use-after-move)
            ++i;
        }
        CHECK(i == p3::Minimap::steps + 1);
    }

    TEST_CASE("a straight is painted as one stroke, with no allocation") {
        const p3::Minimap map{p3::TrackBuilder{{.loop = false}}.section({1000}).build()};
        struct Counter {
            int fills = 0;
            void fill(const p3::Trapezoid&, p3::Color) { ++fills; }
            static void draw(const p3::Blit&) {}
        } counter;
        CHECK(support::allocations_in([&] { p3::paint_minimap(map, {0, 0, 200, 200}, {}, counter); }).count == 0);
        CHECK(counter.fills <= 2 * 13); // outline and inside: an octagon is 7 trapezoids at most, with 6 seams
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
