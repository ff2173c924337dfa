// Part of walls.hpp: strips and panels as data, and finding those on a stretch of road.

#ifndef PSEUDO3D_WALLS_DATA_HPP
#define PSEUDO3D_WALLS_DATA_HPP

#include "../detail/intervals.hpp"
#include "../road.hpp"

namespace pseudo3d {

inline constexpr int max_strips = 1'048'576;  ///< in one Walls; and as many panels
inline constexpr int max_strips_abreast = 64; ///< on any one segment

/// A point of the road's cross-section.
struct Knot {
    float offset = 0; ///< in half-widths, as in Position
    float lift = 0;   ///< above the road, in world units; 0 or more
    Anchor anchor = Anchor::center_line;
    float hump = 0; ///< more lift, for terrain: it grows in from a strip's ends and is made rough. Panels have none.
};

/// An image that repeats over a strip on the ground, in true perspective. Its top row comes first along the track.
struct GroundTexture {
    int id = 0;
    float across = 1;    ///< repeats from the strip's first knot to its second
    float length = 1000; ///< of one repeat, along the track
    /// The size of its finest detail along the track. Where a row of pixels covers about that much, the image gives
    /// way to the strip's colours, so that it cannot flicker.
    float grain = 100;
};

/// The line between two knots, swept from z = `from` to `to`. On a loop `to` may be up to a lap past `from`.
/// Where strips lie in one plane, the later one is on top.
struct Strip {
    double from = 0, to = 0;
    Knot first{}, second{};
    /// They alternate along the track; with `roughness`, each stripe is a random blend. Off the ground, each should
    /// be opaque or clear: pieces overlap by a pixel, so that no seam shows.
    Stripes colors{white, white};
    int stripe_segments = 3;
    std::optional<GroundTexture> texture{}; ///< over the colours; only for a strip on the ground
    float taper = 0;                        ///< the length over which humps grow at each end
    float roughness = 0;                    ///< the share by which humps vary from stripe to stripe, 0 to 1
    /// It shows only to the left of the line from first to second, looking along z: from above, if that runs right.
    bool one_sided = false;
    bool cuts_sprites = false; ///< those that stand beside it, where they would reach through it

    [[nodiscard]] bool on_ground() const { return first.lift + first.hump + second.lift + second.hump == 0; }
};

/// A flat convex shape that stands across the track: a post, a tunnel's face, the end of a building. Of those
/// at one z, the later is on top.
struct Panel {
    double z = 0;
    std::array<Knot, 4> knots{}; ///< in order around it
    Color color = white;
};

/// The strips and panels of one Track, made by WallsBuilder. It never changes, so threads can share it.
class Walls {
public:
    /// None at all.
    Walls() = default;

    /// Strips in the order given, and panels in order of z.
    [[nodiscard]] std::span<const Strip> strips() const { return strips_; }
    [[nodiscard]] std::span<const Panel> panels() const { return panels_; }

    /// The length of the Track that they were built for.
    [[nodiscard]] double length() const { return length_; }

    /// Calls `visit(strip, z)` for each strip that reaches between `from` and `to`, which lie on the track. `z` is
    /// what to add to those to match the strip: a lap, where it has run past the lap line, and otherwise 0.
    template <std::invocable<const Strip&, double> Visit>
    void for_each_strip(double from, double to, Visit visit) const {
        for (const double lap : {0.0, length_}) {
            reaches_.for_each(from + lap, to + lap, [&](const auto& found) {
                if (found.to > from + lap && found.from < to + lap) visit(strips_[found.index], lap);
            });
        }
    }

private:
    friend class WallsBuilder;

    Walls(std::vector<Strip> strips, std::vector<Panel> panels, double length)
        : strips_{std::move(strips)}, panels_{std::move(panels)}, length_{length} {
        std::vector<detail::Intervals::Interval> reaches;
        reaches.reserve(strips_.size());
        for (const Strip& strip : strips_) reaches.push_back({strip.from, strip.to, reaches.size()});
        reaches_ = detail::Intervals{std::move(reaches)};
    }

    std::vector<Strip> strips_;
    std::vector<Panel> panels_;
    detail::Intervals reaches_;
    double length_ = 0;
};

/// The walls of one of several Tracks that make a road, and the road's z at which that Track starts.
struct WallsAt {
    const Walls* walls = nullptr;
    double start = 0;
};

/// What the paint functions take: one Track's Walls, or a span or vector of WallsAt. It refers to them.
class WallsInView {
public:
    WallsInView(const Walls& walls) : one_{&walls} {}
    template <std::convertible_to<std::span<const WallsAt>> Many>
    WallsInView(const Many& many) : many_{many} {}

    /// The walls at the `z` of a Slice, with the start that they have on that lap; null walls if there are none.
    [[nodiscard]] WallsAt at(const Frame& frame, double z) const {
        const double on_lap = frame.lap_length() > 0 ? wrap(z, frame.lap_length()) : z;
        for (const WallsAt& each : one_.walls != nullptr ? std::span{&one_, 1} : many_)
            if (each.walls != nullptr && within(on_lap - each.start, 0, each.walls->length()))
                return {each.walls, each.start + (z - on_lap)};
        return {};
    }

private:
    WallsAt one_;
    std::span<const WallsAt> many_;
};

namespace walls_detail {

/// A strip near some z, and the road's z at which the strip's own z is 0.
struct Found {
    const Strip* strip;
    double start;
};

/// The strips on or off the ground between two of the road's z, in the order given.
class Nearby {
public:
    void find(const WallsAt& at, double from, double to, bool on_ground) {
        count_ = 0;
        if (at.walls == nullptr) return;
        from = std::max<double>(from - at.start, 0);
        to = std::min<double>(to - at.start, at.walls->length());
        at.walls->for_each_strip(from, to, [&](const Strip& strip, double lap) {
            if (strip.on_ground() != on_ground || count_ == found_.size()) return;
            std::size_t place = count_++;
            for (; place > 0 && found_[place - 1].strip > &strip; --place) found_[place] = found_[place - 1];
            found_[place] = {&strip, at.start - lap};
        });
    }

    [[nodiscard]] const Found* begin() const { return found_.data(); }
    [[nodiscard]] const Found* end() const { return found_.data() + count_; }

private:
    std::array<Found, max_strips_abreast> found_{};
    std::size_t count_ = 0;
};

} // namespace walls_detail
} // namespace pseudo3d

#endif // PSEUDO3D_WALLS_DATA_HPP
