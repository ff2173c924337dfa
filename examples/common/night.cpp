#include "night.hpp"

namespace demo {

void Night::set(const p3::Nightfall& fall) {
    fall_ = fall;
    const float darkness = p3::limited(fall.darkness, 0, 1), starlight = p3::smoothstep(2.5f * darkness - 1.4f);
    power_ = p3::smoothstep(2 * darkness - 0.4f);
    theme_ = day_;
    theme_ = p3::night_theme(std::move(theme_), fall);
    for (p3::Backdrop& layer : theme_.backdrop) {
        if (layer.id == image::clouds) layer.tint = p3::faded(layer.tint, 1 - starlight);
        if (layer.id != image::sun) continue;
        layer.lift -= 0.4f * darkness * std::min(2 * darkness, 1.0f);
        layer.lift = std::max(layer.lift, 0.001f);
        layer.tint = p3::faded(p3::mix(p3::white, {255, 190, 110}, 2 * darkness), 4 - 6 * darkness);
    }
    const p3::Color shine = p3::faded(p3::white, starlight * (1 - 0.25f * p3::limited(fall.wetness, 0, 1)));
    const p3::Backdrop stars{night_image::stars, 1.15f, 0.36f, 0, 0, 0.14f, 0.0003f, shine};
    const p3::Backdrop moon{night_image::moon, 0.26f, 0.26f, 3.5f, 0.3f, 0.17f, 0.0003f, shine};
    theme_.backdrop.insert(theme_.backdrop.begin(), {stars, moon});
}

p3::Sprite Night::sprite_of(const p3::Blit& blit) {
    const p3::Rect &from = blit.source, &to = blit.target;
    const float width = to.width() / from.width(), height = to.height() / from.height();
    return {.x = to.left + width * (blit.mirrored ? from.right - 0.5f : 0.5f - from.left),
            .y = to.top + height * (1 - from.top),
            .width = width,
            .height = height,
            .opacity = static_cast<float>(blit.tint.a) / 255,
            .mirrored = blit.mirrored};
}

p3::Lamp Night::lamp(const p3::Sprite& car, const CarFrame& frame, bool head, std::size_t side) const {
    const p3::Point anchor = (head ? frame.head_lamps : frame.tail_lamps)[side];
    const p3::Color color = head ? p3::Color{255, 246, 214} : p3::Color{255, 36, 28};
    const float radius = oncoming(frame) ? 150 : head ? 60 : 85; // in world units
    return {p3::point_on(car, anchor.x, anchor.y), 1.5f + radius * car.width / frame.width,
            p3::faded(color, power_ * car.opacity)};
}

} // namespace demo
