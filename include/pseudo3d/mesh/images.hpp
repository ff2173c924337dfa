// pseudo3d/mesh/images.hpp: loose images, and how a sheet is cut into them. Part of atlas.hpp and of canvas.hpp.

#ifndef PSEUDO3D_MESH_IMAGES_HPP
#define PSEUDO3D_MESH_IMAGES_HPP

#include "sheet.hpp"

namespace pseudo3d {

/// How many more texels than a sheet the images that are cut from it may have in all, through margins and regions that
/// overlap. A side of less than 16 counts as 16, since each row takes memory too.
inline constexpr int max_extra_texels = 16'777'216;

/// A span of pixels that cannot dangle from a temporary. It refers to a container that has a name, which must outlive
/// it, and keeps its own copy of one that is a temporary.
class AtlasPixels : public std::span<const Color> {
    using View = std::span<const Color>;

public:
    AtlasPixels() = default;
    AtlasPixels(const Color* start, std::size_t count) : View(start, count) {}

    template <std::contiguous_iterator Iterator>
    AtlasPixels(Iterator start, Iterator stop) : View(start, stop) {}

    template <std::convertible_to<View> Range>
        requires(!std::same_as<std::remove_cvref_t<Range>, AtlasPixels>)
    AtlasPixels(Range&& range) : View(range) {
        if constexpr (!std::is_lvalue_reference_v<Range> &&
                      !std::ranges::enable_borrowed_range<std::remove_cv_t<Range>>) {
            copy_ = std::make_shared<const std::vector<Color>>(begin(), end());
            View::operator=(*copy_);
        }
    }

    // There is no move constructor, so one that is moved from keeps its pixels.
    AtlasPixels(const AtlasPixels&) = default;
    AtlasPixels& operator=(const AtlasPixels&) = default;
    ~AtlasPixels() = default;

private:
    std::shared_ptr<const std::vector<Color>> copy_;
};

/// An image to pack: `width` x `height` pixels with straight alpha, in rows from the top.
struct AtlasImage {
    int id = 0;                ///< your number for it
    AtlasPixels pixels{};      ///< any contiguous range of Color
    int width = 0, height = 0; ///< in pixels
};

namespace sheet_detail {

[[nodiscard]] inline std::size_t offset(int x, int y, int width) {
    return static_cast<std::size_t>(y) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
}

[[nodiscard]] inline int area(const Region& region) { return region.full_width() * region.full_height(); }

/// What an image counts as against a limit on memory.
[[nodiscard]] inline double texels_of(const Region& region) {
    return std::max<double>(region.full_width(), 16) * std::max<double>(region.full_height(), 16);
}

/// The largest copy of each image of a sound sheet, in order of id. Of copies that are as large, it takes the first.
[[nodiscard]] inline std::vector<const Region*> largest_copies(const Sheet& sheet) {
    std::vector<const Region*> copies;
    for (const Region& region : sheet.regions) copies.push_back(&region);
    std::sort(copies.begin(), copies.end(), [](const Region* a, const Region* b) {
        if (a->id != b->id) return a->id < b->id;
        return area(*a) != area(*b) ? area(*a) > area(*b) : a < b;
    });
    const auto same_id = [](const Region* a, const Region* b) { return a->id == b->id; };
    copies.erase(std::unique(copies.begin(), copies.end(), same_id), copies.end());
    return copies;
}

/// The image in `region`, upright and with its margins. The rows of `pixels` are `stride` long.
[[nodiscard]] inline std::vector<Color> restored(const Region& region, std::span<const Color> pixels, int stride) {
    std::vector<Color> image(static_cast<std::size_t>(area(region)), Color{0, 0, 0, 0});
    for (int y = 0; y < region.height; ++y) {
        for (int x = 0; x < region.width; ++x) {
            const Texel from = region.rotated ? Texel{region.height - 1 - y, x} : Texel{x, y};
            image[offset(region.margins.left + x, region.margins.top + y, region.full_width())] =
                pixels[offset(region.x + from.x, region.y + from.y, stride)];
        }
    }
    return image;
}

} // namespace sheet_detail

/// Describes the first fault in `sheet` or its `pixels`, which must number width x height. Returns an empty string if
/// cut_sheet() and Canvas::add() will accept them.
[[nodiscard]] inline std::string error_in(const Sheet& sheet, std::span<const Color> pixels) {
    if (std::string error = error_in(sheet); !error.empty()) return error;
    const double area = static_cast<double>(sheet.width) * sheet.height;
    double texels = 0;
    for (const Region* region : sheet_detail::largest_copies(sheet)) texels += sheet_detail::texels_of(*region);
    Checker checker;
    checker.item("sheet").range("number of pixels", static_cast<double>(pixels.size()), area, area);
    checker.range("number of texels in its images, with their margins,", texels, 0, area + max_extra_texels);
    return checker.error();
}

/// The largest copy of each image in `sheet`, upright and with its margins, in order of id. They own their pixels, and
/// are ready for pack_atlas(). Throws std::invalid_argument if error_in(sheet, pixels) finds a fault.
[[nodiscard]] inline std::vector<AtlasImage> cut_sheet(const Sheet& sheet, std::span<const Color> pixels) {
    refuse(error_in(sheet, pixels));
    std::vector<AtlasImage> images;
    for (const Region* region : sheet_detail::largest_copies(sheet))
        images.push_back({region->id, sheet_detail::restored(*region, pixels, sheet.width), region->full_width(),
                          region->full_height()});
    return images;
}

} // namespace pseudo3d

#endif // PSEUDO3D_MESH_IMAGES_HPP
