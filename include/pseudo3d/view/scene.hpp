// Internal to view.hpp and walls.hpp: paints strips, panels and sprites from far to near, with no depth buffer.
//
// The view is cut across into slabs, at each sprite and panel, each end of a strip or of one of its stripes, and
// wherever the road bends enough to show. Slabs do not overlap in depth. Inside one, the pieces of the strips are put
// in order by which side of one another they lie on.

#ifndef PSEUDO3D_VIEW_SCENE_HPP
#define PSEUDO3D_VIEW_SCENE_HPP

#include "facets.hpp"
#include "shade.hpp"

namespace pseudo3d::detail {

/// `DrawSprite` is given each sprite in its turn, with the rectangle to which walls beside it confine it.
template <Painter P, std::invocable<const Sprite&, const Rect&> DrawSprite>
class ScenePainter {
public:
    ScenePainter(const Frame& frame, const Shade& shade, std::span<const Sprite> sprites, DrawSprite draw, P& painter)
        : frame_{frame}, shade_{shade}, sprites_{sprites}, draw_sprite_{draw}, painter_{painter} {}

    template <WallsFinder Finder>
    void paint(const Finder& find) {
        double distance = frame_.distance_at(frame_.steps());
        while (distance > slack_) {
            const PlacedWalls at = find(z_at(distance - slack_));
            const double end = std::max<double>(direction_ > 0 ? distance_to(at.from) : distance_to(at.to), 0);
            const double one = z_at(distance + slack_) - at.origin, other = z_at(end) - at.origin;
            panels_ = at.walls->panels_between(std::max<double>(std::min<double>(one, other), at.from - at.origin),
                                               std::min<double>(std::max<double>(one, other), at.to - at.origin));
            do distance = paint_run(at, distance, end);
            while (distance > end + slack_);
        }
        while (!sprites_.empty()) paint_next_sprite();
    }

private:
    /// A strip that runs through the current slab.
    struct Active : PlacedStrip {
        Point first, second;               ///< its knots at the slab's far end
        int first_segment = 0, stripe = 0; ///< where its stripes start, and the number of the one that the slab is in
        float contrast = 1;                ///< what the camera's travel leaves of its stripes
    };

    [[nodiscard]] double z_at(double distance) const { return frame_.camera().z + distance * direction_; }
    [[nodiscard]] double distance_to(double z) const { return (z - frame_.camera().z) * direction_; }
    [[nodiscard]] int step_at(double distance) const {
        return static_cast<int>(limited((distance - frame_.distance_at(0)) / length_, 0, frame_.steps() - 1));
    }

    /// Paints from `distance` toward `end` for as long as the same strips go on, and returns where it stopped.
    double paint_run(const PlacedWalls& at, double distance, double end) {
        const double z = z_at(distance - slack_);
        const double change = distance_to(at.origin + at.walls->ends_around(z - at.origin)[direction_ > 0 ? 0 : 1]);
        end = std::min<double>(std::max<double>(end, change), distance - slack_);
        open(at, distance);
        for (;;) {
            const double to_panel = panels_.empty() ? -1e300 : distance_to(at.origin + panel_z(0));
            const double to_sprite = sprites_.empty() ? -1e300 : sprites_.front().distance;
            if (to_sprite >= std::max<double>(to_panel, end)) {
                advance(to_sprite);
                paint_next_sprite();
            } else if (to_panel >= end - slack_) {
                advance(std::max<double>(to_panel, end));
                const std::span<const Panel> next = farthest_panels();
                for (const Panel& panel : next) paint_panel(panel, to_panel);
                panels_ = panels_.subspan(direction_ > 0 ? 0 : next.size(), panels_.size() - next.size());
            } else {
                advance(end);
                return end;
            }
        }
    }

    /// The z of the panel that is `i` places from the farthest.
    [[nodiscard]] double panel_z(std::size_t i) const { return panels_[direction_ > 0 ? panels_.size() - 1 - i : i].z; }

    /// The panels that share the farthest z, in the order given.
    [[nodiscard]] std::span<const Panel> farthest_panels() const {
        std::size_t count = 0;
        while (count < panels_.size() && panel_z(count) == panel_z(0)) ++count;
        return direction_ > 0 ? panels_.last(count) : panels_.first(count);
    }

