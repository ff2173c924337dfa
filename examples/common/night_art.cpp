#include "night_art.hpp"

namespace demo {
namespace {

int id_of(const NightPose& pose) {
    return night_image::cars + 9 * static_cast<int>(pose.model) + 3 * static_cast<int>(pose.turn) +
           static_cast<int>(pose.incline);
}

/// Seen from behind and above, these yaws point about 42 and 78 degrees from up the screen.
Pose angles_of(const NightPose& pose) {
    constexpr std::array<float, 3> yaws{0, 22, 58}, pitches{7, 2, 12};
    return {yaws[static_cast<std::size_t>(pose.turn)], pitches[static_cast<std::size_t>(pose.incline)]};
}

/// Clear room above a level pose, as a share of its height. A nose that dips would otherwise leave the lamps lower in
/// the image downhill than on the level, which a profile does not allow.
float headroom(const NightPose& pose) {
    if (pose.incline != p3::Incline::level) return 0;
    const auto lamps_y = [&pose](p3::Incline incline) {
        const CarFrame frame = car_frame(pose.model, angles_of({pose.model, pose.turn, incline}));
        return (frame.head_lamps[0].y + frame.head_lamps[1].y) / 2;
    };
    const float lowest = std::max(lamps_y(p3::Incline::downhill), lamps_y(p3::Incline::uphill));
    return std::max((lowest - lamps_y(p3::Incline::level)) / (1 - lowest), 0.0f);
}

CarFrame frame_of(const NightPose& pose) {
    CarFrame frame = car_frame(pose.model, angles_of(pose));
    const float room = headroom(pose);
    frame.height *= 1 + room;
    for (auto* pair : {&frame.head_lamps, &frame.tail_lamps, &frame.under_head, &frame.under_tail})
        for (p3::Point& point : *pair) point.y = (point.y + room) / (1 + room);
    return frame;
}

Bitmap draw_night_car(const NightPose& pose) {
    const p3::Color body = pose.model == CarModel::van ? p3::Color{250, 188, 40} : Car{}.body;
    Bitmap bitmap = draw_car({pose.model, body, true}, angles_of(pose), 0.7f);
    const int rows = p3::pixel_from(headroom(pose) * static_cast<float>(bitmap.height));
    bitmap.pixels.insert(bitmap.pixels.begin(), bitmap.index(0, rows), {0, 0, 0, 0});
    bitmap.height += rows;
    return bitmap;
}

Bitmap draw_moon() {
    Sketch sketch{256, 256};
    sketch.glow({128, 128}, 126, 126, {130, 160, 255, 80});
    sketch.glow({128, 128}, 60, 60, {200, 216, 255, 150}, 0.7f);
    sketch.glow({128, 128}, 36, 36, {244, 246, 255}, 0.05f);
    for (const auto [x, y, radius] :
         {std::array<float, 3>{117, 116, 13}, {138, 121, 9}, {124, 143, 10}, {144, 139, 6}, {108, 133, 6}})
        sketch.glow({x, y}, radius, radius, {168, 180, 216, 150}, 0.7f);
    return sketch.finish();
}

Bitmap draw_stars() {
    Sketch sketch{1024, 320};
    Random random{5};
    for (int i = 0; i < 130; ++i) {
        const p3::Point at{random(4, 1020), random(4, 316)};
        const float light = random(0.3f, 1), radius = 1 + 1.2f * light * light * light;
        const p3::Color color = p3::mix({190, 210, 255}, {255, 240, 220}, random(0, 1));
        sketch.glow(at, radius, radius, p3::faded(color, light * (1.25f - at.y / 320)), 0.7f);
    }
    return sketch.finish();
}

p3::Headlights build_headlights(CarModel model) {
    p3::CarLamps lamps;
    for (const p3::Turn turn : p3::all_turns) {
        for (const p3::Incline incline : p3::all_inclines) {
            const CarFrame& frame = *lamps_in(id_of({model, turn, incline}));
            p3::LampProfile& profile = lamps.at(turn, incline);
            profile.anchors = frame.head_lamps;
            profile.yaw = std::max(frame.heading, 0.0f);
            profile.optics.fade_from = 0.3f;
            profile.optics.core_width = 0.62f;
            profile.footprint.far_half_width *= 1.25f;
            // From behind, the light has the car's own roof to clear.
            if (turn != p3::Turn::strong) profile.footprint.reach *= model == CarModel::van ? 1.35f : 1.05f;
        }
    }
    return p3::Headlights{lamps};
}

} // namespace

std::optional<NightPose> night_pose(int id) {
    if (id < night_image::cars || id >= night_image::end) return {};
    const int number = id - night_image::cars;
    return NightPose{static_cast<CarModel>(number / 9), static_cast<p3::Turn>(number / 3 % 3),
                     static_cast<p3::Incline>(number % 3)};
}

p3::Prop night_car(CarModel model, double z, float offset, float steering, float slope) {
    const p3::Turn turn = p3::turn_for(steering);
    const int id = id_of({model, turn, p3::incline_for(slope)});
    const CarFrame& frame = *lamps_in(id);
    p3::Prop car{.z = z, .offset = offset, .width = frame.width, .height = frame.height, .id = id};
    car.mirrored = turn != p3::Turn::center && steering < 0;
    return car;
}

const p3::Headlights& headlights_of(CarModel model) {
    static const std::array all{build_headlights(CarModel::coupe), build_headlights(CarModel::van)};
    return all[model == CarModel::van ? 1 : 0];
}

const CarFrame* lamps_in(int id) {
    constexpr int by_day = image::count - image::player;
    static const auto frames = [] {
        std::vector<CarFrame> all;
        for (int each = image::player; each < image::count; ++each) all.push_back(car_frame(each));
        for (int each = night_image::cars; const auto pose = night_pose(each); ++each) all.push_back(frame_of(*pose));
        return all;
    }();
    if (night_pose(id)) return frames.data() + by_day + (id - night_image::cars);
    return id >= image::player && id < image::count ? frames.data() + (id - image::player) : nullptr;
}

Bitmap draw_night_image(int id) {
    if (const std::optional<NightPose> pose = night_pose(id)) return draw_night_car(*pose);
    if (id == night_image::moon) return draw_moon();
    return id == night_image::stars ? draw_stars() : Bitmap{};
}

std::span<const Bitmap> night_images() {
    static const auto bitmaps = [] {
        std::vector<Bitmap> all;
        for (int id = night_image::moon; id < night_image::end; ++id) all.push_back(draw_night_image(id));
        return all;
    }();
    return bitmaps;
}

p3::Atlas night_atlas() {
    std::vector<p3::AtlasImage> all;
    const auto add = [&all](int id, std::span<const Bitmap> bitmaps) {
        for (const Bitmap& bitmap : bitmaps) all.push_back({id++, bitmap.pixels, bitmap.width, bitmap.height});
    };
    add(0, images());
    add(night_image::moon, night_images());
    return p3::pack_atlas(all);
}

} // namespace demo
