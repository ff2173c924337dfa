// Each vector operation of the canvas against a formula for one word or one channel, in 64-bit integers.
#pragma once

#include "../support/random.hpp"

#include <pseudo3d/canvas/vectors.hpp>

namespace vectors {

namespace simd = pseudo3d::canvas_detail;

/// Tries the operations on one set of random operands.
class Trial {
public:
    explicit Trial(support::Random& random) : random_{random} {
        try_words();
        try_halves();
        try_reals();
        try_channels();
    }

    std::string wrong; ///< the names of those that differed from their formulas

private:
    using Words = std::array<std::uint32_t, 4>;
    using Number = std::int64_t;

    /// From 0 to `most`, and often at an end or in the middle, where carries and signs go wrong.
    std::uint32_t any(int most) {
        const std::array edges{0, 1, most / 2, most / 2 + 1, most - 1, most};
        return static_cast<std::uint32_t>(random_.chance(0.4) ? edges.data()[random_.whole(0, 5)]
                                                              : random_.whole(0, most));
    }

    Words words() {
        Words made{};
        for (std::uint32_t& word : made)
            for (int i = 0; i < 4; ++i) word = word * 256 + any(255);
        return made;
    }

    Words weights() { return {any(256) * 65537, any(256) * 65537, any(256) * 65537, any(256) * 65537}; }

    static simd::Four four(const Words& from) { return simd::load<simd::Four>(from.data()); }

    /// Cuts the words of `actual` into fields of `bits`, each of which must equal the low bits of a formula. That is
    /// given a function which reads the same field of any other words, and the index of the word.
    template <class Formula>
    void expect(const char* name, simd::Four actual, int bits, Formula formula) {
        Words found{};
        simd::store(found.data(), actual);
        const Number mask = (Number{1} << bits) - 1;
        for (std::size_t i = 0; i < found.size(); ++i) {
            for (int shift = 0; shift < 32; shift += bits) {
                const auto field = [=](const Words& of) { return Number{of[i]} >> shift & mask; };
                if (field(found) != (formula(field, i) & mask))
                    return static_cast<void>(wrong.append(name).append("; "));
            }
        }
    }

    void try_words() {
        const Words a = words(), b = words();
        expect("four", simd::four(a[0], a[1], a[2], a[3]), 32, [&](auto of, auto) { return of(a); });
        expect("four of one", simd::four(a[2]), 32, [&](auto, auto) { return a[2]; });
        expect("+", four(a) + four(b), 32, [&](auto of, auto) { return of(a) + of(b); });
        expect("&", four(a) & four(b), 32, [&](auto of, auto) { return of(a) & of(b); });
        const int by = random_.whole(0, 31);
        expect(">>", four(a) >> by, 32, [&](auto of, auto) { return of(a) / (Number{1} << by); });

        const std::array<std::size_t, 4> at{any(2), any(2), any(2), any(2)};
        const auto both = simd::pairs(&a[at[0]], &a[at[1]], &a[at[2]], &a[at[3]]);
        expect("first of pairs", both[0], 32, [&](auto, auto i) { return a[at[i]]; });
        expect("second of pairs", both[1], 32, [&](auto, auto i) { return a[at[i] + 1]; });
    }

    void try_halves() {
        const Words a = words(), b = words(), u = weights(), v = weights();
        expect("low_products", low_products(four(a), four(b)), 16, [&](auto of, auto) { return of(a) * of(b); });
        expect("high_products", high_products(four(a), four(b)), 16,
               [&](auto of, auto) { return of(a) * of(b) / 65536; });
        expect("twice", twice(four(a)), 16, [&](auto, auto i) { return a[i] % 65536; });
        expect("high_bytes", high_bytes(four(a)), 16, [&](auto of, auto) { return of(a) / 256; });
        expect("excess", excess(four(u), four(v)), 16,
               [&](auto of, auto) { return std::max<Number>(of(u) - of(v), 0); });
    }

    /// The operands are sixteenths, so that every result is exact, and is a whole number once it is scaled.
    void try_reals() {
        const auto sixteenths = [&] { return static_cast<int>(any(4000)) - 2000; };
        const std::array a{sixteenths(), sixteenths(), sixteenths(), sixteenths()};
        const std::array b{sixteenths(), sixteenths(), sixteenths(), sixteenths()};
        const auto reals = [](const std::array<int, 4>& from) {
            std::array<float, 4> values{};
            for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(from[i]) / 16;
            return simd::load<simd::Reals>(values.data());
        };
        const auto scaled = [&](simd::Reals value) {
            return truncated(product(value, reals({4096, 4096, 4096, 4096})));
        };
        expect("truncated", truncated(reals(a)), 32, [&](auto, auto i) { return a[i] / 16; });
        expect("product", scaled(product(reals(a), reals(b))), 32, [&](auto, auto i) { return a[i] * b[i]; });
        expect("difference", scaled(difference(reals(a), reals(b))), 32,
               [&](auto, auto i) { return 16 * (a[i] - b[i]); });
    }

    void try_channels() {
        const Words a = words(), b = words(), weight = weights(), greys = Words{0, 0x0101'0101, 0x9c9c'9c9c, ~0U};
        const simd::Channels wide_a = widened(four(a)), wide_b = widened(four(b));
        const auto by = [&](std::size_t i) { return Number{weight[i] % 65536}; };
        expect("channels * weights", narrowed(wide_a * four(weight)), 8,
               [&](auto of, auto i) { return of(a) * by(i) / 256; });
        expect("channels * channels", narrowed(wide_a * wide_b), 8, [&](auto of, auto) { return of(a) * of(b) / 256; });
        expect("channels * grey", narrowed(wide_a * widened(four(greys))), 8,
               [&](auto of, auto) { return of(a) * of(greys) / 256; });
        expect("channels + channels", narrowed(wide_a * four(weight) + wide_b), 8,
               [&](auto of, auto i) { return (of(a) * by(i) + of(b)) / 256; });
        expect("channels - channels", narrowed(wide_a * simd::four(256 * 65537) + (wide_b - wide_a) * four(weight)), 8,
               [&](auto of, auto i) { return (of(a) * (256 - by(i)) + of(b) * by(i)) / 256; });
    }

    support::Random& random_;
};

/// The names of the operations that are wrong in the first of many trials to find any; empty if none does.
[[nodiscard]] inline std::string wrong_operations() {
    support::Random random{1};
    for (int round = 0; round < 5000; ++round) {
        const Trial trial{random};
        if (!trial.wrong.empty()) return trial.wrong;
    }
    return {};
}

} // namespace vectors
