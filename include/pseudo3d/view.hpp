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
#include "view/sprites.hpp"

namespace pseudo3d {

/// It draws as far as the world's sight. Given a Race or a Way, it paints the World that they are in.
class View {
public:
    ViewOptions options;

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

    /// Paints `way` from any camera. The first of `moving` is the viewer's own car: it has the
    /// headlights, which follow its `steering` of -1 to 1.
    template <Painter P>
    void paint(const Way& way, const Camera& camera, std::span<const Prop> moving, const Viewport& viewport, P& painter,
               float steering = 0);

    /// The same on a way of the View's own, which takes the branch on the camera's side at each fork.
    template <Painter P>
    void paint(const Camera& camera, std::span<const Prop> moving, const Viewport& viewport, P& painter,
               float steering = 0);

    /// Where `position` was in the last picture, which was of `way`: on the ground as it lies, and rolled.
    [[nodiscard]] std::optional<Projected> to_screen(const Way& way, const Position& position) const;

    /// The frame that was last painted, which knows only level ground and no roll; and its sprites as they were drawn,
    /// before any light.
    [[nodiscard]] const Frame& frame() const& { return detail::Projection::frame_of(projector_); }
    [[nodiscard]] std::span<const ViewSprite> sprites() const& { return sprites_; }
    void frame() const&& = delete;
    void sprites() const&& = delete;

private:
    /// The viewer's own car.
    struct Driver {
        Position position;
        float steering = 0;
        int index = -1; // of its sprite
    };

    /// What one call paints.
    struct Shot {
        const Way& way;
        Camera camera;
        Viewport viewport;
        Driver driver;
        double time = 0;
    };

    /// What a Prop leaves out of a moving thing.
    struct Mover {
        std::size_t index = 0; // what it is to the game
        float heading = 0;
        bool car = true;
    };

    template <Painter P>
    void paint_for(const Race& race, int racer, const Follow& how, const Viewport& viewport, P& painter) {
        paint_shot(gather(race, std::clamp(racer, 0, race.racers() - 1), how, viewport), painter);
    }
    template <Painter P>
    void paint_shot(const Shot& shot, P& painter);
    template <Painter P>
    void paint_level(const Shot& shot, const Theme& theme, const detail::Survey& survey, const detail::Shade& shade,
                     P& painter) const;

    Shot gather(const Race& race, int racer, const Follow& how, const Viewport& viewport);
    Shot gather(const Way& way, const Camera& camera, std::span<const Prop> moving, const Viewport& viewport,
                float steering);
    void add_prop(const Way& way, Prop prop, const Mover& mover);
    bool project(const Shot& shot, bool exact);
    const Theme& prepare(const Shot& shot, const Nightfall& fall);
    void paint_scene(const Shot& shot, const Theme& theme, const detail::Survey& survey, const detail::Shade& shade,
                     detail::Pen& pen);
    void place_sprites(const World& world, const detail::DecalLayer& layer);
    void light_road(const Shot& shot, const detail::DecalLayer& layer);
    void draw_sprite(const Shot& shot, const ViewSprite& sprite, Rect clip, const detail::DecalLayer& layer,
                     detail::Pen& pen) const;
    [[nodiscard]] ViewSprite rolled(ViewSprite sprite) const;
    [[nodiscard]] Beam beam_of(const Way& way, const Driver& driver, Color ambient) const;

    /// Finds the walls at a z of the frame, which on a circuit is wrapped.
    struct WallsOfWay {
        const Way& way;
        double shift;

        detail::PlacedWalls operator()(double z) const {
            const detail::Pass& pass = detail::WayAccess::pass_at(way, z - shift);
            return {&pass.stage().walls, pass.origin() + shift, pass.from + shift, pass.to + shift};
        }
    };

    Way way_;
    Projector projector_, flat_; // the second is for the light on shaped ground
    int sight_;
    Theme theme_; // at the last frame's hour

