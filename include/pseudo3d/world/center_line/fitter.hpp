// Internal to center_line.hpp: cuts a Trace into few sections that follow it, and gives them round numbers.

#ifndef PSEUDO3D_WORLD_CENTER_LINE_FITTER_HPP
#define PSEUDO3D_WORLD_CENTER_LINE_FITTER_HPP

#include "../flow.hpp"
#include "steering.hpp"

namespace pseudo3d::center_detail {

/// `value` to a multiple of the greatest power of ten that is not above `grain`.
[[nodiscard]] inline double rounded(double value, double grain) {
    const double step = std::pow(10.0, std::floor(std::log10(grain) + 1e-9)), count = std::round(value / step);
    return std::abs(count) < 0.5 ? 0 : count * step; // never -0
}

/// As in CenterLineOptions, but in segments.
struct Measures {
    double smoothing = 0, tolerance = 0, lane_width = 0;
};

class Fitter {
public:
    Fitter(Trace trace, double segment_length, const Measures& measures)
        : trace_{std::move(trace)}, headings_{headings_of(trace_)}, length_{segment_length},
          tolerance_{measures.tolerance}, lane_width_{measures.lane_width},
          shortest_{static_cast<std::size_t>(std::clamp<double>(measures.smoothing, fewest, 100))} {
        cut();
        for (int pass = 0; pass < 24; ++pass)
            if (!refine()) break;
    }

    [[nodiscard]] std::vector<StageSection> sections() const {
        std::vector<StageSection> all;
        all.reserve(count());
        for (std::size_t i = 0; i < count(); ++i) all.push_back(slope_of(i));
        set_curves(all);
        set_widths(all);
        return all;
    }

private:
    static constexpr std::size_t fewest = 4, longest = 1000;

    [[nodiscard]] std::size_t count() const { return joints_.size() - 1; }
    [[nodiscard]] std::size_t steps_in(std::size_t section) const { return joints_[section + 1] - joints_[section]; }

    [[nodiscard]] std::span<const double> widths_in(std::size_t section) const {
        return {&trace_.width[joints_[section]], steps_in(section)};
    }

    /// The first joints: no section is very long, or turns by much more than an eighth of a circle.
    void cut() {
        for (std::size_t i = 1; i + fewest <= trace_.steps(); ++i) {
            const std::size_t from = joints_.back();
            const bool turned = i - from >= fewest && std::abs(headings_[i] - headings_[from]) > 0.8;
            if (turned || i - from == longest) joints_.push_back(i);
        }
        joints_.push_back(trace_.steps());
    }

    [[nodiscard]] bool can_halve(std::size_t section) const { return steps_in(section) >= 2 * shortest_; }

    /// Whether a section is why the road strays. A neighbour that strays far more may be the cause; and a long section
    /// can push a short one off the line.
    [[nodiscard]] bool misses_line(std::size_t section, const Series& strays) const {
        bool own = strays[section] > tolerance_;
        for (const std::size_t other : {(section + 1) % count(), (section + count() - 1) % count()}) {
            if (strays[other] > tolerance_ && steps_in(section) > 3 * steps_in(other)) return true;
            if (can_halve(other) && strays[other] > 1.5 * strays[section]) own = false;
        }
        return own;
    }

    /// Halves the sections that fit badly; false if none does.
    bool refine() {
        const Series strays = Steering{trace_, headings_, joints_}.strays();
        Joints finer{0};
        for (std::size_t i = 0; i < count(); ++i) {
            if (can_halve(i) && (misses_line(i, strays) || misses_height(i) || misses_width(i)))
                finer.push_back(joints_[i] + steps_in(i) / 2);
            finer.push_back(joints_[i + 1]);
        }
        std::swap(finer, joints_);
        return joints_.size() > finer.size();
    }

    /// A section with only its length and rise. Heights are rounded, not rises, so that errors do not add up.
    [[nodiscard]] StageSection slope_of(std::size_t section) const {
        const auto height = [&](std::size_t joint) {
            return rounded((trace_.height[joints_[joint]] - trace_.height[0]) * length_, length_ / 100);
        };
        return {.segments = static_cast<int>(steps_in(section)),
                .rise = static_cast<float>(height(section + 1) - height(section)),
                .smooth = true};
    }

    /// The rise for each segment at a joint, as a World will have it.
    [[nodiscard]] double grade_at(std::size_t joint) const {
        if (!trace_.loop && joint % count() == 0) return 0;
        const StageSection before = slope_of((joint + count() - 1) % count()), after = slope_of(joint % count());
        return detail::grade_between(&before, &after) / length_;
    }

