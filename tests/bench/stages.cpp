// Each telling frame of the stages example, mirror and map included, against Cairo given the same calls.

#include "cairo_painter.hpp"
#include "stages/player.hpp"
#include "timing.hpp"

#include <pseudo3d/canvas.hpp>

int main() {
    constexpr p3::Viewport view{1920, 1080};
    demo::Bitmap picture = demo::Bitmap::filled(view.width, view.height);
    p3::Canvas canvas{picture.pixels, view.width, view.height};
    bench::CairoPainter cairo{view.width, view.height};
    stages::load_images(canvas);
    stages::load_images(cairo);
    const p3::World world{stages::level()};
    const auto compare = [&](std::string_view name, p3::Anchor side, double z) {
        stages::Player player{world, side};
        player.drive_to(z);
        const auto times =
            bench::fastest({[&] { player.paint(view, canvas); }, [&] { player.paint(view, cairo); }}, 15);
        bench::faster("stages, " + std::string{name} + ", against Cairo", times[0], times[1], 2);
    };
    for (const auto& [name, z] : stages::sights) compare(name, p3::Anchor::left, z);
    compare("city", p3::Anchor::right, stages::city_sight);
}
