// Internal to world.hpp: the shape of the ground along a stage, and across it at one place.

#ifndef PSEUDO3D_WORLD_CONTOUR_HPP
#define PSEUDO3D_WORLD_CONTOUR_HPP

#include "sides.hpp"

namespace pseudo3d::detail {

/// What one section does to the ground. A sea's level is measured from the start of the stage.
struct Shape {
    std::array<Side, 2> sides{};   ///< left and right
    std::optional<Color> deck{};   ///< the colour of a bridge
    std::array<Span, 2> heights{}; ///< the least and the greatest of each side, with the road's edge at 0
};

/// The shape of the ground along one stage. It is empty if all of that is level across.
struct Relief {
    /// The near end of a segment. The numbers run linearly to the next one's.
    struct Node {
        float tilt = 0;               ///< the tangent of the bank
        std::array<float, 2> grown{}; ///< what each side's heights are multiplied by
        float sunk = 0;               ///< the depth of the valley under a bridge
        float flat = 0;               ///< the offset at which the sides start, on a bridge or in a tunnel
        int shape = -1;               ///< the segment's; -1 if it is level
    };

    std::vector<Shape> shapes{};
    std::vector<Node> nodes{}; ///< one more than there are segments
    float kerb = 1;            ///< the offset of the kerb's outer edge

    [[nodiscard]] bool shaped(int segment) const {
        return segment >= 0 && segment + 1 < std::ssize(nodes) && nodes[static_cast<std::size_t>(segment)].shape >= 0;
    }

    /// The tangent of the bank, a fraction `t` of the way through a segment.
    [[nodiscard]] float tilt(int segment, float t) const {
        return shaped(segment) ? mix(nodes.data()[segment].tilt, nodes.data()[segment + 1].tilt, t) : 0;
    }
};

/// A place in the road's cross-section: a world x, and a height above Segment::height.
struct Spot {
    float x = 0, height = 0;
};

/// The ground across the road at one z. It takes a world x, and gives heights above Segment::height. Side 0 is the
/// left.
class Contour {
public:
    static constexpr float dry = -1e30f; ///< the level of a sea that is not there

    const Shape* shape = nullptr; ///< null where the ground is level across

    Contour() = default;

    /// A fraction `t` of the way through one segment of a stage. The road there is `road`, whose height is `lift` more
    /// than the stage's own.
    Contour(const Relief& relief, int segment, float t, const Segment& road, float lift = 0)
        : half_width_{road.half_width}, centers_{road.centers} {
        const float kerb = relief.kerb * half_width_;
        kerbs_ = {centers_[0] - kerb, centers_[1] + kerb};
        edge_ = kerb;
        if (!relief.shaped(segment)) return;
        const Relief::Node &from = relief.nodes[static_cast<std::size_t>(segment)], &to = (&from)[1];
        shape = &relief.shapes[static_cast<std::size_t>(from.shape)];
        tilt_ = relief.tilt(segment, t);
        sunk_ = mix(from.sunk, to.sunk, t);
        edge_ = std::max<float>(kerb, mix(from.flat, to.flat, t) * half_width_);
        // Two roads that are close lie in one plane. As they part, each comes to turn about its own middle, or the
        // outer one would end up in the sky.
        const float apart = (centers_[1] - centers_[0]) / 2;
        if (apart > 2 * kerb) median_ = apart - std::max<float>((8 * kerb - apart) / 3, 0);
        const float rim = tilt_ * (apart + kerb - median_);
        starts_ = {rim - sunk_, -rim - sunk_};
        for (const std::size_t side : {0U, 1U}) {
            grown_[side] = mix(from.grown[side], to.grown[side], t);
            if (const std::optional<Sea>& sea = shape->sides[side].sea) seas_[side] = sea->level + lift - road.height;
        }
    }

    [[nodiscard]] float sea(std::size_t side) const { return seas_[side]; }
    [[nodiscard]] bool planar() const { return median_ == 0 || tilt_ == 0; } ///< whether the road is, from kerb to kerb

    /// The x of a carriageway's kerb: its outer edge on the `side` of the road, or on the other if `inner`.
    [[nodiscard]] float kerb(std::size_t side, bool inner = false) const {
        return inner ? 2 * centers_[side] - kerbs_[side] : kerbs_[side];
    }

    /// The road, and any walkway beside it, which is level with the kerb.
    [[nodiscard]] float road(float x) const {
        x = std::min<float>(std::max<float>(x, kerbs_[0]), kerbs_[1]) - (centers_[0] + centers_[1]) / 2;
        return -tilt_ * (median_ == 0 ? x : x - median_ * across_median(x));
    }

