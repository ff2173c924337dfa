// Internal to level_file.hpp: JSON text as a tree that keeps the order of keys, through nlohmann/json.

#ifndef PSEUDO3D_LEVEL_FILE_JSON_HPP
#define PSEUDO3D_LEVEL_FILE_JSON_HPP

#include "loaded.hpp"

#include <charconv>
#include <nlohmann/json.hpp>

namespace pseudo3d::detail {

/// One value, and the key that it has if it is in an object.
struct Json {
    enum class Kind : std::uint8_t { null, flag, number, text, list, object };
    Kind kind = Kind::null;
    double number = 0;         ///< 0 or 1 for a flag
    std::string text{};        ///< also the digits of a number, where a double would change them
    std::vector<Json> items{}; ///< of a list or an object
    std::string key{};

    /// The item of an object that has this key, in any letter case; null if there is none.
    [[nodiscard]] const Json* find(std::string_view name) const {
        for (std::size_t i = 0; kind == Kind::object && i < items.size(); ++i)
            if (same_word(items[i].key, name)) return &items[i];
        return nullptr;
    }

    Json& add(std::string_view name, Json item) & {
        item.key = name;
        items.push_back(std::move(item));
        return *this;
    }
};

/// `text` as a JSON string. Bytes that are not UTF-8 are replaced, or else left out.
[[nodiscard]] inline std::string quoted_text(std::string_view text, bool replace = true) {
    using Handler = nlohmann::json::error_handler_t;
    return nlohmann::json(text).dump(-1, ' ', false, replace ? Handler::replace : Handler::ignore);
}

/// The fewest digits that read back as a finite `value`.
template <std::floating_point T>
[[nodiscard]] std::string digits_of(T value) {
    std::array<char, 64> digits{};
    const bool plain = value == 0 || within<T>(std::abs(value), static_cast<T>(1e-6), static_cast<T>(1e18));
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value, format).ptr};
}

/// A value as an error shows it: short, and on one line.
[[nodiscard]] inline std::string shown(const Json& value) {
    switch (value.kind) {
    case Json::Kind::null:
        return "null";
    case Json::Kind::flag:
        return value.number != 0 ? "true" : "false";
    case Json::Kind::number:
        return value.text.empty() ? digits_of(value.number) : value.text;
    case Json::Kind::text:
        return quoted_text(value.text.size() > 80 ? value.text.substr(0, 77) + "..." : value.text);
    case Json::Kind::list:
        return "a list of " + std::to_string(value.items.size());
    default:
        return "an object";
    }
}

/// Builds the tree from the events of nlohmann's parser, which gives these functions their names.
class JsonBuilder {
public:
    Loaded<Json> result;

    explicit JsonBuilder(std::string_view text) : text_{text} {}

    bool null() { return add({}); }
    bool boolean(bool value) { return add({Json::Kind::flag, value ? 1.0 : 0.0}); }
    bool number_integer(std::int64_t value) { return add({Json::Kind::number, static_cast<double>(value)}); }
    bool number_unsigned(std::uint64_t value) {
        return add({Json::Kind::number, static_cast<double>(value), value >> 53U == 0 ? "" : std::to_string(value)});
    }
    bool number_float(double value, const std::string& /*digits*/) { return add({Json::Kind::number, value}); }
    bool string(std::string& value) { return add({Json::Kind::text, 0, std::move(value)}); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::Kind::object); }
    bool start_array(std::size_t /*size*/) { return open(Json::Kind::list); }
    bool end_object() { return end_array(); }
    bool end_array() {
        open_.pop_back();
        return true;
    }
    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t place, const std::string& /*token*/, const std::exception& error) {
        if (text_.empty()) return fail("the file is empty");
        const std::string_view before = text_.substr(0, std::max<std::size_t>(place, 1) - 1), all = error.what();
        const std::string_view line = before.substr(before.rfind('\n') + 1);
        const auto starts_letter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) != 0x80U; };
        const auto column =
            1 + std::count_if(line.begin(), line.end(), starts_letter) - (line.starts_with("\xef\xbb\xbf") ? 1 : 0);
        const std::size_t reason = all.find(" - ") != std::string_view::npos ? all.find(" - ") + 3 : all.find("] ") + 2;
        const std::string words = quoted_text(all.substr(std::min<std::size_t>(reason, all.size()), 160));
        return fail("line " + std::to_string(1 + std::count(before.begin(), before.end(), '\n')) + ", column " +
                    std::to_string(column) + ": " + nlohmann::json::parse(words, nullptr, false).get<std::string>());
    }

private:
    bool fail(std::string error) {
        result.errors.push_back(std::move(error));
        return false;
    }

    bool add(Json value) {
        if (++values_ > max_file_values)
            return fail("the file has too many values; allowed: " + std::to_string(max_file_values));
        value.key = std::exchange(key_, {});
        if (open_.empty())
            result.value = std::move(value);
        else
            open_.back()->items.push_back(std::move(value));
        return true;
    }

    bool open(Json::Kind kind) {
        if (open_.size() == max_file_depth)
            return fail("the file's lists and objects are nested too deeply; allowed: " +
                        std::to_string(max_file_depth));
        if (!add({kind})) return false;
        open_.push_back(open_.empty() ? &result.value : &open_.back()->items.back());
        return true;
    }

    std::string_view text_;
    std::vector<Json*> open_;
    std::string key_;
    int values_ = 0;
};

/// It skips comments and a byte-order mark. A key that is given twice is kept twice.
[[nodiscard]] inline Loaded<Json> parse_json(std::string_view text) {
    if (std::string error = unreadable(text); !error.empty()) return {{}, {std::move(error)}};
    JsonBuilder builder{text};
    nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder, nlohmann::json::input_format_t::json,
                              true, true);
    if (!builder.result.errors.empty()) builder.result.value = {};
    return std::move(builder.result);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_JSON_HPP
