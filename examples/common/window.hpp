// A window that shows a p3::Canvas, for the examples that can be played.

#ifndef DEMO_WINDOW_HPP
#define DEMO_WINDOW_HPP

#include "input.hpp"

#include <pseudo3d/canvas.hpp>

#include <functional>

namespace demo {

struct Window {
    std::string title = "pseudo3d";
    int width = 1280, height = 720; ///< at first, in points; a dense screen gives the canvas more pixels than that
};

/// Moves the game on by `seconds`, 0 to 0.25, and paints every pixel of `canvas`, whose size follows the window's.
/// Returns whether to go on.
using Play = std::function<bool(pseudo3d::Canvas& canvas, double seconds, const Input& input)>;

/// Calls `play` for each frame, until it returns false, Escape is pressed or the window is closed. `canvas` keeps its
/// images, and needs a new target afterwards. Returns what went wrong, or nothing.
[[nodiscard]] std::string run_window(const Window& window, pseudo3d::Canvas& canvas, const Play& play);

} // namespace demo

#endif
