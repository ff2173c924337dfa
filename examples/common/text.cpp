#include "text.hpp"

namespace demo {
namespace {

// Each character, then its strokes. A point is two digits: x from 0, and y from 0 at the top to 8 on the baseline.
// A tilde rounds the corner that follows it, and a space lifts the pen.
constexpr auto glyphs = std::to_array<std::string_view>({"?00~50~542425 28",
                                                         " ",
                                                         "!0005 08",
                                                         "\"0002 2022",
                                                         "#2018 5048 0363 0565",
                                                         "%6008 0102 6667",
                                                         "'0002",
                                                         "(20~01~0728",
                                                         ")00~21~2708",
                                                         "*2125 0244 0442",
                                                         "+0444 2226",
                                                         ",1709",
                                                         "-0434",
                                                         ".08",
                                                         "/4008",
                                                         ":02 07",
                                                         ";12 1709",
                                                         "<420446",
                                                         "=0343 0646",
                                                         ">024406",
                                                         "[20000828",
                                                         "]00202808",
                                                         "_0959",
                                                         "|0009",
                                                         "020~50~58~08~0020",
                                                         "1123038",
                                                         "200~50~54~040858",
                                                         "300~50~5424 24~54~5808",
                                                         "4300656 4348",
                                                         "5500003~53~5808",
                                                         "640~00~08~58~5404",
                                                         "7005018",
                                                         "824~04~00~50~5424~04~08~58~5424",
                                                         "918~58~50~00~0454",
                                                         "A08~00~5058 0555",
                                                         "B0800~50~5404 24~54~5808",
                                                         "C50~00~0858",
                                                         "D0800~50~5808",
                                                         "E50000858 0444",
                                                         "F500008 0444",
                                                         "G50~00~08585434",
                                                         "H0008 5058 0454",
                                                         "I0008",
                                                         "J40~4808",
                                                         "K0008 501458 0414",
                                                         "L000848",
                                                         "M0800356068",
                                                         "N08005850",
                                                         "O20~50~58~08~0020",
                                                         "P0800~50~5505",
                                                         "Q20~50~58~08~0020 3659",
                                                         "R0800~50~5404 2458",
                                                         "S50~00~04~54~5808",
                                                         "T0060 3038",
                                                         "U00~08~5850",
                                                         "V003860",
                                                         "W0018426880",
                                                         "X0058 5008",
                                                         "Y003560 3538",
                                                         "Z00500858"});

constexpr int columns = 16, rows = (static_cast<int>(glyphs.size()) + columns - 1) / columns;
constexpr int cell = 112;                          // pixels a side
constexpr float step = 8, pen = 13, slant = 0.17f; // a step of the grid, and the width of a stroke
constexpr float capital = 8 * step + pen, margin = 14, spacing = 9;

struct Node {
    p3::Point at{};
    bool rounded = false;
};

Path rounded(const std::vector<Node>& nodes) {
    Path path;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const p3::Point corner = nodes[i].at;
        const auto leg = [corner](const Node& other) {
            const float length = std::hypot(other.at.x - corner.x, other.at.y - corner.y);
            return between(corner, other.at, std::min(2.2f * step / length, other.rounded ? 0.5f : 1.0f));
        };
        const Path part = nodes[i].rounded ? curve(leg(nodes[i - 1]), corner, leg(nodes[i + 1]), 5) : Path{corner};
        path.insert(path.end(), part.begin(), part.end());
    }
    return path;
}

/// `origin` is in the font's pixels, like the strokes. Both are multiplied by `scale`.
void add_glyph(Sketch& sketch, std::string_view strokes, p3::Point origin, float scale, p3::Color color) {
    std::vector<Node> nodes;
    for (std::size_t i = 0; i < strokes.size();) {
        const bool round = strokes[i] == '~';
        i += round ? 1 : 0;
        const float x = static_cast<float>(strokes[i] - '0') * step,
                    y = static_cast<float>(strokes[i + 1] - '0') * step;
        nodes.push_back({{origin.x + x + (8 * step - y) * slant, origin.y + y}, round});
        i += 2;
        if (i < strokes.size() && strokes[i] != ' ') continue;
        Path line = rounded(nodes);
        for (p3::Point& point : line) point = {point.x * scale, point.y * scale};
        sketch.stroke(line, pen * scale, color);
        nodes.clear();
        ++i;
    }
}

/// In steps of the grid.
int width_of(std::string_view glyph) {
    if (glyph[0] >= '0' && glyph[0] <= '9') return 5;
    int width = glyph[0] == ' ' ? 1 : 0, digits = 0;
    for (const char symbol : glyph.substr(1))
        if (symbol >= '0' && symbol <= '9' && digits++ % 2 == 0) width = std::max(width, symbol - '0');
    return width;
}

p3::Point corner_of(std::size_t index) {
    const std::size_t row = index / columns;
    return {static_cast<float>(index % columns * cell), static_cast<float>(row * cell)};
}

std::size_t index_of(char character) {
    const int wanted = character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
    std::size_t index = glyphs.size() - 1;
    while (index > 0 && glyphs[index][0] != wanted) --index;
    return index;
}

} // namespace

Glyph glyph_of(char character) {
    const std::size_t index = index_of(character);
    const float advance = static_cast<float>(width_of(glyphs[index])) * step + pen + spacing;
    if (character == ' ') return {.advance = advance / capital};
    const p3::Point corner = corner_of(index);
    const float width = std::min<float>(advance + 2 * margin, cell);
    return {{corner.x / (columns * cell), corner.y / (rows * cell), (corner.x + width) / (columns * cell),
             (corner.y + cell) / (rows * cell)},
            {-margin / capital, -margin / capital, (width - margin) / capital, (cell - margin) / capital},
            advance / capital};
}

Bitmap draw_font() {
    Sketch sketch{columns * cell, rows * cell};
    for (std::size_t i = 0; i < glyphs.size(); ++i)
        add_glyph(sketch, glyphs[i].substr(1), {corner_of(i).x + margin + pen / 2, corner_of(i).y + margin + pen / 2},
                  1, p3::white);
    return sketch.finish();
}

float text_width(std::string_view text, float size) {
    float width = 0;
    for (const char character : text) width += glyph_of(character).advance * size;
    return width;
}

void add_text(Sketch& sketch, std::string_view text, p3::Point center, float size, p3::Color color) {
    const float scale = size / capital, width = text_width(text, capital) - spacing + 8 * step * slant;
    p3::Point origin{center.x / scale + (pen - width) / 2, center.y / scale - 4 * step};
    for (const char character : text) {
        add_glyph(sketch, glyphs[index_of(character)].substr(1), origin, scale, color);
        origin.x += glyph_of(character).advance * capital;
    }
}

} // namespace demo
