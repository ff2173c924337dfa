// Internal to center_lines.hpp: a centre line from a table with one point to a row.

#ifndef PSEUDO3D_LEVEL_FILE_CENTER_LINES_CSV_HPP
#define PSEUDO3D_LEVEL_FILE_CENTER_LINES_CSV_HPP

#include "columns.hpp"
#include "places.hpp"

namespace pseudo3d::center_detail {

/// Whether the gap from the last point to the first is like any other step, and short beside the whole.
[[nodiscard]] inline bool nearly_closes(const CenterLine& line) {
    const std::vector<MapPoint>& points = line.points;
    const double gap = distance_between(points.back(), points.front()), length = distance_along(line);
    double step = 2.5 * length / static_cast<double>(points.size() - 1);
    for (std::size_t i = 1; i < points.size(); ++i)
        step = std::max<double>(step, 1.05 * distance_between(points[i - 1], points[i]));
    return points.size() > 3 && gap <= step && gap <= 0.5 * length;
}

class CsvReader {
public:
    explicit CsvReader(std::string_view text) : separator_{separator_of(text)}, table_{text, separator_} {}

    [[nodiscard]] Loaded<CenterLine> read() && {
        const bool any = find_header() ? table_.next() : find_first_point();
        if (any && read_.errors.empty()) read_points();
        finish(read_, !columns_.on_map());
        if (read_.errors.empty() && !read_.value.loop) read_.value.loop = nearly_closes(read_.value);
        return std::move(read_);
    }

private:
    void fail(std::string_view fault) { detail::report(read_.errors, table_.place(), fault); }

    /// A spreadsheet's errors, such as #N/A and #REF!, are not comments.
    [[nodiscard]] static bool is_comment(const Table& row) {
        const std::string_view first = row.cell(0);
        return first.starts_with('#') && !first.starts_with("#N/A") && !first.ends_with('!') && !first.ends_with('?');
    }

    /// Moves to the last row that names the columns, above any point that follows it; false if there is none.
    bool find_header() {
        Table row = table_;
        for (int i = 0; i < 500 && row.next(); ++i) {
            if (std::optional<Columns> named = columns_named(row.cells(), separator_)) {
                columns_ = std::move(*named);
                table_ = row;
            } else if (columns_.count > 0 && !is_comment(row)) {
                break;
            }
        }
        if (columns_.count == 0) return false;
        if (const std::string fault = fault_in(columns_, table_.cells()); !fault.empty()) fail(fault);
        return true;
    }

    /// Moves past any title in a file with no header; false if there is no point.
    bool find_first_point() {
        Table above = table_;
        while (table_.next()) {
            const std::vector<std::string_view>& cells = table_.cells();
            const auto first = std::find_if(cells.begin(), cells.end(), [](auto cell) { return !cell.empty(); });
            const bool numbers = is_number(*first) || std::count_if(first, cells.end(), is_number) > 1;
            if (numbers && cells.end() - first > 1 && !is_comment(table_)) {
                assume_columns(static_cast<std::size_t>(first - cells.begin()), above);
                return true;
            }
            above = table_;
        }
        detail::report(read_.errors, "centre line", "the file is not GeoJSON, and has no row with an x and a y");
        return false;
    }

    void assume_columns(std::size_t first, const Table& above) {
        const std::size_t count = table_.cells().size() - first;
        const std::string fix = "the columns with a header such as x,y,width,height or longitude,latitude";
        columns_ = {{{Role::x, first, "x"}, {Role::y, first + 1, "y"}}, first + count};
        if (count == 4)
            columns_.used.insert(columns_.used.end(),
                                 {{Role::right, first + 2, "right"}, {Role::left, first + 3, "left"}});
        if (above.cells().size() == columns_.count && (separator_ != ' ' || !is_comment(above)))
            detail::report(read_.errors, above.place(),
                           shown_cell(above.cell(first)) + " and " + shown_cell(above.cell(first + 1)) +
                               " are not numbers or known names; name " + fix);
        else if (count != 2 && count != 4)
            fail("there are " + std::to_string(count) + " values and no header, so " +
                 shown_cell(table_.cell(first + 2)) + " could be a width or a height; name " + fix);
    }

