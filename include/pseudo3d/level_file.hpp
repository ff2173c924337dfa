// pseudo3d/level_file.hpp: levels, sprite sheets and centre lines as text. It needs nlohmann/json, 3.11 or later.
//
//     const p3::Level level = p3::read_level(text);  // throws, with every error in the file
//     const p3::World world{level};
//     const std::string saved = p3::write_level(level);
//
// Each read_ function throws std::invalid_argument, and has a try_read_ twin that returns the errors. None of them
// opens a file or decodes an image. The format is in docs/level_files.md, and its limits are in level_file/loaded.hpp.

#ifndef PSEUDO3D_LEVEL_FILE_HPP
#define PSEUDO3D_LEVEL_FILE_HPP

#include "level_file/art_finder.hpp"
#include "level_file/center_lines.hpp"
#include "level_file/reader.hpp"
#include "level_file/schema.hpp"
#include "level_file/tidy.hpp"
#include "level_file/writer.hpp"
#include "world.hpp"

namespace pseudo3d {

/// The level in `text`, and every fault in its keys, values and names, as in `stage "pass", section 3: curve is "hard";
/// allowed: a number, -1000 to 1000`. It lays no road, so error_in(level) may still find one, such as a sea above it.
[[nodiscard]] inline Loaded<Level> try_read_level(std::string_view text, const Stock& stock = {}) {
    Loaded<detail::Json> file = detail::parse_json(text);
    if (!file.errors.empty()) return {{}, std::move(file.errors)};
    return detail::LevelReader{stock}.read_level(file.value);
}

[[nodiscard]] inline Level read_level(std::string_view text, const Stock& stock = {}) {
    Loaded<Level> loaded = try_read_level(text, stock);
    refuse(loaded.error());
    return std::move(loaded.value);
}

/// Text from which read_level(), with the same stock, gives the same level. It is an error if the level holds what a
/// file cannot: a `generate` function, a number that is not finite, or a name that is not UTF-8.
[[nodiscard]] inline Loaded<std::string> try_write_level(const Level& level, const Stock& stock = {}) {
    Loaded<detail::Json> file = detail::LevelWriter{level, stock}.write_level();
    if (!file.errors.empty()) return {{}, std::move(file.errors)};
    return {detail::TidyPrinter{}.print(file.value)};
}

[[nodiscard]] inline std::string write_level(const Level& level, const Stock& stock = {}) {
    Loaded<std::string> text = try_write_level(level, stock);
    refuse(text.error());
    return std::move(text.value);
}

/// Looks into the files that a level's images name, each of them once, and lists every one that is missing or at fault.
/// It asks `read` for those that are not in Level::files.
[[nodiscard]] inline Loaded<Art> find_art(const Level& level, const ReadFile& read) {
    return detail::ArtFinder{level, read}.find();
}

/// A JSON Schema of level files, for completion and checking in a text editor.
[[nodiscard]] inline std::string level_schema() { return detail::TidyPrinter{}.print(detail::SchemaWriter{}.level()); }

} // namespace pseudo3d

#endif // PSEUDO3D_LEVEL_FILE_HPP
