// Part of world.hpp: a Stage that follows the centre line of a real road or circuit.
//
//     const p3::CenterLine line{.points = {{0, 0}, {0, 400}, {250, 400, 12}, {250, 0}}, .loop = true};
//     const p3::World world{p3::Level{.stages = {p3::stage_from(line)}}};
//
// The points may be uneven, noisy or repeated. Corners are rounded, and a line that doubles back gains a loop to turn
// in. Time and memory grow in step with the points and the segments. level_file/center_lines.hpp reads lines from CSV
// and GeoJSON.

#ifndef PSEUDO3D_WORLD_CENTER_LINE_HPP
#define PSEUDO3D_WORLD_CENTER_LINE_HPP

#include "center_line/fitter.hpp"

namespace pseudo3d {

inline constexpr int max_line_points = 1'000'000;   ///< in one CenterLine
inline constexpr int max_line_segments = 4'000'000; ///< along its points; the rest of max_segments is room to fit in

/// A place on a road's centre line, in metres.
struct MapPoint {
    double x = 0, y = 0;          ///< east and north; up to 100,000,000 each way
    double height = 0;            ///< up to 100,000 each way. The stage starts at 0 whatever the first is.
    std::optional<float> width{}; ///< of the whole road, 0.01 to 1,000. It holds until it is set again.
};

struct CenterLine {
    std::vector<MapPoint> points{}; ///< in the order of driving; at least 2, or 3 for a lap
    bool loop = false;              ///< the last point leads to the first, which it may repeat
};

struct CenterLineOptions {
    std::string name = "circuit";         ///< of the stage; not empty
    double units_per_meter = 4000.0 / 12; ///< world units, for heights too; 0.001 to 1,000,000
    float segment_length = 200;           ///< that of the Level which the stage is for; 0.001 to 1,000,000
    float width = 12;                     ///< in metres, until a point gives one; 0.01 to 1,000
    float lane_width = 4;                 ///< in metres, about; 0.01 to 1,000
    /// In metres, 0 to 1,000: wiggles of about this size are noise. If left out it is 4 segments, and more for points
    /// that zigzag.
    std::optional<float> smoothing{};
    /// In metres, 0.001 to 1,000: how far the road may stray from the smoothed line. More gives fewer sections. If left
    /// out it is 0.6 of a segment, and more for points that zigzag.
    /// More than 5 segments counts as 5.
    std::optional<float> tolerance{};
};

namespace center_detail {

/// In radians for each segment. It leaves room below max_curve for steering.
[[nodiscard]] inline double most_turn(const CenterLineOptions& options) {
    return std::min<double>(0.2, 0.5 * max_curve / options.segment_length);
}

[[nodiscard]] inline double segments_per_meter(const CenterLineOptions& options) {
    return options.units_per_meter / options.segment_length;
}

/// In metres: the most that `field` differs between two points.
[[nodiscard]] inline double extent_of(const CenterLine& line, double MapPoint::* field) {
    const auto less = [&](const MapPoint& one, const MapPoint& other) { return one.*field < other.*field; };
    const auto range = std::minmax_element(line.points.begin(), line.points.end(), less);
    return (*range.second).*field - (*range.first).*field;
}

[[nodiscard]] inline double size_of(const CenterLine& line) {
    return std::hypot(extent_of(line, &MapPoint::x), extent_of(line, &MapPoint::y));
}

[[nodiscard]] inline double distance_between(const MapPoint& one, const MapPoint& other) {
    return std::hypot(other.x - one.x, other.y - one.y);
}

/// In metres, on the map. `line` has a point.
[[nodiscard]] inline double distance_along(const CenterLine& line) {
    double sum = line.loop ? distance_between(line.points.back(), line.points.front()) : 0;
    for (std::size_t i = 1; i < line.points.size(); ++i) sum += distance_between(line.points[i - 1], line.points[i]);
    return sum;
}

inline void inspect(Checker& checker, const CenterLineOptions& options) {
    checker.item("centre line").range("units_per_meter", options.units_per_meter, 0.001, 1e6);
    checker.range("segment_length", options.segment_length, detail::min_size, 1e6);
    checker.range("width", options.width, 0.01f, 1000).range("lane_width", options.lane_width, 0.01f, 1000);
    checker.range("smoothing", options.smoothing.value_or(0), 0, 1000);
    checker.range("tolerance", options.tolerance.value_or(1), 0.001f, 1000);
    if (options.name.empty()) checker.fail("name is empty");
}

inline void inspect(Checker& checker, const MapPoint& point) {
    checker.range("x", point.x, -1e8, 1e8).range("y", point.y, -1e8, 1e8).range("height", point.height, -1e5, 1e5);
    checker.range("width", point.width.value_or(1), 0.01f, 1000);
}

/// Whether a line of sound points is too small or too large at this scale.
inline void inspect_size(Checker& checker, const CenterLine& line, const CenterLineOptions& options) {
    const double scale = segments_per_meter(options), size = size_of(line);
    const double least = (line.loop ? 6 / most_turn(options) : 2) / scale;
    if (size < least)
        checker.fail("it is " + Checker::text(size) + " m across; allowed: " + Checker::text(least) +
                     " or more. Give x and y in metres, not degrees, or raise units_per_meter");
    checker.range("number of segments", std::round(distance_along(line) * scale), 1, max_line_segments);
    checker.range("range of heights in world units", extent_of(line, &MapPoint::height) * options.units_per_meter, 0,
                  max_size / 4);
}

[[nodiscard]] inline Trace trace_of(const CenterLine& line, const CenterLineOptions& options) {
    const double scale = segments_per_meter(options);
    const MapPoint& first = line.points.front();
    Trace trace{.loop = line.loop};
    float width = options.width;
    for (std::size_t i = 0; i < line.points.size() + (line.loop ? 1 : 0); ++i) {
        const MapPoint& point = line.points[i % line.points.size()];
        if (i == line.points.size()) width = options.width;
        width = point.width.value_or(width);
        const bool inner = i > 0 && i + 1 < line.points.size();
        if (inner && distance_between(point, line.points[i - 1]) <= 0) continue;
        trace.x.push_back((point.x - first.x) * scale);
        trace.y.push_back((first.y - point.y) * scale);
        trace.height.push_back((point.height - first.height) * scale);
        trace.width.push_back(width * scale);
    }
    return trace;
}

/// `noise` is in segments, and the line's `size` in metres. Steering holds only for a road that is near its line.
[[nodiscard]] inline Measures measures_of(const CenterLineOptions& options, double noise, double size) {
    const double scale = segments_per_meter(options);
    const double smoothing = options.smoothing ? *options.smoothing * scale : 4 + 8 * noise;
    const double tolerance = options.tolerance ? *options.tolerance * scale : 0.6 + 1.5 * noise;
    return {std::min<double>(smoothing, size * scale / 10), std::min<double>({tolerance, 5, size * scale / 50}),
            options.lane_width * scale};
}

} // namespace center_detail

/// The first fault; empty if there is none. It counts points from 0. A line must be 2 segments across, and a lap 30.
[[nodiscard]] inline std::string error_in(const CenterLine& line, const CenterLineOptions& options = {}) {
    Checker checker;
    center_detail::inspect(checker, options);
    checker.range("number of points", static_cast<double>(line.points.size()), line.loop ? 3 : 2, max_line_points);
    for (std::size_t i = 0; i < line.points.size() && checker.error().empty(); ++i)
        center_detail::inspect(checker.item("centre line, point", i), line.points[i]);
    if (checker.error().empty()) center_detail::inspect_size(checker.item("centre line"), line, options);
    return checker.error();
}

/// A stage of smooth sections whose bends, heights and widths follow `line` from its first point.
/// Throws std::invalid_argument if error_in(line, options) finds a fault.
[[nodiscard]] inline Stage stage_from(const CenterLine& line, const CenterLineOptions& options = {}) {
    using namespace center_detail;
    refuse(error_in(line, options));
    Trace trace = trace_of(line, options);
    const Measures measures = measures_of(options, noise_of(trace), size_of(line));
    const Fitter fitter{cleaned(std::move(trace), measures.smoothing, most_turn(options)), options.segment_length,
                        measures};
    return {.name = options.name, .sections = fitter.sections(), .loop = line.loop};
}

} // namespace pseudo3d

#endif // PSEUDO3D_WORLD_CENTER_LINE_HPP
