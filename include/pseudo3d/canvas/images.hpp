// pseudo3d/canvas/images.hpp: prepared images, and the rows of blits and patches. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_IMAGES_HPP
#define PSEUDO3D_CANVAS_IMAGES_HPP

#include "../shapes.hpp"
#include "pixels.hpp"

namespace pseudo3d::canvas_detail {

// ==== Images =====================================================================================================

/// Where `share` (0 to 1) of `size` texels lies in a Level, with 16 bits of fraction. The whole part names the
/// nearest texel if `crisp`, or else the first of the two to mix.
[[nodiscard]] inline int place_of(double share, int size, bool crisp) {
    return static_cast<int>(share * size * 65536) + (crisp ? 65536 : 32768);
}

/// What a row or column of pixels takes from a Level: two neighbours, weighed by nearness and by what is covered.
struct Tap {
    int index = 0;
    Pixel first = 0, second = 0;
};

/// One direction of a stretch: pixels `from` to `to` show shares `start` to `finish` of `size` texels.
struct Axis {
    double from = 0, to = 0, start = 0, finish = 0;
    int size = 0;
    bool crisp = false;
    double rate = (finish - start) / (to - from);

    /// The place_of() a pixel's centre, or of the nearest point that is shown. Where the processor keeps extra
    /// precision, as x87 does, two calls for the same point may differ by 1.
    [[nodiscard]] int place(double pixel) const {
        const double share = start + rate * (std::clamp(pixel + 0.5, from, to) - from);
        return std::min<int>(place_of(std::clamp<double>(share, 0, 1), size, crisp), (size << 16) + 65535);
    }

    [[nodiscard]] Tap tap(double pixel) const {
        const int at = place(pixel);
        if (crisp) return {at >> 16, whole, 0};
        const Pixel covered = as_weight(std::min<double>(pixel + 1, to) - std::max<double>(pixel, from));
        const Pixel second = (static_cast<Pixel>(at & 0xffff) * covered + 32768) >> 16U;
        return {at >> 16, covered - second, second};
    }
};

/// Where two neighbouring rows of a Level show anything, and the longest part of that which is opaque.
struct Piece : Range {
    Range solid{};
};

/// An image at one size, inside a frame that repeats its edges: texel (0, 0) is row(1)[1].
struct Level {
    int width = 0, height = 0;
    std::vector<Pixel> texels;
    std::vector<std::vector<Piece>> pieces; ///< of each row and the next, by Tap::index

    template <std::invocable<int, int> Texel>
    Level(int columns, int rows, Texel texel) : width{columns}, height{rows}, texels(start(rows + 2) + most_lanes) {
        Pixel* to = texels.data();
        for (int y = -1; y <= height; ++y)
            for (int x = -1; x <= width; ++x) *to++ = texel(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
        for (int y = 0; y <= height; ++y) find_pieces(row(y), row(y + 1), pieces.emplace_back());
    }

    [[nodiscard]] std::size_t start(int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width + 2);
    }
    [[nodiscard]] const Pixel* row(int y) const { return texels.data() + start(y); }

    void find_pieces(const Pixel* a, const Pixel* b, std::vector<Piece>& found) const {
        constexpr int worthwhile = 40; // a shorter gap or opaque part costs more to skip than to blend
        for (int x = 0, solid = 0; x <= width; ++x) {
            if (alpha(a[x] & a[x + 1] & b[x] & b[x + 1]) != 255) solid = x + 1;
            if ((a[x] | a[x + 1] | b[x] | b[x + 1]) == 0) continue;
            if (found.empty() || x - found.back().end > worthwhile) found.push_back({{x, x}});
            Piece& piece = found.back();
            piece.end = x + 1;
            if (x - solid >= std::max<int>(piece.solid.end - piece.solid.first, std::min<int>(worthwhile, width)))
                piece.solid = {solid, x + 1};
        }
    }

