// Turns a picture into the bytes of a PNG file.

#ifndef DEMO_PNG_ENCODER_HPP
#define DEMO_PNG_ENCODER_HPP

#include "sketch.hpp"

namespace demo {

/// The bitmap must have a size that write_png() accepts. Throws std::bad_alloc if memory runs out.
[[nodiscard]] std::string encode_png(const Bitmap& bitmap);

} // namespace demo

#endif
