// Internal to shapes.hpp: paints a patch on a Painter that may have only fill() and draw().

#ifndef PSEUDO3D_SHAPES_CELLS_HPP
#define PSEUDO3D_SHAPES_CELLS_HPP

#include "scan.hpp"

namespace pseudo3d::detail {

/// How many cells a row of a patch needs for each pixel, if each is to be nearly even in colour and in v.
[[nodiscard]] inline float cells_a_pixel(const PatchRow& row, bool textured) {
    float rate = textured ? std::abs(row.step[1]) * 256 : 0;
    for (std::size_t i = 2; i < row.step.size(); ++i) rate = std::max<float>(rate, std::abs(row.step[i]) / 6);
    return std::clamp(rate, 1.0f / max_pixels, 0.5f);
}

/// Paints one row of a patch in such cells, with fill() or draw(). If the patch was `transposed`, it is a column.
template <Painter P>
void paint_cells(const PatchRow& row, std::optional<int> id, bool transposed, P& painter) {
    const auto length = static_cast<int>(1 / cells_a_pixel(row, id.has_value()));
    const auto upright = [transposed](const Rect& rect) {
        return transposed ? Rect{rect.top, rect.left, rect.bottom, rect.right} : rect;
    };
    for (int first = row.left; first < row.right; first += length) {
        const auto from = static_cast<float>(first - row.left) - 0.5f;
        const auto to = from + static_cast<float>(std::min<int>(length, row.right - first));
        const auto value = [&](std::size_t i, float t) { return row.start[i] + row.step[i] * mix(from, to, t); };
        const auto channel = [&](std::size_t i) {
            return static_cast<std::uint8_t>(limited(value(i, 0.5f) + 0.5f, 0, 255));
        };
        const Color color{channel(2), channel(3), channel(4), channel(5)};
        const auto left = static_cast<float>(first), right = left + to - from, top = static_cast<float>(row.y);
        if (color.a == 0) continue;
        if (!id) {
            painter.fill(Trapezoid{top, top + 1, left, right, left, right}, color);
            continue;
        }
        constexpr float thin = 1.0f / 16384;
        const bool mirrored = row.step[0] < 0;
        const float u = limited(value(0, mirrored ? 1 : 0), 0, 1 - thin), v = limited(value(1, 0.5f), 0, 1 - thin);
        const Rect source{u, v, limited(value(0, mirrored ? 0 : 1), u + thin, 1), v + thin};
        painter.draw(Blit{*id, upright(source), upright({left, top, right, top + 1}), mirrored, color});
    }
}

/// Paints a patch in one colour as rectangles, each of as many rows as are alike.
template <Painter P>
void paint_rows(const Patch& patch, const Rect& area, P& painter) {
    Rect rows{};
    const auto flush = [&] {
        if (rows.empty() || patch[0].color.a == 0) return;
        painter.fill(Trapezoid{rows.top, rows.bottom, rows.left, rows.right, rows.left, rows.right}, patch[0].color);
    };
    scan_flat(patch, area, [&](int y, int left, int right) {
        const Rect row{static_cast<float>(left), static_cast<float>(y), static_cast<float>(right),
                       static_cast<float>(y + 1)};
        if (row.left != rows.left || row.right != rows.right || row.top != rows.bottom) {
            flush();
            rows = row;
        }
        rows.bottom = row.bottom;
    });
    flush();
}

/// Paints a patch with fill() and draw() alone. A wall's image runs straight down the screen and at a slant across it,
/// so it goes in columns, which are far fewer than the cells of its rows.
template <Painter P>
void paint_plainly(const Patch& patch, std::optional<int> id, const Rect& clip, P& painter) {
    if (!id && one_color(patch)) return paint_rows(patch, clip, painter);
    const Rect area = room_for(patch, clip);
    Patch transposed = patch;
    for (Corner& at : transposed) at = {at.y, at.x, at.v, at.u, at.color};
    for (std::size_t second = 1; second <= 2 && !area.empty(); ++second) {
        TriangleRows rows{patch, second, area},
            columns{transposed, second, {area.top, area.left, area.bottom, area.right}};
        const auto cells = [pixels = rows.area()](const TriangleRows& scan) {
            return static_cast<float>(scan.count()) + pixels * cells_a_pixel(scan.latest(), true);
        };
        // A Blit cannot be turned upside down.
        const bool down = id && columns.latest().step[0] >= 0 && 2 * cells(columns) < cells(rows);
        while (const PatchRow* row = (down ? columns : rows).next()) paint_cells(*row, id, down, painter);
    }
}

/// Paints a patch that lies inside `area` with the best operation that the Painter has.
template <Painter P>
void send_patch(const Patch& patch, const std::optional<int>& id, const Rect& area, P& painter) {
    if constexpr (GradientPainter<P>)
        if (!id) return static_cast<void>(painter.fill_patch(patch));
    if constexpr (TexturePainter<P>)
        if (id) return static_cast<void>(painter.draw_patch(*id, patch));
    paint_plainly(patch, id, area, painter);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_SHAPES_CELLS_HPP
