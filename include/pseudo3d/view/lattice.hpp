// Internal to view.hpp, walls.hpp and headlights.hpp: where the light across a slab is sampled.

#ifndef PSEUDO3D_VIEW_LATTICE_HPP
#define PSEUDO3D_VIEW_LATTICE_HPP

#include "spills.hpp"

#include <bit>

namespace pseudo3d::detail {

/// Up to 64 places along one axis, x or height. Each light asks for the multiples of a power of two that suits its
/// size, so the places stay where they are from slab to slab and from frame to frame.
class Lattice {
public:
    Lattice() = default;

    /// It covers `range`, and its places are about `least` or more apart.
    Lattice(const std::array<Spills, 2>& ends, float Spot::* axis, Span range, float least) {
        if (!(range.left < range.right) || !within(range.right - range.left, 1e-20f, 1e20f)) return;
        const int finest = exponent(std::max<float>(least, (range.right - range.left) / 23));
        step_ = std::bit_cast<float>(static_cast<std::uint32_t>(finest) << 23U);
        per_step_ = 1 / step_;
        // The first place is a multiple of 16 steps, and so has a place of every pattern.
        first_ = -16.0f * static_cast<float>(round_up(limited(-range.left * per_step_ / 16, -1e9f, 1e9f)));
        const auto index = [&](float at) { return std::min<float>(std::max<float>(at * per_step_ - first_, 0), 63); };
        constexpr std::array<std::uint64_t, 5> patterns{~std::uint64_t{}, 0x5555'5555'5555'5555U,
                                                        0x1111'1111'1111'1111U, 0x0101'0101'0101'0101U,
                                                        0x0001'0001'0001'0001U};
        for (const Spills& spills : ends) {
            spills.for_each([&](Spot middle, Spot reaches, float grain) {
                const float reach = reaches.*axis;
                const int level = std::clamp(exponent(1.4f * std::max<float>(grain, 0.27f * reach)) - finest, 0, 4),
                          more = (1 << level) - 1;
                const int low = static_cast<int>(index(middle.*axis - reach)) & ~more;
                const int high = std::min<int>(round_up(index(middle.*axis + reach)) + more, 63);
                places_ |=
                    patterns[static_cast<std::size_t>(level)] & (patterns[0] << low) & (patterns[0] >> (63 - high));
            });
        }
    }

    /// Calls `visit(place)` for each that lies strictly between `from` and `to`, in that order.
    template <std::invocable<float> Visit>
    void for_each(float from, float to, Visit visit) const {
        const auto below = [this](float at) { // the places under `at`
            const int count = round_up(limited(at * per_step_ - first_, 0, 64));
            return count == 64 ? ~std::uint64_t{} : (std::uint64_t{1} << count) - 1;
        };
        for (std::uint64_t left = places_ & (below(from) ^ below(to)); left != 0;) {
            const int index = from < to ? std::countr_zero(left) : 63 - std::countl_zero(left);
            left ^= std::uint64_t{1} << index;
            visit((first_ + static_cast<float>(index)) * step_);
        }
    }

private:
    /// That of a positive float, with its bias.
    [[nodiscard]] static int exponent(float value) {
        return static_cast<int>(std::bit_cast<std::uint32_t>(value) >> 23U);
    }

    std::uint64_t places_ = 0;
    float first_ = 0, step_ = 1, per_step_ = 1; ///< the first is in steps
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_LATTICE_HPP
