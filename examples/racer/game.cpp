#include "game.hpp"

namespace racer {
namespace {

constexpr float step_seconds = 1.0f / p3::StepOptions{}.rate;

p3::CarBody body(int livery) { return {.id = livery, .width = demo::car_width, .length = 520}; }

/// Moves `value` toward `target` for one step.
void settle(float& value, float target, double response) { value = p3::ease(value, target, response, step_seconds); }

constexpr int last_league = static_cast<int>(leagues.size()) - 1;

Rules in_range(Rules rules) {
    rules.league = std::clamp(rules.league, 0, last_league);
    return rules;
}

} // namespace

Game::Game(p3::Level level, const Rules& rules) : rules_{in_range(rules)}, level_{with_cars(std::move(level))} {
    while (race_.time() < 5) update(0.25, {});
}

/// A short road gets less traffic.
p3::RaceOptions Game::options_for(const p3::World& world, double countdown) const {
    p3::RaceOptions options{.player = body(0),
                            .handling = handling,
                            .traffic = {.seed = static_cast<std::uint64_t>(rules_.seed),
                                        .cars = league().traffic,
                                        .rivals = racers - 1,
                                        .pace = {0.35f, 0.6f},
                                        .rival_pace = league().rivals},
                            .laps = rules_.laps,
                            .countdown = countdown};
    for (int livery = 1; livery < static_cast<int>(liveries.size()); ++livery)
        (livery < racers ? options.traffic.rival_bodies : options.traffic.bodies).push_back(body(livery));
    while (options.traffic.cars > 0 && !p3::error_in(world, options).empty())
        options.traffic.cars = options.traffic.cars.value_or(0) / 2;
    return options;
}

/// The road itself is bent, not only the camera's view of it, so that a bend pushes as hard as it looks.
p3::Level Game::shaped(p3::Level level) const {
    for (p3::Stage& stage : level.stages) {
        for (p3::StageSection& section : stage.sections) {
            section.curve *= settings_.curve;
            section.rise *= settings_.hills ? 1 : 0;
        }
    }
    return level;
}

std::string Game::load(p3::Level level) {
    level = with_cars(std::move(level));
    if (std::string error = p3::error_in(level); !error.empty()) return error;
    const p3::World world{level};
    if (std::string error = p3::error_in(world, options_for(world, 0)); !error.empty()) return error;
    const bool same_unit = level.segment_length == level_.segment_length;
    level_ = std::move(level);
    unshaped_ = p3::Way{world};
    world_ = p3::World{shaped(level_)};
    if (same_unit)
        race_.move_to(world_);
    else
        race_ = new_race(0);
    return {};
}

const p3::Minimap& Game::map() const {
    return race_.shown().stage == 0 ? unshaped_.map_at(0) : race_.way().map_at(race_.shown().z);
}

double Game::start_line() const {
    double z = 0;
    for (const p3::StageSection& section : level_.stages[0].sections) {
        for (const p3::Gate& gate : section.gates)
            if (gate.kind == p3::Gate::Kind::start) return z + gate.at;
        z += 1.0 * section.segments * level_.segment_length;
    }
    return 0;
}

void Game::start() {
    rules_.league = next_league();
    if (!std::exchange(title_, false)) ++rules_.seed;
    race_ = new_race(3);
    feel_ = {};
    tank_ = 0.5f;
    boosting_ = false;
    paused_ = false;
}

void Game::change(const Settings& settings) {
    const Settings before = std::exchange(settings_, settings);
    settings_.curve = p3::limited(settings.curve, 0, 2);
    settings_.speed = p3::limited(settings.speed, 0, 2);
    if (settings_.curve == before.curve && settings_.hills == before.hills) return;
    world_ = p3::World{shaped(level_)};
    race_.move_to(world_);
}

void Game::update(double seconds, const Commands& commands) {
    obey(commands);
    if (paused_) return;
    since_finish_ = race_.timer().finished() ? since_finish_ + p3::limited(seconds, 0, 1) : 0;
    race_.update(seconds * settings_.speed, [&](int /*player*/) { return step(commands); });
    react();
}

/// A player who is still pressing things at the line does not skip the results.
void Game::obey(const Commands& commands) {
    const bool may_leave = title_ || in_race() || since_finish_ >= finish_seconds + reading_seconds;
    if (may_leave && (commands.restart || (commands.start && !in_race()))) start();
    if (commands.start) paused_ = false;
    if (commands.pause) paused_ = !paused_;
    paused_ = (paused_ || commands.away) && in_race();
}

Phase Game::phase() const {
    if (title_) return Phase::title;
    if (in_race()) return paused_ ? Phase::paused : Phase::racing;
    return since_finish_ < finish_seconds ? Phase::finish : Phase::results;
}

int Game::next_league() const {
    const bool on_podium = !title_ && race_.timer().finished() && race_.place() <= 3;
    return std::min(rules_.league + (on_podium ? 1 : 0), last_league);
}

/// Whatever changes the race happens here, once a step, so that the frame rate makes no difference to it.
p3::Controls Game::step(const Commands& commands) {
    const bool by_hand = phase() == Phase::racing && !settings_.autopilot;
    p3::Controls controls = by_hand ? commands.controls : race_.autopilot();
    if (race_.time() < 0) return {};
    settle(feel_.lean, p3::limited(controls.steer, -1, 1), by_hand ? 12 : 6);
    if (by_hand) controls.steer = feel_.lean; // so that a tap on a key is a nudge

    const bool off_road = !p3::on_road(race_.way(), race_.player());
    burn_boost(by_hand && commands.boost && controls.brake <= 0 && !off_road);
    if (by_hand && commands.boost) controls.throttle = 1;
    earn_boost();
    settle(feel_.off_road, off_road ? 1 : 0, 14);
    settle(feel_.braking, controls.brake > 0 ? 1 : 0, 16);
    settle(feel_.jolt, 0, 5);
    return controls;
}

void Game::burn_boost(bool wanted) {
    boosting_ = wanted && tank_ > (boosting_ ? 0 : 0.1f);
    settle(feel_.boost, boosting_ ? 1 : 0, 5);
    if (!boosting_) return;
    tank_ -= 0.25f * step_seconds;
    float& speed = race_.player().speed;
    speed = std::min(speed + 0.6f * handling.top_speed * step_seconds, boosted_speed * handling.top_speed);
}

/// Boost comes from following a car closely, and from passing one closely.
void Game::earn_boost() {
    const p3::Car& player = race_.player();
    bool sheltered = false;
    for (const p3::Car& other : race_.cars().subspan(1)) {
        const double ahead = p3::distance_along(race_.way(), player.z, other.z);
        if (ahead < 0 || ahead > 4000 || player.speed < 0.6f * handling.top_speed || race_.touching()) continue;
        const float apart = std::abs(p3::x_of(race_.way(), other) - p3::x_of(race_.way(), player));
        sheltered = sheltered || apart < 0.8f * demo::car_width;
        if (ahead >= (player.speed - other.speed) * step_seconds || apart > 1.8f * demo::car_width) continue;
        tank_ += 0.2f;
        tell(News::close_pass);
    }
    settle(feel_.slipstream, sheltered ? 1 : 0, 6);
    tank_ = p3::limited(tank_ + (sheltered ? 0.2f : 0.015f) * step_seconds, 0, 1);
}

void Game::react() {
    for (const p3::Collision& hit : race_.collisions()) {
        feel_.jolt = p3::limited(feel_.jolt + 0.25f + 1.5f * hit.speed / handling.top_speed, 0, 1);
        feel_.hit_side = hit.contact.side ? static_cast<float>(hit.contact.direction) : 0;
    }
    const p3::LapTimer& timer = race_.timer();
    for (const p3::Crossing& crossing : race_.crossings())
        tell(crossing.lap > 0 && timer.lap_times().back() == timer.best_lap() ? News::best_lap : News::lap);
}

void Game::tell(News news) {
    if (news < feel_.news && race_.time() < feel_.news_time + 2.5) return;
    feel_.news = news;
    feel_.news_time = race_.time();
}

int shown_speed(const p3::Car& car) { return p3::pixel_from(std::abs(car.speed) / handling.top_speed * 240); }

std::string clock_text(double seconds) {
    const auto hundredths = static_cast<int>(p3::limited(seconds, 0, 5999.99) * 100);
    const auto two_digits = [](int number) { return std::to_string(100 + number).substr(1); };
    return std::to_string(hundredths / 6000) + ":" + two_digits(hundredths / 100 % 60) + "." +
           two_digits(hundredths % 100);
}

} // namespace racer
