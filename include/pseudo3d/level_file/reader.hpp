// Internal to level_file.hpp: reads a whole level, and gathers every fault in it.

#ifndef PSEUDO3D_LEVEL_FILE_READER_HPP
#define PSEUDO3D_LEVEL_FILE_READER_HPP

#include "../world/inspection.hpp"
#include "base64.hpp"
#include "stock.hpp"
#include "values.hpp"

namespace pseudo3d::detail {

/// It refers to the stock.
class LevelReader final : ValueReader {
public:
    explicit LevelReader(const Stock& stock) : stock_{stock} {}

    [[nodiscard]] Loaded<Level> read_level(const Json& file) && {
        if (!has_known_version(file)) return std::move(result_);
        check_keys<Level>(file, {"pseudo3d", "$schema", "images", "looks", "stages", "files"});
        with_key(file, "images", {}, [this](const Json& images) { read_images(images); });
        read_fields(file, level_);
        with_key(file, "looks", {}, [this](const Json& looks) {
            for_each_named(looks, "look", [this](const Json& look) { read_look(look); });
        });
        with_key(file, "stages", stages_rule, [this](const Json& stages) { read(stages, level_.stages, stages_rule); });
        with_key(file, "files", {}, [this](const Json& files) { read_files(files); });
        const LevelInspector::Report hear = [this](const Path& at, std::string_view words) { add_fault(at, words); };
        LevelInspector inspector{level_, hear};
        inspector.inspect_settings();
        inspector.inspect_stages(level_.stages);
        return std::move(result_);
    }

private:
    /// Nothing else is said of a file that is not a level, or is too new.
    bool has_known_version(const Json& file) {
        const Json* version = file.find("pseudo3d");
        const bool whole =
            version != nullptr && version->kind == Json::Kind::number && version->number == std::floor(version->number);
        if (whole && within(version->number, 1, level_file_version)) return true;
        const std::string newest = std::to_string(level_file_version);
        if (version == nullptr)
            report(result_.errors, "level",
                   R"(pseudo3d is missing; a level is an object that starts {"pseudo3d": )" + newest);
        else if (whole && version->number > level_file_version)
            report(result_.errors, "level",
                   "pseudo3d is " + shown(*version) + ", which is a newer version; this one reads up to " + newest);
        else
            report(result_.errors, "level", "pseudo3d is " + shown(*version) + "; allowed: " + newest);
        return false;
    }

    /// Calls `visit` with each object in an object, whose key names a place of some `kind`.
    template <std::invocable<const Json&> Visit>
    void for_each_named(const Json& object, std::string_view kind, Visit visit) {
        if (!is_object(object)) return;
        const Path outer = std::exchange(path, {});
        std::set<std::string_view> names;
        for (const Json& item : object.items) {
            path.enter({kind, {}, true, &item.key}, [&] {
                if (!names.insert(item.key).second) return fail(" is given twice");
                if (std::ssize(result_.errors) <= max_file_errors && is_object(item)) visit(item);
            });
        }
        path = outer;
    }

    /// Every image gets its id first, since they refer to one another.
    void read_images(const Json& images) {
        IdSource ids;
        std::vector<std::string_view> unnumbered;
        for_each_named(images, "image", [&](const Json& from) {
            const Json *file = from.find("file"), *id = from.find("id");
            const bool has_file = file != nullptr && (file->kind != Json::Kind::text || !file->text.empty());
            Image& image = level_.images[from.key] = default_image(from.key, has_file, stock_);
            with_key(from, "id", {}, [&](const Json& number) { read(number, image.id, {INT32_MIN, INT32_MAX}); });
            const bool stocked = !has_file && stock_.contains(from.key);
            if (id == nullptr && !has_file && !stocked) path.enter({"file"}, [this] { fail(" is missing"); });
            id == nullptr && !stocked ? unnumbered.push_back(from.key) : ids.reserve(image.id);
        });
        std::sort(unnumbered.begin(), unnumbered.end());
        for (const std::string_view name : unnumbered) level_.images.find(name)->second.id = ids.next();
        for_each_named(images, "image", [this](const Json& from) {
            const auto found = level_.images.find(from.key);
            if (found != level_.images.end()) read_image(from, found->second);
        });
    }

    /// A stock image that is given only a width keeps its shape.
    void read_image(const Json& from, Image& image) {
        const float shape = image.width > 0 ? image.height / image.width : 0;
        read(from, image);
        if (from.find("width") != nullptr && from.find("height") == nullptr && within(image.width, min_size, max_size))
            image.height = shape * image.width;
        for (const ImageView& view : image.views) static_cast<void>(image_named(view.image));
    }

    /// Its weather starts from the level's.
    void read_look(const Json& from) {
        read_fields(from, level_.looks[from.key]);
        if (has_any_key<Weather>(from)) read_fields(from, level_.local_weather[from.key] = level_.weather);
        if (has_any_key<LookTraction>(from)) read_fields(from, level_.traction[from.key]);
        check_keys<Look, Weather, LookTraction>(from);
    }

    template <Described T>
    [[nodiscard]] static bool has_any_key(const Json& object) {
        bool any = false;
        for_each_key<T>([&](std::string_view key, const Rule& /*rule*/) { any = any || object.find(key) != nullptr; });
        return any;
    }

    void read_files(const Json& files) {
        if (!is_object(files)) return;
        for (const Json& item : files.items) {
            std::optional<std::string> bytes = item.kind == Json::Kind::text ? from_base64(item.text) : std::nullopt;
            if (bytes && level_.files.emplace(item.key, std::move(*bytes)).second) continue;
            report(result_.errors, "file " + quoted_text(item.key),
                   bytes ? "it is given twice" : "it is not base64 text");
        }
    }

    const Image* image_named(const std::string& name) override {
        if (const auto own = level_.images.find(name); own != level_.images.end()) return &own->second;
        const auto stocked = stock_.find(name);
        if (stocked == stock_.end()) return nullptr;
        const Image& added = level_.images[name] = stocked->second;
        for (const ImageView& view : added.views) static_cast<void>(image_named(view.image));
        return &added;
    }

    void on_fault(std::string_view words) override { add_fault(path, words); }

    /// A value that could not be read has its default, of which nothing more is said.
    void add_fault(const Path& at, std::string_view words) {
        if (std::ssize(result_.errors) > max_file_errors) return;
        const std::string place = at.place(), key = at.key(), whole = place + ": " + key;
        const auto covers = [&](const std::string& unread) {
            return whole.starts_with(unread) &&
                   (whole.size() == unread.size() ||
                    std::string_view{".[,:"}.find(whole[unread.size()]) != std::string_view::npos);
        };
        const std::string error = whole + std::string{words};
        const std::vector<std::string>& errors = result_.errors;
        if (std::any_of(unread_.begin(), unread_.end(), covers) ||
            std::find(errors.begin(), errors.end(), error) != errors.end())
            return;
        if (&at == &path && words.starts_with(" is ") && !words.ends_with(" twice"))
            unread_.push_back(key == "it" ? place : whole);
        report(result_.errors, place, key + std::string{words});
    }

    const Stock& stock_;
    Loaded<Level> result_;
    Level& level_ = result_.value;
    std::vector<std::string> unread_; ///< the places and keys of those
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_LEVEL_FILE_READER_HPP
