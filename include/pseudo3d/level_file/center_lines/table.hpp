// Internal to center_lines.hpp: the rows, cells and numbers of a CSV file, as any spreadsheet saves them.

#ifndef PSEUDO3D_LEVEL_FILE_CENTER_LINES_TABLE_HPP
#define PSEUDO3D_LEVEL_FILE_CENTER_LINES_TABLE_HPP

#include "../json.hpp"

namespace pseudo3d::center_detail {

inline constexpr std::size_t max_columns = 1024;

[[nodiscard]] inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Without spaces and quotes around it.
[[nodiscard]] inline std::string_view trimmed(std::string_view text) {
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        if (text.starts_with(' ') || text.starts_with('\t')) text.remove_prefix(1);
        if (text.ends_with(' ') || text.ends_with('\t')) text.remove_suffix(1);
        if (text.starts_with("\xc2\xa0")) text.remove_prefix(2);
        if (text.ends_with("\xc2\xa0")) text.remove_suffix(2);
        if (text.size() > 1 && text.front() == '"' && text.back() == '"') text = text.substr(1, text.size() - 2);
    }
    return text;
}

[[nodiscard]] inline std::string shown_cell(std::string_view cell) {
    return detail::shown({detail::Json::Kind::text, 0, std::string{cell}});
}

/// Goes through the rows that are not empty. A separator of ' ' stands for any run of spaces and tabs.
class Table {
public:
    Table(std::string_view text, char separator) : rest_{text}, separator_{separator} {}

    /// Moves to the next row, or the first; false at the end.
    bool next() {
        cells_.clear();
        while (cells_.empty() && !rest_.empty()) read_row();
        return !cells_.empty();
    }

    /// Up to the last that is not empty, and one more than max_columns at most.
    [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
    [[nodiscard]] std::string_view cell(std::size_t i) const { return i < cells_.size() ? cells_[i] : ""; }
    [[nodiscard]] std::string place() const { return "line " + std::to_string(line_); }

private:
    [[nodiscard]] bool parts(char letter) const {
        return letter == separator_ || (separator_ == ' ' && letter == '\t');
    }
    [[nodiscard]] bool ends_cell(std::size_t i) const {
        return i >= rest_.size() || parts(rest_[i]) || rest_[i] == '\n' || rest_[i] == '\r';
    }

    /// The length of the part in quotes that the next cell starts with; 0 if there is none, or it is not closed well.
    [[nodiscard]] std::size_t quoted_length() const {
        const std::size_t start = rest_.find_first_not_of(' ');
        if (start == std::string_view::npos || rest_[start] != '"') return 0;
        std::size_t end = rest_.find('"', start + 1);
        while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\"")) end = rest_.find('"', end + 2);
        return end != std::string_view::npos && (ends_cell(end + 1) || rest_[end + 1] == ' ') ? end + 1 : 0;
    }

    std::string_view read_cell() {
        while (separator_ == ' ' && !rest_.empty() && parts(rest_.front())) rest_.remove_prefix(1);
        std::size_t end = quoted_length();
        while (!ends_cell(end)) ++end;
        const std::string_view cell = rest_.substr(0, end);
        lines_read_ += std::count(cell.begin(), cell.end(), '\n');
        rest_.remove_prefix(end);
        return trimmed(cell);
    }

    void read_row() {
        line_ = ++lines_read_;
        for (bool more = true; more;) {
            const std::string_view cell = read_cell();
            if (cells_.size() <= max_columns) cells_.push_back(cell);
            more = !rest_.empty() && parts(rest_.front());
            if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
        }
        while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    }

    std::string_view rest_;
    char separator_;
    std::vector<std::string_view> cells_;
    std::ptrdiff_t line_ = 0, lines_read_ = 0;
};

/// Takes the first of `starts` that `text` starts with off it; false if there is none.
inline bool take(std::string_view& text, std::initializer_list<std::string_view> starts) {
    for (const std::string_view start : starts) {
        if (!text.starts_with(start)) continue;
        text.remove_prefix(start.size());
        return true;
    }
    return false;
}

inline std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

/// Takes the digits before the decimal `mark`, which may be in groups of three. Gives them without leading zeros.
inline std::optional<std::string> take_whole_part(std::string_view& text, char mark) {
    std::string digits{take_digits(text)};
    const bool may_group = !digits.empty() && digits.size() <= 3 && digits.front() != '0';
    while (may_group && take(text, {mark == '.' ? "," : ".", " ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"})) {
        const std::string_view group = take_digits(text);
        if (group.size() != 3) return {};
        digits.append(group);
    }
    return digits.empty() ? digits
                          : digits.substr(std::min<std::size_t>(digits.find_first_not_of('0'), digits.size() - 1));
}

/// `cell` as JSON would spell it, if it is a number with this decimal `mark`; or else empty.
[[nodiscard]] inline std::string plain_number(std::string_view cell, char mark) {
    if (cell.ends_with(',')) return {};
    std::string plain = take(cell, {"-", "\xe2\x88\x92"}) ? "-" : "";
    if (plain.empty()) take(cell, {"+"});
    const std::optional<std::string> whole = take_whole_part(cell, mark);
    const std::string_view fraction = take(cell, {mark == '.' ? "." : ","}) ? take_digits(cell) : "";
    if (!whole || (whole->empty() && fraction.empty())) return {};
    plain.append(whole->empty() ? "0" : *whole).append(".").append(fraction).append("0");
    if (take(cell, {"e", "E"})) {
        plain.append(cell.starts_with('-') ? "e-" : "e");
        take(cell, {"-", "+"});
        plain.append(take_digits(cell));
    }
    return cell.empty() && is_digit(plain.back()) ? plain : std::string{};
}

[[nodiscard]] inline bool is_number(std::string_view cell) {
    return !plain_number(cell, '.').empty() || !plain_number(cell, ',').empty();
}

/// The only decimal mark with which `cell` is a number; 0 if both or neither will do.
[[nodiscard]] inline char mark_shown_by(std::string_view cell) {
    const bool point = !plain_number(cell, '.').empty(), comma = !plain_number(cell, ',').empty();
    return point == comma ? '\0' : point ? '.' : ',';
}

/// The separator that gives two numbers or more in most of the first rows. A comma is the last choice, as it may be a
/// decimal mark.
[[nodiscard]] inline char separator_of(std::string_view text) {
    char best = ',';
    int most = 0;
    for (const char separator : {'\t', ';', '|', ' ', ','}) {
        Table table{text, separator};
        int rows = 0;
        for (int i = 0; i < 500 && table.next(); ++i)
            rows += std::count_if(table.cells().begin(), table.cells().end(), is_number) >= 2 ? 1 : 0;
        if (rows <= most + most / 2) continue; // a title or a bad row must not tip it
        most = rows;
        best = separator;
    }
    return best;
}

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_LEVEL_FILE_CENTER_LINES_TABLE_HPP