    /// Half as wide or half as high, rounded up.
    [[nodiscard]] Level halved(bool across) const {
        const int size = across ? width : height, half = (size + 1) / 2;
        std::vector<Tap> taps;
        for (int i = 0; i < half; ++i) taps.push_back(Axis{0, 1.0 * half, 0, 1, size}.tap(i));
        const auto texel = [&](int x, int y) {
            const Tap tap = taps.data()[across ? x : y];
            const Pixel* first = across ? row(y + 1) + tap.index : row(tap.index) + x + 1;
            return rounded(widened(*first) * tap.first + widened(first[across ? 1 : start(1)]) * tap.second);
        };
        return {across ? half : width, across ? height : half, texel};
    }
};

/// Width and height are halved apart, so that ground and walls, which shrink one way only, stay sharp the other.
struct Image {
    int id = 0;
    bool opaque = false;
    std::vector<std::vector<Level>> levels; ///< by halvings of the height, then of the width

    Image(int name, bool solid, Level full) : id{name}, opaque{solid} {
        levels.emplace_back().push_back(std::move(full));
        while (levels.back()[0].height > 1) {
            Level lower = levels.back()[0].halved(false);
            levels.emplace_back().push_back(std::move(lower));
        }
        for (std::vector<Level>& widths : levels)
            while (widths.back().width > 1) widths.push_back(widths.back().halved(true));
    }

    /// The largest level of which a pixel that spans this much of u and v takes in at most 1.3 texels each way.
    [[nodiscard]] const Level& level(double u, double v, bool crisp) const {
        std::size_t x = 0, y = 0;
        while (!crisp && y + 1 < levels.size() && v * levels[y][0].height > 1.3) ++y;
        while (!crisp && x + 1 < levels[y].size() && u * levels[y][x].width > 1.3) ++x;
        return levels[y][x];
    }
};

/// The index of a texel for each pixel of a Vector, from pixel `x` on.
template <Vector V, std::invocable<int> Index>
[[nodiscard]] PSEUDO3D_STEP inline std::array<Pixel, lanes<V>> places(const Index& at, int x) {
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>)
               PSEUDO3D_STEP { return std::array{at(x + Lane)...}; }(std::make_integer_sequence<int, lanes<V>>{});
}

/// The texels at some indices.
[[nodiscard]] inline Four nearest(const Pixel* from, const Pixel* at) {
    return four(from[at[0]], from[at[1]], from[at[2]], from[at[3]]);
}

/// Mixes each texel with the one after it.
template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V linear(const Pixel* from, const Pixel* at, V first, V second) {
    const auto [here, after] = pairs<V>(from, at);
    return mixed(here, first, after, second);
}

/// Mixes each texel with those after it and below it.
template <Vector V>
[[nodiscard]] PSEUDO3D_STEP inline V bilinear(const Pixel* from, Pixel stride, const Pixel* at, V across, V down) {
    const V left = rest_of(across);
    return mixed(linear(from, at, left, across), rest_of(down), linear(from + stride, at, left, across), down);
}

/// Mixes two rows of texels, and tints them, from `indices.first` to `indices.end` inclusive. Returns the result:
/// `line`, or the row itself if nothing changes.
template <Vector V>
PSEUDO3D_STEP inline const Pixel* mix_rows(const Level& level, const Tap& down, Pixel tint, Range indices,
                                           Pixel* line) {
    const Pixel *upper = level.row(down.index), *lower = level.row(down.index + 1);
    if (down.first == whole && tint == ~Pixel{}) return upper;
    const Pixel* soon = level.row(std::min<int>(down.index + 3, level.height));
    // The tint is folded into the weights. Their halves round opposite ways, so that the two still add up.
    const auto part_of_tint = [by = strengths(every<V>(tint))](Pixel weight, Pixel half) PSEUDO3D_STEP {
        return weight == whole ? by : widened(narrowed(by * weights<V>(weight) + widened(every<V>(half))));
    };
    const auto of_upper = part_of_tint(down.first, halfway), of_lower = part_of_tint(down.second, ~halfway);
    for (std::ptrdiff_t x = indices.first; x <= indices.end; x += lanes<V>) {
        prefetch(soon + x);
        store(line + x, rounded(widened(load<V>(upper + x)) * of_upper + widened(load<V>(lower + x)) * of_lower));
    }
    return line;
}

inline constexpr int line_length = 65'000; ///< texels; a place among them, with 16 bits of fraction, fits a Pixel

/// Draws blits: for each row of pixels it mixes two rows of texels into a line, and stretches the line.
class Scaler {
public:
    /// Makes room for the widest canvas and image, so that nothing later allocates.
    void prepare() {
        for (auto* buffer : {&indices_, &firsts_, &seconds_}) buffer->resize(max_pixels + most_lanes);
        starts_.resize(max_pixels + most_lanes);
        line_.resize(line_length + most_lanes);
    }

