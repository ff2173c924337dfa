// Internal to view.hpp and walls.hpp: paints shaped ground, strips, panels and sprites from far to near, with no depth
// buffer.
//
// The view is cut across into slabs, at each sprite and panel, each end of a strip or of a stripe, and wherever the
// road or the ground bends enough to show. Slabs do not overlap in depth. Inside one, the pieces are put in order by
// which side of one another they lie on.

#ifndef PSEUDO3D_VIEW_SCENE_HPP
#define PSEUDO3D_VIEW_SCENE_HPP

#include "decals.hpp"
#include "land.hpp"
#include "panels.hpp"

namespace pseudo3d::detail {

/// Many small things in the air. They do not cut slabs, so each is painted after the slab that it is in.
class Swarm {
public:
    /// Paints those that are at `distance` or beyond, and that it has not yet painted.
    virtual void paint_beyond(float distance) = 0;

protected:
    ~Swarm() = default;
};

/// It paints over the sky and the level ground.
class ScenePainter {
public:
    ScenePainter(const Frame& frame, const Theme& theme, const Survey& survey, Shader& shader, Decals* decals = nullptr,
                 Swarm* swarm = nullptr)
        : frame_{frame}, theme_{theme}, survey_{survey}, shader_{shader}, decals_{decals}, swarm_{swarm} {}

    /// `sprites` are in order from far to near. `draw` is given each in its turn, with the rectangle to which the walls
    /// beside it confine it.
    template <std::derived_from<Sprite> S, WallsFinder Finder, std::invocable<const S&, const Rect&> Draw>
    void paint(std::span<const S> sprites, const Finder& find, Draw draw) {
        const auto paint_sprite = [&] {
            paint_decals(sprites.front().distance);
            paint_swarm(sprites.front().distance);
            draw(sprites.front(), walls_.room_for(sprites.front(), area_));
            sprites = sprites.subspan(1);
        };
        // A sprite that is level with a panel goes in front of it, however its distance has been rounded.
        const auto next_sprite = [&] {
            return sprites.empty() ? -1e300 : sprites.front().distance - past_seam * length_;
        };
        for (double distance = survey_.end(); distance > slack_;) {
            const PlacedWalls at = find(z_at(distance - slack_));
            const double last = enter(at, distance);
            do {
                distance = open(at, distance, last);
                while (!advance_until(at, next_sprite(), distance)) paint_sprite();
            } while (distance > last + slack_);
        }
        while (!sprites.empty()) paint_sprite();
        paint_decals(0);
        paint_swarm(0);
    }

private:
    [[nodiscard]] double z_at(double distance) const { return frame_.camera().z + distance * direction_; }
    [[nodiscard]] double distance_to(double z) const { return (z - frame_.camera().z) * direction_; }

    /// Finds the panels of a stretch of road from `distance` in, and returns the distance at which it ends.
    double enter(const PlacedWalls& at, double distance) {
        const double end = std::max<double>(distance_to(direction_ > 0 ? at.from : at.to), 0);
        const double one = z_at(distance + slack_) - at.origin, other = z_at(end) - at.origin;
        panels_ = at.walls->panels_between(std::max<double>(std::min<double>(one, other), at.from - at.origin),
                                           std::min<double>(std::max<double>(one, other), at.to - at.origin));
        return end;
    }

    /// Finds the strips just nearer than `distance`, and starts a slab there. Returns how far toward `last` they go on.
    double open(const PlacedWalls& at, double distance, double last) {
        const double z = z_at(distance - slack_);
        step_ = survey_.step_at(distance - slack_);
        const Cut start = survey_.cut(step_, distance);
        // Where the road goes on unbroken, the last slab's own end is kept, so that no crack opens.
        const auto moved = [&](std::size_t i) {
            return std::abs(start.slice.segment.centers[i] - far_.slice.segment.centers[i]);
        };
        if (idle() || moved(0) + moved(1) > start.slice.segment.half_width) far_ = start;
        if (far_.contour.shape != start.contour.shape) far_.contour = start.contour;
        shaped_ = survey_.shaped(step_);
        reached_ = distance;
        nearby_.find(at, z - slack_ / 2, z + slack_ / 2, false);
        walls_.open(nearby_, far_);
        if (shaped_) nearby_.find(at, z - slack_ / 2, z + slack_ / 2, true);
        plan();
        const double change = distance_to(at.origin + at.walls->ends_around(z - at.origin)[direction_ > 0 ? 0 : 1]);
        const double end = std::min<double>(std::max<double>(last, change), distance - slack_);
        return shaped_ && survey_.first() > 0 && end < level_from_ + slack_ ? level_from_ : end;
    }

