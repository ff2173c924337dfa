// Part of world.hpp: a Level, which is plain data that you can fill in and edit in any order.

#ifndef PSEUDO3D_WORLD_LEVEL_HPP
#define PSEUDO3D_WORLD_LEVEL_HPP

#include "../headlights/nightfall.hpp"
#include "../headlights/profiles.hpp"
#include "../walls/builder.hpp"
#include "lights.hpp"
#include "sides.hpp"
#include "traction.hpp"

#include <functional>
#include <map>

namespace pseudo3d {

inline constexpr int max_stages = 4096;             ///< in a Level, and from one call of Level::generate
inline constexpr int max_ways_in = 16;              ///< to one stage
inline constexpr int max_surfaces = 2 * max_strips; ///< strips and panels in all those stages together

/// A lamp that is part of an image. After dusk it flares, and shows in a wet road. A red one on a car is also a brake
/// light.
struct ImageLamp {
    Point at{0.5f, 0.5f};     ///< in fractions of the image, from its top left
    float ground = 1;         ///< the fraction down the image at which the road lies under it
    float radius = 85;        ///< of its flare, in world units
    Color color{255, 36, 28}; ///< of its flare
    bool behind = false;      ///< it is on the far side, so only the rim of its flare shows
};

/// How a thing looks from another angle.
struct ImageView {
    float angle = 0;     ///< how far it is turned to the right, -180 to 180: 90 shows its right side, and 180 its front
    std::string image{}; ///< a name in Level::images
};

/// What the world needs to know of one of the Painter's images.
struct Image {
    int id = 0;                              ///< the Painter's number for it
    float width = 1000, height = 1000;       ///< in world units
    float pivot = 0.5f;                      ///< the fraction across it that stands at a prop's offset
    Span solid{0, 1};                        ///< the fractions across it that a car hits, such as a trunk; {} for none
    std::vector<ImageLamp> lamps{};          ///< those that are drawn in it
    std::optional<LampProfile> headlights{}; ///< for a car: the glow that it throws on the road in this pose
    std::vector<int> frames{};               ///< ids that are drawn in turn wherever `id` would be, in a texture too
    float frame_seconds = 0.1f;              ///< 0.001 to 1,000,000
    /// The image itself is the view at 0. A View shows the nearest, and mirrors one for an angle that is missing.
    std::vector<ImageView> views{};
    float shadow = 1; ///< the width of its shadow, as a fraction of its own; 0 to 10. See Level::shadows.
    /// The id of an image that is drawn over it in the dark, with no light or tint: clear but for its windows, say. Its
    /// own id makes all of it glow.
    std::optional<int> glow{};
    /// In a level file: its PNG or sprite sheet, and the frame or tag in that. With a file, a width or height of 0
    /// follows the shape of the picture. Only find_art() of level_file.hpp looks at that; until it has, the image is
    /// square.
    std::string file{}, frame{};
    /// As a marking: what it is like to drive on. A Race reports each car that comes on to it, so `{}` makes a trigger.
    std::optional<Traction> traction{};
    /// As a prop: it is not solid, a racer who touches it takes it, and it is back after this many seconds.
    std::optional<float> pickup{};
};

namespace detail {

/// Works out a side that is 0, for a picture that is `shape` times as high as it is wide.
inline void fit_size(Image& image, float shape) {
    if (image.width == 0)
        image.width = image.height == 0 ? Image{}.width : limited(image.height / shape, min_size, max_size);
    if (image.height == 0) image.height = limited(image.width * shape, min_size, max_size);
}

} // namespace detail

// In a section, `at`, `from`, `to` and a Panel's `z` count from the section's start. A `to` of 0 is its end.

/// One prop or marking, or a row of them. From an offset of 1 outward, it is measured from the carriageway on its own
/// side.
struct Scenery {
    std::string image{};   ///< a name in Level::images
    float offset = 0;      ///< as in Position
    double at = 0;         ///< along the road, from the start of its section
    double every = 0;      ///< from one of a row to the next; 0 for one prop alone
    double to = 0;         ///< a row stops short of this
    float scatter = 0;     ///< each stands up to this many half-widths further out, at random
    float scale = 1;       ///< multiplies the image's width and height
    float variety = 0;     ///< each is up to this fraction larger or smaller, at random; 0 to 0.9
    float lift = 0;        ///< of its foot above the ground
    bool mirrored = false; ///< left for right
    Color tint = white;    ///< multiplies the image's colours
};

/// A line across the road at which a race takes the time.
struct Gate {
    enum class Kind : std::uint8_t {
        checkpoint,
        start, ///< in the first stage, at most once. Without one, a race starts where that stage does.
        finish ///< it ends a lap if the road comes round to it again, and otherwise the race
    };
    double at = 0;                ///< along the road, from the start of its section
    Kind kind = Kind::checkpoint; ///< what crossing it does
};

/// A Section of road, and all that lies along it. `lanes`, `oncoming`, `half_width`, `split` and `look` hold until
/// they are set again, in the next stage too. A rail, cliff, tunnel, strip, side or bridge that the next section
/// carries on is one unbroken piece.
struct StageSection {
    int segments = 0;                           ///< its length
    float curve = 0, rise = 0;                  ///< as in Section
    std::optional<int> lanes{};                 ///< as in Section
    std::optional<float> half_width{}, split{}; ///< as in Section
    std::string look{};                         ///< a name in Level::looks
    std::vector<Scenery> props{};               ///< images that stand up
    std::vector<Guardrail> rails{};             ///< steel rails and fences
    std::vector<Cliff> cliffs{};                ///< rock faces
    std::optional<Tunnel> tunnel{};             ///< over the whole road
    std::vector<Building> buildings{};          ///< alone or in rows
    std::vector<Strip> strips{};                ///< walls of your own, along the road
    std::vector<Panel> panels{};                ///< and across it
    std::vector<Gate> gates{};                  ///< where a race takes the time
    float bank = 0;                     ///< in degrees, -60 to 60, eased as `curve` is. Positive lowers the right side.
    Side left{}, right{};               ///< the shape of the ground beside the road
    std::optional<Bridge> bridge{};     ///< under the whole section
    std::vector<Overpass> overpasses{}; ///< roads that cross above
    /// Images that lie on the ground, from `at` on. An image's top is farthest away, and its height is its length.
    std::vector<Scenery> markings{};
    std::vector<LampRow> lamps{}; ///< on posts, or in its tunnel
    /// It runs on from the section before, as on a real road. Its curve changes evenly from that one's (or from 0, if
    /// that is not smooth) to its own, which it keeps to the end; and between two that both climb or fall, the road
    /// does not level out.
    bool smooth = false;
    /// How many of its lanes carry traffic the other way; fewer than all. A fork or a join has none.
    std::optional<int> oncoming{};
    std::vector<Jump> jumps{}; ///< for cars that have gravity
};

/// A run of sections. If it has two next stages, its last `sight` + 60 segments become a fork, or 160 if that is
/// more. Where several roads lead to it, each but the first merges in over 120 of its first segments, from the right.
struct Stage {
    std::string name{};                   ///< by which `next` finds it; no two may be the same
    std::vector<StageSection> sections{}; ///< from its start
    std::vector<std::string> next{};      ///< none ends the race; two make a fork, left and then right
    bool loop = false;                    ///< on a level's only stage, this makes it a circuit
};

/// A layer of the backdrop, and how it changes from day to night.
struct BackdropLayer {
    Backdrop day{};                       ///< its `look` is not used
    std::vector<std::string> looks{};     ///< it shows only under these; under all if there are none
    std::optional<Color> dusk{}, night{}; ///< its tint at those hours; if left out, Nightfall darkens that of the day
    float sinks = 0;                      ///< how much lower it is at night, as for a sun; 0 to 10
    float parallax = 0.05f; ///< the most that it sinks as the road climbs, or rises as the road falls; 0 to 10
};

struct Level {
    std::vector<Stage> stages{};                        ///< the first is the start
    std::map<std::string, Look, std::less<>> looks{};   ///< by the names that sections use
    std::map<std::string, Image, std::less<>> images{}; ///< by the names that props and markings use
    std::vector<BackdropLayer> backdrop{};              ///< far to near
    Theme theme{};                      ///< the first look, kerbs, stripes and fog; it takes no `looks` or `backdrop`
    Nightfall nightfall{.darkness = 0}; ///< the time of day
    float segment_length = 200;         ///< in world units, 0.001 to 1,000,000
    /// In segments, 10 to 10,000: how far a View draws. Forks, traffic and how much road is held all follow from it.
    int sight = 140;
    /// Makes the level endless. Where the stages run out it is asked for more, with a new seed, and must give the same
    /// ones for the same seed. Each list, and `stages` too, must have exactly one stage with no `next`.
    std::function<std::vector<Stage>(std::uint64_t seed)> generate{};
    std::uint64_t seed = 1; ///< from which those seeds come
    float shadows = 0;      ///< how dark the ground is under a car or prop, 0 to 1; 0.5 suits a sunny day
    Weather weather{};      ///< wherever `local_weather` gives none
    /// By name in `looks`: in place of `weather`, under that look. It blends over Theme::blend_segments each way.
    std::map<std::string, Weather, std::less<>> local_weather{};
    std::map<std::string, LookTraction, std::less<>> traction{}; ///< by name in `looks`
    bool keep_left = false;                                      ///< oncoming lanes are on the right, not the left
    Color divider{255, 204, 40};                                 ///< the line beside them; clear for none
    /// In a level file: the bytes of PNGs and sprite sheets that it carries inside itself, by the path that its images
    /// give. Only find_art() of level_file.hpp looks at them.
    std::map<std::string, std::string, std::less<>> files{};
};

/// A well-mixed seed for branch 0, 1, ... of what has `seed`.
[[nodiscard]] constexpr std::uint64_t branch_seed(std::uint64_t seed, std::uint64_t branch) {
    seed += 0x9e37'79b9'7f4a'7c15U * (branch + 1);
    seed = (seed ^ (seed >> 30U)) * 0xbf58'476d'1ce4'e5b9U;
    seed = (seed ^ (seed >> 27U)) * 0x94d0'49bb'1331'11ebU;
    return seed ^ (seed >> 31U);
}

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_LEVEL_HPP
