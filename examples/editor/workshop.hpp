// The last good level, with its World, its art and the picture that they are painted in.

#ifndef EDITOR_WORKSHOP_HPP
#define EDITOR_WORKSHOP_HPP

#include "common/files/levels.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/world.hpp>

namespace editor {

/// A level can be used if it has no errors.
struct Verdict {
    std::vector<std::string> errors{};
    std::vector<std::string> missing{}; ///< the paths of art that it needs, and that has not been added
    std::vector<std::string> used{};    ///< if it has no errors: the paths of all its art
};

class Workshop {
public:
    /// Adds a PNG or a sprite sheet under the path by which a level names it, or with no bytes takes it away.
    void set_file(const std::string& path, std::optional<std::string> bytes);

    /// Makes the level in `text` the one in hand, unless it has faults.
    [[nodiscard]] Verdict load(std::string_view text);

    /// The level in hand as a file, which may carry the art that it uses.
    [[nodiscard]] p3::Loaded<std::string> save(bool with_art) const;

    /// These two need a level to have been loaded.
    [[nodiscard]] const p3::Level& level() const { return level_.art.level; }
    [[nodiscard]] const p3::World& world() const { return world_; }

    /// The canvas, which holds the level's images, over a picture of this size.
    [[nodiscard]] p3::Canvas& canvas(int width, int height);
    [[nodiscard]] p3::Canvas& canvas() { return canvas_; }
    [[nodiscard]] const demo::Bitmap& picture() const { return picture_; }

    /// Hands the canvas any of the examples' own images that `level` shows.
    void load_stock(const p3::Level& level) { demo::load_stock(level, canvas_, loaded_); }

    /// Paints an image of the level, or else of the stock, to fit a square on a clear ground.
    [[nodiscard]] demo::Bitmap thumbnail(const std::string& name, int side);

private:
    [[nodiscard]] Verdict find_art(demo::OpenLevel& level) const;

    std::map<std::string, std::string> files_;
    demo::OpenLevel level_;
    p3::World world_{p3::Level{.stages = {{"road", {{2}}}}}};
    demo::Bitmap picture_ = demo::Bitmap::filled(1, 1);
    p3::Canvas canvas_{picture_.pixels, 1, 1};
    std::set<int> loaded_;
    std::optional<std::string> cuts_; // what the canvas holds of the files; nothing once one of them has changed
};

} // namespace editor

#endif
