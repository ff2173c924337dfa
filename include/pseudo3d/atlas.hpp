// pseudo3d/atlas.hpp: packs loose images into one texture, so that a Mesh draws a whole frame in one call.
//
//     const p3::Atlas atlas = p3::pack_atlas({{tree_id, tree_pixels, 64, 128}, {car_id, car_pixels, 80, 40}});
//     my_upload(atlas.pixels.data(), atlas.sheet.width, atlas.sheet.height); // RGBA, straight alpha
//     mesh.add(atlas.sheet);
//
// The texture is made for a bilinear filter with no mipmaps. Padding keeps each image from its neighbours, clear
// texels take the colour of what they touch so that no dark fringe shows, and smaller copies of each image keep far
// sprites from shimmering. Its sides are powers of two.
//
// AtlasImage is in mesh/images.hpp, as is cut_sheet(), which makes such images of the frames of a sprite sheet.

#ifndef PSEUDO3D_ATLAS_HPP
#define PSEUDO3D_ATLAS_HPP

#include "detail/sorted.hpp"
#include "mesh.hpp"
#include "mesh/images.hpp"

namespace pseudo3d {

struct AtlasOptions {
    int largest_side = 4096;    ///< of the texture; 8 to max_pixels
    bool smaller_copies = true; ///< they take a third more room; turn them off for pixel art with a nearest filter
    /// As Sheet::silhouettes, for fog. They take as much room again as the images that have clear parts, and are made
    /// smaller if that does not fit in `largest_side`.
    bool silhouettes = true;
};

/// A texture's pixels, and what it holds. Set sheet.texture if a Mesh has more than one.
struct Atlas {
    std::vector<Color> pixels{}; ///< sheet.width by sheet.height, in rows from the top
    Sheet sheet{};               ///< where each image lies in them
};

namespace atlas_detail {

inline constexpr int padding = 2;

using sheet_detail::offset;

/// The mean of some texels, in which each one's colour counts as far as it is opaque.
struct Mean {
    float r = 0, g = 0, b = 0, opacity = 0, total = 0;

    void add(Color color, float weight) {
        const float amount = weight * static_cast<float>(color.a);
        r += amount * static_cast<float>(color.r);
        g += amount * static_cast<float>(color.g);
        b += amount * static_cast<float>(color.b);
        opacity += amount;
        total += weight;
    }

