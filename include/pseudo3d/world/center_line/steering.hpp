// Internal to center_line.hpp: finds the curves that keep a road of smooth sections on a Trace.
//
// A road is a sum of its curves, so an error in one would move all that follows. Here each section's curve is instead
// a rule, which answers to how far the road has strayed by then. The rules give the least squared distance from the
// line, and come from one sweep backward (a linear-quadratic regulator). Later sections so make up for the rounding of
// earlier ones. Lengths are in segments, and a turn is in radians for each segment.

#ifndef PSEUDO3D_WORLD_CENTER_LINE_STEERING_HPP
#define PSEUDO3D_WORLD_CENTER_LINE_STEERING_HPP

#include "trace.hpp"

namespace pseudo3d::center_detail {

/// The steps of the Trace at which sections meet, from 0 to its last.
using Joints = std::vector<std::size_t>;

/// What a section depends on: how the road's place and heading differ from the line's at its start, the turn there,
/// the number 1, and the turn at its end.
enum Term : std::uint8_t { off_x, off_y, off_heading, first_turn, unit, last_turn, term_count };

/// A value for each Term, or else a factor for each.
struct Terms {
    std::array<double, term_count> of{};

    [[nodiscard]] static Terms only(Term term) {
        Terms terms;
        terms.of[term] = 1;
        return terms;
    }

    Terms& add(const Terms& other, double factor) & {
        for (std::size_t i = 0; i < term_count; ++i) of[i] += other.of[i] * factor;
        return *this;
    }

    [[nodiscard]] double times(const Terms& other) const {
        double sum = 0;
        for (std::size_t i = 0; i < term_count; ++i) sum += of[i] * other.of[i];
        return sum;
    }
};

/// A sum of squares, as a symmetric matrix over the Terms.
struct Cost {
    std::array<Terms, term_count> rows{};

    void add_product(const Terms& one, const Terms& other, double weight) {
        for (std::size_t i = 0; i < term_count; ++i) rows[i].add(other, one.of[i] * weight);
    }

    void add_square(const Terms& terms, double weight) { add_product(terms, terms, weight); }
};

/// Each Term up to `unit` at some place in a section, as factors of the section's own Terms.
struct Drift {
    std::array<Terms, last_turn> rows{Terms::only(off_x), Terms::only(off_y), Terms::only(off_heading),
                                      Terms::only(first_turn), Terms::only(unit)};

    [[nodiscard]] Terms along(Vector way) const {
        Terms terms;
        return terms.add(rows[off_x], way.x).add(rows[off_y], way.y);
    }

    [[nodiscard]] Terms given(const Terms& values) const {
        Terms result;
        for (std::size_t i = 0; i < rows.size(); ++i) result.of[i] = rows[i].times(values);
        return result;
    }
};

[[nodiscard]] inline Vector right_of(Vector way) { return {-way.y, way.x}; }

/// The rule for each section between `joints`. It refers to its arguments.
class Steering {
public:
    Steering(const Trace& trace, const Series& headings, const Joints& joints)
        : trace_{trace}, headings_{headings}, joints_{joints}, plans_(joints.size() - 1) {
        for (std::size_t i = 0; i < plans_.size(); ++i) measure(i);
        const Cost whole = sweep({});
        if (trace.loop) { // going round again shows how the lap best runs through its start
            sweep(whole);
            for (std::size_t i = 0; i < plans_.size(); ++i) start_ = plans_[i].end.given(steered(i, start_));
        } else {
            start_.of[off_heading] = -whole.rows[off_heading].of[unit] / whole.rows[off_heading].of[off_heading];
        }
    }

    [[nodiscard]] const Terms& start() const { return start_; }

    /// `values`, with the turn that `section` should end on.
    [[nodiscard]] Terms steered(std::size_t section, Terms values) const {
        values.of[last_turn] = plans_[section].rule.times(values);
        return values;
    }

    /// How far each section would stray to a side.
    [[nodiscard]] Series strays() const {
        Series most(plans_.size());
        Terms values = start_;
        for (std::size_t i = 0; i < plans_.size(); ++i) {
            values = steered(i, values);
            const auto note = [&](const Drift& drift, Vector way, double /*weight*/) {
                most[i] = std::max<double>(most[i], std::abs(drift.along(right_of(way)).times(values)));
            };
            values = walk(i, note).given(values);
        }
        return most;
    }

