// Internal to world.hpp: sums up what stops light and rain on each segment of a stage.

#ifndef PSEUDO3D_WORLD_SHELTERS_HPP
#define PSEUDO3D_WORLD_SHELTERS_HPP

#include "contour.hpp"

namespace pseudo3d::detail {

/// The walls, slopes and roof of one segment, as they look from the road.
struct Shelter {
    /// The point on one side that is seen highest from a car: the top of a wall or slope, or the brink of a drop.
    struct Ridge {
        float offset = max_offset; ///< outward from the middle of the carriageway on its side
        float height = 0;          ///< above Segment::height
    };

    std::array<Ridge, 2> ridges{}; ///< left and right
    float roof = max_size;         ///< above the ground
    float screen = 0;              ///< the height of a panel that stands across the road
    bool tunnel = false;
};

/// It refers to all that it is given.
class ShelterFinder {
public:
    ShelterFinder(const TrackData& track, const Relief& relief) : track_{track}, relief_{relief} {}

    [[nodiscard]] std::vector<Shelter> find(const Walls& walls) && {
        for (std::size_t i = 0; i < shelters_.size(); ++i) {
            const Contour ground = contour(i);
            for (std::size_t side = 0; side < 2 && ground.shape != nullptr; ++side) {
                const Spot edge = ground.point(side, 0);
                raise(i, side, {edge.x, ground.road(edge.x)});
                for (std::size_t point = 1; point < ground.points(side); ++point)
                    raise(i, side, ground.point(side, point));
            }
        }
        for (const Strip& strip : walls.strips()) add(strip);
        for (const Panel& panel : walls.panels()) add(panel);
        walls.for_each_bore(0, walls.length(), [this](const Bore& bore, double /*lap*/) { add(bore); });
        return std::move(shelters_);
    }

private:
    [[nodiscard]] Contour contour(std::size_t segment) const {
        return {relief_, static_cast<int>(segment), 0.5f, track_.segments[segment]};
    }

    /// Calls `visit(segment, z)` for each segment whose middle, `z`, is between `from` and `to`.
    template <std::invocable<std::size_t, double> Visit>
    void for_each_segment(double from, double to, Visit visit) {
        for (auto i = std::llround(from / length_); i < std::llround(to / length_); ++i)
            visit(static_cast<std::size_t>(i) % shelters_.size(), (static_cast<double>(i) + 0.5) * length_);
    }

    /// Makes `spot` the ridge on one side of a segment, if it is seen higher than the one so far.
    void raise(std::size_t segment, std::size_t side, Spot spot) {
        const Segment& road = track_.segments[segment];
        const Shelter::Ridge added{std::abs(spot.x - road.centers[side]) / road.half_width, spot.height};
        Shelter::Ridge& ridge = shelters_[segment].ridges[side];
        if (ridge.offset == max_offset || (added.height - eye_) * ridge.offset > (ridge.height - eye_) * added.offset)
            ridge = added;
    }

    /// Rails, fences and the level parts of an overpass let light by.
    void add(const Strip& strip) {
        const bool clear = strip.colors[0].a < 255 || strip.colors[1].a < 255;
        if (clear || strip.tunnel_part != TunnelPart::none || strip.first.base == 0.0f || strip.second.base == 0.0f)
            return;
        for (const Knot& knot : {strip.first, strip.second}) {
            const bool beside = knot.anchor == Anchor::center_line || knot.anchor == anchor_beside(knot.offset);
            if (!beside || std::abs(knot.offset) < 1 || knot.lift + knot.hump <= eye_) continue;
            for_each_segment(strip.from, strip.to, [&](std::size_t i, double z) {
                const Segment& road = track_.segments[i];
                const auto inside = static_cast<float>(std::min<double>(z - strip.from, strip.to - z));
                const float lift = knot.lift + knot.hump * smoothstep(inside / std::max<float>(strip.taper, min_size));
                const float x = road.x_at(knot.offset, knot.anchor);
                const float ground = relief_.nodes.empty()
                                         ? 0
                                         : contour(i).surface(road.x_at(knot.base.value_or(knot.offset), knot.anchor));
                if (lift > eye_) raise(i, knot.offset < 0 ? 0 : 1, {x, ground + lift});
            });
        }
    }

    /// One that stands between two roads is across neither.
    void add(const Panel& panel) {
        Rect box{max_size, max_size, -max_size, -max_size};
        for (const Knot& knot : panel.knots)
            box = {std::min<float>(box.left, knot.offset), std::min<float>(box.top, knot.lift),
                   std::max<float>(box.right, knot.offset), std::max<float>(box.bottom, knot.lift)};
        if (between_roads(panel) || panel.color.a < 255 || box.top > 0 || box.left > -1 || box.right < 1) return;
        Shelter& shelter = shelters_[static_cast<std::size_t>(panel.z / length_) % shelters_.size()];
        shelter.screen = std::max<float>(shelter.screen, box.bottom);
    }

    void add(const Bore& bore) {
        for_each_segment(bore.from, bore.to, [&](std::size_t i, double /*z*/) {
            Shelter& shelter = shelters_[i];
            shelter.roof = std::min<float>(shelter.roof, bore.ceiling);
            shelter.tunnel = shelter.tunnel || !bore.open;
            if (!bore.open) shelter.ridges.fill({bore.offset, max_size});
        });
    }

    const TrackData& track_;
    const Relief& relief_;
    float length_ = track_.options.segment_length;
    float eye_ = 500 * default_scale(length_);
    std::vector<Shelter> shelters_ = std::vector<Shelter>(track_.segments.size());
};

/// One for each segment; or none, if the ground is level and has no walls.
[[nodiscard]] inline std::vector<Shelter> find_shelters(const TrackData& track, const Walls& walls,
                                                        const Relief& relief) {
    if (walls.strips().empty() && walls.panels().empty() && relief.nodes.empty()) return {};
    return ShelterFinder{track, relief}.find(walls);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_SHELTERS_HPP
