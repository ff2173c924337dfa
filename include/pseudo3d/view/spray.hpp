// Internal to view.hpp: the spray that a car throws up from a wet or snowy road. It is a function of the time.

#ifndef PSEUDO3D_VIEW_SPRAY_HPP
#define PSEUDO3D_VIEW_SPRAY_HPP

#include "hour.hpp"
#include "pen.hpp"

namespace pseudo3d::detail {

/// The spray of a car, if it has any. It stands at its own nearest end. Its width is in world units, and so is its
/// height, which is how far it reaches behind the car: negative if that is away from the camera.
[[nodiscard]] inline std::optional<Thing> spray_of(const Thing& car, const Hour& hour, const Shade& shade,
                                                   const Survey& survey, Facing facing) {
    const float pace = limited(std::abs(car.mover.motion.speed) / (45 * shade.segment_length()), 0, 1);
    const float amount = std::max<float>(hour.wetness, hour.weather.snow) * pace * (1 - shade.depth_at(car.position));
    if (!car.mover.car || amount <= 0 || car.position.lift > 0) return {};
    const Cut cut = survey.cut(car.distance);
    Thing spray = car;
    spray.kind = Thing::Kind::spray;
    spray.width = car.width / cut.slice.scale;
    const float length = std::min<float>(0.6f * spray.width * pace, car.distance / 5);
    const bool leaves = car.mover.leaves(facing);
    spray.height = leaves ? length : -length;
    spray.distance += leaves ? -length : shade.segment_length() / 1024;
    spray.x = survey.cut(spray.distance).foot(cut.x_of({car.x, 0})).x;
    spray.clip_y = survey.clip_y(survey.step_at(spray.distance));
    spray.tint = faded(mix({206, 214, 228}, white, hour.weather.snow),
                       amount * car.opacity * static_cast<float>(car.tint.a) / 255);
    return spray;
}

/// Paints puffs that leave each back wheel in turn, and grow as they fall behind.
inline void paint_spray(const Thing& spray, Color color, double time, const Survey& survey, const Rect& clip,
                        Pen& pen) {
    constexpr int puffs = 6;
    constexpr double life = 0.3; // seconds
    const float x = survey.cut(spray.distance).x_of({spray.x, 0});
    for (int i = 0; i < puffs; ++i) {
        const double turns = time / life + (i + 0.37 * count(spray.mover.index)) / puffs;
        const auto age = static_cast<float>(wrap(turns, 1));
        const float dice = scatter(static_cast<std::int64_t>(wrap(turns, 65'536)), i), side = i % 2 == 0 ? -1 : 1;
        const Cut cut = survey.cut(spray.distance + std::max<float>(spray.height, 0) - spray.height * age);
        const float radius = (0.1f + 0.22f * age) * spray.width * cut.slice.scale;
        const Point foot = cut.foot(x + side * spray.width * (0.28f + 0.2f * age * dice));
        const Point middle{foot.x, foot.y - radius * (0.4f + 0.4f * dice)};
        headlights_detail::paint_blur(middle, {foot.x - radius, middle.y - 0.8f * radius, foot.x + radius, foot.y},
                                      faded(color, 2.2f * age * (1 - age)), clip, pen);
    }
}

} // namespace pseudo3d::detail

#endif // PSEUDO3D_VIEW_SPRAY_HPP
