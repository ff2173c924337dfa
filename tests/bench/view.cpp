// What a View and a tunnel cost, in plain roads: the demo's bends and hills with the default theme and no sprites,
// through road.hpp alone. Each time is the mean of the least time at each of several places, at 1080p.

#include "../support/tracks.hpp"
#include "timing.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/mesh.hpp>
#include <pseudo3d/view.hpp>

namespace p3 = pseudo3d;

namespace {

constexpr p3::Viewport screen{1920, 1080};
constexpr int places = 12;

p3::World lap(const std::optional<p3::Tunnel>& tunnel, bool hills) {
    p3::Stage stage{.loop = true};
    for (const p3::Section& road : support::demo_sections)
        stage.sections.push_back(
            {.segments = road.segments, .curve = road.curve, .rise = hills ? road.rise : 0, .tunnel = tunnel});
    return p3::World{p3::Level{.stages = {stage}}};
}

/// `before` is called ahead of each frame, and `after` once for each place, with the tunnel's frame in the Painter.
template <p3::Painter P, std::invocable Before, std::invocable After>
void measure(const std::string& name, bool hills, double target, P& painter, Before before, After after) {
    const p3::Way open{lap({}, hills)};
    const p3::Track track = *open.stretch_at(0).track;
    p3::View plain{open.world()}, tunnel{lap(p3::Tunnel{}, hills)};
    p3::Projector projector;
    const p3::Theme theme;
    std::array<double, 3> mean{};
    for (int place = 0; place < places; ++place) {
        const p3::Camera camera = p3::chase(track, {.z = track.length() * (place + 0.3) / places});
        const auto through = [&](p3::View& view) {
            before();
            view.paint(camera, {}, screen, painter);
        };
        const auto alone = [&] {
            before();
            p3::paint(projector.project(track, camera, screen), theme, painter);
        };
        const auto times = bench::fastest({alone, [&] { through(plain); }, [&] { through(tunnel); }}, 60);
        for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += times[i] / places;
        after();
    }
    const std::string where = name + (hills ? ", hills" : ", level");
    bench::costs("a plain road through a View " + where, mean[1], mean[0], 1.2);
    bench::costs("a tunnel a lap long " + where, mean[2], mean[0], target);
}

} // namespace

int main() {
    std::vector<p3::Color> pixels(std::size_t{1920} * 1080);
    p3::Canvas canvas{pixels, screen.width, screen.height};
    p3::Mesh mesh;
    for (const bool hills : {false, true}) {
        std::size_t most = 0;
        measure(
            "into the mesh", hills, 4, mesh, [&] { mesh.clear(); },
            [&] { most = std::max(most, mesh.vertices().size() / 4); });
        std::printf("  the tunnel takes at most %zu quads (at most 4000%s)\n", most, most <= 4000 ? "" : ": MISSED");
        measure("on the canvas", hills, 6, canvas, [] {}, [] {});
    }
}
