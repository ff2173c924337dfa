// Drives a coast, a bridge, a fork, a tunnel, a city and a mountain pass, and writes frames of each and a split screen.

#include "common/options.hpp"
#include "common/png.hpp"
#include "player.hpp"

#include <pseudo3d/canvas.hpp>

int main(int count, char** arguments) try {
    std::string out = "frames", branch = "left";
    int width = 1920, height = 1080, frames = 1;
    double start = 0;
    demo::Options options{"stages", "Writes frames of a drive through four stages, as PNG files.\n"
                                    "Given --start, --frames or --branch, it writes a run of numbered frames instead."};
    options.text("--out DIR", out, "the folder to write to")
        .size(width, height)
        .number("--start Z", start, 0, 1e8, "where the run starts, in world units")
        .number("--frames N", frames, 1, 100'000, "how many frames the run has, at 60 a second")
        .choice("--branch left|right", branch, "which way the run goes at the fork");
    if (const std::optional<int> status = options.parse(count, arguments)) return *status;

    p3::refuse(demo::make_folder(out));
    demo::Bitmap picture = demo::Bitmap::filled(width, height);
    p3::Canvas canvas{picture.pixels, width, height};
    stages::load_images(canvas);
    const auto save = [&](const std::string& name) {
        const std::string path = out + "/" + name + ".png";
        p3::refuse(demo::write_png(path, picture));
        std::printf("Wrote %s\n", path.c_str());
    };

    const p3::World world{stages::level()};
    const auto view = [&](p3::Anchor side, double z, const p3::Viewport& viewport) {
        stages::Player player{world, side};
        player.drive_to(z);
        player.paint(viewport, canvas);
    };
    if (options.given("--start") || options.given("--frames") || options.given("--branch")) {
        stages::Player player{world, branch == "left" ? p3::Anchor::left : p3::Anchor::right};
        for (int i = 0; i < frames; ++i) {
            player.drive_to(start + i * demo::cruise_speed / 60);
            player.paint(canvas.viewport(), canvas);
            save("frame_" + std::to_string(100'000 + i).substr(1));
        }
        return 0;
    }
    for (const auto& [name, z] : stages::sights) {
        view(p3::Anchor::left, z, canvas.viewport());
        save(std::string{name});
    }
    view(p3::Anchor::right, stages::city_sight, canvas.viewport());
    save("city");
    view(p3::Anchor::left, 194'000, {width, height / 2});
    view(p3::Anchor::right, 198'000, {width, height - height / 2, 0, height / 2});
    save("split_screen");
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "stages: %s\n", error.what()));
    return 1;
}
