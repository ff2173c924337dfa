// Part of walls.hpp: guardrails, cliffs, tunnels, buildings and overpasses, as plain data.
//
// In each, `from` and `to` are as in Strip. An offset is measured from the carriageway on its own side, so that a wall
// stays outside a road that forks. A texture lies over the feature's colour, which shows in its place from far away.

#ifndef PSEUDO3D_WALLS_FEATURES_HPP
#define PSEUDO3D_WALLS_FEATURES_HPP

#include "data.hpp"

namespace pseudo3d {

/// A steel rail on posts, or a fence.
struct Guardrail {
    /// Along the track. In a level they count from the start of its section, and a `to` of 0 is that section's end.
    double from = 0, to = 0;
    float offset = 1.25f;           ///< in half-widths; negative on the left
    float height = 330;             ///< of its top
    Color color{226, 232, 240};     ///< of the steel
    int post_segments = 3;          ///< from one post to the next
    std::optional<Anchor> anchor{}; ///< the carriageway that its offset is measured from, if not that on its own side
    std::optional<GroundTexture> texture{}; ///< in place of the rail and its posts; it may have holes
    friend bool operator==(const Guardrail&, const Guardrail&) = default;
};

/// A rock face that rises from the ground at its ends and leans away from the road.
struct Cliff {
    /// Along the track. In a level they count from the start of its section, and a `to` of 0 is that section's end.
    double from = 0, to = 0;
    float offset = 1.4f;                    ///< of its foot
    float height = 6000;                    ///< of its top
    Color rock{186, 146, 112};              ///< the colour of its face
    Color top{104, 168, 78};                ///< that of the land above
    std::optional<GroundTexture> texture{}; ///< on each of the four ledges of its rock
    friend bool operator==(const Cliff&, const Cliff&) = default;
};

/// A lit bore through a hill, with a mouth at each end.
struct Tunnel {
    /// Along the track. In a level they count from the start of its section, and a `to` of 0 is that section's end.
    double from = 0, to = 0;
    float offset = 1.3f;                    ///< of each wall, above 0
    float height = 3000;                    ///< of the ceiling
    float hill = 6000;                      ///< how far the hill rises above the mouth
    Color wall{150, 122, 104};              ///< the colour inside
    Color lamp{255, 214, 130};              ///< of the row of lamps along each wall; a clear one leaves them out
    Color rock{186, 146, 112};              ///< around the mouths
    Color top{104, 168, 78};                ///< the colour of the hill
    Color light{196, 166, 146};             ///< in which a View shows all that is inside, by day and by night
    std::optional<GroundTexture> texture{}; ///< on each wall, between its kerb and the vault
    friend bool operator==(const Tunnel&, const Tunnel&) = default;
};

/// The outside of a building.
struct Facade {
    Color wall{236, 150, 140}; ///< its colour
    /// In place of the bands of windows. Its `across` counts the repeats up one floor, and its `length` is stretched a
    /// little so that whole repeats fit each wall.
    std::optional<GroundTexture> texture{};
    friend bool operator==(const Facade&, const Facade&) = default;
};

/// A box beside the road with a band of windows on each floor, or a row of them.
struct Building {
    /// Along the track. In a level they count from the start of its section, and a `to` of 0 is that section's end.
    double from = 0, to = 0;
    float offset = 1.9f;                  ///< of its front
    float depth = 2.1f;                   ///< from its front to its back, in half-widths
    int floors = 4;                       ///< 1 to 24
    float floor_height = 900;             ///< of each
    Color wall{236, 150, 140};            ///< the colour of its sides
    Color window{255, 232, 160};          ///< that of the bands on them
    double every = 0;                     ///< from the start of one of a row to that of the next; 0 for one alone
    float gap = 0.2f;                     ///< the fraction of `every` that lies between two; 0 to 0.9
    int variety = 0;                      ///< each has up to this many floors more or fewer, at random; 0 to 24
    std::vector<Facade> facades{};        ///< each takes one of these at random, in place of `wall`
    std::optional<GroundTexture> shops{}; ///< on the ground floor, as in Facade
    friend bool operator==(const Building&, const Building&) = default;
};

/// A viaduct on columns that crosses above the road. It stays level, whatever the ground does.
struct Overpass {
    /// Along the track. In a level they count from the start of its section, and a `to` of 0 is that section's end.
    double from = 0, to = 0;
    float offset = 1.6f;                    ///< of the nearest column on each side
    float height = 2600;                    ///< of its underside
    float thickness = 900;                  ///< from there to the top of its parapet
    Color color{206, 200, 190};             ///< of its deck and columns
    std::optional<GroundTexture> texture{}; ///< on its faces and columns; `across` counts the repeats in a half-width
    std::optional<int> sign{};              ///< an image on each face, over each carriageway
    friend bool operator==(const Overpass&, const Overpass&) = default;
};

namespace detail {

/// One side of the inside of a tunnel, from the ground up, in fractions of its offset and its height.
inline constexpr std::array<Point, 5> tunnel_side{{{1, 0}, {1, 0.2f}, {1, 0.62f}, {0.8f, 0.87f}, {0.42f, 1}}};

/// `color` on a face that gets a fraction `light` of the full sun.
[[nodiscard]] inline Color shaded(Color color, float light) { return mix(Color{10, 12, 34, color.a}, color, light); }

[[nodiscard]] inline std::optional<GroundTexture> shaded(std::optional<GroundTexture> texture, float light) {
    if (texture) texture->tint = shaded(texture->tint, light);
    return texture;
}

/// A knot `out` half-widths further from the road than `offset`.
[[nodiscard]] inline Knot beside(float offset, float out, float lift, float hump = 0) {
    return {offset < 0 ? offset - out : offset + out, lift, anchor_beside(offset), hump};
}

} // namespace detail
} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_FEATURES_HPP
