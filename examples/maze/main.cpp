// A maze in first person, beside its map: in a window, or as PNG files.

#include "dungeon.hpp"
#include "tour.hpp"

#include "common/contact_sheet.hpp"
#include "common/options.hpp"
#include "common/png.hpp"
#include "common/text.hpp"
#include "common/window.hpp"

#include <filesystem>
#include <fstream>

namespace {

constexpr std::string_view castle = R"(
11161616112222222
10000000002000002
10008050005077702
1E000000000000702
10008050005070702
10000000002070002
11191819112077772
33333333332000002
30000030003222802
30333030300000002
30003000333393333
33303333344646444
30003000040000004
30333030440505006
30000030000000009
33033330440505006
30000300040000004
33333333344646444
)";

struct Settings {
    std::string out, map;
    int width = 1280, height = 720, frames = 1, rays = p3::max_pixels;
    double field_of_view = 60;
    bool flat = false, crisp = false;
};

rc::Map read_map(const std::string& path) {
    if (path.empty()) return rc::Map{castle};
    std::ifstream file{path, std::ios::binary};
    if (!file || std::filesystem::is_directory(path)) p3::refuse("cannot read the map " + path);
    std::string text(std::size_t{2} * rc::max_cells * rc::max_cells, '\0'); // twice the largest map
    text.resize(static_cast<std::size_t>(file.read(text.data(), std::ssize(text)).gcount()));
    if (const std::string error = rc::error_in(text); !error.empty()) p3::refuse(path + ": " + error);
    if (!file.eof()) p3::refuse(path + ": too large for a map");
    return rc::Map{text};
}

struct Game {
    Settings settings;
    rc::Map map = read_map(settings.map);
    rc::Walker walker{map.start()};
    rc::Projector projector{};
    std::vector<rc::Prop> props{};
    double time = 0;
    bool show_map = true;

    void step(const rc::Controls& controls, double seconds) {
        walker.step(map, controls, seconds);
        time += seconds;
    }

    void paint(p3::Canvas& canvas, std::span<const std::string_view> help = {}) {
        const int panel = show_map ? std::min(canvas.width() * 32 / 100, canvas.height() * 6 / 10) : 0;
        const p3::Viewport view{canvas.width() - panel, canvas.height()};
        const rc::Theme theme = maze::theme(!settings.flat);
        maze::furnish(map, walker.pose, time, props);
        projector.set_options({.field_of_view = static_cast<float>(settings.field_of_view), .rays = settings.rays});
        canvas.set_crisp(settings.crisp);

        const rc::Frame& frame = projector.project(map, walker.pose, view, props);
        rc::paint(frame, theme, canvas);

        canvas.set_crisp(false);
        if (panel > 0) paint_panel(canvas, frame, theme, help);
    }

    void paint_panel(p3::Canvas& canvas, const rc::Frame& frame, const rc::Theme& theme,
                     std::span<const std::string_view> help) const {
        const int left = frame.viewport.width, panel = canvas.width() - left, margin = panel / 20;
        const rc::MapStyle style{.viewport = {panel - 2 * margin, panel - 2 * margin, left + margin, margin},
                                 .rays = 24};
        const p3::Rect area = p3::Viewport{panel, canvas.height(), left}.rect();
        canvas.fill({area.top, area.bottom, area.left, area.right, area.left, area.right}, style.background);
        rc::paint_map(map, frame, theme, style, canvas);

        const float size = area.width() / 36;
        p3::Point at{area.left + static_cast<float>(margin), area.width() - size};
        const auto write = [&](std::string_view line, p3::Color color) {
            at.y += 2 * size;
            demo::paint_text(line, at, {.size = size, .color = color, .clip = area}, canvas);
        };
        const auto whole = [](double value) { return std::to_string(std::lround(value)); };
        write("rays " + std::to_string(frame.strips.size()), {255, 214, 110});
        write("field of view " + whole(settings.field_of_view), {255, 214, 110});
        write("heading " + whole(p3::wrap(std::round(walker.pose.heading), 360)), {255, 214, 110});
        for (const std::string_view line : help) write(line, {140, 148, 176});
    }
};

void load_images(p3::Canvas& canvas) {
    const auto load = [&](int id, const demo::Bitmap& image) {
        canvas.set_image(id, image.pixels, image.width, image.height);
    };
    load(demo::image::font, demo::draw_font());
    for (int id = maze::wall; id < maze::image_end; ++id)
        load(id, id < maze::barrel ? maze::draw_texture(id) : maze::draw_prop(id));
}

