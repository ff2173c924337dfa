// pseudo3d/mesh/sheet.hpp: what a texture or a sprite sheet holds. Part of mesh.hpp and of canvas.hpp.

#ifndef PSEUDO3D_MESH_SHEET_HPP
#define PSEUDO3D_MESH_SHEET_HPP

#include "../road.hpp"

namespace pseudo3d {

inline constexpr int no_texture = -1; ///< the texture of a Batch that is drawn in plain colours

/// A texel of a texture, from its top left.
struct Texel {
    int x = 0, y = 0; ///< to the right, and down
};

/// The clear texels that were trimmed from each side of an upright image; 0 or more.
struct Margins {
    int left = 0, top = 0, right = 0, bottom = 0; ///< in texels
};

/// Where image `id` lies in a texture, in texels. The fractions of a Blit or a Patch span the whole image: upright, and
/// with its margins.
struct Region {
    int id = 0;                ///< which image
    int x = 0, y = 0;          ///< the top left of what is stored
    int width = 0, height = 0; ///< of what is stored, when it is upright
    bool rotated = false;      ///< it is stored turned 90 degrees clockwise, `height` texels across and `width` down
    Margins margins{};         ///< with them, each side is max_pixels at most

    /// The size of the image, with its margins.
    [[nodiscard]] constexpr int full_width() const { return margins.left + width + margins.right; }
    [[nodiscard]] constexpr int full_height() const { return margins.top + height + margins.bottom; }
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

namespace sheet_detail {

inline void inspect(Checker& checker, const Region& region, double width, double height) {
    checker.range("x", region.x, 0, width - 1).range("y", region.y, 0, height - 1);
    const double across = width - region.x, down = height - region.y;
    checker.range(region.rotated ? "width (rotated)" : "width", region.width, 1, region.rotated ? down : across);
    checker.range(region.rotated ? "height (rotated)" : "height", region.height, 1, region.rotated ? across : down);
    const auto [left, top, right, bottom] = region.margins;
    const double wider = 1.0 * max_pixels - region.width, higher = 1.0 * max_pixels - region.height;
    checker.range("margins.left", left, 0, wider).range("margins.right", right, 0, wider - left);
    checker.range("margins.top", top, 0, higher).range("margins.bottom", bottom, 0, higher - top);
}

} // namespace sheet_detail

/// Describes the first fault in `sheet`. Returns an empty string if Mesh::add() will accept it.
[[nodiscard]] inline std::string error_in(const Sheet& sheet) {
    Checker checker;
    checker.item("sheet").range("width", sheet.width, 1, max_pixels).range("height", sheet.height, 1, max_pixels);
    checker.range("padding", sheet.padding, 0, 64).range("texture", sheet.texture, 0, INT32_MAX);
    const double width = sheet.width, height = sheet.height;
    if (sheet.white)
        checker.range("white.x", sheet.white->x, 0, width - 1).range("white.y", sheet.white->y, 0, height - 1);
    const auto inspect = [&](std::string_view kind, const std::vector<Region>& regions) {
        for (std::size_t i = 0; i < regions.size(); ++i)
            sheet_detail::inspect(checker.item(kind, i), regions[i], width, height);
    };
    inspect("region", sheet.regions);
    inspect("silhouette", sheet.silhouettes);
    return checker.error();
}

} // namespace pseudo3d

#endif // PSEUDO3D_MESH_SHEET_HPP
