// All the examples' scenery, which any level can use by name.

#ifndef DEMO_STOCK_HPP
#define DEMO_STOCK_HPP

#include "art.hpp"

#include <pseudo3d/level_file/stock.hpp>

namespace demo {

[[nodiscard]] const p3::Stock& stock();

/// Draws the image that has `id` anywhere in common/; an unknown id gives an empty one.
[[nodiscard]] Bitmap draw_any_image(int id);

/// Hands `painter` each of those that `level` shows, unless its id is in `loaded`, to which it is added.
template <ImageStore P>
void load_stock(const p3::Level& level, P& painter, std::set<int>& loaded) {
    const auto load = [&](int id) {
        if (!loaded.insert(id).second) return;
        const Bitmap bitmap = draw_any_image(id);
        if (bitmap.width > 0) painter.set_image(id, bitmap.pixels, bitmap.width, bitmap.height);
    };
    for (const auto& named : level.images) {
        const p3::Image& image = named.second;
        if (image.file.empty()) load(image.id);
        if (image.glow) load(*image.glow);
        for (const int frame : image.frames) load(frame);
    }
}

template <ImageStore P>
void load_stock(const p3::Level& level, P& painter) {
    std::set<int> loaded;
    load_stock(level, painter, loaded);
}

} // namespace demo

#endif
