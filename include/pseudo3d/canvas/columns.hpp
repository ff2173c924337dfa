// pseudo3d/canvas/columns.hpp: the columns of textured walls, and the rows of floors. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_COLUMNS_HPP
#define PSEUDO3D_CANVAS_COLUMNS_HPP

#include "images.hpp"

namespace pseudo3d::canvas_detail {

/// Tints opaque texels, and lays them over one opaque colour.
struct Shading {
    Channels tint;
    Four under;

    Shading(Pixel by, Pixel behind)
        : tint{strengths(four(by))}, under{four(narrowed(widened(behind) * (whole - alpha(by))))} {}
    [[nodiscard]] Four operator()(Four texels) const { return tinted(texels, tint) + under; }
};

/// Writing down a column misses the cache at each pixel. So this gathers neighbouring columns, each as a line of
/// texels that are already mixed and tinted, and then stretches them all together, row by row.
class Columns {
public:
    /// `line` has room for line_length texels.
    Columns(Color* pixels, std::ptrdiff_t stride, bool crisp, Pixel behind, Pixel* line)
        : pixels_{pixels}, stride_{stride}, crisp_{crisp}, behind_{behind}, texels_{line} {}

    /// Column `x` shows `across` of an opaque level over `rows`, times `tint` and over the colour behind.
    PSEUDO3D_KERNEL void add(int x, Range rows, const Level& level, Tap across, const Axis& down, Pixel tint) {
        // The rows at the ends may be partly covered, with their centres off the image.
        const Range inner{std::min<int>(rows.first + 1, rows.end - 1), std::max<int>(rows.end - 1, rows.first + 1)};
        const int top = down.place(rows.first), bottom = std::max<int>(top, down.place(rows.end - 1));
        const int from = std::clamp(down.place(inner.first), top, bottom);
        const int to = std::clamp(down.place(inner.end - 1), from, bottom);
        const int first = top >> 16, length = (bottom >> 16) + 2 - first;
        if (count_ == most || x != left_ + static_cast<int>(count_) || used_ + length > line_length) flush();
        if (count_ == 0) left_ = x;
        shade(level, across, {first, first + length}, tint);

        const auto in_line = [&](int at) { return static_cast<Pixel>(at + std::int64_t{used_ - first} * 65536); };
        steps_[count_] = static_cast<Pixel>((to - from) / std::max<int>(inner.end - 1 - inner.first, 1));
        origins_[count_] = in_line(from) - steps_[count_] * static_cast<Pixel>(inner.first);
        rows_[count_] = rows.end - rows.first > 2 ? inner : Range{};
        const auto blend_end = [&](int y, int place) {
            const double covered = crisp_ ? 1 : std::min<double>(y + 1, down.to) - std::max<double>(y, down.from);
            blend(pixels_ + y * stride_ + x, dimmed(sample(in_line(place)), covered));
        };
        blend_end(rows.first, top);
        if (rows.end - rows.first > 1) blend_end(rows.end - 1, bottom);
        ++count_;
        used_ += length;
    }

    /// Draws what has been added.
    PSEUDO3D_KERNEL void flush() {
        std::array<Range, most / 4> shared{}; // the rows that each four columns all cover
        Range all{max_pixels, 0};
        for (std::size_t i = 0; i + 4 <= count_; i += 4) {
            const Range rows = rows_[i].cut(rows_[i + 1]).cut(rows_[i + 2]).cut(rows_[i + 3]);
            if (rows.first == rows.end) continue;
            shared[i / 4] = rows;
            all = {std::min<int>(all.first, rows.first), std::max<int>(all.end, rows.end)};
        }
        if (crisp_)
            draw_rows<true>(all, shared);
        else
            draw_rows<false>(all, shared);
        for (std::size_t i = 0; i < count_; ++i) {
            const Range done = shared[i / 4].cut(rows_[i]);
            draw_down(i, {rows_[i].first, done.first});
            draw_down(i, {done.end, rows_[i].end});
        }
        count_ = 0;
        used_ = 0;
    }

private:
    static constexpr std::size_t most = 128;

    /// Puts the texels of `rows` of the level after those in use.
    void shade(const Level& level, Tap across, Range rows, Pixel tint) {
        const Weights first = weights(across.first), second = weights(across.second);
        const Shading shading{tint, behind_};
        const auto stride = static_cast<Pixel>(level.start(1)), last = static_cast<Pixel>(level.start(rows.end - 1));
        const Pixel* from = level.row(0) + across.index;
        Pixel* to = texels_ + used_;
        for (auto at = static_cast<Pixel>(level.start(rows.first)); at <= last; at += 4 * stride, to += 4) {
            const auto below = [=](Pixel i) { return std::min<Pixel>(at + i * stride, last); };
            const std::array places{at, below(1), below(2), below(3)};
            store(to, shading(crisp_ ? nearest(from, places.data()) : linear(from, places.data(), first, second)));
        }
    }

