// Part of headlights.hpp: the short pool of light in front of a car's sprite, and its brightness at any pixel.

#ifndef PSEUDO3D_HEADLIGHTS_GLOW_HPP
#define PSEUDO3D_HEADLIGHTS_GLOW_HPP

#include "../shapes.hpp"
#include "profiles.hpp"

namespace pseudo3d {

namespace detail {
class Draper;
}

/// How a car's sprite is shown in this frame. Sprite::mirrored makes it a left-hand pose.
struct LampPose {
    Turn turn = Turn::center;         ///< how far round the image shows the car
    Incline incline = Incline::level; ///< whether it shows it climbing or falling
    float steering = 1; ///< the fraction of the swivel and corner fill in use, -1 to 1; its sign is ignored
    float rotation = 0; ///< of the sprite, as in paint_rotated()
    /// Multiplies the footprint; 0.001 to 100. If left out, it grows with a car that is wider than an eighth of the
    /// viewport's height, which would otherwise hide its own glow.
    std::optional<float> size{};
    Point origin{0.5f, 1}; ///< the point of the image that is at the sprite's x and y, and about which it turns
};

/// The lights of a Glow at one pixel, each from 0 to 1.
struct GlowParts {
    float spill = 0;           ///< the soft light round the cores
    float left = 0, right = 0; ///< the cores of the car's own left and right lamp
    float fill = 0;            ///< the light toward the inside of a turn

    /// From 0 to 1.32, which is two full cores.
    [[nodiscard]] float total() const {
        const float cores = std::max<float>(left, right) + 0.32f * std::min<float>(left, right);
        return std::max<float>(std::max<float>(spill, fill), cores);
    }
};

namespace headlights_detail {

/// 1 in the middle, falling softly to 0 where `across` is -1 and 1.
[[nodiscard]] inline float bell(float across) {
    const float inside = std::max<float>(1 - across * across, 0);
    return inside * inside;
}

/// One widening shaft of light on the screen. Lengths are in pixels.
struct Shaft {
    Point start{};
    Point ahead{0, -1}, aside{1, 0}; ///< unit vectors: along it, and toward the inside of the turn
    float intensity = 0;
    float reach = 1, behind = 1;         ///< how far it goes each way from its start
    float start_width = 1, widening = 0; ///< its half-width, and the growth of that for each pixel along
    float drift = 0;                     ///< of its middle, for each pixel along
    float swivel = 0, swivel_from = 0;   ///< more drift, from this far along
    float tail = 1;                      ///< the length over which it fades
    float flatness = 1;                  ///< above 1, its middle is level

    [[nodiscard]] float middle(float along) const {
        return drift * along + swivel * std::max<float>(along - swivel_from, 0);
    }

    [[nodiscard]] float at(Point pixel) const {
        const float x = pixel.x - start.x, y = pixel.y - start.y;
        const float along = x * ahead.x + y * ahead.y;
        if (along >= reach || along <= -behind) return 0;
        const float across = x * aside.x + y * aside.y - middle(along);
        const float width = start_width + widening * std::max<float>(along, 0);
        if (std::abs(across) >= width) return 0;
        const float light = intensity * std::min<float>(flatness * bell(across / width), 1);
        if (along < 0) return light * bell(along / behind);
        return along > reach - tail ? light * smoothstep((reach - along) / tail) : light;
    }

    /// Grows `bounds` to hold it.
    void include(Rect& bounds) const {
        for (const float along : {-behind, 0.0f, std::min<float>(swivel_from, reach), reach}) {
            for (const float side : {-1.0f, 1.0f}) {
                const float across = middle(along) + side * (start_width + widening * std::max<float>(along, 0));
                const float x = start.x + ahead.x * along + aside.x * across;
                const float y = start.y + ahead.y * along + aside.y * across;
                bounds = {std::min<float>(bounds.left, x), std::min<float>(bounds.top, y),
                          std::max<float>(bounds.right, x), std::max<float>(bounds.bottom, y)};
            }
        }
    }
};

} // namespace headlights_detail

/// The light in front of one sprite in one frame, from Headlights::glow(). A default one is dark.
class Glow {
public:
    /// The pixels of the car's own left lamp and its right one.
    [[nodiscard]] std::array<Point, 2> lamps() const { return {cores_[0].start, cores_[1].start}; }

    /// Where the beam points: the pose's yaw, plus the sprite's rotation, plus the swivel.
    [[nodiscard]] float axis() const { return axis_; }

    /// It is dark outside these pixels.
    [[nodiscard]] Rect bounds() const { return bounds_; }

    /// The Sprite::distance of its car.
    [[nodiscard]] float distance() const { return distance_; }

    /// Each light at `pixel`, before any mask; all dark for a pixel that is not drawable().
    [[nodiscard]] GlowParts parts(Point pixel) const { return drawable(pixel) ? parts_inside(pixel) : GlowParts{}; }

    /// The total() of those.
    [[nodiscard]] float brightness(Point pixel) const { return parts(pixel).total(); }

    /// As parts(), and quicker, for a pixel that is known to be finite.
    [[nodiscard]] GlowParts parts_inside(Point pixel) const {
        return {spill_.at(pixel), cores_[0].at(pixel), cores_[1].at(pixel), fill_.at(pixel)};
    }

private:
    friend class Headlights;
    friend class detail::Draper;

