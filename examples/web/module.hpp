// What the two halves of the WebAssembly module share: page.cpp plays the game, and sheets.cpp prepares its art.

#ifndef WEB_MODULE_HPP
#define WEB_MODULE_HPP

#include "common/page/bytes.hpp"

#include <array>

namespace web {

/// The sample levels that the page plays. The build prepares the art of each.
inline constexpr std::array levels{"circuit", "tour"};

} // namespace web

#endif
