// Internal to view.hpp: lays the glows and reflections of washes.hpp, which know only a level road, on the real one.

#ifndef PSEUDO3D_VIEW_DRAPER_HPP
#define PSEUDO3D_VIEW_DRAPER_HPP

#include "shadows.hpp"
#include "shot.hpp"

namespace pseudo3d::detail {

/// A Painter for light that was worked out on the level road of a frame whose camera is `lowered` from the real one.
/// It moves each patch onto the real road, as a decal.
class Draper {
public:
    Draper(const DecalLayer& layer, const Frame& level, float lowered)
        : layer_{layer}, flat_{level}, lowered_{lowered} {}

    /// Where a sprite would be on the level road; nothing if it is too far below the road to light it.
    [[nodiscard]] std::optional<ViewSprite> flattened(ViewSprite sprite) const {
        const Cut cut = layer_.survey.cut(sprite.distance);
        const float x = cut.x_of({sprite.x, 0});
        if (cut.drop(x) > 8 * layer_.frame.segment_length()) return {};
        sprite.y += cut.down * (cut.contour.road(x) - lowered_);
        sprite.rotation = 0;
        return sprite;
    }

    /// Lays the streak on a wet road of a lamp that is over row `ground`, on a sprite that has been flattened. It is
    /// there for as long as the lamp shows over any crest, and falls on whatever road is in front.
    void lay_reflection(const Sprite& sprite, Lamp lamp, float ground) {
        const float crest = flat_.clip_y(layer_.survey.step_at(sprite.distance));
        if (ground > crest)
            lamp.color = faded(lamp.color, smoothstep(2 * (crest - lamp.at.y) / (ground - lamp.at.y + 1e-6f)));
        if (lamp.color.a > 3) headlights_detail::paint_streak(flat_, {}, lamp, ground, *this);
    }

    /// Lays the glow of a car's headlights, at the size that it has on `screen`.
    void lay_glow(const ViewSprite& car, const LampProfile& profile, float steering, GlowStyle style,
                  const Viewport& screen) {
        // A car that is turned has a wider image, so the glow is sized by the road's scale.
        const Slice ahead = flat_.slice(1, 1e30f);
        const float body = 500 * default_scale(flat_.segment_length()) * ahead.scale * ahead.distance / car.distance;
        const LampPose pose{.steering = steering, .size = 8 * body / screen.rect().height()};
        style.opacity *= solidity(car);
        paint_glow(flat_, Glow::of(profile, car, pose, screen), style, *this);
    }

    void fill(const Trapezoid& /*shape*/, Color /*color*/) {}
    void draw(const Blit& /*blit*/) {}

    /// Cuts the patch at the foot of each sprite that stands in it.
    void fill_patch(const Patch& patch) {
        layer_.decals.distance = 0; // a patch on level ground has been kept off every crest already
        if (!layer_.survey.shaped()) return layer_.decals.fill_patch(patch);
        Rect rows = bounds_of(patch);
        const float top = rows.top, farthest = cut_on(top).slice.distance;
        const auto lay = [this](const Patch& part) { drape(part); };
        for (float distance = cut_on(rows.bottom).slice.distance; rows.bottom > top; rows.bottom = rows.top) {
            layer_.decals.distance = distance;
            distance = layer_.next_sprite(distance, farthest, {rows.left, rows.right});
            rows.top = top;
            if (distance < farthest)
                rows.top = std::clamp(flat_.slice(layer_.survey.step_at(distance), distance).y, top, rows.bottom);
            cut_patch(patch, rows, lay);
        }
    }

private:
    void drape(Patch patch) {
        for (Corner& corner : patch) {
            const Cut& cut = cut_on(corner.y);
            layer_.decals.x = cut.x_of({corner.x, 0});
            corner.y -= cut.down * (cut.contour.road(layer_.decals.x) - lowered_);
        }
        layer_.decals.fill_patch(patch);
    }

    /// Patches come in strips, so the last two rows are remembered.
    const Cut& cut_on(float row) {
        if (rows_[latest_] != row) latest_ = 1 - latest_;
        if (rows_[latest_] == row) return cuts_[latest_];
        rows_[latest_] = row;
        const std::optional<Slice> ground = flat_.slice_on_row(std::max<float>(row, flat_.skyline_y()));
        cuts_[latest_] = layer_.survey.cut(ground ? ground->distance : layer_.survey.end());
        return cuts_[latest_];
    }

    const DecalLayer& layer_;
    const Frame& flat_;
    float lowered_;
    std::array<float, 2> rows_{max_size, max_size};
    std::array<Cut, 2> cuts_{};
    std::size_t latest_ = 0;
};

/// The height of the road under the viewer's own car, above its centre line.
[[nodiscard]] inline float road_under(const Shot& shot) {
    const Position& own = shot.driver.position;
    const double z = limited(own.z, -1e15, 1e15);
    return WayAccess::pass_at(shot.way, z)
        .contour(z)
        .road(segment_at(shot.way, z).x_at(limited(own.offset, -max_offset, max_offset), own.anchor));
}

/// A Draper for the road as it would look from as far above it as the camera is above the viewer's own car. `spare`
/// projects that road if it must.
[[nodiscard]] inline Draper draper_for(const Shot& shot, const DecalLayer& layer, Projector& spare) {
    const float lowered = layer.survey.shaped() ? road_under(shot) : 0;
    Camera camera = shot.camera;
    camera.y -= lowered;
    if (lowered != 0 && spare.project(shot.way, camera, shot.viewport).error().empty())
        Projection::reframe(spare, layer.frame.viewport(), {});
    return {layer, lowered != 0 ? Projection::frame_of(spare) : layer.frame, lowered};
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_DRAPER_HPP
