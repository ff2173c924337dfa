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
// a shape that is not drawable(). One thread uses a Canvas at a time.
//
// It uses SSE2, NEON or WebAssembly SIMD if the compiler offers one, and AVX2 if the processor has it, unless
// PSEUDO3D_NO_SIMD is defined. The pixels are the same either way. Build every file of a program with the same choice.
//
// Limits. 16,384 pixels a side, for the canvas and for each image. An image takes about 17 bytes a texel.

#ifndef PSEUDO3D_CANVAS_HPP
#define PSEUDO3D_CANVAS_HPP

#include "canvas/columns.hpp"
#include "canvas/edges.hpp"
#include "mesh/images.hpp"
#include "road.hpp"
#include "shapes.hpp"

namespace pseudo3d {

/// A Painter over pixels that you own, which must outlive it or be replaced with set_target().
class Canvas {
public:
    static constexpr bool antialiases = true; ///< see SmoothPainter

    /// As set_target().
    Canvas(std::span<Color> pixels, int width, int height, std::optional<int> stride = {}) {
        set_target(pixels, width, height, stride);
    }

    /// A copy draws into the same pixels. A Canvas that was moved from has no images, and is 0 by 0 until set_target().
    Canvas(const Canvas&) = default;
    Canvas& operator=(const Canvas&) = default;
    Canvas(Canvas&& other) noexcept { *this = std::move(other); }
    Canvas& operator=(Canvas&& other) noexcept {
        pixels_ = std::exchange(other.pixels_, nullptr);
        width_ = std::exchange(other.width_, 0);
        height_ = std::exchange(other.height_, 0);
        stride_ = other.stride_;
        crisp_ = other.crisp_;
        images_ = std::exchange(other.images_, {});
        scaler_ = std::exchange(other.scaler_, {});
        return *this;
    }

