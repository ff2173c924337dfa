// Pictures side by side, each over its label.

#ifndef DEMO_CONTACT_SHEET_HPP
#define DEMO_CONTACT_SHEET_HPP

#include "sketch.hpp"

namespace demo {

struct Tile {
    std::string label{};
    Bitmap picture{};
};

/// The tiles at their own size, row by row, `columns` to a row. Refuses a sheet that is too large for a p3::Canvas.
[[nodiscard]] Bitmap contact_sheet(std::span<const Tile> tiles, int columns);

} // namespace demo

#endif
