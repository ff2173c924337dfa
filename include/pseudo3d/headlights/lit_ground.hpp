// Part of headlights.hpp: relights what is painted on the ground, so that each colour shines as itself in the beam.

#ifndef PSEUDO3D_HEADLIGHTS_LIT_GROUND_HPP
#define PSEUDO3D_HEADLIGHTS_LIT_GROUND_HPP

#include "beam.hpp"
#include "washes.hpp"

namespace pseudo3d {
namespace headlights_detail {

/// The light on a few rows of ground, in pixels.
struct LitRows {
    float top = 0, bottom = 0;
    BeamSlice high{}, low{}; ///< the beam on the first row and the last
    float road = 0;          ///< the road's half-width
    Color fog{0, 0, 0};      ///< what the haze has added to each colour

    [[nodiscard]] bool dark() const { return std::max<float>(high.peak, low.peak) < 1.0f / 100; }

    /// The line at a share of the beam's half-width from its middle.
    [[nodiscard]] Border line(float share) const {
        return {high.x + high.half_width * share, low.x + low.half_width * share};
    }

    /// The haze is not lit: it is the same as on walls and at the foot of the sky.
    [[nodiscard]] Color lit(Color color, Color light) const {
        const auto channel = [](int seen, int haze, int share) {
            const auto own = static_cast<unsigned>(std::max<int>(seen - haze, 0));
            return static_cast<std::uint8_t>(
                seen - static_cast<int>((own * static_cast<unsigned>(255 - share) * 257 + 32768) >> 16U));
        };
        return {channel(color.r, fog.r, light.r), channel(color.g, fog.g, light.g), channel(color.b, fog.b, light.b),
                color.a};
    }

    [[nodiscard]] float brightness(Border left, Border right) const {
        return (high.at((left.top + right.top) / 2) + low.at((left.bottom + right.bottom) / 2)) / 2;
    }
};

/// What lights the ground of one frame.
class GroundLight {
public:
    GroundLight(const Frame& frame, const Theme& theme, const Beam& beam)
        : area{frame.viewport().rect()}, ambient{beam.light(0)}, full{beam.light(1)}, frame_{frame}, beam_{beam},
          haze_{sky_of(frame, theme).haze}, fog_{limited(theme.fog, 0, 1)} {
        const Slice first = frame.slice(0, frame.segment_length());
        focal_ = first.across * first.distance;
    }

    /// It is read at the centres of the first and last row, which cannot lie beyond a crest.
    [[nodiscard]] LitRows rows(float top, float bottom) {
        LitRows result{top, bottom};
        if (frame_.quads().empty()) return result;
        const bool thin = bottom - top <= 1;
        const Edge low = edge(thin ? (top + bottom) / 2 : bottom - 0.5f), high = thin ? low : edge(top + 0.5f);
        result.low = line(low);
        result.high = thin ? result.low : line(high);
        result.road = low.half_width;
        result.fog = blended({0, 0, 0}, haze_, fog_ * frame_.fog((low.distance + high.distance) / 2));
        return result;
    }

    Rect area;
    Color ambient, full;

private:
    /// The road on a row. Rows come in order, so the search starts from the last one's quad.
    [[nodiscard]] Edge edge(float y) {
        const std::span<const Quad> quads = frame_.quads();
        while (quad_ + 1 < quads.size() && quads[quad_].top.y > y) ++quad_;
        while (quad_ > 0 && quads[quad_].bottom.y < y) --quad_;
        return edge_on_row(quads[quad_].top, quads[quad_].bottom, y);
    }

    [[nodiscard]] BeamSlice line(const Edge& ground) const {
        const Camera& camera = frame_.camera();
        const BeamSlice beam = beam_.slice(camera.z + (camera.facing == Facing::ahead ? 1.0 : -1.0) * ground.distance);
        const float across = focal_ / ground.distance;
        return {ground.x + across * beam.x, std::max<float>(beam.half_width * std::abs(across), 1e-3f), beam.peak};
    }

