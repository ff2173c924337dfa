// Level files for the examples, with their art. All of this takes nlohmann/json.

#ifndef DEMO_FILES_LEVELS_HPP
#define DEMO_FILES_LEVELS_HPP

#include "../stock.hpp"

#include <pseudo3d/level_file/art.hpp>

namespace demo {

/// examples/levels/NAME.json, as it was when the program was built.
[[nodiscard]] p3::Level sample_level(std::string_view name);

/// A level from the user's disk.
struct OpenLevel {
    std::string path{};
    p3::Level written{};             ///< as its file has it
    p3::Art art{};                   ///< ready for a World
    std::vector<Bitmap> pictures{};  ///< one for each of art.files
    std::vector<std::string> read{}; ///< every file that was asked for, found or not
};

/// The level in the text of a file with this name. A centre line becomes one stage under the examples' sky.
[[nodiscard]] p3::Loaded<p3::Level> level_in(const std::string& name, std::string_view text);

/// Fills in a level's pictures from its art. Returns what is wrong with them.
[[nodiscard]] std::vector<std::string> decode_art(OpenLevel& level);

/// Opens a level, or a centre line in CSV or GeoJSON. Each error starts with `path`.
[[nodiscard]] p3::Loaded<OpenLevel> open_level(const std::string& path);

/// Writes the level as JSON, with the paths of its art made right for `path`. Writes the whole file, or leaves it as it
/// was. Returns what went wrong, or nothing.
[[nodiscard]] std::string save_level(const OpenLevel& level, const std::string& path);

/// The same for the JSON Schema.
[[nodiscard]] std::string save_schema(const std::string& path);

/// Hands `painter` every image of a level. `loaded` is as in load_stock().
template <ImageStore P>
void load_art(const OpenLevel& level, P& painter, std::set<int>& loaded) {
    load_stock(level.art.level, painter, loaded);
    for (std::size_t i = 0; i < level.pictures.size(); ++i) {
        painter.add(level.art.files[i].sheet, level.pictures[i].pixels);
        for (const p3::Region& region : level.art.files[i].sheet.regions) loaded.erase(region.id);
    }
}

} // namespace demo

#endif