    [[nodiscard]] Color color() const {
        if (opacity <= 0) return {0, 0, 0, 0};
        const auto byte = [](float value) { return static_cast<std::uint8_t>(pixel_from(value)); };
        return {byte(r / opacity), byte(g / opacity), byte(b / opacity), byte(opacity / total)};
    }
};

[[nodiscard]] inline int halved(int side) { return (side + 1) / 2; }

/// An image at half its size. Along an odd side, texels are divided evenly, so that nothing shifts.
[[nodiscard]] inline std::vector<Color> halve(const std::vector<Color>& pixels, int width, int height) {
    // How far texel `from` overlaps texel `to` of the result, taking their lengths as halved(side) and `side`.
    const auto common = [](int from, int to, int side) {
        return static_cast<float>(std::min<int>((from + 1) * halved(side), (to + 1) * side) -
                                  std::max<int>(from * halved(side), to * side));
    };
    std::vector<Color> result;
    result.reserve(offset(0, halved(height), halved(width)));
    for (int y = 0; y < halved(height); ++y) {
        for (int x = 0; x < halved(width); ++x) {
            Mean mean;
            for (int j = y * height / halved(height); common(j, y, height) > 0; ++j)
                for (int i = x * width / halved(width); common(i, x, width) > 0; ++i)
                    mean.add(pixels[offset(i, j, width)], common(i, x, width) * common(j, y, height));
            result.push_back(mean.color());
        }
    }
    return result;
}

/// Copies an image into its region, and its edge into the padding.
inline void paste(const std::vector<Color>& pixels, const Region& region, Atlas& atlas) {
    for (int y = -padding; y < region.height + padding; ++y)
        for (int x = -padding; x < region.width + padding; ++x)
            atlas.pixels[offset(region.x + x, region.y + y, atlas.sheet.width)] =
                pixels[offset(std::clamp(x, 0, region.width - 1), std::clamp(y, 0, region.height - 1), region.width)];
}

/// Places the regions on shelves in the given order, each on the first with room. False if they do not fit.
[[nodiscard]] inline bool shelve(std::span<Region* const> tallest_first, int width, int height) {
    std::vector<Texel> shelves;   // where each one's free room starts
    int bottom = 2 * padding + 1; // the white texel has the corner, where small u and v keep their precision
    for (Region* region : tallest_first) {
        const int wide = region->width + 2 * padding;
        auto shelf = std::find_if(shelves.begin(), shelves.end(), [&](Texel room) { return room.x + wide <= width; });
        if (shelf == shelves.end()) {
            shelf = shelves.insert(shelves.end(), {0, bottom});
            bottom += region->height + 2 * padding;
        }
        if (wide > width || bottom > height) return false;
        region->x = shelf->x + padding;
        region->y = shelf->y + padding;
        shelf->x += wide;
    }
    return bottom <= height;
}

[[nodiscard]] inline bool opaque(const AtlasImage& image) {
    return std::all_of(image.pixels.begin(), image.pixels.end(), [](Color color) { return color.a == 255; });
}

/// Adds a region for `image` after so many `halvings`, and perhaps one for each smaller copy.
inline void add_copies(const AtlasImage& image, int halvings, bool smaller_copies, std::vector<Region>& regions) {
    Region region{image.id, 0, 0, image.width, image.height};
    for (int i = 0;; ++i, region = {image.id, 0, 0, halved(region.width), halved(region.height)}) {
        const bool least = std::max<int>(region.width, region.height) <= 2;
        if (i >= halvings || least) regions.push_back(region);
        if (least || (i >= halvings && !smaller_copies)) return;
    }
}

/// The smallest sheet that holds the images; nothing if none does. Given `halvings`, it also holds the silhouettes of
/// those that are not opaque, halved that often.
[[nodiscard]] inline std::optional<Sheet> lay_out(const std::vector<AtlasImage>& images, const AtlasOptions& options,
                                                  std::optional<int> halvings = {}) {
    Sheet sheet{.width = 8, .height = 8, .white = Texel{padding, padding}, .padding = padding};
    for (const AtlasImage& image : images) {
        add_copies(image, 0, options.smaller_copies, sheet.regions);
        if (halvings && !opaque(image)) add_copies(image, *halvings, options.smaller_copies, sheet.silhouettes);
    }
    std::vector<Region*> order;
    for (std::vector<Region>* regions : {&sheet.regions, &sheet.silhouettes})
        for (Region& region : *regions) order.push_back(&region);
    order = detail::sorted(order, [](const Region* region) { return -region->height; });
    while (sheet.width <= options.largest_side) {
        if (shelve(order, sheet.width, sheet.height)) return sheet;
        int& shorter = sheet.height < sheet.width ? sheet.height : sheet.width;
        shorter *= 2;
    }
    return {};
}

[[nodiscard]] inline std::vector<Color> whitened(std::vector<Color> pixels) {
    for (Color& texel : pixels) texel = {255, 255, 255, texel.a};
    return pixels;
}

inline void inspect(Checker& checker, const AtlasImage& image, double largest) {
    const double area = static_cast<double>(image.width) * image.height;
    checker.range("width", image.width, 1, largest).range("height", image.height, 1, largest);
    checker.range("number of pixels", static_cast<double>(image.pixels.size()), area, area);
}

} // namespace atlas_detail

/// Gives each clear pixel the colour of its neighbours. A bilinear filter blends that colour in, so black would
/// leave a dark fringe. pack_atlas() does this itself; call it on a texture of your own.
/// Throws std::invalid_argument if a side is not 1 to max_pixels, or if `pixels` does not hold width x height.
inline void spread_colors(std::span<Color> pixels, int width, int height) {
    using namespace atlas_detail;
    Checker checker;
    checker.item("image");
    inspect(checker, {0, pixels, width, height}, max_pixels);
    refuse(checker.error());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            Color& texel = pixels[offset(x, y, width)];
            if (texel.a != 0) continue;
            Mean mean;
            for (int j = std::max<int>(y - 1, 0); j <= std::min<int>(y + 1, height - 1); ++j)
                for (int i = std::max<int>(x - 1, 0); i <= std::min<int>(x + 1, width - 1); ++i)
                    if (pixels[offset(i, j, width)].a != 0) mean.add(pixels[offset(i, j, width)], 1);
            texel = mean.color();
            texel.a = 0;
        }
    }
}

