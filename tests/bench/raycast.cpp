// A 1080p maze on the canvas, against the textbook method: one grid walk for each column, and then that column's
// pixels from top to bottom. Both draw the same picture, which is checked, and both times include the ray casting.

#include "../support/random.hpp"
#include "common/sketch.hpp"
#include "timing.hpp"

#include <pseudo3d/canvas.hpp>
#include <pseudo3d/raycast.hpp>

namespace {

namespace rc = p3::raycast;

constexpr int width = 1920, height = 1080, side = 128; // of the screen, and of the texture

/// A colour with 16 bits a channel, so that one product weighs all four.
std::uint64_t spread(p3::Color color) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &color, sizeof bits);
    return (bits | std::uint64_t{bits} << 24U) & 0x00ff'00ff'00ff'00ffU;
}

/// Shade and fog as one multiplication and one addition.
struct Light {
    std::uint64_t gain = 0, haze = 0;

    Light(const rc::Theme& theme, float shade, float depth) {
        const float fog = theme.fog_at(depth);
        gain = static_cast<std::uint64_t>(256 * shade * (1 - fog));
        haze = spread(theme.haze) * static_cast<std::uint64_t>(256 * fog);
    }

    void put(p3::Color* to, std::uint64_t color) const {
        const std::uint64_t sum = (color * gain + haze) >> 8U & 0x00ff'00ff'00ff'00ffU;
        const auto bits = static_cast<std::uint32_t>(sum | sum >> 24U);
        std::memcpy(static_cast<void*>(to), &bits, sizeof bits);
    }
};

/// With the usual savings: fixed point, tables for each row, and a texture that is stored column by column.
class Textbook {
public:
    std::vector<p3::Color> pixels = std::vector<p3::Color>(std::size_t{width} * height);

    Textbook(const rc::Theme& theme, const demo::Bitmap& texture) : theme_{theme} {
        for (int x = 0; x < side; ++x)
            for (int y = 0; y < side; ++y) texels_.push_back(spread(texture.at(x, y)));
        for (int y = 0; y < height; ++y) {
            const float depth = scale_ / 2 / std::abs(static_cast<float>(y) + 0.5f - height / 2.0f);
            Row& row = rows_.emplace_back(Row{depth, {theme, 1, depth}});
            row.light.put(&row.color, spread((2 * y < height ? theme.ceiling : theme.floor).color));
        }
    }

    template <bool Smooth>
    void draw(const rc::Map& map, const rc::Pose& pose) {
        const rc::Vector ahead = pose.toward(1), from{pose.x, pose.y};
        for (int x = 0; x < width; ++x) {
            const double aside = (x + 0.5 - width / 2.0) / scale_;
            const rc::Vector ray{ahead.x - ahead.y * aside, ahead.y + ahead.x * aside};
            const rc::Hit hit = rc::cast(map, from, ray).value();
            const auto depth = static_cast<float>(hit.distance / std::sqrt(1 + aside * aside));
            const int top = std::max(0, p3::pixel_from((height - scale_ / depth) / 2));
            draw_plane<Smooth>(x, 0, top, from, ray);
            draw_wall<Smooth>(x, top, hit, depth);
            draw_plane<Smooth>(x, height - top, height, from, ray);
        }
    }

private:
    struct Row {
        float depth = 0;
        Light light;
        p3::Color color{};
    };

    /// `u` and `v` are in texels, with 16 bits of fraction.
    template <bool Smooth>
    static std::uint64_t sample(const std::uint64_t* texels, unsigned u, unsigned v) {
        const auto at = [=](unsigned x, unsigned y) { return texels[x % side * side + y % side]; };
        if (!Smooth) return at(u >> 16U, v >> 16U);
        const auto between = [](std::uint64_t a, std::uint64_t b, unsigned place) {
            const unsigned share = place >> 8U & 255U;
            return (a * (256 - share) + b * share) >> 8U & 0x00ff'00ff'00ff'00ffU;
        };
        u -= 32768;
        v -= 32768;
        const unsigned x = u >> 16U, y = v >> 16U;
        return between(between(at(x, y), at(x + 1, y), u), between(at(x, y + 1), at(x + 1, y + 1), u), v);
    }

    template <bool Smooth>
    void draw_wall(int x, int top, const rc::Hit& hit, float depth) {
        const Light light{theme_, theme_.shades[static_cast<std::size_t>(hit.face)], depth};
        p3::Color* to = pixels.data() + top * width + x;
        if (!theme_.surface(hit.wall).image) {
            p3::Color color;
            light.put(&color, spread(theme_.surface(hit.wall).color));
            for (int y = top; y < height - top; ++y, to += width) *to = color;
            return;
        }
        const float step = side * 65536 * depth / scale_;
        const auto u = static_cast<unsigned>(hit.along * side * 65535), down = static_cast<unsigned>(step);
        auto v = static_cast<unsigned>(std::max(0.0f, side * 32768 + (static_cast<float>(top) - 539.5f) * step));
        const std::uint64_t* texels = texels_.data();
        for (int y = top; y < height - top; ++y, to += width, v += down) light.put(to, sample<Smooth>(texels, u, v));
    }