    /// The decimal mark of the first number that can have only one; 0 if no number shows it.
    [[nodiscard]] char find_mark() const {
        Table row = table_;
        do {
            for (const Column& column : columns_.used)
                if (const char mark = mark_shown_by(row.cell(column.index)); mark != 0 && !is_comment(row)) return mark;
        } while (row.next());
        return separator_ == ',' || separator_ == ' ' ? '.' : '\0';
    }

    void read_points() {
        mark_ = find_mark();
        do {
            if (read_.value.points.size() == max_line_points)
                return fail("there are too many points; allowed: " + std::to_string(max_line_points));
            if (!is_comment(table_)) read_point();
        } while (std::ssize(read_.errors) < max_file_errors && table_.next());
    }

    void read_point() {
        if (table_.cells().size() > columns_.count)
            return fail(shown_cell(table_.cells().back()) + " is past the last of the " +
                        std::to_string(columns_.count) + " columns; name its column, or write decimals with a point");
        std::array<std::optional<double>, 8> values{};
        const auto of = [&](Role role) -> std::optional<double>& { return values[static_cast<std::size_t>(role)]; };
        const std::size_t errors = read_.errors.size();
        for (const Column& column : columns_.used)
            if (!table_.cell(column.index).empty() || !may_be_empty(column.role)) of(column.role) = number_in(column);
        if (read_.errors.size() > errors) return;
        MapPoint point{of(Role::x).value_or(of(Role::longitude).value_or(0)),
                       of(Role::y).value_or(of(Role::latitude).value_or(0)), of(Role::height).value_or(0)};
        if (!of(Role::width) && of(Role::right)) of(Role::width) = *of(Role::right) + of(Role::left).value_or(0);
        if (of(Role::width)) point.width = static_cast<float>(limited(*of(Role::width), -1e30, 1e30));
        inspect_read(read_.errors, table_.place(), point, !columns_.on_map());
        read_.value.points.push_back(point);
    }

    /// A row may leave out its width, but not that of one side alone.
    [[nodiscard]] bool may_be_empty(Role role) const {
        const auto is_side = [](Role of) { return of == Role::right || of == Role::left; };
        const auto given = [&](const Column& column) {
            return is_side(column.role) && !table_.cell(column.index).empty();
        };
        return role == Role::width ||
               (is_side(role) && std::none_of(columns_.used.begin(), columns_.used.end(), given));
    }

    std::optional<double> number_in(const Column& column) {
        const std::string_view cell = table_.cell(column.index);
        const std::string fault = fault_of(cell);
        if (fault.empty()) {
            const Loaded<detail::Json> number = detail::parse_json(plain_number(cell, mark_ == ',' ? ',' : '.'));
            if (number.errors.empty() && is_finite(number.value.number * column.meters))
                return number.value.number * column.meters;
        }
        fail("column " + shown_cell(column.name) + " has " + (cell.empty() ? "nothing" : shown_cell(cell)) +
             (fault.empty() ? ", which is too large" : fault));
        return {};
    }

    /// Why a cell cannot be read safely; empty if it can.
    [[nodiscard]] std::string fault_of(std::string_view cell) const {
        const std::string point = plain_number(cell, '.'), comma = plain_number(cell, ',');
        if (point.empty() && comma.empty()) return "; write a number there, or remove the row";
        if (point == comma) return {};
        if (!point.empty() && !comma.empty() && (mark_ == 0 || cell.find(mark_) == std::string_view::npos))
            return ", in which the mark could part decimals or thousands; write it with no thousands mark, or with a "
                   "fourth decimal";
        if ((mark_ == ',' ? comma : point).empty())
            return std::string{", but other numbers have a decimal "} + (mark_ == ',' ? "comma" : "point") +
                   "; use one mark throughout";
        return {};
    }

    char separator_, mark_ = 0;
    Table table_;
    Columns columns_;
    Loaded<CenterLine> read_;
};

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_LEVEL_FILE_CENTER_LINES_CSV_HPP
