#include "view.hpp"

#include "effects.hpp"

#include "common/night_art.hpp"

namespace racer {
namespace {

/// The camera sinks and widens with speed, trails the steering, and shakes on rough ground and in a collision.
p3::Follow camera_for(const Game& game) {
    const Feel& feel = game.feel();
    const p3::Car car = game.race().shown();
    const float pace = std::abs(car.speed) / handling.top_speed;
    const auto time = static_cast<float>(p3::wrap(game.race().time(), 1000));
    const float shake = feel.jolt + 0.4f * feel.off_road * std::min(1.0f, 3 * pace);
    const float field_of_view = 88 + 10 * pace * pace + 4 * feel.boost;
    const float height = 1300 - 80 * pace, lens = 1 / std::tan(p3::radians(field_of_view) / 2);
    return {{height, height * lens * (0.97f + 0.08f * feel.boost)},
            {.x = 40 * shake * std::sin(time * 61) - 70 * feel.lean * pace,
             .field_of_view = field_of_view,
             .horizon = 0.44f + 0.012f * shake * std::sin(time * 47)}};
}

/// How much of its side a car shows: it turns with the bend, and is seen from an angle if it is off to one side.
float yaw_of(const p3::Way& way, const p3::Prop& car, const p3::Camera& camera) {
    const p3::Segment road = p3::segment_at(way, car.z);
    const auto distance = static_cast<float>(std::abs(car.z - camera.z));
    const float aside = (road.x_at(car.offset, car.anchor) - camera.x) / (distance + 500);
    return p3::limited(road.curve * std::min(3.0f, 1 + distance / 3000) - 28 * aside, -18, 18);
}

/// The player's steering as the car shows it: not at all at a standstill, and at night short of the sideways poses.
float shown_lean(const Game& game) {
    const float most = game.settings().night ? 0.55f : 1;
    return most * game.feel().lean * p3::limited(game.race().shown().speed / 4000, -1, 1);
}

p3::Prop player_prop(const Game& game) {
    const p3::Car car = game.race().shown();
    if (!game.settings().night) return posed(car.prop(), 18 * shown_lean(game));
    p3::Prop lit = demo::night_car(demo::CarModel::coupe, car.z, car.offset, shown_lean(game),
                                   p3::slope_at(game.race().way(), car.z));
    lit.anchor = car.anchor;
    return lit;
}

} // namespace

View::View(const Game& game, const Prompts& prompts) : ahead_{game.world()}, mirror_{game.world()}, prompts_{prompts} {
    mirror_.options.mirror.chase = {700.0f, 500.0f};
    mirror_.options.pose = [](p3::Prop& prop, std::size_t, const p3::Car&, const p3::Camera&) {
        prop = posed(prop, 180);
    };
}

void View::prepare(const Game& game, Overlay& overlay) {
    p3::Nightfall hour = game.world().nightfall();
    if (game.settings().night) hour = {1, hour.wetness, hour.dusk, hour.night};
    ahead_.options.nightfall = mirror_.options.nightfall = hour;
    ahead_.options.ahead = camera_for(game);
    ahead_.options.pose = [&game](p3::Prop& prop, std::size_t index, const p3::Car&, const p3::Camera& camera) {
        prop = index == 0 ? player_prop(game) : posed(prop, yaw_of(game.race().way(), prop, camera));
    };
    ahead_.options.draw = [&game, &overlay](const p3::Sprite& sprite, const p3::Rect&, p3::Color) {
        if (sprite.moving && sprite.index > 0 && sprite.index < racers && game.in_race())
            paint_tag(game, sprite, overlay);
    };
}

void View::paint_around_player(const Game& game, Overlay& overlay) const {
    for (const p3::Sprite& sprite : ahead_.sprites())
        if (sprite.moving && sprite.index == 0) paint_effects(game, ahead_.frame(), sprite, overlay);
}

} // namespace racer
