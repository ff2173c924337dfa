#include "workshop.hpp"

#include <pseudo3d/level_file.hpp>

namespace editor {
namespace {

/// A text that changes whenever other images are to be cut from the same files.
std::string cuts_of(const p3::Level& level) {
    std::string text;
    for (const auto& [name, image] : level.images) {
        if (image.file.empty()) continue;
        text.append(image.file).append("\n").append(image.frame).append("\n").append(std::to_string(image.id));
        for (const int frame : image.frames) text.append(" ").append(std::to_string(frame));
        text.append("\n");
    }
    return text;
}

} // namespace

void Workshop::set_file(const std::string& path, std::optional<std::string> bytes) {
    files_.erase(path);
    if (bytes) files_.emplace(path, std::move(*bytes));
    cuts_.reset();
}

Verdict Workshop::find_art(demo::OpenLevel& level) const {
    Verdict verdict;
    p3::Loaded<p3::Art> art = p3::find_art(level.written, [&](const std::string& path) -> p3::Loaded<std::string> {
        const auto found = files_.find(path);
        (found == files_.end() ? verdict.missing : level.read).push_back(path);
        if (found == files_.end()) return {{}, {"it has not been added"}};
        return {found->second};
    });
    level.art = std::move(art.value);
    verdict.errors = std::move(art.errors);
    return verdict;
}

Verdict Workshop::load(std::string_view text) {
    p3::Loaded<p3::Level> read = p3::try_read_level(text, demo::stock());
    if (!read.errors.empty()) return {std::move(read.errors)};
    demo::OpenLevel level{.written = std::move(read.value)};
    if (Verdict verdict = find_art(level); !verdict.errors.empty()) return verdict;

    // Decoding takes far longer than all the rest, so it waits until the art has changed.
    std::string cuts = cuts_of(level.art.level), error;
    if (cuts != cuts_)
        if (std::vector<std::string> errors = demo::decode_art(level); !errors.empty()) return {std::move(errors)};
    const std::optional<p3::World> world = p3::World::try_build(level.art.level, error);
    if (!world) return {{std::move(error)}};

    demo::load_art(level, canvas_, loaded_);
    level.pictures.clear();
    level_ = std::move(level);
    world_ = *world;
    cuts_ = std::move(cuts);
    return {.used = level_.read};
}

p3::Loaded<std::string> Workshop::save(bool with_art) const {
    p3::Level level = level_.written;
    for (const auto& file : files_)
        if (with_art && std::ranges::contains(level_.read, file.first)) level.files.insert(file);
    p3::Loaded<std::string> text = p3::try_write_level(level, demo::stock());
    if (text.value.size() <= p3::max_file_bytes) return text;
    return {{},
            {"the file would have " + std::to_string(text.value.size()) +
             " bytes; allowed: " + std::to_string(p3::max_file_bytes)}};
}

p3::Canvas& Workshop::canvas(int width, int height) {
    if (width != picture_.width || height != picture_.height) picture_ = demo::Bitmap::filled(width, height);
    canvas_.set_target(picture_.pixels, width, height);
    return canvas_;
}

demo::Bitmap Workshop::thumbnail(const std::string& name, int side) {
    demo::Bitmap square = demo::Bitmap::filled(side, side);
    const p3::Stock& images = level().images.contains(name) ? level().images : demo::stock();
    const auto found = images.find(name);
    if (found == images.end()) return square;
    const p3::Image& image = found->second;
    load_stock({.images = {{name, {.id = image.id, .file = image.file}}}});
    const float middle = static_cast<float>(side) / 2, scale = middle / std::max(image.width, image.height);
    const float across = scale * image.width, down = scale * image.height;
    canvas_.set_target(square.pixels, side, side);
    canvas_.draw({image.id, {0, 0, 1, 1}, {middle - across, middle - down, middle + across, middle + down}});
    canvas_.set_target(picture_.pixels, picture_.width, picture_.height);
    return square;
}

} // namespace editor
