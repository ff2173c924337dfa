// Paints any frame of the examples at any hour, dry or wet. The player's car is a night_car().

#ifndef DEMO_NIGHT_HPP
#define DEMO_NIGHT_HPP

#include "night_art.hpp"

#include <pseudo3d/walls.hpp>

namespace demo {

/// Turns a day theme into that of another hour, with the moon and stars in place of the sun.
class Night {
public:
    const CarFrame* (*find_lamps)(int id) = lamps_in; ///< replace it to give lamps to images of your own

    explicit Night(p3::Theme day, const p3::Nightfall& fall = {}) : day_{std::move(day)} { set(fall); }

    /// Allocates nothing, so it can follow a clock.
    void set(const p3::Nightfall& fall);

    [[nodiscard]] const p3::Theme& theme() const { return theme_; }

    /// Paints everything. `player` is the car's prop, and `steering` what night_car() was given.
    template <p3::Road R, p3::Painter P>
    void paint(const R& road, const p3::Frame& frame, p3::WallsInView walls, const p3::Prop& player, float steering,
               P& painter) const {
        p3::Position nose = player.position();
        nose.z += car_width;
        const float yaw = steering * (10 + 20 * steering * steering);
        const p3::Beam beam{road, nose, {.ambient = p3::ambient_light(fall_), .intensity = power_, .yaw = yaw}};
        p3::paint_sky(frame, theme_, painter);
        p3::paint_ground(frame, theme_, beam, painter);
        p3::LitGround lit{frame, theme_, beam, painter};
        p3::paint_ground_strips(frame, theme_, walls, lit);
        for (const p3::Sprite& sprite : frame.sprites()) paint_on_road(frame, sprite, steering, painter);
        LampPainter<P> with_lamps{*this, frame.viewport().rect(), painter};
        p3::paint_scene(frame, theme_, walls, beam, with_lamps);
    }

private:
    /// Follows each car that is drawn with the flares of its lamps, so that nearer things hide both.
    template <p3::Painter P>
    struct LampPainter {
        const Night& night;
        p3::Rect view;
        P& painter;

        void fill(const p3::Trapezoid& shape, p3::Color color) { painter.fill(shape, color); }

        void draw(p3::Blit blit) {
            const CarFrame* frame = night.find_lamps(blit.id);
            const std::optional<NightPose> pose = night_pose(blit.id);
            if (pose) blit.tint = p3::mix(blit.tint, p3::white, 0.42f); // the player must see their own car
            if (frame == nullptr) return painter.draw(blit);
            const p3::Sprite car = sprite_of(blit);
            const p3::Rect clip{view.left, view.top, view.right, blit.target.bottom};
            const auto flare = [&](bool head, std::size_t side) {
                p3::paint_flare(night.lamp(car, *frame, head, side), clip, painter);
            };
            if (pose && pose->turn != p3::Turn::center) flare(true, 0);
            painter.draw(blit);
            if (pose && pose->turn != p3::Turn::center) flare(true, 1);
            for (const std::size_t side : {0U, 1U}) flare(oncoming(*frame), side);
        }
    };

    template <p3::Painter P>
    void paint_on_road(const p3::Frame& frame, const p3::Sprite& car, float steering, P& painter) const {
        const CarFrame* lamps = car.moving ? find_lamps(car.id) : nullptr;
        if (lamps == nullptr || power_ <= 0) return;
        const auto reflect = [&](bool head, std::size_t side) {
            p3::Lamp light = lamp(car, *lamps, head, side);
            light.radius *= 0.8f;
            light.color = p3::faded(light.color, 0.8f * fall_.wetness);
            const p3::Point under = (head ? lamps->under_head : lamps->under_tail)[side];
            if (light.color.a > 0)
                p3::paint_reflection(frame, car, light, p3::point_on(car, under.x, under.y).y, painter);
        };
        for (const std::size_t side : {0U, 1U}) reflect(oncoming(*lamps), side);
        const std::optional<NightPose> pose = night_pose(car.id);
        if (!pose) return;
        if (pose->turn != p3::Turn::center) reflect(true, 1);
        const float size = 8 * car_width * car.width / lamps->width / frame.viewport().rect().height();
        const p3::LampPose shown{.turn = pose->turn, .incline = pose->incline, .steering = steering, .size = size};
        const p3::Glow glow = headlights_of(pose->model).glow(car, shown, frame.viewport());
        p3::paint_glow(frame, glow, {.opacity = 0.95f * power_}, painter);
    }

    [[nodiscard]] static bool oncoming(const CarFrame& frame) { return std::abs(frame.heading) > 120; }

    /// The whole sprite, of which `blit` shows a part.
    [[nodiscard]] static p3::Sprite sprite_of(const p3::Blit& blit);

    [[nodiscard]] p3::Lamp lamp(const p3::Sprite& car, const CarFrame& frame, bool head, std::size_t side) const;

    p3::Theme day_, theme_;
    p3::Nightfall fall_;
    float power_ = 0; ///< of the lamps, which come on toward dusk
};

} // namespace demo

#endif