    /// Finds the strips just nearer than `distance`, and starts a slab there.
    void open(const PlacedWalls& at, double distance) {
        step_ = step_at(distance - slack_);
        const Slice start = slice_at(step_, distance);
        // Where the road goes on unbroken, the last slab's own end is kept, so that no crack opens.
        const auto moved = [&](std::size_t i) { return std::abs(start.segment.centers[i] - far_.segment.centers[i]); };
        if (active_.empty() || moved(0) + moved(1) > start.segment.half_width) far_ = start;
        const double z = z_at(distance - slack_);
        nearby_.find(at, z - slack_ / 2, z + slack_ / 2, false);
        std::size_t count = 0;
        for (const PlacedStrip& found : nearby_) {
            if (found.strip->tunnel_part == TunnelPart::hill && holds_camera(found)) continue;
            const double period = 2.0 * found.strip->stripe_segments * length_;
            room_[count] = {found,
                            corner(found, found.strip->first, far_),
                            corner(found, found.strip->second, far_),
                            static_cast<int>(found.strip->from / length_),
                            0,
                            2 * frame_.stripe_share(period / 4, period / 4, period) - 1};
            ++count;
        }
        active_ = {room_.data(), count};
        plan();
    }

    [[nodiscard]] bool holds_camera(const PlacedStrip& hill) const {
        const double z = frame_.camera().z - hill.origin;
        if (!within(z, hill.strip->from, hill.strip->to)) return false;
        const Slice here = frame_.slice(0, 0), ahead = frame_.slice(0, 1e30f);
        const float rise = (frame_.camera().y - here.segment.height) * focal_ratio(frame_.camera(), frame_.viewport());
        return std::any_of(nearby_.begin(), nearby_.end(), [&](const PlacedStrip& each) {
            const Knot& wall = each.strip->first;
            return each.strip->tunnel_part == TunnelPart::lining && each.strip->cuts_sprites && rise < wall.lift &&
                   std::abs(frame_.camera().x) < std::abs(ahead.segment.x_at(wall.offset, wall.anchor));
        });
    }

    /// Works out each strip's stripe in segment step_, and the step at whose near end the slab must stop.
    void plan() {
        const double middle = z_at(frame_.distance_at(step_) + length_ / 2);
        int most = 6;
        for (Active& each : active_) {
            const Strip& strip = *each.strip;
            const double z = middle - each.origin;
            const int along = static_cast<int>(z * per_length_) - each.first_segment;
            const int into = along % strip.stripe_segments;
            each.stripe = along / strip.stripe_segments;
            most = std::min<int>(most, direction_ > 0 ? into + 1 : strip.stripe_segments - into);
            if (strip.taper > 0 && std::min<double>(z - strip.from, strip.to - z) < strip.taper + 3 * length_) most = 1;
        }
        const bool beamed = shade_.beam != nullptr && shade_.beam->slice(middle, max_size).peak > 0;
        last_step_ = beamed ? step_ : step_ + 1 - std::max<int>(most, 1);
    }

    /// Paints the slabs from far_ in to `distance`.
    void advance(double distance) {
        if (active_.empty()) return;
        Slice node = slice_at(step_, distance);
        while (step_ > 0 && frame_.distance_at(step_) > distance + slack_) {
            const Slice next = slice_at(step_ - 1, distance);
            const bool cut = step_ <= last_step_ || bends_at(node, next);
            if (cut) paint_slab(node);
            --step_;
            if (cut) plan();
            node = next;
        }
        paint_slab(node);
    }

    /// Whether a straight line from far_ to `next` would miss an edge of the road at `node` by enough to show.
    [[nodiscard]] bool bends_at(const Slice& node, const Slice& next) const {
        const float t = (far_.distance - node.distance) / (far_.distance - next.distance);
        const auto misses = [&](auto pixel) {
            const float line = mix(pixel(far_) * far_.distance, pixel(next) * next.distance, t) / node.distance;
            return !(std::abs(line - pixel(node)) < 0.4f);
        };
        return misses([](const Slice& at) { return at.y; }) ||
               misses([](const Slice& at) { return at.at(at.segment.x_at(-2, Anchor::left)).x; }) ||
               misses([](const Slice& at) { return at.at(at.segment.x_at(2, Anchor::right)).x; });
    }

