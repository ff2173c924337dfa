// pseudo3d/mesh/sheet.hpp: what your textures hold, and how a Mesh looks it up. Part of mesh.hpp.

#ifndef PSEUDO3D_MESH_SHEET_HPP
#define PSEUDO3D_MESH_SHEET_HPP

#include "../shapes.hpp"

namespace pseudo3d {

inline constexpr int no_texture = -1; ///< the texture of a Batch that is drawn in plain colours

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
    /// How many texels round each region repeat its edge; 0 to 64. With none, the mesh keeps a bilinear filter from
    /// reading a neighbour by drawing the outer half texel apart: a blit takes up to 9 quads, and a rotated one 12 or
    /// so.
    int padding = 0;
    int texture = 0; ///< your number for it, from 0 up, which comes back in each Batch
    /// Copies of images that are white, and as opaque as the image at each texel. Fog greys a sprite that has one; any
    /// other turns see-through.
    std::vector<Region> silhouettes{};
};

/// Describes the first fault in `sheet`. Returns an empty string if Mesh::add() will accept it.
[[nodiscard]] inline std::string error_in(const Sheet& sheet) {
    Checker checker;
    checker.item("sheet").range("width", sheet.width, 1, max_pixels).range("height", sheet.height, 1, max_pixels);
    checker.range("padding", sheet.padding, 0, 64).range("texture", sheet.texture, 0, INT32_MAX);
    const double width = sheet.width, height = sheet.height;
    if (sheet.white)
        checker.range("white.x", sheet.white->x, 0, width - 1).range("white.y", sheet.white->y, 0, height - 1);
    const auto inspect = [&](std::string_view kind, const std::vector<Region>& regions) {
        for (std::size_t i = 0; i < regions.size(); ++i) {
            const Region& region = regions[i];
            checker.item(kind, i).range("x", region.x, 0, width - 1).range("y", region.y, 0, height - 1);
            checker.range("width", region.width, 1, width - region.x);
            checker.range("height", region.height, 1, height - region.y);
        }
    };
    inspect("region", sheet.regions);
    inspect("silhouette", sheet.silhouettes);
    return checker.error();
}

namespace mesh_detail {

/// A region along one axis of its texture, in texels.
struct Axis {
    float start = 0, size = 0, texture_size = 1;
    float low = 0, high = 0; ///< between these, a bilinear filter reads nothing but the image
    float origin = start / texture_size,
          scale = size / texture_size; ///< `start` and `size`, in fractions of the texture
    float least = at(0), most = at(size);

    /// The u or v of a `fraction` of the image.
    [[nodiscard]] float of(float fraction) const {
        return std::min<float>(std::max<float>(origin + scale * fraction, least), most);
    }

    /// The u or v of a place that is `texel` texels into the region, kept between `low` and `high`.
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

    /// `corner`, with the fractions of the image that it has turned into fractions of the texture.
    [[nodiscard]] Corner placed(const Corner& corner) const {
        return {corner.x, corner.y, u.of(corner.u), v.of(corner.v), corner.color};
    }
};

/// The texture and the white texel that plain colours are drawn with.
struct Plain {
    int texture = no_texture;
    float u = 0, v = 0;
};

/// Where the images and the white texels are.
class Catalog {
public:
    /// Takes up `regions` of a sound sheet, and forgets what it knew of that texture and of the sheet's images.
    void add(const Sheet& sheet, const std::vector<Region>& regions) {
        std::erase_if(plains_, [&](const Plain& plain) { return plain.texture == sheet.texture; });
        const auto axis = [&](int start, int size, int texture_size) {
            const auto texels = [](int count) { return static_cast<float>(count); };
            return Axis{texels(start), texels(size), texels(texture_size),
                        std::max<float>(texels(start - sheet.padding) + 0.5f, 0),
                        std::min<float>(texels(start + size + sheet.padding) - 0.5f, texels(texture_size))};
        };
        std::vector<Copy> added;
        for (const Region& region : regions)
            added.push_back({region.id, sheet.texture, axis(region.x, region.width, sheet.width),
                             axis(region.y, region.height, sheet.height), sheet.padding > 0});
        std::sort(added.begin(), added.end(), [](const Copy& a, const Copy& b) {
            return a.id != b.id ? a.id < b.id : a.u.size * a.v.size > b.u.size * b.v.size;
        });
        std::vector<int> ids;
        for (const Region& region : sheet.regions) ids.push_back(region.id);
        for (const Region& region : regions) ids.push_back(region.id);
        std::sort(ids.begin(), ids.end());
        std::erase_if(copies_, [&](const Copy& copy) {
            return copy.texture == sheet.texture || std::binary_search(ids.begin(), ids.end(), copy.id);
        });
        std::vector<Copy> merged(copies_.size() + added.size());
        std::merge(copies_.begin(), copies_.end(), added.begin(), added.end(), merged.begin(),
                   [](const Copy& a, const Copy& b) { return a.id < b.id; });
        copies_ = std::move(merged);
        last_ = 0;
        if (!sheet.white) return;
        plains_.push_back({sheet.texture, axis(sheet.white->x, 1, sheet.width).at(0.5f),
                           axis(sheet.white->y, 1, sheet.height).at(0.5f)});
    }

    /// The largest copy of an image that will not shimmer when a pixel spans these fractions of it; null if none.
    [[nodiscard]] const Copy* find(int id, float u_step, float v_step) & {
        constexpr float most_texels = 1.6f;
        if (last_ >= copies_.size() || copies_[last_].id != id) last_ = first_copy(id);
        const Copy *copy = copies_.data() + last_, *end = copies_.data() + copies_.size();
        if (copy == end || copy->id != id) return nullptr;
        const auto too_fine = [&] {
            return std::max<float>(copy->u.size * u_step, copy->v.size * v_step) > most_texels;
        };
        while (copy + 1 != end && copy[1].id == id && too_fine()) ++copy;
        return copy;
    }

    /// The white texel of `texture`. If it has none, that of the first texture that has one.
    [[nodiscard]] Plain plain(int texture) const {
        for (const Plain& each : plains_)
            if (each.texture == texture) return each;
        return plains_.empty() ? Plain{} : plains_.front();
    }

private:
    [[nodiscard]] std::size_t first_copy(int id) const {
        return detail::count_leading(copies_.data(), copies_.size(), [id](const Copy& copy) { return copy.id < id; });
    }

    std::vector<Copy> copies_; ///< by id, then from large to small
    std::vector<Plain> plains_;
    std::size_t last_ = 0; ///< the first copy of the image that was last looked for
};

} // namespace mesh_detail

} // namespace pseudo3d

#endif // PSEUDO3D_MESH_SHEET_HPP
