// Traffic and rivals: lanes, passing, giving way, and long runs on roads that narrow and fork.
#include <pseudo3d/race.hpp>

#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/races.hpp"

#include <algorithm>
#include <vector>

namespace p3 = pseudo3d;

namespace {

using support::run_for, support::step;

p3::Track straight(int segments, int lanes = 3) {
    return p3::TrackBuilder{}.section({.segments = segments, .lanes = lanes}).build();
}

/// Four lanes fall to one, then the road forks, joins again, and grows too narrow for its painted lanes.
p3::Track awkward_loop() {
    return p3::TrackBuilder{}
        .section({.segments = 80, .lanes = 4, .half_width = 2400})
        .section({.segments = 40, .curve = 4, .lanes = 1, .half_width = 700})
        .section({.segments = 60, .rise = 2000, .lanes = 3, .half_width = 2000})
        .section({.segments = 120, .curve = -2, .split = 5000})
        .section({.segments = 100, .rise = -2000, .split = 0})
        .section({.segments = 40, .half_width = 1100})
        .section({.segments = 60, .half_width = 2000})
        .build();
}

const std::vector<p3::CarBody>& mixed_bodies() {
    static const std::vector<p3::CarBody> bodies{{.id = 1}, {.id = 2, .width = 850, .length = 600}, {.width = 500}};
    return bodies;
}

/// A fork, and two stages that join again at its start.
p3::World forks_and_joins() {
    const auto stage = [](const char* name, float curve, std::vector<std::string> next) {
        return p3::Stage{name, {{300, curve, 1500}, {260, 0, -1500}}, std::move(next)};
    };
    return support::world_of({stage("a", 0, {"b", "c"}), stage("b", 2, {"a"}), stage("c", -2, {"a"})});
}

/// A race whose players stand far off the road, in no car's way. The other cars follow them in cars().
p3::Race traffic_on(const p3::Track& track, const p3::TrafficOptions& traffic, int rate = 60, int players = 1) {
    p3::Race race{
        p3::World{track},
        {.handling = {.max_offset = 1000}, .traffic = traffic, .players = players, .countdown = 0, .step = {rate}}};
    for (int player = 0; player < players; ++player) race.player(player).offset = 900;
    return race;
}

/// Watches cars step by step for what must never happen, using nothing of the traffic's own geometry.
class Marshal {
public:
    int overlaps = 0, hits = 0, off_road = 0, not_finite = 0, jumps = 0;
    double longest_stop = 0;

    /// The player is left out. On a road that forks, only the cars within sight of player 0 are watched.
    void watch(const p3::Race& race, double seconds) {
        const p3::Way& road = race.way();
        const double lap = p3::lap_length(road);
        stopped_.resize(race.cars().size());
        last_.resize(race.cars().size());
        cars_.assign(race.cars().begin(), race.cars().end());
        std::vector<bool> watched(cars_.size(), lap > 0);
        if (lap <= 0) {
            race.for_each_in_sight(0, [&](std::size_t i, const p3::Car& car) {
                cars_[i] = car;
                watched[i] = car.body.tint.a > 0;
            });
        }
        for (const p3::Event& event : race.events())
            hits += static_cast<int>(event.kind == p3::Event::Kind::hit && event.car > 0 && event.other != 0);
        boxes_.clear();
        for (std::size_t i = 1; i < cars_.size(); ++i) {
            const p3::Car& car = cars_[i];
            const std::optional<p3::Car> before =
                std::exchange(last_[i], watched[i] ? std::optional{car} : std::nullopt);
            not_finite += static_cast<int>(!std::isfinite(car.z + car.offset + car.speed));
            if (!watched[i] || !before) continue;
            const double z = lap > 0 ? car.z - lap * std::floor(car.z / lap) : car.z;
            const p3::Segment segment = p3::segment_at(road, z);
            const float x = segment.x_at(car.offset, car.anchor), half = car.body.width / 2;
            const p3::Spans spans = segment.drivable();
            const auto holds = [&](p3::Span span) { return x - half >= span.left && x + half <= span.right; };
            off_road += static_cast<int>(std::none_of(spans.begin(), spans.end(), holds));
            // Where two carriageways overlap, a car may come to be measured from the other.
            const bool merged = segment.centers[1] - segment.centers[0] < 2 * segment.half_width;
            const float aside = x - segment.x_at(before->offset, merged ? before->anchor : car.anchor);
            jumps += static_cast<int>(std::abs(aside) > 4 * segment.half_width * seconds || car.z < before->z - 1e-6);
            stopped_[i] = car.z - before->z > 100 * seconds ? 0 : stopped_[i] + seconds;
            longest_stop = std::max(longest_stop, stopped_[i]);
            boxes_.push_back({z, &car});
            if (lap > 0 && z < 1000) boxes_.push_back({z + lap, &car});
        }
        count_overlaps(road);
    }