    /// Walls rise out of the ground over the last third of the draw distance, so that they do not pop into view. So in
    /// this slice `scale` is for heights alone.
    [[nodiscard]] Slice slice_at(int step, double distance) const {
        Slice slice = frame_.slice(step, static_cast<float>(distance));
        slice.scale *= smoothstep(3 - slice.distance * rising_);
        return slice;
    }

    [[nodiscard]] static Point place(const Slice& slice, const Knot& knot, float hump = 0) {
        return slice.at(slice.segment.x_at(knot.offset, knot.anchor), knot.lift + hump);
    }

    [[nodiscard]] Point corner(const PlacedStrip& at, const Knot& knot, const Slice& slice) const {
        Point point = place(slice, knot, knot.hump > 0 ? hump(at, knot, slice) : 0);
        // A lining has hard edges, so it goes a little into the ground, to cover the soft foot of a sprite behind it.
        if (knot.lift == 0 && at.strip->tunnel_part == TunnelPart::lining) point.y += 0.6f;
        return point;
    }

    [[nodiscard]] float hump(const PlacedStrip& at, const Knot& knot, const Slice& slice) const {
        const Strip& strip = *at.strip;
        const double z = slice.z - at.origin, start = std::floor(strip.from / length_) * length_;
        const double stripes = std::max<double>(z - start, 0) / (length_ * strip.stripe_segments);
        const auto stripe = static_cast<std::int64_t>(stripes), line = static_cast<std::int64_t>(knot.offset * 64);
        const float bump = mix(scatter(stripe, line), scatter(stripe + 1, line),
                               static_cast<float>(stripes - static_cast<double>(stripe)));
        const double grown = strip.taper > 0 ? std::min<double>(z - strip.from, strip.to - z) / strip.taper : 1;
        return knot.hump * static_cast<float>(smoothstep(grown)) * (1 + strip.roughness * (2 * bump - 1));
    }

    /// What nearer ground leaves in view of things in segment `step` whose feet reach down to row `y`.
    [[nodiscard]] Rect clip_for(int step, float y) const {
        const float crest = frame_.clip_y(step);
        return {area_.left, area_.top, area_.right, y > crest + 0.01f ? snap(crest) : area_.bottom};
    }

    /// Paints the slab from far_ in to `nearer`, which then becomes far_.
    void paint_slab(const Slice& nearer) {
        if (nearer.distance >= far_.distance) return;
        const Rect clip = clip_for(step_, std::max<float>(nearer.y, far_.y));
        const float fog = shade_.fog((nearer.distance + far_.distance) / 2);
        std::size_t count = 0;
        for (Active& each : active_) {
            const Strip& strip = *each.strip;
            Facet& facet = facets_[count];
            facet.set({corner(each, strip.first, nearer), each.first, each.second, corner(each, strip.second, nearer)});
            each.first = facet.points[0];
            each.second = facet.points[3];
            if (overlap(facet.bounds, clip).empty() || (strip.one_sided && facet.faces_away(nearer.across))) continue;
            facet.color = shade_(material(each, facet, far_.distance - nearer.distance), light(strip, nearer), fog);
            // The lining's only edges that are seen against anything else are at the mouths.
            facet.hard_edges = strip.tunnel_part == TunnelPart::lining &&
                               within(nearer.z - each.origin, strip.from + length_, strip.to - length_) &&
                               within(far_.z - each.origin, strip.from + length_, strip.to - length_);
            facet.inside = strip.tunnel_part == TunnelPart::lining || strip.tunnel_part == TunnelPart::lamp;
            ++count;
        }
        paint_in_order({facets_.data(), count}, nearer.distance, far_.distance, clip, painter_);
        far_ = nearer;
    }

