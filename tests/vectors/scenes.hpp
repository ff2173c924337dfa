// Seeded scenes that reach every kernel of the canvas, for comparing one build's pixels with another's.
#pragma once

#include "../support/random.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/raycast.hpp>

namespace vectors {

namespace p3 = pseudo3d;

/// Each method draws one scene. Random numbers are drawn only in statements and braces, whose order is fixed.
class Scenes {
public:
    Scenes(int seed, bool crisp) : random_{seed} {
        canvas_.set_crisp(crisp);
        canvas_.clear(color(seed % 2 == 0));
        for (int id = 0; id < images; ++id) add_image(id);
    }

    /// The FNV-1a hash of the pixels.
    [[nodiscard]] std::uint32_t digest() const {
        std::uint32_t hash = 2'166'136'261U;
        for (const p3::Color pixel : pixels_)
            for (const std::uint8_t byte : {pixel.r, pixel.g, pixel.b, pixel.a}) hash = (hash ^ byte) * 16'777'619U;
        return hash;
    }

    void trapezoids() {
        for (int i = 0; i < 12; ++i) {
            const p3::Rect upper = rect(), lower = i % 3 == 0 ? upper : rect();
            canvas_.fill({upper.top, upper.bottom, upper.left, upper.right, lower.left, lower.right},
                         color(i % 2 == 0));
        }
    }

    void bands() {
        for (int top = 0; top < height; top += 9) {
            std::vector<p3::Border> borders{{number(-20, 20), number(-20, 20)}};
            std::vector<p3::Color> colors;
            for (int i = 0; i < 12; ++i) {
                const double most = random_.chance(0.5) ? 1 : 60;
                borders.push_back({borders.back().top + number(0, most), borders.back().bottom + number(0, most)});
                colors.push_back(color(i % 3 > 0));
            }
            canvas_.fill_band({top, top + 9, borders, colors});
        }
    }

    void blits() {
        for (int id = 0; id < images; ++id) {
            const p3::Rect part{number(-0.1, 0.4), number(0, 0.4), number(0.6, 1.1), number(0.6, 1)};
            canvas_.draw({id, random_.chance(0.5) ? part : p3::Rect{0, 0, 1, 1}, rect(), random_.chance(0.5), tint()});
        }
        const p3::Color haze = tint();
        canvas_.draw_hazed({random_.whole(0, images - 1), {0, 0, 1, 1}, rect(), false, tint()}, haze);
    }

    void colored_patches() {
        for (int i = 0; i < 8; ++i) canvas_.fill_patch(patch());
    }

    void textured_patches() {
        for (int id = 0; id < images; ++id) canvas_.draw_patch(id, patch());
        const int id = random_.whole(0, images - 1);
        const p3::Color haze = tint();
        canvas_.draw_hazed(id, patch(), haze);
    }

    void road() {
        p3::TrackBuilder builder;
        builder.section({.segments = 200, .curve = number(-4, 4), .rise = number(-2000, 2000)});
        const p3::Track track = builder.props({.offset = 1.5f, .id = 1}, {.every = 700}).build();
        const p3::Camera camera{.y = 1200, .z = random_.real(0, 4000)};
        const p3::Theme theme{.backdrop = {{.id = 3, .width = 0.7f, .height = 0.2f}}};
        p3::Projector projector;
        p3::paint(projector.project(track, camera, canvas_.viewport()), theme, canvas_);
    }

    void maze() {
        p3::raycast::MapData data{9, 9};
        for (int i = 0; i < 81; ++i) data.cells.push_back(i % 9 % 8 == 0 || i / 9 % 8 == 0 || i % 7 == 0 ? 1 : 0);
        p3::raycast::Theme theme;
        theme.walls[0].image = 0;
        theme.floor.image = 2;
        theme.ceiling.image = 4;
        const p3::raycast::Map map{data};
        p3::raycast::Projector projector{{.field_of_view = 90}}; // whose tangent every library rounds alike
        p3::raycast::paint(projector.project(map, {4.4, 4.6, random_.real(0, 360)}, canvas_.viewport()), theme,
                           canvas_);
    }

private:
    static constexpr int width = 303, height = 90, images = 6;

    float number(double low, double high) { return random_.number(low, high); }

    p3::Color color(bool opaque) {
        const auto channel = [&] { return static_cast<std::uint8_t>(random_.whole(0, 255)); };
        return {channel(), channel(), channel(), opaque ? std::uint8_t{255} : channel()};
    }

    p3::Color tint() { return random_.chance(0.4) ? p3::white : color(random_.chance(0.5)); }

    p3::Rect rect() {
        const p3::Point from{number(-20, width), number(-10, height)};
        return {from.x, from.y, from.x + number(0.1, 150), from.y + number(0.1, 60)};
    }

    p3::Patch patch() {
        const p3::Rect box = rect();
        const p3::Color shared = tint();
        const bool even = random_.chance(0.6), level = random_.chance(0.4);
        const auto corner = [&](float x, float y, float u, float v) {
            return p3::Corner{x + number(-9, 9), level ? y : y + number(-9, 9), u, v, even ? shared : color(false)};
        };
        return {corner(box.left, box.top, 0, 0), corner(box.right, box.top, 1, 0), corner(box.right, box.bottom, 1, 1),
                corner(box.left, box.bottom, 0, 1)};
    }

    /// Noise. An even id is opaque; an odd one is opaque, then clear, then translucent from left to right.
    void add_image(int id) {
        const int columns = random_.whole(1, 160), rows = random_.whole(1, 24);
        std::vector<p3::Color> texels;
        for (int i = 0; i < columns * rows; ++i) {
            const int third = id % 2 == 0 ? 0 : i % columns * 3 / columns;
            texels.push_back(third == 1 ? p3::Color{0, 0, 0, 0} : color(third == 0));
        }
        canvas_.set_image(id, texels, columns, rows);
    }

    support::Random random_;
    std::vector<p3::Color> pixels_ = std::vector<p3::Color>(std::size_t{width} * height);
    p3::Canvas canvas_{pixels_, width, height};
};

/// Prints a line for each scene, smooth and crisp, from each of `seeds` seeds.
inline void print_digests(int seeds) {
    constexpr std::array<std::pair<const char*, void (Scenes::*)()>, 7> kinds{
        {{"road", &Scenes::road},
         {"trapezoids", &Scenes::trapezoids},
         {"maze", &Scenes::maze},
         {"blits", &Scenes::blits},
         {"colored patches", &Scenes::colored_patches},
         {"textured patches", &Scenes::textured_patches},
         {"bands", &Scenes::bands}}};
    for (int seed = 0; seed < seeds; ++seed) {
        for (const bool crisp : {false, true}) {
            for (const auto& [name, draw] : kinds) {
                Scenes scenes{seed, crisp};
                (scenes.*draw)();
                std::printf("%s, %s, seed %d: %08x\n", name, crisp ? "crisp" : "smooth", seed, scenes.digest());
            }
        }
    }
}

} // namespace vectors
