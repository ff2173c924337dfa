// Levels, sprite sheets and centre lines as text: any bytes, or a sound file in which a few values are replaced.
#include "input.hpp"

#include <fstream>
#include <pseudo3d/level_file.hpp>
#include <pseudo3d/world.hpp>
#include <sstream>

namespace fuzz {
namespace {

namespace p3 = pseudo3d;

constexpr const char* sheet_text = R"({"frames": {
    "walk 0": {"frame": {"x": 0, "y": 0, "w": 4, "h": 8}, "rotated": true, "duration": 100, "pivot": {"x": 0.5}},
    "walk 1": {"frame": {"x": 8, "y": 0, "w": 4, "h": 6}, "trimmed": true, "duration": 150,
               "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 6}, "sourceSize": {"w": 6, "h": 8}}},
    "animations": {"run": ["walk 1", "walk 0"]},
    "meta": {"image": "a.png", "size": {"w": 16, "h": 16},
             "frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "pingpong"}]}})";

const std::string& level_text() {
    static const std::string text = (std::ostringstream{} << std::ifstream{"tests/files/every_key.json"}.rdbuf()).str();
    require(!text.empty(), "it is run from the project's root");
    return text;
}

/// Replaces a few of the numbers in `text` with others, or with any bytes.
std::string changed(Input& in, std::string text) {
    const char* const digits = "-0123456789.";
    for (int left = in.below(4); left > 0; --left) {
        const std::size_t at = text.find_first_of(digits, (in.byte() * 256U + in.byte()) % (text.size() + 1));
        if (at == std::string::npos) continue;
        const std::string value =
            in.below(4) == 0 ? std::string{in.text()} : (std::ostringstream{} << std::round(in.real({-4, 40}))).str();
        text.replace(at, text.find_first_not_of(digits, at) - at, value);
    }
    return text;
}

void level(const std::string& text, const std::string& sheet) {
    const p3::Loaded<p3::Level> read = p3::try_read_level(text);
    require(std::ssize(read.errors) <= p3::max_file_errors + 1, "errors are limited");
    const p3::Loaded<p3::Art> art = p3::find_art(read.value, [&](const std::string& path) -> p3::Loaded<std::string> {
        return {path.ends_with(".png") ? std::string{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10", 24} : sheet};
    });
    for (const p3::ArtFile& file : art.value.files)
        require(p3::error_in(file.sheet).empty(), "art that is found is sound");
    if (!read.errors.empty()) return;
    const std::string saved = p3::write_level(read.value);
    require(p3::write_level(p3::read_level(saved)) == saved,
            "a level that was read is written, and read back the same");
}

void sheet(const std::string& text) {
    const p3::Loaded<p3::SpriteSheet> read = p3::try_read_sheet(text);
    if (!read.errors.empty() || read.value.width == 0) return;
    for (const p3::SheetFrame& frame : read.value.frames)
        require(p3::error_in(p3::Sheet{read.value.width, read.value.height, {frame.region}}).empty(),
                "frames lie in the sheet");
}

void center_line(const std::string& text) {
    const p3::Loaded<p3::CenterLine> read = p3::try_read_center_line(text);
    if (!read.errors.empty() || !p3::error_in(read.value).empty()) return;
    if (p3::center_detail::distance_along(read.value) > 3000) return; // a long one is only slower
    require(p3::error_in(p3::Level{.stages = {p3::stage_from(read.value)}}).empty(),
            "a sound line gives a sound level");
}

} // namespace

void play(Input& in) {
    const std::string frames = changed(in, sheet_text);
    sheet(frames);
    level(changed(in, level_text()), frames);
    center_line(changed(
        in, in.flag() ? "# x_m;y_m;w_right;w_left\r\n0;0;5,5;6\n0;40;5;5\n30;60;4;4\n50;20;5;5\n"
                      : R"({"type": "LineString", "coordinates": [[7, 43, 1], [7.0004, 43, 2], [7, 43.0004, 3]]})"));
    const std::string any{in.text()};
    level(any, any);
    sheet(any);
    center_line(any);
}

} // namespace fuzz
