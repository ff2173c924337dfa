// Reads PNG files through stb_image.

#ifndef DEMO_FILES_PNG_DECODER_HPP
#define DEMO_FILES_PNG_DECODER_HPP

#include "../sketch.hpp"

#include <pseudo3d/level_file/loaded.hpp>

namespace demo {

/// `bytes` are a whole file of less than 2 GB.
[[nodiscard]] p3::Loaded<Bitmap> decode_png(std::string_view bytes);

} // namespace demo

#endif