    void require_order() const {
        CHECK(overlaps == 0);
        CHECK(hits == 0);
        CHECK(off_road == 0);
        CHECK(not_finite == 0);
        CHECK(jumps == 0);
        CHECK(longest_stop < 20);
    }

private:
    struct Box {
        double z = 0;
        const p3::Car* car = nullptr;
    };

    /// Cars turn with their carriageway, so each pair is compared across the road where the first of them stands.
    template <p3::Road R>
    static bool overlap(const R& road, const Box& first, const Box& second) {
        const p3::Car &a = *first.car, &b = *second.car;
        if (second.z - first.z >= (a.body.length + b.body.length) / 2) return false;
        const p3::Segment here = p3::segment_at(road, a.z), there = p3::segment_at(road, b.z);
        const bool joint = std::abs(here.x_at(0, b.anchor) - there.x_at(0, b.anchor)) > 20'000;
        const float across = here.x_at(a.offset, a.anchor) - (joint ? there : here).x_at(b.offset, b.anchor);
        return std::abs(across) < (a.body.width + b.body.width) / 2;
    }

    template <p3::Road R>
    void count_overlaps(const R& road) {
        std::sort(boxes_.begin(), boxes_.end(), [](const Box& a, const Box& b) { return a.z < b.z; });
        for (auto a = boxes_.begin(); a != boxes_.end(); ++a)
            for (auto b = a + 1; b != boxes_.end() && b->z - a->z < 1000; ++b)
                overlaps += static_cast<int>(overlap(road, *a, *b));
    }

    std::vector<Box> boxes_;
    std::vector<double> stopped_;
    std::vector<p3::Car> cars_;
    std::vector<std::optional<p3::Car>> last_;
};

p3::Track random_loop(support::Random& random) {
    p3::TrackBuilder builder;
    for (int i = 0; i < 7; ++i)
        builder.section({.segments = random.whole(30, 110),
                         .curve = random.number(-6, 6),
                         .lanes = random.whole(1, 5),
                         .half_width = random.number(600, 3000),
                         .split = random.chance(0.35) ? random.number(500, 6000) : 0});
    return builder.build();
}

} // namespace

