// Internal to center_lines.hpp: a centre line from GeoJSON.

#ifndef PSEUDO3D_LEVEL_FILE_CENTER_LINES_GEOJSON_HPP
#define PSEUDO3D_LEVEL_FILE_CENTER_LINES_GEOJSON_HPP

#include "../json.hpp"
#include "places.hpp"

namespace pseudo3d::center_detail {

class GeoJsonReader {
public:
    [[nodiscard]] Loaded<CenterLine> read(std::string_view text) && {
        Loaded<Json> json = detail::parse_json(text);
        if (!json.errors.empty()) return {{}, std::move(json.errors)};
        search(json.value, "");
        if (read_.errors.empty()) choose();
        finish(read_, true);
        return std::move(read_);
    }

private:
    using Json = detail::Json;

    struct Line {
        std::string place{};
        std::vector<MapPoint> points{};
        std::string flat{};   ///< the place of its first point with no altitude
        bool heights = false; ///< some point has one
    };

    void fail(std::string_view place, std::string_view fault) { detail::report(read_.errors, place, fault); }

    [[nodiscard]] static std::string item_of(const std::string& place, std::size_t i) {
        return place + "[" + std::to_string(i) + "]";
    }

    /// Finds the lines in an object. Points and other shapes are passed over.
    void search(const Json& object, const std::string& place) {
        for (const char* const key : {"features", "geometries"})
            if (const Json* const list = object.find(key))
                for (std::size_t i = 0; i < list->items.size(); ++i)
                    search(list->items[i], item_of(place + key, i) + ".");
        if (const Json* const geometry = object.find("geometry")) search(*geometry, place + "geometry.");
        const Json *const type = object.find("type"), *const coordinates = object.find("coordinates");
        const auto is = [&](std::string_view name) { return type != nullptr && detail::same_word(type->text, name); };
        const bool polygon = is("Polygon") || is("MultiPolygon");
        if (!polygon && !is("LineString") && !is("MultiLineString")) return;
        if (coordinates == nullptr) return fail(place + "coordinates", "it is missing");
        const int depth = is("LineString") ? 0 : is("MultiPolygon") ? 2 : 1;
        add_lines(*coordinates, place + "coordinates", depth, polygon);
    }

    /// Adds the lines that are `depth` lists down. Of a polygon, only the outline counts.
    void add_lines(const Json& list, const std::string& place, int depth, bool polygon) {
        if (list.kind != Json::Kind::list) return fail(place, "it is " + detail::shown(list) + "; it must be a list");
        if (depth == 0) return add_line(list, place);
        for (std::size_t i = 0; i < list.items.size() && (i == 0 || depth > 1 || !polygon); ++i)
            add_lines(list.items[i], item_of(place, i), depth - 1, polygon);
    }

    /// A line that starts where the last one ended carries it on.
    void add_line(const Json& list, const std::string& place) {
        for (std::size_t i = 0; i < list.items.size() && std::ssize(read_.errors) < max_file_errors; ++i) {
            const std::optional<MapPoint> point = point_of(list.items[i], item_of(place, i));
            if (!point) continue;
            if (i == 0 && carries_on(*point)) continue;
            if (i == 0 || lines_.empty()) lines_.push_back({place});
            Line& line = lines_.back();
            line.points.push_back(*point);
            if (list.items[i].items.size() > 2)
                line.heights = true;
            else if (line.flat.empty())
                line.flat = item_of(place, i);
        }
    }

    [[nodiscard]] bool carries_on(const MapPoint& point) const {
        return !lines_.empty() && !ends_at_start(lines_.back().points) &&
               same_place(lines_.back().points.back(), point);
    }

    std::optional<MapPoint> point_of(const Json& position, const std::string& place) {
        const std::vector<Json>& items = position.items;
        const Json* wrong = position.kind != Json::Kind::list || items.size() < 2 ? &position : nullptr;
        for (std::size_t i = 0; wrong == nullptr && i < items.size() && i < 3; ++i)
            if (items[i].kind != Json::Kind::number) wrong = &items[i];
        if (wrong != nullptr) {
            fail(place, "found " + detail::shown(*wrong) +
                            "; a point is [longitude, latitude] or [longitude, latitude, altitude], in numbers");
            return {};
        }
        const MapPoint point{items[0].number, items[1].number, items.size() > 2 ? items[2].number : 0};
        inspect_read(read_.errors, place, point, true);
        return point;
    }

    [[nodiscard]] static double meters_along(const Line& line) {
        CenterLine flat{line.points};
        return flatten(flat.points) ? distance_along(flat) : 1e9;
    }

    /// Takes the only line; or the only lap, if all else is shorter, as a pit lane is.
    void choose() {
        if (lines_.empty())
            return fail("centre line", "the file has no LineString, MultiLineString or Polygon with points");
        const auto is_lap = [](const Line& line) { return ends_at_start(line.points); };
        Series lengths;
        for (const Line& line : lines_) lengths.push_back(meters_along(line));
        Line& longest = *(lines_.begin() + (std::max_element(lengths.begin(), lengths.end()) - lengths.begin()));
        if (lines_.size() > 1 && !(is_lap(longest) && std::count_if(lines_.begin(), lines_.end(), is_lap) == 1))
            return fail(lines_[1].place, "this line does not start where the one before ends, and the file has " +
                                             std::to_string(lines_.size()) + " such roads; keep one, or join them");
        if (longest.heights && !longest.flat.empty())
            return fail(longest.flat, "it has no altitude, but other points do; give one to all or to none");
        read_.value.points = std::move(longest.points);
    }

    std::vector<Line> lines_;
    Loaded<CenterLine> read_;
};

} // namespace pseudo3d::center_detail

#endif // PSEUDO3D_LEVEL_FILE_CENTER_LINES_GEOJSON_HPP
