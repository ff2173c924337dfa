// Levels, sprite sheets and centre lines as text: any bytes, sound files with a few changes, and what the writer gives.
#include "levels.hpp"

#include <fstream>
#include <pseudo3d/level_file.hpp>
#include <sstream>

namespace fuzz {
namespace {

constexpr std::array sheet_texts{
    R"({"frames": {
    "walk 0": {"frame": {"x": 0, "y": 0, "w": 4, "h": 8}, "rotated": true, "duration": 100, "pivot": {"x": 0.5}},
    "walk 1": {"frame": {"x": 8, "y": 0, "w": 4, "h": 6}, "trimmed": true, "duration": 150,
               "spriteSourceSize": {"x": 1, "y": 2, "w": 4, "h": 6}, "sourceSize": {"w": 6, "h": 8}}},
    "animations": {"run": ["walk 1", "walk 0"]},
    "meta": {"image": "a.png", "size": {"w": 16, "h": 16},
             "frameTags": [{"name": "walk", "from": 0, "to": 1, "direction": "pingpong"}]}})",
    R"({"textures": [{"image": "a.png", "size": {"w": 16, "h": 16}, "frames": [
    {"filename": "walk.png", "frame": {"x": 1, "y": 2, "w": 3, "h": 4}, "anchor": {"x": 0.25}},
    {"filename": "sit", "frame": {"x": 5, "y": 6, "w": 7, "h": 8}, "rotated": false}]}],
    "meta": {"frameTags": [{"name": "back", "from": 0, "to": 1, "direction": "pingpong_reverse"}]}})"};

constexpr std::array line_texts{
    "# x_m;y_m;w_right;w_left\r\n0;0;5,5;6\n0;40;5;5\n30;60;4;4\n50;20;5;5\n",
    "A title\n\"Longitude\",\"Latitude\",\"Height (ft)\",\"Width\"\n7,43,10,12\n7.0004,43,12,9\n7.0004,43.0004,9,12\n",
    "0 0 6 6\n0 90 6 6\n90 90 5 5\n90 0 6 6\n45 -9 6 6\n",
    R"({"type": "LineString", "coordinates": [[7, 43, 1], [7.0004, 43, 2], [7, 43.0004, 3]]})",
    R"(/* a lap */ {"features": [{"geometry": {"type": "Polygon", "coordinates": [[[1, 2], [1.001, 2], [1, 2.001], [1, 2]]]}},
    {"geometries": [{"type": "MultiLineString", "coordinates": [[[1, 2], [1, 2.0001]], [[1, 2.0001], [1, 2.0002]]]}]}]})"};

const std::string& level_text() {
    static const std::string text = (std::ostringstream{} << std::ifstream{"tests/files/every_key.json"}.rdbuf()).str();
    require(!text.empty(), "it is run from the project's root");
    return text;
}

/// The quoted texts, numbers, words and other letters that make up a file.
std::vector<std::string> tokens_of(std::string_view text) {
    std::vector<std::string> tokens;
    const auto joins = [](char letter) { return std::isalnum(letter) != 0 || letter == '.' || letter == '-'; };
    while (!text.empty()) {
        const auto word = static_cast<std::size_t>(std::ranges::find_if_not(text, joins) - text.begin());
        const std::size_t size = text[0] == '"' ? text.find('"', 1) + 1 : std::max<std::size_t>(word, 1);
        tokens.emplace_back(text.substr(0, size));
        text.remove_prefix(size);
    }
    return tokens;
}

bool is_number(const std::string& token) { return token.find_first_not_of("-.0123456789") == std::string::npos; }

std::string text_of(double number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr};
}

