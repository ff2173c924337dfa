// Races two laps against five rivals as night falls, prints what happens, and paints one frame into race.png.
#include "png.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/race.hpp>
#include <pseudo3d/view.hpp>

namespace p3 = pseudo3d;

enum ImageId { car, rival, palm, mountains, digits };

// pseudo3d has no text. This cuts each digit from an image of all ten.
void paint_number(int number, float x, float y, float size, p3::Canvas& canvas) {
    for (const char digit : std::to_string(number)) {
        const float from = static_cast<float>(digit - '0') / 10;
        canvas.draw({.id = digits, .source = {from, 0, from + 0.1f, 1}, .target = {x, y, x + 0.75f * size, y + size}});
        x += 0.7f * size;
    }
}

int main() {
    p3::Level level{.nightfall = {.darkness = 0.5f, .per_second = 0.01f}, .shadows = 0.4f};
    level.images["palm"] = {.id = palm, .width = 2000, .height = 2800, .solid = {0.45f, 0.55f}};
    level.backdrop = {{.day = {.id = mountains, .width = 2.4f, .height = 0.27f}}};
    const p3::Scenery palms{.image = "palm", .offset = 1.7f, .every = 1500, .scatter = 1};
    const p3::StageSection straight{.segments = 200, .props = {palms}, .lamps = {{.offset = -1.3f}}};
    const p3::StageSection bend{.segments = 280, .curve = 3, .props = {palms}, .rails = {{.offset = -1.25f}}};
    level.stages = {{.name = "lap", .sections = {straight, bend, straight, bend}, .loop = true}};
    const p3::World world{level};

    p3::Race race{world,
                  {.player = {.id = car, .width = 600, .height = 400},
                   .traffic = {.cars = 0, .rivals = 5, .rival_bodies = {{.id = rival, .width = 600, .height = 390}}},
                   .laps = 2}};

    std::vector<p3::Color> pixels(std::size_t{1280} * 720);
    p3::Canvas canvas{pixels, 1280, 720};
    for (int id = car; const char* name : {"car", "rival", "palm", "mountains", "digits"}) {
        const png::Picture image = png::load(name);
        canvas.set_image(id++, image.pixels, image.width, image.height);
    }
    p3::View view{world};

    for (int frame = 0; !race.timer(0).finished(); ++frame) {
        // A game returns p3::Controls{.steer = ..., .throttle = ...} from its keys.
        race.update(1.0 / 60, [&](int player) { return race.autopilot(player); });
        for (const p3::Event& event : race.events())
            if (event.car == 0 && event.kind == p3::Event::Kind::pass)
                std::printf("%.1f s: passed car %d\n", event.time, *event.other);

        if (frame != 470) continue; // a game paints every frame
        view.paint(race, 0, canvas.viewport(), canvas);
        view.paint_mirror(race, 0, {.width = 320, .height = 90, .x = 480, .y = 16}, canvas);
        view.paint_map(race, 0, {16, 524, 196, 704}, canvas);
        paint_number(race.place(0), 24, 16, 110, canvas);
        const int speed = static_cast<int>(race.player(0).speed / 50); // 240 at the most
        paint_number(speed, 1090, 630, 72, canvas);
        png::save("race.png", pixels, 1280, 720);
    }
    std::printf("Finished in place %d, with a best lap of %.2f s\n", race.place(0), *race.timer(0).best_lap());
}
