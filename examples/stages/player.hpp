// One player's drive through the world, and their view of it with a mirror and a map.
#pragma once

#include "common/demo.hpp"
#include "common/files/levels.hpp"
#include "common/level.hpp"
#include "common/text.hpp"

#include <pseudo3d/view.hpp>

namespace stages {

/// A coast with a bridge, which forks into farmland with a tunnel and a city, which join again for a mountain pass. Its
/// sections and rows keep to multiples of three segments, the length of a stripe, which makes a frame a little cheaper.
inline p3::Level level() { return demo::with_turning_cars(demo::sample_level("stages")); }

/// Hands `painter` the level's images, the cars and the font.
template <demo::ImageStore P>
void load_images(P& painter) {
    demo::load_stock(demo::sample_level("stages"), painter);
    for (int id = demo::image::font; id < demo::image::count; ++id) {
        const demo::Bitmap bitmap = demo::draw_image(id);
        painter.set_image(id, bitmap.pixels, bitmap.width, bitmap.height);
    }
}

/// It moves its own cars, so it needs a Way and a View, but no Race.
class Player {
public:
    /// At every fork this player takes the branch on `side`.
    Player(const p3::World& world, p3::Anchor side)
        : way_{world}, view_{world, {.roll = {.bank = 0.5f}}}, side_{side} {}

    void drive_to(double z) {
        way_.follow({.z = z, .anchor = side_});
        view_.options.time = z / demo::cruise_speed;
        skid(std::max(z_ + blue_lead, z - 3000), z + blue_lead);
        z_ = z;
    }

    [[nodiscard]] p3::ViewOptions& options() { return view_.options; }

    /// The view ahead alone.
    template <p3::Painter P>
    void paint_road(const p3::Viewport& screen, P& painter) {
        show({{1750.0f, 1330.0f}, {.horizon = 0.4f}}, screen, painter);
    }

    template <p3::Painter P>
    void paint(const p3::Viewport& screen, P& painter) {
        paint_road(screen, painter);

        const int unit = std::max(1, std::min(screen.height, screen.width * 9 / 16) / 54);
        const p3::Viewport glass{24 * unit, 7 * unit, screen.x + screen.width / 2 - 12 * unit, screen.y + 2 * unit};
        const p3::Rect rect = glass.rect();
        const float rim = std::ceil(rect.height() / 24), left = rect.left - rim, right = rect.right + rim;
        painter.fill({rect.top - rim, rect.bottom + rim, left, right, left, right}, {20, 26, 52});
        show({{600.0f, 0.0f}, {.field_of_view = 70, .facing = p3::Facing::mirror}}, glass, painter);

        const p3::Rect box = p3::Viewport{14 * unit, 14 * unit, screen.x + unit, screen.y + unit}.rect();
        p3::paint_minimap(way_.map_at(z_), box, {}, painter);
        p3::paint_marker(way_.map_at(z_), z_ - way_.stage_start(z_), box, {{255, 60, 60}, 0.045f}, painter);
        const demo::TextStyle style{.size = box.height() / 8, .align = demo::Align::right, .clip = screen.rect()};
        demo::paint_text(way_.name_at(z_), {screen.rect().right - style.size, box.top + style.size / 2}, style,
                         painter);
    }

private:
    /// The View picks the image for each car from its angle, in the mirror too.
    template <p3::Painter P>
    void show(const p3::Follow& how, const p3::Viewport& viewport, P& painter) {
        const std::array cars{in_lane(demo::prop(demo::image::player, z_, 0), 0),
                              in_lane(demo::prop(demo::image::traffic + 1, z_ + blue_lead, 0), 1),
                              in_lane(demo::prop(demo::image::traffic, z_ + 6400, 0), 0),
                              in_lane(demo::prop(demo::image::traffic + 4, z_ - 1500, 0), 0)};
        const float steering = p3::segment_at(way_, z_).curve / 4;
        view_.paint(way_, view_.follow(way_, cars[0].position(), how, viewport), cars, viewport, painter, steering);
    }

    /// The blue car leaves marks between these z, wherever the bend is hard.
    void skid(double start, double end) {
        for (int i = 0; start + i * segment < end; ++i) {
            const double from = start + i * segment;
            if (std::abs(p3::segment_at(way_, from).curve) < 4.9f) continue;
            for (const float wheel : {-0.12f, 0.12f}) {
                const auto at = [&](double along) {
                    p3::Position place = in_lane({.z = along}, 1).position();
                    place.offset += wheel + 0.1f * static_cast<float>(std::sin(along / 900));
                    return place;
                };
                view_.options.marks.add(way_, {at(from), at(std::min(from + segment, end))});
            }
        }
    }

    /// `car` in the middle of a lane of this player's road, counted from 0 on the left.
    [[nodiscard]] p3::Prop in_lane(p3::Prop car, float lane) const {
        car.offset = (2 * lane + 1) / p3::segment_at(way_, car.z).lanes - 1;
        car.anchor = way_.anchor_at(car.z).value_or(side_);
        return car;
    }

    static constexpr double segment = 200, blue_lead = 2000;

    p3::Way way_;
    p3::View view_;
    p3::Anchor side_;
    double z_ = 0;
};

/// Telling places on the drive that goes left at the fork.
inline constexpr auto sights = std::to_array<std::pair<std::string_view, double>>({{"start", 1100},
                                                                                   {"coast", 47'000},
                                                                                   {"bridge", 64'500},
                                                                                   {"fork", 118'000},
                                                                                   {"farmland", 162'000},
                                                                                   {"tunnel_mouth", 190'000},
                                                                                   {"tunnel", 204'000},
                                                                                   {"join", 246'000},
                                                                                   {"banked_bend", 272'000},
                                                                                   {"viaduct", 300'500}});

/// And one on the drive that goes right.
inline constexpr double city_sight = 181'000;

} // namespace stages
