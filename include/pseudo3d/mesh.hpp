// pseudo3d/mesh.hpp: a Painter that gathers a frame into triangles, for any engine that draws them.
//
// It writes your engine's own vertex type. When the images share one texture that also holds a white texel, as
// atlas.hpp makes, a whole frame is one draw call; otherwise a new Batch starts wherever the texture changes.
//
//     p3::Mesh mesh{[](const p3::Corner& at) { return MyVertex{at.x, at.y, at.u, at.v, at.color}; }};
//     mesh.add(atlas.sheet);                 // once
//     mesh.clear();                          // each frame
//     p3::paint(frame, theme, mesh);
//     for (const p3::Batch& batch : mesh.batches())
//         my_draw(batch.texture, mesh.vertices(batch), mesh.indices(batch));
//
// Vertices are in pixels, with y down; u and v run from 0 to 1, with v = 0 at the texture's first row. Every
// triangle winds like (0, 0) (0, 100) (100, 100). Draw in order, with no depth test, blending straight alpha.
// Level edges lie on whole rows, so they cannot crack, even on a renderer that truncates vertices.
//
// Limits. A Batch holds what its index type can count: 65,532 vertices with 16 bits. A mesh holds 1,048,576 quads.

#ifndef PSEUDO3D_MESH_HPP
#define PSEUDO3D_MESH_HPP

#include "road.hpp"
#include "shapes.hpp"

namespace pseudo3d {

inline constexpr int max_mesh_quads = 1'048'576; ///< between two calls of Mesh::clear()
inline constexpr int no_texture = -1;            ///< the texture of a Batch that is drawn in plain colours

/// A texel of a texture, from its top left.
struct Texel {
    int x = 0, y = 0;
};

/// Where image `id` lies in a texture, in texels.
struct Region {
    int id = 0;
    int x = 0, y = 0, width = 0, height = 0;
};

/// What one of your textures holds.
struct Sheet {
    int width = 0, height = 0; ///< 1 to max_pixels
    /// Regions with the same id are copies of one image at several sizes, of which the mesh picks the best fit.
    std::vector<Region> regions{};
    std::optional<Texel> white{}; ///< an opaque white texel, with which plain colours share this texture's Batch
    /// How many texels round each region repeat its edge; 0 to 64. With none, the mesh keeps half a texel inside
    /// each region, so that a bilinear filter never reads a neighbour.
    int padding = 0;
    int texture = 0; ///< your number for it, from 0 up, which comes back in each Batch
};

/// The first fault in `sheet`; empty if a Mesh will take it.
[[nodiscard]] inline std::string error_in(const Sheet& sheet) {
    Checker checker;
    checker.item("sheet").range("width", sheet.width, 1, max_pixels).range("height", sheet.height, 1, max_pixels);
    checker.range("padding", sheet.padding, 0, 64).range("texture", sheet.texture, 0, INT32_MAX);
    const double width = sheet.width, height = sheet.height;
    if (sheet.white)
        checker.range("white.x", sheet.white->x, 0, width - 1).range("white.y", sheet.white->y, 0, height - 1);
    for (std::size_t i = 0; i < sheet.regions.size(); ++i) {
        const Region& region = sheet.regions[i];
        checker.item("region", i).range("x", region.x, 0, width - 1).range("y", region.y, 0, height - 1);
        checker.range("width", region.width, 1, width - region.x).range("height", region.height, 1, height - region.y);
    }
    return checker.error();
}

/// One draw call. Its indices count from its own first vertex.
struct Batch {
    int texture = no_texture;
    std::size_t first_vertex = 0, vertex_count = 0;
};

/// In place of an index type, for an engine that takes three vertices for each triangle.
struct Unindexed {};

/// Makes a Mesh keep each Corner as it is: four floats, then four bytes.
struct KeepCorner {
    constexpr Corner operator()(const Corner& corner) const { return corner; }
};

/// Makes an engine's vertex from a Corner.
template <class C>
concept VertexMaker = std::semiregular<std::invoke_result_t<const C&, const Corner&>>;

/// An integer of 16 bits or more, or Unindexed.
template <class I>
concept MeshIndex = std::same_as<I, Unindexed> || (std::integral<I> && sizeof(I) >= 2);

namespace mesh_detail {

/// A region along one axis of its texture, in texels.
struct Axis {
    float start = 0, size = 0, texture_size = 1;
    float low = 0, high = 0; ///< between these, a bilinear filter reads nothing but the image

