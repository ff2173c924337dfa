// Internal to level_file.hpp: prints JSON so that it is easy to read and to diff.

#ifndef PSEUDO3D_LEVEL_FILE_TIDY_HPP
#define PSEUDO3D_LEVEL_FILE_TIDY_HPP

#include "json.hpp"

namespace pseudo3d::detail {

/// A list or object takes one line if it fits, and otherwise a line for each item.
class TidyPrinter {
public:
    [[nodiscard]] std::string print(const Json& value) && {
        add_lines(value, 0);
        return std::move(text_ += '\n');
    }

private:
    static constexpr std::size_t width = 120;

    [[nodiscard]] static bool holds_items(const Json& value) {
        return value.kind == Json::Kind::list || value.kind == Json::Kind::object;
    }

    void add_key(const Json& owner, const Json& item) {
        if (owner.kind == Json::Kind::object) text_.append(quoted_text(item.key)).append(": ");
    }

    /// Adds `value` with no line break. It gives up, and returns false, once the text is longer than `limit`.
    bool add_inline(const Json& value,
                    std::size_t limit) { // NOLINT(misc-no-recursion): the descriptions bound the depth
        if (!holds_items(value)) {
            text_ += value.kind == Json::Kind::text ? quoted_text(value.text) : shown(value);
            return text_.size() <= limit;
        }
        text_ += value.kind == Json::Kind::list ? '[' : '{';
        for (const Json& item : value.items) {
            if (&item != value.items.data()) text_ += ", ";
            add_key(value, item);
            if (!add_inline(item, limit)) return false;
        }
        text_ += value.kind == Json::Kind::list ? ']' : '}';
        return text_.size() <= limit;
    }

    /// Stages and sections always get lines of their own, so that a change to one is a change to its lines alone.
    [[nodiscard]] static bool spreads(const Json& value) {
        const auto is_road = [](const Json& list) {
            return list.kind == Json::Kind::list && (list.key == "stages" || list.key == "sections");
        };
        return is_road(value) || std::any_of(value.items.begin(), value.items.end(), is_road);
    }

    void add_lines(const Json& value, std::size_t indent) { // NOLINT(misc-no-recursion): as above
        const std::size_t start = text_.size(), line = text_.rfind('\n') + 1;
        if ((!spreads(value) && add_inline(value, line + width - 1)) || !holds_items(value)) return;
        text_.resize(start);
        text_ += value.kind == Json::Kind::list ? '[' : '{';
        for (const Json& item : value.items) {
            text_.append(&item == value.items.data() ? "\n" : ",\n").append(indent + 2, ' ');
            add_key(value, item);
            add_lines(item, indent + 2);
        }
        text_.append("\n").append(indent, ' ') += value.kind == Json::Kind::list ? ']' : '}';
    }

    std::string text_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_TIDY_HPP
