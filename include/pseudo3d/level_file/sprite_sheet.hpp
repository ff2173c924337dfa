// Part of level_file.hpp: reads the JSON that Aseprite and TexturePacker write beside a sprite sheet's picture.
//
// `frames` is an object keyed by name, or a list whose items have a `filename`. TexturePacker's export for Phaser keeps
// it in `textures`, which must hold one texture. Tags come from Aseprite's `meta.frameTags`, and then from the
// `animations` of an export for PixiJS. Other keys are ignored, since each tool adds its own. Frames are rectangles:
// those that were packed as polygons may show parts of their neighbors.

#ifndef PSEUDO3D_LEVEL_FILE_SPRITE_SHEET_HPP
#define PSEUDO3D_LEVEL_FILE_SPRITE_SHEET_HPP

#include "../mesh/sheet.hpp"
#include "json.hpp"
#include "loaded.hpp"

namespace pseudo3d {

inline constexpr int max_tag_frames = 1'000'000; ///< in all the tags of one sprite sheet together

/// One picture on a sprite sheet.
struct SheetFrame {
    std::string name{};   ///< may be empty, or that of another frame too
    Region region{};      ///< its id is the index of the frame
    float pivot = 0.5f;   ///< across the untrimmed frame, 0 to 1; from `pivot.x`, or else `anchor.x`
    float seconds = 0.1f; ///< how long it shows; 0.001 to 3,600
};

/// An animation.
struct SheetTag {
    std::string name{}; ///< may be that of another tag too
    /// Indices in playing order, for one turn of a loop: a ping-pong over 0 to 3 is 0, 1, 2, 3, 2, 1. Never empty.
    std::vector<int> frames{};
};

/// What a sprite sheet's data file says. Frames and tags are in the order of the file.
struct SpriteSheet {
    std::string image{};              ///< the name of the picture's file; empty if none is given
    int width = 0, height = 0;        ///< of the picture, 1 to max_pixels; 0 if no size is given
    std::vector<SheetFrame> frames{}; ///< where each lies in the picture
    std::vector<SheetTag> tags{};     ///< the animations
};

namespace sheet_detail {

using detail::Json;

/// What an error is about, such as `frame 3 "walk"`. The words are put together only if there is an error.
struct Subject {
    std::vector<std::string>* errors = nullptr;
    std::string_view kind{};
    std::optional<std::size_t> index{};
    std::string_view name{};

    void report(std::string_view fault) const {
        std::string place{kind};
        if (index) place.append(" ").append(std::to_string(*index));
        if (!name.empty()) place.append(" ").append(shown(Json{Json::Kind::text, 0, std::string{name.substr(0, 81)}}));
        detail::report(*errors, place, fault);
    }
};

/// A value that may be missing, with the keys that lead to it. A value that is not as asked for is reported, and gives
/// nothing.
class Field {
public:
    Field(const Subject& subject, const Json* value, std::string path = {})
        : subject_{subject}, value_{value}, path_{std::move(path)} {}

    /// A null counts as missing.
    [[nodiscard]] bool given() const { return value_ != nullptr && value_->kind != Json::Kind::null; }
    [[nodiscard]] bool is(Json::Kind kind) const { return value_ != nullptr && value_->kind == kind; }
    [[nodiscard]] std::span<const Json> items() const { return given() ? value_->items : std::span<const Json>{}; }

    [[nodiscard]] Field operator[](std::string_view key) const {
        return {subject_, given() ? value_->find(key) : nullptr, (path_.empty() ? "" : path_ + ".").append(key)};
    }

    void reject(std::string_view allowed) const {
        const std::string value = value_ != nullptr ? shown(*value_) : "missing";
        subject_.report((path_.empty() ? "it" : path_) + " is " + value + "; allowed: " + std::string{allowed});
    }

    [[nodiscard]] bool expect(Json::Kind kind, std::string_view allowed) const {
        if (!is(kind)) reject(allowed);
        return is(kind);
    }

