// Internal to view.hpp and walls.hpp: puts the sea, slopes and road of one slab in order, and paints the slopes.
//
// Ground has no overhang, so a piece can hide only those that are further to the side of the camera than itself. The
// pieces are painted from both sides inward, and those that face away are left out.

#ifndef PSEUDO3D_VIEW_LAND_HPP
#define PSEUDO3D_VIEW_LAND_HPP

#include "deck.hpp"
#include "sea.hpp"

namespace pseudo3d::detail {

class LandPainter {
public:
    LandPainter(const Frame& frame, const Theme& theme, Shader& shader)
        : frame_{frame}, theme_{theme}, shader_{shader} {}

    [[nodiscard]] const RoadLayout& layout() const { return deck_.layout; }

    /// Before ground that may hide walls, it calls `uncover(kept, deck)` to paint those that lie outside the world x
    /// of `kept` and, if `deck`, those that hang under it.
    template <std::invocable<Span, bool> Uncover>
    void paint(const Slab& slab, Uncover uncover) {
        find_creases(slab);
        const Faces behind = std::exchange(faces_, find_faces(slab));
        if (!in_view(slab)) return;
        Soil soil{slab, frame_, shader_};
        const Turf turf{theme_.look_of(slab.nearer.slice.segment.look), layout().period,
                        frame_.stripe_share(slab.farther.slice.z, slab.nearer.slice.z, layout().period)};
        const Shape* shape = slab.nearer.contour.shape;
        for (std::size_t side = 0; shape != nullptr && side < 2; ++side)
            if (const std::optional<Sea>& sea = shape->sides[side].sea) flood(*sea, side, slab);
        Span kept{-max_size, max_size};
        bool hidden = false; // some ground has faced away since the last that was painted
        for (std::size_t left = 0, right = count_ - 1; left < right;) {
            const bool from_left = left + 1 == right || left_of_camera(creases_[left + 1], slab);
            const std::size_t index = from_left ? left++ : --right;
            const Span x{creases_[index].spots[1].x, creases_[index + 1].spots[1].x};
            const bool road = index == road_, bridge = road && shape != nullptr && shape->deck;
            bool faces = faces_[index + 1];
            if ((faces || road) && hidden) uncover(kept, false);
            // Only an edge that is seen against something else needs to be smooth.
            if (faces && (bridge || !road))
                paint_slope(index, behind[index + 1] && faces_[index] && faces_[index + 2], turf, soil);
            if (bridge)
                uncover(Span{from_left ? x.left : kept.left, from_left && left < right ? kept.right : x.right}, true);
            if (road) faces = deck_.paint(slab.piece_between(creases_[index], creases_[index + 1]), turf, soil);
            hidden = !faces;
            if (hidden) kept = from_left ? Span{x.right, kept.right} : Span{kept.left, x.left};
        }
    }

private:
    static constexpr std::size_t most = 2 * max_profile_points + 4; ///< creases

    /// Whether each piece faces the camera, from 1 on the left.
    using Faces = std::array<bool, most + 1>;

    /// Lists the creases from left to right.
    void find_creases(const Slab& slab) {
        road_ = slab.nearer.contour.points(0);
        count_ = road_ + slab.nearer.contour.points(1) + 2;
        for (std::size_t i = 1; i + 1 < count_; ++i)
            creases_[i] = slab.crease(
                [&](const Contour& at) { return i <= road_ ? at.point(0, road_ - i) : at.point(1, i - road_ - 1); });
        creases_[0] = at_screen_edge(creases_[1], -1, slab);
        creases_[count_ - 1] = at_screen_edge(creases_[count_ - 2], 1, slab);
    }

    /// `last`, carried on level to the edge of the screen, in the direction `outward` of world x.
    [[nodiscard]] static Crease at_screen_edge(Crease last, float outward, const Slab& slab) {
        for (const std::size_t end : {0U, 1U}) {
            const Slice& slice = slab.end(end).slice;
            const float column = outward * slice.across < 0 ? slab.clip.left : slab.clip.right;
            const float x = (column - slice.x) / slice.across;
            if ((x - last.spots[end].x) * outward <= 0) continue;
            last.spots[end].x = x;
            last.points[end].x = column;
        }
        return last;
    }

    /// Whether a crease moves toward the left of the world as it comes nearer.
    [[nodiscard]] static bool left_of_camera(const Crease& line, const Slab& slab) {
        return (line.points[1].x - line.points[0].x) * slab.nearer.slice.across < 0;
    }

