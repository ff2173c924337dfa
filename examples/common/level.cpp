#include "level.hpp"

#include "demo.hpp"
#include "stock.hpp"

namespace demo {
namespace {

constexpr p3::Color headlamp{255, 246, 214}, unseen{255, 255, 255, 0};

std::string car_name(int id) { return "car " + std::to_string(id); }

void add_sky(p3::Level& level) {
    const p3::Backdrop stars{night_image::stars, 1.15f, 0.36f, 0, 0, 0.14f, 0.0003f, unseen};
    const p3::Backdrop moon{night_image::moon, 0.26f, 0.26f, 3.5f, 0.3f, 0.17f, 0.0003f, unseen};
    level.backdrop = {{.day = stars, .night = p3::white}, {.day = moon, .night = p3::white}};
    for (const p3::Backdrop& layer : theme().backdrop) {
        p3::BackdropLayer& added = level.backdrop.emplace_back(p3::BackdropLayer{layer});
        if (layer.id == image::sun) added = {layer, {}, p3::Color{255, 190, 110}, p3::Color{255, 120, 60, 0}, 0.4f};
        if (layer.id == image::clouds) added.night = {38, 50, 92, 0};
    }
}

p3::Image night_car_image(int id, const NightPose& pose) {
    const CarFrame& frame = *lamps_in(id);
    p3::Image image = car_image(id, frame);
    image.headlights = headlights_of(pose.model).lamps().at(pose.turn, pose.incline);
    if (pose.turn == p3::Turn::center) return image;
    for (const std::size_t side : {0U, 1U})
        image.lamps.push_back({frame.head_lamps[side], frame.under_head[side].y, 60, headlamp, side == 0});
    return image;
}

} // namespace

p3::Image car_image(int id, const CarFrame& frame) {
    p3::Image image{id, frame.width, frame.height};
    for (const std::size_t side : {0U, 1U}) {
        const p3::ImageLamp head{frame.head_lamps[side], frame.under_head[side].y, 150, headlamp};
        const p3::ImageLamp tail{frame.tail_lamps[side], frame.under_tail[side].y};
        image.lamps.push_back(std::abs(frame.heading) > 120 ? head : tail);
    }
    return image;
}

void add_cars(p3::Level& level) {
    for (int id = image::player; id < image::count; ++id) level.images[car_name(id)] = car_image(id, *lamps_in(id));
    for (int id = night_image::cars; const auto pose = night_pose(id); ++id)
        level.images[car_name(id)] = night_car_image(id, *pose);
}

p3::Level with_turning_cars(p3::Level level) {
    add_cars(level);
    for (int pose = 1; pose < lean_poses; ++pose)
        level.images[car_name(image::player)].views.push_back(
            {lean_step * static_cast<float>(pose), car_name(image::player + pose)});
    for (int kind = 0; kind < traffic_kinds; ++kind)
        level.images[car_name(image::traffic + kind)].views = {{14, car_name(image::traffic_turned + kind)},
                                                               {180, car_name(image::traffic_front + kind)}};
    return level;
}

p3::Level sky_level() {
    p3::Level level;
    add_sky(level);
    for (const char* name : {"stars", "moon", "sun", "clouds", "mountains", "hills"})
        level.images[name] = stock().at(name);
    return level;
}

p3::Level art_level() {
    p3::Level level = sky_level();
    level.images = stock();
    add_cars(level);
    return level;
}

p3::Level lap_level() {
    constexpr std::array trees{"palm", "broadleaf", "broadleaf", "broadleaf", "pine",
                               "pine", "pine",      "broadleaf", "palm"};
    p3::Level level = sky_level();
    add_cars(level);
    for (const char* name : {"palm", "broadleaf", "pine", "bush", "rock", "arrow"})
        level.images[name] = stock().at(name);
    p3::Stage& lap = level.stages.emplace_back(p3::Stage{.name = "lap", .loop = true});
    for (const p3::Section& road : sections) {
        const char* tree = trees.at(lap.sections.size());
        p3::StageSection& section = lap.sections.emplace_back(p3::StageSection{road.segments, road.curve, road.rise});
        for (const float side : {-1.0f, 1.0f}) {
            section.props.push_back(
                {.image = tree, .offset = side * 1.6f, .every = 1400, .scatter = 1.2f, .variety = 0.15f});
            section.props.push_back(
                {.image = "bush", .offset = side * 1.6f, .at = 700, .every = 2800, .scatter = 1.2f});
            section.props.push_back(
                {.image = "rock", .offset = side * 1.6f, .at = 2100, .every = 5600, .scatter = 1.2f});
        }
        if (road.curve == 0) continue;
        const float outside = road.curve > 0 ? -1 : 1;
        const double quarter = road.segments / 4.0 * level.segment_length;
        section.props.push_back({.image = "arrow",
                                 .offset = outside * 1.35f,
                                 .at = quarter,
                                 .every = 1800,
                                 .to = 3 * quarter,
                                 .mirrored = outside > 0});
        section.rails = {{.offset = outside * 1.22f}};
    }
    return level;
}

} // namespace demo