    [[nodiscard]] std::optional<double> number(int low, int high, bool whole = false) const {
        if (value_ != nullptr && value_->kind == Json::Kind::number && within<double>(value_->number, low, high) &&
            (!whole || value_->number == std::floor(value_->number)))
            return value_->number;
        reject((whole ? "a whole number from " : "") + std::to_string(low) + " to " + std::to_string(high));
        return {};
    }

    [[nodiscard]] std::optional<int> whole(int low, int high) const {
        const std::optional<double> value = number(low, high, true);
        return value ? std::optional{static_cast<int>(*value)} : std::nullopt;
    }

    [[nodiscard]] bool flag_or(bool usual) const {
        return given() && expect(Json::Kind::flag, "true or false") ? value_->number != 0 : usual;
    }

    [[nodiscard]] std::string_view text() const {
        return expect(Json::Kind::text, "a text") ? value_->text : std::string_view{};
    }

    /// Its number, or 0 if it is none. It reports nothing.
    [[nodiscard]] double plain_number() const { return is(Json::Kind::number) ? value_->number : 0; }

    /// Whether it is this text, in any letter case.
    [[nodiscard]] bool says(std::string_view word) const {
        return is(Json::Kind::text) && detail::same_word(value_->text, word);
    }

private:
    Subject subject_;
    const Json* value_;
    std::string path_;
};

/// The `w` and `h` of an object, which are `least` or more; 0 by 0 if they are not.
[[nodiscard]] inline Texel size_in(const Field& size, Texel least = {1, 1}) {
    if (!size.expect(Json::Kind::object, "an object with w and h")) return {};
    const auto width = size["w"].whole(least.x, max_pixels), height = size["h"].whole(least.y, max_pixels);
    return width && height ? Texel{*width, *height} : Texel{};
}

/// Whether a frame's w and h are those of its `source` rectangle, swapped. Some packers write a rotated frame so.
[[nodiscard]] inline bool swapped(const Field& frame, const Field& source) {
    const auto same = [](const Field& one, const Field& other) { return one.plain_number() == other.plain_number(); };
    return frame["w"].plain_number() > 0 && same(frame["w"], source["h"]) && same(frame["h"], source["w"]);
}

/// Where a frame lies in a picture of size `room`.
[[nodiscard]] inline std::optional<Region> stored_region(const Field& entry, Texel room) {
    const Field frame = entry["frame"];
    const bool rotated = entry["rotated"].flag_or(false);
    if (!frame.expect(Json::Kind::object, "an object with x, y, w and h")) return {};
    const auto x = frame["x"].whole(0, room.x - 1), y = frame["y"].whole(0, room.y - 1);
    const int across = room.x - x.value_or(0), down = room.y - y.value_or(0);
    const bool swap = rotated && swapped(frame, entry["spriteSourceSize"]);
    const auto width = frame[swap ? "h" : "w"].whole(1, rotated ? down : across);
    const auto height = frame[swap ? "w" : "h"].whole(1, rotated ? across : down);
    if (!x || !y || !width || !height) return {};
    return Region{0, *x, *y, *width, *height, rotated};
}

/// Aseprite counts its inner padding in `frame`, but not in the `source` rectangle. It is no part of the image.
inline void drop_inner_padding(Region& region, const Field& source) {
    const double width = source["w"].plain_number(), height = source["h"].plain_number();
    const double padding = (region.width - width) / 2;
    if (width < 1 || height < 1 || padding < 1 || padding != std::floor(padding)) return;
    if (region.height - height != 2 * padding) return;
    const int inset = static_cast<int>(padding);
    region = {
        0, region.x + inset, region.y + inset, region.width - 2 * inset, region.height - 2 * inset, region.rotated};
}

/// What was trimmed from a frame that lies in `region`.
[[nodiscard]] inline Margins margins_of(const Field& entry, const Region& region) {
    const Field source = entry["spriteSourceSize"], original = entry["sourceSize"];
    if (!entry["trimmed"].flag_or(source.given() && original.given())) return {};
    const Texel full = size_in(original, {region.width, region.height});
    if (!source.expect(Json::Kind::object, "an object with x and y") || full.x == 0) return {};
    const auto agree = [](const Field& side, int size) {
        if (side.given() && side.plain_number() != size) side.reject(std::to_string(size) + ", as in frame");
    };
    agree(source["w"], region.width);
    agree(source["h"], region.height);
    const int across = full.x - region.width, down = full.y - region.height;
    const int left = source["x"].whole(0, across).value_or(0), top = source["y"].whole(0, down).value_or(0);
    return {left, top, across - left, down - top};
}

[[nodiscard]] inline SheetFrame frame_in(const Field& entry, Texel room) {
    SheetFrame frame;
    if (!entry.expect(Json::Kind::object, "an object")) return frame;
    if (const std::optional<Region> region = stored_region(entry, room)) {
        frame.region = *region;
        drop_inner_padding(frame.region, entry["spriteSourceSize"]);
        frame.region.margins = margins_of(entry, frame.region);
    }
    const Field pivot = entry[entry["pivot"].given() ? "pivot" : "anchor"], duration = entry["duration"];
    if (pivot.given() && pivot.expect(Json::Kind::object, "an object with x"))
        frame.pivot = static_cast<float>(pivot["x"].number(0, 1).value_or(0.5));
    if (duration.given()) frame.seconds = static_cast<float>(duration.number(1, 3'600'000).value_or(100) / 1000);
    return frame;
}

/// Which way a tag starts, and whether it comes back.
struct Direction {
    bool reverse = false, returns = false;
};

[[nodiscard]] inline Direction direction_in(const Field& field) {
    if (field.says("reverse")) return {true, false};
    if (field.says("pingpong")) return {false, true};
    if (field.says("pingpong_reverse")) return {true, true};
    if (field.given() && !field.says("forward")) field.reject("forward, reverse, pingpong or pingpong_reverse");
    return {};
}

/// Frames `from` to `to` in playing order. The way back leaves out both ends, so that no frame shows twice running.
[[nodiscard]] inline std::vector<int> played(int from, int to, Direction direction) {
    std::vector<int> frames;
    const auto play = [&](int step) { frames.push_back(direction.reverse ? to - step : from + step); };
    for (int step = 0; step <= to - from; ++step) play(step);
    for (int step = to - from - 1; direction.returns && step > 0; --step) play(step);
    return frames;
}

class Reader {
public:
    Loaded<SpriteSheet> result;

