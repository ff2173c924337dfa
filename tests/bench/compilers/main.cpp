// The demo frame at 1080p under several builds of the canvas, against the fastest of them. The arguments are shared
// libraries made from build.cpp, each named after its compiler and options. They take turns in this one process.

#include "../timing.hpp"
#include "build.hpp"
#include "common/demo.hpp"

#include <dlfcn.h>
#include <filesystem>

namespace {

constexpr p3::Viewport full_hd{1920, 1080};
constexpr int places = 6;

struct Rival {
    std::string name;
    std::unique_ptr<bench::Build> build;
    double time = 0; ///< the mean of the least time of each frame
};

Rival load(const std::filesystem::path& file, std::span<p3::Color> pixels) {
    void* library = dlopen(file.c_str(), RTLD_NOW);
    void* function = library ? dlsym(library, "new_build") : nullptr;
    if (!function) throw std::runtime_error{dlerror()};
    const auto make = reinterpret_cast<decltype(&bench::new_build)>(function);
    Rival rival{file.stem(), std::unique_ptr<bench::Build>{make(pixels.data(), full_hd.width, full_hd.height)}};
    demo::load_images(*rival.build);
    return rival;
}

/// Each rival paints twice running, so that the second time finds its own copy of the images in the cache.
void race(std::span<Rival> rivals, const p3::Frame& frame, const p3::Theme& theme) {
    std::vector<std::function<void()>> jobs;
    for (const Rival& rival : rivals) jobs.insert(jobs.end(), 2, [&] { rival.build->paint(frame, theme); });
    const std::vector<double> times = bench::fastest(jobs, 12);
    for (std::size_t i = 0; i < rivals.size(); ++i) rivals[i].time += std::min(times[2 * i], times[2 * i + 1]) / places;
}

void report(std::span<const Rival> rivals) {
    double least = 1e300;
    for (const Rival& rival : rivals) least = std::min(least, rival.time);
    for (const Rival& rival : rivals) {
        const bool plain = rival.name.contains("no SIMD"); // it does one pixel where they do four
        bench::costs(rival.name, rival.time, least, plain ? 5 : 1.5);
    }
}

} // namespace

int main(int argc, char** argv) {
    demo::Bitmap picture = demo::Bitmap::filled(full_hd.width, full_hd.height);
    std::vector<Rival> rivals;
    for (int i = 1; i < argc; ++i) rivals.push_back(load(argv[i], picture.pixels));

    const p3::Track track = demo::track();
    p3::Projector projector;
    for (int i = 0; i < places; ++i) {
        const demo::Scene scene = demo::drive(track, track.length() * (i + 0.3) / places);
        race(rivals, projector.project(track, scene.camera, full_hd, {&scene.car, 1}), demo::theme());
    }
    report(rivals);
}
