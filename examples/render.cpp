// Drives the demo track, paints it with the software canvas, and writes the frames as PNG files.

#include "common/contact_sheet.hpp"
#include "common/demo.hpp"
#include "common/options.hpp"
#include "common/png.hpp"

#include <pseudo3d/canvas.hpp>

namespace {

struct Settings {
    std::string out = "frames", track = "demo", hills = "on";
    int width = 1920, height = 1080, frames = 1;
    double start = 0, rate = 60, speed = demo::cruise_speed, curve = 1;

    [[nodiscard]] bool ramp() const { return track == "ramp"; }
};

/// Holds the images, and paints views of either track.
class Studio {
public:
    Studio() { demo::load_images(canvas_); }

    /// The view from `z`, for a camera that has moved `travel` since the frame before.
    const demo::Bitmap& shoot(const Settings& settings, double z, double travel = 0) {
        Stage& stage = settings.ramp() ? ramp_ : (settings.hills == "on" ? hilly_ : flat_);
        auto [camera, car] = stage.drive(stage.track, z, static_cast<float>(settings.curve));
        camera.travel = static_cast<float>(std::abs(travel));
        if (picture_.width != settings.width || picture_.height != settings.height)
            picture_ = demo::Bitmap::filled(settings.width, settings.height);
        canvas_.set_target(picture_.pixels, picture_.width, picture_.height);

        const p3::Frame& frame = stage.projector.project(stage.track, camera, canvas_.viewport(), {&car, 1});
        p3::refuse(std::string{frame.error()});
        p3::paint(frame, stage.theme, canvas_);
        return picture_;
    }

private:
    struct Stage {
        p3::Track track;
        p3::Theme theme = demo::theme();
        p3::Projector projector{};
        decltype(&demo::drive) drive = demo::drive;
    };

    Stage hilly_{demo::track()}, flat_{demo::track(false)};
    Stage ramp_{demo::ramp_track(), demo::ramp_theme(), p3::Projector{demo::ramp_projector}, demo::ramp_drive};
    demo::Bitmap picture_ = demo::Bitmap::filled(1, 1);
    p3::Canvas canvas_{picture_.pixels, 1, 1};
};

/// Returns the file's path.
std::string save(const Settings& settings, const std::string& name, const demo::Bitmap& picture) {
    std::string path = settings.out + (settings.out.ends_with('/') ? "" : "/") + name + ".png";
    p3::refuse(demo::write_png(path, picture));
    return path;
}

/// One place at curve strengths 0, 1 and 2; on the demo track, with hills and without.
demo::Bitmap comparison(Studio& studio, Settings settings) {
    const int longest = std::max({settings.width, settings.height, 640});
    for (int* side : {&settings.width, &settings.height}) *side = std::max(1, *side * 640 / longest);
    std::vector<demo::Tile> tiles;
    for (const std::string hills : {"on", "off"}) {
        if (settings.ramp() && hills == "on") continue;
        for (const int curve : {0, 1, 2}) {
            settings.hills = hills;
            settings.curve = curve;
            tiles.push_back({"curve " + std::to_string(curve) + ", hills " + hills, studio.shoot(settings, 66'500)});
        }
    }
    return demo::contact_sheet(tiles, 3);
}

void write_highlights(Studio& studio, const Settings& settings) {
    using Places = std::vector<std::pair<std::string, double>>;
    const Places on_demo{{"start", 2000},       {"right_bend", 15'300}, {"crest", 26'500},
                         {"left_bend", 44'000}, {"climb", 55'000},      {"descent", 66'500}};
    const Places on_ramp{{"start", 0}, {"right_bend", 6600}, {"left_bend", 27'400}, {"chicane", 55'500}};
    for (const auto& [name, z] : settings.ramp() ? on_ramp : on_demo)
        std::printf("Wrote %s\n", save(settings, name, studio.shoot(settings, z)).c_str());
    std::printf("Wrote %s\n", save(settings, "contact_sheet", comparison(studio, settings)).c_str());
}

void write_run(Studio& studio, const Settings& settings) {
    const double travel = settings.speed / settings.rate;
    std::string first, last;
    for (int i = 0; i < settings.frames; ++i) {
        const std::string name = "frame_" + std::to_string(100'000 + i).substr(1);
        last = save(settings, name, studio.shoot(settings, settings.start + i * travel, travel));
        if (i == 0) first = last;
        if ((i + 1) % 25 == 0) static_cast<void>(std::fprintf(stderr, "%d of %d frames\n", i + 1, settings.frames));
    }
    std::printf("Wrote %s\n", (first == last ? first : first + " to " + last).c_str());
}

} // namespace

int main(int count, char** arguments) try {
    Settings settings;
    demo::Options options{"render",
                          "Writes a few telling frames of a track and a contact sheet, as PNG files.\n"
                          "Given --start, --frames, --rate or --speed, it writes a run of numbered frames instead."};
    options.text("--out DIR", settings.out, "the folder to write to")
        .size(settings.width, settings.height)
        .choice("--track demo|ramp", settings.track, "which track; the ramp track is flat")
        .choice("--hills on|off", settings.hills, "whether the road rises and falls")
        .number("--curve N", settings.curve, -100, 100, "the strength of the bends; 0 is straight")
        .number("--start Z", settings.start, -1e15, 1e15, "where the run starts, in world units")
        .number("--frames N", settings.frames, 1, 100'000, "how many frames the run has")
        .number("--rate N", settings.rate, 1, 1000, "frames a second")
        .number("--speed N", settings.speed, -1e6, 1e6, "world units a second");
    if (const std::optional<int> status = options.parse(count, arguments)) return *status;

    p3::refuse(demo::make_folder(settings.out));
    Studio studio;
    const bool run =
        options.given("--start") || options.given("--frames") || options.given("--rate") || options.given("--speed");
    (run ? write_run : write_highlights)(studio, settings);
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "render: %s\n", error.what()));
    return 1;
}