    const Frame& frame_;
    const Beam& beam_;
    Color haze_;
    float fog_;
    float focal_ = 0; ///< Slice::across at a distance of 1
    std::size_t quad_ = 0;
};

/// Lays the beam over the bands of paint_ground(), and for a BandPainter the dark bands under it too.
template <Painter P>
class BandLighter {
public:
    BandLighter(GroundLight& light, P& painter) : light_{light}, painter_{painter} {}

    void fill(const Trapezoid& /*shape*/, Color /*color*/) const {}
    void draw(const Blit& /*blit*/) const {}

    void fill_band(const Band& band) {
        rows_ = light_.rows(static_cast<float>(band.top), static_cast<float>(band.bottom));
        const std::span<const Color> colors = band.colors;
        for (std::size_t i = 0; i < colors.size(); ++i)
            dark_[i] = i >= 2 && colors[i] == colors[i - 2] ? dark_[i - 2] : rows_.lit(colors[i], light_.ambient);
        if constexpr (BandPainter<P>)
            painter_.fill_band(Band{band.top, band.bottom, band.borders, {dark_.data(), colors.size()}});
        if (!rows_.dark()) paint_beam(band);
    }

private:
    static constexpr std::size_t most = 4 * max_lanes + 8; ///< cells in a band
    /// Where the beam's profile is sampled, in its half-widths.
    static constexpr std::array shares{-1.0f, -0.8f, -0.25f, 0.25f, 0.8f, 1.0f};

    /// A gradient has hard edges. So wide cells run on under kerbs and dashes, which are filled afterwards.
    void paint_beam(const Band& band) {
        const std::span<const Border> borders = band.borders;
        const std::size_t count = band.colors.size();
        for (std::size_t i = 0; i < lines_.size(); ++i) lines_[i] = rows_.line(shares[i]);
        std::size_t marks = 0;
        Border start = borders[0];
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t wide = i;
            Border end = borders[i + 1];
            if (i + 1 < count && borders[i + 2].bottom - end.bottom < rows_.road * 0.3f) {
                marks_[marks++] = ++i;
                if (i + 1 < count && band.colors[i + 1] == band.colors[wide]) continue;
                end = {(end.top + borders[i + 1].top) / 2, (end.bottom + borders[i + 1].bottom) / 2};
            }
            if (reached(start, end)) paint_gradient(start, end, dark_[wide], rows_.lit(band.colors[wide], light_.full));
            start = end;
        }
        for (const std::size_t i : std::span{marks_.data(), marks})
            if (reached(borders[i], borders[i + 1]))
                paint_mark(borders[i], borders[i + 1], dark_[i], rows_.lit(band.colors[i], light_.full));
    }

    /// Where the light changes fast along a mark, a gradient follows, clear of its soft edges.
    void paint_mark(Border left, Border right, Color dark, Color bright) {
        const float high = rows_.high.at((left.top + right.top) / 2),
                    low = rows_.low.at((left.bottom + right.bottom) / 2);
        painter_.fill(Trapezoid{rows_.top, rows_.bottom, left.top, right.top, left.bottom, right.bottom},
                      blended(dark, bright, (high + low) / 2));
        if (std::abs(high - low) < 0.06f) return;
        const float inset = 0.5f + std::abs(left.top - left.bottom) / (rows_.bottom - rows_.top) / 2;
        if (std::min<float>(right.top - left.top, right.bottom - left.bottom) <= 2 * inset) return;
        const Color top = blended(dark, bright, high), bottom = blended(dark, bright, low);
        paint_between({{left.top + inset, left.bottom + inset}, top, bottom},
                      {{right.top - inset, right.bottom - inset}, top, bottom}, rows_.top, rows_.bottom, true,
                      light_.area, painter_);
    }

    [[nodiscard]] bool reached(Border left, Border right) const {
        return precedes(lines_.front(), right) && precedes(left, lines_.back());
    }

    [[nodiscard]] static bool precedes(Border a, Border b) { return a.top < b.top || a.bottom < b.bottom; }

