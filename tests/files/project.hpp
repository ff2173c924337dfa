// Reads the project's own files.
#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

namespace support {

/// `path` is from the project's root.
inline std::string project_file(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream{std::filesystem::path{PSEUDO3D_ROOT} / path}.rdbuf();
    return text.str();
}

} // namespace support
