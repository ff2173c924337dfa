// Builds a level with a fork, and paints four places on it into level.png.
#include "png.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/view.hpp>

namespace p3 = pseudo3d;

int main() {
    p3::Level level{.shadows = 0.4f};
    level.looks["beach"] = {.ground = {p3::Color{250, 226, 164}, p3::Color{243, 216, 150}}};
    level.looks["hills"] = {}; // the default colours
    level.images["palm"] = {.id = 1, .width = 2000, .height = 2800, .solid = {0.45f, 0.55f}};
    level.images["pine"] = {.id = 2, .width = 1500, .height = 3000, .solid = {0.45f, 0.55f}};
    level.images["mountains"] = {.id = 3};
    level.backdrop = {{.day = {.id = 3, .width = 2.4f, .height = 0.27f}}};

    const p3::Scenery palms{.image = "palm", .offset = 1.6f, .every = 1500, .scatter = 1};
    const p3::Scenery pines{.image = "pine", .offset = -1.7f, .every = 900, .scatter = 2};
    const p3::Side shore{.ground = {{1.3f, 0}, {2.2f, -500}}, .sea = p3::Sea{.level = -300}};

    p3::Stage coast{.name = "coast", .next = {"pass", "city"}}; // it ends in a fork
    coast.sections = {{.segments = 150, .curve = 3, .look = "beach", .props = {palms}, .left = shore},
                      {.segments = 220, .rise = 1500, .look = "hills", .props = {pines}}};
    p3::Stage pass{.name = "pass"};
    pass.sections = {{.segments = 100, .curve = 4, .props = {pines}, .rails = {{.offset = 1.25f}}, .bank = 10},
                     {.segments = 150, .curve = -2, .tunnel = p3::Tunnel{}}};
    p3::Stage city{.name = "city"};
    city.sections = {{.segments = 250,
                      .curve = 2,
                      .props = {palms},
                      .buildings = {{.offset = -1.9f, .every = 3600, .variety = 2}},
                      .overpasses = {{.from = 13'000, .to = 14'500}}}};
    level.stages = {coast, pass, city};
    const p3::World world{level}; // throws if the level has a fault

    std::vector<p3::Color> pixels(std::size_t{1280} * 720);
    p3::Canvas canvas{pixels, 1280, 720};
    for (const auto& [name, image] : level.images) {
        const png::Picture picture = png::load(name);
        canvas.set_image(image.id, picture.pixels, picture.width, picture.height);
    }

    // A Way is the road that one car takes. At a fork it goes to the side that the car is on.
    p3::View view{world};
    const std::array<p3::Position, 4> places{{{7000, 0}, {40'000, 0}, {89'000, -0.3f}, {81'000, 0.3f}}};
    for (int i = 0; const p3::Position& place : places) {
        p3::Way way{world};
        way.follow(place);
        const p3::Viewport quarter{.width = 640, .height = 360, .x = 640 * (i % 2), .y = 360 * (i / 2)};
        view.paint(way, view.follow(way, place, {}, quarter), {}, quarter, canvas);
        ++i;
    }
    png::save("level.png", pixels, 1280, 720);
}