TEST_SUITE("race") {

    TEST_CASE("default traffic is one car in 30 segments, in lanes, at 25 to 75% of top speed") {
        p3::Race race = traffic_on(straight(9000), {});
        const std::span<const p3::Car> cars = race.cars().subspan(1);
        REQUIRE(cars.size() == 300);
        for (const p3::Car& car : cars)
            CHECK(std::min(std::abs(car.offset), std::abs(std::abs(car.offset) - 2.0f / 3)) <
                  0.0041); // it leans in the middle
        run_for(race, 5);
        const auto [slowest, fastest] =
            std::minmax_element(cars.begin(), cars.end(), [](auto& a, auto& b) { return a.speed < b.speed; });
        CHECK_NEAR(slowest->speed, 3000, 200);
        CHECK_NEAR(fastest->speed, 8900, 100);
    }

    TEST_CASE("the seed decides the traffic") {
        const auto places = [](std::uint64_t seed) {
            p3::Race race = traffic_on(awkward_loop(), {.seed = seed});
            run_for(race, 5);
            std::vector<double> result;
            for (const p3::Car& car : race.cars()) result.push_back(car.z);
            return result;
        };
        CHECK(places(4) == places(4));
        CHECK(places(4) != places(5));
    }

    TEST_CASE("a car passes a parked player, and waits if there is no way past") {
        p3::Race race = traffic_on(straight(2000), {.cars = 0, .rivals = 1}, 60, 3), blocked = race;
        race.player() = {.z = 40'000, .offset = race.cars()[3].offset};
        run_for(race, 8);
        CHECK(race.cars()[3].z > 55'000); // 56,000 with nothing in the way

        for (const int player : {0, 1, 2}) blocked.player(player) = {40'000, static_cast<float>(player - 1) * 2 / 3};
        run_for(blocked, 12);
        CHECK_NEAR(blocked.cars()[3].z, 39'400, 50);
        CHECK_NEAR(blocked.cars()[3].speed, 0, 1);
        for (const int player : {0, 1, 2}) blocked.player(player).offset = 900;
        run_for(blocked, 3);
        CHECK(blocked.cars()[3].z > 45'000);
    }

    TEST_CASE("a courteous car moves over for the player") {
        for (const float courtesy : {0.0f, 1.0f}) {
            p3::Race race = traffic_on(straight(2000), {.cars = 1, .courtesy = courtesy});
            const float lane = race.cars()[1].offset;
            for (int i = 0; i < 240; ++i) {
                race.player() = {race.cars()[1].z - 5000, lane, 9000};
                run_for(race, step);
            }
            CHECK_NEAR(std::abs(race.cars()[1].offset - lane), courtesy * 2 / 3, 0.005);
        }
    }

    TEST_CASE("following at equal speed over a crest keeps the gap") {
        const p3::Track track = p3::TrackBuilder{}
                                    .section({.segments = 300, .lanes = 1})
                                    .section({.segments = 60, .rise = 6000})
                                    .section({.segments = 60, .rise = -6000})
                                    .build();
        p3::Race race = traffic_on(track, {.cars = 0, .rivals = 2, .rival_pace = {0.5f, 0.5f}});
        run_for(race, 9);
        const double gap = race.cars()[1].z - race.cars()[2].z;
        REQUIRE(race.cars()[1].z < 60'000);
        while (race.cars()[2].z < 84'000) {
            run_for(race, step);
            CHECK_NEAR(race.cars()[1].z - race.cars()[2].z, gap, 0.5);
        }
    }

    TEST_CASE("soak: an hour of dense traffic on a road that narrows, forks and joins") {
        const p3::Track track = awkward_loop();
        p3::Race race = traffic_on(track, {.seed = 3, .cars = 45, .rivals = 5, .bodies = mixed_bodies()}, 30);
        Marshal marshal;
        for (int i = 0; i < 3600 * 30; ++i) {
            race.update(1.0 / 30, p3::Controls{});
            marshal.watch(race, 1.0 / 30);
        }
        marshal.require_order();
        for (const p3::Car& car : race.cars().subspan(1)) CHECK(car.z > 60 * track.length());
    }

    TEST_CASE("traffic keeps order on random roads, up to as many cars as fit") {
        for (const int seed : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 436, 1006}) { // the last two cut in very close
            CAPTURE(seed);
            support::Random random{seed};
            const p3::Track track = random_loop(random);
            const int room = static_cast<int>(track.length() / 1200) - 3 - 4;
            const int cars = seed % 4 == 0 ? room : random.whole(5, room), rate = random.whole(10, 60);
            p3::Race race = traffic_on(track, {static_cast<std::uint64_t>(seed), cars, 4, mixed_bodies()}, rate);
            Marshal marshal;
            for (int left = 40 * rate; left > 0; --left) {
                race.update(1.0 / rate, p3::Controls{});
                marshal.watch(race, 1.0 / rate);
            }
            marshal.require_order();
        }
    }

    TEST_CASE("through forks and joins traffic keeps order, and stays round the player") {
        for (const float throttle : {0.75f, 0.9f, 1.0f}) {
            p3::Race race{
                forks_and_joins(),
                {.traffic = {.cars = 14, .rivals = 6, .rival_pace = {0.7f, 0.96f}}, .laps = 99, .countdown = 0}};
            Marshal marshal;
            int seen = 0;
            for (int i = 0; i < 120 * 60; ++i) {
                p3::Controls controls = race.autopilot();
                controls.throttle *= throttle;
                race.update(step, controls);
                marshal.watch(race, step);
                race.for_each_in_sight(0,
                                       [&](std::size_t index, const p3::Car&) { seen += static_cast<int>(index > 6); });
            }
            marshal.require_order();
            CHECK(seen > 120 * 60 * 7); // of the 14 within 200 segments either way, about 10 would be within 150
            for (const p3::Car& rival : race.cars().subspan(1, 6)) CHECK(rival.z > 120 * 7000);
        }
    }

    TEST_CASE("a car that is given no body has the player's, even one that is added late") {
        const p3::CarBody own{.id = 7, .width = 300, .height = 200, .length = 150}, truck{.id = 8, .width = 400};
        const p3::World world{p3::Level{.stages = {{"a", {{.segments = 900, .oncoming = 1}}}}}};
        p3::Race race{world, {.player = own, .traffic = {.rivals = 2}, .players = 2, .countdown = 0}};
        const std::size_t at_first = race.cars().size();
        race.player(1).z = 120'000;
        for (int step = 0; step < 120; ++step) race.update(1.0 / 60, p3::Controls{});
        CHECK(race.cars().size() > at_first);
        CHECK(std::ranges::all_of(race.cars(), [&](const p3::Car& car) { return car.body == own; }));

        const p3::Race mixed{world, {.player = own, .traffic = {.rivals = 1, .bodies = {truck}}}};
        CHECK((mixed.car(1).body == own && mixed.car(2).body == truck));
    }

    TEST_CASE("a lap that is shorter than the grid has room for one player, and no traffic") {
        const p3::World world{straight(3)};
        const p3::Race race{world};
        CHECK(race.cars().size() == 1);
        CHECK(p3::error_in(world, {.players = 2}).starts_with("traffic: 0 cars and 2 racers do not fit"));
    }

    TEST_CASE("bad traffic gets a message that names it") {
        const p3::World world{straight(100)};
        const auto error = [&](const p3::TrafficOptions& traffic) { return p3::error_in(world, {.traffic = traffic}); };
        CHECK(error({.cars = 22}).empty());
        CHECK(error({.cars = 20, .rivals = 3}) ==
              "traffic: 20 cars and 4 racers do not fit the road; it has room for 23 in all");
        CHECK(error({.pace = {0.5f, 0.25f}}) == "traffic: pace.fastest is 0.25; allowed: 0.5 to 10");
        CHECK(error({.bodies = {{}, {.width = -1}}}).starts_with("body 1: width is -1"));
    }
}
