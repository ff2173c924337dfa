// What night costs over the same frame by day: on the canvas, and on the mesh in memsets of a 720p frame.

#include "common/night_drive.hpp"
#include "timing.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/mesh.hpp>

namespace {

void measure(const char* weather, float wetness, const p3::Viewport& viewport) {
    constexpr int places = 12;
    demo::NightDrive drive, day;
    drive.nightfall.wetness = wetness;
    day.nightfall.darkness = 0;
    demo::Bitmap picture = demo::Bitmap::filled(viewport.width, viewport.height),
                 small = demo::Bitmap::filled(1280, 720);
    p3::Canvas canvas{picture.pixels, picture.width, picture.height};
    demo::load_images(canvas);
    demo::load_night_images(canvas);
    p3::Mesh mesh;
    mesh.add(demo::night_atlas().sheet);

    std::array<double, 5> mean{};
    std::size_t vertices = 0;
    for (int place = 0; place < places; ++place) {
        const double z = drive.length() * place / places;
        const auto wipe = [&] {
            std::memset(static_cast<void*>(small.pixels.data()), place, small.pixels.size() * sizeof(p3::Color));
            bench::keep(small.pixels[0]);
        };
        const auto mesh_by_day = [&] {
            mesh.clear();
            day.paint(z, viewport, mesh);
        };
        const auto mesh_by_night = [&] {
            mesh.clear();
            drive.paint(z, viewport, mesh);
        };
        auto times =
            bench::fastest({[&] { day.paint(z, viewport, canvas); }, [&] { drive.paint(z, viewport, canvas); }}, 12);
        for (const double time : bench::fastest({wipe, mesh_by_day, mesh_by_night}, 150)) times.push_back(time);
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += times[i] / places;
        vertices += mesh.vertices().size();
    }
    const auto [canvas_day, canvas_night, wipe, mesh_day, mesh_night] = mean;
    const std::string name = std::string{weather} + " night at " + std::to_string(viewport.height) + "p";
    bench::costs(name + " on the canvas, to day", canvas_night, canvas_day, 1.5);
    bench::costs(name + " adds to the mesh, to a 720p memset", mesh_night - mesh_day, wipe, 2);
    std::printf("  the mesh by day %.1f us, by night %.1f us and %zu vertices\n", mesh_day, mesh_night,
                vertices / places);
}

} // namespace

int main() {
    measure("dry", 0, {1920, 1080});
    measure("wet", 1, {1920, 1080});
}
