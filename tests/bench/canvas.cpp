// The canvas against Cairo, given the same calls, and against memset. An argument keeps the rows that contain it.

#include "cairo_painter.hpp"
#include "common/demo.hpp"
#include "minimal_painter.hpp"
#include "timing.hpp"

#include <pseudo3d/canvas.hpp>

#include <cstring>

namespace {

namespace p3 = pseudo3d;

constexpr p3::Viewport full_hd{1920, 1080};
constexpr int bricks = demo::image::count;

/// An opaque texture in which no two neighbours are equal.
std::vector<p3::Color> brick_texels(int side) {
    std::vector<p3::Color> texels;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const int shade = (y % 16 == 0 || (x + y / 16 * 16) % 32 == 0 ? 60 : 150) + (x * 7 + y * 13) % 23;
            texels.push_back({static_cast<std::uint8_t>(shade + 60), static_cast<std::uint8_t>(shade), 70});
        }
    }
    return texels;
}

/// Both painters at one size, with the same images.
struct Rivals {
    p3::Viewport size;
    std::vector<p3::Color> pixels = std::vector<p3::Color>(static_cast<std::size_t>(size.width * size.height));
    p3::Canvas canvas{pixels, size.width, size.height};
    bench::CairoPainter cairo{size.width, size.height};

    explicit Rivals(p3::Viewport viewport) : size{viewport} {
        demo::load_images(canvas);
        demo::load_images(cairo);
        canvas.set_image(bricks, brick_texels(128), 128, 128);
        cairo.set_image(bricks, brick_texels(128), 128, 128);
    }

    /// The mean difference of a channel between the two pictures, which shows that both did the work.
    [[nodiscard]] double difference() const {
        double sum = 0;
        const p3::Color* ours = pixels.data();
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x, ++ours) {
                const p3::Color theirs = cairo.pixel(x, y);
                sum += std::abs(ours->r - theirs.r) + std::abs(ours->g - theirs.g) + std::abs(ours->b - theirs.b);
            }
        }
        return sum / 3 / static_cast<double>(pixels.size());
    }
};

/// Frames from all round a lap. A scene's time is the mean of the least time of each.
class Lap {
public:
    Lap(const p3::Track& track, p3::Viewport size, int draw_segments = 140) {
        for (int i = 0; i < 6; ++i) {
            const demo::Scene scene = demo::drive(track, track.length() * (i + 0.3) / 6);
            p3::Projector projector{{.draw_segments = draw_segments}};
            frames_.push_back(projector.project(track, scene.camera, size, std::span{&scene.car, 1}));
        }
    }

    template <class Ours, class Theirs>
    [[nodiscard]] std::array<double, 2> time(Ours ours, Theirs theirs) const {
        std::array<double, 2> mean{};
        for (const p3::Frame& frame : frames_) {
            const auto best = bench::fastest({[&] { ours(frame); }, [&] { theirs(frame); }}, 12);
            for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += best[i] / static_cast<double>(frames_.size());
        }
        return mean;
    }

private:
    std::vector<p3::Frame> frames_;
};

p3::Track forest() {
    p3::TrackData data = demo::track(false).data();
    data.props.clear();
    for (int i = 0; i * 14.0 < demo::track(false).length(); ++i) { // 2,000 in 140 segments
        const float offset = (1.5f + static_cast<float>(i * 37 % 101) / 25) * (i % 2 == 0 ? 1.0f : -1.0f);
        data.props.push_back(demo::prop(i % 3 == 0 ? demo::image::broadleaf : demo::image::pine, i * 14.0, offset));
    }
    return p3::Track{std::move(data)};
}

/// Two walls and a roof for each visible segment, as a tunnel has.
template <std::invocable<std::array<p3::Point, 4>, p3::Color> Visit>
void each_wall(const p3::Frame& frame, Visit visit) {
    for (const p3::Quad& quad : frame.quads()) {
        const auto at = [](const p3::Edge& edge, float side, float lift) {
            return p3::Point{edge.x + side * edge.half_width, edge.y - lift * edge.half_width};
        };
        const auto face = [&](float side, float lift, float next_side, float next_lift, std::uint8_t shade) {
            const std::array points{at(quad.bottom, side, lift), at(quad.top, side, lift),
                                    at(quad.top, next_side, next_lift), at(quad.bottom, next_side, next_lift)};
            visit(points, p3::Color{shade, shade, static_cast<std::uint8_t>(quad.segment % 2 * 40)});
        };
        face(-1.2f, 0, -1.2f, 1.2f, 90);
        face(-1.2f, 1.2f, 1.2f, 1.2f, 60);
        face(1.2f, 1.2f, 1.2f, 0, 120);
    }
}

