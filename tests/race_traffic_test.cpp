// Traffic and rivals: lanes, passing, giving way, and long runs on roads that narrow and fork.
#include <pseudo3d/race.hpp>
#include <pseudo3d/routes.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace p3 = pseudo3d;

namespace {

constexpr double step = 1.0 / 60;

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

/// An endless road of forks, each followed by a join from the side that was not taken.
p3::Route forks_and_joins() {
    const auto stage = [](float curve) {
        return p3::TrackBuilder{{.loop = false}}.section({300, curve, 1500}).section({260, 0, -1500}).build();
    };
    return p3::Route{{{.track = stage(0), .next = {1}, .right = p3::Exit{2}},
                      {.track = stage(2), .next = {0, p3::Join::from_right}},
                      {.track = stage(-2), .next = {0, p3::Join::from_left}}}};
}

/// Steers to the left at one fork, and to the right at the next.
float wanted_side(const p3::Route& route, const p3::Car& player) {
    return std::lround(route.leg_at(player.z).start / (2 * 560 * 200)) % 2 == 0 ? -1.0f : 1.0f;
}

/// Counts the cars that appear, vanish or jump where the player could see it, ahead or in a mirror.
class Witness {
public:
    int pops = 0;

    void watch(const p3::Route& route, const p3::Race& race) {
        std::vector<Sight> now(race.props().size());
        for (const p3::Facing facing : {p3::Facing::ahead, p3::Facing::mirror}) {
            const p3::Camera camera = p3::chase(route, race.shown().position(), {}, {.facing = facing});
            for (const p3::Sprite& sprite : projector_.project(route, camera, {1280, 720}, race.props()).sprites())
                if (sprite.moving && sprite.opacity > 0.1f && p3::within(sprite.x, 0, 1280) && sprite.distance > 2000)
                    now.at(static_cast<std::size_t>(sprite.index)).seen = true;
        }
        for (std::size_t i = 0; i < now.size(); ++i) {
            const p3::Prop& car = race.props()[i];
            now[i].z = car.z;
            now[i].x = p3::segment_at(route, car.z).x_at(car.offset, car.anchor);
            if (last_.empty() || !(now[i].seen || last_[i].seen) || route.legs().back().start != newest_) continue;
            pops += static_cast<int>(std::hypot(now[i].z - last_[i].z, now[i].x - last_[i].x) > 3000);
        }
        last_ = now;
        newest_ = route.legs().back().start; // a choice moves the centre line, and so every x
    }

private:
    struct Sight {
        double z = 0, x = 0;
        bool seen = false;
    };

    p3::Projector projector_;
    std::vector<Sight> last_;
    double newest_ = 0;
};

/// Watches cars step by step for what must never happen, using nothing of the traffic's own geometry.
class Marshal {
public:
    int overlaps = 0, off_road = 0, not_finite = 0, jumps = 0;
    double longest_stop = 0;

    template <p3::Road R>
    void watch(const R& road, const p3::Traffic& traffic, double seconds) {
        const auto cars = traffic.cars();
        const double lap = p3::lap_length(road);
        stopped_.resize(cars.size());
        boxes_.clear();
        for (std::size_t i = 0; i < cars.size(); ++i) {
            const p3::Car &car = cars[i], &before = traffic.cars_before()[i];
            not_finite += static_cast<int>(!std::isfinite(car.z + car.offset + car.speed));
            if (traffic.away(i)) continue;
            const p3::Segment segment = p3::segment_at(road, car.z);
            const float x = segment.x_at(car.offset, car.anchor), half = car.body.width / 2;
            const p3::Spans spans = segment.drivable();
            const auto holds = [&](p3::Span span) { return x - half >= span.left && x + half <= span.right; };
            off_road += static_cast<int>(std::none_of(spans.begin(), spans.end(), holds));
            jumps += static_cast<int>(std::abs(car.offset - before.offset) > 15 * seconds || car.z < before.z);
            stopped_[i] = car.z - before.z > 100 * seconds ? 0 : stopped_[i] + seconds;
            longest_stop = std::max(longest_stop, stopped_[i]);
            const double z = lap > 0 ? car.z - lap * std::floor(car.z / lap) : car.z;
            boxes_.push_back({z, &car});
            if (lap > 0 && z < 1000) boxes_.push_back({z + lap, &car});
        }
        count_overlaps(road);
    }

