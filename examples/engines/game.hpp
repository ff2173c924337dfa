// What the engine examples share, and where your own game goes: a car that drives round the demo track.

#ifndef DEMO_ENGINES_GAME_HPP
#define DEMO_ENGINES_GAME_HPP

#include <pseudo3d/atlas.hpp>

#include "common/demo.hpp"

#include <chrono>

namespace demo {

/// All the demo's images in one texture.
[[nodiscard]] inline p3::Atlas atlas() {
    std::vector<p3::AtlasImage> all;
    for (const Bitmap& image : images())
        all.push_back({static_cast<int>(all.size()), image.pixels, image.width, image.height});
    return p3::pack_atlas(all);
}

class Game {
public:
    p3::Track track = demo::track();
    p3::Theme theme = demo::theme();
    p3::Camera lens;
    double z = 0;
    float speed = cruise_speed;
    float camera_height = 1000;
    float offset = 0;

    /// Moves on by the time since the last call.
    void update() {
        const auto now = std::chrono::steady_clock::now();
        const float seconds = std::chrono::duration<float>(now - std::exchange(last_update_, now)).count();
        lens.travel = speed * std::min<float>(seconds, 0.1f);
        z += lens.travel;
    }

    template <p3::Painter P>
    void paint(const p3::Viewport& viewport, P& painter) {
        const float distance = 1.11f * camera_height / std::tan(p3::radians(lens.field_of_view) / 2);
        const p3::Prop car = player_car(z, offset, track.curve_at(z) * lens.curve_strength / 4);
        const p3::Camera camera = p3::chase(track, car.position(), {camera_height, distance}, lens);
        p3::paint(projector_.project(track, camera, viewport, {&car, 1}), theme, painter);
    }

private:
    p3::Projector projector_;
    std::chrono::steady_clock::time_point last_update_ = std::chrono::steady_clock::now();
};

/// The game that a command line asks for. Ends the program if it asks for help, or makes no sense.
[[nodiscard]] inline Game start_game(int argc, char** argv) {
    Game game;
    if (argc <= 1) return game;
    const std::string_view option = argv[1];
    if (option == "--park" && argc == 3) {
        char* end = nullptr;
        game.z = std::strtod(argv[2], &end);
        game.speed = 0;
        if (end != argv[2] && *end == '\0' && p3::is_finite(game.z)) return game;
    }
    std::fprintf(option == "--help" ? stdout : stderr,
                 "Usage: %s [--park Z]\nDrives round the demo track in a window, or stands at the number Z along it.\n",
                 argv[0]);
    std::exit(option == "--help" ? 0 : 2);
}

/// Reports why an engine did not start, and gives main() its status.
[[nodiscard]] inline int failure(const char* reason) {
    std::fprintf(stderr, "Cannot open the window: %s\n", reason);
    return 1;
}

} // namespace demo

#endif
