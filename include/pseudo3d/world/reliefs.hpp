// Internal to world.hpp: eases the banks, sides and bridges of a stage's sections into a Relief.

#ifndef PSEUDO3D_WORLD_RELIEFS_HPP
#define PSEUDO3D_WORLD_RELIEFS_HPP

#include "contour.hpp"
#include "graph.hpp"
#include "junctions.hpp"

namespace pseudo3d::detail {

/// It refers to the stage and its track, which must have been checked.
class ReliefBuilder {
public:
    /// `height` is the world height at which the stage starts.
    ReliefBuilder(const Stage& stage, const TrackData& track, float height, const Theme& theme)
        : stage_{stage}, track_{track}, height_{height}, kerb_{1 + RoadLayout::kerb_of(theme)} {}

    /// Lets whatever is the same at the end of this stage and the start of `next` run on unbroken.
    void lead_to(ReliefBuilder& next) {
        const StageSection &last = stage_.sections.back(), &first = next.stage_.sections.front();
        exit_ = alike(last, first);
        // Round a lap that does not close in height, one sea would have two levels.
        const bool closes = std::abs(height_ + track_.end_height.value_or(0) - next.height_) < 0.5f;
        for (const std::size_t side : {0U, 1U})
            if (!closes && side_of(last, side).sea) exit_[side] = exit_[bridge] = false;
        if (floor_of(last) != floor_of(first)) exit_ = {};
        next.entry_ = exit_;
    }

    /// `joins` roads merge into the stage, and its last `fork` segments are a fork. The checker gets any sea that is
    /// above the road.
    [[nodiscard]] Relief build(int joins, int fork, Checker& checker) const {
        const Span single{static_cast<float>(joins * join_segments),
                          static_cast<float>(std::ssize(track_.segments) - fork)};
        Relief relief{.kerb = kerb_};
        const std::vector<StageSection>& sections = stage_.sections;
        if (std::none_of(sections.begin(), sections.end(), shaped)) return relief;
        relief.nodes.resize(track_.segments.size() + 1);
        int first = 0;
        for (std::size_t i = 0; i < sections.size(); first += sections[i].segments, ++i) {
            if (!shaped(sections[i])) continue;
            relief.shapes.push_back(shape_of(sections[i]));
            const Parts before = i == 0 ? entry_ : alike(sections[i - 1], sections[i]);
            const Parts after = i + 1 == sections.size() ? exit_ : alike(sections[i], sections[i + 1]);
            for (int k = 0; k <= sections[i].segments; ++k) {
                Relief::Node& node = relief.nodes[static_cast<std::size_t>(first + k)];
                const float flat = std::max<float>(node.flat, floor_of(sections[i]));
                node = node_of(sections[i], k, before, after);
                node.flat = flat;
                if (k < sections[i].segments) node.shape = static_cast<int>(relief.shapes.size()) - 1;
                roughen(node, sections[i], first + k, joins);
            }
            inspect(relief, first, sections[i].segments, single, checker.item(place_of(stage_, i)));
        }
        return relief;
    }

private:
    using Parts = std::array<bool, 3>; ///< the left side, the right side and the bridge
    static constexpr std::size_t bridge = 2;

    [[nodiscard]] static bool shaped(const StageSection& section) {
        return section.bank != 0 || section.bridge || section.left != Side{} || section.right != Side{};
    }

    /// The offset out to which a section needs a flat floor: for a deck, or a tunnel and the frame of its mouth.
    [[nodiscard]] static float floor_of(const StageSection& section) {
        return std::max<float>(section.tunnel ? 1.15f * section.tunnel->offset : 0,
                               section.bridge ? section.bridge->offset : 0);
    }

    /// One side of a section, with the water that flows under its bridge.
    [[nodiscard]] static Side side_of(const StageSection& section, std::size_t which) {
        Side side = which == 0 ? section.left : section.right;
        if (section.bridge && !side.sea) side.sea = (which == 0 ? section.right : section.left).sea;
        if (section.bridge && !side.sea) side.sea = section.bridge->water;
        return side;
    }

    [[nodiscard]] static Parts alike(const StageSection& a, const StageSection& b) {
        const bool left = side_of(a, 0) == side_of(b, 0), right = side_of(a, 1) == side_of(b, 1);
        return {left, right, a.bridge == b.bridge && side_of(a, 0).sea == side_of(b, 0).sea};
    }

