// Internal to view.hpp and walls.hpp: paints the strips that run through a slab.

#ifndef PSEUDO3D_VIEW_STRIPS_HPP
#define PSEUDO3D_VIEW_STRIPS_HPP

#include "soil.hpp"

namespace pseudo3d::detail {

/// The pixel of a knot, raised by `hump`.
[[nodiscard]] inline Point place(const Cut& cut, const Knot& knot, float hump = 0) {
    const Segment& road = cut.slice.segment;
    const float x = road.x_at(knot.offset, knot.anchor), lift = cut.up * (knot.lift + hump);
    if (cut.contour.shape == nullptr) return {cut.slice.x + cut.slice.across * x, cut.slice.y - lift};
    float ground = knot.base == 0.0f ? 0 : cut.contour.surface(knot.base ? road.x_at(*knot.base, knot.anchor) : x);
    if (knot.depth > 0) ground = std::max<float>(ground - knot.depth, cut.contour.floor(x));
    const Point foot = cut.at({x, ground});
    return {foot.x, foot.y - lift};
}

/// `from`, or if that is inside a hill, the point at which the line from there to `to` comes out.
[[nodiscard]] inline Point unearthed(const Cut& cut, Point from, Point to) {
    const auto buried = [&cut](Point at) { return at.y > cut.at({0, cut.contour.floor(cut.x_of(at))}).y + 0.01f; };
    if (!buried(from)) return from;
    for (int i = 0; i < 20; ++i) {
        const Point middle{(from.x + to.x) / 2, (from.y + to.y) / 2};
        (buried(middle) ? from : to) = middle;
    }
    return to;
}

class WallPainter {
public:
    WallPainter(const Frame& frame, Shader& shader) : frame_{frame}, shader_{shader} {}

    [[nodiscard]] bool empty() const { return count_ == 0; }

    /// Takes up these strips from `start` on.
    void open(const NearbyStrips& nearby, const Cut& start) {
        count_ = 0;
        for (const PlacedStrip& found : nearby) {
            if (found.strip->tunnel_part == TunnelPart::hill && holds_camera(found, nearby)) continue;
            const double period = 2.0 * found.strip->stripe_segments * length_;
            Active& added = strips_[count_];
            added = {found,
                     {},
                     {shared_with_earlier(found, found.strip->first), shared_with_earlier(found, found.strip->second)},
                     static_cast<int>(found.strip->from / length_),
                     0,
                     2 * frame_.stripe_share(period / 4, period / 4, period) - 1,
                     1.0 / found.strip->stripe_segments};
            added.ends = ends(added, start);
            ++count_;
        }
    }

    /// Works out each strip's stripe in the segment whose middle is at `z`. Returns how many segments, from that one
    /// toward the camera, one slab may take in.
    int plan(double z) {
        const bool ahead = frame_.camera().facing == Facing::ahead;
        int most = 6;
        for (Active& each : active()) {
            const Strip& strip = *each.strip;
            const double own = z - each.origin;
            const int along = static_cast<int>(own * per_length_) - each.first_segment;
            const int into = along % strip.stripe_segments;
            each.stripe = along / strip.stripe_segments;
            if (strip.colors[0] != strip.colors[1] || strip.glow[0] != strip.glow[1] || strip.roughness > 0)
                most = std::min<int>(most, ahead ? into + 1 : strip.stripe_segments - into);
            if (strip.taper > 0 && std::min<double>(own - strip.from, strip.to - own) < strip.taper + 3 * length_)
                most = 1;
        }
        return std::max<int>(most, 1);
    }

    /// Makes the facets of a slab, which starts where the last one ended.
    PSEUDO3D_KERNEL void gather(const Slab& slab) {
        const Slice &farther = slab.farther.slice, &nearer = slab.nearer.slice;
        std::size_t count = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            Active& each = strips_[i];
            const Strip& strip = *each.strip;
            Facet& facet = room_[count];
            const auto [first, second] = ends(each, slab.nearer);
            facet.set({first, each.ends[0], each.ends[1], second});
            each.ends = {first, second};
            if (overlap(facet.bounds, slab.open).empty() || (strip.one_sided && facet.faces_away(nearer.across)))
                continue;
            const float share = first_share(each, facet, farther.distance - nearer.distance);
            facet.color = striped(strip.colors, share);
            // The lining's only edges that are seen against anything else are at the mouths.
            const bool deep = strip.tunnel_part == TunnelPart::lining &&
                              within(nearer.z - each.origin, strip.from + length_, strip.to - length_) &&
                              within(farther.z - each.origin, strip.from + length_, strip.to - length_);
            facet.edges = deep ? Edges::hard : Edges::grown;
            facet.inside = strip.tunnel_part == TunnelPart::lining || strip.tunnel_part == TunnelPart::lamp;
            each.finish = {shader_.bore != nullptr && (facet.inside || in_tunnel(strip, slab)), true,
                           mix(strip.glow[1], strip.glow[0], share)};
            facet.owner = static_cast<std::uint8_t>(i);
            ++count;
        }
        facets_ = {room_.data(), count};
    }

