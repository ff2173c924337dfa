// What the two halves of the WebAssembly module share: page.cpp plays the game, and sheets.cpp prepares its art.

#ifndef WEB_MODULE_HPP
#define WEB_MODULE_HPP

#include <array>
#include <cstddef>
#include <span>

namespace web {

/// The sample levels that the page plays. The build prepares the art of each.
inline constexpr std::array levels{"circuit", "tour"};

/// An array in the module's memory, as memory.js reads it.
struct Bytes {
    const void* data = nullptr;
    std::size_t size = 0;
};

/// Describes `items` to a script, until the next call.
template <class Items>
const Bytes* share(const Items& items) {
    static Bytes shared;
    shared = {items.data(), std::span{items}.size_bytes()};
    return &shared;
}

} // namespace web

#endif
