// pseudo3d/canvas/vectors.hpp: operations on four pixels at once, in SSE2, NEON, WebAssembly SIMD and plain C++.
// All four give the same results. Internal to canvas.hpp, whose only other code for a processor is in avx2.hpp.

#ifndef PSEUDO3D_CANVAS_VECTORS_HPP
#define PSEUDO3D_CANVAS_VECTORS_HPP

#include "../detail/kernels.hpp"
#include "../road.hpp"

#if defined(PSEUDO3D_NO_SIMD) // asks for the plain version
#elif (defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define PSEUDO3D_NEON
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#define PSEUDO3D_WASM_SIMD
#include <wasm_simd128.h>
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define PSEUDO3D_SSE2
#include <emmintrin.h>
#endif

namespace pseudo3d::canvas_detail {

using Pixel = std::uint32_t; ///< the bytes of a Color, premultiplied; or any other 32-bit word
using Wide = std::uint64_t;  ///< a Pixel with 16 bits a channel, so that one product weighs all four

struct Four;          ///< four words
struct Eight;         ///< eight, where avx2.hpp has them
using Weights = Four; ///< four numbers from 0 to 256, each in both halves of its word
using Reals = Four;   ///< the bits of four floats

template <class V>
concept Vector = std::same_as<V, Four> || std::same_as<V, Eight>;
template <Vector V>
inline constexpr int lanes = std::same_as<V, Four> ? 4 : 8;
inline constexpr int most_lanes = lanes<Eight>; ///< a buffer has this many words to spare, for the last vector

/// Pixels with 16 bits a channel, which may go below 0 until they are narrowed.
template <Vector V>
struct ChannelsOf;
using Channels = ChannelsOf<Four>;

inline Four four(Pixel a, Pixel b, Pixel c, Pixel d);
inline Four four(Pixel same);
inline Four operator+(Four a, Four b);
inline Four operator&(Four a, Four b);
inline Four operator>>(Four a, int by);
inline Four low_products(Four a, Four b);    ///< multiplies the eight 16-bit halves, and keeps the low 16 bits of each
inline Four high_products(Four a, Four b);   ///< the same, keeping the high 16 bits
inline Weights twice(Four a);                ///< copies the low half of each word to its high half
inline Four high_bytes(Four a);              ///< shifts each half right by 8 bits
inline Weights excess(Weights a, Weights b); ///< a - b, or 0 if that is negative

/// The words at four addresses, and the words that follow each.
inline std::array<Four, 2> pairs(const Pixel* a, const Pixel* b, const Pixel* c, const Pixel* d);

inline Reals difference(Reals a, Reals b);
inline Reals product(Reals a, Reals b);
inline Four truncated(Reals a); ///< each must fit an int

// These are for either Vector.
template <Vector V>
inline V every(Pixel same);
template <Vector V>
inline V multiples(Pixel step); ///< 0, `step`, twice `step` and so on
template <Vector V>
inline std::array<V, 2> pairs(const Pixel* from, const Pixel* at); ///< as above, by index
/// The same for indices that never fall, or never rise. It may read most_lanes words past any of them.
template <Vector V>
inline std::array<V, 2> ordered_pairs(const Pixel* from, const Pixel* at);

// Channels come from widened(pixels), and go back with narrowed(), which divides each by 256 and rounds down. They
// have + and -, and * by Weights or by Channels; a product of two Channels must be 0 to 65,535.

// ==== The workings ===============================================================================================

template <class T>
[[nodiscard]] inline T load(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
inline void store(void* to, T value) {
    std::memcpy(to, &value, sizeof value);
}

inline constexpr Wide low_bytes = 0x00ff'00ff'00ff'00ffU;
inline Wide widened(Pixel pixel) { return (pixel | Wide{pixel} << 24U) & low_bytes; }
inline Pixel narrowed(Wide a) { return static_cast<Pixel>((a >> 8U & low_bytes) | (a & ~low_bytes) >> 32U); }
inline Pixel twice(Pixel number) { return (number & 0xffffU) | number << 16U; }

// Each version is a table with one operation to a line.
// clang-format off
#if defined(PSEUDO3D_SSE2)
struct Four { __m128i v; };
inline __m128 floats(Reals a) { return _mm_castsi128_ps(a.v); }
inline Reals bits_of(__m128 a) { return {_mm_castps_si128(a)}; }
inline Four four(Pixel a, Pixel b, Pixel c, Pixel d) { return {_mm_setr_epi32(int(a), int(b), int(c), int(d))}; }
inline Four four(Pixel same) { return {_mm_set1_epi32(int(same))}; }
inline Four operator+(Four a, Four b) { return {_mm_add_epi32(a.v, b.v)}; }
inline Four operator&(Four a, Four b) { return {_mm_and_si128(a.v, b.v)}; }
inline Four operator>>(Four a, int by) { return {_mm_srli_epi32(a.v, by)}; }
inline Four low_products(Four a, Four b) { return {_mm_mullo_epi16(a.v, b.v)}; }
inline Four high_products(Four a, Four b) { return {_mm_mulhi_epu16(a.v, b.v)}; }
inline Weights twice(Four a) { return {_mm_shufflehi_epi16(_mm_shufflelo_epi16(a.v, 0xa0), 0xa0)}; }
inline Weights excess(Weights a, Weights b) { return {_mm_subs_epu16(a.v, b.v)}; }
inline Reals difference(Reals a, Reals b) { return bits_of(_mm_sub_ps(floats(a), floats(b))); }
inline Reals product(Reals a, Reals b) { return bits_of(_mm_mul_ps(floats(a), floats(b))); }
inline Four truncated(Reals a) { return {_mm_cvttps_epi32(floats(a))}; }
inline Four add_halves(Four a, Four b) { return {_mm_add_epi16(a.v, b.v)}; }
inline Four high_bytes(Four a) { return {_mm_srli_epi16(a.v, 8)}; }
inline std::array<Four, 2> pairs(const Pixel* a, const Pixel* b, const Pixel* c, const Pixel* d) {
    const auto low = [](const void* from) { return floats({_mm_loadl_epi64(static_cast<const __m128i*>(from))}); };
    const auto high = [](__m128 to, const void* from) { return _mm_loadh_pi(to, static_cast<const __m64*>(from)); };
    const __m128 ab = high(low(a), b), cd = high(low(c), d);
    return {bits_of(_mm_shuffle_ps(ab, cd, 0b10'00'10'00)), bits_of(_mm_shuffle_ps(ab, cd, 0b11'01'11'01))};
}
#elif defined(PSEUDO3D_NEON)
struct Four { uint32x4_t v; };
inline float32x4_t floats(Reals a) { return vreinterpretq_f32_u32(a.v); }
inline uint16x8_t halves(Four a) { return vreinterpretq_u16_u32(a.v); }
inline Four joined(uint16x8_t a) { return {vreinterpretq_u32_u16(a)}; }
inline uint32x2_t two(Pixel a, Pixel b) { return vset_lane_u32(b, vdup_n_u32(a), 1); }
inline Four four(Pixel a, Pixel b, Pixel c, Pixel d) { return {vcombine_u32(two(a, b), two(c, d))}; }
inline Four four(Pixel same) { return {vdupq_n_u32(same)}; }
inline Four operator+(Four a, Four b) { return {vaddq_u32(a.v, b.v)}; }
inline Four operator&(Four a, Four b) { return {vandq_u32(a.v, b.v)}; }
inline Four operator>>(Four a, int by) { return {vshlq_u32(a.v, vdupq_n_s32(-by))}; }
inline Four low_products(Four a, Four b) { return joined(vmulq_u16(halves(a), halves(b))); }
inline Four high_products(Four a, Four b) {
    const uint32x4_t first = vmull_u16(vget_low_u16(halves(a)), vget_low_u16(halves(b)));
    const uint32x4_t second = vmull_u16(vget_high_u16(halves(a)), vget_high_u16(halves(b)));
    return joined(vcombine_u16(vshrn_n_u32(first, 16), vshrn_n_u32(second, 16)));
}
inline Weights twice(Four a) { return {vsliq_n_u32(a.v, a.v, 16)}; }
inline Weights excess(Weights a, Weights b) { return joined(vqsubq_u16(halves(a), halves(b))); }
inline Reals difference(Reals a, Reals b) { return {vreinterpretq_u32_f32(vsubq_f32(floats(a), floats(b)))}; }
inline Reals product(Reals a, Reals b) { return {vreinterpretq_u32_f32(vmulq_f32(floats(a), floats(b)))}; }
inline Four truncated(Reals a) { return {vreinterpretq_u32_s32(vcvtq_s32_f32(floats(a)))}; }
inline Four add_halves(Four a, Four b) { return joined(vaddq_u16(halves(a), halves(b))); }
inline Four high_bytes(Four a) { return joined(vshrq_n_u16(halves(a), 8)); }
inline std::array<Four, 2> pairs(const Pixel* a, const Pixel* b, const Pixel* c, const Pixel* d) {
    const auto both = vuzpq_u32(vcombine_u32(vld1_u32(a), vld1_u32(b)), vcombine_u32(vld1_u32(c), vld1_u32(d)));
    return {Four{both.val[0]}, Four{both.val[1]}};
}
#elif defined(PSEUDO3D_WASM_SIMD)
struct Four { v128_t v; };
inline Four four(Pixel a, Pixel b, Pixel c, Pixel d) { return {wasm_u32x4_make(a, b, c, d)}; }
inline Four four(Pixel same) { return {wasm_u32x4_splat(same)}; }
inline Four operator+(Four a, Four b) { return {wasm_i32x4_add(a.v, b.v)}; }
inline Four operator&(Four a, Four b) { return {wasm_v128_and(a.v, b.v)}; }
inline Four operator>>(Four a, int by) { return {wasm_u32x4_shr(a.v, static_cast<Pixel>(by))}; }
inline Four low_products(Four a, Four b) { return {wasm_i16x8_mul(a.v, b.v)}; }
inline Four high_products(Four a, Four b) {
    const v128_t first = wasm_u32x4_extmul_low_u16x8(a.v, b.v), second = wasm_u32x4_extmul_high_u16x8(a.v, b.v);
    return {wasm_i16x8_shuffle(first, second, 1, 3, 5, 7, 9, 11, 13, 15)};
}
inline Weights twice(Four a) { return {wasm_i16x8_shuffle(a.v, a.v, 0, 0, 2, 2, 4, 4, 6, 6)}; }
inline Weights excess(Weights a, Weights b) { return {wasm_u16x8_sub_sat(a.v, b.v)}; }
inline Reals difference(Reals a, Reals b) { return {wasm_f32x4_sub(a.v, b.v)}; }
inline Reals product(Reals a, Reals b) { return {wasm_f32x4_mul(a.v, b.v)}; }
inline Four truncated(Reals a) { return {wasm_i32x4_trunc_sat_f32x4(a.v)}; }
inline Four add_halves(Four a, Four b) { return {wasm_i16x8_add(a.v, b.v)}; }
inline Four high_bytes(Four a) { return {wasm_u16x8_shr(a.v, 8)}; }
inline std::array<Four, 2> pairs(const Pixel* a, const Pixel* b, const Pixel* c, const Pixel* d) {
    const v128_t ab = wasm_u64x2_make(load<Wide>(a), load<Wide>(b)), cd = wasm_u64x2_make(load<Wide>(c), load<Wide>(d));
    return {Four{wasm_i32x4_shuffle(ab, cd, 0, 2, 4, 6)}, Four{wasm_i32x4_shuffle(ab, cd, 1, 3, 5, 7)}};
}
#endif

#if defined(PSEUDO3D_SSE2) || defined(PSEUDO3D_NEON) || defined(PSEUDO3D_WASM_SIMD)
/// The first and third byte of each pixel, and the second and fourth.
template <Vector V> struct ChannelsOf { V even, odd; };
template <Vector V> PSEUDO3D_STEP inline ChannelsOf<V> widened(V pixels) {
    return {pixels & every<V>(0x00ff'00ffU), high_bytes(pixels)};
}
template <Vector V> PSEUDO3D_STEP inline V narrowed(const ChannelsOf<V>& a) {
    return high_bytes(a.even) + (a.odd & every<V>(0xff00'ff00U));
}
template <Vector V> PSEUDO3D_STEP inline ChannelsOf<V> operator+(const ChannelsOf<V>& a, const ChannelsOf<V>& b) {
    return {add_halves(a.even, b.even), add_halves(a.odd, b.odd)};
}
template <Vector V> PSEUDO3D_STEP inline ChannelsOf<V> operator*(const ChannelsOf<V>& a, const ChannelsOf<V>& b) {
    return {low_products(a.even, b.even), low_products(a.odd, b.odd)};
}
template <Vector V> PSEUDO3D_STEP inline ChannelsOf<V> operator*(const ChannelsOf<V>& a, V b) {
    return {low_products(a.even, b), low_products(a.odd, b)};
}
template <Vector V> PSEUDO3D_STEP inline ChannelsOf<V> operator-(const ChannelsOf<V>& a, const ChannelsOf<V>& b) {
    return a + b * every<V>(~0U); // in 16 bits, 65,535 is -1
}
#else
struct Four { Pixel a, b, c, d; };
template <> struct ChannelsOf<Four> { Wide a, b, c, d; };
/// Applies `operation` to the first word of each argument, then to the second, and so on.
template <class Result = Four, class... Arguments>
inline Result each(auto operation, const Arguments&... from) {
    return {operation(from.a...), operation(from.b...), operation(from.c...), operation(from.d...)};
}
inline float real(Pixel word) { return load<float>(&word); }
using Stored = std::conditional_t<std::is_same_v<std::float_t, float>, float, volatile float>; // makes x87 round it
inline Pixel bits(float value) {
    Stored stored = value;
    const float rounded = stored;
    return load<Pixel>(&rounded);
}
inline Pixel half_products(Pixel a, Pixel b, unsigned shift) {
    return ((a & 0xffffU) * (b & 0xffffU) >> shift & 0xffffU) | (a >> 16U) * (b >> 16U) >> shift << 16U;
}
inline Wide channel_products(Wide a, Wide b) {
    if (b >> 16U == (b << 16U) >> 16U) return a * (b & 0xffffU); // all four are equal, as they are in a grey tint
    const auto channel = [=](unsigned shift) { return (a & Wide{0xffff} << shift) * (b >> shift & 0xffffU); };
    return channel(0) + channel(16) + channel(32) + channel(48);
}
inline Four four(Pixel a, Pixel b, Pixel c, Pixel d) { return {a, b, c, d}; }
inline Four four(Pixel same) { return {same, same, same, same}; }
inline Four operator+(Four a, Four b) { return each([](Pixel x, Pixel y) { return x + y; }, a, b); }
inline Four operator&(Four a, Four b) { return each([](Pixel x, Pixel y) { return x & y; }, a, b); }
inline Four operator>>(Four a, int by) { return each([by](Pixel x) { return x >> by; }, a); }
inline Four low_products(Four a, Four b) { return each([](Pixel x, Pixel y) { return half_products(x, y, 0); }, a, b); }
inline Four high_products(Four a, Four b) { return each([](auto x, auto y) { return half_products(x, y, 16); }, a, b); }
inline Weights twice(Four a) { return each([](Pixel x) { return twice(x); }, a); }
inline Weights excess(Weights a, Weights b) { return each([](Pixel x, Pixel y) { return x > y ? x - y : 0; }, a, b); }
inline Reals difference(Reals a, Reals b) { return each([](auto x, auto y) { return bits(real(x) - real(y)); }, a, b); }
inline Reals product(Reals a, Reals b) { return each([](auto x, auto y) { return bits(real(x) * real(y)); }, a, b); }
inline Four truncated(Reals a) { return each([](Pixel x) { return Pixel(int(real(x))); }, a); }
inline std::array<Four, 2> pairs(const Pixel* a, const Pixel* b, const Pixel* c, const Pixel* d) {
    return {four(a[0], b[0], c[0], d[0]), four(a[1], b[1], c[1], d[1])};
}
inline Four high_bytes(Four a) { return a >> 8 & four(0x00ff'00ffU); }
inline Channels widened(Four pixels) { return each<Channels>([](Pixel x) { return widened(x); }, pixels); }
inline Four narrowed(Channels a) { return each([](Wide x) { return narrowed(x); }, a); }
inline Channels operator+(Channels a, Channels b) { return {a.a + b.a, a.b + b.b, a.c + b.c, a.d + b.d}; }
inline Channels operator-(Channels a, Channels b) { return {a.a - b.a, a.b - b.b, a.c - b.c, a.d - b.d}; }
inline Channels operator*(Channels a, Weights b) {
    return each<Channels>([](Wide x, Pixel y) { return x * (y & 0xffffU); }, a, b);
}
inline Channels operator*(Channels a, Channels b) { return each<Channels>(channel_products, a, b); }
#endif

template <> inline Four every<Four>(Pixel same) { return four(same); }
template <> inline Four multiples<Four>(Pixel step) { return four(0, step, 2 * step, 3 * step); }
template <> PSEUDO3D_STEP inline std::array<Four, 2> pairs<Four>(const Pixel* from, const Pixel* at) {
    return pairs(from + at[0], from + at[1], from + at[2], from + at[3]);
}
template <> PSEUDO3D_STEP inline std::array<Four, 2> ordered_pairs<Four>(const Pixel* from, const Pixel* at) {
    return pairs<Four>(from, at);
}
// clang-format on

/// As detail::prefetch(), which does nothing under MSVC.
inline void prefetch(const void* address) {
#if defined(PSEUDO3D_SSE2)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#else
    detail::prefetch(address);
#endif
}

} // namespace pseudo3d::canvas_detail

#endif // PSEUDO3D_CANVAS_VECTORS_HPP
