// From a level to pixels: any numbers in its fields, two players anywhere in it, and a View with any options.
#include "../support/allocations.hpp"
#include "cars.hpp"
#include "levels.hpp"

#include <pseudo3d/view.hpp>

namespace fuzz {
namespace {

/// Somewhere in the first stages: often at the start of a segment, where stages, forks and walls begin.
double place(Input& in, const p3::World& world) {
    const int segment = in.below(4) * 160 + in.below(180) - 10;
    return (segment + (in.flag() ? 0 : in.byte() / 256.0)) * world.segment_length();
}

/// Two players who are sliding and perhaps flying, among traffic. Nothing if their cars do not fit the road.
std::optional<p3::Race> race_in(Input& in, const p3::World& world) {
    p3::RaceOptions options{.handling = {.gravity = 9000, .drift = 0.4f}, .players = 2, .countdown = 0, .step = {20}};
    options.traffic = {.seed = in.byte(), .rivals = in.below(2)};
    if (!p3::error_in(world, options).empty()) return {};
    p3::Race race{world, options};
    for (const int player : {0, 1}) {
        Input dice = in.tame();
        p3::Car& own = race.player(player);
        if (in.below(4) > 0) own.z = player == 1 && in.flag() ? race.player(0).z + 8 * in.byte() : place(in, world);
        own.offset = dice.number({-1.5, 1.5});
        own.speed = dice.number({0, 12'000});
        own.climb = dice.number({-9000, 4000});
    }
    for (int frames = in.below(4); frames > 0; --frames)
        race.update(0.12, p3::Controls{.steer = 0.6f, .throttle = 1, .handbrake = true});
    if (in.below(8) == 1) race.car(in.below(4)) = nearby_car(in, race.way()); // no step has made this sound
    return race;
}

p3::Follow follow(Input& in) {
    return {{in.number({300, 3000}), in.flag() ? std::optional{in.number({0, 3000})} : std::nullopt},
            {.x = in.number({-99, 99}),
             .field_of_view = in.number({40, 130}, {1, 179}),
             .horizon = in.number({0.2, 0.7}, {-10, 10}),
             .pitch = in.number({-10, 10}, {-89, 89}),
             .curve_strength = in.number({0, 2}, {-100, 100}),
             .widest = in.number({1, 2}, {0.01, 100}),
             .facing = static_cast<p3::Facing>(in.below(3) * in.below(2))}};
}

/// Gives a view lights and weather of its own, round `z`.
void light(Input& in, double z, p3::ViewOptions& options) {
    for (int left = in.below(4); left > 0; --left)
        options.lights.push_back({{z + in.real({-3000, 9000}), in.number({-3, 3}), in.number({0, 3000}), anchor(in)},
                                  color(in),
                                  in.number({99, 9000}),
                                  static_cast<p3::Aim>(in.below(4)),
                                  in.number({0, 900}),
                                  in.number({0, 80})});
    if (in.flag())
        options.weather = {in.number({2000, 50'000}), in.number({0, 1}), in.number({0, 1}), in.number({-1, 1}),
                           in.number({0, 1})};
    if (in.flag())
        options.nightfall = {
            .darkness = in.number({0, 1}), .wetness = in.number({0, 1}), .per_second = in.number({-1, 1})};
    if (in.flag())
        options.beam = {
            color(in),          color(in),           in.number({0, 1}),  in.number({-60, 60}), in.number({99, 20'000}),
            in.number({0, 80}), in.number({1, 900}), in.number({1, 900})};
    options.glow = {.opacity = in.number({0, 1}), .road_only = in.flag()};
}

/// Gives a view marks, props and ghosts of the game's own, round `z`.
void furnish(Input& in, const p3::Way& way, double z, p3::ViewOptions& options) {
    const p3::Position start{z + in.real({0, 900}), in.number({-1, 1})};
    const p3::Position end{start.z + in.real({-3000, 3000}), in.number({-2, 2})};
    options.marks = p3::Marks{in.whole({1, 4})};
    options.marks.add(way, {start, end, in.number({20, 900}), color(in), in.flag() ? std::optional{1} : std::nullopt});
    require(p3::is_finite(way.ground_at(end) + way.bank_at(end.z)), "the ground has a height");
    options.props.emplace_back(prop(in, 6000)).z += z;
    options.ghosts.emplace_back(car(in, 6000)).z += z;
}

/// Lets the game change what each car and sprite is.
void hook(Input& in, p3::ViewOptions& options) {
    if (in.flag())
        options.motion = [own = p3::Motion{in.number({-180, 180}), in.number({0, 12'000}), in.number({0, 1})}](
                             p3::Motion& motion, std::size_t) { motion = own; };
    if (in.flag())
        options.pose = [own = prop(in, 500)](p3::Prop& posed, std::size_t, const p3::Car& car, const p3::Camera&) {
            posed = own;
            posed.z += car.z;
        };
    if (in.flag())
        options.change = [moved = p3::Point{in.number({-9, 9}), in.number({-9, 9})}, width = in.number({1, 60}),
                          height = in.number({1, 60}), clip = in.number({0, 64}), opacity = in.number({0, 1}),
                          further = in.number({-900, 900}), rotation = in.number({-90, 90})](p3::ViewSprite& sprite) {
            sprite.x += moved.x;
            sprite.y += moved.y;
            sprite.width = width;
            sprite.height = height;
            sprite.clip_y = clip;
            sprite.opacity = opacity;
            sprite.distance += further;
            sprite.rotation = rotation;
        };
    options.draw = [](const p3::ViewSprite&, const p3::Rect& clip, p3::Color) {
        require(p3::is_finite(clip.left + clip.top + clip.right + clip.bottom), "a sprite's clip is finite");
    };
}

p3::ViewOptions view_options(Input& in, const p3::Way& way, double z) {
    p3::ViewOptions options;
    if (in.below(3) == 1) options.ahead = options.mirror = follow(in);
    if (in.below(3) == 1) options.roll = {in.number({-40, 40}), in.number({0, 1}), in.number({0, 9})};
    if (in.below(3) == 1) options.time = in.real({0, 9});
    if (in.below(3) == 1) options.steering_angle = in.number({0, 30});
    if (in.below(3) == 1) light(in, z, options);
    if (in.below(3) == 1) furnish(in, way, z, options);
    if (in.below(4) == 1) hook(in, options);
    return options;
}

/// Has `paint(view, painter)` paint on one kind of Painter: with a View that has been used, again, and with a new one.
template <class Paint>
void check_picture(Input& in, p3::View& used, const p3::World& world, const p3::Viewport& size, Paint paint) {
    SmoothScreen screen{in, size, size.rect()};
    const int kind = in.below(3);
    const auto picture = [&](p3::View& view) {
        if (kind == 0) paint(view, screen);
        if (kind == 1) paint(view, static_cast<RichScreen&>(screen));
        if (kind == 2) paint(view, static_cast<Screen&>(screen));
        return screen.take_picture();
    };
    const std::uint64_t first = picture(used);
    if (in.below(4) != 1) return;
    const int lists = lists_generated;
    const std::size_t allocations = support::allocations_in([&] { picture(used); }).count;
    require(allocations == 0 || lists_generated > lists, "a warm frame allocates only to generate stages");
    p3::View fresh{world, used.options};
    require(picture(fresh) == first, "a picture does not depend on those before it");
}

void paint_race(Input& in, p3::View& view, const p3::Race& race) {
    const int racer = in.whole({0, 2}), what = in.below(6);
    view.options = view_options(in, race.way(racer), race.shown(racer).z);
    const p3::Viewport size = viewport(in);
    check_picture(in, view, race.way().world(), size, [&](p3::View& own, auto& screen) {
        if (what == 1) return own.paint_mirror(race, racer, size, screen);
        own.paint(race, racer, size, screen);
        if (what == 2) own.paint_map(race, racer, size.rect(), static_cast<Screen&>(screen));
    });
}

/// As a game with physics of its own does.
void paint_way(Input& in, p3::View& view, const p3::World& world) {
    p3::Way way{world};
    const double z = place(in, world);
    const p3::Position at{z, in.number({-2, 2}), in.flag() ? 0 : in.number({0, 900}), anchor(in)};
    way.follow(at);
    view.options = view_options(in, way, z);
    const p3::Viewport size = viewport(in);
    p3::Camera camera = view.follow(way, at, view.options.ahead, size);
    camera.z = nearby(camera.z, way);
    camera.travel = in.number({0, 300});
    if (in.below(4) == 1) {
        camera.x = in.number({-9000, 9000}, {-1e9, 1e9});
        camera.y += in.number({-5000, 5000}, {-1e9, 1e9});
        camera.z = nearby_car(in, way).z;
        way.follow({camera.z});
    }
    std::vector<p3::Prop> cars;
    for (int left = in.below(3); left > 0; --left) cars.emplace_back(prop(in, 4000)).z += z;
    const float steering = in.number({-1, 1});
    check_picture(in, view, world, size,
                  [&](p3::View& own, auto& screen) { own.paint(way, camera, cars, size, screen, steering); });
    const std::optional<p3::Projected> point = view.to_screen(way, prop(in, z + 6000).position());
    require(!point || p3::is_finite(point->x + point->y), "a place on the screen is finite");
    Screen screen{in, size, size.rect()};
    if (in.below(4) == 1) view.paint(camera, cars, size, screen, steering);
}

std::optional<p3::World> changed_world(Input& in) {
    p3::Level data = level(in);
    return world_of(data, change(in, data));
}

} // namespace

void play(Input& in) {
    const std::optional<p3::World> built = in.below(4) > 0 ? changed_world(in) : world(in);
    if (!built) return;
    p3::View view{*built};
    const std::optional<p3::Race> race = in.below(4) > 0 ? race_in(in, *built) : std::nullopt;
    for (int frames = 1 + in.below(3); frames > 0; --frames) {
        if (race) paint_race(in, view, *race);
        if (!race) paint_way(in, view, *built);
    }
}

} // namespace fuzz
