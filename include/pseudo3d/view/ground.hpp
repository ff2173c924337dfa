// Internal to view.hpp, walls.hpp and headlights.hpp: shades the bands of ground that road.hpp cuts, and paints the
// strips that lie on them.

#ifndef PSEUDO3D_VIEW_GROUND_HPP
#define PSEUDO3D_VIEW_GROUND_HPP

#include "soil.hpp"

namespace pseudo3d::detail {

/// Says where the ground of one band is on each of its rows.
struct Slope {
    const WholeBand& band;

    [[nodiscard]] float down(float y) const {
        return (y - static_cast<float>(band.top)) / static_cast<float>(band.bottom - band.top);
    }
    [[nodiscard]] float distance(float y) const {
        return 1 / mix(1 / band.high.distance, 1 / band.low.distance, down(y));
    }
    [[nodiscard]] double z(float y) const {
        return band.low.z + (band.high.z < band.low.z ? -1 : 1) * (distance(y) - band.low.distance);
    }
    [[nodiscard]] Border border(const Knot& knot) const {
        const auto on = [&knot](const Slice& slice) {
            return slice.at(slice.segment.x_at(knot.offset, knot.anchor)).x;
        };
        return {on(band.high), on(band.low)};
    }
    [[nodiscard]] float column(Border border, float y) const { return mix(border.top, border.bottom, down(y)); }

    /// The cross-section on row `y`.
    [[nodiscard]] Cut cut(float y, float ratio) const {
        const Slice &high = band.high, &low = band.low;
        const float t = down(y), at = t <= 0 ? high.distance : t >= 1 ? low.distance : distance(y);
        const float scale = mix(high.scale, low.scale, t);
        return {{mix(high.x, low.x, t), y, at, scale, mix(high.across, low.across, t), z(y),
                 reshaped(high.segment, low.segment, t * at / low.distance)},
                {},
                scale * ratio};
    }
};

/// Paints one strip on a band of ground that is evenly lit.
template <Painter P>
struct GroundStripPainter {
    const Frame& frame;
    const Shade& shade;
    Slope slope;
    const Strip& strip;
    double from, to;  ///< of the strip, as the frame's z
    const Bore* bore; ///< the tunnel that it is in
    P& painter;
    Border one = slope.border(strip.first), other = slope.border(strip.second);

    /// An even strip that runs through the whole band is one shape. Any other goes row by row.
    void paint() const {
        const WholeBand& band = slope.band;
        const Rect area = frame.viewport().rect();
        if (std::max<float>(one.top, one.bottom) < area.left && std::max<float>(other.top, other.bottom) < area.left)
            return;
        if (std::min<float>(one.top, one.bottom) > area.right && std::min<float>(other.top, other.bottom) > area.right)
            return;
        const bool even = strip.colors[0] == strip.colors[1] && strip.glow[0] == strip.glow[1] &&
                          within(band.high.z, from, to) && within(band.low.z, from, to);
        if (even) fill(static_cast<float>(band.top), static_cast<float>(band.bottom), strip.colors[0], strip.glow[0]);
        for (int row = band.top; row < band.bottom && (!even || strip.texture); ++row) {
            const auto y = static_cast<float>(row);
            const double upper = slope.z(y), lower = slope.z(y + 1);
            const double low = std::min<double>(upper, lower), high = std::max<double>(upper, lower),
                         middle = slope.z(y + 0.5f);
            // A long strip takes the rows whose middles it holds, so that two can abut. A short one takes part of a
            // row.
            const double inside = std::min<double>(to, high) - std::max<double>(from, low);
            const auto part =
                static_cast<float>(to - from >= high - low ? middle >= from && middle < to : inside / (high - low));
            if (part <= 0) continue;
            const float first =
                frame.stripe_share(low - from, high - from, 2.0 * strip.stripe_segments * frame.segment_length());
            const float glow = mix(strip.glow[1], strip.glow[0], first);
            if (!even) fill(y, y + 1, faded(mix(strip.colors[1], strip.colors[0], first), part), glow);
            if (strip.texture) draw(*strip.texture, y, high - low, part, glow);
        }
    }

    void fill(float top, float bottom, Color material, float glow) const {
        if (material.a == 0) return;
        const float upper = slope.down(top), lower = slope.down(bottom);
        const auto across = [this](float t) {
            const float a = mix(one.top, one.bottom, t), b = mix(other.top, other.bottom, t);
            return a < b ? Span{a, b} : Span{b, a};
        };
        const Span high = across(upper), low = across(lower);
        const Rect bounds{std::min<float>(high.left, low.left), top, std::max<float>(high.right, low.right), bottom};
        const Rect clip = overlap(bounds, frame.viewport().rect());
        if (!drawable(bounds) || clip.empty()) return;
        const Air air = air_on((top + bottom) / 2, glow);
        const Color color = finished(material, air.light, air.haze);
        if (clip.left == bounds.left && clip.right == bounds.right)
            return static_cast<void>(
                painter.fill(Trapezoid{top, bottom, high.left, high.right, low.left, low.right}, color));
        paint_polygon(
            std::array<Point, 4>{{{high.left, top}, {high.right, top}, {low.right, bottom}, {low.left, bottom}}}, color,
            clip, painter);
    }

