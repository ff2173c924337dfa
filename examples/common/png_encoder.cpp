// The only file that uses stb_image_write, so that its body is compiled once.

#include "png_encoder.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace demo {
namespace {

/// All the memory that stb takes for one picture. stb aborts, or writes out of bounds, if an allocation returns
/// null. These throw instead, and the destructor frees whatever stb still held.
class EncoderMemory {
public:
    EncoderMemory() = default;
    EncoderMemory(const EncoderMemory&) = delete;
    EncoderMemory& operator=(const EncoderMemory&) = delete;
    ~EncoderMemory() { blocks().clear(); }

    static void* allocate(std::size_t size) { return blocks().emplace_back(size).data(); }

    static void* reallocate(const void* old_block, std::size_t old_size, std::size_t new_size) {
        void* block = allocate(new_size);
        if (old_block != nullptr) std::memcpy(block, old_block, std::min<std::size_t>(old_size, new_size));
        return block;
    }

private:
    using Block = std::vector<std::byte>;

    static std::vector<Block>& blocks() {
        thread_local std::vector<Block> all;
        return all;
    }
};

} // namespace
} // namespace demo

#define STBIW_MALLOC(size) demo::EncoderMemory::allocate(size)
#define STBIW_REALLOC_SIZED(block, old_size, new_size) demo::EncoderMemory::reallocate(block, old_size, new_size)
#define STBIW_FREE(block) static_cast<void>(block)
#define STBI_WRITE_NO_STDIO
#define STB_IMAGE_WRITE_IMPLEMENTATION

// Static, because engines such as raylib export a copy of stb under the same names.
#define STB_IMAGE_WRITE_STATIC
#define STBIWDEF [[maybe_unused]] static

// Debian puts stb in a folder. Its own repository, vcpkg and Conan do not.
#if __has_include(<stb_image_write.h>)
#include <stb_image_write.h>
#else
#include <stb/stb_image_write.h>
#endif

std::string demo::encode_png(const Bitmap& bitmap) {
    const bool opaque =
        std::all_of(bitmap.pixels.begin(), bitmap.pixels.end(), [](p3::Color pixel) { return pixel.a == 255; });
    const std::size_t channels = opaque ? 3 : 4;
    std::vector<std::uint8_t> samples(bitmap.pixels.size() * channels + 1);
    for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) std::memcpy(&samples[i * channels], &bitmap.pixels[i], 4);
    // Several times quicker than the defaults, and no larger for flat colours.
    stbi_write_force_png_filter = 0;
    stbi_write_png_compression_level = 5;
    // stb's own file writer would not notice a short write.
    const auto append = [](void* file, void* data, int size) {
        static_cast<std::string*>(file)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    const EncoderMemory memory;
    std::string file;
    stbi_write_png_to_func(append, &file, bitmap.width, bitmap.height, static_cast<int>(channels), samples.data(), 0);
    return file;
}