    /// The u or v of a place in the region.
    [[nodiscard]] float at(float texel) const {
        return std::min<float>(std::max<float>(start + texel, low), high) / texture_size;
    }

    /// The u or v at each end of a range of the image, given in fractions, that covers so many `pixels`.
    /// SDL's software renderer cannot draw less than a texel, so a thin range is widened where that does not show.
    [[nodiscard]] std::array<float, 2> ends(float from, float to, float pixels) const {
        constexpr float sliver = 8;
        from *= size;
        to *= size;
        if (std::abs(to - from) >= 1) return {at(from), at(to)};
        if (std::min<float>(from, to) >= size - 0.5f) return {at(size - 0.5f), at(size + 0.5f)};
        if (std::max<float>(from, to) <= 0.5f) return {at(-0.5f), at(0.5f)};
        if (pixels > sliver) return {at(from), at(to)};
        const float middle = (from + to) / 2, half = from <= to ? 0.5f : -0.5f;
        return {at(middle - half), at(middle + half)};
    }
};

/// One size of one image.
struct Copy {
    int id = 0, texture = 0;
    Axis u{}, v{};
    bool padded = false;
};

/// What plain colours are drawn with.
struct Plain {
    int texture = no_texture;
    float u = 0, v = 0;
};

/// Where the images and the white texels are.
class Catalog {
public:
    void add(const Sheet& sheet) {
        refuse(error_in(sheet));
        std::erase_if(plains_, [&](const Plain& plain) { return plain.texture == sheet.texture; });
        const auto axis = [&](int start, int size, int texture_size) {
            const auto texels = [](int count) { return static_cast<float>(count); };
            return Axis{texels(start), texels(size), texels(texture_size),
                        std::max<float>(texels(start - sheet.padding) + 0.5f, 0),
                        std::min<float>(texels(start + size + sheet.padding) - 0.5f, texels(texture_size))};
        };
        std::vector<Copy> added;
        for (const Region& region : sheet.regions)
            added.push_back({region.id, sheet.texture, axis(region.x, region.width, sheet.width),
                             axis(region.y, region.height, sheet.height), sheet.padding > 0});
        std::sort(added.begin(), added.end(), [](const Copy& a, const Copy& b) {
            return a.id != b.id ? a.id < b.id : a.u.size * a.v.size > b.u.size * b.v.size;
        });
        const auto by_id = [](const Copy& a, const Copy& b) { return a.id < b.id; };
        std::erase_if(copies_, [&](const Copy& copy) {
            return copy.texture == sheet.texture || std::binary_search(added.begin(), added.end(), copy, by_id);
        });
        std::vector<Copy> merged(copies_.size() + added.size());
        std::merge(copies_.begin(), copies_.end(), added.begin(), added.end(), merged.begin(), by_id);
        copies_ = std::move(merged);
        if (!sheet.white) return;
        plains_.push_back({sheet.texture, axis(sheet.white->x, 1, sheet.width).at(0.5f),
                           axis(sheet.white->y, 1, sheet.height).at(0.5f)});
    }

    /// The largest copy of an image that will not shimmer when a pixel spans these fractions of it; null if none.
    [[nodiscard]] const Copy* find(int id, float u_step, float v_step) const {
        constexpr float most_texels = 1.6f;
        const Copy *copy = first_copy(id), *end = copies_.data() + copies_.size();
        if (copy == end || copy->id != id) return nullptr;
        const auto too_fine = [&] {
            return std::max<float>(copy->u.size * u_step, copy->v.size * v_step) > most_texels;
        };
        while (copy + 1 != end && copy[1].id == id && too_fine()) ++copy;
        return copy;
    }

    /// The white texel of `texture`, or failing that the first of any.
    [[nodiscard]] Plain plain(int texture) const {
        for (const Plain& each : plains_)
            if (each.texture == texture) return each;
        return plains_.empty() ? Plain{} : plains_.front();
    }

private:
    [[nodiscard]] const Copy* first_copy(int id) const {
        return std::partition_point(copies_.data(), copies_.data() + copies_.size(),
                                    [id](const Copy& copy) { return copy.id < id; });
    }

