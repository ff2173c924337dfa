// The picture of a Game: the road, the mirror, what speed and collisions look like, and the HUD.

#ifndef RACER_VIEW_HPP
#define RACER_VIEW_HPP

#include "hud.hpp"

#include "common/night.hpp"

namespace racer {

class View {
public:
    View(const Game& game, const Prompts& prompts);

    /// Paints every pixel of `canvas`, which is always the same one and has been through load_images().
    void paint(const Game& game, p3::Canvas& canvas);

private:
    void paint_road(const Game& game, p3::Canvas& canvas);
    void paint_mirror(const Game& game, p3::Canvas& canvas);
    void paint_world(const Game& game, const p3::Frame& frame, p3::Canvas& canvas);

    p3::Theme day_ = theme();
    demo::Night night_{day_};
    bool has_night_images_ = false;
    p3::Projector ahead_{{.draw_segments = 180}}, behind_{{.draw_segments = 70}};
    std::vector<p3::Prop> cars_; ///< the race's props, then the player
    p3::Minimap map_;
    Prompts prompts_;
};

} // namespace racer

#endif