template <p3::Painter P>
void paint_walls(const p3::Frame& frame, P& painter) {
    each_wall(frame, [&](const auto& points, p3::Color color) {
        p3::paint_polygon(points, color, frame.viewport().rect(), painter);
    });
}

/// The same walls as patches. With a `gradient`, one corner of each differs from the rest by a shade.
void patch_walls(const p3::Frame& frame, bool gradient, p3::Canvas& canvas) {
    each_wall(frame, [&](const auto& points, p3::Color color) {
        p3::Patch patch;
        for (std::size_t i = 0; i < patch.size(); ++i) patch[i] = {points[i].x, points[i].y, 0, 0, color};
        if (gradient) ++patch[0].color.r;
        canvas.fill_patch(patch);
    });
}

/// The lower half of the screen as a textured plane, a row at a time.
template <p3::Painter P>
void paint_floor(P& painter) {
    for (int row = 540; row < 1080; ++row) {
        const auto y = static_cast<float>(row);
        const float half = 40 / (y - 459), v = 80 / (y - 459), next = 80 / (y - 458);
        painter.draw_patch(bricks, {{{0, y, 0.5f - half, v},
                                     {1920, y, 0.5f + half, v},
                                     {1920, y + 1, 0.5f + half, next},
                                     {0, y + 1, 0.5f - half, next}}});
    }
}

/// Shaded walls, 240 pixels to a face, in upright strips `width` pixels wide.
template <p3::Painter P>
void paint_strips(int width, P& painter) {
    for (int left = 0; left < 1920; left += width) {
        const auto corner = [&](int along, float v) {
            const auto x = static_cast<float>(left + along);
            return p3::Corner{
                x, 540 + (v - 0.5f) * (1000 - x / 4), static_cast<float>(left % 240 + along) / 240, v, {200, 200, 200}};
        };
        painter.draw_patch(bricks, {corner(0, 0), corner(width, 0), corner(width, 1), corner(0, 1)});
    }
}

class Table {
public:
    explicit Table(std::string filter) : filter_{std::move(filter)} {}

    [[nodiscard]] bool wants(const std::string& what) const { return what.contains(filter_); }

    /// Races `paint(frame, painter)` round a lap.
    template <class Paint>
    void race(const std::string& what, p3::Viewport size, const Lap& lap, double target, Paint paint) const {
        if (!wants(what)) return;
        Rivals rivals{size};
        const auto [ours, theirs] = lap.time([&](auto& frame) { paint(frame, rivals.canvas); },
                                             [&](auto& frame) { paint(frame, rivals.cairo); });
        report(what, rivals, ours, theirs, target);
    }

    /// Races `paint(painter)` at 1080p, over grey.
    template <class Paint>
    void race(const std::string& what, Paint paint) const {
        if (!wants(what)) return;
        Rivals rivals{full_hd};
        rivals.canvas.clear({90, 90, 90});
        rivals.cairo.fill({0, 1080, 0, 1920, 0, 1920}, {90, 90, 90});
        const auto best = bench::fastest({[&] { paint(rivals.canvas); }, [&] { paint(rivals.cairo); }}, 15);
        report(what, rivals, best[0], best[1], 2);
    }

private:
    static void report(const std::string& what, const Rivals& rivals, double ours, double theirs, double target) {
        bench::faster(what, ours, theirs, target);
        // Cairo has no smaller copies of an image, so its far sprites account for a few shades.
        if (rivals.difference() > 5)
            std::printf("    but the pictures differ by %.1f shades a channel\n", rivals.difference());
    }

    std::string filter_;
};

