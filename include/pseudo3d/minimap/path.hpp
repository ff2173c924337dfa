// pseudo3d/minimap/path.hpp: a track's centre line from above, and its measures. Part of minimap.hpp.

#ifndef PSEUDO3D_MINIMAP_PATH_HPP
#define PSEUDO3D_MINIMAP_PATH_HPP

#include "../road.hpp"

namespace pseudo3d::minimap_detail {

inline constexpr double full_turn = 6.283185307179586;

/// A place or a direction on the map, with y down.
struct Vector {
    double x = 0, y = 0;

    friend Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y}; }
    friend Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y}; }
    friend Vector operator*(Vector a, double factor) { return {a.x * factor, a.y * factor}; }
};

[[nodiscard]] inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] inline double cross(Vector a, Vector b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] inline double length_of(Vector way) { return std::sqrt(dot(way, way)); }

/// The direction of a heading, which is in radians clockwise from up.
[[nodiscard]] inline Vector toward(double heading) { return {std::sin(heading), -std::cos(heading)}; }

/// Places at equal steps of z, from (0, 0) at the track's start to its end.
using Path = std::vector<Vector>;

/// The least upright box that holds a Path.
struct Bounds {
    Vector low{}, high{};

    [[nodiscard]] Vector center() const { return (low + high) * 0.5; }
    [[nodiscard]] double size() const { return std::max<double>(high.x - low.x, high.y - low.y); }
};

[[nodiscard]] inline Bounds bounds_of(const Path& path) {
    Bounds bounds;
    for (const Vector& place : path) {
        bounds.low = {std::min<double>(bounds.low.x, place.x), std::min<double>(bounds.low.y, place.y)};
        bounds.high = {std::max<double>(bounds.high.x, place.x), std::max<double>(bounds.high.y, place.y)};
    }
    return bounds;
}

/// Cuts the track into `steps` equal steps, and calls `visit(step, curve, amount)` for each piece of a segment in
/// each step, in order. `amount` is the fraction of the segment that lies in the step.
template <std::invocable<std::size_t, double, double> Visit>
void for_each_piece(const Track& track, std::size_t steps, Visit visit) {
    const std::vector<Segment>& segments = track.data().segments;
    const double each = static_cast<double>(segments.size()) / static_cast<double>(steps);
    for (std::size_t step = 0; step < steps; ++step) {
        const double from = static_cast<double>(step) * each, to = from + each;
        for (auto i = static_cast<std::size_t>(from); static_cast<double>(i) < to && i < segments.size(); ++i) {
            const auto start = static_cast<double>(i);
            visit(step, segments[i].curve, std::min<double>(to, start + 1) - std::max<double>(from, start));
        }
    }
}

/// How far the heading turns in each of `steps` equal steps, in radians clockwise.
[[nodiscard]] inline std::vector<double> turns_of(const Track& track, std::size_t steps) {
    std::vector<double> turns(steps);
    const double per_curve = 1.0 / track.segment_length();
    for_each_piece(track, steps,
                   [&](std::size_t step, double curve, double amount) { turns[step] += curve * amount * per_curve; });
    return turns;
}

/// The centre line to scale, with a length of 1. It follows every segment, however many there are in a step.
[[nodiscard]] inline Path true_path(const Track& track, std::size_t steps) {
    const TrackOptions& options = track.data().options;
    const bool slopes = options.curve_meaning == CurveMeaning::slope;
    const double per_curve = 1.0 / options.segment_length, per_segment = 1.0 / track.segment_count();
    Path path(steps + 1);
    Vector place;
    double turned = 0;
    for_each_piece(track, steps, [&](std::size_t step, double curve, double amount) {
        const double turn = curve * amount * per_curve;
        const double heading = slopes ? std::atan(curve * options.slope_step * per_curve) : turned + turn / 2;
        turned += turn;
        place = place + toward(heading) * (amount * per_segment);
        path[step + 1] = place;
    });
    return path;
}

/// `path` with its end moved onto its start. Each place moves in proportion to how far along it is.
[[nodiscard]] inline Path joined(Path path) {
    const Vector each = path.back() * (1 / static_cast<double>(path.size() - 1));
    for (std::size_t i = 0; i < path.size(); ++i) path[i] = path[i] - each * static_cast<double>(i);
    path.back() = path.front();
    return path;
}

[[nodiscard]] inline double longest_step(const Path& path) {
    double longest = 0;
    for (std::size_t i = 1; i < path.size(); ++i) longest = std::max<double>(longest, length_of(path[i] - path[i - 1]));
    return longest;
}

/// Whether `test(i, j, distance)` holds for any places i < j of a closed path that are within `reach` of each other.
template <std::predicate<std::size_t, std::size_t, double> Test>
[[nodiscard]] bool any_close_pair(const Path& path, double reach, Test test) {
    const std::size_t steps = path.size() - 1;
    const double per_step = 1 / std::max<double>(longest_step(path), 1e-12);
    for (std::size_t i = 0; i < steps; ++i) {
        for (std::size_t j = i + 1; j < steps; ++j) {
            const double distance = length_of(path[j] - path[i]);
            if (distance <= reach && test(i, j, distance)) return true;
            // A far place needs this many steps to come within reach, so they can be skipped.
            j += static_cast<std::size_t>(std::max<double>(distance - reach, 0) * per_step);
        }
    }
    return false;
}

/// Whether a closed path crosses itself.
[[nodiscard]] inline bool crosses_itself(const Path& path) {
    const auto straddles = [&](std::size_t step, std::size_t other) {
        const Vector from = path[step], way = path[step + 1] - from;
        return cross(way, path[other] - from) * cross(way, path[other + 1] - from) < 0;
    };
    return any_close_pair(path, 2 * longest_step(path), [&](std::size_t i, std::size_t j, double) {
        const bool neighbours = j == i + 1 || j - i == path.size() - 2;
        return !neighbours && straddles(i, j) && straddles(j, i);
    });
}

} // namespace pseudo3d::minimap_detail

#endif // PSEUDO3D_MINIMAP_PATH_HPP