    template <bool Crisp>
    void draw_rows(Range rows, const std::array<Range, most / 4>& shared) const {
        const Pixel* texels = texels_;
        const std::size_t count = count_ / 4 * 4;
        std::array<Pixel, most> places{}; // of each column, in the next row that it draws
        for (std::size_t i = 0; i < count; ++i)
            places[i] = origins_[i] + steps_[i] * static_cast<Pixel>(shared[i / 4].first);
        for (int y = rows.first; y < rows.end; ++y) {
            Color* const to = pixels_ + y * stride_ + left_;
            for (std::size_t i = 0; i < count; i += 4) {
                if (y < shared[i / 4].first || y >= shared[i / 4].end) continue;
                const std::array at{places[i] >> 16U, places[i + 1] >> 16U, places[i + 2] >> 16U, places[i + 3] >> 16U};
                const Four here = load<Four>(&places[i]), second = fractions(here);
                store(to + i, Crisp ? nearest(texels, at.data()) : linear(texels, at.data(), rest_of(second), second));
                store(&places[i], here + load<Four>(&steps_[i]));
            }
        }
    }

    void draw_down(std::size_t i, Range rows) const {
        for (int y = rows.first; y < rows.end; ++y)
            store(pixels_ + y * stride_ + left_ + i, sample(origins_[i] + steps_[i] * static_cast<Pixel>(y)));
    }

    [[nodiscard]] Pixel sample(Pixel place) const {
        const Pixel *texel = texels_ + (place >> 16U), second = place >> 8U & 255U;
        return crisp_ ? *texel : rounded(widened(texel[0]) * (whole - second) + widened(texel[1]) * second);
    }

    Color* pixels_;
    std::ptrdiff_t stride_;
    bool crisp_;
    Pixel behind_, *texels_;
    int left_ = 0, used_ = 0;
    std::size_t count_ = 0;
    std::array<Pixel, most> origins_{}, steps_{}; ///< of each column's place in texels_, at row 0 and for each row
    std::array<Range, most> rows_{};              ///< that each column still has to draw
};

/// Sets `range` of a row to an opaque level that repeats. `u` and `v` have 32 bits of fraction, so that overflow
/// repeats it. Finding the texels of many pixels first is faster than doing so between reading them.
template <bool Crisp>
PSEUDO3D_KERNEL void repeat_row(Color* row, Range range, const Level& level, Walk u, Walk v, Shading shading) {
    constexpr int batch = 256; // pixels
    const auto stride = static_cast<Pixel>(level.start(1));
    const Pixel* from = level.row(0) + (Crisp ? stride + 1 : 0);
    const Four sizes = four(static_cast<Pixel>(level.width | level.height << 16));
    const Four u_step = four(4 * u.step), v_step = four(4 * v.step);
    Four us = u.from(range.first), vs = v.from(range.first);
    std::array<Pixel, batch> texels, parts; // u in the low half and v in the high; clearing them would be slow
    const auto read = [&](std::size_t i) {
        const auto index = [&](std::size_t k) { return texels[k] + (texels[k] >> 16U) * (stride - 65536); };
        const std::array at{index(i), index(i + 1), index(i + 2), index(i + 3)};
        if (Crisp) return shading(nearest(from, at.data()));
        const Four part = load<Four>(&parts[i]);
        return shading(bilinear(from, stride, at.data(), fractions(part), twice(part >> 24)));
    };
    for (int x = range.first; x < range.end; x += batch) {
        const auto count = static_cast<std::size_t>(std::min<int>(batch, range.end - x));
        for (std::size_t i = 0; i < count; i += 4, us = us + u_step, vs = vs + v_step) {
            const Four both = (us >> 16) + (vs & four(0xffff'0000U)), part = low_products(both, sizes);
            const Four past_center = Crisp ? four(0) : part >> 15 & four(twice(1));
            store(&texels[i], high_products(both, sizes) + past_center);
            if (!Crisp) store(&parts[i], (part & four(twice(0xff00))) + four(twice(0x8000)));
        }
        for (std::size_t i = 0; i + 4 <= count; i += 4) store(row + x + i, read(i));
        if (count % 4 == 0) continue;
        const Four last = read(count / 4 * 4);
        std::memcpy(static_cast<void*>(row + x + count / 4 * 4), &last, count % 4 * sizeof(Pixel));
    }
}

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_COLUMNS_HPP
