// Internal to view.hpp, walls.hpp and headlights.hpp: paints the pieces of ground in a slab, and paints the strips that
// lie on them.

#ifndef PSEUDO3D_VIEW_SOIL_HPP
#define PSEUDO3D_VIEW_SOIL_HPP

#include "shader.hpp"
#include "slab.hpp"

namespace pseudo3d::detail {

[[nodiscard]] inline Color striped(const Stripes& colors, float first) {
    if (first > 0.999f || first < 0.001f) return colors[first > 0.5f ? 0 : 1];
    return mix(colors[1], colors[0], first);
}

/// What a piece shows of a fraction `first` of the first of two stripes. They blend as they shrink toward a pixel.
[[nodiscard]] inline float stripe_on(const Rungs& rungs, float first, double period) {
    const float depth = std::max<float>(rungs[0].distance - rungs[1].distance, 1e-9f);
    return 0.5f + (first - 0.5f) * smoothstep((thickness(rungs) * static_cast<float>(period) / depth - 1) / 3);
}

/// The ground's look and stripes in one slab.
struct Turf {
    const Look& look;
    double period = 1;
    float first = 0; ///< how much of the slab has the first stripe

    /// How much of that stripe a piece shows.
    [[nodiscard]] float stripe(const Rungs& rungs) const { return stripe_on(rungs, first, period); }
};

/// Calls `visit(left, right, layer, narrow)` for cells `first` to `end` - 1: first the wide ones, each carried on under
/// the kerbs and dashes beside it, and then those, which are narrow.
template <std::invocable<Border, Border, Layer, bool> Visit>
void for_each_cell(const Cells& cells, std::size_t first, std::size_t end, Visit visit) {
    const auto narrow = [&cells](std::size_t i) {
        return cells.layers[i] == kerb_layer || cells.layers[i] == dash_layer;
    };
    const auto middle = [&cells](std::size_t i) {
        return Border{(cells.borders[i].top + cells.borders[i + 1].top) / 2,
                      (cells.borders[i].bottom + cells.borders[i + 1].bottom) / 2};
    };
    Border start = first > 0 && narrow(first) ? middle(first) : cells.borders[first];
    for (std::size_t i = first; i < end; ++i) {
        if (narrow(i) || (i + 2 < end && narrow(i + 1) && cells.layers[i + 2] == cells.layers[i])) continue;
        const Border stop = i + 1 < end && narrow(i + 1) ? middle(i + 1) : cells.borders[i + 1];
        visit(std::exchange(start, stop), stop, cells.layers[i], false);
    }
    for (std::size_t i = first; i < end; ++i)
        if (narrow(i)) visit(cells.borders[i], cells.borders[i + 1], cells.layers[i], true);
}

/// The ground of one slab, which the shader has entered. It refers to all that it is given.
class Soil {
public:
    const Slab& slab;
    Shader& shader;
    const Finish road{shader.bore != nullptr};
    const Finish land{shader.bore != nullptr && shader.bore == shader.shade.own_bore};

    Soil(const Slab& of, const Frame& frame, Shader& by) : slab{of}, shader{by}, frame_{frame} {}

    /// Fills a facet whose colour is its material.
    void fill(Facet& facet, const Finish& finish) {
        if (facet.edges != Edges::marking && (!shader.even() || !slab.lying.empty())) facet.edges = Edges::tiled;
        shader.fill(facet, finish);
    }

    /// Fills a steep `piece` and stands a texture on it, which reads from the road on that `side`.
    PSEUDO3D_APART void fill_rock(const Facet& facet, const Piece& piece, const GroundTexture& texture, Color tint,
                                  std::size_t side) {
        Rungs rungs = piece.rungs;
        for (Rung& rung : rungs) {
            rung =
                piece.slope().height > 0 ? rung.scaled(texture.across) : rung.scaled(-texture.across, texture.across);
            if (side == 1) rung.along = -rung.along;
        }
        shader.fill(facet, land, rungs, {texture, true, tint});
    }

    /// Paints the parts of the strips on the ground that lie on `piece`.
    PSEUDO3D_APART void paint_lying(const Piece& piece) {
        if (slab.lying.empty()) return;
        const Rungs whole = piece.in_x();
        for (const PlacedStrip& placed : slab.lying) {
            const Strip& strip = *placed.strip;
            const auto across = [&](const Cut& cut) {
                return Span{cut.slice.segment.x_at(strip.first.offset, strip.first.anchor),
                            cut.slice.segment.x_at(strip.second.offset, strip.second.anchor)};
            };
            const std::array xs{across(slab.farther), across(slab.nearer)};
            const auto on_it = [&](std::size_t end) {
                return std::max<float>(xs[end].left, xs[end].right) > whole[end].measure.left &&
                       std::min<float>(xs[end].left, xs[end].right) < whole[end].measure.right;
            };
            if (on_it(0) || on_it(1)) paint_strip(placed, xs, whole);
        }
    }

private:
    /// Paints a strip whose knots are at `xs` on the ground between two rungs, which are measured in world x.
    void paint_strip(const PlacedStrip& placed, const std::array<Span, 2>& xs, const Rungs& ground) {
        const Strip& strip = *placed.strip;
        const auto part = [&](std::size_t end) {
            Rung rung = ground[end].part(std::min<float>(xs[end].left, xs[end].right),
                                         std::max<float>(xs[end].left, xs[end].right));
            rung.along -= placed.origin + strip.from;
            return rung;
        };
        const Rungs rungs{part(0), part(1)};
        const bool goes_on =
            rungs[1].measure.left == ground[1].measure.left || rungs[1].measure.right == ground[1].measure.right;
        Facet facet{corners_of(rungs), {}, strip.texture || goes_on ? Edges::tiled : Edges::marking};
        if (!slab.shows(facet)) return;
        const double period = 2.0 * strip.stripe_segments * frame_.segment_length();
        const float first = strip.colors[0] == strip.colors[1] && strip.glow[0] == strip.glow[1]
                                ? 1
                                : stripe_on(rungs, frame_.stripe_share(rungs[0].along, rungs[1].along, period), period);
        const Position middle{slab.z(), (strip.first.offset + strip.second.offset) / 2, 0, strip.first.anchor};
        const Finish finish{shader.shade.holds(shader.bore, middle), false, mix(strip.glow[1], strip.glow[0], first)};
        facet.color = striped(strip.colors, first);
        fill(facet, finish);
        if (!strip.texture || xs[0].left == xs[0].right || xs[1].left == xs[1].right) return;
        const auto counted = [&, across = strip.texture->across](std::size_t end) {
            const float rate = across / (xs[end].right - xs[end].left);
            return rungs[end].scaled(rate, -xs[end].left * rate);
        };
        facet.color = {0, 0, 0, 0};
        shader.fill(facet, finish, {counted(0), counted(1)}, {*strip.texture, false, strip.texture->tint});
    }

    const Frame& frame_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SOIL_HPP