    /// Paints the facets that lie wholly outside the world x of `kept` and, if `deck`, those that hang under one.
    void paint_outside(Span kept, bool deck, const Slab& slab) {
        const float slack = 1e-4f * slab.nearer.slice.segment.half_width;
        std::size_t count = 0;
        for (Facet& facet : facets_) {
            const float one = slab.nearer.x_of(facet.points[0]), other = slab.nearer.x_of(facet.points[3]);
            const bool outside =
                std::max<float>(one, other) < kept.left - slack || std::min<float>(one, other) > kept.right + slack;
            if (!outside && !(deck && strips_[facet.owner].strip->hangs())) continue;
            std::rotate(&facets_[count], &facet, &facet + 1);
            ++count;
        }
        paint_first(count, slab);
    }

    void paint_rest(const Slab& slab) { paint_first(facets_.size(), slab); }

    /// The part of `area` to which the walls beside a sprite confine it.
    [[nodiscard]] Rect room_for(const Sprite& sprite, Rect area) const {
        for (const Active& each : std::span{strips_.data(), count_}) {
            const Strip& strip = *each.strip;
            if (!strip.cuts_sprites || sprite.position.lift > std::max<float>(strip.first.lift, strip.second.lift))
                continue;
            const float wall = snap(each.ends[0].x);
            if (sprite.x < wall) area.right = std::min<float>(area.right, wall);
            if (sprite.x > wall) area.left = std::max<float>(area.left, wall);
        }
        return area;
    }

private:
    /// A strip that runs through the current slab.
    struct Active : PlacedStrip {
        std::array<Point, 2> ends{};          ///< its knots where the last slab ended
        std::array<const Point*, 2> shares{}; ///< for each, that of an earlier strip which is the same; or null
        int first_segment = 0, stripe = 0; ///< where its stripes start, and the number of the one that the slab is in
        float contrast = 1;                ///< what the camera's travel leaves of its stripes
        double per_stripe = 1;             ///< stripes in a segment
        Finish finish{};
    };

    [[nodiscard]] std::span<Active> active() { return {strips_.data(), count_}; }

    /// The end of one of the last few strips that is always where `knot` of `added` is; null if there is none.
    [[nodiscard]] const Point* shared_with_earlier(const PlacedStrip& added, const Knot& knot) const {
        const auto course = [](const PlacedStrip& at) {
            const Strip& strip = *at.strip;
            return std::array<double, 7>{at.origin,
                                         strip.from,
                                         strip.to,
                                         1.0 * strip.stripe_segments,
                                         strip.taper,
                                         strip.roughness,
                                         strip.tunnel_part == TunnelPart::lining ? 1.0 : 0.0};
        };
        for (std::size_t i = count_ - std::min<std::size_t>(count_, 2); i < count_ && !knot.base; ++i) {
            const Active& earlier = strips_[i];
            if ((earlier.strip->first == knot || earlier.strip->second == knot) && course(earlier) == course(added))
                return &earlier.ends[earlier.strip->first == knot ? 0 : 1];
        }
        return nullptr;
    }

    [[nodiscard]] bool holds_camera(const PlacedStrip& hill, const NearbyStrips& nearby) const {
        if (!within(frame_.camera().z - hill.origin, hill.strip->from, hill.strip->to)) return false;
        const Segment road = frame_.slice(0, 1e30f).segment;
        return std::any_of(nearby.begin(), nearby.end(), [&](const PlacedStrip& each) {
            const Knot& wall = each.strip->first;
            return each.strip->tunnel_part == TunnelPart::lining && each.strip->cuts_sprites &&
                   shader_.shade.eye < wall.lift &&
                   std::abs(frame_.camera().x) < std::abs(road.x_at(wall.offset, wall.anchor));
        });
    }

    [[nodiscard]] std::array<Point, 2> ends(const Active& at, const Cut& cut) const {
        const Strip& strip = *at.strip;
        const auto corner = [&](const Knot& knot) {
            Point point = place(cut, knot, knot.hump > 0 ? hump(at, knot, cut.slice) : 0);
            // A lining has hard edges, so it goes a little into the ground, to cover the soft foot of a sprite behind
            // it.
            if (knot.lift == 0 && strip.tunnel_part == TunnelPart::lining) point.y += 0.6f;
            return point;
        };
        const auto shared = [&](std::size_t which, const Knot& knot) {
            return at.shares[which] != nullptr ? *at.shares[which] : corner(knot);
        };
        const Point first = shared(0, strip.first), second = shared(1, strip.second);
        if (cut.contour.shape == nullptr || strip.hangs()) return {first, second};
        return {strip.first.base ? unearthed(cut, first, second) : first,
                strip.second.base ? unearthed(cut, second, first) : second};
    }

