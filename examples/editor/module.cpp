// The editor's WebAssembly module: all that engine.js calls. A function takes numbers as its arguments, and texts or
// bytes from the slots that engine.js has filled. It gives its result as JSON or bytes, which last until the next call.

#include "common/level.hpp"
#include "common/page/bytes.hpp"
#include "common/stage_art.hpp"
#include "drive.hpp"
#include "preview.hpp"

#include <pseudo3d/level_file.hpp>

namespace editor {
namespace {

using demo::Bytes;
using Reply = nlohmann::json;

struct State {
    std::array<std::string, 2> slots;
    Workshop workshop;
    p3::View view{workshop.world()};
    std::optional<Route> route;
    std::optional<Preview> preview;
    std::optional<p3::Race> race;
};

State& state() {
    static State only;
    return only;
}

template <class Items>
const Bytes* give(Items items) {
    static Items kept;
    kept = std::move(items);
    return demo::share(kept);
}

const Bytes* reply(const Reply& value) { return give(value.dump(-1, ' ', false, Reply::error_handler_t::replace)); }
const Bytes* reply_with(const p3::Loaded<std::string>& text) {
    return reply({{"text", text.value}, {"errors", text.errors}});
}

Reply described(const Place& place) { return {{"stage", place.stage}, {"at", place.at}, {"offset", place.offset}}; }

Reply described(const Sighting& seen) {
    Reply prop = described(seen.place);
    prop["image"] = seen.image;
    prop["box"] = {seen.box.left, seen.box.top, seen.box.right, seen.box.bottom};
    return prop;
}

template <class T>
Reply described(const std::optional<T>& found) {
    return found ? described(*found) : Reply{};
}

} // namespace

/// Makes room for `size` bytes in slot 0 or 1.
[[clang::export_name("slot")]] char* slot(std::size_t number, std::size_t size) {
    state().slots.at(number).assign(size, '\0');
    return state().slots.at(number).data();
}

// ---- What never changes

[[clang::export_name("schema")]] const Bytes* schema() { return give(p3::level_schema()); }

/// A level file that has every stock image, with its sizes spelt out.
[[clang::export_name("stock")]] const Bytes* stock() { return give(p3::write_level({.images = demo::stock()})); }

/// The names of the stock images that are made to lie on the road.
[[clang::export_name("markings")]] const Bytes* markings() {
    Reply names = Reply::array();
    for (const auto& [name, image] : demo::stock())
        if (image.id >= stages::arrow_ahead && image.id <= stages::boost_pad) names.push_back(name);
    return reply(names);
}

/// The text of each sample level by its name, with a plain road under "".
[[clang::export_name("samples")]] const Bytes* samples() {
    std::map<std::string, std::string> texts{
#include "samples.inc" // the build makes it from examples/levels
    };
    p3::Level plain = demo::sky_level();
    plain.shadows = 0.4f;
    plain.stages = {{"road", {{100}, {150, 3}, {150}}}};
    texts[""] = p3::write_level(plain, demo::stock());
    return reply(texts);
}

// ---- Files

/// The level or centre line in slot 1, whose file has the name in slot 0, as a level file in which all is written in
/// one way: with no comments, keys in lower case, and brackets round every list.
[[clang::export_name("read")]] const Bytes* read() {
    const p3::Loaded<p3::Level> level = demo::level_in(state().slots[0], state().slots[1]);
    return reply_with(level.errors.empty() ? p3::try_write_level(level.value, demo::stock())
                                           : p3::Loaded<std::string>{{}, level.errors});
}

/// What an image can show of the sprite sheet in slot 0: its tags, and the frames that are in none.
[[clang::export_name("sheet")]] const Bytes* sheet() {
    const p3::Loaded<p3::SpriteSheet> sheet = p3::try_read_sheet(state().slots[0]);
    std::vector<std::string> names;
    std::set<int> tagged;
    for (const p3::SheetTag& tag : sheet.value.tags) {
        names.push_back(tag.name);
        tagged.insert(tag.frames.begin(), tag.frames.end());
    }
    for (const p3::SheetFrame& frame : sheet.value.frames)
        if (!tagged.contains(frame.region.id)) names.push_back(frame.name);
    return reply({{"names", names}, {"errors", sheet.errors}});
}

/// Slot 0 is a path, and slot 1 the bytes that are there from now on, if any are `present`.
[[clang::export_name("setFile")]] void set_file(bool present) {
    state().workshop.set_file(state().slots[0], present ? std::optional{std::move(state().slots[1])} : std::nullopt);
}

/// Takes up the level in slot 0, unless it has faults.
[[clang::export_name("load")]] const Bytes* load() {
    const Verdict verdict = state().workshop.load(state().slots[0]);
    return reply({{"errors", verdict.errors}, {"missing", verdict.missing}, {"used", verdict.used}});
}

[[clang::export_name("save")]] const Bytes* save(bool with_art) { return reply_with(state().workshop.save(with_art)); }

/// RGBA bytes, premultiplied, of the image whose name is in slot 0.
[[clang::export_name("thumbnail")]] const Bytes* thumbnail(int side) {
    return give(state().workshop.thumbnail(state().slots[0], side).pixels);
}

// ---- The picture

/// Goes to a stage of the level that was last taken up, and gives its Stations. All that follows needs this first.
[[clang::export_name("visit")]] const Bytes* visit(int stage, bool right) {
    const Workshop& workshop = state().workshop;
    const p3::Anchor side = right ? p3::Anchor::right : p3::Anchor::left;
    return give(state().route.emplace(workshop.level(), workshop.world(), stage, side).survey());
}

/// Shows another hour or other weather than the level's own. A negative darkness or rain gives the level's again, and
/// a visibility of 0 is no fog.
[[clang::export_name("setSky")]] void set_sky(float darkness, float rain, float snow, float visibility) {
    p3::ViewOptions& options = state().view.options;
    p3::Nightfall hour = state().workshop.world().nightfall();
    hour.darkness = darkness;
    options.nightfall = darkness < 0 ? std::nullopt : std::optional{hour};
    const p3::Weather air{visibility > 0 ? std::optional{visibility} : std::nullopt, rain, snow};
    options.weather = rain < 0 ? std::nullopt : std::optional{air};
}

/// RGBA bytes of the view from a distance along the stage. Each side is 1 to p3::max_pixels.
[[clang::export_name("paint")]] const Bytes* paint(double distance, int width, int height) {
    auto& [slots, workshop, view, route, preview, race] = state();
    static_cast<void>(workshop.canvas(width, height));
    preview.emplace(workshop, view, route.value(), distance);
    return demo::share(workshop.picture().pixels);
}

/// These four are about that picture, and their places are in its pixels.
[[clang::export_name("rungs")]] const Bytes* rungs(double from, double to) {
    std::vector<float> numbers;
    for (const auto& [left, right, hidden] : state().preview.value().rungs(from, to))
        numbers.insert(numbers.end(), {left.x, left.y, right.x, right.y, hidden ? 1.0f : 0.0f});
    return give(numbers);
}

/// The props that show the image whose name is in slot 0.
[[clang::export_name("props")]] const Bytes* props() {
    Reply all = Reply::array();
    for (const Sighting& seen : state().preview.value().props())
        if (seen.image == state().slots[0]) all.push_back(described(seen));
    return reply(all);
}

[[clang::export_name("propAt")]] const Bytes* prop_at(float x, float y) {
    return reply(described(state().preview.value().prop_at({x, y})));
}

[[clang::export_name("groundAt")]] const Bytes* ground_at(float x, float y) {
    return reply(described(state().preview.value().ground_at({x, y})));
}

// ---- Driving

/// Puts a car at a distance along the stage. Gives the reason if it cannot.
[[clang::export_name("startDrive")]] const Bytes* begin_drive(double distance) {
    std::string error;
    state().race = start_drive(state().workshop, state().route.value(), distance, error);
    return reply(error);
}

/// Moves the car on, and gives its place and its speed as a fraction of the most.
[[clang::export_name("drive")]] const Bytes* drive_on(double seconds, float steer, float throttle, float brake) {
    p3::Race& race = state().race.value();
    race.update(seconds, p3::Controls{steer, throttle, brake});
    const p3::Car car = race.shown();
    Reply place = described(place_on(race.way(), car.z, car.offset));
    place["speed"] = car.speed / p3::Handling{}.top_speed;
    place["right"] = race.way().anchor_at(car.z) == p3::Anchor::right;
    return reply(place);
}

[[clang::export_name("paintDrive")]] const Bytes* paint_drive(int width, int height) {
    auto& [slots, workshop, view, route, preview, race] = state();
    p3::Canvas& canvas = workshop.canvas(width, height);
    view.paint(race.value(), 0, canvas.viewport(), canvas);
    return demo::share(workshop.picture().pixels);
}

} // namespace editor
