// Internal to level_file.hpp: turns a Level into JSON, and leaves out whatever a reader would supply.

#ifndef PSEUDO3D_LEVEL_FILE_WRITER_HPP
#define PSEUDO3D_LEVEL_FILE_WRITER_HPP

#include "../world/level_fields.hpp"
#include "base64.hpp"
#include "json.hpp"
#include "stock.hpp"

namespace pseudo3d::detail {

[[nodiscard]] inline Json json_text(std::string_view text) { return {Json::Kind::text, 0, std::string{text}}; }
[[nodiscard]] inline Json json_number(double number) { return {Json::Kind::number, number}; }

/// Whether two values of any type that a field can have are the same.
template <class T>
[[nodiscard]] bool same_value(const T& one, const T& other) {
    if constexpr (Described<T>) {
        bool same = true;
        Fields<T>::each([&](std::string_view /*key*/, auto member, const Rule& /*rule*/, std::string_view /*help*/) {
            same = same && same_value(field_of(one, member), field_of(other, member));
        });
        return same;
    } else if constexpr (requires { one.has_value(); }) {
        return one && other ? same_value(*one, *other) : one.has_value() == other.has_value();
    } else if constexpr (requires { one.begin(); } && !std::same_as<T, std::string>) {
        return std::equal(one.begin(), one.end(), other.begin(), other.end(), same_value<typename T::value_type>);
    } else {
        return one == other;
    }
}

/// Each write() gives the JSON that, read over `base`, makes `value`.
class ValueWriter {
public:
    Path path;
    std::string error;                     ///< the first thing that JSON cannot hold
    std::map<int, std::string_view> names; ///< of the images, by id
    std::set<std::string_view> used;       ///< the names of images that have been written

    template <Described T>
    Json write(const T& value, const T& base, const Rule& /*rule*/ = {}) {
        Json result{Listed<T> ? Json::Kind::list : Json::Kind::object};
        write_fields(value, base, result);
        if (std::same_as<T, GroundTexture> && result.items.size() == 1 && result.items[0].kind == Json::Kind::text)
            return result.items[0];
        return result;
    }

    template <Number T>
    Json write(const T& value, const T& /*base*/, const Rule& rule) {
        if constexpr (std::floating_point<T>) {
            if (!is_finite(value)) fail(" is " + Checker::text(value) + ", which a file cannot hold");
            return {Json::Kind::number, 0, digits_of(value)};
        } else {
            const auto named = rule.names == Names::image ? names.find(static_cast<int>(value)) : names.end();
            if (named == names.end()) return {Json::Kind::number, 0, std::to_string(value)};
            used.insert(named->second);
            return text(named->second);
        }
    }

    template <Worded T>
    Json write(const T& value, const T& /*base*/, const Rule& /*rule*/) {
        const auto index = static_cast<std::size_t>(value);
        if (index < Fields<T>::words.size()) return json_text(Fields<T>::words[index]);
        fail(" is " + std::to_string(index) + ", which has no name");
        return {};
    }

    static Json write(std::same_as<bool> auto value, bool /*base*/, const Rule& /*rule*/) {
        return {Json::Kind::flag, value ? 1.0 : 0.0};
    }

    static Json write(std::same_as<Color> auto value, Color /*base*/, const Rule& /*rule*/) {
        std::array<char, 10> digits{};
        static_cast<void>(
            std::snprintf(digits.data(), digits.size(), "#%02x%02x%02x%02x", value.r, value.g, value.b, value.a));
        return json_text({digits.data(), value.a == 255 ? 7U : 9U});
    }

    Json write(const std::string& value, const std::string& /*base*/, const Rule& rule) {
        if (rule.names == Names::image) used.insert(value);
        return text(value);
    }

    template <class T>
    Json write(const std::optional<T>& value, const std::optional<T>& base, const Rule& rule) {
        return value ? write(*value, base.value_or(T{}), rule) : Json{};
    }

    template <class T>
    Json write(const std::vector<T>& items, const std::vector<T>& /*base*/, const Rule& rule) {
        Json list{Json::Kind::list};
        for (std::size_t i = 0; i < items.size(); ++i)
            path.enter_item(items[i], i, rule, [&] { list.add({}, write(items[i], T{}, rule)); });
        return list;
    }

    template <class T, std::size_t Size>
    Json write(const std::array<T, Size>& items, const std::array<T, Size>& base, const Rule& rule) {
        if (!Described<T> && same_value(items.front(), items.back())) return write(items[0], base[0], rule);
        Json list{Json::Kind::list};
        for (std::size_t i = 0; i < Size; ++i)
            path.enter({{}, i}, [&] { list.add({}, write(items[i], base[i], rule)); });
        return list;
    }

    /// Adds the fields of `value` that are needed, or differ from those of `base`.
    template <Described T>
    void write_fields(const T& value, const T& base, Json& object) {
        Fields<T>::each([&](std::string_view key, auto member, const Rule& rule, std::string_view /*help*/) {
            const auto &own = field_of(value, member), &usual = field_of(base, member);
            if constexpr (requires { write_fields(own, usual, object); })
                if (key.empty()) return write_fields(own, usual, object);
            if (Listed<T> || rule.required || !same_value(own, usual))
                path.enter({key}, [&] { object.add(key, write(own, usual, rule)); });
        });
    }

