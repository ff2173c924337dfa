#include "view.hpp"

#include "effects.hpp"

namespace racer {
namespace {

/// The camera sinks and widens with speed, trails the steering, and shakes on rough ground and in a collision.
p3::Camera camera_for(const Game& game) {
    const Feel& feel = game.feel();
    const p3::Car& car = game.race().shown();
    const float pace = std::abs(car.speed) / handling.top_speed;
    const auto time = static_cast<float>(p3::wrap(game.race().time(), 1000));
    const float shake = feel.jolt + 0.4f * feel.off_road * std::min(1.0f, 3 * pace);
    const float field_of_view = 88 + 10 * pace * pace + 4 * feel.boost;
    const float height = 1300 - 80 * pace, lens = 1 / std::tan(p3::radians(field_of_view) / 2);
    p3::Camera camera = p3::chase(game.track(), car.position(), {height, height * lens * (0.97f + 0.08f * feel.boost)},
                                  {.field_of_view = field_of_view, .horizon = 0.44f, .travel = game.travel()});
    camera.x += 40 * shake * std::sin(time * 61) - 70 * feel.lean * pace;
    camera.horizon += 0.012f * shake * std::sin(time * 47);
    return camera;
}

/// How much of its side a car shows: it turns with the bend, and is seen from an angle if it is off to one side.
float yaw_of(const p3::Track& track, const p3::Prop& car, const p3::Camera& camera) {
    const p3::Segment road = p3::segment_at(track, car.z);
    const auto distance = static_cast<float>(std::abs(p3::distance_along(track, camera.z, car.z)));
    const float aside = (road.x_at(car.offset, car.anchor) - camera.x) / (distance + 500);
    return p3::limited(road.curve * std::min(3.0f, 1 + distance / 3000) - 28 * aside, -18, 18);
}

/// The player's steering as the car shows it: not at all at a standstill, and at night short of the sideways poses.
float shown_lean(const Game& game) {
    const float most = game.settings().night ? 0.55f : 1;
    return most * game.feel().lean * p3::limited(game.race().shown().speed / 4000, -1, 1);
}

p3::Prop player_prop(const Game& game) {
    const p3::Car& car = game.race().shown();
    if (!game.settings().night) return posed(car.prop(), 18 * shown_lean(game));
    p3::Prop lit =
        demo::night_car(demo::CarModel::coupe, car.z, car.offset, shown_lean(game), game.track().slope_at(car.z));
    lit.anchor = car.anchor;
    return lit;
}

} // namespace

View::View(const Game& game, const Prompts& prompts) : map_{game.circuit().track}, prompts_{prompts} {
    night_.find_lamps = lamps_in;
}

void View::paint(const Game& game, p3::Canvas& canvas) {
    if (game.settings().night && !std::exchange(has_night_images_, true)) demo::load_night_images(canvas);
    paint_road(game, canvas);
    if (game.phase() == Phase::racing) paint_mirror(game, canvas);
    paint_hud(game, map_, prompts_, canvas);
}

void View::paint_road(const Game& game, p3::Canvas& canvas) {
    const p3::Camera camera = camera_for(game);
    cars_.clear();
    for (const p3::Prop& car : game.race().props()) cars_.push_back(posed(car, yaw_of(game.track(), car, camera)));
    cars_.push_back(player_prop(game));

    const p3::Frame& frame = ahead_.project(game.track(), camera, canvas.viewport(), cars_);
    paint_world(game, frame, canvas);
    for (const p3::Sprite& sprite : frame.sprites()) {
        if (!sprite.moving) continue;
        if (sprite.index + 1 == static_cast<int>(cars_.size())) paint_effects(game, frame, sprite, canvas);
        if (sprite.index + 1 < racers && game.phase() == Phase::racing) paint_tag(game, sprite, canvas);
    }
}

void View::paint_mirror(const Game& game, p3::Canvas& canvas) {
    cars_.clear();
    for (const p3::Prop& car : game.race().props()) cars_.push_back(posed(car, 180));
    const p3::Camera camera = p3::chase(
        game.track(), game.race().shown().position(), {.height = 700, .distance = 500},
        {.field_of_view = 80, .horizon = 0.42f, .widest = 2.2f, .travel = game.travel(), .facing = p3::Facing::mirror});
    paint_world(game, behind_.project(game.track(), camera, mirror_in(canvas.viewport()), cars_), canvas);
}

void View::paint_world(const Game& game, const p3::Frame& frame, p3::Canvas& canvas) {
    const p3::Walls& walls = game.circuit().walls;
    if (!game.settings().night) return p3::paint(frame, day_, walls, canvas);
    night_.paint(game.track(), frame, walls, player_prop(game), shown_lean(game), canvas);
}

} // namespace racer