    [[nodiscard]] bool idle() const { return walls_.empty() && !shaped_; }

    /// Paints in to `end` and returns true, unless a `sprite` comes first: then it paints in to that.
    bool advance_until(const PlacedWalls& at, double sprite, double end) {
        for (;;) {
            const double panel = panels_.empty() ? -1e300 : distance_to(at.origin + panel_z(0)), stripe = next_stripe();
            if (stripe > std::max<double>({sprite, panel, end}) + slack_) {
                advance(stripe);
            } else if (sprite >= std::max<double>(panel, end)) {
                if (reached_ - sprite > slack_ / 8) advance(sprite); // or it shares the cut of what came before it
                return false;
            } else if (panel >= end - slack_) {
                advance(std::max<double>(panel, end));
                paint_panels(panel);
            } else {
                advance(end);
                return true;
            }
        }
    }

    /// The distance at which the ground's stripe next changes, if that is painted here and long enough to show.
    [[nodiscard]] double next_stripe() const {
        const double stripe = land_.layout().period / 2;
        if (!shaped_ || stripe < length_ / 2) return -1e300;
        return distance_to(direction_ * stripe * std::floor(direction_ * z_at(reached_ - 2 * slack_) / stripe));
    }

    /// The z of the panel that is `i` places from the farthest.
    [[nodiscard]] double panel_z(std::size_t i) const { return panels_[direction_ > 0 ? panels_.size() - 1 - i : i].z; }

    /// Paints the panels that share the farthest z, in the order given.
    void paint_panels(double distance) {
        std::size_t count = 0;
        while (count < panels_.size() && panel_z(count) == panel_z(0)) ++count;
        const std::span<const Panel> next = direction_ > 0 ? panels_.last(count) : panels_.first(count);
        panels_ = panels_.subspan(direction_ > 0 ? 0 : count, panels_.size() - count);
        const auto shows = [hidden = direction_ > 0 ? PanelSide::beyond : PanelSide::before](const Panel& panel) {
            return panel.seen_from != hidden;
        };
        if (std::none_of(next.begin(), next.end(), shows)) return;
        const int step = shaped_ ? step_ : survey_.step_at(distance);
        const Cut cut = survey_.cut(step, distance);
        if (distance < cut.slice.distance / 2) return; // they are nearer than the near plane
        paint_decals(cut.slice.distance);
        const Slab slab = slab_of(cut, cut, step);
        paint_swarm(cut.slice.distance);
        shader_.enter(cut, cut, slab.clip);
        for (const Panel& panel : next)
            if (shows(panel)) paint_panel(panel, cut, slab.open, frame_.camera().facing, shader_);
    }

    /// Works out the step at whose near end the slab that starts in segment step_ must stop.
    void plan() { last_step_ = step_ + 1 - walls_.plan(z_at(frame_.distance_at(step_) + length_ / 2)); }

    /// Paints the slabs from far_ in to `distance`.
    void advance(double distance) {
        reached_ = std::min<double>(reached_, distance);
        if (idle()) return;
        Cut node = survey_.cut(step_, distance);
        while (step_ > 0 && frame_.distance_at(step_) > distance + slack_) {
            const Cut next = survey_.cut(step_ - 1, distance);
            const bool ends = step_ <= last_step_ || shade_.cuts_at(step_, far_.slice.distance - node.slice.distance) ||
                              (shaped_ && ground_changes(node, next)) || bends_at(node, next);
            if (ends) paint_slab(node);
            --step_;
            if (node.contour.shape != next.contour.shape)
                far_.contour = survey_.cut(step_, far_.slice.distance).contour;
            if (ends) plan();
            node = next;
        }
        paint_slab(node);
    }

    /// Whether a straight line from far_ to `next` would miss some `pixel` of `node` by enough to show.
    template <std::invocable<const Cut&> Pixel>
    [[nodiscard]] bool misses(const Cut& node, const Cut& next, Pixel pixel) const {
        const float from = far_.slice.distance, at = node.slice.distance, to = next.slice.distance;
        const float line = mix(pixel(far_) * from, pixel(next) * to, (from - at) / (from - to)) / at;
        return !(std::abs(line - pixel(node)) < 0.4f);
    }

    [[nodiscard]] bool bends_at(const Cut& node, const Cut& next) const {
        return misses(node, next, [](const Cut& at) { return at.slice.y; }) ||
               misses(node, next,
                      [](const Cut& at) { return at.slice.at(at.slice.segment.x_at(-2, Anchor::left)).x; }) ||
               misses(node, next, [](const Cut& at) { return at.slice.at(at.slice.segment.x_at(2, Anchor::right)).x; });
    }

