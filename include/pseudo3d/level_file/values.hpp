// Internal to level_file.hpp: reads a value of any described type from JSON, and says what is wrong with one that does
// not fit its type. Whether it is in range is for an Inspector to say.

#ifndef PSEUDO3D_LEVEL_FILE_VALUES_HPP
#define PSEUDO3D_LEVEL_FILE_VALUES_HPP

#include "../world/level_fields.hpp"
#include "json.hpp"

#include <limits>

namespace pseudo3d::detail {

/// Reads #rgb, #rgba, #rrggbb or #rrggbbaa.
[[nodiscard]] inline std::optional<Color> color_from(std::string_view text) {
    const std::size_t width = text.size() > 5 ? 2 : 1, channels = (text.size() - 1) / width;
    if (!text.starts_with('#') || channels * width + 1 != text.size() || channels < 3 || channels > 4) return {};
    std::array<std::uint8_t, 4> parts{0, 0, 0, 255};
    for (std::size_t i = 0; i < channels; ++i) {
        const char *first = text.data() + 1 + i * width, *end = first + width;
        if (std::from_chars(first, end, parts[i], 16).ptr != end) return {};
        parts[i] = static_cast<std::uint8_t>(parts[i] * (width == 1 ? 17 : 1));
    }
    return Color{parts[0], parts[1], parts[2], parts[3]};
}

/// The words of a list, with commas between them.
[[nodiscard]] inline std::string listed(std::span<const std::string_view> words) {
    std::string text;
    for (const std::string_view word : words) text.append(text.empty() ? "" : ", ").append(word);
    return text;
}

/// Calls `visit(key, rule)` for each key that an object of type T can have.
template <Described T, std::invocable<std::string_view, const Rule&> Visit>
void for_each_key(const Visit& visit) {
    Fields<T>::each([&](std::string_view key, auto member, const Rule& rule, std::string_view /*help*/) {
        using Member = std::remove_cvref_t<decltype(field_of(std::declval<const T&>(), member))>;
        if constexpr (Described<Member>)
            if (key.empty()) return for_each_key<Member>(visit);
        visit(key, rule);
    });
}

/// Each read() changes only what the JSON gives. After a fault the value is as it was.
class ValueReader {
public:
    Path path;

    template <Described T>
    void read(const Json& from, T& to, const Rule& /*rule*/ = {}) {
        if constexpr (std::same_as<T, GroundTexture>)
            if (from.kind == Json::Kind::text) return read(from, to.id, rules::image);
        if constexpr (Listed<T>) {
            read_listed(from, to);
        } else if (is_object(from)) {
            read_fields(from, to);
            check_keys<T>(from);
        }
    }

    template <Number T>
    void read(const Json& from, T& to, const Rule& rule) {
        using Limits = std::numeric_limits<T>;
        if constexpr (std::same_as<T, int>)
            if (rule.names == Names::image && from.kind == Json::Kind::text) return read_id(from, to);
        if constexpr (std::same_as<T, std::uint64_t>)
            if (from.kind == Json::Kind::number && !from.text.empty())
                return static_cast<void>(std::from_chars(from.text.data(), from.text.data() + from.text.size(), to));
        // The float that is nearest to a large whole limit may lie past it.
        const double most = std::min<double>(static_cast<double>((Limits::max)()), 1.8e19);
        if (from.kind == Json::Kind::number && within(from.number, std::is_signed_v<T> ? -most - 1 : 0, most) &&
            (std::floating_point<T> || from.number == std::floor(from.number))) {
            to = static_cast<T>(from.number);
            return;
        }
        const std::string range = rule.along ? "0 to the section's length" : allowed(rule.low, rule.high);
        misfit(from, rule.names == Names::image ? "the name of an image"
                                                : (std::integral<T> ? "a whole number, " : "a number, ") + range);
    }

    template <Worded T>
    void read(const Json& from, T& to, const Rule& /*rule*/) {
        const auto& words = Fields<T>::words;
        const auto found =
            std::find_if(words.begin(), words.end(), [&](auto word) { return same_word(word, from.text); });
        if (found == words.end()) return misfit(from, listed(words));
        to = static_cast<T>(found - words.begin());
    }

    void read(const Json& from, bool& to, const Rule& /*rule*/) {
        if (from.kind != Json::Kind::flag) return misfit(from, "true or false");
        to = from.number != 0;
    }

