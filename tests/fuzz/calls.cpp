// Single calls that need no road: the helpers, the shapes, and the Canvas, the Mesh and the atlas themselves.
#include "screen.hpp"

#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>
#include <pseudo3d/headlights.hpp>

#include <cfloat>

namespace fuzz {
namespace {

constexpr p3::Viewport size{40, 30};
constexpr Range on_canvas{-10, 50}, in_image{0, 1};

/// Usually most of a square with this `side`.
p3::Rect rect(Input& in, double side) {
    return {
        .left = in.number({-side / 8, side / 2}),
        .top = in.number({-side / 8, side / 2}),
        .right = in.number({side / 2, side * 1.1}),
        .bottom = in.number({side / 2, side * 1.1}),
    };
}

p3::Blit blit(Input& in) { return {in.whole({0, image_count}), rect(in, 1), rect(in, 40), in.flag(), color(in)}; }

p3::Patch patch(Input& in) {
    p3::Patch patch;
    for (p3::Corner& at : patch)
        at = {in.number(on_canvas), in.number(on_canvas), in.number(in_image), in.number(in_image), color(in)};
    return patch;
}

p3::Sprite sprite(Input& in) {
    return {
        .x = in.number(on_canvas),
        .y = in.number(on_canvas),
        .width = in.number({1, 40}),
        .height = in.number({1, 40}),
        .clip_y = in.number(on_canvas),
        .id = in.whole({0, image_count}),
        .distance = in.number({1, 1000}),
        .opacity = in.number({0, 1}),
        .mirrored = in.flag(),
    };
}

void use_helpers(Input& in) {
    const double value = in.real({-9, 9}), period = in.real({1, 9});
    const float share = in.number({0, 1});
    require(p3::within(p3::wrap(value, period), 0, DBL_MAX), "wrap() is finite");
    require(p3::within(p3::ease(0.0, 1, value, period), 0, 1), "ease() stays between its ends");
    require(p3::within(p3::limited(value, -1, 1), -1, 1), "limited() keeps to its range");
    require(p3::within(p3::snap(share), -1e6f, 1e6f), "snap() is finite");
    require(p3::mix(p3::Color{9}, p3::Color{99}, share).r >= 9, "mix() stays between its colours");
    require(p3::within(p3::ease_steering(share, in.number({-1, 1}), period), -1, 1), "steering is -1 to 1");
    require(p3::turn_for(share) <= p3::Turn::strong && p3::incline_for(share) <= p3::Incline::uphill, "a pose exists");
    require(!p3::Checker::text(value).empty(), "any number can be shown");
    const p3::Glow glow = p3::Headlights{}.glow(sprite(in), {}, viewport(in));
    require(p3::within(glow.brightness({20, 20}), 0, 1.3201f), "a glow is 0 to 1.32");
}

/// A clip may reach far past the screen. Only a Painter with every operation is then quick.
void paint_shapes(Input& in) {
    const p3::Rect clip = rect(in, 40);
    const auto paint = [&](auto& screen) {
        p3::paint_blit(blit(in), clip, screen);
        p3::paint_tile(blit(in), clip, screen);
        p3::paint_sprite(sprite(in), clip, screen);
        p3::paint_rotated(sprite(in), in.number({-90, 90}), clip, screen);
        p3::paint_patch(patch(in), in.flag() ? std::optional{1} : std::nullopt, clip, screen);
        std::vector<p3::Point> points;
        for (int left = in.below(10); left > 0; --left) points.push_back({in.number(on_canvas), in.number(on_canvas)});
        p3::paint_polygon(points, color(in), clip, screen);
    };
    const p3::Rect pixels{std::floor(clip.left), std::floor(clip.top), std::ceil(clip.right), std::ceil(clip.bottom)};
    p3::scan_patch(patch(in), p3::overlap(clip, size.rect()), [](const p3::PatchRow& row) {
        require(row.left < row.right && std::abs(row.y) <= 2 * p3::max_pixels, "a row of a patch has pixels");
    });
    RichScreen screen{in, size, p3::drawable(clip) ? std::optional{pixels} : std::nullopt};
    in.flag() && p3::within(clip.width() + clip.height(), 0, 200) ? paint(static_cast<Screen&>(screen)) : paint(screen);
}

void call_back_ends(Input& in) {
    RichScreen screen{in, size, {}};
    const p3::Rect upper = rect(in, 40), lower = rect(in, 40);
    screen.fill({upper.top, upper.bottom, upper.left, upper.right, lower.left, lower.right}, color(in));
    screen.fill({upper.top, upper.bottom, upper.left, upper.right, upper.left, upper.right}, color(in));
    const std::array<p3::Border, 3> borders{{{upper.left, lower.left}, {upper.right, lower.right}, {45, lower.bottom}}};
    const std::array colors{color(in), color(in)};
    screen.fill_band({in.whole({-5, 15}), in.whole({15, 35}), borders, colors});
    screen.draw(blit(in));
    screen.fill_patch(patch(in));
    screen.draw_patch(in.whole({0, image_count}), patch(in));
    std::array columns{blit(in), blit(in)};
    for (p3::Blit& each : columns) each.target.right = (each.target.left = p3::snap(each.target.left)) + 2;
    screen.draw_columns(columns, color(in));
    p3::PatchRow row{in.whole({0, 30}), in.whole({-5, 20}), in.whole({20, 45})};
    row.start = {in.number(in_image), in.number(in_image)};
    row.step = {in.number({-0.2, 0.2}), in.number({-0.2, 0.2})};
    screen.draw_repeats(1, row, {in.number({0, 0.2}), in.number({0, 0.2})}, color(in), p3::white);
}

void give_images(Input& in) {
    std::vector<p3::Color> pixels(12, color(in));
    const int width = in.flag() ? 4 : in.whole({1, 6}), height = in.flag() ? 3 : in.whole({1, 4});
    const int stride = in.whole({4, 6});
    made(p3::Canvas::error_in(pixels, width, height, stride), [&] {
        p3::Canvas canvas{pixels, width, height, stride};
        canvas.set_image(0, pixels, width, height);
        canvas.clear(p3::white);
    });
    const std::vector<p3::AtlasImage> images{{in.whole({0, 9}), pixels, width, height}, {0, pixels, 2, 6}};
    if (p3::error_in(images).empty()) p3::spread_colors(pixels, width, height);
    const p3::AtlasOptions options{in.whole({8, 64}), in.flag()};
    p3::Mesh mesh;
    made(p3::error_in(images, options), [&] { mesh.add(p3::pack_atlas(images, options).sheet); });
    const p3::Sheet sheet{
        .width = in.whole({8, 16}),
        .height = in.whole({8, 16}),
        .regions = {{1,
                     in.whole({0, 4}),
                     in.whole({0, 4}),
                     in.whole({1, 4}),
                     in.whole({1, 4}),
                     in.flag(),
                     {in.whole({0, 3}), in.whole({0, 3}), in.whole({0, 3}), in.whole({0, 3})}}},
        .white = p3::Texel{in.whole({0, 7}), in.whole({0, 7})},
        .padding = in.whole({0, 2}),
        .texture = in.whole({0, 2}),
    };
    made(p3::error_in(sheet), [&] { mesh.add(sheet); });
    mesh.draw({.id = 1, .target = {0, 0, 9, 9}});
}

} // namespace

void play(Input& in) {
    constexpr std::array parts{use_helpers, paint_shapes, call_back_ends, give_images};
    parts[in.byte() % parts.size()](in);
}

} // namespace fuzz