    /// A piece with no width on the screen counts as facing the camera, as do the two beyond the screen's sides.
    [[nodiscard]] Faces find_faces(const Slab& slab) const {
        Faces faces{true};
        for (std::size_t i = 0; i + 1 < count_; ++i) {
            const auto& [b, a] = creases_[i].points;
            const auto& [c, d] = creases_[i + 1].points;
            const float across = slab.nearer.slice.across;
            faces[i + 1] = turn(a, b, c) * across > 0 || turn(a, c, d) * across > 0 ||
                           (a.x == d.x && a.y == d.y && b.x == c.x && b.y == c.y);
        }
        faces[count_] = true;
        return faces;
    }

    /// Whether any of the ground may rise above that which is nearer. The road may be higher than its edges' creases.
    [[nodiscard]] bool in_view(const Slab& slab) const {
        const Contour& contour = slab.nearer.contour;
        const auto above = [bottom = slab.open.bottom](const Crease& line) {
            return std::min<float>(line.points[0].y, line.points[1].y) < bottom;
        };
        return (contour.shape != nullptr && (contour.shape->deck || !contour.planar())) ||
               std::any_of(creases_.data(), creases_.data() + count_, above);
    }

    /// Paints the sea of one side, out from its shore. That on the left also runs under the road.
    void flood(const Sea& sea, std::size_t side, const Slab& slab) const {
        const auto dry = [&](std::size_t i) {
            return creases_[i].spots[0].height >= slab.farther.contour.sea(side) &&
                   creases_[i].spots[1].height >= slab.nearer.contour.sea(side);
        };
        std::size_t wet = side == 0 ? road_ + 1 : road_;
        while (wet < count_ && dry(wet)) wet = side == 0 ? wet - 1 : wet + 1;
        if (wet >= count_) return;
        const std::size_t left = side == 0 ? 0 : std::max<std::size_t>(wet - 1, road_ + 1);
        const std::size_t right = side == 0 ? std::min<std::size_t>(wet + 1, road_ + 1) : count_ - 1;
        std::array edges{creases_[left], creases_[right]};
        Crease& inner = edges[side == 0 ? 1 : 0];
        if (dry(side == 0 ? right : left)) inner = near_shore(inner, creases_[wet], side, slab);
        paint_sea(sea, side, edges, slab, shader_);
    }

    /// Paints the land after crease `index`. It is `enclosed` if there is land in view on every side of it.
    void paint_slope(std::size_t index, bool enclosed, const Turf& turf, Soil& soil) const {
        const std::size_t side = index < road_ ? 0 : 1;
        const Piece piece = soil.slab.piece_between(creases_[index], creases_[index + 1]);
        const Shape* shape = soil.slab.nearer.contour.shape;
        const Side* own = shape == nullptr || index == road_ ? nullptr : &shape->sides[side];
        for_each_dry_part(piece, side, soil.slab, [&](const Piece& part, bool whole) {
            paint_part(part, whole && enclosed ? Edges::hard : Edges::grown, own, side, turf, soil);
        });
    }

    /// Slopes face the sun or turn from it, and the steep ones of a side are its rock.
    PSEUDO3D_KERNEL static void paint_part(const Piece& piece, Edges edges, const Side* own, std::size_t side,
                                           const Turf& turf, Soil& soil) {
        Facet facet{corners_of(piece.rungs), {}, edges};
        if (overlap(facet.bounds, soil.slab.open).empty()) return;
        const auto [run, rise] = piece.slope();
        const float steep = rise == 0 ? 0 : std::abs(rise) / (std::abs(rise) + std::abs(run));
        const float sun = 1 - steep * (rise > 0 ? 0.16f : 0.34f), bare = own == nullptr ? 0 : smoothstep(5 * steep - 1);
        Color material = striped(turf.look.ground, turf.stripe(piece.rungs));
        if (bare > 0) material = mix(material, own->rock.value_or(material), bare);
        facet.color = steep > 0 ? shaded(material, sun) : material;
        if (bare > 0 && own->texture)
            soil.fill_rock(facet, piece, *own->texture, faded(shaded(own->texture->tint, sun), bare), side);
        else
            soil.fill(facet, soil.land);
        if (!soil.slab.lying.empty()) soil.paint_lying(piece);
    }

    const Frame& frame_;
    const Theme& theme_;
    Shader& shader_;
    DeckPainter deck_{frame_, theme_};

    // These are of the slab in hand.
    std::array<Crease, most> creases_;
    std::size_t count_ = 0, road_ = 0; ///< the second is the crease at the road's left edge
    Faces faces_{};
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_LAND_HPP
