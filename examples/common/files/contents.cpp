// What the contents of files mean, wherever they have come from.

#include "../level.hpp"
#include "levels.hpp"
#include "png_decoder.hpp"

#include <pseudo3d/level_file.hpp>

namespace demo {
namespace {

bool holds_center_line(std::string name, std::string_view text) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (name.ends_with(".csv") || name.ends_with(".tsv") || name.ends_with(".geojson")) return true;
    return !text.contains("\"pseudo3d\"") && (!name.ends_with(".json") || text.contains("\"coordinates\""));
}

} // namespace

p3::Loaded<p3::Level> level_in(const std::string& name, std::string_view text) {
    if (!holds_center_line(name, text)) return p3::try_read_level(text, stock());
    const p3::Loaded<p3::CenterLine> line = p3::try_read_center_line(text);
    if (!line.errors.empty()) return {{}, line.errors};
    if (std::string error = p3::error_in(line.value); !error.empty()) return {{}, {std::move(error)}};
    p3::Level level = sky_level();
    level.stages = {p3::stage_from(line.value)};
    return {std::move(level)};
}

std::vector<std::string> decode_art(OpenLevel& level) {
    std::vector<std::string> errors;
    for (const p3::ArtFile& file : level.art.files) {
        p3::Loaded<Bitmap> picture = decode_png(file.bytes);
        if (!picture.errors.empty())
            errors.push_back("\"" + file.path + "\" is damaged: " + picture.error());
        else if (const std::string error = p3::error_in(file.sheet, picture.value.pixels); !error.empty())
            errors.push_back("\"" + file.path + "\", " + error);
        level.pictures.push_back(std::move(picture.value));
    }
    return errors;
}

} // namespace demo