/// Replaces, drops or repeats a number, word or text.
void change_token(Input& in, std::vector<std::string>& tokens) {
    const auto any = [&]() -> std::string& {
        const std::size_t high = in.byte();
        std::size_t at = (high * 256 + in.byte()) % tokens.size();
        while (at + 1 < tokens.size() && tokens[at].size() == 1 && !is_number(tokens[at])) ++at;
        return tokens[at];
    };
    constexpr std::array others{"", "null", "true", "[]", "{}", "[[1, 2], 3]", "\"\"", "\"\\u0000\\u00e9\"", "1e999"};
    std::string& token = any();
    const int how = in.below(8);
    if (how == 0) token = others[in.byte() % others.size()];
    if (how == 1) token = in.text();
    if (how == 2) token = '"' + std::string{in.text()} + '"';
    if (how == 3) token += ", " + token;
    if (how > 3) token = is_number(token) ? text_of(std::round(in.real({-40, 400})) / (how > 5 ? 1 : 10)) : any();
}

/// `text` with a few changes. `kind` tells its numbers from those of other texts.
std::string changed(Input& in, std::string_view text, std::size_t kind = 0, Site site = Site::current()) {
    std::vector<std::string> tokens = tokens_of(text);
    for (int left = in.spoil ? 0 : in.below(4); left > 0; --left) change_token(in, tokens);
    std::string result;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const double number = is_number(tokens[i]) ? in.offer(7, {site, anything, i * 8 + kind}) : 7;
        result += p3::within(number, 7, 7) ? tokens[i] : text_of(number);
    }
    return result;
}

template <std::size_t Size>
std::string one_changed(Input& in, const std::array<const char*, Size>& texts, Site site = Site::current()) {
    const std::size_t kind = in.byte() % Size;
    return changed(in, texts[kind], kind, site);
}

template <class T>
bool is_sound(const p3::Loaded<T>& read) {
    require(std::ssize(read.errors) <= p3::max_file_errors + 1, "errors are limited");
    for (const std::string& error : read.errors) require(error.size() > 9, "an error has words");
    return read.errors.empty();
}

bool same(const p3::Level& one, const p3::Level& other) {
    const auto alike = [&](auto member) {
        return std::ranges::equal(one.*member, other.*member, [](auto& a, auto& b) {
            return a.first == b.first && p3::detail::same_value(a.second, b.second);
        });
    };
    return p3::detail::same_value(one, other) && p3::detail::same_value(one.stages, other.stages) &&
           alike(&p3::Level::looks) && alike(&p3::Level::images) && alike(&p3::Level::local_weather) &&
           alike(&p3::Level::traction) && one.files == other.files;
}

void write_and_read(const p3::Level& level, const p3::Stock& stock) {
    const p3::Loaded<p3::Level> read = p3::try_read_level(p3::write_level(level, stock), stock);
    require(read.errors.empty() && same(read.value, level), "a sound level is written, and read back the same");
}

p3::Stock stock_of(Input& in) {
    if (in.flag()) return {};
    return {{"thing", {.id = 0, .width = 700, .height = 450, .views = {{90, "treat"}}}},
            {"treat", {.id = 1, .height = 333}},
            {"car", {.id = 7, .width = 300}}};
}

/// A level that was made in code, and may hold what no file can.
void write_level(Input& in) {
    p3::Level data = level(in);
    const bool in_range = change(in, data).empty();
    if (in.flag()) data.files["a.png"] = in.text();
    if (in.below(16) > 0) data.generate = nullptr;
    const p3::Stock stock = stock_of(in);
    const p3::Loaded<std::string> text = p3::try_write_level(data, stock);
    require(is_sound(text) || !in_range || data.generate, "a level whose numbers are in range can be written");
    if (!text.errors.empty()) return;
    if (is_sound(p3::try_read_level(text.value, stock))) return write_and_read(data, stock);
    require(!world_of(data), "a level that makes a World can be read");
}

/// Each file is `sheet`, or the start of a PNG.
p3::Loaded<p3::Art> art_of(Input& in, const p3::Level& level, const std::string& sheet) {
    std::string png{"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10", 24};
    if (in.below(4) == 1) png[in.byte() % png.size()] = static_cast<char>(in.byte());
    return p3::find_art(level, [&](const std::string& path) -> p3::Loaded<std::string> {
        if (!path.contains("art")) return {{}, {"there is no such file"}};
        return {path.ends_with(".png") ? png : sheet};
    });
}

