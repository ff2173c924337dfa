// Writes frames of a rainy street, a tunnel, a foggy forest and a snowy pass; of the demo track at night, dry and wet;
// and of the headlights of two cars in every pose.

#include "common/contact_sheet.hpp"
#include "common/night_drive.hpp"
#include "common/options.hpp"
#include "common/png.hpp"
#include "tour.hpp"

#include <pseudo3d/canvas.hpp>

namespace {

struct Settings {
    std::string out = "frames";
    int width = 1920, height = 1080, frames = 4;
    double start = 15'000, step = 17'500;
};

/// Holds the images, and paints drives.
class Studio {
public:
    explicit Studio(Settings settings) : settings_{std::move(settings)} {
        std::set<int> loaded;
        demo::load_stock(town::level(), canvas_, loaded);
        demo::load_stock(demo::lap_level(), canvas_, loaded);
    }

    void write_sights() {
        town::Tour tour{p3::World{town::level()}};
        for (const auto& [name, z, darkness] : town::sights) {
            const demo::Bitmap picture = blank(settings_.width, settings_.height);
            tour.options().nightfall = {.darkness = darkness};
            tour.paint(z, canvas_.viewport(), canvas_);
            save(std::string{name}, picture);
        }
    }

    /// A run of frames of the same road.
    void write_tour() {
        town::Tour tour{p3::World{town::level()}};
        for (int i = 0; i < settings_.frames; ++i) {
            const demo::Bitmap picture = blank(settings_.width, settings_.height);
            tour.paint(settings_.start + i * settings_.step, canvas_.viewport(), canvas_);
            save("tour_" + std::to_string(100'000 + i).substr(1), picture);
        }
    }

    void write_drive(const std::string& name, float wetness) {
        demo::NightDrive drive;
        drive.nightfall.wetness = wetness;
        for (int i = 0; i < settings_.frames; ++i) {
            const demo::Bitmap picture = blank(settings_.width, settings_.height);
            drive.paint(settings_.start + i * settings_.step, canvas_.viewport(), canvas_);
            save(name + "_" + std::to_string(100'000 + i).substr(1), picture);
        }
    }

    /// One place, from day through dusk to night.
    void write_nightfall() {
        demo::NightDrive drive;
        std::vector<demo::Tile> tiles;
        for (const int percent : {0, 25, 50, 65, 80, 100}) {
            drive.nightfall.darkness = static_cast<float>(percent) / 100;
            tiles.push_back({"darkness " + std::to_string(percent) + "%", blank(640, 360)});
            drive.paint(15'000, canvas_.viewport(), canvas_);
        }
        save("nightfall", demo::contact_sheet(tiles, 3));
    }

    /// Five steering poses on three slopes.
    void write_poses(const std::string& name, demo::CarModel model) {
        using Cases = std::vector<std::pair<std::string, float>>;
        const Cases slopes{{"uphill", 2200.0f}, {"level", 0.0f}, {"downhill", -2200.0f}};
        const Cases turns{
            {"strong left", -1.0f}, {"left", -0.5f}, {"straight", 0.0f}, {"right", 0.5f}, {"strong right", 1.0f}};
        std::vector<demo::Tile> tiles;
        for (const auto& [slope, rise] : slopes) {
            for (const auto& [turn, steering] : turns) {
                demo::NightDrive drive{bend(4 * steering, rise)};
                drive.model = model;
                tiles.push_back({(turn + ", ").append(slope), blank(520, 360)});
                drive.paint(5500, close_up, canvas_, steering);
            }
        }
        save(name, demo::contact_sheet(tiles, 5));
    }

private:
    static constexpr p3::Viewport close_up{.width = 880, .height = 495, .x = -180, .y = -110};

    static p3::Level bend(float curve, float rise) {
        const std::vector<p3::Scenery> pines{{"pine", -1.8f, 0, 1800}, {"pine", 1.8f, 0, 1800}};
        p3::Level level = demo::art_level();
        level.stages = {{"bend",
                         {{.segments = 70, .curve = curve, .rise = rise, .props = pines},
                          {.segments = 120, .curve = curve, .props = pines}}}};
        return level;
    }

    /// A new picture, on which the canvas paints from now on.
    demo::Bitmap blank(int width, int height) {
        demo::Bitmap picture = demo::Bitmap::filled(width, height);
        canvas_.set_target(picture.pixels, width, height);
        return picture;
    }

    void save(const std::string& name, const demo::Bitmap& picture) const {
        const std::string path = settings_.out + (settings_.out.ends_with('/') ? "" : "/") + name + ".png";
        p3::refuse(demo::write_png(path, picture));
        std::printf("Wrote %s\n", path.c_str());
    }

    Settings settings_;
    std::array<p3::Color, 1> blank_{};
    p3::Canvas canvas_{blank_, 1, 1};
};

} // namespace

int main(int count, char** arguments) try {
    Settings settings;
    demo::Options options{"night",
                          "Writes a street, a tunnel, a forest and a pass, a drive through them, a drive on the demo\n"
                          "track, dry and wet, a sheet of nightfall, and 15 poses for each of two cars, as PNG files."};
    options.text("--out DIR", settings.out, "the folder to write to")
        .size(settings.width, settings.height)
        .number("--start Z", settings.start, -1e15, 1e15, "where the drives start, in world units")
        .number("--step Z", settings.step, -1e6, 1e6, "from one frame to the next; 87 is real time at 60 a second")
        .number("--frames N", settings.frames, 1, 100'000, "how many frames each drive has");
    if (const std::optional<int> status = options.parse(count, arguments)) return *status;

    p3::refuse(demo::make_folder(settings.out));
    Studio studio{settings};
    studio.write_sights();
    studio.write_tour();
    studio.write_drive("dry", 0);
    studio.write_drive("wet", 1);
    studio.write_nightfall();
    studio.write_poses("coupe_poses", demo::CarModel::coupe);
    studio.write_poses("van_poses", demo::CarModel::van);
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "night: %s\n", error.what()));
    return 1;
}