    /// A blit of so `few_rows` cannot repay finding the columns of each Piece, and is blended from end to end.
    PSEUDO3D_KERNEL void begin(const Axis& across, Range columns, bool few_rows) {
        inner_ = {columns.first + 1, std::max<int>(columns.first + 1, columns.end - 1)};
        const bool inside = within(across.start, 0, 1) && within(across.finish, 0, 1);
        const bool even = inside && inner_.first < inner_.end && std::abs(across.rate) > 1e-12; // see Axis::place()
        if (even) tap_evenly(across);
        for (int x = columns.first; x < columns.end; x = even && x == columns.first ? inner_.end : x + 1) {
            const Tap tap = across.tap(x);
            indices_.data()[x] = static_cast<Pixel>(tap.index);
            firsts_.data()[x] = twice(tap.first);
            seconds_.data()[x] = twice(tap.second);
        }
        std::fill_n(indices_.data() + columns.end, most_lanes - 1, indices_.data()[columns.end - 1]);
        find_starts(columns, few_rows);
    }

    template <Vector V>
    PSEUDO3D_STEP void draw(Row row, const Level& level, Tap down, Pixel tint, const Haze* haze) {
        const Pixel *indices = indices_.data(), *firsts = firsts_.data(), *seconds = seconds_.data();
        const Range opaque = down.first + down.second == whole && alpha(tint) == 255 ? inner_ : Range{};
        const Piece all{used_};
        for (const Piece& piece : few_rows_ ? std::span{&all, 1} : level.pieces.data()[down.index]) {
            const Range shown = piece.cut(used_), columns = columns_of(shown);
            if (columns.first == columns.end) continue;
            const Pixel* texels = mix_rows<V>(level, down, tint, shown, line());
            for (int x = shown.first; haze != nullptr && x <= shown.end; x += lanes<V>)
                store(line() + x, (*haze)(load<V>(texels + x)));
            if (haze != nullptr) texels = line();
            row.paint(columns, columns_of(piece.solid.cut(used_)).cut(opaque), [=](std::ptrdiff_t x) PSEUDO3D_STEP {
                const auto [here, after] = ordered_pairs<V>(texels, indices + x);
                return mixed(here, load<V>(firsts + x), after, load<V>(seconds + x));
            });
        }
    }

    /// Room for line_length texels, which others may use between two blits.
    [[nodiscard]] Pixel* line() { return line_.data(); }

private:
    /// The taps of the inner columns, which are evenly spaced. The walk has 16 more bits, so that it does not drift.
    void tap_evenly(const Axis& across) {
        Pixel *indices = indices_.data(), *firsts = firsts_.data(), *seconds = seconds_.data();
        const auto [first, end] = inner_;
        std::int64_t place = std::int64_t{across.place(first)} * 65536;
        const auto step = (std::int64_t{across.place(end - 1)} * 65536 - place) / std::max<int>(end - 1 - first, 1);
        const auto ahead = [step](int count) { return static_cast<Pixel>(step * count / 65536); };
        const Four offsets = four(0, ahead(1), ahead(2), ahead(3)), fraction = four(across.crisp ? 0 : 0xffff);
        for (int x = first; x < end; x += 4, place += 4 * step) {
            const Four at = four(static_cast<Pixel>(place >> 16)) + offsets;
            const Weights second = twice(((at & fraction) + four(128)) >> 8);
            store(indices + x, at >> 16);
            store(firsts + x, rest_of(second));
            store(seconds + x, second);
        }
    }

    void find_starts(Range columns, bool few_rows) {
        int* starts = starts_.data();
        const auto index = [&](int x) { return static_cast<int>(indices_.data()[x]); };
        const int first = index(columns.first), last = index(columns.end - 1);
        for (int x = columns.first, reached = first; x < columns.end && !few_rows; ++x) {
            while (reached < index(x)) starts[++reached] = x;
            while (reached > index(x)) starts[reached--] = x;
        }
        used_ = {std::min<int>(first, last), std::max<int>(first, last) + 1};
        starts[used_.first] = first <= last ? columns.first : columns.end;
        starts[used_.end] = first <= last ? columns.end : columns.first;
        few_rows_ = few_rows;
    }