    void read(const Json& from, Color& to, const Rule& /*rule*/) {
        const std::optional<Color> color = color_from(from.text);
        if (!color) return misfit(from, R"(a colour such as "#ff8800", or "#ff880080" with its opacity)");
        to = *color;
    }

    void read(const Json& from, std::string& to, const Rule& rule) {
        if (from.kind != Json::Kind::text) return misfit(from, "text in quotes");
        to = from.text;
        if (rule.names == Names::image) static_cast<void>(image_named(to));
    }

    /// Null takes it away.
    template <class T>
    void read(const Json& from, std::optional<T>& to, const Rule& rule) {
        if (from.kind == Json::Kind::null) return to.reset();
        T value = to.value_or(T{});
        const std::size_t before = faults_;
        read(from, value, rule);
        if (Described<T> || faults_ == before) to = std::move(value);
    }

    /// One item alone needs no brackets.
    template <class T>
    void read(const Json& from, std::vector<T>& to, const Rule& rule) {
        const std::span<const Json> items =
            from.kind == Json::Kind::list ? std::span<const Json>{from.items} : std::span{&from, 1};
        to.clear();
        for (std::size_t i = 0; i < items.size() && faults_ <= max_file_errors; ++i) {
            T& item = to.emplace_back();
            path.enter_item(item, i, rule, [&] { read(items[i], item, rule); });
        }
    }

    /// One colour or number stands for both of a pair.
    template <class T, std::size_t Size>
    void read(const Json& from, std::array<T, Size>& to, const Rule& rule) {
        if (from.kind != Json::Kind::list && !Described<T>) {
            read(from, to[0], rule);
            return to.fill(to[0]);
        }
        if (from.kind != Json::Kind::list || from.items.size() != Size)
            return misfit(from, "a list of " + std::to_string(Size));
        for (std::size_t i = 0; i < Size; ++i) path.enter({{}, i}, [&] { read(from.items[i], to[i], rule); });
    }

    /// Reads the keys of an object that belong to T, and leaves the rest.
    template <Described T>
    void read_fields(const Json& from, T& to) {
        Fields<T>::each([&](std::string_view key, auto member, const Rule& rule, std::string_view /*help*/) {
            if constexpr (requires { read_fields(from, to.*member); })
                if (key.empty()) return read_fields(from, to.*member);
            with_key(from, key, rule, [&](const Json& item) { read_member(item, to, member, rule); });
        });
    }

    /// Calls `visit` with the item of an object that has `key`, if there is one.
    template <std::invocable<const Json&> Visit>
    void with_key(const Json& object, std::string_view key, const Rule& rule, Visit visit) {
        const Json* item = object.find(key);
        if (item != nullptr || rule.required)
            path.enter({key}, [&] { item != nullptr ? visit(*item) : fail(" is missing"); });
    }

    /// Reports each key of an object that is given twice, or belongs to none of the types and is not one of `more`.
    template <Described... T>
    void check_keys(const Json& object, std::initializer_list<std::string_view> more = {}) {
        std::array<std::string_view, 32> known{};
        std::size_t size = 0;
        const auto add = [&](std::string_view key, const Rule& /*rule*/) { known[size++] = key; };
        (for_each_key<T>(add), ...);
        for (const std::string_view key : more) add(key, {});
        check_keys(object, {known.data(), size});
    }

    [[nodiscard]] bool is_object(const Json& value) {
        if (value.kind != Json::Kind::object) misfit(value, "an object, in braces");
        return value.kind == Json::Kind::object;
    }

    /// As in Inspector.
    void fail(std::string_view words) {
        ++faults_;
        on_fault(words);
    }

    void misfit(const Json& value, const std::string& wanted) { fail(" is " + shown(value) + "; allowed: " + wanted); }

protected:
    ~ValueReader() = default;

    virtual void on_fault(std::string_view words) = 0;
    /// Null if the level has no such image.
    virtual const Image* image_named(const std::string& name) = 0;

private:
    template <class Owner, class T>
    void read_member(const Json& from, Owner& to, T Owner::* member, const Rule& rule) {
        read(from, to.*member, rule);
    }

    template <class Owner, class T>
    void read_member(const Json& from, Owner& to, Both<Owner, T> both, const Rule& rule) {
        std::array<T, 2> pair = field_of(to, both);
        read(from, pair, rule);
        to.*both.first = pair[0];
        to.*both.second = pair[1];
    }

    template <Listed T>
    void read_listed(const Json& from, T& to) {
        std::vector<std::string_view> keys;
        for_each_key<T>([&](std::string_view key, const Rule& /*rule*/) { keys.push_back(key); });
        if (from.kind != Json::Kind::list || from.items.size() != keys.size())
            return misfit(from, "[" + listed(keys) + "]");
        const Json* item = from.items.data();
        Fields<T>::each([&](std::string_view key, auto member, const Rule& rule, std::string_view /*help*/) {
            path.enter({key}, [&] { read(*item++, to.*member, rule); });
        });
    }

    void read_id(const Json& from, int& to) {
        const Image* image = image_named(from.text);
        if (image == nullptr) return fail(" is " + shown(from) + ", but no image has that name");
        to = image->id;
    }

    void check_keys(const Json& object, std::span<const std::string_view> known) {
        std::uint64_t seen = 0;
        for (std::size_t i = 0; i < object.items.size() && faults_ <= max_file_errors; ++i) {
            const std::string& key = object.items[i].key;
            const auto found =
                std::find_if(known.begin(), known.end(), [&](auto each) { return same_word(each, key); });
            const std::uint64_t bit = std::uint64_t{1} << (found - known.begin());
            const auto name = [&] { return shown({Json::Kind::text, 0, key}); };
            if (found == known.end())
                fail(" has an unknown key " + name() + "; allowed: " + listed(known));
            else if ((seen & bit) != 0)
                fail(" has the key " + name() + " twice");
            seen |= bit;
        }
    }

    std::size_t faults_ = 0;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_VALUES_HPP
