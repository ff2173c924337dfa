// Internal: hints on what to inline and what to fetch, for the few functions that take most of a frame.

#ifndef PSEUDO3D_DETAIL_KERNELS_HPP
#define PSEUDO3D_DETAIL_KERNELS_HPP

// PSEUDO3D_KERNEL marks a function that is compiled once, with its helpers inlined, even in a build for size. Under
// clang that reaches only one call deep, so PSEUDO3D_STEP marks the larger helpers below that. PSEUDO3D_APART keeps
// a function that is seldom needed out of every kernel.
#if defined(__GNUC__) || defined(__clang__)
#define PSEUDO3D_KERNEL [[gnu::flatten, gnu::noinline]]
#define PSEUDO3D_APART [[gnu::noinline]]
#else
#define PSEUDO3D_KERNEL
#define PSEUDO3D_APART
#endif
#if defined(__clang__)
#define PSEUDO3D_STEP __attribute__((always_inline))
#else
#define PSEUDO3D_STEP
#endif

namespace pseudo3d::detail {

/// Asks for memory that will be needed soon.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(address);
    __asm__ volatile(""); // or GCC drops each call of a function that does nothing else
#endif
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_DETAIL_KERNELS_HPP
