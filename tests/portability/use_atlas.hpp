#pragma once

#include <pseudo3d/atlas.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_atlas() {
    const std::array<p3::Color, 16> pixels{};
    return p3::pack_atlas({{.pixels = pixels, .width = 4, .height = 4}}).sheet.regions.size() == 2;
}

} // namespace portability
