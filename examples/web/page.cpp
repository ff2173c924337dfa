// The racer as a WebAssembly module: page.js calls these two functions, and copies the pixels to its canvas.

#include "common/files/levels.hpp"
#include "racer/view.hpp"

namespace {

struct Page {
    p3::Level level = demo::sample_level("circuit");
    racer::Game game{level};
    racer::View view{game, {"Tap here or press Enter to race"}};
    demo::Bitmap picture = demo::Bitmap::filled(1, 1);
    p3::Canvas canvas{picture.pixels, 1, 1};

    Page() {
        demo::load_stock(level, canvas);
        racer::load_images(canvas);
    }
};

Page& page() {
    static Page only;
    return only;
}

} // namespace

/// Moves the game on by `seconds`. Returns its racer::Phase.
[[clang::export_name("update")]] int update(double seconds, float steer, float throttle, float brake, bool boost,
                                            bool restart, float curve, bool hills, float speed, bool night,
                                            bool autopilot) {
    racer::Game& game = page().game;
    game.change({curve, hills, speed, night, autopilot});
    if (restart) game.start();
    game.update(seconds, {{steer, throttle, brake}, boost});
    return static_cast<int>(game.phase());
}

/// Paints a picture of 1 to p3::max_pixels a side. Its RGBA bytes last until the next call.
[[clang::export_name("paint")]] const p3::Color* paint(int width, int height) {
    auto& [level, game, view, picture, canvas] = page();
    picture.pixels.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    canvas.set_target(picture.pixels, width, height);
    view.paint(game, canvas);
    return picture.pixels.data();
}
