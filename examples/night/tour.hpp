// A drive through the night world, with traffic both ways.
#pragma once

#include "common/files/levels.hpp"
#include "common/level.hpp"

#include <pseudo3d/view.hpp>

namespace town {

/// One road: a city street in the rain, a lit tunnel, a forest in fog and a pass in the snow.
inline p3::Level level() { return demo::with_turning_cars(demo::sample_level("night")); }

class Tour {
public:
    explicit Tour(const p3::World& world) : way_{world}, view_{world} {
        view_.options.motion = [](p3::Motion& motion, std::size_t index) {
            motion.speed = speed;
            if (traffic.at(index).lane < 0) motion.heading = 180;
            if (index == 1) motion.braking = 1;
        };
    }

    [[nodiscard]] p3::ViewOptions& options() { return view_.options; }

    /// Paints the view of the car at `z`, ahead or in its mirror.
    template <p3::Painter P>
    void paint(double z, const p3::Viewport& viewport, P& painter, p3::Facing facing = p3::Facing::ahead) {
        way_.follow({z});
        view_.options.time = z / speed;
        std::array<p3::Prop, traffic.size()> cars;
        for (std::size_t i = 0; i < cars.size(); ++i) {
            const auto [image, lead, lane] = traffic[i];
            // Those that come the other way pass every 36,000 units.
            const double there = z + (lane < 0 ? p3::wrap(lead - 2 * z, 36'000) - 6000 : lead);
            const float lanes = p3::segment_at(way_, there).lanes;
            cars[i] = demo::prop(image, there, lane < 0 ? 1 / lanes - 1 : 1 - (1 + 2 * lane * (lanes - 2)) / lanes);
        }
        const float steering = p3::segment_at(way_, z).curve / 12;
        cars[0] = demo::night_car(demo::CarModel::coupe, z, cars[0].offset, steering, p3::slope_at(way_, z));
        const p3::Follow how =
            facing == p3::Facing::ahead ? p3::Follow{{1400.0f, 1250.0f}, {.horizon = 0.45f}} : view_.options.mirror;
        view_.paint(way_, view_.follow(way_, cars[0].position(), how, viewport), cars, viewport, painter, steering);
    }

    static constexpr float speed = 9000;

private:
    struct Other {
        int image;
        double lead; ///< on the viewer
        float lane;  ///< 0 is on the right, 1 is next to the middle, and -1 comes the other way
    };
    static constexpr int kinds = demo::image::traffic;
    static constexpr auto traffic = std::to_array<Other>({{demo::image::player, 0, 1},
                                                          {kinds + 1, 1900, 0},
                                                          {kinds + 2, 6200, 1},
                                                          {kinds + 3, 10'500, 0},
                                                          {kinds + 4, -2200, 0},
                                                          {kinds, 3000, -1},
                                                          {kinds + 2, 14'000, -1},
                                                          {kinds + 4, 26'000, -1}});

    p3::Way way_;
    p3::View view_;
};

struct Sight {
    std::string_view name;
    double z = 0;
    float darkness = 1;
};

inline constexpr auto sights = std::to_array<Sight>({{"street", 33'400},
                                                     {"tunnel_mouth", 83'000, 0},
                                                     {"tunnel", 98'500},
                                                     {"forest", 151'000, 0},
                                                     {"pass", 212'500, 0.9f}});

} // namespace town