    // These are of the last frame.
    double shift_ = 0;              // from the way's z to the frame's
    float power_ = 0, wetness_ = 0; // the first is that of the lamps, which come on toward dusk
    detail::Rotation rotation_;
    std::vector<Prop> props_;
    std::vector<Mover> movers_; // one for each of those
    std::vector<ViewSprite> sprites_;
    std::vector<Bore> bores_;
    std::vector<float> sunk_; // how far each layer of the backdrop is below its place
    std::vector<detail::Playing> playing_;
    std::vector<detail::SurveyStep> steps_;
    std::vector<detail::Decal> decals_;
    std::vector<detail::Rank> order_; // of the decals
};

// ==== The workings ===============================================================================================

inline View::View(const World& world, ViewOptions settings)
    : options{std::move(settings)}, way_{world}, projector_{{.draw_segments = world.sight()}}, flat_{projector_},
      sight_{world.sight()}, theme_{detail::WorldData::of(world).theme} {
    props_.reserve(256);
    movers_.reserve(256);
    sprites_.reserve(512);
    bores_.reserve(32);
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
    const Nightfall fall = options.nightfall.value_or(shot.way.world().nightfall());
    const Theme& theme = prepare(shot, fall);
    const detail::Survey survey{frame(), steps_};
    detail::Shade shade{frame(), theme, survey, bores_};
    shade.ambient = ambient_light(fall);
    shade.playing = playing_;
    std::optional<Beam> beam;
    if (power_ > 0) shade.beam = &beam.emplace(beam_of(shot.way, shot.driver, shade.ambient));
    detail::PenFor<P> pen{painter, rotation_};
    if (rotation_.turns())
        paint_level(shot, theme, survey, shade, static_cast<detail::Pen&>(pen));
    else
        paint_level(shot, theme, survey, shade, painter);
    paint_scene(shot, theme, survey, shade, pen);
}

/// Paints the sky and the level ground.
template <Painter P>
void View::paint_level(const Shot& shot, const Theme& theme, const detail::Survey& survey, const detail::Shade& shade,
                       P& painter) const {
    Rect sky = frame().viewport().rect();
    sky.bottom = survey.skyline();
    detail::fill_sky(frame(), theme, shot.viewport, sunk_, sky, painter);
    detail::shade_ground(frame(), theme, survey, shade, WallsOfWay{shot.way, shift_}, painter);
}

inline std::optional<Projected> View::to_screen(const Way& way, const Position& position) const {
    Position wrapped = position;
    wrapped.z += shift_;
    std::optional<Projected> found = frame().to_screen(wrapped);
    if (!found) return {};
    const float ground =
        detail::ground_above(way, position.z, segment_at(way, position.z).x_at(position.offset, position.anchor));
    const Point at{found->x, found->y - found->scale * detail::Projection::focal_ratio(frame()) * ground};
    const Point turned = rotation_.turns() ? rotation_(at) : at;
    return Projected{turned.x, turned.y, found->distance, found->scale, turned.y + found->clip_y - found->y};
}

inline View::Shot View::gather(const Race& race, int racer, const Follow& how, const Viewport& viewport) {
    const Way& way = race.way(racer);
    const Car own = race.shown(racer);
    Camera camera = follow(way, own.position(), how, viewport);
    camera.travel = static_cast<float>(std::abs(own.speed) * race.frame_seconds());
    props_.clear();
    movers_.clear();
    race.for_each_in_sight(racer, [&](std::size_t index, const Car& car) {
        if (camera.facing == Facing::mirror && index == static_cast<std::size_t>(racer)) return;
        Prop prop = car.prop();
        if (options.pose) options.pose(prop, index, car, camera);
        const float pace = limited(car.speed / (20 * way.segment_length()), -1, 1); // a car that stands does not turn
        add_prop(way, prop, {index, options.steering_angle * car.steering * pace});
    });
    for (std::size_t i = 0; i < options.props.size(); ++i)
        add_prop(way, options.props[i], {race.cars().size() + i, 0, false});
    return {way, camera, viewport, {own.position(), own.steering, racer}, options.time.value_or(race.time())};
}

inline View::Shot View::gather(const Way& way, const Camera& camera, std::span<const Prop> moving,
                               const Viewport& viewport, float steering) {
    props_.clear();
    movers_.clear();
    for (std::size_t i = 0; i < moving.size(); ++i)
        add_prop(way, moving[i], {i, i == 0 ? options.steering_angle * limited(steering, -1, 1) : 0});
    const Position lamps{camera.z, camera.x / segment_at(way, camera.z).half_width};
    return {way, camera, viewport, moving.empty() ? Driver{lamps, steering} : Driver{moving[0].position(), steering, 0},
            options.time.value_or(0)};
}

inline void View::add_prop(const Way& way, Prop prop, const Mover& mover) {
    const Image* image = way.world().image(prop.id);
    if (image != nullptr && image->pivot != 0.5f)
        prop = detail::pivoted(prop, image->pivot, segment_at(way, prop.z).half_width);
    props_.push_back(prop);
    movers_.push_back(mover);
}

/// Returns false if the camera or the viewport is bad. On a Painter that is not `exact`, rows of ground would show
/// seams once rolled, so all of it is surfaces.
inline bool View::project(const Shot& shot, bool exact) {
    const World& world = shot.way.world();
    if (sight_ != world.sight()) flat_ = projector_ = Projector{{.draw_segments = world.sight()}};
    sight_ = world.sight();
    sprites_.clear();
    if (!projector_.project(shot.way, shot.camera, shot.viewport, props_).error().empty()) return false;
    shift_ = frame().camera().z - shot.camera.z;
    rotation_ = {detail::roll_of(options.roll, shot.way, shot.driver.position.z, shot.driver.steering, frame()),
                 shot.viewport};
    detail::find_steps(shot.way, frame(), shot.camera.z, rotation_.turns() && !exact, steps_);
    detail::find_bores(shot.way, shot.camera.z, shift_, bores_);
    const detail::WorldData& data = detail::WorldData::of(world);
    if (rotation_.turns() || !steps_.empty() || data.has_views || data.level.shadows > 0)
        detail::Projection::reframe(projector_, rotation_.upright(), props_);
    return true;
}

/// Works out what depends on the hour, the time and the road's height, and returns the theme.
inline const Theme& View::prepare(const Shot& shot, const Nightfall& fall) {
    const detail::WorldData& data = detail::WorldData::of(shot.way.world());
    playing_.clear();
    for (const std::size_t index : data.animated) {
        const Image& image = data.images[index];
        const double due = wrap(shot.time / image.frame_seconds, detail::count(image.frames.size()));
        playing_.push_back({image.id, image.frames[static_cast<std::size_t>(due)]});
    }
    const double high = data.layers.empty()
                            ? 0
                            : detail::WayAccess::altitude(shot.way, shot.camera.z) / (40 * shot.way.segment_length());
    sunk_.clear();
    for (const SkyLayer& layer : data.layers)
        sunk_.push_back(layer.parallax * static_cast<float>(high / std::sqrt(1 + high * high)));
    const float darkness = limited(fall.darkness, 0, 1);
    power_ = smoothstep(2 * darkness - 0.4f);
    wetness_ = limited(fall.wetness, 0, 1);
    if (darkness <= 0 && wetness_ <= 0) return data.theme;
    theme_ = data.theme;
    theme_ = night_theme(std::move(theme_), fall);
    for (std::size_t i = 0; i < data.layers.size(); ++i) {
        const SkyLayer& layer = data.layers[i];
        const Color day = layer.day.tint, dusk = layer.dusk.value_or(multiplied(day, fall.dusk.backdrop));
        theme_.backdrop[i].tint = headlights_detail::at_darkness(
            darkness, day, dusk, layer.night.value_or(multiplied(day, fall.night.backdrop)));
        if (layer.sinks > 0) theme_.backdrop[i].lift = std::max<float>(layer.day.lift - layer.sinks * darkness, 0.001f);
    }
    return theme_;
}

/// Paints all that lies over the sky and the level ground.
inline void View::paint_scene(const Shot& shot, const Theme& theme, const detail::Survey& survey,
                              const detail::Shade& shade, detail::Pen& pen) {
    detail::Decals decals{decals_, order_};
    detail::DecalLayer layer{frame(), survey, shade, {}, decals};
    place_sprites(shot.way.world(), layer);
    layer.sprites = sprites_;
    const double end = shot.camera.z + (shot.camera.facing == Facing::ahead ? survey.end() : -survey.end());
    options.marks.for_each(shot.way, std::min<double>(shot.camera.z, end), std::max<double>(shot.camera.z, end),
                           [&](Mark mark) {
                               mark.from.z += shift_;
                               mark.to.z += shift_;
                               layer.lay_mark(mark);
                           });
    if (power_ > 0) light_road(shot, layer);
    decals.sort(survey);
    if (survey.shaped()) detail::paint_open_sea(frame(), survey, shade, pen);
    const auto draw = [&](const ViewSprite& sprite, const Rect& clip) { draw_sprite(shot, sprite, clip, layer, pen); };
    detail::ScenePainter{frame(), theme, survey, shade, pen, &decals}.paint(layer.sprites, WallsOfWay{shot.way, shift_},
                                                                            draw);
    for (ViewSprite& sprite : sprites_) sprite = rolled(sprite);
}

/// Fills sprites_ with those that show, and lays the shadows.
inline void View::place_sprites(const World& world, const detail::DecalLayer& layer) {
    const Level& level = detail::WorldData::of(world).level;
    const bool plain = !layer.survey.shaped() && !detail::WorldData::of(world).has_views && level.shadows <= 0;
    for (const Sprite& projected : frame().sprites()) {
        ViewSprite sprite{projected};
        const Mover mover = sprite.moving ? movers_[static_cast<std::size_t>(sprite.index)] : Mover{0, 0, false};
        if (sprite.moving) sprite.index = static_cast<int>(mover.index);
        const Image* image = plain ? nullptr : world.image(sprite.id);
        if (!plain) {
            const int step = layer.survey.step_at(sprite.distance);
            const detail::Cut cut = layer.survey.cut(step, sprite.distance);
            const float x = cut.x_of({point_on(sprite, image == nullptr ? 0.5f : image->pivot, 1).x, 0});
            sprite.clip_y = layer.survey.clip_y(step);
            detail::stand(sprite, cut, x, mover.car);
            if (image != nullptr && level.shadows > 0 && image->shadow > 0) {
                // That of a thing in the air is wider and paler.
                const float width = sprite.width / cut.slice.scale,
                            spread = 1 + std::abs(sprite.position.lift) / width / 4;
                layer.lay_shadow(cut, x, 0.6f * image->shadow * width * spread,
                                 level.shadows * sprite.opacity * static_cast<float>(sprite.tint.a) / 255 / spread,
                                 mover.car && sprite.position.lift == 0);
            }
        }
        if (image != nullptr && !image->views.empty()) {
            const float heading = sprite.moving && options.heading ? options.heading(mover.index) : mover.heading;
            detail::turn_to(detail::angle_seen(sprite, limited(heading, -1e6f, 1e6f), frame(), layer.survey),
                            frame().camera().facing == Facing::mirror, sprite, *image, level);
        }
        const float swing = sprite.rotation == 0 ? 0 : (sprite.width + sprite.height) / 2;
        Rect open = frame().viewport().rect();
        open.bottom = sprite.clip_y;
        const Rect box{sprite.x - sprite.width / 2 - swing, sprite.y - sprite.height - swing,
                       sprite.x + sprite.width / 2 + swing, sprite.y + swing};
        if (overlap(box, open).empty()) continue;
        if (options.change) options.change(sprite);
        sprite.distance = projected.distance; // its turn has been settled
        sprites_.push_back(sprite);
    }
}

/// Lays the streaks of lamps on a wet road, and the glow of headlights. They are worked out on a level road, seen from
/// as far above it as the camera is above the viewer's own car.
inline void View::light_road(const Shot& shot, const detail::DecalLayer& layer) {
    const Position& own = shot.driver.position;
    const bool shaped = layer.survey.shaped() && is_finite(own.z);
    const float lowered =
        shaped ? detail::WayAccess::pass_at(shot.way, own.z)
                     .contour(own.z)
                     .road(segment_at(shot.way, own.z).x_at(limited(own.offset, -max_offset, max_offset), own.anchor))
               : 0;
    Camera camera = shot.camera;
    camera.y -= lowered;
    if (lowered != 0 && flat_.project(shot.way, camera, shot.viewport).error().empty())
        detail::Projection::reframe(flat_, rotation_.upright(), {});
    detail::Draper road{layer, lowered != 0 ? detail::Projection::frame_of(flat_) : frame(), lowered};
    GlowStyle style = options.glow;
    style.opacity *= power_;
    for (const ViewSprite& sprite : sprites_) {
        const Image* image = shot.way.world().image(sprite.id);
        const bool driven = sprite.moving && sprite.index == shot.driver.index,
                   posed = image != nullptr && image->headlights;
        const bool streaks = image != nullptr && wetness_ > 0 && !image->lamps.empty();
        const bool glows = (driven || posed) && shot.camera.facing == Facing::ahead;
        const std::optional<ViewSprite> flat = streaks || glows ? road.flattened(sprite) : std::nullopt;
        if (flat && streaks) road.lay_reflections(*flat, *image, power_, wetness_);
        if (flat && glows)
            road.lay_glow(*flat, posed ? image->headlights.value_or(LampProfile{}) : LampProfile{},
                          driven ? shot.driver.steering : 0, style, shot.viewport);
    }
}

inline void View::draw_sprite(const Shot& shot, const ViewSprite& sprite, Rect clip, const detail::DecalLayer& layer,
                              detail::Pen& pen) const {
    const Image* image = power_ > 0 ? shot.way.world().image(sprite.id) : nullptr;
    const auto drop = [&] {
        const detail::Cut cut = layer.survey.cut(sprite.distance);
        return cut.drop(cut.x_of({sprite.x, 0}));
    };
    Color light = layer.shade.light_at(sprite.position, power_ > 0 && layer.survey.shaped() ? drop() : 0);
    // The player must be able to see their own car in the dark.
    if (sprite.moving && sprite.index == shot.driver.index) light = mix(light, white, 0.42f);
    Sprite lit = sprite;
    lit.id = layer.shade.frame_of(sprite.id);
    if (light != white) lit.tint = multiplied(sprite.tint, light);
    clip.bottom = std::min<float>(clip.bottom, snap(sprite.clip_y));
    const auto flare = [&](bool behind) {
        for (std::size_t i = 0; image != nullptr && i < image->lamps.size(); ++i)
            if (image->lamps[i].behind == behind)
                paint_flare(detail::lamp_on(sprite, *image, image->lamps[i], power_), clip, pen);
    };
    flare(true);
    paint_rotated(lit, sprite.rotation, clip, pen);
    flare(false);
    if (!options.draw) return;
    const ViewSprite shown = rolled(sprite);
    if (rotation_.turns())
        clip = {rotation_.screen().left, rotation_.screen().top, rotation_.screen().right,
                std::min<float>(rotation_.screen().bottom, snap(shown.clip_y))};
    options.draw(shown, clip, light);
}

inline ViewSprite View::rolled(ViewSprite sprite) const {
    if (!rotation_.turns()) return sprite;
    const Point foot = rotation_({sprite.x, sprite.y});
    // Nearer ground hides it only if its foot is below the clip row.
    sprite.clip_y = sprite.y > sprite.clip_y ? rotation_({sprite.x, sprite.clip_y}).y : rotation_.screen().bottom;
    sprite.x = foot.x;
    sprite.y = foot.y;
    sprite.rotation -= rotation_.angle();
    return sprite;
}

inline Beam View::beam_of(const Way& way, const Driver& driver, Color ambient) const {
    const float scale = detail::default_scale(way.segment_length()), steering = limited(driver.steering, -1, 1);
    BeamOptions beam;
    for (float* length : {&beam.range, &beam.half_width, &beam.height}) *length *= scale;
    beam = options.beam.value_or(beam);
    beam.ambient = ambient;
    beam.intensity *= power_;
    beam.yaw += steering * (10 + 20 * steering * steering);
    Position nose = driver.position;
    nose.z += 500 * scale;
    return {way, nose, beam};
}

} // namespace pseudo3d

#endif // PSEUDO3D_VIEW_HPP