void race_frames(const Table& table) {
    const p3::Track track = demo::track();
    const p3::Theme theme = demo::theme();
    const auto all = [&](const p3::Frame& frame, auto& painter) { p3::paint(frame, theme, painter); };
    for (const p3::Viewport size : {p3::Viewport{320, 240}, {1280, 720}, full_hd, {3840, 2160}, {1080, 2340}}) {
        const std::string what = "demo frame, " + std::to_string(size.width) + "x" + std::to_string(size.height);
        table.race(what, size, {track, size}, size.width < 1280 ? 2 : 3, all);
    }
    const Lap lap{track, full_hd};
    table.race("demo frame through fill and draw alone", full_hd, lap, 2, [&](auto& frame, auto& painter) {
        bench::MinimalPainter<std::remove_reference_t<decltype(painter)>> minimal{&painter};
        all(frame, minimal);
    });
    table.race("10,000 drawn segments", full_hd, {track, full_hd, 10'000}, 2, all);
    table.race("forest of 2,000 sprites", full_hd, {forest(), full_hd}, 2, all);
    table.race("tunnel walls", full_hd, lap, 2, [](auto& frame, auto& painter) { paint_walls(frame, painter); });
}

/// A plain road is sky and ground in the default theme.
void race_without_sprites(const Table& table) {
    if (!table.wants("no sprites")) return;
    Rivals rivals{full_hd};
    const Lap lap{demo::track(), full_hd};
    const auto in = [&](const p3::Theme& theme) {
        return [&rivals, theme](const p3::Frame& frame) {
            p3::paint_sky(frame, theme, rivals.canvas);
            p3::paint_ground(frame, theme, rivals.canvas);
        };
    };
    const auto [plain, wipe] = lap.time(in({}), [&](const p3::Frame&) {
        std::memset(static_cast<void*>(rivals.pixels.data()), 7, rivals.pixels.size() * sizeof(p3::Color));
        bench::keep(rivals.pixels);
    });
    bench::costs("no sprites, a plain road, in memsets", plain, wipe, 3);
    const auto [backdrop, unit] = lap.time(in(demo::theme()), in({}));
    bench::costs("no sprites, the demo's backdrop, in plain roads", backdrop, unit, 2.5);
}

void race_patches(const Table& table) {
    const std::string what = "tunnel walls as flat patches, against gradients";
    if (!table.wants(what)) return;
    Rivals rivals{full_hd};
    const auto [flat, gradients] =
        Lap{demo::track(), full_hd}.time([&](const p3::Frame& frame) { patch_walls(frame, false, rivals.canvas); },
                                         [&](const p3::Frame& frame) { patch_walls(frame, true, rivals.canvas); });
    bench::faster(what, flat, gradients, 3);
}

void race_operations(const Table& table) {
    const p3::Rect screen = full_hd.rect();
    table.race("a tree that fills the screen",
               [&](auto& painter) { painter.draw({.id = demo::image::broadleaf, .target = screen}); });
    table.race("a tinted, faded tree that fills the screen", [&](auto& painter) {
        painter.draw({.id = demo::image::broadleaf, .target = screen, .tint = {90, 100, 200, 180}});
    });
    table.race("an opaque image that fills the screen",
               [&](auto& painter) { painter.draw({.id = bricks, .target = screen}); });
    table.race("a translucent trapezoid",
               [](auto& painter) { painter.fill({540, 1080, 900, 1020, 0, 1920}, {255, 240, 180, 90}); });
    table.race("a glow of gradient patches", [](auto& painter) {
        const p3::Color lit{255, 240, 180, 120}, dark{255, 240, 180, 0};
        for (const float side : {-1.0f, 1.0f})
            painter.fill_patch({{{960, 540, 0, 0, lit},
                                 {960 + side * 60, 540, 0, 0, dark},
                                 {960 + side * 960, 1080, 0, 0, dark},
                                 {960, 1080, 0, 0, lit}}});
    });
    table.race("textured ground in one-row patches", [](auto& painter) { paint_floor(painter); });
    table.race("textured walls in strips of 16", [](auto& painter) { paint_strips(16, painter); });
}

} // namespace

int main(int argc, char** argv) {
    const Table table{argc > 1 ? argv[1] : ""};
    race_frames(table);
    race_without_sprites(table);
    race_patches(table);
    race_operations(table);
}
