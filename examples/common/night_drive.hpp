// A drive round the demo track after dark, between guardrails and through a little traffic.

#ifndef DEMO_NIGHT_DRIVE_HPP
#define DEMO_NIGHT_DRIVE_HPP

#include "demo.hpp"
#include "night.hpp"

namespace demo {

class NightDrive {
public:
    Night night{theme()};

    explicit NightDrive(const p3::Track& track = demo::track()) : track_{track}, walls_{rails(track)} {}

    /// The view of a car at `z`, which follows the road unless a `steering` is given. Valid until the next call.
    const p3::Frame& project(const p3::Viewport& viewport, double z, CarModel model = CarModel::coupe,
                             std::optional<float> steering = {}) {
        steering_ = steering.value_or(track_.curve_at(z) / 6);
        cars_ = {night_car(model, z, 0, steering_, track_.slope_at(z)), prop(image::traffic + 1, z + 1900, -0.66f),
                 prop(image::traffic + 2, z + 6500, 0.66f)};
        const p3::Camera camera = p3::chase(track_, cars_[0].position(), {1750, 1600}, {.horizon = 0.4f});
        frame_ = &projector_.project(track_, camera, viewport, std::span{cars_}.first(steering ? 1 : cars_.size()));
        return *frame_;
    }

    /// Paints what was last projected.
    template <p3::Painter P>
    void paint(P& painter) const {
        if (frame_ != nullptr) night.paint(track_, *frame_, walls_, cars_[0], steering_, painter);
    }

    [[nodiscard]] const p3::Track& track() const { return track_; }
    [[nodiscard]] const p3::Walls& walls() const { return walls_; }

private:
    static p3::Walls rails(const p3::Track& track) {
        const double lap = track.length();
        return p3::WallsBuilder{track}
            .guardrail({.from = 0.08 * lap, .to = 0.25 * lap, .offset = -1.22f})
            .guardrail({.from = 0.33 * lap, .to = 0.5 * lap, .offset = 1.22f})
            .guardrail({.from = 0.55 * lap, .to = 0.7 * lap, .offset = -1.22f})
            .build();
    }

    p3::Track track_;
    p3::Walls walls_;
    p3::Projector projector_;
    const p3::Frame* frame_ = nullptr;
    std::array<p3::Prop, 3> cars_{};
    float steering_ = 0;
};

} // namespace demo

#endif
