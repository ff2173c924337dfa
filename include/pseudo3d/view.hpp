// pseudo3d/view.hpp: paints a World as one car sees it, by day or night, in one call.
//
//     p3::View view{world};                   // one for each viewport
//     view.paint(race, 0, viewport, painter); // each frame, as player 0 sees it
//     view.paint_mirror(race, 0, {240, 70, 520, 10}, painter);
//     view.paint_map(race, 0, {10, 10, 130, 130}, painter);
//
// A game with physics of its own passes a camera and its moving props in place of the Race.
//
// The order is sky, ground, the light on the road, and then walls and sprites from far to near. Each colour is shaded
// once: material, then light, then haze. Painting changes no World or Race, never throws, and allocates nothing once
// warm.

#ifndef PSEUDO3D_VIEW_HPP
#define PSEUDO3D_VIEW_HPP

#include "race.hpp"
#include "view/camera.hpp"
#include "view/ground.hpp"
#include "view/scene.hpp"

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

    /// The frame that was last painted, and its sprites as they were drawn, before any light.
    [[nodiscard]] const Frame& frame() const& { return detail::Projection::frame_of(projector_); }
    [[nodiscard]] std::span<const Sprite> sprites() const& { return sprites_; }
    void frame() const&& = delete;
    void sprites() const&& = delete;

private:
    /// The viewer's own car.
    struct Driver {
        Position position;
        float steering = 0;
        int index = -1; // of its sprite
    };

    template <Painter P>
    void paint_for(const Race& race, int racer, const Follow& how, const Viewport& viewport, P& painter);
    template <Painter P>
    void paint_world(const Way& way, Camera camera, const Viewport& viewport, const Driver& driver, P& painter);
    template <Painter P>
    void light_road(const World& world, const Sprite& sprite, const Driver& driver, float wetness, P& painter) const;
    template <Painter P>
    void draw_sprite(const World& world, const Sprite& sprite, Rect clip, Color light, P& painter) const;

    void add_prop(const Way& way, Prop prop, std::size_t index);
    const Frame& project(const Way& way, const Camera& camera, const Viewport& viewport);
    const Theme& theme_at(const World& world, const Nightfall& fall);
    [[nodiscard]] Beam beam_of(const Way& way, const Driver& driver, Color ambient) const;
    [[nodiscard]] Lamp lamp_on(const Sprite& sprite, const Image& image, const ImageLamp& lamp) const;

    Way way_;
    Projector projector_;
    int sight_;
    Theme theme_;     // at the last frame's hour
    float power_ = 0; // of the lamps, which come on toward dusk
    std::vector<Prop> props_;
    std::vector<std::size_t> indices_; // what each of those is to the game
    std::vector<Sprite> sprites_;
    std::vector<Bore> bores_;
};

// ==== The workings ===============================================================================================

inline View::View(const World& world, ViewOptions settings)
    : options{std::move(settings)}, way_{world}, projector_{{.draw_segments = world.sight()}}, sight_{world.sight()},
      theme_{detail::WorldData::of(world).theme} {
    props_.reserve(256);
    indices_.reserve(256);
    sprites_.reserve(512);
    bores_.reserve(32);
}

