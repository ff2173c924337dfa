// Each telling frame of the stages example: into the mesh in plain roads, and what roll adds to that; then on the
// canvas, mirror and map included, against Cairo given the same calls. All are at 1080p.

#include "busiest.hpp"
#include "cairo_painter.hpp"
#include "plain_roads.hpp"

#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>

namespace {

using bench::screen;
using bench::Sight;

template <std::invocable<std::string, stages::Player&> Visit>
void for_each_sight(const p3::World& world, Sight worst, Visit visit) {
    const auto at = [&](std::string_view name, p3::Anchor side, double z) {
        stages::Player player{world, side};
        player.drive_to(z);
        visit("stages, " + std::string{name}, player);
    };
    for (const auto& [name, z] : stages::sights) at(name, p3::Anchor::left, z);
    at("city", p3::Anchor::right, stages::city_sight);
    at("the busiest, at " + p3::Checker::text(worst.z), worst.side, worst.z);
}

void into_the_mesh(const p3::World& world, Sight worst, p3::Mesh<>& mesh) {
    bench::PlainRoads roads;
    const auto plain = [&] { roads.paint(screen, mesh); };
    for_each_sight(world, worst, [&](const std::string& name, stages::Player& player) {
        const p3::Roll own = player.options().roll;
        const auto rolled = [&](p3::Roll roll) {
            player.options().roll = roll;
            mesh.clear();
            player.paint_road(screen, mesh);
        };
        const auto whole = [&] {
            mesh.clear();
            player.paint(screen, mesh);
        };
        const auto times =
            bench::fastest({plain, [&] { rolled({}); }, [&] { rolled({10}); }, [&] { rolled(own); }, whole}, 200);
        bench::costs(name + ", into the mesh", times[3], times[0] / roads.places, 10);
        bench::costs("  with its mirror and map", times[4], times[0] / roads.places, 10);
        std::printf("  %zu quads in %zu draw call%s\n", mesh.vertices().size() / 4, mesh.batches().size(),
                    mesh.batches().size() == 1 ? "" : "s: MISSED");
        bench::costs("  rolled by 10 degrees, against upright", times[2], times[1], 1.5);
    });
    p3::View view{p3::World{roads.track}};
    const auto through_a_view = [&](float angle) {
        view.options.roll.angle = angle;
        mesh.clear();
        view.paint(p3::chase(roads.track, {.z = 9000}), {}, screen, mesh);
    };
    const auto times = bench::fastest({[&] { through_a_view(0); }, [&] { through_a_view(10); }}, 200);
    bench::costs("a plain road rolled by 10 degrees, against upright", times[1], times[0], 1.5);
}

void on_the_canvas(const p3::World& world, Sight worst) {
    demo::Bitmap picture = demo::Bitmap::filled(screen.width, screen.height);
    p3::Canvas canvas{picture.pixels, screen.width, screen.height};
    bench::CairoPainter cairo{screen.width, screen.height};
    stages::load_images(canvas);
    stages::load_images(cairo);
    for_each_sight(world, worst, [&](const std::string& name, stages::Player& player) {
        const auto times =
            bench::fastest({[&] { player.paint(screen, canvas); }, [&] { player.paint(screen, cairo); }}, 7);
        if (!cairo.sound()) std::printf("Cairo has failed, so its time means nothing: MISSED\n");
        bench::faster(name + ", against Cairo", times[0], times[1], 2);
    });
}

} // namespace

int main() {
    const p3::World world{stages::level()};
    bench::Packer packer;
    stages::load_images(packer);
    p3::Mesh mesh;
    mesh.add(p3::pack_atlas(packer.images, {8192}).sheet);
    const Sight worst = bench::busiest(world, mesh, 8);
    into_the_mesh(world, worst, mesh);
    on_the_canvas(world, worst);
}