    /// It is dark if the viewport is not valid, or the sprite has no size or is not finite.
    [[nodiscard]] static Glow of(const LampProfile& profile, const Sprite& car, const LampPose& pose,
                                 const Viewport& viewport);

    headlights_detail::Shaft spill_, fill_;
    std::array<headlights_detail::Shaft, 2> cores_{};
    Rect bounds_;
    float axis_ = 0, distance_ = 0;
};

inline Glow Glow::of(const LampProfile& profile, const Sprite& car, const LampPose& pose, const Viewport& viewport) {
    using headlights_detail::Shaft;
    const bool sound = within(car.x, -1e6f, 1e6f) && within(car.y, -1e6f, 1e6f) && within(car.width, 1e-3f, 1e6f) &&
                       within(car.height, 1e-3f, 1e6f);
    if (!sound || !viewport.valid()) return {};
    const LampOptics& optics = profile.optics;
    const float side = car.mirrored ? -1 : 1, steering = std::abs(limited(pose.steering, -1, 1));
    const float rotation = std::fmod(limited(pose.rotation, -1e9f, 1e9f), 360.0f);
    const auto height = static_cast<float>(viewport.height);
    const float unit = height * limited(pose.size.value_or(std::max<float>(1, 8 * car.width / height)), 1e-3f, 100);
    const float reach = profile.footprint.reach * unit, padding = profile.footprint.near_padding * unit;
    const float width = profile.footprint.far_half_width * unit;
    const float yaw = side * profile.yaw + rotation, swivel = profile.swivel * steering;

    const auto lamp = [&](const Point& anchor) {
        return point_on(car, anchor.x - limited(pose.origin.x, -10, 10) + 0.5f,
                        anchor.y - limited(pose.origin.y, -10, 10) + 1, rotation);
    };
    const auto shaft = [&](Point start, float heading, float share, Span widths, float fade_from) {
        const float sine = std::sin(radians(heading)), cosine = std::cos(radians(heading));
        const float length = std::max<float>(reach * share, 1e-3f);
        return Shaft{.start = start,
                     .ahead = {sine, -cosine},
                     .aside = {side * cosine, side * sine},
                     .reach = length,
                     .behind = padding,
                     .start_width = widths.left,
                     .widening = std::max<float>(widths.right - widths.left, 0) / length,
                     .swivel = std::tan(radians(swivel)),
                     .swivel_from = optics.swivel_from * reach,
                     .tail = std::max<float>(length * (1 - fade_from), 1e-3f)};
    };
    const Point outer = lamp(profile.anchors[0]), inner = lamp(profile.anchors[1]);
    const Point middle{(outer.x + inner.x) / 2, (outer.y + inner.y) / 2};
    const Span core{1.5f * padding, width * optics.core_width};
    Shaft outside = shaft(outer, yaw, optics.far_reach, core, optics.fade_from);
    Shaft inside = shaft(inner, yaw, 1, core, optics.fade_from);
    const float offset = (inner.x - middle.x) * inside.aside.x + (inner.y - middle.y) * inside.aside.y;
    outside.intensity = optics.core_intensity * optics.far_intensity;
    outside.drift = optics.toe_in * offset / outside.reach;
    inside.intensity = optics.core_intensity;
    inside.drift = -optics.toe_in * offset / inside.reach;

    Glow glow;
    glow.cores_ = car.mirrored ? std::array{inside, outside} : std::array{outside, inside};
    glow.spill_ = shaft(middle, yaw, 1, {std::abs(offset) + 2 * padding, width}, 0.4f);
    glow.spill_.intensity = optics.spill_intensity;
    glow.spill_.flatness = 1.5f;
    glow.axis_ = yaw + side * swivel;
    glow.fill_ = shaft(inner, glow.axis_ + side * optics.fill_yaw, optics.fill_reach, {padding, width}, 0.4f);
    glow.fill_.intensity = optics.fill_intensity * steering;
    glow.fill_.swivel = 0; // its heading has it already
    glow.distance_ = limited(car.distance, 0, 1e15f);
    glow.bounds_ = {middle.x, middle.y, middle.x, middle.y};
    for (const Shaft* each : {&outside, &inside, &glow.spill_, &glow.fill_})
        if (each->intensity > 0) each->include(glow.bounds_);
    return glow;
}

/// A car's checked lamps. It never changes, so views and threads can share it.
class Headlights {
public:
    Headlights() = default;

    /// Throws std::invalid_argument if error_in(lamps) finds a fault.
    explicit Headlights(const CarLamps& lamps) : lamps_{lamps} { refuse(error_in(lamps)); }

    [[nodiscard]] CarLamps lamps() const { return lamps_; }

    /// The glow of `car` in one of these poses.
    [[nodiscard]] Glow glow(const Sprite& car, const LampPose& pose, const Viewport& viewport) const {
        return Glow::of(lamps_.at(pose.turn, pose.incline), car, pose, viewport);
    }

private:
    CarLamps lamps_;
};

} // namespace pseudo3d

#endif // PSEUDO3D_HEADLIGHTS_GLOW_HPP
