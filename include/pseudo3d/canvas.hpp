// pseudo3d/canvas.hpp: a small software Painter that draws into your pixels, with no library behind it.
//
//     std::vector<p3::Color> pixels(1280 * 720);
//     p3::Canvas canvas{pixels, 1280, 720};
//     canvas.set_image(tree_id, tree_pixels, 256, 512);
//     p3::paint(frame, p3::Theme{}, canvas);
//
// Edges are antialiased by the area they cover, and images are filtered, from smaller copies when they are far
// away. set_crisp() turns both off for pixel art. Shapes that meet on whole rows or columns show no seam.
//
// Pixels are red, green, blue and opacity, top row first. An opaque canvas stays opaque; one that was cleared to a
// translucent colour holds premultiplied colours. Drawing clips to the canvas, never allocates or throws, and skips
// a shape that has a number which is not finite. One thread uses a Canvas at a time.
//
// Limits. 16,384 pixels a side, for the canvas and for each image. An image takes about 20 bytes a texel.

#ifndef PSEUDO3D_CANVAS_HPP
#define PSEUDO3D_CANVAS_HPP

#include "road.hpp"
#include "shapes.hpp"

#include <bit>

namespace pseudo3d {
namespace canvas_detail {

// ==== One pixel at a time ========================================================================================

using Pixel = std::uint32_t; ///< the bytes of a Color, premultiplied
using Wide = std::uint64_t;  ///< the same with 16 bits a channel, so that one product weighs all four

inline constexpr Pixel whole = 256; ///< the weight that changes nothing
inline constexpr unsigned alpha_shift = std::endian::native == std::endian::little ? 24 : 0;

template <class T>
[[nodiscard]] inline T load(const void* from) {
    T value;
    std::memcpy(static_cast<void*>(&value), from, sizeof value);
    return value;
}

template <class T>
inline void store(void* to, const T& value) {
    std::memcpy(to, &value, sizeof value);
}

[[nodiscard]] inline Pixel premultiplied(Color color) {
    const auto channel = [a = color.a](int value) { return static_cast<std::uint8_t>((value * a + 127) / 255); };
    if (color.a != 255) color = {channel(color.r), channel(color.g), channel(color.b), color.a};
    return load<Pixel>(&color);
}

[[nodiscard]] inline Pixel alpha(Pixel pixel) { return (pixel >> alpha_shift) & 255U; }

/// A share, 0 to 1, as a weight.
[[nodiscard]] inline Pixel as_weight(double share) {
    return static_cast<Pixel>(static_cast<int>(share * (2 * whole)) + 1) / 2;
}

/// A channel, 0 to 255, as a weight, 0 to `whole`.
[[nodiscard]] inline Pixel as_weight(Pixel channel) { return channel + (channel >> 7U); }

[[nodiscard]] inline Wide weighed(Pixel pixel, Pixel weight) {
    return ((pixel | Wide{pixel} << 24U) & 0x00ff'00ff'00ff'00ffU) * weight;
}

/// The pixel that a sum of weighed() ones makes.
[[nodiscard]] inline Pixel rounded(Wide sum) {
    sum = ((sum + 0x0080'0080'0080'0080U) >> 8U) & 0x00ff'00ff'00ff'00ffU;
    return static_cast<Pixel>(sum | sum >> 24U);
}

inline void blend(Color* to, Pixel pixel) {
    if (alpha(pixel) != 255) pixel += rounded(weighed(load<Pixel>(to), whole - as_weight(alpha(pixel))));
    store(to, pixel);
}

// ==== Four pixels at a time ======================================================================================
// Written so that GCC and clang make vector code of it at plain -O2: fixed loops over local copies, in 16 bits.

using Lane = std::uint16_t; ///< two channels of a pixel, or a weight for both

struct Four {
    std::array<Lane, 8> lanes{};
    ~Four() {} // NOLINT(modernize-use-equals-default): or clang passes it around in two integer registers
    Four() = default;
    Four(const Four&) = default;
    Four& operator=(const Four&) = default;
    [[nodiscard]] Lane operator[](std::size_t i) const { return lanes[i]; }
};

/// The eight lanes or four pixels that `item(i)` gives.
template <class T, std::invocable<std::size_t> Item>
[[nodiscard]] inline Four each(Item item) {
    std::array<T, sizeof(Four) / sizeof(T)> items{};
#if defined(__clang__)
#pragma nounroll // it vectorises a loop far better than the same loop unrolled
#endif
    for (std::size_t i = 0; i < sizeof(Four) / sizeof(T); ++i) items[i] = static_cast<T>(item(i));
    return load<Four>(&items);
}

[[nodiscard]] inline Four four(Pixel a, Pixel b, Pixel c, Pixel d) {
    const std::array pixels{a, b, c, d};
    return load<Four>(&pixels);
}

[[nodiscard]] inline Four four(Pixel pixel) { return four(pixel, pixel, pixel, pixel); }

/// A weight for both lanes of a pixel.
[[nodiscard]] inline Pixel twice(Pixel weight) { return weight | weight << 16U; }

[[nodiscard]] inline Lane low(Lane lane, Lane weight = 1) {
    return static_cast<Lane>(static_cast<Lane>(lane & 255U) * weight);
}
[[nodiscard]] inline Lane high(Lane lane, Lane weight = 1) {
    return static_cast<Lane>(static_cast<Lane>(lane >> 8U) * weight);
}

/// The lane that two sums of weighed channels make.
[[nodiscard]] inline Lane rounded(Lane low_sum, Lane high_sum) {
    return high(static_cast<Lane>(low_sum + 128)) | static_cast<Lane>((high_sum + 128U) & 0xff00U);
}

[[nodiscard]] inline Four mixed(const Four& a, const Four& of_a, const Four& b, const Four& of_b) {
    return each<Lane>([&](std::size_t i) {
        return rounded(static_cast<Lane>(low(a[i], of_a[i]) + low(b[i], of_b[i])),
                       static_cast<Lane>(high(a[i], of_a[i]) + high(b[i], of_b[i])));
    });
}

[[nodiscard]] inline Four between(const Four& a, const Four& b, const Four& weight) {
    return mixed(a, each<Lane>([&](std::size_t i) { return whole - weight[i]; }), b, weight);
}

/// Each channel times the same channel of `tint`.
[[nodiscard]] inline Four tinted(const Four& a, const Four& tint) {
    const auto weight = [](Lane channel) { return static_cast<Lane>(channel + (channel >> 7U)); };
    return each<Lane>(
        [&](std::size_t i) { return rounded(low(a[i], weight(low(tint[i]))), high(a[i], weight(high(tint[i])))); });
}

[[nodiscard]] inline Four over(const Four& above, const Four& below) {
    const auto pixels = load<std::array<Pixel, 4>>(&above);
    const Four rest = each<Pixel>([&](std::size_t i) { return twice(whole - as_weight(alpha(pixels[i]))); });
    return each<Lane>(
        [&](std::size_t i) { return above[i] + rounded(low(below[i], rest[i]), high(below[i], rest[i])); });
}

/// Blends `count` pixels onto `to`. `source(i)` gives the four from i on, of which the last few may be unused.
template <std::invocable<int> Source>
inline void blend_run(Color* to, int count, bool opaque, Source source) {
    for (int i = 0; i < count; i += 4) {
        const Four above = source(i);
        if (i + 4 > count) {
            const auto last = load<std::array<Pixel, 4>>(&above);
            for (std::size_t k = 0; i < count; ++i, ++k) blend(to + i, last[k]);
        } else if (opaque) {
            store(to + i, above);
        } else {
            store(to + i, over(above, load<Four>(to + i)));
        }
    }
}

inline void set_run(Color* to, int count, Pixel pixel) {
    const Four same = four(pixel);
    int i = 0;
    for (; i + 16 <= count; i += 16) {
        store(to + i, same);
        store(to + i + 4, same);
        store(to + i + 8, same);
        store(to + i + 12, same);
    }
    for (; i + 4 <= count; i += 4) store(to + i, same);
    for (; i < count; ++i) store(to + i, pixel);
}

inline void fill_run(Color* to, int count, Pixel pixel) {
    if (alpha(pixel) == 255)
        set_run(to, count, pixel);
    else if (pixel != 0)
        blend_run(to, count, false, [pixel](int) { return four(pixel); });
}

// ==== Flat colours ===============================================================================================

/// The pixels, of `limit` in a line, that `from` to `to` touches or, if `crisp`, whose centres it holds: the first,
/// and one past the last.
[[nodiscard]] inline std::pair<int, int> pixels_between(double from, double to, int limit, bool crisp) {
    const auto a = static_cast<float>(std::clamp<double>(from, 0, limit)),
               b = static_cast<float>(std::clamp<double>(to, 0, limit));
    return crisp ? std::pair{pixel_from(a), pixel_from(b)} : std::pair{static_cast<int>(a), round_up(b)};
}

/// Where a border crosses one row: from x = `least` to `most`, in pixels `first` to `end` - 1.
struct Crossing {
    double least = 0, most = 0;
    int first = 0, end = 0;

    /// The share of pixel `x` that lies to its left, as a weight.
    [[nodiscard]] Pixel weight(double x) const {
        const double from = std::clamp(x, least, most), to = std::clamp(x + 1, least, most);
        const double slanted = to > from ? (to - from) * (most - (from + to) / 2) / (most - least) : 0;
        return as_weight(std::clamp<double>(from - x + slanted, 0, 1));
    }
};

/// One row of abutting colours. `crossing(k)` and `color(k)` give border k and the colour to its right; past the
/// last of `count` borders they give the row's end and nothing. Each pixel is blended once, so there is no seam.
template <std::invocable<std::size_t> Crossings, std::invocable<std::size_t> Colors>
inline void fill_row(Color* row, std::size_t count, Crossings crossing, Colors color) {
    Crossing next = crossing(0);
    Pixel after = 0;
    int x = next.first;
    for (std::size_t k = 0; k < count; ++k) {
        const Crossing here = std::exchange(next, crossing(k + 1));
        const Pixel before = std::exchange(after, color(k));
        if (x < here.first) fill_run(row + x, here.first - x, before);
        for (x = std::max<int>(x, here.first); x < here.end; ++x) {
            Pixel used = here.weight(x), last = after;
            Wide sum = weighed(before, used);
            for (std::size_t j = k + 1; next.first <= x && crossing(j).first <= x; ++j) { // more borders in the pixel
                const Pixel reached = std::max<Pixel>(used, crossing(j).weight(x));
                sum += weighed(std::exchange(last, color(j)), reached - used);
                used = reached;
            }
            blend(row + x, rounded(sum + weighed(last, whole - used)));
        }
    }
}

// ==== Images =====================================================================================================

/// An image at one size, inside a frame that repeats its edges: texel (0, 0) is row(1)[1].
struct Level {
    int width = 0, height = 0;
    std::vector<Pixel> texels;
    std::vector<std::uint8_t> repeats; ///< how many of the texels after each one equal it

    template <std::invocable<int, int> Texel>
    Level(int columns, int rows, Texel texel)
        : width{columns}, height{rows}, texels(start(rows + 2)), repeats(texels.size()) {
        Pixel* to = texels.data();
        for (int y = -1; y <= height; ++y)
            for (int x = -1; x <= width; ++x) *to++ = texel(std::clamp(x, 0, width - 1), std::clamp(y, 0, height - 1));
        for (std::size_t i = texels.size() - 1; i > 0; --i)
            if (texels[i - 1] == texels[i])
                repeats[i - 1] = static_cast<std::uint8_t>(std::min<int>(repeats[i] + 1, 255));
    }

    [[nodiscard]] std::size_t start(int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width + 2);
    }
    [[nodiscard]] const Pixel* row(int y) const { return texels.data() + start(y); }

    /// Half as wide or half as high, rounded up. Each texel is the mean of the area that it stands for.
    [[nodiscard]] Level halved(bool across) const {
        const int from = across ? width : height, to = (from + 1) / 2;
        const auto mean = [&](int x, int y) {
            const int begin = (across ? x : y) * from;
            Wide sum = 0;
            Pixel used = 0;
            for (int i = begin / to + 1; used < whole; ++i) {
                const Pixel reached = std::min<Pixel>(static_cast<Pixel>((i * to - begin) * 256 / from), whole);
                sum += weighed(across ? row(y + 1)[i] : row(i)[x + 1], reached - used);
                used = reached;
            }
            return rounded(sum);
        };
        return {across ? to : width, across ? height : to, mean};
    }
};

/// Width and height are halved apart, so that ground and walls, which shrink one way only, stay sharp the other.
struct Image {
    int id = 0;
    bool opaque = false;
    std::vector<std::vector<Level>> levels; ///< by halvings of the height, then of the width

    Image(int name, Level full) : id{name} {
        opaque = std::all_of(full.texels.begin(), full.texels.end(), [](Pixel texel) { return alpha(texel) == 255; });
        levels.emplace_back().push_back(std::move(full));
        while (levels.back()[0].height > 1) {
            Level lower = levels.back()[0].halved(false);
            levels.emplace_back().push_back(std::move(lower));
        }
        for (std::vector<Level>& widths : levels)
            while (widths.back().width > 1) widths.push_back(widths.back().halved(true));
    }

    /// The largest level of which a pixel that spans this much of u and v takes in at most 1.5 texels each way.
    [[nodiscard]] const Level& level(double u, double v) const {
        std::size_t x = 0, y = 0;
        while (y + 1 < levels.size() && v * levels[y][0].height > 1.5) ++y;
        while (x + 1 < levels[y].size() && u * levels[y][x].width > 1.5) ++x;
        return levels[y][x];
    }
};

/// Where `share` (0 to 1) of `size` texels lies in a Level's frame, with 16 bits of fraction. The whole part names
/// the nearest texel if `crisp`, or else the first of the two to mix.
[[nodiscard]] inline int place_of(double share, int size, bool crisp) {
    return static_cast<int>(share * size * 65536) + (crisp ? 65536 : 32768);
}

/// Mixes the texel at each of four places with the one after it.
[[nodiscard]] inline Four gather(const Pixel* a, const Pixel* b, const Pixel* c, const Pixel* d, const Four& of_first,
                                 const Four& of_second) {
    return mixed(four(a[0], b[0], c[0], d[0]), of_first, four(a[1], b[1], c[1], d[1]), of_second);
}

// ==== Blits ======================================================================================================

/// What a row or column of pixels takes from a Level: two neighbours, weighed by nearness and by what is covered.
struct Tap {
    int index = 0;
    Pixel first = 0, second = 0;
};

/// One direction of a Blit: pixels `from` to `to` show `start` to `finish` of an image `size` texels long.
struct Axis {
    double from = 0, to = 0, start = 0, finish = 0;
    int size = 0;
    bool crisp = false;
    double rate = (finish - start) / (to - from);

    [[nodiscard]] Tap tap(double pixel) const {
        const double share = start + rate * (std::clamp(pixel + 0.5, from, to) - from);
        const int place = place_of(std::clamp<double>(share, 0, 1), size, crisp);
        if (crisp) return {std::min<int>(place >> 16, size), whole, 0};
        const Pixel covered = as_weight(std::min<double>(pixel + 1, to) - std::max<double>(pixel, from));
        const Pixel second = (static_cast<Pixel>(place & 0xffff) * covered + 32768) >> 16U;
        return {place >> 16, covered - second, second};
    }
};

/// Draws blits. Each row of texels is stretched once, then mixed with its neighbour for each row of pixels.
class Scaler {
public:
    /// Makes room for the widest canvas, so that nothing later allocates.
    void prepare() {
        for (auto* buffer : {&indices_, &firsts_, &seconds_, &lines_[0].pixels, &lines_[1].pixels})
            buffer->resize(max_pixels + group);
        for (Line& line : lines_) line.kinds.resize(max_pixels / group);
    }

    /// Starts a blit over `count` columns from `left` on.
    void begin(const Level& level, const Axis& across, int left, int count, Color tint) {
        level_ = &level;
        count_ = static_cast<std::size_t>(count + 3) / 4 * 4;
        tint_ = premultiplied(tint);
        for (Line& line : lines_) line.y = -1;
        for (int i = 0; i < static_cast<int>(count_); ++i) {
            const Tap tap = across.tap(left + std::min<int>(i, count - 1));
            indices_.data()[i] = static_cast<Pixel>(tap.index);
            firsts_.data()[i] = i < count ? twice(tap.first) : 0;
            seconds_.data()[i] = i < count ? twice(tap.second) : 0;
        }
    }

    /// Draws one row. If there is `room`, it ends on a whole Four with pixels that change nothing.
    void draw(Color* to, int room, const Tap& down) {
        const Line &upper = line(down.index), &lower = down.second == 0 ? upper : line(down.index + 1);
        const Four of_upper = four(twice(down.first)), of_lower = four(twice(down.second));
        const int count = std::min<int>(static_cast<int>(count_), room);
        const bool covered = down.first + down.second == whole;
        for (int x = 0, end = 0; x < count; x = end) {
            const auto kind_at = [&](int i) { return upper.kinds.data()[i / group] & lower.kinds.data()[i / group]; };
            const Pixel *a = upper.pixels.data() + x, *b = lower.pixels.data() + x;
            const Pixel kind = kind_at(x);
            const auto alike = [&](int i) {
                return kind_at(i) == kind && (!(kind & flat) || (a[i - x] == *a && b[i - x] == *b));
            };
            for (end = x + group; end < count && alike(end);) end += group;
            const int length = std::min<int>(end, count) - x;
            if (kind & flat)
                fill_run(to + x, length, rounded(weighed(*a, down.first) + weighed(*b, down.second)));
            else
                blend_run(to + x, length, covered && kind == opaque,
                          [&](int i) { return mixed(load<Four>(a + i), of_upper, load<Four>(b + i), of_lower); });
        }
    }

private:
    static constexpr int group = 16; ///< pixels that share a kind
    static constexpr Pixel flat = 1, opaque = 2;

    struct Line {
        int y = -1;
        std::vector<Pixel> pixels, kinds;
    };

    const Line& line(int y) {
        Line& kept = lines_[static_cast<std::size_t>(y) % 2];
        if (kept.y != y) stretch(y, kept);
        return kept;
    }

    void stretch(int y, Line& line) const {
        line.y = y;
        const Pixel *texels = level_->row(y), *indices = indices_.data(), *firsts = firsts_.data(),
                    *seconds = seconds_.data();
        const std::uint8_t* repeats = level_->repeats.data() + level_->start(y);
        Pixel *to = line.pixels.data(), *kind = line.kinds.data();
        const Pixel tint = tint_;
        for (std::size_t x = 0, count = count_; x < count; x += group) {
            const std::size_t last = std::min<std::size_t>(x + group, count) - 1;
            const Pixel least = std::min<Pixel>(indices[x], indices[last]),
                        most = std::max<Pixel>(indices[x], indices[last]);
            const auto covered = [&](std::size_t i) { return firsts[i] + seconds[i] == twice(whole); };
            if (repeats[least] > most - least && (texels[least] == 0 || (covered(x) && covered(last)))) {
                const Four same = tinted(four(texels[least]), four(tint));
                for (std::size_t i = x; i <= last; i += 4) store(to + i, same);
                *kind++ = alpha(load<Pixel>(&same)) == 255 ? flat | opaque : flat;
                continue;
            }
            Wide shared = ~Wide{};
            for (std::size_t i = x; i <= last; i += 4) {
                const Four pixels = gather(texels + indices[i], texels + indices[i + 1], texels + indices[i + 2],
                                           texels + indices[i + 3], load<Four>(firsts + i), load<Four>(seconds + i));
                store(to + i, tint == ~Pixel{} ? pixels : tinted(pixels, four(tint)));
                shared &= load<Wide>(to + i) & load<Wide>(to + i + 2);
            }
            *kind++ = alpha(static_cast<Pixel>(shared & shared >> 32U)) == 255 ? opaque : 0;
        }
    }

    const Level* level_ = nullptr;
    std::size_t count_ = 0;
    Pixel tint_ = 0;
    std::vector<Pixel> indices_, firsts_, seconds_; ///< the Tap of each column
    std::array<Line, 2> lines_;                     ///< the last even and the last odd row of texels
};

// ==== Patches ====================================================================================================

/// A number with 16 bits of fraction, at each pixel of a row. It wraps, harmlessly, past the row's end.
struct Walk {
    Pixel start = 0, step = 0;

    /// From `first` at pixel 0 toward `last`, which it never passes, at pixel 1 / `rate`.
    Walk(int first, int last, double rate)
        : start{static_cast<Pixel>(first)}, step{static_cast<Pixel>(static_cast<int>((last - first) * rate))} {}

    [[nodiscard]] Pixel at(int i) const { return start + step * static_cast<Pixel>(i); }

    /// The fractions at the four pixels from `i` on, as weights.
    [[nodiscard]] Four weights(int i) const {
        static constexpr std::array<Lane, 8> ahead{0, 0, 1, 1, 2, 2, 3, 3};
        const auto first = static_cast<Lane>(at(i)), unit = static_cast<Lane>(step);
        return each<Lane>([&](std::size_t k) { return high(static_cast<Lane>(first + ahead[k] * unit)); });
    }
};

/// Draws the rows of one Patch.
class Shader {
public:
    Shader(const Patch& patch, const Image* image, bool crisp) : crisp_{crisp}, color_{premultiplied(patch[0].color)} {
        opaque_ = !image || image->opaque;
        for (const Corner& corner : patch) {
            even_ = even_ && corner.color == patch[0].color;
            opaque_ = opaque_ && corner.color.a == 255;
        }
        if (image)
            level_ =
                crisp ? image->levels[0].data() : &image->level(span_of(patch, &Corner::u), span_of(patch, &Corner::v));
    }

    /// Draws pixels `left` to `right` - 1 of `run`, in halves until they can be stepped through in straight lines.
    void draw(Color* row, const PatchRow& run, int left, int right) const { // NOLINT(misc-no-recursion): 14 deep
        const int count = right - left;
        const auto ends = [&](std::size_t i) {
            const float first = run.start[i] + run.step[i] * static_cast<float>(left - run.left);
            return std::array{first, first + run.step[i] * static_cast<float>(count - 1)};
        };
        auto u = ends(0), v = ends(1);
        const auto inside = [](float share) { return within(share, 0, 1); };
        const bool clamped = level_ && !(inside(u[0]) && inside(u[1]) && inside(v[0]) && inside(v[1]));
        if (count > 1 && (clamped || (!even_ && bends(run, count)))) {
            draw(row, run, left, left + count / 2);
            return draw(row, run, left + count / 2, right);
        }
        if (clamped) {
            u.fill(limited(u[0], 0, 1));
            v.fill(limited(v[0], 0, 1));
        }
        const auto color = [&](std::size_t end) {
            const auto channel = [&](std::size_t i) {
                return static_cast<std::uint8_t>(limited(ends(i)[end] + 0.5f, 0, 255));
            };
            return even_ ? color_ : premultiplied({channel(2), channel(3), channel(4), channel(5)});
        };
        const double rate = 1.0 / std::max<int>(count - 1, 1);
        const Pixel first = color(0), last = color(1);
        const Walk along{0, 65535, rate};
        const auto tint = [first, last, along](int i) { return between(four(first), four(last), along.weights(i)); };
        if (!level_)
            return first == last ? fill_run(row + left, count, first) : blend_run(row + left, count, opaque_, tint);

        const auto walk = [&](const std::array<float, 2>& shares, int size) {
            return Walk{place_of(shares[0], size, crisp_), place_of(shares[1], size, crisp_), rate};
        };
        const Walk x = walk(u, level_->width), y = walk(v, level_->height);
        const Pixel* texels = level_->row(0);
        const std::size_t stride = level_->start(1);
        const auto texel = [=](int i) {
            i = std::min<int>(i, count - 1);
            return texels + (y.at(i) >> 16U) * stride + (x.at(i) >> 16U);
        };
        const auto put = [&](auto source) {
            blend_run(row + left, count, opaque_, [=](int i) {
                const Four pixels = source(i);
                return (first & last) == ~Pixel{} ? pixels : tinted(pixels, first == last ? four(first) : tint(i));
            });
        };
        if (crisp_) return put([=](int i) { return four(*texel(i), *texel(i + 1), *texel(i + 2), *texel(i + 3)); });
        put([=](int i) {
            const Pixel *a = texel(i), *b = texel(i + 1), *c = texel(i + 2), *d = texel(i + 3);
            const Four second = x.weights(i), rest = each<Lane>([&](std::size_t k) { return whole - second[k]; });
            return between(gather(a, b, c, d, rest, second),
                           gather(a + stride, b + stride, c + stride, d + stride, rest, second), y.weights(i));
        });
    }

private:
    /// How much of u or v one pixel spans, on average.
    [[nodiscard]] static double span_of(const Patch& patch, float Corner::* value) {
        const auto diagonal = [&](std::size_t i, float Corner::* field) {
            return double{patch[i + 2].*field} - patch[i].*field;
        };
        const auto cross = [&](float Corner::* a, float Corner::* b) {
            return diagonal(0, a) * diagonal(1, b) - diagonal(1, a) * diagonal(0, b);
        };
        const double area = std::max<double>(std::abs(cross(&Corner::x, &Corner::y)), 1e-9);
        return std::max<double>(std::abs(cross(value, &Corner::x)), std::abs(cross(value, &Corner::y))) / area;
    }

    /// Whether colour times opacity strays from a straight line by more than half a shade over `count` pixels.
    [[nodiscard]] static bool bends(const PatchRow& run, int count) {
        const float color = std::max<float>({std::abs(run.step[2]), std::abs(run.step[3]), std::abs(run.step[4])});
        return color * std::abs(run.step[5]) * static_cast<float>(count * count) > 2 * 255;
    }

    const Level* level_ = nullptr;
    bool crisp_ = false, even_ = true, opaque_ = true;
    Pixel color_ = 0;
};

} // namespace canvas_detail

/// A Painter over pixels that you own, which must outlive it or be replaced with set_target().
class Canvas {
public:
    /// As set_target().
    Canvas(std::span<Color> pixels, int width, int height, std::optional<int> stride = {}) {
        set_target(pixels, width, height, stride);
    }

    /// Why set_target() or set_image() would refuse these pixels; empty if they would not.
    [[nodiscard]] static std::string error_in(std::span<const Color> pixels, int width, int height,
                                              std::optional<int> stride = {}) {
        Checker checker;
        checker.item("canvas").range("width", width, 1, max_pixels).range("height", height, 1, max_pixels);
        checker.range("stride", stride.value_or(width), width, 1 << 30);
        const double needed = (height - 1.0) * stride.value_or(width) + width,
                     given = static_cast<double>(pixels.size());
        if (given < needed)
            checker.fail(Checker::text(given) + " pixels given; this size needs " + Checker::text(needed));
        return checker.error();
    }

    /// Draws into `pixels` from now on, keeping the images. Each side is 1 to max_pixels. Rows start `stride` pixels
    /// apart, `width` if left out, and what lies between them is never touched. Refuses an error_in() these, and
    /// keeps the old target. Allocates nothing.
    void set_target(std::span<Color> pixels, int width, int height, std::optional<int> stride = {}) {
        refuse(error_in(pixels, width, height, stride));
        pixels_ = pixels.data();
        width_ = width;
        height_ = height;
        stride_ = stride.value_or(width);
    }

    /// Copies `pixels`, which are not premultiplied, as the image that any int `id` names from now on. Refuses an
    /// error_in() these, and keeps the old image.
    void set_image(int id, std::span<const Color> pixels, int width, int height) {
        refuse(error_in(pixels, width, height));
        const auto texel = [&](int x, int y) { return canvas_detail::premultiplied(pixels.data()[y * width + x]); };
        Image image{id, {width, height, texel}};
        scaler_.prepare();
        const auto place = images_.begin() + rank_of(id);
        if (find(id))
            *place = std::move(image);
        else
            images_.insert(place, std::move(image));
    }

    /// For pixel art: a shape covers the pixels whose centres it holds, and each shows the nearest texel.
    void set_crisp(bool crisp) { crisp_ = crisp; }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// The whole canvas, for Projector::project().
    [[nodiscard]] Viewport viewport() const { return {width_, height_}; }

    /// Sets every pixel to `color`, without blending.
    void clear(Color color) {
        for (int y = 0; y < height_; ++y) canvas_detail::set_run(row(y), width_, canvas_detail::premultiplied(color));
    }

    void fill(const Trapezoid& shape, Color color) {
        const std::array borders{Border{shape.top_left, shape.bottom_left},
                                 Border{shape.top_right, shape.bottom_right}};
        if (drawable(Point{shape.top, shape.bottom})) fill_cells(shape.top, shape.bottom, borders, {&color, 1});
    }

    void fill_band(const Band& band) {
        if (band.borders.size() > band.colors.size())
            fill_cells(band.top, band.bottom, band.borders.first(band.colors.size() + 1), band.colors);
    }

    void draw(const Blit& blit) {
        using canvas_detail::Axis;
        const Image* image = find(blit.id);
        if (!image || !drawable(blit.target) || !drawable(blit.source)) return;
        const Rect &from = blit.source, &to = blit.target;
        Axis across{to.left, to.right, blit.mirrored ? from.right : from.left, blit.mirrored ? from.left : from.right,
                    0,       crisp_};
        Axis down{to.top, to.bottom, from.top, from.bottom, 0, crisp_};
        const auto [left, right] = canvas_detail::pixels_between(to.left, to.right, width_, crisp_);
        const auto [top, bottom] = canvas_detail::pixels_between(to.top, to.bottom, height_, crisp_);
        if (left == right || top == bottom) return;
        const Level& level = crisp_ ? image->levels[0][0] : image->level(std::abs(across.rate), down.rate);
        across.size = level.width;
        down.size = level.height;
        scaler_.begin(level, across, left, right - left, blit.tint);
        for (int y = top; y < bottom; ++y) scaler_.draw(row(y) + left, width_ - left, down.tap(y));
    }

    void fill_patch(const Patch& patch) { shade(patch, nullptr); }

    void draw_patch(int id, const Patch& patch) {
        if (const Image* image = find(id)) shade(patch, image);
    }

private:
    using Image = canvas_detail::Image;
    using Level = canvas_detail::Level;
    using Pixel = canvas_detail::Pixel;

    [[nodiscard]] Color* row(int y) const { return pixels_ + y * stride_; }

    [[nodiscard]] std::ptrdiff_t rank_of(int id) const {
        return std::partition_point(images_.begin(), images_.end(),
                                    [id](const Image& image) { return image.id < id; }) -
               images_.begin();
    }

    [[nodiscard]] const Image* find(int id) const {
        const auto place = images_.begin() + rank_of(id);
        return place != images_.end() && place->id == id ? &*place : nullptr;
    }

    void shade(const Patch& patch, const Image* image) {
        const canvas_detail::Shader shader{patch, image, crisp_};
        scan_patch(patch, viewport().rect(),
                   [&](const PatchRow& run) { shader.draw(row(run.y), run, run.left, run.right); });
    }

    void fill_cells(double top, double bottom, std::span<const Border> borders, std::span<const Color> colors) {
        using namespace canvas_detail;
        const auto sound = [](const Border& border) { return drawable(Point{border.top, border.bottom}); };
        if (top >= bottom || !std::all_of(borders.begin(), borders.end(), sound)) return;
        const double rate = 1 / (bottom - top);
        const auto [first, end] = pixels_between(top, bottom, height_, crisp_);
        for (int y = first; y < end; ++y) {
            const double from = crisp_ ? y + 0.5 : std::max<double>(y, top),
                         to = crisp_ ? from : std::min<double>(y + 1, bottom);
            const double upper = (from - top) * rate, lower = (to - top) * rate;
            const Pixel covered = crisp_ ? whole : as_weight(to - from);
            const auto crossing = [&, width = width_, crisp = crisp_](std::size_t k) -> Crossing {
                if (k >= borders.size()) return {0, 0, width, width};
                const double a = mix<double>(borders[k].top, borders[k].bottom, upper),
                             b = mix<double>(borders[k].top, borders[k].bottom, lower);
                const double least = std::min<double>(a, b), most = std::max<double>(a, b);
                const auto [left, right] = pixels_between(least, most, width, crisp);
                return {least, most, left, right};
            };
            const auto color = [&](std::size_t k) {
                const Pixel pixel = k < colors.size() ? premultiplied(colors[k]) : 0;
                return covered == whole ? pixel : rounded(weighed(pixel, covered));
            };
            fill_row(row(y), borders.size(), crossing, color);
        }
    }

    Color* pixels_ = nullptr;
    int width_ = 0, height_ = 0;
    std::ptrdiff_t stride_ = 0;
    bool crisp_ = false;
    std::vector<Image> images_; ///< in order of id
    canvas_detail::Scaler scaler_;
};

} // namespace pseudo3d

#endif // PSEUDO3D_CANVAS_HPP
