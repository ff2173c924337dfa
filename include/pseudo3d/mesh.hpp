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
// Sheet, which describes a texture or a sprite sheet of your own, is in mesh/sheet.hpp.
//
// Limits. A Batch holds what its index type can count: 65,532 vertices with 16 bits. A mesh holds 1,048,576 quads.

#ifndef PSEUDO3D_MESH_HPP
#define PSEUDO3D_MESH_HPP

#include "detail/kernels.hpp"
#include "mesh/catalog.hpp"
#include "mesh/haze.hpp"
#include "mesh/rims.hpp"
#include "mesh/sheet.hpp"
#include "road.hpp"
#include "shapes.hpp"

namespace pseudo3d {

inline constexpr int max_mesh_quads = 1'048'576; ///< between two calls of Mesh::clear()

/// One draw call. Its indices count from its own first vertex.
struct Batch {
    int texture = no_texture;                       ///< as in Sheet
    std::size_t first_vertex = 0, vertex_count = 0; ///< its part of Mesh::vertices()
};

/// Use this as a Mesh's index type for an engine that takes three vertices for each triangle.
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

/// Twice the area of a triangle; negative if it winds as the mesh does.
[[nodiscard]] inline float turn(const Corner& a, const Corner& b, const Corner& c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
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

/// A value that is copied when its owner is moved, so that the owner still works afterwards.
template <class T>
struct AlwaysCopied {
    T value{};

    AlwaysCopied() = default;
    explicit AlwaysCopied(T given) : value(std::move(given)) {}
    AlwaysCopied(const AlwaysCopied&) = default;
    AlwaysCopied& operator=(const AlwaysCopied&) = default;
    ~AlwaysCopied() = default;
};

template <class T>
struct Moved {
    T value{};
};

template <class T>
using Kept = std::conditional_t<std::is_copy_constructible_v<T>, AlwaysCopied<T>, Moved<T>>;

} // namespace mesh_detail

/// Gathers what is painted. Keep one from frame to frame, so that its memory is reused.
/// A Mesh that was moved from is empty and has no images. It can be used again, if MakeVertex can be copied.
template <VertexMaker MakeVertex = KeepCorner, MeshIndex Index = std::uint16_t>
class Mesh {
public:
    using Vertex = std::invoke_result_t<const MakeVertex&, const Corner&>;

    Mesh() = default;
    explicit Mesh(MakeVertex make_vertex) : make_vertex_{std::move(make_vertex)} {}

    /// Tells the mesh what a texture holds, in place of what it knew of that texture and of those ids.
    /// Throws std::invalid_argument if error_in(sheet) finds a fault, and leaves the mesh unchanged.
    void add(const Sheet& sheet) {
        refuse(error_in(sheet));
        catalog_.add(sheet, sheet.regions);
        silhouettes_.add(sheet, sheet.silhouettes);
        plain_limit_ = 0;
    }

    /// As add(), for a texture that is all one image. Have your engine clamp that texture at its edges.
    void set_image(int id, int texture, int width, int height) {
        add({width, height, {{id, 0, 0, width, height}}, {}, 1, texture});
    }

    /// Forgets what was painted, but not the images.
    void clear() {
        batches_.clear();
        overflowed_ = false;
    }

    /// The draw calls, in order. This span and those below are valid until the mesh is next changed, so a temporary
    /// Mesh gives none.
    [[nodiscard]] std::span<const Batch> batches() const& { return batches_; }
    void batches() const&& = delete;

    /// The vertices of all batches, end to end; or those of one of batches().
    [[nodiscard]] std::span<const Vertex> vertices() const& { return {vertices_.data(), used()}; }
    [[nodiscard]] std::span<const Vertex> vertices(const Batch& batch) const& {
        return vertices().subspan(batch.first_vertex, batch.vertex_count);
    }
    void vertices() const&& = delete;
    void vertices(const Batch& batch) const&& = delete;

