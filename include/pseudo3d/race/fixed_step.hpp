// pseudo3d/race/fixed_step.hpp: turns frames of any length into steps of one length.
//
//     for (int due = clock.advance(frame_seconds); due > 0; --due) simulate(clock.seconds());
//     draw(clock.share());

#ifndef PSEUDO3D_RACE_FIXED_STEP_HPP
#define PSEUDO3D_RACE_FIXED_STEP_HPP

#include "../road.hpp"

namespace pseudo3d {

struct StepOptions {
    int rate = 60;               ///< steps a second; 10 to 1,000
    double longest_frame = 0.25; ///< seconds; a longer frame counts as this long. 0.001 to 10.
};

/// The first fault in `options`; empty if a FixedStep can be made from them.
[[nodiscard]] inline std::string error_in(const StepOptions& options) {
    Checker checker;
    checker.item("step").range("rate", options.rate, 10, 1000);
    return checker.range("longest_frame", options.longest_frame, 0.001, 10).error();
}

/// Counts the steps that fall due as time passes.
class FixedStep {
public:
    FixedStep() = default;

    /// Throws std::invalid_argument if error_in(options) finds a fault.
    explicit FixedStep(const StepOptions& options) : options_{options} { refuse(error_in(options)); }

    /// The steps due after a frame. A time that is negative or not finite counts as 0.
    [[nodiscard]] int advance(double frame_seconds) {
        owed_ += limited(frame_seconds, 0, options_.longest_frame) * options_.rate;
        const auto due = static_cast<int>(owed_ + 1e-6); // or 144 frames of 1/144 s may fall short of a second
        owed_ -= due;
        return due;
    }

    /// The length of a step.
    [[nodiscard]] double seconds() const { return 1.0 / options_.rate; }

    /// Where to draw: 0 is before the last step and 1 is after it.
    [[nodiscard]] float share() const { return static_cast<float>(std::max<double>(owed_, 0)); }

private:
    StepOptions options_;
    double owed_ = 0;
};

} // namespace pseudo3d

#endif
