// Internal to center_lines.hpp: what CSV and GeoJSON share. Checks the points that were read, and maps degrees to
// metres.

#ifndef PSEUDO3D_LEVEL_FILE_CENTER_LINES_PLACES_HPP
#define PSEUDO3D_LEVEL_FILE_CENTER_LINES_PLACES_HPP

#include "../../world/center_line.hpp"
#include "../loaded.hpp"

namespace pseudo3d::center_detail {

/// Reports what is wrong with a point, whose x and y may be a longitude and a latitude.
inline void inspect_read(std::vector<std::string>& errors, const std::string& place, const MapPoint& point,
                         bool degrees) {
    Checker checker;
    checker.item("");
    if (degrees) checker.range("longitude", point.x, -360, 360).range("latitude", point.y, -90, 90);
    inspect(checker, point);
    if (!checker.error().empty()) detail::report(errors, place, std::string_view{checker.error()}.substr(2));
}

/// Where a point is on the WGS 84 ellipsoid, in metres: toward longitude `meridian`, 90 degrees east of it, and north.
[[nodiscard]] inline std::array<double, 3> in_space(const MapPoint& point, double meridian) {
    constexpr double equator = 6'378'137, squashed = 0.00669437999014;
    const double east = (point.x - meridian) * full_turn / 360, north = point.y * full_turn / 360;
    const double radius = equator / std::sqrt(1 - squashed * std::sin(north) * std::sin(north));
    return {radius * std::cos(north) * std::cos(east), radius * std::cos(north) * std::sin(east),
            radius * (1 - squashed) * std::sin(north)};
}

/// Changes degrees to metres on the plane that touches the globe at the first point. False if a point is over 1,000 km
/// from there, where that plane would shorten the road by more than 1.2%.
[[nodiscard]] inline bool flatten(std::vector<MapPoint>& points) {
    const MapPoint first = points.front();
    const std::array<double, 3> origin = in_space(first, first.x);
    const double north = first.y * full_turn / 360;
    for (MapPoint& point : points) {
        const std::array<double, 3> place = in_space(point, first.x);
        const double out = place[0] - origin[0], up = place[2] - origin[2];
        if (std::hypot(out, place[1], up) > 1e6) return false;
        point.x = place[1];
        point.y = up * std::cos(north) - out * std::sin(north);
    }
    return true;
}

[[nodiscard]] inline bool same_place(const MapPoint& one, const MapPoint& other) {
    return distance_between(one, other) < 1e-9;
}

[[nodiscard]] inline bool ends_at_start(const std::vector<MapPoint>& points) {
    return points.size() > 3 && same_place(points.front(), points.back());
}

/// Checks the number of points, puts them in metres, and makes a lap of a line that repeats its first.
inline void finish(Loaded<CenterLine>& read, bool degrees) {
    std::vector<MapPoint>& points = read.value.points;
    if (!read.errors.empty()) return;
    if (points.size() < 2)
        return detail::report(read.errors, "centre line",
                              "number of points is " + std::to_string(points.size()) + "; allowed: 2 or more");
    read.value.loop = ends_at_start(points);
    if (read.value.loop) points.pop_back();
    if (degrees && !flatten(points))
        detail::report(read.errors, "centre line",
                       "it goes over 1,000 km from its first point; longitude and latitude must be in degrees");
}

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_LEVEL_FILE_CENTER_LINES_PLACES_HPP
