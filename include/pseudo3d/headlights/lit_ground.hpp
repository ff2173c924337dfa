// Part of headlights.hpp: relights what is painted on the ground, so that each colour shines as itself in the beam.

#ifndef PSEUDO3D_HEADLIGHTS_LIT_GROUND_HPP
#define PSEUDO3D_HEADLIGHTS_LIT_GROUND_HPP

#include "beam.hpp"
#include "washes.hpp"

namespace pseudo3d {
namespace headlights_detail {

/// The light on a few rows of ground, in pixels.
struct LitRows {
    /// The beam on one row.
    struct Line {
        float x = 0, half_width = 1, peak = 0;
        [[nodiscard]] float at(float column) const { return peak * bell((column - x) / half_width); }
    };

    float top = 0, bottom = 0;
    Line high{}, low{};
    float road = 0;       ///< the road's half-width
    Color fog{0, 0, 0};   ///< what the haze has added to each colour

    [[nodiscard]] bool dark() const { return std::max<float>(high.peak, low.peak) < 1.0f / 256; }

    /// The line at a share of the beam's half-width from its middle.
    [[nodiscard]] Border line(float share) const {
        return {high.x + high.half_width * share, low.x + low.half_width * share};
    }

    /// The haze is not lit: it is the same as on walls and at the foot of the sky.
    [[nodiscard]] Color lit(Color color, Color light) const {
        const auto channel = [](int seen, int haze, int share) {
            const auto own = static_cast<unsigned>(std::max<int>(seen - haze, 0));
            return static_cast<std::uint8_t>(seen - static_cast<int>((own * static_cast<unsigned>(255 - share) * 257 + 32768) >> 16U));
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
          haze_{sky_of(frame, theme).haze}, fog_{limited(theme.fog, 0, 1)} {}

    /// It is read at the centres of the first and last row, which cannot lie beyond a crest.
    [[nodiscard]] LitRows rows(float top, float bottom) const {
        LitRows result{top, bottom};
        const bool thin = bottom - top <= 1;
        const std::optional<Slice> low = frame_.slice_on_row(thin ? (top + bottom) / 2 : bottom - 0.5f);
        if (!low) return result;
        const Slice high = thin ? *low : frame_.slice_on_row(top + 0.5f).value_or(*low);
        result.low = line(*low);
        result.high = thin ? result.low : line(high);
        result.road = low->segment.half_width * low->scale;
        result.fog = blended({0, 0, 0}, haze_, fog_ * frame_.fog((low->distance + high.distance) / 2));
        return result;
    }

    /// Fills one colour from `left` to `right`, as a gradient, where the beam falls on it.
    template <Painter P>
    void paint_beam(const LitRows& rows, Border left, Border right, Color color, P& painter) const {
        constexpr std::array shares{-0.8f, -0.3f, 0.0f, 0.3f, 0.8f, 1.0f};
        const Color dark = rows.lit(color, ambient), bright = rows.lit(color, full);
        const auto rib = [&](Border x) {
            return Rib{x, blended(dark, bright, rows.high.at(x.top)), blended(dark, bright, rows.low.at(x.bottom))};
        };
        Rib from = rib(kept(rows.line(-1), left, right));
        for (const float share : shares) {
            const Border x = kept(rows.line(share), left, right);
            if (x.top <= from.x.top && x.bottom <= from.x.bottom) continue;
            const Rib to = rib(x);
            paint_between(from, to, rows.top, rows.bottom, area, painter);
            from = to;
        }
    }

    Rect area;
    Color ambient, full;

private:
    [[nodiscard]] LitRows::Line line(const Slice& ground) const {
        const BeamSlice beam = beam_.slice(ground.z);
        return {ground.at(beam.x).x, std::max<float>(beam.half_width * ground.scale, 1e-3f), beam.peak};
    }

    const Frame& frame_;
    const Beam& beam_;
    Color haze_;
    float fog_;
};

/// Lays the beam over the bands of paint_ground(), and for a BandPainter the dark bands under it too.
template <Painter P>
struct BandLighter {
    const GroundLight& light;
    P& painter;

    void fill(const Trapezoid& /*shape*/, Color /*color*/) const {}
    void draw(const Blit& /*blit*/) const {}

    void fill_band(const Band& band) {
        const LitRows rows = light.rows(static_cast<float>(band.top), static_cast<float>(band.bottom));
        if constexpr (BandPainter<P>) {
            for (std::size_t i = 0; i < band.colors.size(); ++i) colors[i] = rows.lit(band.colors[i], light.ambient);
            painter.fill_band(Band{band.top, band.bottom, band.borders, {colors.data(), band.colors.size()}});
        }
        if (!rows.dark()) paint_beam(band, rows);
    }

    /// A gradient has hard edges. So wide cells run on under kerbs and dashes, which follow in one colour each.
    void paint_beam(const Band& band, const LitRows& rows) {
        const auto narrow = [&](std::size_t i) {
            return i < band.colors.size() && band.borders[i + 1].bottom - band.borders[i].bottom < rows.road * 0.3f;
        };
        Border start = band.borders[0];
        std::optional<std::size_t> mark; // the narrow cell to the left
        for (std::size_t i = 0; i < band.colors.size(); ++i) {
            const bool marked = narrow(i + 1);
            Border end = band.borders[i + 1];
            if (marked) end = {(end.top + band.borders[i + 2].top) / 2, (end.bottom + band.borders[i + 2].bottom) / 2};
            light.paint_beam(rows, start, end, band.colors[i], painter);
            if (mark) paint_mark(band, *mark, rows);
            start = end;
            mark = marked ? std::optional{++i} : std::nullopt;
        }
        if (mark) paint_mark(band, *mark, rows);
    }

    void paint_mark(const Band& band, std::size_t i, const LitRows& rows) {
        const Border left = band.borders[i], right = band.borders[i + 1], first = rows.line(-1), last = rows.line(1);
        if (right.top <= first.top && right.bottom <= first.bottom) return;
        if (left.top >= last.top && left.bottom >= last.bottom) return;
        painter.fill(Trapezoid{rows.top, rows.bottom, left.top, right.top, left.bottom, right.bottom},
                     rows.lit(band.colors[i], blended(light.ambient, light.full, rows.brightness(left, right))));
    }

    std::array<Color, 4 * max_lanes + 8> colors{};
};

/// Darkens the nested layers that paint_ground() gives a Painter with no bands.
template <Painter P>
struct Darkener {
    const GroundLight& light;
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
    const GroundLight light{frame, theme, beam};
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
            lit.tint = headlights_detail::multiplied(blit.tint, light);
            paint_blit(lit, clip, painter_);
        });
    }

private:
    template <class Paint>
    void in_columns(const Rect& bounds, Paint paint) const {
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
