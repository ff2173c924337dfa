// Driving, collisions, laps, the fixed step, and the Race that joins them.
#include <pseudo3d/race.hpp>
#include <pseudo3d/routes.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/tracks.hpp"

#include <vector>

namespace p3 = pseudo3d;

namespace {

constexpr double step = 1.0 / 60;

p3::Track even_track(float curve = 0) {
    return p3::Track{{.segments = std::vector<p3::Segment>(1000, {.curve = curve})}};
}

p3::Track demo_track() {
    return support::demo_builder().props({.offset = -1.6f}, {1400}).props({.offset = 1.6f}, {1400}).build();
}

p3::Car driven(const p3::Track& track, p3::Car car, const p3::Controls& controls, double seconds) {
    for (auto left = std::lround(seconds / step); left > 0; --left) car = p3::drive(track, car, controls, {}, step);
    return car;
}

p3::Sweep point(double from, double to) { return {from, to, 0, 0, 1, 0}; }

double share_of(const std::optional<p3::Contact>& contact) { return contact ? contact->share : -1; }

bool overlap_at(const p3::Sweep& a, const p3::Sweep& b, double share, double lap) {
    const double z = p3::mix(a.from_z, a.to_z, share) - p3::mix(b.from_z, b.to_z, share);
    const double x = p3::mix(a.from_x, a.to_x, share) - p3::mix(b.from_x, b.to_x, share);
    return std::abs(std::remainder(z, lap)) < (a.length + b.length) / 2 && std::abs(x) < (a.width + b.width) / 2;
}

/// Everything that happens in 40 s of a race driven from a recording, and drawn at `hertz`.
std::vector<double> replay(const p3::Track& track, int hertz) {
    p3::Race race{track, {.traffic = {.seed = 9, .cars = 40, .rivals = 5}, .obstacles = {.barriers = {{}}}}};
    support::Random recording{5};
    std::vector<double> log;
    for (int frame = 0; frame < 40 * hertz; ++frame) {
        race.update(track, 1.0 / hertz,
                    [&] { return p3::Controls{recording.number(-1, 1) - race.player().offset * 2, 1}; });
        for (const p3::Collision& hit : race.collisions()) log.insert(log.end(), {hit.time, hit.speed});
    }
    REQUIRE(log.size() > 4);
    REQUIRE(!race.timer().lap_times().empty());
    for (const p3::LapTimer& timer : race.timers()) log.insert(log.end(), {timer.progress(), timer.lap_time()});
    for (const p3::Car& car : race.traffic().cars()) log.insert(log.end(), {car.z, car.offset});
    return log;
}

/// The player's place after three laps by the autopilot, with its throttle held to `most`.
int finish(const p3::Track& track, std::uint64_t seed, float most) {
    p3::Race race{track, {.traffic = {.seed = seed, .rivals = 5}}};
    while (!race.timer().finished() && race.time() < 90) {
        p3::Controls controls = race.autopilot(track);
        controls.throttle = std::min(controls.throttle, most);
        race.update(track, step, controls);
    }
    REQUIRE(race.timer().finished());
    return race.place();
}

/// Drives at the ground that shows just inside, and just outside, each edge of the sprite of a car at `z`.
template <p3::Road R>
void check_drawn_where_it_collides(const R& road, double z) {
    p3::Projector projector;
    for (const p3::Anchor side : {p3::Anchor::left, p3::Anchor::right}) {
        const p3::Car ahead{.z = z, .offset = 0.3f, .anchor = side};
        const p3::Prop prop = ahead.prop();
        const p3::Camera camera{.x = p3::x_of(road, ahead), .z = z - 6000};
        const p3::Frame& frame = projector.project(road, camera, {1280, 720}, {&prop, 1});
        REQUIRE(frame.sprites().size() == 1);
        const p3::Sprite& sprite = frame.sprites()[0];
        const auto hits_from = [&](float widths) {
            const p3::Position under =
                frame.to_track({sprite.x + widths * sprite.width, sprite.y}).value_or(p3::Position{});
            const float offset = under.offset - p3::segment_at(road, z).x_at(0, side) / 2000;
            const p3::Car before{.z = z - 1000, .offset = offset, .anchor = side};
            p3::Car after{.z = z + 1000, .offset = offset, .anchor = side};
            return p3::Collider{road}.resolve(road, before, after, step, {{&ahead, 1}, {&ahead, 1}}).count;
        };
        CHECK(hits_from(-0.99f) + hits_from(0.99f) == 2);
        CHECK(hits_from(-1.01f) + hits_from(1.01f) == 0);
    }
}

} // namespace

