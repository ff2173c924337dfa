// How a WebAssembly module hands an array to its page's script.

#ifndef DEMO_PAGE_BYTES_HPP
#define DEMO_PAGE_BYTES_HPP

#include <cstddef>
#include <span>

namespace demo {

/// An array in the module's memory, as a script reads it.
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

} // namespace demo

#endif
