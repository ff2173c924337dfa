// pseudo3d/view.hpp: paints a World as one car sees it, by day or night, in one call.
//
//     p3::View view{world};                   // one for each viewport
//     view.paint(race, 0, viewport, painter); // each frame, as player 0 sees it
//     view.paint_mirror(race, 0, {240, 70, 520, 10}, painter);
//     view.paint_map(race, 0, {10, 10, 130, 130}, painter);
//
// A game with physics of its own passes a camera and its moving props in place of the Race.
//
// The order is sky, level ground, and then shaped ground, walls and sprites from far to near. Each colour is shaded
// once: material, then light, then haze. Painting changes no World or Race, never throws, and allocates nothing once
// warm.

#ifndef PSEUDO3D_VIEW_HPP
#define PSEUDO3D_VIEW_HPP

#include "race.hpp"
#include "view/camera.hpp"
#include "view/ground.hpp"
#include "view/lamps.hpp"
#include "view/scene.hpp"
#include "view/sources.hpp"
#include "view/sprites.hpp"
#include "view/weather.hpp"

namespace pseudo3d {

/// It draws as far as the world's sight. Given a Race or a Way, it paints the World that they are in.
class View {
public:
    ViewOptions options; ///< change them at any time

    explicit View(const World& world, ViewOptions settings = {});

    /// Paints what a racer sees: a player, or a rival for a spectator.
    template <Painter P>
    void paint(const Race& race, int racer, const Viewport& viewport, P& painter) {
        paint_for(race, racer, options.ahead, viewport, painter);
    }

    /// Paints that racer's rear-view mirror.
    template <Painter P>
    void paint_mirror(const Race& race, int racer, const Viewport& glass, P& painter) {
        paint_for(race, racer, options.mirror, glass, painter);
    }

    /// Paints the stage that a racer is on from above, with a marker for each racer on it.
    template <Painter P>
    void paint_map(const Race& race, int racer, const Rect& box, P& painter) const;

    /// As chase(), for a camera that also stays inside tunnels on this viewport.
    [[nodiscard]] Camera follow(const Way& way, const Position& car, const Follow& how, const Viewport& viewport) {
        return detail::follow(way, car, how, viewport, bores_);
    }

    /// Paints `way` from any camera. Each of `moving` is a car, and the first is the viewer's own: it has the
    /// headlights, which follow its `steering` of -1 to 1.
    template <Painter P>
    void paint(const Way& way, const Camera& camera, std::span<const Prop> moving, const Viewport& viewport, P& painter,
               float steering = 0);

    /// The same on a way of the View's own, which takes the branch on the camera's side at each fork.
    template <Painter P>
    void paint(const Camera& camera, std::span<const Prop> moving, const Viewport& viewport, P& painter,
               float steering = 0);

    /// Where `position` was in the last picture, which was of `way`: on the ground as it lies, and rolled. Shaped
    /// ground may hide it even above its clip_y.
    [[nodiscard]] std::optional<Projected> to_screen(const Way& way, const Position& position) const;

    /// The frame that was last painted, which knows only level ground and no roll; and its sprites as they were drawn,
    /// before any light.
    [[nodiscard]] const Frame& frame() const& { return detail::Projection::frame_of(projector_); }
    [[nodiscard]] std::span<const ViewSprite> sprites() const& { return sprites_; }
    void frame() const&& = delete;
    void sprites() const&& = delete;

private:
    using Shot = detail::Shot;

    template <Painter P>
    void paint_for(const Race& race, int racer, const Follow& how, const Viewport& viewport, P& painter) {
        paint_shot(gather(race, std::clamp(racer, 0, race.racers() - 1), how, viewport), painter);
    }
    template <Painter P>
    void paint_shot(const Shot& shot, P& painter);
    template <Painter P>
    void paint_level(const Shot& shot, const Theme& theme, const detail::Survey& survey, detail::Shader& shader,
                     P& painter) const;