    void require_order() const {
        CHECK(overlaps == 0);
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

void run(p3::Traffic& traffic, const p3::Track& track, double seconds, std::span<const p3::Car> players = {}) {
    for (auto left = std::lround(seconds / step); left > 0; --left) traffic.step(track, step, players);
}

} // namespace

TEST_SUITE("race") {

    TEST_CASE("default traffic is one car in 30 segments, in lanes, at 25 to 75% of top speed") {
        const p3::Track track = straight(9000);
        p3::Traffic traffic{track};
        REQUIRE(traffic.cars().size() == 300);
        for (const p3::Car& car : traffic.cars())
            CHECK(std::min(std::abs(car.offset), std::abs(std::abs(car.offset) - 2.0f / 3)) < 1e-5);
        run(traffic, track, 5);
        const auto [slowest, fastest] = std::minmax_element(traffic.cars().begin(), traffic.cars().end(),
                                                            [](auto& a, auto& b) { return a.speed < b.speed; });
        CHECK_NEAR(slowest->speed, 3000, 200);
        CHECK_NEAR(fastest->speed, 8900, 100);
    }

    TEST_CASE("the seed decides the traffic") {
        const p3::Track track = awkward_loop();
        const auto places = [&](std::uint64_t seed) {
            p3::Traffic traffic{track, {.seed = seed}};
            run(traffic, track, 5);
            std::vector<double> result;
            for (const p3::Car& car : traffic.cars()) result.push_back(car.z);
            return result;
        };
        CHECK(places(4) == places(4));
        CHECK(places(4) != places(5));
    }

    TEST_CASE("a car passes a parked player, and waits if there is no way past") {
        const p3::TrafficOptions one{.cars = 0, .rivals = 1};
        const p3::Track wide = straight(2000);
        p3::Traffic traffic{wide, one};
        const p3::Car parked{.z = 40'000, .offset = traffic.cars()[0].offset};
        run(traffic, wide, 8, {&parked, 1});
        CHECK(traffic.cars()[0].z > 55'000); // 56,000 with nothing in the way

        const std::array row{p3::Car{40'000, -2.0f / 3}, p3::Car{40'000, 0}, p3::Car{40'000, 2.0f / 3}};
        traffic = p3::Traffic{wide, one};
        run(traffic, wide, 12, row);
        CHECK_NEAR(traffic.cars()[0].z, 39'400, 50);
        CHECK_NEAR(traffic.cars()[0].speed, 0, 1);
        run(traffic, wide, 3);
        CHECK(traffic.cars()[0].z > 45'000);
    }

    TEST_CASE("a courteous car moves over for the player") {
        const p3::Track track = straight(2000);
        for (const float courtesy : {0.0f, 1.0f}) {
            p3::Traffic traffic{track, {.cars = 1, .courtesy = courtesy}};
            const float lane = traffic.cars()[0].offset;
            for (int i = 0; i < 240; ++i) {
                const p3::Car player{traffic.cars()[0].z - 5000, lane, 9000};
                traffic.step(track, step, {&player, 1});
            }
            CHECK_NEAR(std::abs(traffic.cars()[0].offset - lane), courtesy * 2 / 3, 1e-5);
        }
    }

    TEST_CASE("following at equal speed over a crest keeps the gap") {
        const p3::Track track = p3::TrackBuilder{}
                                    .section({.segments = 300, .lanes = 1})
                                    .section({.segments = 60, .rise = 6000})
                                    .section({.segments = 60, .rise = -6000})
                                    .build();
        p3::Traffic traffic{track, {.cars = 0, .rivals = 2, .rival_pace = {0.5f, 0.5f}}};
        run(traffic, track, 9);
        const double gap = traffic.cars()[0].z - traffic.cars()[1].z;
        REQUIRE(traffic.cars()[0].z < 60'000);
        while (traffic.cars()[1].z < 84'000) {
            traffic.step(track, step);
            CHECK_NEAR(traffic.cars()[0].z - traffic.cars()[1].z, gap, 0.5);
        }
    }

    TEST_CASE("soak: an hour of dense traffic on a road that narrows, forks and joins") {
        const p3::Track track = awkward_loop();
        p3::Traffic traffic{track, {.seed = 3, .cars = 45, .rivals = 5, .bodies = mixed_bodies()}};
        Marshal marshal;
        for (int i = 0; i < 3600 * 30; ++i) {
            traffic.step(track, 1.0 / 30);
            marshal.watch(track, traffic, 1.0 / 30);
        }
        marshal.require_order();
        for (const p3::Car& car : traffic.cars()) CHECK(car.z > 60 * track.length());
    }

    TEST_CASE("traffic keeps order on random roads, up to as many cars as fit") {
        for (const int seed : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 436, 1006}) { // the last two cut in very close
            CAPTURE(seed);
            support::Random random{seed};
            const p3::Track track = random_loop(random);
            const int room = static_cast<int>(track.length() / 1200) - 3 - 4;
            const int cars = seed % 4 == 0 ? room : random.whole(5, room);
            const double seconds = 1.0 / random.whole(10, 60);
            p3::Traffic traffic{track, {static_cast<std::uint64_t>(seed), cars, 4, mixed_bodies()}};
            Marshal marshal;
            for (auto left = std::lround(40 / seconds); left > 0; --left) {
                traffic.step(track, seconds);
                marshal.watch(track, traffic, seconds);
            }
            marshal.require_order();
        }
    }

    TEST_CASE("through forks and joins traffic stays round the player, and no car or rival pops in sight") {
        for (const float throttle : {0.75f, 0.9f, 1.0f}) {
            p3::Route route = forks_and_joins();
            p3::Race race{route, {.traffic = {.cars = 14, .rivals = 6, .rival_pace = {0.7f, 0.96f}}, .countdown = 0}};
            Marshal marshal;
            Witness witness;
            std::set<p3::StageId> stages;
            int rivals_away = 0, returns = 0;
            double farthest = 0;
            for (int i = 0; i < 120 * 60; ++i) {
                p3::Controls controls = race.autopilot(route);
                controls.throttle *= throttle;
                const p3::Leg& leg = route.leg_at(race.player().z);
                if (leg.stage == 0 && p3::within(leg.end - race.player().z, 195 * 200, 260 * 200))
                    controls.steer = 4 * (0.6f * wanted_side(route, race.player()) - race.player().offset);
                stages.insert(leg.stage);
                race.update(route, step, controls);
                marshal.watch(route, race.traffic(), step);
                route.update(race.player().position());
                witness.watch(route, race);
                const int last_rivals_away = std::exchange(rivals_away, 0);
                for (std::size_t k = 0; k < 6; ++k) rivals_away += static_cast<int>(race.traffic().away(k));
                returns += static_cast<int>(rivals_away < last_rivals_away);
                for (const p3::Car& car : race.traffic().cars().subspan(6))
                    farthest = std::max(farthest, std::abs(car.z - race.player().z));
            }
            marshal.require_order();
            CHECK(witness.pops == 0);
            CHECK(stages.size() == 3);
            CHECK(returns > 3);
            CHECK(farthest < 250 * 200);
            for (const p3::Car& rival : race.traffic().rivals()) CHECK(rival.z > 120 * 7000);
        }
    }

    TEST_CASE("bad traffic gets a message that names it") {
        const p3::Track track = straight(100);
        CHECK(p3::error_in(track, p3::TrafficOptions{.cars = 22}).empty());
        CHECK(p3::error_in(track, p3::TrafficOptions{.cars = 20, .rivals = 3}) ==
              "traffic: 20 cars and 3 rivals do not fit the road; it has room for 22 in all");
        CHECK(p3::error_in(track, p3::TrafficOptions{.pace = {0.5f, 0.25f}}) ==
              "traffic: pace.fastest is 0.25; allowed: 0.5 to 10");
        CHECK(
            p3::error_in(track, p3::TrafficOptions{.bodies = {{}, {.width = -1}}}).starts_with("body 1: width is -1"));
        CHECK_THROWS_AS(p3::Traffic(track, {.cars = 23}), std::invalid_argument);
    }

    TEST_CASE("a wild player or step length leaves the traffic sound") {
        const p3::Route endless = forks_and_joins();
        const p3::Track loop = awkward_loop();
        const auto shake = [](const auto& road) {
            p3::Traffic traffic{road, {.rivals = 2}};
            for (const float wild : {support::not_a_number, support::infinity, -3e38f, 3e38f, 1e-42f, 0.0f}) {
                const p3::Car player{wild, wild, wild, {.width = wild, .length = wild}};
                traffic.step(road, wild, {&player, 1});
                for (int i = 0; i < 30; ++i) traffic.step(road, step, {&player, 1});
                for (const p3::Car& car : traffic.cars()) CHECK(std::isfinite(car.z + car.offset + car.speed));
            }
        };
        shake(loop);
        shake(endless);
    }

    TEST_CASE("a traffic step allocates nothing") {
        const p3::Route road = forks_and_joins();
        p3::Traffic traffic{road, {.rivals = 3}};
        p3::Car player;
        const auto used = support::allocations_in([&] {
            for (int i = 0; i < 2000; ++i) {
                player.z += 200;
                traffic.step(road, step, {&player, 1});
            }
        });
        CHECK(used.count == 0);
    }
}
