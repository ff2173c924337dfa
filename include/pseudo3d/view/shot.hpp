// Internal to view.hpp: what one call of View::paint() is to show.

#ifndef PSEUDO3D_VIEW_SHOT_HPP
#define PSEUDO3D_VIEW_SHOT_HPP

#include "survey.hpp"
#include "things.hpp"

namespace pseudo3d::detail {

/// The viewer's own car.
struct Driver {
    Position position;
    float steering = 0;
    int index = -1; ///< of its sprite

    [[nodiscard]] bool drives(const Sprite& sprite) const { return sprite.moving && sprite.index == index; }
};

struct Shot {
    const Way& way;
    Camera camera;
    Viewport viewport;
    Driver driver;
    double time = 0;
    float speed = 0; ///< of the camera along z, in world units a second
    const Marks* skids = nullptr;

    [[nodiscard]] const WorldData& world() const { return WorldData::of(way.world()); }
};

/// Finds the walls of a way at a z of a frame, which is `shift` more: on a circuit it is wrapped.
struct WallsOfWay {
    const Way& way;
    double shift = 0;

    PlacedWalls operator()(double z) const {
        const Pass& pass = WayAccess::pass_at(way, z - shift);
        return {&pass.stage().walls, pass.origin() + shift, pass.from + shift, pass.to + shift};
    }
};

/// Lists the steps of a frame of `way` from the first whose ground has a shape, or `all` of them. `z` is the camera's.
inline void find_steps(const Way& way, const Frame& frame, double z, bool all, std::vector<SurveyStep>& steps) {
    steps.clear();
    const double length = way.segment_length(), direction = frame.camera().facing == Facing::ahead ? 1 : -1;
    const double end = z + direction * frame.draw_distance();
    const std::span<const Pass> passes = WayAccess::between(way, std::min<double>(z, end), std::max<double>(z, end));
    if (!all &&
        std::all_of(passes.begin(), passes.end(), [](const Pass& pass) { return pass.stage().relief.nodes.empty(); }))
        return;
    steps.reserve(static_cast<std::size_t>(way.world().sight()));
    const Pass* pass = passes.data();
    for (int step = 0; step < frame.steps(); ++step) {
        const double middle = z + direction * (frame.distance_at(step) + length / 2);
        if (middle < pass->from || middle >= pass->to) pass = &WayAccess::pass_at(way, middle);
        const auto segment =
            static_cast<int>(limited(std::floor((middle - pass->origin()) / length), -1, max_segments));
        const Relief& relief = pass->stage().relief;
        // Surfaces end up to a segment short of the last step, so that one cannot be the first.
        if (all || !steps.empty() || (relief.shaped(segment) && step + 2 < frame.steps()))
            steps.push_back({&relief, segment, pass->lift});
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SHOT_HPP
