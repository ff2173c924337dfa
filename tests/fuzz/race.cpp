// A race in any world, with all that a game can do to it, and the parts that work without one.
#include "cars.hpp"
#include "levels.hpp"

#include <pseudo3d/race/recording.hpp>

namespace fuzz {
namespace {

constexpr Range any_rate{0.001, 1000}, any_share{0, 1};

p3::Handling handling(Input& in) {
    Input more = in.aside();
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
        .banking = more.number({0, 2}, {0, 1000}),
        .gravity = more.flag() ? 0 : more.number({999, 20'000}, {0, 1e12}),
        .drift = more.number({0, 1}, {0, 10}),
        .drift_angle = more.number({9, 60}, {1, 90}),
        .drift_drag = more.number({0, 1}, {0, 1000}),
        .slipstream = more.number({0, 1}, {0, 10}),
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
        .oncoming = in.flag() ? std::optional{in.whole({0, 6}, {0, 40})} : std::nullopt,
    };
    for (int left = in.below(3); left > 0; --left) options.bodies.push_back(body(in));
    if (in.flag()) options.rival_bodies.push_back(body(in));
    return options;
}

p3::Controls controls(Input& in) {
    return {
        .steer = in.number({-1, 1}),
        .throttle = in.number({0, 2}),
        .brake = in.number({-4, 1}),
        .handbrake = in.aside().below(4) == 0,
    };
}

bool finite(const p3::Car& car) {
    return p3::is_finite(car.z) && p3::is_finite(car.offset) && p3::is_finite(car.speed) && p3::is_finite(car.slide) &&
           p3::is_finite(car.slip) && p3::is_finite(car.lift) && p3::is_finite(car.climb);
}

void inspect(const p3::Race& race) {
    for (const p3::Car& each : race.cars()) require(finite(each), "every car is finite");
    for (const p3::Collision& hit : race.collisions())
        require(p3::within(hit.contact.share, 0, 1.000001), "a collision lies inside its step");
    for (const p3::Event& event : race.events()) {
        require(p3::is_finite(event.time + event.speed + event.seconds + event.gap), "an event is finite");
        require(!event.name.contains('\0'), "an event's name can be read");
    }
    for (const p3::Crossing& crossing : race.crossings()) require(p3::is_finite(crossing.time), "a time is finite");
    for (int racer = 0; racer < race.racers(); ++racer) {
        const p3::LapTimer& timer = race.timer(racer);
        require(race.place(racer) <= race.racers() && finite(race.shown(racer)), "each racer has a place");
        require(p3::is_finite(timer.progress()) && timer.lap() <= timer.laps(), "each racer is on a lap");
        const p3::Controls advice = race.autopilot(racer);
        require(p3::within(advice.steer, -1, 1) && p3::within(advice.throttle, 0, 1) && p3::within(advice.brake, 0, 1),
                "an autopilot's controls are in range");
    }
    race.for_each_in_sight(1,
                           [](std::size_t, const p3::Car& seen) { require(finite(seen), "a car in sight is finite"); });
    race.for_each_pickup(1, [](const p3::Prop& pickup) { require(p3::is_finite(pickup.z), "a pickup has a place"); });
}

bool same(const p3::Race& one, const p3::Race& other) {
    return one.time() == other.time() && one.timer().progress() == other.timer().progress() &&
           one.marks().size() == other.marks().size() && std::ranges::equal(one.cars(), other.cars());
}

/// Whether `call` went through. If not, it has said why.
bool accepted(const std::function<void()>& call) {
    try {
        call();
    } catch (const std::invalid_argument& fault) {
        require(std::string_view{fault.what()}.contains("; allowed: "), "a refusal says why");
        return false;
    }
    return true;
}

/// Does one of the things that a game can do between two frames, or none.
void meddle(Input& in, p3::Race& race, const p3::Recording& tape) {
    const int index = in.whole({0, 5});
    p3::Car& own = race.car(index);
    switch (in.below(12)) {
    case 0:
        own = nearby_car(in, race.way());
        break;
    case 1:
    case 2:
    case 3: // a tow, perhaps on to another car
        own.z = in.flag() ? race.car(in.byte()).z + in.below(900) : in.below(200) * 4.0 * race.way().segment_length();
        own.offset = in.number({-1.2, 1.2});
        own.speed = in.number({0, 12'000});
        break;
    case 4:
        accepted([&] { race.set_handling(index, handling(in)); });
        break;
    case 5:
        race.set_driven(index, in.flag() ? p3::Driven::by_game : p3::Driven::by_autopilot);
        break;
    case 6:
        tape.seek(race, race.time() - in.real({0, 2}));
        break;
    case 7:
        if (const std::optional<p3::World> edited = world(in)) accepted([&] { race.move_to(*edited); });
        break;
    default:
        break;
    }
}

/// Returns whether it took a step.
bool drive_on(Input& in, p3::Race& race, p3::Recording& tape) {
    const p3::Controls held = controls(in);
    const double seconds = in.real({0.02, 0.3}), began = race.time();
    const int automatic = in.below(4);
    p3::Race copy = race;
    for (int frames = 1 + in.below(12); frames > 0; --frames) {
        const auto drivers_of = [&](const p3::Race& own) {
            return [&](int index) { return (automatic >> index % 2) % 2 == 1 ? own.autopilot(index) : held; };
        };
        tape.update(race, seconds, drivers_of(race));
        copy.update(seconds, drivers_of(copy));
        if (race.time() == began) continue;
        inspect(race);
        require(same(race, copy), "a copy is a snapshot");
    }
    return race.time() > began;
}

void replay(Input& in, const p3::Recording& tape, const p3::Race& race) {
    p3::Race again = race;
    tape.seek(again, in.real({-1, 3}));
    while (tape.play(again, 0.25)) inspect(again);
    require(same(again, race), "a replay agrees");
    const std::optional<p3::Car> ghost =
        p3::Ghost{tape, in.whole({0, 2}), in.real({-1, 1}), in.real({0, 9})}.beside(race, in.whole({0, 2}));
    require(!ghost || finite(*ghost), "a ghost has a place");
}

void run(Input& in, p3::Race& race) {
    const p3::RecordingOptions options{in.real({0.2, 2}, {0.1, 3600}),
                                       in.flag() ? std::optional{in.real({0, 3}, {0, 1e9})} : std::nullopt};
    p3::Recording tape;
    made(p3::error_in(options), [&] { tape = p3::Recording{options}; });
    bool recorded = false;
    for (int spells = 1 + in.below(6); spells > 0; --spells) {
        meddle(in, race, tape);
        recorded = drive_on(in, race, tape);
    }
    if (recorded) replay(in, tape, race);
}

p3::Sweep sweep(Input& in) {
    return {in.real({0, 900}), in.real({0, 900}), in.real({0, 900}),
            in.real({0, 900}), in.real({0, 500}), in.real({0, 500})};
}

/// The free functions take a Handling that nothing has checked.
void use_parts(Input& in, const p3::Way& road, const p3::Handling& handling) {
    const p3::Car before = car(in, road.stage_length(0)), other = car(in, road.stage_length(0));
    const double seconds = in.real({0, 0.1});
    const p3::Controls advice = p3::autopilot(road, before, {&other, 1}, handling);
    require(p3::within(advice.steer, -1, 1) && p3::within(advice.throttle, 0, 1),
            "an autopilot's controls are in range");
    p3::Car after = p3::drive(road, before, controls(in), handling, seconds);
    require(!p3::error_in(handling).empty() || finite(after), "a driven car is finite");
    after = p3::car_between(road, before, after, in.number({0, 1}));
    const std::optional<p3::Contact> contact = p3::first_contact(sweep(in), sweep(in), in.real({-1000, 3000}));
    require(!contact || p3::within(contact->share, 0, 1.000001), "a contact lies inside its step");
    require(p3::lap_place(in.real({-1e5, 1e5}), in.real({1, 1e4})).along >= 0, "a place lies inside its lap");
}

} // namespace

void play(Input& in) {
    const std::optional<p3::World> world = fuzz::world(in);
    if (!world) return;
    const p3::RaceOptions options{
        .player = body(in),
        .handling = handling(in),
        .traffic = traffic(in),
        .players = in.whole({1, 3}, {1, 5}),
        .laps = in.whole({1, 4}, {1, 100}),
        .countdown = in.real({-1, 0.2}, {0, 3600}),
        .step = {in.whole({10, 40}, {10, 200}), in.real({0.1, 0.3}, {0.001, 0.5})},
    };
    use_parts(in, p3::Way{*world}, options.handling);
    std::optional<p3::Race> race;
    if (made(p3::error_in(*world, options), [&] { race.emplace(*world, options); })) run(in, *race);
}

} // namespace fuzz