    /// Draws one row of the image for each repeat across row `y`, which covers `length` of the road.
    void draw(const GroundTexture& texture, float y, double length, float opacity, float glow) const {
        const float first = slope.column(one, y + 0.5f), second = slope.column(other, y + 0.5f);
        const double width = (1.0 * second - first) / texture.across, period = std::abs(width);
        const Air air = air_on(y + 0.5f, glow);
        opacity *= 1 - air.haze.amount;
        opacity *= sharpness(texture, static_cast<float>(length), static_cast<float>(period));
        if (!(opacity > 0)) return;
        constexpr double thin = 1.0 / 32768;
        const double v = std::clamp(1 - wrap((slope.z(y + 0.5f) - from) / texture.length, 1), thin, 1 - thin);
        const double half = std::max<double>(std::min<double>({length / texture.length / 2, v, 1 - v}), thin);
        const Rect source{0, static_cast<float>(v - half), 1, static_cast<float>(v + half)};
        const Rect bounds{std::min<float>(first, second), y, std::max<float>(first, second), y + 1};
        const Rect clip = overlap(bounds, frame.viewport().rect());
        if (!drawable(bounds) || clip.empty()) return;
        const double start = clip.left - wrap(1.0 * clip.left - first, period);
        const auto lay = [&](int id, Color tint) {
            for (int i = 0; start + i * period < clip.right; ++i) {
                const Rect target{static_cast<float>(start + i * period), y,
                                  static_cast<float>(start + (i + 1) * period), y + 1};
                paint_tile({shade.frame_of(id), source, target, width < 0, faded(tint, opacity)}, clip, painter);
            }
        };
        lay(texture.id, multiplied(texture.tint, air.light));
        if (const float shine = bore != nullptr ? 1 : shade.glow; texture.glow && shine > 0)
            lay(*texture.glow, faded({255, 255, 255, texture.tint.a}, shine));
    }

