#include "town_kit.hpp"

namespace town::art {
namespace {

struct Sprite {
    int id = 0;
    int width = 0, height = 0;
    float texel = 0; ///< in world units
    void (*add)(Sketch&) = nullptr;
    void (*add_lights)(Sketch&) = nullptr; ///< for a glow image, which has the next id
    Bitmap (*shine)(Bitmap) = nullptr;     ///< what is then done to those lights, if anything
};

constexpr std::array<Sprite, 10> sprites{{
    {neon_hotel, 160, 384, 8, add_hotel_sign, add_hotel_tubes, switched_on},
    {neon_diner, 256, 320, 7.5f, add_diner_sign, add_diner_tubes, switched_on},
    {neon_arcade, 224, 320, 7.5f, add_arcade_sign, add_arcade_tubes, switched_on},
    {billboard, 352, 256, 9, add_billboard, add_billboard_lights},
    {snow_pine, 224, 384, 8, add_snow_pine},
    {snow_rock, 192, 112, 6, add_snow_rock},
    {snow_pole, 32, 192, 4, add_snow_pole},
    {chalet, 256, 208, 12, add_chalet, add_chalet_lights, bloomed},
    {tall_trunk, 176, 512, 11, add_tall_trunk},
    {fern, 192, 112, 5, add_fern},
}};

/// The sprite that has `id` as its day image or its glow image, or one of no size.
Sprite sprite_of(int id) {
    for (const Sprite& sprite : sprites)
        if (id == sprite.id || (id == sprite.id + 1 && sprite.add_lights != nullptr)) return sprite;
    return {};
}

Bitmap draw_sprite(int id) {
    const Sprite sprite = sprite_of(id);
    if (sprite.add == nullptr) return {};
    const bool day = id == sprite.id;
    Sketch sketch{sprite.width, sprite.height};
    (day ? sprite.add : sprite.add_lights)(sketch);
    return day || sprite.shine == nullptr ? sketch.finish() : sprite.shine(sketch.finish());
}

} // namespace
} // namespace town::art

demo::Bitmap town::draw_image(int id) {
    return stages::art::bled(id < neon_hotel ? art::draw_lit_facade(id) : art::draw_sprite(id));
}

stages::SpriteSize town::sprite_size(int id) {
    const art::Sprite sprite = art::sprite_of(id);
    return {static_cast<float>(sprite.width) * sprite.texel, static_cast<float>(sprite.height) * sprite.texel};
}