    void read(const Json& json) {
        const Field file{{&result.errors, "sprite sheet"}, &json};
        if (!file.expect(Json::Kind::object, "an object with frames")) return;
        const Field meta = file["meta"], textures = file["textures"];
        if (meta.given() && !meta.expect(Json::Kind::object, "an object")) return;
        if (textures.given() && !file["frames"].given())
            read_textures(textures);
        else
            read_picture(meta, file["frames"]);
        if (result.value.frames.empty()) return;
        if (const Field tags = meta["frameTags"]; tags.given() && tags.expect(Json::Kind::list, "a list"))
            for (std::size_t i = 0; i < tags.items().size() && going(); ++i) read_tag(tags.items()[i], i);
        if (const Field all = file["animations"]; all.given() && all.expect(Json::Kind::object, "an object"))
            read_animations(all.items());
    }

private:
    using Named = std::pair<std::string_view, int>; ///< the name of a frame, and its index

    [[nodiscard]] bool going() const {
        return std::ssize(result.errors) < max_file_errors && tagged_ <= max_tag_frames;
    }

    /// The `key` of an entry, if that is a text.
    [[nodiscard]] static std::string_view name_of(const Json& entry, std::string_view key) {
        const Json* name = entry.find(key);
        return name != nullptr && name->kind == Json::Kind::text ? name->text : std::string_view{};
    }

    void read_textures(const Field& textures) {
        if (!textures.is(Json::Kind::list) || textures.items().size() != 1)
            return textures.reject("a list of 1; export each texture with a data file of its own");
        const Field texture{{&result.errors, "sprite sheet"}, textures.items().data(), "textures[0]"};
        if (texture.expect(Json::Kind::object, "an object")) read_picture(texture, texture["frames"]);
    }

