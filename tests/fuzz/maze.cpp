// A map from text or data, then walking it and viewing it.
#include "screen.hpp"

#include <pseudo3d/raycast.hpp>

namespace fuzz {
namespace {

namespace rc = p3::raycast;

rc::Pose pose(Input& in) {
    return {
        .x = in.real({-1, 9}),
        .y = in.real({-1, 9}),
        .heading = in.real({-360, 360}),
    };
}

std::optional<rc::Map> map(Input& in) {
    std::optional<rc::Map> map;
    if (const std::string_view text = in.text(); !text.empty()) {
        made(rc::error_in(text), [&] { map.emplace(text); });
        return map;
    }
    rc::MapData data{
        .width = in.whole({1, 8}, {1, 40}),
        .height = in.whole({1, 8}, {1, 40}),
    };
    for (int left = std::clamp(data.width, 0, 40) * std::clamp(data.height, 0, 40); left > 0; --left)
        data.cells.push_back(static_cast<std::uint8_t>(std::max(in.below(24) - 14, 0)));
    if (in.flag()) data.start = pose(in);
    made(rc::error_in(data), [&] { map.emplace(data); });
    return map;
}

bool in_wall(const rc::Map& map, const rc::Pose& at) {
    return map.at(static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))) != 0;
}

rc::Pose walk(Input& in, const rc::Map& map) {
    rc::Walker walker{
        .pose = map.start(),
        .radius = in.real({0.05, 0.49}),
        .speed = in.real({0, 9}, {-1, 100}),
        .turn_rate = in.real({0, 360}),
    };
    bool clear = !in_wall(map, walker.pose) && walker.pose.x - std::floor(walker.pose.x) == 0.5 &&
                 walker.pose.y - std::floor(walker.pose.y) == 0.5;
    if (in.below(4) == 0) {
        walker.pose = pose(in);
        clear = false;
    }
    for (int left = in.below(6); left > 0; --left) {
        const rc::Controls controls{
            .walk = in.real({-1, 1}),
            .strafe = in.real({-1, 1}),
            .turn = in.real({-1, 1}),
        };
        walker.step(map, controls, in.real({0, 1}, {-1, 4}));
        if (in.flag()) walker.move(map, {in.real({-2, 2}, {-99, 99}), in.real({-2, 2}, {-99, 99})});
        require(walker.pose.valid(), "a step leaves a valid pose");
        require(!clear || !in_wall(map, walker.pose), "no walker enters a wall");
    }
    return walker.pose;
}

void cast(Input& in, const rc::Map& map) {
    const rc::Pose from = pose(in);
    const rc::Vector direction{in.real({-1, 1}), in.real({-1, 1})};
    const std::optional<rc::Hit> hit = rc::cast(map, {from.x, from.y}, direction, in.real({0, 20}));
    if (!hit) return;
    require(hit->wall != 0 && hit->wall == map.at(hit->x, hit->y), "a ray hits a wall");
    require(p3::within(hit->along, 0, 1) && p3::within(hit->distance, 0, 1e7), "a hit is on its face");
}

rc::Theme surfaces(Input& in) {
    const auto surface = [&] {
        return rc::Surface{color(in), in.flag() ? std::optional{in.whole({0, image_count})} : std::nullopt};
    };
    rc::Theme theme{
        .floor = surface(),
        .ceiling = surface(),
        .fog = in.number({0, 1}),
        .fog_depth = in.number({1, 30}),
    };
    for (rc::Surface& wall : theme.walls) wall = surface();
    for (float& shade : theme.shades) shade = in.number({0, 1});
    require(p3::within(theme.fog_at(in.number({0, 30})), 0, 1), "fog is 0 to 1");
    return theme;
}

std::vector<rc::Prop> props(Input& in) {
    std::vector<rc::Prop> props;
    for (int left = in.below(4); left > 0; --left)
        props.push_back({
            .x = in.real({0, 8}),
            .y = in.real({0, 8}),
            .width = in.number({0.1, 2}),
            .height = in.number({0.1, 2}),
            .id = in.whole({0, image_count}),
            .lift = in.number({-1, 1}),
            .mirrored = in.flag(),
        });
    return props;
}

void view(Input& in, const rc::Map& map, const rc::Pose& eye) {
    const rc::ProjectorOptions options{
        .field_of_view = in.number({30, 120}, {1, 170}),
        .rays = in.whole({1, 200}, {1, 1024}),
        .eye_height = in.number({0.1, 0.9}, {0.05, 0.95}),
        .range = in.number({1, 40}, {0.01, 1e6}),
    };
    rc::Projector projector;
    made(rc::error_in(options), [&] { projector.set_options(options); });
    const p3::Viewport view = viewport(in);
    const rc::Frame& frame = projector.project(map, eye, view, props(in));
    require(frame.strips.empty() != frame.error.empty(), "an empty frame says why");
    float left = view.rect().left;
    for (const rc::Strip& strip : frame.strips)
        require(strip.rect.left == std::exchange(left, strip.rect.right), "strips tile the columns");
    require(frame.strips.empty() || left == view.rect().right, "strips fill the viewport");

    const rc::Theme look = surfaces(in);
    on_screen(in, view, view.rect(), [&](auto& screen) { rc::paint(frame, look, screen); });
    const rc::MapStyle style{
        .viewport = viewport(in),
        .cells = in.whole({1, 12}),
        .rays = in.whole({0, 8}),
    };
    Screen screen{in, style.viewport, style.viewport.rect()};
    rc::paint_map(map, frame, look, style, screen);
}

} // namespace

void play(Input& in) {
    const std::optional<rc::Map> maze = map(in);
    if (!maze) return;
    cast(in, *maze);
    view(in, *maze, walk(in, *maze));
}

} // namespace fuzz
