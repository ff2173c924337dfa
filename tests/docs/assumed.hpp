// What the examples at the top of the headers take for granted: the user's own names, and those of earlier steps.
#pragma once

#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>
#include <pseudo3d/mesh.hpp>
#include <pseudo3d/race.hpp>

namespace p3 = pseudo3d;

struct AnyPainter {
    void fill(const p3::Trapezoid& shape, p3::Color color);
    void draw(const p3::Blit& blit);
};

extern AnyPainter painter;
extern p3::Canvas canvas;
extern const p3::Track track;
extern p3::Projector projector;
extern const p3::Camera camera;
extern const p3::Viewport viewport;
extern const p3::Frame& frame;
extern const p3::Theme theme;
extern const p3::World world;
extern const p3::Race race;
extern const std::string text;
extern const double player_z;
extern const float frame_seconds;

extern const int tree_id, car_id;
extern const std::vector<p3::Color> tree_pixels, car_pixels;

struct MyVertex {
    float x, y, u, v;
    p3::Color color;
};

extern p3::Mesh<> mesh;
extern const p3::Atlas atlas;
void my_upload(const p3::Color* pixels, int width, int height);
void my_draw(int texture, std::span<const MyVertex> vertices, std::span<const std::uint16_t> indices);
