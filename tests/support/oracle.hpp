// A ray caster in doubles over a track's plain data. It shares no code with the Projector.
#pragma once

#include <pseudo3d/road.hpp>

#include <numbers>

namespace support {

class Oracle {
public:
    /// The road at one distance, in world units, with x and height measured from the camera.
    struct Ground {
        double distance = 0, x = 0, height = 0, half_width = 0, left = 0, right = 0;
        int segment = 0; ///< the one that reaches here from the boundary before
    };

    /// The ends of the drawn segments, near to far.
    std::vector<Ground> boundaries;
    double focal_x = 0, focal_y = 0, middle = 0, horizon = 0, flip = 1, direction = 1;

    Oracle(const pseudo3d::TrackData& data, const pseudo3d::Camera& camera, const pseudo3d::Viewport& view, int drawn) {
        const double depth = 1 / std::tan(camera.field_of_view * std::numbers::pi / 360);
        focal_y = depth * view.height / 2;
        focal_x = depth * std::fmin(view.width, static_cast<double>(camera.widest) * view.height) / 2;
        middle = view.x + view.width / 2.0;
        horizon =
            view.y + 1.0 * camera.horizon * view.height + focal_y * std::tan(camera.pitch * std::numbers::pi / 180);
        flip = camera.facing == pseudo3d::Facing::behind ? -1 : 1;
        direction = camera.facing == pseudo3d::Facing::ahead ? 1 : -1;
        walk(data, camera, drawn);
    }

    [[nodiscard]] double screen_x(double x, double distance) const { return middle + flip * focal_x * x / distance; }
    [[nodiscard]] double screen_y(const Ground& at) const { return horizon - focal_y * at.height / at.distance; }

    /// The road a share `t` of the way along drawn segment `step`.
    [[nodiscard]] Ground along(std::size_t step, double t) const {
        const Ground &a = boundaries[step], &b = boundaries[step + 1];
        const auto between = [&](double Ground::* field) { return a.*field * (1 - t) + b.*field * t; };
        return {between(&Ground::distance),
                between(&Ground::x),
                between(&Ground::height),
                between(&Ground::half_width),
                between(&Ground::left),
                between(&Ground::right),
                b.segment};
    }

    [[nodiscard]] std::optional<Ground> at(double distance) const {
        for (std::size_t n = 0; n + 1 < boundaries.size(); ++n) {
            const double from = boundaries[n].distance, to = boundaries[n + 1].distance;
            if (distance >= from && distance < to) return along(n, (distance - from) / (to - from));
        }
        return {};
    }

    /// The first ground that the ray through `row` meets.
    [[nodiscard]] std::optional<Ground> cast(double row) const {
        const auto clearance = [&](const Ground& at) { return (horizon - row) / focal_y * at.distance - at.height; };
        for (std::size_t n = 0; n + 1 < boundaries.size(); ++n) {
            const double before = clearance(boundaries[n]), after = clearance(boundaries[n + 1]);
            if (after <= 0 && before > 0 && boundaries[n + 1].distance > 0) return along(n, before / (before - after));
        }
        return {};
    }

    /// The highest row of the segments that end at or before `distance`.
    [[nodiscard]] double highest_row(double distance, double bottom) const {
        for (const Ground& at : boundaries)
            if (at.distance > 1 && at.distance <= distance) bottom = std::fmin(bottom, screen_y(at));
        return bottom;
    }

private:
    static pseudo3d::Segment segment(const pseudo3d::TrackData& data, int index) {
        const auto count = static_cast<int>(data.segments.size());
        if (data.options.loop) return data.segments[static_cast<std::size_t>((index % count + count) % count)];
        pseudo3d::Segment found = data.segments[static_cast<std::size_t>(std::clamp(index, 0, count - 1))];
        if (index < 0) found.curve = 0;
        if (index >= count) found.height = data.end_height.value_or(found.height);
        return found;
    }

    void walk(const pseudo3d::TrackData& data, const pseudo3d::Camera& camera, int drawn) {
        const double length = data.options.segment_length, p = camera.z / length - std::floor(camera.z / length);
        const auto base = static_cast<int>(std::floor(camera.z / length)),
                   count = static_cast<int>(data.segments.size());
        const bool turns = data.options.curve_meaning == pseudo3d::CurveMeaning::turn;
        const auto curve = [&](int n) { return 1.0 * segment(data, base + n).curve * camera.curve_strength; };
        const auto shear = [&](int n) {
            return !data.options.loop && base + n < 0 ? 0 : data.options.slope_step * (curve(n) + curve(n + 1)) / 2;
        };
        double x = turns ? curve(0) * p * (p + 1) / 2 : -shear(0) * p, heading = -curve(0) * p;
        int n = 0;
        const auto forward = [&] { x += turns ? heading : shear(n), heading += curve(n), ++n; };
        const auto back = [&] { --n, heading -= curve(n), x -= turns ? heading : shear(n); };
        if (direction < 0) forward();
        for (int step = 0; step <= drawn && (data.options.loop || base + n <= count); ++step) {
            const pseudo3d::Segment at = segment(data, base + n);
            const int number = base + n - (direction > 0 ? 1 : 0);
            boundaries.push_back({(n - p) * length * direction, x - camera.x, 1.0 * at.height - camera.y, at.half_width,
                                  at.centers[0], at.centers[1],
                                  data.options.loop ? (number % count + count) % count : number});
            direction > 0 ? forward() : back();
        }
    }
};

} // namespace support
