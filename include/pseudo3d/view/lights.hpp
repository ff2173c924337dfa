// Internal to view.hpp: the lights of one frame, listed by the segments that they reach.

#ifndef PSEUDO3D_VIEW_LIGHTS_HPP
#define PSEUDO3D_VIEW_LIGHTS_HPP

#include "camera.hpp"
#include "shade.hpp"

namespace pseudo3d::detail {

/// That of the segment at the way's `z`; null if it has none.
[[nodiscard]] inline const Shelter* shelter_at(const Way& way, double z) {
    const Pass& pass = WayAccess::pass_at(way, z);
    const std::vector<Shelter>& all = pass.stage().shelters;
    const double index = (z - pass.origin()) / way.segment_length();
    return index >= 0 && index < count(all.size()) ? &all[static_cast<std::size_t>(index)] : nullptr;
}

/// A shelter in world units, where the road is like `road`.
[[nodiscard]] inline Cover cover_of(const Shelter* shelter, const Segment& road) {
    if (shelter == nullptr) return {};
    const auto& [left, right] = shelter->ridges;
    return {{Spot{road.x_at(-left.offset, Anchor::left), left.height},
             Spot{road.x_at(right.offset, Anchor::right), right.height}},
            1.02f * shelter->roof,
            0.2f * road.half_width};
}

/// It keeps its memory from frame to frame. Between restart() and the end of a frame, it refers to the way and frame.
class Lights final : public Lighting {
public:
    /// It has room from the start for a busy street that is `sight` segments long.
    explicit Lights(int sight) {
        const auto steps = static_cast<std::size_t>(sight);
        sources_.reserve(256);
        reaches_.reserve(32 * steps);
        starts_.reserve(steps + 2);
        sharp_.reserve(steps + 1);
        nodes_.reserve(2 * steps + 2);
        spills_.reserve(64);
    }

    /// `z` is the camera's, on `way`.
    void restart(const Way& way, const Frame& frame, double z) {
        way_ = &way;
        frame_ = &frame;
        z_ = z;
        length_ = frame.segment_length();
        direction_ = frame.camera().facing == Facing::ahead ? 1 : -1;
        sources_.clear();
    }

    [[nodiscard]] bool empty() const { return sources_.empty(); }

    /// Adds a light whose numbers are sound, at a `strength` from 0 to 1. A beam has the shape of `cone`.
    void add(const Light& light, float distance, float strength, Cone cone = {}) {
        const float sight = frame_->draw_distance(), range = std::min<float>(light.range, sight);
        const float way = light.aim == Aim::ahead ? direction_ : light.aim == Aim::behind ? -direction_ : 0;
        const Span along{way > 0 ? distance : distance - range, way < 0 ? distance : distance + range};
        strength *= frame_->opacity(distance) * static_cast<float>(light.color.a) / 255;
        if (along.right <= 0 || strength < 0.002f) return;
        const double z = z_at(distance);
        const Segment road = segment_at(*way_, z);
        const float x = road.x_at(light.position.offset, light.position.anchor), ground = ground_above(*way_, z, x);
        const float lift = std::max<float>(light.position.lift, length_);
        cone.x = x;
        cone.range = range;
        sources_.push_back({distance,
                            way,
                            cone,
                            channels_of(light.color, strength),
                            {{x, ground + lift}, lift},
                            light.aim == Aim::around ? ground + light.position.lift : ground,
                            road.height,
                            std::max<int>(step_of(along.left), 0),
                            std::min<int>(step_of(along.right) + 1, frame_->steps())});
    }

