#include "contact_sheet.hpp"

#include "text.hpp"

#include <pseudo3d/canvas.hpp>

namespace demo {

Bitmap contact_sheet(std::span<const Tile> tiles, int columns) {
    constexpr int gap = 12, caption = 36;
    constexpr float text_size = 16;
    int width = 0, height = 0;
    for (const Tile& tile : tiles) {
        width = std::max(width, tile.picture.width);
        height = std::max(height, tile.picture.height);
    }
    const auto count = static_cast<int>(tiles.size());
    columns = std::clamp(columns, 1, std::max(count, 1));
    const int rows = (count + columns - 1) / columns;
    Bitmap sheet = Bitmap::filled(gap + columns * (width + gap), gap + rows * (height + caption), {22, 26, 44});
    p3::Canvas canvas{sheet.pixels, sheet.width, sheet.height};
    const Bitmap font = draw_font();
    canvas.set_image(image::font, font.pixels, font.width, font.height);
    for (int i = 0; i < count; ++i) {
        const auto& [label, picture] = tiles[static_cast<std::size_t>(i)];
        const p3::Viewport cell{width, height, gap + i % columns * (width + gap),
                                gap + i / columns * (height + caption)};
        for (int y = 0; y < picture.height; ++y) {
            for (int x = 0; x < picture.width; ++x) {
                p3::Color& pixel = sheet.at(cell.x + x, cell.y + y);
                pixel = over(picture.at(x, y), pixel);
            }
        }
        const p3::Rect rect = cell.rect();
        const float size = std::min(text_size, rect.width() / text_width(label + ' ', 1));
        paint_text(label, {rect.left + 2, rect.bottom + 8}, {.size = size}, canvas);
    }
    return sheet;
}

} // namespace demo