    [[nodiscard]] Range columns_of(Range indices) const {
        const int a = starts_.data()[indices.first], b = starts_.data()[indices.end];
        return {std::min<int>(a, b), std::max<int>(a, b)};
    }

    std::vector<Pixel> indices_, firsts_, seconds_; ///< the Tap of each column
    std::vector<int> starts_;                       ///< by Tap::index: where columns pass between it and the one before
    std::vector<Pixel> line_;
    Range used_, inner_; ///< the values of Tap::index, and the columns that are sure to be wholly covered
    bool few_rows_ = false;
};

// ==== Patches ====================================================================================================

/// A number at each pixel of a row: origin + step * x, which may overflow.
struct Walk {
    Pixel origin = 0, step = 0;

    /// The walk that has `value` at pixel `x`.
    Walk(int x, std::int64_t value, std::int64_t change)
        : origin{static_cast<Pixel>(value - change * x)}, step{static_cast<Pixel>(change)} {}

    [[nodiscard]] Pixel at(int x) const { return origin + step * static_cast<Pixel>(x); }

    /// Its values from pixel `x` on.
    template <Vector V = Four>
    [[nodiscard]] PSEUDO3D_STEP V from(int x) const {
        return every<V>(at(x)) + multiples<V>(step);
    }
};

/// How much of u or v one pixel of a patch spans, on average.
[[nodiscard]] inline double span_of(const Patch& patch, float Corner::* value) {
    const auto diagonal = [&](std::size_t i, auto field) { return double{patch[i + 2].*field} - patch[i].*field; };
    const auto cross = [&](auto a, auto b) {
        return std::abs(diagonal(0, a) * diagonal(1, b) - diagonal(1, a) * diagonal(0, b));
    };
    return std::max<double>(cross(value, &Corner::x), cross(value, &Corner::y)) /
           (cross(&Corner::x, &Corner::y) + 1e-9);
}

/// Calls `paint(range, colors)` for a row in parts so short that premultiplied colour is linear to half a shade.
template <class Paint>
inline void in_gradients(const PatchRow& run, Paint paint) {
    const float change = std::max<float>({std::abs(run.step[2]), std::abs(run.step[3]), std::abs(run.step[4])});
    const float bend = change * std::abs(run.step[5]), count = static_cast<float>(run.right - run.left);
    const int length = bend * count * count > 510 ? 1 + static_cast<int>(std::sqrt(510 / bend)) : max_pixels;
    const bool opaque = run.start[5] >= 255 && run.step[5] == 0;
    const auto color_at = [&](int x) {
        const auto value = [&](std::size_t i) {
            return std::clamp<float>(run.start[i] + run.step[i] * static_cast<float>(x - run.left), 0, 255);
        };
        if (opaque) {
            const auto channel = [&](std::size_t i) {
                return static_cast<std::uint8_t>(static_cast<int>(2 * value(i) + 1) >> 1);
            };
            return premultiplied({channel(2), channel(3), channel(4)});
        }
        const auto channel = [twice_opacity = value(5) * (2.0f / 255)](float full, int most) {
            return static_cast<std::uint8_t>(std::min<int>((static_cast<int>(full * twice_opacity) + 1) >> 1, most));
        };
        const std::uint8_t a = channel(255, 255); // a channel that rounded to more would overflow when blended
        const Color color{channel(value(2), a), channel(value(3), a), channel(value(4), a), a};
        return load<Pixel>(&color);
    };
    for (int first = run.left; first < run.right; first += length) {
        const int last = std::min<int>(first + length, run.right) - 1;
        const Channels from = widened(four(color_at(first))), slope = widened(four(color_at(last))) - from;
        const Channels base = from * weights(whole) + widened(four(halfway));
        const Walk along{first, 0, twice(static_cast<Pixel>(65535 / std::max<int>(last - first, 1)))};
        paint(Range{first, last + 1}, [&](int x) { return narrowed(base + slope * high_bytes(along.from(x))); });
    }
}

/// Gives the texels that a row shows, from any pixel on.
template <Vector V, bool Crisp>
struct Sampling {
    const Pixel* from = nullptr;
    Pixel stride = 0, last = 0; ///< the second is the greatest index that may be read
    Walk u, v;