    /// The colour of a strip's stripe. Stripes blend together as they shrink toward a pixel.
    [[nodiscard]] Color material(const Active& each, const Facet& facet, float depth) const {
        const Strip& strip = *each.strip;
        if (strip.colors[0] == strip.colors[1]) return strip.colors[0];
        const float pixels = facet.length() * static_cast<float>(length_ * strip.stripe_segments) / depth;
        const auto line = static_cast<std::int64_t>((strip.first.offset + strip.second.offset) * 64);
        if (strip.roughness <= 0 && pixels > 3.75f && each.contrast > 0.999f)
            return strip.colors[each.stripe % 2 == 0 ? 0 : 1];
        const float even = each.stripe % 2 == 0 ? each.contrast : -each.contrast;
        const float first = strip.roughness > 0 ? scatter(each.stripe, line) - 0.5f : even / 2;
        return mix(strip.colors[1], strip.colors[0], 0.5f + first * smoothstep(pixels / 3 - 0.25f));
    }

    [[nodiscard]] Color light(const Strip& strip, const Slice& nearer) const {
        if (strip.tunnel_part == TunnelPart::lining || strip.tunnel_part == TunnelPart::lamp) return white;
        const float lift = (strip.first.lift + strip.first.hump + strip.second.lift + strip.second.hump) / 2;
        return shade_.light_at(
            {(nearer.z + far_.z) / 2, (strip.first.offset + strip.second.offset) / 2, lift, strip.first.anchor});
    }

    void paint_panel(const Panel& panel, double distance) {
        const int step = step_at(distance);
        const Slice slice = slice_at(step, distance);
        if (distance < slice.distance / 2) return; // it is nearer than the near plane
        std::array<Point, 4> points{};
        Position middle{.z = slice.z, .anchor = panel.knots[0].anchor};
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = place(slice, panel.knots[i]);
            middle.offset += panel.knots[i].offset / 4;
            middle.lift += panel.knots[i].lift / 4;
        }
        Facet facet;
        facet.set(points);
        const Rect clip = clip_for(step, slice.y);
        if (overlap(facet.bounds, clip).empty()) return;
        facet.color = shade_(panel.color, shade_.light_at(middle), shade_.fog(slice.distance));
        paint_facet(facet, clip, painter_);
    }

    void paint_next_sprite() {
        const Sprite& sprite = sprites_.front();
        sprites_ = sprites_.subspan(1);
        Rect clip = area_;
        for (const Active& each : active_) {
            const Strip& strip = *each.strip;
            if (!strip.cuts_sprites || sprite.position.lift > std::max<float>(strip.first.lift, strip.second.lift))
                continue;
            const float wall = snap(each.first.x);
            if (sprite.x < wall) clip.right = std::min<float>(clip.right, wall);
            if (sprite.x > wall) clip.left = std::max<float>(clip.left, wall);
        }
        draw_sprite_(sprite, clip);
    }

    const Frame& frame_;
    const Shade& shade_;
    std::span<const Sprite> sprites_; ///< not yet painted
    DrawSprite draw_sprite_;
    P& painter_;
    Rect area_ = frame_.viewport().rect();
    double direction_ = frame_.camera().facing == Facing::ahead ? 1 : -1;
    double length_ = frame_.segment_length(), per_length_ = 1 / length_;
    double slack_ = length_ / 64; ///< places that are nearer together than this count as one
    float rising_ = 3 / std::max<float>(frame_.draw_distance() - frame_.segment_length(), frame_.segment_length());
    std::span<const Panel> panels_; ///< not yet painted, on the current stretch of road
    NearbyStrips nearby_;
    std::array<Active, max_strips_abreast> room_{};
    std::span<Active> active_;
    std::array<Facet, max_strips_abreast> facets_{};
    Slice far_;                    ///< where the current slab starts
    int step_ = 0, last_step_ = 0; ///< the segment that it has reached, and the nearest that it may take in
};

/// Paints walls and `sprites`, which are in order from far to near, over the sky and the ground.
template <WallsFinder Finder, std::invocable<const Sprite&, const Rect&> DrawSprite, Painter P>
void paint_scene(const Frame& frame, const Shade& shade, std::span<const Sprite> sprites, const Finder& find,
                 DrawSprite draw, P& painter) {
    ScenePainter<P, DrawSprite>{frame, shade, sprites, draw, painter}.paint(find);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SCENE_HPP
