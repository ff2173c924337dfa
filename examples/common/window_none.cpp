// Takes the place of window_sdl2.cpp where SDL2 is not installed.

#include "window.hpp"

std::string demo::run_window(const Window& /*window*/, pseudo3d::Canvas& /*canvas*/, const Play& /*play*/) {
    return "a window needs SDL2: install it (libsdl2-dev on Debian) and build again, or write frames with --out DIR";
}
