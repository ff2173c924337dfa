// Each feature at three sizes: into a mesh, on the canvas, and on the canvas through fill and draw alone. An argument
// keeps the rows that contain it. It needs no Cairo, so that run.sh can also build it as WebAssembly.

#include "common/demo.hpp"
#include "common/stage_art.hpp"
#include "features.hpp"
#include "minimal_painter.hpp"
#include "plain_roads.hpp"
#include "timing.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/raycast.hpp>

namespace {

namespace rc = p3::raycast;

constexpr std::array sizes{p3::Viewport{320, 224}, p3::Viewport{1920, 1080}, p3::Viewport{3840, 2160}};
constexpr std::size_t places = bench::Drive::places;

/// A canvas and a mesh with the same images.
class Painters {
public:
    explicit Painters(std::string filter) : filter_{std::move(filter)} {
        bench::Packer packer;
        demo::load_stock(bench::features[0].level(), packer);
        for (const p3::AtlasImage& image : packer.images)
            canvas_.set_image(image.id, image.pixels, image.width, image.height);
        mesh_.add(p3::pack_atlas(packer.images, {8192}).sheet);
        std::printf("%-22s %23s %7s %23s %23s %8s\n", "", "mesh, us", "quads", "canvas, ms", "minimal, ms", "calls");
    }

    [[nodiscard]] bool wants(std::string_view name) const { return name.contains(filter_); }

    /// Prints a row for `paint(place, viewport, painter)`, which projects too. Each figure is the mean over the places,
    /// and the counts are at 1080p.
    template <class Paint>
    void measure(const char* name, Paint paint) {
        if (!wants(name)) return;
        std::array<std::array<double, sizes.size()>, 3> times{};
        std::size_t quads = 0, calls = 0;
        for (std::size_t size = 0; size < sizes.size(); ++size) {
            const p3::Viewport& screen = sizes[size];
            canvas_.set_target(picture_.pixels, screen.width, screen.height);
            for (std::size_t place = 0; place < places; ++place) {
                bench::MinimalPainter<p3::Canvas> minimal{&canvas_};
                const auto gather = [&] {
                    mesh_.clear();
                    paint(place, screen, mesh_);
                };
                const auto paint_minimal = [&] {
                    minimal.calls = 0;
                    paint(place, screen, minimal);
                };
                times[0][size] += bench::fastest({gather}, 40)[0] / places;
                times[1][size] += bench::fastest({[&] { paint(place, screen, canvas_); }}, 5)[0] / places / 1000;
                times[2][size] += bench::fastest({paint_minimal}, 3)[0] / places / 1000;
                quads += size == 1 ? mesh_.vertices().size() / 4 : 0;
                calls += size == 1 ? static_cast<std::size_t>(minimal.calls) : 0;
            }
        }
        const auto& [mesh, canvas, two] = times;
        std::printf("%-22s %7.0f %7.0f %7.0f %7zu %7.2f %7.2f %7.1f %7.2f %7.2f %7.1f %8zu\n", name, mesh[0], mesh[1],
                    mesh[2], quads / places, canvas[0], canvas[1], canvas[2], two[0], two[1], two[2], calls / places);
    }

private:
    std::string filter_;
    demo::Bitmap picture_ = demo::Bitmap::filled(sizes.back().width, sizes.back().height);
    p3::Canvas canvas_{picture_.pixels, picture_.width, picture_.height};
    p3::Mesh<> mesh_;
};

/// How far round a lap or a turn a place is.
double fraction(std::size_t place) { return (static_cast<double>(place) + 0.3) / places; }

void measure_road(Painters& painters) {
    const p3::Track track = demo::track();
    const p3::Theme theme = demo::theme();
    p3::Projector projector;
    painters.measure("road.hpp's demo", [&](std::size_t place, const p3::Viewport& viewport, auto& painter) {
        const demo::Scene scene = demo::drive(track, track.length() * fraction(place));
        p3::paint(projector.project(track, scene.camera, viewport, {&scene.car, 1}), theme, painter);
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
    painters.measure("a ray-cast hall", [&](std::size_t place, const p3::Viewport& viewport, auto& painter) {
        rc::paint(projector.project(map, {10.5, 10.5, 360 * fraction(place)}, viewport), theme, painter);
    });
}

} // namespace

int main(int argc, char** argv) {
    Painters painters{argc > 1 ? argv[1] : ""};
    measure_road(painters);
    for (const bench::Feature& feature : bench::features) {
        if (!painters.wants(feature.name)) continue;
        bench::Drive drive{feature};
        painters.measure(feature.name, [&](std::size_t place, const p3::Viewport& viewport, auto& painter) {
            drive.paint(place, viewport, painter);
        });
    }
    measure_hall(painters);
}
