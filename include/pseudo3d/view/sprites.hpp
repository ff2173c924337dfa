// Internal to view.hpp: turns a sprite to face the right way, and stands it on ground that has a shape.

#ifndef PSEUDO3D_VIEW_SPRITES_HPP
#define PSEUDO3D_VIEW_SPRITES_HPP

#include "options.hpp"
#include "survey.hpp"

namespace pseudo3d::detail {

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

/// How far something at `sprite` that points `heading` degrees right of the road's direction is turned from the line
/// of sight, as in ImageView. In a mirror, that is of the image before the mirror flips it.
[[nodiscard]] inline float angle_seen(const Sprite& sprite, float heading, const Frame& frame, const Survey& survey) {
    const float middle = (frame.viewport().rect().left + frame.viewport().rect().right) / 2,
                length = frame.segment_length();
    const auto x_at = [&](float distance) {
        const Slice slice = frame.slice(survey.step_at(distance), distance);
        return Point{(slice.x - middle) / slice.across + slice.segment.x_at(0, sprite.position.anchor), slice.distance};
    };
    // The road's direction is taken over a whole segment, so that it turns smoothly from one to the next.
    const Point before = x_at(sprite.distance - length / 2), after = x_at(sprite.distance + length / 2);
    const Slice here = frame.slice(survey.step_at(sprite.distance), sprite.distance);
    const float aside = (std::atan2(after.x - before.x, after.y - before.y) -
                         std::atan2((sprite.x - middle) / here.across, sprite.distance)) /
                        radians(1);
    return std::remainder(frame.camera().facing == Facing::ahead ? heading + aside : 180 + heading - aside, 360.0f);
}

/// Gives `sprite`, which shows `image`, the view that is nearest to `angle`, and returns that.
inline const Image& turn_to(float angle, bool in_mirror, Sprite& sprite, const Image& image, const Level& level) {
    if (sprite.mirrored) angle = -angle;
    const ImageView* best = nullptr;
    float least = std::abs(angle);
    bool mirrored = false;
    for (const bool flipped : {false, true}) {
        for (const ImageView& view : image.views) {
            const float miss = std::abs(std::remainder(angle - (flipped ? -view.angle : view.angle), 360.0f));
            if (miss >= least - 1e-3f) continue;
            best = &view;
            least = miss;
            mirrored = flipped;
        }
    }
    const Image& shown = best == nullptr ? image : level.images.find(best->image)->second;
    const auto pivot = [&sprite](const Image& of) {
        return (sprite.mirrored ? 0.5f - of.pivot : of.pivot - 0.5f) * sprite.width;
    };
    sprite.x += pivot(image);
    sprite.id = shown.id;
    sprite.width *= shown.width / image.width;
    sprite.height *= shown.height / image.height;
    sprite.mirrored = sprite.mirrored != (mirrored != in_mirror);
    sprite.x -= pivot(shown);
    return shown;
}

/// Moves a sprite from the road's height to the ground under world `x`. A `car` tilts with the ground under its wheels.
inline void stand(ViewSprite& sprite, const Cut& cut, float x, bool car) {
    sprite.y -= cut.down * cut.contour.surface(x);
    if (!car || cut.contour.shape == nullptr) return;
    const float half = 0.25f * sprite.width / cut.slice.scale;
    const Point left = cut.foot(x - half), right = cut.foot(x + half);
    sprite.rotation =
        std::clamp(std::atan((right.y - left.y) / (right.x - left.x + 1e-9f)) / radians(1), -max_bank, max_bank);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SPRITES_HPP