    [[nodiscard]] bool misses_height(std::size_t section) const {
        const std::size_t first = joints_[section], steps = steps_in(section);
        const double base = trace_.height[first], rise = trace_.height[first + steps] - base;
        const double span = static_cast<double>(steps), start = span * grade_at(section),
                     end = span * grade_at(section + 1);
        for (std::size_t i = 1; i < steps; ++i) {
            const double t = static_cast<double>(i) / span, rest = 1 - t;
            const double height = base + rise * smoothstep(t) + t * rest * (start * rest - end * t);
            if (std::abs(height - trace_.height[first + i]) > tolerance_) return true;
        }
        return false;
    }

    [[nodiscard]] bool misses_width(std::size_t section) const {
        const std::span<const double> widths = widths_in(section);
        const auto range = std::minmax_element(widths.begin(), widths.end());
        return *range.second - *range.first > std::max<double>(0.1 * *range.second, 2 * tolerance_);
    }

    /// The curve at the end of `section` for a turn. The longer the sections that it shapes, the more digits it needs.
    [[nodiscard]] float curve_for(double turn, std::size_t section, double fineness = 1) const {
        const auto span = static_cast<double>(steps_in(section) + steps_in((section + 1) % count()));
        const double grain = length_ * std::min<double>(0.001, tolerance_ / (span * span)) / fineness;
        return static_cast<float>(limited(rounded(turn * length_, grain), -max_curve, max_curve));
    }

    /// Drives along the road as it is made, and steers by where that has truly led.
    void set_curves(std::vector<StageSection>& all) const {
        Steering steering{trace_, headings_, joints_};
        const float seam = curve_for(steering.start().of[first_turn], count() - 1);
        if (trace_.loop) steering.close_lap(seam / length_);
        const Terms& off = steering.start();
        const Pose start{trace_.at(0) + Vector{off.of[off_x], off.of[off_y]}, headings_[0] + off.of[off_heading],
                         off.of[first_turn]};
        Pose pose = start;
        for (std::size_t i = 0; i < count(); ++i) {
            const Vector gap = pose.place - trace_.at(joints_[i]);
            const Terms values{{gap.x, gap.y, pose.heading - headings_[joints_[i]], pose.turn, 1, 0}};
            const std::size_t left = trace_.loop ? count() - 1 - i : count();
            all[i].curve =
                left == 0 ? seam : curve_for(steering.steered(i, values).of[last_turn], i, left < 4 ? 10 : 1);
            pose = drive(pose, all[i], joints_[i + 1]);
        }
        if (trace_.loop) mend_heading(all, pose.heading - start.heading - (headings_.back() - headings_.front()));
    }

    /// Goes through `section`. If that bends gently, it gains or loses segments so as to end beside `joint`.
    [[nodiscard]] Pose drive(const Pose& from, StageSection& section, std::size_t joint) const {
        const double turn = section.curve / length_, most = std::floor(section.segments / 4.0);
        const Pose to = from.after(section.segments, turn);
        const double ahead = dot(to.place - trace_.at(joint), toward(to.heading));
        if (std::abs(ahead) < 0.7 || std::abs(from.turn) + std::abs(turn) > 0.02) return to;
        section.segments -= static_cast<int>(std::lround(limited(ahead, -most, most)));
        return from.after(section.segments, turn);
    }

    /// Takes out the little `excess` by which a lap misses a whole number of turns.
    void mend_heading(std::vector<StageSection>& all, double excess) const {
        if (count() < 2) return;
        StageSection& section = all[count() - 2];
        const double span = (section.segments + all.back().segments) / 2.0;
        section.curve = curve_for(section.curve / length_ - excess / span, count() - 2, 10);
    }

    /// Sets a width or a lane count only where it has changed enough to show.
    void set_widths(std::vector<StageSection>& all) const {
        double held = 0, lanes = 0;
        for (std::size_t i = 0; i < count(); ++i) {
            double width = 0;
            for (const double each : widths_in(i)) width += each / static_cast<double>(steps_in(i));
            if (i > 0 && std::abs(width - held) <= 0.03 * width) continue;
            held = width;
            const double half = limited(width * length_ / 2, 2 * detail::min_size, max_size / 2);
            all[i].half_width = static_cast<float>(rounded(half, half / 30));
            const double room = std::clamp<double>(width / lane_width_, 1, max_lanes);
            if (std::abs(room - lanes) < 0.75) continue;
            lanes = std::round(room);
            all[i].lanes = static_cast<int>(lanes);
        }
    }

    Trace trace_;
    Series headings_;
    double length_, tolerance_, lane_width_;
    std::size_t shortest_; ///< that halving may make a section: any less would follow noise
    Joints joints_{0};
};

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_WORLD_CENTER_LINE_FITTER_HPP
