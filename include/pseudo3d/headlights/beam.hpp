// Part of headlights.hpp: the long beam, which lies in the world and lights all that it reaches alike.

#ifndef PSEUDO3D_HEADLIGHTS_BEAM_HPP
#define PSEUDO3D_HEADLIGHTS_BEAM_HPP

#include "glow.hpp"
#include "nightfall.hpp"

namespace pseudo3d {

/// Lengths are in world units, from 1 to max_size.
struct BeamOptions {
    Color ambient = ambient_light(); ///< the light outside the beam
    Color color{255, 248, 222};      ///< the light at full brightness; never darker than the ambient
    float intensity = 1;             ///< 0 is off; 0 to 1
    float yaw = 0;                   ///< to the right of the road's own direction; -60 to 60
    float range = 14'000;            ///< how far ahead it reaches
    float spread = 45;               ///< from its axis to its edge; 0 to 80
    float half_width = 500;          ///< at the lamps
    float height = 450;              ///< of the lamps above the position given; lower lamps see less far over a crest
};

/// The beam across the road at one z.
struct BeamSlice {
    float x = 0, half_width = 1; ///< in world units, from the centre line
    float peak = 0;              ///< the brightness at `x`

    /// The brightness at another x: level over the middle quarter, and falling softly to 0 at each edge.
    [[nodiscard]] float at(float other) const {
        return peak * std::min<float>(1.138f * headlights_detail::bell((other - x) / half_width), 1);
    }
};

namespace detail {

/// The shape of a beam, seen from above.
struct Cone {
    float x = 0, range = 1, half_width = 1;
    float drift = 0, widening = 0; ///< of its middle and of its half-width, for each unit along

    Cone() = default;
    explicit Cone(const BeamOptions& options)
        : range{limited(options.range, 1, max_size)}, half_width{limited(options.half_width, 1, max_size)},
          drift{std::tan(radians(limited(options.yaw, -60, 60)))},
          widening{std::tan(radians(limited(options.spread, 0, 80)))} {}

    /// At full intensity, and where nothing hides it.
    [[nodiscard]] BeamSlice at(float along) const {
        const float gone = along / range;
        return {x + drift * along, half_width + widening * along,
                smoothstep(gone * 16) * smoothstep(1.12f * (1 - gone))};
    }
};

} // namespace detail

/// The light of one frame: the ambient, and one car's long beam.
class Beam {
public:
    /// From `lamps`, ahead along `road`, which it does not keep. It runs straight in track space, so it follows bends.
    template <Road R>
    Beam(const R& road, const Position& lamps, const BeamOptions& options = {})
        : ambient_{options.ambient}, color_{std::max<std::uint8_t>(options.color.r, ambient_.r),
                                            std::max<std::uint8_t>(options.color.g, ambient_.g),
                                            std::max<std::uint8_t>(options.color.b, ambient_.b)},
          z_{limited(lamps.z, -1e15, 1e15)}, lap_{lap_length(road)}, intensity_{limited(options.intensity, 0, 1)},
          cone_{options} {
        const Segment start = segment_at(road, z_);
        cone_.x = start.x_at(limited(lamps.offset, -max_offset, max_offset), lamps.anchor);
        const float eye = start.height + limited(lamps.lift, 0, max_size) + limited(options.height, 1, max_size);
        penumbra_ = limited(options.height, 1, max_size) / 3;
        float horizon = -1e15f; // the steepest sight line to the ground so far
        samples_[0] = {start};
        for (std::size_t i = 1; i < samples_.size(); ++i) {
            const float along = cone_.range * static_cast<float>(i) / steps;
            const Segment ground = segment_at(road, z_ + along);
            horizon = std::max<float>(horizon, (ground.height - eye) / along);
            samples_[i] = {ground, eye + horizon * along - ground.height};
        }
    }

    /// The beam at `z`, `lift` above the road. It is dark behind the lamps, out of range, and in a crest's shadow.
    [[nodiscard]] BeamSlice slice(double z, float lift = 0) const { return slice_at(along_to(z), lift); }

    /// From 0, where there is only the ambient light, to 1.
    [[nodiscard]] float brightness(const Position& where) const {
        const float along = along_to(where.z);
        if (along <= 0) return 0;
        const auto [index, t] = locate(along);
        const float offset = limited(where.offset, -max_offset, max_offset);
        const auto x = [&](const Sample& sample) { return sample.ground.x_at(offset, where.anchor); };
        return slice_at(along, where.lift).at(mix(x(samples_[index]), x(samples_[index + 1]), t));
    }

    /// The light at a brightness of 0 to 1.
    [[nodiscard]] Color light(float brightness) const { return mix(ambient_, color_, brightness); }

    /// A day colour or a tint, as it is lit at `where`. Its opacity is kept.
    [[nodiscard]] Color operator()(const Position& where, Color color) const {
        return multiplied(color, light(brightness(where)));
    }

private:
    static constexpr std::size_t steps = 64;

    struct Sample {
        Segment ground{};
        float shadow = 0; ///< its depth over the ground
    };

    /// How far `z` is ahead of the lamps; 0 if it is out of range.
    [[nodiscard]] float along_to(double z) const {
        if (!is_finite(z)) return 0;
        double along = z - z_;
        if (lap_ > 0 && (along < 0 || along >= lap_)) along = wrap(along, lap_);
        return along > 0 && along < cone_.range ? static_cast<float>(along) : 0;
    }

    [[nodiscard]] std::pair<std::size_t, float> locate(float along) const {
        const float place = along / cone_.range * steps;
        const int index = std::min<int>(static_cast<int>(place), steps - 1);
        return {static_cast<std::size_t>(index), place - static_cast<float>(index)};
    }

    [[nodiscard]] BeamSlice slice_at(float along, float lift) const {
        BeamSlice result = cone_.at(along);
        if (along <= 0) return result;
        const auto [index, t] = locate(along);
        const float shadow = mix(samples_[index].shadow, samples_[index + 1].shadow, t) - limited(lift, 0, max_size);
        result.peak *= intensity_ * smoothstep(1 - shadow / penumbra_);
        return result;
    }

    Color ambient_, color_;
    double z_, lap_;
    float intensity_;
    detail::Cone cone_;
    float penumbra_ = 1;
    std::array<Sample, steps + 1> samples_{};
};

} // namespace pseudo3d

#endif // PSEUDO3D_HEADLIGHTS_BEAM_HPP
