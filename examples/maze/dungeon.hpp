// The maze's look: its images, which are drawn by code, its theme, and the things that stand about in it.

#ifndef MAZE_DUNGEON_HPP
#define MAZE_DUNGEON_HPP

#include "common/art.hpp"

#include <pseudo3d/raycast.hpp>

namespace rc = p3::raycast;

namespace maze {

inline constexpr int flame_poses = 8;

/// These follow the ids of the images that the examples share.
enum Image : int {
    wall = demo::image::count, ///< nine of them, for cell values 1 to 9
    flagstones = wall + 9,
    rafters,
    barrel,
    lantern,
    gem,
    brazier, ///< flame_poses of them
    image_end = brazier + flame_poses,
};

/// The images from `wall` to `rafters`.
[[nodiscard]] demo::Bitmap draw_texture(int id);
/// The images from `barrel` on.
[[nodiscard]] demo::Bitmap draw_prop(int id);

[[nodiscard]] rc::Theme theme(bool textured);

/// Replaces `props` with those near `pose`, as they are at `time` in seconds. Any map gets some, by the shape of its
/// walls: a gem in a dead end, a brazier or a barrel in a corner, lanterns overhead.
void furnish(const rc::Map& map, const rc::Pose& pose, double time, std::vector<rc::Prop>& props);

} // namespace maze

#endif