    [[nodiscard]] Shape shape_of(const StageSection& section) const {
        Shape shape{{side_of(section, 0), side_of(section, 1)}};
        if (section.bridge) shape.deck = section.bridge->color;
        for (const std::size_t i : {0U, 1U}) {
            if (std::optional<Sea>& sea = shape.sides[i].sea) sea->level -= height_;
            for (const ProfilePoint& point : shape.sides[i].ground)
                shape.heights[i] = {std::min<float>(shape.heights[i].left, point.height),
                                    std::max<float>(shape.heights[i].right, point.height)};
        }
        return shape;
    }

    /// Node `k` of a section. What is the same `before` or `after` it does not ease at that end.
    [[nodiscard]] static Relief::Node node_of(const StageSection& section, int k, Parts before, Parts after) {
        const auto ease = [&](int from_end) {
            return smoothstep(4.0f * static_cast<float>(from_end) / static_cast<float>(section.segments));
        };
        const float in = ease(k), out = ease(section.segments - k);
        const auto grown = [&](std::size_t part) { return (before[part] ? 1 : in) * (after[part] ? 1 : out); };
        // Libraries differ in the last bit of a tangent, and that of a double is lost in the float.
        const double tilt = std::tan(static_cast<double>(radians(section.bank * in * out)));
        Relief::Node node{static_cast<float>(tilt), {grown(0), grown(1)}};
        if (section.bridge) node.sunk = section.bridge->depth * grown(bridge);
        return node;
    }

    /// Makes the sides uneven, but not at the stage's ends. Where a further road comes into view to join, each
    /// road's nearer side jumps out to the other's kerb, so the ground is level there.
    void roughen(Relief::Node& node, const StageSection& section, int index, int joins) const {
        constexpr int bump = 9; // segments
        const float inside = eased(std::min<int>(index, static_cast<int>(track_.segments.size()) - index), bump);
        for (const std::size_t side : {0U, 1U}) {
            const auto line = static_cast<std::int64_t>(side);
            const float noise =
                mix(scatter(index / bump, line), scatter(index / bump + 1, line), eased(index % bump, bump));
            node.grown[side] *= 1 + (side == 0 ? section.left : section.right).roughness * inside * (2 * noise - 1);
        }
        const int nearest = std::min<int>((index + join_segments / 2) / join_segments, joins - 1);
        if (nearest < 1) return;
        const float kept = eased(std::abs(index - nearest * join_segments), taper_segments);
        for (float* part : {&node.tilt, &node.grown.front(), &node.grown.back(), &node.sunk}) *part *= kept;
    }

    /// Checks the seas of the section that was added last. The stage has no junction between the segments of `single`.
    void inspect(const Relief& relief, int first, int count, Span single, Checker& checker) const {
        const std::array<Side, 2>& sides = relief.shapes.back().sides;
        if (!sides[0].sea && !sides[1].sea) return;
        const auto level = [&](std::size_t side) { return sides[side].sea.value_or(Sea{}).level + height_; };
        if (relief.shapes.back().deck && level(0) != level(1))
            checker.fail("its seas meet under its bridge, but one's level is " + Checker::text(level(0)) +
                         " and the other's " + Checker::text(level(1)));
        float lowest = max_size;
        for (int i = first; i <= first + count; ++i) {
            const int index = std::min<int>(i, first + count - 1);
            Segment road = track_.segments[static_cast<std::size_t>(index)];
            road.height = i < std::ssize(track_.segments) ? track_.segments[static_cast<std::size_t>(i)].height
                                                          : track_.end_height.value_or(0);
            // The roads of a junction reach lowest when they are as far apart as they can be in one plane.
            if (!within(static_cast<float>(i), single.left, single.right))
                road.centers = {-2 * kerb_ * road.half_width, 2 * kerb_ * road.half_width};
            const Contour contour{relief, index, static_cast<float>(i - index), road};
            lowest = std::min<float>(lowest, height_ + road.height - std::abs(contour.road(contour.kerb(0))));
        }
        for (const std::size_t side : {0U, 1U})
            if (sides[side].sea && level(side) > lowest)
                checker.fail(std::string{"the sea on the "} + (side == 0 ? "left" : "right") +
                             " is above the road: its level is " + Checker::text(level(side)) + "; allowed: up to " +
                             Checker::text(lowest));
    }

    const Stage& stage_;
    const TrackData& track_;
    float height_, kerb_;
    Parts entry_{}, exit_{};
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_RELIEFS_HPP
