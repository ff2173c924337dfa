#include "effects.hpp"

namespace racer {
namespace {

/// One of many that are born in turn. Its numbers run from 0 to 1, and the last two are new at each birth.
struct Particle {
    float age = 0, side = 0, first = 0, second = 0;
};

class Effects {
public:
    Effects(double time, const p3::Sprite& car, Overlay& overlay) : time_{time}, car_{car}, overlay_{overlay} {}

    /// Clouds from under the rear wheels.
    void dust(p3::Color color, float strength) {
        for_each(strength, 16, 0.4, [&](const Particle& puff) {
            const float x = puff.side * (0.36f + puff.age * (0.05f + 0.5f * puff.first));
            const float y = -0.06f + puff.age * (0.2f - 0.35f * puff.second);
            spot(by_car(x, y), 0.12f + 0.26f * puff.age, p3::faded(color, strength * (1 - puff.age * puff.age)));
        });
    }

    void flames(float strength) {
        for_each(strength, 16, 0.16, [&](const Particle& flame) {
            const p3::Color color = demo::shade({p3::white, {90, 200, 255}, {60, 90, 255}}, flame.age);
            spot(by_car(flame.side * (0.17f + 0.08f * flame.age), -0.11f + 0.22f * flame.age),
                 0.06f + 0.05f * flame.first + 0.04f * flame.age, p3::faded(color, strength * (1 - flame.age / 1.3f)));
        });
    }

    /// From one side of the car or, with a `side` of 0, from its nose.
    void sparks(float side, float strength) {
        const p3::Point source = by_car(0.44f * side, side == 0 ? -0.62f : -0.15f);
        for_each(strength, 36, 0.28, [&](const Particle& spark) {
            const float angle =
                demo::full_turn * (side == 0 ? 0.45f + 0.6f * spark.first : 0.25f - side * spark.first / 2);
            const float reach = car_.width * (0.3f + 0.7f * spark.second);
            const p3::Color color = demo::shade({p3::white, {255, 220, 70}, {255, 110, 20}}, spark.age);
            streak(source, angle, reach * spark.age, reach * (spark.age + 0.25f), p3::faded(color, strength));
        });
    }

    /// Lines that rush out from the vanishing point.
    void wind(p3::Point center, float strength) {
        const float size = std::hypot(center.x, center.y);
        for_each(strength, 26, 0.3, [&](const Particle& line) {
            const float from = size * (0.35f + 0.2f * line.second + 0.6f * line.age * line.age);
            streak(center, demo::full_turn * line.first, from, from * 1.35f,
                   p3::faded(p3::white, strength * std::min(0.8f, 2 * line.age)));
        });
    }

private:
    template <std::invocable<const Particle&> Visit>
    void for_each(float strength, int count, double life, Visit visit) const {
        for (int i = 0; i < count && strength > 0.03f; ++i) {
            const double lives = p3::wrap(time_ / life, 4096) + static_cast<double>(i) / count;
            demo::Random random{(static_cast<std::uint32_t>(lives) * 64 + static_cast<std::uint32_t>(i)) *
                                2'654'435'761U};
            visit({static_cast<float>(p3::wrap(lives, 1)), i % 2 == 0 ? -1.0f : 1.0f, random(0, 1), random(0, 1)});
        }
    }

    /// A point measured from the car's foot, in widths of its sprite.
    [[nodiscard]] p3::Point by_car(float x, float y) const {
        return {car_.x + x * car_.width, car_.y + y * car_.width};
    }

    void spot(p3::Point at, float size, p3::Color color) {
        const float radius = size * car_.width;
        const p3::Rect target{at.x - radius, at.y - 0.8f * radius, at.x + radius, at.y + 0.8f * radius};
        overlay_.draw({.id = image::puff, .target = target, .tint = color});
    }

    void streak(p3::Point center, float angle, float from, float to, p3::Color color) {
        const p3::Point head = demo::toward(center, angle, to);
        const std::array points{demo::toward(center, angle, from), head,
                                demo::toward(head, angle + demo::full_turn / 4, 0.022f * car_.width)};
        p3::paint_polygon(points, color, overlay_.rect(), overlay_);
    }

    double time_;
    p3::Sprite car_;
    Overlay& overlay_;
};

} // namespace

void paint_effects(const p3::Race& race, const Player& player, const Drawn& drawn, Overlay& overlay) {
    const Feel& feel = player.feel();
    const p3::Car car = race.shown(player.number());
    const float pace = std::abs(car.speed) / handling.top_speed, moving = car.flying ? 0 : std::min(1.0f, 5 * pace);
    const float skid =
        std::max(0.6f * car.braking * p3::smoothstep(4 * pace - 2), p3::smoothstep(std::abs(car.slip) / 20));

    Effects effects{race.time(), overlay.local(drawn.sprite), overlay};
    effects.dust(p3::multiplied({204, 174, 138}, drawn.light), feel.off_road * moving);
    effects.dust(drawn.light, 0.55f * skid * moving * (1 - feel.off_road));
    effects.flames(feel.boost);
    effects.sparks(feel.hit_side, race.touching(player.number()) ? moving : p3::smoothstep(2 * feel.sparks - 0.4f));
    effects.wind({overlay.rect().width() / 2, overlay.local(p3::Point{0, drawn.horizon}).y},
                 std::max(feel.boost, 0.5f * car.draft));
}

} // namespace racer
