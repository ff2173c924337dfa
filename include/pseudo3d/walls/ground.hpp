// Part of walls.hpp: paints the strips that lie on the ground, a row at a time.

#ifndef PSEUDO3D_WALLS_GROUND_HPP
#define PSEUDO3D_WALLS_GROUND_HPP

#include "../shapes.hpp"
#include "data.hpp"

namespace pseudo3d {
namespace walls_detail {

/// One row of ground: the road on its upper edge, through its middle and on its lower edge.
struct Row {
    float y = 0;
    Slice high, middle, low;
    [[nodiscard]] double from() const { return std::min<double>(high.z, low.z); }
    [[nodiscard]] double to() const { return std::max<double>(high.z, low.z); }
};

[[nodiscard]] inline float column(const Slice& slice, const Knot& knot) {
    return slice.at(slice.segment.x_at(knot.offset, knot.anchor)).x;
}

/// One row of an image for each repeat, at the v that the middle of the row shows.
template <Painter P>
void paint_texture(const Row& row, const Found& found, float opacity, const Rect& area, P& painter) {
    const GroundTexture& texture = *found.strip->texture;
    const double first = column(row.middle, found.strip->first), second = column(row.middle, found.strip->second);
    const double width = (second - first) / texture.across, covered = row.to() - row.from();
    opacity *= static_cast<float>(smoothstep(1.5 - covered / texture.grain) * smoothstep(std::abs(width) / 8 - 0.5));
    const double left = std::max<double>(std::min<double>(first, second), area.left);
    const double right = std::min<double>(std::max<double>(first, second), area.right);
    if (opacity <= 0 || left >= right) return;
    constexpr double thin = 1.0 / 32768;
    const double v =
        std::clamp(wrap((row.middle.z - found.start - found.strip->from) / texture.length, 1), thin, 1 - thin);
    const double half = std::max<double>(std::min<double>({covered / texture.length / 2, v, 1 - v}), thin);
    Blit blit{.id = texture.id, .mirrored = width < 0, .tint = faded(white, opacity)};
    blit.source = {0, static_cast<float>(v - half), 1, static_cast<float>(v + half)};
    const Rect clip{static_cast<float>(left), row.y, static_cast<float>(right), row.y + 1};
    const double period = std::abs(width), start = left - wrap(left - first, period);
    for (int i = 0; start + i * period < right; ++i) {
        blit.target = {static_cast<float>(start + i * period), row.y, static_cast<float>(start + (i + 1) * period),
                       row.y + 1};
        paint_tile(blit, clip, painter);
    }
}

template <Painter P>
void paint_row(const Frame& frame, const Row& row, const Found& found, Color haze, float fog, P& painter) {
    const Strip& strip = *found.strip;
    const double from = found.start + strip.from, to = found.start + strip.to, covered = row.to() - row.from();
    // A long strip takes the rows whose middles it holds, so that two can abut; a short one takes its share of a row.
    const double inside = std::min<double>(to, row.to()) - std::max<double>(from, row.from());
    const auto share =
        static_cast<float>(to - from >= covered ? row.middle.z >= from && row.middle.z < to : inside / covered);
    if (share <= 0) return;
    const double period = 2.0 * strip.stripe_segments * frame.segment_length();
    const Color color =
        mix(strip.colors[1], strip.colors[0], frame.stripe_share(row.from() - from, row.to() - from, period));
    haze.a = color.a;
    const std::array<Point, 4> points{{{column(row.high, strip.first), row.y},
                                       {column(row.high, strip.second), row.y},
                                       {column(row.low, strip.second), row.y + 1},
                                       {column(row.low, strip.first), row.y + 1}}};
    const Rect area = frame.viewport().rect();
    paint_polygon(points, faded(mix(color, haze, fog), share), area, painter);
    if (strip.texture) paint_texture(row, found, share * (1 - fog), area, painter);
}

} // namespace walls_detail

/// Paints the strips that lie on the ground, over what paint_ground() has painted.
template <Painter P>
void paint_ground_strips(const Frame& frame, const Theme& theme, WallsInView walls, P& painter) {
    const Color haze = sky_of(frame, theme).haze;
    const std::span<const Quad> quads = frame.quads();
    walls_detail::Nearby nearby;
    for (std::size_t first = 0, last = 0; first < quads.size(); first = ++last) {
        while (last + 1 < quads.size() && quads[last + 1].joined) ++last;
        // Rows are read inside one unbroken slope, so that none reaches over a crest.
        const Quad* quad = &quads[first];
        const auto slice = [&](float y) {
            while (quad != &quads[last] && quad->top.y > y) ++quad;
            return frame.slice(*quad, y);
        };
        walls_detail::Row row;
        const int bottom = pixel_from(quad->bottom.y);
        row.high = slice(static_cast<float>(bottom));
        for (int y = bottom - 1; y >= pixel_from(quads[last].top.y); --y) {
            row.y = static_cast<float>(y);
            row.low = row.high;
            row.middle = slice(row.y + 0.5f);
            row.high = slice(row.y);
            nearby.find(walls.at(frame, row.middle.z), row.from(), row.to(), true);
            for (const walls_detail::Found& found : nearby)
                walls_detail::paint_row(frame, row, found, haze,
                                        limited(theme.fog, 0, 1) * frame.fog(row.middle.distance), painter);
        }
    }
}

} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_GROUND_HPP
