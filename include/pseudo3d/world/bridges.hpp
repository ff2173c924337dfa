// Internal to world.hpp: writes the parapets, deck and piers of a stage's bridges as strips and panels.

#ifndef PSEUDO3D_WORLD_BRIDGES_HPP
#define PSEUDO3D_WORLD_BRIDGES_HPP

#include "graph.hpp"

namespace pseudo3d::detail {

/// One bridge, between two z.
struct BridgeWriter {
    const Bridge& bridge;
    double from, to;
    float edge; ///< the offset of the deck's edges
    WallsBuilder& walls;

    void write(double segment_length) const {
        const float low = bridge.thickness;
        for (const float side : {-1.0f, 1.0f}) {
            const float offset = side * edge * 0.999f; // just on the deck
            Strip parapet = wall(from, to, beside(offset, 0, 0), beside(offset, 0, bridge.parapet), 0.9f);
            parapet.one_sided = false;
            if (bridge.railing) parapet.colors = {Color{0, 0, 0, 0}, Color{0, 0, 0, 0}};
            if (bridge.railing) parapet.texture = bridge.railing;
            if (bridge.parapet > 0) walls.strip(parapet);
        }
        add_block(from, to, edge, {0, low});
        walls.strip(wall(from, to, under(edge, low), under(-edge, low), 0.45f));
        const double every = bridge.pier_segments * segment_length,
                     thick = std::min<double>(3 * segment_length, every / 4);
        const double spans = std::round((to - from) / every);
        for (int i = 1; i < std::min<double>(spans, max_strips + 1); ++i) {
            const double z = from + std::round((to - from) * i / spans / segment_length) * segment_length;
            const float half = 0.45f * edge;
            if (z + thick > to) continue;
            add_block(z, z + thick, half, {low, max_size});
            const std::array knots{under(-half, max_size), under(-half, low), under(half, low), under(half, max_size)};
            std::optional<GroundTexture> face = shaded(bridge.texture, 0.8f);
            if (face) face->across = 2;
            for (const double end : {z, z + thick}) walls.panel({end, knots, shaded(bridge.color, 0.8f), false, face});
        }
    }

    [[nodiscard]] static Knot under(float offset, float depth) {
        return {offset, 0, anchor_beside(offset), 0, 0.999f * offset, depth};
    }

    [[nodiscard]] Strip wall(double start, double end, const Knot& first, const Knot& second, float light) const {
        const Color color = shaded(bridge.color, light);
        return {.from = start,
                .to = end,
                .first = first,
                .second = second,
                .colors = {color, color},
                .texture = first.offset == second.offset ? shaded(bridge.texture, light) : std::nullopt,
                .one_sided = true};
    }

    /// The two sides of a block that hangs between two `depths`, and reaches `half` to either side.
    void add_block(double start, double end, float half, Span depths) const {
        walls.strip(wall(start, end, under(-half, depths.right), under(-half, depths.left), 0.68f));
        walls.strip(wall(start, end, under(half, depths.left), under(half, depths.right), 0.68f));
    }
};

/// Adds the bridges of a stage, whose kerbs end at offset `kerb`. Equal ones in neighbouring sections are one.
inline void add_bridges(const Stage& stage, const Track& track, float kerb, WallsBuilder& walls) {
    const std::vector<StageSection>& sections = stage.sections;
    const double length = track.segment_length();
    double from = 0, to = 0; // in segments
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const std::optional<Bridge>& bridge = sections[i].bridge;
        to += sections[i].segments;
        if (bridge && i + 1 < sections.size() && sections[i + 1].bridge == bridge) continue;
        if (bridge) {
            walls.set_place(place_of(stage, i) + ", bridge");
            BridgeWriter{*bridge, from * length, to * length, std::max<float>(bridge->offset, kerb), walls}.write(
                length);
        }
        from = to;
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_WORLD_BRIDGES_HPP
