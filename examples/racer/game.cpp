#include "game.hpp"

namespace racer {
namespace {

constexpr int last_league = static_cast<int>(leagues.size()) - 1;

Rules in_range(Rules rules) {
    rules.league = std::clamp(rules.league, 0, last_league);
    return rules;
}

Settings in_range(Settings settings) {
    settings.curve = p3::limited(settings.curve, 0, 2);
    settings.speed = p3::limited(settings.speed, 0, 2);
    return settings;
}

} // namespace

Game::Game(Levels levels, const Rules& rules, const Settings& settings)
    : levels_{std::move(levels)}, rules_{in_range(rules)}, settings_{in_range(settings)},
      level_{with_cars(levels_(settings.tour))} {
    show_title();
}

/// A short road gets less traffic.
p3::RaceOptions Game::options_for(const p3::World& world, double countdown) const {
    const int players = settings_.two_players ? 2 : 1;
    p3::RaceOptions options{.player = body_of(0),
                            .handling = handling,
                            .traffic = {.seed = static_cast<std::uint64_t>(rules_.seed),
                                        .cars = league().traffic / (settings_.tour ? 5 : 1),
                                        .rivals = settings_.tour ? 0 : racers - players,
                                        .pace = {0.35f, 0.6f},
                                        .rival_pace = league().rivals},
                            .players = players,
                            .laps = settings_.tour ? 1 : rules_.laps,
                            .countdown = countdown};
    for (int livery = players; livery < static_cast<int>(liveries.size()); ++livery) {
        if (livery < racers) options.traffic.rival_bodies.push_back(body_of(livery));
        if (livery >= racers || settings_.tour) options.traffic.bodies.push_back(body_of(livery));
    }
    while (options.traffic.cars > 0 && !p3::error_in(world, options).empty())
        options.traffic.cars = options.traffic.cars.value_or(0) / 2;
    return options;
}

/// Each player keeps their ghost.
void Game::line_up(double countdown) {
    race_ = p3::Race{world_, options_for(world_, countdown)};
    std::vector<Player> before = std::exchange(players_, {});
    for (int i = 0; i < race_.players(); ++i) {
        race_.player(i).body = body_of(i);
        players_.emplace_back(race_, i, settings_.tour && !title_ ? league().par : 0);
    }
    for (std::size_t i = 0; i < before.size(); ++i) players_[i].inherit(before[i]);
    paused_ = false;
}

void Game::show_title() {
    players_.clear();
    line_up(0);
    while (race_.time() < 5) race_.update(0.25, [this](int player) { return race_.autopilot(player); });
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
    build_world();
    if (same_unit)
        race_.move_to(world_);
    else
        line_up(0);
    return {};
}

void Game::build_world() {
    world_ = p3::World{shaped(level_)};
    for (Player& player : players_) player.forget_ghost();
}

const p3::Minimap& Game::map(int player) const {
    return race_.shown(player).stage == 0 ? unshaped_.map_at(0) : race_.way(player).map_at(race_.shown(player).z);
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
    if (title_) players_.clear(); // the autopilot's laps leave no ghost
    if (!std::exchange(title_, false)) ++rules_.seed;
    line_up(3);
}

void Game::change(const Settings& settings) {
    const Settings next = in_range(settings);
    const bool other_race = next.tour != settings_.tour || next.two_players != settings_.two_players;
    const bool other_road = next.curve != settings_.curve || next.hills != settings_.hills;
    if (other_race) rules_.league = next_league();
    if (other_race) title_ = true;
    if (std::exchange(settings_, next).tour != next.tour) {
        level_ = with_cars(levels_(next.tour));
        unshaped_ = p3::Way{p3::World{level_}};
    }
    if (other_race || other_road) build_world();
    if (other_race) return show_title();
    if (other_road) race_.move_to(world_);
}

void Game::update(double seconds, const Commands& commands) {
    obey(commands);
    if (paused_) return;
    since_finish_ = in_race() ? 0 : since_finish_ + p3::limited(seconds, 0, 1);
    tape_.update(race_, seconds * settings_.speed, [&](int number) {
        Player& player = players_[static_cast<std::size_t>(number)];
        const bool by_hand = !title_ && !settings_.autopilot && !is_done(player);
        return player.step(race_,
                           by_hand ? std::optional{commands.players[static_cast<std::size_t>(number)]} : std::nullopt);
    });
    for (Player& player : players_) player.react(race_, tape_);
    if (title_ && settings_.tour && race_.timer().finished()) show_title();
}

bool Game::in_race() const {
    return !title_ &&
           !std::all_of(players_.begin(), players_.end(), [this](const Player& each) { return is_done(each); });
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
    const auto on_podium = [this](const Player& player) {
        return race_.timer(player.number()).finished() && race_.place(player.number()) <= 3;
    };
    const bool promoted = !title_ && std::any_of(players_.begin(), players_.end(), on_podium);
    return std::min(rules_.league + (promoted ? 1 : 0), last_league);
}

int shown_speed(const p3::Car& car) { return p3::pixel_from(std::abs(car.speed) / handling.top_speed * 240); }

std::string clock_text(double seconds) {
    const auto hundredths = static_cast<int>(p3::limited(seconds, 0, 5999.99) * 100);
    const auto two_digits = [](int number) { return std::to_string(100 + number).substr(1); };
    return std::to_string(hundredths / 6000) + ":" + two_digits(hundredths / 100 % 60) + "." +
           two_digits(hundredths % 100);
}

} // namespace racer
