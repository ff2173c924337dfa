// The night example's frames at 1080p: into the mesh in plain roads, and on the canvas against the same frame on a dry
// day. Then what lights cost as their number grows.

#include "busiest.hpp"
#include "plain_roads.hpp"

#include <pseudo3d/canvas.hpp>

namespace {

using bench::screen;

void measure(const std::string& name, const p3::Level& level, const town::Sight& sight, p3::Mesh<>& mesh,
             p3::Canvas& canvas) {
    const p3::World world{level};
    town::Tour night{world}, day{world};
    night.options().nightfall = {.darkness = sight.darkness};
    day.options().nightfall = {.darkness = 0};
    day.options().weather = p3::Weather{};
    bench::PlainRoads roads;
    const auto gather = [&](town::Tour& tour) {
        mesh.clear();
        tour.paint(sight.z, screen, mesh);
    };
    auto times =
        bench::fastest({[&] { roads.paint(screen, mesh); }, [&] { gather(day); }, [&] { gather(night); }}, 200);
    bench::costs(name + ", into the mesh", times[2], times[0] / roads.places, 20);
    std::printf("  %zu quads in %zu draw call%s; on a dry day it costs %.1f\n", mesh.vertices().size() / 4,
                mesh.batches().size(), mesh.batches().size() == 1 ? "" : "s: MISSED",
                times[1] / times[0] * roads.places);
    times = bench::fastest({[&] { day.paint(sight.z, screen, canvas); }, [&] { night.paint(sight.z, screen, canvas); }},
                           12);
    bench::costs("  on the canvas, to a dry day", times[1], times[0], 2);
}

/// A bare road at night with lamps so far apart, and as many more out of sight.
void count_lights(p3::Mesh<>& mesh) {
    const auto view_of = [](double every, int unseen) {
        const p3::StageSection lit{.segments = 200, .lamps = {{.every = every, .color = {255, 214, 140, 40}}}};
        return p3::View{
            p3::World{{.stages = {{.sections = {lit, {.segments = unseen, .lamps = lit.lamps}}}}, .nightfall = {}}}};
    };
    std::array views{view_of(700, 1), view_of(70, 1), view_of(700, 350'000)};
    const auto gather = [&](std::size_t which) {
        mesh.clear();
        views[which].paint(p3::Camera{.z = 4000}, {}, screen, mesh);
    };
    const auto times = bench::fastest({[&] { gather(0); }, [&] { gather(1); }, [&] { gather(2); }}, 100);
    bench::costs("400 lamps in view, to 40", times[1], times[0], 10);
    bench::costs("100,000 more out of range, to none", times[2], times[0], 1.05);
}

} // namespace

int main() {
    bench::Packer packer;
    demo::load_stock(town::level(), packer);
    p3::Mesh mesh;
    mesh.add(p3::pack_atlas(packer.images, {8192}).sheet);
    demo::Bitmap picture = demo::Bitmap::filled(screen.width, screen.height);
    p3::Canvas canvas{picture.pixels, screen.width, screen.height};
    demo::load_stock(town::level(), canvas);
    measure("a wet street, 40 lamps and 8 cars", bench::crowded_town(), town::sights[0], mesh, canvas);
    for (const town::Sight& sight : town::sights)
        measure("night, " + std::string{sight.name}, town::level(), sight, mesh, canvas);
    count_lights(mesh);
}
