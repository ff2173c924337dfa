// The pictures behind art.hpp's ids, for an example that wants one in other colours. All are lit from the upper left.

#ifndef DEMO_SCENERY_HPP
#define DEMO_SCENERY_HPP

#include "sketch.hpp"

namespace demo {

/// The colours of leaves, from deep shade to full sun.
struct Foliage {
    p3::Color deep{14, 62, 58}, dark{26, 116, 62}, light{92, 182, 58}, bright{206, 238, 104};
};

// Things by the road, each standing on its own shadow.
[[nodiscard]] Bitmap draw_broadleaf(const Foliage& foliage = {});
[[nodiscard]] Bitmap draw_pine(const Foliage& foliage = {{8, 44, 54}, {14, 88, 72}, {44, 144, 84}, {156, 214, 112}});
[[nodiscard]] Bitmap draw_palm(const Foliage& foliage = {});
[[nodiscard]] Bitmap draw_bush(const Foliage& foliage = {}, p3::Color flowers = {255, 120, 170});
[[nodiscard]] Bitmap draw_rock();
[[nodiscard]] Bitmap draw_arrow_sign();

// Backdrop layers. All but the sun repeat without a seam, and the last row of the land is plain `haze`.
[[nodiscard]] Bitmap draw_sun();
[[nodiscard]] Bitmap draw_clouds();
[[nodiscard]] Bitmap draw_mountains(p3::Color haze = p3::Sky{}.haze);
[[nodiscard]] Bitmap draw_hills(p3::Color haze = p3::Sky{}.haze);

} // namespace demo

#endif