    /// Three indices for each triangle of one of batches(). All batches use one index buffer, from its start.
    [[nodiscard]] std::span<const Index> indices(const Batch& batch) const&
        requires std::integral<Index>
    {
        return {indices_.data(), batch.vertex_count / 4 * quad_indices.size()};
    }
    void indices(const Batch& batch) const&& = delete;

    /// Whether shapes were left out because the mesh held max_mesh_quads, as when clear() is never called.
    [[nodiscard]] bool overflowed() const { return overflowed_ && !batches_.empty(); }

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

    void draw(const Blit& blit) { add_image(catalog_, blit); }

    void fill_patch(const Patch& patch) {
        const auto& [a, b, c, d] = patch;
        const float first = mesh_detail::turn(a, b, c), second = mesh_detail::turn(a, c, d);
        // One test finds the usual case: every corner is finite, and both triangles wind the same way.
        if (!within(first * second, 1e-30f, 1e38f)) return fill_odd_patch(patch);
        Vertex* out = extend_plain(1);
        if (out == nullptr) return;
        const std::size_t next = first + second > 0 ? 3 : 1;
        const auto plain = [u = plain_.u, v = plain_.v](const Corner& at) {
            return Corner{at.x, at.y, u, v, at.color};
        };
        write(out, plain(a), plain(patch[next]), plain(c), plain(patch[4 - next]));
    }

    /// Of an image with smaller copies, it takes one that is not too fine either way, so that a wall seen from the side
    /// does not shimmer.
    void draw_patch(int id, const Patch& patch) { add_image(catalog_, id, patch); }

    /// See HazePainter. Each draws the image, with its silhouette in the colour of the haze over it, under it, or both.
    void draw_hazed(const Blit& blit, Color haze) {
        const auto [under, image, over] = mesh_detail::haze_layers(blit.tint, haze, silhouettes_.find(blit.id, 0, 0));
        const auto tinted = [&](Color tint) { return Blit{blit.id, blit.source, blit.target, blit.mirrored, tint}; };
        if (under.a > 0) add_image(silhouettes_, tinted(under));
        add_image(catalog_, tinted(image));
        add_image(silhouettes_, tinted(over));
    }

    void draw_hazed(int id, const Patch& patch, Color haze) {
        const mesh_detail::Copy* silhouette = silhouettes_.find(id, 0, 0);
        std::array<Patch, 3> layers{patch, patch, patch};
        for (std::size_t i = 0; i < patch.size(); ++i) {
            const auto [under, image, over] = mesh_detail::haze_layers(patch[i].color, haze, silhouette);
            layers[0][i].color = under;
            layers[1][i].color = image;
            layers[2][i].color = over;
        }
        for (std::size_t i = 0; i < layers.size(); ++i)
            if (std::any_of(layers[i].begin(), layers[i].end(), [](const Corner& at) { return at.color.a > 0; }))
                add_image(i == 1 ? catalog_ : silhouettes_, id, layers[i]);
    }

private:
    static constexpr bool indexed = std::integral<Index>;
    static constexpr std::array<std::size_t, 6> quad_indices{0, 1, 2, 0, 2, 3};
    static constexpr std::size_t quad_size = indexed ? 4 : 6;
    /// The most quads in a Batch. With 16 bits it stops short of the last index, which restarts a strip on some GPUs.
    static constexpr std::size_t batch_quads = !indexed || sizeof(Index) > 2 ? max_mesh_quads
                                               : std::is_signed_v<Index>     ? 8'191
                                                                             : 16'383;

    [[nodiscard]] std::size_t used() const {
        return batches_.empty() ? 0 : batches_.back().first_vertex + batches_.back().vertex_count;
    }

    [[nodiscard]] mesh_detail::Plain current_plain() const {
        return catalog_.plain(batches_.empty() ? no_texture : batches_.back().texture);
    }

