#include "png.hpp"

#include "png_encoder.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <new>

namespace demo {
namespace {

std::error_code write_bytes(const std::string& path, const std::string& bytes) {
    const auto last_error = [] { return std::error_code{errno != 0 ? errno : EIO, std::generic_category()}; };
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) return last_error();
    std::error_code error;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) error = last_error();
    if (std::fclose(file) != 0 && !error) error = last_error();
    return error;
}

/// Writes a draft, and renames it once it is whole. Throws std::bad_alloc only before the draft is made.
std::error_code replace_file(const std::string& path, const std::string& bytes) {
    const std::string draft = path + ".part";
    const std::filesystem::path from = draft, to = path;
    std::error_code error = write_bytes(draft, bytes);
    if (!error) std::filesystem::rename(from, to, error);
    if (error) static_cast<void>(std::remove(draft.c_str()));
    return error;
}

} // namespace

std::string make_folder(const std::string& path) {
    std::error_code error;
    std::filesystem::create_directories(path, error);
    return error ? "cannot make the folder " + path + ": " + error.message() : "";
}

std::string write_file(const std::string& path, const std::string& bytes) {
    const std::error_code error = replace_file(path, bytes);
    return error ? "cannot write " + path + ": " + error.message() : "";
}

std::string write_png(const std::string& path, const Bitmap& bitmap) {
    const std::string failure = "cannot write " + path;
    p3::Checker checker;
    checker.item(failure)
        .range("width", bitmap.width, 1, max_png_pixels)
        .range("height", bitmap.height, 1, max_png_pixels);
    if (bitmap.pixels.size() != bitmap.index(0, bitmap.height)) checker.fail("the pixels do not match the size");
    if (!checker.error().empty()) return checker.error();
    try {
        return write_file(path, encode_png(bitmap));
    } catch (const std::bad_alloc&) {
        return failure + ": out of memory";
    }
}

} // namespace demo
