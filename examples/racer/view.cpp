#include "view.hpp"

#include "effects.hpp"

namespace racer {
namespace {

/// The camera sinks and widens with speed, trails the steering, and shakes on rough ground and in a collision.
p3::Follow camera_for(const Game& game, const Player& player) {
    const Feel& feel = player.feel();
    const p3::Car car = game.race().shown(player.number());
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

} // namespace

View::View(const Game& game, const Prompts& prompts)
    : ahead_{game.world(), {.roll = {.bank = 0.5f}, .steering_angle = 17}}, mirror_{game.world()}, prompts_{prompts} {
    mirror_.options.mirror.chase = {700.0f, 500.0f};
}

void View::prepare(const Game& game, const Player& player, Overlay& overlay) {
    p3::Nightfall hour = game.world().nightfall();
    if (game.settings().night) hour = {1, hour.wetness, hour.dusk, hour.night};
    for (p3::View* view : {&ahead_, &mirror_}) {
        view->options.nightfall = hour;
        view->options.ghosts.assign(player.ghost() ? 1 : 0, player.ghost().value_or(p3::Car{}));
        // A car's image is wider than its body, by its shadow.
        view->options.pose = [&game](p3::Prop& prop, std::size_t, const p3::Car&, const p3::Camera&) {
            prop.width = game.world().image(prop.id)->width;
            prop.height = game.world().image(prop.id)->height;
        };
    }
    scene_ = {&game, &player, &overlay};
    ahead_.options.ahead = camera_for(game, player);
    ahead_.options.draw = [this](const p3::Sprite& sprite, const p3::Rect&, p3::Color light) {
        if (!sprite.moving || sprite.index >= scene_.game->race().racers()) return;
        if (sprite.index == scene_.player->number())
            light_ = light;
        else if (scene_.game->in_race())
            paint_tag(*scene_.game, sprite, *scene_.overlay);
    };
}

void View::paint_around(const Game& game, const Player& player, Overlay& overlay) const {
    for (const p3::Sprite& sprite : ahead_.sprites())
        if (sprite.moving && sprite.index == player.number())
            paint_effects(game.race(), player, {sprite, ahead_.frame().horizon_y(), light_}, overlay);
}

} // namespace racer
