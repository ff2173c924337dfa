// A race in any world, stepped with any controls and painted, and the parts that work without one.
#include "roads.hpp"

#include <pseudo3d/race/recording.hpp>
#include <pseudo3d/view.hpp>

namespace fuzz {
namespace {

constexpr Range any_rate{0.001, 1000}, any_share{0, 1}, any_body{0.001, 1e6};

p3::CarBody body(Input& in) {
    return {
        .width = in.number({300, 900}, any_body),
        .height = in.number({300, 900}, any_body),
        .length = in.number({100, 500}, any_body),
        .mass = in.aside().number({0.5, 4}, any_body),
    };
}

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

p3::Car car(Input& in, double length) {
    Input more = in.aside();
    return {
        .z = in.real({0, length}),
        .offset = in.number({-2, 2}),
        .speed = in.number({-3000, 30'000}),
        .body = body(in),
        .anchor = anchor(in),
        .oncoming = more.below(4) == 0,
        .slide = more.number({-3000, 3000}),
        .slip = more.number({-40, 40}),
        .spin = more.flag() ? 0 : more.number({-400, 400}),
        .lift = more.number({-900, 900}),
        .climb = more.number({-900, 900}),
        .draft = more.number({0, 1}),
        .presence = more.number({0.4, 3}),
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
    for (const p3::Event& event : race.events()) require(p3::is_finite(event.time + event.speed), "an event is finite");
    for (const p3::Crossing& crossing : race.crossings()) require(p3::is_finite(crossing.time), "a time is finite");
    for (int racer = 0; racer < race.racers(); ++racer)
        require(race.place(racer) <= race.racers() && finite(race.shown(racer)), "each racer has a place");
}

/// A car that is not so far along an endless level that going there would generate thousands of stages.
p3::Car nearby_car(Input& in, const p3::Way& way) {
    p3::Car made = car(in, 600.0 * way.segment_length());
    if (way.lap_segments() == 0 && p3::within(made.z / way.segment_length(), 3000, 1e308)) made.z = 0;
    return made;
}

void replay(Input in, const p3::Recording& tape, const p3::Race& race) {
    p3::Race again = race;
    tape.seek(again, in.real({-1, 3}));
    while (tape.play(again, 0.25)) inspect(again);
    require(again.time() == race.time() && again.timer().progress() == race.timer().progress(), "a replay agrees");
    const std::optional<p3::Car> ghost =
        p3::Ghost{tape, in.whole({0, 2}), in.real({-1, 1}), in.real({0, 9})}.beside(race);
    require(!ghost || p3::is_finite(ghost->z), "a ghost has a place");
}

void run(Input& in, p3::Race& race) {
    p3::Recording tape{{.every = 0.5}};
    for (int spells = 1 + in.below(6); spells > 0; --spells) {
        const p3::Controls held = controls(in);
        const double seconds = in.real({0.02, 0.2});
        const bool automatic = in.flag(), towed = in.below(3) == 0;
        if (towed) race.car(in.whole({0, 3})) = nearby_car(in, race.way());
        for (int frames = 1 + in.below(8); frames > 0; --frames) {
            const double before = race.time();
            tape.update(race, seconds, [&](int player) { return automatic ? race.autopilot(player) : held; });
            if (race.time() > before) inspect(race);
        }
    }
    replay(in.aside(), tape, race);
}

/// Gives a view lights and weather of its own, round `z`.
void light(Input in, double z, p3::ViewOptions& options) {
    for (int left = in.below(4); left > 0; --left)
        options.lights.push_back({{z + in.real({-3000, 9000}), in.number({-3, 3}), in.number({0, 3000}), anchor(in)},
                                  color(in),
                                  in.number({99, 9000}),
                                  static_cast<p3::Aim>(in.below(4)),
                                  in.number({0, 900}),
                                  in.number({0, 80})});
    if (in.below(4) == 0)
        options.weather = {in.number({2000, 50'000}), in.number({0, 1}), in.number({0, 1}), in.number({-1, 1})};
    if (options.nightfall) options.nightfall->per_second = in.number({-1, 1});
    if (in.below(4) == 0)
        options.beam = {
            color(in),          color(in),           in.number({0, 1}),  in.number({-60, 60}), in.number({99, 20'000}),
            in.number({0, 80}), in.number({1, 900}), in.number({1, 900})};
    if (in.flag())
        options.motion = [own = p3::Motion{in.number({-180, 180}), in.number({0, 12'000}), in.number({0, 1})}](
                             p3::Motion& motion, std::size_t) { motion = own; };
}

void paint(Input& in, const p3::Race& race) {
    p3::View view{race.way().world()};
    view.options.ahead = {{in.number({300, 3000}), in.number({300, 3000})},
                          {.x = in.number({-99, 99}), .field_of_view = in.number({40, 130})}};
    if (in.flag()) view.options.nightfall = {in.number({0, 1}), in.number({0, 1})};
    if (in.flag()) view.options.roll = {in.number({-40, 40}), in.number({0, 1}), in.number({0, 9})};
    if (in.flag()) view.options.time = in.real({0, 9});
    view.options.steering_angle = in.number({0, 30});
    if (in.below(4) == 0)
        view.options.motion = [angle = in.number({-180, 180})](p3::Motion& motion, std::size_t) {
            motion.heading = angle;
        };
    light(in.aside(), race.player().z, view.options);
    const p3::Position start{race.player().z + in.real({0, 900}), in.number({-1, 1})};
    const p3::Position end{start.z + in.real({-3000, 3000}), in.number({-2, 2})};
    view.options.marks.add(race.way(),
                           {start, end, in.number({20, 900}), color(in), in.flag() ? std::optional{1} : std::nullopt});
    require(p3::is_finite(race.way().ground_at(end) + race.way().bank_at(end.z)), "the ground has a height");
    const p3::Viewport size = viewport(in);
    const int racer = in.whole({0, 2});
    RichScreen screen{in, size, size.rect()};
    if (in.below(4) == 0) return view.paint(race, racer, size, static_cast<Screen&>(screen));
    if (in.flag()) return view.paint(race, racer, size, screen);
    if (in.flag()) return view.paint_mirror(race, racer, size, screen);
    if (in.flag()) return view.paint_map(race, racer, size.rect(), screen);
    const p3::Prop own = nearby_car(in, race.way()).prop();
    const p3::Camera camera{.x = in.number({-3000, 3000}), .y = in.number({0, 3000}), .z = own.z};
    view.paint(camera, {&own, 1}, size, screen, in.number({-1, 1}));
    std::ignore = view.to_screen(race.way(), end);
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
        .players = in.whole({1, 2}, {1, 5}),
        .laps = in.whole({1, 4}, {1, 100}),
        .countdown = in.real({-1, 0.2}, {0, 3600}),
        .step = {in.whole({10, 40}, {10, 200}), in.real({0.1, 0.3}, {0.001, 0.5})},
    };
    use_parts(in, p3::Way{*world}, options.handling);
    std::optional<p3::Race> race;
    if (!made(p3::error_in(*world, options), [&] { race.emplace(*world, options); })) return;
    run(in, *race);
    paint(in, *race);
}

} // namespace fuzz
