// The rules of the game, on top of p3::Race. It knows nothing of pixels, keys or clocks.

#ifndef RACER_GAME_HPP
#define RACER_GAME_HPP

#include "sprites.hpp"

#include <pseudo3d/race.hpp>

namespace racer {

/// What the player wants in one frame.
struct Commands {
    p3::Controls controls{};
    bool boost = false;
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
    bool autopilot = false; ///< it drives the player's car in races too
};

struct Rules {
    int laps = 3;
    int seed = 1;
    int league = 0; ///< an index into `leagues`; clamped
};

struct League {
    std::string_view name{};
    p3::Pace rivals{};
    int traffic = 0; ///< cars
};

/// A place in the first three leads to the next of these.
inline constexpr std::array<League, 3> leagues{
    {{"Rookie", {0.76f, 0.94f}, 36}, {"Pro", {0.87f, 1.01f}, 46}, {"Legend", {0.97f, 1.08f}, 56}}};

inline constexpr p3::Handling handling{
    .acceleration = 0.26f, .off_road_speed = 0.35f, .steering = 2.2f, .push = 0.21f, .max_offset = 2.3f};
inline constexpr float boosted_speed = 1.3f; ///< as a share of top speed

/// `finish` lasts for `finish_seconds` after the player's last lap.
enum class Phase : std::uint8_t { title, racing, paused, finish, results };

inline constexpr double finish_seconds = 2;
inline constexpr double reading_seconds = 1; ///< for which no command closes the results

/// What is worth telling the player.
enum class News : std::uint8_t { none, close_pass, lap, best_lap };

/// What the driver feels, for the picture. All but `lean` and the news run from 0 to 1.
struct Feel {
    float lean = 0; ///< the steering, eased: -1 to 1
    float boost = 0, slipstream = 0, braking = 0, off_road = 0;
    float jolt = 0;     ///< of the last collision, dying away
    float hit_side = 0; ///< where that was: -1 on the left, 1 on the right, 0 at an end
    News news = News::none;
    double news_time = 0; ///< on the race's clock
};

class Game {
public:
    /// It opens on the title, with the autopilot in the middle of a race.
    /// Throws std::invalid_argument if the level is bad, or has no room for the race.
    explicit Game(p3::Level level, const Rules& rules = {});

    /// Goes on in another level, with each car where it is. If that has no room for the race, it returns why, and
    /// changes nothing.
    [[nodiscard]] std::string load(p3::Level level);

    /// Begins the countdown of a new race.
    void start();
    void change(const Settings& settings);
    void update(double seconds, const Commands& commands);

    [[nodiscard]] Phase phase() const;
    /// Whether the player is in a race, paused or not.
    [[nodiscard]] bool in_race() const { return !title_ && !race_.timer().finished(); }
    [[nodiscard]] const p3::Race& race() const { return race_; }
    /// The level, as the settings shape it.
    [[nodiscard]] const p3::World& world() const { return world_; }
    /// The player's stage from above, whatever the settings make of the first; and the z of the start line in that.
    [[nodiscard]] const p3::Minimap& map() const;
    [[nodiscard]] double start_line() const;
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const League& league() const { return leagues[static_cast<std::size_t>(rules_.league)]; }
    [[nodiscard]] const Feel& feel() const { return feel_; }
    /// The boost that is left, 0 to 1.
    [[nodiscard]] float tank() const { return tank_; }
    /// Whether the race is over, and the next will be in a higher league.
    [[nodiscard]] bool promoted() const { return next_league() != rules_.league; }
    /// The league of the next race, which a host keeps for the Rules of the next Game.
    [[nodiscard]] int next_league() const;
    /// The seconds since the player finished, whatever the speed of the game's clock.
    [[nodiscard]] double since_finish() const { return since_finish_; }

private:
    [[nodiscard]] p3::RaceOptions options_for(const p3::World& world, double countdown) const;
    [[nodiscard]] p3::Race new_race(double countdown) const { return p3::Race{world_, options_for(world_, countdown)}; }
    [[nodiscard]] p3::Level shaped(p3::Level level) const;
    void obey(const Commands& commands);
    [[nodiscard]] p3::Controls step(const Commands& commands);
    void burn_boost(bool wanted);
    void earn_boost();
    void react();
    void tell(News news);

    Rules rules_;
    Settings settings_;
    p3::Level level_; // as it was given, with the cars
    p3::World world_{level_};
    p3::Way unshaped_{world_};
    p3::Race race_ = new_race(0);
    Feel feel_;
    float tank_ = 0;
    double since_finish_ = 0;
    bool title_ = true, paused_ = false, boosting_ = false;
};

/// As the speedometer shows it, in km/h.
[[nodiscard]] int shown_speed(const p3::Car& car);

/// As in "1:02.35". Short enough that it allocates nothing.
[[nodiscard]] std::string clock_text(double seconds);

} // namespace racer

#endif
