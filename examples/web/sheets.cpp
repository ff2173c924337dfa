// Draws all the page's art, and packs it into sheets. The build calls this through bake.mjs; a browser never does.

#include "module.hpp"

#include "common/files/levels.hpp"
#include "racer/sprites.hpp"

#include <pseudo3d/atlas.hpp>

namespace {

using Images = std::vector<p3::AtlasImage>;

/// The first frame waits for the preview alone, so it comes as soon however much art there is.
constexpr std::size_t texels_in_the_preview = 1'100'000;

/// A sheet takes no more images once it has this many. Larger ones pack better, but delay a frame as they arrive.
constexpr std::size_t texels_in_a_sheet = 2'500'000;

/// Cuts off the columns and rows that hold nothing.
p3::Atlas cropped(const p3::Atlas& atlas) {
    p3::Atlas result{.sheet = atlas.sheet};
    int width = 0, height = 0;
    for (const p3::Region& region : atlas.sheet.regions) {
        width = std::max(width, region.x + region.width + atlas.sheet.padding);
        height = std::max(height, region.y + region.height + atlas.sheet.padding);
    }
    for (std::ptrdiff_t y = 0; y < height; ++y) {
        const auto row = atlas.pixels.begin() + y * atlas.sheet.width;
        result.pixels.insert(result.pixels.end(), row, row + width);
    }
    result.sheet.width = width;
    result.sheet.height = height;
    return result;
}

p3::Atlas sheet_of(const Images& images) { return cropped(p3::pack_atlas(images, {.silhouettes = false})); }

/// Every image that the page can show, in the order in which it fetches them.
Images draw_all() {
    struct Store {
        Images images;
        void set_image(int id, std::vector<p3::Color> pixels, int width, int height) {
            images.push_back({id, std::move(pixels), width, height});
        }
    } store;
    const auto take = [&store](int id, const demo::Bitmap& bitmap) {
        store.set_image(id, bitmap.pixels, bitmap.width, bitmap.height);
    };
    std::set<int> drawn;
    demo::load_stock(demo::sample_level(web::levels[0]), store, drawn);
    racer::draw_images(take);
    for (const char* name : web::levels) demo::load_stock(demo::sample_level(name), store, drawn);
    return std::move(store.images);
}

std::vector<p3::Atlas> full_size_sheets(const Images& images) {
    std::vector<p3::Atlas> sheets;
    for (auto next = images.begin(); next != images.end();) {
        Images group;
        for (std::size_t texels = 0; next != images.end() && texels < texels_in_a_sheet; ++next) {
            group.push_back(*next);
            texels += next->pixels.size();
        }
        sheets.push_back(sheet_of(group));
    }
    return sheets;
}

/// The copy of each image of `atlas` that has been halved so many times. The font is halved once, to stay legible.
Images smaller_copies(const p3::Atlas& atlas, int halvings) {
    p3::Sheet smaller = atlas.sheet;
    std::map<int, int> seen; // the copies of each id, which come from large to small
    std::erase_if(smaller.regions, [&](const p3::Region& region) {
        const bool least = std::max(region.width, region.height) <= 2;
        return seen[region.id]++ < (region.id == demo::image::font ? 1 : halvings) && !least;
    });
    return p3::cut_sheet(smaller, atlas.pixels);
}

/// One sheet with every image of the others, as large as its limit allows.
p3::Atlas preview_of(const std::vector<p3::Atlas>& sheets) {
    for (int halvings = 1;; ++halvings) {
        Images images;
        std::size_t texels = 0;
        for (const p3::Atlas& sheet : sheets) {
            for (const p3::AtlasImage& image : smaller_copies(sheet, halvings)) {
                images.push_back(image);
                texels += image.pixels.size();
            }
        }
        if (texels <= texels_in_the_preview) return sheet_of(images);
    }
}

/// The preview, and then the sheets that take its place.
const std::vector<p3::Atlas>& all_sheets() {
    static const std::vector<p3::Atlas> all = [] {
        std::vector<p3::Atlas> sheets = full_size_sheets(draw_all());
        sheets.insert(sheets.begin(), preview_of(sheets));
        return sheets;
    }();
    return all;
}

} // namespace

[[clang::export_name("sheetCount")]] std::size_t sheet_count() { return all_sheets().size(); }

/// RGBA bytes, with straight alpha.
[[clang::export_name("sheetPixels")]] const demo::Bytes* sheet_pixels(std::size_t index) {
    return demo::share(all_sheets().at(index).pixels);
}

/// 32-bit integers: the arguments of addSheet(), and then those of addRegion() for each region.
[[clang::export_name("sheetLayout")]] const demo::Bytes* sheet_layout(std::size_t index) {
    const p3::Sheet& sheet = all_sheets().at(index).sheet;
    const p3::Texel white = sheet.white.value_or(p3::Texel{});
    static std::vector<int> numbers;
    numbers = {static_cast<int>(index), sheet.width, sheet.height, white.x, white.y, sheet.padding};
    for (const p3::Region& region : sheet.regions)
        numbers.insert(numbers.end(), {region.id, region.x, region.y, region.width, region.height});
    return demo::share(numbers);
}
