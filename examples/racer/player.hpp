// What the game keeps for each player, beside the car: boost, the clock of a tour, a ghost, and what the picture shows.

#ifndef RACER_PLAYER_HPP
#define RACER_PLAYER_HPP

#include "sprites.hpp"

#include <pseudo3d/race/recording.hpp>

namespace racer {

inline constexpr p3::Handling handling{.acceleration = 0.26f,
                                       .off_road_speed = 0.35f,
                                       .steering = 2.2f,
                                       .push = 0.21f,
                                       .max_offset = 2.3f,
                                       .gravity = 11'000,
                                       .drift = 0.4f,
                                       .slipstream = 0.06f};
inline constexpr float boosted_speed = 1.3f; ///< as a fraction of top speed

/// What one player does in one frame.
struct Driving {
    p3::Controls controls{};
    bool boost = false;
};

/// What is worth telling a player, from the least to the most.
enum class News : std::uint8_t { none, close_pass, star, jump, checkpoint, lap, best_lap };

/// What the driver feels, for the picture. All but `lean` and the news run from 0 to 1.
struct Feel {
    float lean = 0; ///< the steering, eased: -1 to 1
    float boost = 0, off_road = 0;
    float jolt = 0;     ///< of the last collision or landing, dying away
    float sparks = 0;   ///< of the last collision
    float hit_side = 0; ///< where that was: -1 on the left, 1 on the right, 0 at an end
    News news = News::none;
    double news_time = 0; ///< on the race's clock
};

/// A stage of a tour that a player has entered.
struct Leg {
    int stage = 0;
    double since = 0; ///< on the race's clock
};

class Player {
public:
    /// A tour gives each stage the time that it takes at `par`, a fraction of top speed. With 0 there is no clock.
    Player(const p3::Race& race, int number, float par);

    /// Call it before each step, with nothing if the autopilot is to drive.
    [[nodiscard]] p3::Controls step(p3::Race& race, const std::optional<Driving>& by_hand);
    /// Call it after each update. `tape` has recorded that.
    void react(const p3::Race& race, const p3::Recording& tape);

    /// Takes over the ghost from the race before; or drops it, as when the road has changed.
    void inherit(Player& before) { best_ = std::move(before.best_); }
    void forget_ghost() { best_.reset(); }

    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] const Feel& feel() const { return feel_; }
    [[nodiscard]] float tank() const { return tank_; } ///< the boost that is left, 0 to 1
    [[nodiscard]] const std::optional<p3::Car>& ghost() const { return ghost_; }
    [[nodiscard]] std::span<const Leg> legs() const { return legs_; }
    [[nodiscard]] double deadline() const { return deadline_; } ///< on the race's clock
    [[nodiscard]] bool out_of_time() const { return out_of_time_; }

private:
    static constexpr std::size_t most_legs = 8; ///< that the results have room for

    struct BestLap {
        double seconds = 0;
        p3::Ghost ghost;
    };

    void keep_clock(const p3::Race& race);
    void burn_boost(p3::Car& car, bool wanted);
    void hear(const p3::Event& event);
    void end_lap(const p3::Race& race, const p3::Recording& tape, double time);
    void tell(News news, double time);

    int number_;
    float par_, tank_ = 0.5f;
    bool boosting_ = false, out_of_time_ = false;
    Feel feel_;
    double deadline_ = 0, reached_ = -1; ///< the second is the z at which the latest stage starts
    std::vector<Leg> legs_;
    std::optional<BestLap> best_;
    std::optional<p3::Car> ghost_;
};

} // namespace racer

#endif
