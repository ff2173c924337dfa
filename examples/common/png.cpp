#include "png.hpp"

#include <cerrno>
#include <filesystem>

#include <stb/stb_image_write.h>

namespace demo {
namespace {

/// The bytes of the file; none if memory ran out. stb's own file writer would not notice a short write.
std::string encode(const Bitmap& bitmap) {
    const bool opaque =
        std::all_of(bitmap.pixels.begin(), bitmap.pixels.end(), [](p3::Color pixel) { return pixel.a == 255; });
    const std::size_t channels = opaque ? 3 : 4;
    std::vector<std::uint8_t> samples(bitmap.pixels.size() * channels + 1);
    for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) std::memcpy(&samples[i * channels], &bitmap.pixels[i], 4);
    // Several times quicker than the defaults, and no larger for flat colours.
    stbi_write_force_png_filter = 0;
    stbi_write_png_compression_level = 5;
    const auto append = [](void* file, void* data, int size) {
        static_cast<std::string*>(file)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    std::string file;
    stbi_write_png_to_func(append, &file, bitmap.width, bitmap.height, static_cast<int>(channels), samples.data(), 0);
    return file;
}

std::error_code write_file(const std::string& path, const std::string& bytes) {
    const auto last_error = [] { return std::error_code{errno != 0 ? errno : EIO, std::generic_category()}; };
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) return last_error();
    std::error_code error;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) error = last_error();
    if (std::fclose(file) != 0 && !error) error = last_error();
    return error;
}

} // namespace

std::string make_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    return error ? "cannot make the folder " + path + ": " + error.message() : "";
}

std::string write_png(const std::string& path, const Bitmap& bitmap) {
    const std::string failure = "cannot write " + path;
    p3::Checker checker;
    checker.item(failure)
        .range("width", bitmap.width, 1, max_png_pixels)
        .range("height", bitmap.height, 1, max_png_pixels);
    if (bitmap.pixels.size() != bitmap.index(0, bitmap.height)) checker.fail("the pixels do not match the size");
    if (!checker.error().empty()) return checker.error();
    const std::string bytes = encode(bitmap), draft = path + ".part";
    if (bytes.empty()) return failure + ": out of memory";
    std::error_code error = write_file(draft, bytes);
    if (!error) std::filesystem::rename(draft, path, error);
    if (!error) return "";
    static_cast<void>(std::remove(draft.c_str()));
    return failure + ": " + error.message();
}

} // namespace demo
