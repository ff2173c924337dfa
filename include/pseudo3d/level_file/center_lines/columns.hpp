// Internal to center_lines.hpp: what the columns of a CSV file hold, from their names.

#ifndef PSEUDO3D_LEVEL_FILE_CENTER_LINES_COLUMNS_HPP
#define PSEUDO3D_LEVEL_FILE_CENTER_LINES_COLUMNS_HPP

#include "table.hpp"

namespace pseudo3d::center_detail {

enum class Role : std::uint8_t { x, y, longitude, latitude, height, width, right, left };

struct Column {
    Role role = Role::x;
    std::size_t index = 0;
    std::string_view name{};
    double meters = 1; ///< in its unit
};

/// The runs of letters and digits in `name`, in lower case.
[[nodiscard]] inline std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words{""};
    for (const char letter : name.substr(0, 80)) {
        const char lower = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
        if (is_digit(lower) || (lower >= 'a' && lower <= 'z'))
            words.back().push_back(lower);
        else if (!words.back().empty())
            words.emplace_back();
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

[[nodiscard]] inline bool is_among(std::string_view word, std::string_view list) {
    return (" " + std::string{list} + " ").find(" " + std::string{word} + " ") != std::string::npos;
}

/// The metres in a unit, or 1 for degrees; 0 if `word` is no unit.
[[nodiscard]] inline double meters_in(std::string_view word) {
    if (is_among(word, "m meter meters metre metres deg degrees")) return 1;
    if (is_among(word, "ft feet")) return 0.3048;
    return word == "km" ? 1000 : word == "cm" ? 0.01 : word == "mm" ? 0.001 : 0;
}

[[nodiscard]] inline std::optional<Column> column_named(std::string_view name, std::size_t index) {
    constexpr std::array<std::string_view, 8> names{"x xm east easting",
                                                    "y ym north northing",
                                                    "longitude lon long lng",
                                                    "latitude lat",
                                                    "height elevation altitude z zm ele elev alt",
                                                    "width w roadwidth trackwidth",
                                                    "right wtrright wtrrightm wright widthright rightwidth",
                                                    "left wtrleft wtrleftm wleft widthleft leftwidth"};
    std::vector<std::string> words = words_of(name);
    const double meters = words.size() > 1 ? meters_in(words.back()) : 0;
    if (meters > 0) words.pop_back();
    std::string joined;
    for (const std::string& word : words) joined += word;
    for (std::size_t i = 0; i < names.size(); ++i)
        if (is_among(joined, names[i])) return Column{static_cast<Role>(i), index, name, meters > 0 ? meters : 1};
    return {};
}

/// The columns that are read.
struct Columns {
    std::vector<Column> used{};
    std::size_t count = 0; ///< with those that are not

    [[nodiscard]] bool has(Role role) const {
        return std::any_of(used.begin(), used.end(), [&](const Column& column) { return column.role == role; });
    }

    [[nodiscard]] bool on_map() const { return has(Role::x) && has(Role::y); }
    [[nodiscard]] bool on_globe() const { return has(Role::longitude) && has(Role::latitude); }
};

/// The columns that a row names, if it is a header. x and y win over longitude and latitude.
[[nodiscard]] inline std::optional<Columns> columns_named(std::span<const std::string_view> names, char separator) {
    if (separator == ' ' && names.front() == "#") names = names.subspan(1);
    Columns columns{.count = names.size()};
    for (std::size_t i = 0; i < names.size(); ++i)
        if (const std::optional<Column> column = column_named(names[i], i)) columns.used.push_back(*column);
    if (!columns.on_map() && !columns.on_globe()) return {};
    const Role first = columns.on_map() ? Role::longitude : Role::x,
               second = columns.on_map() ? Role::latitude : Role::y;
    std::erase_if(columns.used, [&](const Column& column) { return column.role == first || column.role == second; });
    return columns;
}

/// Why a header cannot be trusted; empty if it can.
[[nodiscard]] inline std::string fault_in(const Columns& columns, std::span<const std::string_view> names) {
    for (std::size_t i = 0; i < columns.used.size(); ++i)
        for (std::size_t j = 0; j < i; ++j)
            if (columns.used[i].role == columns.used[j].role)
                return "the columns " + shown_cell(columns.used[j].name) + " and " + shown_cell(columns.used[i].name) +
                       " mean the same; remove or rename one";
    if (columns.has(Role::right) != columns.has(Role::left))
        return "only one side has a width; name both \"right\" and \"left\", or one column \"width\"";
    const bool widths = columns.has(Role::width) || columns.has(Role::right), heights = columns.has(Role::height);
    for (const std::string_view name : names)
        for (const std::string& word : words_of(name))
            if ((!widths && is_among(word, "width right left")) ||
                (!heights && is_among(word, "height elevation altitude z")))
                return "the column " + shown_cell(name) +
                       " is not known; name it \"width\", \"right\", \"left\" or \"height\", in metres, or remove it";
    return {};
}

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_LEVEL_FILE_CENTER_LINES_COLUMNS_HPP
