// The only file that uses stb_image, so that its body is compiled once.

#include "png_decoder.hpp"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#if __has_include(<stb_image.h>)
#include <stb_image.h>
#else
#include <stb/stb_image.h>
#endif

p3::Loaded<demo::Bitmap> demo::decode_png(std::string_view bytes) {
    Bitmap bitmap;
    const auto* first = static_cast<const stbi_uc*>(static_cast<const void*>(bytes.data()));
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels{
        stbi_load_from_memory(first, static_cast<int>(bytes.size()), &bitmap.width, &bitmap.height, nullptr, 4),
        stbi_image_free};
    if (!pixels) return {{}, {stbi_failure_reason() == nullptr ? "it cannot be decoded" : stbi_failure_reason()}};
    bitmap.pixels.resize(bitmap.index(0, bitmap.height));
    std::memcpy(static_cast<void*>(bitmap.pixels.data()), pixels.get(), bitmap.pixels.size() * sizeof(p3::Color));
    return {std::move(bitmap)};
}
