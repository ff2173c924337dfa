// Counts what the test program asks of the heap.
#pragma once

#include <concepts>
#include <cstddef>

namespace support {

struct Allocations {
    std::size_t count = 0, bytes = 0;
};

/// The calling thread's totals so far.
Allocations allocations();

/// What the calling thread has allocated, less what it has freed. Without glibc, each block counts as one byte.
std::size_t bytes_held();

/// What `work` allocates.
template <std::invocable Work>
Allocations allocations_in(Work work) {
    const Allocations before = allocations();
    work();
    const Allocations after = allocations();
    return {after.count - before.count, after.bytes - before.bytes};
}

} // namespace support
