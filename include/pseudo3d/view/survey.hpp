// Internal to view.hpp and walls.hpp: how the ground lies at each distance in one frame.
//
// Up to the first segment that has a shape, the ground is level across, and road.hpp paints it row by row. From there
// on it is surfaces, which are painted from far to near with all that stands on them.

#ifndef PSEUDO3D_VIEW_SURVEY_HPP
#define PSEUDO3D_VIEW_SURVEY_HPP

#include "../world/contour.hpp"

namespace pseudo3d::detail {

/// The fraction of a segment by which to move a z on before looking up its road. Where a fork ends the road jumps, and
/// what stands just there belongs to the later segment, however its distance has been rounded.
inline constexpr double past_seam = 1.0 / 8192;

/// The cross-section of the world at one distance.
struct Cut {
    Slice slice;
    Contour contour;
    float down = 0; ///< pixels to a unit of the ground's height
    /// Pixels to a unit of a wall's height. Walls rise out of the ground over the last third of the draw distance, so
    /// that they do not pop into view.
    float up = 0;

    [[nodiscard]] Point at(Spot spot) const { return {slice.x + slice.across * spot.x, slice.y - down * spot.height}; }
    [[nodiscard]] float x_of(Point pixel) const { return (pixel.x - slice.x) / slice.across; }
    /// The pixel of whatever a thing at `x` stands on.
    [[nodiscard]] Point foot(float x) const { return at({x, contour.surface(x)}); }
    /// How many rows it falls for each column to the right, as in Contour::slope().
    [[nodiscard]] float slant(float x, float reach) const { return -contour.slope(x, reach) * down / slice.across; }
    /// How far the ground is below the nearest part of the road.
    [[nodiscard]] float drop(float x) const { return contour.road(x) - contour.surface(x); }
};

/// One drawn segment, as its stage knows it.
struct SurveyStep {
    const Relief* relief = nullptr;
    int segment = 0;
    float lift = 0; ///< added to the stage's heights
    float clip = 0; ///< nearer ground covers every row below this
};

/// It refers to the frame and the steps.
class Survey {
public:
    /// `steps` are the last of the frame's, from the first that is painted as surfaces. This fills in their clip rows.
    explicit Survey(const Frame& frame, std::span<SurveyStep> steps = {})
        : frame_{frame}, steps_{steps}, first_{frame.steps() - static_cast<int>(steps.size())} {
        if (steps.empty()) return;
        const Cut own = cut(0, 0);
        under_camera_ = own.contour.surface(frame.camera().x);
        const bool buried = frame.camera().y < own.slice.segment.height + own.contour.floor(frame.camera().x);
        level_top_ = snap(frame.clip_y(first_));
        float clip = level_top_;
        for (std::size_t i = 0; i < steps.size(); ++i) {
            const int step = first_ + static_cast<int>(i);
            const Cut start = cut(step, 0);
            if (step > 0 && !buried) clip = std::min<float>(clip, snap(start.at({0, start.contour.lowest()}).y) + 2);
            steps[i].clip = std::max<float>(clip, frame.viewport().rect().top);
        }
    }

    [[nodiscard]] bool shaped() const { return !steps_.empty(); }
    [[nodiscard]] bool shaped(int step) const { return step >= first_; }
    [[nodiscard]] int first() const { return first_; }   ///< the first step that is surfaces
    [[nodiscard]] float ratio() const { return ratio_; } ///< as Projection::focal_ratio()

    /// The height of the ground under the camera, above the road's centre line.
    [[nodiscard]] float under_camera() const { return under_camera_; }

    /// The distance at which the ground ends. Surfaces end at the same one in every frame, so that no hill jumps.
    [[nodiscard]] double end() const {
        const float last = frame_.distance_at(frame_.steps());
        return shaped() ? std::min<float>(last, frame_.draw_distance() - frame_.segment_length()) : last;
    }

    /// The row above which surfaces show; level ground has been painted below it.
    [[nodiscard]] float level_top() const { return level_top_; }

    /// The row below which nothing in drawn segment `step` shows.
    [[nodiscard]] float clip_y(int step) const { return shaped(step) ? at(step).clip : frame_.clip_y(step); }

    /// The row down to which the sky must be painted.
    [[nodiscard]] float skyline() const { return snap(shaped() ? steps_.back().clip : frame_.skyline_y()); }

    [[nodiscard]] int step_at(double distance) const {
        const double steps = (distance - frame_.distance_at(0)) / frame_.segment_length();
        const int last = std::max<int>(frame_.steps() - 1, 0); // a camera off the end of the road has no steps
        return static_cast<int>(limited(steps + (ahead_ ? past_seam : -past_seam), 0, last));
    }

    /// As Frame::slice().
    [[nodiscard]] Cut cut(int step, double distance) const {
        Cut result{frame_.slice(step, static_cast<float>(distance)), {}};
        const Slice& slice = result.slice;
        result.down = slice.scale * ratio_;
        result.up = slice.scale * smoothstep(3 - slice.distance * rising_);
        if (!shaped(step)) return result;
        const SurveyStep& found = at(step);
        const float gone =
            std::clamp<float>((slice.distance - frame_.distance_at(step)) / frame_.segment_length(), 0, 1);
        std::construct_at(&result.contour, *found.relief, found.segment, ahead_ ? gone : 1 - gone, slice.segment,
                          found.lift);
        return result;
    }

    [[nodiscard]] Cut cut(double distance) const { return cut(step_at(distance), distance); }

private:
    [[nodiscard]] const SurveyStep& at(int step) const { return steps_[static_cast<std::size_t>(step - first_)]; }

    const Frame& frame_;
    std::span<const SurveyStep> steps_;
    int first_;
    bool ahead_ = frame_.camera().facing == Facing::ahead;
    float rising_ = 3 / std::max<float>(frame_.draw_distance() - frame_.segment_length(), frame_.segment_length());
    float ratio_ = Projection::focal_ratio(frame_), under_camera_ = 0, level_top_ = 0;
};

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SURVEY_HPP
