// pseudo3d/canvas/columns.hpp: the columns of textured walls, and the rows of floors. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_COLUMNS_HPP
#define PSEUDO3D_CANVAS_COLUMNS_HPP

#include "images.hpp"

namespace pseudo3d::canvas_detail {

/// Tints opaque texels, and lays them over one opaque colour.
struct Shading {
    Four tint, under;

    Shading(Pixel by, Pixel behind) : tint{four(by)}, under{four(narrowed(weighed(behind, whole - alpha(by))))} {}

    [[nodiscard]] Four operator()(const Four& texels) const {
        const Four lit = tinted(texels, tint);
        return each<Lane>([&](std::size_t i) { return lit[i] + under[i]; });
    }
};

/// Writing down a column misses the cache at each pixel. So this gathers neighbouring columns, each as a line of
/// texels that are already mixed and tinted, and then stretches them all together, row by row.
class Columns {
public:
    /// Makes room for the tallest image, so that nothing later allocates.
    void prepare() { texels_.resize(room + 8); }

    void begin(Color* pixels, std::ptrdiff_t stride, bool crisp, Pixel behind) {
        behind_ = behind;
        pixels_ = pixels;
        stride_ = stride;
        crisp_ = crisp;
    }

    /// Column `x` shows `across` of an opaque level over `rows`, times `tint` and over the colour behind.
    PSEUDO3D_KERNEL void add(int x, Range rows, const Level& level, Tap across, const Axis& down, Pixel tint) {
        // The rows at the ends may be partly covered, with their centres off the image.
        const Range inner{std::min<int>(rows.first + 1, rows.end - 1), std::max<int>(rows.end - 1, rows.first + 1)};
        const int from = down.place(inner.first), to = down.place(inner.end - 1), top = down.place(rows.first);
        const int first = top >> 16, length = (down.place(rows.end - 1) >> 16) + 2 - first;
        if (count_ == most || x != left_ + static_cast<int>(count_) || used_ + length > room) flush();
        if (count_ == 0) left_ = x;
        shade(level, across, {first, first + length}, tint);

        const auto in_line = [&](int at) {
            return static_cast<Pixel>(at) + (static_cast<Pixel>(used_ - first) << 16U);
        };
        steps_[count_] = static_cast<Pixel>((to - from) / std::max<int>(inner.end - 1 - inner.first, 1));
        origins_[count_] = in_line(from) - steps_[count_] * static_cast<Pixel>(inner.first);
        rows_[count_++] = inner;
        for (int y = rows.first; y < rows.end; y = std::max<int>(y + 1, rows.end - 1)) {
            const double covered = std::min<double>(y + 1, down.to) - std::max<double>(y, down.from);
            blend(pixels_ + y * stride_ + x, dimmed(sample(in_line(down.place(y))), crisp_ ? 1 : covered));
        }
        if (rows.end - rows.first <= 2) rows_[count_ - 1] = {};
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
        const Pixel* texels = texels_.data();
        if (crisp_) {
            draw_rows(all, shared, [texels](const std::array<Pixel, 4>& at) {
                return four(texels[at[0] >> 16U], texels[at[1] >> 16U], texels[at[2] >> 16U], texels[at[3] >> 16U]);
            });
        } else {
            draw_rows(all, shared, [texels](const std::array<Pixel, 4>& at) {
                const Four second = each<Pixel>([&](std::size_t i) { return twice(at[i] >> 8U & 255U); });
                return gather(texels, {at[0] >> 16U, at[1] >> 16U, at[2] >> 16U, at[3] >> 16U}, rest_of(second),
                              second);
            });
        }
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
    static constexpr int room = 65'000; ///< texels; a place among them, with 16 bits of fraction, fits a Pixel

    /// Puts the texels of `rows` of the level after those in use.
    void shade(const Level& level, Tap across, Range rows, Pixel tint) {
        const Four first = four(twice(across.first)), second = four(twice(across.second));
        const Shading shading{tint, behind_};
        const auto stride = static_cast<Pixel>(level.start(1)), last = static_cast<Pixel>(level.start(rows.end - 1));
        const Pixel* from = level.row(0) + across.index;
        Pixel* to = texels_.data() + used_;
        for (auto at = static_cast<Pixel>(level.start(rows.first)); at <= last; at += 4 * stride, to += 4) {
            const auto below = [=](Pixel i) { return std::min<Pixel>(at + i * stride, last); };
            const Four texels = crisp_ ? four(from[at], from[below(1)], from[below(2)], from[below(3)])
                                       : gather(from, {at, below(1), below(2), below(3)}, first, second);
            store(to, shading(texels));
        }
    }

    template <std::invocable<std::array<Pixel, 4>> Sample>
    void draw_rows(Range rows, const std::array<Range, most / 4>& shared, Sample sample_four) const {
        const auto steps = steps_;
        std::array<Pixel, most> places{};
        for (std::size_t i = 0; i < most; ++i) places[i] = origins_[i] + steps[i] * static_cast<Pixel>(rows.first);
        const std::size_t groups = count_ / 4;
        for (int y = rows.first; y < rows.end; ++y) {
            Color* const to = pixels_ + y * stride_ + left_;
            for (std::size_t i = 0; i < groups; ++i)
                if (y >= shared[i].first && y < shared[i].end)
                    store(to + 4 * i, sample_four(load<std::array<Pixel, 4>>(&places[4 * i])));
            for (std::size_t i = 0; i < most; ++i) places[i] += steps[i];
        }
    }

    void draw_down(std::size_t i, Range rows) const {
        for (int y = rows.first; y < rows.end; ++y)
            store(pixels_ + y * stride_ + left_ + i, sample(origins_[i] + steps_[i] * static_cast<Pixel>(y)));
    }

    [[nodiscard]] Pixel sample(Pixel place) const {
        const Pixel *texel = texels_.data() + (place >> 16U), second = place >> 8U & 255U;
        return crisp_ ? *texel : rounded(weighed(texel[0], whole - second) + weighed(texel[1], second));
    }

    Color* pixels_ = nullptr;
    std::ptrdiff_t stride_ = 0;
    bool crisp_ = false;
    Pixel behind_ = 0;
    int left_ = 0, used_ = 0;
    std::size_t count_ = 0;
    std::vector<Pixel> texels_;
    std::array<Pixel, most> origins_{}, steps_{}; ///< of each column's place in texels_, at row 0 and for each row
    std::array<Range, most> rows_{};              ///< that each column still has to draw
};

/// The u or v of four neighbouring pixels, in 32 bits of fraction, so that overflow repeats the image.
struct Orbit {
    std::array<Pixel, 4> places{};
    Pixel stride = 0;