template <Painter P>
void View::paint_for(const Race& race, int racer, const Follow& how, const Viewport& viewport, P& painter) {
    racer = std::clamp(racer, 0, race.racers() - 1);
    const Way& way = race.way(racer);
    const Car own = race.shown(racer);
    Camera camera = follow(way, own.position(), how, viewport);
    camera.travel = static_cast<float>(std::abs(own.speed) * race.frame_seconds());
    props_.clear();
    indices_.clear();
    race.for_each_in_sight(racer, [&](std::size_t index, const Car& car) {
        if (camera.facing == Facing::mirror && index == static_cast<std::size_t>(racer)) return;
        Prop prop = car.prop();
        if (options.pose) options.pose(prop, index, car, camera);
        add_prop(way, prop, index);
    });
    for (std::size_t i = 0; i < options.props.size(); ++i) add_prop(way, options.props[i], race.cars().size() + i);
    paint_world(way, camera, viewport, {own.position(), own.steering, racer}, painter);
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
    props_.clear();
    indices_.clear();
    for (std::size_t i = 0; i < moving.size(); ++i) add_prop(way, moving[i], i);
    const Position lamps{camera.z, camera.x / segment_at(way, camera.z).half_width};
    paint_world(way, camera, viewport, moving.empty() ? Driver{lamps} : Driver{moving[0].position(), steering, 0},
                painter);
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
void View::paint_world(const Way& way, Camera camera, const Viewport& viewport, const Driver& driver, P& painter) {
    const World& world = way.world();
    const Frame& frame = project(way, camera, viewport);
    if (!frame.error().empty()) return;
    const Nightfall fall = options.nightfall.value_or(world.nightfall());
    const Theme& theme = theme_at(world, fall);
    const double shift = frame.camera().z - camera.z; // a circuit's frames have their z wrapped
    detail::find_bores(way, camera.z, shift, bores_);
    detail::Shade shade{frame, theme};
    shade.ambient = ambient_light(fall);
    shade.bores = bores_;
    std::optional<Beam> beam;
    if (power_ > 0) shade.beam = &beam.emplace(beam_of(way, driver, shade.ambient));

    const auto find = [&](double z) {
        const detail::Pass& pass = detail::WayAccess::pass_at(way, z - shift);
        return detail::PlacedWalls{&pass.stage().walls, pass.origin() + shift, pass.from + shift, pass.to + shift};
    };
    const auto draw = [&](const Sprite& sprite, const Rect& clip) {
        const Color light = shade.light_at(sprite.position);
        // The player must be able to see their own car in the dark.
        draw_sprite(world, sprite, clip,
                    sprite.moving && sprite.index == driver.index ? mix(light, white, 0.42f) : light, painter);
    };
    paint_sky(frame, theme, painter);
    detail::shade_ground(frame, theme, shade, find, painter);
    for (std::size_t i = 0; power_ > 0 && i < sprites_.size(); ++i)
        light_road(world, sprites_[i], driver, limited(fall.wetness, 0, 1), painter);
    detail::paint_scene(frame, shade, sprites_, find, draw, painter);
}

/// Paints the streaks of a sprite's lamps on a wet road, and the glow of its headlights.
template <Painter P>
void View::light_road(const World& world, const Sprite& sprite, const Driver& driver, float wetness, P& painter) const {
    const Image* image = world.image(sprite.id);
    const bool own = sprite.moving && sprite.index == driver.index;
    for (std::size_t i = 0; image != nullptr && wetness > 0 && i < image->lamps.size(); ++i) {
        const ImageLamp& lamp = image->lamps[i];
        Lamp light = lamp_on(sprite, *image, lamp);
        light.radius *= 0.8f;
        light.color = faded(light.color, 0.8f * wetness);
        if (!lamp.behind) paint_reflection(frame(), sprite, light, point_on(sprite, lamp.at.x, lamp.ground).y, painter);
    }
    const bool posed = image != nullptr && image->headlights;
    if ((!own && !posed) || frame().camera().facing != Facing::ahead) return;
    // A car that is turned has a wider image, so the glow is sized by the road's scale.
    const Slice ahead = frame().slice(1, 1e30f);
    const float body =
        500 * detail::default_scale(world.segment_length()) * ahead.scale * ahead.distance / sprite.distance;
    const LampPose pose{.steering = own ? driver.steering : 0, .size = 8 * body / frame().viewport().rect().height()};
    const LampProfile profile = posed ? image->headlights.value_or(LampProfile{}) : LampProfile{};
    GlowStyle style = options.glow;
    style.opacity *= power_ * sprite.opacity * static_cast<float>(sprite.tint.a) / 255;
    paint_glow(frame(), Glow::of(profile, sprite, pose, frame().viewport()), style, painter);
}

template <Painter P>
void View::draw_sprite(const World& world, const Sprite& sprite, Rect clip, Color light, P& painter) const {
    const Image* image = power_ > 0 ? world.image(sprite.id) : nullptr;
    Sprite lit = sprite;
    if (light != white) lit.tint = multiplied(sprite.tint, light);
    clip.bottom = std::min<float>(clip.bottom, snap(sprite.clip_y));
    const auto flare = [&](bool behind) {
        for (std::size_t i = 0; image != nullptr && i < image->lamps.size(); ++i)
            if (image->lamps[i].behind == behind) paint_flare(lamp_on(sprite, *image, image->lamps[i]), clip, painter);
    };
    flare(true);
    paint_sprite(lit, clip, painter);
    flare(false);
    if (options.draw) options.draw(sprite, clip, light);
}

inline void View::add_prop(const Way& way, Prop prop, std::size_t index) {
    const Image* image = way.world().image(prop.id);
    if (image != nullptr && image->pivot != 0.5f)
        prop = detail::pivoted(prop, image->pivot, segment_at(way, prop.z).half_width);
    props_.push_back(prop);
    indices_.push_back(index);
}

inline const Frame& View::project(const Way& way, const Camera& camera, const Viewport& viewport) {
    if (sight_ != way.world().sight()) projector_ = Projector{{.draw_segments = way.world().sight()}};
    sight_ = way.world().sight();
    const Frame& frame = projector_.project(way, camera, viewport, props_);
    sprites_.assign(frame.sprites().begin(), frame.sprites().end());
    for (Sprite& sprite : sprites_) {
        const float distance = sprite.distance;
        if (sprite.moving) sprite.index = static_cast<int>(indices_[static_cast<std::size_t>(sprite.index)]);
        if (options.change) options.change(sprite);
        sprite.distance = distance; // its turn has been settled
    }
    return frame;
}

inline const Theme& View::theme_at(const World& world, const Nightfall& fall) {
    const detail::WorldData& data = detail::WorldData::of(world);
    const float darkness = limited(fall.darkness, 0, 1);
    power_ = smoothstep(2 * darkness - 0.4f);
    if (darkness <= 0 && limited(fall.wetness, 0, 1) <= 0) return data.theme;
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

inline Lamp View::lamp_on(const Sprite& sprite, const Image& image, const ImageLamp& lamp) const {
    return {point_on(sprite, lamp.at.x, lamp.at.y), 1.5f + lamp.radius * sprite.width / image.width,
            faded(lamp.color, power_ * sprite.opacity * static_cast<float>(sprite.tint.a) / 255)};
}

} // namespace pseudo3d

#endif // PSEUDO3D_VIEW_HPP
