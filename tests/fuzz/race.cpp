// A race on any road, stepped with any controls, and each of its parts alone.
#include "roads.hpp"

#include <pseudo3d/race.hpp>

namespace fuzz {
namespace {

constexpr Range any_rate{0.001, 1000}, any_share{0, 1}, any_body{0.001, 1e6};

p3::CarBody body(Input& in) {
    return {
        .width = in.number({300, 900}, any_body),
        .height = in.number({300, 900}, any_body),
        .length = in.number({100, 500}, any_body),
    };
}

p3::Handling handling(Input& in) {
    return {
        .top_speed = in.number({4000, 30'000}, {0.001, 1e9}),
        .acceleration = in.number({0.2, 4}, any_rate),
        .braking = in.number({0.5, 4}, any_rate),
        .coasting = in.number({0, 1}, {0, 1000}),
        .reverse_speed = in.number(any_share, any_share),
        .off_road_drag = in.number({0, 1}, {0, 1000}),
        .off_road_speed = in.number(any_share, any_share),
        .steering = in.number({0, 4}, {0, 1000}),
        .push = in.number({0, 1}, {0, 1000}),
        .max_offset = in.number({1, 4}, {0, 1000}),
        .bump_speed = in.number(any_share, any_share),
        .crash_speed = in.number(any_share, any_share),
        .scrape_drag = in.number({0, 1}, {0, 1000}),
    };
}

p3::Pace pace(Input& in) {
    const float slowest = in.number({0.1, 0.9}, {0.01, 10});
    return {slowest, in.number({0.2, 1.2}, {slowest, 10})};
}

p3::TrafficOptions traffic(Input& in) {
    p3::TrafficOptions options{
        .seed = in.byte(),
        .cars = in.flag() ? std::optional{in.whole({0, 6}, {0, 40})} : std::nullopt,
        .rivals = in.whole({0, 3}, {0, 20}),
        .pace = pace(in),
        .rival_pace = pace(in),
        .look_ahead = in.whole({1, 30}, {1, 1000}),
        .courtesy = in.number(any_share, any_share),
        .keep_within = in.whole({30, 100}, {10, 500}),
    };
    for (int left = in.below(3); left > 0; --left) options.bodies.push_back(body(in));
    if (in.flag()) options.rival_bodies.push_back(body(in));
    return options;
}

p3::Obstacles obstacles(Input& in, double length) {
    p3::Obstacles obstacles{.other_props = in.number({0, 2}, {0, 100})};
    for (int left = in.below(4); left > 0; --left) {
        const double from = in.real({-length, length}, {-1e12, 1e12});
        const double to = in.real({from, 2 * length}, {from, 1e12});
        obstacles.barriers.push_back({from, to, in.number({-2, 2}, any_offset), anchor(in)});
    }
    if (in.flag()) obstacles.solids.push_back({in.whole({0, image_count}), in.number({0, 2}, {0, 100})});
    return obstacles;
}

p3::Course course(Input& in, double length) {
    p3::Course course{
        .length = in.flag() ? std::optional{in.real({500, 2e4}, {0.001, 1e15})} : std::nullopt,
        .laps = in.whole({1, 4}, {1, 100}),
        .start = in.real({0, length}, {-1e15, 1e15}),
    };
    if (in.flag()) course.checkpoints.push_back(in.real({0, 500}, {0, course.length.value_or(length)}));
    return course;
}

p3::Controls controls(Input& in) {
    return {
        .steer = in.number({-1, 1}),
        .throttle = in.number({0, 2}),
        .brake = in.number({-4, 1}),
    };
}

p3::Car car(Input& in, double length) {
    return {
        .z = in.real({0, length}),
        .offset = in.number({-2, 2}),
        .speed = in.number({-3000, 30'000}),
        .body = body(in),
        .anchor = anchor(in),
    };
}

bool finite(const p3::Car& car) {
    return p3::is_finite(car.z) && p3::is_finite(car.offset) && p3::is_finite(car.speed);
}

void inspect(const p3::Race& race) {
    require(race.time() <= 0 || finite(race.player()), "the player's car is finite");
    for (const p3::Car& other : race.traffic().cars()) require(finite(other), "the other cars are finite");
    for (const p3::Prop& prop : race.props()) require(p3::is_finite(prop.z + prop.offset), "their props are finite");
    for (const p3::Collision& hit : race.collisions())
        require(p3::within(hit.contact.share, 0, 1.000001), "a collision lies inside its step");
    for (const p3::Crossing& crossing : race.crossings()) require(p3::is_finite(crossing.time), "a time is finite");
    for (std::size_t racer = 0; racer < race.timers().size(); ++racer)
        require(race.place(racer) > 0, "each racer has a place");
}

void run(Input& in, AnyRoad& road, p3::Race& race) {
    for (int spells = 1 + in.below(6); spells > 0; --spells) {
        const p3::Controls held = controls(in);
        const double seconds = in.real({0.02, 0.2});
        const bool automatic = in.flag(), towed = in.below(8) == 0;
        if (towed) race.player() = car(in, road.track.length());
        for (int frames = 1 + in.below(8); frames > 0; --frames) {
            const double before = race.time();
            road.follow(race.player().position());
            race.update(road, seconds, [&] { return automatic ? race.autopilot(road) : held; });
            if (race.time() > before) inspect(race);
        }
    }
    p3::Traffic alone = race.traffic();
    const std::array players{car(in, road.track.length()), race.player()};
    alone.step(road, in.real({0, 0.1}), players);
    for (const p3::Car& other : alone.cars()) require(finite(other), "traffic stays finite among any players");
}

p3::Sweep sweep(Input& in) {
    return {in.real({0, 900}), in.real({0, 900}), in.real({0, 900}),
            in.real({0, 900}), in.real({0, 500}), in.real({0, 500})};
}

/// The free functions take a Handling that nothing has checked.
void use_parts(Input& in, const AnyRoad& road, const p3::Handling& handling) {
    const p3::Car before = car(in, road.track.length()), other = car(in, road.track.length());
    const double seconds = in.real({0, 0.1});
    const p3::Controls advice = p3::autopilot(road, before, {&other, 1}, handling);
    require(p3::within(advice.steer, -1, 1) && p3::within(advice.throttle, 0, 1),
            "an autopilot's controls are in range");
    p3::Car after = p3::drive(road, before, controls(in), handling, seconds);
    require(!p3::error_in(handling).empty() || finite(after), "a driven car is finite");
    after = p3::car_between(road, before, after, in.number({0, 1}));
    p3::Collider{road, {.barriers = {{}}}}.resolve(road, before, after, seconds, {{&other, 1}, {&before, 1}});
    const std::optional<p3::Contact> contact = p3::first_contact(sweep(in), sweep(in), in.real({-1000, 3000}));
    require(!contact || p3::within(contact->share, 0, 1.000001), "a contact lies inside its step");
    require(p3::lap_place(in.real({-1e5, 1e5}), in.real({1, 1e4})).along >= 0, "a place lies inside its lap");
    p3::LapTimer timer{{.length = 1000, .checkpoints = {300}}, in.real({-500, 0})};
    timer.advance(in.real({0, 4000}), in.real({0, 9}));
    require(p3::is_finite(timer.lap_time()) && timer.lap() >= 1, "a lap has a time");
}

} // namespace

void play(Input& in) {
    std::optional<AnyRoad> road = fuzz::road(in);
    if (!road) return;
    const p3::RaceOptions options{
        .player = body(in),
        .handling = handling(in),
        .traffic = traffic(in),
        .obstacles = obstacles(in, road->track.length()),
        .course = course(in, road->track.length()),
        .countdown = in.real({-1, 0.2}, {0, 3600}),
        .step = {in.whole({10, 40}, {10, 200}), in.real({0.1, 0.3}, {0.001, 0.5})},
    };
    use_parts(in, *road, options.handling);
    std::optional<p3::Race> race;
    if (made(p3::error_in(*road, options), [&] { race.emplace(*road, options); })) run(in, *road, *race);
}

} // namespace fuzz
