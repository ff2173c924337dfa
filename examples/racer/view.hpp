// The picture of a Game: the road, the mirror, what speed and collisions look like, and the HUD.

#ifndef RACER_VIEW_HPP
#define RACER_VIEW_HPP

#include "hud.hpp"

#include <pseudo3d/view.hpp>

namespace racer {

class View {
public:
    View(const Game& game, const Prompts& prompts);

    /// Paints every pixel of `canvas`, which is always the same one and has been through load_images().
    void paint(const Game& game, p3::Canvas& canvas);

private:
    p3::View ahead_, mirror_;
    Prompts prompts_;
    bool has_night_images_ = false;
};

} // namespace racer

#endif
