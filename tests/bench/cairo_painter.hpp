// A Painter on Cairo for the benchmarks to race against: antialiased, bilinear, and as quick as we could make it.
//
// Where the two differ, Cairo has the easier job. Its blits end on whole pixels, a patch's image has one tint,
// slivers are left out, and mirrored and tinted copies of an image are made once, because only plain scaling has a fast
// path in pixman.
#pragma once

#include <pseudo3d/shapes.hpp>

#include <cairo.h>

#include <map>
#include <memory>
#include <tuple>
#include <vector>

namespace bench {

namespace p3 = pseudo3d;

class CairoPainter {
public:
    CairoPainter(int width, int height)
        : surface_{cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height), cairo_surface_destroy},
          context_{cairo_create(surface_.get()), cairo_destroy} {}

    /// As Canvas::set_image(), once for each id.
    void set_image(int id, std::span<const p3::Color> pixels, int width, int height) {
        images_[id] = {{pixels.begin(), pixels.end()}, width, height};
    }

    /// Once Cairo meets a fault, it draws nothing more.
    [[nodiscard]] bool sound() const { return cairo_status(cr()) == CAIRO_STATUS_SUCCESS; }

    /// What has been drawn at a pixel, premultiplied.
    [[nodiscard]] p3::Color pixel(int x, int y) const {
        cairo_surface_flush(surface_.get());
        std::uint32_t word = 0;
        std::memcpy(&word, address(surface_.get(), x, y), sizeof word);
        const auto channel = [word](unsigned shift) { return static_cast<std::uint8_t>(word >> shift); };
        return {channel(16), channel(8), channel(0), channel(24)};
    }

    void fill(const p3::Trapezoid& shape, p3::Color color) {
        set_color(color);
        fill_path(std::array<p3::Point, 4>{{{shape.top_left, shape.top},
                                            {shape.top_right, shape.top},
                                            {shape.bottom_right, shape.bottom},
                                            {shape.bottom_left, shape.bottom}}},
                  CAIRO_ANTIALIAS_FAST);
    }

    void draw(const p3::Blit& blit) {
        const Image* image = find(blit.id);
        if (!image) return;
        const p3::Rect &from = blit.source, &to = blit.target;
        const double across = double{from.width()} * image->width / to.width();
        const double down = double{from.height()} * image->height / to.height();
        const double left = (blit.mirrored ? 1.0 - from.right : from.left) * image->width;
        set_texture(blit.id, blit.tint, blit.mirrored,
                    {across, 0, 0, down, left - across * to.left, double{from.top} * image->height - down * to.top});
        const float x = p3::snap(to.left), y = p3::snap(to.top);
        cairo_rectangle(cr(), x, y, p3::snap(to.right) - x, p3::snap(to.bottom) - y);
        fill_faded(blit.tint.a);
    }

    void fill_patch(const p3::Patch& patch) {
        for (const Triangle& corners : triangles(patch)) {
            if (sliver(corners)) continue;
            set_gradient(corners);
            fill_path(corners, CAIRO_ANTIALIAS_NONE);
        }
    }

    void draw_patch(int id, const p3::Patch& patch) {
        const Image* image = find(id);
        if (!image) return;
        for (const Triangle& corners : triangles(patch)) {
            if (sliver(corners)) continue;
            cairo_matrix_t to_texels = basis(corners, &p3::Corner::x, &p3::Corner::y, 1, 1);
            if (cairo_matrix_invert(&to_texels) != CAIRO_STATUS_SUCCESS) continue;
            const cairo_matrix_t texels = basis(corners, &p3::Corner::u, &p3::Corner::v, image->width, image->height);
            cairo_matrix_multiply(&to_texels, &to_texels, &texels);
            set_texture(id, corners[0].color, false, to_texels);
            trace(corners, CAIRO_ANTIALIAS_NONE);
            fill_faded(corners[0].color.a);
        }
    }

private:
    using Triangle = std::array<p3::Corner, 3>;
    using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;
    using Pattern = std::shared_ptr<cairo_pattern_t>;

    struct Image {
        std::vector<p3::Color> pixels;
        int width = 0, height = 0;
    };

    [[nodiscard]] cairo_t* cr() const { return context_.get(); }

    [[nodiscard]] const Image* find(int id) const {
        const auto found = images_.find(id);
        return found == images_.end() ? nullptr : &found->second;
    }

    [[nodiscard]] static unsigned char* address(cairo_surface_t* surface, std::ptrdiff_t x, std::ptrdiff_t y) {
        return cairo_image_surface_get_data(surface) + y * cairo_image_surface_get_stride(surface) + x * 4;
    }

    [[nodiscard]] static std::array<Triangle, 2> triangles(const p3::Patch& patch) {
        return {{{patch[0], patch[1], patch[2]}, {patch[0], patch[2], patch[3]}}};
    }

    /// Whether a triangle is so thin that Cairo would run out of memory over its matrix.
    [[nodiscard]] static bool sliver(const Triangle& at) {
        const cairo_matrix_t sides = basis(at, &p3::Corner::x, &p3::Corner::y, 1, 1);
        const double length = std::abs(sides.xx) + std::abs(sides.xy) + std::abs(sides.yx) + std::abs(sides.yy);
        return std::abs(sides.xx * sides.yy - sides.xy * sides.yx) <= length / 50;
    }

