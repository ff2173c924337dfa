// Part of level_file.hpp: reads the centre line of a real road from CSV or GeoJSON, for stage_from().
//
//     const p3::CenterLine line = p3::read_center_line("x,y,width\n0,0,12\n0,300,12\n200,500,9\n");
//     const p3::World world{p3::Level{.stages = {p3::stage_from(line)}}};
//
// CSV has x and y in metres, then perhaps the widths to the right and left; or any columns that a header names. It is a
// lap if its last point is about a step from its first. GeoJSON has a line of longitude, latitude and perhaps altitude,
// which is a lap if it repeats its first point. The locale plays no part.
//
// Limits. max_file_bytes, max_file_values for GeoJSON, max_line_points, and 1,024 columns.

#ifndef PSEUDO3D_LEVEL_FILE_CENTER_LINES_HPP
#define PSEUDO3D_LEVEL_FILE_CENTER_LINES_HPP

#include "center_lines/csv.hpp"
#include "center_lines/geojson.hpp"

namespace pseudo3d {

namespace center_detail {

/// Whether `text` starts with an object, after any comments.
[[nodiscard]] inline bool is_json(std::string_view text) {
    const auto skip_to = [&](std::size_t place) { text.remove_prefix(std::min<std::size_t>(place, text.size())); };
    for (;;) {
        skip_to(text.find_first_not_of(" \t\r\n"));
        if (take(text, {"//"})) {
            skip_to(text.find('\n'));
        } else if (take(text, {"/*"})) {
            skip_to(text.find("*/"));
            skip_to(2);
        } else {
            return text.starts_with('{');
        }
    }
}

} // namespace center_detail

/// The line in a file's `text`, which is GeoJSON or CSV in UTF-8. Degrees become metres from the first point. Whether
/// the line suits a scale is left to error_in().
[[nodiscard]] inline Loaded<CenterLine> try_read_center_line(std::string_view text) {
    if (std::string error = detail::unreadable(text); !error.empty()) return {{}, {std::move(error)}};
    center_detail::take(text, {"\xef\xbb\xbf"});
    return center_detail::is_json(text) ? center_detail::GeoJsonReader{}.read(text)
                                        : center_detail::CsvReader{text}.read();
}

/// The same, but it throws all the errors as std::invalid_argument.
[[nodiscard]] inline CenterLine read_center_line(std::string_view text) {
    Loaded<CenterLine> read = try_read_center_line(text);
    refuse(read.error());
    return std::move(read.value);
}

} // namespace pseudo3d

#endif // PSEUDO3D_LEVEL_FILE_CENTER_LINES_HPP