    void paint_gradient(Border left, Border right, Color dark, Color bright) {
        const auto rib = [&](Border x) {
            return Rib{x, blended(dark, bright, rows_.high.at(x.top)), blended(dark, bright, rows_.low.at(x.bottom))};
        };
        Rib from = rib(kept(lines_[0], left, right));
        for (std::size_t i = 1; i < lines_.size() && precedes(from.x, right); ++i) {
            const Border x = kept(lines_[i], left, right);
            if (!precedes(from.x, x)) continue;
            const Rib to = rib(x);
            const bool unlit = from.top == dark && from.bottom == dark && to.top == dark && to.bottom == dark;
            if (!unlit) paint_between(from, to, rows_.top, rows_.bottom, true, light_.area, painter_);
            from = to;
        }
    }

    GroundLight& light_;
    P& painter_;
    LitRows rows_;
    std::array<Border, shares.size()> lines_{};
    std::array<Color, most> dark_{};
    std::array<std::size_t, most> marks_{}; ///< the narrow cells
};

/// Darkens the nested layers that paint_ground() gives a Painter with no bands.
template <Painter P>
struct Darkener {
    GroundLight& light;
    P& painter;

    void fill(const Trapezoid& shape, Color color) {
        painter.fill(shape, light.rows(shape.top, shape.bottom).lit(color, light.ambient));
    }
    void draw(const Blit& /*blit*/) const {}
};

} // namespace headlights_detail

/// As paint_ground(), in the light of `beam`.
template <Painter P>
void paint_ground(const Frame& frame, const Theme& theme, const Beam& beam, P& painter) {
    using namespace headlights_detail;
    GroundLight light{frame, theme, beam};
    if constexpr (!BandPainter<P>) {
        Darkener<P> darkener{light, painter};
        paint_ground(frame, theme, darkener);
    }
    BandLighter<P> lighter{light, painter};
    paint_ground(frame, theme, lighter);
}

/// A Painter that lights whatever else lies flat on the ground, and hands it on: give it to paint_ground_strips().
/// Shapes should be a few rows high, and are cut into columns of one light. Its arguments must outlive it.
template <Painter P>
class LitGround {
public:
    LitGround(const Frame& frame, const Theme& theme, const Beam& beam, P& painter)
        : light_{frame, theme, beam}, painter_{painter} {}

    void fill(const Trapezoid& shape, Color color) {
        const Rect bounds{std::min<float>(shape.top_left, shape.bottom_left), shape.top,
                          std::max<float>(shape.top_right, shape.bottom_right), shape.bottom};
        const std::array<Point, 4> points{{{shape.top_left, shape.top},
                                           {shape.top_right, shape.top},
                                           {shape.bottom_right, shape.bottom},
                                           {shape.bottom_left, shape.bottom}}};
        in_columns(bounds, [&](const Rect& clip, const headlights_detail::LitRows& rows, Color light) {
            paint_polygon(points, rows.lit(color, light), clip, painter_);
        });
    }

    void draw(const Blit& blit) {
        in_columns(blit.target, [&](const Rect& clip, const headlights_detail::LitRows& /*rows*/, Color light) {
            Blit lit = blit;
            lit.tint = multiplied(blit.tint, light);
            paint_blit(lit, clip, painter_);
        });
    }

private:
    template <class Paint>
    void in_columns(const Rect& bounds, Paint paint) {
        if (!drawable(bounds)) return;
        const Rect area = overlap(bounds, light_.area);
        if (area.empty()) return;
        const headlights_detail::LitRows rows = light_.rows(area.top, area.bottom);
        const float first = snap(rows.line(-1).bottom), last = rows.dark() ? first : snap(rows.line(1).bottom);
        const float step = std::max<float>(snap((last - first) / 48), 4);
        for (float left = area.left; left < area.right;) {
            const float next = left < first ? first : left < last ? std::floor(left) + step : area.right;
            const float right = std::min<float>(next, area.right);
            paint(Rect{left, area.top, right, area.bottom}, rows,
                  mix(light_.ambient, light_.full, rows.brightness({left, left}, {right, right})));
            left = right;
        }
    }

    headlights_detail::GroundLight light_;
    P& painter_;
};

} // namespace pseudo3d

#endif // PSEUDO3D_HEADLIGHTS_LIT_GROUND_HPP
