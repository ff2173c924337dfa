// The picture of a Game: the road, the mirror, what speed and collisions look like, and the HUD.

#ifndef RACER_VIEW_HPP
#define RACER_VIEW_HPP

#include "hud.hpp"

#include <pseudo3d/view.hpp>

namespace racer {

class View {
public:
    View(const Game& game, const Prompts& prompts);

    /// Paints every pixel of `viewport`, and none outside it. `painter` needs the images of the level and of
    /// sprites.hpp. This is slow to compile, so a host calls it with one type of Painter only.
    template <p3::Painter P>
    void paint(const Game& game, const p3::Viewport& viewport, P& painter) {
        Overlay overlay{viewport, painter};
        prepare(game, overlay);
        ahead_.paint(game.race(), 0, viewport, painter);
        paint_around_player(game, overlay);
        if (game.in_race()) mirror_.paint_mirror(game.race(), 0, mirror_in(viewport.rect()), painter);
        paint_hud(game, prompts_, overlay);
    }

private:
    /// Sets the options of both views for one frame.
    void prepare(const Game& game, Overlay& overlay);
    void paint_around_player(const Game& game, Overlay& overlay) const;

    p3::View ahead_, mirror_;
    Prompts prompts_;
};

} // namespace racer

#endif
