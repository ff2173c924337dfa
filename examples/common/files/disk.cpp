#include "../png.hpp"
#include "levels.hpp"

#include <filesystem>
#include <fstream>
#include <pseudo3d/level_file.hpp>

namespace demo {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_png_bytes = 268'435'456;

/// Only an ordinary file has a size, so nothing endless is ever read.
p3::Loaded<std::string> read_file(const fs::path& path, std::uintmax_t most) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return {{}, {error.message()}};
    if (size > most) return {{}, {"the file has " + std::to_string(size) + " bytes; allowed: " + std::to_string(most)}};
    std::string bytes(size, '\0');
    if (!std::ifstream{path, std::ios::binary}.read(bytes.data(), static_cast<std::streamsize>(size)))
        return {{}, {"it cannot be read"}};
    return {std::move(bytes)};
}

/// Finds and decodes the art of a level that has been read. Adds to its errors.
void open_art(p3::Loaded<OpenLevel>& opened) {
    OpenLevel& level = opened.value;
    p3::Loaded<p3::Art> art = p3::find_art(level.written, [&](const std::string& name) {
        const fs::path path = fs::path{level.path}.parent_path() / name;
        level.read.push_back(path.string());
        return read_file(path, max_png_bytes);
    });
    level.art = std::move(art.value);
    const std::vector<std::string> errors = art.errors.empty() ? decode_art(level) : art.errors;
    opened.errors.insert(opened.errors.end(), errors.begin(), errors.end());
}

} // namespace

p3::Loaded<OpenLevel> open_level(const std::string& path) {
    const p3::Loaded<std::string> file = read_file(path, p3::max_file_bytes);
    p3::Loaded<p3::Level> level =
        file.errors.empty() ? level_in(path, file.value) : p3::Loaded<p3::Level>{{}, file.errors};
    p3::Loaded<OpenLevel> opened{{.path = path, .written = std::move(level.value), .read = {path}},
                                 std::move(level.errors)};
    const bool sound = opened.errors.empty();
    open_art(opened);
    if (std::string error = sound ? p3::error_in(opened.value.art.level) : ""; !error.empty())
        opened.errors.push_back(std::move(error));
    for (std::string& error : opened.errors) error.insert(0, path + ": ");
    return opened;
}

std::string save_level(const OpenLevel& level, const std::string& path) {
    const auto folder_of = [](const std::string& file) {
        return fs::weakly_canonical(fs::absolute(file).parent_path());
    };
    std::error_code missing;
    if (fs::equivalent(level.path, path, missing) && !nlohmann::json::accept(read_file(path, p3::max_file_bytes).value))
        return path + " has comments or is a centre line, and saving over it would lose that; give another name";
    const fs::path from = folder_of(level.path), to = folder_of(path);
    p3::Level moved = level.written;
    for (auto& named : moved.images) {
        std::string& file = named.second.file;
        if (from != to && !file.empty() && fs::path{file}.is_relative() && !moved.files.contains(file))
            file = (from.lexically_proximate(to) / file).lexically_normal().generic_string();
    }
    const p3::Loaded<std::string> text = p3::try_write_level(moved, stock());
    return text.errors.empty() ? write_file(path, text.value) : text.error();
}

std::string save_schema(const std::string& path) { return write_file(path, p3::level_schema()); }

} // namespace demo