    Json text(std::string_view value) {
        if (quoted_text(value) != quoted_text(value, false)) fail(" is " + quoted_text(value) + ", which is not UTF-8");
        return json_text(value);
    }

private:
    void fail(const std::string& words) {
        if (error.empty()) error = path.place() + ": " + path.key() + words;
    }
};

/// It refers to the level and the stock.
class LevelWriter {
public:
    LevelWriter(const Level& level, const Stock& stock) : level_{level}, stock_{stock} {
        for (const auto& [name, image] : level.images) out_.names.emplace(image.id, name);
    }

    [[nodiscard]] Loaded<Json> write_level() && {
        Json file{Json::Kind::object}, stages;
        file.add("pseudo3d", json_number(level_file_version));
        out_.write_fields(level_, Level{}, file);
        out_.path.enter({"stages"}, [&] { stages = out_.write(level_.stages, {}, stages_rule); });
        if (Json all = images(); !all.items.empty()) file.add("images", std::move(all));
        if (!level_.looks.empty()) file.add("looks", looks());
        file.add("stages", std::move(stages));
        if (!level_.files.empty()) file.add("files", files());
        const std::string error = out_.error.empty() ? unwritable() : out_.error;
        return {std::move(file), std::vector<std::string>(error.empty() ? 0 : 1, error)};
    }

private:
    /// What the level holds that has no place in a file; empty if there is nothing.
    [[nodiscard]] std::string unwritable() const {
        if (level_.generate)
            return "level: generate is a function, which a file cannot hold; set it again after reading";
        if (!level_.theme.looks.empty() || !level_.theme.backdrop.empty())
            return "level: theme has looks or a backdrop; give those to the level itself";
        for (const auto& each : level_.local_weather)
            if (!level_.looks.contains(each.first))
                return "look " + quoted_text(each.first) + ": it has weather, but is not one of the looks";
        for (const auto& each : level_.traction)
            if (!level_.looks.contains(each.first))
                return "look " + quoted_text(each.first) + ": it has traction, but is not one of the looks";
        return {};
    }

    Json looks() {
        Json all{Json::Kind::object};
        for (const auto& each : level_.looks) {
            out_.path.enter({"look", {}, true, &each.first}, [&] {
                Json look = out_.write(each.second, Look{});
                if (const auto local = level_.local_weather.find(each.first); local != level_.local_weather.end()) {
                    out_.write_fields(local->second, level_.weather, look);
                    // It takes some key to say that it has weather of its own.
                    if (same_value(local->second, level_.weather))
                        look.add("rain", out_.write(level_.weather.rain, 0.0f, {}));
                }
                if (const auto own = level_.traction.find(each.first); own != level_.traction.end()) {
                    out_.write_fields(own->second, LookTraction{}, look);
                    if (same_value(own->second, LookTraction{})) look.add("on_road", {Json::Kind::object});
                }
                all.add(out_.text(each.first).text, std::move(look));
            });
        }
        return all;
    }

    Json files() {
        Json all{Json::Kind::object};
        for (const auto& [name, bytes] : level_.files) all.add(out_.text(name).text, json_text(to_base64(bytes)));
        return all;
    }

    /// Whether the images that have files have the ids that a reader would give them.
    [[nodiscard]] bool numbered_in_order() const {
        IdSource ids;
        for (const auto& each : level_.images)
            if (each.second.file.empty()) ids.reserve(each.second.id);
        return std::all_of(level_.images.begin(), level_.images.end(),
                           [&](auto& each) { return each.second.file.empty() || each.second.id == ids.next(); });
    }

    /// A stock image that has not been changed needs no entry, if something names it.
    Json images() {
        Json all{Json::Kind::object};
        const bool in_order = numbered_in_order();
        for (const auto& each : level_.images)
            out_.path.enter({"image", {}, true, &each.first},
                            [&] { all.add(out_.text(each.first).text, image(each.first, each.second, in_order)); });
        for (std::size_t before = 0; before != out_.used.size();) {
            before = out_.used.size();
            for (const auto& [name, image] : level_.images)
                for (std::size_t i = 0; i < image.views.size() && stock_.contains(name) && out_.used.contains(name);
                     ++i)
                    out_.used.insert(image.views[i].image);
        }
        std::erase_if(all.items,
                      [this](const Json& each) { return each.items.empty() && out_.used.contains(each.key); });
        return all;
    }

    Json image(const std::string& name, const Image& own, bool in_order) {
        Image base = default_image(name, !own.file.empty(), stock_);
        const bool stocked = own.file.empty() && stock_.contains(name);
        if (!stocked) base.id = !own.file.empty() && in_order ? own.id : ~own.id;
        if (own.width != base.width && base.width > 0) base.height = base.height / base.width * own.width;
        return out_.write(own, base);
    }

    const Level& level_;
    const Stock& stock_;
    ValueWriter out_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_WRITER_HPP
