#include "../level.hpp"
#include "../png.hpp"
#include "levels.hpp"
#include "png_decoder.hpp"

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

bool holds_center_line(const fs::path& path, std::string_view text) {
    std::string kind = path.extension().string();
    for (char& letter : kind) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (kind == ".csv" || kind == ".tsv" || kind == ".geojson") return true;
    return text.find("\"pseudo3d\"") == std::string_view::npos &&
           (kind != ".json" || text.find("\"coordinates\"") != std::string_view::npos);
}

/// A centre line is one stage under the examples' sky.
p3::Loaded<p3::Level> level_in(const fs::path& path, std::string_view text) {
    if (!holds_center_line(path, text)) return p3::try_read_level(text, stock());
    const p3::Loaded<p3::CenterLine> line = p3::try_read_center_line(text);
    if (!line.errors.empty()) return {{}, line.errors};
    if (std::string error = p3::error_in(line.value); !error.empty()) return {{}, {std::move(error)}};
    p3::Level level = sky_level();
    level.stages = {p3::stage_from(line.value)};
    return {std::move(level)};
}

/// Finds and decodes the art of a level that has been read. Adds to its errors.
void open_art(p3::Loaded<OpenLevel>& opened) {
    OpenLevel& level = opened.value;
    std::map<std::string, std::string> kept;
    p3::Loaded<p3::Art> art = p3::find_art(level.written, [&](const std::string& name) {
        const fs::path path = fs::path{level.path}.parent_path() / name;
        level.read.push_back(path.string());
        p3::Loaded<std::string> file = read_file(path, max_png_bytes);
        kept[name] = file.value;
        return file;
    });
    level.art = std::move(art.value);
    opened.errors.insert(opened.errors.end(), art.errors.begin(), art.errors.end());
    for (std::size_t i = 0; i < level.art.files.size() && art.errors.empty(); ++i) {
        const p3::ArtFile& file = level.art.files[i];
        p3::Loaded<Bitmap> picture = decode_png(std::exchange(kept[file.path], {}));
        if (!picture.errors.empty())
            opened.errors.push_back("\"" + file.path + "\" is damaged: " + picture.error());
        else if (const std::string error = p3::error_in(file.sheet, picture.value.pixels); !error.empty())
            opened.errors.push_back("\"" + file.path + "\", " + error);
        level.pictures.push_back(std::move(picture.value));
    }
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
        if (from != to && !file.empty() && fs::path{file}.is_relative())
            file = (from.lexically_proximate(to) / file).lexically_normal().generic_string();
    }
    const p3::Loaded<std::string> text = p3::try_write_level(moved, stock());
    return text.errors.empty() ? write_file(path, text.value) : text.error();
}

std::string save_schema(const std::string& path) { return write_file(path, p3::level_schema()); }

} // namespace demo