    /// `start` and `step` are shares of the image, from -1 to 1.
    Orbit(double start, double step) {
        const auto fixed = [](double share) { return static_cast<Pixel>(static_cast<std::int64_t>(share * 0x1p32)); };
        for (Pixel i = 0; i < 4; ++i) places[i] = fixed(start) + i * fixed(step);
        stride = 4 * fixed(step);
    }

    void advance(Pixel groups = 1) {
        for (Pixel& place : places) place += stride * groups;
    }
};

/// Where a stretch of a row falls in a level. Working this out first is faster than doing so between the texels.
template <bool Crisp>
class Samples {
public:
    static constexpr int most = 256; ///< pixels

    /// For the next `count` pixels. Each pixel's two lanes hold its u and its v.
    void take(const Level& level, Orbit u, Orbit v, std::size_t count) {
        const Four sizes = four(static_cast<Pixel>(level.width) | static_cast<Pixel>(level.height) << 16U);
        for (std::size_t k = 0; 4 * k < count; ++k, u.advance(), v.advance()) {
            const Four shares =
                each<Pixel>([&](std::size_t i) { return u.places[i] >> 16U | (v.places[i] & 0xffff'0000U); });
            const Four parts = each<Lane>([&](std::size_t i) { return Pixel{shares[i]} * sizes[i]; });
            const Four wholes = each<Lane>([&](std::size_t i) { return Pixel{shares[i]} * sizes[i] >> 16U; });
            const Four texels =
                Crisp ? wholes : each<Lane>([&](std::size_t i) { return wholes[i] + (parts[i] >> 15U); });
            store(&texels_[k], texels);
            if (Crisp) continue;
            const auto fractions = load<Places>(parts.lanes.data());
            store(&across_[k], each<Pixel>([&](std::size_t i) { return twice((fractions[i] >> 8U & 255U) ^ 128U); }));
            store(&down_[k], each<Pixel>([&](std::size_t i) { return twice((fractions[i] >> 24U) ^ 128U); }));
        }
    }

    /// The four pixels from 4 * `k` on, in a level that starts at `from`.
    [[nodiscard]] Four read(const Pixel* from, Pixel stride, std::size_t k) const {
        const auto index = [&](std::size_t i) { // v * stride + u
            return texels_[k][i] + (texels_[k][i] >> 16U) * (stride - 65536);
        };
        const Places at{index(0), index(1), index(2), index(3)};
        const Pixel* inner = from + stride + 1;
        if (Crisp) return four(inner[at[0]], inner[at[1]], inner[at[2]], inner[at[3]]);
        const Four second = load<Four>(&across_[k]), first = rest_of(second);
        return between(gather(from, at, first, second), gather(from + stride, at, first, second),
                       load<Four>(&down_[k]));
    }

private:
    using Places = std::array<Pixel, 4>;
    std::array<Places, most / 4> texels_, across_, down_; // not cleared, which would cost more than a short row
};

/// Sets `range` of a row to an opaque level that repeats.
template <bool Crisp>
PSEUDO3D_KERNEL void draw_orbits(Color* row, Range range, const Level& level, Orbit u, Orbit v, Pixel tint,
                                 Pixel behind) {
    const Shading shading{tint, behind};
    const Pixel* from = level.row(0);
    const auto stride = static_cast<Pixel>(level.start(1));
    Samples<Crisp> samples;
    for (int x = range.first; x < range.end; x += samples.most) {
        const auto count = static_cast<std::size_t>(std::min<int>(samples.most, range.end - x));
        samples.take(level, u, v, count);
        u.advance(samples.most / 4);
        v.advance(samples.most / 4);
        for (std::size_t k = 0; k < count / 4; ++k) store(row + x + 4 * k, shading(samples.read(from, stride, k)));
        if (count % 4 == 0) continue;
        const Four last = shading(samples.read(from, stride, count / 4));
        for (std::size_t i = 0; i < count % 4; ++i) store(row + x + count / 4 * 4 + i, load<Pixel>(&last.lanes[2 * i]));
    }
}

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_COLUMNS_HPP
