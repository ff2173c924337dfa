// The scenes that are drawn both by the canvas and, through a mesh, by an engine. To add one, add it to scenes().
#pragma once

#include <pseudo3d/canvas.hpp>

#include "engines/game.hpp"
#include "night.hpp"
#include "stages.hpp"

#include <functional>

namespace engines {

namespace p3 = pseudo3d;

inline constexpr p3::Viewport scene_viewport{960, 540};

/// A canvas that gets each piece of a wall as the mesh does, and not grown by half a pixel.
struct HardCanvas : p3::Canvas {
    using Canvas::Canvas;
    static constexpr bool antialiases = false;
};

struct Scene {
    std::string name;
    std::function<void(p3::Canvas&)> on_canvas;
    std::function<void(HardCanvas&)> on_hard_canvas;
    std::function<void(p3::Mesh<>&)> on_mesh;
    bool opengl_only = false; ///< SDL's software renderer misplaces the texture on a large patch, and rolled ground
};

/// `paint` takes any Painter that has the demo's images, and covers all of scene_viewport.
template <class Paint>
Scene scene(std::string name, Paint paint, bool opengl_only = false) {
    return {std::move(name), paint, paint, paint, opengl_only};
}

inline Scene demo_at(double z, float offset) {
    return scene("demo-" + p3::Checker::text(z), [=](auto& painter) {
        demo::Game game;
        game.z = z;
        game.offset = offset;
        game.paint(scene_viewport, painter);
    });
}

/// Polygons off the pixel grid, a gradient, and sprites that turn and leave the viewport.
template <p3::Painter P>
void paint_shapes(P& painter) {
    const p3::Rect clip = scene_viewport.rect();
    const p3::Patch sky{{{-50, -20, 0, 0, {20, 30, 90}},
                         {-50, 600, 0, 0, {250, 150, 90}},
                         {1000, 600, 0, 0, {200, 60, 120}},
                         {1000, -20, 0, 0, {0, 0, 40}}}};
    p3::paint_patch(sky, {}, clip, painter);
    const auto rim = [](float degrees) {
        return p3::Point{480 + 700 * std::cos(p3::radians(degrees)), 270 + 200 * std::sin(p3::radians(degrees))};
    };
    for (int i = 0; i < 12; ++i) {
        const auto turn = static_cast<float>(30 * i + 7);
        const std::array wedge{p3::Point{470.3f, 260.7f}, rim(turn), rim(turn + 30)};
        p3::paint_polygon(wedge, {240, 230, 200, static_cast<std::uint8_t>(150 + 9 * i)}, clip, painter);
    }
    for (int i = 0; i < 5; ++i) {
        const auto step = static_cast<float>(i);
        const p3::Sprite sprite{.x = 60 + 220 * step,
                                .y = 430,
                                .width = 260,
                                .height = 380,
                                .clip_y = 400,
                                .id = demo::image::broadleaf + i,
                                .opacity = 1 - step / 8,
                                .mirrored = i == 2};
        p3::paint_rotated(sprite, 17 * step - 40, clip, painter);
    }
}

/// An image on a leaning patch that is larger than the viewport.
template <p3::Painter P>
void paint_poster(P& painter) {
    const p3::Rect clip = scene_viewport.rect();
    painter.fill({clip.top, clip.bottom, clip.left, clip.right, clip.left, clip.right}, {40, 60, 120});
    const p3::Patch patch{{{-30, -90, 0, 0}, {20, 600, 0, 1}, {1010, 640, 1, 1}, {930, -40, 1, 0}}};
    p3::paint_patch(patch, demo::image::traffic, clip, painter);
}

/// More vertices than 16 bits can count.
template <p3::Painter P>
void paint_tiles(P& painter) {
    for (int y = 0; y < scene_viewport.height; y += 4) {
        for (int x = 0; x < scene_viewport.width; x += 4) {
            const p3::Rect tile = p3::Viewport{4, 4, x, y}.rect();
            painter.fill({tile.top, tile.bottom, tile.left, tile.right, tile.left, tile.right},
                         {static_cast<std::uint8_t>(x / 4), static_cast<std::uint8_t>(y / 3), 200});
        }
    }
}

inline std::vector<Scene> scenes() {
    std::vector<Scene> all;
    for (int i = 0; i < 12; ++i) all.push_back(demo_at(9500.0 * i + 37, static_cast<float>(i % 3 - 1) * 0.7f));
    all.push_back(scene("tiles", [](auto& painter) { paint_tiles(painter); }));
    all.push_back(scene("shapes", [](auto& painter) { paint_shapes(painter); }));
    all.push_back(scene("poster", [](auto& painter) { paint_poster(painter); }, true));
    all.push_back(scene("night", [](auto& on) { paint_night(scene_viewport, 3000, 0, {}, on); }));
    all.push_back(scene("night-bend", [](auto& on) { paint_night(scene_viewport, 66'500, 1, {.rain = 1}, on); }));
    all.push_back(scene("fog", [](auto& on) { paint_night(scene_viewport, 3000, 0, {9000.0f}, on); }));
    for (const double z : {1000.0, 15'000.0, 27'000.0, 62'000.0})
        all.push_back(scene("stage-" + p3::Checker::text(z), [z](auto& on) { paint_stage(scene_viewport, z, on); }));
    for (const p3::Point shot : {p3::Point{2000, 0}, {11'000, 0}, {24'000, 0}, {2000, 9}, {24'000, -14}}) {
        const auto paint = [shot](auto& on) { paint_coast(scene_viewport, shot.x, shot.y, on); };
        all.push_back(
            scene("coast-" + p3::Checker::text(shot.x) + "-roll" + p3::Checker::text(shot.y), paint, shot.y != 0));
    }
    return all;
}

} // namespace engines
