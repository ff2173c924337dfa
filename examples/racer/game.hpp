// The rules of the game, on top of p3::Race. It knows nothing of pixels, keys or clocks.

#ifndef RACER_GAME_HPP
#define RACER_GAME_HPP

#include "player.hpp"

#include <functional>

namespace racer {

/// What the players want in one frame.
struct Commands {
    std::array<Driving, 2> players{};
    bool start = false;   ///< a race from the title or the results; in a race, it ends a pause
    bool restart = false; ///< a new race, even in the middle of one
    bool pause = false;   ///< pauses a race, or ends its pause
    bool away = false;    ///< the player cannot see the race or control it, so it pauses
};

/// What a host may change at any time. Numbers are clamped. The web page fills these from its form, in order.
struct Settings {
    float curve = 1; ///< the strength of the bends, 0 to 2
    float speed = 1; ///< of the game's clock, 0 to 2
    bool hills = true;
    bool night = false;
    bool tour = false;        ///< against the clock, in place of the circuit. Changing it goes back to the title.
    bool autopilot = false;   ///< it drives the players' cars in races too
    bool two_players = false; ///< in split screen. Changing it goes back to the title.
};

struct Rules {
    int laps = 3;
    int seed = 1;
    int league = 0; ///< an index into `leagues`; clamped
};

struct League {
    std::string_view name{};
    p3::Pace rivals{};
    int traffic = 0; ///< cars, on the circuit
    float par = 0;   ///< the fraction of top speed that just beats the clock of a tour
};

/// A place in the first three, or the end of a tour, leads to the next of these.
inline constexpr std::array<League, 3> leagues{
    {{"Rookie", {0.76f, 0.94f}, 36, 0.74f}, {"Pro", {0.87f, 1.01f}, 46, 0.85f}, {"Legend", {0.97f, 1.08f}, 56, 0.95f}}};

/// `finish` lasts for `finish_seconds` once every player has finished, or run out of time.
enum class Phase : std::uint8_t { title, racing, paused, finish, results };

inline constexpr double finish_seconds = 2;
inline constexpr double reading_seconds = 1; ///< for which no command closes the results

/// Gives the level of the tour, or else of the circuit.
using Levels = std::function<p3::Level(bool tour)>;

class Game {
public:
    /// It opens on the title, with the autopilot in the middle of a race.
    /// Throws std::invalid_argument if the level is bad, or has no room for the race.
    explicit Game(Levels levels, const Rules& rules = {}, const Settings& settings = {});

    /// Goes on in another level, with each car where it is. If that has no room for the race, it returns why, and
    /// changes nothing.
    [[nodiscard]] std::string load(p3::Level level);

    /// Begins the countdown of a new race.
    void start();
    void change(const Settings& settings);
    void update(double seconds, const Commands& commands);

    [[nodiscard]] Phase phase() const;
    /// Whether any player is in a race, paused or not; and whether one has finished or run out of time.
    [[nodiscard]] bool in_race() const;
    [[nodiscard]] bool is_done(const Player& player) const {
        return player.out_of_time() || race_.timer(player.number()).finished();
    }
    [[nodiscard]] std::span<const Player> players() const { return players_; }
    [[nodiscard]] const p3::Race& race() const { return race_; }
    /// The level, as the settings shape it.
    [[nodiscard]] const p3::World& world() const { return world_; }
    /// A player's stage from above, whatever the settings make of the first; and the z of the start line in that.
    [[nodiscard]] const p3::Minimap& map(int player) const;
    [[nodiscard]] double start_line() const;
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const League& league() const { return leagues[static_cast<std::size_t>(rules_.league)]; }
    [[nodiscard]] std::string_view stage_name(int stage) const {
        return level_.stages[std::min(static_cast<std::size_t>(stage), level_.stages.size() - 1)]
            .name; // a reload may drop it
    }
    /// Whether the race is over, and the next will be in a higher league.
    [[nodiscard]] bool promoted() const { return next_league() != rules_.league; }
    /// The league of the next race, which a host keeps for the Rules of the next Game.
    [[nodiscard]] int next_league() const;
    /// The seconds since the race ended, whatever the speed of the game's clock.
    [[nodiscard]] double since_finish() const { return since_finish_; }

private:
    [[nodiscard]] p3::RaceOptions options_for(const p3::World& world, double countdown) const;
    void line_up(double countdown);
    void show_title();
    [[nodiscard]] p3::Level shaped(p3::Level level) const;
    void obey(const Commands& commands);
    void build_world();

    Levels levels_;
    Rules rules_;
    Settings settings_;
    p3::Level level_; // as it was given, with the cars
    p3::World world_{shaped(level_)};
    p3::Way unshaped_{p3::World{level_}};
    p3::Race race_{world_, options_for(world_, 0)};
    p3::Recording tape_{{.every = 10, .keep = 600}}; // for the ghosts
    std::vector<Player> players_;
    double since_finish_ = 0;
    bool title_ = true, paused_ = false;
};

/// As the speedometer shows it, in km/h.
[[nodiscard]] int shown_speed(const p3::Car& car);

/// As in "1:02.35". Short enough that it allocates nothing.
[[nodiscard]] std::string clock_text(double seconds);

} // namespace racer

#endif
