// One player's drive through the world, and their view of it with a mirror and a map.
#pragma once

#include "common/text.hpp"
#include "world.hpp"

namespace stages {

class Player {
public:
    /// At every fork this player takes the branch on `side`.
    Player(const World& world, p3::Anchor side) : world_{&world}, route_{world.route()}, position_{.anchor = side} {
        drive_to(0);
    }

    void drive_to(double z) {
        position_.z = z;
        position_.offset = 0;
        route_.update(position_);
        position_.offset = lane(z, 1);
        walls_.clear();
        for (const p3::Leg& leg : route_.legs()) walls_.push_back({&place_of(leg).walls, leg.start});
    }

    template <p3::Painter P>
    void paint(const p3::Viewport& view, P& painter) {
        const float lean = p3::segment_at(route_, position_.z).curve / 5;
        std::array cars{demo::player_car(position_.z, position_.offset, lean), car(demo::image::traffic + 1, 2000),
                        car(demo::image::traffic, 6400)};
        cars[0].anchor = position_.anchor;
        const p3::Camera camera = p3::chase(route_, position_, {.height = 1250, .distance = 1130});
        p3::paint(ahead_.project(route_, camera, view, cars), world_->theme, walls_, painter);

        const int unit = std::max(1, std::min(view.height, view.width * 9 / 16) / 54);
        paint_mirror({24 * unit, 7 * unit, view.x + view.width / 2 - 12 * unit, view.y + 2 * unit}, painter);
        paint_map(p3::Viewport{14 * unit, 14 * unit, view.x + unit, view.y + unit}.rect(), view.rect(), painter);
    }

private:
    [[nodiscard]] const Place& place_of(const p3::Leg& leg) const {
        return world_->places[static_cast<std::size_t>(leg.stage)];
    }

    /// The middle of a lane, counted from 0 on the left.
    [[nodiscard]] float lane(double z, float index) const {
        return (2 * index + 1) / p3::segment_at(route_, z).lanes - 1;
    }

    /// Another car that keeps its distance, in the left lane.
    [[nodiscard]] p3::Prop car(int id, double ahead) const {
        p3::Prop prop = demo::prop(id, position_.z + ahead, lane(position_.z + ahead, 0));
        prop.anchor = position_.anchor;
        return prop;
    }

    template <p3::Painter P>
    void paint_mirror(const p3::Viewport& glass, P& painter) {
        const p3::Rect rect = glass.rect();
        const float rim = std::ceil(rect.height() / 24), left = rect.left - rim, right = rect.right + rim;
        painter.fill({rect.top - rim, rect.bottom + rim, left, right, left, right}, {20, 26, 52});
        const p3::Prop follower = car(demo::image::traffic_front + 4, -1500);
        const p3::Camera camera = p3::chase(route_, position_, {.height = 600, .distance = 0},
                                            {.field_of_view = 70, .facing = p3::Facing::mirror});
        p3::paint(behind_.project(route_, camera, glass, {&follower, 1}), world_->theme, walls_, painter);
    }

    template <p3::Painter P>
    void paint_map(const p3::Rect& box, const p3::Rect& view, P& painter) const {
        const p3::Leg& leg = route_.leg_at(position_.z);
        p3::paint_minimap(place_of(leg).map, box, {}, painter);
        p3::paint_marker(place_of(leg).map, position_.z - leg.start, box, {.color = {255, 60, 60}, .width = 0.045f},
                         painter);
        const demo::TextStyle style{.size = box.height() / 8, .align = demo::Align::right, .clip = view};
        demo::paint_text(place_of(leg).name, {view.right - style.size, box.top + style.size / 2}, style, painter);
    }

    const World* world_;
    p3::Route route_;
    p3::Position position_;
    std::vector<p3::WallsAt> walls_;
    p3::Projector ahead_, behind_{{.draw_segments = 80}};
};

/// Telling places on the drive that goes left at the fork.
inline constexpr std::array<std::pair<std::string_view, double>, 9> sights{{{"start", 1100},
                                                                            {"coast", 19'000},
                                                                            {"fork", 60'400},
                                                                            {"branch", 71'000},
                                                                            {"tunnel_mouth", 114'500},
                                                                            {"tunnel", 128'000},
                                                                            {"tunnel_exit", 145'000},
                                                                            {"join", 179'000},
                                                                            {"mountain_pass", 204'000}}};

} // namespace stages