    template <bool Smooth>
    void draw_plane(int x, int first, int end, rc::Vector from, rc::Vector ray) {
        p3::Color* to = pixels.data() + first * width + x;
        const Row* rows = rows_.data();
        if (!theme_.floor.image) {
            for (int y = first; y < end; ++y, to += width) *to = rows[y].color;
            return;
        }
        const auto fixed = [](double cells) { return static_cast<float>(cells * side * 65536); };
        const float u = fixed(from.x), v = fixed(from.y), across = fixed(ray.x), down = fixed(ray.y);
        const std::uint64_t* texels = texels_.data();
        for (int y = first; y < end; ++y, to += width)
            rows[y].light.put(to, sample<Smooth>(texels, static_cast<unsigned>(u + across * rows[y].depth),
                                                 static_cast<unsigned>(v + down * rows[y].depth)));
    }

    rc::Theme theme_;
    float scale_ = width / 2.0f / std::tan(p3::radians(30));
    std::vector<std::uint64_t> texels_;
    std::vector<Row> rows_;
};

/// Walls all round, and in a `share` of the other cells.
rc::Map random_map(int size, double share, support::Random& random) {
    rc::MapData data{size, size};
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const bool wall = x % (size - 1) == 0 || y % (size - 1) == 0 || random.chance(share);
            data.cells.push_back(static_cast<std::uint8_t>(wall ? random.whole(1, 9) : 0));
        }
    }
    return rc::Map{data};
}

/// Places from which a player might look: with some room ahead.
std::vector<rc::Pose> random_poses(const rc::Map& map, support::Random& random) {
    std::vector<rc::Pose> poses;
    while (poses.size() < 8) {
        const rc::Pose pose{random.whole(1, map.width() - 2) + 0.5, random.whole(1, map.height() - 2) + 0.5,
                            random.real(0, 360)};
        if (!rc::cast(map, {pose.x, pose.y}, pose.toward(1), 2)) poses.push_back(pose);
    }
    return poses;
}

double mean_difference(std::span<const p3::Color> a, std::span<const p3::Color> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += std::abs(a[i].r - b[i].r) + std::abs(a[i].g - b[i].g) + std::abs(a[i].b - b[i].b);
    return sum / 3 / static_cast<double>(a.size());
}

/// The mean time of a frame, over the poses.
void race(const std::string& name, const rc::Map& map, std::span<const rc::Pose> poses, const rc::Theme& theme,
          bool smooth) {
    demo::Bitmap texture = demo::Bitmap::filled(side, side), picture = demo::Bitmap::filled(width, height);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            texture.at(x, y) = p3::mix({90, 50, 40}, {230, 200, 160},
                                       demo::noise(static_cast<float>(x) / 8, static_cast<float>(y) / 8));
    p3::Canvas canvas{picture.pixels, width, height};
    canvas.set_image(0, texture.pixels, side, side);
    canvas.set_crisp(!smooth);
    rc::Projector projector;
    Textbook textbook{theme, texture};
    double ours = 0, theirs = 0;
    for (const rc::Pose& pose : poses) {
        const std::vector<double> times =
            bench::fastest({[&] { rc::paint(projector.project(map, pose, canvas.viewport()), theme, canvas); },
                            [&] { smooth ? textbook.draw<true>(map, pose) : textbook.draw<false>(map, pose); }},
                           8);
        ours += times[0] / static_cast<double>(poses.size());
        theirs += times[1] / static_cast<double>(poses.size());
        if (mean_difference(picture.pixels, textbook.pixels) > 3) p3::refuse(name + ": the two pictures differ");
    }
    bench::faster(name + (smooth ? ", smooth" : ", crisp"), ours, theirs, 2);
}

} // namespace

int main() {
    rc::Theme flat, walls;
    for (rc::Surface& wall : walls.walls) wall.image = 0;
    rc::Theme all = walls;
    all.floor.image = all.ceiling.image = 0;
    support::Random random{7};
    for (const bool tight : {true, false}) {
        const rc::Map map = tight ? random_map(24, 0.3, random) : random_map(96, 0.04, random);
        const std::vector<rc::Pose> poses = random_poses(map, random);
        const std::string name = tight ? "maze: " : "hall: ";
        for (const bool smooth : {false, true}) {
            race(name + "flat", map, poses, flat, smooth);
            race(name + "textured walls", map, poses, walls, smooth);
            race(name + "textured walls, floor and ceiling", map, poses, all, smooth);
        }
    }
}