    /// Call it after the last light.
    void finish() {
        const auto steps = static_cast<std::size_t>(frame_->steps());
        starts_.assign(steps + 2, 0);
        sharp_.assign(steps + 1, 0);
        first_node_ = 0;
        for (const Source& source : sources_) {
            first_node_ = std::min<int>(first_node_, step_of(source.distance));
            for (int step = source.first; step < source.end; ++step) ++starts_[static_cast<std::size_t>(step) + 2];
        }
        spills_.resize(
            std::max<std::size_t>(spills_.size(), 4 * (*std::max_element(starts_.begin(), starts_.end()) / 4 + 1)));
        room = spills_;
        for (std::size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
        reaches_.resize(std::max<std::size_t>(reaches_.size(), starts_.back()));
        nodes_.clear();
        for (int node = first_node_; node <= frame_->steps(); ++node) {
            const Shelter* shelter = shelter_at(*way_, z_at(frame_->distance_at(node) + length_ / 2));
            nodes_.push_back(
                {segment_at(*way_, z_at(frame_->distance_at(node))).height, shelter == nullptr ? 0 : shelter->screen});
        }
        for (const Source& source : sources_) {
            if (source.way >= 0) sweep(source, 1);
            if (source.way <= 0) sweep(source, -1);
        }
    }

    [[nodiscard]] bool reaches(float nearest, float farthest) const override {
        return starts_[drawn_step(farthest) + 1] > starts_[drawn_step(nearest)];
    }

    [[nodiscard]] bool sharp(int step) const override { return sharp_[static_cast<std::size_t>(step)] != 0; }

    [[nodiscard]] Cover cover(float distance, const Segment& road) const override {
        return cover_of(shelter_at(*way_, z_at(distance)), road);
    }

    PSEUDO3D_KERNEL void spill(const Slice& slice, bool face, Spills& spills) const override {
        const std::size_t step = drawn_step(slice.distance);
        const float t = limited((slice.distance - frame_->distance_at(static_cast<int>(step))) / length_, 0, 1);
        spills.restart(slice.distance, 0.75f * length_);
        for (std::size_t i = starts_[step]; i < starts_[step + 1]; ++i) {
            const Reach& reach = reaches_[i];
            const Source& source = *reach.source;
            const float along = slice.distance - source.distance;
            if (std::abs(along) >= source.cone.range || along * source.way < 0) continue;
            Spill spill = source.way == 0 ? source.globe(along) : source.beam(std::abs(along), length_);
            if (face) spill.strength *= smoothstep(0.75f + along / (4 * length_));
            spill.color = source.color;
            spill.shadow = mix(reach.shadows[0], reach.shadows[1], t);
            spill.source = source.site;
            spills.add(spill);
        }
    }

private:
    struct Source {
        float distance = 0;
        float way = 0; ///< 1 for a beam that points away from the camera, -1 for one toward it, and otherwise 0
        Cone cone;
        Floats color{};
        Site site;
        float middle = 0;       ///< the height at which it is brightest
        float road = 0;         ///< Segment::height
        int first = 0, end = 0; ///< the drawn segments that it reaches

        [[nodiscard]] Spill globe(float along) const {
            const float fall = 1 / (cone.range * cone.range), rest = 1 - along * along * fall;
            const float radius = cone.range * std::sqrt(std::max<float>(rest, 0));
            return {{cone.x, middle}, {fall, fall}, rest, 1, {radius, radius}, 0.28f * cone.range};
        }

        [[nodiscard]] Spill beam(float along, float length) const {
            const BeamSlice slice = cone.at(along);
            return Spill::of(slice, middle, slice.half_width + 8 * length);
        }
    };

    /// One light on one segment, with the depth of its shadow at the near end and the far end.
    struct Reach {
        const Source* source = nullptr;
        std::array<float, 2> shadows{};
    };

    /// The near end of a segment, and Shelter::screen.
    struct Node {
        float height = 0, screen = 0;
    };

    [[nodiscard]] double z_at(float distance) const { return z_ + direction_ * distance + past_seam * length_; }

    /// It is negative behind the camera.
    [[nodiscard]] int step_of(float distance) const { return -round_up((frame_->distance_at(0) - distance) / length_); }

    [[nodiscard]] std::size_t drawn_step(float distance) const {
        return static_cast<std::size_t>(
            limited<double>((distance - frame_->distance_at(0)) / length_, 0, count(sharp_.size() - 2)));
    }

    /// Walks away from a light, toward the camera if `way` is -1, and lists it on each segment with the shadow that the
    /// crests so far throw there.
    void sweep(const Source& source, int way) {
        const float eye = source.road + source.site.lift;
        const int own = step_of(source.distance), end = way > 0 ? source.end : source.first - 1;
        float horizon = -1e15f, before = 0; // the steepest sight line so far, and the last shadow
        // The light's own segment is listed by its first sweep.
        for (int step = own; (end - step) * way > 0; step += way) {
            if (step >= frame_->steps()) continue;
            const int node = way > 0 ? step + 1 : step;
            const float along = std::max<float>(std::abs(frame_->distance_at(node) - source.distance), length_ / 16);
            const float height = nodes_[static_cast<std::size_t>(node - first_node_)].height;
            const float shadow = std::max<float>(eye + horizon * along - height, 0);
            const float screen = step == own ? 0 : nodes_[static_cast<std::size_t>(step - first_node_)].screen;
            horizon = std::max<float>(horizon, (height + screen - eye) / along);
            if (step >= 0 && (step != own || way > 0 || source.way < 0))
                list(source, step, way > 0 ? std::array{before, shadow} : std::array{shadow, before});
            before = shadow;
        }
    }

    void list(const Source& source, int step, std::array<float, 2> shadows) {
        const auto index = static_cast<std::size_t>(step);
        reaches_[starts_[index + 1]] = {&source, shadows};
        ++starts_[index + 1];
        const float size = source.way == 0 ? source.cone.range
                                           : std::min<float>(source.cone.range,
                                                             2 * std::abs(frame_->distance_at(step) - source.distance));
        if (size < 12 * length_ || (shadows[0] > 0) != (shadows[1] > 0)) sharp_[index] = sharp_[index + 1] = 1;
    }

    const Way* way_ = nullptr;
    const Frame* frame_ = nullptr;
    double z_ = 0;
    float length_ = 1, direction_ = 1;
    std::vector<Source> sources_;
    std::vector<Reach> reaches_;      ///< in order of step
    std::vector<std::size_t> starts_; ///< where those of each step start
    std::vector<std::uint8_t> sharp_;
    std::vector<Node> nodes_;
    int first_node_ = 0; ///< the step of the first, which is behind the camera if a light is
    std::vector<FourSpills> spills_;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_LIGHTS_HPP
