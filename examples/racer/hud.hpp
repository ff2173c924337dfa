// What is written over the road: the instruments, the countdown, the title and the results.

#ifndef RACER_HUD_HPP
#define RACER_HUD_HPP

#include "game.hpp"
#include "overlay.hpp"

namespace racer {

/// What a host has to say about its controls.
struct Prompts {
    std::string_view start{};  ///< how to start a race
    std::string_view resume{}; ///< how to end a pause
    std::string_view keys{};   ///< a line on the title
};

/// Where the mirror goes on a screen. paint_instruments() frames it.
[[nodiscard]] p3::Viewport mirror_in(const p3::Rect& screen);

/// Shows a rival's place over its sprite.
void paint_tag(const Game& game, const p3::Sprite& rival, Overlay& overlay);

/// Shows what is wrong with a level file, over all else.
void paint_errors(const Game& game, std::string_view lines, Overlay& overlay);

/// What one player needs during a race, in that player's part of the screen.
void paint_instruments(const Game& game, const Player& player, Overlay& overlay);

/// The title, a pause or the results, over the whole screen.
void paint_screens(const Game& game, const Prompts& prompts, Overlay& overlay);

} // namespace racer

#endif