    /// Changes the rules so that a lap ends as it starts, with a turn of `turn` there.
    void close_lap(double turn) {
        start_.of[first_turn] = turn;
        Drift gap;
        for (std::size_t i = 0; i < unit; ++i) gap.rows[i].of[unit] = -start_.of[i];
        Cost cost;
        cost.add_square(gap.along(trace_.step(0)), 10); // little: curves can hardly shorten a last straight
        cost.add_square(gap.along(right_of(trace_.step(0))), 1e4);
        cost.add_square(gap.rows[off_heading], 1e8);
        cost.add_square(gap.rows[first_turn], 1e13);
        sweep(cost);
    }

private:
    struct Plan {
        Cost cost{};
        Drift end{};
        Terms rule{};
    };

    /// Follows a section, and calls `visit(drift, way, steps)` at up to 32 places that each stand for some steps.
    template <class Visit>
    Drift walk(std::size_t section, Visit visit) const {
        const std::size_t first = joints_[section], count = joints_[section + 1] - first, stride = count / 16 + 1;
        Drift drift;
        Terms& heading = drift.rows[off_heading];
        for (std::size_t i = 0, next = stride; i < count; ++i) {
            const double t = (static_cast<double>(i) + 0.5) / static_cast<double>(count);
            const Vector way = trace_.step(first + i);
            const Terms turn{{0, 0, 0, 1 - t, 0, t}};
            heading.add(turn, 0.5);
            drift.rows[off_x].add(heading, right_of(way).x);
            drift.rows[off_y].add(heading, right_of(way).y);
            if (i + 1 == next) {
                visit(drift, way, static_cast<double>(stride));
                next += stride;
            }
            heading.add(turn, 0.5);
            heading.of[unit] -= headings_[first + i + 1] - headings_[first + i];
        }
        drift.rows[first_turn] = Terms::only(last_turn);
        return drift;
    }

    /// Straying costs most. Heading off and quick changes of turn cost enough to keep the road from weaving.
    void measure(std::size_t section) {
        Cost& cost = plans_[section].cost;
        plans_[section].end = walk(section, [&](const Drift& drift, Vector /*way*/, double steps) {
            cost.add_square(drift.rows[off_x], steps);
            cost.add_square(drift.rows[off_y], steps);
            cost.add_square(drift.rows[off_heading], 10 * steps);
        });
        cost.add_square({{0, 0, 0, -1, 0, 1}}, 3000 / static_cast<double>(joints_[section + 1] - joints_[section]));
    }

    /// Sets the rules, given the cost of what comes `after` the last section. Returns the cost from the first on.
    Cost sweep(Cost after) {
        for (std::size_t left = plans_.size(); left > 0; --left) {
            Plan& plan = plans_[left - 1];
            Cost cost = plan.cost;
            for (std::size_t i = 0; i < last_turn; ++i) {
                Terms row; // from one half of the matrix, so that rounding cannot make it lopsided
                for (std::size_t j = 0; j < last_turn; ++j)
                    row.add(plan.end.rows[j], i < j ? after.rows[i].of[j] : after.rows[j].of[i]);
                cost.add_product(plan.end.rows[i], row, 1);
            }
            const Terms pivot = cost.rows[last_turn];
            plan.rule = {};
            plan.rule.add(pivot, -1 / pivot.of[last_turn]).of[last_turn] = 0;
            cost.add_square(pivot, -1 / pivot.of[last_turn]);
            after = cost;
        }
        return after;
    }

    const Trace& trace_;
    const Series& headings_;
    const Joints& joints_;
    std::vector<Plan> plans_;
    Terms start_ = Terms::only(unit);
};

/// Where a road has come to.
struct Pose {
    Vector place{};
    double heading = 0, turn = 0;

    /// At the end of a smooth section, as a Minimap follows it.
    [[nodiscard]] Pose after(int segments, double to) const {
        Pose pose{place, heading, to};
        for (int i = 0; i < segments; ++i) {
            const double each = mix(turn, to, (i + 0.5) / segments);
            pose.place = pose.place + toward(pose.heading + each / 2);
            pose.heading += each;
        }
        return pose;
    }
};

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_WORLD_CENTER_LINE_STEERING_HPP
