#include "player.hpp"

namespace racer {
namespace {

constexpr float step_seconds = 1.0f / p3::StepOptions{}.rate;

/// Moves `value` toward `target` for one step.
void settle(float& value, float target, double response) { value = p3::ease(value, target, response, step_seconds); }

} // namespace

Player::Player(const p3::Race& race, int number, float par) : number_{number}, par_{par} {
    legs_.reserve(most_legs);
    if (par > 0) keep_clock(race);
}

/// Whatever changes the race happens here, once a step, so that the frame rate makes no difference to it.
p3::Controls Player::step(p3::Race& race, const std::optional<Driving>& by_hand) {
    if (race.timer(number_).finished())
        out_of_time_ = false; // rolling over the line counts
    else if (par_ > 0)
        keep_clock(race);
    if (race.time() < 0) return {};
    p3::Car& car = race.player(number_);
    p3::Controls controls = by_hand ? by_hand->controls : race.autopilot(number_);
    settle(feel_.lean, p3::limited(controls.steer, -1, 1), by_hand ? 12 : 6);
    if (by_hand) controls.steer = feel_.lean; // so that a tap on a key is a nudge
    if (by_hand && by_hand->boost) controls.throttle = 1;
    if (by_hand && controls.throttle > 0 && controls.brake > 0) controls = {controls.steer, controls.throttle, 0, true};
    if (out_of_time_) controls = {controls.steer / 4, 0, 0, true};

    const bool off_road = !car.flying && !p3::on_road(race.way(number_), car);
    burn_boost(car,
               by_hand && by_hand->boost && controls.brake <= 0 && !controls.handbrake && !off_road && !car.flying);
    tank_ = p3::limited(tank_ + (0.015f + 0.2f * car.draft + (car.drifting ? 0.1f : 0)) * step_seconds, 0, 1);
    settle(feel_.off_road, off_road ? 1 : 0, 14);
    settle(feel_.jolt, 0, 5);
    settle(feel_.sparks, 0, 5);
    return controls;
}

void Player::keep_clock(const p3::Race& race) {
    const p3::Way& way = race.way(number_);
    const p3::Car& car = race.player(number_);
    out_of_time_ = out_of_time_ || (!legs_.empty() && race.time() > deadline_);
    if (out_of_time_ || way.stage_start(std::max(car.z, 0.0)) <= reached_) return;
    reached_ = way.stage_start(std::max(car.z, 0.0));
    deadline_ += way.stage_length(reached_) / (par_ * handling.top_speed) + (legs_.empty() ? 4 : 0);
    if (!legs_.empty()) tell(News::checkpoint, race.time());
    if (legs_.size() == most_legs) legs_.erase(legs_.begin());
    legs_.push_back({car.stage, std::max(race.time(), 0.0)});
}

void Player::burn_boost(p3::Car& car, bool wanted) {
    boosting_ = wanted && tank_ > (boosting_ ? 0 : 0.1f);
    settle(feel_.boost, boosting_ || car.speed > 1.15f * handling.top_speed ? 1 : 0, 5);
    if (!boosting_) return;
    tank_ -= 0.25f * step_seconds;
    car.speed = std::min(car.speed + 0.6f * handling.top_speed * step_seconds, boosted_speed * handling.top_speed);
}

void Player::react(const p3::Race& race, const p3::Recording& tape) {
    for (const p3::Event& event : race.events())
        if (event.car == number_) hear(event);
    for (const p3::Collision& hit : race.collisions())
        if (hit.player == number_) feel_.hit_side = hit.contact.side ? static_cast<float>(hit.contact.direction) : 0;
    for (const p3::Crossing& crossing : race.crossings())
        if (crossing.racer == number_ && !crossing.checkpoint) end_lap(race, tape, crossing.time);
    ghost_ = best_ && race.time() > 0 ? best_->ghost.beside(race, number_) : std::nullopt;
}

/// Boost comes from passing closely, from stars and from long jumps.
void Player::hear(const p3::Event& event) {
    using Kind = p3::Event::Kind;
    const float force = event.speed / handling.top_speed;
    const auto earn = [&](float boost, News news) {
        tank_ = std::min(tank_ + boost, 1.0f);
        tell(news, event.time);
    };
    if (event.kind == Kind::hit) feel_.sparks = std::min(feel_.sparks + 0.25f + 1.5f * force, 1.0f);
    if (event.kind == Kind::hit) feel_.jolt = std::max(feel_.jolt, feel_.sparks);
    if (event.kind == Kind::flight && event.ends) feel_.jolt = std::clamp(2 * force, feel_.jolt, 1.0f);
    if (event.kind == Kind::flight && event.seconds > 0.5) earn(0.15f, News::jump);
    if (event.kind == Kind::pickup) earn(0.1f, News::star);
    if (event.kind == Kind::pass && force > 0.2f &&
        p3::within(event.gap, 0.02 * demo::car_width, 0.7 * demo::car_width))
        earn(0.2f, News::close_pass);
}

void Player::end_lap(const p3::Race& race, const p3::Recording& tape, double time) {
    const p3::LapTimer& timer = race.timer(number_);
    const double seconds = timer.lap_times().back();
    tell(timer.lap() > 2 && seconds == timer.best_lap() ? News::best_lap : News::lap, time);
    if (par_ <= 0 && (!best_ || seconds < best_->seconds))
        best_ = BestLap{seconds, p3::Ghost{tape, number_, time - seconds, time}};
}

void Player::tell(News news, double time) {
    if (news < feel_.news && time < feel_.news_time + (feel_.news < News::checkpoint ? 0.5 : 2.5)) return;
    feel_.news = news;
    feel_.news_time = time;
}

} // namespace racer
