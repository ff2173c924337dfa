// Drives the demo track or a level of your own, paints it with the software canvas, and writes the frames as PNG files.

#include "level.hpp"

#include "common/contact_sheet.hpp"
#include "common/options.hpp"

#include <pseudo3d/canvas.hpp>

namespace {

using render::save, render::Settings;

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

/// Reads X,Y,Z or X,Y,Z,ROLL, as demo::Options::Reader does.
std::string read_camera(const std::string& text, Settings& settings) {
    std::array<double, 4> numbers{};
    const char* next = text.c_str();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        char* end = nullptr;
        numbers[i] = std::strtod(next, &end);
        const double most = i == 2 ? 1e15 : p3::max_size;
        if (end == next || !p3::within(numbers[i], -most, most) || (*end != ',' && (*end != '\0' || i < 2))) break;
        next = end + 1;
        if (*end == ',') continue;
        settings.camera = numbers;
        return {};
    }
    return "three or four numbers with commas between them, as in 0,1000,5000";
}

/// Refuses options that cannot go together.
void check(const demo::Options& options) {
    const auto needs = [&](const std::string& one, const std::string& other) {
        p3::refuse(options.given(one) && !options.given(other) ? one + " needs " + other : "");
    };
    const auto excludes = [&](const std::string& one, std::initializer_list<const char*> others) {
        for (const char* other : others)
            p3::refuse(options.given(one) && options.given(other) ? one + " cannot go with " + other : "");
    };
    needs("--camera", "--level");
    needs("--save", "--level");
    excludes("--level", {"--track", "--hills", "--schema"});
    excludes("--camera", {"--save", "--start", "--frames", "--rate", "--speed"});
}

void use_demo(const Settings& settings) {
    p3::refuse(demo::make_folder(settings.out));
    Studio studio;
    if (!settings.run) return write_highlights(studio, settings);
    write_run(settings, [&](double z, double travel) -> auto& { return studio.shoot(settings, z, travel); });
}

} // namespace

int main(int count, char** arguments) try {
    Settings settings;
    std::string level, copy, schema;
    demo::Options options{"render",
                          "Writes a few telling frames of a built-in track, or of your own level, as PNG files.\n"
                          "Given --start, --frames, --rate or --speed, it writes a run of numbered frames instead."};
    options.text("--out DIR", settings.out, "the folder to write to")
        .size(settings.width, settings.height)
        .choice("--track demo|ramp", settings.track, "which track; the ramp track is flat")
        .choice("--hills on|off", settings.hills, "whether the road rises and falls")
        .number("--curve N", settings.curve, -100, 100, "the strength of the bends; 0 is straight")
        .number("--start Z", settings.start, -1e15, 1e15, "where the run starts, in world units")
        .number("--frames N", settings.frames, 1, 100'000, "how many frames the run has")
        .number("--rate N", settings.rate, 1, 1000, "frames a second")
        .number("--speed N", settings.speed, -1e6, 1e6, "world units a second")
        .text("--level FILE", level, "a level in JSON, or a circuit's centre line in CSV or GeoJSON")
        .add("--camera X,Y,Z[,ROLL]", "write one picture of the level, from this place", "",
             [&](const std::string& text) { return read_camera(text, settings); })
        .text("--save FILE", copy, "write the level as JSON, and draw nothing")
        .text("--schema FILE", schema, "write the JSON Schema of levels, and draw nothing");
    if (const std::optional<int> status = options.parse(count, arguments)) return *status;

    check(options);
    settings.run =
        options.given("--start") || options.given("--frames") || options.given("--rate") || options.given("--speed");
    if (!schema.empty())
        render::write_schema(schema);
    else if (!level.empty())
        render::use_level(level, copy, settings);
    else
        use_demo(settings);
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "render: %s\n", error.what()));
    return 1;
}