    std::vector<Copy> copies_; ///< by id, then from large to small
    std::vector<Plain> plains_;
};

/// Twice the area of a triangle; negative if it winds as the mesh does.
[[nodiscard]] inline float turn(const Corner& a, const Corner& b, const Corner& c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

/// As snap(), and quicker, for a place that is known to be finite.
[[nodiscard]] inline float whole(float place) {
    return static_cast<float>(pixel_from(std::min<float>(std::max<float>(place, -1e6f), 1e6f)));
}

/// An upright border moved to a whole column, which covers the same pixels. SDL's software renderer truncates
/// the width of a rectangle, and would leave a gap.
[[nodiscard]] inline Border settled(Border border) {
    if (border.top != border.bottom) return border;
    const float x = whole(border.top);
    return {x, x};
}

/// Whether all these numbers are finite and small enough for arithmetic, in one test.
[[nodiscard]] inline bool sound(std::same_as<float> auto... numbers) {
    return within((std::abs(numbers) + ...), 0, 1e15f);
}

[[nodiscard]] inline bool sound(const Patch& patch) {
    const auto& [a, b, c, d] = patch;
    return sound(a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y);
}

} // namespace mesh_detail

/// Gathers what is painted. Its memory is reused, so keep one. A shape that is not finite is left out.
template <VertexMaker MakeVertex = KeepCorner, MeshIndex Index = std::uint16_t>
class Mesh {
public:
    using Vertex = std::invoke_result_t<const MakeVertex&, const Corner&>;

    Mesh() = default;
    explicit Mesh(MakeVertex make_vertex) : make_vertex_{std::move(make_vertex)} {}

    /// Tells the mesh what a texture holds, in place of what it knew of that texture and of those ids.
    /// Refuses a sheet that has an error_in() it, and is then unchanged.
    void add(const Sheet& sheet) { catalog_.add(sheet); }

    /// The same for a texture that is all one image, and that your engine clamps at its edges.
    void set_image(int id, int texture, int width, int height) {
        add({width, height, {{id, 0, 0, width, height}}, {}, 1, texture});
    }

    /// Forgets what was painted, but not the images.
    void clear() {
        batches_.clear();
        overflowed_ = false;
    }

    /// The draw calls, in order. These spans are valid until the mesh is next changed.
    [[nodiscard]] std::span<const Batch> batches() const { return batches_; }

    /// The vertices of all batches, end to end; or those of one of batches().
    [[nodiscard]] std::span<const Vertex> vertices() const { return {vertices_.data(), used()}; }
    [[nodiscard]] std::span<const Vertex> vertices(const Batch& batch) const {
        return vertices().subspan(batch.first_vertex, batch.vertex_count);
    }

    /// Three for each triangle of one of batches(). All batches share one index buffer, and start at its start.
    [[nodiscard]] std::span<const Index> indices(const Batch& batch) const
        requires std::integral<Index>
    {
        return {indices_.data(), batch.vertex_count / 4 * quad_indices.size()};
    }

    /// Whether shapes were left out because the mesh held max_mesh_quads, as when clear() is never called.
    [[nodiscard]] bool overflowed() const { return overflowed_; }

    /// The Painter operations, here and below. Each adds quads, and skips a shape that has a number which is not
    /// finite, or an id that has no image.
    void fill(const Trapezoid& shape, Color color) {
        const Border left{shape.top_left, shape.bottom_left}, right{shape.top_right, shape.bottom_right};
        if (!mesh_detail::sound(shape.top, shape.bottom, left.top, left.bottom, right.top, right.bottom)) return;
        const float top = mesh_detail::whole(shape.top), bottom = mesh_detail::whole(shape.bottom);
        if (top >= bottom || color.a == 0) return;
        if (top == shape.top && bottom == shape.bottom) return add_cell(top, bottom, left, right, color);
        add_rows(shape, top, bottom, color);
    }

    void fill_band(const Band& band) {
        float sum = 0; // one test for all the borders
        for (const Border& border : band.borders) sum += border.top + border.bottom;
        if (!is_finite(sum) || band.top >= band.bottom || band.borders.size() != band.colors.size() + 1) return;
        for (std::size_t first = 0; first < band.colors.size(); first += batch_quads) {
            const std::size_t count = std::min<std::size_t>(batch_quads, band.colors.size() - first);
            add_cells(static_cast<float>(band.top), static_cast<float>(band.bottom), &band.borders[first],
                      band.colors.subspan(first, count));
        }
    }

