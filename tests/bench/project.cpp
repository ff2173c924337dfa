// project() against the loop that one would write by hand, and on a very long track.
#include "../support/tracks.hpp"
#include "timing.hpp"

#include <numbers>

namespace p3 = pseudo3d;

namespace {

constexpr int frames = 400;
constexpr p3::Viewport view{1280, 720};

/// Doubles, a modulo and two divides a segment, and a reused vector. It neither cuts quads nor checks its input.
class PlainLoop {
public:
    PlainLoop(const p3::Track& track, int drawn) : segments_{track.data().segments}, drawn_{drawn} {}

    void project(const p3::Camera& camera) {
        quads_.clear();
        clips_.clear();
        const auto count = static_cast<int>(segments_.size()), base = static_cast<int>(camera.z / 200);
        const double part = camera.z / 200 - base;
        const p3::Segment* from = &segments_[static_cast<std::size_t>(base % count)];
        double x = -camera.x, heading = -from->curve * part, highest = view.height;
        for (int n = 0; n < drawn_; ++n) {
            const p3::Segment* to = &segments_[static_cast<std::size_t>((base + n + 1) % count)];
            const double distance = (n - part) * 200;
            const Edge bottom = edge(x, from->height - camera.y, distance);
            const Edge top = edge(x + heading, to->height - camera.y, distance + 200);
            x += heading;
            heading += from->curve;
            from = to;
            clips_.push_back(highest);
            if (distance <= 1 || top.y >= highest) continue;
            quads_.push_back({bottom, top, distance});
            highest = top.y;
        }
        bench::keep(*this);
    }

private:
    struct Edge {
        double x, y, half_width;
    };
    struct Quad {
        Edge bottom, top;
        double distance;
    };

    [[nodiscard]] Edge edge(double x, double y, double distance) const {
        const double scale = depth_ / distance;
        return {(1 + scale * x) * view.width / 2, (1 - scale * y) * view.height / 2, scale * 1000 * view.width};
    }

    std::vector<p3::Segment> segments_;
    int drawn_;
    double depth_ = 1 / std::tan(50 * std::numbers::pi / 180);
    std::vector<Quad> quads_;
    std::vector<double> clips_;
};

/// A lap of the demo track from `start`, a frame at a time.
template <class Work>
std::function<void()> lap(const p3::Track& track, double start, Work work) {
    std::vector<p3::Camera> cameras;
    cameras.reserve(frames);
    for (int i = 0; i < frames; ++i) cameras.push_back(p3::chase(track, {.z = start + 1000 + i * 114'000.0 / frames}));
    return [=]() mutable {
        for (const p3::Camera& camera : cameras) work(camera);
    };
}

std::function<void()> projected_lap(const p3::Track& track, int drawn, double start = 0) {
    return lap(track, start,
               [track, projector = p3::Projector{{.draw_segments = drawn}}](const p3::Camera& camera) mutable {
                   bench::keep(projector.project(track, camera, view));
               });
}

p3::Track planted(int laps, double every) {
    return support::demo_builder(laps).props({.offset = 2}, {.every = every}).build();
}

} // namespace

int main() {
    const p3::Track demo = support::demo_builder().build();
    for (const auto& [drawn, target] : {std::pair{140, 2.5}, {300, 2.5}, {2000, 4}}) {
        const auto plain =
            lap(demo, 0, [loop = PlainLoop{demo, drawn}](auto& camera) mutable { loop.project(camera); });
        const auto times = bench::fastest({projected_lap(demo, drawn), plain}, 200);
        bench::faster("project, " + std::to_string(drawn) + " drawn, against a plain loop", times[0] / frames,
                      times[1] / frames, target);
    }
    const auto compare = [](const char* what, const auto& large, const auto& unit, double target) {
        const auto times = bench::fastest({large, unit}, 100);
        bench::costs(what, times[0] / frames, times[1] / frames, target);
    };
    compare("4 million segments against 570, with props", projected_lap(planted(7358, 1400), 140, 7000 * 114'000.0),
            projected_lap(planted(1, 1400), 140), 1.3);
    const p3::Track level = support::straight_builder().build();
    compare("10,000 drawn against 1,000, all visible", projected_lap(level, 10'000), projected_lap(level, 1000), 12);
    compare("2,000 props in range against 200", projected_lap(planted(1, 14), 140), projected_lap(planted(1, 140), 140),
            12);
}
