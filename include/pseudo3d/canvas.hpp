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

inline constexpr int whole = 256; ///< the weight that changes nothing
inline constexpr unsigned alpha_shift = std::endian::native == std::endian::little ? 24 : 0;

template <class T>
[[nodiscard]] inline T load(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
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

/// A channel, 0 to 255, as a weight, 0 to `whole`.
[[nodiscard]] inline Pixel as_weight(Pixel channel) { return channel + (channel >> 7U); }

[[nodiscard]] inline Wide weighed(Pixel pixel, int weight) {
    return ((pixel | Wide{pixel} << 24U) & 0x00ff'00ff'00ff'00ffU) * static_cast<Wide>(weight);
}

/// The pixel that a sum of weighed() ones makes.
[[nodiscard]] inline Pixel rounded(Wide sum) {
    sum = ((sum + 0x0080'0080'0080'0080U) >> 8U) & 0x00ff'00ff'00ff'00ffU;
    return static_cast<Pixel>(sum | sum >> 24U);
}

inline void blend(Color* to, Pixel pixel) {
    if (alpha(pixel) != 255)
        pixel += rounded(weighed(load<Pixel>(to), whole - static_cast<int>(as_weight(alpha(pixel)))));
    store(to, pixel);
}

// ==== Four pixels at a time ======================================================================================
// Fixed loops over 16-bit lanes in local copies are what compilers turn into vector code at plain -O2.

using Four = std::array<Pixel, 4>;
using Lanes = std::array<std::uint16_t, 8>; ///< two channels of a pixel in each, or a weight for both

[[nodiscard]] inline Lanes lanes(const Four& four) { return load<Lanes>(&four); }
[[nodiscard]] inline Lanes repeated(Pixel pixel) { return lanes({pixel, pixel, pixel, pixel}); }

/// A weight for both lanes of a pixel.
[[nodiscard]] inline Pixel twice(Pixel weight) { return weight | weight << 16U; }

[[nodiscard]] inline std::uint16_t rounded(int low, int high) {
    return static_cast<std::uint16_t>(static_cast<std::uint16_t>(low + 128) >> 8U | ((high + 128) & 0xff00));
}

[[nodiscard]] inline Lanes between(const Lanes& a, const Lanes& b, const Lanes& weight) {
    Lanes result;
    for (std::size_t i = 0; i < result.size(); ++i) {
        const int rest = whole - weight[i];
        result[i] =
            rounded((a[i] & 255) * rest + (b[i] & 255) * weight[i], (a[i] >> 8) * rest + (b[i] >> 8) * weight[i]);
    }
    return result;
}

/// Each channel times the same channel of `tint`.
[[nodiscard]] inline Lanes tinted(const Lanes& a, const Lanes& tint) {
    Lanes result;
    for (std::size_t i = 0; i < result.size(); ++i) {
        const int low = tint[i] & 255, high = tint[i] >> 8;
        result[i] = rounded((a[i] & 255) * (low + (low >> 7)), (a[i] >> 8) * (high + (high >> 7)));
    }
    return result;
}

[[nodiscard]] inline Lanes over(const Lanes& above, const Lanes& below) {
    auto rest = load<Four>(&above);
    for (Pixel& pixel : rest) pixel = twice(whole - as_weight(alpha(pixel)));
    const Lanes weight = lanes(rest);
    Lanes result;
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i] =
            static_cast<std::uint16_t>(above[i] + rounded((below[i] & 255) * weight[i], (below[i] >> 8) * weight[i]));
    return result;
}

/// Blends `count` pixels onto `to`; `source(i)` gives the four from i on.
template <std::invocable<int> Source>
inline void blend_run(Color* to, int count, Source source) {
    for (int i = 0; i < count; i += 4) {
        const Lanes above = source(i);
        if (i + 4 <= count) {
            store(to + i, over(above, load<Lanes>(to + i)));
        } else {
            const auto last = load<Four>(&above);
            for (int k = i; k < count; ++k) blend(to + k, last[static_cast<std::size_t>(k - i)]);
        }
    }
}

inline void set_run(Color* to, int count, Pixel pixel) {
    const Four four{pixel, pixel, pixel, pixel};
    int i = 0;
    for (; i + 16 <= count; i += 16) {
        store(to + i, four);
        store(to + i + 4, four);
        store(to + i + 8, four);
        store(to + i + 12, four);
    }
    for (; i + 4 <= count; i += 4) store(to + i, four);
    for (; i < count; ++i) store(to + i, pixel);
}

inline void fill_run(Color* to, int count, Pixel pixel) {
    if (alpha(pixel) == 255)
        set_run(to, count, pixel);
    else if (pixel != 0)
        blend_run(to, count, [above = repeated(pixel)](int) { return above; });
}

// ==== Images =====================================================================================================

/// An image at one size. Its last column and row are stored twice, so that every texel has neighbours.
struct Level {
    int width = 0, height = 0;
    std::vector<Pixel> texels;

    template <std::invocable<int, int> Texel>
    Level(int columns, int rows, Texel texel) : width{columns}, height{rows} {
        texels.reserve(start(height + 1));
        for (int y = 0; y <= height; ++y)
            for (int x = 0; x <= width; ++x)
                texels.push_back(texel(std::min<int>(x, width - 1), std::min<int>(y, height - 1)));
    }

    [[nodiscard]] std::size_t start(int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(width + 1);
    }
    [[nodiscard]] const Pixel* row(int y) const { return texels.data() + start(y); }

    /// Half as wide or half as high, rounded up. Each texel is the mean of the area that it stands for.
    [[nodiscard]] Level halved(bool across) const {
        const int from = across ? width : height, to = (from + 1) / 2;
        const auto mean = [&](int x, int y) {
            const int begin = (across ? x : y) * from;
            Wide sum = 0;
            for (int i = begin / to, used = 0; used < whole; ++i) {
                const int reached = std::min<int>(((i + 1) * to - begin) * whole / from, whole);
                sum += weighed(across ? row(y)[i] : row(i)[x], reached - used);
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
    std::vector<std::vector<Level>> levels; ///< by halvings of the height, then of the width

    Image(int name, Level full) : id{name} {
        levels.emplace_back().push_back(std::move(full));
        while (levels.back()[0].height > 1) {
            Level lower = levels.back()[0].halved(false);
            levels.emplace_back().push_back(std::move(lower));
        }
        for (std::vector<Level>& each : levels)
            while (each.back().width > 1) each.push_back(each.back().halved(true));
    }

    /// The largest level of which a pixel that spans this much of u and v takes in at most 1.5 texels each way.
    [[nodiscard]] const Level& level(double u, double v) const {
        std::size_t x = 0, y = 0;
        while (y + 1 < levels.size() && v * levels[y][0].height > 1.5) ++y;
        while (x + 1 < levels[y].size() && u * levels[y][x].width > 1.5) ++x;
        return levels[y][x];
    }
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
        using namespace canvas_detail;
        const Image* image = find(blit.id);
        if (!image || !drawable(blit.target) || !drawable(blit.source)) return;
        Rect area = overlap(blit.target, viewport().rect());
        if (area.empty()) return;
        if (crisp_) area = {snap(area.left), snap(area.top), snap(area.right), snap(area.bottom)};
        const double du = double{blit.source.width()} / blit.target.width(),
                     dv = double{blit.source.height()} / blit.target.height();
        const Level& level = crisp_ ? image->levels[0][0] : image->level(du, dv);
        for (int y = static_cast<int>(area.top); y < round_up(area.bottom); ++y)
            for (int x = static_cast<int>(area.left); x < round_up(area.right); ++x) {
                const auto cover = [](int i, double a, double b) {
                    return std::min<double>(i + 1, b) - std::max<double>(i, a);
                };
                const double u = blit.source.left +
                                 du * (blit.mirrored ? blit.target.right - (x + 0.5) : x + 0.5 - blit.target.left);
                const double v = blit.source.top + dv * (y + 0.5 - blit.target.top);
                shade(x, y, sample(level, u, v),
                      faded(blit.tint,
                            static_cast<float>(cover(x, area.left, area.right) * cover(y, area.top, area.bottom))));
            }
    }

    void fill_patch(const Patch& patch) { shade_patch(patch, nullptr); }

    void draw_patch(int id, const Patch& patch) {
        if (const Image* image = find(id)) shade_patch(patch, &image->levels[0][0]);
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

    [[nodiscard]] Pixel sample(const Level& level, double u, double v) const {
        using namespace canvas_detail;
        const auto fixed = [this](double t, int size) {
            return static_cast<int>(limited(t * size - (crisp_ ? 0 : 0.5), 0, size - 1) * 256) & (crisp_ ? ~255 : ~0);
        };
        const int x = fixed(u, level.width), y = fixed(v, level.height);
        const auto at = [&](int j) {
            const Pixel* p = level.row(j) + (x >> 8);
            return rounded(weighed(p[0], 256 - (x & 255)) + weighed(p[1], x & 255));
        };
        return rounded(weighed(at(y >> 8), 256 - (y & 255)) + weighed(at((y >> 8) + 1), y & 255));
    }

    void shade(int x, int y, Pixel texel, Color tint) {
        using namespace canvas_detail;
        blend_run(row(y) + x, 1, [&](int) { return tinted(repeated(texel), repeated(premultiplied(tint))); });
    }

    void shade_patch(const Patch& patch, const Level* level) {
        scan_patch(patch, viewport().rect(), [&](const PatchRow& run) {
            for (int x = run.left; x < run.right; ++x) {
                const auto at = [&](std::size_t i) {
                    return run.start[i] + run.step[i] * static_cast<float>(x - run.left);
                };
                const auto channel = [&](std::size_t i) {
                    return static_cast<std::uint8_t>(limited(at(i) + 0.5f, 0, 255));
                };
                shade(x, run.y, level ? sample(*level, at(0), at(1)) : ~Pixel{},
                      {channel(2), channel(3), channel(4), channel(5)});
            }
        });
    }

    void fill_cells(double top, double bottom, std::span<const Border> borders, std::span<const Color> colors) {
        using namespace canvas_detail;
        for (const Border& border : borders)
            if (!drawable(Point{border.top, border.bottom})) return;
        const auto column = [this](double x) { return static_cast<int>(std::clamp<double>(x, 0, width_)); };
        for (int y = static_cast<int>(std::clamp<double>(top, 0, height_)); y < std::min<double>(bottom, height_);
             ++y) {
            double from = std::max<double>(y, top), to = std::min<double>(y + 1, bottom);
            if (from >= to || (crisp_ && (from > y + 0.5 || to <= y + 0.5))) continue;
            const double height = crisp_ ? 1 : to - from;
            if (crisp_) from = to = y + 0.5;
            const auto edge = [&](std::size_t k) {
                const auto x = [&](double at) {
                    return mix<double>(borders[k].top, borders[k].bottom, (at - top) / (bottom - top));
                };
                const double a = crisp_ ? std::ceil(x(from) - 0.5) : x(from), b = crisp_ ? a : x(to);
                return std::pair{std::min<double>(a, b), std::max<double>(a, b)};
            };
            std::size_t k = 0;
            for (int x = 0; x < width_;) {
                while (k < borders.size() && edge(k).second <= x) ++k;
                if (k == borders.size()) break;
                if (const int end = column(edge(k).first); end > x) {
                    if (k > 0)
                        fill_run(row(y) + x, end - x,
                                 rounded(weighed(premultiplied(colors[k - 1]), static_cast<int>(height * 256 + 0.5))));
                    x = end;
                    continue;
                }
                Wide sum = 0;
                int used = 0;
                for (std::size_t j = k; j < borders.size() && used < 256; ++j) {
                    const auto [low, high] = edge(j);
                    const double a = std::clamp<double>(x, low, high), b = std::clamp<double>(x + 1, low, high);
                    const double area =
                        std::clamp<double>(a - x, 0, 1) + (b > a ? (b - a) * (high - (a + b) / 2) / (high - low) : 0);
                    const int reached = std::clamp(static_cast<int>(area * height * 256 + 0.5), used, 256);
                    if (j > 0) sum += weighed(premultiplied(colors[j - 1]), reached - used);
                    used = reached;
                }
                blend(row(y) + x++, rounded(sum));
            }
        }
    }

    Color* pixels_ = nullptr;
    int width_ = 0, height_ = 0;
    std::ptrdiff_t stride_ = 0;
    bool crisp_ = false;
    std::vector<Image> images_; ///< in order of id
};

} // namespace pseudo3d

#endif // PSEUDO3D_CANVAS_HPP