    /// The number of points on a side, of which the first is at or under the edge of the road or deck.
    [[nodiscard]] std::size_t points(std::size_t side) const {
        return 1 + (shape == nullptr ? 0 : shape->sides[side].ground.size());
    }

    /// A point of the land on one side, which may be under water.
    [[nodiscard]] Spot point(std::size_t side, std::size_t index) const {
        const ProfilePoint at = index == 0 ? ProfilePoint{0, 0} : shape->sides[side].ground[index - 1];
        const float out = std::max<float>(at.offset * half_width_, edge_);
        return {centers_[side] + (side == 0 ? -out : out), starts_[side] + grown_[side] * at.height};
    }

    /// The land or the water, also where a deck is over it.
    [[nodiscard]] float floor(float x) const {
        if (shape == nullptr) return 0;
        const std::size_t side = 2 * x < centers_[0] + centers_[1] ? 0 : 1;
        return std::max<float>(paved(x) ? road(x) - sunk_ : land(side, std::abs(x - centers_[side])), seas_[side]);
    }

    /// What a thing at `x` stands on.
    [[nodiscard]] float surface(float x) const { return paved(x) ? road(x) : floor(x); }

    /// How much the surface rises to the right at `x`: the gentler of its slopes over `reach` to each side, so that a
    /// thing beside a sheer face does not lean on it.
    [[nodiscard]] float slope(float x, float reach) const {
        const float here = surface(x), left = here - surface(x - reach), right = surface(x + reach) - here;
        return (left > 0) != (right > 0) ? 0 : (std::abs(left) < std::abs(right) ? left : right) / reach;
    }

    /// Calls `visit(x)` for each line along the road that a car cannot cross: the edges of a deck, a shore, and both
    /// ends of any face that is steeper than 45 degrees. A step of less than `step` is no obstacle.
    template <std::invocable<float> Visit>
    void for_each_brink(float step, Visit visit) const {
        for (const std::size_t side : {0U, 1U}) {
            if (sunk_ > step) visit(point(side, 0).x);
            for (std::size_t i = 1; i < points(side); ++i) {
                const Spot inner = point(side, i - 1), outer = point(side, i);
                const float sea = seas_[side], rise = outer.height - inner.height;
                if (inner.height < sea && outer.height < sea) continue;
                if (std::abs(rise) > std::max<float>(step, std::abs(outer.x - inner.x))) {
                    visit(inner.x);
                    visit(outer.x);
                } else if (inner.height < sea || outer.height < sea) {
                    visit(mix(inner.x, outer.x, (sea - inner.height) / rise));
                }
            }
        }
    }

    /// From the lowest point of one side to its highest.
    [[nodiscard]] float relief(std::size_t side) const {
        return shape == nullptr ? 0 : grown_[side] * (shape->heights[side].right - shape->heights[side].left);
    }

    /// The least height of the land and the water.
    [[nodiscard]] float lowest() const {
        float least = shape == nullptr ? 0 : max_size;
        for (std::size_t side = 0; side < 2 && shape != nullptr; ++side) {
            const float outer = starts_[side] + grown_[side] * shape->heights[side].left;
            const float land = planar() ? outer : std::min<float>(outer, road(kerb(side, true)) - sunk_);
            least = std::min<float>(least, std::max<float>(land, seas_[side]));
        }
        return least;
    }

private:
    [[nodiscard]] bool paved(float x) const { return x >= centers_[0] - edge_ && x <= centers_[1] + edge_; }

    /// From -1 at the left road's inner kerb to 1 at the right one's, for an `x` that counts from midway between them.
    [[nodiscard]] float across_median(float x) const {
        return std::clamp<float>(2 * x / (kerb(1, true) - kerb(0, true)), -1, 1);
    }

    /// The land at `out` from the middle of the carriageway on one side.
    [[nodiscard]] float land(std::size_t side, float out) const {
        Spot inner{edge_, 0};
        for (const ProfilePoint& point : shape->sides[side].ground) {
            const Spot outer{std::max<float>(point.offset * half_width_, edge_), point.height};
            if (out <= outer.x && outer.x > inner.x)
                return starts_[side] +
                       grown_[side] * mix(inner.height, outer.height, (out - inner.x) / (outer.x - inner.x));
            inner = outer;
        }
        return starts_[side] + grown_[side] * inner.height;
    }

    float half_width_ = 0, edge_ = 0; ///< from a carriageway's middle to its edge, and to where its side starts
    std::array<float, 2> centers_{}, kerbs_{};
    std::array<float, 2> starts_{}, grown_{}, seas_{dry, dry}; ///< the first are the heights at which the sides start
    float tilt_ = 0, sunk_ = 0;
    float median_ = 0; ///< how much of the x of each carriageway is left out of the bank
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_CONTOUR_HPP