    /// Whether the ground after `node` differs too much from that before it to share its slab, or its haze.
    [[nodiscard]] bool ground_changes(const Cut& node, const Cut& next) const {
        const Segment &before = node.slice.segment, &after = next.slice.segment;
        if (node.contour.shape != next.contour.shape || before.look != after.look) return true;
        const bool hazes = shade_.density <= 0 &&
                           shade_.haze(far_.slice.distance).amount - shade_.haze(next.slice.distance).amount > 0.016f;
        if ((hazes && std::abs(next.slice.y - far_.slice.y) > 6) || before.lanes != after.lanes ||
            land_.layout().parting(before, after))
            return true;
        if (node.contour.shape == nullptr) return false;
        const auto edge = [](std::size_t side) {
            return [side](const Cut& at) { return at.down * at.contour.point(side, 0).height; };
        };
        const auto relief = [](std::size_t side) {
            return [side](const Cut& at) { return at.down * at.contour.relief(side); };
        };
        return misses(node, next, edge(0)) || misses(node, next, edge(1)) || misses(node, next, relief(0)) ||
               misses(node, next, relief(1));
    }

    /// The slab between two cuts, of which the nearer is in segment `step`.
    [[nodiscard]] Slab slab_of(const Cut& farther, const Cut& nearer, int step) const {
        Slab slab{farther, nearer, area_, area_};
        const float crest = survey_.clip_y(step);
        if (shaped_) {
            slab.clip.bottom = survey_.level_top();
            slab.open.bottom = crest;
            slab.lying = {nearby_.begin(), nearby_.end()};
        } else if (std::max<float>(nearer.slice.y, farther.slice.y) > crest + 0.01f) {
            slab.clip.bottom = slab.open.bottom = snap(crest);
        }
        return slab;
    }

    /// Paints the slab from far_ in to `nearer`, which then becomes far_.
    void paint_slab(const Cut& nearer) {
        if (nearer.slice.distance >= far_.slice.distance * (1 - 1e-6f)) return;
        const Slab slab = slab_of(far_, nearer, step_);
        paint_swarm(far_.slice.distance);
        shader_.enter(far_, nearer, slab.clip);
        walls_.gather(slab);
        if (shaped_) paint_land(slab);
        paint_decals(nearer.slice.distance);
        walls_.paint_rest(slab);
        far_ = nearer;
    }

    /// The ground reaches a little under the next, so that rounding leaves no pixel between them. Level ground starts
    /// on a whole row, up to half a row further down.
    void paint_land(const Slab& slab) {
        Cut lower = slab.nearer;
        lower.slice.y += lower.slice.distance <= level_from_ ? 0.55f : 1.0f / 64;
        const Slab land{slab.farther, lower, slab.clip, slab.open, slab.lying};
        land_.paint(land, [&](Span kept, bool deck) {
            paint_decals(lower.slice.distance, kept);
            walls_.paint_outside(kept, deck, slab);
        });
    }

    /// Paints the decals at `distance` or beyond. Level ground is all there already, and so takes all of them.
    void paint_decals(float distance, std::optional<Span> outside = {}) {
        if (decals_ != nullptr) decals_->paint_beyond(shaped_ ? distance : 0, survey_, shader_.pen, outside);
    }

    void paint_swarm(float distance) {
        if (swarm_ != nullptr) swarm_->paint_beyond(distance);
    }

    const Frame& frame_;
    const Theme& theme_;
    const Survey& survey_;
    Shader& shader_;
    const Shade& shade_ = shader_.shade;
    Decals* decals_;
    Swarm* swarm_;
    Rect area_ = frame_.viewport().rect();
    double direction_ = frame_.camera().facing == Facing::ahead ? 1 : -1;
    double length_ = frame_.segment_length();
    double slack_ = length_ / 64; ///< places that are nearer together than this count as one
    double level_from_ = frame_.distance_at(survey_.first()); ///< the ground is level from here in
    LandPainter land_{frame_, theme_, shader_};
    WallPainter walls_{frame_, shader_};
    std::span<const Panel> panels_; ///< not yet painted, on the current stretch of road
    NearbyStrips nearby_;           ///< where the ground is surfaces, the strips that lie on it
    Cut far_;                       ///< where the current slab starts
    int step_ = 0, last_step_ = 0;  ///< the segment that it has reached, and the nearest that it may take in
    double reached_ = 0;
    bool shaped_ = false; ///< its ground is surfaces
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SCENE_HPP
