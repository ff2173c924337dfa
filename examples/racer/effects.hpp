// Dust, sparks, flames and streaks. Each is worked out from the race's clock, so none has any state.

#ifndef RACER_EFFECTS_HPP
#define RACER_EFFECTS_HPP

#include "overlay.hpp"
#include "player.hpp"

namespace racer {

/// A player's car, as a View has drawn it.
struct Drawn {
    p3::Sprite sprite{};
    float horizon = 0; ///< its row
    p3::Color light = p3::white;
};

/// Paints what goes with Player::feel(), around that player's car.
void paint_effects(const p3::Race& race, const Player& player, const Drawn& drawn, Overlay& overlay);

} // namespace racer

#endif