    [[nodiscard]] Air air_on(float y, float glow) const {
        Air air = shade.air(slope.distance(y), bore, std::abs(slope.band.high.distance - slope.band.low.distance));
        if (glow > 0) air.light = mix(air.light, white, glow);
        return air;
    }
};

/// Fills the ground on either side of a tunnel's walls.
template <Painter P>
void fill_beside(const Bore& bore, const GroundRows& rows, Color color, P& painter) {
    const Slope slope{rows.whole};
    const auto top = static_cast<float>(rows.top), bottom = static_cast<float>(rows.bottom);
    const Border first = rows.cells.borders[0], last = rows.cells.borders[rows.cells.count];
    const auto wall = [&](float offset) {
        const Border whole = slope.border({offset, 0, anchor_beside(offset)});
        return headlights_detail::kept({slope.column(whole, top), slope.column(whole, bottom)}, first, last);
    };
    const Border one = wall(-bore.offset), other = wall(bore.offset);
    const bool turned = rows.whole.low.across < 0;
    for (const auto& [left, right] : {std::pair{first, turned ? other : one}, {turned ? one : other, last}})
        if (left.top < right.top || left.bottom < right.bottom)
            painter.fill(Trapezoid{top, bottom, left.top, right.top, left.bottom, right.bottom}, color);
}

/// Fills some rows of ground across which the light or the haze changes.
PSEUDO3D_APART inline void fill_uneven(const GroundRows& rows, const Survey& survey, const Rect& area, Shader& shader) {
    const auto top = static_cast<float>(rows.top), bottom = static_cast<float>(rows.bottom);
    const Slope slope{rows.whole};
    const Cut farther = slope.cut(top, survey.ratio()), nearer = slope.cut(bottom, survey.ratio());
    shader.enter(farther, nearer, area);
    // Rolled bands meet at a slant, so each reaches a little under the next.
    const float under = shader.pen.rotation.turns() ? 0.5f : 0;
    for_each_cell(rows.cells, 0, rows.cells.count, [&](Border left, Border right, Layer layer, bool narrow) {
        const Facet facet{
            {{{left.bottom, bottom}, {left.top, top - under}, {right.top, top - under}, {right.bottom, bottom}}},
            rows.colors[layer],
            narrow ? Edges::marking : Edges::tiled};
        shader.fill(facet, {shader.bore != nullptr});
    });
}

/// Paints the part of a strip that lies on such a band.
PSEUDO3D_APART inline void paint_uneven(const PlacedStrip& placed, const WholeBand& band, const Frame& frame,
                                        const Survey& survey, Shader& shader) {
    const auto row = [&](double z) {
        const double distance = limited(band.low.distance + (z - band.low.z) * (band.high.z < band.low.z ? -1 : 1),
                                        band.low.distance, band.high.distance);
        const double part =
            (1 / distance - 1.0 / band.high.distance) / (1.0 / band.low.distance - 1.0 / band.high.distance);
        return static_cast<float>(mix<double>(band.top, band.bottom, limited(part, 0, 1)));
    };
    const float start = row(placed.origin + placed.strip->from), end = row(placed.origin + placed.strip->to);
    const float top = std::min<float>(start, end), bottom = std::max<float>(start, end);
    if (top >= bottom) return;
    const Cut farther = Slope{band}.cut(top, survey.ratio()), nearer = Slope{band}.cut(bottom, survey.ratio());
    const Rect area = frame.viewport().rect();
    const Slab slab{farther, nearer, area, area, {&placed, 1}};
    const auto edge = [&](float column) {
        const std::array points{Point{column, top}, Point{column, bottom}};
        return Crease{{Spot{farther.x_of(points[0]), 0}, Spot{nearer.x_of(points[1]), 0}}, points};
    };
    const bool turned = nearer.slice.across < 0;
    shader.enter(farther, nearer, area);
    Soil{slab, frame, shader}.paint_lying(
        slab.piece_between(edge(turned ? area.right : area.left), edge(turned ? area.left : area.right)));
}

/// As paint_ground() for the ground that is level, in the light of `shader`, and with the strips that lie on it. In a
/// tunnel the ground has the tunnel's light. `painter` is the one behind the shader's pen, or else that pen.
template <WallsFinder Finder, Painter P>
void shade_ground(const Frame& frame, const Theme& theme, const Survey& survey, Shader& shader, const Finder& find,
                  P& painter) {
    std::span<const Quad> quads = frame.quads();
    quads =
        quads.first(count_leading(quads.data(), quads.size(), [&](auto& quad) { return !survey.shaped(quad.step); }));
    if (quads.empty()) return;
    const Shade& shade = shader.shade;
    NearbyStrips nearby;
    double valid_from = 0, valid_to = -1; // between these z, `nearby` stays right
    GroundCutter{frame, theme}.for_each(quads, [&](const GroundRows& rows) {
        const WholeBand& band = rows.whole;
        const double from = std::min<double>(band.high.z, band.low.z), to = std::max<double>(band.high.z, band.low.z);
        const Bore* bore = shade.bore_at((from + to) / 2);
        const bool uneven =
            shade.varies(band.low.distance, band.high.distance) && band.high.distance > band.low.distance;
        if (uneven) {
            fill_uneven(rows, survey, frame.viewport().rect(), shader);
        } else {
            const Air air = shade.air(band.distance(), bore, static_cast<float>(to - from));
            Palette colors = rows.colors;
            for (Color& color : colors) color = finished(color, air.light, air.haze);
            fill_rows(rows, colors, painter);
        }
        if (bore != nullptr && bore != shade.own_bore)
            fill_beside(*bore, rows, finished(rows.colors[ground_layer], shade.ambient, shade.haze(band.distance())),
                        painter);
        if (rows.bottom != band.bottom) return;
        if (from < valid_from || to > valid_to) {
            const PlacedWalls at = find((from + to) / 2);
            nearby.find(at, from, to, true);
            const auto [before, after] = at.walls->ends_around(from - at.origin);
            valid_from = std::max<double>(at.origin + before, at.from);
            valid_to = std::min<double>(at.origin + after, at.to);
        }
        for (const PlacedStrip& placed : nearby) {
            const auto& [strip, origin] = placed;
            const Position middle{(from + to) / 2, (strip->first.offset + strip->second.offset) / 2, 0,
                                  strip->first.anchor};
            if (uneven)
                paint_uneven(placed, band, frame, survey, shader);
            else
                GroundStripPainter<P>{frame,
                                      shade,
                                      {band},
                                      *strip,
                                      origin + strip->from,
                                      origin + strip->to,
                                      shade.holds(bore, middle) ? bore : nullptr,
                                      painter}
                    .paint();
        }
    });
}

/// Finds one Track's walls for a frame of that Track.
struct WallsOfTrack {
    const Frame& frame;
    const Walls& walls;

    PlacedWalls operator()(double z) const {
        const double lap = frame.lap_length();
        if (lap <= 0) return {&walls, 0, -1e300, 1e300};
        const double origin = lap * std::floor(z / lap);
        return {&walls, origin, origin, origin + lap};
    }
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_GROUND_HPP
