// Internal to view.hpp: lays shadows and marks on the ground, as decals.

#ifndef PSEUDO3D_VIEW_SHADOWS_HPP
#define PSEUDO3D_VIEW_SHADOWS_HPP

#include "decals.hpp"
#include "shade.hpp"
#include "textures.hpp"
#include "things.hpp"

namespace pseudo3d::detail {

/// The opacity of a sprite and its tint together, 0 to 1.
[[nodiscard]] inline float solidity(const Sprite& sprite) {
    return sprite.opacity * static_cast<float>(sprite.tint.a) / 255;
}

/// It refers to all that it is given.
struct DecalLayer {
    const Frame& frame;
    const Survey& survey;
    const Shade& shade;
    std::span<const Thing> things; ///< far to near
    Decals& decals;

    /// Where a decal that runs from `nearest` to `farthest`, within some `columns`, must next be cut so that it is
    /// neither under nor over a sprite; `farthest` if nowhere.
    [[nodiscard]] float next_sprite(float nearest, float farthest, Span columns) const {
        if (!survey.shaped()) return farthest;
        std::size_t beyond =
            count_leading(things.data(), things.size(), [=](auto& each) { return each.distance > nearest; });
        for (; beyond > 0 && things[beyond - 1].distance < farthest; --beyond) {
            const Thing& thing = things[beyond - 1];
            const Rect box = bounds_of(thing);
            if (thing.kind == Thing::Kind::sprite && box.left < columns.right && box.right > columns.left)
                return thing.distance;
        }
        return farthest;
    }

    /// A soft round shadow about world `x` at `cut`, `radius` to either side. A `car`'s foot is its nearest point, so
    /// little of its shadow is nearer than that.
    void lay_shadow(const Cut& cut, float x, float radius, float opacity, bool car) const {
        const float distance = cut.slice.distance, pixels = radius * cut.slice.scale, depth = 0.55f * radius;
        const Point middle = cut.foot(x);
        const Rect area = frame.viewport().rect();
        if (middle.x + 2 * pixels < area.left || middle.x - 2 * pixels > area.right) return;
        const float most = 2 * (pixels + std::abs(middle.y - frame.horizon_y()) * depth / distance); // at a sheer face
        const auto from_middle = [&](Point at) {
            return Point{at.x - middle.x, limited(at.y - middle.y, -most, most)};
        };
        const float nearest = std::max<float>(distance - (car ? depth / 4 : depth), distance / 2);
        const Point back = from_middle(survey.cut(distance + depth).foot(x));
        const float across = radius * cut.slice.across;
        const Point side{across, across * limited(cut.slant(x, radius / 4), -2, 2)};
        // It fades as it thins toward a pixel, and is gone where the ground faces away.
        opacity *= smoothstep((back.x * side.y - back.y * side.x) / side.x - 0.25f);
        const Color color = faded({0, 4, 16}, opacity * (1 - shade.haze(distance).amount));
        if (color.a < 2) return;
        decals.x = x;
        decals.distance = distance;
        const float core = 0.55f * smoothstep(std::abs(back.y) / 6 - 1); // a large one is evenly dark over this much
        lay_half(middle, side, back, core, color);
        decals.distance = nearest;
        lay_half(middle, side, from_middle(survey.cut(nearest).foot(x)), core, color);
    }

    void lay_half(Point middle, Point side, Point out, float core, Color color) const {
        constexpr std::array<Point, 5> spokes{{{-1, 0}, {-0.72f, 0.72f}, {0, 1}, {0.72f, 0.72f}, {1, 0}}};
        const auto corner = [&](std::size_t i, float reach) {
            const Point spoke{spokes[i].x * reach, spokes[i].y * reach};
            return Corner{middle.x + side.x * spoke.x + out.x * spoke.y, middle.y + side.y * spoke.x + out.y * spoke.y,
                          0, 0, reach < 1 ? color : Color{color.r, color.g, color.b, 0}};
        };
        for (const std::size_t i : {0U, 2U}) {
            const float reach = core > 0 ? core : 1;
            decals.fill_patch({corner(i, 0), corner(i, reach), corner(i + 1, reach), corner(i + 2, reach)});
        }
        for (std::size_t i = 0; core > 0 && i + 1 < spokes.size(); ++i)
            decals.fill_patch({corner(i, core), corner(i, 1), corner(i + 1, 1), corner(i + 1, core)});
    }

    /// Lays a mark whose z are the frame's, in a piece for each segment.
    void lay_mark(const Mark& mark) const {
        const double way = frame.camera().facing == Facing::ahead ? 1 : -1, length = mark.to.z - mark.from.z;
        const double one = way * (mark.from.z - frame.camera().z), other = way * (mark.to.z - frame.camera().z);
        const auto last = static_cast<float>(std::min<double>(std::max<double>(one, other), survey.end()));
        const auto rung = [&](const Cut& cut) {
            const Segment& road = cut.slice.segment;
            const auto t = static_cast<float>(limited((cut.slice.z - mark.from.z) / length, 0, 1));
            decals.x = mix(road.x_at(mark.from.offset, mark.from.anchor), road.x_at(mark.to.offset, mark.to.anchor), t);
            return Rung{cut.foot(decals.x - mark.width / 2),
                        cut.foot(decals.x + mark.width / 2),
                        {0, 1},
                        cut.slice.distance,
                        t * length};
        };
        auto from = static_cast<float>(std::max<double>(std::min<double>(one, other), frame.segment_length() / 8));
        for (int step = survey.step_at(from); from < last && step < frame.steps();) {
            const float node = frame.distance_at(step + 1),
                        to = next_sprite(from, std::min<float>(last, node), {-max_size, max_size});
            const Cut nearer = survey.cut(step, from);
            if (to > from)
                lay_piece(mark, {rung(survey.cut(step, to)), rung(nearer)}, nearer, static_cast<float>(length));
            step += static_cast<int>(to >= node);
            from = std::max<float>(from, to);
        }
    }

    /// Lays those of `marks` that are in view along `way`, whose z is `shift` less than the frame's.
    void lay_marks(const Marks& marks, const Way& way, double shift) const {
        const double z = frame.camera().z - shift,
                     end = z + (frame.camera().facing == Facing::ahead ? 1 : -1) * survey.end();
        marks.for_each(way, std::min<double>(z, end), std::max<double>(z, end), [&](Mark mark) {
            mark.from.z += shift;
            mark.to.z += shift;
            lay_mark(mark);
        });
    }

    void lay_piece(const Mark& mark, const Rungs& rungs, const Cut& nearer, float length) const {
        const Facet facet{corners_of(rungs)};
        const Rect area = frame.viewport().rect();
        if (overlap(facet.bounds, area).empty() || facet.faces_away(nearer.slice.across)) return;
        const Bore* bore = shade.bore_at(nearer.slice.z);
        const bool inside = shade.holds(bore, {nearer.slice.z, decals.x / nearer.slice.segment.half_width});
        const Air air = shade.air(nearer.slice.distance, inside ? bore : nullptr);
        const Color light = shade.light_at(nearer, {{decals.x, nearer.contour.surface(decals.x)}}, air.light);
        decals.distance = nearer.slice.distance;
        if (!mark.id) return decals.fill_patch(patch_of(facet.points, finished(mark.color, light, air.haze)));
        const GroundTexture texture{*mark.id, 1, std::max<float>(length, min_size), max_size};
        const Coat coat{texture, false, faded(multiplied(mark.color, light), 1 - air.haze.amount),
                        shade.frame_of(texture.id)};
        Tiler{rungs, coat, area, decals}.paint();
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SHADOWS_HPP
