// Text on any Painter that has been given image::font.

#ifndef DEMO_TEXT_HPP
#define DEMO_TEXT_HPP

#include "art.hpp"

namespace demo {

enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
    float size = 24; ///< the height of a capital, in pixels
    p3::Color color = p3::white;
    Align align = Align::left;
    p3::Color shadow{16, 20, 48, 190}; ///< clear for none
    p3::Rect clip{0, 0, p3::max_pixels, p3::max_pixels};
};

/// One character at size 1, with the top left of the capital at (0, 0).
struct Glyph {
    p3::Rect source{}, target{};
    float advance = 0;
};

/// The font has capitals, digits of one width, and punctuation. Lower case shows as capitals, and the rest as "?".
[[nodiscard]] Glyph glyph_of(char character);

/// The image of all the glyphs, in white.
[[nodiscard]] Bitmap draw_font();

/// In pixels, for capitals `size` high.
[[nodiscard]] float text_width(std::string_view text, float size);

/// Draws one line into a picture, centred on `center`, with capitals `size` high.
void add_text(Sketch& sketch, std::string_view text, p3::Point center, float size, p3::Color color);

/// Paints one line, with the top of its capitals at `at`. Allocates nothing.
template <p3::Painter P>
void paint_text(std::string_view text, p3::Point at, const TextStyle& style, P& painter) {
    const float size = style.size;
    if (style.align != Align::left) at.x -= text_width(text, size) / (style.align == Align::center ? 2.0f : 1.0f);
    const auto paint_line = [&](float x, float y, p3::Color color) {
        for (const char character : text) {
            const auto [source, shape, advance] = glyph_of(character);
            const p3::Rect target{x + shape.left * size, y + shape.top * size, x + shape.right * size,
                                  y + shape.bottom * size};
            p3::paint_blit({.id = image::font, .source = source, .target = target, .tint = color}, style.clip, painter);
            x += advance * size;
        }
    };
    const float drop = std::max(1.0f, size * 0.07f);
    paint_line(at.x + drop, at.y + drop, p3::faded(style.shadow, static_cast<float>(style.color.a) / 255));
    paint_line(at.x, at.y, style.color);
}

} // namespace demo

#endif
