// Internal to view.hpp, walls.hpp and headlights.hpp: shades the bands of ground that road.hpp cuts, and paints the
// strips that lie on them.

#ifndef PSEUDO3D_VIEW_GROUND_HPP
#define PSEUDO3D_VIEW_GROUND_HPP

#include "../headlights/washes.hpp"
#include "shade.hpp"
#include "textures.hpp"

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

    /// The beam along row `y`, in pixels.
    [[nodiscard]] BeamSlice beam_on(const Beam& beam, float y) const {
        const BeamSlice slice = beam.slice(z(y));
        const float across = mix(band.high.across, band.low.across, down(y));
        return {mix(band.high.x, band.low.x, down(y)) + across * slice.x,
                std::max<float>(slice.half_width * std::abs(across), 1e-3f), slice.peak};
    }
};

/// Where the beam's profile is sampled, in its half-widths.
inline constexpr std::array beam_samples{-1.0f, -0.8f, -0.25f, 0.25f, 0.8f, 1.0f};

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

/// Lays the beam over rows that have been filled with their dark colours.
template <Painter P>
struct BeamPainter {
    const GroundRows& rows;
    BeamSlice high, low; ///< on the first row and the last
    const Palette &dark, &bright;
    const Rect& area;
    P& painter;
    float top = static_cast<float>(rows.top), bottom = static_cast<float>(rows.bottom);

    /// A gradient has hard edges. So wide cells run on under kerbs and dashes, which are filled afterwards.
    void paint() const {
        for_each_cell(rows.cells, 0, rows.cells.count, [this](Border left, Border right, Layer layer, bool narrow) {
            if (!reached(left, right)) return;
            if (narrow) return paint_mark(left, right, dark[layer], bright[layer]);
            paint_gradient(left, right, dark[layer], bright[layer]);
        });
    }

    [[nodiscard]] Border line(float sample) const {
        return {high.x + high.half_width * sample, low.x + low.half_width * sample};
    }
    [[nodiscard]] static bool precedes(Border a, Border b) { return a.top < b.top || a.bottom < b.bottom; }
    [[nodiscard]] bool reached(Border left, Border right) const {
        return precedes(line(-1), right) && precedes(left, line(1));
    }

    /// Where the light changes fast along a mark, a gradient follows, clear of the mark's soft edges.
    void paint_mark(Border left, Border right, Color unlit, Color lit) const {
        using namespace headlights_detail;
        const float above = high.at((left.top + right.top) / 2), below = low.at((left.bottom + right.bottom) / 2);
        painter.fill(Trapezoid{top, bottom, left.top, right.top, left.bottom, right.bottom},
                     blended(unlit, lit, (above + below) / 2));
        if (std::abs(above - below) < 0.06f) return;
        const float inset = 0.5f + std::abs(left.top - left.bottom) / (bottom - top) / 2;
        if (std::min<float>(right.top - left.top, right.bottom - left.bottom) <= 2 * inset) return;
        const Color first = blended(unlit, lit, above), last = blended(unlit, lit, below);
        paint_between({{left.top + inset, left.bottom + inset}, first, last},
                      {{right.top - inset, right.bottom - inset}, first, last}, top, bottom, true, area, painter);
    }

    void paint_gradient(Border left, Border right, Color unlit, Color lit) const {
        using namespace headlights_detail;
        const auto rib = [&](Border x) {
            return Rib{x, blended(unlit, lit, high.at(x.top)), blended(unlit, lit, low.at(x.bottom))};
        };
        Rib from = rib(kept(line(-1), left, right));
        for (std::size_t i = 1; i < beam_samples.size() && precedes(from.x, right); ++i) {
            const Border x = kept(line(beam_samples[i]), left, right);
            if (!precedes(from.x, x)) continue;
            const Rib to = rib(x);
            if (from.top != unlit || from.bottom != unlit || to.top != unlit || to.bottom != unlit)
                paint_between(from, to, top, bottom, true, area, painter);
            from = to;
        }
    }
};

