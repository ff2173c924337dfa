// A user's program: renders a straight road, and prints the library's version if the picture is right.
#include <pseudo3d/canvas.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace p3 = pseudo3d;

int main() {
    constexpr int width = 160, height = 90;
    const p3::Track track = p3::TrackBuilder{}.section({.segments = 200}).build();
    p3::Projector projector;
    std::vector<p3::Color> pixels(width * height);
    p3::Canvas canvas{pixels, width, height};
    p3::paint(projector.project(track, {.y = 1000}, {.width = width, .height = height}), p3::Theme{}, canvas);

    const p3::Color sky = pixels[0], grass = pixels[60 * width], road = pixels[(height - 1) * width + width / 2];
    const bool blue = sky.b > sky.r + 40, green = grass.g > grass.r + 20 && grass.g > grass.b + 20;
    const bool gray = road.g > 40 && std::abs(road.g - road.r) < 20 && std::abs(road.g - road.b) < 20;
    if (!blue || !green || !gray) {
        std::fputs("The frame does not show sky, grass and road.\n", stderr);
        return 1;
    }
    std::puts(std::string{p3::version}.c_str());
}