bool play(Game& game, p3::Canvas& canvas, double seconds, const demo::Input& input) {
    using enum demo::Key;
    constexpr std::array<std::string_view, 7> help{"",
                                                   "arrows: walk and turn",
                                                   "W A S D: walk and strafe",
                                                   "Q E: field of view",
                                                   "R: rays   T: textures",
                                                   "C: crisp   M: map",
                                                   "escape: leave"};
    Settings& settings = game.settings;
    game.step({.walk = input.axis({down, s, pad_down}, {up, w, pad_up}, -input.left_stick.y),
               .strafe = input.axis({a}, {d}, input.left_stick.x),
               .turn = input.axis({left, pad_left}, {right, pad_right}, input.right_stick.x)},
              seconds);
    settings.field_of_view = std::clamp(settings.field_of_view + 40 * seconds * input.axis({q}, {e}), 1.0, 170.0);
    if (input.pressed.has(r)) settings.rays = settings.rays <= 16 ? p3::max_pixels : std::min(settings.rays / 2, 128);
    if (input.pressed.has(t)) settings.flat = !settings.flat;
    if (input.pressed.has(c)) settings.crisp = !settings.crisp;
    if (input.pressed.has(m)) game.show_map = !game.show_map;
    game.paint(canvas, help);
    return true;
}

demo::Bitmap shoot(Game& game, p3::Canvas& canvas, int width, int height) {
    demo::Bitmap picture = demo::Bitmap::filled(width, height);
    canvas.set_target(picture.pixels, width, height);
    game.paint(canvas);
    return picture;
}

void save(const Settings& settings, const std::string& name, const demo::Bitmap& picture) {
    const std::string path = (std::filesystem::path{settings.out} / (name + ".png")).string();
    p3::refuse(demo::write_png(path, picture));
    std::printf("Wrote %s\n", path.c_str());
}

/// Few rays against many, flat and textured.
demo::Bitmap comparison(Game game, p3::Canvas& canvas) {
    std::vector<demo::Tile> tiles;
    game.show_map = false;
    for (const bool flat : {true, false}) {
        for (const int rays : {16, 60, 480}) {
            game.settings.flat = flat;
            game.settings.rays = rays;
            tiles.push_back({std::to_string(rays) + " rays", shoot(game, canvas, 480, 320)});
        }
    }
    return demo::contact_sheet(tiles, 3);
}

/// A run of consecutive frames, or else a few from all along the tour.
void write_frames(Game& game, p3::Canvas& canvas, bool run) {
    constexpr double tick = 1.0 / 30;
    constexpr int stops = 6;
    const Settings& settings = game.settings;
    p3::refuse(demo::make_folder(settings.out));
    if (!run) save(settings, "rays", comparison(game, canvas));
    maze::Tour tour{game.map};
    const auto length = static_cast<double>(tour.remaining());
    for (int i = 0; i < (run ? settings.frames : stops); ++i) {
        const std::string name =
            run ? "frame_" + std::to_string(100'000 + i).substr(1) : "view_" + std::to_string(i + 1);
        save(settings, name, shoot(game, canvas, settings.width, settings.height));
        const int ticks = run ? 1 : static_cast<int>(std::max(1.0, 0.48 * length / stops) / tick);
        for (int k = 0; k < ticks; ++k) game.step(tour.steer(game.walker.pose), tick);
    }
}

} // namespace

int main(int count, char** arguments) try {
    Settings settings;
    demo::Options options{"maze",
                          "Walks through a maze in a window. Given --out, it walks by itself, and writes PNG files:\n"
                          "views along the way, and a comparison of few rays against many."};
    options.text("--out DIR", settings.out, "the folder to write to")
        .text("--map FILE", settings.map,
              "rows of 0 for floor, 1 to 9 for walls and spaces for outside; N, S, E or W is the start")
        .size(settings.width, settings.height)
        .number("--fov N", settings.field_of_view, 1, 170, "the field of view from side to side, in degrees")
        .number("--rays N", settings.rays, 1, p3::max_pixels, "the most rays; never more than one for each column")
        .number("--frames N", settings.frames, 1, 100'000, "with --out: a run of this many frames, 30 to a second")
        .flag("--flat", settings.flat, "plain colours in place of textures")
        .flag("--crisp", settings.crisp, "no filtering or antialiasing");
    if (const std::optional<int> status = options.parse(count, arguments)) return *status;
    if (options.given("--frames") && settings.out.empty()) p3::refuse("--frames needs --out DIR");

    Game game{settings};
    std::printf("The map is %d by %d cells; the start is at (%g, %g), heading %g.\n", game.map.width(),
                game.map.height(), game.walker.pose.x, game.walker.pose.y, game.walker.pose.heading);
    std::array<p3::Color, 1> first_target{};
    p3::Canvas canvas{first_target, 1, 1};
    load_images(canvas);
    if (options.given("--out"))
        write_frames(game, canvas, options.given("--frames"));
    else
        p3::refuse(demo::run_window({"pseudo3d maze", settings.width, settings.height}, canvas,
                                    std::bind_front(play, std::ref(game))));
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "maze: %s\n", error.what()));
    return 1;
}
