// Internal to level_file.hpp: turns the descriptions of fields into a JSON Schema, of draft 7.

#ifndef PSEUDO3D_LEVEL_FILE_SCHEMA_HPP
#define PSEUDO3D_LEVEL_FILE_SCHEMA_HPP

#include "writer.hpp"

namespace pseudo3d::detail {

class SchemaWriter {
public:
    [[nodiscard]] Json level() && {
        Json root{Json::Kind::object}, fields{Json::Kind::object};
        root.add("$schema", json_text("http://json-schema.org/draft-07/schema#"))
            .add("title", json_text("A pseudo3d level"));
        fields.add("pseudo3d",
                   with_help(object_of("const", json_number(level_file_version)), "The version of the format"));
        fields.add("$schema", typed("string"));
        Json required = list_of({json_text("pseudo3d"), json_text("stages")}), look{Json::Kind::object};
        add_fields(Level{}, fields, required);
        add_fields(Look{}, look, required);
        add_fields(Weather{}, look, required);
        add_fields(LookTraction{}, look, required);
        const auto by_name = [](Json each) { return with(typed("object"), "additionalProperties", std::move(each)); };
        fields.add("images", with_help(by_name(of(Image{}, {})), "The level's own images, by name"));
        fields.add("looks", with_help(by_name(closed(std::move(look), {})),
                                      "The colours, weather and traction of stretches of road, by name"));
        fields.add("stages", with_help(of(std::vector<Stage>{}, {}), "The first is the start"));
        fields.add("files",
                   with_help(by_name(with(typed("string"), "contentEncoding", json_text("base64"))),
                             "PNGs and sprite sheets that the level carries, by the path that its images give"));
        for (Json& item : closed(std::move(fields), std::move(required)).items) root.items.push_back(std::move(item));
        return std::move(root.add("definitions", std::move(definitions_)));
    }

private:
    [[nodiscard]] static Json object_of(std::string_view key, Json value) {
        Json object{Json::Kind::object};
        return std::move(object.add(key, std::move(value)));
    }
    [[nodiscard]] static Json list_of(std::vector<Json> items) { return {Json::Kind::list, 0, {}, std::move(items)}; }
    [[nodiscard]] static Json typed(std::string_view type) { return object_of("type", json_text(type)); }
    [[nodiscard]] static Json any_of(Json one, Json other) {
        return object_of("anyOf", list_of({std::move(one), std::move(other)}));
    }
    [[nodiscard]] static Json with(Json object, std::string_view key, Json value) {
        return std::move(object.add(key, std::move(value)));
    }

    /// In draft 7 nothing may stand beside a reference.
    [[nodiscard]] static Json with_help(Json schema, std::string_view help) {
        if (schema.find("$ref") != nullptr) schema = object_of("allOf", list_of({std::move(schema)}));
        return with(std::move(schema), "description", json_text(help));
    }

    [[nodiscard]] static Json closed(Json fields, Json required) {
        Json object =
            with(with(typed("object"), "properties", std::move(fields)), "additionalProperties", {Json::Kind::flag});
        return required.items.empty() ? object : with(std::move(object), "required", std::move(required));
    }

    [[nodiscard]] static Json sized(Json items, std::size_t size) {
        return with(with(with(typed("array"), "items", std::move(items)), "minItems", json_number(count(size))),
                    "maxItems", json_number(count(size)));
    }

    /// Its `format` tells an editor what a name refers to.
    [[nodiscard]] static Json name_of(Names kind) {
        constexpr std::array formats{"", "image-name", "look-name", "stage-name"};
        return kind == Names::nothing
                   ? typed("string")
                   : with(typed("string"), "format", json_text(formats[static_cast<std::size_t>(kind)]));
    }

    template <Described T>
    void add_fields(const T& usual, Json& fields, Json& required) {
        Fields<T>::each([&](std::string_view key, auto member, const Rule& rule, std::string_view help) {
            const auto& value = field_of(usual, member);
            using Member = std::remove_cvref_t<decltype(value)>;
            if constexpr (Described<Member>)
                if (key.empty()) return add_fields(value, fields, required);
            Json field = with_help(of(value, rule), help), fallback = ValueWriter{}.write(value, Member{}, rule);
            const bool empty = fallback.kind == Json::Kind::null ||
                               (fallback.kind >= Json::Kind::text && fallback.text.empty() && fallback.items.empty());
            if (!rule.required && !empty) field.add("default", std::move(fallback));
            if (Listed<T>) field.add("title", json_text(key));
            if (rule.required) required.add({}, json_text(key));
            fields.add(key, std::move(field));
        });
    }

    template <Described T>
    Json of(const T& /*usual*/, const Rule& /*rule*/) {
        if (definitions_.find(Fields<T>::name) == nullptr) {
            Json fields{Listed<T> ? Json::Kind::list : Json::Kind::object}, required{Json::Kind::list};
            add_fields(T{}, fields, required);
            const std::size_t size = fields.items.size();
            definitions_.add(Fields<T>::name, Listed<T> ? sized(std::move(fields), size)
                                                        : closed(std::move(fields), std::move(required)));
        }
        Json reference = object_of("$ref", json_text("#/definitions/" + std::string{Fields<T>::name}));
        return std::same_as<T, GroundTexture> ? any_of(std::move(reference), name_of(Names::image)) : reference;
    }

    template <Number T>
    static Json of(const T& /*usual*/, const Rule& rule) {
        if (rule.names == Names::image) return any_of(name_of(rule.names), typed("integer"));
        Json number = with(typed(std::integral<T> ? "integer" : "number"), "minimum", json_number(rule.low));
        if (rule.along) number.add("format", json_text("along-section")); // so that an editor can cut a section
        return rule.high >= 1e15 ? number : with(std::move(number), "maximum", json_number(rule.high));
    }

    template <Worded T>
    static Json of(const T& /*usual*/, const Rule& /*rule*/) {
        Json words{Json::Kind::list};
        for (const std::string_view word : Fields<T>::words) words.add({}, json_text(word));
        return object_of("enum", std::move(words));
    }

    static Json of(std::same_as<bool> auto /*usual*/, const Rule& /*rule*/) { return typed("boolean"); }
    static Json of(const std::string& /*usual*/, const Rule& rule) { return name_of(rule.names); }

    static Json of(std::same_as<Color> auto /*usual*/, const Rule& /*rule*/) {
        return with(with(typed("string"), "format", json_text("color-hex")), "pattern",
                    json_text("^#([0-9a-fA-F]{3,4})$|^#([0-9a-fA-F]{2}){3,4}$"));
    }

    template <class T>
    Json of(const std::optional<T>& /*usual*/, const Rule& rule) {
        return any_of(of(T{}, rule), typed("null"));
    }

    template <class T>
    Json of(const std::vector<T>& /*usual*/, const Rule& rule) {
        Json list = with(typed("array"), "items", of(T{}, rule));
        return Listed<T> ? list : any_of(std::move(list), of(T{}, rule));
    }

    template <class T, std::size_t Size>
    Json of(const std::array<T, Size>& /*usual*/, const Rule& rule) {
        Json list = sized(of(T{}, rule), Size);
        return Described<T> ? list : any_of(std::move(list), of(T{}, rule));
    }

    Json definitions_{Json::Kind::object};
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_SCHEMA_HPP
