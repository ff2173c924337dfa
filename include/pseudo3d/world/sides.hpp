// Part of world.hpp: the shape of the ground beside and under a section of road, as plain data.

#ifndef PSEUDO3D_WORLD_SIDES_HPP
#define PSEUDO3D_WORLD_SIDES_HPP

#include "../walls/builder.hpp"

namespace pseudo3d {

inline constexpr float max_bank = 60;         ///< in degrees, either way
inline constexpr int max_profile_points = 16; ///< in one Side

/// A point of the ground beside the road.
struct ProfilePoint {
    float offset = 1; ///< outward from the middle of the carriageway, in half-widths; 1 or more
    float height = 0; ///< above that edge of the road, in world units
    friend bool operator==(const ProfilePoint&, const ProfilePoint&) = default;
};

/// Water that covers all the ground below it, out to the horizon.
struct Sea {
    float level = -2000;                    ///< a world height, which is 0 where the first stage starts
    Color color{42, 127, 208};              ///< of the water
    std::optional<GroundTexture> texture{}; ///< its `across` counts the repeats in a half-width
    friend bool operator==(const Sea&, const Sea&) = default;
};

/// The ground on one side of the road. It grows over the first quarter of its section and flattens over the last,
/// unless the neighbour there has the same.
struct Side {
    std::vector<ProfilePoint> ground{};     ///< outward from the kerb; it is level beyond the last
    std::optional<Sea> sea{};               ///< over whatever of that is low enough
    std::optional<Color> rock{};            ///< shows in place of the look's ground where that is steep
    std::optional<GroundTexture> texture{}; ///< shows there too; its `across` counts the repeats between two points
    float roughness = 0;                    ///< the fraction by which its heights vary along the road, 0 to 1
    friend bool operator==(const Side&, const Side&) = default;
};

/// Carries the road over a valley: the ground under it and on both sides sinks away, eased as a Side is.
struct Bridge {
    float depth = 5000;         ///< of the valley
    std::optional<Sea> water{}; ///< in the valley, unless a side has a sea, which then flows under the bridge
    float offset = 1.4f;        ///< of each edge of the deck; 1 or more
    float thickness = 600;      ///< of the deck
    float parapet = 420;        ///< its height; 0 for none
    int pier_segments = 16;     ///< from one pier to the next
    Color color{214, 206, 192}; ///< of its stone
    std::optional<GroundTexture> texture{}; ///< on the deck's sides, the piers and the parapets
    std::optional<GroundTexture> railing{}; ///< in place of the parapets' stone; it may have holes
    friend bool operator==(const Bridge&, const Bridge&) = default;
};

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_SIDES_HPP
