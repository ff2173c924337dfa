// A drive round a level after dark, through a little traffic.

#ifndef DEMO_NIGHT_DRIVE_HPP
#define DEMO_NIGHT_DRIVE_HPP

#include "demo.hpp"
#include "level.hpp"

#include <pseudo3d/view.hpp>

namespace demo {

class NightDrive {
public:
    p3::Nightfall nightfall;
    CarModel model = CarModel::coupe;

    explicit NightDrive(const p3::Level& level = lap_level()) : way_{p3::World{level}}, view_{way_.world()} {}

    /// Paints the view of a car at `z`. Given a `steering`, it is alone; otherwise it follows the road.
    template <p3::Painter P>
    void paint(double z, const p3::Viewport& viewport, P& painter, std::optional<float> steering = {}) {
        const float wheel = steering.value_or(p3::segment_at(way_, z).curve / 6);
        const std::array cars{night_car(model, z, 0, wheel, p3::slope_at(way_, z)),
                              prop(image::traffic + 1, z + 1900, -0.66f), prop(image::traffic + 2, z + 6500, 0.66f)};
        view_.options.nightfall = nightfall;
        const p3::Camera camera = p3::chase(way_, cars[0].position(), {1750.0f, 1600.0f}, {.horizon = 0.4f});
        view_.paint(way_, camera, std::span{cars}.first(steering ? 1 : cars.size()), viewport, painter, wheel);
    }

    [[nodiscard]] double length() const { return way_.stage_length(0); }

private:
    p3::Way way_;
    p3::View view_;
};

} // namespace demo

#endif