    Sampling(const Level& level, const Walk& across, const Walk& down)
        : from{level.row(0)}, stride{static_cast<Pixel>(level.start(1))},
          last{static_cast<Pixel>(level.start(level.height + (Crisp ? 2 : 1))) - 1}, u{across}, v{down} {}

    [[nodiscard]] PSEUDO3D_STEP V operator()(int x) const {
        const auto at =
            places<V>([this](int k) { return std::min<Pixel>((v.at(k) >> 16U) * stride + (u.at(k) >> 16U), last); }, x);
        if constexpr (Crisp)
            return nearest(from, at.data());
        else
            return bilinear(from, stride, at.data(), fractions(u.from<V>(x)), fractions(v.from<V>(x)));
    }
};

/// What the rows of a textured Patch share.
struct Texture {
    const Level* level = nullptr;
    Pixel* line = nullptr;       ///< room for mix_rows()
    std::optional<Pixel> tint{}; ///< if it is the same at every corner
    Range solid{};
    bool crisp = false;
    const Haze* haze = nullptr; ///< only where there is no `tint`

    PSEUDO3D_KERNEL void draw(Row row, const PatchRow& run) const {
        const Walk u = walk(run, 0, level->width), v = walk(run, 1, level->height);
        const Range range{run.left, run.right};
        if (tint && crisp) return draw_tinted(row, range, Sampling<Four, true>{*level, u, v});
        if (tint && v.step == 0) return draw_level(row, range, u, v.origin);
        if (tint)
            return with_widest([&]<Vector V>(V)
                                   PSEUDO3D_STEP { draw_tinted(row, range, Sampling<V, false>{*level, u, v}); });
        const Sampling<Four, true> sharp{*level, u, v};
        const Sampling<Four, false> smooth{*level, u, v};
        in_gradients(run, [&](Range part, const auto& colors) {
            row.paint(part, solid, [&](int x) PSEUDO3D_STEP {
                const Four lit = tinted(crisp ? sharp(x) : smooth(x), strengths(colors(x)));
                return haze == nullptr ? lit : (*haze)(lit);
            });
        });
    }

    template <std::invocable<int> Texels, Vector V = std::invoke_result_t<Texels, int>>
    PSEUDO3D_STEP void draw_tinted(Row row, Range range, const Texels& texels) const {
        const auto by = strengths(every<V>(tint.value_or(0)));
        row.paint(range, solid, [&, plain = tint == ~Pixel{}](int x) PSEUDO3D_STEP {
            const V shown = texels(x);
            return plain ? shown : tinted(shown, by);
        });
    }

    /// u or v along a row. Rounding in a thin triangle can lead far outside the level, so the step is cut to fit.
    [[nodiscard]] Walk walk(const PatchRow& run, std::size_t i, int size) const {
        const int start = place_of(std::clamp<float>(run.start[i], 0, 1), size, crisp);
        const int step = static_cast<int>(std::clamp<float>(run.step[i], -1, 1) * static_cast<float>(size * 65536));
        const std::int64_t steps = run.right - run.left - 1, end = start + step * steps;
        const std::int64_t kept = std::clamp<std::int64_t>(end, 0, (size << 16) + (crisp ? 131071 : 65535));
        return {run.left, start, kept == end ? step : (kept - start) / steps};
    }

    /// A row that runs level through the image, as on the ground, needs its two rows of texels mixed only once.
    void draw_level(Row row, Range range, const Walk& u, Pixel v) const {
        const auto at = [u, last = static_cast<Pixel>(level->width)](int x) {
            return std::min<Pixel>(u.at(x) >> 16U, last);
        };
        const auto a = static_cast<int>(at(range.first)), b = static_cast<int>(at(range.end - 1));
        const Pixel below = v >> 8U & 255U;
        const Pixel* from = mix_rows<Four>(*level, {static_cast<int>(v >> 16U), whole - below, below}, tint.value_or(0),
                                           {std::min<int>(a, b), std::max<int>(a, b) + 1}, line);
        row.paint(range, solid, [&](int x) PSEUDO3D_STEP {
            const Weights second = fractions(u.from(x));
            return linear(from, places<Four>(at, x).data(), rest_of(second), second);
        });
    }
};

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_IMAGES_HPP
