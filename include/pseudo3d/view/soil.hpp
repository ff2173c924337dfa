// Internal to view.hpp and walls.hpp: colours and lights the pieces of ground in a slab, and paints the strips that lie
// on them.

#ifndef PSEUDO3D_VIEW_SOIL_HPP
#define PSEUDO3D_VIEW_SOIL_HPP

#include "ground.hpp"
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

/// The ground of one slab. It refers to all that it is given.
class Soil {
public:
    const Slab& slab;
    const Look& look;
    Color around, beside; ///< the light on the road, and on the land

    /// `period` is that of the theme's stripes.
    Soil(const Slab& of, const Frame& frame, const Theme& theme, double period, const Shade& shade, Pen& pen)
        : slab{of}, look{theme.look_of(of.nearer.slice.segment.look)}, frame_{frame}, shade_{shade}, pen_{pen},
          period_{period}, first_{frame.stripe_share(of.farther.slice.z, of.nearer.slice.z, period)} {
        const Bore* bore = shade.bore_at({slab.z()});
        around = bore == nullptr ? shade.ambient : shade.ambient_at({slab.z()});
        beside = bore == shade.own_bore ? around : shade.ambient;
        for (std::size_t end = 0; shade.beam != nullptr && end < 2; ++end)
            beams_[end] = shade.beam->slice(slab.end(end).slice.z);
    }

    [[nodiscard]] bool exact() const { return pen_.exact; } ///< as in Pen

    /// How much of the theme's first stripe a piece shows.
    [[nodiscard]] float stripe(const Rungs& rungs) const { return stripe_on(rungs, first_, period_); }

    /// Fills a facet in some `light`. If the beam reaches it, `rungs` is asked for its ends, measured in world x.
    template <std::invocable Ends>
    void fill(const Facet& facet, Color material, Color light, Ends rungs) {
        if (material.a == 0) return;
        const Color color = shade_(material, light, slab.fog);
        if (pen_.exact && !beamed()) return pen_.fill(facet.points, facet.bounds, color, slab.clip);
        const bool covered = facet.edges != Edges::marking && (beamed() || !slab.lying.empty());
        const Facet shaded{facet.points, color, covered ? Edges::tiled : facet.edges, facet.bounds};
        beamed() ? fill_lit(shaded, rungs(), material, light) : paint_facet(shaded, slab.clip, pen_);
    }

