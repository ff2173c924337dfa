#include "level.hpp"

#include "common/files/levels.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/view.hpp>

namespace render {
namespace {

/// Holds a level's images, and paints views of it.
class LevelStudio {
public:
    LevelStudio(const demo::OpenLevel& level, const Settings& settings)
        : settings_{settings}, world_{level.art.level},
          picture_{demo::Bitmap::filled(settings.width, settings.height)} {
        std::set<int> loaded;
        demo::load_art(level, canvas_, loaded);
    }

    [[nodiscard]] const p3::World& world() const { return world_; }

    const demo::Bitmap& shoot(const std::array<double, 4>& place) {
        const auto [x, y, z, roll] = place;
        view_.options.roll.angle = static_cast<float>(roll);
        view_.paint({.x = static_cast<float>(x), .y = static_cast<float>(y), .z = z, .curve_strength = strength()}, {},
                    canvas_.viewport(), canvas_);
        return picture_;
    }

    /// The view from behind a car at `z`, to which `way` is brought.
    const demo::Bitmap& shoot(p3::Way& way, double z, double travel = 0) {
        way.follow({.z = z, .anchor = p3::Anchor::left});
        const p3::Position car{.z = z, .anchor = way.anchor_at(z).value_or(p3::Anchor::left)};
        view_.options.time = travel == 0 ? 0 : (z - settings_.start) / settings_.speed;
        const p3::Follow how{.lens = {.curve_strength = strength()}};
        p3::Camera camera = view_.follow(way, car, how, canvas_.viewport());
        camera.travel = static_cast<float>(std::abs(travel));
        view_.paint(way, camera, {}, canvas_.viewport(), canvas_);
        return picture_;
    }

    const demo::Bitmap& map(const p3::Minimap& stage) {
        canvas_.clear({236, 240, 246});
        p3::paint_minimap(stage, canvas_.viewport().rect(), {.width = 0.01f, .outline_width = 0.004f}, canvas_);
        p3::paint_marker(stage, 0, canvas_.viewport().rect(), {{255, 60, 60}, 0.012f, p3::white, 0.004f}, canvas_);
        return picture_;
    }

private:
    [[nodiscard]] float strength() const { return static_cast<float>(settings_.curve); }

    const Settings& settings_;
    p3::World world_;
    p3::View view_{world_};
    demo::Bitmap picture_;
    p3::Canvas canvas_{picture_.pixels, picture_.width, picture_.height};
};

/// Calls `visit(way, z)` once for each stage, with a way that is at the z where that starts.
template <std::invocable<p3::Way&, double> Visit>
void for_each_stage(const p3::Level& level, const p3::World& world, Visit visit) {
    std::vector<std::pair<p3::Way, double>> waiting{{p3::Way{world}, 0}};
    std::set<int> seen{0};
    while (!waiting.empty()) {
        auto [way, start] = waiting.back();
        waiting.pop_back();
        const double end = start + way.stage_length(start);
        const std::size_t exits = level.stages[static_cast<std::size_t>(way.stage_at(start))].next.size();
        for (std::size_t side = exits; side > 0; --side) {
            p3::Way branch = way;
            branch.follow({.z = end, .anchor = side == 1 ? p3::Anchor::left : p3::Anchor::right});
            if (seen.insert(branch.stage_at(end)).second) waiting.emplace_back(branch, end);
        }
        visit(way, start);
    }
}

void write_level(const demo::OpenLevel& level, const Settings& settings) {
    LevelStudio studio{level, settings};
    const auto write = [&](const std::string& name, const demo::Bitmap& picture) {
        std::printf("Wrote %s\n", save(settings, name, picture).c_str());
    };
    if (settings.camera) return write("camera", studio.shoot(*settings.camera));
    p3::Way left{studio.world()};
    if (settings.run)
        return write_run(settings, [&](double z, double travel) -> auto& { return studio.shoot(left, z, travel); });
    write("map", studio.map(left.map_at(0)));
    const int views = std::max(6 / static_cast<int>(level.written.stages.size()), 2);
    for_each_stage(level.written, studio.world(), [&](p3::Way& way, double start) {
        const std::string name = "stage_" + std::to_string(way.stage_at(start)) + "_";
        const double length = way.stage_length(start);
        for (int i = 0; i < views; ++i)
            write(name + std::to_string(i), studio.shoot(way, start + length * (i + 0.25) / views));
    });
}

} // namespace

void use_level(const std::string& path, const std::string& copy, const Settings& settings) {
    const p3::Loaded<demo::OpenLevel> level = demo::open_level(path);
    p3::refuse(level.error());
    if (copy.empty()) {
        p3::refuse(demo::make_folder(settings.out));
        return write_level(level.value, settings);
    }
    p3::refuse(demo::save_level(level.value, copy));
    std::printf("Wrote %s\n", copy.c_str());
}

void write_schema(const std::string& path) { p3::refuse(demo::save_schema(path)); }

} // namespace render
