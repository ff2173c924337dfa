#pragma once

#include <pseudo3d/atlas.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_atlas() {
    const std::array<p3::Color, 16> pixels{};
    const p3::AtlasImage owner{1, std::vector<p3::Color>(4), 2, 2};
    if (!p3::error_in({owner}).empty()) return false;
    return p3::pack_atlas({{.pixels = pixels, .width = 4, .height = 4}}).sheet.regions.size() == 2;
}

} // namespace portability
