// The picture of a Game: the road, the mirror, what speed and collisions look like, and the HUD.

#ifndef RACER_VIEW_HPP
#define RACER_VIEW_HPP

#include "hud.hpp"

#include <pseudo3d/view.hpp>

namespace racer {

class View {
public:
    View(const Game& game, const Prompts& prompts);

    /// Paints every pixel of `viewport`, and none outside it: with two players, one above the other. `painter` needs
    /// the images of the level and of sprites.hpp. This is slow to compile, so a host calls it with one type of Painter
    /// only.
    template <p3::Painter P>
    void paint(const Game& game, const p3::Viewport& viewport, P& painter) {
        const auto count = static_cast<int>(game.phase() == Phase::title ? 1 : game.players().size());
        for (const Player& player : game.players().first(static_cast<std::size_t>(count))) {
            const int top = viewport.height * player.number() / count,
                      bottom = viewport.height * (player.number() + 1) / count;
            const p3::Viewport part{viewport.width, bottom - top, viewport.x, viewport.y + top};
            Overlay overlay{part, painter};
            prepare(game, player, overlay);
            ahead_.paint(game.race(), player.number(), part, painter);
            paint_around(game, player, overlay);
            if (game.in_race()) mirror_.paint_mirror(game.race(), player.number(), mirror_in(part.rect()), painter);
            paint_instruments(game, player, overlay);
        }
        Overlay whole{viewport, painter};
        paint_screens(game, prompts_, whole);
    }

private:
    /// What the function that draws the rivals' tags needs.
    struct Scene {
        const Game* game = nullptr;
        const Player* player = nullptr;
        Overlay* overlay = nullptr;
    };

    /// Sets the options of both views for one player's frame.
    void prepare(const Game& game, const Player& player, Overlay& overlay);
    void paint_around(const Game& game, const Player& player, Overlay& overlay) const;

    Scene scene_;
    p3::Color light_; ///< on the car of the player who was last painted
    p3::View ahead_, mirror_;
    Prompts prompts_;
};

} // namespace racer

#endif
