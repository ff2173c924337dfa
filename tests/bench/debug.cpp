// The busiest frames into the mesh at 1080p in a debug build, in which each must leave time for a game at 60 Hz.

#include "busiest.hpp"
#include "plain_roads.hpp"

namespace {

template <std::invocable Paint>
void measure(const char* name, p3::Mesh<>& mesh, int frames, Paint paint) {
    const auto gather = [&] {
        mesh.clear();
        paint();
    };
    bench::costs(name, bench::fastest({gather}, 40)[0] / frames, 1e6 / 60, 1);
}

} // namespace

int main() {
    bench::Packer packer;
    std::set<int> loaded;
    demo::load_stock(stages::level(), packer, loaded);
    demo::load_stock(town::level(), packer, loaded);
    p3::Mesh mesh;
    mesh.add(p3::pack_atlas(packer.images, {8192}).sheet);

    bench::PlainRoads roads;
    measure("a plain road at -O0, to a frame at 60 Hz", mesh, roads.places, [&] { roads.paint(bench::screen, mesh); });

    const p3::World world{stages::level()};
    const bench::Sight worst = bench::busiest(world, mesh, 3);
    stages::Player player{world, worst.side};
    player.drive_to(worst.z);
    measure("the busiest frame of stages", mesh, 1, [&] { player.paint_road(bench::screen, mesh); });

    town::Tour tour{p3::World{bench::crowded_town()}};
    measure("a wet street, 40 lamps and 8 cars", mesh, 1, [&] { tour.paint(town::sights[0].z, bench::screen, mesh); });
}
