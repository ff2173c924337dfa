// Writes pictures as PNG files, and other files as they are.

#ifndef DEMO_PNG_HPP
#define DEMO_PNG_HPP

#include "sketch.hpp"

namespace demo {

inline constexpr int max_png_pixels = 8192; ///< on one side

/// Makes a folder and its parents, if they are not there. Returns what went wrong, or nothing.
[[nodiscard]] std::string make_folder(const std::string& path);

/// Writes the whole file, or leaves `path` as it was. Returns what went wrong, such as a lack of disk space, or
/// nothing.
[[nodiscard]] std::string write_file(const std::string& path, const std::string& bytes);

/// The same for a picture, which may also fail for a lack of memory.
[[nodiscard]] std::string write_png(const std::string& path, const Bitmap& bitmap);

} // namespace demo

#endif
