#include "allocations.hpp"

#include <cstdlib>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace {

thread_local support::Allocations totals;
thread_local std::size_t held = 0;

std::size_t size_of(void* memory) {
#ifdef __GLIBC__
    return malloc_usable_size(memory);
#else
    return memory == nullptr ? 0 : 1;
#endif
}

} // namespace

support::Allocations support::allocations() { return totals; }

std::size_t support::bytes_held() { return held; }

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++totals.count;
    totals.bytes += size;
    void* memory = std::malloc(size == 0 ? 1 : size);
    held += size_of(memory);
    return memory;
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept {
    held -= size_of(memory);
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { operator delete(memory); }
