// Dust, sparks, flames and streaks. Each is worked out from the race's clock, so none has any state.

#ifndef RACER_EFFECTS_HPP
#define RACER_EFFECTS_HPP

#include "game.hpp"
#include "overlay.hpp"

namespace racer {

/// Paints what goes with Game::feel(), around the sprite of the player's car.
void paint_effects(const Game& game, const p3::Frame& frame, const p3::Sprite& car, Overlay& overlay);

} // namespace racer

#endif
