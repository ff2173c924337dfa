// Each stated limit is refused before anything of that size is made, and lopsided inputs below the limits stay
// cheap. It is run with little memory and processor time, so that to be slow or greedy is to fail.
#include "input.hpp"

#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>
#include <pseudo3d/race.hpp>
#include <pseudo3d/raycast.hpp>
#include <pseudo3d/walls.hpp>

#include <climits>

namespace p3 = pseudo3d;
namespace rc = p3::raycast;

namespace {

using fuzz::require;

struct Counter {
    std::size_t calls = 0;
    void fill(const p3::Trapezoid& /*shape*/, p3::Color /*color*/) { ++calls; }
    void draw(const p3::Blit& /*blit*/) { ++calls; }
};

p3::TrackBuilder straight(int segments) { return p3::TrackBuilder{}.section({.segments = segments}); }

void refused(std::string_view naming, const std::function<void()>& make, fuzz::Site site = fuzz::Site::current()) {
    std::string message;
    try {
        make();
    } catch (const std::invalid_argument& fault) {
        message = fault.what();
    }
    require(message.contains(naming), "past a limit, the refusal names it", site);
}

void road_limits() {
    const p3::Track track = straight(100).build();
    for (const int over : {1, 1'000'000'000}) {
        const int segments = p3::max_segments + over, drawn = p3::max_draw_segments + over;
        refused("segments", [&] { std::ignore = straight(segments).build(); });
        refused("number of segments", [&] { std::ignore = straight(p3::max_segments).section({1}).build(); });
        refused("number of props",
                [&] { std::ignore = straight(9).props({}, {.every = 1, .until = p3::max_props + over}).build(); });
        refused("lanes", [&] { std::ignore = straight(9).section({.segments = 9, .lanes = 16 + over}).build(); });
        refused("draw_segments", [&] { p3::Projector{{.draw_segments = drawn}}; });
        p3::Projector plain;
        require(!plain.project(track, {}, {p3::max_pixels + over, 9}).error().empty(), "a side has a limit");
    }
    refused("number of segments", [] { p3::Track{{.segments = std::vector<p3::Segment>(p3::max_segments + 1)}}; });
}

void wall_limits() {
    const p3::Track track = straight(p3::max_segments).build();
    const auto build = [&](int count, const auto& add) {
        p3::WallsBuilder builder{track};
        for (int i = 0; i < count; ++i) add(builder, i * 200.0);
        std::ignore = builder.build();
    };
    refused("number of panels", [&] { build(1, [&](auto& to, double) { to.guardrail({0, track.length()}); }); });
    refused("number of panels", [&] { build(p3::max_strips + 1, [](auto& to, double z) { to.panel({z}); }); });
    refused("number of strips", [&] { build(p3::max_strips + 1, [](auto& to, double z) { to.strip({z, z + 9}); }); });
    refused("number of strips", [&] { build(65, [](auto& to, double) { to.strip({0, 9}); }); });
}

/// `count` stages, each of which leads to the next.
p3::Level chain(int count, int segments) {
    p3::Level level{.images = {{"post", {}}}};
    for (int i = 0; i < count; ++i)
        level.stages.push_back({std::to_string(i), {{segments}}, {std::to_string((i + 1) % count)}});
    return level;
}

void level_limits() {
    refused("stages has 4097 items", [] { p3::World{chain(p3::max_stages + 1, 2)}; });
    refused("number of segments", [] { p3::World{chain(1000, p3::max_segments)}; });
    p3::Level level = chain(17, 400);
    for (p3::Stage& stage : level.stages) stage.next = {stage.next[0], "1"};
    refused("number of roads", [&] { p3::World{level}; });
    level = chain(1, 9);
    level.stages[0].sections[0].props = {{"post", 2, 0, 1e-9}};
    refused("number of props", [&] { p3::World{level}; });
    std::swap(level.stages[0].sections[0].props, level.stages[0].sections[0].markings);
    refused("number of markings", [&] { p3::World{level}; });
    level = chain(p3::max_stages, 1000);
    for (p3::Stage& stage : level.stages) stage.sections[0].lamps = {{.every = 200}};
    refused("number of strips and panels", [&] { p3::World{level}; });
    refused("sight", [] { p3::World{p3::Level{.sight = INT_MAX}}; });
}

void image_limits() {
    std::vector<p3::Color> pixels(p3::max_pixels + 1);
    for (const int side : {p3::max_pixels + 1, INT_MAX}) {
        refused("width", [&] { p3::Canvas{pixels, side, 1}; });
        refused("height", [&] { p3::Canvas{pixels, 1, 1}.set_image(0, pixels, 1, side); });
        refused("width", [&] { p3::Mesh{}.set_image(0, 0, side, side); });
        refused("width", [&] { p3::spread_colors(pixels, side, 1); });
        refused("largest_side", [&] { std::ignore = p3::pack_atlas({}, {.largest_side = side}); });
    }
    refused("pixels given", [&] { p3::Canvas{pixels, 1, 1}.set_image(0, pixels, p3::max_pixels, p3::max_pixels); });
    std::vector<p3::AtlasImage> images;
    pixels.resize(std::size_t{2000} * 2000);
    for (int id = 0; id < 1000; ++id) images.push_back({id, pixels, 2000, 2000});
    refused("do not fit", [&] { std::ignore = p3::pack_atlas(images, {.largest_side = p3::max_pixels}); });
    p3::Mesh mesh;
    for (int i = 0; i < 10 * p3::max_mesh_quads; ++i) mesh.fill({0, 1, 0, 1, 0, 1}, p3::white);
    require(mesh.overflowed() && mesh.vertices().size() == std::size_t{4} * p3::max_mesh_quads, "a mesh stops");
}

void race_and_maze_limits() {
    const p3::Track track = straight(1000).build();
    const auto race = [&](std::string_view naming, const p3::RaceOptions& options) {
        refused(naming, [&] { p3::Race{p3::World{track}, options}; });
    };
    for (const int over : {1, 1'000'000'000}) {
        race("cars", {.traffic = {.cars = 1'000'000 + over}});
        race("rivals", {.traffic = {.rivals = 1000 + over}});
        race("look_ahead", {.traffic = {.look_ahead = 1000 + over}});
        race("players", {.players = 64 + over});
        race("laps", {.laps = 10'000 + over});
        race("rate", {.step = {.rate = 1000 + over}});
        refused("width", [&] { rc::Map{rc::MapData{rc::max_cells + over, rc::max_cells}}; });
        refused("rays", [&] { rc::Projector{{.rays = p3::max_pixels + over}}; });
    }
    race("do not fit", {.traffic = {.cars = 1'000'000}});
    std::string text(8'000'000, '1');
    refused("cells in a row", [&] { rc::Map{text}; });
    for (std::size_t i = 1; i < text.size(); i += 2) text[i] = '\n';
    refused("rows", [&] { rc::Map{text}; });
}

void short_loop_with_many_props() {
    const p3::Track track = straight(1).props({.z = 2}, {.every = 0.02}).build();
    p3::Projector projector{{.draw_segments = p3::max_draw_segments}};
    const std::span<const p3::Sprite> sprites = projector.project(track, {}, {640, 480}).sprites();
    require(sprites.size() > 500'000 && sprites.size() < 550'000, "a frame's sprites have a limit");
    require(sprites.back().distance < 10, "the nearest sprites are kept");
}

void thin_backdrop() {
    p3::Projector projector;
    const p3::Frame& frame = projector.project(straight(9).build(), {}, {p3::max_pixels, 1000});
    for (float width = 1e-9f; width < 1; width *= 2) {
        Counter counter;
        p3::paint_sky(frame, {.backdrop = {{.width = width}}}, counter);
        require(counter.calls < p3::max_pixels + 300, "a backdrop has at most one call for each column");
    }
}

void sprites_among_panels() {
    constexpr int count = 200'000;
    const p3::Track track = straight(200).props({.z = 2100}, {.every = 0.001, .until = 2190}).build();
    p3::WallsBuilder builder{track};
    for (int i = 0; i < count; ++i) builder.panel({2050, {{{0, 0}, {0, 900}, {1, 900}, {1, 0}}}});
    Counter counter;
    p3::Projector projector;
    p3::paint(projector.project(track, {}, {64, 48}), {}, builder.build(), counter);
    require(counter.calls > count, "every panel is painted");
}

void many_tiny_stages() {
    p3::Level level = chain(p3::max_stages, 2);
    level.sight = 1000;
    for (p3::Stage& stage : level.stages) stage.sections[0].gates = {{0, p3::Gate::Kind::finish}};
    p3::Way way{p3::World{level}};
    for (int segment = 0; segment < 100'000; segment += 5) way.follow({.z = segment * 200.0});
    require(way.stage_at(99'995 * 200.0) == 99'995 / 2 % p3::max_stages, "a way goes round and round");
}

void many_sections() {
    p3::Level level = chain(1, 1);
    level.stages[0].sections.resize(
        200'000,
        {.segments = 1, .props = {{"post", 2}}, .rails = {{}}, .gates = {{}}, .bank = 9, .left = {{{2, 900}}}});
    require(p3::Way{p3::World{level}}.stage_length(0) == 4e7, "each section is laid");
}

void many_looks() {
    p3::Level level = chain(1, 1);
    level.backdrop.resize(1);
    for (int i = 0; i < 60'000; ++i) {
        const std::string name = std::to_string(i);
        level.looks[name] = {};
        level.traction[name] = {};
        level.backdrop[0].looks.push_back(name);
        level.stages[0].sections.push_back({.segments = 1, .look = name});
    }
    require(p3::segment_at(p3::Way{p3::World{level}}, 10'000 * 200.0 + 1).look == 60'000, "9999 is the last name");
}

void many_gates() {
    p3::Level level = chain(p3::max_stages, 2);
    for (int i = 0; i < 1'000'000; ++i)
        level.stages[0].sections[0].gates.push_back({400 - i * 4e-4, p3::Gate::Kind::finish});
    require(p3::error_in(level).empty(), "gates may come in any order");
}

void many_images() {
    const std::array pixel{p3::white};
    std::vector<p3::AtlasImage> images;
    for (int id = 0; id < 300'000; ++id) images.push_back({id, pixel, 1, 1});
    p3::Sheet sheet = p3::pack_atlas(images).sheet;
    p3::Mesh mesh;
    for (sheet.texture = 0; sheet.texture < 2; ++sheet.texture) mesh.add(sheet);
    mesh.draw({.id = 7, .target = {0, 0, 9, 9}});
    require(mesh.batches().front().texture == 1, "a later sheet takes over its ids");
}

void drive(const p3::Track& track, const p3::RaceOptions& options) {
    p3::Race race{p3::World{track}, options};
    for (int step = 0; step < 3; ++step) race.update(1.0 / 60, race.autopilot());
    require(race.time() > 0, "the race has begun");
}

void many_obstacles() { drive(straight(9).props({.offset = 3, .id = -1}, {.every = 0.01}).build(), {.countdown = 0}); }

void tiny_cars() {
    const p3::CarBody speck{.width = 0.001f, .length = 0.001f};
    drive(straight(9).build(), {.player = speck, .traffic = {.cars = 100'000, .bodies = {speck}}, .countdown = 0});
}

void tiny_loop() {
    const p3::World world{straight(1).prop({.offset = 9}).build()};
    p3::Race race{world, {.handling = {.top_speed = 2e7f, .acceleration = 1000}, .countdown = 0}};
    race.update(0.25, p3::Controls{.throttle = 1});
    require(race.timer().finished(), "the laps are soon done");
}

} // namespace

int main() {
    for (void (*run)() : {road_limits, wall_limits, level_limits, image_limits, race_and_maze_limits,
                          short_loop_with_many_props, thin_backdrop, sprites_among_panels, many_tiny_stages,
                          many_sections, many_looks, many_gates, many_images, many_obstacles, tiny_cars, tiny_loop})
        run();
}
