// Each header's typical frame on the canvas, on the canvas through fill and draw alone, and into a mesh; and what ten
// times the pixels cost the canvas. It needs no Cairo, so that run.sh can also build it as WebAssembly.

#include "common/night_drive.hpp"
#include "common/stage_art.hpp"
#include "minimal_painter.hpp"
#include "stages/player.hpp"
#include "timing.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/raycast.hpp>
#include <pseudo3d/walls.hpp>

namespace {

namespace rc = p3::raycast;

constexpr p3::Viewport full_hd{1920, 1080}, tenth{607, 342};
constexpr int places = 3, rounds = 6;

/// A canvas and a mesh with the same images.
class Painters {
public:
    void set_image(int id, std::span<const p3::Color> pixels, int width, int height) {
        canvas_.set_image(id, pixels, width, height);
        sheet_.regions.push_back({id, 0, 0, width, height}); // the mesh reads no texel, so they may overlap
    }

    /// Prints a row for `paint(viewport, place, painter)`, which projects too; `place` is a share of a drive.
    template <class Paint>
    void measure(const char* name, Paint paint) {
        p3::Mesh mesh;
        mesh.add(sheet_);
        bench::MinimalPainter<p3::Canvas> minimal{&canvas_};
        std::array<double, 4> mean{};
        for (int i = 0; i < places; ++i) {
            const double place = (i + 0.3) / places;
            const auto gather = [&] {
                mesh.clear();
                paint(full_hd, place, mesh);
            };
            const auto on_canvas = [&](const p3::Viewport& viewport) {
                canvas_.set_target(picture_.pixels, viewport.width, viewport.height);
                paint(viewport, place, canvas_);
            };
            const auto times = bench::fastest({[&] { on_canvas(tenth); }, [&] { on_canvas(full_hd); },
                                               [&] { paint(full_hd, place, minimal); }, gather},
                                              rounds);
            for (std::size_t k = 0; k < mean.size(); ++k) mean[k] += times[k] / places;
        }
        const auto [small, canvas, two_operations, gathered] = mean;
        std::printf("%-24s %8.0f %10.0f %8ld %8.0f %12.1fx%s\n", name, canvas, two_operations,
                    minimal.calls / places / rounds, gathered, canvas / small, canvas / small <= 12 ? "" : " MISSED");
    }

private:
    demo::Bitmap picture_ = demo::Bitmap::filled(full_hd.width, full_hd.height);
    p3::Canvas canvas_{picture_.pixels, full_hd.width, full_hd.height};
    p3::Sheet sheet_{.width = 4096, .height = 4096, .white = p3::Texel{}, .padding = 1};
};

void measure_roads(Painters& painters) {
    const p3::Track track = demo::track(), bare = demo::track(false);
    const p3::Theme theme = demo::theme();
    p3::Projector projector;
    const auto project = [&](const p3::Track& road, const p3::Viewport& viewport, double place) -> auto& {
        const demo::Scene scene = demo::drive(road, road.length() * place);
        return projector.project(road, scene.camera, viewport, {&scene.car, 1});
    };
    painters.measure("road", [&](const p3::Viewport& viewport, double place, auto& painter) {
        p3::paint(project(track, viewport, place), theme, painter);
    });
    const p3::Walls tunnel = p3::WallsBuilder{bare}.tunnel({.from = 0, .to = bare.length()}).build();
    painters.measure("a tunnel a lap long", [&](const p3::Viewport& viewport, double place, auto& painter) {
        p3::paint(project(bare, viewport, place), theme, tunnel, painter);
    });
}

void measure_stages(Painters& painters) {
    const p3::World world{stages::level()};
    std::vector<stages::Player> players;
    for (const double z : {19'000, 114'500, 204'000}) // the coast, the fork and the tunnel
        players.emplace_back(world, p3::Anchor::left).drive_to(z);
    painters.measure("stages, mirror and map", [&](const p3::Viewport& viewport, double place, auto& painter) {
        players[static_cast<std::size_t>(place * places)].paint(viewport, painter);
    });
}

void measure_night(Painters& painters) {
    demo::NightDrive drive;
    drive.nightfall.wetness = 1;
    painters.measure("wet night", [&](const p3::Viewport& viewport, double place, auto& painter) {
        drive.paint(drive.length() * place, viewport, painter);
    });
}

void measure_hall(Painters& painters) {
    constexpr int side = 25;
    rc::MapData data{side, side};
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x) // pillars, and a wall all round
            data.cells.push_back(x % (side - 1) == 0 || y % (side - 1) == 0 || (x % 4 == 0 && y % 3 == 0) ? 1 : 0);
    const rc::Map map{data};
    rc::Theme theme;
    theme.walls[0].image = theme.floor.image = theme.ceiling.image = stages::chequer;
    rc::Projector projector;
    painters.measure("ray-cast hall, textured", [&](const p3::Viewport& viewport, double place, auto& painter) {
        rc::paint(projector.project(map, {10.5, 10.5, 360 * place}, viewport), theme, painter);
    });
}

} // namespace

int main() {
    std::printf("%-24s %8s %10s %8s %8s %13s\n", "1080p, microseconds", "canvas", "minimal", "(calls)", "mesh",
                "10x the pixels");
    Painters by_day, by_night;
    stages::load_images(by_day);
    demo::load_images(by_night);
    demo::load_night_images(by_night);
    measure_roads(by_day);
    measure_stages(by_day);
    measure_night(by_night);
    measure_hall(by_day);
}