    /// Takes (0, 0), (1, 0) and (0, 1) to two fields of the three corners.
    [[nodiscard]] static cairo_matrix_t basis(const Triangle& at, float p3::Corner::* x, float p3::Corner::* y,
                                              double width, double height) {
        return {(at[1].*x - at[0].*x) * width,
                (at[1].*y - at[0].*y) * height,
                (at[2].*x - at[0].*x) * width,
                (at[2].*y - at[0].*y) * height,
                at[0].*x * width,
                at[0].*y * height};
    }

    [[nodiscard]] static Pattern prepare(const Image& image, p3::Color tint, bool mirrored) {
        const bool opaque =
            std::all_of(image.pixels.begin(), image.pixels.end(), [](auto texel) { return texel.a == 255; });
        const Surface surface{
            cairo_image_surface_create(opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, image.width, image.height),
            cairo_surface_destroy};
        const p3::Color* texel = image.pixels.data();
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x, ++texel) {
                const auto shade = [a = texel->a](std::uint32_t value, std::uint32_t by) {
                    return (value * by * a + 32512) / 65025;
                };
                const std::uint32_t word = std::uint32_t{texel->a} << 24U | shade(texel->r, tint.r) << 16U |
                                           shade(texel->g, tint.g) << 8U | shade(texel->b, tint.b);
                std::memcpy(address(surface.get(), mirrored ? image.width - 1 - x : x, y), &word, sizeof word);
            }
        }
        cairo_surface_mark_dirty(surface.get());
        Pattern pattern{cairo_pattern_create_for_surface(surface.get()), cairo_pattern_destroy};
        cairo_pattern_set_filter(pattern.get(), CAIRO_FILTER_BILINEAR);
        cairo_pattern_set_extend(pattern.get(), CAIRO_EXTEND_PAD);
        return pattern;
    }

    void set_color(p3::Color color) {
        cairo_set_source_rgba(cr(), color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
    }

    void set_texture(int id, p3::Color tint, bool mirrored, cairo_matrix_t to_texels) {
        Pattern& pattern = patterns_[{id, tint.r, tint.g, tint.b, mirrored}];
        if (!pattern) pattern = prepare(images_[id], tint, mirrored);
        if (to_texels.xx * to_texels.yy == to_texels.xy * to_texels.yx) { // Cairo refuses a matrix with no inverse
            to_texels.xx += 1e-6;
            to_texels.yy += 1e-6;
        }
        cairo_pattern_set_matrix(pattern.get(), &to_texels);
        cairo_set_source(cr(), pattern.get());
    }

    /// One colour, a linear gradient where two corners agree, and otherwise a mesh, which is far slower.
    void set_gradient(Triangle at) {
        if (at[0].color == at[2].color) std::swap(at[1], at[2]);
        if (at[1].color == at[2].color) std::swap(at[0], at[2]);
        if (at[0].color == at[2].color) return set_color(at[0].color);
        const bool linear = at[0].color == at[1].color;
        const Pattern pattern{linear ? cairo_pattern_create_linear(0, 0, 0, 1) : cairo_pattern_create_mesh(),
                              cairo_pattern_destroy};
        if (linear) {
            cairo_matrix_t matrix = basis(at, &p3::Corner::x, &p3::Corner::y, 1, 1);
            if (cairo_matrix_invert(&matrix) != CAIRO_STATUS_SUCCESS) return;
            cairo_pattern_set_matrix(pattern.get(), &matrix);
            for (const std::size_t stop : {0U, 1U}) {
                const p3::Color color = at[stop + 1].color;
                cairo_pattern_add_color_stop_rgba(pattern.get(), static_cast<double>(stop), color.r / 255.0,
                                                  color.g / 255.0, color.b / 255.0, color.a / 255.0);
            }
        } else {
            cairo_mesh_pattern_begin_patch(pattern.get());
            for (unsigned i = 0; i < at.size(); ++i) {
                const p3::Color color = at[i].color;
                cairo_mesh_pattern_line_to(pattern.get(), at[i].x, at[i].y);
                cairo_mesh_pattern_set_corner_color_rgba(pattern.get(), i, color.r / 255.0, color.g / 255.0,
                                                         color.b / 255.0, color.a / 255.0);
            }
            cairo_mesh_pattern_end_patch(pattern.get());
        }
        cairo_set_source(cr(), pattern.get());
    }

    template <class Points>
    void trace(const Points& points, cairo_antialias_t antialias) {
        cairo_set_antialias(cr(), antialias);
        for (const auto& point : points) cairo_line_to(cr(), point.x, point.y);
        cairo_close_path(cr());
    }

    template <class Points>
    void fill_path(const Points& points, cairo_antialias_t antialias) {
        trace(points, antialias);
        cairo_fill(cr());
    }

    void fill_faded(std::uint8_t opacity) {
        if (opacity == 255) return cairo_fill(cr());
        cairo_clip(cr());
        cairo_paint_with_alpha(cr(), opacity / 255.0);
        cairo_reset_clip(cr());
    }

    Surface surface_;
    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> context_;
    std::map<int, Image> images_;
    std::map<std::tuple<int, int, int, int, bool>, Pattern> patterns_;
};

} // namespace bench