    Shot gather(const Race& race, int racer, const Follow& how, const Viewport& viewport);
    Shot gather(const Way& way, const Camera& camera, std::span<const Prop> moving, const Viewport& viewport,
                float steering);
    void add_prop(const Way& way, Prop prop, detail::Mover mover);
    void add_pickup(const Way& way, Prop pickup, const Camera& camera, std::size_t index);
    void add_placed(const Prop& prop, const detail::Mover& mover) {
        props_.push_back(prop);
        movers_.push_back(mover);
    }
    bool project(const Shot& shot, bool exact);
    void light(const Shot& shot, const detail::Survey& survey, detail::Shade& shade);
    void place_things(const Shot& shot, const detail::DecalLayer& layer);
    void paint_scene(const Shot& shot, const Theme& theme, const detail::Survey& survey, detail::Shader& shader);

    Way way_, last_way_; // the second holds on to generated stages, or a copy would make them again in each frame
    Projector projector_, spare_; // the second is for the light on shaped ground
    int sight_;

    // These are of the last frame.
    detail::Hour hour_;
    detail::Rotation rotation_;
    double shift_ = 0;      // from the way's z to the frame's
    bool reframed_ = false; // the frame has every sprite in range, and leaves it to the View to place them
    std::vector<Prop> props_;
    std::vector<detail::Mover> movers_; // one for each of those
    std::vector<ViewSprite> sprites_;
    std::vector<detail::Thing> placed_, effects_, things_; // the third has both of the others
    detail::Lights lights_{sight_};
    detail::Bores bores_;
    std::vector<detail::SurveyStep> steps_;
    std::vector<detail::Decal> decals_;
    std::vector<detail::Rank> order_; // of the decals
};

// ==== The workings ===============================================================================================

inline View::View(const World& world, ViewOptions settings)
    : options{std::move(settings)}, way_{world}, last_way_{way_}, projector_{{.draw_segments = world.sight()}},
      spare_{projector_}, sight_{world.sight()}, hour_{detail::WorldData::of(world)} {
    props_.reserve(256);
    movers_.reserve(256);
    sprites_.reserve(512);
    for (auto* things : {&placed_, &effects_, &things_}) things->reserve(512);
    bores_.joined.reserve(32);
    bores_.starts.reserve(32);
    steps_.reserve(static_cast<std::size_t>(sight_));
    decals_.reserve(2048);
    order_.reserve(2048);
}

template <Painter P>
void View::paint(const Way& way, const Camera& camera, std::span<const Prop> moving, const Viewport& viewport,
                 P& painter, float steering) {
    // A way that has not been brought to the camera is brought there on a copy.
    const double slack = (way.world().sight() + 60.0) * way.segment_length();
    if (is_finite(camera.z) && std::abs(camera.z - detail::WayAccess::z(way)) > slack && &way != &way_) {
        last_way_ = way_;
        way_ = way;
        return paint(camera, moving, viewport, painter, steering);
    }
    paint_shot(gather(way, camera, moving, viewport, steering), painter);
}

template <Painter P>
void View::paint(const Camera& camera, std::span<const Prop> moving, const Viewport& viewport, P& painter,
                 float steering) {
    Camera wrapped = camera;
    if (way_.lap_segments() > 0 && is_finite(camera.z)) wrapped.z = wrap(camera.z, lap_length(way_));
    way_.follow({wrapped.z, camera.x / segment_at(way_, wrapped.z).half_width});
    paint(way_, wrapped, moving, viewport, painter, steering);
}

template <Painter P>
void View::paint_map(const Race& race, int racer, const Rect& box, P& painter) const {
    const auto stage_of = [&race](int each) {
        return &detail::WayAccess::pass_at(race.way(each), race.shown(each).z).stage();
    };
    const auto mark = [&](int each, const MapPen& pen) {
        const double z = race.shown(each).z;
        if (stage_of(each) == stage_of(racer))
            paint_marker(stage_of(each)->map, z - race.way(each).stage_start(z), box, pen, painter);
    };
    paint_minimap(stage_of(racer)->map, box, {}, painter);
    for (int each = race.racers() - 1; each >= 0; --each)
        if (each != racer)
            mark(each, {.color = each < race.players() ? Color{60, 150, 255} : Color{255, 210, 60}, .width = 0.028f});
    mark(racer, {.color = {255, 60, 60}, .width = 0.045f});
}

template <Painter P>
void View::paint_shot(const Shot& shot, P& painter) {
    if (!project(shot, GradientPainter<P> && !SmoothPainter<P>)) return;
    const Theme& theme = hour_.set(shot, options);
    const detail::Survey survey{frame(), steps_};
    detail::Shade shade{frame(), theme, survey, bores_.joined};
    light(shot, survey, shade);
    detail::PenFor<P> pen{painter, rotation_};
    detail::Shader shader{shade, pen};
    if (rotation_.turns())
        paint_level(shot, theme, survey, shader, static_cast<detail::Pen&>(pen));
    else
        paint_level(shot, theme, survey, shader, painter);
    paint_scene(shot, theme, survey, shader);
}

/// Paints the sky and the level ground.
template <Painter P>
void View::paint_level(const Shot& shot, const Theme& theme, const detail::Survey& survey, detail::Shader& shader,
                       P& painter) const {
    Rect sky = frame().viewport().rect();
    sky.bottom = survey.skyline();
    const Color fog = shader.shade.sky_haze().veil();
    if (fog.a < 255) detail::fill_sky(frame(), theme, shot.viewport, hour_.sunk, sky, painter);
    if (fog.a > 0 && !sky.empty())
        painter.fill(Trapezoid{sky.top, sky.bottom, sky.left, sky.right, sky.left, sky.right}, fog);
    detail::shade_ground(frame(), theme, survey, shader, detail::WallsOfWay{shot.way, shift_}, painter);
}

inline std::optional<Projected> View::to_screen(const Way& way, const Position& position) const {
    Position wrapped = position;
    wrapped.z += shift_;
    std::optional<Projected> found = frame().to_screen(wrapped);
    if (!found) return {};
    const float ground =
        detail::ground_above(way, position.z, segment_at(way, position.z).x_at(position.offset, position.anchor));
    ViewSprite place{{.x = found->x, .y = found->y, .clip_y = found->clip_y}};
    place.y -= found->scale * detail::Projection::focal_ratio(frame()) * ground;
    const auto beyond =
        static_cast<std::size_t>((frame().distance_at(frame().steps()) - found->distance) / frame().segment_length());
    if (beyond < steps_.size()) place.clip_y = steps_[steps_.size() - 1 - beyond].clip;
    place = detail::rolled(place, rotation_);
    return Projected{place.x, place.y, found->distance, found->scale, place.clip_y};
}

inline View::Shot View::gather(const Race& race, int racer, const Follow& how, const Viewport& viewport) {
    const Way& way = race.way(racer);
    const Car own = race.shown(racer);
    Camera camera = follow(way, own.position(), how, viewport);
    camera.travel = static_cast<float>(std::abs(own.speed) * race.frame_seconds());
    props_.clear();
    movers_.clear();
    const auto add_car = [&](std::size_t index, const Car& car) {
        if (camera.facing == Facing::mirror && index == static_cast<std::size_t>(racer)) return;
        Prop prop = car.prop();
        if (options.pose) options.pose(prop, index, car, camera);
        const float pace = limited(car.speed / (20 * way.segment_length()), -1, 1); // a car that stands does not turn
        const float heading = (car.oncoming ? 180.0f : 0.0f) + car.slip + options.steering_angle * car.steering * pace;
        add_prop(way, prop, {index, {heading, car.speed, car.braking}, true});
    };
    race.for_each_in_sight(racer, add_car);
    std::size_t index = race.cars().size();
    for (const Prop& prop : options.props) add_prop(way, prop, {index++});
    for (const Car& ghost : options.ghosts) add_car(index++, ghost);
    race.for_each_pickup(racer, [&](const Prop& pickup) { add_pickup(way, pickup, camera, index++); });
    return {way,
            camera,
            viewport,
            {own.position(), own.steering, racer},
            options.time.value_or(race.time()),
            own.velocity(),
            &race.marks()};
}

inline View::Shot View::gather(const Way& way, const Camera& camera, std::span<const Prop> moving,
                               const Viewport& viewport, float steering) {
    props_.clear();
    movers_.clear();
    const float speed = 60 * limited(camera.travel, -max_size, max_size);
    for (std::size_t i = 0; i < moving.size(); ++i)
        add_prop(way, moving[i], {i, {i == 0 ? options.steering_angle * limited(steering, -1, 1) : 0, speed}, true});
    const double sight = 1.0 * way.world().sight() * way.segment_length(), z = limited(camera.z, -1e15, 1e15);
    detail::for_each_pickup(way, z - sight, z + sight, [&](auto& pass, const detail::Pickup& pickup, std::size_t) {
        add_pickup(way, pickup.at(pass.origin()), camera, props_.size());
    });
    const Position lamps{camera.z, camera.x / segment_at(way, camera.z).half_width};
    return {way,
            camera,
            viewport,
            moving.empty() ? detail::Driver{lamps, steering} : detail::Driver{moving[0].position(), steering, 0},
            options.time.value_or(0),
            moving.empty() ? speed : movers_[0].motion.speed};
}

inline void View::add_prop(const Way& way, Prop prop, detail::Mover mover) {
    if (options.motion) options.motion(mover.motion, mover.index);
    const auto [heading, speed, braking] = mover.motion;
    mover.motion = {limited(heading, -1e6f, 1e6f), limited(speed, -max_size, max_size), limited(braking, 0, 1)};
    const Image* image = way.world().image(prop.id);
    if (image != nullptr && image->pivot != 0.5f)
        prop = detail::pivoted(prop, image->pivot, segment_at(way, prop.z).half_width);
    add_placed(prop, mover);
}

/// One that is missed fades out before it reaches the camera, or it would fill the picture as it passed.
inline void View::add_pickup(const Way& way, Prop pickup, const Camera& camera, std::size_t index) {
    const double segments = std::abs(distance_along(way, camera.z, pickup.z)) / way.segment_length();
    pickup.tint = faded(pickup.tint, smoothstep(static_cast<float>(limited(segments / 2 - 1, 0, 1))));
    add_placed(pickup, {index});
}

/// Returns false if the camera or the viewport is bad. On a Painter that is not `exact`, rows of ground would show
/// seams once rolled, so all of it is surfaces.
inline bool View::project(const Shot& shot, bool exact) {
    const World& world = shot.way.world();
    if (sight_ != world.sight()) spare_ = projector_ = Projector{{.draw_segments = world.sight()}};
    sight_ = world.sight();
    sprites_.clear();
    if (!projector_.project(shot.way, shot.camera, shot.viewport, props_).error().empty()) return false;
    shift_ = frame().camera().z - shot.camera.z;
    rotation_ = {detail::roll_of(options.roll, shot.way, shot.driver.position.z, shot.driver.steering, frame()),
                 shot.viewport};
    detail::find_steps(shot.way, frame(), shot.camera.z, rotation_.turns() && !exact, steps_);
    detail::find_bores(shot.way, shot.camera.z, shift_, false, bores_);
    const bool flying = std::any_of(props_.begin(), props_.end(), [](const Prop& prop) { return prop.lift != 0; });
    reframed_ =
        rotation_.turns() || !steps_.empty() || flying || shot.world().has_views || shot.world().level.shadows > 0;
    if (reframed_) detail::Projection::reframe(projector_, rotation_.upright(), props_);
    return true;
}

/// Gives `shade` the hour, the fog and the lights, and lists the flares of those.
inline void View::light(const Shot& shot, const detail::Survey& survey, detail::Shade& shade) {
    shade.ambient = hour_.ambient;
    shade.density = hour_.density;
    shade.thickest = hour_.thickest;
    shade.glow = hour_.power;
    shade.playing = hour_.playing;
    shade.lamp_rows = bores_.starts;
    effects_.clear();
    if (hour_.power <= 0 && bores_.joined.empty() && options.lights.empty()) return;
    lights_.restart(shot.way, frame(), shot.camera.z);
    const detail::SourceFinder finder{shot, frame(), survey, shade, hour_, lights_, effects_};
    finder.add_lamps();
    for (const Light& own : options.lights) finder.add_own(own);
    bool driven = false;
    for (std::size_t i = 0; i < props_.size(); ++i) {
        const bool own = static_cast<int>(movers_[i].index) == shot.driver.index;
        if (movers_[i].car) finder.add_car(props_[i], movers_[i], own, options.beam);
        driven = driven || own;
    }
    const Position& viewer = shot.driver.position;
    if (!driven)
        finder.add_car({.z = viewer.z, .offset = viewer.offset, .anchor = viewer.anchor}, {}, true, options.beam);
    if (lights_.empty()) return;
    lights_.finish();
    shade.lights = &lights_;
}

/// Lists the sprites, flares and spray from far to near.
inline void View::place_things(const Shot& shot, const detail::DecalLayer& layer) {
    placed_.clear();
    things_.clear();
    detail::place_sprites(shot, movers_, reframed_, options, layer, placed_);
    for (const detail::Thing& sprite : placed_) {
        sprites_.push_back(detail::rolled(sprite, rotation_));
        if (!sprite.moving) continue;
        if (const auto spray = detail::spray_of(sprite, hour_, layer.shade, layer.survey, shot.camera.facing))
            effects_.push_back(*spray);
    }
    const auto farther = [](const Sprite& a, const Sprite& b) { return a.distance > b.distance; };
    std::sort(effects_.begin(), effects_.end(),
              [&](auto& a, auto& b) { return a.distance != b.distance ? farther(a, b) : a.x < b.x; });
    things_.resize(placed_.size() + effects_.size());
    std::merge(placed_.begin(), placed_.end(), effects_.begin(), effects_.end(), things_.begin(), farther);
}

/// Paints all that lies over the sky and the level ground.
inline void View::paint_scene(const Shot& shot, const Theme& theme, const detail::Survey& survey,
                              detail::Shader& shader) {
    detail::Decals decals{decals_, order_};
    detail::DecalLayer layer{frame(), survey, shader.shade, {}, decals};
    place_things(shot, layer);
    layer.things = things_;
    if (shot.skids != nullptr) layer.lay_marks(*shot.skids, shot.way, shift_);
    layer.lay_marks(options.marks, shot.way, shift_);
    const detail::ThingPainter things{shot, hour_, layer, shader.pen};
    things.light_road(options.glow, spare_);
    decals.sort(survey);
    if (survey.shaped()) detail::paint_open_sea(frame(), survey, shader.shade, shader.pen);
    const auto draw = [&](const detail::Thing& thing, Rect clip) {
        clip.bottom = std::min<float>(clip.bottom, snap(thing.clip_y));
        const Color light = things.paint(thing, clip);
        if (!options.draw || thing.kind != detail::Thing::Kind::sprite) return;
        const ViewSprite shown = detail::rolled(thing, rotation_);
        if (rotation_.turns()) clip = rotation_.screen();
        clip.bottom = std::min<float>(clip.bottom, snap(shown.clip_y));
        options.draw(shown, clip, light);
    };
    detail::Precipitation drops{shot, hour_.weather, frame(), survey, shader.shade, shader.pen};
    detail::ScenePainter scene{frame(), theme, survey, shader, &decals, &drops};
    scene.paint(layer.things, detail::WallsOfWay{shot.way, shift_}, draw);
}

} // namespace pseudo3d

#endif // PSEUDO3D_VIEW_HPP
