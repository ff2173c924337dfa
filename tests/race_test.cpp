// Driving, collisions, laps, the fixed step, and the Race that joins them.
#include <pseudo3d/race.hpp>

#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/levels.hpp"
#include "support/races.hpp"
#include "support/tracks.hpp"

#include <vector>

namespace p3 = pseudo3d;

namespace {

using support::empty_race, support::step;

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
std::vector<double> replay(const p3::World& world, int hertz) {
    p3::Race race{world, {.traffic = {.seed = 9, .cars = 40, .rivals = 5}}};
    support::Random recording{5};
    std::vector<double> log;
    for (int frame = 0; frame < 40 * hertz; ++frame) {
        race.update(1.0 / hertz,
                    [&](int) { return p3::Controls{recording.number(-1, 1) - race.player().offset * 2, 1}; });
        for (const p3::Collision& hit : race.collisions()) log.insert(log.end(), {hit.time, hit.speed});
    }
    REQUIRE(log.size() > 4);
    REQUIRE(!race.timer().lap_times().empty());
    for (const int racer : race.standings())
        log.insert(log.end(), {race.timer(racer).progress(), race.timer(racer).lap_time()});
    for (const p3::Car& car : race.cars()) log.insert(log.end(), {car.z, car.offset});
    return log;
}

/// The player's place after three laps by the autopilot, with its throttle held to `most`.
int finish(const p3::World& world, std::uint64_t seed, float most) {
    p3::Race race{world, {.traffic = {.seed = seed, .rivals = 5}}};
    while (!race.timer().finished() && race.time() < 90) {
        p3::Controls controls = race.autopilot();
        controls.throttle = std::min(controls.throttle, most);
        race.update(step, controls);
    }
    REQUIRE(race.timer().finished());
    return race.place();
}

/// One step of a car that would move by `travel`. Returns what it hit.
std::vector<p3::Collision> shoot(p3::Race& race, p3::Car car, double travel, float steer = 0) {
    car.speed = static_cast<float>(travel / step);
    race.player() = car;
    race.update(step, [&](int player) { return p3::Controls{player == 0 ? steer : 0}; });
    return {race.collisions().begin(), race.collisions().end()};
}

bool stops(const p3::World& world, float offset, float height = 450) {
    p3::Race race = empty_race(world);
    return !shoot(race, {.z = -3000, .offset = offset, .body = {.height = height}}, 8000).empty();
}

/// Drives at the ground that shows just inside, and just outside, each edge of the sprite of a car at `z`.
void check_drawn_where_it_collides(const p3::World& world, double z) {
    p3::Projector projector;
    for (const p3::Anchor side : {p3::Anchor::left, p3::Anchor::right}) {
        const p3::Car ahead{.z = z, .offset = side == p3::Anchor::left ? -0.3f : 0.3f, .anchor = side};
        p3::Way road{world};
        road.follow(ahead.position());
        const p3::Prop prop = ahead.prop();
        const p3::Camera camera{.x = p3::x_of(road, ahead), .z = z - 6000};
        const p3::Frame& frame = projector.project(road, camera, {1280, 720}, {&prop, 1});
        REQUIRE(frame.sprites().size() == 1);
        const p3::Sprite& sprite = frame.sprites()[0];
        const auto hits_from = [&](float widths) {
            const p3::Position under =
                frame.to_track({sprite.x + widths * sprite.width, sprite.y}).value_or(p3::Position{});
            p3::Race race = empty_race(world, 2);
            race.player(1) = ahead;
            const float offset = under.offset - p3::segment_at(road, z).x_at(0, side) / 2000;
            return shoot(race, {.z = z - 1000, .offset = offset, .anchor = side}, 2000).empty() ? 0 : 1;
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
        for (const double travel : {700.0, -700.0, 9000.0, -9000.0, 35'000.0}) {
            const double way = travel > 0 ? 1 : -1, prop = 3 * track.length() + 100;
            p3::Race race = empty_race(p3::World{track});
            const std::vector hits = shoot(race, {.z = prop - way * 550}, travel);
            REQUIRE(hits.size() == 1);
            CHECK(hits[0].what == p3::Struck::prop);
            CHECK(hits[0].id == 7);
            CHECK_NEAR(hits[0].time, step * 350 / std::abs(travel), 1e-8);
            CHECK_NEAR(race.player().z, prop - way * 200, 1);
            CHECK_NEAR(race.player().speed, way * 2400, 0.01);
        }
    }

    TEST_CASE("a prop stands on its pivot, and is solid only at its trunk, mirrored with its image") {
        const auto with = [](p3::Scenery tree, p3::Span trunk = {0.7f, 0.86f}) {
            p3::Level level{.stages = {{.sections = {{.segments = 100, .props = {std::move(tree)}}}}}};
            level.images["tree"] = {.width = 5000, .pivot = 0.8f, .solid = trunk};
            return p3::World{level};
        };
        for (const float side :
             {1.0f, -1.0f}) { // the trunk is from 500 left of the pivot to 300 right; a car is 700 wide
            const p3::World world = with({.image = "tree", .at = 900, .mirrored = side < 0});
            CHECK((stops(world, side * -0.42f) && stops(world, side * 0.32f)));
            CHECK_FALSE((stops(world, side * -0.43f) || stops(world, side * 0.33f) || stops(world, side * -1.5f)));
        }
        CHECK_FALSE(stops(with({.image = "tree", .at = 900}, {}), 0));
        CHECK_FALSE(stops(with({.image = "tree", .at = 900, .lift = 500}), 0));
    }

    TEST_CASE("whatever is drawn as a wall is solid, as far as it is lower than the car") {
        const auto with = [](p3::StageSection section) {
            section.segments = 100;
            return support::world_of({{.sections = {{5}, section}}});
        };
        const p3::World tunnel = with({.tunnel = p3::Tunnel{}}); // its walls are at 1.3, and a car is 0.35 wide
        CHECK((stops(tunnel, 1.13f) && stops(tunnel, -2.5f)));
        CHECK_FALSE((stops(tunnel, 1.12f) || stops(tunnel, 0)));
        CHECK(stops(tunnel, 0, 3100));
        const p3::World cliff = with({.cliffs = {{}}}), house = with({.buildings = {{}}});
        CHECK((stops(cliff, 1.23f) && stops(cliff, 2.9f) && stops(house, 1.73f) && stops(house, 2.9f)));
        CHECK_FALSE((stops(cliff, 1.22f) || stops(cliff, -2) || stops(house, 1.72f)));
        CHECK_FALSE(stops(with({.strips = {{.first = {-1}, .second = {1}}}}), 0));
        CHECK_FALSE(stops(with({.strips = {{.first = {0}, .second = {0, 900}, .solid = false}}}), 0));
    }

    TEST_CASE("a rail holds a car from either side, only where it stands") {
        const p3::Track track = even_track();
        p3::WallsBuilder walls{track};
        walls.guardrail({195'000, 205'000, 1});
        for (int i = 1; i < 19; ++i) walls.guardrail({i * 10'000.0, i * 10'000.0 + 5000, 1});
        const p3::World world{track, {}, walls.build()};
        for (int i = -30; i < 130; ++i) {
            const double z = i * 2500 + 1000;
            const double rest = p3::wrap(z, 200'000);
            const bool railed = rest > 195'000 || (rest < 190'000 && p3::wrap(rest, 10'000) < 5000);
            for (const float side : {-1.0f, 1.0f}) {
                p3::Race race = empty_race(world);
                CHECK(shoot(race, {z, 1 + side * 0.19f}, 200, -side).size() == (railed ? 1 : 0));
                CHECK_NEAR(race.player().offset, 1 + side * (railed ? 0.175 : 0.19 - 2 * step), 0.001);
                CHECK_NEAR(race.player().speed, railed ? 12'000 - 120 : 12'000, 0.01);
                CHECK_NEAR(race.player().z, z + 200, 1e-3);
            }
        }
    }

    TEST_CASE("a car ahead where one road becomes two is drawn where it collides") {
        check_drawn_where_it_collides(support::world_of({{.sections = {{10}, {200, 0, 0, 3, 2000.0f, 5000.0f}}}}),
                                      7000);
        const p3::World fork =
            support::world_of({support::straight("a", 300, {"b", "b"}), support::straight("b", 300)});
        for (const double z : {24'000, 27'000, 34'000, 38'000}) check_drawn_where_it_collides(fork, z);
    }

    TEST_CASE("distance_along takes the shorter way round a loop, whatever the laps") {
        const p3::Track loop = p3::TrackBuilder{}.section({5}).build();
        CHECK_NEAR(p3::distance_along(loop, 990, 3010), 20, 1e-9);
        CHECK_NEAR(p3::distance_along(loop, 3010, 990), -20, 1e-9);
        CHECK_NEAR(p3::distance_along(p3::TrackBuilder{{.loop = false}}.section({5}).build(), 10, 990), 980, 1e-9);
    }

    TEST_CASE("each racer has a place, which on the grid is the order they stand in") {
        const p3::Race race{p3::World{demo_track()}, {.traffic = {.rivals = 2}}};
        CHECK(std::array{race.place(), race.place(1), race.place(2)} == std::array{3, 1, 2});
    }

    TEST_CASE("lap * length + along gives the distance back") {
        for (const double distance : {5000.5, -5000.5, 0.0, 1000.1, -1e-30, 3000.3}) {
            const p3::LapPlace place = p3::lap_place(distance, 1000.1);
            CHECK_NEAR(static_cast<double>(place.lap) * 1000.1 + place.along, distance, 1e-9);
            CHECK((place.along >= 0 && place.along < 1000.1));
        }
    }

    TEST_CASE("reversing over the line gains no lap") {
        p3::Race race = empty_race(support::circuit_of({{100}}), 2);
        race.player(1) = {.z = 2, .offset = 2};
        shoot(race, {.z = 5}, -10);
        CHECK_NEAR(race.timer().progress(), -5, 1e-3);
        CHECK(race.place() == 2);
        shoot(race, race.player(), 10);
        CHECK(race.timer().lap() == 1);
        for (const double travel : {20'000, -10, 10}) shoot(race, race.player(), travel);
        CHECK(race.timer().lap() == 2);
    }

    TEST_CASE("laps and checkpoints are timed at the moment of crossing, from the start gate") {
        p3::Race race =
            empty_race(support::circuit_of({{.segments = 50, .gates = {{2600}, {1000, p3::Gate::Kind::start}}}}));
        CHECK(race.player().z == 200);
        race.player().speed = 7000;
        std::vector<p3::Crossing> seen;
        while (race.time() < 5) {
            race.update(0.25, p3::Controls{});
            seen.insert(seen.end(), race.crossings().begin(), race.crossings().end());
        }
        REQUIRE(seen.size() == 6);
        CHECK((seen[0].checkpoint == 0 && !seen[1].checkpoint && seen[2].lap == 1));
        CHECK_NEAR(seen[0].time, 2400.0 / 7000, 1e-6);
        CHECK_NEAR(race.timer().lap_times()[0], 10'800.0 / 7000, 1e-6);
        CHECK_NEAR(race.timer().best_lap().value_or(0), 10'000.0 / 7000, 1e-6);
        CHECK_NEAR(race.timer().time(), 30'800.0 / 7000, 1e-6);
    }

    TEST_CASE("a frame of 10 s is caught up only so far") {
        p3::FixedStep clock;
        CHECK(clock.advance(10) == 15);
        CHECK(clock.advance(step * 1.25) == 1);
        for (const float wild : {support::not_a_number, support::infinity, -1.0f}) CHECK(clock.advance(wild) == 0);
        CHECK_NEAR(clock.share(), 0.25, 1e-6);
    }

    TEST_CASE("one seed and one recording give one race at 30, 60 and 144 Hz") {
        const p3::World world{demo_track()};
        const std::vector<double> expected = replay(world, 60);
        CHECK(replay(world, 30) == expected);
        CHECK(replay(world, 144) == expected);
    }

    TEST_CASE("cars are shown moving evenly between steps") {
        const p3::Track track = even_track();
        p3::Race race{p3::World{track},
                      {.traffic = {.cars = 0, .rivals = 1, .rival_pace = {0.5f, 0.5f}}, .countdown = 0}};
        for (int frame = 0; frame < 1000; ++frame) {
            const double player = race.shown().z, rival = race.shown(1).z;
            race.update(1.0 / 144, p3::Controls{.throttle = 0.25f});
            if (frame < 900) continue;
            CHECK_NEAR(race.shown().z - player, 3000.0 / 144, 0.01);
            CHECK_NEAR(race.shown(1).z - rival, 6000.0 / 144, 0.01);
        }
    }

    TEST_CASE("a game loop") {
        const p3::World world{demo_track()};
        const double frame_seconds = 1.0 / 30;
        int bumps = 0, laps = 0;

        p3::Race race{world, {.traffic = {.seed = 7, .rivals = 5}, .laps = 3}};
        CHECK(race.place() == 6);
        CHECK_NEAR(race.time(), -3, 1e-9);
        while (!race.timer().finished()) {
            race.update(frame_seconds, [&](int player) { return race.autopilot(player); });
            for (const p3::Collision& hit : race.collisions()) bumps += hit.speed > 1000 ? 1 : 0;
            for (const p3::Crossing& crossing : race.crossings()) laps += crossing.checkpoint ? 0 : 1;
            REQUIRE(race.time() < 60);
        }
        CHECK(laps == 3);
        CHECK(bumps <= 1);
    }

    TEST_CASE("rivals can be beaten by driving well, and get away otherwise") {
        const p3::World world{demo_track()};
        int wins = 0, slow_wins = 0;
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            wins += static_cast<int>(finish(world, seed, 1) == 1);
            slow_wins += static_cast<int>(finish(world, seed, 0.7f) <= 2);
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
        const p3::Walls rails =
            p3::WallsBuilder{track}.guardrail({0, track.length(), -1.2f}).guardrail({0, track.length(), 1.2f}).build();
        p3::Race race{p3::World{track, {}, rails}, {.traffic = {.cars = 50, .rivals = 4}}};
        support::Random random{2};
        p3::Controls controls;
        int inside = 0, outside = 0;
        std::size_t hits = 0;
        const auto used = support::allocations_in([&] {
            for (int i = 0; i < 300 * 60; ++i) {
                if (i % 30 == 0) controls = {random.number(-1.5, 1.5), 1, random.chance(0.1) ? 1.0f : 0.0f};
                race.update(step, controls);
                hits += race.collisions().size();
                const p3::Car& player = race.player();
                const float x = p3::x_of(track, player);
                const p3::Segment road = p3::segment_at(track, player.z);
                outside +=
                    static_cast<int>(x < road.x_at(-1.2f, p3::Anchor::left) || x > road.x_at(1.2f, p3::Anchor::right));
                for (const p3::Car& car : race.cars().subspan(1))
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
        p3::Race race{p3::World{track}, {.traffic = {.cars = 0}}};
        for (int i = 0; i < 60; ++i) race.update(0.25, p3::Controls{.throttle = 1});
        CHECK(race.timer().finished());
        CHECK_NEAR(race.timer().time(), 5 + (60'800 - 30'000) / 12'000.0, step);
    }

    TEST_CASE("wild numbers do no harm to a race") {
        const p3::Track track = demo_track();
        p3::Race race{p3::World{track}, {.traffic = {.rivals = 2}, .countdown = 0}};
        for (const float wild : {support::not_a_number, support::infinity, -3e38f, 3e38f, 1e-42f, -1.0f}) {
            race.update(wild, p3::Controls{wild, wild, wild});
            race.player() = {wild, wild, wild, {.width = wild, .length = wild}};
            race.update(0.1, [&](int) { return race.autopilot(); });
            CHECK(std::isfinite(race.shown().z + race.shown().offset + race.shown().speed));
        }
    }

    TEST_CASE("bad race options get a message that names them") {
        const p3::World world{even_track()};
        const auto error = [&](const p3::RaceOptions& options) { return p3::error_in(world, options); };
        CHECK(error({}).empty());
        CHECK(error({.handling = {.braking = support::not_a_number}}) ==
              "handling: braking is NaN; allowed: 0.001 to 1000");
        CHECK(error({.player = {.length = 0}}).starts_with("player: length is 0"));
        CHECK(error({.traffic = {.cars = 300}}).starts_with("traffic: 300 cars"));
        CHECK(error({.players = 0}) == "race: players is 0; allowed: 1 to 64");
        CHECK(error({.step = {.rate = 0}}).starts_with("step: rate is 0"));
        CHECK(error({.handling = {.top_speed = 1e9f}}).starts_with("race: segments a step at top speed is 83333"));
        CHECK(p3::error_in(p3::World{p3::Level{.stages = {support::straight("a", 90)}, .segment_length = 1}}, {}) ==
              "race: a car is 700 wide, and the road only 40");
        CHECK_THROWS_AS(p3::Race(world, {.countdown = -1}), std::invalid_argument);
    }
}
