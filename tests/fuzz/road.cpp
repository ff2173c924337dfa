// From a builder to pixels: a road, its walls and its minimap, from any camera, by day and by night.
#include "roads.hpp"

#include <pseudo3d/headlights.hpp>
#include <pseudo3d/minimap.hpp>
#include <pseudo3d/walls.hpp>

namespace fuzz {
namespace {

p3::Camera camera(Input& in, const p3::Track& road, const p3::Position& player) {
    p3::Camera camera{
        .field_of_view = in.number({40, 130}, {1, 179}),
        .horizon = in.number({0.2, 0.7}, {-10, 10}),
        .pitch = in.number({-10, 10}, {-89, 89}),
        .curve_strength = in.number({0, 2}, {-100, 100}),
        .widest = in.number({1, 2}, {0.01, 100}),
        .travel = in.number({0, 300}),
        .facing = static_cast<p3::Facing>(in.below(4)), // the last has no name
    };
    p3::Chase how{.height = in.number({100, 2000}, {-1e9, 1e9})};
    if (in.flag()) how.distance = in.number({0, 3000});
    camera = p3::chase(road, player, how, camera);
    if (in.below(4) > 0) return camera;
    camera.x = in.number({-3000, 3000}, {-1e9, 1e9});
    camera.y = in.number({-1000, 5000}, {-2e9, 2e9});
    camera.z = in.flag() ? in.real({-1e4, 1e5}) : in.below(256) * static_cast<double>(road.segment_length());
    return camera;
}

bool finite(const p3::Edge& edge) {
    return p3::is_finite(edge.x) && p3::is_finite(edge.half_width) && p3::within(edge.distance, 0, 1e15f);
}

void inspect(const p3::Frame& frame) {
    require(frame.error().empty() || (frame.quads().empty() && frame.sprites().empty()), "a bad frame is empty");
    const p3::Rect area = frame.viewport().rect();
    float row = area.bottom;
    for (const p3::Quad& quad : frame.quads()) {
        require(finite(quad.bottom) && finite(quad.top), "quads are finite");
        require(quad.bottom.y == row && quad.top.y < row && quad.top.y >= area.top, "quads tile the rows");
        row = quad.top.y;
    }
    require(frame.skyline_y() == row, "the sky starts where the quads end");
    float distance = 1e15f;
    for (const p3::Sprite& sprite : frame.sprites()) {
        require(p3::within(sprite.distance, 0, distance * 1.0001f), "sprites run from far to near");
        require(p3::is_finite(sprite.x) && p3::is_finite(sprite.y), "sprites are finite");
        distance = sprite.distance;
    }
}

bool finite(const p3::Slice& slice) { return p3::is_finite(slice.x) && p3::is_finite(slice.y); }

void query(Input& in, const p3::Frame& frame) {
    const int step = in.whole({0, 100});
    const float distance = in.number({0, 20'000});
    const double z = in.real({0, 20'000});
    const double period = in.real({100, 2000});
    const p3::Point pixel{
        .x = in.number({0, 96}),
        .y = in.number({0, 64}),
    };
    require(finite(frame.slice(step, distance)), "a slice is finite");
    require(frame.quads().empty() || finite(frame.slice(frame.quads().back(), pixel.y)), "a quad's slice is finite");
    require(p3::is_finite(frame.clip_y(step)) && p3::is_finite(frame.distance_at(step)), "a step has a place");
    require(p3::within(frame.fog(distance), 0, 1) && p3::within(frame.opacity(distance), 0, 1), "shares are 0 to 1");
    require(p3::within(frame.stripe_share(z, in.real({0, 20'000}), period), -1e-6f, 1.000001f), "stripes are 0 to 1");
    require(p3::within(frame.closed_period(period), 0, 1e15), "a period is finite");
    require(p3::within(frame.backdrop_scroll(in.real({0, 1}), period), 0, 1e15), "a scroll is finite");
    for (const p3::Span& span : frame.road_on_row(pixel.y)) require(span.left <= span.right, "spans run rightward");
    const std::optional<p3::Position> place = frame.to_track(pixel);
    require(!place || (p3::is_finite(place->z) && p3::is_finite(place->offset)), "a place on the ground is finite");
    const std::optional<p3::Projected> point = frame.to_screen({
        .z = z,
        .offset = in.number({-2, 2}),
        .lift = in.number({0, 500}),
    });
    require(!point || (p3::is_finite(point->x) && p3::is_finite(point->y)), "a place on the screen is finite");
}

p3::Beam beam(Input& in, const p3::Track& road, const p3::Position& lamps) {
    const p3::BeamOptions options{
        .intensity = in.number({0.5, 1}),
        .yaw = in.number({-30, 30}),
        .range = in.number({2000, 20'000}),
        .spread = in.number({10, 70}),
        .half_width = in.number({100, 1000}),
        .height = in.number({100, 1000}),
    };
    const p3::Beam beam{road, lamps, options};
    require(p3::within(beam.brightness(prop(in, 2e4).position()), 0, 1), "brightness is 0 to 1");
    return beam;
}

p3::Headlights headlights(Input& in) {
    p3::CarLamps lamps;
    p3::LampProfile& profile = lamps.at(p3::Turn::center, p3::Incline::level);
    const auto share = [&](Site site = Site::current()) { return in.number({0, 1}, {0, 1}, site); };
    profile.anchors[0].x = share();
    profile.anchors[1].y = share();
    profile.yaw = in.number({0, 90}, {0, 90});
    profile.swivel = in.number({0, 8}, {0, 8});
    profile.footprint.reach = in.number({0.05, 0.5}, {1e-4, 10});
    profile.footprint.near_padding = in.number({0.01, 0.1}, {1e-4, 10});
    profile.footprint.far_half_width = in.number({0.05, 0.5}, {1e-4, 10});
    profile.optics.far_intensity = share();
    profile.optics.far_reach = share();
    profile.optics.fill_yaw = in.number({0, 90}, {0, 90});
    profile.optics.fill_reach = share();
    profile.optics.fill_intensity = share();
    profile.optics.core_intensity = share();
    profile.optics.spill_intensity = share();
    profile.optics.core_width = share();
    profile.optics.toe_in = in.number({0, 0.28}, {0, 0.28});
    profile.optics.fade_from = share();
    profile.optics.swivel_from = share();
    p3::Headlights lights;
    made(p3::error_in(lamps), [&] { lights = p3::Headlights{lamps}; });
    return lights;
}

void paint_lamps(Input& in, const p3::Frame& frame, const p3::Sprite& car, RichScreen& screen) {
    const p3::LampPose pose{
        .turn = static_cast<p3::Turn>(in.below(4)),
        .incline = static_cast<p3::Incline>(in.below(2) * in.below(4)),
        .steering = in.number({-1, 1}),
        .rotation = in.number({-20, 20}),
        .size = in.number({0.5, 3}),
        .origin = {in.number({0, 1}), in.number({0, 1})},
    };
    const p3::Glow glow = headlights(in).glow(car, pose, frame.viewport());
    const p3::Lamp lamp{{in.number({0, 96}), in.number({0, 64})}, in.number({1, 20}), color(in)};
    require(p3::within(glow.brightness(lamp.at), 0, 1.3201f), "a glow is 0 to 1.32");
    p3::paint_glow(frame, glow, {.opacity = in.number({0, 1}), .road_only = in.flag()}, screen);
    p3::paint_reflection(frame, car, lamp, in.number({20, 64}), screen);
    p3::paint_flare(lamp, frame.viewport().rect(), screen);
}

void paint_night(Input& in, const p3::Frame& frame, const p3::Beam& beam) {
    const p3::Theme night = p3::night_theme(theme(in), {in.number({0, 1}), in.number({0, 1})});
    RichScreen screen{in, frame.viewport(), frame.viewport().rect()};
    Screen& plain = screen;
    in.flag() ? p3::paint(frame, night, beam, {}, screen) : p3::paint(frame, night, beam, {}, plain);
    paint_lamps(in, frame, frame.sprites().empty() ? p3::Sprite{20, 40, 12, 8} : frame.sprites().back(), screen);
    require(p3::within(beam.slice(in.real({0, 2e4}), in.number({0, 500})).peak, 0, 1), "a beam's peak is 0 to 1");
}

void paint_map(Input& in, const p3::Track& track) {
    const p3::Minimap map{track};
    const p3::Rect box{in.number({-9, 9}), in.number({-9, 9}), in.number({20, 64}), in.number({20, 64})};
    const p3::MapPen pen{
        .width = in.number({0, 0.1}),
        .outline_width = in.number({0, 0.05}),
    };
    const double z = in.real({0, track.length()});
    require(p3::within(map.at(z).x, 0, 1) && p3::within(map.at(z).y, 0, 1), "a map lies in its square");
    Screen screen{in, {32, 32}, box};
    p3::paint_minimap(map, box, pen, screen);
    p3::paint_marker(map, z, box, pen, screen);
}

} // namespace

void play(Input& in) {
    const std::optional<p3::Track> road = track(in);
    if (!road) return;
    const p3::ProjectorOptions options{
        .draw_segments = in.whole({1, 100}, {1, 600}),
        .near_plane = in.number({1, 300}, any_size),
    };
    p3::Projector projector;
    made(p3::error_in(options), [&] { projector = p3::Projector{options}; });
    const double length = road->length();
    const p3::Position player{
        .z = in.real({0, length}),
        .offset = in.number({-2, 2}),
        .lift = in.number({0, 100}),
        .anchor = anchor(in),
    };
    require(p3::is_finite(p3::slope_at(*road, player.z) + road->height_at(player.z)), "the ground is finite");
    std::vector<p3::Prop> cars;
    for (int left = in.below(3); left > 0; --left) cars.emplace_back(prop(in, 4000)).z += player.z;

    const p3::Camera eye = camera(in, *road, player);
    const p3::Frame& frame = projector.project(*road, eye, viewport(in), cars);
    inspect(frame);
    query(in, frame);
    const p3::Walls own = walls(in, *road);
    if (in.below(3) == 0) return paint_night(in, frame, beam(in, *road, player));
    if (in.below(16) == 0) return paint_map(in, *road);
    const p3::Theme day = theme(in);
    if (in.flag())
        return on_screen(in, frame.viewport(), frame.viewport().rect(),
                         [&](auto& screen) { p3::paint(frame, day, own, screen); });
    RichScreen screen{in, frame.viewport(), frame.viewport().rect()};
    p3::paint(frame, day, screen);
}

} // namespace fuzz
