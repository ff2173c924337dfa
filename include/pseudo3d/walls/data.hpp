// Part of walls.hpp: the two kinds of surface, strips and panels, and finding those on a stretch of road.

#ifndef PSEUDO3D_WALLS_DATA_HPP
#define PSEUDO3D_WALLS_DATA_HPP

#include "../detail/carriageways.hpp"
#include "../detail/intervals.hpp"
#include "../road.hpp"

namespace pseudo3d {

inline constexpr int max_strips = 1'048'576;  ///< in one Walls; and as many panels
inline constexpr int max_strips_abreast = 64; ///< on any one segment

/// A point of the road's cross-section.
struct Knot {
    float offset = 0;                    ///< in half-widths, as in Position
    float lift = 0;                      ///< above the ground, in world units; 0 or more
    Anchor anchor = Anchor::center_line; ///< as in Position
    float hump = 0; ///< more lift, for terrain: it grows in from a strip's ends and is made rough. Panels have none.
    /// Where the ground has a shape, this is the offset at which it is measured, if not the knot's own. The knots of a
    /// roof share one, so that it stays level over a slope. 0 is the middle of the whole road, on any anchor.
    std::optional<float> base{};
    /// How far it hangs under the deck of a bridge, in world units; it stops at the ground or the water.
    float depth = 0;

    [[nodiscard]] bool on_ground() const { return lift + hump + depth == 0; }
    friend bool operator==(const Knot&, const Knot&) = default;
};

/// An image that repeats over the ground or any other surface, in true perspective. On a level strip its top is
/// farthest along the track. On any other it stands upright, and reads from left to right as seen from the road.
struct GroundTexture {
    int id = 0;          ///< which image
    float across = 1;    ///< repeats from a strip's first knot to its second, or from a panel's left to its right
    float length = 1000; ///< of one repeat, in world units: along the track on a strip, and upward on a panel
    /// The size of its finest detail along that length. Where a pixel covers about that much, the image gives way to
    /// the surface's colours, so that it cannot flicker.
    float grain = 100;
    Color tint = white;        ///< multiplies the image's colours
    std::optional<int> glow{}; ///< as Image::glow
    friend bool operator==(const GroundTexture&, const GroundTexture&) = default;
};

/// The part that a Strip plays in a tunnel.
enum class TunnelPart : std::uint8_t {
    none,
    lining, ///< it has the tunnel's light, and meets other strips on every side
    lamp,   ///< it hangs inside the lining
    hill,   ///< it cannot be seen from inside
};

/// The line between two knots, swept from z = `from` to `to`. On a loop `to` may be up to a lap past `from`.
/// Where strips lie in one plane, the later one is on top.
struct Strip {
    /// Along the track. In a level they count from the start of its section, and a `to` of 0 is that section's end.
    double from = 0, to = 0;
    Knot first{}, second{}; ///< the ends of the line
    /// They alternate along the track; with `roughness`, each stripe is a random blend.
    Stripes colors{white, white};
    int stripe_segments = 3;                ///< the length of each stripe
    std::optional<GroundTexture> texture{}; ///< over the colours, which can be clear for a fence with holes
    float taper = 0;                        ///< the length over which humps grow at each end
    float roughness = 0;                    ///< the fraction by which humps vary from stripe to stripe, 0 to 1
    /// It shows only to the left of the line from first to second, looking along z: from above, if that runs right.
    bool one_sided = false;
    bool cuts_sprites = false; ///< a sprite that stands beside it is cut where it would reach through
    bool solid = true;         ///< a car hits whatever of it is off the ground and lower than the car's roof
    TunnelPart tunnel_part = TunnelPart::none; ///< for the light, if it belongs to a tunnel
    std::array<float, 2> glow{};               ///< how much of each of `colors` shows with no light on it, 0 to 1

    [[nodiscard]] bool on_ground() const { return first.on_ground() && second.on_ground(); }
    [[nodiscard]] bool hangs() const { return first.depth + second.depth > 0; }
    friend bool operator==(const Strip&, const Strip&) = default;
};

/// The side from which a Panel can be seen.
enum class PanelSide : std::uint8_t { both, before, beyond }; ///< from lower z, or from greater

/// A flat convex shape that stands across the track: a post, a tunnel's face, the end of a building. Of those
/// at one z, the later is on top. One that reaches from the inner side of one carriageway to that of the other is there
/// only where they leave room for it.
struct Panel {
    double z = 0;                           ///< along the track, or in a level from the start of its section
    std::array<Knot, 4> knots{};            ///< in order around it
    Color color = white;                    ///< of the whole shape
    bool solid = true;                      ///< as in Strip
    std::optional<GroundTexture> texture{}; ///< over the colour
    float glow = 0;                         ///< as in Strip
    PanelSide seen_from = PanelSide::both;  ///< from the other side it is not drawn
};

namespace detail {

/// Whether a panel reaches from the inner side of one carriageway to that of the other.
[[nodiscard]] inline bool between_roads(const Panel& panel) {
    const auto inner = [](const Knot& knot) { return knot.anchor == anchor_beside(-knot.offset); };
    return inner(panel.knots[0]) && inner(panel.knots[2]) && panel.knots[0].anchor != panel.knots[2].anchor;
}

/// Whether a panel is there at all, where the road is like `road`.
[[nodiscard]] inline bool has_room(const Panel& panel, const Segment& road) {
    if (!between_roads(panel)) return true;
    const float reach = (std::abs(panel.knots[0].offset) + std::abs(panel.knots[2].offset)) * road.half_width;
    return separation(road) > reach;
}

} // namespace detail

/// The inside of a tunnel, which has a light of its own and a ceiling for the camera to stay under.
struct Bore {
    double from = 0, to = 0;      ///< along the track
    float offset = 0, height = 0; ///< of its walls, and of their top
    Color light = white;          ///< as in Tunnel
    bool open = false;            ///< it is only a level roof, as under an overpass, and has no walls or light
    float ceiling = height;       ///< of the top of its vault
    bool pools = false;           ///< its light is brightest under each of its lamps
};

/// The strips and panels of one Track, made by WallsBuilder. It never changes, so threads can share it.
class Walls {
public:
    /// None at all.
    Walls() = default;

