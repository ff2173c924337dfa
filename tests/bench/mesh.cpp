// What it costs to project the demo lap and paint it into a mesh, in units of one memset of a 720p frame.

#include "engines/game.hpp"
#include "timing.hpp"

namespace {

namespace p3 = pseudo3d;

/// Makes paint() do all its work, and does none of its own.
struct IdlePainter {
    static void fill(const p3::Trapezoid& shape, p3::Color color) {
        bench::keep(shape);
        bench::keep(color);
    }
    static void fill_band(const p3::Band& band) { bench::keep(band); }
    static void draw(const p3::Blit& blit) { bench::keep(blit); }
};

void measure(const p3::Viewport& viewport, bool is_target) {
    constexpr int places = 24;
    const p3::Track track = demo::track();
    const p3::Theme theme = demo::theme();
    p3::Projector projector;
    p3::Mesh mesh;
    mesh.add(demo::atlas().sheet);
    IdlePainter idle;
    std::vector<p3::Color> pixels(std::size_t{1280} * 720);

    std::array<double, 4> mean{};
    std::size_t vertices = 0, batches = 0;
    for (int place = 0; place < places; ++place) {
        const demo::Scene scene = demo::drive(track, track.length() * place / places);
        const auto project = [&]() -> auto& {
            return projector.project(track, scene.camera, viewport, {&scene.car, 1});
        };
        const auto wipe = [&] {
            std::memset(static_cast<void*>(pixels.data()), place, pixels.size() * sizeof(p3::Color));
            bench::keep(pixels[0]);
        };
        const auto gather = [&] {
            mesh.clear();
            p3::paint(project(), theme, mesh);
            bench::keep(mesh);
        };
        const auto times = bench::fastest(
            {wipe, gather, [&] { p3::paint(project(), theme, idle); }, [&] { bench::keep(project()); }}, 200);
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += times[i] / places;
        vertices += mesh.vertices().size();
        batches = std::max(batches, mesh.batches().size());
    }
    const auto [wipe, gather, paint, project] = mean;
    if (is_target) bench::costs("project and paint into a mesh at 1080p, to a 720p memset", gather, wipe, 1);
    std::printf("  %4d x %4d: project %.1f us, paint %.1f us, mesh %.1f us; %zu vertices, %zu draw call\n",
                viewport.width, viewport.height, project, paint - project, gather - paint, vertices / places, batches);
}

} // namespace

int main() {
    measure({1920, 1080}, true);
    measure({320, 240}, false);
    measure({3840, 2160}, false);
}