    void draw(const Blit& blit) {
        using mesh_detail::whole;
        const Rect &from = blit.source, &target = blit.target;
        if (!mesh_detail::sound(from.left, from.top, from.right, from.bottom) ||
            !mesh_detail::sound(target.left, target.top, target.right, target.bottom))
            return;
        const Rect source = overlap(from, {0, 0, 1, 1});
        const Rect pixels{whole(target.left), whole(target.top), whole(target.right), whole(target.bottom)};
        if (source.empty() || pixels.empty() || blit.tint.a == 0) return;
        const float u_step = source.width() / target.width(), v_step = source.height() / target.height();
        const mesh_detail::Copy* copy = catalog_.find(blit.id, u_step, v_step);
        if (copy == nullptr) return;
        // Padding lets the corners move to whole pixels while the image stays where it was.
        const Rect to = copy->padded ? pixels : target;
        const auto u = [&](float x) {
            return source.left + u_step * (blit.mirrored ? target.right - x : x - target.left);
        };
        const auto v = [&](float y) { return source.top + v_step * (y - target.top); };
        const auto [left, right] = copy->u.ends(u(to.left), u(to.right), to.width());
        const auto [top, bottom] = copy->v.ends(v(to.top), v(to.bottom), to.height());
        add_quad(copy->texture,
                 {Corner{to.left, to.top, left, top, blit.tint}, Corner{to.left, to.bottom, left, bottom, blit.tint},
                  Corner{to.right, to.bottom, right, bottom, blit.tint},
                  Corner{to.right, to.top, right, top, blit.tint}});
    }

    void fill_patch(Patch patch) {
        if (!mesh_detail::sound(patch)) return;
        const mesh_detail::Plain plain = current_plain();
        for (Corner& corner : patch) corner = {corner.x, corner.y, plain.u, plain.v, corner.color};
        add_patch(plain.texture, patch);
    }

    void draw_patch(int id, Patch patch) {
        if (!mesh_detail::sound(patch)) return;
        for (Corner& corner : patch)
            corner = {corner.x, corner.y, limited(corner.u, 0, 1), limited(corner.v, 0, 1), corner.color};
        const auto& [a, b, c, d] = patch;
        const float pixels = std::abs(mesh_detail::turn(a, b, c)) + std::abs(mesh_detail::turn(a, c, d));
        const float image = std::abs((c.u - a.u) * (d.v - b.v) - (d.u - b.u) * (c.v - a.v));
        const float step = std::sqrt(image / std::max<float>(pixels, 1e-6f));
        const mesh_detail::Copy* copy = catalog_.find(id, step, step);
        if (copy == nullptr) return;
        for (Corner& corner : patch) {
            corner.u = copy->u.at(corner.u * copy->u.size);
            corner.v = copy->v.at(corner.v * copy->v.size);
        }
        add_patch(copy->texture, patch);
    }

private:
    static constexpr bool indexed = std::integral<Index>;
    static constexpr std::array<std::size_t, 6> quad_indices{0, 1, 2, 0, 2, 3};
    static constexpr std::size_t quad_size = indexed ? 4 : 6;
    /// With 16 bits it stops short of the last index, which restarts a strip on some GPUs.
    static constexpr std::size_t batch_quads = !indexed || sizeof(Index) > 2 ? max_mesh_quads
                                               : std::is_signed_v<Index>     ? 8'191
                                                                             : 16'383;

    [[nodiscard]] std::size_t used() const {
        return batches_.empty() ? 0 : batches_.back().first_vertex + batches_.back().vertex_count;
    }

    [[nodiscard]] mesh_detail::Plain current_plain() const {
        return catalog_.plain(batches_.empty() ? no_texture : batches_.back().texture);
    }

    /// Room for so many more quads in one Batch; null if the mesh is full.
    [[nodiscard]] Vertex* extend(int texture, std::size_t quads) {
        const std::size_t first = used(), count = quads * quad_size;
        if (first + count > vertices_.size() && !grow(first + count)) return nullptr;
        if (batches_.empty() || batches_.back().texture != texture ||
            batches_.back().vertex_count + count > batch_quads * quad_size)
            batches_.push_back({texture, first, 0});
        batches_.back().vertex_count += count;
        return vertices_.data() + first;
    }

