#pragma once

#include <pseudo3d/level_file.hpp>

#include "scene.hpp"

namespace portability {

inline bool use_level_file() {
    const auto level =
        p3::try_read_level(R"({"pseudo3d": 1, "stages": {"name": "a", "sections": {"segments": 9, "curve": 0.1}}})");
    const std::string text = p3::write_level(level.value);
    return level.errors.empty() && text.find("0.1}") != std::string::npos && !p3::try_read_level("{").errors.empty();
}

} // namespace portability