/// Paints one strip on one band of ground.
template <Painter P>
struct GroundStripPainter {
    const Frame& frame;
    const Shade& shade;
    Slope slope;
    const Strip& strip;
    double from, to; ///< of the strip, as the frame's z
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
        const bool even =
            strip.colors[0] == strip.colors[1] && within(band.high.z, from, to) && within(band.low.z, from, to);
        if (even) fill(static_cast<float>(band.top), static_cast<float>(band.bottom), strip.colors[0]);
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
            if (!even) fill(y, y + 1, faded(mix(strip.colors[1], strip.colors[0], first), part));
            if (strip.texture) draw(*strip.texture, y, high - low, part);
        }
    }

    void fill(float top, float bottom, Color material) const {
        if (material.a == 0) return;
        const float upper = slope.down(top), lower = slope.down(bottom);
        const auto across = [this](float t) {
            const float a = mix(one.top, one.bottom, t), b = mix(other.top, other.bottom, t);
            return a < b ? Span{a, b} : Span{b, a};
        };
        const Span high = across(upper), low = across(lower);
        const Rect bounds{std::min<float>(high.left, low.left), top, std::max<float>(high.right, low.right), bottom};
        const float fog = shade.fog(slope.distance((top + bottom) / 2));
        in_even_light(bounds, [&](const Rect& clip, Color light) {
            const Color color = shade(material, light, fog);
            if (clip.left == bounds.left && clip.right == bounds.right)
                return static_cast<void>(
                    painter.fill(Trapezoid{top, bottom, high.left, high.right, low.left, low.right}, color));
            paint_polygon(
                std::array<Point, 4>{{{high.left, top}, {high.right, top}, {low.right, bottom}, {low.left, bottom}}},
                color, clip, painter);
        });
    }

    /// Draws one row of the image for each repeat across row `y`, which covers `length` of the road.
    void draw(const GroundTexture& texture, float y, double length, float opacity) const {
        const float first = slope.column(one, y + 0.5f), second = slope.column(other, y + 0.5f);
        const double width = (1.0 * second - first) / texture.across, period = std::abs(width);
        opacity *= 1 - shade.fog(slope.distance(y + 0.5f));
        opacity *= sharpness(texture, static_cast<float>(length), static_cast<float>(period));
        if (!(opacity > 0)) return;
        constexpr double thin = 1.0 / 32768;
        const double v = std::clamp(1 - wrap((slope.z(y + 0.5f) - from) / texture.length, 1), thin, 1 - thin);
        const double half = std::max<double>(std::min<double>({length / texture.length / 2, v, 1 - v}), thin);
        const Rect source{0, static_cast<float>(v - half), 1, static_cast<float>(v + half)};
        in_even_light({std::min<float>(first, second), y, std::max<float>(first, second), y + 1},
                      [&](const Rect& clip, Color light) {
                          const double start = clip.left - wrap(1.0 * clip.left - first, period);
                          for (int i = 0; start + i * period < clip.right; ++i) {
                              const Rect target{static_cast<float>(start + i * period), y,
                                                static_cast<float>(start + (i + 1) * period), y + 1};
                              paint_tile({shade.frame_of(texture.id), source, target, width < 0,
                                          shade(faded(texture.tint, opacity), light, 0)},
                                         clip, painter);
                          }
                      });
    }

    /// Cuts the part of `bounds` that is in view into columns that each have one light.
    template <std::invocable<const Rect&, Color> Paint>
    void in_even_light(const Rect& bounds, Paint paint_column) const {
        const Rect area = overlap(bounds, frame.viewport().rect());
        if (!drawable(bounds) || area.empty()) return;
        const float y = (area.top + area.bottom) / 2;
        const Color around =
            shade.ambient_at({slope.z(y), (strip.first.offset + strip.second.offset) / 2, 0, strip.first.anchor});
        const BeamSlice beam = shade.beam == nullptr ? BeamSlice{} : slope.beam_on(*shade.beam, y);
        if (beam.peak < 0.01f) return paint_column(area, around);
        const float first = snap(beam.x - beam.half_width), last = snap(beam.x + beam.half_width);
        const float step = std::max<float>(snap((last - first) / 48), 4);
        for (float left = area.left; left < area.right;) {
            const float next = left < last ? std::max<float>(std::floor(left) + step, first) : area.right;
            const float right = std::min<float>(next, area.right);
            paint_column(Rect{left, area.top, right, area.bottom},
                         shade.with_beam(around, beam.at((left + right) / 2)));
            left = right;
        }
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

/// Fills some rows of ground in the light of `shade`. In a tunnel that is the tunnel's light, from edge to edge.
template <Painter P>
void shade_rows(const GroundRows& rows, const Shade& shade, const Rect& area, P& painter) {
    const Slope slope{rows.whole};
    const float fog = shade.fog(rows.whole.distance());
    const auto palette = [&](Color light) {
        Palette colors = rows.colors;
        for (Color& color : colors) color = shade(color, light, fog);
        return colors;
    };
    const Color around = shade.ambient_at({(rows.whole.high.z + rows.whole.low.z) / 2});
    const Palette dark = palette(around);
    fill_rows(rows, dark, painter);
    if (shade.beam == nullptr) return;
    const BeamSlice high = slope.beam_on(*shade.beam, static_cast<float>(rows.top) + 0.5f);
    const BeamSlice low =
        rows.bottom - rows.top == 1 ? high : slope.beam_on(*shade.beam, static_cast<float>(rows.bottom) - 0.5f);
    if (std::max<float>(high.peak, low.peak) < 0.01f) return;
    BeamPainter<P>{rows, high, low, dark, palette(shade.with_beam(around, 1)), area, painter}.paint();
}

/// As paint_ground() for the ground that is level, in the light of `shade`, and with the strips that lie on it.
template <WallsFinder Finder, Painter P>
void shade_ground(const Frame& frame, const Theme& theme, const Survey& survey, const Shade& shade, const Finder& find,
                  P& painter) {
    std::span<const Quad> quads = frame.quads();
    quads =
        quads.first(count_leading(quads.data(), quads.size(), [&](auto& quad) { return !survey.shaped(quad.step); }));
    if (quads.empty()) return;
    const Rect area = frame.viewport().rect();
    NearbyStrips nearby;
    double valid_from = 0, valid_to = -1; // between these z, `nearby` stays right
    GroundCutter{frame, theme}.for_each(quads, [&](const GroundRows& rows) {
        shade_rows(rows, shade, area, painter);
        const WholeBand& band = rows.whole;
        if (const Bore* bore = shade.bore_at({(band.high.z + band.low.z) / 2});
            bore != nullptr && bore != shade.own_bore)
            fill_beside(*bore, rows, shade(rows.colors[ground_layer], shade.ambient, shade.fog(band.distance())),
                        painter);
        if (rows.bottom != band.bottom) return;
        const double from = std::min<double>(band.high.z, band.low.z), to = std::max<double>(band.high.z, band.low.z);
        if (from < valid_from || to > valid_to) {
            const PlacedWalls at = find((from + to) / 2);
            nearby.find(at, from, to, true);
            const auto [before, after] = at.walls->ends_around(from - at.origin);
            valid_from = std::max<double>(at.origin + before, at.from);
            valid_to = std::min<double>(at.origin + after, at.to);
        }
        for (const auto& [strip, origin] : nearby)
            GroundStripPainter<P>{frame, shade, {band}, *strip, origin + strip->from, origin + strip->to, painter}
                .paint();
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