    /// Every shape is a quad, so indices are written only here, and not each frame.
    bool grow(std::size_t needed) {
        constexpr std::size_t most = max_mesh_quads * quad_size;
        overflowed_ = overflowed_ || needed > most;
        if (needed > most) return false;
        const std::size_t size = std::clamp<std::size_t>(2 * needed, 4096 * quad_size, most);
        if constexpr (indexed) {
            for (std::size_t quad = indices_.size() / 6; quad < std::min<std::size_t>(size / 4, batch_quads); ++quad)
                for (const std::size_t corner : quad_indices) indices_.push_back(static_cast<Index>(4 * quad + corner));
        }
        vertices_.resize(size);
        batches_.reserve(256);
        return true;
    }

    void write(Vertex* out, const Corner& a, const Corner& b, const Corner& c, const Corner& d) const {
        out[0] = make_vertex_(a);
        out[1] = make_vertex_(b);
        out[2] = make_vertex_(c);
        out[quad_size - 1] = make_vertex_(d);
        if constexpr (!indexed) {
            out[3] = out[0];
            out[4] = out[2];
        }
    }

    void add_quad(int texture, const Patch& quad) {
        if (Vertex* out = extend(texture, 1)) write(out, quad[0], quad[1], quad[2], quad[3]);
    }

    void add_cell(float top, float bottom, Border left, Border right, Color color) {
        add_cells(top, bottom, std::array{left, right}.data(), std::span<const Color, 1>{&color, 1});
    }

    /// The whole rows that `shape` covers. One that holds its top or bottom becomes a strip over the same pixels.
    void add_rows(const Trapezoid& shape, float top, float bottom, Color color) {
        const auto add = [&](float from, float to, float inset) {
            const auto border = [&](float upper, float lower) {
                const auto x = [&](float y) {
                    return y >= shape.bottom ? lower : mix(upper, lower, (y - shape.top) / (shape.bottom - shape.top));
                };
                return Border{x(from + inset), x(to - inset)};
            };
            add_cell(from, to, border(shape.top_left, shape.bottom_left), border(shape.top_right, shape.bottom_right),
                     color);
        };
        const float first = top < shape.top ? top + 1 : top, last = bottom > shape.bottom ? bottom - 1 : bottom;
        if (top < first) add(top, first, 0.5f);
        if (first < last) add(first, last, 0);
        if (first <= last && last < bottom) add(last, bottom, 0.5f);
    }

    /// `borders` has one more than `colors`. A count that is known when compiling makes fill() quicker.
    template <std::size_t Count>
    void add_cells(float top, float bottom, const Border* borders, std::span<const Color, Count> colors) {
        const auto [texture, u, v] = current_plain();
        Vertex* out = extend(texture, colors.size());
        if (out == nullptr) return;
        Border left = mesh_detail::settled(borders[0]);
        for (std::size_t i = 0; i < colors.size(); ++i, out += quad_size) {
            const Border next = mesh_detail::settled(borders[i + 1]);
            const Border right{std::max<float>(next.top, left.top), std::max<float>(next.bottom, left.bottom)};
            const Color color = colors[i];
            write(out, {left.top, top, u, v, color}, {left.bottom, bottom, u, v, color},
                  {right.bottom, bottom, u, v, color}, {right.top, top, u, v, color});
            left = right;
        }
    }

    /// Turns each of the two triangles the right way round. If they disagree, each takes a quad of its own.
    void add_patch(int texture, const Patch& patch) {
        const auto& [a, b, c, d] = patch;
        const float first = mesh_detail::turn(a, b, c), second = mesh_detail::turn(a, c, d);
        if (first <= 0 && second <= 0) return add_quad(texture, patch);
        if (first >= 0 && second >= 0) return add_quad(texture, {a, d, c, b});
        add_quad(texture, first < 0 ? Patch{a, b, c, c} : Patch{a, c, b, b});
        add_quad(texture, second < 0 ? Patch{a, c, d, d} : Patch{a, d, c, c});
    }

    MakeVertex make_vertex_{};
    mesh_detail::Catalog catalog_;
    std::vector<Vertex> vertices_; ///< room; the batches say how much is used
    std::vector<Index> indices_;
    std::vector<Batch> batches_;
    bool overflowed_ = false;
};

} // namespace pseudo3d

#endif // PSEUDO3D_MESH_HPP