    /// Fills a steep `piece` and stands a texture on it, which reads from the road on that `side`.
    PSEUDO3D_APART void fill_rock(Facet facet, const Piece& piece, Color material, const GroundTexture& texture,
                                  Color tint, std::size_t side) {
        Rungs rungs = piece.rungs;
        for (Rung& rung : rungs) {
            rung =
                piece.slope().height > 0 ? rung.scaled(texture.across) : rung.scaled(-texture.across, texture.across);
            if (side == 1) rung.along = -rung.along;
        }
        const Spot middle{(piece.xs[1].left + piece.xs[1].right) / 2,
                          (piece.heights[1].left + piece.heights[1].right) / 2};
        const Color light = beamed() ? shade_.with_beam(beside, brightness(1, middle.x, middle.height)) : beside;
        facet.color = shade_(material, light, slab.fog);
        paint_coated(facet, rungs, {texture, shade_.frame_of(texture.id), true, multiplied(tint, light)},
                     shade_(material, light, 0), shade_.veil(slab.fog), slab.clip, pen_);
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
    [[nodiscard]] bool beamed() const { return std::max<float>(beams_[0].peak, beams_[1].peak) >= 0.01f; }

    [[nodiscard]] float brightness(std::size_t end, float x, float height) const {
        return beams_[end].at(x) * shade_.reach(slab.end(end).contour.road(x) - height);
    }

    /// Lays the beam over a facet as gradients.
    PSEUDO3D_APART void fill_lit(Facet facet, const Rungs& rungs, Color material, Color light) {
        const Color dark = facet.color, bright = shade_(material, shade_.with_beam(light, 1), slab.fog);
        const auto corner = [&](std::size_t end, float x) {
            x = std::min<float>(std::max<float>(x, rungs[end].measure.left), rungs[end].measure.right);
            const Point at = rungs[end].at(x);
            const Cut& cut = slab.end(end);
            return Corner{at.x, at.y, x, 0, mix(dark, bright, brightness(end, x, (cut.slice.y - at.y) / cut.down))};
        };
        if (facet.edges == Edges::marking) {
            const auto middle = [&](std::size_t end) {
                return corner(end, (rungs[end].measure.left + rungs[end].measure.right) / 2).color;
            };
            facet.color = mix(middle(0), middle(1), 0.5f);
        }
        if (material.a == 255 || facet.edges == Edges::marking) paint_facet(facet, slab.clip, pen_);
        std::array<Corner, 2> from{corner(0, -max_size), corner(1, -max_size)};
        for (std::size_t i = 0; i <= beam_samples.size() && facet.edges != Edges::marking; ++i) {
            const auto rib = [&](std::size_t end) {
                return corner(end, i == beam_samples.size() ? max_size
                                                            : beams_[end].x + beams_[end].half_width * beam_samples[i]);
            };
            const std::array<Corner, 2> to{rib(0), rib(1)};
            const bool wide = to[0].u > from[0].u || to[1].u > from[1].u;
            const bool lit =
                from[0].color != dark || from[1].color != dark || to[0].color != dark || to[1].color != dark;
            if (wide && (lit || material.a < 255)) pen_.draw({}, {from[0], from[1], to[1], to[0]}, slab.clip);
            from = to;
        }
    }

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
        const Facet facet{corners_of(rungs), {}, strip.texture || goes_on ? Edges::tiled : Edges::marking};
        if (!slab.shows(facet)) return;
        const double period = 2.0 * strip.stripe_segments * frame_.segment_length();
        const float first = strip.colors[0] == strip.colors[1]
                                ? 1
                                : stripe_on(rungs, frame_.stripe_share(rungs[0].along, rungs[1].along, period), period);
        const Color light =
            shade_.ambient_at({slab.z(), (strip.first.offset + strip.second.offset) / 2, 0, strip.first.anchor});
        fill(facet, striped(strip.colors, first), light, [&rungs] { return rungs; });
        if (!strip.texture || xs[0].left == xs[0].right || xs[1].left == xs[1].right) return;
        const auto counted = [&, across = strip.texture->across](std::size_t end) {
            const float rate = across / (xs[end].right - xs[end].left);
            return rungs[end].scaled(rate, -xs[end].left * rate);
        };
        draw(*strip.texture, rungs[1], {counted(0), counted(1)}, light);
    }

    /// Lays a texture on the ground. `nearer` is the near end of `counted`, measured in world x.
    void draw(const GroundTexture& texture, const Rung& nearer, const Rungs& counted, Color light) {
        const auto tint = [&](Color by) { return faded(multiplied(texture.tint, by), 1 - slab.fog); };
        Coat coat{texture, shade_.frame_of(texture.id), false, tint(light)};
        const Span x = nearer.measure, repeats = counted[1].measure;
        if (beamed() && x.left < x.right) {
            const float rate = (repeats.right - repeats.left) / (x.right - x.left);
            const float reach = shade_.reach(slab.nearer.drop(std::clamp(beams_[1].x, x.left, x.right)));
            coat.lit = tint(shade_.with_beam(light, 1));
            coat.beam = {repeats.left + (beams_[1].x - x.left) * rate,
                         std::max<float>(std::abs(beams_[1].half_width * rate), 1e-6f),
                         (beams_[0].peak + beams_[1].peak) / 2 * reach};
        }
        Tiler{counted, coat, slab.clip, pen_}.paint();
    }

    const Frame& frame_;
    const Shade& shade_;
    Pen& pen_;
    double period_;
    float first_; ///< how much of the slab has the first stripe
    std::array<BeamSlice, 2> beams_{};
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SOIL_HPP