    [[nodiscard]] float hump(const Active& at, const Knot& knot, const Slice& slice) const {
        const Strip& strip = *at.strip;
        const double z = slice.z - at.origin,
                     stripes = std::max<double>(z * per_length_ - at.first_segment, 0) * at.per_stripe;
        const auto stripe = static_cast<std::int64_t>(stripes), line = static_cast<std::int64_t>(knot.offset * 64);
        const float bump = mix(scatter(stripe, line), scatter(stripe + 1, line),
                               static_cast<float>(stripes - static_cast<double>(stripe)));
        const auto inside = static_cast<float>(std::min<double>(z - strip.from, strip.to - z));
        return knot.hump * (inside < strip.taper ? smoothstep(inside / std::max<float>(strip.taper, min_size)) : 1) *
               (1 + strip.roughness * (2 * bump - 1));
    }

    /// How much of a strip's first colour a facet has. Stripes blend together as they shrink toward a pixel.
    [[nodiscard]] float first_share(const Active& each, const Facet& facet, float depth) const {
        const Strip& strip = *each.strip;
        if (strip.colors[0] == strip.colors[1] && strip.glow[0] == strip.glow[1]) return 1;
        const float pixels = facet.length() * static_cast<float>(length_ * strip.stripe_segments) / depth;
        const auto line = static_cast<std::int64_t>((strip.first.offset + strip.second.offset) * 64);
        if (strip.roughness <= 0 && pixels > 3.75f && each.contrast > 0.999f) return each.stripe % 2 == 0 ? 1 : 0;
        const float even = each.stripe % 2 == 0 ? each.contrast : -each.contrast;
        const float first = strip.roughness > 0 ? scatter(each.stripe, line) - 0.5f : even / 2;
        return 0.5f + first * smoothstep(pixels / 3 - 0.25f);
    }

    [[nodiscard]] bool in_tunnel(const Strip& strip, const Slab& slab) const {
        const float lift = (strip.first.lift + strip.first.hump + strip.second.lift + strip.second.hump) / 2;
        const Position middle{slab.z(), (strip.first.offset + strip.second.offset) / 2, lift, strip.first.anchor};
        return strip.tunnel_part == TunnelPart::none && !strip.hangs() && shader_.shade.holds(shader_.bore, middle);
    }

    void paint_first(std::size_t count, const Slab& slab) {
        for_each_in_order(facets_.first(count), slab.nearer.slice.distance, slab.farther.slice.distance,
                          [&](const Facet& facet) {
                              const Active& each = strips_[facet.owner];
                              if (each.strip->texture) return paint_textured(facet, each, *each.strip->texture, slab);
                              shader_.fill(facet, each.finish);
                          });
        facets_ = facets_.subspan(count);
    }

    void paint_textured(const Facet& facet, const Active& each, const GroundTexture& texture, const Slab& slab) const {
        const Strip& strip = *each.strip;
        const auto height = [](const Knot& knot) { return knot.lift + knot.hump - knot.depth; };
        const float rise = height(strip.second) - height(strip.first);
        // Seen from the road, a wall on the right runs toward the left.
        const double way = rise != 0 && strip.first.offset + strip.second.offset > 0 ? -1 : 1;
        const auto rung = [&](const Slice& slice, Point first, Point second) {
            return Rung{first, second, rise < 0 ? Span{texture.across, 0} : Span{0, texture.across}, slice.distance,
                        way * (slice.z - each.origin - strip.from)};
        };
        const Rungs rungs{rung(slab.farther.slice, facet.points[1], facet.points[2]),
                          rung(slab.nearer.slice, facet.points[0], facet.points[3])};
        Color tint = texture.tint;
        if (strip.roughness > 0)
            tint = shaded(tint, static_cast<float>(facet.color.g + 1) / static_cast<float>(strip.colors[0].g + 1));
        shader_.fill(facet, each.finish, rungs, {texture, rise != 0, tint});
    }

    const Frame& frame_;
    Shader& shader_;
    double length_ = frame_.segment_length(), per_length_ = 1 / length_;
    std::array<Active, max_strips_abreast> strips_{};
    std::size_t count_ = 0;
    std::array<Facet, max_strips_abreast> room_{};
    std::span<Facet> facets_; ///< of the current slab, not yet painted
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_STRIPS_HPP
