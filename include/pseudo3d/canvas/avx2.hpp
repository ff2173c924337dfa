// pseudo3d/canvas/avx2.hpp: the operations of vectors.hpp on eight pixels at once, and the choice between four and
// eight, which is made as the program runs. The pixels are the same either way. Internal to canvas.hpp.

#ifndef PSEUDO3D_CANVAS_AVX2_HPP
#define PSEUDO3D_CANVAS_AVX2_HPP

#include "vectors.hpp"

// It pays only when inlined. On Windows, GCC does not align the stack for it, and clang may lack the test for it.
#if defined(PSEUDO3D_SSE2) && defined(__GNUC__) && defined(__x86_64__) && !defined(__NO_INLINE__) && !defined(_WIN32)
#define PSEUDO3D_AVX2 [[gnu::target("avx2")]]
#include <immintrin.h>
#endif

namespace pseudo3d::canvas_detail {

template <class Work>
PSEUDO3D_KERNEL void with_four(const Work& work) {
    work(Four{});
}

#if defined(PSEUDO3D_AVX2)

/// Its own copy constructor has it passed by address, so functions with and without AVX2 agree on how to pass it. An
/// array of words would do that too, but GCC would keep each word apart unless its vectoriser is on.
struct Eight {
    using Bits [[gnu::vector_size(32), gnu::aligned(4)]] = long long;
    Bits bits{};

    Eight() = default;
    PSEUDO3D_STEP Eight(const Eight& other) : bits{other.bits} {} // NOLINT(modernize-use-equals-default)
    Eight& operator=(const Eight&) = default;
    ~Eight() = default;
};

// clang-format off
PSEUDO3D_AVX2 inline __m256i bits_at(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
PSEUDO3D_AVX2 inline void store_bits(void* to, __m256i a) { _mm256_storeu_si256(static_cast<__m256i*>(to), a); }
PSEUDO3D_AVX2 inline __m256i bits(const Eight& a) { return a.bits; }
PSEUDO3D_AVX2 inline Eight eight(__m256i a) {
    Eight result;
    result.bits = a;
    return result;
}
template <> PSEUDO3D_AVX2 inline Eight load<Eight>(const void* from) { return eight(bits_at(from)); }
template <> PSEUDO3D_AVX2 inline void store<Eight>(void* to, Eight value) { store_bits(to, bits(value)); }
template <> PSEUDO3D_AVX2 inline Eight every<Eight>(Pixel same) { return eight(_mm256_set1_epi32(int(same))); }
PSEUDO3D_AVX2 inline Eight operator+(Eight a, Eight b) { return eight(_mm256_add_epi32(bits(a), bits(b))); }
PSEUDO3D_AVX2 inline Eight operator&(Eight a, Eight b) { return eight(_mm256_and_si256(bits(a), bits(b))); }
PSEUDO3D_AVX2 inline Eight operator>>(Eight a, int by) { return eight(_mm256_srli_epi32(bits(a), by)); }
PSEUDO3D_AVX2 inline Eight low_products(Eight a, Eight b) { return eight(_mm256_mullo_epi16(bits(a), bits(b))); }
PSEUDO3D_AVX2 inline Eight excess(Eight a, Eight b) { return eight(_mm256_subs_epu16(bits(a), bits(b))); }
PSEUDO3D_AVX2 inline Eight add_halves(Eight a, Eight b) { return eight(_mm256_add_epi16(bits(a), bits(b))); }
PSEUDO3D_AVX2 inline Eight high_bytes(Eight a) { return eight(_mm256_srli_epi16(bits(a), 8)); }
PSEUDO3D_AVX2 inline Eight twice(Eight a) {
    return eight(_mm256_shufflehi_epi16(_mm256_shufflelo_epi16(bits(a), 0xa0), 0xa0));
}
template <> PSEUDO3D_AVX2 inline Eight multiples<Eight>(Pixel step) {
    return eight(_mm256_mullo_epi32(bits(every<Eight>(step)), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7)));
}
// clang-format on

PSEUDO3D_AVX2 inline __m256 repeated_pair(const Pixel* from) {
    return _mm256_castsi256_ps(_mm256_set1_epi64x(load<long long>(from)));
}

/// The pairs at indices 0, 1, 4 and 5.
PSEUDO3D_AVX2 inline __m256 four_pairs(const Pixel* from, const Pixel* at) {
    return _mm256_blend_ps(_mm256_blend_ps(repeated_pair(from + at[0]), repeated_pair(from + at[1]), 0xcc),
                           _mm256_blend_ps(repeated_pair(from + at[4]), repeated_pair(from + at[5]), 0xcc), 0xf0);
}

template <>
PSEUDO3D_AVX2 inline std::array<Eight, 2> pairs<Eight>(const Pixel* from, const Pixel* at) {
    const __m256 a = four_pairs(from, at), b = four_pairs(from, at + 2);
    return {eight(_mm256_castps_si256(_mm256_shuffle_ps(a, b, 0b10'00'10'00))),
            eight(_mm256_castps_si256(_mm256_shuffle_ps(a, b, 0b11'01'11'01)))};
}

/// Unless the image shrinks, all eight words lie within one vector, and only need putting in order.
template <>
PSEUDO3D_AVX2 inline std::array<Eight, 2> ordered_pairs<Eight>(const Pixel* from, const Pixel* at) {
    const Pixel least = std::min<Pixel>(at[0], at[7]);
    if (at[0] + at[7] - 2 * least > 7) return pairs<Eight>(from, at);
    const __m256i order = _mm256_sub_epi32(bits_at(at), bits(every<Eight>(least)));
    return {eight(_mm256_permutevar8x32_epi32(bits_at(from + least), order)),
            eight(_mm256_permutevar8x32_epi32(bits_at(from + least + 1), order))};
}

template <class Work>
PSEUDO3D_KERNEL PSEUDO3D_AVX2 void with_eight(const Work& work) {
    work(Eight{});
    _mm256_zeroupper(); // or the caller's SSE2 is slow; GCC adds this itself only at -O2 and above
}

#endif

/// Calls `work` with a Four or an Eight, of which only the type matters. All that it calls is inlined, and so is
/// compiled for those instructions.
template <class Work>
void with_widest(const Work& work) {
#if defined(PSEUDO3D_AVX2)
    if (__builtin_cpu_supports("avx2")) return with_eight(work);
#endif
    with_four(work);
}

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_AVX2_HPP