    void read_picture(const Field& about, const Field& frames) {
        if (about["image"].given()) result.value.image = about["image"].text();
        const Texel size = about["size"].given() ? size_in(about["size"]) : Texel{};
        const Texel room = size.x > 0 ? size : Texel{max_pixels, max_pixels};
        result.value.width = size.x;
        result.value.height = size.y;
        if (frames.items().empty()) return frames.reject("an object or a list with 1 frame or more");
        for (std::size_t i = 0; i < frames.items().size() && going(); ++i)
            read_frame(frames.items()[i], frames.is(Json::Kind::list), room);
    }

    void read_frame(const Json& json, bool listed, Texel room) {
        const std::size_t index = result.value.frames.size();
        const std::string_view name = listed ? name_of(json, "filename") : json.key;
        const Field entry{{&result.errors, "frame", index, name}, &json};
        SheetFrame frame = frame_in(entry, room);
        frame.name = listed && entry["filename"].given() ? entry["filename"].text() : name;
        frame.region.id = static_cast<int>(index);
        result.value.frames.push_back(std::move(frame));
    }

    void read_tag(const Json& json, std::size_t index) {
        const Subject subject{&result.errors, "tag", index, name_of(json, "name")};
        const Field entry{subject, &json};
        if (!entry.expect(Json::Kind::object, "an object with name, from and to")) return;
        const std::string_view name = entry["name"].text();
        const int last = static_cast<int>(result.value.frames.size()) - 1;
        const auto from = entry["from"].whole(0, last), to = entry["to"].whole(from.value_or(0), last);
        const Direction direction = direction_in(entry["direction"]);
        if (from && to) add_tag(subject, {std::string{name}, played(*from, *to, direction)});
    }

    void read_animations(std::span<const Json> animations) {
        std::vector<Named> names;
        for (const SheetFrame& frame : result.value.frames) names.emplace_back(frame.name, frame.region.id);
        std::sort(names.begin(), names.end());
        for (std::size_t i = 0; i < animations.size() && going(); ++i) read_animation(animations[i], names);
    }

    /// Of frames that share a name, it takes the first.
    void read_animation(const Json& json, const std::vector<Named>& names) {
        const Subject subject{&result.errors, "animation", {}, json.key};
        if (json.kind != Json::Kind::list || json.items.empty())
            return Field{subject, &json}.reject("a list with the names of 1 frame or more");
        SheetTag tag{json.key};
        for (std::size_t i = 0; i < json.items.size() && going(); ++i) {
            const Json& item = json.items[i];
            const auto found = std::lower_bound(names.begin(), names.end(), Named{item.text, 0});
            if (item.kind == Json::Kind::text && found != names.end() && found->first == item.text)
                tag.frames.push_back(found->second);
            else
                Field{subject, &item, "item " + std::to_string(i)}.reject("the name of a frame of this sheet");
        }
        add_tag(subject, std::move(tag));
    }

    void add_tag(const Subject& subject, SheetTag tag) {
        tagged_ += tag.frames.size();
        if (tagged_ > max_tag_frames)
            return subject.report("with it, the tags have " + std::to_string(tagged_) +
                                  " frames in all; allowed: " + std::to_string(max_tag_frames));
        result.value.tags.push_back(std::move(tag));
    }

    std::size_t tagged_ = 0; ///< frames in all the tags so far
};

} // namespace sheet_detail

/// Reads a sprite sheet's JSON, and lists what is wrong with it. If nothing is, every frame is a sound Region of a
/// Sheet of the size that the file gives. If it gives none, error_in(Sheet) tells whether the frames fit the picture.
[[nodiscard]] inline Loaded<SpriteSheet> try_read_sheet(std::string_view text) {
    Loaded<detail::Json> json = detail::parse_json(text);
    if (!json.errors.empty()) return {{}, std::move(json.errors)};
    sheet_detail::Reader reader;
    reader.read(json.value);
    return std::move(reader.result);
}

/// As try_read_sheet(), but throws std::invalid_argument with all the errors, one to a line.
[[nodiscard]] inline SpriteSheet read_sheet(std::string_view text) {
    Loaded<SpriteSheet> loaded = try_read_sheet(text);
    refuse(loaded.error());
    return std::move(loaded.value);
}

} // namespace pseudo3d

#endif // PSEUDO3D_LEVEL_FILE_SPRITE_SHEET_HPP
