// What render has been asked for, and where its pictures go.

#ifndef RENDER_SETTINGS_HPP
#define RENDER_SETTINGS_HPP

#include "common/demo.hpp"
#include "common/png.hpp"

namespace render {

struct Settings {
    std::string out = "frames", track = "demo", hills = "on";
    int width = 1920, height = 1080, frames = 1;
    double start = 0, rate = 60, speed = demo::cruise_speed, curve = 1;
    std::optional<std::array<double, 4>> camera{}; ///< x, y, z and roll
    bool run = false;                              ///< numbered frames, and not a few telling ones

    [[nodiscard]] bool ramp() const { return track == "ramp"; }
};

/// Returns the file's path.
inline std::string save(const Settings& settings, const std::string& name, const demo::Bitmap& picture) {
    std::string path = settings.out + (settings.out.ends_with('/') ? "" : "/") + name + ".png";
    p3::refuse(demo::write_png(path, picture));
    return path;
}

/// Saves a run of numbered frames. `shoot` gives the view from a z, for a camera that has moved so far since the last.
template <std::invocable<double, double> Shoot>
void write_run(const Settings& settings, Shoot shoot) {
    const double travel = settings.speed / settings.rate;
    std::string first, last;
    for (int i = 0; i < settings.frames; ++i) {
        const std::string name = "frame_" + std::to_string(100'000 + i).substr(1);
        last = save(settings, name, shoot(settings.start + i * travel, travel));
        if (i == 0) first = last;
        if ((i + 1) % 25 == 0) static_cast<void>(std::fprintf(stderr, "%d of %d frames\n", i + 1, settings.frames));
    }
    std::printf("Wrote %s\n", (first == last ? first : first + " to " + last).c_str());
}

} // namespace render

#endif
