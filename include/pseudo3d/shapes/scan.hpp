// Internal to shapes.hpp: finds the rows of pixels that a patch covers.

#ifndef PSEUDO3D_SHAPES_SCAN_HPP
#define PSEUDO3D_SHAPES_SCAN_HPP

#include "patch.hpp"

namespace pseudo3d::detail {

/// The part of `clip` in which a shape with these vertices can be drawn: none if any is not drawable().
template <class Vertices>
[[nodiscard]] Rect room_for(const Vertices& vertices, const Rect& clip) {
    constexpr float most = 2 * max_pixels;
    const auto sound = [](const auto& vertex) { return drawable(Point{vertex.x, vertex.y}); };
    if (!drawable(clip) || !std::all_of(vertices.begin(), vertices.end(), sound)) return {};
    return overlap(clip, {-most, -most, most, most});
}

[[nodiscard]] inline std::array<float, 6> values(const Corner& corner) {
    const auto channel = [](std::uint8_t value) { return static_cast<float>(value); };
    const Color color = corner.color;
    return {corner.u, corner.v, channel(color.r), channel(color.g), channel(color.b), channel(color.a)};
}

[[nodiscard]] inline bool one_color(const Patch& patch) {
    return std::all_of(patch.begin(), patch.end(), [&](const Corner& at) { return at.color == patch[0].color; });
}

/// The first pixel of row `y` that is right of an edge. Both shapes at an edge walk it from its upper end, so they
/// agree on every pixel.
[[nodiscard]] inline int column_at(const Corner& from, const Corner& to, float y, const Rect& clip) {
    const float x = mix(from.x, to.x, (y - from.y) / (to.y - from.y));
    return pixel_from(std::min<float>(std::max<float>(x, clip.left), clip.right));
}

/// The rows of one of a patch's two triangles, from the top down.
class TriangleRows {
public:
    /// It has the patch's corners 0, `second` and the one after that. They must be drawable().
    TriangleRows(const Patch& patch, std::size_t second, const Rect& clip)
        : a_{patch[0]}, b_{patch[second]}, c_{patch[second + 1]}, clip_{clip} {
        if (b_.y < a_.y) std::swap(a_, b_);
        if (c_.y < b_.y) std::swap(b_, c_);
        if (b_.y < a_.y) std::swap(a_, b_);
        y_ = pixel_from(std::clamp(a_.y, clip.top, clip.bottom));
        const float area = signed_area();
        end_ = std::abs(area) < 1e-9f ? y_ : pixel_from(std::clamp(c_.y, clip.top, clip.bottom));
        if (y_ == end_) return;
        const auto at_b = values(b_), at_c = values(c_);
        at_a_ = values(a_);
        for (std::size_t i = 0; i < down_.size(); ++i) {
            const float to_b = at_b[i] - at_a_[i], to_c = at_c[i] - at_a_[i];
            row_.step[i] = (to_b * (c_.y - a_.y) - to_c * (b_.y - a_.y)) / area;
            down_[i] = (to_c * (b_.x - a_.x) - to_b * (c_.x - a_.x)) / area;
        }
    }

    [[nodiscard]] int count() const { return end_ - y_; } ///< of the rows that are still to come
    [[nodiscard]] float area() const { return std::abs(signed_area()) / 2; }
    [[nodiscard]] const PatchRow& latest() const { return row_; } ///< its steps are right from the start

    /// The next that has any pixels; null after the last.
    [[nodiscard]] const PatchRow* next() {
        for (; y_ < end_; ++y_) {
            const float y = static_cast<float>(y_) + 0.5f;
            const int one = column_at(a_, c_, y, clip_),
                      other = y < b_.y ? column_at(a_, b_, y, clip_) : column_at(b_, c_, y, clip_);
            if (one == other) continue;
            row_.y = y_;
            row_.left = std::min<int>(one, other);
            row_.right = std::max<int>(one, other);
            const float x = static_cast<float>(row_.left) + 0.5f;
            for (std::size_t i = 0; i < down_.size(); ++i)
                row_.start[i] = at_a_[i] + row_.step[i] * (x - a_.x) + down_[i] * (y - a_.y);
            ++y_;
            return &row_;
        }
        return nullptr;
    }

private:
    /// It is twice the triangle's.
    [[nodiscard]] float signed_area() const { return (b_.x - a_.x) * (c_.y - a_.y) - (c_.x - a_.x) * (b_.y - a_.y); }

    Corner a_, b_, c_; ///< from the top down
    Rect clip_;
    int y_ = 0, end_ = 0;
    std::array<float, 6> at_a_{}, down_{}; ///< the values at the top corner, and their change in a row
    PatchRow row_;
};

/// Whether no two corners turn opposite ways.
[[nodiscard]] inline bool convex(const Patch& quad) {
    const auto turn = [&](std::size_t i) {
        const Corner &a = quad[i], &b = quad[(i + 1) % 4], &c = quad[(i + 2) % 4];
        return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    };
    const auto turns = {turn(0), turn(1), turn(2), turn(3)};
    return std::min<float>(turns) >= 0 || std::max<float>(turns) <= 0;
}

template <std::invocable<int, int, int> Visit>
void scan_convex(const Patch& quad, const Rect& clip, Visit& visit) {
    const auto [top, bottom] =
        std::minmax_element(quad.begin(), quad.end(), [](auto& a, auto& b) { return a.y < b.y; });
    auto one = static_cast<std::size_t>(top - quad.begin()), other = one; // the upper corner of each side's edge
    const int end = pixel_from(std::clamp(bottom->y, clip.top, clip.bottom));
    for (int y = pixel_from(std::clamp(top->y, clip.top, clip.bottom)); y < end;) {
        float center = static_cast<float>(y) + 0.5f;
        while (quad[(one + 1) % 4].y <= center) one = (one + 1) % 4;
        while (quad[(other + 3) % 4].y <= center) other = (other + 3) % 4;
        const Corner a = quad[one], b = quad[(one + 1) % 4], c = quad[other], d = quad[(other + 3) % 4];
        for (const float bend = std::min<float>(b.y, d.y); y < end && center < bend; ++y, ++center) {
            const int here = column_at(a, b, center, clip), there = column_at(c, d, center, clip);
            visit(y, std::min<int>(here, there), std::max<int>(here, there));
        }
    }
}

/// Calls `visit(y, left, right)` for the pixels that scan_patch() gives, in half as many rows if the patch is convex.
template <std::invocable<int, int, int> Visit>
void scan_flat(const Patch& patch, const Rect& clip, Visit visit) {
    const Rect area = room_for(patch, clip);
    if (area.empty()) return;
    if (convex(patch)) return scan_convex(patch, area, visit);
    for (std::size_t i = 1; i <= 2; ++i) scan_convex({patch[0], patch[i], patch[i + 1], patch[0]}, area, visit);
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_SHAPES_SCAN_HPP
