// Internal to center_line.hpp: makes uneven, noisy points into a smooth line with one point for each segment.
// All lengths here are in segments.

#ifndef PSEUDO3D_WORLD_CENTER_LINE_TRACE_HPP
#define PSEUDO3D_WORLD_CENTER_LINE_TRACE_HPP

#include "../../minimap/path.hpp"

namespace pseudo3d::center_detail {

using minimap_detail::full_turn;
using minimap_detail::toward;
using minimap_detail::Vector;
using Series = std::vector<double>;

/// Points along a road, with y down as on a Minimap. A lap's last point is its first.
struct Trace {
    Series x{}, y{}, height{}, width{};
    bool loop = false;

    [[nodiscard]] std::size_t steps() const { return x.size() - 1; }
    [[nodiscard]] Vector at(std::size_t i) const { return {x[i], y[i]}; }
    [[nodiscard]] Vector step(std::size_t i) const { return at(i + 1) - at(i); }

    [[nodiscard]] double length() const {
        double sum = 0;
        for (std::size_t i = 0; i < steps(); ++i) sum += length_of(step(i));
        return sum;
    }

    /// Adds the point that is a fraction `t` along step `i` of `other`.
    void add_between(const Trace& other, std::size_t i, double t) {
        for (const auto series : {&Trace::x, &Trace::y, &Trace::height, &Trace::width})
            (this->*series).push_back(mix((other.*series)[i], (other.*series)[i + 1], t));
    }
};

/// `values` has at least one.
[[nodiscard]] inline double median_of(Series values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

/// About how far the points stray to each side, judged by how they zigzag. A true bend keeps to one side, and the
/// corners of a coarse outline are too far apart to count. Points that lie as close as they stray hide part of it, so
/// then only one in `stride` is looked at.
[[nodiscard]] inline double noise_of(const Trace& trace, std::size_t stride = 1) {
    Series zigzags, spans;
    double before = 0;
    for (std::size_t i = stride; i + stride <= trace.steps(); i += stride) {
        const Vector in = trace.at(i) - trace.at(i - stride), out = trace.at(i + stride) - trace.at(i);
        const double span = length_of(in) + length_of(out);
        if (span <= 0) continue;
        const double aside = span < 100 ? cross(in, out) / span : 0;
        zigzags.push_back(aside * before < 0 ? std::min<double>(std::abs(aside), std::abs(before)) : 0);
        spans.push_back(span);
        before = aside;
    }
    if (zigzags.size() < 20) return 0;
    const double noise = 3 * median_of(std::move(zigzags)), span = median_of(std::move(spans));
    return span < 4 || span < 40 * noise ? std::max<double>(noise, noise_of(trace, 2 * stride)) : noise;
}

/// The turn for each segment that the steps on either side of a point suggest; 0 at a corner or an open end.
[[nodiscard]] inline double bend_at(const Trace& trace, std::size_t point) {
    const std::size_t steps = trace.steps();
    if (!trace.loop && point % steps == 0) return 0;
    const Vector in = trace.step((point + steps - 1) % steps), out = trace.step(point % steps);
    const double turn = std::atan2(cross(in, out), dot(in, out));
    return std::abs(turn) < 0.7 ? turn / std::max<double>({length_of(in), length_of(out), 1}) : 0;
}

/// Makes an arc of each step that is a chord of a bend, or a road of few points would be a row of kinks. A step that
/// would bulge far is taken to be a straight.
[[nodiscard]] inline Trace arched(const Trace& trace) {
    Trace arcs{.loop = trace.loop};
    for (std::size_t i = 0; i < trace.steps(); ++i) {
        const Vector way = trace.step(i);
        const double one = bend_at(trace, i), other = bend_at(trace, i + 1), length = length_of(way);
        const double bend = one * other <= 0 ? 0 : std::abs(one) < std::abs(other) ? one : other;
        const double bulge = std::abs(bend) * length * length / 8;
        const int parts = bulge > 0.05 && bulge < 5 ? 6 : 1;
        for (int part = 0; part < parts; ++part) {
            const double t = 1.0 * part / parts, aside = bend * length * t * (1 - t) / 2;
            arcs.add_between(trace, i, t);
            arcs.x.back() += way.y * aside;
            arcs.y.back() -= way.x * aside;
        }
    }
    arcs.add_between(trace, trace.steps() - 1, 1);
    return arcs;
}

/// The same line in equal steps, as near to one segment long as they can be.
[[nodiscard]] inline Trace resampled(const Trace& trace) {
    const double length = trace.length(), count = std::max<double>(std::round(length), trace.loop ? 32 : 2);
    Trace even{.loop = trace.loop};
    std::size_t from = 0;
    double passed = 0, span = length_of(trace.step(0));
    for (int i = 0; i <= count; ++i) {
        const double along = length * i / count;
        while (from + 1 < trace.steps() && passed + span < along) {
            passed += span;
            span = length_of(trace.step(++from));
        }
        even.add_between(trace, from, span > 0 ? std::clamp<double>((along - passed) / span, 0, 1) : 0);
    }
    return even;
}

/// The mean of the values within `reach` of each. They start and end at 0; past its ends a lap repeats, and any other
/// line is reflected through them. `reach` is less than their number.
[[nodiscard]] inline Series averaged(const Series& values, std::ptrdiff_t reach, bool loop) {
    const std::ptrdiff_t last = std::ssize(values) - 1;
    const auto inside = [&](std::ptrdiff_t i) { return values[static_cast<std::size_t>(i)]; };
    const auto at = [&](std::ptrdiff_t i) {
        if (i < 0) return loop ? inside(i + last) : -inside(-i);
        if (i > last) return loop ? inside(i - last) : -inside(2 * last - i);
        return inside(i);
    };
    Series means(values.size());
    double sum = 0;
    for (std::ptrdiff_t i = -reach; i < reach; ++i) sum += at(i);
    for (std::ptrdiff_t i = 0; i <= last; ++i) {
        sum += at(i + reach);
        means[static_cast<std::size_t>(i)] = sum / static_cast<double>(2 * reach + 1);
        sum -= at(i - reach);
    }
    return means;
}

/// Nearly a Gaussian blur with a deviation of `reach`. It keeps a steady slope, and the ends of an open line.
[[nodiscard]] inline Series blurred(Series values, double reach, bool loop) {
    const double last = static_cast<double>(values.size() - 1), first = values.front();
    const double slope = (values.back() - first) / last;
    const auto whole = static_cast<std::ptrdiff_t>(std::min<double>(reach, last / 16));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] -= first + slope * static_cast<double>(i);
    for (int pass = 0; pass < 3; ++pass) values = averaged(values, whole, loop);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += first + slope * static_cast<double>(i);
    return values;
}

/// Adds a blur of what `values` lack of `goal`.
inline void draw_toward(Series& values, Series goal, double reach, bool loop) {
    for (std::size_t i = 0; i < values.size(); ++i) goal[i] -= values[i];
    goal = blurred(std::move(goal), reach, loop);
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += goal[i];
}

/// A blur that does not shrink bends or hills.
[[nodiscard]] inline Series smoothed(const Series& values, double reach, bool loop) {
    Series result = blurred(values, reach, loop);
    draw_toward(result, values, reach, loop);
    return result;
}

/// The heading of each step, without jumps of a whole turn, and then of the step that would come next.
[[nodiscard]] inline Series headings_of(const Trace& trace) {
    Series headings(trace.steps() + 1);
    for (std::size_t i = 0; i < headings.size(); ++i) {
        const Vector way = trace.step(i < trace.steps() ? i : trace.loop ? 0 : i - 1);
        const double before = headings[i > 0 ? i - 1 : 0];
        headings[i] = before + std::remainder(std::atan2(way.x, -way.y) - before, full_turn);
    }
    return headings;
}

/// What each heading must lag by, going forward or backward, so that no step turns by more than `most`.
[[nodiscard]] inline Series lags_of(const Series& headings, double most, bool forward, bool loop) {
    const std::size_t steps = headings.size() - 1;
    Series lags(headings.size());
    double lag = 0;
    for (std::size_t count = 0; count < (loop ? 2 : 1) * steps; ++count) {
        const std::size_t from = forward ? count % steps : steps - count % steps, to = forward ? from + 1 : from - 1;
        lags[from] = lag;
        lag += headings[to] - headings[from];
        lag -= std::clamp<double>(lag, -most, most);
        lags[to] = lag;
    }
    return lags;
}

/// Opens out each bend that turns by more than `most` in a step, and leads the line back to where it was on either
/// side. So a line that doubles back gains a loop to turn in. False if there is no such bend.
inline bool open_bends(Trace& trace, double most) {
    const Series headings = headings_of(trace);
    const auto sharp = [&](double one, double next) { return std::abs(next - one) > most; };
    if (std::adjacent_find(headings.begin(), headings.end(), sharp) == headings.end()) return false;
    const Series ahead = lags_of(headings, 0.8 * most, true, trace.loop);
    const Series behind = lags_of(headings, 0.8 * most, false, trace.loop);
    Series x{trace.x[0]}, y{trace.y[0]};
    for (std::size_t i = 0; i < trace.steps(); ++i) {
        const Vector way = toward(headings[i] - (ahead[i] + behind[i]) / 2) * length_of(trace.step(i));
        x.push_back(x.back() + way.x);
        y.push_back(y.back() + way.y);
    }
    draw_toward(x, trace.x, 5 / most, trace.loop);
    draw_toward(y, trace.y, 5 / most, trace.loop);
    trace.x = std::move(x);
    trace.y = std::move(y);
    return true;
}

/// `trace` without what is smaller than `reach`, in steps of one segment that each turn by about `most_turn` at most.
[[nodiscard]] inline Trace cleaned(Trace trace, double reach, double most_turn) {
    trace = resampled(arched(trace));
    for (int pass = 0; pass < 2; ++pass) { // noise lengthens the line, so the first pass reaches less far
        trace.x = smoothed(trace.x, reach, trace.loop);
        trace.y = smoothed(trace.y, reach, trace.loop);
        trace = resampled(trace);
    }
    for (int pass = 0; pass < 4 && open_bends(trace, most_turn); ++pass) trace = resampled(trace);
    trace.height = smoothed(trace.height, 6 * reach, trace.loop);
    trace.width = blurred(trace.width, 2 * reach, trace.loop);
    const double scale = static_cast<double>(trace.steps()) / std::max<double>(trace.length(), 0.5);
    for (double& x : trace.x) x *= scale;
    for (double& y : trace.y) y *= scale;
    return trace;
}

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_WORLD_CENTER_LINE_TRACE_HPP
