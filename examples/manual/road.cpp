// Builds a road, and paints one frame of it into road.png.
#include "png.hpp"

#include <pseudo3d/canvas.hpp>

namespace p3 = pseudo3d;

enum ImageId { pine, car, clouds, mountains }; // any ints will do

int main() {
    const p3::Track track = p3::TrackBuilder{}
                                .section({.segments = 60, .curve = -2, .rise = -1200}) // down to the left
                                .section({.segments = 120, .curve = 4, .rise = 4200})  // up to the right
                                .section({.segments = 90, .rise = -3000})              // straight down again
                                .props({.offset = -1.9f, .width = 1500, .height = 3000, .id = pine}, {.every = 1700})
                                .props({.offset = 2.4f, .width = 1300, .height = 2600, .id = pine}, {.every = 2300})
                                .build();
    p3::Theme theme;
    theme.backdrop = {{.id = clouds, .width = 2.6f, .height = 0.33f, .lift = 0.13f},
                      {.id = mountains, .width = 2.4f, .height = 0.27f}};

    std::vector<p3::Color> pixels(std::size_t{1280} * 720);
    p3::Canvas canvas{pixels, 1280, 720};
    for (int id = pine; const char* name : {"pine", "car", "clouds", "mountains"}) {
        const png::Picture image = png::load(name);
        canvas.set_image(id++, image.pixels, image.width, image.height);
    }
    p3::Projector projector;

    // A game does these four things each frame.
    const std::array cars{p3::Prop{.z = 4000, .width = 600, .height = 400, .id = car}};
    const p3::Camera camera = p3::chase(track, cars[0].position(), {.distance = 950});
    const p3::Frame& frame = projector.project(track, camera, canvas.viewport(), cars);
    p3::paint(frame, theme, canvas);

    png::save("road.png", pixels, 1280, 720);
}