TEST_SUITE("race") {

    TEST_CASE("throttle, brake, coasting and reverse") {
        const p3::Track track = even_track();
        CHECK_NEAR(driven(track, {}, {.throttle = 1}, 1).speed, 2400, 0.1);
        CHECK_NEAR(driven(track, {}, {.throttle = 1}, 6).speed, 12'000, 0);
        CHECK_NEAR(driven(track, {}, {.throttle = 0.5f}, 6).speed, 6000, 0);
        CHECK_NEAR(driven(track, {.speed = 12'000}, {}, 1).speed, 9600, 0.1);
        CHECK_NEAR(driven(track, {.speed = 1000}, {}, 1).speed, 0, 0);
        CHECK_NEAR(driven(track, {.speed = 12'000}, {.throttle = 1, .brake = 1}, 0.5).speed, 6000, 0.1);
        const p3::Car backing = driven(track, {}, {.brake = 1}, 3);
        CHECK_NEAR(backing.speed, -2400, 0.01);
        CHECK_NEAR(backing.z, -6000, 25);
        CHECK_NEAR(driven(track, backing, {.throttle = 1}, 1.2).speed, 2400, 50);
    }

    TEST_CASE("steering, the push of a bend, and the verge") {
        const p3::Track track = even_track();
        CHECK_NEAR(driven(track, {.speed = 6000}, {.steer = -1, .throttle = 0.5f}, 0.5).offset, -0.5, 1e-4);
        CHECK_NEAR(driven(track, {}, {.steer = 1}, 1).offset, 0, 0);
        CHECK_NEAR(driven(track, {.speed = 12'000}, {.steer = 9, .throttle = 1}, 9).offset, 3, 0);
        CHECK_NEAR(driven(even_track(4), {.speed = 6000}, {.throttle = 0.5f}, 1).offset, -0.3 * 4 * 0.5, 1e-4);
        CHECK_NEAR(driven(track, {.offset = 1.1f, .speed = 12'000}, {}, 0.5).speed, 12'000 - 3000 - 1200, 0.1);
        CHECK_NEAR(driven(track, {.offset = 1.1f, .speed = 12'000}, {.throttle = 1}, 5).speed, 3000, 0.1);
    }

    TEST_CASE("a car follows its side of a fork, and the ground between is off the road") {
        const p3::Track track =
            p3::TrackBuilder{{.loop = false}}.section({10}).section({400, 0, 0, 3, 2000, 6000}).build();
        for (const float side : {-1.0f, 1.0f}) {
            const p3::Car car = driven(track, {.offset = side / 2, .speed = 12'000}, {.throttle = 1}, 4);
            CHECK_NEAR(p3::x_of(track, car), side * 7000, 1);
            CHECK_NEAR(car.speed, 12'000, 0);
        }
        CHECK(!p3::on_road(track, {.z = 48'000}));
    }

    TEST_CASE("a step from 100 to 140 meets an obstacle at 120 halfway") {
        CHECK_NEAR(share_of(p3::first_contact(point(100, 140), point(120, 120))), 0.5, 1e-12);
        CHECK_NEAR(share_of(p3::first_contact(point(140, 100), point(120, 120))), 0.5, 1e-12);
        CHECK_NEAR(share_of(p3::first_contact(point(985, 1025), point(5, 5), 1000)), 0.5, 1e-12);
        CHECK_NEAR(share_of(p3::first_contact(point(15, -25), point(7995, 7995), 1000)), 0.5, 1e-12);
        CHECK_NEAR(share_of(p3::first_contact(point(120 - 1e9, 120 + 1e9), point(120, 120))), 0.5, 1e-12);
        CHECK(!p3::first_contact(point(100, 119), point(120, 120), 1000));
        CHECK(!p3::first_contact(point(100, 140), point(120, 160), 1000));
    }

    TEST_CASE("first_contact agrees with small steps") {
        support::Random random{1};
        const auto sweep = [&] {
            const double z = random.real(-900, 900), x = random.real(-99, 99);
            return p3::Sweep{
                z, z + random.real(-700, 700), x, random.real(-99, 99), random.real(9, 50), random.real(9, 90)};
        };
        int hits = 0;
        for (int i = 0; i < 500; ++i) {
            const p3::Sweep a = sweep(), b = sweep();
            if (overlap_at(a, b, 0, 500)) continue;
            const auto contact = p3::first_contact(a, b, 500);
            bool early = false;
            for (int k = 0; k < 400; ++k)
                early = early || overlap_at(a, b, (contact ? contact->share : 1) * k / 400, 500);
            CHECK(!early);
            if (contact) CHECK(overlap_at(a, b, contact->share + 1e-9, 500));
            hits += static_cast<int>(contact.has_value());
        }
        CHECK(hits > 100);
    }

    TEST_CASE("no speed passes through a prop, forward, in reverse or across the lap line") {
        const p3::Track track = p3::TrackBuilder{}.section({1000}).prop({.z = 100, .id = 7}).build();
        const p3::Collider collider{track};
        for (const double travel : {700.0, -700.0, 9000.0, -9000.0, 190'000.0, 3e7}) {
            const double way = travel > 0 ? 1 : -1, prop = 3 * track.length() + 100;
            const p3::Car before{.z = prop - way * 550};
            p3::Car after{.z = before.z + travel, .speed = static_cast<float>(travel / step)};
            const p3::Collisions hits = collider.resolve(track, before, after, step);
            REQUIRE(hits.count == 1);
            CHECK(hits.items[0].what == p3::Struck::prop);
            CHECK(hits.items[0].id == 7);
            CHECK_NEAR(hits.items[0].time, step * 350 / std::abs(travel), 1e-9);
            CHECK_NEAR(after.z, prop - way * 200, 1);
            CHECK_NEAR(after.speed, way * 2400, 0.01);
        }
    }

    TEST_CASE("only the solid part of a prop stops a car") {
        const auto stops = [](const p3::Prop& prop, float offset) {
            const p3::Track track = p3::TrackBuilder{{.loop = false}}.section({100}).prop(prop).build();
            p3::Car after{.z = 5000, .offset = offset};
            const p3::Collider collider{track, {.solids = {{.id = 1, .share = 0.2f}, {.id = 2, .share = 0}}}};
            return collider.resolve(track, {.z = -3000, .offset = offset}, after, step).count > 0;
        };
        CHECK(stops({.z = 900, .id = 0}, 0.42f)); // 840 from its middle; they touch at 500 + 350
        CHECK(!stops({.z = 900, .id = 0}, 0.43f));
        CHECK(stops({.z = 900, .id = 1}, 0.22f));
        CHECK(!stops({.z = 900, .id = 1}, 0.23f));
        CHECK(!stops({.z = 900, .id = 2}, 0));
        CHECK(!stops({.z = 900, .lift = 500}, 0));
    }

    TEST_CASE("props are met on every Track of a chained road") {
        struct Repeated {
            p3::Track track = p3::TrackBuilder{{.loop = false}}.section({10}).prop({.z = 50}).build();
            [[nodiscard]] p3::Stretch stretch_at(int segment) const {
                return {&track, std::clamp(segment / 10, 0, 5) * 10};
            }
            [[nodiscard]] static float segment_length() { return 200; }
            [[nodiscard]] static int lap_segments() { return 0; }
        };
        const Repeated road;
        const auto stop = [&](double from, double to) {
            p3::Car after{to};
            p3::Collider{road}.resolve(road, {from}, after, step);
            return after.z;
        };
        CHECK_NEAR(stop(-9000, 1e9), 50 - 200, 1);
        CHECK_NEAR(stop(5000, 5900), 6050 - 200, 1);
        CHECK_NEAR(stop(5000, -1e9), 4050 + 200, 1);
        CHECK_NEAR(stop(11'000, 1e9), 1e9, 0);
    }

    TEST_CASE("a barrier holds a car in from either side, only where it stands") {
        const p3::Track track = even_track();
        p3::Obstacles obstacles{.barriers = {{.from = -5000, .to = 5000, .offset = 1}}};
        for (int i = 1; i < 19; ++i) obstacles.barriers.push_back({i * 10'000.0, i * 10'000.0 + 5000, 1});
        const p3::Collider collider{track, obstacles};
        for (int i = -30; i < 130; ++i) {
            const double z = i * 2500 + 1000;
            const double rest = p3::wrap(z, 200'000);
            const bool railed = rest > 195'000 || (rest < 190'000 && p3::wrap(rest, 10'000) < 5000);
            for (const float side : {-1.0f, 1.0f}) {
                p3::Car after{z + 200, 1 - side * 2, 12'000};
                CHECK(collider.resolve(track, {z, 1 + side}, after, step).count == (railed ? 1 : 0));
                CHECK_NEAR(after.offset, railed ? 1 + side * 0.175 : 1 - side * 2, 0.001);
                CHECK_NEAR(after.speed, railed ? 12'000 - 120 : 12'000, 0.01);
                CHECK_NEAR(after.z, z + 200, 0);
            }
        }
    }

    TEST_CASE("running into a car leaves the player behind it, and slower") {
        const p3::Track track = even_track();
        const p3::Car other_before{.z = 199'950}, other_after{.z = 200'050};
        p3::Car after{.z = 1000, .speed = 12'000};
        const p3::Collisions hits =
            p3::Collider{track}.resolve(track, {.z = -600}, after, step, {{&other_before, 1}, {&other_after, 1}});
        REQUIRE(hits.count == 1);
        CHECK_NEAR(hits.items[0].contact.share, 0.1, 1e-9);
        CHECK_NEAR(after.z, 50 - 400, 1);
        CHECK_NEAR(after.speed, 0.8 * 6000, 0.01);
    }

    TEST_CASE("a car ahead where one road becomes two is drawn where it collides") {
        const p3::Track split =
            p3::TrackBuilder{{.loop = false}}.section({10}).section({200, 0, 0, 3, 2000, 5000}).build();
        check_drawn_where_it_collides(split, 7000);

        // The fork is the last 200 of 300 segments, and the choice moves the centre line to one branch or the other.
        const p3::Track stage = p3::TrackBuilder{{.loop = false}}.section({300}).build();
        for (const float side : {-1.0f, 1.0f}) {
            p3::Route route{{{.track = stage, .next = {0}, .right = p3::Exit{0}}}};
            for (const double z : {24'000, 27'000, 34'000, 38'000}) {
                route.update({.z = z - 6000, .offset = side});
                check_drawn_where_it_collides(route, z);
            }
            CHECK(route.legs().front().taken == (side < 0 ? p3::Anchor::left : p3::Anchor::right));
        }
    }

    TEST_CASE("distance_along takes the shorter way round a loop, whatever the laps") {
        const p3::Track loop = p3::TrackBuilder{}.section({5}).build();
        CHECK_NEAR(p3::distance_along(loop, 990, 3010), 20, 1e-9);
        CHECK_NEAR(p3::distance_along(loop, 3010, 990), -20, 1e-9);
        CHECK_NEAR(p3::distance_along(p3::TrackBuilder{{.loop = false}}.section({5}).build(), 10, 990), 980, 1e-9);
    }

    TEST_CASE("each racer has a place, which on the grid is the order they stand in") {
        const p3::Race race{demo_track(), {.traffic = {.rivals = 2}}};
        CHECK(std::array{race.place(), race.place(1), race.place(2), race.place(3)} == std::array{3, 1, 2, 0});
    }

    TEST_CASE("lap * length + along gives the distance back") {
        for (const double distance : {5000.5, -5000.5, 0.0, 1000.1, -1e-30, 3000.3}) {
            const p3::LapPlace place = p3::lap_place(distance, 1000.1);
            CHECK_NEAR(static_cast<double>(place.lap) * 1000.1 + place.along, distance, 1e-9);
            CHECK((place.along >= 0 && place.along < 1000.1));
        }
    }

    TEST_CASE("reversing over the line gains no lap") {
        std::vector timers{p3::LapTimer{{.length = 1000}, 5}, p3::LapTimer{{.length = 1000}, 2}};
        timers[0].advance(-5, 1);
        CHECK_NEAR(timers[0].lap_place().along, 995, 0);
        CHECK_NEAR(timers[0].progress(), -5, 0);
        std::vector<std::size_t> standings;
        p3::rank_timers(timers, standings);
        CHECK(standings == std::vector<std::size_t>{1, 0});
        timers[0].advance(5, 2);
        CHECK(timers[0].lap() == 1);
        for (const double z : {1005, 995, 1005}) timers[0].advance(z, 3);
        CHECK(timers[0].lap() == 2);
    }

    TEST_CASE("laps and checkpoints are timed at the moment of crossing") {
        p3::LapTimer timer{{.length = 1000, .laps = 2, .start = 100, .checkpoints = {250}}, 100};
        std::vector<p3::Crossing> seen;
        const auto note = [&](const p3::Crossing& crossing) { seen.push_back(crossing); };
        timer.advance(1090, 9.9, note);
        timer.advance(1130, 10.9, note);
        CHECK_NEAR(timer.lap_time(), 0.75, 1e-12);
        timer.advance(10'830, 20.9, note);
        REQUIRE(seen.size() == 4);
        CHECK((seen[0].checkpoint == 0 && !seen[1].checkpoint && seen[2].lap == 1));
        CHECK_NEAR(seen[0].time, 2.5, 1e-12);
        CHECK_NEAR(timer.lap_times()[0], 10.15, 1e-12);
        CHECK_NEAR(timer.best_lap().value_or(0), 1.75, 1e-12);
        CHECK_NEAR(timer.time(), 11.9, 1e-12);

        p3::LapTimer later{{.length = 1000, .laps = 2}};
        later.advance(90'000, 900);
        CHECK((timer.finished() && later.finished() && timer.ahead_of(later)));
    }

    TEST_CASE("a frame of 10 s is caught up only so far") {
        p3::FixedStep clock;
        CHECK(clock.advance(10) == 15);
        CHECK(clock.advance(step * 1.25) == 1);
        for (const float wild : {support::not_a_number, support::infinity, -1.0f}) CHECK(clock.advance(wild) == 0);
        CHECK_NEAR(clock.share(), 0.25, 1e-6);
    }

    TEST_CASE("one seed and one recording give one race at 30, 60 and 144 Hz") {
        const p3::Track track = demo_track();
        const std::vector<double> expected = replay(track, 60);
        CHECK(replay(track, 30) == expected);
        CHECK(replay(track, 144) == expected);
    }

    TEST_CASE("cars are shown moving evenly between steps") {
        const p3::Track track = even_track();
        p3::Race race{track, {.traffic = {.cars = 0, .rivals = 1, .rival_pace = {0.5f, 0.5f}}, .countdown = 0}};
        for (int frame = 0; frame < 1000; ++frame) {
            const double player = race.shown().z, rival = race.props()[0].z;
            race.update(track, 1.0 / 144, p3::Controls{.throttle = 0.25f});
            if (frame < 900) continue;
            CHECK_NEAR(race.shown().z - player, 3000.0 / 144, 0.01);
            CHECK_NEAR(race.props()[0].z - rival, 6000.0 / 144, 0.01);
        }
    }

    TEST_CASE("a game loop") {
        const p3::Track track = demo_track();
        p3::Projector projector;
        const double frame_seconds = 1.0 / 30;
        int bumps = 0, laps = 0;

        p3::Race race{track,
                      {.traffic = {.seed = 7, .rivals = 5},
                       .obstacles = {.barriers = {{.offset = -1.3f}, {.offset = 1.3f}}},
                       .course = {.laps = 3}}};
        CHECK(race.place() == 6);
        CHECK_NEAR(race.time(), -3, 1e-9);
        while (!race.timer().finished()) {
            race.update(track, frame_seconds, [&] { return race.autopilot(track); });
            for (const p3::Collision& hit : race.collisions()) bumps += hit.speed > 1000 ? 1 : 0;
            for (const p3::Crossing& crossing : race.crossings()) laps += crossing.checkpoint ? 0 : 1;
            const p3::Camera camera = p3::chase(track, race.shown().position());
            const p3::Frame& frame = projector.project(track, camera, {1280, 720}, race.props());
            REQUIRE(frame.error().empty());
            REQUIRE(race.time() < 60);
        }
        CHECK(laps == 3);
        CHECK(bumps <= 1);
    }

    TEST_CASE("the parts without a Race") {
        const p3::Track track = demo_track();
        const p3::Handling handling;
        const p3::Controls controls{.throttle = 1};
        const double frame_seconds = 0.1;

        p3::FixedStep clock;
        p3::Traffic traffic{track};
        const p3::Collider collider{track};
        p3::Car car{.z = traffic.free_slot().z};
        for (int due = clock.advance(frame_seconds); due > 0; --due) {
            const p3::Car before = car;
            traffic.step(track, clock.seconds(), {&before, 1});
            car = p3::drive(track, before, controls, handling, clock.seconds());
            collider.resolve(track, before, car, clock.seconds(), {traffic.cars_before(), traffic.cars()});
        }
        CHECK_NEAR(car.speed, 240, 0.01);
    }

    TEST_CASE("rivals can be beaten by driving well, and get away otherwise") {
        const p3::Track track = demo_track();
        int wins = 0, slow_wins = 0;
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            wins += static_cast<int>(finish(track, seed, 1) == 1);
            slow_wins += static_cast<int>(finish(track, seed, 0.7f) <= 2);
        }
        CHECK(wins >= 2);
        CHECK(slow_wins == 0);
    }

    TEST_CASE("a reckless player never ends a step inside a car or beyond a rail, and nothing is allocated") {
        const p3::Track track = p3::TrackBuilder{}
                                    .section({100, 3})
                                    .section({60, -3, 0, 2, 1300})
                                    .section({100, 0, 0, 3, 2000, 3000})
                                    .section({100, 0, 0, 3, 2000, 0})
                                    .build();
        p3::Race race{
            track,
            {.traffic = {.cars = 50, .rivals = 4}, .obstacles = {.barriers = {{.offset = -1.2f}, {.offset = 1.2f}}}}};
        support::Random random{2};
        p3::Controls controls;
        int inside = 0, outside = 0;
        std::size_t hits = 0;
        const auto used = support::allocations_in([&] {
            for (int i = 0; i < 300 * 60; ++i) {
                if (i % 30 == 0) controls = {random.number(-1.5, 1.5), 1, random.chance(0.1) ? 1.0f : 0.0f};
                race.update(track, step, controls);
                hits += race.collisions().size();
                const p3::Car& player = race.player();
                const float x = p3::x_of(track, player);
                const p3::Segment road = p3::segment_at(track, player.z);
                outside +=
                    static_cast<int>(x < road.x_at(-1.2f, p3::Anchor::left) || x > road.x_at(1.2f, p3::Anchor::right));
                for (const p3::Car& car : race.traffic().cars())
                    inside += static_cast<int>(std::abs(std::remainder(car.z - player.z, track.length())) < 399 &&
                                               std::abs(road.x_at(car.offset, car.anchor) - x) < 699);
            }
        });
        CHECK(hits > 100);
        CHECK(inside == 0);
        CHECK(outside == 0);
        CHECK(used.count == 0);
        CHECK(race.timer().finished());
    }

    TEST_CASE("an open track is raced once, to its end") {
        const p3::Track track = p3::TrackBuilder{{.loop = false}}.section({300}).build();
        p3::Race race{track, {.traffic = {.cars = 0}}};
        for (int i = 0; i < 60; ++i) race.update(track, 0.25, p3::Controls{.throttle = 1});
        CHECK(race.timer().finished());
        CHECK_NEAR(race.timer().time(), 5 + (60'800 - 30'000) / 12'000.0, step);
        CHECK(race.shown().z == track.length()); // it stops there, with ground still under it
    }

    TEST_CASE("wild numbers do no harm to a race") {
        const p3::Track track = demo_track();
        p3::Race race{track, {.traffic = {.rivals = 2}, .obstacles = {.barriers = {{}}}, .countdown = 0}};
        for (const float wild : {support::not_a_number, support::infinity, -3e38f, 3e38f, 1e-42f, -1.0f}) {
            race.update(track, wild, p3::Controls{wild, wild, wild});
            race.player() = {wild, wild, wild};
            race.update(track, 0.1, [&] { return race.autopilot(track); });
            CHECK(std::isfinite(race.shown().z + race.shown().offset + race.shown().speed));
        }
    }

    TEST_CASE("bad race options get a message that names them") {
        const p3::Track track = even_track();
        const auto error = [&](const p3::RaceOptions& options) { return p3::error_in(track, options); };
        CHECK(error({}).empty());
        CHECK(error({.handling = {.braking = support::not_a_number}}) ==
              "handling: braking is NaN; allowed: 0.001 to 1000");
        CHECK(error({.player = {.length = 0}}).starts_with("player: length is 0"));
        CHECK(error({.traffic = {.cars = 300}}).starts_with("traffic: 300 cars"));
        CHECK(error({.obstacles = {.barriers = {{}, {9, 5}}}}).starts_with("barrier 1: to is 5"));
        CHECK(error({.obstacles = {.solids = {{}, {}}}}) == "solid 1: its id is listed twice");
        CHECK(error({.course = {.checkpoints = {9, 5}}}).starts_with("checkpoint 1: distance is 5"));
        CHECK(error({.step = {.rate = 0}}).starts_with("step: rate is 0"));
        CHECK(p3::error_in(p3::Course{}) == "course: length is not given");
        CHECK_THROWS_AS(p3::Race(track, {.countdown = -1}), std::invalid_argument);
    }
}