    /// Makes room for `quads` more in one Batch, and returns their first vertex. Returns null if the mesh is full.
    [[nodiscard]] Vertex* extend(int texture, std::size_t quads) {
        const std::size_t first = used(), count = quads * quad_size;
        if (first + count > vertices_.size() && !grow(first + count)) return nullptr;
        if (batches_.empty() || batches_.back().texture != texture ||
            batches_.back().vertex_count + count > batch_quads * quad_size) {
            batches_.push_back({texture, first, 0});
            plain_limit_ = 0;
        }
        batches_.back().vertex_count += count;
        return vertices_.data() + first;
    }

    /// As extend(), for plain colours, which are to be drawn with plain_. It is quick while they join the last Batch.
    [[nodiscard]] Vertex* extend_plain(std::size_t quads) {
        if (batches_.empty()) return start_plain(quads);
        Batch& batch = batches_.back();
        const std::size_t before = batch.vertex_count, after = before + quads * quad_size;
        if (after >= plain_limit_) return start_plain(quads);
        batch.vertex_count = after;
        return vertices_.data() + batch.first_vertex + before;
    }

    [[nodiscard]] PSEUDO3D_APART Vertex* start_plain(std::size_t quads) {
        plain_ = current_plain();
        Vertex* out = extend(plain_.texture, quads);
        if (out == nullptr) return nullptr;
        plain_limit_ = std::min<std::size_t>(batch_quads * quad_size, vertices_.size() - batches_.back().first_vertex);
        return out;
    }

    /// Makes room for `needed` vertices, or returns false if that is too many.
    /// Every shape is a quad, so indices are written only here, and not each frame.
    PSEUDO3D_APART bool grow(std::size_t needed) {
        constexpr std::size_t most = max_mesh_quads * quad_size;
        overflowed_ = overflowed() || needed > most;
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
        out[0] = make_vertex_.value(a);
        out[1] = make_vertex_.value(b);
        out[2] = make_vertex_.value(c);
        out[quad_size - 1] = make_vertex_.value(d);
        if constexpr (!indexed) {
            out[3] = out[0];
            out[4] = out[2];
        }
    }

    void add_image(mesh_detail::Catalog& catalog, const Blit& blit) {
        using mesh_detail::whole;
        const Rect &from = blit.source, &target = blit.target;
        if (!mesh_detail::sound(from.left, from.top, from.right, from.bottom) ||
            !mesh_detail::sound(target.left, target.top, target.right, target.bottom))
            return;
        const Rect source = overlap(from, {0, 0, 1, 1});
        const Rect to{whole(target.left), whole(target.top), whole(target.right), whole(target.bottom)};
        if (source.empty() || to.empty() || blit.tint.a == 0) return;
        const float u_step = source.width() / target.width(), v_step = source.height() / target.height();
        const mesh_detail::Copy* copy = catalog.find(blit.id, u_step, v_step);
        if (copy == nullptr) return;
        // The corners move to whole pixels, and the source moves with them, so the image stays where it was.
        const auto u = [&](float x) {
            return source.left + u_step * (blit.mirrored ? target.right - x : x - target.left);
        };
        const auto v = [&](float y) { return source.top + v_step * (y - target.top); };
        const Rect shown{u(to.left), v(to.top), u(to.right), v(to.bottom)};
        if (!copy->simple)
            return copy->intact ? add_unpadded(*copy, shown, to, blit.tint) : add_packed(*copy, shown, to, blit.tint);
        const auto [left, right] = copy->u.ends(shown.left, shown.right, to.width());
        const auto [top, bottom] = copy->v.ends(shown.top, shown.bottom, to.height());
        add_quad(copy->texture,
                 {Corner{to.left, to.top, left, top, blit.tint}, Corner{to.left, to.bottom, left, bottom, blit.tint},
                  Corner{to.right, to.bottom, right, bottom, blit.tint},
                  Corner{to.right, to.top, right, top, blit.tint}});
    }

