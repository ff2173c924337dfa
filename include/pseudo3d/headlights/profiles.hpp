// Part of headlights.hpp: where a car's lamps are in each of its poses, and what they throw, as plain data.

#ifndef PSEUDO3D_HEADLIGHTS_PROFILES_HPP
#define PSEUDO3D_HEADLIGHTS_PROFILES_HPP

#include "../detail/fields.hpp"

namespace pseudo3d {

inline constexpr float max_swivel = 8; ///< degrees: the pose owns the large turn

/// How far to the right a sprite is drawn turned. A left-hand pose is the same sprite, mirrored.
enum class Turn : std::uint8_t { center, medium, strong };

/// The slope for which a sprite is drawn.
enum class Incline : std::uint8_t { level, downhill, uphill };

/// The size of a glow, in heights of the viewport; each 0.0001 to 10.
struct LampFootprint {
    float reach = 0.098f;          ///< its length
    float near_padding = 0.014f;   ///< how far it spreads round each lamp
    float far_half_width = 0.125f; ///< at its far end
};

/// How the light is spread over a LampFootprint. Each is a fraction from 0 to 1 unless it says otherwise.
struct LampOptics {
    float far_intensity = 1;      ///< of the lamp on the outside of the turn
    float far_reach = 1;          ///< of that lamp
    float fill_yaw = 0;           ///< of the corner fill, past the beam's axis; 0 to 90 degrees
    float fill_reach = 0;         ///< of the corner fill
    float fill_intensity = 0;     ///< of the corner fill
    float core_intensity = 1;     ///< of the bright shaft from each lamp
    float spill_intensity = 0.3f; ///< of the soft light round those
    float core_width = 0.55f;     ///< at its far end, as a fraction of the spill's
    float toe_in = 0.28f;     ///< the fraction of its offset from the pair's middle by which a core turns in; 0 to 0.28
    float fade_from = 0.68f;  ///< the fraction of its reach at which a core starts to fade
    float swivel_from = 0.3f; ///< the fraction of the reach that never swivels
};

/// The lamps of one sprite, drawn heading straight on or to the right.
struct LampProfile {
    /// The car's own left lamp and then its right one, hidden or not, in fractions of the image from its top left.
    std::array<Point, 2> anchors{{{0.3f, 0.42f}, {0.7f, 0.42f}}};
    float yaw = 0;             ///< the way that the car points in the image; 0 to 90
    float swivel = 0;          ///< how much further the beam turns at full steering; 0 to max_swivel
    LampFootprint footprint{}; ///< how large the glow is
    LampOptics optics{};       ///< how its light is spread
};

/// The profile of a typical car, seen from behind.
[[nodiscard]] constexpr LampProfile default_lamp_profile(Turn turn, Incline incline) {
    const auto pick = [incline](float level, float downhill, float uphill) {
        return incline == Incline::level ? level : incline == Incline::downhill ? downhill : uphill;
    };
    LampProfile profile{.footprint = {pick(0.098f, 0.105f, 0.084f), 0.014f, pick(0.125f, 0.14f, 0.115f)}};
    if (turn == Turn::center) return profile;
    if (turn == Turn::medium) {
        profile = {{{{0.62f, 0.37f}, {0.88f, 0.41f}}}, 42, 4};
        profile.footprint = {pick(0.135f, 0.145f, 0.115f), 0.014f, pick(0.09f, 0.1f, 0.08f)};
        profile.optics = {0.65f, 0.9f, 7, 0.55f, 0.2f};
    } else {
        profile = {{{{0.86f, 0.34f}, {0.94f, 0.42f}}}, 78, 8};
        profile.footprint = {pick(0.13f, 0.14f, 0.11f), 0.014f, pick(0.065f, 0.075f, 0.055f)};
        profile.optics = {0.35f, 0.82f, 12, 0.65f, 0.3f};
    }
    for (Point& anchor : profile.anchors) anchor.y -= pick(0, 0.03f, 0.03f);
    return profile;
}

inline constexpr std::array all_turns{Turn::center, Turn::medium, Turn::strong};
inline constexpr std::array all_inclines{Incline::level, Incline::downhill, Incline::uphill};

/// A car's nine profiles. Each starts as its default_lamp_profile(); change what differs.
class CarLamps {
public:
    constexpr CarLamps() {
        for (const Turn turn : all_turns)
            for (const Incline incline : all_inclines) at(turn, incline) = default_lamp_profile(turn, incline);
    }

    /// A turn or incline that has no name counts as the last.
    [[nodiscard]] constexpr LampProfile& at(Turn turn, Incline incline) & { return profiles_[index(turn, incline)]; }
    [[nodiscard]] constexpr const LampProfile& at(Turn turn, Incline incline) const& {
        return profiles_[index(turn, incline)];
    }
    [[nodiscard]] constexpr LampProfile at(Turn turn, Incline incline) const&& { return at(turn, incline); }

private:
    [[nodiscard]] static constexpr std::size_t index(Turn turn, Incline incline) {
        return 3 * std::min<std::size_t>(static_cast<std::size_t>(turn), 2) +
               std::min<std::size_t>(static_cast<std::size_t>(incline), 2);
    }

