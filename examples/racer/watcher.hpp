// Reloads the user's level whenever it, or any of its art, is saved.

#ifndef RACER_WATCHER_HPP
#define RACER_WATCHER_HPP

#include "game.hpp"

#include "common/files/levels.hpp"

#include <pseudo3d/canvas.hpp>

#include <filesystem>

namespace racer {

class Watcher {
public:
    explicit Watcher(std::string path) : path_{std::move(path)} {}

    /// Reads the level, and hands its art to `canvas`. Throws std::invalid_argument if it has errors.
    void open(p3::Canvas& canvas) {
        const p3::Loaded<demo::OpenLevel> level = read();
        p3::refuse(level.error());
        demo::load_art(level.value, canvas, loaded_);
        level_ = level.value.art.level;
    }

    /// The last that was good.
    [[nodiscard]] const p3::Level& level() const { return level_; }

    /// Call it each frame. After a bad save, the game keeps its last good level.
    void update(double seconds, Game& game, p3::Canvas& canvas) {
        waited_ += seconds;
        if (waited_ < 0.2) return;
        waited_ = 0;
        if (std::all_of(stamps_.begin(), stamps_.end(), [](auto& file) { return stamp_of(file.first) == file.second; }))
            return;
        const p3::Loaded<demo::OpenLevel> level = read();
        errors_ = level.errors.empty() ? game.load(level.value.art.level) : level.error();
        if (errors_.empty()) {
            demo::load_art(level.value, canvas, loaded_);
            level_ = level.value.art.level;
        }
        static_cast<void>(std::fprintf(stderr, "%s\n", (errors_.empty() ? "Reloaded " + path_ : errors_).c_str()));
    }

    /// Those of the last save, one to a line; empty if it was good.
    [[nodiscard]] const std::string& errors() const { return errors_; }

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    /// A missing file has one too.
    [[nodiscard]] static Stamp stamp_of(const std::string& path) {
        std::error_code ignored;
        return {std::filesystem::last_write_time(path, ignored), std::filesystem::file_size(path, ignored)};
    }

    /// Files are stamped before they are read, so that a save that comes meanwhile is not missed.
    p3::Loaded<demo::OpenLevel> read() {
        stamps_[path_] = {};
        for (auto& file : stamps_) file.second = stamp_of(file.first);
        p3::Loaded<demo::OpenLevel> level = demo::open_level(path_);
        for (const std::string& file : level.value.read) stamps_.try_emplace(file, stamp_of(file));
        return level;
    }

    std::string path_, errors_;
    p3::Level level_;
    std::map<std::string, Stamp> stamps_;
    std::set<int> loaded_;
    double waited_ = 0;
};

} // namespace racer

#endif