namespace atlas_detail {

/// Pastes `image` into the regions and silhouettes at the front of those lists that have its id, and takes them off.
inline void paste_copies(const AtlasImage& image, std::span<const Region>& regions,
                         std::span<const Region>& silhouettes, Atlas& atlas) {
    std::vector<Color> pixels(image.pixels.begin(), image.pixels.end());
    const auto waits = [&](std::span<const Region> list) { return !list.empty() && list[0].id == image.id; };
    for (int width = image.width, height = image.height;; width = halved(width), height = halved(height)) {
        if (waits(regions)) {
            spread_colors(pixels, width, height);
            paste(pixels, regions[0], atlas);
            regions = regions.subspan(1);
        }
        if (waits(silhouettes) && silhouettes[0].width == width && silhouettes[0].height == height) {
            paste(whitened(pixels), silhouettes[0], atlas);
            silhouettes = silhouettes.subspan(1);
        }
        if (!waits(regions) && !waits(silhouettes)) return;
        pixels = halve(pixels, width, height);
    }
}

} // namespace atlas_detail

/// Describes the first fault in `images` or `options`. Returns an empty string if pack_atlas() will succeed.
[[nodiscard]] inline std::string error_in(const std::vector<AtlasImage>& images, const AtlasOptions& options = {}) {
    Checker checker;
    checker.item("atlas").range("largest_side", options.largest_side, 8, max_pixels);
    std::vector<int> ids;
    for (const AtlasImage& image : images) {
        atlas_detail::inspect(checker.item("image", ids.size()), image,
                              options.largest_side - 2.0 * atlas_detail::padding);
        ids.push_back(image.id);
    }
    std::sort(ids.begin(), ids.end());
    checker.item("atlas");
    if (const auto twice = std::adjacent_find(ids.begin(), ids.end()); twice != ids.end())
        checker.fail("two images have id " + std::to_string(*twice));
    if (checker.error().empty() && !atlas_detail::lay_out(images, options))
        checker.fail("the images do not fit in a largest_side of " + std::to_string(options.largest_side));
    return checker.error();
}

/// Makes one texture that holds `images` and a white texel.
/// Throws std::invalid_argument if error_in(images, options) finds a fault.
[[nodiscard]] inline Atlas pack_atlas(const std::vector<AtlasImage>& images, const AtlasOptions& options = {}) {
    using namespace atlas_detail;
    refuse(error_in(images, options));
    std::optional<Sheet> sheet;
    for (int halvings = 0; options.silhouettes && !sheet && halvings <= 3; ++halvings)
        sheet = lay_out(images, options, halvings);
    if (!sheet) sheet = lay_out(images, options);
    Atlas atlas{.sheet = sheet.value_or(Sheet{})};
    atlas.pixels.assign(offset(0, atlas.sheet.height, atlas.sheet.width), Color{0, 0, 0, 0});
    paste({white}, {0, padding, padding, 1, 1}, atlas);
    std::span<const Region> regions = atlas.sheet.regions, silhouettes = atlas.sheet.silhouettes;
    for (const AtlasImage& image : images) paste_copies(image, regions, silhouettes, atlas);
    for (const AtlasImage& image : images)
        if (options.silhouettes && opaque(image)) atlas.sheet.silhouettes.push_back({image.id, padding, padding, 1, 1});
    return atlas;
}

} // namespace pseudo3d

#endif // PSEUDO3D_ATLAS_HPP