    /// Why set_target() would refuse these pixels, as set_image() would too; empty if they are fit.
    [[nodiscard]] static std::string error_in(std::span<const Color> pixels, int width, int height,
                                              std::optional<int> stride = {}) {
        return fault("canvas", pixels.size(), width, height, stride.value_or(width));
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
        refuse(fault("image " + std::to_string(id), pixels.size(), width, height, width));
        const auto texel = [&](int x, int y) { return canvas_detail::premultiplied(pixels.data()[y * width + x]); };
        const auto used = pixels.first(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
        const bool solid = std::all_of(used.begin(), used.end(), [](Color color) { return color.a == 255; });
        Image image{id, solid, {width, height, texel}};
        scaler_.prepare();
        const auto place = std::lower_bound(images_.begin(), images_.end(), id, before);
        if (find(id))
            *place = std::move(image);
        else
            images_.insert(place, std::move(image));
    }

    /// As set_image() for each image that cut_sheet() finds, so that no frame bleeds into another at any size. Other
    /// images stay. Refuses an error_in(sheet, pixels), and changes nothing then.
    void add(const Sheet& sheet, std::span<const Color> pixels) {
        for (const AtlasImage& image : cut_sheet(sheet, pixels))
            set_image(image.id, image.pixels, image.width, image.height);
    }

    /// For pixel art: a shape covers the pixels whose centres it holds, and each shows the nearest texel.
    void set_crisp(bool crisp) { crisp_ = crisp; }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    /// The whole canvas, for Projector::project().
    [[nodiscard]] Viewport viewport() const { return {width_, height_}; }

    /// Sets every pixel to `color`, without blending.
    void clear(Color color) {
        for (int y = 0; y < height_; ++y) row(y).set({0, width_}, canvas_detail::premultiplied(color));
    }

    /// Each pixel takes as much of `color` as the shape covers of it.
    PSEUDO3D_KERNEL void fill(const Trapezoid& shape, Color color) {
        using namespace canvas_detail;
        const Border left{shape.top_left, shape.bottom_left}, right{shape.top_right, shape.bottom_right};
        if (!drawable(Point{shape.top, shape.bottom}) || shape.top >= shape.bottom || !sound(left) || !sound(right))
            return;
        const Pixel pixel = premultiplied(color);
        const Rows rows{shape.top, shape.bottom, width_, crisp_};
        const auto [first, end] = pixels_between(shape.top, shape.bottom, height_, crisp_);
        Crossing from = rows.crossing(left, first), to = rows.crossing(right, first);
        const bool upright = left.top == left.bottom && right.top == right.bottom && from.end <= to.first;
        for (int y = first; y < end; ++y) {
            if (upright && y > first && y + 1 < end) {
                fill_upright(from, to, pixel, {y, end - 1});
                y = end - 1;
            }
            // The next row's are worked out ahead, so that a wrongly guessed branch does not wait for them.
            const Crossing here = from, there = to;
            if (left.top != left.bottom && y + 1 < end) from = rows.crossing(left, y + 1);
            if (right.top != right.bottom && y + 1 < end) to = rows.crossing(right, y + 1);
            prefetch(row(y).below + here.first);
            fill_between(row(y), here, there, y == first || y + 1 == end ? rows.faded(pixel, y) : pixel);
        }
    }

    /// Colours that have no border to their right are left out.
    PSEUDO3D_KERNEL void fill_band(const Band& band) {
        using namespace canvas_detail;
        if (band.borders.size() <= band.colors.size() || band.top >= band.bottom) return;
        const auto borders = band.borders.first(band.colors.size() + 1);
        if (!std::all_of(borders.begin(), borders.end(), sound)) return;
        const Rows rows{1.0 * band.top, 1.0 * band.bottom, width_, crisp_};
        const auto [first, end] = Range{band.top, band.bottom}.cut({0, height_});
        for (int y = first; y < end; ++y)
            fill_cells(row(y), band.colors, [&](std::size_t k) { return rows.crossing(borders[k], y); });
    }

    /// Filtering is clamped at the edges of the image, not of `blit.source`.
    void draw(const Blit& blit) { draw_hazed(blit, {0, 0, 0, 0}); }

    /// See HazePainter.
    void draw_hazed(const Blit& blit, Color haze) {
        using namespace canvas_detail;
        const Image* image = find(blit.id);
        if (!image || !drawable(blit.target) || !drawable(blit.source)) return;
        const Stretch stretch = stretch_of(blit, *image);
        if (stretch.columns.first == stretch.columns.end) return;
        scaler_.begin(stretch.across, stretch.columns, stretch.rows.end - stretch.rows.first <= 2);
        const Pixel tint = premultiplied(blit.tint);
        const Haze air{haze};
        with_widest([&]<Vector V>(V) PSEUDO3D_STEP {
            for (int y = stretch.rows.first; y < stretch.rows.end; ++y)
                scaler_.draw<V>(row(y), stretch.level, stretch.down.tap(y), tint, haze.a == 0 ? nullptr : &air);
        });
    }

    /// Fills each blit's target with `behind`, and draws the blit over it. Many times faster than doing so one by one
    /// if they are narrow, lie on whole columns from left to right, and their images and `behind` are opaque.
    void draw_columns(std::span<const Blit> blits, Color behind) {
        using namespace canvas_detail;
        Columns gathered{pixels_, stride_, crisp_, premultiplied(behind), scaler_.line()};
        for (const Blit& blit : blits) {
            const Image* image = find(blit.id);
            const Rect& to = blit.target;
            if (!drawable(to)) continue;
            const bool aligned = snap(to.left) == to.left && snap(to.right) == to.right;
            if (!image || !image->opaque || behind.a != 255 || !aligned || !drawable(blit.source)) {
                gathered.flush();
                fill({to.top, to.bottom, to.left, to.right, to.left, to.right}, behind);
                draw(blit);
                continue;
            }
            const auto [level, across, down, columns, rows] = stretch_of(blit, *image);
            for (int x = columns.first; x < columns.end && rows.first < rows.end; ++x)
                gathered.add(x, rows, level, across.tap(x), down, premultiplied(blit.tint));
        }
        gathered.flush();
    }

    /// Sets a row to an image that repeats, times `tint` and over `behind`. Of `run` it reads only u and v, of which
    /// a pixel spans `spread`. Returns false, having drawn nothing, unless the image and `behind` are opaque.
    bool draw_repeats(int id, const PatchRow& run, Point spread, Color tint, Color behind) {
        using namespace canvas_detail;
        const Image* image = find(id);
        if (!image || !image->opaque || behind.a != 255) return false;
        if (run.y < 0 || run.y >= height_ || run.left >= run.right) return true;
        const Range columns = Range{run.left, run.right}.cut({0, width_});
        const auto& level = image->level(spread.x, spread.y, crisp_);
        const auto walk = [&](std::size_t i) {
            const auto fixed = [](double fraction) { return static_cast<std::int64_t>(fraction * 0x1p32); };
            const double step = limited(run.step[i], -1, 1), skipped = 1.0 * columns.first - run.left;
            return Walk{columns.first, fixed(wrap(run.start[i] + step * skipped, 1)), fixed(step)};
        };
        const auto kernel = crisp_ ? repeat_row<true> : repeat_row<false>;
        kernel(row(run.y).pixels, columns, level, walk(0), walk(1), {premultiplied(tint), premultiplied(behind)});
        return true;
    }

    /// Patches are not antialiased, so that neighbours tile exactly. One of a single colour is the quickest.
    PSEUDO3D_KERNEL void fill_patch(const Patch& patch) {
        if (detail::one_color(patch)) return fill_flat(patch);
        const Range solid{0, opaque(patch) ? width_ : 0};
        scan_patch(patch, viewport().rect(), [&](const PatchRow& run) {
            const auto paint = [&](Range range, const auto& colors)
                                   PSEUDO3D_STEP { row(run.y).paint(range, solid, colors); };
            canvas_detail::in_gradients(run, paint);
        });
    }

    /// As fill_patch(), tinting an image. A corner's u and v are limited() to 0..1.
    void draw_patch(int id, const Patch& patch) { draw_hazed(id, patch, {0, 0, 0, 0}); }

    /// See HazePainter.
    void draw_hazed(int id, Patch patch, Color haze) {
        using namespace canvas_detail;
        const Image* image = find(id);
        if (!image) return;
        for (Corner& at : patch) at = {at.x, at.y, limited(at.u, 0, 1), limited(at.v, 0, 1), at.color};
        const Haze air{haze};
        Texture texture{.line = scaler_.line(), .crisp = crisp_, .haze = haze.a == 0 ? nullptr : &air};
        if (detail::one_color(patch) && haze.a == 0) texture.tint = premultiplied(patch[0].color);
        texture.level = &image->level(span_of(patch, &Corner::u), span_of(patch, &Corner::v), crisp_);
        if (image->opaque && opaque(patch)) texture.solid = {0, width_};
        scan_patch(patch, viewport().rect(), [&](const PatchRow& run) { texture.draw(row(run.y), run); });
    }

private:
    using Crossing = canvas_detail::Crossing;
    using Image = canvas_detail::Image;
    using Pixel = canvas_detail::Pixel;
    using Range = canvas_detail::Range;

    /// How a blit lays its image over the canvas.
    struct Stretch {
        const canvas_detail::Level& level;
        canvas_detail::Axis across, down;
        Range columns, rows;
    };

    [[nodiscard]] Stretch stretch_of(const Blit& blit, const Image& image) const {
        const Rect &from = blit.source, &to = blit.target;
        const auto& level = image.level(double{from.width()} / to.width(), double{from.height()} / to.height(), crisp_);
        const auto [start, finish] = blit.mirrored ? Span{from.right, from.left} : Span{from.left, from.right};
        return {level,
                {to.left, to.right, start, finish, level.width, crisp_},
                {to.top, to.bottom, from.top, from.bottom, level.height, crisp_},
                canvas_detail::pixels_between(to.left, to.right, width_, crisp_),
                canvas_detail::pixels_between(to.top, to.bottom, height_, crisp_)};
    }

    [[nodiscard]] static std::string fault(std::string_view name, std::size_t count, int width, int height,
                                           int stride) {
        Checker checker;
        checker.item(name).range("width", width, 1, max_pixels).range("height", height, 1, max_pixels);
        checker.range("stride", stride, width, 1 << 30);
        const double needed = (height - 1.0) * stride + width;
        if (static_cast<double>(count) < needed)
            checker.fail(std::to_string(count) + " pixels given; this size needs " + Checker::text(needed));
        return checker.error();
    }

    [[nodiscard]] canvas_detail::Row row(int y) const {
        return {pixels_ + y * stride_, width_, pixels_ + std::min<int>(y + 2, height_ - 1) * stride_};
    }

    /// Orders images_ for a search by id.
    [[nodiscard]] static bool before(const Image& image, int id) { return image.id < id; }

    [[nodiscard]] const Image* find(int id) const {
        const auto place = std::lower_bound(images_.begin(), images_.end(), id, before);
        return place != images_.end() && place->id == id ? &*place : nullptr;
    }

    [[nodiscard]] static bool opaque(const Patch& patch) {
        return std::all_of(patch.begin(), patch.end(), [](const Corner& at) { return at.color.a == 255; });
    }

    void fill_flat(const Patch& patch) {
        using namespace canvas_detail;
        const Pixel pixel = premultiplied(patch[0].color);
        detail::scan_flat(patch, viewport().rect(),
                          [&](int y, int left, int right) { row(y).fill({left, right}, pixel); });
    }

    /// Whole rows between two upright borders that share no pixel.
    void fill_upright(Crossing left, Crossing right, Pixel pixel, Range rows) {
        using namespace canvas_detail;
        const Pixel first = left.narrow() ? dimmed(pixel, left.end - left.middle) : 0;
        const Pixel last = right.narrow() ? dimmed(pixel, right.middle - right.first) : 0;
        const std::ptrdiff_t stride = stride_; // a local, which writing a pixel cannot change
        for (Row to = row(rows.first); rows.first < rows.end; ++rows.first, to.pixels += stride) {
            if (first != 0) blend(to.pixels + left.first, first);
            to.fill({left.end, right.first}, pixel);
            if (last != 0) blend(to.pixels + right.first, last);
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