    /// Strips in the order given, and panels in order of z.
    [[nodiscard]] std::span<const Strip> strips() const& { return strips_; }
    [[nodiscard]] std::span<const Panel> panels() const& { return panels_; }
    void strips() const&& = delete;
    void panels() const&& = delete;

    /// The length of the Track that they were built for.
    [[nodiscard]] double length() const { return length_; }

    /// Calls `visit(strip, z)` for each strip that reaches between `from` and `to`, which lie on the track. `z` is
    /// what to add to those to match the strip: a lap, where it has run past the lap line, and otherwise 0.
    template <std::invocable<const Strip&, double> Visit>
    void for_each_strip(double from, double to, Visit visit) const {
        for_each(strips_, strip_reaches_, from, to, visit);
    }

    /// The same for the insides of tunnels.
    template <std::invocable<const Bore&, double> Visit>
    void for_each_bore(double from, double to, Visit visit) const {
        for_each(bores_, bore_reaches_, from, to, visit);
    }

    /// The panels with a z from `from` up to, but not at, `to`.
    [[nodiscard]] std::span<const Panel> panels_between(double from, double to) const& {
        const auto before = [this](double z) {
            return detail::count_leading(panels_.data(), panels_.size(), [z](auto& panel) { return panel.z < z; });
        };
        return panels().first(before(std::max<double>(from, to))).subspan(before(from));
    }
    void panels_between(double from, double to) const&& = delete;

    /// The z before `z` and the z after it at which a strip starts or ends; -1e300 and 1e300 where there is none.
    [[nodiscard]] std::array<double, 2> ends_around(double z) const {
        const std::size_t count = detail::count_leading(ends_.data(), ends_.size(), [z](double at) { return at <= z; });
        return {count > 0 ? ends_[count - 1] : -1e300, count < ends_.size() ? ends_[count] : 1e300};
    }

private:
    friend class WallsBuilder;

    Walls(std::vector<Strip> strips, std::vector<Panel> panels, std::vector<Bore> bores, double length)
        : strips_{std::move(strips)}, panels_{std::move(panels)}, bores_{std::move(bores)}, strip_reaches_{strips_},
          bore_reaches_{bores_}, length_{length} {
        for (const Strip& strip : strips_)
            ends_.insert(ends_.end(), {strip.from, strip.to > length ? strip.to - length : strip.to});
        std::sort(ends_.begin(), ends_.end());
    }

    template <class Item, class Visit>
    void for_each(const std::vector<Item>& items, const detail::Intervals& reaches, double from, double to,
                  Visit& visit) const {
        for (const double lap : {0.0, length_}) {
            reaches.for_each(from + lap, to + lap, [&](const auto& found) {
                if (found.to > from + lap && found.from < to + lap) visit(items[found.index], lap);
            });
        }
    }

    std::vector<Strip> strips_;
    std::vector<Panel> panels_;
    std::vector<Bore> bores_;
    detail::Intervals strip_reaches_, bore_reaches_;
    std::vector<double> ends_;
    double length_ = 0;
};

namespace detail {

/// The walls on one stretch of a road. All three places are given as the road's z.
struct PlacedWalls {
    const Walls* walls = nullptr;
    double origin = 0;       ///< where the walls' own z is 0
    double from = 0, to = 0; ///< the stretch
};

/// Gives the walls at any z of a Frame.
template <class F>
concept WallsFinder = std::is_invocable_r_v<PlacedWalls, const F&, double>;

/// A strip, and the road's z at which the strip's own z is 0.
struct PlacedStrip {
    const Strip* strip = nullptr;
    double origin = 0;
};

/// The strips that are either on the ground or off it between two of the road's z, in the order given.
class NearbyStrips {
public:
    void find(const PlacedWalls& at, double from, double to, bool on_ground) {
        count_ = 0;
        from = std::max<double>(from - at.origin, 0);
        to = std::min<double>(to - at.origin, at.walls->length());
        if (from >= to) return;
        at.walls->for_each_strip(from, to, [&](const Strip& strip, double lap) {
            if (strip.on_ground() != on_ground || count_ == found_.size()) return;
            std::size_t place = count_;
            for (; place > 0 && found_[place - 1].strip > &strip; --place) found_[place] = found_[place - 1];
            found_[place] = {&strip, at.origin - lap};
            ++count_;
        });
    }

    [[nodiscard]] const PlacedStrip* begin() const { return found_.data(); }
    [[nodiscard]] const PlacedStrip* end() const { return found_.data() + count_; }

private:
    std::array<PlacedStrip, max_strips_abreast> found_{};
    std::size_t count_ = 0;
};

/// From 0 to 1, and always the same for the same two numbers.
[[nodiscard]] inline float scatter(std::int64_t first, std::int64_t second) {
    auto bits = static_cast<std::uint32_t>(first) * 0x9e37'79b1U + static_cast<std::uint32_t>(second) * 0x85eb'ca6bU;
    bits = (bits ^ (bits >> 15U)) * 0x2c1b'3c6dU;
    bits = (bits ^ (bits >> 13U)) * 0x297a'2d39U;
    return static_cast<float>(static_cast<int>(bits >> 16U)) * (1.0f / 65535);
}

} // namespace detail
} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_DATA_HPP