void read_level(Input& in, const std::string& text, const std::string& sheet) {
    const p3::Stock stock = stock_of(in);
    const p3::Loaded<p3::Level> read = p3::try_read_level(text, stock);
    const p3::Loaded<p3::Art> art = art_of(in, read.value, sheet);
    for (const p3::ArtFile& file : art.value.files)
        require(p3::error_in(file.sheet).empty(), "art that is found is sound");
    if (!is_sound(read) || !is_sound(art)) return;
    write_and_read(in.flag() ? read.value : art.value.level, stock);
    world_of(art.value.level);
}

void read_sheet(const std::string& text) {
    const p3::Loaded<p3::SpriteSheet> read = p3::try_read_sheet(text);
    if (!is_sound(read) || read.value.width == 0) return;
    for (const p3::SheetFrame& frame : read.value.frames)
        require(p3::error_in(p3::Sheet{read.value.width, read.value.height, {frame.region}}).empty(),
                "frames lie in the sheet");
}

void follow(const p3::CenterLine& line, const p3::CenterLineOptions& options) {
    const std::string error = p3::error_in(line, options);
    const double scale = p3::center_detail::segments_per_meter(options);
    if (error.empty() && p3::center_detail::distance_along(line) * scale > 3000) return; // a long one is only slower
    p3::Level level{.segment_length = options.segment_length};
    if (made(error, [&] { level.stages = {p3::stage_from(line, options)}; }))
        require(p3::error_in(level).empty(), "a sound line gives a sound level");
}

void read_center_line(const std::string& text) {
    const p3::Loaded<p3::CenterLine> read = p3::try_read_center_line(text);
    if (is_sound(read)) follow(read.value, {});
}

void make_center_line(Input& in) {
    constexpr Range place{-1e8, 1e8}, width{0.01, 1000};
    p3::CenterLine line{.loop = in.flag()};
    for (int left = 2 + in.below(9); left > 0; --left) {
        line.points.push_back({in.real({0, 90}, place), in.real({0, 90}, place), in.real({0, 9}, {-1e5, 1e5})});
        if (in.flag()) line.points.back().width = in.number({4, 20}, width);
    }
    p3::CenterLineOptions options{.units_per_meter = in.real({100, 500}, {0.001, 1e6}),
                                  .segment_length = in.number({100, 300}, {0.001, 1e6}),
                                  .width = in.number({4, 20}, width),
                                  .lane_width = in.number({2, 6}, width)};
    if (in.flag()) options.smoothing = in.number({0, 9}, {0, 1000});
    if (in.flag()) options.tolerance = in.number({0.1, 3}, {0.001, 1000});
    follow(line, options);
}

void read_anything(Input& in) {
    const std::string any{in.text()};
    read_sheet(any);
    read_center_line(any);
    read_level(in, any, any);
    read_level(in, R"({"pseudo3d": 1, "stages": {"name": "a", "sections": {"segments": 9}}, )" + any, any);
    require(p3::detail::from_base64(p3::detail::to_base64(any)) == any, "base64 gives the same bytes back");
}

} // namespace

void play(Input& in) {
    const int part = in.below(6);
    if (part == 0) write_level(in);
    if (part == 1) read_level(in, changed(in, level_text()), sheet_texts[0]);
    if (part == 2) {
        const std::string frames = one_changed(in, sheet_texts);
        read_sheet(frames);
        read_level(in, R"({"pseudo3d": 1, "stages": {"name": "a", "sections": {"segments": 9}}, "images": {
            "one": {"file": "art/a.json", "frame": "walk"}, "all": {"file": "art\\a.json", "width": 90}}})",
                   frames);
    }
    if (part == 3) read_center_line(one_changed(in, line_texts));
    if (part == 4) make_center_line(in);
    if (part == 5) read_anything(in);
}

} // namespace fuzz
