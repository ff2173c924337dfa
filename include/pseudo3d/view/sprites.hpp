// Internal to view.hpp: turns sprites to face the right way, and stands them on the ground with their shadows.

#ifndef PSEUDO3D_VIEW_SPRITES_HPP
#define PSEUDO3D_VIEW_SPRITES_HPP

#include "shadows.hpp"
#include "shot.hpp"

namespace pseudo3d::detail {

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

/// Gives `sprite`, which shows `image`, the view that is nearest to `angle`.
inline void turn_to(float angle, bool in_mirror, Sprite& sprite, const Image& image, const Level& level) {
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
}

/// Moves a sprite from the road's height to the ground under its pivot, and lays its shadow there. A `car` tilts with
/// the ground under its wheels, and its flight is measured as the ground's height is.
inline void stand(ViewSprite& sprite, const Image* image, bool car, float shadows, const DecalLayer& layer) {
    const int step = layer.survey.step_at(sprite.distance);
    const Cut cut = layer.survey.cut(step, sprite.distance);
    const float x = cut.x_of(point_on(sprite, image == nullptr ? 0.5f : image->pivot, 1));
    const float width = sprite.width / cut.slice.scale, lift = sprite.position.lift;
    sprite.clip_y = layer.survey.clip_y(step);
    sprite.y -= cut.down * cut.contour.surface(x) + (car ? (cut.down - cut.slice.scale) * lift : 0);
    if (car && cut.contour.shape != nullptr)
        sprite.rotation = limited(std::atan(cut.slant(x, width / 4)) / radians(1), -max_bank, max_bank);
    if (image == nullptr || shadows * image->shadow <= 0) return;
    const float spread = 1 + std::abs(lift) / width / 4; // that of a thing in the air is wider and paler
    layer.lay_shadow(cut, x, 0.6f * image->shadow * width * spread, shadows * solidity(sprite) / spread,
                     car && lift == 0);
}

/// Whether any of a sprite may be inside `area` and above its clip row.
[[nodiscard]] inline bool may_show(const ViewSprite& sprite, Rect area) {
    area.bottom = sprite.clip_y;
    return !overlap(bounds_of(sprite), area).empty();
}

/// Fills `sprites` with those of a frame that show. They are in their places already unless the frame was `reframed`.
inline void place_sprites(const Shot& shot, std::span<const Mover> movers, bool reframed, const ViewOptions& options,
                          const DecalLayer& layer, std::vector<Thing>& sprites) {
    const Level& level = shot.world().level;
    for (const Sprite& projected : layer.frame.sprites()) {
        const Mover mover = projected.moving ? movers[static_cast<std::size_t>(projected.index)] : Mover{};
        Thing sprite{{projected}, Thing::Kind::sprite, mover};
        if (sprite.moving) sprite.index = static_cast<int>(mover.index);
        const Image* image = reframed ? shot.way.world().image(sprite.id) : nullptr;
        if (reframed) stand(sprite, image, mover.car, level.shadows, layer);
        if (image != nullptr && !image->views.empty()) {
            turn_to(angle_seen(sprite, mover.motion.heading, layer.frame, layer.survey),
                    shot.camera.facing == Facing::mirror, sprite, *image, level);
        }
        if (reframed && !may_show(sprite, layer.frame.viewport().rect())) continue;
        if (options.change) options.change(sprite);
        sprite.distance = projected.distance; // its turn has been settled
        sprites.push_back(sprite);
    }
}

/// `sprite` as it is on the screen once the picture has been rolled.
[[nodiscard]] inline ViewSprite rolled(ViewSprite sprite, const Rotation& rotation) {
    if (!rotation.turns()) return sprite;
    const Point foot = rotation({sprite.x, sprite.y});
    // Nearer ground hides it only if its foot is below the clip row.
    sprite.clip_y = sprite.y > sprite.clip_y ? rotation({sprite.x, sprite.clip_y}).y : rotation.screen().bottom;
    sprite.x = foot.x;
    sprite.y = foot.y;
    sprite.rotation -= rotation.angle();
    return sprite;
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SPRITES_HPP
