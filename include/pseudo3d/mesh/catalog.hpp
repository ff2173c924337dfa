// pseudo3d/mesh/catalog.hpp: how a Mesh looks up what your textures hold. Part of mesh.hpp.

#ifndef PSEUDO3D_MESH_CATALOG_HPP
#define PSEUDO3D_MESH_CATALOG_HPP

#include "../shapes.hpp"
#include "sheet.hpp"

namespace pseudo3d::mesh_detail {

/// A region along one axis of its texture, in texels.
struct Axis {
    float start = 0, size = 0, texture_size = 1;
    float low = 0, high = 0;     ///< between these, a bilinear filter reads nothing but the image
    float before = 0, after = 0; ///< the margins
    float full = before + size + after;
    /// Where the image would start with its margins, and its `full` size, in fractions of the texture.
    float origin = (start - before) / texture_size, scale = full / texture_size;
    float least = at(0), most = at(size);

    [[nodiscard]] bool trimmed() const { return full > size; }

    /// How many texels into the region a `fraction` of the image lies. In a margin, that is outside 0 to `size`.
    [[nodiscard]] float texel_of(float fraction) const { return fraction * full - before; }

    /// The u or v of a `fraction` of the image.
    [[nodiscard]] float of(float fraction) const {
        return std::min<float>(std::max<float>(origin + scale * fraction, least), most);
    }

    /// The u or v of a place that is `texel` texels into the region, kept between `low` and `high`.
    [[nodiscard]] float at(float texel) const {
        return std::min<float>(std::max<float>(start + texel, low), high) / texture_size;
    }

    /// The u or v at each end of a range of the region, given in fractions, that covers so many `pixels`.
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
    float width = 0, height = 0; ///< upright, and with its margins
    Axis u{}, v{};               ///< as it is stored
    bool padded = false, rotated = false;
    bool intact = !rotated && !u.trimmed() && !v.trimmed(); ///< it is stored as it is drawn
    bool simple = padded && intact;                         ///< any part of it takes one ordinary quad

    /// `corner`, with the fractions of the upright image that it has turned into those of the image as it is stored.
    [[nodiscard]] Corner stored(const Corner& corner) const {
        return rotated ? Corner{corner.x, corner.y, 1 - corner.v, corner.u, corner.color} : corner;
    }

    /// `corner`, with the fractions of the stored image that it has turned into fractions of the texture.
    [[nodiscard]] Corner placed(const Corner& corner) const {
        return {corner.x, corner.y, u.of(corner.u), v.of(corner.v), corner.color};
    }
};

/// A `region` of a sound sheet.
[[nodiscard]] inline Copy copy_of(const Region& region, const Sheet& sheet) {
    const auto texels = [](int count) { return static_cast<float>(count); };
    const auto axis = [&](int start, int size, int texture_size, int before, int after) {
        const float low = std::max<float>(texels(start - sheet.padding) + 0.5f, 0);
        const float high = std::min<float>(texels(start + size + sheet.padding) - 0.5f, texels(texture_size));
        return Axis{texels(start), texels(size), texels(texture_size), low, high, texels(before), texels(after)};
    };
    const auto [left, top, right, bottom] = region.margins;
    const Axis u = region.rotated ? axis(region.x, region.height, sheet.width, bottom, top)
                                  : axis(region.x, region.width, sheet.width, left, right);
    const Axis v = region.rotated ? axis(region.y, region.width, sheet.height, left, right)
                                  : axis(region.y, region.height, sheet.height, top, bottom);
    const float width = texels(region.full_width()), height = texels(region.full_height());
    return {region.id, sheet.texture, width, height, u, v, sheet.padding > 0, region.rotated};
}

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
        std::vector<Copy> added;
        for (const Region& region : regions) added.push_back(copy_of(region, sheet));
        std::sort(added.begin(), added.end(), [](const Copy& a, const Copy& b) {
            return a.id != b.id ? a.id < b.id : a.width * a.height > b.width * b.height;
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
        const Copy texel = copy_of({0, sheet.white->x, sheet.white->y, 1, 1}, sheet);
        plains_.push_back({sheet.texture, texel.u.at(0.5f), texel.v.at(0.5f)});
    }

    /// The largest copy of an image that will not shimmer when a pixel spans these fractions of it; null if none.
    [[nodiscard]] const Copy* find(int id, float u_step, float v_step) & {
        constexpr float most_texels = 1.6f;
        if (last_ >= copies_.size() || copies_[last_].id != id) last_ = first_copy(id);
        const Copy *copy = copies_.data() + last_, *end = copies_.data() + copies_.size();
        if (copy == end || copy->id != id) return nullptr;
        const auto too_fine = [&] {
            return std::max<float>(copy->width * u_step, copy->height * v_step) > most_texels;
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

} // namespace pseudo3d::mesh_detail

#endif // PSEUDO3D_MESH_CATALOG_HPP