    PSEUDO3D_KERNEL void add_image(mesh_detail::Catalog& catalog, int id, const Patch& patch) {
        const auto& [a, b, c, d] = patch;
        const float first = mesh_detail::turn(a, b, c), second = mesh_detail::turn(a, c, d);
        const Point rising{c.x - a.x, c.y - a.y}, falling{d.x - b.x, d.y - b.y}; // the diagonals
        const auto span = [&, area = 1 / (std::abs(first) + std::abs(second) + 1e-6f)](float one, float other) {
            return area * std::max<float>(std::abs(one * falling.x - other * rising.x),
                                          std::abs(one * falling.y - other * rising.y));
        };
        const mesh_detail::Copy* copy = catalog.find(id, span(c.u - a.u, d.u - b.u), span(c.v - a.v, d.v - b.v));
        if (copy == nullptr) return;
        // One test finds the usual case: every number is finite, and both triangles wind the same way.
        const float sum = a.u + a.v + b.u + b.v + c.u + c.v + d.u + d.v;
        if (!copy->simple || !within(first * second, 1e-30f, 1e38f) || !is_finite(sum))
            return draw_odd_patch(*copy, patch);
        Vertex* out = extend(copy->texture, 1);
        const std::size_t next = first + second > 0 ? 3 : 1;
        if (out != nullptr)
            write(out, copy->placed(a), copy->placed(patch[next]), copy->placed(c), copy->placed(patch[4 - next]));
    }

    void add_quad(int texture, const Patch& quad) {
        if (Vertex* out = extend(texture, 1)) write(out, quad[0], quad[1], quad[2], quad[3]);
    }

    void add_cell(float top, float bottom, Border left, Border right, Color color) {
        add_cells(top, bottom, std::array{left, right}.data(), std::span<const Color, 1>{&color, 1});
    }

    /// Adds the whole rows that `shape` covers. A row that its top or bottom runs through becomes an upright strip
    /// over the same pixels.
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
        Vertex* out = extend_plain(colors.size());
        if (out == nullptr) return;
        const float u = plain_.u, v = plain_.v;
        Border left = mesh_detail::settled(borders[0]);
        for (std::size_t i = 0; i < colors.size(); ++i) {
            const Border next = mesh_detail::settled(borders[i + 1]);
            const Border right{std::max<float>(next.top, left.top), std::max<float>(next.bottom, left.bottom)};
            const Color color = colors[i];
            write(out + i * quad_size, {left.top, top, u, v, color}, {left.bottom, bottom, u, v, color},
                  {right.bottom, bottom, u, v, color}, {right.top, top, u, v, color});
            left = right;
        }
    }

    /// Adds a blit whose image has no padding. `shown` holds the fractions of the image at the sides of `to`.
    PSEUDO3D_KERNEL void add_unpadded(const mesh_detail::Copy& copy, const Rect& shown, const Rect& to, Color tint) {
        if (!mesh_detail::sound(shown.left, shown.top, shown.right, shown.bottom)) return;
        add_grid<false>(copy.texture, mesh_detail::sliced(copy.u, to.left, to.right, shown.left, shown.right),
                        mesh_detail::sliced(copy.v, to.top, to.bottom, shown.top, shown.bottom), tint);
    }

    /// As add_unpadded(), for an image that was rotated or trimmed, and may have padding.
    PSEUDO3D_KERNEL void add_packed(const mesh_detail::Copy& copy, const Rect& shown, const Rect& to, Color tint) {
        using mesh_detail::slices_of;
        if (!mesh_detail::sound(shown.left, shown.top, shown.right, shown.bottom)) return;
        const mesh_detail::Slice across{to.left, to.right, shown.left, shown.right};
        if (copy.rotated)
            return add_grid<true>(copy.texture, slices_of(copy.v, copy.padded, across),
                                  slices_of(copy.u, copy.padded, {to.top, to.bottom, 1 - shown.top, 1 - shown.bottom}),
                                  tint);
        add_grid<false>(copy.texture, slices_of(copy.u, copy.padded, across),
                        slices_of(copy.v, copy.padded, {to.top, to.bottom, shown.top, shown.bottom}), tint);
    }