    std::array<LampProfile, 9> profiles_{};
};

namespace detail {

template <>
struct Fields<LampFootprint> {
    static constexpr std::string_view name = "LampFootprint";
    static void each(auto field) {
        field("reach", &LampFootprint::reach, Rule{1e-4, 10}, "Its length, in heights of the viewport");
        field("near_padding", &LampFootprint::near_padding, Rule{1e-4, 10}, "How far it spreads round each lamp");
        field("far_half_width", &LampFootprint::far_half_width, Rule{1e-4, 10}, "Half its width at the far end");
    }
};

template <>
struct Fields<LampOptics> {
    static constexpr std::string_view name = "LampOptics";
    static void each(auto field) {
        field("far_intensity", &LampOptics::far_intensity, rules::fraction, "Of the lamp on the outside of the turn");
        field("far_reach", &LampOptics::far_reach, rules::fraction, "Of that lamp");
        field("fill_yaw", &LampOptics::fill_yaw, Rule{0, 90}, "Of the corner fill, past the axis of the beam");
        field("fill_reach", &LampOptics::fill_reach, rules::fraction, "Of the corner fill");
        field("fill_intensity", &LampOptics::fill_intensity, rules::fraction, "Of the corner fill");
        field("core_intensity", &LampOptics::core_intensity, rules::fraction, "Of the shaft from each lamp");
        field("spill_intensity", &LampOptics::spill_intensity, rules::fraction, "Of the wide wash round those");
        field("core_width", &LampOptics::core_width, rules::fraction, "At the far end, as a fraction of the spill's");
        field("toe_in", &LampOptics::toe_in, Rule{0, 0.28}, "How far the cores turn in");
        field("fade_from", &LampOptics::fade_from, rules::fraction,
              "The fraction of its reach at which a core starts to fade");
        field("swivel_from", &LampOptics::swivel_from, rules::fraction, "The fraction of the reach that never swivels");
    }
};

template <>
struct Fields<LampProfile> {
    static constexpr std::string_view name = "LampProfile";
    static void each(auto field) {
        field("anchors", &LampProfile::anchors, rules::any, "The car's own left lamp and its right one");
        field("yaw", &LampProfile::yaw, Rule{0, 90}, "The way that the car points in the image, in degrees");
        field("swivel", &LampProfile::swivel, Rule{0, max_swivel}, "How much further the beam turns at full steering");
        field("footprint", &LampProfile::footprint, rules::any, "The size of the glow");
        field("optics", &LampProfile::optics, rules::any, "How the light is spread over that");
    }
};

} // namespace detail

/// The first fault in `lamps`, as in "strong uphill pose: swivel is 9; allowed: 0 to 8"; empty if there is none.
/// On a slope, a side pose's anchors may on average lie at most 0.01 of the image below those of the level pose.
[[nodiscard]] inline std::string error_in(const CarLamps& lamps) {
    constexpr std::array turns{"center", "medium", "strong"}, inclines{"level", "downhill", "uphill"};
    const auto mean_y = [](const LampProfile& profile) { return (profile.anchors[0].y + profile.anchors[1].y) / 2; };
    for (const Turn turn : all_turns) {
        for (const Incline incline : all_inclines) {
            std::string name = turns[static_cast<std::size_t>(turn)];
            name.append(" ").append(inclines[static_cast<std::size_t>(incline)]).append(" pose");
            Checker checker;
            detail::inspect_fields(checker.item(name), lamps.at(turn, incline));
            const float drop = mean_y(lamps.at(turn, incline)) - mean_y(lamps.at(turn, Incline::level));
            if (turn != Turn::center && drop > 0.010001f)
                checker.fail("anchors are " + Checker::text(std::round(drop * 1e4) / 1e4) +
                             " below the level pose's; allowed: 0.01");
            if (!checker.error().empty()) return checker.error();
        }
    }
    return {};
}

/// `steering`, -1 to 1, moved toward `target` over `seconds`: in about 0.1 s into a turn, and 0.18 s out of one.
[[nodiscard]] inline float ease_steering(float steering, float target, double seconds) {
    steering = limited(steering, -1, 1);
    target = limited(target, -1, 1);
    const bool inward = std::abs(target) > std::abs(steering) || target * steering < 0;
    return ease(steering, target, inward ? 1 / 0.1 : 1 / 0.18, seconds);
}

/// The pose for a steering of -1 to 1: medium from 0.2 to either side, and strong from 0.7.
[[nodiscard]] inline Turn turn_for(float steering) {
    const float amount = std::abs(limited(steering, -1, 1));
    return amount < 0.2f ? Turn::center : amount < 0.7f ? Turn::medium : Turn::strong;
}

/// The pose for a slope_at(): level within 0.08 of flat.
[[nodiscard]] inline Incline incline_for(float slope) {
    slope = limited(slope, -1, 1);
    return slope > 0.08f ? Incline::uphill : slope < -0.08f ? Incline::downhill : Incline::level;
}

} // namespace pseudo3d

#endif // PSEUDO3D_HEADLIGHTS_PROFILES_HPP