    template <bool Rotated>
    PSEUDO3D_STEP void add_grid(int texture, const mesh_detail::Slices& columns, const mesh_detail::Slices& rows,
                                Color tint) {
        constexpr auto quad_of = Rotated ? mesh_detail::rotated_quad_of : mesh_detail::quad_of;
        for (const mesh_detail::Slice& row : rows)
            for (const mesh_detail::Slice& column : columns)
                if (row.from < row.to && column.from < column.to) add_quad(texture, quad_of(column, row, tint));
    }

    /// Adds a patch that is cut at the rims or margins of its image.
    void add_pieces(const mesh_detail::Copy& copy, const Patch& patch) {
        mesh_detail::for_each_piece(patch, copy, [&](const Patch& piece) { add_piece(copy, piece); });
    }

    /// `piece` has fractions of the texture.
    void add_piece(const mesh_detail::Copy& copy, const Patch& piece) {
        if (copy.rotated) return add_rotated(copy.texture, piece);
        add_patch(copy.texture, piece);
    }

    /// SDL's software renderer takes the texture of an exact rectangle to be upright, so that goes as two triangles.
    PSEUDO3D_APART void add_rotated(int texture, const Patch& piece) {
        const auto& [a, b, c, d] = piece;
        const bool rectangle = (a.x == b.x && a.y == d.y) || (a.y == b.y && a.x == d.x);
        if (!rectangle) return add_patch(texture, piece);
        add_patch(texture, {a, b, c, c});
        add_patch(texture, {a, c, d, d});
    }

    /// Draws a patch that may be folded, a triangle, huge or not finite, or whose image is not Copy::simple.
    PSEUDO3D_APART void draw_odd_patch(const mesh_detail::Copy& copy, Patch patch) {
        if (!mesh_detail::sound(patch)) return;
        for (Corner& corner : patch)
            corner = copy.stored({corner.x, corner.y, limited(corner.u, 0, 1), limited(corner.v, 0, 1), corner.color});
        if (!copy.simple && mesh_detail::needs_cutting(patch, copy)) return add_pieces(copy, patch);
        for (Corner& corner : patch) corner = copy.placed(corner);
        add_piece(copy, patch);
    }

    /// Fills a patch that may be folded, a triangle, huge or not finite.
    PSEUDO3D_APART void fill_odd_patch(Patch patch) {
        if (!mesh_detail::sound(patch)) return;
        const mesh_detail::Plain plain = current_plain();
        for (Corner& corner : patch) corner = {corner.x, corner.y, plain.u, plain.v, corner.color};
        add_patch(plain.texture, patch);
    }

    /// Turns each of the two triangles the right way round. If they disagree, each that has an area takes a quad of its
    /// own. It comes first there, or SDL's software renderer may fill a rectangle.
    void add_patch(int texture, const Patch& patch) {
        const auto& [a, b, c, d] = patch;
        const float first = mesh_detail::turn(a, b, c), second = mesh_detail::turn(a, c, d);
        if (first < 0 && second < 0) return add_quad(texture, patch);
        if (first > 0 && second > 0) return add_quad(texture, {a, d, c, b});
        if (first != 0) add_quad(texture, first < 0 ? Patch{a, b, c, c} : Patch{a, c, b, b});
        if (second != 0) add_quad(texture, second < 0 ? Patch{a, c, d, d} : Patch{a, d, c, c});
    }

    mesh_detail::Kept<MakeVertex> make_vertex_{};
    mesh_detail::Catalog catalog_, silhouettes_;
    std::vector<Vertex> vertices_; ///< only the first used() are in a Batch
    std::vector<Index> indices_;
    std::vector<Batch> batches_;
    mesh_detail::Plain plain_;
    std::size_t plain_limit_ = 0; ///< while the last Batch has fewer vertices than this, plain_ is right for it
    bool overflowed_ = false;
};

} // namespace pseudo3d

#endif // PSEUDO3D_MESH_HPP
